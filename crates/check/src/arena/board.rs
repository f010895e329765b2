//! The two kinds of game in which the players alternate: an arena, and a sum of terms.
//!
//! A *turn* is a position with the player to move. Each game numbers its turns, so that two numbers are equal
//! exactly if the turns are; Left moves at the even numbers.

use std::rc::Rc;

use foldhash::HashMap;

use super::graph::NONE;
use crate::Checked;
use crate::kernel::Player;
use crate::kernel::ruleset::Kind;
use crate::kernel::terms::{Games, Term};
use crate::syntax::{excerpt, head::Head, position};

pub fn mover(turn: u32) -> Player {
    [Player::Left, Player::Right][turn as usize % 2]
}

pub trait Turns {
    /// The turn that a claim is about: at the position that it names, or else at the head's.
    fn opening(&self, position: Option<&str>, starter: Player) -> Checked<u32>;

    /// The turn after each of the mover's moves, in order.
    fn moves(&mut self, turn: u32) -> Checked<Vec<u32>>;

    fn move_name(&mut self, turn: u32, index: usize) -> Checked<String>;

    fn position_name(&self, position: u32) -> String;

    fn name(&self, turn: u32) -> String {
        format!("{} ({} to move)", self.position_name(turn / 2), mover(turn).name())
    }
}

pub struct Arena<'a> {
    names: Vec<&'a str>,
    numbers: HashMap<&'a str, u32>,
    moves: Vec<Vec<u32>>,
}

impl<'a> Arena<'a> {
    /// Each line reads `P left -> Q,Q right -> Q,Q`, and leaves out a player who has no move.
    pub fn read(lines: &'a [String]) -> Checked<Arena<'a>> {
        ensure!(lines.len() < NONE as usize / 2, "an arena has too many positions");
        let mut arena = Arena { names: Vec::new(), numbers: HashMap::default(), moves: Vec::new() };
        for (line, number) in lines.iter().zip(0..) {
            let name = line.split(' ').next().unwrap_or_default();
            let plain = !name.is_empty() && !name.contains([',', '(', ')', '{', '}', '&', '|', '!']);
            ensure!(plain, "{} cannot name a position", excerpt(name));
            ensure!(arena.numbers.insert(name, number).is_none(), "{} is defined twice", excerpt(name));
            arena.names.push(name);
        }
        for line in lines {
            let lists = match line.split(' ').collect::<Vec<_>>()[1..] {
                [] => [None, None],
                ["left", "->", left] => [Some(left), None],
                ["right", "->", right] => [None, Some(right)],
                ["left", "->", left, "right", "->", right] => [Some(left), Some(right)],
                _ => return Err(format!("cannot read the moves {}", excerpt(line))),
            };
            for (list, next_mover) in lists.into_iter().zip([1, 0]) {
                let names = list.into_iter().flat_map(|list| list.split(','));
                let turns =
                    names.map(|name| Ok(2 * arena.number(name)? + next_mover)).collect::<Checked<_>>()?;
                arena.moves.push(turns);
            }
        }
        Ok(arena)
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn number(&self, name: &str) -> Checked<u32> {
        self.numbers.get(name).copied().ok_or_else(|| format!("the arena has no position {}", excerpt(name)))
    }
}

impl Turns for Arena<'_> {
    fn opening(&self, position: Option<&str>, starter: Player) -> Checked<u32> {
        Ok(2 * self.number(position.ok_or("a claim on an arena says where play starts")?)? + starter as u32)
    }

    fn moves(&mut self, turn: u32) -> Checked<Vec<u32>> {
        Ok(self.moves[turn as usize].clone())
    }

    fn move_name(&mut self, turn: u32, index: usize) -> Checked<String> {
        Ok(self.position_name(self.moves[turn as usize][index] / 2))
    }

    fn position_name(&self, position: u32) -> String {
        self.names[position as usize].into()
    }
}

/// The positions that come of the head's, as they lie: no symmetry or sum of regions is used.
pub struct Sum<'a> {
    games: Games<'a>,
    positions: Vec<Rc<[Term]>>,
    numbers: HashMap<Rc<[Term]>, u32>,
    /// How many more terms may be stored. Each row adds to it, so memory stays linear in the proof.
    room: usize,
}

const FIRST_ROOM: usize = 1 << 20;
const ROOM_A_ROW: usize = 1 << 12;

impl<'a> Sum<'a> {
    pub fn read(head: &'a Head) -> Checked<Sum<'a>> {
        // A row knows no way to end but that the mover is stuck.
        for rules in &head.rulesets {
            let by_last_move = matches!(rules.kind, Kind::Rewrite(_) | Kind::Game(_))
                || rules.general().is_some_and(|game| !game.has_goal());
            ensure!(by_last_move, "{} is not won by the last move", excerpt(&rules.name));
        }
        let mut games = Games::new(&head.rulesets);
        let opening = position::read(&mut games, &head.position)?;
        let mut sum = Sum { games, positions: Vec::new(), numbers: HashMap::default(), room: FIRST_ROOM };
        sum.number(&opening).map(|_| sum)
    }

    fn number(&mut self, position: &[Term]) -> Checked<u32> {
        if let Some(&number) = self.numbers.get(position) {
            return Ok(number);
        }
        ensure!(self.positions.len() < NONE as usize / 2, "too many positions");
        self.room = self.room.checked_sub(position.len()).ok_or("the sum has too many terms and moves")?;
        let (position, number) = (Rc::<[Term]>::from(position), self.positions.len() as u32);
        self.positions.push(position.clone());
        self.numbers.insert(position, number);
        Ok(number)
    }
}

impl Turns for Sum<'_> {
    fn opening(&self, position: Option<&str>, starter: Player) -> Checked<u32> {
        ensure!(position.is_none(), "only a claim on an arena says where play starts");
        Ok(starter as u32)
    }

    fn moves(&mut self, turn: u32) -> Checked<Vec<u32>> {
        self.room += ROOM_A_ROW;
        let (mut sum, mut turns) = (self.positions[turn as usize / 2].to_vec(), Vec::new());
        for index in 0..sum.len() {
            let term = sum[index];
            for option in self.games.options(&term, mover(turn))? {
                sum[index] = option;
                turns.push(2 * self.number(&sum)? + mover(turn).opponent() as u32);
            }
            sum[index] = term;
        }
        Ok(turns)
    }

    fn move_name(&mut self, turn: u32, mut index: usize) -> Checked<String> {
        let sum = self.games.seen_by(mover(turn), &self.positions[turn as usize / 2]);
        for (place, term) in sum.iter().enumerate() {
            let options = self.games.options(term, Player::Left)?;
            match options.get(index) {
                Some(option) => return Ok(self.games.move_name(&sum, place, index, option)),
                None => index -= options.len(),
            }
        }
        Err("there is no such move".into())
    }

    fn position_name(&self, position: u32) -> String {
        let name = |term: &Term| match (term, self.games.heap(term)) {
            (Term::Board { rules, board, .. }, _) => self.games.rulesets[*rules].symbols().spell(board),
            (_, Some(size)) => format!("*{size}"),
            _ => "a form".into(),
        };
        self.positions[position as usize].iter().map(name).collect::<Vec<_>>().join(" + ")
    }
}
