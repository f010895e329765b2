//! A family with no theorem, whose members are solved one by one.

use std::time::Duration;

use bouton_core::base::{Budget, Error, Limit, Player, ProofFormat, Settings};

use super::run::{Run, Winners};
use super::template::Template;
use super::{Family, FindFamily, Values, Worth};
use crate::position::Position;
use crate::proof::{Proof, joined};
use crate::questions::solve::Solve;
use crate::questions::solve::strips::time_for_one;
use crate::questions::values::Evaluate;

const MOST_MEMBERS: u64 = 10_000;
const USUAL_MEMBERS: u64 = 12;

struct Member {
    winners: Winners,
    worth: Option<Worth>,
    is_misere: bool,
    proof: Option<Proof>,
}

impl FindFamily<'_> {
    pub(super) fn of_members(
        &self,
        template: &Template,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<Family, Error> {
        let least = self.from.or_else(|| Some(template.first(self.read)?.0)).unwrap_or(1);
        let (from, to) = self.range(least, least.saturating_add(USUAL_MEMBERS - 1), MOST_MEMBERS)?;
        let mut members = Vec::new();
        let mut stopped = None;
        let mut meter = budget.meter();
        for number in from..=to {
            let own = settings.clone().verify(false).proof(settings.proof.map(|_| ProofFormat::Binary));
            let own = own.timeout(time_for_one(self.each, budget)).memory(budget.spare_memory());
            let why = match self.member(&template.text(number), &own) {
                Ok(member) => {
                    meter.charge(member.proof.as_ref().map_or(0, |proof| proof.bytes().len()))?;
                    members.push(member);
                    continue;
                }
                Err(Error::Unknown(limit)) if limit != Limit::Cancelled && number > from => limit.to_string(),
                Err(Error::Input(mistake)) if number > from => mistake.to_string(),
                Err(error) => return Err(error),
            };
            stopped = Some(format!("at N = {number}, {}", why.lines().next().unwrap_or_default()));
            break;
        }
        let proofs = joined(members.iter().filter_map(|member| Some(member.proof.as_ref()?.bytes())));
        let proof = settings.proof.map(|format| Proof::check(proofs, &[], format, budget)).transpose()?;
        let values = self.values.then(|| {
            let run = Run::observed(from, members.iter().filter_map(|member| member.worth.clone()).collect());
            Values { listed: run.items, period: run.period, saltus: "0".into() }
        });
        Ok(Family {
            name: template.to_string(),
            index: "N",
            misere: members.iter().any(|member| member.is_misere),
            from,
            to: from + (members.len() as u64 - 1),
            outcomes: Run::observed(from, members.iter().map(|member| Some(member.winners)).collect()),
            values,
            stopped,
            proof,
            time: Duration::ZERO,
        })
    }

    fn member(&self, text: &str, settings: &Settings) -> Result<Member, Error> {
        let expression = (self.read)(text)?;
        if self.values {
            let valuation = Evaluate::new(&expression).run(settings)?;
            let worth = Worth { text: valuation.to_string(), mean: valuation.mean().and_then(fraction) };
            let proof = valuation.proof().cloned();
            return Ok(Member {
                winners: valuation.outcome().into(),
                worth: Some(worth),
                is_misere: false,
                proof,
            });
        }
        let position = Position::literal(&expression)?;
        let question = Solve::new(&position).misere(self.misere);
        let answer = settings.run(|budget| question.within(settings, budget))?;
        let winners =
            Player::BOTH.map(|starter| answer.verdict(starter).and_then(|verdict| verdict.winner()));
        Ok(Member {
            winners: Winners(winners),
            worth: None,
            is_misere: answer.is_misere(),
            proof: answer.proof,
        })
    }
}

fn fraction(text: &str) -> Option<f64> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?)
}
