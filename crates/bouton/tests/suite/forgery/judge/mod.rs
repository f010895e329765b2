//! Decides whether a claim is true, with no look at its proof. `None` means that it cannot tell.

mod endless;
mod families;
mod figures;
mod misere;
mod periods;
mod sums;

use std::collections::HashMap;

use super::draft::Draft;

pub struct Judge {
    sums: sums::Sums,
    known: HashMap<String, Option<bool>>,
}

impl Judge {
    pub fn new() -> Judge {
        Judge { sums: sums::Sums::new(), known: HashMap::new() }
    }

    /// Whether a figure holds of the form in a claim.
    pub fn decide_figure(&mut self, claim: &str, figure: &str) -> Option<bool> {
        let ["value", form, ..] = claim.split(' ').collect::<Vec<_>>()[..] else { return Some(false) };
        *self.known.entry(format!("{form} {figure}")).or_insert_with(|| figures::decide(form, figure))
    }

    /// Whether the claim holds of the draft's game, and the first move, if there is one, does what it claims.
    pub fn decide(&mut self, draft: &Draft, claim: &str, first_move: Option<&str>) -> Option<bool> {
        let position = draft.line("position");
        if position.starts_with("parity ") {
            return endless::parity(draft, claim);
        }
        if families::is_about_one(draft, claim) {
            let key = format!("{:?} {claim}", draft.head);
            return *self.known.entry(key).or_insert_with(|| families::decide(&mut self.sums, draft, claim));
        }
        if !["arena", "owned arena"].contains(&position) && !claim.starts_with("period ") {
            return self.sums.decide(draft, claim, first_move);
        }
        let key = format!("{:?} {claim}", draft.head);
        *self.known.entry(key).or_insert_with(|| match position {
            "arena" | "owned arena" => endless::arena(draft, claim),
            _ => periods::decide(draft, claim),
        })
    }
}
