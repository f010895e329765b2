//! What a table of rows needs to know of a game, and that for a sum of terms. The other kind is in `arena.rs`.
//!
//! A *turn* is a position with the player to move. Each game numbers its turns, so that two numbers are equal
//! exactly if the turns are; Left moves at the even numbers.

use std::rc::Rc;

use foldhash::HashMap;

use crate::calculi::graph::NONE;
use crate::error::Checked;
use crate::meaning::player::Player;
use crate::meaning::sums::{Games, Term};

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
