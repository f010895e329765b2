//! A proof-number search (`tree`) over what `analysis` learns of each position from `connect` (virtual connections),
//! `fill` (dead and captured cells) and `order` (which move first). `walk` goes through the tree, and `record` then
//! writes the proof in the words of `steps`. `answers` is the way in.

mod analysis;
mod answers;
mod bag;
mod circuit;
mod connect;
mod fill;
mod order;
mod record;
mod steps;
mod tree;
mod walk;

pub use analysis::Analyst;
pub use answers::Answers;
pub use record::write_board;
pub use steps::CarrierSteps;
