//! **Hex on a board of more than 128 cells.** The rules are those of `game.rs` and `hex.rs`, but the board is a state:
//! a number for each player, whose bit k says that she has cell k. All boards have the size of the position.

use num_bigint::BigUint;

use super::game::ConnectionGame;
use super::hex::Hex;
use super::set::{Set, Wide};
use super::web::{Layout, Web};
use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::board::MOST_CELLS;
use crate::meaning::description::Description;
use crate::meaning::player::Player;
use crate::meaning::rules::Kind;
use crate::meaning::rules::{End, Options, Promises, Rules, State, StateRules};
use crate::rules::cells::graph::{EMPTY, PIECE};
use crate::rules::definition::Definition;
use crate::text::{cell_name, excerpt, size};

const LONGEST_SIDE: usize = 19;

/// About how many small steps it takes to list the moves of a board.
const COST: usize = 1 << 15;

pub struct LargeHex {
    size: (usize, usize),
    all: Wide,
    sides: [[Wide; 2]; 2],
}

/// The rows and the columns that a board of the `position` line has, if it is well formed.
pub fn size_of(text: &str) -> (usize, usize) {
    let rows = || text.split_terminator('/');
    size(text).unwrap_or_else(|| (rows().count(), rows().next().map_or(0, str::len)))
}

/// The size of the position decides whether its proof holds boards or states.
pub fn define(line: &mut Definition) -> Checked<Kind> {
    line.expect_no_rest()?;
    let (rows, cols) = size_of(line.position.rsplit(' ').next().unwrap_or_default());
    if rows.saturating_mul(cols) <= MOST_CELLS {
        return Ok(ConnectionGame::on(Hex));
    }
    Ok(Kind::States(Box::new(LargeHex::new((rows, cols))?)))
}

fn state_of(stones: [Wide; 2]) -> State {
    stones.map(|set| BigUint::from_bytes_le(set.0.map(u128::to_le_bytes).as_flattened())).into()
}

/// The lowest 384 bits of a number.
fn set_of(number: &BigUint) -> Wide {
    let mut set = Wide::NONE;
    for (index, digit) in number.iter_u64_digits().take(6).enumerate() {
        set.0[index / 2] |= u128::from(digit) << (64 * (index % 2));
    }
    set
}

impl LargeHex {
    pub fn new((rows, cols): (usize, usize)) -> Checked<LargeHex> {
        ensure!(
            rows.max(cols) <= LONGEST_SIDE,
            "a Hex board of more than 128 cells has at most {LONGEST_SIDE} rows and columns"
        );
        let select = |keep: &dyn Fn(usize, usize) -> bool| {
            Wide::of_all(
                (0..rows * cols).filter(|cell| keep(cell / cols, cell % cols)).map(|cell| cell as u32),
            )
        };
        let sides = [
            [select(&|row, _| row == 0), select(&|row, _| row + 1 == rows)],
            [select(&|_, col| col == 0), select(&|_, col| col + 1 == cols)],
        ];
        Ok(LargeHex { size: (rows, cols), all: select(&|_, _| true), sides })
    }

    pub fn web(&self) -> Web<'static, Wide> {
        Web { neighbours: &Hex, all: self.all, width: self.size.1 as u32, sides: self.sides }
    }

    /// Each player's cells, in a state that was admitted.
    pub fn stones(&self, state: &[BigUint]) -> [Wide; 2] {
        [set_of(&state[0]), set_of(&state[1])]
    }

    fn empty(&self, [left, right]: [Wide; 2]) -> Wide {
        self.all & !(left | right)
    }
}

impl Rules for LargeHex {
    fn promises(&self) -> Promises {
        Promises { has_goal: true, end: End::Certain, impartial: false }
    }

    fn describe(&self) -> Description {
        Layout::describe(&Hex)
    }
}

impl StateRules for LargeHex {
    fn opening(&self, words: &[&str]) -> Checked<State> {
        let [text] = *words else { reject!("a Hex position is one board") };
        ensure!(size_of(text) == self.size, "the board {} has not the position's size", excerpt(text));
        let mut stones = [Wide::NONE; 2];
        if size(text).is_some() {
            return Ok(state_of(stones));
        }
        let is_even = text.split_terminator('/').all(|row| row.len() == self.size.1);
        ensure!(is_even, "the board {} is ragged", excerpt(text));
        for (cell, symbol) in (0..).zip(text.bytes().filter(|&symbol| symbol != b'/')) {
            match symbol {
                b'.' => {}
                b'x' => stones[0] = stones[0] | Wide::of(cell),
                b'o' => stones[1] = stones[1] | Wide::of(cell),
                _ => reject!("a point game is one board of `.`, `x` and `o`"),
            }
        }
        Ok(state_of(stones))
    }

    fn admit(&self, state: &[BigUint]) -> Checked {
        ensure!(state.len() == 2, "a large Hex board is two numbers");
        let cells = u64::from(self.all.count());
        ensure!(state.iter().all(|number| number.bits() <= cells), "a stone lies outside the board");
        let [left, right] = self.stones(state);
        ensure!(!left.meets(right), "both players have a stone on one cell");
        Ok(())
    }

    fn options<'a>(&'a self, state: &'a [BigUint], player: Player) -> Options<'a> {
        let stones = self.stones(state);
        let open = if self.web().is_decided(stones) { Wide::NONE } else { self.empty(stones) };
        Box::new(open.cells().map(move |cell| {
            let mut after = stones;
            after[player as usize] = stones[player as usize] | Wide::of(cell);
            state_of(after)
        }))
    }

    fn is_option(
        &self,
        from: &[BigUint],
        player: Player,
        to: &[BigUint],
        meter: &mut Meter,
    ) -> Checked<bool> {
        meter.work(COST)?;
        Ok(self.options(from, player).any(|option| option == to))
    }

    fn move_name(&self, from: &[BigUint], _: Player, to: &[BigUint]) -> String {
        let taken = self.empty(self.stones(from)) & !self.empty(self.stones(to));
        let name = |cell: u32| cell_name(cell as usize / self.size.1, cell as usize % self.size.1);
        taken.first().map(name).unwrap_or_default()
    }

    fn summands(&self, state: &[BigUint]) -> Vec<State> {
        vec![state.to_vec()]
    }

    fn longest_play(&self, state: &[BigUint]) -> Option<u64> {
        Some(self.empty(self.stones(state)).count().into())
    }

    /// As a smaller board is described.
    fn describe_state(&self, state: &[BigUint], description: &mut Description) {
        let stones = self.stones(state);
        let owner = |cell: u32| stones.iter().position(|set| set.meets(Wide::of(cell)));
        let codes = self.all.cells().map(|cell| owner(cell).map_or(EMPTY, |owner| PIECE[owner]));
        description.number(self.size.1);
        description.bytes(&codes.collect::<Vec<u8>>());
    }
}
