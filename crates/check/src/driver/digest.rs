//! The digest of the game that a head is about.

use crate::budget::Budget;
use crate::calculi::rows::condition::Condition;
use crate::error::Checked;
use crate::meaning::description::{Description, Digest};
use crate::meaning::sums::{Games, Term};
use crate::syntax::head::{Calculus, Head};
use crate::syntax::position;

/// A parity game is not in its head, and gets its digest as its steps are read.
pub fn of_head(head: &Head, budget: &Budget) -> Checked<Digest> {
    match &head.endless {
        _ if head.calculus() == Calculus::Strips => {
            head.strip().map(|(strip, ruleset)| strip.digest(ruleset))
        }
        Some(condition) if head.is_arena() => {
            let mut meter = budget.meter();
            let arena = head.read_arena(&mut meter)?;
            let mut description = Description::of("arena and condition");
            description.bytes(&arena.digest());
            Condition::read(condition, &arena, &mut meter)?.describe(&arena, &mut description, &mut meter)?;
            Ok(description.digest())
        }
        _ => of_sum(head, budget),
    }
}

fn of_sum(head: &Head, budget: &Budget) -> Checked<Digest> {
    let mut games = Games::new(&head.rulesets, head.ending(), budget);
    let terms = position::read(&mut games, &head.position)?;
    let rules: Vec<Digest> =
        head.rulesets.iter().map(|ruleset| ruleset.rules().describe().digest()).collect();
    let mut is_in_position = vec![false; rules.len()];
    let mut description = Description::of(if head.is_misere { "misere sum" } else { "sum" });
    description.number(terms.len());
    for term in terms {
        match term {
            Term::Form(id) => description.bytes(&games.forms.digest(id)),
            Term::Board { rules: number, sign, board } => {
                description.bytes(&rules[number]);
                description.number(usize::from(sign < 0));
                head.rulesets[number].boards()?.describe_board(&board, &mut description);
            }
            Term::State { rules: number, sign, state } => {
                description.bytes(&rules[number]);
                description.number(usize::from(sign < 0));
                head.rulesets[number].states()?.describe_state(&games.states.get(state), &mut description);
            }
        }
        if let Some(number) = term.rules() {
            is_in_position[number] = true;
            games.meter.work(head.rulesets[number].bytes)?;
        }
    }
    // A claim about another sum can name a graph by a tag, which alone does not tell which graph that is.
    let tags =
        (0..rules.len()).filter(|&number| !is_in_position[number] && head.rulesets[number].is_tagged());
    description.set(tags.map(|number| [&rules[number], head.rulesets[number].label.as_bytes()].concat()));
    Ok(description.digest())
}
