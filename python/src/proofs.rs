//! Checking and showing proofs.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::{Raise, Rejected};
use crate::work::Work;

/// A text in memory or in a file.
#[derive(FromPyObject)]
pub enum Source {
    Bytes(PyBackedBytes),
    File(PathBuf),
}

impl Source {
    /// What messages call it.
    pub fn name(&self, otherwise: &str) -> String {
        if let Source::File(path) = self { path.display().to_string() } else { otherwise.into() }
    }

    pub fn open(&self) -> io::Result<Box<dyn Read + Send + '_>> {
        Ok(match self {
            Source::Bytes(bytes) => Box::new(&bytes[..]),
            Source::File(path) => Box::new(
                File::open(path).map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?,
            ),
        })
    }
}

#[pyclass(frozen, module = "bouton._native")]
pub struct Report(pub bouton::Report);

#[pymethods]
impl Report {
    #[getter]
    fn json(&self) -> String {
        self.0.to_json()
    }

    #[getter]
    fn text(&self) -> String {
        self.0.to_string()
    }

    #[getter]
    fn game_graphs(&self) -> Vec<&str> {
        self.0.game_graphs().collect()
    }
}

/// Checks the parts in order, and then the proof, which must be about the game if one is given.
#[pyfunction]
pub fn check(
    py: Python,
    work: &Work,
    proof: Source,
    parts: Vec<Source>,
    game: Option<Source>,
) -> PyResult<Report> {
    let checker = work.checker();
    let job = || -> PyResult<bouton::Report> {
        let mut accepted = Vec::new();
        for part in &parts {
            accepted
                .push(checker.check_with_parts(work.watched(part.open().or_raise()?), &accepted).or_raise()?);
        }
        let input = work.watched(proof.open().or_raise()?);
        let Some(game) = &game else { return checker.check_with_parts(input, &accepted).or_raise() };
        let input = (input, &*proof.name("the proof"));
        let game = (game.open().or_raise()?, &*game.name("the game"));
        match bouton::check_against(&checker, input, game, &accepted, &work.settings) {
            Err(bouton::Error::Rejected(why)) => Err(bouton::CheckError::Rejected(why)).or_raise(),
            checked => checked.or_raise(),
        }
    };
    work.run(py, job)?.map(Report)
}

/// The statement that the verified checker finds true, and its seconds.
#[pyfunction]
pub fn verify(py: Python, work: &Work, proof: Source) -> PyResult<(String, f64, usize)> {
    let verified = work.run(py, || match &proof {
        Source::Bytes(bytes) => bouton::verify(&bytes[..], &work.settings),
        Source::File(path) => bouton::verify_file(path, &work.settings),
    })?;
    if let Err(bouton::Error::Rejected(why)) = verified {
        return Err(Rejected::new_err(why));
    }
    let verified = verified.or_raise()?;
    Ok((verified.statement().into(), verified.time().as_secs_f64(), verified.unverified_figures()))
}

#[pyfunction]
pub fn show(py: Python, work: &Work, proof: Source) -> PyResult<String> {
    let mut text = Vec::new();
    work.run(py, || bouton::show(work.watched(proof.open()?), &mut text))?.or_raise()?;
    Ok(String::from_utf8_lossy(&text).into())
}
