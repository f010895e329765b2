//! The questions about impartial games under misère play.

use bouton::{CompareMisere, EvaluateMisere, FindQuotient};
use pyo3::prelude::*;
use serde_json::json;

use crate::errors::Raise;
use crate::found::Found;
use crate::notation::Notation;
use crate::work::Work;

#[pyfunction]
pub fn misere_value(py: Python, work: &Work, position: Notation) -> PyResult<Found> {
    let job = || EvaluateMisere::new(&position.position()?).run(&work.settings);
    Found::of(py, work.run(py, job)?.or_raise()?)
}

#[pyfunction]
pub fn misere_compare(py: Python, work: &Work, g: Notation, h: Notation) -> PyResult<Found> {
    let job = || CompareMisere::new(&g.position()?, &h.position()?).run(&work.settings);
    Found::of(py, work.run(py, job)?.or_raise()?)
}

/// `text` is what may be a rule, and `game` the same as a position. It adds the fields `text` and `limit`.
#[pyfunction]
pub fn quotient(
    py: Python,
    work: &Work,
    text: &str,
    game: Notation,
    to: Option<u64>,
    max_order: Option<usize>,
) -> PyResult<Found> {
    let job = || {
        let question = FindQuotient::read(text, to, |_| game.position())?;
        question.max_order(max_order.unwrap_or(FindQuotient::USUAL_ORDER)).run(&work.settings)
    };
    let quotient = work.run(py, job)?.or_raise()?;
    let text = json!(quotient.to_string());
    let limit = json!(quotient.limit().map(|limit| format!("{limit:?}").to_lowercase()));
    Ok(Found::of(py, quotient)?.with_field("text", text).with_field("limit", limit))
}
