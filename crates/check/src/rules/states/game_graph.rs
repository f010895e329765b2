//! **Game graphs.** The head lists every position with its options: `NAME:OPTIONS`, or `NAME:LEFT|RIGHT` if the
//! players' differ. Positions are numbered from 1. An option is a sum of earlier ones such as `2+1`, or `0` for
//! nothing. So play ends: a move replaces a number by smaller ones.
//!
//! A state lists numbers, and is the sum of those positions.
//!
//! **Marks.** A position may have a mark in place of its options, and the graph then has a goal. No option and no
//! state is then a sum of two. At `win`, `draw` or `loss` the game is over, with that result for the player who has
//! moved there. The players of a game with a goal alternate, so she is the mover's opponent. A player who has no
//! move at any other position loses.
//!
//! A position marked `?` is *unlisted*, and nothing can be proved of it. It is given no option, so no move starts
//! there. It has no result, which `stuck` and an empty `replies` both need. No head opens there, so no part is about
//! it, and no claim lists its winning moves. No lemma reaches a graph with a goal, and `by` needs an earlier fact
//! about the very same state. So an accepted proof never answers a move to such a position and never makes one, and
//! once its moves are renumbered it stays a proof if each such option gives way to any number of moves, or to none.

use std::cell::LazyCell;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use num_bigint::BigUint;

use crate::budget::{COPIES, Meter};
use crate::error::Checked;
use crate::meaning::description::{Description, ranked};
use crate::meaning::player::Player;
use crate::meaning::rules::{End, Kind, Options, Promises, Rules, State, StateRules};
use crate::meaning::states::small;
use crate::rules::definition::Definition;
use crate::text::excerpt;

/// What a position takes beside its text.
const BYTES_A_POSITION: usize = 128;

const NO_SUMS: &str = "a game graph with a goal has no sums";

#[derive(Debug, Default)]
pub struct GameGraph {
    numbers: HashMap<Arc<str>, usize>,
    /// The first stands for nothing, and is in no state.
    positions: Vec<Listed>,
    /// The numbers of all options in a row, with a 0 after each option.
    parts: Vec<u32>,
    is_partizan: bool,
    has_goal: bool,
}

#[derive(Debug, Default)]
struct Listed {
    name: Arc<str>,
    /// Where each player's options are in `parts`.
    sides: [Range<usize>; 2],
    longest_play: u64,
    mark: Option<Mark>,
}

/// The digest has their numbers.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Mark {
    Win = 1,
    Draw = 2,
    Loss = 3,
    Unlisted = 4,
}

impl Mark {
    fn read(text: &str) -> Option<Mark> {
        match text {
            "win" => Some(Mark::Win),
            "draw" => Some(Mark::Draw),
            "loss" => Some(Mark::Loss),
            "?" => Some(Mark::Unlisted),
            _ => None,
        }
    }
}

pub fn define(line: &mut Definition) -> Checked<Kind> {
    let Some((_, text)) = line.tagged() else { reject!("a game graph needs a tag, and then its positions") };
    let mut graph = GameGraph { positions: vec![Listed::default()], ..GameGraph::default() };
    for word in text.split(' ') {
        line.meter.charge(BYTES_A_POSITION)?;
        graph.add(word)?;
    }
    let has_sums = || graph.listed(&(0..graph.parts.len())).any(|option| option.len() > 1);
    ensure!(!graph.has_goal || !has_sums(), "{NO_SUMS}");
    line.meter.charge(graph.longest_name().saturating_mul(COPIES))?;
    check_names(graph.positions.iter().map(|position| &*position.name))?;
    Ok(Kind::States(Box::new(graph)))
}

/// The name of a move joins those of positions by `+` and `->`, and must have one reading. So a name may hold these
/// signs only inside round brackets, as in `f('+')`, and only if no name leaves a bracket or a quote open.
fn check_names<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Checked {
    let is_sign = |name: &[u8], at: usize| name[at] == b'+' || name[at..].starts_with(b"->");
    if !names.clone().any(|name| (0..name.len()).any(|at| is_sign(name.as_bytes(), at))) {
        return Ok(());
    }
    for name in names {
        let mut depth = 0;
        let mut quote = None;
        let mut is_escaped = false;
        for (at, byte) in name.bytes().enumerate() {
            ensure!(
                depth > 0 || !is_sign(name.as_bytes(), at),
                "the name {} holds `+` or `->`",
                excerpt(name)
            );
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' if quote.is_some() => is_escaped = true,
                _ if quote == Some(byte) => quote = None,
                _ if quote.is_some() => {}
                b'\'' | b'"' if depth > 0 => quote = Some(byte),
                b'(' => depth += 1,
                b')' if depth > 0 => depth -= 1,
                _ => {}
            }
        }
        ensure!(
            depth == 0,
            "the name {} leaves a bracket open, and some name holds `+` or `->`",
            excerpt(name)
        );
    }
    Ok(())
}

