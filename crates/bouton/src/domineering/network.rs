//! A small network that guesses which move has the cheapest proof.
//!
//! It has one hidden layer and works in 16-bit integers, so a search is the same on every machine. A bad guess
//! costs time, never a wrong answer. `train.rs` makes the weights in `network.txt`, from random boards.

use std::sync::{Arc, LazyLock};

/// The window shows this many cells on each side of the domino.
pub const REACH: usize = 3;
pub const WINDOW_ROWS: usize = 2 * REACH + 2;
pub const WINDOW_COLS: usize = 2 * REACH + 1;

/// How many inputs describe the move, and how many the board before it.
pub const OF_MOVE: usize = 11;
pub const OF_BOARD: usize = 6;

pub const UNITS: usize = 32;
pub type Layer = [i16; UNITS];

/// There is a row of weights for each cell of the window, each input of the move and of the board, and the output.
pub const MOVE_ROW: usize = WINDOW_ROWS * WINDOW_COLS;
pub const BOARD_ROW: usize = MOVE_ROW + OF_MOVE;
pub const OUTPUT_ROW: usize = BOARD_ROW + OF_BOARD;

/// What the network sees of a move.
#[derive(Clone, Copy)]
pub struct Sight {
    /// The empty cells around the move, a row to a byte.
    pub window: [u8; WINDOW_ROWS],
    pub inputs: [i16; OF_MOVE],
}

pub struct Network {
    weights: Vec<Layer>,
    /// For each row of the window and each content, the sum of the weights of its empty cells.
    windows: Vec<[Layer; 1 << WINDOW_COLS]>,
}

pub static TRAINED: LazyLock<Arc<Network>> = LazyLock::new(|| {
    let text = std::env::var("NET")
        .map(|p| std::fs::read_to_string(p).unwrap())
        .unwrap_or(include_str!("network.txt").into());
    let numbers: Vec<i16> = text.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    Arc::new(Network::new(numbers.as_chunks().0.to_vec()))
});

#[inline(always)]
fn add(sums: Layer, weights: &Layer, input: i16) -> Layer {
    std::array::from_fn(|unit| sums[unit].wrapping_add(weights[unit].wrapping_mul(input)))
}

impl Network {
    pub fn new(weights: Vec<Layer>) -> Network {
        let mut windows = vec![[[0; UNITS]; 1 << WINDOW_COLS]; WINDOW_ROWS];
        for (table, cells) in windows.iter_mut().zip(weights.chunks(WINDOW_COLS)) {
            for content in 1..table.len() {
                table[content] =
                    add(table[content & (content - 1)], &cells[content.trailing_zeros() as usize], 1);
            }
        }
        Network { weights, windows }
    }

    /// The part of the sums that all moves on a board share.
    pub fn start(&self, inputs: &[i16; OF_BOARD]) -> Layer {
        self.weights[BOARD_ROW..]
            .iter()
            .zip(inputs)
            .fold([0; UNITS], |sums, (weights, &input)| add(sums, weights, input))
    }

    /// Higher for a better move.
    #[inline(never)]
    pub fn score(&self, start: &Layer, sight: &Sight) -> i32 {
        let mut sums = *start;
        for (table, &content) in self.windows[..WINDOW_ROWS].iter().zip(&sight.window) {
            sums = add(sums, &table[usize::from(content) % table.len()], 1);
        }
        for (weights, &input) in self.weights[MOVE_ROW..BOARD_ROW].iter().zip(&sight.inputs) {
            sums = add(sums, weights, input);
        }
        let products = sums
            .iter()
            .zip(&self.weights[OUTPUT_ROW])
            .map(|(&sum, &weight)| i32::from(sum.max(0)) * i32::from(weight));
        products.fold(0, i32::wrapping_add)
    }
}
