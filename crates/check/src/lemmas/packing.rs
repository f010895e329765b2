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

use super::Lemma;
use crate::Checked;
use crate::kernel::board::{Board, back, bits, forward};
use crate::kernel::{Goal, Judge, terms::Term};

impl Judge<'_> {
    pub fn won_by_packing(&self, goal: &Goal) -> Checked {
        self.allow(Lemma::Packing)?;
        match goal.sum[..] {
            [Term::Board { rules, sign: 1, board }]
                if self.games.rulesets[rules].name == "domineering" && !goal.first =>
            {
                ensure!(pack(&board), "the packing does not outlast the opponent");
                Ok(())
            }
            _ => Err("a packing needs one Domineering board, not negated, with the opponent to move".into()),
        }
    }
}

/// The first cells of as many pairs as fit, where `starts` may open a pair with the cell `step` further on.
fn pair_off(mut starts: u128, step: u32) -> u128 {
    let mut pairs = 0;
    while starts != 0 {
        let first = starts & !forward(starts, step);
        pairs |= first;
        starts &= !(first | forward(first, step));
    }
    pairs
}

fn pack(board: &Board) -> bool {
    let (empty, width) = (board.live(), board.width());
    let past_first_column = board.all() & !board.corner(board.rows.into(), 1);
    let (left, right) =
        (|set: u128| (set & past_first_column) >> 1, |set: u128| set << 1 & past_first_column);
    let (up, down) = (|set| back(set, width), |set| forward(set, width));
    let beside = |set| left(set) | right(set);
    let dominoes = |within: u128| pair_off(within & up(within), width);
    let exposed = empty & beside(empty);

    // Each domino is named by its top cell.
    let safe = dominoes(empty & !exposed);
    let (mut blocks, mut unpaired) = (0, 0);
    let pairs = empty & left(empty);
    let neither_row = |set: u128| !(set | up(set));
    for corner in bits(pairs & up(pairs) & (neither_row(right(empty)) | neither_row(left(left(empty))))) {
        let block = 3 << corner | down(3 << corner);
        if (block | beside(block)) & blocks == 0 {
            blocks |= block;
            unpaired = if unpaired == 0 { block } else { 0 };
        }
    }
    blocks &= !unpaired;
    // No two unexposed cells are left one above the other, so each of these has an exposed cell.
    let others = dominoes(empty & !(safe | down(safe) | blocks));
    let areas = safe | down(safe) | blocks | others | down(others);
    let crowded = others & (beside(areas) | up(beside(areas)));
    let (lone, rich) = (others & !crowded, exposed & up(exposed));

    let (p, a, b) = (blocks.count_ones() / 4, lone.count_ones(), crowded.count_ones());
    let (odd, remainder) = (a % 2 == 1, b % 3 != 0);
    let mut c = [u32::from(odd != remainder); 3];
    let mut shifts = 0;
    let free = exposed & !(areas | beside(areas));
    for top in bits(safe & (down(free) | up(up(free)))) {
        let ends = up(1 << top) | down(down(1 << top));
        if let Some(cell) = bits(ends & free & !(shifts | beside(shifts))).next() {
            shifts |= 1 << cell;
            let dead_ends = beside(1 << cell) & empty & !beside(empty & !(1 << cell));
            c[..=dead_ends.count_ones() as usize].iter_mut().for_each(|count| *count += 1);
        }
    }
    let v = a / 2 + b / 3 + u32::from(odd && remainder);
    let m = safe.count_ones() + p + v;
    let d = 2 * p
        + v
        + (lone & rich).count_ones() / 2
        + (crowded & rich).count_ones() / 3
        + c[0] / 2
        + c[1] / 2
        + c[2] / 2;
    2 * m + 1 + d >= exposed.count_ones() || m + p >= pair_off(pairs, 1).count_ones()
}
