//! **Isomorphism** (either convention; Snort, Col and Node Kayles on a graph). Let B be a board, and f a map of its live
//! cells to cells of the same board, such that
//!
//! 1. no two live cells have one image, and
//! 2. two live cells are neighbours exactly if their images are.
//!
//! Let f(B) hold at f(v) the code that B holds at v, and walls elsewhere. Then B and f(B) are the very same game, with
//! the same sign. The map need not extend to the whole graph.
//!
//! # Proof
//!
//! In these games a move is made at a live cell v. Whether a player may make it depends only on the code of v and the
//! codes of its live neighbours: a wall holds no colour, and so closes nothing. The move changes only v, which takes a
//! colour, or in Node Kayles v and its live neighbours, which become walls. By 1, f matches the live cells of B one to
//! one with those of f(B), and keeps their codes; by 2, it matches the live neighbours of v with those of f(v). So a
//! player can move at v in B exactly if she can at f(v) in f(B), and f(B) has no other moves. If her move leaves B',
//! the other leaves f(B'). No wall comes to life, so 1 and 2 hold of B' too. By induction on the length of play the two
//! trees of play are the same. So either may stand for the other in any sum, whoever starts, under either convention.
//!
//! Hackenbush is left out, since its moves also depend on the ground. So are grids, whose neighbours are not the graph's.
//!
//! # The link
//!
//! `relabel` takes one term apart into its regions, whose sum is the very same game, and moves each by a map of its
//! own. The images are separate terms, so they may overlap. The proof gives the maps; nothing here looks for one.

use crate::error::Checked;
use crate::meaning::board::{Board, bits};
use crate::meaning::sums::{Games, Goal, MOST_TERMS, Term};
use crate::rules::cells::game::CellGame;
use crate::rules::cells::graph::Graph;

/// Leaves only walls in the term at this place, and adds the image of each of its regions at the end of the sum. The
/// witness has the image of each live cell, region after region.
pub fn relabel(games: &mut Games, goal: &mut Goal, place: usize, mut witness: &[usize]) -> Checked {
    let Some(&Term::Board { rules, sign, board }) = goal.sum.get(place) else {
        reject!("only a board can be relabelled");
    };
    let game = games.rulesets[rules].of_type::<CellGame>();
    let graph = game.and_then(CellGame::graph).ok_or("only a board on a graph can be relabelled")?;
    let mut regions = Vec::new();
    games.regions(rules, &board, &mut |&region, its_sign| regions.push((region, its_sign)))?;
    goal.sum[place] = Term::Board { rules, sign, board: board.only(0) };
    for (region, its_sign) in regions {
        let count = region.live().count_ones() as usize;
        let map = witness.split_off(..count).ok_or("the map leaves a cell without an image")?;
        games.meter.work(count * count)?;
        // Sign 0 is true of a whole region only, and not of what a move leaves of it.
        let sign = if (sign < 0) == (its_sign < 0) { 1 } else { -1 };
        goal.sum.push(Term::Board { rules, sign, board: image(graph, &region, map)? });
    }
    ensure!(witness.is_empty(), "the map has more images than there are cells");
    ensure!(goal.sum.len() <= MOST_TERMS, "a sum has more than {MOST_TERMS} terms");
    Ok(())
}

/// The image of a region under a map of its live cells in order, which is verified.
fn image(graph: &Graph, region: &Board, map: &[usize]) -> Checked<Board> {
    let mut image = region.only(0);
    let mut images = [0u128; u128::BITS as usize];
    for (cell, &to) in bits(region.live()).zip(map) {
        ensure!(to < region.cells() as usize, "the map leads off the board");
        ensure!(image.live() >> to & 1 == 0, "the map takes two cells to one");
        image.put(1 << to, region.code(cell));
        images[cell as usize] = 1 << to;
    }
    for cell in bits(region.live()) {
        let near = graph.near(1 << cell) & region.live();
        let moved = bits(near).fold(0, |set, neighbour| set | images[neighbour as usize]);
        let near_image = graph.near(images[cell as usize]) & image.live();
        ensure!(moved == near_image, "the map does not keep which cells are neighbours");
    }
    Ok(image)
}
