//! The syntax of a test file: `/* comments */`, `[sections]`, games bare or in `(brackets)`, and `{commands}`.

use itertools::Itertools;

use super::boards::Rulebooks;
use super::sections::Section;
use super::summand::Summand;
use super::thermograph::Walls;
use super::written::Refusal;
use super::{Question, TestCase};
use bouton_core::base::{BadInput, Player, Source, quoted};
use bouton_games::kit::natural;

const MOST_SUMMANDS: usize = 1000;

const BRACKETS: [(&str, &str); 4] = [("/*", "*/"), ("[", "]"), ("(", ")"), ("{", "}")];

/// Splits off the first piece of `text`: what opens it (nothing, for a bare game), its inside, and the rest.
fn piece<'a>(source: Source, text: &'a str) -> Result<(&'a str, &'a str, &'a str), BadInput> {
    let Some((open, close)) = BRACKETS.into_iter().find(|(open, _)| text.starts_with(open)) else {
        let ends = |&(at, c): &(usize, char)| c.is_whitespace() || c == '{' || text[at..].starts_with("/*");
        let (game, rest) = text.split_at(text.char_indices().find(ends).map_or(text.len(), |(at, _)| at));
        return Ok(("", game, rest));
    };
    let (open, text) = text.split_at(open.len());
    // A comment may speak of '*/' in quotes, as the format's own description does.
    let mut ends = text.match_indices(close).map(|(at, _)| (&text[..at], &text[at + close.len()..]));
    let closed = ends.find(|(_, rest)| !rest.starts_with(['\'', '"', '`']));
    let closed = closed.filter(|(inside, _)| open == "/*" || !inside.contains(open));
    let (inside, rest) =
        closed.ok_or_else(|| source.mistake(open, format!("this is never closed by `{close}`")))?;
    Ok((open, inside.trim(), rest))
}

pub fn read(source: Source) -> Result<Vec<TestCase>, BadInput> {
    let mut rest = source.text;
    let mut line = 1;
    let mut cases = Vec::new();
    let mut section = None::<Section>;
    let mut sum = Vec::new();
    let mut is_impartial = true;
    let mut first_game = None;
    let mut rulebooks = Rulebooks::default();
    while !rest.trim_start().is_empty() {
        let start = rest.trim_start();
        line += rest[..rest.len() - start.len()].matches('\n').count();
        let (open, inside, after) = piece(source, start)?;
        match (open, &section) {
            ("/*", _) => {}
            ("[", _) => section = Some(Section::named(inside)),
            ("{", _) if inside.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("version")) => {
                let version = inside[7..].trim_start();
                if version.split('.').next() != Some("1") {
                    return Err(
                        source.mistake(version, format!("this reads version 1, not {}", quoted(version)))
                    );
                }
            }
            ("{", _) => {
                let games: Result<Vec<Summand>, String> = sum.drain(..).collect();
                for command in commands(inside) {
                    let task = task(source, command, &games, is_impartial)?;
                    cases.push(TestCase { line, command: command.split_whitespace().join(" "), task });
                }
                is_impartial = true;
                first_game = None;
            }
            _ if sum.len() == MOST_SUMMANDS => {
                return Err(
                    source.mistake(inside, format!("the sum passes the limit of {MOST_SUMMANDS} games"))
                );
            }
            (_, Some(section)) => {
                sum.push(match section.read(source, inside, &mut rulebooks) {
                    Ok(game) => Ok(game),
                    Err(Refusal::Lacking(what)) => Err(what),
                    Err(Refusal::Malformed(mistake)) => return Err(mistake),
                });
                is_impartial &= section.is_impartial;
                first_game.get_or_insert(inside);
            }
            (_, None) => {
                let mistake = source.mistake(inside, "a game needs a section before it, such as `[clobber]`");
                return Err(
                    mistake.help("`test` reads the .test files of MCGS; `solve -` reads a list of positions")
                );
            }
        }
        line += start[..start.len() - after.len()].matches('\n').count();
        rest = after;
    }
    match first_game {
        Some(game) => {
            Err(source.mistake(game, "no command follows this game").help("add one such as `{B win}`"))
        }
        None => Ok(cases),
    }
}

/// The commas inside the points of a thermograph part no commands.
fn commands(block: &str) -> impl Iterator<Item = &str> {
    let mut in_point = false;
    let parts = move |c| {
        in_point = c == '(' || in_point && c != ')';
        c == ',' && !in_point
    };
    block.split(parts).map(str::trim).filter(|command| !command.is_empty())
}

type Task = Result<(Vec<Summand>, Question), String>;

fn task(
    source: Source,
    command: &str,
    games: &Result<Vec<Summand>, String>,
    is_impartial: bool,
) -> Result<Task, BadInput> {
    let lower = command.to_ascii_lowercase();
    let words = lower.split_whitespace().collect_vec();
    let player = |word| if word == "w" { Player::Right } else { Player::Left };
    let (who, question) = match words[..] {
        ["thermograph"] => ("", Question::Thermograph(None)),
        [word @ "thermograph", ..] => {
            ("", Question::Thermograph(Some(Walls::read(source, &command[word.len()..])?)))
        }
        [who @ ("b" | "w")] => (who, Question::Wins(player(who), None)),
        [who @ ("b" | "w"), result @ ("win" | "loss")] => {
            (who, Question::Wins(player(who), Some(result == "win")))
        }
        ["n"] => ("n", Question::NimValue(None)),
        ["n", _] => ("n", Question::NimValue(Some(natural(source, command[1..].trim_start())?))),
        ["winning", "moves", who @ ("b" | "w" | "n"), ref moves @ ..] => {
            let names = moves.iter().filter(|&&name| name != "none").map(|&name| name.into()).collect();
            (who, Question::WinningMoves(player(who), Some(names).filter(|_| !moves.is_empty())))
        }
        _ => {
            let mistake = source.mistake(command, format!("unknown command {}", quoted(command)));
            return Err(mistake
                .help("commands look like `B win`, `W loss`, `N 3`, `winning moves B` and `thermograph`"));
        }
    };
    let games = match games {
        Ok(games) => games,
        Err(why) => return Ok(Err(why.clone())),
    };
    if who == "n" && !is_impartial {
        return Err(source.mistake(command, "`N` needs a sum of impartial games"));
    }
    Ok(Ok((games.clone(), question)))
}
