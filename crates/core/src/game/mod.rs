//! What a game is.
//!
//! [`Game`] is the moves and how they look. [`Checkable`] adds what the solver and the checker must agree on; a game
//! that the checker does not know gets it from [`Term::outside`]. [`Rules`] erases both, so that one [`Term`] serves
//! every game.

mod checkable;
mod editor;
mod head;
mod listing;
mod outside;
mod rules;
mod term;
mod theory;
mod traits;

pub use checkable::{Checkable, Footprint, Summand};
pub use editor::{Edit, Editor, Size, Tools};
pub use head::{Claim, Head};
pub use listing::{Listed, Listing, key_rules, read_key};
pub use outside::OutsideRules;
pub use rules::{Played, Rules};
pub use term::{Term, Written, summands};
pub use theory::{Datum, Decision, Explanation, Goal, Invariant, Labeller, Labelling, Nimbers, ShortKeys};
pub use traits::{About, Game};
