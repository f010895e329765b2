//! **Packing** (Domineering, normal play; the counting rules of Nathan Bullock's solver Obsequi). Left, who is
//! vertical, moves second. A cell is *exposed* if, on the board of the goal, it is empty and has an empty cell
//! beside it: Right can cover no others. Take any disjoint areas of empty cells:
//!
//! - s *safe* dominoes, vertical, with no exposed cell;
//! - p *blocks* of 2x2, each with no empty cell along its left side or none along its right (that column is
//!   *walled*, and the other *open*), and no two side by side;
//! - other vertical dominoes, each with an exposed cell, and *rich* if it has two: a *lone* ones, beside no area
//!   (a' of them rich), and b *crowded* ones (b' rich).
//!
//! A *shift* is an exposed cell in no area, at an end of a safe domino (one for each at most), and beside no
//! area and no other shift. An empty cell beside it that has no other such neighbour is a *dead end*. Both count
//! as cells of the domino's area. The domino's *grade* is their number, and c(k) dominoes have grade k or more.
//!
//! Let σ count the *spares*: 1 if a is odd, and 1 more if 3 does not divide b. For u = 0 or 1, with divisions
//! rounded down, put
//!
//! ```text
//! C(x) = (c(1) + x)/2 + (c(2) + x)/2 + (c(3) + x)/2
//! W    = (2 + u)(a/2 + b/3) + [u C(0),  u C(1),  2 + u + u C(0)][σ]
//! φ    = 2s + 8(p/2) + W + u(a'/2 + b'/3).
//! ```
//!
//! Lay *tokens* on the cells so that any two empty cells side by side hold at least two: for u = 1, one on each
//! exposed cell, and for u = 0, two on each cell of a set that meets every such pair. **If there are at most φ + 1
//! tokens, Left wins.**
//!
//! # Proof
//!
//! The tokens are laid once. From then on an area is judged by the tokens that it holds, and not by what is
//! exposed later; so "rich" and "grade" do not change by themselves. Right's move takes the tokens under it,
//! which are at least two, and *spoils* the areas that it meets. Left *plays* an area, and takes all its tokens:
//!
//! | area | her move | tokens gained | what is left of it |
//! |---|---|---|---|
//! | safe | the domino, moved onto its shift if it has one | u times the grade | nothing |
//! | block | the open column | 4 | the walled column, now a safe domino |
//! | lone or crowded | the domino | u, or 2u if rich | nothing |
//!
//! Every pair that meets the area meets her move, so the remaining pairs keep their tokens. The other areas stay
//! valid, though they need not be those that any recipe would find. We show that she has a move after which φ,
//! over the two moves together, has fallen by at most 2 more than she gained. Then there are again at most φ + 1
//! tokens, and fewer; so by induction she is never stuck. When she plays a kind of area she takes a rich one if
//! there is one, and the safe domino of the highest grade.
//!
//! Since C(0) ≤ C(1) ≤ C(0) + 3, each further spare adds between 0 and 2 + u to W, and two add exactly 2 + u. So
//! W falls by at most 2 + u when up to two lone dominoes go, or up to three crowded ones, or one of each kind
//! while σ = 2. And a'/2 or b'/3 then falls by at most 1, and only if one of the kind was left rich for her.
//!
//! 1. *His move leaves φ as it was.* He had a move, so there were two tokens, φ ≥ 1, and she has an area. Any
//!    will do. A block costs at most 8 - 2, a safe domino 2 and at most u for each grade that it has, and any
//!    other domino as above.
//! 2. *He spoils a block.* If p was odd, this is case 1. Otherwise she plays another block, and φ falls by 8 - 2.
//!    His domino can also spoil a crowded domino, but nothing else. Then it missed the walled column, which takes
//!    that domino's place, and is rich.
//! 3. *He spoils a lone domino*, and so nothing else. She plays another if there is one. If not, a was 1: she
//!    plays a crowded one if σ was 2, and otherwise case 5 applies.
//! 4. *He spoils one or two crowded dominoes.* If b was 3 or more, she plays another. If not, and one is left,
//!    this is case 1. If none is left she plays a lone one if σ was 2, and otherwise case 5 applies.
//! 5. *He has spoilt the only spare*, so that C(1) becomes C(0). With no safe domino both are 0, which is
//!    case 1. Otherwise she plays one. For each k up to its grade, (c(k) + 1)/2 becomes (c(k) - 1)/2, which is 1 less;
//!    above its grade both terms are 0.
//! 6. *He covers a shift*, and so spoils nothing else. The domino stays safe, with grade 0, and each c(k) falls by
//!    at most 1. If σ = 1 she plays a domino of the kind that has the spare, and W falls by at most 3u ≤ 2 + u.
//!    Otherwise she plays a safe domino. For each k up to its grade c(k)/2 falls by at most 1; above its grade
//!    c(k) was at most 1.
//!
//! # The areas
//!
//! They are not in the proof. `recipe.rs` finds them again, and needs no trust: this file verifies them.

mod grid;
mod recipe;

use crate::error::Checked;
use crate::meaning::player::Player;
use crate::meaning::sums::{Games, Goal, Term};
use crate::rules::rewriting::rewrite::Rewrite;
use grid::{Areas, Cells, Grid, Shifts};

const MISPLACED: &str =
    "a packing needs one Domineering board, with the winner vertical and the opponent to move";

