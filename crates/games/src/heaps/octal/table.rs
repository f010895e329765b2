//! The nim values of a heap game as far as they are needed: within the limits, with their period, and in the proof.

use num_bigint::BigUint;

use super::grundy::Grundy;
use super::period::Period;
use super::rule::{HeapRule, NONE, ONE, TWO};
use bouton_core::base::{Budget, Limit, Limited, Meter};
use bouton_core::game::Nimbers;
use bouton_core::proof::{Draft, Lemma, Log, StepId};
use bouton_core::state::Numbers;
use itertools::Itertools;
use num_traits::Zero;

/// The values in one step of a proof. The checker can be stopped between steps.
const VALUES_A_STEP: usize = 4096;

pub struct Table {
    grundy: Grundy,
    /// How the values repeated when that was last looked at. Once it is proved, the table holds just its window.
    pub period: Option<Period>,
    /// The length at which to look again.
    next_look: usize,
    /// The steps that give the values, each with the number of heaps so far, and the step of the period.
    steps: Vec<(usize, StepId)>,
    period_step: Option<StepId>,
    charged: usize,
    meter: Meter,
}

impl Table {
    pub fn new(rule: &HeapRule, budget: &Budget) -> Table {
        let (period, steps, period_step, charged) = Default::default();
        let grundy = Grundy::new(rule.clone());
        let meter = budget.meter();
        Table { grundy, period, next_look: 64, steps, period_step, charged, meter }
    }

    pub fn proved(&self) -> Option<Period> {
        self.period.filter(Period::is_proved)
    }

    pub fn into_values(self) -> Vec<u16> {
        self.grundy.values
    }

    /// Works until the table holds so many heaps, or proves a period.
    pub fn grow(&mut self, heaps: usize) -> Limited<()> {
        while self.grundy.values.len() < heaps && self.proved().is_none() {
            let before = self.grundy.values.len();
            self.grundy.advance(heaps.min(self.next_look)).map_err(|_| Limit::Nimber)?;
            let count = self.grundy.values.len();
            self.meter.nodes((count - before) as u64)?;
            if count > before + 1 || count.is_multiple_of(64) {
                let more = self.grundy.bytes().saturating_sub(self.charged);
                self.charged += more;
                self.meter.charge(more).and_then(|()| self.meter.budget().in_time())?;
            }
            if count >= self.next_look {
                self.look()?;
            }
        }
        Ok(())
    }

    /// Looks for a period. A repetition shows long before it is proved, so the next look is where that would be.
    pub fn look(&mut self) -> Limited<()> {
        if self.proved().is_none() {
            let Grundy { values, rule, .. } = &mut self.grundy;
            let mut scratch = self.meter.budget().meter();
            scratch.charge(values.len() * if rule.can_split() { 2 } else { 4 })?;
            let period = Period::of(values, rule);
            let count = values.len();
            self.next_look = period.window(rule).clamp(count + count / 16 + 1, count + count / 2 + 1);
            if period.proved {
                values.truncate(period.window(rule));
            }
            self.period = Some(period);
        }
        Ok(())
    }

    /// The value of a heap that the table or its period covers.
    pub fn value(&self, heap: usize) -> u16 {
        Period::look_up(self.period, &self.grundy.values, heap)
    }

    /// A heap that the table covers, and whose moves give the same values with the same smaller parts.
    fn stand_in(&mut self, heap: &BigUint) -> Limited<usize> {
        let size = usize::try_from(heap).unwrap_or(usize::MAX);
        self.grow(size.saturating_add(1))?;
        let count = self.grundy.values.len();
        Ok(match self.proved().filter(|_| size > count) {
            Some(period) => {
                count + usize::try_from((heap - count) % period.length).expect("it is below a length")
            }
            None => size,
        })
    }

    /// The step after which the checker knows the values of so many heaps.
    pub fn step(&mut self, heaps: usize, place: usize, log: &mut Log) -> Limited<StepId> {
        let Grundy { values, mask, .. } = &self.grundy;
        let written = self.steps.last().map_or(0, |last| last.0);
        let end = heaps.min(values.len());
        for first in (written..end).step_by(VALUES_A_STEP) {
            let mut step = Draft::default();
            let next = end.min(first + VALUES_A_STEP);
            self.steps.last().map(|&(_, earlier)| step.needs(earlier));
            self.steps.push((next, log.push(step.sequence(place, *mask, &values[first..next]))?));
        }
        let step = self.steps[self.steps.partition_point(|&(count, _)| count < end)].1;
        let Some(Period { start, length, .. }) = self.proved().filter(|_| heaps > end) else {
            return Ok(step);
        };
        if self.period_step.is_none() {
            self.period_step = Some(log.push(Draft::default().needs(step).period(place, start, length))?);
        }
        Ok(self.period_step.unwrap_or(step))
    }

    /// How many to take from a heap, and the smaller part to leave, so as to give this value.
    fn cut_worth(&self, heap: usize, value: u16) -> Option<(usize, usize)> {
        let rule = &self.grundy.rule;
        rule.takes.iter().take_while(|take| take.0 <= heap).find_map(|&(taken, digit)| {
            let rest = heap - taken;
            let whole = digit & if rest == 0 { NONE } else { ONE } != 0;
            let mut parts = usize::from(!whole)..=if digit & TWO == 0 { 0 } else { rule.splits_of(rest) };
            Some((taken, parts.find(|&part| self.value(part) ^ self.value(rest - part) == value)?))
        })
    }
}

impl Nimbers for Table {
    fn nimber(&mut self, summand: &Numbers) -> Limited<Option<u64>> {
        self.stand_in(&summand[0]).map(|heap| Some(self.value(heap).into()))
    }

    fn justify(&mut self, summand: &Numbers, place: usize, step: &mut Draft, log: &mut Log) -> Limited<()> {
        let heaps = usize::try_from(&summand[0] + 1u8).unwrap_or(usize::MAX);
        step.needs(self.step(heaps, place, log)?).by_lemma(Lemma::SparseSpace, &[]);
        Ok(())
    }

    fn option_worth(&mut self, state: &Numbers, value: u64) -> Limited<Numbers> {
        let mut change = value as u16;
        for heap in state.iter() {
            change ^= self.stand_in(heap).map(|heap| self.value(heap))?;
        }
        for heap in sizes(state) {
            let size = self.stand_in(heap)?;
            let own = self.value(size);
            if own ^ change < own {
                let (taken, part) =
                    self.cut_worth(size, own ^ change).expect("a move gives each smaller value");
                return Ok(replaced(state, heap, [heap - taken - part, part.into()]));
            }
        }
        unreachable!("some heap has the highest bit that must change")
    }
}

/// Each size once, from the largest.
pub(super) fn sizes(state: &Numbers) -> impl Iterator<Item = &BigUint> {
    state.iter().filter(|heap| !heap.is_zero()).sorted().rev().dedup()
}

/// The state in which one heap of this size has given way to others.
pub(crate) fn replaced(state: &Numbers, heap: &BigUint, by: impl IntoIterator<Item = BigUint>) -> Numbers {
    let mut heaps = state.to_vec();
    heaps.iter().position(|other| other == heap).map(|index| heaps.swap_remove(index));
    heaps.into_iter().chain(by).filter(|heap| !heap.is_zero()).sorted().rev().collect()
}
