//! `bouton._native`: the compiled part of the Python package. `bouton/_native.pyi` describes it, and the package's
//! Python modules make the public interface of it.

mod arenas;
mod cluster;
mod errors;
mod found;
mod htp;
mod misere;
mod notation;
mod play;
mod proofs;
mod questions;
mod rules;
mod search;
mod small;
mod table;
mod tables;
mod work;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use bouton::{Format, Output, Position};
use pyo3::prelude::*;

use errors::Raise;
use found::Shown;
use notation::Notation;

/// Runs the command line.
#[pyfunction]
fn main(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = bouton_cli::run(words.into_iter());
        let _ = std::io::stdout().flush();
        status
    })
}

/// Raises the mistake in an expression, if it has one.
#[pyfunction]
fn validate(py: Python, text: Notation) -> PyResult<()> {
    py.detach(|| text.expression().map(drop)).or_raise()
}

#[pyfunction]
fn is_impartial(py: Python, text: Notation) -> bool {
    py.detach(|| text.position().is_ok_and(|position| position.is_impartial()))
}

#[pyfunction]
fn diagram(py: Python, text: Notation) -> PyResult<String> {
    py.detach(|| text.position().map(|position| position.diagram())).or_raise()
}

/// The text of a picture with this name.
#[pyfunction]
fn draw(py: Python, text: Notation, name: PathBuf, labels: Shown) -> PyResult<String> {
    py.detach(|| text.position()?.render_with(Format::of_file(name, Position::FORMATS)?, labels.into()))
        .or_raise()
}

#[pyfunction]
fn subdivide(py: Python, text: Notation) -> PyResult<String> {
    py.detach(|| text.position()?.subdivision()).or_raise()
}

/// Writes a file whole or not at all.
#[pyfunction]
fn write(py: Python, path: PathBuf, bytes: &[u8]) -> PyResult<()> {
    py.detach(|| Output::new(path)?.write(bytes)).or_raise()
}

#[pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use super::{
        arenas::{ArenaPlay, Solved, check_solution, synth},
        cluster::{Plan, check_part, part},
        diagram, draw,
        found::Found,
        htp::Htp,
        is_impartial, main,
        misere::{misere_compare, misere_value, quotient},
        notation::validate_rules,
        play::Play,
        proofs::{Report, check, show, verify},
        questions::{
            census_memory, census_point, compare, evaluate, family, inspect, is_family, sequence,
            sequence_of_graph, solve, strategy, sweep, test_file, turns,
        },
        rules::{Handle, Rules},
        small::Small,
        subdivide,
        tables::{list_boards, value_table},
        validate,
        work::{Work, threads},
        write,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
