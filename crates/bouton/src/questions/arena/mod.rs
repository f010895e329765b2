//! Games on a graph in which play can go on for ever: arenas with named positions, and parity games.
//!
//! | file | job |
//! |---|---|
//! | `named`, `condition`, `formula` | arena files, and who wins an endless play |
//! | `backward`, `zielonka`, `plan` | the winners, and strategies with memory |
//! | `rows` | strategies unfolded into a table, which is also the proof |
//! | `repeating` | the same for positions under rules that let play repeat |
//! | `parity` | the files and the solvers of parity games |

mod answer;
pub(super) mod backward;
mod census;
mod condition;
pub(super) mod formula;
pub(super) mod graph;
pub(super) mod input;
mod memoryless;
mod named;
pub(super) mod parity;
pub(super) mod plan;
mod play;
pub(super) mod rows;
mod solve;
pub(super) mod zielonka;

use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use crate::proof::Proof;
pub use answer::{ArenaAnswer, ArenaTurn, Memoryless, Round};
use bouton_core::base::{BadInput, Error, ProofFormat, Settings};
pub use census::{CountMemory, MemoryCensus};
use named::Named;
use parity::Parity;
pub use play::ArenaPlay;
pub use solve::SolveArena;

/// A game on a graph: an arena with named positions or vertices, or a parity game. A clone shares the graph.
///
/// [`str::parse`] reads the text of either kind of file, and opens no other file.
#[derive(Clone, Debug)]
pub struct Arena(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Named(Arc<Named>),
    Parity(Arc<Parity>),
}

impl Arena {
    /// Reads an arena file or a parity game in the format of PGSolver, plain or packed by gzip or bzip2, within the
    /// limits of the settings. Messages call it `name`.
    pub fn read(mut input: impl Read, name: &str, settings: &Settings) -> Result<Arena, Error> {
        Arena::read_from(&mut input, name, settings)
    }

    /// It is not generic, so that the readers are compiled once, and as this crate is.
    fn read_from(input: &mut dyn Read, name: &str, settings: &Settings) -> Result<Arena, Error> {
        let budget = settings.budget(Arc::default());
        let (opening, input) = input::open(input, name)?;
        Ok(Arena(if input::is_parity(&opening) {
            Kind::Parity(parity::read(input, name, &budget)?.into())
        } else {
            Kind::Named(Named::read(input, name, &budget)?.into())
        }))
    }

    /// Whether it is a parity game.
    pub fn is_parity(&self) -> bool {
        matches!(self.0, Kind::Parity(_))
    }

    /// Whether each vertex says who moves there, as in a parity game. Otherwise the players take turns.
    pub fn has_owners(&self) -> bool {
        match &self.0 {
            Kind::Named(named) => named.has_owners(),
            Kind::Parity(_) => true,
        }
    }

    /// Has the checker verify a solution of this parity game, in the format of PGSolver and Oink. A solution that is
    /// wrong or incomplete gives [`Error::Rejected`], with the vertex or the cycle.
    pub fn check_solution(
        self,
        mut solution: impl Read,
        name: &str,
        settings: &Settings,
    ) -> Result<Proof, Error> {
        self.check_solution_from(&mut solution, name, settings)
    }

    fn check_solution_from(
        self,
        solution: &mut dyn Read,
        name: &str,
        settings: &Settings,
    ) -> Result<Proof, Error> {
        let Kind::Parity(parity) = self.0 else {
            return Err(BadInput::new("only a parity game has solution files, and this is an arena").into());
        };
        let budget = settings.budget(Arc::default());
        let choices = parity::read_solution(&parity, input::open(solution, name)?.1, name, &budget)?;
        let proof = parity::proof::write(&parity, &choices, &budget)?;
        drop((parity, choices));
        Proof::check(proof, &[], settings.proof.unwrap_or(ProofFormat::Binary), &budget)
    }
}

impl FromStr for Arena {
    type Err = Error;

    fn from_str(text: &str) -> Result<Arena, Error> {
        Arena::read(text.as_bytes(), "input", &Settings::new())
    }
}
