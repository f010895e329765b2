//! Writing the steps of proofs. `docs/specification/proof-format.md` is the specification.

mod draft;
mod journal;
mod lemma;
mod log;

pub use draft::{Draft, Leaf, Reason, StepId, word, write_number};
pub use journal::BoardFact;
pub use lemma::Lemma;
pub use log::Log;
