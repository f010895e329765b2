//! The search over whole boards.
//!
//! Each player has a frame in which she is vertical, and a board is kept in both. The search says whether the
//! player to move wins, and gives a reason in the winner's frame.

mod leaves;
mod record;
mod table;

use std::sync::atomic::Ordering::Relaxed;

use super::cut::{Cut, Planner};
use super::frame::{Cells, Frame};
use super::order::Order;
use super::ruleset::Ruleset;
use super::strips::Strips;
use bouton_core::base::{Budget, Limit, Limited, Meter, store};
use bouton_core::proof::{Draft, Leaf, Reason};
use bouton_core::search::{Finding, Search};
use bouton_core::state::{Grid, MOST_CELLS};
use leaves::Miss;
pub use table::Tables;
use table::words;

/// How many positions a thread searches before it adds them to the common count.
const BATCH: u64 = 256;

/// A board and whose turn it is.
#[derive(Clone, Copy)]
pub struct Turn<C> {
    /// The mover's frame; the opponent's is the other.
    pub side: usize,
    /// The empty cells in the mover's frame, and in the opponent's.
    pub ours: C,
    pub theirs: C,
}

/// Why the winner wins: her move if it is her turn and she needs one, then perhaps a cut, then a reason.
#[derive(Clone, Copy)]
pub struct Why<C> {
    pub mover_wins: bool,
    /// The top cell of the move, or no cell.
    pub top: C,
    pub cut: Option<Cut<C>>,
    pub reason: Reason,
}

impl<C: Cells> Why<C> {
    pub fn loss(reason: Reason) -> Self {
        Why { mover_wins: false, top: C::zero(), cut: None, reason }
    }
}

enum Stop {
    Limit(Limit),
    /// Deeper strips are now allowed, and may settle boards near the root.
    Restart,
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Stop {
        Stop::Limit(limit)
    }
}

pub struct Engine<C> {
    pub(super) frames: [Frame<C>; 2],
    rules: Ruleset,
    /// On a square board the players share one planner and one table.
    planners: Vec<Planner>,
    pub(super) tables: Tables,
    /// The open moves of the turns on the current line, by their ranks; and for each of their moves, what has
    /// been tried against it and its answer.
    moves: Vec<i32>,
    misses: Vec<Option<Miss<C>>>,
    pub(super) answers: Vec<Why<C>>,
    /// By the number of empty cells, the move that last led to a packing.
    pub(super) killers: [C; MOST_CELLS / 2 + 1],
    pub(super) draft: Draft,
    /// The positions that all threads had searched when this one last added its own, and its own since.
    nodes: u64,
    unshared: u64,
    restart_at: u64,
    pub(super) meter: Meter,
    orders: [Order<C>; 2],
}

impl<C: Cells> Engine<C> {
    pub fn new(grid: Grid, rules: Ruleset, tables: Tables, budget: &Budget) -> Self {
        let frames = [grid, grid.transposed()].map(Frame::new);
        let distinct = &frames[..if grid.rows() == grid.cols() { 1 } else { 2 }];
        Engine {
            planners: distinct
                .iter()
                .map(|frame| Planner::new(frame, Strips::new(frame.cols, rules, budget)))
                .collect(),
            nodes: tables.nodes.load(Relaxed),
            tables,
            frames,
            rules,
            moves: Vec::new(),
            misses: Vec::new(),
            answers: Vec::new(),
            killers: [C::zero(); _],
            draft: Draft::default(),
            unshared: 0,
            restart_at: 0,
            meter: budget.meter(),
            orders: frames.each_ref().map(Order::new),
        }
    }

    /// The place of a side's planner and table.
    pub(super) fn place(&self, side: usize) -> usize {
        side & (self.planners.len() - 1)
    }

    pub(super) fn planner(&mut self, side: usize) -> &mut Planner {
        let place = self.place(side);
        &mut self.planners[place]
    }

    pub fn play(&self, turn: Turn<C>, top: C) -> Turn<C> {
        let frame = &self.frames[turn.side];
        Turn {
            side: 1 - turn.side,
            ours: turn.theirs ^ self.orders[turn.side].turned(top),
            theirs: turn.ours ^ frame.dominoes(top),
        }
    }

    fn turn(&self, side: usize, empty: u128) -> Turn<C> {
        Turn { side, ours: C::truncate(empty), theirs: C::truncate(self.frames[side].grid.transpose(empty)) }
    }

    pub fn decide(
        &mut self,
        search: &mut Search,
        side: usize,
        empty: u128,
        deep: bool,
    ) -> Limited<Option<Finding>> {
        let turn = self.turn(side, empty);
        let Some(mut why) = (if deep { Some(self.solve(search, turn)?) } else { self.recall(turn) }) else {
            return Ok(None);
        };
        if why.mover_wins {
            // The caller will look for the winning move, so leave it in the table.
            why = self.with_move(search, turn, why)?;
            let next = self.play(turn, why.top);
            let step = self.loss_step(search, next, why)?;
            self.remember(next, C::zero(), step)?;
            why = Why { cut: None, reason: Reason::Step(step), ..why };
        }
        Ok(Some(Finding { wins: why.mover_wins, reason: Reason::Step(self.record(search, turn, why)?) }))
    }

    /// A win by a cut names no move; some move within a strip keeps the win.
    fn with_move(&mut self, search: &mut Search, turn: Turn<C>, why: Why<C>) -> Limited<Why<C>> {
        let Some(cut) = why.cut.filter(|_| why.top.is_zero()) else { return Ok(why) };
        for top in self.frames[turn.side].moves(turn.ours).each() {
            let after = self.play(turn, top).theirs;
            if let Some(reason) = self.exact(search, turn.side, after, cut, false)? {
                return Ok(Why { top, reason, ..why });
            }
        }
        unreachable!("a sum that is won moving first has a winning move")
    }

