//! The two kinds of game in which the players alternate: an arena, and a sum of terms.
//!
//! A *turn* is a position with the player to move. Each game numbers its turns, so that two numbers are equal
//! exactly if the turns are; Left moves at the even numbers.

use std::rc::Rc;

use foldhash::HashMap;

use crate::calculi::graph::NONE;
use crate::error::Checked;
use crate::meaning::description::{Description, Digest, ranked};
use crate::meaning::player::Player;
use crate::meaning::sums::{Games, Term};
use crate::text::excerpt;

pub fn mover(turn: u32) -> Player {
    [Player::Left, Player::Right][turn as usize % 2]
}

pub trait Turns {
    /// The turn that a claim is about: at the position that it names, or else at the head's.
    fn opening(&self, position: Option<&str>, starter: Player) -> Checked<u32>;

    /// Who wins at a turn with no move; none for a draw.
    fn result(&self, turn: u32) -> Checked<Option<Player>>;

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
            let plain = !name.is_empty()
                && !name.contains([',', '(', ')', '{', '}', '&', '|', '!'])
                && !name.contains("->");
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
                _ => reject!("cannot read the moves {}", excerpt(line)),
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
        let Some(&number) = self.numbers.get(name) else {
            reject!("the arena has no position {}", excerpt(name))
        };
        Ok(number)
    }

    /// The digest of its positions and moves, in whatever order they are listed.
    pub fn digest(&self) -> Digest {
        let (order, ranks) = ranked(&self.names);
        let mut description = Description::of("arena");
        description.number(order.len());
        for position in order {
            description.text(self.names[position]);
            for moves in &self.moves[2 * position..][..2] {
                let mut targets: Vec<u32> = moves.iter().map(|&turn| ranks[turn as usize / 2]).collect();
                targets.sort_unstable();
                targets.dedup();
                description.list(&targets);
            }
        }
        description.digest()
    }
}

impl Turns for Arena<'_> {
    fn result(&self, turn: u32) -> Checked<Option<Player>> {
        Ok(Some(mover(turn).opponent()))
    }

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

/// What a position takes beside its terms.
const BYTES_A_POSITION: usize = 96;

const FIRST_ROOM: usize = 1 << 20;
const ROOM_A_ROW: usize = 1 << 12;

impl<'a> Sum<'a> {
    pub fn new(games: Games<'a>, opening: &[Term]) -> Checked<Sum<'a>> {
        let mut sum = Sum { games, positions: Vec::new(), numbers: HashMap::default(), room: FIRST_ROOM };
        sum.number(opening)?;
        Ok(sum)
    }

    fn number(&mut self, position: &[Term]) -> Checked<u32> {
        self.games.meter.work(size_of_val(position))?;
        if let Some(&number) = self.numbers.get(position) {
            return Ok(number);
        }
        ensure!(self.positions.len() < NONE as usize / 2, "too many positions");
        self.room = self.room.checked_sub(position.len()).ok_or("the sum has too many terms and moves")?;
        let position = Rc::<[Term]>::from(position);
        let number = self.positions.len() as u32;
        self.games.meter.charge(size_of_val(&*position) + BYTES_A_POSITION)?;
        self.positions.push(position.clone());
        self.numbers.insert(position, number);
        Ok(number)
    }
}

impl Turns for Sum<'_> {
    fn result(&self, turn: u32) -> Checked<Option<Player>> {
        self.games.result(&self.positions[turn as usize / 2], mover(turn))
    }

    fn opening(&self, position: Option<&str>, starter: Player) -> Checked<u32> {
        ensure!(position.is_none(), "only a claim on an arena says where play starts");
        Ok(starter as u32)
    }

    fn moves(&mut self, turn: u32) -> Checked<Vec<u32>> {
        self.room = self.room.saturating_add(ROOM_A_ROW);
        let mut sum = self.positions[turn as usize / 2].to_vec();
        let mut turns = Vec::new();
        for index in 0..sum.len() {
            let term = sum[index];
            for option in self.games.options(&term, mover(turn))? {
                sum[index] = option;
                turns.push(2 * self.number(&sum)? + mover(turn).opponent() as u32);
            }
            sum[index] = term;
            self.games.meter.work(size_of::<Term>())?;
        }
        Ok(turns)
    }

    fn move_name(&mut self, turn: u32, mut index: usize) -> Checked<String> {
        let sum = self.games.seen_by(mover(turn), &self.positions[turn as usize / 2]);
        for (place, term) in sum.iter().enumerate() {
            let options = self.games.options(term, Player::Left)?;
            match options.get(index) {
                Some(option) => return self.games.move_name(&sum, place, index, option),
                None => index -= options.len(),
            }
        }
        reject!("there is no such move")
    }

    fn position_name(&self, position: u32) -> String {
        let name = |term: &Term| match (term, self.games.heap(term)) {
            (Term::Board { rules, board, .. }, _) if let Ok(game) = self.games.rulesets[*rules].boards() => {
                game.symbols().spell(board)
            }
            (Term::State { rules, .. }, _) => format!("a state of {}", self.games.rulesets[*rules].name),
            (_, Some(size)) => format!("*{size}"),
            _ => "a form".into(),
        };
        self.positions[position as usize].iter().map(name).collect::<Vec<_>>().join(" + ")
    }
}
