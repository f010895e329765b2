//! Summands as the keys that tables hold.
//!
//! ```text
//! a board:  | rules << 16 | rows << 8 | columns |  each plane in words of 32 cells
//! numbers:  | rules << 16 |                        each number as the count of its words, and those
//! ```

use std::sync::atomic::AtomicU32;

use num_bigint::BigUint;

use crate::base::store::Word;
use crate::state::{Board, Grid, State};

/// A listing is handed over once it has so many options or words, which bounds its time and its memory.
const MOST_OPTIONS: usize = 64;
const MOST_WORDS: usize = 1 << 14;

/// The keys of the summands of some options, all found before any is looked up, so that the look-ups wait for memory
/// side by side.
#[derive(Default)]
pub struct Listing {
    /// The place of the rules in the head.
    rules: u32,
    words: Vec<u32>,
    summands: Vec<Listed>,
    /// How many summands there are up to the end of each option.
    ends: Vec<u32>,
}

/// A summand in a listing.
#[derive(Clone, Copy)]
pub struct Listed {
    start: u32,
    end: u32,
    pub negated: bool,
    pub symmetric: bool,
}

impl Listing {
    /// Empties it, for summands under the rules at this place in the head.
    #[inline]
    pub fn start(&mut self, rules: usize) {
        self.rules = rules as u32;
        self.clear();
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.words.clear();
        self.summands.clear();
        self.ends.clear();
    }

    #[inline(always)]
    pub(super) fn push(&mut self, state: &State, planes: usize, negated: bool, symmetric: bool) {
        let start = self.words.len() as u32;
        match state {
            State::Board(board) => {
                self.words.push(self.rules << 16 | board.grid.rows() << 8 | board.grid.cols());
                for &plane in &board.planes[..planes] {
                    self.words.push(plane as u32);
                    for word in 1..board.grid.area().div_ceil(32) {
                        self.words.push((plane >> (32 * word)) as u32);
                    }
                }
            }
            State::Numbers(numbers) => {
                self.words.push(self.rules << 16);
                for digits in numbers.iter().map(BigUint::iter_u32_digits) {
                    self.words.push(digits.len() as u32);
                    self.words.extend(digits);
                }
            }
        }
        self.summands.push(Listed { start, end: self.words.len() as u32, negated, symmetric });
    }

    /// Ends an option, and says whether the listing is now full.
    #[inline]
    pub(super) fn end_option(&mut self) -> bool {
        self.ends.push(self.summands.len() as u32);
        self.ends.len() >= MOST_OPTIONS || self.words.len() >= MOST_WORDS
    }

    #[inline]
    pub fn summands(&self) -> &[Listed] {
        &self.summands
    }

    #[inline]
    pub fn ends(&self) -> &[u32] {
        &self.ends
    }

    #[inline]
    pub fn key(&self, summand: &Listed) -> &[u32] {
        &self.words[summand.start as usize..summand.end as usize]
    }
}

/// The place in the head of the rules of a key that opens with this word.
#[inline]
pub fn key_rules(first: u32) -> usize {
    (first >> 16) as usize
}

/// The words of a key, in a listing or in a table.
pub trait KeyWord {
    fn word(&self) -> u32;
}

impl KeyWord for u32 {
    #[inline]
    fn word(&self) -> u32 {
        *self
    }
}

impl KeyWord for AtomicU32 {
    #[inline]
    fn word(&self) -> u32 {
        self.get()
    }
}

/// The state that a key holds.
#[inline]
pub fn read_key(key: &[impl KeyWord]) -> State {
    let [cols, rows, ..] = key[0].word().to_le_bytes();
    let mut words = key[1..].iter().map(KeyWord::word);
    let Some(grid) = Grid::new(rows.into(), cols.into()) else {
        let mut numbers = Vec::new();
        while let Some(count) = words.next() {
            numbers.push(BigUint::new(words.by_ref().take(count as usize).collect()));
        }
        return State::Numbers(numbers.into_iter().collect());
    };
    let mut board = Board::new(grid);
    for (plane, words) in board.planes.iter_mut().zip(key[1..].chunks(grid.area().div_ceil(32) as usize)) {
        *plane = words.iter().rev().fold(0, |plane, word| plane << 32 | u128::from(word.word()));
    }
    State::Board(board)
}
