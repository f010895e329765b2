//! Cram, which is Domineering with the same moves for both players.

use std::sync::{Arc, LazyLock};

use bouton_core::base::Source;

use super::rewrite::{Rewrite, Style};
use crate::kit::{Entry, Terms};

pub const ENTRY: Entry =
    Entry { name: "cram", read, examples: &["2x4", "3x3", "..#./...."], showcase: Some("4x5") };

pub static RULES: LazyLock<Arc<Rewrite>> = LazyLock::new(|| {
    let about = ("Cram", "Place a domino on two empty cells, either way round.");
    Rewrite::built_in(include_str!("cram.rules"), Style { about: Some(about), ..Style::PLAIN })
});

fn read(source: Source, _: &str, text: &str) -> Terms {
    Ok(vec![RULES.read_term(source, text)?])
}
