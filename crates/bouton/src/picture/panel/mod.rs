//! A summand as a panel of the page: a shape with numbered spots, a mark on each spot, and the spots that make each move.

pub mod graphs;

use bouton_core::base::{Player, abridged};
use bouton_core::diagram::{Chart, Diagram, Gesture, Mark, Motion, Role, heap_spots};
use bouton_core::game::{About, Term};
use bouton_core::state::{Grid, column_name};
use bouton_games::heaps::nim;
use itertools::Itertools;
use num_bigint::BigUint;
use serde_json::{Value, json};

use crate::position::{Move, Position};

/// A sum of more summands, or a summand of more heaps, is shown as text.
pub const MOST_PANELS: usize = 24;

pub struct Panel {
    /// What stays the same as play goes on, but for heaps.
    pub shape: Value,
    /// For each spot a look, such as `left` or `wall`, perhaps with a colon and a letter to show.
    pub marks: Vec<String>,
    /// What else there is to show: further lines, and a key.
    pub extras: Value,
}

/// The panels of a position.
pub struct Panels<'a> {
    position: &'a Position,
    panels: Vec<Panel>,
}

impl Panel {
    pub fn new(shape: Value, marks: Vec<String>) -> Panel {
        Panel { shape, marks, extras: json!({}) }
    }

    pub fn text(text: &str) -> Panel {
        Panel::new(json!({ "kind": "text", "text": abridged(text, 400) }), Vec::new())
    }

    /// A summand, perhaps as a chart that shows how it is won.
    pub fn of(summand: &[Term], won: Option<Chart>) -> Panel {
        let (panel, about) = match &summand[0] {
            Term::Game { rules, state, .. } => {
                let panel = Panel::of_diagram(won.map_or_else(|| rules.diagram(state), Diagram::Chart));
                (panel.unwrap_or_else(|| Panel::text(&rules.written(state))), rules.about())
            }
            Term::Heap(_) => (heaps(&sizes(summand)), nim::about()),
            Term::Form(form) => {
                let rules = "Choose one of your options: Left’s stand before the bar, and Right’s after it.";
                (Panel::text(&form.to_string()), About::new("A written game", rules))
            }
        };
        let mut panel = panel.about(about);
        panel.shape["negated"] = summand[0].is_negated().into();
        panel
    }

    /// None if there is no picture, or it would be too large.
    fn of_diagram(diagram: Diagram) -> Option<Panel> {
        match diagram {
            Diagram::Heaps(sizes) => Some(heaps(&sizes)),
            Diagram::Squares(grid, marks) => Some(board("grid", grid, &marks)),
            Diagram::Hexagons(grid, marks, _) => Some(board("hexagons", grid, &marks)),
            Diagram::Graph(layout, marks) => graphs::of_layout(&layout, &marks),
            Diagram::Chart(chart) => graphs::of_chart(&chart),
            _ => None,
        }
    }

    pub fn about(mut self, About { title, rules }: About) -> Panel {
        self.shape["game"] = json!({ "title": title, "rules": rules });
        self
    }

    pub fn json(&self) -> Value {
        let mut object = self.extras.clone();
        (object["shape"], object["marks"]) = (self.shape.clone(), json!(self.marks));
        object
    }
}

fn look(mark: &Mark) -> String {
    match mark.role {
        Role::Empty => "empty".into(),
        Role::Wall => "wall".into(),
        Role::Stone(owner) => owner.to_string(),
        Role::Piece(Some(owner)) => format!("{owner}:{}", mark.symbol),
        Role::Piece(None) => format!("piece:{}", mark.symbol),
        Role::OpenTo(player) => format!("{player}-only"),
    }
}

fn board(kind: &str, grid: Grid, marks: &[Mark]) -> Panel {
    let columns = (0..grid.cols()).map(column_name).collect_vec();
    Panel::new(
        json!({ "kind": kind, "rows": grid.rows(), "columns": columns }),
        marks.iter().map(look).collect(),
    )
}

/// The sizes of some Nim heaps.
pub fn sizes(heaps: &[Term]) -> Vec<BigUint> {
    heaps.iter().filter_map(Term::heap).cloned().collect()
}

fn heaps(sizes: &[BigUint]) -> Panel {
    if sizes.len() > MOST_PANELS {
        return Panel::text(&sizes.iter().join(" "));
    }
    let spots = heap_spots(sizes);
    let heaps = sizes.iter().zip(&spots);
    let heaps = heaps
        .map(|(size, spots)| json!({ "size": abridged(&size.to_string(), 24), "counters": spots.len() }));
    let shape = json!({ "kind": "heaps", "heaps": heaps.collect_vec() });
    Panel::new(shape, vec!["counter".into(); spots.last().map_or(0, |last| last.end)])
}

impl<'a> Panels<'a> {
    pub fn new(position: &'a Position) -> Panels<'a> {
        let panels = if position.summands().count() > MOST_PANELS {
            let about = About::new("A sum of games", "Move in any one of them.");
            vec![Panel::text(&position.to_string()).about(about)]
        } else {
            position.summands().map(|summand| Panel::of(summand, None)).collect()
        };
        Panels { position, panels }
    }

    /// The turn of a player who has these moves, and perhaps `more`.
    pub fn turn(&self, mover: Player, moves: &[Move], more: bool) -> Value {
        let board = self.panels.iter().map(Panel::json).collect_vec();
        let moves = moves.iter().unique_by(|played| played.name()).map(|played| self.describe(played));
        json!({ "board": board, "mover": mover.to_string(), "moves": moves.collect_vec(), "more": more })
    }

    /// A move, with its gesture if it can be made on the board.
    fn describe(&self, played: &Move) -> Value {
        let mut object = json!({ "name": played.name() });
        if let Some((panel, Gesture { motion, covers, ways })) = self.gesture(played) {
            let form = match motion {
                Motion::Place => "place",
                Motion::Travel => "travel",
                Motion::Take => "take",
                Motion::Split => "split",
            };
            object["on"] = json!({ "panel": panel, "form": form, "covers": covers, "ways": ways });
        }
        object
    }

    /// The panel of a move, and its gesture there. Nim heaps that stand side by side share a panel.
    fn gesture(&self, played: &Move) -> Option<(usize, Gesture)> {
        let mut term = played.term();
        for (index, summand) in self.position.summands().enumerate() {
            if term < summand.len() {
                self.panels.get(index).filter(|panel| !panel.marks.is_empty())?;
                let earlier = heap_spots(&sizes(&summand[..term])).last().map_or(0, |spots| spots.end);
                return Some((index, played.gesture()?.clone().shifted(earlier)));
            }
            term -= summand.len();
        }
        None
    }
}

/// How many moves a player has, or the most that can be counted.
pub fn mobility(position: &Position, mover: Player) -> usize {
    position.terms.iter().map(|term| term.mobility(mover) as usize).fold(0, usize::saturating_add)
}

/// The kind of a turn with so many moves, of which so many win, if that is known.
pub fn kind(moves: usize, winning: Option<usize>) -> Option<&'static str> {
    match moves {
        0 => Some("none"),
        1 => Some("forced"),
        _ => winning.map(|winning| if winning == 0 || winning == moves { "settled" } else { "deciding" }),
    }
}
