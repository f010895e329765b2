//! Checking a proof about a strip, from what its parts have proved of short boards.

use super::report::Report;
use crate::budget::Budget;
use crate::calculi::strips::Facts;
use crate::calculi::strips::shape::Strip;
use crate::error::Checked;
use crate::meaning::player::Ending;
use crate::meaning::rules::Ruleset;
use crate::syntax::head::{Calculus, Head};
use crate::syntax::strips::{StripStep, read_strip_step};
use crate::syntax::tokens::Tokens;
use crate::text::excerpt;

/// Returns each claim's winning move.
pub fn check(
    tokens: &mut Tokens,
    head: &Head,
    parts: &[Report],
    budget: &Budget,
) -> Checked<Vec<Option<String>>> {
    let (strip, ruleset) = head.strip()?;
    let mut facts = Facts::new(strip, budget);
    for part in parts {
        tokens.source.meter.work(part.head.bytes)?;
        let Some(lengths) = lengths(&strip, ruleset, &part.head) else { continue };
        for (claim, played) in part.head.claims.iter().zip(part.moves()) {
            facts.cite(&lengths, claim, played.as_deref())?;
        }
    }
    let mut moves = Vec::new();
    while let Some(step) = read_strip_step(tokens)? {
        match step {
            StripStep::Cut { starter, lengths } => facts.join(starter, lengths)?,
            StripStep::Prove { stride } => {
                let claim = head.claims.get(moves.len()).ok_or("no claim is left to prove")?;
                let reword = |why| format!("for the claim {}: {why}", excerpt(&claim.to_string()));
                moves.push(facts.prove(claim, stride).map_err(|fault| fault.reworded(reword))?);
            }
        }
    }
    match head.claims.get(moves.len()) {
        Some(claim) => reject!("no step proves the claim {}", excerpt(&claim.to_string())),
        None => Ok(moves),
    }
}

/// The boards that a part is about, if it is an ordinary proof under normal play and these rules alone.
fn lengths(strip: &Strip, ruleset: &Ruleset, part: &Head) -> Option<Vec<usize>> {
    let [theirs] = &part.rulesets[..] else { return None };
    let is_alike = part.calculus() == Calculus::Goals
        && part.ending() == Ending::Normal
        && theirs.label == ruleset.label
        && theirs.has_text_of(ruleset);
    strip.lengths(&part.position, ruleset).filter(|_| is_alike)
}
