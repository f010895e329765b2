//! A parity game with its solution: each step is one vertex, with its moves and its winner.
//!
//! The winner's move must stay in her region, and so must every move of the loser's, so that the region is a trap for
//! him. A player with no move loses. What is left to check is that the highest priority on every cycle of these
//! moves favours the winner (`priorities.rs`): any play that she loses would hold such a cycle.

use super::graph::{Lists, NONE, spell};
use super::priorities;
use crate::Checked;
use crate::kernel::Player;
use crate::syntax::excerpt;
use crate::syntax::tokens::{Tokens, Word};

/// One step. Successors are given by their places among the vertices, from 0.
#[derive(Default)]
pub struct Vertex {
    /// How many ids are unused between the last vertex and this one.
    gap: usize,
    is_rights: bool,
    priority: u32,
    successors: Vec<u32>,
    /// The owner's winning move, by its number.
    choice: Option<usize>,
}

impl Vertex {
    /// Reads the next vertex, unless the proof ends.
    pub fn read(&mut self, tokens: &mut Tokens) -> Checked<bool> {
        let mut word = tokens.open_step()?;
        self.gap = 0;
        if word == Word::Skip {
            (self.gap, word) = (tokens.number()?, tokens.word()?);
        } else if word == Word::End {
            return Ok(false);
        }
        ensure!(
            matches!(word, Word::Left | Word::Right),
            "expected `left` or `right`, found `{}`",
            word.text()
        );
        self.is_rights = word == Word::Right;
        self.priority = u32::try_from(tokens.number()?).map_err(|_| "a priority reaches 2^32")?;
        self.successors.clear();
        for _ in 0..tokens.number()? {
            self.successors.push(u32::try_from(tokens.number()?).unwrap_or(NONE));
        }
        self.choice = match tokens.word()? {
            Word::Wins => Some(tokens.number()?),
            Word::Loses => None,
            other => return Err(format!("expected `wins` or `loses`, found `{}`", other.text())),
        };
        Ok(true)
    }
}

pub fn check(tokens: &mut Tokens, position: &str, claims: &[String]) -> Checked {
    let count = position.strip_prefix("parity ").and_then(|count| count.parse::<u32>().ok());
    let count = count.ok_or_else(|| format!("expected `parity` and a count, found {}", excerpt(position)))?;
    let (mut moves, mut priorities, mut left_wins) = (Lists::new(), Vec::new(), Vec::new());
    // Where ids are skipped: the place, and how many have been skipped up to there.
    let (mut gaps, mut skipped, mut vertex) = (Vec::new(), 0u128, Vertex::default());
    while vertex.read(tokens)? {
        if vertex.gap > 0 {
            skipped += vertex.gap as u128;
            gaps.push((moves.len(), skipped));
        }
        let (id, all) = (skipped + u128::from(moves.len()), &vertex.successors[..]);
        ensure!(all.iter().all(|&to| to < count), "a successor of vertex {id} is no vertex");
        ensure!(vertex.choice.is_none_or(|index| index < all.len()), "the move at vertex {id} is illegal");
        moves.push(vertex.choice.map_or(all, |index| &all[index..=index]).iter().copied())?;
        priorities.push(vertex.priority);
        left_wins.push(vertex.is_rights != vertex.choice.is_some());
    }
    tokens.finish();
    ensure!(moves.len() == count, "the game has {} vertices, not {count}", moves.len());
    let id = |place: u32| {
        let skipped = gaps[..gaps.partition_point(|gap| gap.0 <= place)].last().map_or(0, |gap| gap.1);
        (skipped + u128::from(place)).to_string()
    };
    let winner = |place: u32| if left_wins[place as usize] { Player::Left } else { Player::Right };
    for from in 0..count {
        if let Some(&to) = moves.get(from).iter().find(|&&to| winner(to) != winner(from)) {
            let name = winner(from).name();
            return Err(format!(
                "{name}'s region is no trap: play can leave it from vertex {} to {}",
                id(from),
                id(to)
            ));
        }
    }
    if let Some(top) = priorities::losing_top(&moves, &priorities, &left_wins, tokens)? {
        let priority = priorities[top as usize];
        let cycle = spell(&moves.cycle(top, |place| priorities[place as usize] <= priority), " -> ", id);
        let name = winner(top).name();
        return Err(format!("{name} does not win the cycle {cycle}, whose highest priority is {priority}"));
    }
    let truth = format!("left wins {} of {count} vertices", left_wins.iter().filter(|&&wins| wins).count());
    match claims.iter().find(|claim| **claim != truth) {
        Some(claim) => Err(format!("the claim {} fails: {truth}", excerpt(claim))),
        None => Ok(()),
    }
}
