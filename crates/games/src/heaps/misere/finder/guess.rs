//! A monoid with an image for each component, which may or may not tell who wins.

use super::bits::Bits;
use super::monoid::{Element, Monoid};

/// Impartial games, numbered from 0, whose options are sums of earlier ones.
pub trait Components {
    fn options(&self, component: u32, visit: impl FnMut(&[u32]));
}

pub struct Guess {
    pub monoid: Monoid,
    pub images: Vec<Element>,
}

impl Guess {
    pub fn image_of(&self, sum: &[u32]) -> Element {
        sum.iter().fold(0, |image, &component| self.monoid.product(self.images[component as usize], image))
    }

    /// The elements beside which some move in the component leads to the P-portion; none if it has no move.
    pub(super) fn wins_beside(&self, components: &impl Components, component: u32) -> Option<Bits> {
        let order = self.monoid.order();
        let mut seen = Bits::new(order);
        let mut wins = None;
        components.options(component, |option| {
            let image = self.image_of(option);
            if !seen.has(image.into()) {
                seen.add(image.into());
                wins.get_or_insert_with(|| Bits::new(order)).add_all(self.monoid.partners(image));
            }
        });
        wins
    }
}
