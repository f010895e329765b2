//! **A monoid from maps.** Take maps of the numbers below n into themselves, which commute and lead from 0 to every
//! number. Give each x a composite f_x of them with f_x(0) = x, and put xy = f_x(y).
//!
//! Composites commute too. So xy = f_x(f_y(0)) = f_y(f_x(0)) = yx, and x(yz) = f_x(f_z(y)) = f_z(f_x(y)) = (xy)z. With
//! f_0 the identity, this is a commutative monoid whose identity is 0.

use foldhash::HashSet;

use crate::budget::{Budget, Meter};
use crate::error::Checked;

pub type Element = u16;

pub struct Monoid {
    /// The product of each element with each.
    rows: Vec<Vec<Element>>,
    losing: Vec<bool>,
    _meter: Meter,
}

/// The numbers as elements of a monoid of this order.
pub fn elements(numbers: &[usize], order: usize) -> Checked<Vec<Element>> {
    let element = |&number: &usize| {
        let element = Element::try_from(number).ok().filter(|_| number < order);
        Ok(element.ok_or_else(|| format!("{number} is no element of a monoid of order {order}"))?)
    };
    numbers.iter().map(element).collect()
}

impl Monoid {
    /// `losing` has a 1 for each element of the P-portion and a 0 for each other. The maps lie end to end.
    pub fn new(losing: &[usize], maps: &[usize], budget: &Budget) -> Checked<Monoid> {
        let order = losing.len();
        ensure!((1..=Element::MAX.into()).contains(&order), "an order is from 1 to {}", Element::MAX);
        ensure!(losing.iter().all(|&flag| flag <= 1), "the P-portion is written with 0 and 1");
        ensure!(maps.len().is_multiple_of(order), "a map has one number for each of the {order} elements");
        let mut meter = budget.meter();
        meter.charge(order.saturating_mul(order).saturating_mul(size_of::<Element>()))?;
        let maps = elements(maps, order)?;
        let maps: Vec<&[Element]> = maps.chunks(order).collect();
        for (place, one) in maps.iter().enumerate() {
            for other in &maps[..place] {
                meter.work(order)?;
                ensure!(after(one, other) == after(other, one), "two maps do not commute");
            }
        }

        let mut rows = vec![Vec::new(); order];
        rows[0] = (0..=Element::MAX).take(order).collect();
        let mut open = vec![0];
        while let Some(element) = open.pop() {
            meter.work(order + maps.len())?;
            for map in &maps {
                let next = usize::from(map[element]);
                if rows[next].is_empty() {
                    rows[next] = after(map, &rows[element]);
                    open.push(next);
                }
            }
        }
        ensure!(rows.iter().all(|row| !row.is_empty()), "the maps do not reach every element");
        Ok(Monoid { rows, losing: losing.iter().map(|&flag| flag == 1).collect(), _meter: meter })
    }

    pub fn order(&self) -> usize {
        self.rows.len()
    }

    pub fn p_portion(&self) -> usize {
        self.losing.iter().filter(|&&is_losing| is_losing).count()
    }

    #[inline]
    pub fn row(&self, element: Element) -> &[Element] {
        &self.rows[usize::from(element)]
    }

    #[inline]
    pub fn product(&self, one: Element, other: Element) -> Element {
        self.row(one)[usize::from(other)]
    }

    #[inline]
    pub fn is_losing(&self, element: Element) -> bool {
        self.losing[usize::from(element)]
    }

    /// Checks that every element is a product of these.
    pub fn check_generated(&self, mut generators: Vec<Element>, meter: &mut Meter) -> Checked {
        generators.sort_unstable();
        generators.dedup();
        let mut reached = HashSet::from_iter([0]);
        let mut open = vec![0];
        while let Some(element) = open.pop() {
            meter.work(generators.len())?;
            let products = generators.iter().map(|&generator| self.product(element, generator));
            open.extend(products.filter(|&product| reached.insert(product)));
        }
        ensure!(reached.len() == self.order(), "the images generate only {} elements", reached.len());
        Ok(())
    }

    /// Checks that for any two elements, some third takes just one of them into the P-portion.
    pub fn check_reduced(&self, budget: &Budget) -> Checked {
        let mut meter = budget.meter();
        let mut seen = HashSet::default();
        for (element, row) in self.rows.iter().enumerate() {
            meter.charge(row.len())?;
            let outcomes: Vec<bool> = row.iter().map(|&product| self.is_losing(product)).collect();
            ensure!(seen.insert(outcomes), "nothing tells the element {element} from an earlier one");
        }
        Ok(())
    }
}

/// The map that applies `inner` and then `outer`.
fn after(outer: &[Element], inner: &[Element]) -> Vec<Element> {
    inner.iter().map(|&element| outer[usize::from(element)]).collect()
}
