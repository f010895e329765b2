//! Reading a `.rules` file.

use std::collections::BTreeSet;
use std::path::Path;

use bouton_core::base::{BadInput, Player, Source, quoted};

use super::{Line, Lines, MOST_RULES, MOST_SYMBOLS, Pattern, Stuck, Verb};
use crate::kit::files;

const FIRST_WORDS: [&str; 6] = ["name", "left", "right", "both", "ends", "stuck"];
const SHAPE: &str = "a move looks like `left xo -> .x`, and a goal like `left wins xxx`";

const RESULTS: [Stuck; 5] =
    [Stuck::Loses, Stuck::Wins, Stuck::Draws, Stuck::Favours(Player::Left), Stuck::Favours(Player::Right)];

impl Lines {
    pub fn read(source: Source) -> Result<Lines, BadInput> {
        let mut name = None;
        let mut stuck = None;
        let mut lines = Vec::new();
        for (number, written) in (1..).zip(source.text.lines()) {
            let Some(line) = files::lines(written).find(|line| !line.starts_with('#')) else { continue };
            let mut add = |line: Line| lines.push(Line { number, ..line });
            let (keyword, rest) = first_word(line);
            match keyword.to_lowercase().as_str() {
                "name" if name.is_some() => return Err(source.mistake(line, "the rules already have a name")),
                "name" if rest.is_empty() => return Err(source.mistake(rest, "a name is missing")),
                "name" => name = Some(without_comment(rest)),
                "stuck" if stuck.is_some() => {
                    return Err(source.mistake(line, "the rules already have a line `stuck`"));
                }
                "stuck" => stuck = Some(read_stuck(source, without_comment(rest))?),
                "ends" => add(read_test(source, "ends", &[], Verb::Ends, rest)?),
                "left" => add(read_line(source, "left", &[Player::Left], rest)?),
                "right" => add(read_line(source, "right", &[Player::Right], rest)?),
                "both" => add(read_line(source, "both", &Player::BOTH, rest)?),
                _ => {
                    let mistake =
                        source.mistake(keyword, format!("a line cannot start with {}", quoted(keyword)));
                    return Err(mistake.suggest(keyword, FIRST_WORDS));
                }
            }
        }
        if !lines.iter().any(|line| line.verb == Verb::Moves) {
            let mistake = BadInput::new(format!("{} holds no rule", source.file.unwrap_or("the text")));
            return Err(mistake.help("a rule looks like `left xo -> .x`"));
        }
        let name = name.or_else(|| Path::new(source.file?).file_stem()?.to_str()).unwrap_or_default();
        Ok(Lines { name: plain_name(name), lines, stuck: stuck.unwrap_or(Stuck::Loses) })
    }

    /// Fails unless a proof can hold the lines as patterns. `source` is what they were read from.
    pub fn allow_as_patterns(&self, source: Source) -> Result<(), BadInput> {
        let mut symbols = BTreeSet::from([b'.']);
        for (count, line) in (1 + usize::from(self.stuck != Stuck::Loses)..).zip(&self.lines) {
            symbols.extend(line.symbols());
            let limit = if symbols.len() > MOST_SYMBOLS {
                format!("{MOST_SYMBOLS} symbols, counting `.`")
            } else if count > MOST_RULES {
                format!("{MOST_RULES} rules")
            } else {
                continue;
            };
            let written = source.text.lines().nth(line.number - 1).unwrap_or_default();
            return Err(source.mistake(written.trim(), format!("this line passes the limit of {limit}")));
        }
        Ok(())
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    (word, rest.trim_start())
}

/// `#` is also a symbol, so it starts a comment only where no pattern can stand.
fn without_comment(text: &str) -> &str {
    text.split('#').next().unwrap_or_default().trim()
}

/// A name that is safe as one word of any output.
fn plain_name(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let plain: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(64).collect();
    if plain.is_empty() { "rules".into() } else { plain }
}

fn read_stuck(source: Source, word: &str) -> Result<Stuck, BadInput> {
    RESULTS.into_iter().find(|result| result.word().eq_ignore_ascii_case(word)).ok_or_else(|| {
        source.mistake(word, "`stuck` is followed by one of `loses`, `wins`, `draws`, `left` and `right`")
    })
}

/// Reads what follows the player: a goal, or `FROM -> TO`.
fn read_line(source: Source, who: &str, players: &'static [Player], text: &str) -> Result<Line, BadInput> {
    let (word, rest) = first_word(text);
    for (name, verb) in [("wins", Verb::Wins), ("loses", Verb::Loses)] {
        if word.eq_ignore_ascii_case(name) && !rest.starts_with("->") {
            return read_test(source, &format!("{who} {name}"), players, verb, rest);
        }
    }
    let (from, rest) =
        text.split_once("->").ok_or_else(|| source.mistake(text, "a rule needs `->`").help(SHAPE))?;
    let from = one_pattern(source, from.trim_end())?;
    let (to, flags) = first_word(rest.trim_start());
    let mut pattern = Pattern::read(source, from)?;
    pattern.read_right_side(source, one_pattern(source, to)?)?;
    let flags = pattern.read_flags(source, without_comment(flags))?;
    let text = format!("{who} {from} -> {to}{flags}").replace('|', "/");
    Ok(Line { verb: Verb::Moves, players, pattern, text, number: 0 })
}

/// Reads a pattern that is only looked for.
fn read_test(
    source: Source,
    opening: &str,
    players: &'static [Player],
    verb: Verb,
    text: &str,
) -> Result<Line, BadInput> {
    let (word, flags) = first_word(text);
    let mut pattern = Pattern::read(source, one_pattern(source, word)?)?;
    let flags = pattern.read_flags(source, without_comment(flags))?;
    Ok(Line { verb, players, pattern, text: format!("{opening} {word}{flags}").replace('|', "/"), number: 0 })
}

fn one_pattern<'a>(source: Source, text: &'a str) -> Result<&'a str, BadInput> {
    if text.is_empty() || text.contains(char::is_whitespace) {
        return Err(source.mistake(text, "expected one pattern here, with no spaces").help(SHAPE));
    }
    Ok(text)
}
