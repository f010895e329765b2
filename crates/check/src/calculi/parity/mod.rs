//! A parity game with its solution: each step is one vertex, with its moves and its winner.
//!
//! The winner's move must stay in her region, and so must every move of the loser's, so that the region is a trap for
//! him. A player with no move loses. What is left to check is that the highest priority on every cycle of these
//! moves favours the winner (`priorities.rs`): any play that she loses would hold such a cycle.

mod priorities;

use super::graph::{Lists, spell};
use crate::budget::{Budget, Meter};
use crate::error::Checked;
use crate::meaning::claims::Claim;
use crate::meaning::description::{Description, Digest};
use crate::meaning::player::Player;
use crate::text::excerpt;

/// What a vertex and a move that is kept take, with their part of the search for cycles.
const BYTES_A_VERTEX: usize = 32;
const BYTES_A_MOVE: usize = 8;

/// One step. Successors are given by their places among the vertices, from 0.
#[derive(Clone)]
pub struct Vertex {
    /// How many ids are unused between the last vertex and this one.
    pub gap: usize,
    pub owner: Player,
    pub priority: u32,
    pub successors: Vec<u32>,
    /// The owner's winning move, by its number.
    pub choice: Option<usize>,
}

impl Vertex {
    pub fn new() -> Vertex {
        Vertex { gap: 0, owner: Player::Left, priority: 0, successors: Vec::new(), choice: None }
    }
}

/// Adds a vertex to the description of its game. That sorts its successors, and drops their repeats.
#[inline]
pub fn describe_vertex(vertex: &mut Vertex, description: &mut Description) {
    if !vertex.successors.is_sorted_by(|a, b| a < b) {
        vertex.successors.sort_unstable();
        vertex.successors.dedup();
    }
    description.number(usize::from(vertex.gap > 0) << 1 | vertex.owner as usize);
    if vertex.gap > 0 {
        description.number(vertex.gap);
    }
    description.number(vertex.priority as usize);
    description.list(&vertex.successors);
}

/// The vertices so far, with the moves that are kept: the winner's one, and all of the loser's.
pub struct Solution {
    count: u32,
    moves: Lists,
    priorities: Vec<u32>,
    left_wins: Vec<bool>,
    /// Where ids are skipped: the place, and how many have been skipped up to there.
    gaps: Vec<(u32, u128)>,
    description: Description,
    meter: Meter,
}

impl Solution {
    /// For a game with so many vertices.
    pub fn new(count: u32, budget: &Budget) -> Solution {
        Solution {
            count,
            moves: Lists::new(),
            priorities: Vec::new(),
            left_wins: Vec::new(),
            gaps: Vec::new(),
            description: Description::of("parity"),
            meter: budget.meter(),
        }
    }

    fn id(&self, place: u32) -> u128 {
        let before = &self.gaps[..self.gaps.partition_point(|gap| gap.0 <= place)];
        before.last().map_or(0, |gap| gap.1) + u128::from(place)
    }

    fn winner(&self, place: u32) -> Player {
        if self.left_wins[place as usize] { Player::Left } else { Player::Right }
    }

    #[inline]
    pub fn add(&mut self, vertex: &mut Vertex) -> Checked {
        let place = self.moves.len();
        if vertex.gap > 0 {
            let skipped = self.gaps.last().map_or(0, |gap| gap.1) + vertex.gap as u128;
            self.meter.push(&mut self.gaps, (place, skipped))?;
        }
        let all = &vertex.successors[..];
        ensure!(
            all.iter().all(|&to| to < self.count),
            "a successor of vertex {} is no vertex",
            self.id(place)
        );
        let kept = match vertex.choice {
            Some(index) if index < all.len() => &all[index..=index],
            Some(_) => reject!("the move at vertex {} is illegal", self.id(place)),
            None => all,
        };
        self.meter.charge(BYTES_A_VERTEX + BYTES_A_MOVE * kept.len())?;
        self.moves.push(kept.iter().copied())?;
        self.priorities.push(vertex.priority);
        self.left_wins.push((vertex.owner == Player::Left) == vertex.choice.is_some());
        describe_vertex(vertex, &mut self.description);
        Ok(())
    }

    /// Checks the whole solution and the claims, and gives the digest of the game.
    pub fn check(mut self, claims: &[Claim]) -> Checked<Digest> {
        let count = self.count;
        ensure!(self.moves.len() == count, "the game has {} vertices, not {count}", self.moves.len());
        for from in 0..count {
            let left_wins = self.left_wins[from as usize];
            if let Some(&to) =
                self.moves.get(from).iter().find(|&&to| self.left_wins[to as usize] != left_wins)
            {
                let name = self.winner(from).name();
                reject!(
                    "{name}'s region is no trap: play can leave it from vertex {} to {}",
                    self.id(from),
                    self.id(to)
                );
            }
        }
        if let Some(top) =
            priorities::losing_top(&self.moves, &self.priorities, &self.left_wins, &mut self.meter)?
        {
            let priority = self.priorities[top as usize];
            let cycle = self.moves.cycle(top, |place| self.priorities[place as usize] <= priority);
            let cycle = spell(&cycle, " -> ", |place| self.id(place).to_string());
            let name = self.winner(top).name();
            reject!("{name} does not win the cycle {cycle}, whose highest priority is {priority}");
        }
        let truth =
            Claim::Vertices { won: self.left_wins.iter().filter(|&&wins| wins).count(), all: count as usize };
        match claims.iter().find(|claim| **claim != truth) {
            Some(claim) => reject!("the claim {} fails: {truth}", excerpt(&claim.to_string())),
            None => Ok(self.description.digest()),
        }
    }
}
