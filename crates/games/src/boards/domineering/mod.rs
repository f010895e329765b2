//! Domineering, with an engine of its own for normal play. The engine takes any rules that are Domineering's.

mod cuts;
mod engine;
mod engines;
mod frame;
mod learned;
mod packing;
mod ruleset;
mod training;

use std::sync::{Arc, LazyLock};

use bouton_core::base::Source;

use super::rewrite::{Rewrite, Style};
use crate::kit::{Entry, Terms};
pub use engines::ByPackings;
pub use training::train;

pub const ENTRY: Entry =
    Entry { name: "domineering", read, examples: &["3x3", "2x5", "..#/.../#.."], showcase: Some("4x4") };

pub static RULES: LazyLock<Arc<Rewrite>> = LazyLock::new(|| {
    let about = ("Domineering", "Place a domino on two empty cells: Left upright, Right across.");
    Rewrite::built_in(include_str!("domineering.rules"), Style { about: Some(about), ..Style::PLAIN })
});

fn read(source: Source, _: &str, text: &str) -> Terms {
    Ok(vec![RULES.read_term(source, text)?])
}
