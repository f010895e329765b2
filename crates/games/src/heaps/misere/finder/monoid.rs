//! A finite commutative monoid with a P-portion.

use std::sync::OnceLock;

use bouton_core::base::{Budget, Limited, Meter};

use super::bits::Bits;

/// Elements are numbered in the order of their least sums, so 0 is the identity.
pub type Element = u16;

/// A sum of components, from the largest. Sums are ordered as these lists are, so an option comes before its sum.
pub type Sum = Vec<u32>;

/// A component whose image is no product of the images of earlier ones.
pub struct Generator {
    pub component: u32,
    /// The product of its image with each element.
    pub map: Vec<Element>,
}

pub struct Monoid {
    pub generators: Vec<Generator>,
    /// Whether each element is in the P-portion.
    pub losing: Vec<bool>,
    /// For each element, the last generator in its least sum and the element of the rest. The identity's is unused.
    factors: Vec<(usize, Element)>,
    /// Most guesses fail early, and need few of these.
    rows: Vec<OnceLock<Vec<Element>>>,
    partners: Vec<OnceLock<Bits>>,
    _meter: Meter,
}

impl Monoid {
    /// The quotient of no components.
    pub fn trivial(budget: &Budget) -> Limited<Monoid> {
        Monoid::new(Vec::new(), vec![false], budget)
    }

    /// The maps are in the order of their components, and some may be products of earlier ones.
    pub fn new(maps: Vec<Generator>, losing: Vec<bool>, budget: &Budget) -> Limited<Monoid> {
        let order = losing.len();
        let mut meter = budget.meter();
        meter.charge(order * (order + maps.len()) * size_of::<Element>() + order * order / 8)?;
        let mut generators = Vec::new();
        let mut factors = vec![(0, 0)];
        for generator in maps {
            if usize::from(generator.map[0]) < factors.len() {
                continue;
            }
            let mut rest = 0;
            while rest < factors.len() {
                if usize::from(generator.map[rest]) == factors.len() {
                    factors.push((generators.len(), rest as Element));
                }
                rest += 1;
            }
            generators.push(generator);
        }
        let rows = vec![OnceLock::new(); order];
        let partners = vec![OnceLock::new(); order];
        Ok(Monoid { generators, losing, factors, rows, partners, _meter: meter })
    }

    pub fn order(&self) -> usize {
        self.losing.len()
    }

    /// The product of an element with each element.
    #[inline]
    pub fn row(&self, element: Element) -> &[Element] {
        match self.rows[usize::from(element)].get() {
            Some(row) => row,
            None => self.fill_row(element),
        }
    }

    #[cold]
    fn fill_row(&self, element: Element) -> &[Element] {
        let mut row = Vec::with_capacity(self.order());
        row.push(element);
        for &(generator, rest) in &self.factors[1..] {
            row.push(self.generators[generator].map[usize::from(row[usize::from(rest)])]);
        }
        self.rows[usize::from(element)].get_or_init(|| row)
    }

    #[inline]
    pub fn product(&self, one: Element, other: Element) -> Element {
        self.row(one)[usize::from(other)]
    }

    pub fn is_losing(&self, element: Element) -> bool {
        self.losing[usize::from(element)]
    }

    /// The elements whose product with this one is in the P-portion.
    pub(super) fn partners(&self, element: Element) -> &Bits {
        self.partners[usize::from(element)].get_or_init(|| {
            let mut partners = Bits::new(self.order());
            for (other, &product) in self.row(element).iter().enumerate() {
                if self.is_losing(product) {
                    partners.add(other);
                }
            }
            partners
        })
    }

    /// The generators in the least sum with this image, by their places, from the last.
    pub fn word(&self, mut element: Element) -> Vec<usize> {
        let mut word = Vec::new();
        while element != 0 {
            let (generator, rest) = self.factors[usize::from(element)];
            word.push(generator);
            element = rest;
        }
        word
    }

    pub(super) fn least_sum(&self, element: Element) -> Sum {
        self.word(element).into_iter().map(|generator| self.generators[generator].component).collect()
    }
}
