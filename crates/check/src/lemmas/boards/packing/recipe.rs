//! Finds the areas of a packing, by the recipe of the specification. A fault here can only reject a proof.

use super::grid::{Areas, Cells, Grid, Shifts};

/// Each cell as a set, in reading order.
fn each<C: Cells>(mut set: C) -> impl Iterator<Item = C> {
    std::iter::from_fn(move || {
        if !set.any() {
            return None;
        }
        let before = set;
        set = set & (set - 1.into());
        Some(before & !set)
    })
}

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

#[inline(always)]
pub fn areas<C: Cells>(grid: &Grid<C>) -> Areas<C> {
    let stack = |cells: C| pair_off(grid.tops(cells), |set| grid.down(set));
    let safe = stack(grid.empty & !grid.exposed);
    let mut in_blocks = C::from(0);
    let mut blocks = C::from(0);
    let mut unpaired = C::from(0);
    for corner in each(grid.tops(grid.pairs()) & grid.walled_blocks()) {
        let block = grid.dominoes(corner | corner << 1);
        if !((block | grid.beside(block)) & in_blocks).any() {
            in_blocks = in_blocks | block;
            blocks = blocks | corner;
            unpaired = if unpaired.any() { C::from(0) } else { block };
        }
    }
    // No two unexposed cells are left one above the other, so each of these has an exposed cell.
    let others = stack(grid.empty & !(grid.dominoes(safe) | in_blocks & !unpaired));
    Areas { safe, blocks: blocks & !unpaired, others }
}

#[inline(always)]
pub fn shifts<C: Cells>(grid: &Grid<C>, safe: C, taken: C) -> Shifts<C> {
    let mut shifts = Shifts { above: C::from(0), below: C::from(0) };
    let mut free = grid.exposed & !(taken | grid.beside(taken));
    for top in each(safe & (grid.down(free) | grid.up(grid.up(free)))) {
        let mut cell = grid.up(top) & free;
        if cell.any() {
            shifts.above = shifts.above | cell;
        } else {
            cell = grid.down(grid.down(top)) & free;
            shifts.below = shifts.below | cell;
        }
        free = free & !(cell | grid.beside(cell));
    }
    shifts
}

/// The right cell of each of as many horizontal dominoes as fit.
#[inline(always)]
pub fn cover<C: Cells>(grid: &Grid<C>) -> C {
    grid.right(pair_off(grid.pairs(), |set| grid.right(set)))
}
