//! A game in progress.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use bouton::{CheckError, Error, Format, Player};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::errors::Raise;
use crate::found::Shown;
use crate::notation::Notation;
use crate::proofs::Source;
use crate::questions::{or_draw, player};
use crate::work::Work;

#[pyclass(frozen, module = "bouton._native")]
pub struct Play(Mutex<bouton::Play>);

impl Play {
    /// Waiting here, with the GIL, would block the thread that has the game.
    fn game(&self) -> PyResult<MutexGuard<'_, bouton::Play>> {
        self.0.try_lock().map_err(|_| PyRuntimeError::new_err("another thread is using this game"))
    }
}

#[pymethods]
impl Play {
    #[new]
    fn new(py: Python, position: Notation, first: &str, misere: bool) -> PyResult<Play> {
        let position = py.detach(|| position.position()).or_raise()?;
        Ok(Play(bouton::Play::new(position, player(first)?, misere).into()))
    }

    #[staticmethod]
    fn from_proof(py: Python, work: &Work, proof: Source, first: Option<&str>) -> PyResult<Play> {
        let first = first.map(player).transpose()?;
        let job = || Ok::<_, CheckError>(bouton::Play::from_proof(work.watched(proof.open()?), first));
        Ok(Play(work.run(py, job)?.or_raise()?.or_raise()?.into()))
    }

    fn position(&self) -> PyResult<String> {
        Ok(self.game()?.position().to_string())
    }

    fn diagram(&self) -> PyResult<String> {
        Ok(self.game()?.position().diagram())
    }

    fn draw(&self, name: PathBuf, labels: Shown) -> PyResult<String> {
        let format = Format::of_file(name, bouton::Position::FORMATS).or_raise()?;
        self.game()?.position().render_with(format, labels.into()).or_raise()
    }

    fn mover(&self) -> PyResult<String> {
        Ok(self.game()?.mover().to_string())
    }

    fn moves(&self) -> PyResult<Vec<String>> {
        self.game()?.moves().or_raise()
    }

    /// The winner, and a move that wins or keeps a draw.
    fn advice(&self, py: Python, work: &Work) -> PyResult<(String, Option<String>)> {
        let game = &mut *self.game()?;
        let job = || -> Result<(Option<Player>, _), Error> {
            let advice = game.advice(&work.settings)?;
            Ok((
                game.winner(&work.settings)?,
                advice.winning_move().or(advice.drawing_move()).map(|won| won.name().to_string()),
            ))
        };
        work.run(py, job)?.map(|(winner, name)| (or_draw(winner), name)).or_raise()
    }

    /// The winner and the reason, if the game is over.
    fn ending(&self) -> PyResult<Option<(String, String)>> {
        Ok(self.game()?.ending().map(|ending| (or_draw(ending.winner), ending.reason)))
    }

    fn stubborn_move(&self) -> PyResult<Option<String>> {
        Ok(self.game()?.stubborn_move().or_raise()?.map(|chosen| chosen.name().into()))
    }

    fn play(&self, name: &str) -> PyResult<String> {
        Ok(self.game()?.play(name).or_raise()?.name().into())
    }

    fn undo(&self) -> PyResult<bool> {
        Ok(self.game()?.undo())
    }
}
