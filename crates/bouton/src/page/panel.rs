//! A summand as a panel: a shape with numbered spots, a mark on each spot, and the spots that make each move.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{about, graphs, heaps};
use crate::board::{Board, column_name};
use crate::picture::abridged;
use crate::position::Term;
use crate::ruleset::Ruleset;
use crate::{Certificate, Move, Position};

/// A sum of more summands is shown as text.
const MOST_PANELS: usize = 24;

pub struct Panel {
    /// What stays the same as play goes on, but for heaps.
    pub shape: Value,
    /// For each spot a look, such as `left` or `wall`, perhaps with a colon and a letter to show.
    pub marks: Vec<String>,
    /// The names that moves give the spots.
    pub names: Vec<String>,
    /// What else there is to show: further lines, and a key.
    pub extras: Value,
}

/// How a move is shown, and made.
pub struct Gesture {
    /// `place` fills the spots, `travel` goes through them, `take` removes them and `split` cuts before one.
    pub form: &'static str,
    pub covers: Vec<usize>,
    /// Each is a series of spots to click.
    pub ways: Vec<Vec<usize>>,
}

/// The panels of a position.
pub struct Panels<'a> {
    position: &'a Position,
    pub panels: Vec<Panel>,
}

impl Panel {
    pub fn new(shape: Value, marks: Vec<String>, names: Vec<String>) -> Panel {
        Panel { shape, marks, names, extras: json!({}) }
    }

    pub fn text(text: &str) -> Panel {
        Panel::new(json!({ "kind": "text", "text": abridged(text, 400) }), Vec::new(), Vec::new())
    }

    pub fn of(summand: &[Term], certificate: Option<&Certificate>) -> Panel {
        let mut panel = match &summand[0] {
            Term::Board { rules, board, .. } => match rules.graph() {
                Some(layout) => graphs::of_board(&**rules, layout, board),
                None => grid(&**rules, board),
            },
            Term::Form(form) => Panel::text(&form.to_string()),
            Term::General { rules, state, .. } if rules.piles().is_none() => {
                let chart =
                    certificate.map_or_else(|| rules.chart(state, None, true), |held| held.chart(true));
                let panel = chart.as_ref().map_or_else(|| graphs::of_bush(&**rules, state), graphs::of_chart);
                panel.unwrap_or_else(|| Panel::text(&rules.written(state)))
            }
            _ => heaps::panel(&heaps::sizes(summand).unwrap_or_default()),
        };
        panel.shape["game"] = about::game(&summand[0]);
        panel.shape["negated"] = summand[0].is_negated().into();
        panel
    }

    pub fn json(&self) -> Value {
        let mut object = self.extras.clone();
        (object["shape"], object["marks"]) = (self.shape.clone(), json!(self.marks));
        object
    }

    /// The spot with this name, or else those whose names it joins by hyphens.
    fn named(&self, name: &str) -> Option<Vec<usize>> {
        let find = |name: &str| self.names.iter().position(|known| known == name);
        let cells = name.split('=').next().unwrap_or_default();
        find(name).map(|spot| vec![spot]).or_else(|| cells.split('-').map(find).collect())
    }
}

pub fn look(rules: &dyn Ruleset, symbol: char) -> String {
    let is_own = rules.name().starts_with('@');
    match symbol {
        '.' => "empty".into(),
        '#' | '_' => "wall".into(),
        'x' => "left".into(),
        'o' => "right".into(),
        _ if is_own => format!("piece:{symbol}"),
        'T' => "left:T".into(),
        'F' => "right:F".into(),
        'l' => "left-only".into(),
        'r' => "right-only".into(),
        _ => format!("piece:{symbol}"),
    }
}

fn grid(rules: &dyn Ruleset, board: &Board) -> Panel {
    let (grid, kind) = (board.grid, if rules.name() == "hex" { "hex" } else { "grid" });
    let columns = (0..grid.cols()).map(column_name).collect_vec();
    Panel::new(
        json!({ "kind": kind, "rows": grid.rows(), "columns": columns }),
        (0..grid.area()).map(|cell| look(rules, rules.symbol(board, cell))).collect(),
        (0..grid.area()).map(|cell| grid.cell_name(cell)).collect(),
    )
}

impl<'a> Panels<'a> {
    pub fn new(position: &'a Position) -> Panels<'a> {
        let panels = match position.summands().nth(MOST_PANELS) {
            Some(_) => {
                let mut panel = Panel::text(&position.to_string());
                panel.shape["game"] =
                    json!({ "title": "A sum of games", "rules": "Move in any one of them." });
                vec![panel]
            }
            None => position.summands().map(|summand| Panel::of(summand, None)).collect(),
        };
        Panels { position, panels }
    }

    pub fn json(&self) -> Value {
        self.panels.iter().map(Panel::json).collect()
    }

    /// A move, with its gesture if it can be made on the board.
    pub fn describe(&self, played: &Move) -> Value {
        let mut object = json!({ "name": played.name() });
        if let Some((panel, Gesture { form, covers, ways })) = self.gesture(played) {
            object["on"] = json!({ "panel": panel, "form": form, "covers": covers, "ways": ways });
        }
        object
    }

    fn gesture(&self, played: &Move) -> Option<(usize, Gesture)> {
        let mut term = played.term;
        let (index, summand) = self
            .position
            .summands()
            .find_position(|summand| term.checked_sub(summand.len()).map(|later| term = later).is_none())?;
        let panel = self.panels.get(index).filter(|panel| !panel.marks.is_empty())?;
        if heaps::sizes(summand).is_some() {
            return Some((index, heaps::gesture(summand, term, &played.option)?));
        }
        let name = played.name();
        let covers =
            panel.named(if self.position.terms.len() > 1 { name.split_once(':')?.1 } else { name })?;
        // Cells that are alike before and after, as a domino's are, may be clicked in any order.
        let alike = |term: &Term| match term {
            Term::Board { board, .. } if covers.len() > 1 => {
                covers.iter().map(|&cell| board.get(cell as u32)).all_equal()
            }
            _ => true,
        };
        if !(alike(&summand[0]) && alike(&played.option)) {
            return Some((index, Gesture { form: "travel", ways: vec![covers.clone()], covers }));
        }
        let ways = covers.iter().copied().permutations(covers.len()).take(24).collect();
        Some((index, Gesture { form: "place", covers, ways }))
    }
}
