//! That a head is about one thing, so that its report cannot seem to say more than was proved.

use crate::error::Checked;
use crate::meaning::claims::{Claim, MisereClaim};
use crate::meaning::player::Ending;
use crate::meaning::sums::{Games, Term};
use crate::rules::states::heaps::Heaps;
use crate::syntax::head::Head;
use crate::syntax::position;
use crate::text::excerpt;

/// Reads the position, and rejects a head that shows anything which its claims are not about.
pub fn position(games: &mut Games, head: &Head) -> Checked<Vec<Term>> {
    let read = position::read(games, &head.position);
    let position = read.map_err(|fault| fault.reworded(|why| format!("in the position, {why}")))?;
    if games.ending == Ending::Goal {
        let is_alone = head.rulesets.len() == 1
            && matches!(position[..], [Term::Board { sign: 1, .. } | Term::State { sign: 1, .. }]);
        ensure!(is_alone && !head.is_misere, "a game with a goal has no sums, negative or misère play");
    }
    for ruleset in head.rulesets.iter().filter(|ruleset| ruleset.rules().needs_misere()) {
        ensure!(head.is_misere, "the rules of {} need `play misere`", excerpt(&ruleset.label));
    }

    let mut is_used = vec![false; head.rulesets.len()];
    for rules in position.iter().filter_map(Term::rules) {
        is_used[rules] = true;
    }
    let other_sums: Vec<&str> = head.claims.iter().filter_map(other_sum).collect();
    let claims_on_position = head.claims.len() - other_sums.len();
    let rule = bare_rule(games, &position);
    for text in other_sums.into_iter().chain(head.claims.iter().filter_map(compared_sum)) {
        let sum = position::read(games, text)?;
        let is_under_rule = rule.is_some() && sum.iter().all(|term| term.rules() == rule);
        ensure!(
            claims_on_position > 0 || is_under_rule,
            "no claim is about the position, but one is about {}",
            excerpt(text)
        );
        for rules in sum.iter().filter_map(Term::rules) {
            is_used[rules] = true;
        }
    }
    for (ruleset, is_used) in head.rulesets.iter().zip(is_used) {
        let is_shown = ruleset.is_tagged() || ruleset.rules().notice().is_some();
        ensure!(
            is_used || !is_shown,
            "the ruleset {} is in neither the position nor a claim",
            excerpt(&ruleset.label)
        );
    }
    Ok(position)
}

fn other_sum(claim: &Claim) -> Option<&str> {
    if let Claim::Value { of, .. } | Claim::Side { of, .. } = claim { of.as_deref() } else { None }
}

/// The sum that a claim compares with the position.
fn compared_sum(claim: &Claim) -> Option<&str> {
    match claim {
        Claim::Misere(MisereClaim::Equality { other, .. }) | Claim::Compared { with: other, .. } => {
            Some(other)
        }
        _ => None,
    }
}

/// The ruleset of a position that is a heap game with no heaps. It stands for the game, and so for any heaps.
fn bare_rule(games: &Games, position: &[Term]) -> Option<usize> {
    let [term] = position else { return None };
    let (ruleset, _, state) = games.state_of(term)?;
    term.rules().filter(|_| state.is_empty() && ruleset.of_type::<Heaps>().is_some())
}
