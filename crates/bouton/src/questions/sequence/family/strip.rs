//! The theorem for every length of a Domineering strip.

use std::time::Duration;

use bouton_core::base::{Budget, Error, Limit, Player, Settings};
use bouton_games::boards::strip::Strip;

use super::run::{Run, Winners};
use super::{Family, FindFamily, MOST_LISTED, USUAL_END};
use crate::proof::{Statement, confirm};
use crate::questions::solve::strips::{Facts, Steps, survey};

impl FindFamily<'_> {
    pub(super) fn of_strip(
        &self,
        strip: &Strip,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<Family, Error> {
        let (from, to) = self.range(1, USUAL_END, MOST_LISTED)?;
        let is_whole = |facts: &Facts| {
            facts.stride().is_some() && (1..=facts.horizon()).all(|length| facts.outcome(length).is_some())
        };
        let facts = survey(strip, self.each, is_whole, settings, budget)?;
        let outcomes = outcomes(&facts).ok_or(Limit::Time)?;
        let name = format!("{} {}", strip.rules().label(), strip.size("N"));
        let mut proof = None;
        if let Some(format) = settings.proof {
            let claim = outcomes.claim();
            let steps = steps(&facts, &outcomes);
            let checked = facts.check("N", std::slice::from_ref(&claim), steps, format, budget)?;
            confirm(checked.report(), &name, "normal", &[Statement::new(claim)])?;
            proof = Some(checked);
        }
        let time = Duration::ZERO;
        Ok(Family {
            name,
            index: "N",
            misere: false,
            from,
            to,
            outcomes,
            values: None,
            stopped: None,
            proof,
            time,
        })
    }
}

/// All that the facts say, unless that is nothing.
fn outcomes(facts: &Facts) -> Option<Run<Option<Winners>>> {
    let mut items: Vec<_> =
        (1..=facts.horizon()).map(|length| facts.outcome(length).map(Winners::from)).collect();
    let known = items.iter().rposition(Option::is_some)? + 1;
    match facts.stride().map(|stride| stride as usize) {
        Some(stride) if known + stride > items.len() => Some(Run::repeating(1, items, stride)),
        _ => {
            items.truncate(known);
            Some(Run { from: 1, items, period: None })
        }
    }
}

fn steps(facts: &Facts, outcomes: &Run<Option<Winners>>) -> Steps {
    let mut steps = Steps::default();
    let mut end = outcomes.items.len() as u64 + 1;
    let mut stride = 0;
    if let Some((period, least)) = outcomes.period.zip(facts.stride()) {
        stride = least;
        end = period.start() + stride;
        facts.derive(&mut steps, facts.strip.runner().opponent(), stride);
    }
    for length in (1..end).filter(|&length| facts.outcome(length).is_some()) {
        for starter in Player::BOTH {
            facts.derive(&mut steps, starter, length);
        }
    }
    steps.prove(stride);
    steps
}
