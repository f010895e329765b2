//! The search for any game that is won by a goal, and says itself who has won.

use std::ops::ControlFlow;

use foldhash::HashSet;
use smallvec::SmallVec;

use crate::base::store::{Records, Word};
use crate::base::{Budget, LONGEST_LINE, Limit, Limited, Meter, Player};
use crate::game::{Goal, Listing, Rules, Term};
use crate::proof::{Draft, Leaf, Reason, StepId};
use crate::search::Search;
use crate::solver::choice::Choice;
use crate::solver::solve::{Effort, Engine, Moves, Proved, Solver, Step, Tables};
use crate::state::State;

pub struct ByGoal;

/// A state as its least image, and last a word for the mover and her aim.
type Key = SmallVec<[u32; 10]>;

/// The turns at which the mover fails, each with its step. Where she succeeds, her move leads to one of these.
struct Failures {
    table: Option<Records<1>>,
    meter: Meter,
}

impl Tables for Failures {
    fn new(budget: &Budget) -> Failures {
        Failures { table: None, meter: budget.meter() }
    }
}

#[derive(Clone, Copy)]
struct Turn<'a> {
    state: &'a State,
    mover: Player,
    /// Whether a draw will do for the mover.
    may_draw: bool,
}

/// Whether the mover gets her aim, the number of her move if she does so by one, and why from there on.
#[derive(Clone, Copy)]
struct Why {
    gets: bool,
    index: Option<usize>,
    reason: Reason,
}

impl Why {
    fn write(self, chain: &mut Draft) {
        if let Some(index) = self.index {
            chain.play(0, index);
        }
        chain.reason(self.reason);
    }
}

struct Hunt<'a> {
    rules: &'a Rules,
    goal: &'a dyn Goal,
    failures: &'a mut Records<1>,
    search: &'a mut Search,
    meter: &'a mut Meter,
    listing: Listing,
    /// The turns of the present line, if play may repeat.
    line: Option<HashSet<Key>>,
}

/// None if the sum is not one game with a goal.
fn ask(solver: &mut Solver, sum: &[Term]) -> Limited<Option<(Why, Draft)>> {
    let [Term::Game { rules, negated, state }] = sum else { return Ok(None) };
    let Some(goal) = rules.goal() else { return Ok(None) };
    let mover = Player::Left.swapped_if(*negated);
    let turn = Turn { state, mover, may_draw: goal.can_draw() && solver.draws_go_to == mover };
    let (Failures { table, meter }, search) = solver.tables();
    let failures = match table {
        Some(table) => table,
        None => table.insert(Records::new(meter.budget())?),
    };
    let line = (!rules.always_ends()).then(HashSet::default);
    let mut hunt = Hunt { rules, goal, failures, search, meter, listing: Listing::default(), line };
    let key = hunt.key(turn);
    let why = hunt.attempt(turn, key, 0)?;
    let mut chain = Draft::default();
    why.write(&mut chain);
    Ok(Some((why, chain)))
}

impl Engine for ByGoal {
    fn step(&self, solver: &mut Solver, sum: &[Term], _: Effort) -> Limited<Step> {
        let Some((why, chain)) = ask(solver, sum)? else { return Ok(Step::Pass) };
        Ok(Step::Proved(Proved { wins: why.gets, chain }))
    }

    fn winning_move(&self, solver: &mut Solver, sum: &[Term]) -> Limited<Moves> {
        let Some((why, chain)) = ask(solver, sum)? else { return Ok(Moves::Pass) };
        let choice = why.index.map(|index| Choice::numbered(sum, 0, index)).transpose()?;
        Ok(Moves::Proved(choice.map(|choice| (choice, chain))))
    }

    fn cost(&self, _: &mut Solver, _: &[Term], after: &[Term]) -> Limited<Option<i64>> {
        let [Term::Game { rules, negated, state }] = after else { return Ok(None) };
        Ok(rules.goal().map(|goal| goal.promise(state, Player::Right.swapped_if(*negated))))
    }
}

