//! Each game's title, and its rules in a sentence or two.

use serde_json::{Value, json};

use crate::picture::abridged;
use crate::position::Term;

const GAMES: &[(&str, &str, &str)] = &[
    (
        "amazons",
        "Amazons",
        "Move like a chess queen, then shoot an arrow the same way. Its cell is blocked for good.",
    ),
    ("bridgit", "Bridg-It", "Left secures links to join the two bars. Right cuts links to part them."),
    ("clobber", "Clobber", "Move one of your stones onto a neighbouring enemy stone, and remove it."),
    ("col", "Col", "Colour a vertex that has no neighbour of your own colour."),
    ("cram", "Cram", "Place a domino on two empty cells, either way round."),
    ("domineering", "Domineering", "Place a domino on two empty cells: Left upright, Right across."),
    ("geography", "Geography", "Move the token along an edge, to a vertex where it has not been."),
    ("grundy", "Grundy’s game", "Split a heap into two of different sizes."),
    (
        "hackenbush",
        "Hackenbush",
        "Cut one of your edges, or a dotted one. What no longer reaches the ground falls.",
    ),
    ("hex", "Hex", "Claim a cell. Left joins top and bottom; Right joins the two sides."),
    ("kayles", "Kayles", "Knock down one pin, or two that stand side by side."),
    ("konane", "Konane", "Jump an enemy stone and remove it. Then jump again in a straight line, or stop."),
    ("link", "The link game", "Left secures links to join the two ends. Right cuts links to part them."),
    ("nim", "Nim", "Take any number of counters from one heap."),
    ("node-kayles", "Node Kayles", "Take a vertex, and its neighbours with it."),
    ("nogo", "NoGo", "Place a stone as in Go. Every group, of either colour, must keep a liberty."),
    ("octal", "An octal game", "Take counters from a heap, and perhaps split the rest, as the code allows."),
    (
        "point",
        "The point game",
        "Left claims points to join the two ends. Right deletes points to part them.",
    ),
    ("snort", "Snort", "Colour a vertex that has no neighbour of the other colour."),
    ("subtraction", "A subtraction game", "Take from one heap a number of counters that the rule lists."),
    (
        "toads",
        "Toads and Frogs",
        "Step forward, or jump one opponent. Left’s toads go right; Right’s frogs go left.",
    ),
    ("wythoff", "Wythoff’s game", "Take any number from one heap, or the same number from both."),
];

pub fn game(term: &Term) -> Value {
    let label = match term {
        Term::Board { rules, .. } => rules.name(),
        Term::General { rules, .. } => rules.label(),
        Term::Heap(_) => "nim",
        Term::Form(_) => {
            let rules = "Choose one of your options: Left’s stand before the bar, and Right’s after it.";
            return json!({ "title": "A written game", "rules": rules });
        }
    };
    let name = match label {
        "octal 0.77" => "kayles",
        _ if label.starts_with("green-hackenbush") => "hackenbush",
        "toads-and-frogs" => "toads",
        _ => label.split(' ').next().unwrap_or_default(),
    };
    match GAMES.iter().find(|game| game.0 == name) {
        Some((name @ ("octal" | "subtraction"), title, rules)) => {
            json!({ "title": format!("{title}:{}", abridged(&label[name.len()..], 40)), "rules": rules })
        }
        Some((_, title, rules)) => json!({ "title": title, "rules": rules }),
        None => json!({ "title": name.trim_start_matches('@'), "rules": "" }),
    }
}
