//! Nim. Its heaps are the nimbers, which the core knows as values, so all that is here is how they are written.

use bouton_core::base::Source;
use bouton_core::game::{About, Term};

use crate::kit::{Entry, Terms, natural};

pub const ENTRY: Entry = Entry { name: "nim", read, examples: &["1 2 3", "4 0 2"], showcase: Some("3 5 7") };

pub fn about() -> About {
    About::new("Nim", "Take any number of counters from one heap.")
}

fn read(source: Source, _: &str, text: &str) -> Terms {
    if text.is_empty() {
        return Err(source.mistake(text, "the heaps are missing").help("try `nim 3 4 5`"));
    }
    text.split_whitespace().map(|heap| natural(source, heap).map(Term::Heap)).collect()
}
