//! Solves two-player games of perfect information, and proves its answers.
//!
//! ```
//! use bouton::{Outcome, Player, Position, Settings, Solve};
//!
//! let position: Position = "domineering 4x4".parse()?;
//! let answer = Solve::new(&position).run(&Settings::new())?;
//! assert_eq!(answer.outcome(), Some(Outcome::Next));
//! assert!(answer.verdict(Player::Left).unwrap().winning_move().is_some());
//!
//! // The answer exists only because the independent checker accepted this proof.
//! let report = bouton::check(answer.proof().unwrap().bytes()).unwrap();
//! assert_eq!(report.claims(), ["left starts, left wins", "right starts, right wins"]);
//! # Ok::<(), bouton::Error>(())
//! ```

#![warn(missing_docs)]

mod answer;
mod arena;
mod batch;
mod board;
mod certificate;
mod cold;
mod compare;
mod copycat;
mod count;
mod crew;
mod domineering;
mod error;
mod evaluate;
mod files;
mod game_graph;
mod games;
mod general;
mod geography;
mod graph;
mod green;
mod heaps;
mod inputs;
mod limits;
mod link;
mod mcgs;
mod mirror;
mod nim;
mod nimbers;
mod opener;
mod output;
#[doc(hidden)]
pub mod page;
mod picture;
mod play;
mod player;
mod point;
mod position;
mod proof;
mod reach;
mod rewrite;
mod rows;
mod ruleset;
mod search;
mod solve;
mod solver;
mod split;
mod store;
mod strategy;
mod threads;
mod together;
mod turns;
mod valuation;
mod value;

pub use answer::{Answer, Verdict};
pub use arena::{
    Arena, ArenaAnswer, ArenaPlay, ArenaTurn, CountMemory, MemoryCensus, Memoryless, Round, SolveArena,
};
pub use batch::Batch;
pub use bouton_check::{Error as CheckError, Report, check, check_on_threads, check_with_parts, show};
pub use certificate::Certificate;
pub use compare::{Compare, Comparison};
pub use count::Count;
pub use error::{BadInput, Error, Limit};
pub use evaluate::Evaluate;
pub use heaps::{FindSequence, HeapRule, Period, Sequence, WythoffTable};
pub use limits::{Progress, Settings};
pub use mcgs::{TestCase, TestResult};
pub use output::Output;
pub use picture::Format;
pub use play::{Advice, Play};
pub use player::{Outcome, Player};
pub use point::{CountPointGames, OppositePair, PointCensus};
pub use position::{Expression, Move, Position, Variables};
pub use proof::{Proof, ProofFormat};
pub use solve::Solve;
#[doc(hidden)]
pub use split::Plan;
pub use strategy::{FindStrategy, Invariant, Strategy, Tree, View};
pub use threads::threads_that_fit;
pub use turns::{CountTurns, Tally, Turns};
pub use valuation::{Details, Valuation};
