//! Toads and Frogs, in one row or several.

use std::sync::{Arc, LazyLock};

use bouton_core::base::Source;

use super::rewrite::{Rewrite, Style};
use crate::kit::{Entry, Terms};

pub const ENTRY: Entry =
    Entry { name: "toads", read, examples: &["TT..FF", "T.F./.TF."], showcase: Some("TTT..FFF") };
pub const LONG_ENTRY: Entry = Entry { name: "toads-and-frogs", read, examples: &["T..F"], showcase: None };

pub static RULES: LazyLock<Arc<Rewrite>> = LazyLock::new(|| {
    let about = (
        "Toads and Frogs",
        "Step forward, or jump one opponent. Left’s toads go right; Right’s frogs go left.",
    );
    Rewrite::built_in(
        include_str!("toads.rules"),
        Style { squares: None, pieces: Some(*b"TF"), about: Some(about) },
    )
});

fn read(source: Source, _: &str, text: &str) -> Terms {
    Ok(vec![RULES.read_term(source, text)?])
}
