//! The engine for the point game and Hex.

use bouton_core::base::{Budget, Limited, Player};
use bouton_core::game::Term;
use bouton_core::proof::{Draft, Reason};
use bouton_core::search::Finding;
use bouton_core::solver::{Choice, Effort, Engine, Moves, Solver, Step, Tables};
use foldhash::HashMap;

use super::game::{PointGame, stones};
use super::hex::HexBoard;
use super::search::{Graph, Oracle, oracle};
use super::set::{Set, Wide};
use super::web::{LEFT, RIGHT, Stones};

pub struct ByConnections;

/// The oracle for each size of board met so far. A point game stands alone in its proof, so one solver never meets
/// two graphs.
struct Oracles {
    by_size: HashMap<[usize; 2], Box<dyn Oracle>>,
    budget: Budget,
}

impl Tables for Oracles {
    fn new(budget: &Budget) -> Oracles {
        Oracles { by_size: HashMap::default(), budget: budget.clone() }
    }
}

impl Oracles {
    fn of(&mut self, turn: &Turn) -> &mut dyn Oracle {
        &mut **self.by_size.entry(turn.size).or_insert_with(|| oracle(turn.size, turn.graph, &self.budget))
    }
}

/// A sum that is one point game.
struct Turn<'a> {
    size: [usize; 2],
    graph: Option<Graph<'a>>,
    stones: Stones<Wide>,
    mover: usize,
}

impl Turn<'_> {
    fn of(sum: &[Term]) -> Option<Turn<'_>> {
        let [term] = sum else { return None };
        let mover = Player::Left.swapped_if(term.is_negated()) as usize;
        if let Some(board) = HexBoard::of(term) {
            return Some(Turn { size: board.size(), graph: None, stones: board.stones(), mover });
        }
        let (game, _, board) = term.downcast::<PointGame>()?;
        let size = [board.grid.rows() as usize, board.grid.cols() as usize];
        Some(Turn { size, graph: game.wiring(), stones: stones(board).map(Set::widened), mover })
    }
}

impl Engine for ByConnections {
    fn step(&self, solver: &mut Solver, sum: &[Term], _: Effort) -> Limited<Step> {
        let Some(turn) = Turn::of(sum) else { return Ok(Step::Pass) };
        let (oracles, search) = solver.tables::<Oracles>();
        let (win, step) =
            oracles.of(&turn).decide(&mut search.log, &mut search.worker, turn.stones, turn.mover)?;
        let finding = Finding { wins: win.player == turn.mover, reason: Reason::Step(step) };
        Ok(Step::of(Some(finding), Draft::default()))
    }

    fn winning_move(&self, solver: &mut Solver, sum: &[Term]) -> Limited<Moves> {
        let Some(turn) = Turn::of(sum) else { return Ok(Moves::Pass) };
        if sum[0].mobility(Player::Left) == 0 {
            return Ok(Moves::Proved(None));
        }
        let (oracles, search) = solver.tables::<Oracles>();
        let cell = oracles.of(&turn).winning_cell(&mut search.worker, turn.stones, turn.mover)?;
        let empty = !(turn.stones[LEFT] | turn.stones[RIGHT]);
        Ok(Moves::Among(vec![Choice::numbered(sum, 0, empty.rank(cell))?]))
    }
}
