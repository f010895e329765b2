//! What a panel and a turn hold.

use bouton_core::base::Player;
use bouton_core::diagram::{Gesture, Mark, Role};
use bouton_core::game::About;
use serde::Serialize;

/// A position with a player to move, as it is shown.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Turn {
    /// A panel for each summand, or one of text if they are too many.
    pub board: Vec<Panel>,
    /// Who is to move.
    pub mover: Player,
    /// The moves that are listed.
    pub moves: Vec<ListedMove>,
    /// Whether there are moves that are too many to list, and must be typed.
    pub more: bool,
}

/// A move, and how to make it on the board.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ListedMove {
    /// The name by which it is played.
    pub name: String,
    /// None if it has no spots.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on: Option<Clicks>,
}

/// Where a move lies.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Clicks {
    /// The number of its panel, from 0.
    pub panel: usize,
    /// Its spots there.
    #[serde(flatten)]
    pub gesture: Gesture,
}

/// One summand. Nim heaps that stand side by side are one.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Panel<S = Shape> {
    /// What stays the same as play goes on, but for heaps.
    pub shape: S,
    /// For each spot a look, such as `left` or `wall`, perhaps with a colon and a letter to show.
    pub marks: Vec<String>,
    /// Further lines to draw on a graph.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<Line>,
    /// What the looks mean.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub key: Vec<Key>,
}

/// A panel before anything stands on it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Shape {
    /// Its spots.
    #[serde(flatten)]
    pub spots: Spots,
    /// The game's title and rules.
    pub game: About,
    /// Whether the players have exchanged their moves.
    pub negated: bool,
    /// How many terms of the sum it shows, each with a number in the names of moves.
    pub terms: usize,
}

/// How the spots of a panel lie, which also says how they are numbered from 0.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Spots {
    /// Squares, row by row.
    Grid {
        /// How many rows.
        rows: usize,
        /// The name of each column.
        columns: Vec<String>,
    },
    /// The same, with each row half a cell to the right of the last.
    Hexagons {
        /// How many rows.
        rows: usize,
        /// The name of each column.
        columns: Vec<String>,
    },
    /// Counters, heap by heap.
    Heaps {
        /// The heaps.
        heaps: Vec<Heap>,
    },
    /// The vertices, and then the edges.
    Graph {
        /// Neighbours lie about 1 apart.
        vertices: Vec<Vertex>,
        /// The edges.
        edges: Vec<Edge>,
        /// Whether the graph stands on a line.
        ground: bool,
    },
    /// None: the summand has no picture, or is too large for one.
    Text {
        /// How it is written.
        text: String,
    },
}

/// A heap of counters.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Heap {
    /// Its size, in digits.
    pub size: String,
    /// How many counters are shown: none of a large heap.
    pub counters: usize,
}

/// A vertex of a graph.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Vertex {
    /// Its label.
    pub name: String,
    /// How far right and how far down it lies.
    pub at: [f64; 2],
    /// If it is drawn as a bar, how far that reaches to the right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bar: Option<f64>,
}

/// An edge of a graph.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Edge {
    /// What to call it.
    pub name: String,
    /// The numbers of its vertices.
    pub ends: [usize; 2],
    /// How far it bends to one side; for a loop, how many loops lie within it.
    pub bow: f64,
    /// Where it starts and ends, if not at its vertices: each edge on the ground has a foot of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<[[f64; 2]; 2]>,
    /// Whether it leads only from the first end to the second.
    pub arrow: bool,
}

/// A line that is no spot.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// Its corners.
    pub points: Vec<[f64; 2]>,
    /// As for a mark.
    pub look: &'static str,
}

/// What one look means.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Key {
    /// As for a mark.
    pub look: &'static str,
    /// Whether it is the look of a vertex, and not of an edge.
    pub dot: bool,
    /// Its meaning.
    pub text: String,
}

/// Whether the choice at a turn matters.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TurnKind {
    /// There is no move.
    None,
    /// There is one.
    Forced,
    /// There are several, with one verdict.
    Settled,
    /// Some moves do better than others.
    Deciding,
}

impl TurnKind {
    /// The kind of a turn with so many moves, of which so many win or, in a drawn game, draw. None if that is needed,
    /// and not known.
    pub fn of(moves: usize, best: Option<usize>) -> Option<TurnKind> {
        match moves {
            0 => Some(TurnKind::None),
            1 => Some(TurnKind::Forced),
            _ if best? == 0 || best? == moves => Some(TurnKind::Settled),
            _ => Some(TurnKind::Deciding),
        }
    }
}

impl Panel {
    pub(crate) fn new(spots: Spots, marks: Vec<String>, game: About) -> Panel {
        let shape = Shape { spots, game, negated: false, terms: 1 };
        Panel { shape, marks, lines: Vec::new(), key: Vec::new() }
    }

    pub(crate) fn text(text: &str, game: About) -> Panel {
        Panel::new(Spots::Text { text: bouton_core::base::abridged(text, 400) }, Vec::new(), game)
    }
}

/// How a panel shows a mark.
pub(super) fn look(mark: &Mark) -> String {
    match mark.role {
        Role::Empty => "empty".into(),
        Role::Wall => "wall".into(),
        Role::Stone(owner) => owner.to_string(),
        Role::Piece(Some(owner)) => format!("{owner}:{}", mark.symbol),
        Role::Piece(None) => format!("piece:{}", mark.symbol),
        Role::OpenTo(player) => format!("{player}-only"),
    }
}
