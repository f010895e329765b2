//! The general search, for any sum of any games.
//!
//! A position is a sorted list of parts, seen by the player to move, who is always called Left. Regions are
//! held once up to symmetry. Under normal play, where play is known to end, opposite parts cancel and small
//! regions are replaced by their values.

mod general;
mod order;
mod parts;
mod record;
mod sums;
mod table;
mod values;
mod weights;

use smallvec::SmallVec;

use crate::error::{Limit, Limited};
use crate::limits::{Budget, LONGEST_LINE, Meter};
use crate::nim::NimSum;
use crate::proof::{Head, Leaf, Log, Reason};
pub use parts::{PartId, Parts};
use table::{Entry, Table};

/// Parts, sorted if they are a position to search.
pub type Sum = SmallVec<[PartId; 6]>;

/// Whether the player to move wins, and why.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub wins: bool,
    pub reason: Reason,
}

pub struct Search {
    pub parts: Parts,
    pub log: Log,
    misere: bool,
    /// Whether sums may be simplified as in a group.
    algebraic: bool,
    table: Table,
    depth: usize,
    /// How many more positions may be searched.
    allowance: u64,
    meter: Meter,
}

/// A move of a sum: in which part, its number there, and the sum that the opponent then sees.
struct Child {
    term: usize,
    index: usize,
    sum: Sum,
    finding: Option<Finding>,
}

impl Search {
    pub fn new(head: &Head, always_ends: bool, proving: bool, budget: &Budget) -> Limited<Search> {
        Ok(Search {
            parts: Parts::new(head, budget)?,
            log: Log::new(proving, budget),
            misere: head.misere,
            algebraic: always_ends && !head.misere,
            table: Table::new(budget),
            depth: 0,
            allowance: u64::MAX,
            meter: budget.meter(),
        })
    }

    pub fn is_algebraic(&self) -> bool {
        self.algebraic
    }

    /// The verdict on a sum, if a lemma or the table has it.
    pub fn known(&mut self, sum: &[PartId]) -> Limited<Option<Finding>> {
        if self.algebraic {
            if let Some(finding) = self.known_by_values(sum)? {
                return Ok(Some(finding));
            }
        } else if let Some(nim) =
            NimSum::of(sum.iter().map(|&part| self.parts.heap(part))).filter(|_| !sum.is_empty())
        {
            let leaf = if self.misere { Leaf::MisereNim } else { Leaf::NimSum };
            return Ok(Some(Finding { wins: nim.mover_wins(self.misere), reason: Reason::Leaf(leaf) }));
        }
        if self.misere && sum.iter().all(|&part| self.parts.mobility(part) == 0) {
            return Ok(Some(Finding { wins: true, reason: Reason::Leaf(Leaf::Stuck) }));
        }
        match self.table.get(sum) {
            Some(Entry::Solved { wins, step }) => Ok(Some(Finding { wins, reason: Reason::Step(step) })),
            _ => Ok(None),
        }
    }

    /// Whether Left wins a sum in normal form moving first. The reason proves that she wins it moving first, or
    /// else that she wins its negative moving second.
    pub fn solve(&mut self, sum: &[PartId]) -> Limited<Finding> {
        if let Some(finding) = self.known(sum)? {
            return Ok(finding);
        }
        self.meter.node()?;
        self.allowance = self.allowance.checked_sub(1).ok_or(Limit::Moves)?;
        if self.depth == LONGEST_LINE {
            return Err(Limit::Depth);
        }
        // An open entry marks the sums of the current line, so meeting one again is a repetition.
        let slot = self.table.open(sum).and_then(|slot| slot.ok_or(Limit::Repetition))?;
        self.depth += 1;
        let finding = self.expand(sum);
        self.depth -= 1;
        let (wins, step) = finding?;
        self.table.close(slot, Entry::Solved { wins, step });
        Ok(Finding { wins, reason: Reason::Step(step) })
    }

    fn expand(&mut self, sum: &[PartId]) -> Limited<(bool, crate::proof::StepId)> {
        let (mut children, mut open) = (Vec::new(), Vec::new());
        let negative: Sum = sum.iter().map(|&part| self.parts.negative(part)).collect();
        for (term, &part) in sum.iter().enumerate() {
            for index in 0..self.parts.list_options(part)? {
                let mut rest = negative.clone();
                rest.remove(term);
                let left =
                    self.parts.option(part, index).iter().map(|&part| self.parts.negative(part)).collect();
                let next = self.combine(rest, left)?;
                let child = Child { term, index, finding: self.known(&next)?, sum: next };
                match child.finding {
                    Some(Finding { wins: false, reason }) => {
                        return Ok((true, self.record_win(sum, &child, reason)?));
                    }
                    Some(_) => {}
                    None => open.push((self.cost(&child.sum)?, children.len())),
                }
                children.push(child);
            }
        }
        let held = size_of_val(&children[..]) + size_of_val(&open[..]);
        self.meter.charge(held)?;
        open.sort_unstable();
        let mut winner = None;
        for (_, index) in open {
            let finding = self.solve(&children[index].sum)?;
            children[index].finding = Some(finding);
            if !finding.wins {
                winner = Some(self.record_win(sum, &children[index], finding.reason)?);
                break;
            }
        }
        self.meter.release(held);
        match winner {
            Some(step) => Ok((true, step)),
            None => Ok((false, self.record_loss(sum, &children)?)),
        }
    }
}
