//! `bouton._native`: the compiled part of the Python package. `bouton/_native.pyi` describes it, and the package's
//! Python modules make the public interface of it.

mod arenas;
mod cluster;
mod errors;
mod found;
mod play;
mod proofs;
mod questions;
mod rules;
mod table;
mod work;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use bouton::{Expression, Format, Output, Position};
use pyo3::prelude::*;

use errors::Raise;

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
fn validate(py: Python, text: &str) -> PyResult<()> {
    py.detach(|| text.parse::<Expression>().map(drop)).or_raise()
}

#[pyfunction]
fn is_impartial(py: Python, text: &str) -> bool {
    py.detach(|| text.parse().is_ok_and(|position: Position| position.is_impartial()))
}

#[pyfunction]
fn diagram(py: Python, text: &str) -> PyResult<String> {
    py.detach(|| text.parse().map(|position: Position| position.diagram())).or_raise()
}

/// The text of a picture with this name.
#[pyfunction]
fn draw(py: Python, text: &str, name: PathBuf) -> PyResult<String> {
    py.detach(|| text.parse::<Position>()?.render(Format::of_file(name, found::PICTURES)?)).or_raise()
}

#[pyfunction]
fn subdivide(py: Python, text: &str) -> PyResult<String> {
    py.detach(|| text.parse::<Position>()?.subdivision()).or_raise()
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
        arenas::{ArenaPlay, Solved, check_solution},
        cluster::{Plan, part},
        diagram, draw,
        found::Found,
        is_impartial, main,
        play::Play,
        proofs::{Report, check, show, verify},
        questions::{
            census_memory, census_point, compare, evaluate, sequence, sequence_of_graph, solve, strategy,
            sweep, test_file, turns,
        },
        rules::{Handle, Rules},
        subdivide, validate,
        work::{Work, threads},
        write,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
