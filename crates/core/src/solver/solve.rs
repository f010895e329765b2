//! The solver, which puts each question to a list of engines in turn.

use std::any::Any;
use std::borrow::Cow;

use super::choice::{Choice, choices};
use crate::base::{Budget, Limited, Meter, Player};
use crate::game::{Head, Term};
use crate::proof::{BoardFact, Draft, Log};
use crate::search::{Finding, Search};
use crate::state::State;
use crate::value::{Algebra, Atom, Form};

/// A way to decide sums, or to make them simpler. It looks at what the rules of a sum are, and passes on any other.
pub trait Engine: Sync {
    /// Its part in deciding whether Left wins a sum moving first.
    fn step(&self, solver: &mut Solver, sum: &[Term], effort: Effort) -> Limited<Step>;

    /// Whether Left wins moving first, if it can tell for less than it takes to say why.
    fn wins(&self, _solver: &mut Solver, _sum: &[Term]) -> Limited<Option<bool>> {
        Ok(None)
    }

    /// Its part in finding a winning move, in a sum that Left wins.
    fn winning_move(&self, _solver: &mut Solver, _sum: &[Term]) -> Limited<Moves> {
        Ok(Moves::Pass)
    }

    /// Every winning move with the argument that there are no others, if it has a way round trying each.
    fn all_winning_moves(
        &self,
        _solver: &mut Solver,
        _sum: &[Term],
    ) -> Limited<Option<(Vec<Choice>, Draft)>> {
        Ok(None)
    }

    /// How late it would try the move that leaves `after`, if it would search the sum.
    fn cost(&self, _solver: &mut Solver, _sum: &[Term], _after: &[Term]) -> Limited<Option<i64>> {
        Ok(None)
    }

    /// Roughly how many positions it would search, if it can tell. An engine that can must also `learn`.
    fn expected_positions(&self, _solver: &mut Solver, _sum: &[Term]) -> Limited<Option<f64>> {
        Ok(None)
    }

    /// Takes up facts that an earlier search of this sum has recorded.
    fn learn(&self, _solver: &mut Solver, _sum: &[Term], _facts: &[BoardFact]) -> Limited<()> {
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Only what a lemma or a table says.
    LookUp,
    Search,
}

pub enum Step {
    /// The sum goes to the next engine.
    Pass,
    /// Another sum with the same winner goes to the next engine, for these reasons.
    Reduced(Vec<Term>, Draft),
    Proved(Proved),
    /// The sum is this engine's, and a look-up does not settle it.
    Open,
}

pub enum Moves {
    /// The sum goes to the next engine.
    Pass,
    /// One of these wins, unless Left wins with no move.
    Among(Vec<Choice>),
    /// The move, if one is needed, with a chain of reasons that starts with it.
    Proved(Option<(Choice, Draft)>),
}

/// Whether Left wins moving first, with a chain of reasons for that, or else for her winning the negative moving
/// second.
pub struct Proved {
    pub wins: bool,
    pub chain: Draft,
}

impl Step {
    /// The step of an engine that has taken a sum, and ends a chain with what it found.
    pub fn of(finding: Option<Finding>, mut chain: Draft) -> Step {
        let Some(Finding { wins, reason }) = finding else { return Step::Open };
        chain.reason(reason);
        Step::Proved(Proved { wins, chain })
    }
}

/// What an engine keeps from one question to the next, on one thread.
pub trait Tables: Any + Send {
    fn new(budget: &Budget) -> Self
    where
        Self: Sized;

    /// Gives another thread's solver its own handles on the tables that threads share.
    fn share(&self, _mate: &mut Solver) {}
}

pub struct Solver {
    pub search: Search,
    pub meter: Meter,
    /// In a game that can end in a draw, the player of the rules who is said to win it. Her reasons show that she wins or
    /// draws, and her opponent's that he wins.
    pub draws_go_to: Player,
    engines: &'static [&'static dyn Engine],
    pub(super) tables: Vec<Box<dyn Tables>>,
    /// The solvers of the other threads.
    pub(super) helpers: Vec<Solver>,
}

