//! Finding a misère quotient, one component after another.
//!
//! A new component first tries each element as its image. If none will do, the guess is refined at the least sum that it
//! gets wrong, until there is none. That need not end, since a quotient may be infinite.

mod bits;
mod guess;
mod monoid;
mod refine;
mod stalls;

use bouton_core::base::{Budget, Limited};

use bits::Bits;
pub use guess::{Components, Guess};
use monoid::Sum;
pub use monoid::{Element, Monoid};
use refine::refined;
use stalls::Stalls;

/// The largest order that an element's number can hold.
pub const MOST_ORDER: usize = Element::MAX as usize;

/// The largest order of a guess, unless the caller says otherwise. A guess may be ten times the quotient that it leads to.
pub const USUAL_ORDER: usize = 10_000;

pub struct Finder {
    /// The quotient of the components so far.
    pub quotient: Guess,
    stalls: Stalls,
    /// No guess may have a larger order.
    most_order: usize,
    budget: Budget,
}

impl Finder {
    pub fn new(most_order: usize, budget: &Budget) -> Limited<Finder> {
        Ok(Finder {
            quotient: Guess { monoid: Monoid::trivial(budget)?, images: Vec::new() },
            stalls: Stalls::new(1, budget)?,
            most_order: most_order.min(MOST_ORDER),
            budget: budget.clone(),
        })
    }

    /// Adds the next component. At a limit the quotient stays that of those before, and no more can be added.
    pub fn add(&mut self, components: &impl Components) -> Limited<()> {
        let component = self.quotient.images.len() as u32;
        let image = match self.quotient.wins_beside(components, component) {
            Some(wins) => self.known_image(component, &wins)?,
            None => Some(0),
        };
        self.quotient.images.push(image.unwrap_or(0));
        if image.is_some() {
            return Ok(());
        }
        let first = refined(&self.quotient, components, &[component], self.most_order, &self.budget);
        self.quotient.images.pop();
        let mut guess = first?;
        loop {
            let mut stalls = Stalls::new(guess.monoid.order(), &self.budget)?;
            let Some(failure) = least_failure(&guess, components, &mut stalls)? else {
                self.quotient = guess;
                self.stalls = stalls;
                return Ok(());
            };
            drop(stalls);
            guess = refined(&guess, components, &failure, self.most_order, &self.budget)?;
        }
    }

    /// The element that can be the image of the next component, if there is one.
    fn known_image(&mut self, component: u32, wins: &Bits) -> Limited<Option<Element>> {
        let monoid = &self.quotient.monoid;
        for image in 0..monoid.order() as Element {
            let may_be =
                monoid.is_losing(image) != wins.has(0) && monoid.partners(image).least_shared(wins).is_none();
            if may_be && self.stalls.add(monoid, component, image, wins)?.is_none() {
                return Ok(Some(image));
            }
        }
        Ok(None)
    }
}

/// The least sum whose outcome is not the one that the guess gives.
fn least_failure(guess: &Guess, components: &impl Components, stalls: &mut Stalls) -> Limited<Option<Sum>> {
    let monoid = &guess.monoid;
    let mut least: Option<Sum> = None;
    for (component, &image) in (0..).zip(&guess.images) {
        if least.as_ref().is_some_and(|sum| sum[0] < component) {
            break;
        }
        let Some(wins) = guess.wins_beside(components, component) else { continue };
        if let Some(beside) = monoid.partners(image).least_shared(&wins) {
            // This sum is called lost, and has a move to another such.
            let mut sum = monoid.least_sum(beside as Element);
            sum.insert(sum.partition_point(|&other| other > component), component);
            least = least.into_iter().chain([sum]).min();
        }
        if let Some(sum) = stalls.add(monoid, component, image, &wins)? {
            return Ok(least.into_iter().chain([sum]).min());
        }
    }
    Ok(least)
}
