//! A network with one hidden layer, which estimates the proof that the prover wins a board moving second.
//!
//! Its inputs are the patterns around each empty cell and each move, the means of both players' best cuts, the margin of
//! the packing, and counts of moves. The patterns lie within three rows or three columns, so their sums are kept by band.

use std::sync::LazyLock;

use super::{DOUBLE, Estimate};
use crate::boards::domineering::cuts::PRECISION;
use crate::boards::domineering::frame::Cells;

pub const UNITS: usize = 32;

/// The weights are whole multiples of one over this.
pub const SCALE: f32 = 512.0;

/// The network counts in natural logarithms.
pub const NAT: f32 = DOUBLE as f32 * std::f32::consts::LOG2_E;

/// The rows of weights. Those of the patterns follow them.
const MEANS: usize = 0;
const THEIR_MEANS: usize = MEANS + 64;
const MARGINS: usize = THEIR_MEANS + 32;
const HEATS: usize = MARGINS + 32;
const STOPS: usize = HEATS + 32;
pub const NUMBERS: usize = STOPS + 32;
pub const NUMBER_COUNT: usize = 13;
pub const OUTPUT: usize = NUMBERS + NUMBER_COUNT;
const PATTERNS: usize = OUTPUT + 1;

/// No larger limit on regions is trained for.
pub const LARGEST_TRAINED: u32 = 18;

/// Whose frame a pattern is seen in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Prover,
    Opponent,
}

/// The row of each pattern, which it shares with its reflections.
struct Patterns {
    /// Of three by three cells, with an empty one in the middle.
    cells: Vec<u16>,
    /// Of three by four, with two empty cells in the middle: in the prover's frame, and in her opponent's.
    moves: [Vec<u16>; 2],
    rows: usize,
}

static ROWS: LazyLock<Patterns> = LazyLock::new(|| {
    let mut rows = PATTERNS;
    let cells = number_patterns(3, &mut rows);
    let moves = [number_patterns(4, &mut rows), number_patterns(4, &mut rows)];
    Patterns { cells, moves, rows }
});

fn number_patterns(width: usize, next: &mut usize) -> Vec<u16> {
    let line = (1 << width) - 1;
    let middle = (line >> 2) << (width + 1);
    let mut rows = vec![0; 1 << (3 * width)];
    for pattern in (0..rows.len()).filter(|pattern| pattern & middle == middle) {
        let flip = |it: usize| it >> (2 * width) | it & line << width | (it & line) << (2 * width);
        let turned = pattern.reverse_bits() >> (usize::BITS as usize - 3 * width);
        let least = flip(pattern).min(turned).min(flip(turned));
        if least < pattern {
            rows[pattern] = rows[least];
        } else {
            rows[pattern] = *next as u16;
            *next += 1;
        }
    }
    rows
}

pub fn row_count() -> usize {
    ROWS.rows
}

/// Gives the row of each pattern around the middle row of a band.
#[inline(always)]
pub fn each_pattern(role: Role, band: [u64; 3], mut visit: impl FnMut(usize)) {
    let patterns = &*ROWS;
    let window = |col: u32, width: u32| {
        let [over, middle, under] = band.map(|row| (row << 1 >> col) as usize & ((1 << width) - 1));
        over | middle << width | under << (2 * width)
    };
    let middle = band[1] & u64::MAX >> 2;
    if role == Role::Prover {
        middle.places().for_each(|col| visit(patterns.cells[window(col, 3)].into()));
    }
    for col in (middle & middle >> 1).places() {
        visit(patterns.moves[role as usize][window(col, 4)].into());
    }
}

/// What the network is told of a board, beside its patterns. Each pair is the prover's, and then her opponent's.
#[derive(Clone, Copy)]
pub struct Features {
    pub cells: i32,
    /// The dominoes that each has room for, and those that the other can never take.
    pub room: [i32; 2],
    pub safe: [i32; 2],
    pub means: [i32; 2],
    /// The highest temperature in her cut, and what the first move there would gain if each region were a switch.
    pub hottest: i32,
    pub tempo: i32,
    pub margin: i32,
    /// The limit on the regions of a cut.
    pub size: u32,
}

