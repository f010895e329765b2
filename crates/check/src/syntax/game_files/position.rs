//! A file that holds a position as the `position` line spells it. A line `play`, and lines that define rulesets, may
//! follow. If none of the latter does, each summand names its game in full.

use super::check_decoded;
use crate::budget::Budget;
use crate::error::{Checked, unless_rejected};
use crate::meaning::sums::Games;
use crate::rules::definition::FindOutside;
use crate::rules::rewriting::built_in;
use crate::syntax::head::{Calculus, Head};
use crate::syntax::position;
use crate::syntax::tokens::{Tokens, tidy};
use crate::text::excerpt;

/// No line `ruleset` without a tag has more words.
const LONGEST_DEFINITION: usize = 5;
/// Any other line of a head would be passed over, or end it early.
const DEFINING: [&str; 4] = ["ruleset", "rules", "map", "weights"];

pub fn read(text: &str, outside: FindOutside, budget: &Budget) -> Checked<Head> {
    let mut lines = text.lines().map(tidy).filter(|line| !line.is_empty()).peekable();
    let sum = lines.next().ok_or("it is empty")?;
    let play = lines.next_if(|line| line.to_ascii_lowercase().starts_with("play "));
    let mut definitions: Vec<String> = lines.collect();
    check_decoded(&sum)?;
    for line in &definitions {
        check_decoded(line)?;
        let word = line.split(' ').next().unwrap_or_default().to_ascii_lowercase();
        ensure!(DEFINING.contains(&word.as_str()), "{} defines no ruleset", excerpt(line));
    }
    if definitions.is_empty() {
        let words: Vec<&str> = sum.split(' ').collect();
        for (_, summand) in position::summands(&words) {
            let definition = definition_of(summand, outside, budget)?;
            definitions.extend(definition.filter(|definition| !definitions.contains(definition)));
        }
    }
    let play = play.as_deref().unwrap_or("play normal");
    let definitions = definitions.join("\n");
    // A strip comes first, since own rules with the symbols `3`, `x` and `N` could read `3xN` as a row.
    match unless_rejected(head(&sum, play, &format!("{definitions}\nfamily strips"), outside, budget))? {
        Some(strip) => Ok(strip),
        None => head(&sum, play, &definitions, outside, budget),
    }
}

/// The lines that define the game of a summand: the fewest of its first words under which it can be read, perhaps
/// with the size of its board.
fn definition_of(summand: &[&str], outside: FindOutside, budget: &Budget) -> Checked<Option<String>> {
    if let Some(game) = summand.first().and_then(|name| built_in::named(name)) {
        return Ok(Some(format!("ruleset {}\nrules {}", game.name, game.rules)));
    }
    let size = size_of_board(summand);
    for length in 1..=summand.len().min(LONGEST_DEFINITION) {
        let words = summand[..length].join(" ");
        for definition in [format!("ruleset {words}"), format!("ruleset {words} {size}")] {
            let read = head(&summand.join(" "), "play normal", &definition, outside, budget);
            if unless_rejected(read)?.is_some() {
                return Ok(Some(definition));
            }
        }
    }
    Ok(None)
}

/// The size that a game of patterns would have, if the last word is its board. The one game that needs none is 3x3.
fn size_of_board(summand: &[&str]) -> String {
    let [_, .., board] = summand else { return "3x3".into() };
    let rows: Vec<&str> = board.split_terminator('/').collect();
    format!("{}x{}", rows.len(), rows.first().map_or(0, |row| row.len()))
}

/// A head under which the sum can be read. Its claim means nothing.
fn head(sum: &str, play: &str, definitions: &str, outside: FindOutside, budget: &Budget) -> Checked<Head> {
    let text =
        format!("bouton-proof 1\nposition {sum}\n{play}\nclaim left starts, draw\n{definitions}\nsteps\n");
    let head = Head::read(&mut Tokens::new(&mut text.as_bytes(), budget), outside)?;
    if head.calculus() == Calculus::Strips {
        head.strip()?;
    } else {
        position::read(&mut Games::new(&head.rulesets, head.ending(), budget), &head.position)?;
    }
    Ok(head)
}
