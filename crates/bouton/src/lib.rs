//! Solves two-player games of perfect information, and proves its answers.
//!
//! # A game of your own
//!
//! A game is its states and its moves. With those it gets everything: who wins, values, sums, strategies, play, and a
//! proof that an independent checker has verified.
//!
//! ```
#![doc = include_str!("../examples/own_game.rs")]
//! ```
//!
//! # The built-in games
//!
//! Their positions are read from the notation of the manual.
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

pub mod catalogue;
mod files;
mod loopy;
pub mod panel;
mod picture;
mod position;
mod proof;
mod questions;
mod reach;

pub use bouton_check::{
    Checker, Error as CheckError, Limit as CheckLimit, Report, check, check_on_threads, check_with_parts,
    show,
};
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use bouton_core::base::set_clock;
pub use bouton_core::base::{
    BadInput, Count, Error, Limit, Outcome, Player, Progress, ProofFormat, Settings, abridged,
    threads_that_fit,
};
pub use bouton_core::diagram::{Diagram, Gesture, Mark, Motion, Role};
pub use bouton_core::game::{About, Edit, Game, Size, Tools};
pub use bouton_core::state::Pack;
pub use bouton_games::heaps::octal::{HeapRule, Period};
pub use bouton_games::kit::graph::Graph6Stream;
pub use files::{Format, Output};
pub use loopy::Smith;
pub use picture::Labels;
pub use position::{Expression, HeldRules, Move, Position, Variables};
pub use proof::{Proof, Verified, verifier, verify, verify_file};
pub use questions::arena::{
    Arena, ArenaAnswer, ArenaPlay, ArenaTurn, CountMemory, MemoryCensus, Memoryless, Round, SolveArena,
};
pub use questions::batch::{AnyValue, Batch};
pub use questions::census::{CountPointGames, OppositePair, PointCensus};
pub use questions::check::check_against;
pub use questions::finding::Finding;
pub use questions::mcgs::{TestCase, TestResult};
pub use questions::misere::{
    CompareMisere, EvaluateMisere, FindQuotient, MisereComparison, MisereValue, Quotient,
};
pub use questions::play::htp::{Htp, HtpReply};
pub use questions::play::{Advice, Ending, Play};
pub use questions::sequence::{Family, FindFamily, FindSequence, Sequence, WythoffTable};
#[doc(hidden)]
pub use questions::solve::Plan;
pub use questions::solve::{Answer, Attempt, Certificate, KnownMoves, PartialAnswer, Solve, Verdict};
pub use questions::strategy::{FindStrategy, Invariant, PackedSolver, Strategy, Tree, View};
pub use questions::synthesis::{CircuitSize, Synthesis, SynthesisGame, Synthesize};
pub use questions::table::{Boards, Column, ListBoards, Row, Tabulate, ValueTable};
pub use questions::turns::{ComparedTurns, CountTurns, Tally, Turns};
pub use questions::values::{
    Compare, Comparison, Details, Evaluate, EvaluateLoopy, Fact, Inspect, Inspection, LoopyValue, Valuation,
    Value,
};
