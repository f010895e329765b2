//! A summand as a panel of the page: a shape with numbered spots, a mark on each spot, and the spots that make each move.

mod data;
pub mod graphs;

use bouton_core::base::{Limited, Player, abridged};
use bouton_core::diagram::{Chart, Diagram, MOST_COUNTERS, Mark, heap_spots};
use bouton_core::game::{About, Term};
use bouton_core::state::{Grid, column_name};
use bouton_games::heaps::nim;
use itertools::Itertools;
use num_bigint::BigUint;

use crate::position::{Move, Position, heap_sizes};
use data::look;
pub use data::{Clicks, Edge, Heap, Key, Line, ListedMove, Panel, Shape, Spots, Turn, TurnKind, Vertex};

/// A sum of more summands, or a summand of more heaps, is shown as text.
const MOST_PANELS: usize = 24;

/// The moves of a term that has more are typed, not listed.
const MOST_LISTED: usize = 2500;

impl Panel {
    /// A summand, perhaps as a chart that shows how it is won.
    pub(crate) fn of(summand: &[Term], won: Option<Chart>) -> Panel {
        let mut panel = match &summand[0] {
            Term::Game { rules, state, .. } => {
                let diagram = won.map_or_else(|| rules.diagram(state), Diagram::Chart);
                let drawn = of_diagram(diagram, rules.about());
                drawn.unwrap_or_else(|| Panel::text(&rules.written(state), rules.about()))
            }
            Term::Heap(_) => heaps(&heap_sizes(summand), nim::about()),
            Term::Form(form) => {
                let rules = "Choose one of your options: Left’s stand before the bar, and Right’s after it.";
                Panel::text(&form.to_string(), About::new("A written game", rules))
            }
        };
        panel.shape.negated = summand[0].is_negated();
        panel.shape.terms = summand.len();
        panel
    }
}

/// None if there is no picture, or it would be too large.
fn of_diagram(diagram: Diagram, game: About) -> Option<Panel> {
    let columns = |grid: Grid| (0..grid.cols()).map(column_name).collect();
    let board = |spots, marks: &[Mark], game| Some(Panel::new(spots, marks.iter().map(look).collect(), game));
    match diagram {
        Diagram::Heaps(sizes) => Some(heaps(&sizes, game)),
        Diagram::Squares(grid, marks) => {
            board(Spots::Grid { rows: grid.rows() as usize, columns: columns(grid) }, &marks, game)
        }
        Diagram::Hexagons(grid, marks, _) => {
            board(Spots::Hexagons { rows: grid.rows() as usize, columns: columns(grid) }, &marks, game)
        }
        Diagram::Graph(layout, marks) => graphs::of_layout(&layout, &marks, game),
        Diagram::Chart(chart) => graphs::of_chart(&chart, game),
        _ => None,
    }
}

fn heaps(sizes: &[BigUint], game: About) -> Panel {
    if sizes.len() > MOST_PANELS {
        return Panel::text(&sizes.iter().join(" "), game);
    }
    let spots = heap_spots(sizes);
    let mut heaps = Vec::new();
    for (size, spots) in sizes.iter().zip(&spots) {
        heaps.push(Heap { size: abridged(&size.to_string(), 24), counters: spots.len() });
    }
    let counters = spots.last().map_or(0, |last| last.end);
    Panel::new(Spots::Heaps { heaps }, vec!["counter".into(); counters], game)
}

impl Turn {
    /// The turn with all its moves, but for those of a term that has too many.
    pub(crate) fn of(position: &Position, mover: Player) -> Limited<Turn> {
        let mut moves = Vec::new();
        let mut more = false;
        for (index, term) in position.terms.iter().enumerate() {
            let most = if term.heap().is_some() { MOST_COUNTERS } else { MOST_LISTED };
            if moves.len() > MOST_LISTED || term.mobility(mover) as usize > most && !term.is_board() {
                more = true;
            } else {
                moves.extend(position.moves_in(mover, index)?);
            }
        }
        Ok(Turn { more, ..Turn::with_moves(position, mover, &moves) })
    }

    /// The turn with these moves alone.
    pub(crate) fn with_moves(position: &Position, mover: Player, moves: &[Move]) -> Turn {
        let board = if position.summands().count() > MOST_PANELS {
            let about = About::new("A sum of games", "Move in any one of them.");
            vec![Panel::text(&position.to_string(), about)]
        } else {
            position.summands().map(|summand| Panel::of(summand, None)).collect()
        };
        let listed =
            |played: &Move| ListedMove { name: played.name().into(), on: clicks(position, &board, played) };
        let moves = moves.iter().unique_by(|played| played.name()).map(listed).collect();
        Turn { board, mover, moves, more: false }
    }
}

/// The panel of a move, and its gesture there. Nim heaps that stand side by side share a panel.
fn clicks(position: &Position, board: &[Panel], played: &Move) -> Option<Clicks> {
    let mut term = played.term();
    for (panel, summand) in position.summands().enumerate() {
        if term < summand.len() {
            if board.get(panel)?.marks.is_empty() {
                return None;
            }
            let earlier = heap_spots(&heap_sizes(&summand[..term])).last().map_or(0, |spots| spots.end);
            return Some(Clicks { panel, gesture: played.gesture()?.clone().shifted(earlier) });
        }
        term -= summand.len();
    }
    None
}
