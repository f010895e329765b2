//! The quotient of the heaps under a rule, and the period of their images.

use bouton_core::base::{Budget, Limit, Limited, Meter};
use num_bigint::BigUint;

use super::finder::{Components, Element, Finder, Guess};
use crate::heaps::octal::{HeapRule, NONE, ONE, Period, TWO};

/// The bytes of a heap's image, and of the search for a period.
const BYTES_A_HEAP: usize = 8;

impl Components for HeapRule {
    fn options(&self, heap: u32, mut visit: impl FnMut(&[u32])) {
        for &(taken, digit) in &self.takes {
            let Some(rest) = heap.checked_sub(taken as u32) else { break };
            if digit & if rest == 0 { NONE } else { ONE } != 0 {
                visit(&[rest]);
            }
            if digit & TWO != 0 {
                for part in 1..=self.splits_of(rest as usize) as u32 {
                    visit(&[rest - part, part]);
                }
            }
        }
    }
}

pub struct HeapQuotient {
    pub rule: HeapRule,
    finder: Finder,
    /// If it is proved. The images then end where its proof does.
    pub period: Option<Period>,
    meter: Meter,
}

impl HeapQuotient {
    pub fn new(rule: &HeapRule, most_order: usize, budget: &Budget) -> Limited<HeapQuotient> {
        let finder = Finder::new(most_order, budget)?;
        Ok(HeapQuotient { rule: rule.clone(), finder, period: None, meter: budget.meter() })
    }

    pub fn quotient(&self) -> &Guess {
        &self.finder.quotient
    }

    /// Goes on to this heap, or until a period is proved. At a limit it keeps the heaps that it has, and must stop.
    pub fn grow(&mut self, last: usize) -> Limited<()> {
        let mut next_look = 0;
        while self.period.is_none() && self.quotient().images.len() <= last {
            let heap = self.quotient().images.len();
            u32::try_from(heap).map_err(|_| Limit::Memory)?;
            self.meter.charge(BYTES_A_HEAP)?;
            self.meter.tick()?;
            self.finder.add(&self.rule)?;
            if heap >= next_look || heap == last {
                next_look = heap + heap / 16;
                self.look();
            }
        }
        Ok(())
    }

    fn look(&mut self) {
        let images = &mut self.finder.quotient.images;
        let period = Period::of(images, &self.rule);
        if period.proved {
            images.truncate(period.window(&self.rule));
            self.period = Some(period);
        }
    }

    /// The image of a heap, if the quotient reaches it.
    pub fn image(&self, heap: &BigUint) -> Option<Element> {
        let images = &self.quotient().images;
        if let Some(&image) = usize::try_from(heap).ok().and_then(|heap| images.get(heap)) {
            return Some(image);
        }
        let Period { start, length, .. } = self.period?;
        Some(images[start + usize::try_from((heap - start) % length).ok()?])
    }

    /// The image of a sum of heaps.
    pub fn image_of<'a>(&self, heaps: impl IntoIterator<Item = &'a BigUint>) -> Option<Element> {
        let monoid = &self.quotient().monoid;
        heaps.into_iter().try_fold(0, |product, heap| Some(monoid.product(self.image(heap)?, product)))
    }

    /// What a move leaves of a heap, if one leads to the P-portion beside this element.
    pub fn winning_remains(&self, heap: &BigUint, beside: Element) -> Option<[BigUint; 2]> {
        let monoid = &self.quotient().monoid;
        // Larger parts have the images of these.
        let most_part = self.quotient().images.len();
        for &(taken, digit) in self.rule.takes.iter().take_while(|take| *heap >= take.0.into()) {
            let rest = heap - taken;
            let may_stay_whole = digit & if rest == BigUint::ZERO { NONE } else { ONE } != 0;
            let splits = self.rule.splits_of(usize::try_from(&rest).unwrap_or(usize::MAX));
            let splits = if digit & TWO == 0 { 0 } else { splits.min(most_part) };
            for part in usize::from(!may_stay_whole)..=splits {
                let remains = [&rest - part, part.into()];
                if monoid.is_losing(monoid.product(beside, self.image_of(&remains)?)) {
                    return Some(remains);
                }
            }
        }
        None
    }
}
