//! Chomp: eat a square of a chocolate bar, with all that lies below it and to its right. Nobody may eat the top left one.
//!
//! A state lists the lengths of the rows that are left.

use std::ops::ControlFlow;

use bouton_core::base::{Player, Source};
use bouton_core::diagram::{Diagram, Gesture};
use bouton_core::game::{About, Checkable, Game, Term};
use bouton_core::state::{MOST_CELLS, Numbers, column_name, small};
use itertools::Itertools;

use crate::kit::{Entry, Terms, natural, rows};

pub const ENTRY: Entry =
    Entry { name: "chomp", read, examples: &["2x3", "3,3,1", "1"], showcase: Some("4x6") };

struct Chomp;

/// Reads `RxC`, or the lengths of the rows.
fn read(source: Source, _: &str, text: &str) -> Terms {
    let mut lengths = Vec::new();
    if let Some((count, length)) = rows::size(text) {
        lengths.resize(count.min(MOST_CELLS + 1), length);
    } else {
        for word in text.split(',') {
            lengths.push(natural(source, word.trim())?.try_into().unwrap_or(usize::MAX));
        }
    }
    if lengths.is_empty() || lengths.contains(&0) || !lengths.is_sorted_by(|above, below| above >= below) {
        let mistake = source.mistake(text, "each row has a square, and none is longer than the one above");
        return Err(mistake.help("try `chomp 3x4` or `chomp 4,4,2`"));
    }
    if lengths.len().saturating_mul(lengths[0]) > MOST_CELLS {
        return Err(source.mistake(text, format!("the bar passes the limit of {MOST_CELLS} cells")));
    }
    Ok(vec![Term::new(Chomp, lengths.into_iter().collect())])
}

impl Game for Chomp {
    type State = Numbers;
    /// The row and the column of the square.
    type Move = (usize, usize);

    fn name(&self) -> &str {
        ENTRY.name
    }

    fn moves(
        &self,
        bar: &Numbers,
        _: Player,
        mut visit: impl FnMut(Self::Move, Numbers) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let lengths = bar.iter().map(small).collect_vec();
        for (row, &length) in lengths.iter().enumerate() {
            for col in usize::from(row == 0)..length {
                let bitten = lengths[row..].iter().map(|&below| below.min(col)).filter(|&left| left > 0);
                visit((row, col), lengths[..row].iter().copied().chain(bitten).collect())?;
            }
        }
        ControlFlow::Continue(())
    }

    fn move_name(&self, _: &Numbers, &(row, col): &Self::Move) -> String {
        format!("{}{}", column_name(col as u32), row + 1)
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn diagram(&self, bar: &Numbers) -> Diagram<'_> {
        let width = small(&bar[0]);
        let symbol = |(row, col): (usize, usize)| match (row, col) {
            (0, 0) => '!',
            _ if col < small(&bar[row]) => '.',
            _ => '#',
        };
        Diagram::squares(width, (0..bar.len()).cartesian_product(0..width).map(symbol))
    }

    fn gesture(&self, bar: &Numbers, &(row, col): &Self::Move) -> Option<Gesture> {
        Some(Gesture::take([row * small(&bar[0]) + col]))
    }

    fn about(&self) -> About {
        About::new("Chomp", "Eat a square, with all below it and to its right. The top left one is poisoned.")
    }
}

impl Checkable for Chomp {
    fn spell(&self, bar: &Numbers) -> String {
        bar.iter().join(",")
    }

    fn longest_play(&self, bar: &Numbers) -> Option<u64> {
        Some(bar.iter().map(small).sum::<usize>() as u64 - 1)
    }
}
