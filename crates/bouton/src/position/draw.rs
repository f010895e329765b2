//! Positions as text for a terminal.

use std::fmt::Write;

use itertools::Itertools;

use super::{Move, Position, Term};
use crate::board::{Board, cells, column_name};
use crate::point::PointPosition;
use crate::ruleset::{Layout, Ruleset};

/// Heaps up to this size are drawn as counters.
const TALLEST_DRAWN: u32 = 30;

/// A sum of more terms than this is not drawn.
const MOST_DRAWN: usize = 24;

impl Position {
    /// The boards with their coordinates, and the heaps. In a sum each term has the number that moves give it.
    pub fn diagram(&self) -> String {
        if let Some(board) = PointPosition::of(&self.terms).filter(PointPosition::is_hex) {
            return board.slanted(&[]);
        }
        let mut text = String::new();
        for (index, term) in self.terms.iter().enumerate().filter(|_| self.terms.len() <= MOST_DRAWN) {
            let label = if self.terms.len() > 1 { format!("{}: ", index + 1) } else { String::new() };
            let _ = match term {
                Term::Board { rules, negated, board } => {
                    let role = if *negated { ", with the players' moves exchanged" } else { "" };
                    if !label.is_empty() || *negated {
                        let _ = writeln!(text, "  {label}{}{role}", rules.name());
                    }
                    text.write_str(&match rules.graph() {
                        Some(layout) => graph(&**rules, layout, board),
                        None => grid(&**rules, board),
                    })
                }
                Term::Heap(size) => {
                    let count = u32::try_from(size).ok().filter(|&count| count <= TALLEST_DRAWN).unwrap_or(0);
                    writeln!(
                        text,
                        "{}",
                        format!("  {label}heap of {size:<2} {}", "|".repeat(count as usize)).trim_end()
                    )
                }
                Term::Form(form) => writeln!(text, "  {label}{form}"),
                Term::General { rules, negated, state } => {
                    let role = if *negated { ", with the players' moves exchanged" } else { "" };
                    let name = crate::picture::abridged(rules.label(), 60);
                    write!(text, "  {label}{name}{role}\n{}", rules.diagram(state))
                }
            };
        }
        text
    }

    /// The position after one of its moves.
    pub fn after(&self, played: &Move) -> Position {
        let term =
            |(index, term): (usize, &Term)| if index == played.term { &played.option } else { term }.clone();
        Position {
            terms: self.terms.iter().enumerate().map(term).collect(),
            operations: self.operations.clone(),
            readings: self.readings.clone(),
        }
    }
}

fn grid(rules: &dyn Ruleset, board: &Board) -> String {
    let cols = board.grid.cols();
    let width = column_name(cols - 1).len() + 1;
    let mut text = (0..cols).fold(" ".repeat(5), |text, col| format!("{text}{:>width$}", column_name(col)));
    for cell in 0..board.grid.area() {
        if cell % cols == 0 {
            let _ = write!(text, "\n{:>5}", cell / cols + 1);
        }
        let _ = write!(text, "{:>width$}", rules.symbol(board, cell));
    }
    text + "\n"
}

/// The edges of each colour, or each vertex with its symbol and its neighbours.
fn graph(rules: &dyn Ruleset, layout: &Layout, board: &Board) -> String {
    if layout.on_edges {
        let line = |(symbol, colour)| {
            let edges = cells(board.live()).filter(|&edge| rules.symbol(board, edge) == symbol);
            let names = edges.map(|edge| layout.cell_name(edge)).join(" ");
            if names.is_empty() { names } else { format!("    {colour:<6} {names}\n") }
        };
        return [('x', "blue"), ('o', "red"), ('.', "green")].map(line).concat();
    }
    let width = layout.vertices.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let line = |vertex: u32| {
        let here = vertex as usize;
        let others = layout.edges.iter().filter(|ends| ends.contains(&here)).map(|[a, b]| a + b - here);
        let names = others.sorted().dedup().map(|other| &layout.vertices[other]).join(" ");
        let next_to = if names.is_empty() { names } else { format!("  next to {names}") };
        format!("    {:>width$} {}{next_to}\n", layout.vertices[here], rules.symbol(board, vertex))
    };
    cells(board.live()).map(line).collect()
}
