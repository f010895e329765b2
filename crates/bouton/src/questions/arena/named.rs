//! An arena file: named positions, and each player's moves.

use std::io::Read;

use foldhash::HashMap;
use itertools::Itertools;

use super::input::unreadable;
use super::parity::Game;
use bouton_core::base::{BadInput, Budget, Error, Player, Source, hashed, quoted};
use bouton_games::kit::{files, opener};

/// The marks of formulas and lists, which no name may hold.
pub const MARKS: [char; 8] = [',', '(', ')', '{', '}', '&', '|', '!'];
const LONGEST_NAME: usize = 1000;

#[derive(Debug, Default)]
pub struct Named {
    /// In order of first appearance.
    pub names: Vec<String>,
    numbers: HashMap<String, u32>,
    /// The turns: twice a position's number, plus 1 if Right is to move. They have no priorities.
    pub game: Game,
}

impl Named {
    pub fn read(input: impl Read, name: &str, budget: &Budget) -> Result<Named, Error> {
        let text = opener::text(input, 256).map_err(|error| unreadable(name, &error))?;
        let source = Source { file: Some(name), text: &text };
        let mut meter = budget.meter();
        let mut arena = Named::default();
        let mut moves = Vec::new();
        meter.charge(text.len())?;
        for line in files::lines(&text).filter(|line| !line.starts_with('#')) {
            let (keyword, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
            let players: &[Player] = match keyword.to_lowercase().as_str() {
                "bouton-proof" | "\0bouton-proof" => {
                    let mistake = source.mistake(keyword, "this is a proof, not an arena");
                    return Err(mistake
                        .help("use `bouton check FILE`, or `bouton play --proof FILE`")
                        .into());
                }
                "left" => &[Player::Left],
                "right" => &[Player::Right],
                "both" => &Player::BOTH,
                "position" => &[],
                _ => {
                    let mistake =
                        source.mistake(keyword, format!("a line cannot start with {}", quoted(keyword)));
                    return Err(mistake.suggest(keyword, ["left", "right", "both", "position"]).into());
                }
            };
            let known = arena.names.len();
            let listed = moves.len();
            if players.is_empty() {
                rest.split(',').try_for_each(|name| arena.add(source, name).map(drop))?;
            } else {
                let missing = || source.mistake(line, "expected `->`").help("write `left hub -> a, b`");
                let (from, list) = rest.split_once("->").ok_or_else(missing)?;
                let from = arena.add(source, from)?;
                for to in list.strip_suffix(',').unwrap_or(list).split(',').filter(|_| !list.is_empty()) {
                    let to = arena.add(source, to)?;
                    moves.extend(
                        players.iter().map(|&it| (2 * from + it as u32, 2 * to + it.opponent() as u32)),
                    );
                }
            }
            let added = arena.names.len() - known;
            meter.charge(added * (hashed::<(String, u32)>() + 100) + 16 * (moves.len() - listed))?;
            meter.tick()?;
        }
        if arena.names.is_empty() {
            let help =
                "an arena has lines such as `left hub -> a, b`, and a parity game starts with `parity N;`";
            return Err(BadInput::new(format!("{name} holds no position")).help(help).into());
        }
        moves.sort_by_key(|&(from, _)| from);
        let mut rest = &moves[..];
        for turn in 0..2 * arena.names.len() as u32 {
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|(from, _)| *from == turn).count());
            arena.game.graph.push(own.iter().map(|&(_, to)| to).unique());
            arena.game.labels.push(turn % 2);
        }
        Ok(arena)
    }

    fn add(&mut self, source: Source, written: &str) -> Result<u32, BadInput> {
        let name = written.trim();
        if let Some(&number) = self.numbers.get(name) {
            return Ok(number);
        }
        let odd = |c: &char| c.is_control() || MARKS.contains(c) || ['\u{feff}', '\u{fffd}', ';'].contains(c);
        let fault = match name.chars().find(odd) {
            _ if name.is_empty() => "the name of a position is missing".into(),
            _ if name.contains("->") => "a line has one `->`".into(),
            _ if name.contains(char::is_whitespace) => "a name is one word; part several by commas".into(),
            _ if name.len() > LONGEST_NAME => format!("a name has at most {LONGEST_NAME} bytes"),
            Some('\u{fffd}') => "this name is not UTF-8".into(),
            Some(mark) => format!("a name cannot hold {}", quoted(&mark.to_string())),
            None => {
                self.numbers.insert(name.into(), self.names.len() as u32);
                self.names.push(name.into());
                return Ok(self.names.len() as u32 - 1);
            }
        };
        Err(source.mistake(name, fault))
    }

    /// The position with this name, which is a piece of the source.
    pub fn number(&self, source: Source, name: &str) -> Result<u32, BadInput> {
        self.numbers.get(name).copied().ok_or_else(|| {
            let mistake = source.mistake(name, format!("the arena has no position {}", quoted(name)));
            if self.names.len() > 40 {
                mistake
            } else {
                mistake.suggest(name, self.names.iter().map(|it| &**it))
            }
        })
    }

    /// The position of a turn.
    pub fn name(&self, turn: u32) -> &str {
        &self.names[turn as usize / 2]
    }

    /// The lines that give the arena in the head of a proof.
    pub fn definition(&self) -> String {
        let mut text = String::new();
        for turn in 0..self.game.len() {
            let moves = self.game.graph.from(turn);
            if turn % 2 == 0 {
                text += &format!("at {}", self.name(turn));
            }
            if !moves.is_empty() {
                text += &format!(
                    " {} -> {}",
                    self.game.owner(turn),
                    moves.iter().map(|&to| self.name(to)).format(",")
                );
            }
            text.extend((turn % 2 == 1).then_some('\n'));
        }
        text
    }
}