impl GameGraph {
    fn add(&mut self, word: &str) -> Checked {
        let named = |(name, _): &(&str, _)| name.starts_with(|c: char| c.is_alphabetic() || c == '_');
        let (name, options) = word
            .split_once(':')
            .filter(named)
            .ok_or_else(|| format!("{} is no NAME:OPTIONS", excerpt(word)))?;
        let mark = Mark::read(options);
        self.has_goal |= mark.is_some();
        let options = if mark.is_some() { "" } else { options };
        let sides = match options.split_once('|') {
            Some((left, right)) => [self.read_side(left)?, self.read_side(right)?],
            None => self.read_side(options).map(|both| [both.clone(), both])?,
        };
        self.is_partizan |= options.contains('|');
        let length = |option: &[u32]| {
            let lengths = option.iter().map(|&part| self.positions[part as usize].longest_play);
            lengths.fold(1, u64::saturating_add)
        };
        let longest_play = self.listed(&(sides[0].start..sides[1].end)).map(length).max().unwrap_or(0);
        let name: Arc<str> = name.into();
        let old = self.numbers.insert(name.clone(), self.positions.len());
        ensure!(old.is_none(), "the position {} is listed twice", excerpt(&name));
        self.positions.push(Listed { name, sides, longest_play, mark });
        Ok(())
    }

    fn read_side(&mut self, text: &str) -> Checked<Range<usize>> {
        let start = self.parts.len();
        for option in text.as_bytes().split(|&byte| byte == b',').filter(|_| !text.is_empty()) {
            for part in option.split(|&byte| byte == b'+').filter(|_| option != b"0") {
                let next = |number: u32, &byte: &u8| {
                    number.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?)
                };
                let earlier = |number: &u32| (1..self.positions.len()).contains(&(*number as usize));
                let number = part.iter().try_fold(0, next).filter(earlier);
                let option = || excerpt(&String::from_utf8_lossy(option));
                self.parts
                    .push(number.ok_or_else(|| format!("{} is no sum of earlier positions", option()))?);
            }
            self.parts.push(0);
        }
        Ok(start..self.parts.len())
    }

    fn listed(&self, side: &Range<usize>) -> impl Iterator<Item = &[u32]> + use<'_> {
        let ended = self.parts[side.clone()].split_inclusive(|&part| part == 0);
        ended.map(|option| &option[..option.len() - 1])
    }

    /// The most bytes that an option takes when its parts are named, which can be far more than the list has.
    fn longest_name(&self) -> usize {
        let length = |option: &[u32]| {
            let lengths = option.iter().map(|&part| self.positions[part as usize].name.len() + 1);
            lengths.fold(0, usize::saturating_add)
        };
        self.listed(&(0..self.parts.len())).map(length).max().unwrap_or(0)
    }

    /// One more than the number of the last position.
    pub fn end(&self) -> usize {
        self.positions.len()
    }

    pub fn options_of(&self, number: usize, player: Player) -> impl Iterator<Item = &[u32]> {
        self.listed(&self.positions[number].sides[usize::from(player == Player::Right)])
    }

    fn has_moves(&self, number: usize) -> bool {
        self.positions[number].longest_play > 0
    }

    fn refuse_unlisted(&self, number: usize) -> Checked {
        let Listed { name, mark, .. } = &self.positions[number];
        ensure!(*mark != Some(Mark::Unlisted), "the moves of {} are not listed", excerpt(name));
        Ok(())
    }
}

fn sorted(state: &[BigUint]) -> Vec<usize> {
    let mut numbers: Vec<usize> = state.iter().map(small).collect();
    numbers.sort_unstable();
    numbers
}

/// The numbers of `these` that `those` lack. Both are sorted.
fn without(these: &[usize], those: &[usize]) -> Vec<usize> {
    let mut those = those.iter().peekable();
    let mut lacked = these.to_vec();
    lacked.retain(|number| {
        while those.next_if(|&other| other < number).is_some() {}
        those.next_if_eq(&number).is_none()
    });
    lacked
}

impl Rules for GameGraph {
    fn promises(&self) -> Promises {
        let impartial = !self.is_partizan && !self.has_goal;
        Promises { has_goal: self.has_goal, end: End::Certain, impartial }
    }

