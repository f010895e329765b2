//! Arenas, parity games and synthesis.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use bouton::{Arena, ArenaAnswer, Error, Format, SolveArena, Synthesis, SynthesisGame, Synthesize};
use pyo3::prelude::*;

use crate::errors::{Raise, Rejected};
use crate::found::Found;
use crate::proofs::{Report, Source};
use crate::questions::{or_draw, player};
use crate::work::Work;

/// A solved arena.
#[pyclass(frozen, module = "bouton._native")]
pub struct Solved(Arc<ArenaAnswer>);

#[pymethods]
impl Solved {
    #[new]
    fn new(
        py: Python,
        work: &Work,
        source: Source,
        win: Option<&str>,
        memoryless: bool,
        explain: bool,
    ) -> PyResult<Solved> {
        let input = source.open().or_raise()?;
        let started = Instant::now();
        let job = || {
            let arena = Arena::read(input, &source.name("the arena"), &work.settings)?;
            let question = win.into_iter().try_fold(SolveArena::new(arena), SolveArena::win)?;
            question.memoryless(memoryless).explain(explain).run(&work.rest(started))
        };
        Ok(Solved(work.run(py, job)?.or_raise()?.into()))
    }

    fn found(&self, py: Python) -> PyResult<Found> {
        let found = Found::new(py, self.0.to_json(), self.0.proof())?;
        let answer = self.0.clone();
        Ok(found
            .with_files(ArenaAnswer::FORMATS, move |format, view| answer.render_with(format, false, view)))
    }

    /// The pictures of the product with memory, and the proof of what Left wins with no memory.
    fn more(&self, py: Python) -> PyResult<Found> {
        let proof = self.0.memoryless().and_then(|found| found.proof());
        let answer = self.0.clone();
        let found = Found::new(py, "{}".into(), proof)?;
        Ok(found.with_files(ArenaAnswer::FORMATS, move |format, view| answer.render_with(format, true, view)))
    }

    fn winner(&self, position: &str, first: &str) -> PyResult<String> {
        self.0.winner(position, player(first)?).map(or_draw).or_raise()
    }

    fn solution(&self, py: Python) -> Option<String> {
        py.detach(|| self.0.solution())
    }

    fn play(&self, position: Option<&str>, first: &str) -> PyResult<ArenaPlay> {
        Ok(ArenaPlay(bouton::ArenaPlay::new(&self.0, position, player(first)?).or_raise()?.into()))
    }
}

#[pyclass(frozen, module = "bouton._native")]
pub struct ArenaPlay(Mutex<bouton::ArenaPlay>);

impl ArenaPlay {
    fn game(&self) -> MutexGuard<'_, bouton::ArenaPlay> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl ArenaPlay {
    /// The position, the mover, the winner, and what the winner remembers.
    fn turn(&self) -> (String, String, String, Option<String>) {
        let game = self.game();
        let turn = game.turn();
        (turn.position().into(), turn.mover().to_string(), or_draw(turn.winner()), game.memory())
    }

    fn moves(&self) -> Vec<String> {
        self.game().moves()
    }

    fn best_move(&self) -> Option<String> {
        self.game().best_move()
    }

    fn stubborn_move(&self) -> Option<String> {
        self.game().stubborn_move()
    }

    fn play(&self, name: &str) -> PyResult<String> {
        self.game().play(name).or_raise()
    }

    fn is_at_goal(&self) -> bool {
        self.game().is_at_goal()
    }

    fn undo(&self) -> bool {
        self.game().undo()
    }
}

#[pyfunction]
pub fn check_solution(py: Python, work: &Work, game: Source, solution: Source) -> PyResult<Report> {
    let input = game.open().or_raise()?;
    let claimed = solution.open().or_raise()?;
    let started = Instant::now();
    let job = || {
        let arena = Arena::read(input, &game.name("the game"), &work.settings)?;
        arena.check_solution(claimed, &solution.name("the solution"), &work.rest(started))
    };
    match work.run(py, job)? {
        Err(Error::Rejected(why)) => Err(Rejected::new_err(why)),
        checked => checked.map(|proof| Report(proof.report().clone())).or_raise(),
    }
}

/// The proof has the format that a file with this name would have.
#[pyfunction]
pub fn synth(py: Python, work: &Work, source: Source, name: &str) -> PyResult<Found> {
    let format = Format::of_file(name, Synthesis::FORMATS).or_raise()?;
    let input = source.open().or_raise()?;
    let started = Instant::now();
    let job = || {
        let game = SynthesisGame::read(input, &source.name("the game"), &work.settings)?;
        Synthesize::new(game).format(format).run(&work.rest(started))
    };
    Found::of(py, work.run(py, job)?.or_raise()?)
}
