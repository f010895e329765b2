//! Empty boards of one breadth under the rules of Domineering, and those too long to be held as a `Board`.

use std::ops::ControlFlow;

use bouton_core::base::{Player, Source};
use bouton_core::game::{About, Checkable, Game, Rules, Term};
use bouton_core::state::{MOST_CELLS, Numbers, column_name};
use itertools::Itertools;

use super::rewrite::Rewrite;

/// A broader strip has too few boards that fit to say anything of the others.
const BROADEST: usize = 32;

/// The most cells of a long board.
const MOST_LONG_CELLS: u64 = 1 << 62;

/// The boards `BxN`, or `NxB`, for every length N.
#[derive(Clone, Debug)]
pub struct Strip {
    rules: Rules,
    vertical: Player,
    pub breadth: usize,
    /// Whether the length is the number of columns, and not of rows.
    pub is_wide: bool,
}

impl Strip {
    /// The strip under the rules of a term, if they are Domineering's and a size is a board under them.
    pub fn new(term: &Term, breadth: usize, is_wide: bool) -> Option<Strip> {
        let (game, false, _) = term.downcast::<Rewrite>()? else { return None };
        let tile = |player| game.tile(player).map(|grid| (grid.rows(), grid.cols()));
        let is_vertical =
            |&player: &Player| tile(player) == Some((2, 1)) && tile(player.opponent()) == Some((1, 2));
        let vertical = Player::BOTH.into_iter().find(is_vertical)?;
        let strip = Strip { rules: term.rules()?.clone(), vertical, breadth, is_wide };
        let fits = (1..=BROADEST).contains(&breadth) && !strip.rules.is_misere() && strip.board(1).is_some();
        fits.then_some(strip)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The player whose dominoes lie along the length.
    pub fn runner(&self) -> Player {
        self.vertical.swapped_if(self.is_wide)
    }

    /// The size with this word for its length.
    pub fn size(&self, length: impl std::fmt::Display) -> String {
        let breadth = self.breadth;
        if self.is_wide { format!("{breadth}x{length}") } else { format!("{length}x{breadth}") }
    }

    /// The board of this length, if it fits in a `Board`.
    pub fn board(&self, length: u64) -> Option<Term> {
        let text = &self.size(length);
        let board = self.rules.downcast::<Rewrite>()?.read_board(Source { file: None, text }, text).ok()?;
        Some(Term::Game { rules: self.rules.clone(), negated: false, state: board.into() })
    }

    fn columns(&self, length: u64) -> u64 {
        if self.is_wide { length } else { self.breadth as u64 }
    }
}

/// A board past the limit on cells. A state lists the covered cells, by their numbers in reading order.
///
/// The checker has no moves for it, so only the theorem on strips may answer a question about it.
#[derive(Debug)]
pub struct LongBoard {
    pub strip: Strip,
    pub length: u64,
}

impl LongBoard {
    /// Whether a size is past the limit on cells, and at least twice as long as it is broad.
    pub fn is_long(rows: usize, cols: usize) -> bool {
        let cells = (rows as u64).saturating_mul(cols as u64);
        (MOST_CELLS as u64 + 1..=MOST_LONG_CELLS).contains(&cells) && rows.max(cols) / 2 >= rows.min(cols)
    }

    /// The empty board of a long size under the rules of a term, if they are Domineering's.
    pub fn term(like: &Term, rows: usize, cols: usize) -> Option<Term> {
        let strip = Strip::new(like, rows.min(cols), rows <= cols)?;
        Some(Term::new(LongBoard { strip, length: rows.max(cols) as u64 }, Numbers::default()))
    }

    /// The state in which these cells of a shorter board are covered, when that lies at the top left.
    pub fn covering(&self, shorter: u64, cells: &[usize]) -> Numbers {
        let narrow = self.strip.columns(shorter);
        let columns = self.strip.columns(self.length);
        cells.iter().map(|&cell| cell as u64 / narrow * columns + cell as u64 % narrow).sorted().collect()
    }

    fn cell_name(&self, cell: u64) -> String {
        let columns = self.strip.columns(self.length);
        let column = u32::try_from(cell % columns).unwrap_or(u32::MAX);
        format!("{}{}", column_name(column), cell / columns + 1)
    }
}

fn covered(state: &Numbers) -> impl Iterator<Item = u64> {
    state.iter().filter_map(|cell| cell.try_into().ok())
}

impl Game for LongBoard {
    type State = Numbers;
    /// The two cells.
    type Move = [u64; 2];

    fn name(&self) -> &str {
        self.strip.rules.name()
    }

    fn moves(
        &self,
        at: &Numbers,
        by: Player,
        mut visit: impl FnMut([u64; 2], Numbers) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let columns = self.strip.columns(self.length);
        let cells = self.length * self.strip.breadth as u64;
        let is_upright = by == self.strip.vertical;
        for first in 0..cells {
            let second = first + if is_upright { columns } else { 1 };
            if second >= cells {
                break;
            }
            let wraps = !is_upright && second % columns == 0;
            if !wraps && covered(at).all(|cell| cell != first && cell != second) {
                visit([first, second], covered(at).chain([first, second]).sorted().collect())?;
            }
        }
        ControlFlow::Continue(())
    }

    fn move_name(&self, _: &Numbers, cells: &[u64; 2]) -> String {
        cells.iter().map(|&cell| self.cell_name(cell)).join("-")
    }

    /// Nothing is to list them all.
    fn mobility(&self, _: &Numbers, _: Player) -> u64 {
        u64::MAX
    }

    fn summary(&self, _: &Numbers) -> Option<String> {
        Some(format!("  a board of {} cells\n", self.length * self.strip.breadth as u64))
    }

    fn about(&self) -> About {
        self.strip.rules.about()
    }
}

impl Checkable for LongBoard {
    fn label(&self) -> &str {
        self.strip.rules.label()
    }

    fn definition(&self) -> String {
        self.strip.rules.definition()
    }

    fn spell(&self, at: &Numbers) -> String {
        let size = self.strip.size(self.length);
        let cells = covered(at).map(|cell| self.cell_name(cell)).join(" ");
        if at.is_empty() { size } else { format!("{size} without {cells}") }
    }

    fn longest_play(&self, _: &Numbers) -> Option<u64> {
        Some(self.length * self.strip.breadth as u64 / 2)
    }

    fn move_to(&self, at: &Numbers, _: Player, to: &Numbers) -> Option<[u64; 2]> {
        covered(to).filter(|cell| !covered(at).contains(cell)).collect_array()
    }
}
