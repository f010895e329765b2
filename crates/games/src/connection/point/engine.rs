//! The engine for the point game and Hex.

use bouton_core::base::{Budget, Limited, Player};
use bouton_core::game::Term;
use bouton_core::proof::Draft;
use bouton_core::solver::{Effort, Engine, Moves, Solver, Step, Tables, choices};
use bouton_core::state::Grid;
use foldhash::HashMap;

use super::game::{PointGame, move_number, stones};
use super::search::Answers;

pub struct ByConnections;

/// The answers for each size of board met so far, on the narrowest word that holds it. A point game stands alone in its
/// proof, so one solver never meets two graphs.
struct Points {
    narrow: HashMap<Grid, Answers<u64>>,
    wide: HashMap<Grid, Answers<u128>>,
    budget: Budget,
}

impl Tables for Points {
    fn new(budget: &Budget) -> Points {
        Points { narrow: HashMap::default(), wide: HashMap::default(), budget: budget.clone() }
    }
}

/// Evaluates an expression with the answers for a game on a grid.
macro_rules! with_answers {
    ($points:expr, $game:expr, $grid:expr, |$answers:ident| $work:expr) => {{
        let Points { narrow, wide, budget } = $points;
        if $grid.area() <= u64::BITS {
            let $answers =
                narrow.entry($grid).or_insert_with(|| Answers::new($game.narrowed($grid), $grid, budget));
            $work
        } else {
            let $answers =
                wide.entry($grid).or_insert_with(|| Answers::new($game.narrowed($grid), $grid, budget));
            $work
        }
    }};
}

impl Engine for ByConnections {
    fn step(&self, solver: &mut Solver, sum: &[Term], _: Effort) -> Limited<Step> {
        let [term] = sum else { return Ok(Step::Pass) };
        let Some((game, negated, board)) = term.downcast::<PointGame>() else { return Ok(Step::Pass) };
        let mover = Player::Left.swapped_if(negated) as usize;
        let (points, search) = solver.tables();
        let finding = with_answers!(points, game, board.grid, |answers| {
            answers.decide(&mut search.log, &mut search.worker, stones(board), mover)
        })?;
        Ok(Step::of(Some(finding), Draft::default()))
    }

    fn winning_move(&self, solver: &mut Solver, sum: &[Term]) -> Limited<Moves> {
        let [term] = sum else { return Ok(Moves::Pass) };
        let Some((game, negated, board)) = term.downcast::<PointGame>() else { return Ok(Moves::Pass) };
        if game.open(board) == 0 {
            return Ok(Moves::Proved(None));
        }
        let mover = Player::Left.swapped_if(negated) as usize;
        let (points, search) = solver.tables();
        let cell = with_answers!(points, game, board.grid, |answers| {
            answers.winning_cell(&mut search.worker, stones(board), mover)
        })?;
        Ok(Moves::Among(vec![choices(sum, |_| true)?.swap_remove(move_number(board, cell))]))
    }
}
