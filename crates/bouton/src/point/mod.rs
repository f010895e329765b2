//! The point game on a graph, and Hex, which is the point game on the graph of its board.
//!
//! `rules` makes them rulesets. `engine` solves both: `search` is a proof-number search over what `analysis` learns
//! of each position from `connect` (virtual connections), `fill` (dead and captured cells) and `order` (which move
//! first). `walk` goes through its tree, and `record` then writes the proof.

mod analysis;
mod bag;
mod census;
mod circuit;
mod connect;
mod draw;
mod engine;
mod fill;
mod order;
mod record;
mod routes;
mod rules;
mod search;
mod set;
mod walk;
mod web;

use foldhash::HashMap;

use crate::Player;
use crate::board::{Board, Grid};
use crate::crew::Seat;
use crate::error::Limited;
use crate::limits::Budget;
use crate::position::Term;
use crate::proof::Log;
use crate::search::Finding;
use analysis::Analyst;
pub use census::{CountPointGames, OppositePair, PointCensus};
use engine::Engine;
pub use rules::{PointGame, read_graph, read_hex};
use web::Stones;

/// The codes of `.`, `x` and `o`.
const EMPTY: u8 = 1;
const PIECES: [u8; 2] = [2, 3];

/// A position of a point game, and the player whom a sum of that one term calls Left.
#[derive(Clone, Copy)]
pub struct PointPosition<'a> {
    game: &'a PointGame,
    board: &'a Board,
    mover: usize,
}

impl<'a> PointPosition<'a> {
    pub fn of(sum: &'a [Term]) -> Option<Self> {
        let [Term::Board { rules, negated, board }] = sum else { return None };
        Some(PointPosition { game: rules.point_game()?, board, mover: usize::from(*negated) })
    }

    fn stones(&self) -> Stones<u128> {
        rules::stones(self.board)
    }

    /// The number of the move on an empty cell.
    fn number(&self, cell: usize) -> usize {
        (self.board.with_code(EMPTY) & ((1 << cell) - 1)).count_ones() as usize
    }

    /// The numbers of the likeliest moves, best first, among those that stop the smallest threats.
    pub fn likely_moves(&self, mover: Player) -> Vec<usize> {
        let (web, stones, mover) = (&self.game.web, self.stones(), mover as usize);
        let (mut analyst, open) = (Analyst::default(), self.game.moves(self.board));
        if open == 0 {
            return Vec::new();
        }
        analyst.find_threats(web, stones, mover);
        analyst.find_threats(web, stones, 1 - mover);
        let carriers = analyst.threats.iter().map(|threat| threat.carrier);
        let moves =
            carriers.fold(open, |moves, carrier| if moves & carrier == 0 { moves } else { moves & carrier });
        analyst.rank(web, stones, mover, moves, 0, (0, 0));
        analyst.candidates.iter().map(|candidate| self.number(candidate.cell)).collect()
    }

    /// Who has won already, if anybody has.
    pub fn winner(&self) -> Option<Player> {
        self.game.web.winner(self.stones()).map(|winner| Player::BOTH[winner])
    }
}

/// An engine for each size of board met so far, on the narrowest word that holds it. A point game stands alone in its
/// proof, so one solver never meets two graphs.
pub struct Points {
    narrow: HashMap<Grid, Engine<u64>>,
    wide: HashMap<Grid, Engine<u128>>,
    budget: Budget,
}

/// Evaluates an expression with the engine for a position.
macro_rules! with_engine {
    ($points:expr, $at:expr, |$engine:ident| $work:expr) => {{
        let (Points { narrow, wide, budget }, grid) = ($points, $at.board.grid);
        if grid.area() <= u64::BITS {
            let $engine =
                narrow.entry(grid).or_insert_with(|| Engine::new($at.game.narrowed(grid), grid, budget));
            $work
        } else {
            let $engine =
                wide.entry(grid).or_insert_with(|| Engine::new($at.game.narrowed(grid), grid, budget));
            $work
        }
    }};
}

impl Points {
    pub fn new(budget: &Budget) -> Points {
        Points { narrow: HashMap::default(), wide: HashMap::default(), budget: budget.clone() }
    }

    pub fn decide(&mut self, log: &mut Log, seat: &mut Seat, at: PointPosition) -> Limited<Finding> {
        with_engine!(self, at, |engine| engine.decide(log, seat, at.stones(), at.mover))
    }

    /// The number of a winning move in a position that the mover wins, unless the game is over.
    pub fn winning_move(&mut self, seat: &mut Seat, at: PointPosition) -> Limited<Option<usize>> {
        if at.winner().is_some() {
            return Ok(None);
        }
        let cell = with_engine!(self, at, |engine| engine.winning_cell(seat, at.stones(), at.mover))?;
        Ok(Some(at.number(cell)))
    }
}
