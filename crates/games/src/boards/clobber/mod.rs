//! Clobber, on a board that opens chequered.

use std::sync::{Arc, LazyLock};

use bouton_core::base::Source;

use super::rewrite::{Rewrite, Style};
use crate::kit::{Entry, Terms};

pub const ENTRY: Entry =
    Entry { name: "clobber", read, examples: &["2x3", "xo.xxo", "xo./oox"], showcase: Some("3x4") };

pub static RULES: LazyLock<Arc<Rewrite>> = LazyLock::new(|| {
    let about = ("Clobber", "Move one of your stones onto a neighbouring enemy stone, and remove it.");
    Rewrite::built_in(
        include_str!("clobber.rules"),
        Style { squares: Some(*b"xo"), about: Some(about), ..Style::PLAIN },
    )
});

fn read(source: Source, _: &str, text: &str) -> Terms {
    Ok(vec![RULES.read_term(source, text)?])
}
