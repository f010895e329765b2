//! The part of a difference G - H that stays within one component of each, solved as a Büchi game.
//!
//! Right wins where he can force a turn that is lost for Left, and where he can keep her from any more watched moves.
//! Those two kinds of turn are taken out in rounds, and what stays is Left's.

use std::ops::Range;

use bouton_core::base::{Limit, Limited, Meter, Player};

use super::graph::{Node, Sides};

/// The most pairs of positions in one block.
const MOST_PAIRS: usize = 3000 * 3000;

#[derive(Clone, Copy)]
pub struct Verdict {
    pub winner: Player,
    /// The number of the winning move, if the mover wins.
    pub best: u32,
}

/// A move within a component: the node at its other end, counted from the component's first, and its number.
type Link = (usize, u32);

/// For each node of a component and each player, the moves that stay in it, forwards and backwards.
struct Links {
    from: Vec<[Vec<Link>; 2]>,
    to: Vec<[Vec<Link>; 2]>,
    /// How many moves there are in all.
    counts: Vec<[u32; 2]>,
}

impl Links {
    fn new(nodes: &[Sides], component: Range<Node>) -> Links {
        let none = vec![<[Vec<Link>; 2]>::default(); component.len()];
        let mut links = Links { from: none.clone(), to: none, counts: Vec::new() };
        for (source, node) in component.clone().enumerate() {
            let sides = &nodes[node as usize];
            links.counts.push(sides.each_ref().map(|side| side.len() as u32));
            for (player, side) in sides.iter().enumerate() {
                for (index, option) in (0..).zip(side).filter(|(_, option)| component.contains(option)) {
                    let target = (option - component.start) as usize;
                    links.from[source][player].push((target, index));
                    links.to[target][player].push((source, index));
                }
            }
        }
        links
    }
}

/// A move within the block: the turn at its other end, its number, and whether it is watched.
struct Move {
    turn: usize,
    index: u32,
    is_watched: bool,
}

/// Turns are numbered by the node of G, then that of H, then the mover. Left moves at the even ones.
pub struct Block {
    g: Links,
    h: Links,
    watches_g: bool,
    /// Whether the mover wins by leaving the block.
    exits: Vec<bool>,
    best: Vec<u32>,
}

fn is_lefts(turn: usize) -> bool {
    turn.is_multiple_of(2)
}

impl Block {
    pub fn new(nodes: &[Sides], [g, h]: [Range<Node>; 2], watches_g: bool) -> Limited<Block> {
        if g.len().saturating_mul(h.len()) > MOST_PAIRS {
            return Err(Limit::Cycles);
        }
        let [g, h] = [g, h].map(|component| Links::new(nodes, component));
        Ok(Block { g, h, watches_g, exits: Vec::new(), best: Vec::new() })
    }

    /// About how much memory it takes to solve.
    pub fn bytes(&self) -> usize {
        64 * self.g.counts.len() * self.h.counts.len()
    }

    /// Says of the next turn which move wins by leaving the block, if any does.
    pub fn add_turn(&mut self, exit: Option<u32>) {
        self.exits.push(exit.is_some());
        self.best.push(exit.unwrap_or(0));
    }

    /// The moves from a turn, or else those that lead to it.
    fn moves(&self, turn: usize, forwards: bool) -> impl Iterator<Item = Move> {
        let width = self.h.counts.len();
        let g = turn / 2 / width;
        let h = turn / 2 % width;
        let other = 1 - turn % 2;
        let mover = if forwards { turn % 2 } else { other };
        let [in_g, in_h] = [&self.g, &self.h].map(|links| if forwards { &links.from } else { &links.to });
        let in_g = in_g[g][mover].iter().map(move |&(g, index)| Move {
            turn: 2 * (g * width + h) + other,
            index,
            is_watched: self.watches_g,
        });
        let in_h = in_h[h][1 - mover].iter().map(move |&(h, index)| Move {
            turn: 2 * (g * width + h) + other,
            index: self.g.counts[g][mover] + index,
            is_watched: !self.watches_g,
        });
        in_g.chain(in_h)
    }

    /// The verdict on each turn.
    pub fn solve(mut self, meter: &mut Meter) -> Limited<impl Iterator<Item = Verdict> + use<>> {
        let turns = 0..self.exits.len();
        let mut best = std::mem::take(&mut self.best);
        // Of a turn of Left's, how many moves are not yet known to lose.
        let mut hopes: Vec<usize> = turns
            .clone()
            .map(|turn| self.moves(turn, true).count() + usize::from(self.exits[turn]))
            .collect();
        let is_over = |&turn: &usize| if is_lefts(turn) { hopes[turn] == 0 } else { self.exits[turn] };
        let mut newly_lost: Vec<usize> = turns.clone().filter(is_over).collect();
        let mut is_lost = vec![false; turns.len()];
        loop {
            newly_lost.iter().for_each(|&turn| is_lost[turn] = true);
            while let Some(lost) = newly_lost.pop() {
                meter.tick()?;
                for Move { turn, index, .. } in self.moves(lost, false) {
                    hopes[turn] -= 1;
                    if !is_lost[turn] && (!is_lefts(turn) || hopes[turn] == 0) {
                        is_lost[turn] = true;
                        best[turn] = index;
                        newly_lost.push(turn);
                    }
                }
            }
            let progresses = self.progress(&is_lost, &mut best, meter)?;
            newly_lost.extend(turns.clone().filter(|&turn| !is_lost[turn] && !progresses[turn]));
            if newly_lost.is_empty() {
                let winners = is_lost.into_iter().map(|is_lost| Player::Left.swapped_if(is_lost));
                return Ok(winners.zip(best).map(|(winner, best)| Verdict { winner, best }));
            }
            for &turn in newly_lost.iter().filter(|&&turn| !is_lefts(turn)) {
                let stalls = self.moves(turn, true).find(|next| !next.is_watched && !progresses[next.turn]);
                best[turn] = stalls.expect("only such a move holds Left up").index;
            }
        }
    }

    /// The turns, of those not lost, from which Left can force a watched move or an exit. It sets her moves there.
    fn progress(&self, is_lost: &[bool], best: &mut [u32], meter: &mut Meter) -> Limited<Vec<bool>> {
        // How many unwatched moves must still be shown to make progress.
        let mut needed = vec![1; is_lost.len()];
        let mut open = Vec::new();
        for turn in (0..is_lost.len()).filter(|&turn| !is_lost[turn]) {
            meter.tick()?;
            let mut moves = self.moves(turn, true);
            if !is_lefts(turn) {
                needed[turn] = moves.filter(|next| !next.is_watched).count();
            } else if self.exits[turn] {
                needed[turn] = 0;
            } else if let Some(next) = moves.find(|next| next.is_watched && !is_lost[next.turn]) {
                needed[turn] = 0;
                best[turn] = next.index;
            }
            if needed[turn] == 0 {
                open.push(turn);
            }
        }
        while let Some(reached) = open.pop() {
            for Move { turn, index, is_watched } in self.moves(reached, false) {
                if !is_watched && !is_lost[turn] && needed[turn] > 0 {
                    needed[turn] -= 1;
                    best[turn] = index;
                    open.extend((needed[turn] == 0).then_some(turn));
                }
            }
        }
        Ok(needed.into_iter().map(|count| count == 0).collect())
    }
}
