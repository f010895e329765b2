//! Impartial games under misère play: quotients, and canonical forms with their genus. Each way in asks the scope first.

mod components;
mod forms;
mod genus;
mod monoid;
mod notation;
mod outcomes;
mod quotient;

use crate::budget::{Budget, Meter};
use crate::error::Checked;
use crate::meaning::by_step::ByStep;
use crate::meaning::claims::MisereClaim;
use crate::meaning::sums::{Games, Goal, Term};
use crate::scope::Scope;
use crate::scope::lemmas::Lemma;
use components::Listed;
use forms::{Form, Forms};
use quotient::Quotient;
pub use quotient::Tables;

/// What the steps about misère play have shown.
pub struct Misere {
    quotients: ByStep<Box<Quotient>>,
    /// The components of each `canonical` step, with their forms.
    canonical: ByStep<Box<(Listed, Vec<Form>)>>,
    forms: Forms,
    meter: Meter,
    budget: Budget,
}

impl Misere {
    pub fn new(budget: &Budget) -> Misere {
        Misere {
            quotients: ByStep::new(),
            canonical: ByStep::new(),
            forms: Forms::new(budget),
            meter: budget.meter(),
            budget: budget.clone(),
        }
    }

    /// Checks a `quotient` step.
    pub fn add_quotient(
        &mut self,
        scope: &Scope,
        games: &mut Games,
        step: usize,
        terms: &[Term],
        tables: &Tables,
    ) -> Checked {
        scope.allow(Lemma::Quotient)?;
        let quotient = Quotient::new(games, terms, tables, &self.budget)?;
        self.quotients.enter(step, Box::new(quotient), &mut self.meter)
    }

    /// Checks a `canonical` step.
    pub fn add_forms(&mut self, scope: &Scope, games: &mut Games, step: usize, terms: &[Term]) -> Checked {
        scope.allow(Lemma::MisereForms)?;
        self.meter.charge(size_of::<(Listed, Vec<Form>)>())?;
        let listed = Listed::new(games, terms, &self.budget)?;
        let forms = self.forms.of_each(&listed)?;
        self.canonical.enter(step, Box::new((listed, forms)), &mut self.meter)
    }

    fn quotient(&self, step: usize) -> Checked<&Quotient> {
        Ok(self.quotients.get(step).ok_or_else(|| format!("step {} gives no quotient", step + 1))?)
    }

    fn form(&mut self, games: &mut Games, step: usize, sum: &[Term]) -> Checked<Form> {
        let Some(known) = self.canonical.get(step) else {
            reject!("step {} gives no misère forms", step + 1)
        };
        let (listed, forms) = &**known;
        self.forms.of_sum(&listed.sum(games, sum)?, forms)
    }

    /// Meets a goal by the quotient of a step.
    pub fn meet(&self, games: &mut Games, goal: &Goal, step: usize) -> Checked {
        self.quotient(step)?.meet(games, goal)
    }

    /// Checks a claim by what a step has shown. `other` is the sum that the claim names, if it names one.
    pub fn prove(
        &mut self,
        games: &mut Games,
        claim: &MisereClaim,
        step: usize,
        position: &[Term],
        other: &[Term],
    ) -> Checked {
        match *claim {
            MisereClaim::Quotient { extent, order, p_portion } => {
                let found = self.quotient(step)?.sizes(games, position, extent)?;
                ensure!(
                    found == (order, p_portion),
                    "the order is {} and the P-portion {}",
                    found.0,
                    found.1
                );
            }
            MisereClaim::Period(period) => {
                let proved = self.quotient(step)?.period_of(games, position)?;
                ensure!(proved == Some(period), "that step does not prove this period from this start");
            }
            MisereClaim::Form(ref text) => {
                let form = self.form(games, step, position)?;
                ensure!(notation::read(&mut self.forms, text)? == form, "the position has another form");
            }
            MisereClaim::Genus(ref text) => {
                let form = self.form(games, step, position)?;
                let genus = genus::of(&self.forms, form, &self.budget)?;
                ensure!(genus == *text, "the genus is {genus}");
            }
            MisereClaim::Equality { is_equal, .. } => {
                let found = self.form(games, step, position)? == self.form(games, step, other)?;
                ensure!(found == is_equal, "the canonical forms {}", if found { "agree" } else { "differ" });
            }
        }
        Ok(())
    }
}
