//! The engine for *placing games*: a move puts the mover's stone on a playable cell, and she wins by filling one of her
//! sets. Whether rules are such is read off their placed patterns, so it serves a user's rules as it does the built-in ones.
//!
//! The search only asks whether the mover gets her aim, and records nothing. The proof is written afterwards, from what the
//! table still holds.

mod frame;
mod order;
mod record;
mod rules;
mod search;
mod shields;
mod table;
mod turn;

use bouton_core::base::{Budget, Limited, Player};
use bouton_core::game::{Goal, Term};
use bouton_core::proof::Draft;
use bouton_core::solver::{Choice, Effort, Engine, Moves, Proved, Solver, Step, Tables};
use bouton_core::state::Board;

use crate::boards::patterns::Patterns;
use crate::kit::Word;
use frame::Frame;
use record::Recorder;
use search::{Memory, Searcher};
use turn::{Aim, Turn};

pub struct ByPlacing;

/// What is known of the boards with the walls of the last one, on the narrowest word that holds them. A game with a goal
/// stands alone in its proof, so one solver never meets two.
struct Known {
    narrow: Option<Memory<u64>>,
    wide: Option<Memory<u128>>,
    budget: Budget,
}

impl Tables for Known {
    fn new(budget: &Budget) -> Known {
        Known { narrow: None, wide: None, budget: budget.clone() }
    }
}

#[derive(Clone, Copy)]
struct Question<'a> {
    game: &'a Patterns,
    board: &'a Board,
    mover: Player,
    aim: Aim,
    wants_reasons: bool,
}

struct Answer {
    gets: bool,
    /// The number of her move, if she gets her aim by one.
    index: Option<usize>,
    chain: Draft,
}

/// None if the sum is not a position of a placing game.
fn ask(solver: &mut Solver, sum: &[Term], wants_reasons: bool) -> Limited<Option<Answer>> {
    let [term] = sum else { return Ok(None) };
    let Some((game, negated, board)) = term.downcast::<Patterns>() else { return Ok(None) };
    let mover = Player::Left.swapped_if(negated);
    // With no draws the two aims are one. Giving each player the same one always lets the table serve both starters.
    let holder = if game.can_draw() { solver.draws_go_to } else { Player::Right };
    let aim = if mover == holder { Aim::Hold } else { Aim::Win };
    let question = Question { game, board, mover, aim, wants_reasons };
    let (Known { narrow, wide, budget }, search) = solver.tables();
    if board.grid.area() <= u64::BITS {
        answer(question, narrow, search, budget)
    } else {
        answer(question, wide, search, budget)
    }
}

fn answer<W: Word>(
    question: Question,
    memory: &mut Option<Memory<W>>,
    search: &mut bouton_core::search::Search,
    budget: &Budget,
) -> Limited<Option<Answer>> {
    let Question { game, board, mover, aim, wants_reasons } = question;
    if memory.as_ref().is_none_or(|memory| !memory.frame.has_walls_of(board)) {
        let Some(frame) = Frame::new(game, board) else { return Ok(None) };
        *memory = Some(Memory::new(frame, budget)?);
    }
    let Some(memory) = memory else { return Ok(None) };
    let Some(turn) = Turn::of(&memory.frame, board, mover) else { return Ok(None) };
    let mut searcher = Searcher { memory, worker: &mut search.worker };
    let gets = searcher.decide(&turn, aim)?;
    let mut answer = Answer { gets, index: None, chain: Draft::default() };
    if wants_reasons {
        let mut recorder = Recorder { searcher, log: &mut search.log };
        match gets {
            true => answer.index = recorder.success(&turn, aim, &mut answer.chain)?,
            false => recorder.failure(&turn, aim, &mut answer.chain)?,
        }
    }
    Ok(Some(answer))
}

/// How late the search tries the move that leaves `next`, if the game is a placing game.
fn cost(game: &Patterns, board: &Board, mover: Player, next: &Board) -> Option<i64> {
    let frame = Frame::<u128>::new(game, board)?;
    let turn = Turn::of(&frame, board, mover)?;
    let cell = frame.stones_on(next, mover) & turn.empty;
    Some(if cell & turn.threats[0] != 0 {
        i64::MIN
    } else if cell & turn.safe_moves(&frame) == 0 {
        i64::MAX
    } else {
        -i64::from(order::promise(&frame, &turn, &turn.after(&frame, cell)))
    })
}

impl Engine for ByPlacing {
    fn step(&self, solver: &mut Solver, sum: &[Term], _: Effort) -> Limited<Step> {
        let Some(Answer { gets, chain, .. }) = ask(solver, sum, true)? else { return Ok(Step::Pass) };
        Ok(Step::Proved(Proved { wins: gets, chain }))
    }

    fn wins(&self, solver: &mut Solver, sum: &[Term]) -> Limited<Option<bool>> {
        Ok(ask(solver, sum, false)?.map(|answer| answer.gets))
    }

    fn winning_move(&self, solver: &mut Solver, sum: &[Term]) -> Limited<Moves> {
        let Some(Answer { index, chain, .. }) = ask(solver, sum, true)? else { return Ok(Moves::Pass) };
        let choice = index.map(|index| Choice::numbered(sum, 0, index)).transpose()?;
        Ok(Moves::Proved(choice.map(|choice| (choice, chain))))
    }

    fn cost(&self, _: &mut Solver, sum: &[Term], after: &[Term]) -> Limited<Option<i64>> {
        let ([term], [option]) = (sum, after) else { return Ok(None) };
        let Some(((game, negated, board), (_, _, next))) = term.downcast().zip(option.downcast::<Patterns>())
        else {
            return Ok(None);
        };
        Ok(cost(game, board, Player::Left.swapped_if(negated), next))
    }
}