impl Solver {
    /// The last of the engines must take every sum.
    pub fn new(
        head: &Head,
        engines: &'static [&'static dyn Engine],
        proving: bool,
        budget: &Budget,
    ) -> Limited<Solver> {
        let search = Search::new(head, proving, budget)?;
        Ok(Solver {
            search,
            meter: budget.meter(),
            draws_go_to: Player::Right,
            engines,
            tables: Vec::new(),
            helpers: Vec::new(),
        })
    }

    /// A solver for another thread, over the same tables and log.
    pub(super) fn share(&self) -> Solver {
        Solver {
            search: self.search.share(),
            meter: self.budget().meter(),
            draws_go_to: self.draws_go_to,
            engines: self.engines,
            tables: Vec::new(),
            helpers: Vec::new(),
        }
    }

    /// Lets draws go to this player from now on.
    pub fn favouring(&mut self, player: Player) -> &mut Solver {
        self.draws_go_to = player;
        self
    }

    pub fn budget(&self) -> &Budget {
        self.meter.budget()
    }

    pub fn log(&mut self) -> &mut Log {
        &mut self.search.log
    }

    /// Frees the tables.
    pub fn into_log(self) -> Log {
        self.search.log
    }

    pub fn algebra(&mut self) -> &mut Algebra {
        &mut self.search.parts.algebra
    }

    /// An engine's tables, which are made at the first call, beside those of the general search.
    pub fn tables<T: Tables>(&mut self) -> (&mut T, &mut Search) {
        if !self.tables.iter().any(|tables| (&**tables as &dyn Any).is::<T>()) {
            self.tables.push(Box::new(T::new(self.meter.budget())));
        }
        let found = self.tables.iter_mut().find_map(|tables| (&mut **tables as &mut dyn Any).downcast_mut());
        (found.expect("they have been made"), &mut self.search)
    }

    pub fn solve(&mut self, sum: &[Term]) -> Limited<Proved> {
        Ok(self.decide(sum, Effort::Search)?.expect("a search ends in a verdict or a limit"))
    }

    /// Whether Left wins moving first, with no reasons.
    pub fn wins(&mut self, sum: &[Term]) -> Limited<bool> {
        for engine in self.engines {
            if let Some(wins) = engine.wins(self, sum)? {
                return Ok(wins);
            }
        }
        Ok(self.solve(sum)?.wins)
    }

    pub fn decide(&mut self, sum: &[Term], effort: Effort) -> Limited<Option<Proved>> {
        let mut sum = Cow::Borrowed(sum);
        let mut reasons: Option<Draft> = None;
        for engine in self.engines {
            match engine.step(self, &sum, effort)? {
                Step::Pass => {}
                Step::Reduced(simpler, chain) => {
                    reasons.get_or_insert_default().append(&chain);
                    sum = Cow::Owned(simpler);
                }
                Step::Proved(proved) => {
                    let Some(mut chain) = reasons else { return Ok(Some(proved)) };
                    chain.append(&proved.chain);
                    return Ok(Some(Proved { wins: proved.wins, chain }));
                }
                Step::Open => break,
            }
        }
        Ok(None)
    }

    /// How late the engine that would search `sum` tries the move that leaves `after`.
    pub fn cost(&mut self, sum: &[Term], after: &[Term]) -> Limited<i64> {
        for engine in self.engines {
            if let Some(cost) = engine.cost(self, sum, after)? {
                return Ok(cost);
            }
        }
        Ok(0)
    }

    /// Roughly how many positions a search of the sum takes, if its engine can tell.
    pub fn expected_positions(&mut self, sum: &[Term]) -> Limited<Option<f64>> {
        for engine in self.engines {
            if let Some(positions) = engine.expected_positions(self, sum)? {
                return Ok(Some(positions));
            }
        }
        Ok(None)
    }

    /// Lets the engines take up facts from an earlier search of this sum, whose steps the log has imported.
    pub fn learn(&mut self, sum: &[Term], facts: &[BoardFact]) -> Limited<()> {
        self.engines.iter().try_for_each(|engine| engine.learn(self, sum, facts))
    }

    /// A winning move in a sum that `solve` found won, with a chain of reasons that starts with it; none if Left wins
    /// with no move.
    pub fn winning_move(&mut self, sum: &[Term]) -> Limited<Option<(Choice, Draft)>> {
        for engine in self.engines {
            match engine.winning_move(self, sum)? {
                Moves::Pass => {}
                Moves::Among(candidates) => return self.first_winner(sum, &candidates),
                Moves::Proved(found) => return Ok(found),
            }
        }
        Ok(None)
    }

    /// One of some moves that wins, with a chain of reasons that starts with it.
    pub fn first_winner(&mut self, sum: &[Term], candidates: &[Choice]) -> Limited<Option<(Choice, Draft)>> {
        // The search that found the win has usually left its move in a table.
        for effort in [Effort::LookUp, Effort::Search] {
            for choice in candidates {
                self.meter.tick()?;
                if let Some(Proved { wins: false, chain }) = self.decide(&choice.reply_to(sum), effort)? {
                    let mut reasons = self.write_move(sum, choice)?;
                    reasons.append(&chain);
                    return Ok(Some((choice.clone(), reasons)));
                }
            }
        }
        Ok(None)
    }

    fn write_move(&mut self, sum: &[Term], choice: &Choice) -> Limited<Draft> {
        let mut draft = Draft::default();
        if let Some(size) = sum[choice.term].heap().and(choice.option.heap()) {
            let smaller = self.search.literal_step(&Form::Atom(Atom::nimber(size.clone())))?;
            draft.shrink(choice.term, smaller);
        } else if let Term::Game { state: State::Numbers(numbers), .. } = &choice.option {
            draft.leave(choice.term, numbers);
        } else {
            draft.play(choice.term, choice.index);
        }
        Ok(draft)
    }

    /// Every winning move, with the argument that there are no others.
    pub fn all_winning_moves(&mut self, sum: &[Term]) -> Limited<(Vec<Choice>, Draft)> {
        for engine in self.engines {
            if let Some(found) = engine.all_winning_moves(self, sum)? {
                return Ok(found);
            }
        }
        let all = choices(sum, |_| true)?;
        let mut winning = Vec::new();
        let mut argument = Draft::default();
        argument.replies(all.len());
        for choice in all {
            self.meter.tick()?;
            let reply = self.solve(&choice.reply_to(sum))?;
            argument.verdict(!reply.wins).append(&reply.chain);
            if !reply.wins {
                winning.push(choice);
            }
        }
        Ok((winning, argument))
    }
}
