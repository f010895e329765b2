//! **Dead cells**, in a connection game. A cell is *dead* if any two of its neighbours (Left's sides among
//! them) that are not Right's are neighbours themselves, or are joined by Left's other cells. Then:
//!
//! 1. *Its colour decides nothing.* A route of Left's through it can go round it. It stays dead as the board fills.
//! 2. *Captured cells.* If a player's owning either of two empty cells makes the other dead, the game is the same
//!    with both hers: she answers one with the other, and the opponent's stone there is as good as hers.
//! 3. *Reversible moves.* If each move of the opponent's either loses, or has an answer after which (and after
//!    some captures of hers) it is dead, and she also wins if he passes, then she wins moving second. For the move
//!    and its answer leave the same game as the position with some more cells hers, where all this holds again and
//!    fewer cells are empty.
//!
//! All three are applied to the position in which the opponent has every cell outside the connection.

use crate::error::Checked;
use crate::meaning::player::Player;
use crate::rules::connection::set::Set;
use crate::rules::connection::statement::Connection;
use crate::rules::connection::web::{Places, Web};

/// A move of the opponent's, her answer, and the pairs that she then captures.
pub struct Reversal {
    pub cell: usize,
    pub answer: usize,
    pub pairs: Vec<[usize; 2]>,
}

/// Left's cells and Right's, if the opponent has all that the connection leaves him.
fn worst<S: Set>(web: &Web<S>, goal: &Connection<S>) -> [S; 2] {
    let mut stones = [web.all & !(goal.own | goal.carrier); 2];
    stones[goal.player as usize] = goal.own;
    stones
}

fn is_dead<S: Set>(web: &Web<S>, [left, right]: [S; 2], cell: S) -> bool {
    let mut around = web.near(Player::Left, Places::of(cell));
    around.cells = around.cells & !right;
    let cells = around.cells.cells().map(|next| Places::of(S::of(next)));
    let sides = Places::SIDES.into_iter().filter(|&side| around.holds(side));
    // Being joined is symmetric, so the last of them needs no look.
    let others = (around.cells.count() + around.sides.count_ones()).saturating_sub(1);
    cells
        .chain(sides)
        .take(others as usize)
        .all(|next| web.joined(Player::Left, next, left & !cell).holds(around))
}

/// The two cells, which the captor must have captured if they are empty.
fn captured<S: Set>(web: &Web<S>, stones: [S; 2], captor: Player, [one, other]: [usize; 2]) -> Checked<S> {
    let pair = [web.cell(one)?, web.cell(other)?];
    let kills = |stone: S, cell: S| {
        let mut after = stones;
        after[captor as usize] = stones[captor as usize] | stone;
        is_dead(web, after, cell)
    };
    let free = one != other && !stones[captor.opponent() as usize].meets(pair[0] | pair[1]);
    ensure!(
        free && kills(pair[0], pair[1]) && kills(pair[1], pair[0]),
        "cells {one} and {other} are not captured"
    );
    Ok(pair[0] | pair[1])
}

pub fn take_dead<S: Set>(web: &Web<S>, goal: Connection<S>, cell: usize) -> Checked<Connection<S>> {
    ensure!(is_dead(web, worst(web, &goal), web.cell(cell)?), "cell {cell} is not dead");
    Ok(goal.with(web.cell(cell)?))
}

pub fn take_captured<S: Set>(web: &Web<S>, goal: Connection<S>, pair: [usize; 2]) -> Checked<Connection<S>> {
    Ok(goal.with(captured(web, worst(web, &goal), goal.player, pair)?))
}

/// Two cells that the opponent would have captured are no gain to her, so the carrier may as well hold them.
pub fn free_captured<S: Set>(web: &Web<S>, goal: Connection<S>, pair: [usize; 2]) -> Checked<Connection<S>> {
    let cells = web.cell(pair[0])? | web.cell(pair[1])?;
    let wider = Connection { carrier: goal.carrier | cells & !goal.own, ..goal };
    captured(web, worst(web, &wider), goal.player.opponent(), pair)?;
    Ok(wider)
}

/// The cell of a reversible move.
pub fn reversed<S: Set>(web: &Web<S>, goal: Connection<S>, reversal: &Reversal) -> Checked<S> {
    let cell = web.cell(reversal.cell)?;
    let answer = web.cell(reversal.answer)?;
    let moved = Connection { own: goal.own & !cell, carrier: goal.carrier & !cell, ..goal };
    ensure!(moved.spares(answer), "the answer to cell {} is outside the carrier", reversal.cell);
    let mut after = moved.with(answer);
    for &pair in &reversal.pairs {
        after = take_captured(web, after, pair)?;
    }
    take_dead(web, after, reversal.cell)?;
    Ok(cell)
}
