//! Impartial games under misère play: quotients, and canonical forms with their genus.

mod engine;
mod finder;
mod followers;
mod forms;
mod of_heaps;
mod presentation;
mod steps;
mod writing;

pub use engine::ByQuotient;
pub use finder::{Element, Finder, Guess, MOST_ORDER, Monoid, USUAL_ORDER};
pub use followers::Followers;
pub use forms::{Form, Forms};
pub use of_heaps::HeapQuotient;
pub use presentation::Presentation;
pub use steps::{by_canonical, by_quotient, canonical_step, listed_quotient_step};
