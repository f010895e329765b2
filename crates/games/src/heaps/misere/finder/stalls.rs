//! The least sum that a guess calls won, though it has no move to the P-portion.
//!
//! A sum *stalls* beside an element z if its image times z is outside the P-portion, and so is that of each of its
//! options. Then X + h stalls beside z exactly if X stalls beside hz, and h beside Xz. So only the image of X matters,
//! and the search is over pairs of elements.

use bouton_core::base::{Budget, Limited, Meter};

use super::bits::Bits;
use super::monoid::{Element, Monoid, Sum};

/// The least sum with some image that stalls beside some element.
#[derive(Clone, Copy)]
struct Stall {
    image: Element,
    beside: Element,
    /// Its largest component, and the stall of the rest.
    component: u32,
    rest: Option<u32>,
}

pub struct Stalls {
    order: usize,
    /// In the order of their sums.
    found: Vec<Stall>,
    is_found: Bits,
    /// So many have been charged for.
    paid: usize,
    meter: Meter,
}

impl Stalls {
    pub fn new(order: usize, budget: &Budget) -> Limited<Stalls> {
        let mut meter = budget.meter();
        meter.charge(order * order / 8)?;
        Ok(Stalls { order, found: Vec::new(), is_found: Bits::new(order * order), paid: 0, meter })
    }

    fn place(&self, image: Element, beside: Element) -> usize {
        usize::from(image) * self.order + usize::from(beside)
    }

    /// Adds the sums that hold the next component, which has a winning move beside `wins`. If one of them stalls
    /// alone, it adds nothing, and gives the least.
    pub fn add(
        &mut self,
        monoid: &Monoid,
        component: u32,
        image: Element,
        wins: &Bits,
    ) -> Limited<Option<Sum>> {
        let before = self.found.len();
        let failure = self.search(monoid, component, image, wins)?;
        if failure.is_some() {
            for stall in self.found.split_off(before) {
                self.is_found.remove(self.place(stall.image, stall.beside));
            }
        }
        Ok(failure)
    }

    fn search(
        &mut self,
        monoid: &Monoid,
        component: u32,
        image: Element,
        wins: &Bits,
    ) -> Limited<Option<Sum>> {
        self.meter.node()?;
        let row = monoid.row(image);
        let before = self.found.len();
        // Where a smaller sum stalls too, it can stand in for the component.
        let mut stalls = Bits::new(self.order);
        for (beside, &product) in (0..=Element::MAX).zip(row) {
            let is_known = self.is_found.has(self.place(image, beside));
            if !is_known && !monoid.is_losing(product) && !wins.has(beside.into()) {
                if beside == 0 {
                    return Ok(Some(vec![component]));
                }
                stalls.add(beside.into());
                self.push(Stall { image, beside, component, rest: None })?;
            }
        }
        if self.found.len() == before {
            return Ok(None);
        }
        let mut factors = vec![Vec::new(); self.order];
        for (factor, &product) in (0..=Element::MAX).zip(row) {
            factors[usize::from(product)].push(factor);
        }
        // The component alone comes before its sums with others, so two of it come after all those.
        let mut index = 0;
        while let Some(&rest) = self.found.get(index) {
            self.meter.tick()?;
            let image = row[usize::from(rest.image)];
            for &beside in &factors[usize::from(rest.beside)] {
                let is_new = !self.is_found.has(self.place(image, beside));
                if is_new && stalls.has(monoid.product(rest.image, beside).into()) {
                    let stall = Stall { image, beside, component, rest: Some(index as u32) };
                    if beside == 0 {
                        return Ok(Some(self.sum(stall)));
                    }
                    self.push(stall)?;
                }
            }
            index += 1;
        }
        Ok(None)
    }

    fn push(&mut self, stall: Stall) -> Limited<()> {
        if self.found.len() == self.paid {
            self.meter.charge(2 * size_of::<Stall>())?;
            self.paid += 1;
        }
        self.is_found.add(self.place(stall.image, stall.beside));
        self.found.push(stall);
        Ok(())
    }

    fn sum(&self, stall: Stall) -> Sum {
        let rest = |stall: &Stall| stall.rest.map(|index| self.found[index as usize]);
        std::iter::successors(Some(stall), rest).map(|stall| stall.component).collect()
    }
}
