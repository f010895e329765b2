//! Winning by a mirror strategy, or setting aside all that one answers.

use crate::base::Limited;
use crate::game::Term;
use crate::proof::{Draft, Leaf, Reason};
use crate::solver::mirrored::Mirrored;
use crate::solver::solve::{Effort, Engine, Moves, Proved, Solver, Step};

/// Decides a sum in which a mirror strategy wins at once or, in a search, after one move.
pub struct ByMirror;

/// Strikes out the summands that mirror themselves, and with them any pairs of negatives.
pub struct StrikeMirrored;

/// Nothing is mirrored where the lemma fails, or where the nim-sum says more.
fn mirrored(solver: &Solver, sum: &[Term]) -> Mirrored {
    let is_nim = sum.iter().all(|term| term.heap().is_some());
    if solver.search.is_algebraic() && !is_nim { Mirrored::of(sum) } else { Mirrored::default() }
}

impl Engine for ByMirror {
    fn step(&self, solver: &mut Solver, sum: &[Term], effort: Effort) -> Limited<Step> {
        let mirrored = mirrored(solver, sum);
        let opening = match effort {
            Effort::Search => mirrored.opening(sum, || solver.meter.tick())?,
            Effort::LookUp => None,
        };
        let mut chain = Draft::default();
        if let Some(choice) = &opening {
            chain.play(choice.term, choice.index);
        } else if !mirrored.is_whole() {
            return Ok(Step::Pass);
        }
        chain.reason(Reason::Leaf(Leaf::Mirror));
        Ok(Step::Proved(Proved { wins: opening.is_some(), chain }))
    }

    fn winning_move(&self, solver: &mut Solver, sum: &[Term]) -> Limited<Moves> {
        match mirrored(solver, sum).opening(sum, || solver.meter.tick())? {
            Some(opening) => Ok(Moves::Among(vec![opening])),
            None => Ok(Moves::Pass),
        }
    }
}

impl Engine for StrikeMirrored {
    fn step(&self, solver: &mut Solver, sum: &[Term], _: Effort) -> Limited<Step> {
        // Only a board can mirror itself.
        if !sum.iter().any(Term::is_board) {
            return Ok(Step::Pass);
        }
        let mirrored = mirrored(solver, sum);
        if mirrored.maps.is_empty() {
            return Ok(Step::Pass);
        }
        let mut chain = Draft::default();
        chain.strike();
        Ok(Step::Reduced(mirrored.rest, chain))
    }
}
