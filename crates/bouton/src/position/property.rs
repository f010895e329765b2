//! What can be asked of a game when the answer is no game, under CGSuite's names.

use bouton_core::base::Player::{self, Left, Right};
use bouton_core::value::Predicate;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Property {
    Is(Predicate),
    OutcomeClass,
    UptimalExpansion,
    Options(Player),
    SensibleOptions(Player),
    Followers,
    /// Those of one player, or of both.
    Incentives(Option<Player>),
}

const NAMED: [(Property, &str); 10] = [
    (Property::Followers, "Followers"),
    (Property::Incentives(None), "Incentives"),
    (Property::Incentives(Some(Left)), "LeftIncentives"),
    (Property::Options(Left), "LeftOptions"),
    (Property::OutcomeClass, "OutcomeClass"),
    (Property::Incentives(Some(Right)), "RightIncentives"),
    (Property::Options(Right), "RightOptions"),
    (Property::SensibleOptions(Left), "SensibleLeftOptions"),
    (Property::SensibleOptions(Right), "SensibleRightOptions"),
    (Property::UptimalExpansion, "UptimalExpansion"),
];

impl Property {
    pub fn all() -> impl Iterator<Item = (Property, &'static str)> {
        let predicates = Predicate::ALL.iter().map(|&(predicate, name)| (Property::Is(predicate), name));
        NAMED.into_iter().chain(predicates)
    }

    pub fn name(self) -> &'static str {
        Property::all().find(|known| known.0 == self).expect("each property has a name").1
    }

    pub fn is_list(self) -> bool {
        !matches!(self, Property::Is(_) | Property::OutcomeClass | Property::UptimalExpansion)
    }
}
