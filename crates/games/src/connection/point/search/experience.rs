//! What one search has learnt of its own positions. Nothing but the order of the search rests on this.
//!
//! The positions of a search are much alike, so a move that won in some tends to win in others. These are corrections
//! to the models of `order`, and each settled node moves them one step along the gradient of its likelihood.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::connect::Place;
use crate::connection::point::set::Set;
use crate::connection::point::web::{LEFT, Stones, Web};
use bouton_core::base::hashed;

/// A move alone, with the move before it, with the stones next to it, and with those up to two steps away.
pub type Traits = [u64; 4];

/// The size of a step for each trait of a move, and for a stone.
const MOVE_RATES: [f32; 4] = [0.1, 0.5, 0.2, 0.5];
const STONE_RATE: f32 = 0.03;

/// A smaller error is not worth a place in the table.
const NEGLIGIBLE: f32 = 0.02;

pub struct Experience {
    /// What each trait adds to the score of a move.
    moves: HashMap<u64, f32>,
    /// What each player's stone on each cell adds to the logarithm of Left's odds.
    stones: Vec<[f32; 2]>,
}

pub fn traits<S: Set>(web: &Web<S>, stones: Stones<S>, mover: usize, last: Place, cell: usize) -> Traits {
    let near = web.neighbours[cell];
    let around = |cells: S| FixedState::default().hash_one((stones[0] & cells, stones[1] & cells));
    let details = [0, last.into(), around(near), around(web.near(near))];
    std::array::from_fn(|kind| details[kind] << 12 | (cell << 3 | mover << 2 | kind) as u64)
}

fn sign(player: usize) -> f32 {
    if player == LEFT { 1.0 } else { -1.0 }
}

impl Experience {
    pub fn new(cells: usize) -> Experience {
        Experience { moves: HashMap::default(), stones: vec![[0.0; 2]; cells] }
    }

    pub fn bytes(&self) -> usize {
        self.moves.len() * hashed::<(u64, f32)>()
    }

    /// What to add to the score of a move.
    pub fn score(&self, traits: &Traits) -> f32 {
        traits.iter().filter_map(|key| self.moves.get(key)).sum()
    }

    /// `error` is 1 for the move that won and 0 for any other, less the chance that it was given.
    pub fn correct_score(&mut self, traits: &Traits, error: f32) {
        if error.abs() >= NEGLIGIBLE {
            for (&key, rate) in traits.iter().zip(MOVE_RATES) {
                *self.moves.entry(key).or_default() += rate * error;
            }
        }
    }

    /// What to add to the logarithm of the mover's odds.
    pub fn odds<S: Set>(&self, stones: Stones<S>, mover: usize) -> f32 {
        let of = |owner: usize| stones[owner].cells().map(|cell| self.stones[cell][owner]).sum::<f32>();
        sign(mover) * (of(0) + of(1))
    }

    /// `error` is 1 if the mover won and 0 if not, less the chance that she was given.
    pub fn correct_odds<S: Set>(&mut self, stones: Stones<S>, mover: usize, error: f32) {
        for (owner, cells) in stones.into_iter().enumerate() {
            for cell in cells.cells() {
                self.stones[cell][owner] += STONE_RATE * sign(mover) * error;
            }
        }
    }
}
