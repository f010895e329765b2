//! **Quotient** (misère play; Plambeck 2005). Two sums of some components are *indistinguishable* if they have the same
//! outcome beside every sum of those components. The classes are the *quotient*, and those that the starter loses are its
//! *P-portion*.
//!
//! Let a monoid tell the outcomes, as `outcomes.rs` checks. Sums with one image are then indistinguishable. If the
//! images generate the monoid, and it is reduced, then sums with different images are told apart by some sum. So the
//! monoid is the quotient.
//!
//! The quotient *of a position* is that of the components which play from it can reach. A component that stands
//! beside others is reached alone, by playing those to their end.
//!
//! **Periods.** Let the images of the first heaps repeat as far as `heaps/periodicity.rs` asks, and let that period give
//! an image to every larger heap. The argument there uses only that the value of two heaps follows from the value of each,
//! in either order. So from the bound on, heaps n and n + p have the same image and options with the same images. The
//! conditions of `outcomes.rs` see nothing else of a component, so they hold for all heaps. Different images are told
//! apart, so the least period of the images is that of the classes.

use super::components::Listed;
use super::monoid::{Element, Monoid, elements};
use super::outcomes;
use crate::budget::{Budget, Meter};
use crate::error::Checked;
use crate::lemmas::heaps::periodicity;
use crate::meaning::claims::{Extent, Period};
use crate::meaning::sums::{Games, Goal, Term};
use crate::rules::states::heaps::Heaps;

/// What a `quotient` step says, beside its terms.
pub struct Tables<'a> {
    pub losing: &'a [usize],
    pub maps: &'a [usize],
    pub images: &'a [usize],
    pub period: Option<Period>,
}

enum Domain {
    /// The heaps from 0 under the ruleset with this place in the head.
    Heaps {
        rules: usize,
        period: Option<Period>,
    },
    Listed(Listed),
}

/// A quotient that has been checked.
pub struct Quotient {
    monoid: Monoid,
    images: Vec<Element>,
    domain: Domain,
    _meter: Meter,
}

/// The place in the head and the rule, if the terms are one heap game with no heaps.
fn bare_rule<'a>(games: &Games<'a>, terms: &[Term]) -> Option<(usize, &'a Heaps)> {
    let [term] = terms else { return None };
    let (ruleset, _, state) = games.state_of(term)?;
    term.rules().zip(ruleset.of_type()).filter(|_| state.is_empty())
}

impl Quotient {
    pub fn new(games: &mut Games, terms: &[Term], tables: &Tables, budget: &Budget) -> Checked<Quotient> {
        let mut meter = budget.meter();
        meter.charge(size_of::<Quotient>() + size_of_val(tables.images))?;
        let monoid = Monoid::new(tables.losing, tables.maps, budget)?;
        let images = elements(tables.images, monoid.order())?;
        monoid.check_generated(images.clone(), &mut meter)?;
        monoid.check_reduced(budget)?;
        let domain = if let Some((rules, rule)) = bare_rule(games, terms) {
            if let Some(period) = tables.period {
                periodicity::check(rule, &images, period, &mut meter)?;
                let repeated = &images[period.start..];
                ensure!(repeated.starts_with(&repeated[period.length..]), "the last images do not repeat");
            }
            outcomes::check(&monoid, rule, &images, budget)?;
            Domain::Heaps { rules, period: tables.period }
        } else {
            ensure!(tables.period.is_none(), "only heaps under a rule have a period");
            ensure!(images.len() == terms.len(), "each component has one image");
            let listed = Listed::new(games, terms, budget)?;
            outcomes::check(&monoid, &listed, &images, budget)?;
            Domain::Listed(listed)
        };
        Ok(Quotient { monoid, images, domain, _meter: meter })
    }

    /// The image of each summand.
    fn images_in(&self, games: &mut Games, sum: &[Term]) -> Checked<Vec<Element>> {
        let (rules, period) = match self.domain {
            Domain::Heaps { rules, period } => (rules, period),
            Domain::Listed(ref listed) => {
                return Ok(listed.sum(games, sum)?.into_iter().map(|number| self.images[number]).collect());
            }
        };
        let mut images = Vec::new();
        for term in games.normal(sum)? {
            let heaps = games.state_of(&term).filter(|_| term.rules() == Some(rules));
            let (_, _, heaps) = heaps.ok_or("the quotient says nothing of a sum with another game")?;
            for heap in heaps.iter() {
                games.meter.work(crate::meaning::states::bytes(heap))?;
                let image = periodicity::value(&self.images, period, heap);
                images.push(image.ok_or("the quotient does not reach so large a heap")?);
            }
        }
        Ok(images)
    }

    pub fn meet(&self, games: &mut Games, goal: &Goal) -> Checked {
        let images = self.images_in(games, &goal.sum)?;
        let image = images.into_iter().fold(0, |product, image| self.monoid.product(product, image));
        ensure!(self.monoid.is_losing(image) != goal.first, "the quotient gives the game to the opponent");
        Ok(())
    }

    /// The period, if this is a quotient of heaps under the rule that the position is.
    pub fn period_of(&self, games: &Games, position: &[Term]) -> Checked<Option<Period>> {
        match (&self.domain, bare_rule(games, position)) {
            (&Domain::Heaps { rules, period }, Some((named, _))) if rules == named => Ok(period),
            _ => reject!("the position must be the rule of that step, with no heaps"),
        }
    }

    /// The order and the size of the P-portion, if this is the quotient of so much of the position.
    pub fn sizes(&self, games: &mut Games, position: &[Term], extent: Extent) -> Checked<(usize, usize)> {
        match extent {
            Extent::AllHeaps => {
                ensure!(self.period_of(games, position)?.is_some(), "that step has no period");
            }
            Extent::HeapsTo(last) => {
                self.period_of(games, position)?;
                ensure!(self.images.len().checked_sub(1) == Some(last), "that step ends at another heap");
            }
            Extent::Position => {
                let Domain::Listed(listed) = &self.domain else { reject!("that step lists no components") };
                ensure!(bare_rule(games, position).is_none(), "a claim about a rule names its heaps");
                let sum = listed.sum(games, position)?;
                let followers = listed.followers(&sum, &mut games.meter)?;
                let images = followers.into_iter().map(|number| self.images[number]).collect();
                self.monoid.check_generated(images, &mut games.meter)?;
            }
        }
        Ok((self.monoid.order(), self.monoid.p_portion()))
    }
}
