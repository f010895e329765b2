//! **Packing** (Domineering, normal play; the counting rules of Nathan Bullock's solver Obsequi). Left, who is
//! vertical, moves second. A cell is *exposed* if it is empty and has an empty cell beside it: Right can cover
//! no others. Take disjoint areas of empty cells:
//!
//! - s *safe* dominoes, vertical, with no exposed cell;
//! - an even number p of 2x2 *blocks*, each with no empty cell along its left side or none along its right, and
//!   no two side by side;
//! - other vertical dominoes, each with an exposed cell, and *rich* if it has two: a *lone* ones, beside no area
//!   (a' of them rich), and b *crowded* ones (b' rich).
//!
//! A *shift* is an exposed cell in no area, at an end of a safe domino (one for each at most), and beside no
//! area and no other shift. Its grade is 1, plus 1 for each empty cell beside it that has no other such
//! neighbour. With divisions rounded down, let f be 1 if a is odd and 3 does not divide b. If just one of these
//! holds, count one more shift of grade 3. Let c(k) be the number of shifts of grade k or more, and
//!
//! ```text
//! v = a/2 + b/3 + f        m = s + p + v        d = 2p + v + a'/2 + b'/3 + c(1)/2 + c(2)/2 + c(3)/2.
//! ```
//!
//! Left wins if m ≥ r - p, where r horizontal dominoes fit on the board, or if 2m + 1 ≥ e - d, where e cells
//! are exposed.
//!
//! *Why.* Left can make m moves while keeping d exposed cells from Right. She answers within the kind of area
//! that he spoils; if he spoils less than he could, she drops areas as if he had, and if she has only safe
//! dominoes left she plays one.
//!
//! - He spoils a block: she plays the open column of another, which makes its other column safe. That is two
//!   moves and four cells for two blocks, and two dominoes fewer fit for him. If his move also spoils a crowded
//!   domino, the spoilt block's walled column takes its place; that is not rich, but has lost an exposed cell.
//! - He spoils one lone domino, or up to two crowded ones: she plays one of that kind, a rich one if she can.
//!   She so gets every second or third in order of richness. If none of the kind is left for her, she plays the
//!   poorest of the other kind when it has a spare one (this is f), and otherwise answers as for a shift.
//! - He covers a shift, which spoils nothing else: she plays the best shift left, by moving its safe domino
//!   onto it, which keeps its grade in cells from him. She so gets every second shift in order of grade. A
//!   spare domino serves as one, since a further move and a cell are worth as much as three cells.
//!
//! So Right makes at most r - p moves, and at most (e - d)/2. If either is at most m, he is stuck first.
//!
//! The areas are not in the proof. `pack` finds them again by a fixed recipe, which makes each condition hold.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr, Sub};

use super::Lemma;
use crate::Checked;
use crate::kernel::{Goal, Judge, board::Board, terms::Term};

impl Judge<'_> {
    pub fn won_by_packing(&self, goal: &Goal) -> Checked {
        self.allow(Lemma::Packing)?;
        match goal.sum[..] {
            [Term::Board { rules, sign: 1, ref board }]
                if self.games.rulesets[rules].name == "domineering" && !goal.first =>
            {
                let wins =
                    if board.cells() <= 64 { pack(board, |set| set as u64) } else { pack(board, |set| set) };
                ensure!(wins, "the packing does not outlast the opponent");
                Ok(())
            }
            _ => Err("a packing needs one Domineering board, not negated, with the opponent to move".into()),
        }
    }
}

/// A set of cells, in a word of 64 bits where that is enough.
trait Cells:
    Copy
    + Eq
    + From<u8>
    + Into<u128>
    + Not<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn any(self) -> bool {
        self != 0.into()
    }

    fn count(self) -> u32 {
        self.into().count_ones()
    }

    /// Each cell as a set, in reading order.
    fn each(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let all = Some(self).filter(|all| all.any())?;
            self = all & (all - 1.into());
            Some(all & !self)
        })
    }
}

impl Cells for u64 {}
impl Cells for u128 {}

/// The first cells of as many pairs as fit, where `starts` may open a pair with the `next` cell.
#[inline(always)]
fn pair_off<C: Cells>(mut starts: C, next: impl Fn(C) -> C) -> C {
    let mut pairs = C::from(0);
    while starts.any() {
        // Most runs are short, and a fixed number of rounds is quicker than a test after each.
        for _ in 0..3 {
            let first = starts & !next(starts);
            pairs = pairs | first;
            starts = starts & !(first | next(first));
        }
    }
    pairs
}

fn pack<C: Cells>(board: &Board, narrow: impl Fn(u128) -> C) -> bool {
    let (empty, width, none) = (narrow(board.live()), board.width(), C::from(0));
    let past_first_column = narrow(board.all() & !board.columns(1));
    let (left, right) = (|set: C| (set & past_first_column) >> 1, |set: C| set << 1 & past_first_column);
    // A row may be as long as the word, and no one shift can be.
    let (up, down) = (|set: C| set >> (width - 1) >> 1, |set: C| set << (width - 1) << 1);
    let beside = |set| left(set) | right(set);
    let exposed = empty & beside(empty);

    // Each domino is named by its top cell.
    let tops = |within: C| within & up(within);
    let safe = pair_off(tops(empty & !exposed), down);
    let (mut blocks, mut unpaired) = (none, none);
    let pairs = empty & left(empty);
    let neither_row = |set: C| !(set | up(set));
    for corner in (tops(pairs) & (neither_row(right(empty)) | neither_row(left(left(empty))))).each() {
        let block = corner | corner << 1 | down(corner | corner << 1);
        if !((block | beside(block)) & blocks).any() {
            blocks = blocks | block;
            unpaired = if unpaired.any() { none } else { block };
        }
    }
    blocks = blocks & !unpaired;
    // No two unexposed cells are left one above the other, so each of these has an exposed cell.
    let others = pair_off(tops(empty & !(safe | down(safe) | blocks)), down);
    let areas = safe | down(safe) | blocks | others | down(others);
    let crowded = others & (beside(areas) | up(beside(areas)));
    let (lone, rich) = (others & !crowded, tops(exposed));

    let (p, a, b) = (blocks.count() / 4, lone.count(), crowded.count());
    let (odd, remainder) = (a % 2 == 1, b % 3 != 0);
    let v = a / 2 + b / 3 + u32::from(odd && remainder);
    let m = safe.count() + p + v;
    let d = 2 * p + v + (lone & rich).count() / 2 + (crowded & rich).count() / 3;
    if 2 * m + 1 + d >= exposed.count() {
        return true;
    }

    let mut c = [u32::from(odd != remainder); 3];
    let (mut shifts, free) = (none, exposed & !(areas | beside(areas)));
    for top in (safe & (down(free) | up(up(free)))).each() {
        let ends = up(top) | down(down(top));
        if let Some(cell) = (ends & free & !(shifts | beside(shifts))).each().next() {
            shifts = shifts | cell;
            let dead_ends = (beside(cell) & empty & !beside(empty & !cell)).count();
            c = [c[0] + 1, c[1] + u32::from(dead_ends > 0), c[2] + u32::from(dead_ends > 1)];
        }
    }
    let d = d + c[0] / 2 + c[1] / 2 + c[2] / 2;
    2 * m + 1 + d >= exposed.count() || m + p >= pair_off(pairs, right).count()
}