    fn solve(&mut self, search: &mut Search, turn: Turn<C>) -> Limited<Why<C>> {
        loop {
            for planner in &mut self.planners {
                while planner.strips.deepens_at() <= self.nodes + self.unshared {
                    planner.strips.deepen()?;
                }
            }
            self.restart_at =
                self.planners.iter().map(|planner| planner.strips.deepens_at()).fold(u64::MAX, u64::min);
            self.moves.clear();
            self.misses.clear();
            self.answers.clear();
            match self.search(search, turn, true, false, None) {
                Ok(why) => return Ok(why.expect("only what can wait is put off")),
                Err(Stop::Limit(limit)) => return Err(limit),
                Err(Stop::Restart) => {}
            }
        }
    }

    /// Counts positions searched.
    fn count(&mut self, nodes: u64) -> Result<(), Stop> {
        self.meter.nodes(nodes)?;
        self.unshared += nodes;
        if self.unshared >= BATCH {
            self.nodes =
                self.tables.nodes.fetch_add(self.unshared, Relaxed) + std::mem::take(&mut self.unshared);
        }
        if self.nodes + self.unshared >= self.restart_at { Err(Stop::Restart) } else { Ok(()) }
    }

    /// Gives nothing if the turn `can_wait` and another thread is in it.
    fn search(
        &mut self,
        search: &mut Search,
        turn: Turn<C>,
        hopeful: bool,
        can_wait: bool,
        miss: Option<Miss<C>>,
    ) -> Result<Option<Why<C>>, Stop> {
        loop {
            search.worker.poll()?;
            self.count(1)?;
            if let Some(why) = self.settle(search, turn, hopeful, miss)? {
                return Ok(Some(why));
            }
            // Only a turn that is expected to be won can be put off, so the others need no mark.
            let is_marked = hopeful && search.worker.has_company();
            if is_marked {
                let hash = store::hash(&words(self.key(turn).0).0) >> 32;
                if !search.worker.enter(hash, can_wait) {
                    return Ok(None);
                }
            }
            let first_move = self.moves.len();
            let first_answer = self.answers.len();
            let why = self.expand(search, turn, hopeful);
            self.moves.truncate(first_move);
            self.misses.truncate(first_answer);
            self.answers.truncate(first_answer);
            let is_stored = matches!(why, Ok(Why { cut: None, reason: Reason::Step(_), .. }));
            if !(is_marked && search.worker.leave(is_stored)) {
                return why.map(Some);
            }
        }
    }

    /// A move's place in the order: the most promising is the least. The last byte is its top cell.
    #[inline]
    fn rank(&self, next: Turn<C>, top: C) -> i32 {
        let side = 1 - next.side;
        let promise = self.orders[side].promise(
            [&self.frames[side], &self.frames[next.side]],
            [next.theirs, next.ours],
            top,
        );
        -promise << 8 | top.trailing_zeros() as i32
    }

    pub fn cost(&self, side: usize, empty: u128, top: u32) -> i64 {
        let top = C::one() << top as usize;
        self.rank(self.play(self.turn(side, empty), top), top).into()
    }

    fn expand(&mut self, search: &mut Search, turn: Turn<C>, hopeful: bool) -> Result<Why<C>, Stop> {
        let first_move = self.moves.len();
        let first_answer = self.answers.len();
        let tops = self.frames[turn.side].moves(turn.ours);
        for top in tops.each() {
            // Most moves of a lost turn have a quick answer, and need no place in the order.
            let next = self.play(turn, top);
            let tried = (!hopeful).then(|| self.try_likeliest(next));
            self.misses.push(tried.and_then(Result::err));
            let answer = tried.and_then(Result::ok).unwrap_or_else(|| {
                self.moves.push(self.rank(next, top));
                Why::loss(Reason::Leaf(Leaf::Packing))
            });
            self.answers.push(answer);
        }
        let answered = u64::from(tops.count_ones()) - (self.moves.len() - first_move) as u64;
        self.count(answered)?;
        if let Some(best) = (first_move..self.moves.len()).min_by_key(|&place| self.moves[place]) {
            self.moves.swap(first_move, best);
        }
        let mut place = first_move;
        let put_off = self.moves.len();
        while let Some(&chosen) = self.moves.get(place) {
            let top = C::one() << (chosen as u8).into();
            let first_try = place == first_move;
            let index = first_answer + (tops & (top - C::one())).count() as usize;
            // Once the best move has failed, the others are expected to fail too.
            let next = self.play(turn, top);
            let fails = !hopeful || !first_try;
            match self.search(search, next, fails, !first_try && place < put_off, self.misses[index])? {
                None => self.moves.push(chosen),
                Some(why) if why.mover_wins => self.answers[index] = why,
                // A first try that a lemma settles is quicker to find again than to store.
                Some(why)
                    if first_try && (why.cut.is_some() || why.reason == Reason::Leaf(Leaf::Packing)) =>
                {
                    return Ok(Why { mover_wins: true, top, ..why });
                }
                Some(why) => {
                    let step = self.loss_step(search, next, why)?;
                    self.remember(turn, top, step)?;
                    return Ok(Why { mover_wins: true, top, ..Why::loss(Reason::Step(step)) });
                }
            }
            place += 1;
            if first_try {
                self.moves[place..].sort_unstable();
            }
        }
        let step = self.record_replies(search, turn, first_answer)?;
        self.remember(turn, C::zero(), step)?;
        Ok(Why::loss(Reason::Step(step)))
    }
}
