//! Reading a `.rules` file.

use std::path::Path;

use itertools::Itertools;

use super::{Pattern, Rewrite};
use crate::kit::{files, inputs, rows};
use bouton_core::base::{BadInput, Source, quoted};

const MOST_RULES: usize = 1024;
const MOST_SYMBOLS: usize = 15;

/// Characters that positions need for themselves.
const RESERVED: &str = "_+-{}(),";

impl Rewrite {
    pub fn read(source: Source) -> Result<Rewrite, BadInput> {
        let mut name = None;
        let mut symbols = Vec::new();
        let mut rules: [Vec<(Pattern, Pattern)>; 2] = Default::default();
        for line in files::lines(source.text).filter(|line| !line.starts_with('#')) {
            let (keyword, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
            let players = match keyword.to_lowercase().as_str() {
                "name" if name.is_some() => return Err(source.mistake(line, "the rules already have a name")),
                "name" if rest.is_empty() => return Err(source.mistake(rest, "a name is missing")),
                "name" => {
                    name = Some(without_comment(rest).trim());
                    continue;
                }
                "left" => 0..1,
                "right" => 1..2,
                "both" => 0..2,
                _ => {
                    let mistake =
                        source.mistake(keyword, format!("a line cannot start with {}", quoted(keyword)));
                    return Err(mistake.suggest(keyword, ["name", "left", "right", "both"]));
                }
            };
            for rule in read_rule(source, rest.trim_start())? {
                symbols = symbols.iter().chain(&rule.0.symbols).copied().sorted().dedup().collect();
                for known in rules[players.clone()].iter_mut().filter(|known| !known.contains(&rule)) {
                    known.push(rule.clone());
                }
            }
            if symbols.len() > MOST_SYMBOLS {
                return Err(
                    source.mistake(line, format!("left-hand sides pass the limit of {MOST_SYMBOLS} symbols"))
                );
            }
            if rules.iter().map(Vec::len).sum::<usize>() > MOST_RULES {
                return Err(source
                    .mistake(line, format!("the rules pass the limit of {MOST_RULES}, counting rotations")));
            }
        }
        if symbols.is_empty() {
            let mistake = BadInput::new(format!("{} holds no rule", source.file.unwrap_or("the text")));
            return Err(mistake.help("a rule looks like `left xo -> .x`"));
        }
        inputs::describe(source, || {
            let [left, right] = [0, 1].map(|player| rules[player].len());
            format!("rules: {left} for Left and {right} for Right, counting rotations")
        });
        let name = name.or_else(|| Path::new(source.file?).file_stem()?.to_str()).unwrap_or_default();
        Ok(Rewrite::new(plain_name(name), symbols, rules))
    }
}

/// `#` is also a symbol, so it starts a comment only where no pattern can stand.
fn without_comment(text: &str) -> &str {
    text.split('#').next().unwrap_or_default()
}

/// A name that is safe as one word of any output.
fn plain_name(name: &str) -> String {
    let mut words =
        name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let plain: String = words.join("-").to_lowercase().chars().take(64).collect();
    if plain.is_empty() { "rules".into() } else { plain }
}

/// Reads `FROM -> TO`, and with `any-direction` gives its rotations: up, down, left, right for a rule that
/// points right.
fn read_rule(source: Source, text: &str) -> Result<Vec<(Pattern, Pattern)>, BadInput> {
    let shape = "a rule looks like `left xo -> .x`, perhaps followed by `any-direction`";
    let (from, rest) =
        text.split_once("->").ok_or_else(|| source.mistake(text, "a rule needs `->`").help(shape))?;
    let from = from.trim_end();
    let rest = rest.trim_start();
    let (to, flag) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
    let side = |text: &str| {
        if text.is_empty() || text.contains(char::is_whitespace) {
            return Err(source.mistake(text, "expected one pattern here, with no spaces").help(shape));
        }
        let read = rows::rectangle(source, text, text.split(['/', '|']), |c| match u8::try_from(c) {
            Ok(symbol) if symbol.is_ascii_graphic() && !RESERVED.contains(c) => Ok(symbol),
            _ => Err(format!(
                "a symbol is a printable ASCII character other than / | {}",
                RESERVED.chars().join(" ")
            )),
        });
        read.map(|(grid, symbols)| Pattern { grid, symbols })
    };
    let before = side(from)?;
    let after = side(to)?;
    if before.grid != after.grid {
        let [from_size, to_size] =
            [before.grid, after.grid].map(|grid| format!("{}x{}", grid.rows(), grid.cols()));
        return Err(
            source.mistake(to, format!("the sides of a rule differ in shape: {from_size} and {to_size}"))
        );
    }
    let turns: &[usize] = match without_comment(flag).trim() {
        "" => &[0],
        flag if flag.eq_ignore_ascii_case("any-direction") => &[3, 1, 2, 0],
        flag => {
            let mistake = source.mistake(flag, format!("{} follows the rule", quoted(flag)));
            return Err(mistake.suggest(flag, ["any-direction"]));
        }
    };
    let turned =
        |pattern: &Pattern, turns| (0..turns).fold(pattern.clone(), |pattern, _| clockwise(&pattern));
    Ok(turns.iter().map(|&turns| (turned(&before, turns), turned(&after, turns))).collect())
}

fn clockwise(Pattern { grid, symbols }: &Pattern) -> Pattern {
    let places = (0..grid.cols()).cartesian_product((0..grid.rows()).rev());
    let symbols = places.map(|(col, row)| symbols[(row * grid.cols() + col) as usize]).collect();
    Pattern { grid: grid.transposed(), symbols }
}
