//! Positions as text for a terminal.

use std::fmt::Write;

use bouton_core::base::abridged;
use bouton_core::diagram::{Diagram, Layout, Mark, Role};
use bouton_core::game::{Rules, Term};
use bouton_core::state::{Grid, State, column_name};
use bouton_games::connection::point::hex::HexBoard;
use itertools::Itertools;
use num_bigint::BigUint;

use crate::position::{Position, short_opening};

/// Heaps up to this size are drawn as counters, and more heaps than this are only counted.
const TALLEST_DRAWN: usize = 30;

/// A sum of more terms than this is not drawn.
const MOST_DRAWN: usize = 24;

impl Position {
    /// The boards with their coordinates, and the heaps. In a sum each term has the number that moves give it.
    pub fn diagram(&self) -> String {
        let mut text = String::new();
        if self.terms.len() > MOST_DRAWN {
            return text;
        }
        for (index, term) in self.terms.iter().enumerate() {
            let label = if self.terms.len() > 1 { format!("{}: ", index + 1) } else { String::new() };
            let _ = match term {
                Term::Game { rules, negated, state } => {
                    // A board alone speaks for itself.
                    let is_board = term.is_board() || HexBoard::of(term).is_some();
                    if !(is_board && label.is_empty() && !negated) {
                        let role = if *negated { ", with the players' moves exchanged" } else { "" };
                        let _ = writeln!(text, "  {label}{}{role}", abridged(short_opening(rules), 60));
                    }
                    text.write_str(&game(rules, state))
                }
                Term::Heap(size) => writeln!(text, "  {label}{}", heap(size)),
                Term::Form(form) => writeln!(text, "  {label}{form}"),
            };
        }
        text
    }
}

fn game(rules: &Rules, state: &State) -> String {
    if let Some(summary) = rules.summary(state) {
        return summary;
    }
    match rules.diagram(state) {
        Diagram::Heaps(sizes) if sizes.is_empty() => "    no heaps\n".into(),
        Diagram::Heaps(sizes) if sizes.len() > TALLEST_DRAWN => format!("    {} heaps\n", sizes.len()),
        Diagram::Heaps(sizes) => sizes.iter().map(|size| format!("    {}\n", heap(size))).collect(),
        Diagram::Squares(grid, marks) => squares(grid, &marks),
        Diagram::Hexagons(grid, marks, _) => slanted(grid, &marks, &[]),
        Diagram::Graph(layout, marks) if layout.on_edges => edges(&layout, &marks),
        Diagram::Graph(layout, marks) => vertices(&layout, &marks),
        _ => format!("    {}\n", abridged(&rules.spell(state), 100)),
    }
}

fn heap(size: &BigUint) -> String {
    let counters = usize::try_from(size).ok().filter(|&count| count <= TALLEST_DRAWN).unwrap_or(0);
    format!("heap of {size:<2} {}", "|".repeat(counters)).trim_end().into()
}

fn squares(grid: Grid, marks: &[Mark]) -> String {
    let width = column_name(grid.cols() - 1).len() + 1;
    let mut text = " ".repeat(5);
    for col in 0..grid.cols() {
        let _ = write!(text, "{:>width$}", column_name(col));
    }
    for (row, marks) in marks.chunks(grid.cols() as usize).enumerate() {
        let _ = write!(text, "\n{:>5}", row + 1);
        for mark in marks {
            let _ = write!(text, "{:>width$}", mark.symbol);
        }
    }
    text + "\n"
}

/// A board with each row half a cell to the right of the last, and `*` on some cells.
pub(crate) fn slanted(grid: Grid, marks: &[Mark], starred: &[usize]) -> String {
    let half = column_name(grid.cols() - 1).len();
    let cols = grid.cols() as usize;
    let mut text = " ".repeat(5 - half);
    for col in 0..grid.cols() {
        let _ = write!(text, "{:>1$}", column_name(col), 2 * half);
    }
    for (cell, mark) in marks.iter().enumerate() {
        if cell % cols == 0 {
            let _ = write!(text, "\n{:>1$}", cell / cols + 1, 5 + half * (cell / cols));
        }
        let symbol = if starred.contains(&cell) { '*' } else { mark.symbol };
        let _ = write!(text, "{symbol:>0$}", 2 * half);
    }
    text + "\n"
}

/// The edges of each colour.
fn edges(layout: &Layout, marks: &[Mark]) -> String {
    let mut text = String::new();
    for (symbol, colour) in [('x', "blue"), ('o', "red"), ('.', "green")] {
        let edges = marks.iter().positions(|mark| mark.symbol == symbol);
        let names = edges.map(|edge| layout.cell_name(edge as u32)).join(" ");
        if !names.is_empty() {
            let _ = writeln!(text, "    {colour:<6} {names}");
        }
    }
    text
}

/// Each vertex with its symbol and its neighbours.
fn vertices(layout: &Layout, marks: &[Mark]) -> String {
    let width = layout.vertices[..marks.len()].iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let mut text = String::new();
    for (here, mark) in marks.iter().enumerate().filter(|(_, mark)| mark.role != Role::Wall) {
        let others = layout.edges.iter().filter(|ends| ends.contains(&here)).map(|[a, b]| a + b - here);
        let names = others.sorted().dedup().map(|other| &layout.vertices[other]).join(" ");
        // A vertex with no mark stands for a set.
        let relation = if marks.len() < layout.vertices.len() { "in" } else { "next to" };
        let next_to = if names.is_empty() { names } else { format!("  {relation} {names}") };
        let _ = writeln!(text, "    {:>width$} {}{next_to}", layout.vertices[here], mark.symbol);
    }
    text
}
