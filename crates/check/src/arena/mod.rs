//! Games in which play can go on for ever: arenas, parity games, and positions under rules that let play repeat.
//!
//! A proof lays out both players' strategies in full, as a graph in which the winner has one move and the loser
//! all of his. Two things are checked. The graph is closed, so each region is a trap for its loser. And every
//! endless play in it is won: what recurs in such a play is strongly connected, so it is enough that no strongly
//! connected subgraph is lost. Simple cycles would not be enough, since two that are won may form a figure of
//! eight that is not.
//!
//! Start at `table.rs`, or for parity games at `parity.rs`.

mod board;
mod condition;
mod cycles;
mod graph;
mod parity;
mod priorities;
mod recurrence;
mod row;
mod table;

use crate::syntax::{head::Head, tokens::Tokens};
use crate::{Checked, Report};

/// The lines of a head that these proofs read.
#[derive(Clone, Debug, Default)]
pub struct Endless {
    /// Who wins a play that never ends. It marks a proof as one of these.
    pub condition: Option<String>,
    /// The moves of an arena, a line for each position.
    pub moves: Vec<String>,
    claims: Vec<String>,
}

impl Endless {
    /// Notes a line of the head, and says whether only these proofs can have it.
    pub fn take(&mut self, keyword: &str, rest: &str) -> bool {
        match keyword {
            "endless" if self.condition.is_none() => self.condition = Some(rest.into()),
            "at" if self.condition.is_some() => self.moves.push(rest.into()),
            "claim" => {
                self.claims.push(rest.into());
                let opening: Vec<&str> = rest.split(' ').take(3).collect();
                return matches!(
                    opening[..],
                    [_, "starts", "at"] | [_, "starts,", "draw"] | [_, "uses" | "wins", _]
                );
            }
            _ => return false,
        }
        true
    }

    /// Ends a head, of whose claims the kernel has read this many.
    pub fn close(&self, read: usize) -> Checked {
        ensure!(!self.claims.is_empty(), "the proof claims nothing");
        ensure!(self.condition.is_some() || read == self.claims.len(), "such a claim needs a line `endless`");
        Ok(())
    }

    /// If this is one of these proofs, reads the next step's syntax, and says whether there was one.
    pub fn skip_step(&self, tokens: &mut Tokens) -> Option<Checked<bool>> {
        Some(match self.condition.as_deref()? {
            "parity" => parity::Vertex::default().read(tokens),
            _ => row::Row::default().read(tokens),
        })
    }
}

pub fn run(tokens: &mut Tokens, mut head: Head) -> Checked<Report> {
    let claims = std::mem::take(&mut head.endless.claims);
    let (condition, is_arena) =
        (head.endless.condition.as_deref().unwrap_or_default(), head.position == "arena");
    let is_plain = !head.misere && head.rulesets.is_empty();
    ensure!(head.lemmas.is_empty(), "a proof about endless play uses no lemmas");
    ensure!(is_plain || !is_arena && condition != "parity", "an arena has normal play and no rulesets");
    ensure!(is_arena || head.endless.moves.is_empty(), "only an arena has lines that start with `at`");
    let mut moves = if condition == "parity" {
        parity::check(tokens, &head.position, &claims).map(|()| Vec::new())?
    } else if is_arena {
        let mut arena = board::Arena::read(&head.endless.moves)?;
        let condition = condition::Condition::read(condition, &arena)?;
        table::check(tokens, &mut arena, &condition, false, &claims)?
    } else {
        ensure!(condition == "draw", "endless play is a draw, except in an arena");
        table::check(
            tokens,
            &mut board::Sum::read(&head)?,
            &condition::Condition::Draw,
            head.misere,
            &claims,
        )?
    };
    moves.resize(claims.len(), None);
    Ok(Report::new(head, claims, moves, tokens.step - 1, tokens.bytes))
}