impl Features {
    pub fn rows(&self) -> [usize; 5] {
        let [mean, their_mean] = self.means;
        [
            MEANS + ((mean >> (PRECISION - 3)) + 52).clamp(0, 63) as usize,
            THEIR_MEANS + (-their_mean >> (PRECISION - 2)).clamp(0, 31) as usize,
            MARGINS + (-self.margin).clamp(0, 31) as usize,
            HEATS + (self.hottest >> (PRECISION - 3)).min(31) as usize,
            STOPS + ((self.tempo - mean) >> (PRECISION - 3)).clamp(0, 31) as usize,
        ]
    }

    /// The inputs that are no patterns, each scaled to lie about 0.
    pub fn numbers(&self) -> [f32; NUMBER_COUNT] {
        let [mean, their_mean] = self.means.map(|mean| (mean as f32 / (1 << PRECISION) as f32).max(-12.0));
        let [room, their_room] = self.room.map(|count| count as f32);
        let [safe, their_safe] = self.safe.map(|count| count as f32);
        let cells = self.cells as f32;
        [
            0.25,
            (cells - 60.0) * 0.1,
            room - their_room,
            safe - their_safe,
            (safe + their_safe - 4.0) * 0.5,
            (cells - room - their_room - 8.0) * 0.5,
            2.0 * mean + 1.0,
            2.0 * their_mean + 4.0,
            2.0 * (mean + their_mean) + 4.0,
            self.margin as f32 * 0.3 + 2.0,
            (self.size.min(LARGEST_TRAINED) as f32 - 14.0) * 0.2,
            self.hottest as f32 / 32.0 - 2.0,
            self.tempo as f32 / 32.0 - 1.0,
        ]
        .map(|number| 4.0 * number)
    }

    /// What is added to the output.
    pub fn base(&self) -> f32 {
        0.15 * self.cells as f32
    }
}

/// A row of weights, or a sum of them.
#[derive(Clone, Copy, Default)]
pub struct Hidden([i16; UNITS]);

impl Hidden {
    #[inline]
    pub fn add(&mut self, other: &Hidden) {
        for (sum, weight) in self.0.iter_mut().zip(other.0) {
            *sum = sum.saturating_add(weight);
        }
    }

    #[inline]
    fn unscaled(&self) -> [f32; UNITS] {
        self.0.map(|weight| f32::from(weight) * (1.0 / SCALE))
    }
}

pub struct Network {
    rows: Vec<Hidden>,
    numbers: [[f32; UNITS]; NUMBER_COUNT],
    output: [f32; UNITS],
}

impl Network {
    pub fn read(bytes: &[u8]) -> Network {
        let (weights, _) = bytes.as_chunks();
        let (rows, _) = weights.as_chunks::<UNITS>();
        let rows: Vec<Hidden> = rows.iter().map(|row| Hidden(row.map(i16::from_le_bytes))).collect();
        assert_eq!(rows.len(), row_count(), "the weights were trained for other inputs");
        let numbers = std::array::from_fn(|index| rows[NUMBERS + index].unscaled());
        Network { numbers, output: rows[OUTPUT].unscaled(), rows }
    }

    /// The sum of the rows of a band's patterns.
    pub fn band(&self, role: Role, band: [u64; 3]) -> Hidden {
        let mut hidden = Hidden::default();
        each_pattern(role, band, |row| hidden.add(&self.rows[row]));
        hidden
    }

    /// The estimate of a board, from the sum of the rows of its patterns.
    #[inline(always)]
    pub fn estimate(&self, mut hidden: Hidden, features: &Features) -> Estimate {
        for row in features.rows() {
            hidden.add(&self.rows[row]);
        }
        let mut units = hidden.unscaled();
        for (number, weights) in features.numbers().into_iter().zip(&self.numbers) {
            for (unit, weight) in units.iter_mut().zip(weights) {
                *unit += number * weight;
            }
        }
        // Eight running sums can be kept side by side.
        let mut sums = [0.0; 8];
        for (index, (unit, weight)) in units.into_iter().zip(self.output).enumerate() {
            sums[index % 8] += weight * if unit > 0.0 { unit } else { 0.0 };
        }
        ((sums.iter().sum::<f32>() + features.base()) * NAT) as Estimate
    }
}
