//! Claims about misère quotients and values. They go to the solver, which shares no code with the checker and is itself
//! tested against brute force.

use std::time::Duration;

use bouton::{CompareMisere, Error, EvaluateMisere, FindQuotient, Position, Quotient, Settings};

fn settings() -> Settings {
    Settings::new().proof(None).memory(64 << 20).timeout(Duration::from_secs(1))
}

/// What the solver refuses has no such value.
fn truth(result: Result<bool, Error>) -> Option<bool> {
    match result {
        Err(Error::Input(_)) => Some(false),
        other => other.ok(),
    }
}

fn on_quotient(question: FindQuotient, holds: impl Fn(&Quotient) -> bool) -> Option<bool> {
    let found = question.max_order(500).run(&settings());
    truth(found.and_then(|found| found.limit().map_or(Ok(holds(&found)), |limit| Err(limit.into()))))
}

/// `written` is the position as the head has it, and `other` the sum that the claim names.
pub fn decide(claim: &[&str], written: &str, position: &Position, other: Option<Position>) -> Option<bool> {
    let of_heaps =
        |to| Some(FindQuotient::of_heaps(written.trim_start_matches(['+', '-']).parse().ok()?, to));
    let is_equal =
        |other: &Position| CompareMisere::new(position, other).run(&settings()).map(|it| it.is_equal());
    match *claim {
        ["quotient", "of", ref extent @ .., "has", "order", order, "and", _, p_portion] => {
            let question = match extent {
                ["all", "heaps"] => of_heaps(400),
                ["heaps", "to", last] => of_heaps(last.parse().ok()?),
                _ => Some(FindQuotient::of_position(position.clone())),
            };
            let Some(question) = question else { return Some(false) };
            on_quotient(question, |found| {
                [found.order(), found.p_portion().len()].map(|count| count.to_string()) == [order, p_portion]
                    && (extent[0] != "all" || found.period().is_some())
            })
        }
        ["quotient", "has", "period", length, "from", start] => {
            let Some(question) = of_heaps(400) else { return Some(false) };
            on_quotient(question, |found| {
                found
                    .period()
                    .is_some_and(|it| [it.length(), it.start()].map(|n| n.to_string()) == [length, start])
            })
        }
        ["canonical", "form", form] => truth(is_equal(&form.parse().ok()?)),
        ["genus", genus] => {
            truth(EvaluateMisere::new(position).run(&settings()).map(|it| it.genus() == genus))
        }
        [word, ..] => truth(is_equal(&other?).map(|is_equal| is_equal == (word == "equal"))),
        [] => None,
    }
}
