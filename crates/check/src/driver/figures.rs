//! Checking the figures of a head.
//!
//! A figure is about the form in a claim `value FORM`, and needs no step. The steps prove that claim, as they do any
//! other, and the proof is accepted only if both hold.

use crate::budget::Budget;
use crate::error::Checked;
use crate::lemmas::values::figures::Figures;
use crate::meaning::claims::Claim;
use crate::meaning::player::Ending;
use crate::meaning::sums::Games;
use crate::scope::Scope;
use crate::scope::lemmas::Lemma;
use crate::syntax::figures;
use crate::syntax::head::{Calculus, Head};
use crate::text::excerpt;

pub fn check(head: &Head, budget: &Budget) -> Checked {
    if head.figures.is_empty() {
        return Ok(());
    }
    ensure!(head.calculus() == Calculus::Goals, "a figure is of a short game, and play here is endless");
    let allowed = Scope::new(&head.rulesets, head.ending(), &head.lemmas).allow(Lemma::Values);
    allowed.map_err(|fault| fault.reworded(|why| format!("for a figure: {why}")))?;
    let mut games = Games::new(&[], Ending::Normal, budget);
    let mut known = Figures::new(budget);
    for of_one_claim in head.figures.chunk_by(|one, next| one.0 == next.0) {
        let claim = &head.claims[of_one_claim[0].0];
        let Claim::Value { form, .. } = claim else {
            reject!("a figure must follow a claim about a value");
        };
        let form = figures::form(&mut games, form)?;
        for (_, text) in of_one_claim {
            let figure = figures::read(&mut games, text);
            let checked = figure.and_then(|figure| known.check(&games.forms, form, &figure));
            let reword = |why| {
                format!(
                    "for the figure {} of the claim {}: {why}",
                    excerpt(text),
                    excerpt(&claim.to_string())
                )
            };
            checked.map_err(|fault| fault.reworded(reword))?;
        }
    }
    Ok(())
}
