//! Listing boards, and the values of many positions with one proof.

use bouton::{Column, ListBoards, Position, Tabulate};
use pyo3::prelude::*;

use crate::errors::{BadInput, Raise};
use crate::found::Found;
use crate::notation::Notation;
use crate::work::Work;

#[pyfunction]
pub fn list_boards(py: Python, work: &Work, frame: Notation, negatives: bool) -> PyResult<Vec<String>> {
    let job = || ListBoards::new(&frame.expression()?).negatives(negatives).run(&work.settings);
    Ok(work.run(py, job)?.or_raise()?.lines().collect())
}

/// Each position comes with the text that its row shows.
#[pyfunction]
pub fn value_table(
    py: Python,
    work: &Work,
    positions: Vec<(String, Notation)>,
    sort: Option<&str>,
    top: Option<usize>,
) -> PyResult<Found> {
    let column = match sort {
        None => None,
        Some("mean") => Some(Column::Mean),
        Some("temperature") => Some(Column::Temperature),
        Some(other) => {
            return Err(BadInput::new_err(format!("sort is \"temperature\" or \"mean\", not {other:?}")));
        }
    };
    let job = || {
        let mut question = Tabulate::new();
        for (text, notation) in &positions {
            question.add(text, Position::try_from(&notation.expression()?)?)?;
        }
        question.run(&work.settings)
    };
    let mut table = work.run(py, job)?.or_raise()?;
    if let Some(column) = column {
        table.sort_by(column);
    }
    table.truncate(top.unwrap_or(usize::MAX));
    Found::of(py, table)
}