    fn describe(&self) -> Description {
        let names: Vec<&str> = self.positions.iter().map(|position| &*position.name).collect();
        let (order, ranks) = ranked(&names);
        let mut description =
            Description::of(if self.has_goal { "game-graph with a goal" } else { "game-graph" });
        description.number(order.len());
        let mut parts = Vec::new();
        let mut options: Vec<Range<usize>> = Vec::new();
        for number in order {
            description.text(names[number]);
            if self.has_goal {
                description.number(self.positions[number].mark.map_or(0, |mark| mark as usize));
            }
            for player in Player::BOTH {
                parts.clear();
                options.clear();
                for option in self.options_of(number, player) {
                    let start = parts.len();
                    parts.extend(option.iter().map(|&part| ranks[part as usize]));
                    parts[start..].sort_unstable();
                    options.push(start..parts.len());
                }
                options.sort_unstable_by_key(|option| &parts[option.clone()]);
                options.dedup_by_key(|option| &parts[option.clone()]);
                description.number(options.len());
                for option in &options {
                    description.list(&parts[option.clone()]);
                }
            }
        }
        description
    }

    fn notice(&self) -> Option<String> {
        let is_partial = self.positions.iter().any(|position| position.mark == Some(Mark::Unlisted));
        let moves = if is_partial { "some of their moves" } else { "their moves" };
        Some(format!("{} positions and {moves}, taken as given", self.end() - 1))
    }
}

impl StateRules for GameGraph {
    fn opening(&self, words: &[&str]) -> Checked<State> {
        ensure!(!words.is_empty(), "a position of the game graph is missing");
        let number = |name: &&str| {
            let number = self.numbers.get(*name);
            let &number =
                number.ok_or_else(|| format!("the game graph has no position {}", excerpt(name)))?;
            self.refuse_unlisted(number)?;
            Ok(number.into())
        };
        words.iter().filter(|_| words != ["0"]).map(number).collect()
    }

    fn admit(&self, state: &[BigUint]) -> Checked {
        let listed = state.iter().all(|number| (1..self.end()).contains(&small(number)));
        ensure!(listed, "the game graph has no such position");
        ensure!(!self.has_goal || state.len() <= 1, "{NO_SUMS}");
        Ok(())
    }

    /// By the position, from the least. An option is sorted, and of several positions keeps those with a move.
    fn options<'a>(&'a self, state: &'a [BigUint], player: Player) -> Options<'a> {
        Box::new(sorted(state).into_iter().flat_map(move |number| {
            // Only options count as work, so a position that has none must cost next to nothing.
            let others = LazyCell::new(move || without(&sorted(state), &[number]));
            self.options_of(number, player).map(move |option| {
                let mut after = others.to_vec();
                after.extend(option.iter().map(|&part| part as usize));
                if after.len() > 1 {
                    after.retain(|&number| self.has_moves(number));
                }
                after.sort_unstable();
                after.into_iter().map(BigUint::from).collect()
            })
        }))
    }

    /// The head lays them all out, so there is no need for a limit.
    fn is_option(
        &self,
        from: &[BigUint],
        player: Player,
        to: &[BigUint],
        meter: &mut Meter,
    ) -> Checked<bool> {
        for option in self.options(from, player) {
            if option == to {
                return Ok(true);
            }
            meter.work(size_of_val(from) + size_of_val(&option[..]))?;
        }
        Ok(false)
    }

    fn move_name(&self, from: &[BigUint], _: Player, to: &[BigUint]) -> String {
        let mut from = sorted(from);
        let to = sorted(to);
        let added = without(&to, &from);
        from.retain(|&number| self.has_moves(number));
        let spell = |numbers: Vec<usize>| {
            let names: Vec<&str> = numbers.into_iter().map(|number| &*self.positions[number].name).collect();
            if names.is_empty() { "0".into() } else { names.join("+") }
        };
        format!("{}->{}", spell(without(&from, &to)), spell(added))
    }

    fn result(&self, state: &[BigUint], mover: Player) -> Checked<Option<Player>> {
        let number = state.first().map_or(0, small);
        self.refuse_unlisted(number)?;
        Ok(match self.positions[number].mark {
            Some(Mark::Draw) => None,
            Some(Mark::Loss) => Some(mover),
            _ => Some(mover.opponent()),
        })
    }

    fn summands(&self, state: &[BigUint]) -> Vec<State> {
        state.iter().map(|number| vec![number.clone()]).collect()
    }

    fn longest_play(&self, state: &[BigUint]) -> Option<u64> {
        let lengths = state.iter().map(|number| self.positions[small(number)].longest_play);
        Some(lengths.fold(0, u64::saturating_add)).filter(|&length| length < u64::MAX)
    }

    fn describe_state(&self, state: &[BigUint], description: &mut Description) {
        description.bag(state.iter().map(|number| &*self.positions[small(number)].name));
    }
}
