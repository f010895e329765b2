//! Packings: areas that assure the vertical player of moves, whatever her opponent does.
//!
//! The checker finds the packing again by the recipe of `docs/proof-format.md`, so this must follow that
//! recipe exactly. The checker's `lemmas/packing.rs` has the argument.

use super::frame::{Cells, Frame};

/// By how much the vertical player wins moving second; the lemma applies from 0 on.
pub fn margin<C: Cells>(frame: &Frame<C>, empty: C) -> i32 {
    let exposed = empty & frame.beside(empty);
    let safe = frame.stack(empty & !exposed);
    let (mut blocks, mut block_count, mut last_block) = (C::zero(), 0, C::zero());
    let squares = frame.moves(empty & frame.left(empty));
    let (open_left, open_right) = (frame.right(empty), frame.left(frame.left(empty)));
    let sheltered = frame.moves(!open_left) | frame.moves(!open_right);
    for corner in (squares & sheltered).each() {
        let block = frame.dominoes(corner | corner << 1);
        if !(block | frame.beside(block)).meets(blocks) {
            (blocks, block_count, last_block) = (blocks | block, block_count + 1, block);
        }
    }
    if block_count % 2 == 1 {
        (blocks, block_count) = (blocks & !last_block, block_count - 1);
    }
    let taken = frame.dominoes(safe) | blocks;
    let risky = frame.stack(empty & !taken);
    let areas = taken | frame.dominoes(risky);
    let near = frame.beside(areas);
    let (crowded, rich) = (risky & (near | frame.up(near)), risky & frame.moves(exposed));
    let lone = risky & !crowded;

    let (spare_crowded, spare_lone) = (crowded.count() % 3 != 0, lone.count() % 2 != 0);
    let risky_moves = crowded.count() / 3 + lone.count() / 2 + i32::from(spare_crowded && spare_lone);
    let moves = safe.count() + block_count + risky_moves;
    let mut denied = 2 * block_count + risky_moves + (crowded & rich).count() / 3 + (lone & rich).count() / 2;

    // How many shifts deny at least one, two and three cells. A spare area is as good as the best of them.
    let mut shifts = [i32::from(spare_crowded != spare_lone); 3];
    let mut free = exposed & !areas & !near;
    let (dead_end_left, dead_end_right) =
        (frame.right(empty & !open_left), frame.left(empty & !frame.left(empty)));
    for top in (safe & (frame.down(free) | frame.up(frame.up(free)))).each() {
        if let Some(cell) = ((frame.up(top) | frame.down(frame.down(top))) & free).each().next() {
            free = free & !(cell | frame.beside(cell));
            let grade = usize::from(cell.meets(dead_end_left)) + usize::from(cell.meets(dead_end_right));
            shifts = [shifts[0] + 1, shifts[1] + i32::from(grade > 0), shifts[2] + i32::from(grade > 1)];
        }
    }
    denied += shifts.iter().map(|count| count / 2).sum::<i32>();

    let by_room = moves + block_count - frame.room_across(empty);
    (2 * by_room).max(2 * moves + denied + 1 - exposed.count())
}
