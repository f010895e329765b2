//! The way from a game's options to its canonical form, in words.

use foldhash::HashSet;
use itertools::Itertools;

use super::{Form, Style, Value, Writer};
use crate::base::Player::Left;
use crate::base::{Limited, Player};

/// A written game that is longer than this is not quoted.
const LONGEST_QUOTED: u64 = 400;

/// An option, with the name of the move to it if it has one.
type Named = (Option<String>, Value);

const NAMES: [&str; 2] = ["Left", "Right"];

impl Writer<'_> {
    /// Explains each distinct part of a written game that loses an option, innermost first.
    pub fn explain_form(
        &mut self,
        form: &Form,
        seen: &mut HashSet<Form>,
        lines: &mut Vec<String>,
    ) -> Limited<()> {
        let Form::Braces(written) = form else { return Ok(()) };
        if !seen.insert(form.clone()) {
            return Ok(());
        }
        let mut sides = [Vec::new(), Vec::new()];
        for (side, options) in sides.iter_mut().zip(written.iter()) {
            for option in options {
                self.explain_form(option, seen, lines)?;
                side.push((None, self.algebra.evaluate(option)?));
            }
        }
        let title = if form.length() <= LONGEST_QUOTED { form.to_string() } else { "a long form".into() };
        let value = self.algebra.evaluate(form)?;
        let (story, changed) = self.explain(&title, sides, value)?;
        lines.extend(story.into_iter().filter(|_| changed));
        Ok(())
    }

    /// The story of a game with these options and this value, and whether any option goes.
    pub fn explain(
        &mut self,
        title: &str,
        mut sides: [Vec<Named>; 2],
        value: Value,
    ) -> Limited<(Vec<String>, bool)> {
        let mut lines = vec![format!("In {title}:")];
        let mut changed = false;
        let mut kept = Vec::new();
        for (player, options) in Player::BOTH.into_iter().zip(&mut sides) {
            let listed = self.listing(options, ", ", "none")?;
            lines.push(format!("  {}'s options: {listed}", NAMES[player as usize]));
            let before = lines.len();
            self.drop_dominated(player, options, &mut lines)?;
            while self.bypass_one(player, options, value, &mut lines)? {
                self.drop_dominated(player, options, &mut lines)?;
            }
            changed |= lines.len() > before;
            let values = self.sorted(options.iter().map(|option| option.1).collect())?;
            kept.push(self.listing(&values.into_iter().map(|value| (None, value)).collect_vec(), ",", "")?);
        }
        let left = format!("{{{}}}", kept.join("|"));
        let short = self.short(value, Style::Text)?;
        lines.push(if left == short {
            format!("  That leaves {left}.")
        } else {
            format!("  That leaves {left}, which is {short}.")
        });
        Ok((lines, changed))
    }

    fn named(&mut self, (name, value): &Named) -> Limited<String> {
        let value = self.short(*value, Style::Text)?;
        self.algebra.meter.charge(value.len())?;
        Ok(name.as_ref().map_or_else(|| value.clone(), |name| format!("{value} (by {name})")))
    }

    fn listing(&mut self, options: &[Named], separator: &str, empty: &str) -> Limited<String> {
        let names: Vec<String> = options.iter().map(|option| self.named(option)).collect::<Limited<_>>()?;
        Ok(if names.is_empty() { empty.into() } else { names.join(separator) })
    }

    fn drop_dominated(
        &mut self,
        player: Player,
        options: &mut Vec<Named>,
        lines: &mut Vec<String>,
    ) -> Limited<()> {
        let mut best = options.iter().map(|option| option.1).collect();
        self.algebra.drop_dominated(player, &mut best)?;
        let mut taken = HashSet::default();
        let (kept, dropped): (Vec<Named>, Vec<Named>) =
            options.drain(..).partition(|option| best.contains(&option.1) && taken.insert(option.1));
        for option in &dropped {
            for rival in &kept {
                if self.algebra.prefers(player, rival.1, option.1)? {
                    let how = if rival.1 == option.1 { "the same as" } else { "dominated by" };
                    lines.push(format!(
                        "    drop {}: it is {how} {}",
                        self.named(option)?,
                        self.named(rival)?
                    ));
                    break;
                }
            }
        }
        *options = kept;
        Ok(())
    }

    /// Bypasses the first reversible option of `game`, if there is one.
    fn bypass_one(
        &mut self,
        player: Player,
        options: &mut Vec<Named>,
        game: Value,
        lines: &mut Vec<String>,
    ) -> Limited<bool> {
        for index in 0..options.len() {
            for answer in self.algebra.options(options[index].1, player.opponent())? {
                if self.algebra.prefers(player.opponent(), answer, game)? {
                    let new = self.algebra.options(answer, player).and_then(|values| self.sorted(values))?;
                    let new = new.into_iter().map(|value| (None, value)).collect_vec();
                    lines.push(format!(
                        "    bypass {}: it is reversible, as {}'s answer {} is at {} the whole game; in its place: {}",
                        self.named(&options[index])?,
                        NAMES[player.opponent() as usize],
                        self.short(answer, Style::Text)?,
                        if player == Left { "most" } else { "least" },
                        self.listing(&new, ", ", "nothing")?,
                    ));
                    options.remove(index);
                    options.extend(new);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
