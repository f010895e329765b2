//! A game's row in the catalogue, and what its reader needs.

use bouton_core::base::{BadInput, Source, quoted};
use bouton_core::diagram::Network;
use bouton_core::game::Term;
use num_bigint::BigUint;

use super::graph::in_file;

const MOST_DIGITS: usize = 100_000;

/// A longer graph is written once in a proof, and named by a tag elsewhere.
const LONGEST_LABEL: usize = 2000;

/// The terms that a summand of a position stands for.
pub type Terms = Result<Vec<Term>, BadInput>;

/// A name that positions may use.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The first word of a summand.
    pub name: &'static str,
    /// Reads a summand, from that word as it was typed and the rest.
    #[doc(hidden)]
    pub read: fn(Source, &str, &str) -> Terms,
    /// Small positions, each without the name. The tests take every one through every question.
    pub examples: &'static [&'static str],
    /// A position, without the name, for the gallery of the page.
    pub showcase: Option<&'static str>,
}

/// Reads a board or a graph from `text`, or from the file that it names.
pub fn board_or_file<T>(
    source: Source,
    text: &str,
    read: impl FnOnce(Source, &str) -> Result<T, BadInput>,
) -> Result<T, BadInput> {
    if text.is_empty() {
        let help =
            "give a size such as `4x5`, rows joined by `/`, or for a graph game edges such as `0-1,1-2`";
        return Err(source.mistake(text, "the board is missing").help(help));
    }
    match text.strip_prefix('@') {
        Some(path) => in_file(source, path, read),
        None => read(source, text),
    }
}

pub fn natural(source: Source, text: &str) -> Result<BigUint, BadInput> {
    if text.len() > MOST_DIGITS {
        return Err(source.mistake(text, format!("this number passes the limit of {MOST_DIGITS} digits")));
    }
    let parsed = text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()));
    parsed.ok_or_else(|| {
        let mistake =
            source.mistake(text, format!("expected a whole number, 0 or more, but found {}", quoted(text)));
        if text.contains(['+', ',']) {
            mistake.help("part heaps by spaces, and put spaces around `+` and `-`")
        } else {
            mistake
        }
    })
}

/// The label of rules that are too long to repeat, from a word for what they are and their text.
pub fn tagged(game: &str, what: &str, text: impl Iterator<Item = u8>) -> String {
    // FNV-1a. The tag only tells the graphs of one sum apart, and the checker gives it no meaning.
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{game} @{what}-{:016x}", text.fold(0xcbf2_9ce4_8422_2325, mix))
}

/// The label of a game on a graph, and what follows the graph in its rules.
pub fn network_label(game: &str, network: &Network, clause: &str) -> String {
    if network.text.len() <= LONGEST_LABEL {
        return format!("{game} {}{clause}", network.text);
    }
    tagged(game, "graph", network.text.bytes().chain(clause.bytes()))
}

/// The line of a proof's head that defines that label.
pub fn network_definition(label: &str, network: &Network, clause: &str) -> String {
    if label.contains('@') {
        format!("ruleset {label} {}{clause}\n", network.text)
    } else {
        format!("ruleset {label}\n")
    }
}
