//! **Outcomes by a monoid** (misère play; after Plambeck and Siegel 2008). Give each component an *image* in a
//! commutative monoid with a subset P, and each sum the product of its components' images. Write X both for a sum and for
//! its image. Say that X *stalls* beside an element z if neither Xz nor X'z, for any option X', is in P.
//!
//! The starter loses a sum exactly if its image is in P, provided that:
//!
//! 1. The identity is outside P, and is the image of each component that has no move.
//! 2. No component h has an option h' and an element z with both hz and h'z in P.
//! 3. No sum with a move stalls beside the identity.
//!
//! The proof is by induction on play. A sum with no move is won, and by 1 it is outside P. Take a sum with a move. If it is
//! in P, then by 2, with z the rest of the sum, no option is; so all are won, and it is lost. If it is outside P, then by 3
//! some option is in P, and so lost.
//!
//! Condition 3 is about infinitely many sums, but is decided by pairs of elements. A move in X + h is a move in X or in h.
//! So X + h stalls beside z exactly if X stalls beside hz and h stalls beside Xz. Take the least set R of pairs such that,
//! for each component h with a move:
//!
//! - (h, z) is in R if h stalls beside z;
//! - (xh, z) is in R if (x, hz) is, and h stalls beside xz.
//!
//! By induction on the number of components, R holds (X, z) whenever X is a sum of one or more components with a move, and
//! stalls beside z. Components with no move change neither image nor options. So 3 holds if R has no pair (x, identity).

use std::collections::BTreeMap;

use super::components::Components;
use super::monoid::{Element, Monoid};
use crate::budget::{Budget, Meter, OVERHEAD};
use crate::error::Checked;

/// For each image, the elements beside which some component with that image and a move stalls.
type Stalls = BTreeMap<Element, Vec<bool>>;

pub fn check(monoid: &Monoid, components: &impl Components, images: &[Element], budget: &Budget) -> Checked {
    ensure!(!monoid.is_losing(0), "the starter wins the empty sum, so the identity is outside the P-portion");
    let mut meter = budget.meter();
    let mut stalls = Stalls::new();
    for (component, &image) in images.iter().enumerate() {
        let options = images_of_options(monoid, components, images, component, &mut meter)?;
        if options.is_empty() {
            ensure!(image == 0, "the image of a component with no move is the identity");
            continue;
        }
        let mut wins = vec![false; monoid.order()];
        for option in options {
            meter.work(monoid.order())?;
            for (wins, &product) in wins.iter_mut().zip(monoid.row(option)) {
                *wins |= monoid.is_losing(product);
            }
        }
        if !stalls.contains_key(&image) {
            // With the lists of factors that are made for it.
            meter.charge(monoid.order() * (size_of::<Vec<Element>>() + 2 * OVERHEAD))?;
        }
        let stalls = stalls.entry(image).or_insert_with(|| vec![false; monoid.order()]);
        for ((stalls, wins), &product) in stalls.iter_mut().zip(wins).zip(monoid.row(image)) {
            let is_losing = monoid.is_losing(product);
            ensure!(!(is_losing && wins), "a sum in the P-portion has an option there");
            *stalls |= !is_losing && !wins;
        }
    }
    check_pairs(monoid, &stalls, &mut meter)
}

/// Each image once.
fn images_of_options(
    monoid: &Monoid,
    components: &impl Components,
    images: &[Element],
    component: usize,
    meter: &mut Meter,
) -> Checked<Vec<Element>> {
    let mut is_found = vec![false; monoid.order()];
    let mut found = Vec::new();
    let mut work = monoid.order();
    components.options(component, |option| {
        let image = option.iter().fold(0, |image, &part| monoid.product(image, images[part]));
        if !std::mem::replace(&mut is_found[usize::from(image)], true) {
            found.push(image);
        }
        work = work.saturating_add(size_of_val(option));
    });
    meter.work(work)?;
    Ok(found)
}

/// The set R, with the pairs whose consequences are still to be added.
struct Pairs<'a> {
    has: Vec<Vec<bool>>,
    open: Vec<(Element, Element)>,
    meter: &'a mut Meter,
}

impl Pairs<'_> {
    #[inline]
    fn add(&mut self, image: Element, beside: Element) -> Checked {
        ensure!(beside != 0, "a sum outside the P-portion has moves, and none of them leads there");
        if std::mem::replace(&mut self.has[usize::from(image)][usize::from(beside)], true) {
            return Ok(());
        }
        self.meter.push(&mut self.open, (image, beside))
    }
}

fn check_pairs(monoid: &Monoid, stalls: &Stalls, meter: &mut Meter) -> Checked {
    let order = monoid.order();
    meter.charge(order.saturating_mul(order))?;
    let mut pairs = Pairs { has: vec![vec![false; order]; order], open: Vec::new(), meter };
    // For each image h and each element w, the z with hz = w.
    let mut factors = Vec::new();
    for (&image, stalls) in stalls {
        let mut of_product = vec![Vec::new(); order];
        for (beside, &product) in (0..=Element::MAX).zip(monoid.row(image)) {
            of_product[usize::from(product)].push(beside);
            if stalls[usize::from(beside)] {
                pairs.add(image, beside)?;
            }
        }
        factors.push((image, stalls, of_product));
    }
    while let Some((sum, product)) = pairs.open.pop() {
        let mut work = 0;
        for (image, stalls, of_product) in &factors {
            let factors = &of_product[usize::from(product)];
            work += 1 + factors.len();
            for &beside in factors {
                if stalls[usize::from(monoid.product(sum, beside))] {
                    pairs.add(monoid.product(sum, *image), beside)?;
                }
            }
        }
        pairs.meter.work(work)?;
    }
    Ok(())
}