impl Hunt<'_> {
    fn key(&mut self, turn: Turn) -> Key {
        self.listing.start(0);
        self.rules.list_summands(turn.state, &mut self.listing);
        let mut key = Key::new();
        let mut mover = turn.mover;
        for image in self.listing.summands() {
            key.extend_from_slice(self.listing.key(image));
            mover = if image.symmetric { Player::Left } else { mover.swapped_if(image.negated) };
        }
        key.push(2 * mover as u32 + u32::from(turn.may_draw));
        key
    }

    fn known_failure(&self, key: &Key) -> Option<Reason> {
        let [step] = self.failures.fields(self.failures.find(key)?);
        Some(Reason::Step(StepId(step.get())))
    }

    fn attempt(&mut self, turn: Turn, key: Key, depth: usize) -> Limited<Why> {
        let mut options = Vec::new();
        self.rules.options(turn.state, turn.mover, &mut |option| {
            options.push(option.clone());
            ControlFlow::Continue(())
        });
        if options.is_empty() {
            if !self.goal.is_listed(turn.state) {
                return Err(Limit::Unlisted);
            }
            let gets =
                self.goal.result(turn.state, turn.mover).map_or(turn.may_draw, |winner| winner == turn.mover);
            return Ok(Why { gets, index: None, reason: Reason::Leaf(Leaf::Stuck) });
        }
        let wins = |option: &State| self.goal.winner(option, turn.mover.opponent()) == Some(turn.mover);
        if let Some(index) = options.iter().position(wins) {
            return Ok(Why { gets: true, index: Some(index), reason: Reason::Leaf(Leaf::Stuck) });
        }
        if let Some(reason) = self.known_failure(&key) {
            return Ok(Why { gets: false, index: None, reason });
        }
        if depth >= LONGEST_LINE {
            return Err(Limit::Depth);
        }
        if self.line.as_mut().is_some_and(|line| !line.insert(key.clone())) {
            return Err(Limit::Repetition);
        }
        self.search.worker.poll()?;
        self.meter.node()?;
        let bytes = options.len() * (size_of::<State>() + size_of::<Key>() + size_of::<Why>());
        self.meter.charge(bytes)?;
        let why = self.try_each(turn, &key, &options, depth);
        self.meter.release(bytes);
        if let Some(line) = &mut self.line {
            line.remove(&key);
        }
        why
    }

    fn try_each(&mut self, turn: Turn, key: &Key, options: &[State], depth: usize) -> Limited<Why> {
        let may_draw = self.goal.can_draw() && !turn.may_draw;
        let after = |index: usize| Turn { state: &options[index], mover: turn.mover.opponent(), may_draw };
        let mut order: Vec<(usize, Key)> =
            (0..options.len()).map(|index| (index, self.key(after(index)))).collect();
        order.iter().for_each(|(_, key)| self.failures.expect(key));
        for (index, key) in &order {
            if let Some(reason) = self.known_failure(key) {
                return Ok(Why { gets: true, index: Some(*index), reason });
            }
        }
        order.sort_by_cached_key(|&(index, _)| self.goal.promise(&options[index], turn.mover.opponent()));
        let mut answers = Vec::with_capacity(options.len());
        for (index, key) in order {
            let why = self.attempt(after(index), key, depth + 1)?;
            if !why.gets {
                return Ok(Why { gets: true, index: Some(index), ..why });
            }
            answers.push((index, why));
        }
        answers.sort_unstable_by_key(|&(index, _)| index);
        let mut step = Draft::roomy();
        step.gets(false, may_draw, 1).game_term(
            turn.mover == Player::Left,
            0,
            turn.state,
            self.rules.planes(),
        );
        step.replies(answers.len());
        answers.iter().for_each(|(_, why)| why.write(&mut step));
        let step = self.search.log.push(&step)?;
        self.failures.add(key, [step.0])?;
        Ok(Why { gets: false, index: None, reason: Reason::Step(step) })
    }
}