pub fn check(games: &Games, goal: &Goal) -> Checked {
    let (false, &[Term::Board { rules, sign, ref board }]) = (goal.first, &goal.sum[..]) else {
        reject!("{MISPLACED}");
    };
    let vertical = games.rulesets[rules].of_type::<Rewrite>().and_then(|game| game.vertical);
    ensure!(vertical == Some(Player::Left.under(sign)), "{MISPLACED}");
    let wins = if board.cells() <= 64 {
        outlasts(&Grid::<u64>::of(board))?
    } else {
        outlasts(&Grid::<u128>::of(board))?
    };
    ensure!(wins, "the packing does not outlast the opponent");
    Ok(())
}

/// Tries the cheapest counts first.
fn outlasts<C: Cells>(grid: &Grid<C>) -> Checked<bool> {
    let areas = recipe::areas(grid);
    let (mut counts, taken) = count_areas(grid, &areas)?;
    if grid.exposed.count() <= counts.potential(1) + 1 {
        return Ok(true);
    }
    counts.grades = count_shifts(grid, areas.safe, taken, &recipe::shifts(grid, areas.safe, taken))?;
    if grid.exposed.count() <= counts.potential(1) + 1 {
        return Ok(true);
    }
    let cover = recipe::cover(grid);
    ensure!(grid.pairs().within(cover | grid.left(cover)), "some pair of cells has no tokens");
    Ok(2 * cover.count() <= counts.potential(0) + 1)
}

/// s, p, a, a', b, b' and c.
struct Counts {
    safe: u32,
    blocks: u32,
    lone: u32,
    rich_lone: u32,
    crowded: u32,
    rich_crowded: u32,
    grades: [u32; 3],
}

impl Counts {
    /// φ.
    #[inline(always)]
    fn potential(&self, u: u32) -> u32 {
        let spares = self.lone % 2 + u32::from(!self.crowded.is_multiple_of(3));
        let shifts: u32 = self.grades.iter().map(|count| (count + spares % 2) / 2).sum();
        let dominoes = self.lone / 2 + self.crowded / 3 + spares / 2;
        let rich = self.rich_lone / 2 + self.rich_crowded / 3;
        2 * self.safe + 8 * (self.blocks / 2) + (2 + u) * dominoes + u * (shifts + rich)
    }
}

/// Verifies the areas, and gives their counts and all their cells.
#[inline(always)]
fn count_areas<C: Cells>(grid: &Grid<C>, areas: &Areas<C>) -> Checked<(Counts, C)> {
    // A block is two vertical dominoes, so every area is named by top cells.
    let right_halves = grid.right(areas.blocks);
    let tops = areas.safe | areas.others | areas.blocks | right_halves;
    let taken = grid.dominoes(tops);
    ensure!(tops.within(grid.tops(grid.empty)), "an area is not empty");
    ensure!(areas.blocks.within(grid.pairs()), "an area is not empty");
    let overlap = (areas.safe & areas.others)
        | ((areas.safe | areas.others) & (areas.blocks | right_halves))
        | (areas.blocks & right_halves)
        | (tops & grid.down(tops));
    ensure!(!overlap.any(), "two areas overlap");

    let has_exposed = grid.meeting(grid.exposed);
    ensure!(!(areas.safe & has_exposed).any(), "a safe domino is exposed");
    ensure!(areas.others.within(has_exposed), "a domino that is not safe has no exposed cell");
    ensure!(areas.blocks.within(grid.walled_blocks()), "a block has no wall");
    let past_blocks = grid.right(grid.dominoes(right_halves));
    ensure!(!(past_blocks & grid.dominoes(areas.blocks)).any(), "two blocks lie side by side");

    let crowded = areas.others & grid.meeting(grid.beside(taken));
    let lone = areas.others & !crowded;
    let rich = grid.tops(grid.exposed);
    let counts = Counts {
        safe: areas.safe.count(),
        blocks: areas.blocks.count(),
        lone: lone.count(),
        rich_lone: (lone & rich).count(),
        crowded: crowded.count(),
        rich_crowded: (crowded & rich).count(),
        grades: [0; 3],
    };
    Ok((counts, taken))
}

/// Verifies the shifts, and gives c(1), c(2) and c(3).
#[inline(always)]
fn count_shifts<C: Cells>(grid: &Grid<C>, safe: C, taken: C, shifts: &Shifts<C>) -> Checked<[u32; 3]> {
    let all = shifts.above | shifts.below;
    let moved_up = grid.down(shifts.above);
    let moved_down = grid.up(grid.up(shifts.below));
    ensure!(shifts.above.within(grid.up(safe)), "a shift is at the end of no safe domino");
    ensure!(shifts.below.within(grid.down(grid.down(safe))), "a shift is at the end of no safe domino");
    ensure!(!(shifts.above & shifts.below).any(), "two dominoes share a shift");
    ensure!(!(moved_up & moved_down).any(), "a domino has two shifts");
    ensure!(all.within(grid.exposed & !taken), "a shift is not exposed, or lies in an area");
    ensure!(!(all & grid.beside(taken | all)).any(), "a shift lies beside an area or a shift");

    let dead_end_left = all & grid.right(grid.empty & !grid.right(grid.empty));
    let dead_end_right = all & grid.left(grid.empty & !grid.left(grid.empty));
    Ok([all.count(), (dead_end_left | dead_end_right).count(), (dead_end_left & dead_end_right).count()])
}

#[cfg(test)]
mod tests;
