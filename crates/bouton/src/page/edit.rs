//! Changing a position by a click on a spot, or by a tool such as "add a row".

use itertools::Itertools;
use num_bigint::BigUint;
use serde_json::{Value, json};

use super::heaps;
use super::request::{Failure, RULES, Request, beside};
use crate::Position;
use crate::board::{Board, Grid};
use crate::error::BadInput;
use crate::general::Piles;
use crate::position::Term;
use crate::ruleset::Ruleset;

/// For each summand, what a click does in words, and the things that can be added and removed.
pub fn tools(position: &Position) -> Value {
    let of = |summand: &[Term]| {
        match &summand[0] {
        Term::Board { rules, .. } => match rules.graph() {
            None => json!({ "click": "Click a cell to change it.", "sizes": ["rows", "columns"] }),
            Some(layout) if layout.on_edges => json!({ "click": "Click an edge to change it.", "sizes": [] }),
            Some(_) => json!({ "click": "Click a vertex to change it.", "sizes": [] }),
        },
        Term::General { rules, state, .. } if rules.piles().is_none() => {
            let click = match rules.clicked(state, 0) {
                Some(_) => "Click a vertex to put the token there.",
                None => "Click a link to secure, delete or restore it.",
            };
            json!(rules.chart(state, None, false).map(|_| json!({ "click": click, "sizes": [] })))
        }
        term => json!(heaps::sizes(summand).map(|_| {
            let is_fixed = matches!(term, Term::General { rules, .. } if rules.piles() == Some(Piles::Fixed));
            let sizes = if is_fixed { &[][..] } else { &["heaps"] };
            json!({ "click": "Click a counter to end its heap there, or the last to add one.", "sizes": sizes })
        })),
    }
    };
    position.summands().take(heaps::MOST_HEAPS).map(of).collect()
}

/// The new position: the first of the candidates that the rules allow.
pub fn edit(request: Request) -> Result<String, Failure> {
    let position = request.position()?;
    let nothing = || Failure::from(BadInput::new("nothing else can stand there"));
    let panel = request.number("panel").ok_or_else(nothing)?;
    let summand = position.summands().nth(panel).ok_or_else(nothing)?;
    let candidates = match &summand[0] {
        Term::Board { rules, board, .. } => boards(&**rules, board, request)
            .into_iter()
            .map(|text| format!("{} {text}", name(&**rules)))
            .collect(),
        term @ Term::General { rules, state, .. } if rules.piles().is_none() => {
            let state = request.number("spot").and_then(|spot| rules.clicked(state, spot));
            Vec::from_iter(state.map(|state| written(&[term.in_state(state)])))
        }
        term => Vec::from_iter(heaps::sizes(summand).and_then(|sizes| piles(sizes, request)).map(|sizes| {
            let label = if let Term::General { rules, .. } = term { rules.label() } else { "nim" };
            format!("{label} {}", sizes.iter().format(" "))
        })),
    };
    let mut refusal = None;
    for candidate in candidates {
        let summands = position.summands().enumerate().map(|(index, summand)| {
            let sign =
                [["", "- "], [" + ", " - "]][usize::from(index > 0)][usize::from(summand[0].is_negated())];
            format!("{sign}{}", if index == panel { candidate.clone() } else { written(summand) })
        });
        let text: String = summands.collect();
        match request.read(&text) {
            Ok(_) => return Ok(text),
            Err(error) => refusal = Some(error),
        }
    }
    Err(refusal.map_or_else(nothing, beside("position")))
}

fn name(rules: &dyn Ruleset) -> String {
    if rules.name().starts_with('@') { format!("@{RULES}") } else { rules.name().into() }
}

/// A summand without its sign.
fn written(summand: &[Term]) -> String {
    match &summand[0] {
        Term::Board { rules, board, .. } => format!("{} {}", name(&**rules), rules.spell(board)),
        Term::General { rules, state, .. } => {
            // A long graph has a tag in its label, and stands in full in its definition.
            let (label, definition) = (rules.label(), rules.definition());
            let full = label.split_once(" @").zip(definition.strip_prefix(&format!("ruleset {label}")));
            let label = full.map_or(label.into(), |((name, _), text)| format!("{name}{}", text.trim_end()));
            format!("{label} {}", rules.spell(state)).trim_end().into()
        }
        _ => Position::new(summand.into()).to_string(),
    }
}

fn resized(size: usize, what: &str, request: Request) -> usize {
    match request.text("size") == what {
        true if request.0["more"] == true => size + 1,
        true => size.saturating_sub(1).max(1),
        false => size,
    }
}

fn boards(rules: &dyn Ruleset, board: &Board, request: Request) -> Vec<String> {
    let (grid, codes) = (board.grid, rules.codes());
    let with = |cell: u32, code: u8| {
        let mut board = *board;
        board.set(cell, code);
        board
    };
    if let Some(spot) = request.number("spot") {
        let (skipped, cells) =
            rules.graph().map_or((0, grid.area() as usize), |layout| match layout.on_edges {
                true => (layout.vertices.len(), layout.edges.len()),
                false => (0, layout.vertices.len()),
            });
        let cell = spot.checked_sub(skipped).filter(|&cell| cell < cells).map(|cell| cell as u32);
        let others = |cell: u32| (1..codes).map(move |step| with(cell, (board.get(cell) + step) % codes));
        return cell.into_iter().flat_map(others).map(|board| rules.spell(&board)).collect();
    }
    let (rows, cols) = (grid.rows() as usize, grid.cols() as usize);
    let (height, width) = (resized(rows, "rows", request), resized(cols, "columns", request));
    let larger = Grid::new(height, width).filter(|_| crate::rows::size(&rules.spell(board)).is_none());
    let Some(larger) = larger.filter(|_| rules.graph().is_none()) else {
        return vec![format!("{height}x{width}")];
    };
    let blank = (0..codes).find(|&code| rules.symbol(&with(0, code), 0) == '.').unwrap_or(0);
    let code =
        |(row, col)| if row < rows && col < cols { board.get((row * cols + col) as u32) } else { blank };
    vec![rules.spell(&Board::from_codes(larger, (0..height).cartesian_product(0..width).map(code)))]
}

fn piles(mut sizes: Vec<BigUint>, request: Request) -> Option<Vec<BigUint>> {
    if let Some(spot) = request.number("spot") {
        let (heap, spots) = heaps::spots(&sizes).into_iter().find_position(|spots| spots.contains(&spot))?;
        sizes[heap] = (spot - spots.start + 1 + usize::from(spot + 1 == spots.end)).into();
    }
    sizes.resize(resized(sizes.len(), "heaps", request), 3u8.into());
    Some(sizes)
}
