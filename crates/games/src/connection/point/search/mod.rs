//! A proof-number search (`tree`) over what `analysis` learns of each position from `connect` (virtual connections),
//! `fill` (dead and captured cells) and `order` (which move first), and what `precedents` and `experience` keep of
//! the positions that are settled. `walk` goes through the tree, and `record` then writes the proof in the words of
//! `steps`. `answers` is the way in.

mod analysis;
mod answers;
mod bag;
mod circuit;
mod connect;
mod experience;
mod fill;
mod guess;
mod order;
mod precedents;
mod record;
mod steps;
mod tree;
mod walk;

pub use analysis::Analyst;
pub use answers::{Graph, Oracle, oracle};
pub use steps::{CarrierSteps, write_board};
