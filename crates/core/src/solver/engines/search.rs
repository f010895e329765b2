//! The general search, which takes any sum.

use super::nim::heap_choices;
use crate::base::Limited;
use crate::game::Term;
use crate::proof::Draft;
use crate::search::{PartId, Search, Sum};
use crate::solver::choice::choices;
use crate::solver::solve::{Effort, Engine, Moves, Solver, Step};

/// The work that is spent on the value of each summand, and the entropy past which none is.
const SUMMAND_ALLOWANCE: u64 = 50_000;
const LARGEST_SUMMAND: u32 = 30;

/// Before a search, values the summands that are not too large. The largest is left alone unless the rest would
/// multiply the work of searching it.
pub struct ValueSummands;

pub struct BySearch;

impl Engine for ValueSummands {
    fn step(&self, solver: &mut Solver, sum: &[Term], effort: Effort) -> Limited<Step> {
        let search = &mut solver.search;
        if effort == Effort::LookUp || !search.is_algebraic() {
            return Ok(Step::Pass);
        }
        let all = search.parts.of_terms(sum)?;
        // The search finds the values of impartial regions in a quicker way.
        let mut open: Vec<PartId> = all.iter().copied().filter(|&part| !search.lacks_nimber(part)).collect();
        let has_impartial = open.len() < all.len();
        let parts = &mut search.parts;
        open.retain(|&part| !parts.is_small(part));
        open.sort_by_key(|&part| parts.entropy(part));
        if all.len() <= 2 && !has_impartial {
            open.pop();
        }
        for part in open {
            if parts.entropy(part) <= LARGEST_SUMMAND {
                parts.value_within(part, SUMMAND_ALLOWANCE)?;
            }
        }
        Ok(Step::Pass)
    }
}

fn normal_form(search: &mut Search, sum: &[Term]) -> Limited<Sum> {
    let parts = search.parts.of_terms(sum)?;
    let held = search.parts.held(parts)?;
    search.combine(Sum::new(), held)
}

impl Engine for BySearch {
    fn step(&self, solver: &mut Solver, sum: &[Term], effort: Effort) -> Limited<Step> {
        let parts = solver.search.parts.of_terms(sum)?;
        let held = solver.search.parts.held(parts.clone())?;
        let normal = solver.search.combine(Sum::new(), held.clone())?;
        let finding = match effort {
            Effort::LookUp => solver.search.known(&normal)?,
            Effort::Search => solver.search_together(&|solver| {
                let normal = normal_form(&mut solver.search, sum)?;
                solver.search.solve(&normal).map(Some)
            })?,
        };
        if let Some(finding) = finding.filter(|_| held != parts) {
            return Ok(Step::of(Some(solver.search.relabelled(sum, finding)?), Draft::default()));
        }
        // A search that starts again on several threads may use values that it found itself.
        let mut chain = Draft::default();
        solver.search.need_values(&mut chain, &parts)?;
        Ok(Step::of(finding, chain))
    }

    /// A heap may have too many moves to list, which matters only if no other move wins.
    fn winning_move(&self, solver: &mut Solver, sum: &[Term]) -> Limited<Moves> {
        let mut candidates = choices(sum, |term| term.heap().is_none())?;
        let in_heaps = heap_choices(sum, solver.search.is_misere());
        candidates.extend(in_heaps.iter().flatten().cloned());
        let found = solver.first_winner(sum, &candidates)?;
        if found.is_none() {
            in_heaps?;
        }
        Ok(Moves::Proved(found))
    }

    fn cost(&self, solver: &mut Solver, _: &[Term], after: &[Term]) -> Limited<Option<i64>> {
        let search = &mut solver.search;
        let reply = normal_form(search, &after.iter().map(Term::negative).collect::<Vec<_>>())?;
        match search.known(&reply)? {
            Some(finding) => Ok(Some(if finding.wins { i64::MAX } else { i64::MIN })),
            None => search.cost(&reply).map(Some),
        }
    }
}
