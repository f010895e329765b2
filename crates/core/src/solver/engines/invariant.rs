//! A position that is one term, which a lemma of its game decides.

use crate::base::{Budget, Limited, Player};
use crate::game::{Decision, Term};
use crate::proof::Draft;
use crate::solver::choice::Choice;
use crate::solver::solve::{Effort, Engine, Moves, Proved, Solver, Step, Tables};
use crate::state::State;

pub struct ByInvariant;

/// The last decision, since a verdict and its move are asked for one after the other.
#[derive(Default)]
struct Last {
    /// The label, the state and the mover.
    question: Option<(String, State, Player)>,
    decision: Option<Decision>,
}

impl Tables for Last {
    fn new(_: &Budget) -> Last {
        Last::default()
    }
}

impl ByInvariant {
    /// What the lemma says of a sum, if it applies.
    pub fn decision<'a>(solver: &'a mut Solver, sum: &[Term]) -> Limited<Option<&'a Decision>> {
        let [Term::Game { rules, negated, state }] = sum else { return Ok(None) };
        let Some(invariant) = rules.invariant().filter(|_| !solver.search.is_misere()) else {
            return Ok(None);
        };
        let mover = Player::Left.swapped_if(*negated && !rules.is_impartial(state));
        let question = Some((rules.label().into(), state.clone(), mover));
        let budget = solver.budget().clone();
        let (last, _) = solver.tables::<Last>();
        if last.question != question {
            last.decision = invariant.decide(state.numbers(), mover, &budget)?;
            last.question = question;
        }
        Ok(last.decision.as_ref())
    }
}

fn chain(decision: &Decision) -> Draft {
    let mut chain = Draft::default();
    if let Some(option) = &decision.option {
        chain.leave(0, option);
    }
    chain.invariant(decision.lemma, &decision.witness);
    chain
}

impl Engine for ByInvariant {
    fn step(&self, solver: &mut Solver, sum: &[Term], _: Effort) -> Limited<Step> {
        let Some(decision) = ByInvariant::decision(solver, sum)? else { return Ok(Step::Pass) };
        Ok(Step::Proved(Proved { wins: decision.wins, chain: chain(decision) }))
    }

    fn winning_move(&self, solver: &mut Solver, sum: &[Term]) -> Limited<Moves> {
        let Some(decision) = ByInvariant::decision(solver, sum)? else { return Ok(Moves::Pass) };
        let choice =
            decision.option.clone().map(|to| Choice { term: 0, index: 0, option: sum[0].in_state(to) });
        Ok(Moves::Proved(choice.map(|choice| (choice, chain(decision)))))
    }
}
