//! Answers questions about one web: from an earlier answer, by a pairing, by symmetry, or by search.

use std::collections::VecDeque;

use super::record::{Recorder, Win};
use super::steps::CarrierSteps;
use super::tree::Search;
use crate::connection::point::set::Set;
use crate::connection::point::web::{LEFT, RIGHT, Stones, Web};
use bouton_core::base::{Budget, Limited, Worker};
use bouton_core::proof::{Log, Reason, StepId};
use bouton_core::search::Finding;
use bouton_core::state::Grid;

/// Enough for all the moves of one position.
const REMEMBERED: usize = 256;

pub struct Answers<S> {
    grid: Grid,
    search: Search<S>,
    recorder: Recorder<S>,
    /// The latest answers. One that refutes a move refutes every move outside its carrier.
    answers: VecDeque<(Win<S>, StepId)>,
}

/// A settled node, and how a position maps to it.
struct Image<S> {
    stones: Stones<S>,
    node: (u32, bool),
    transposed: bool,
}

impl<S: Set> Answers<S> {
    pub fn new(web: Web<S>, grid: Grid, budget: &Budget) -> Self {
        let search = Search::new(web, budget);
        let recorder = Recorder::new(grid, budget);
        Answers { grid, search, recorder, answers: VecDeque::new() }
    }

    /// Whether the mover wins.
    pub fn decide(
        &mut self,
        log: &mut Log,
        worker: &mut Worker,
        stones: Stones<u128>,
        mover: usize,
    ) -> Limited<Finding> {
        let stones = stones.map(S::narrow);
        let applies = |(win, _): &&(Win<S>, _)| {
            win.own.within(stones[win.player])
                && !win.carrier.meets(stones[1 - win.player])
                && (win.player == mover || !win.first)
        };
        let (win, step) = match self.answers.iter().find(applies) {
            Some(&known) => known,
            None => {
                let answer = self.answer(log, worker, stones, mover)?;
                self.answers.truncate(REMEMBERED);
                self.answers.push_front(answer);
                answer
            }
        };
        Ok(Finding { wins: win.player == mover, reason: Reason::Step(step) })
    }

    fn answer(
        &mut self,
        log: &mut Log,
        worker: &mut Worker,
        stones: Stones<S>,
        mover: usize,
    ) -> Limited<(Win<S>, StepId)> {
        if let Some((win, key)) = self.pairing(stones, mover) {
            let mut draft = self.recorder.open(win);
            return Ok((
                win,
                log.push(key.into_iter().fold(&mut draft, |draft, key| draft.take(key)).pairing())?,
            ));
        }
        let Image { stones: image, node, transposed } = self.settle(worker, stones, mover)?;
        let player = self.search.nodes[node.0 as usize].winner() ^ usize::from(transposed);
        let carrier = self.transpose(self.search.lifted(image, node.0, node.1), transposed);
        let win = Win { player, first: player == mover, own: stones[player], carrier };
        if !log.is_on() {
            return Ok((win, StepId::default()));
        }
        let mut draft = self.recorder.open(win);
        if transposed {
            draft.transpose();
        }
        Ok((win, self.recorder.cite(&mut self.search, log, draft, image, node)?))
    }

    fn transpose(&self, set: S, transposed: bool) -> S {
        if transposed { S::narrow(self.grid.transpose(set.into())) } else { set }
    }

    fn settle(&mut self, worker: &mut Worker, stones: Stones<S>, mover: usize) -> Limited<Image<S>> {
        if self.search.web.hex.is_some() && self.grid == self.grid.transposed() {
            let image = [stones[RIGHT], stones[LEFT]].map(|set| self.transpose(set, true));
            if let Some(node) = self.search.known(image, 1 - mover) {
                return Ok(Image { stones: image, node, transposed: true });
            }
        }
        Ok(Image { stones, node: self.search.solve(worker, stones, mover)?, transposed: false })
    }

    /// The win of the checker's lemma `pairing`, if it applies, and the cell that the mover must first take for it.
    fn pairing(&self, stones: Stones<S>, mover: usize) -> Option<(Win<S>, Option<usize>)> {
        let rows = self.grid.rows() as usize;
        let cols = self.grid.cols() as usize;
        self.search.web.hex.as_ref().filter(|_| rows != cols)?;
        let (player, near, down, along) =
            if rows < cols { (LEFT, rows, cols, 1) } else { (RIGHT, cols, 1, cols) };
        let cell = |row: usize, col: usize| S::of(row * down + col * along);
        let mut carrier = S::NONE;
        let mut key = None;
        for (row, col) in (0..near).flat_map(|row| (0..near - row).map(move |col| (row, col))) {
            let pair = cell(row, col) | cell(near - 1 - col, near - row);
            let free = pair & !stones[1 - player];
            if pair.meets(stones[player]) {
                continue;
            }
            if free != pair && (player != mover || !free.any() || key.replace(free.first()).is_some()) {
                return None;
            }
            carrier |= free;
        }
        Some((Win { player, first: key.is_some(), own: stones[player], carrier }, key))
    }

    /// A winning move in an undecided position that the mover wins: one that ends the game, or else one that the win
    /// needs, or else any that it can use.
    pub fn winning_cell(
        &mut self,
        worker: &mut Worker,
        stones: Stones<u128>,
        mover: usize,
    ) -> Limited<usize> {
        let stones = stones.map(S::narrow);
        let web = &self.search.web;
        let empty = web.empty(stones);
        let ends = |&cell: &usize| {
            let mut after = stones;
            after[mover] |= S::of(cell);
            web.winner(after).is_some()
        };
        if let Some(cell) = empty.cells().find(ends) {
            return Ok(cell);
        }
        let cells = match self.pairing(stones, mover) {
            Some((win, key)) => key.map_or(win.carrier, S::of),
            None => {
                let Image { stones, node: (id, turned), transposed } = self.settle(worker, stones, mover)?;
                let key = self.search.key(&self.search.nodes[id as usize]);
                let key = key.map(|key| self.search.web.turn(S::of(key.into()), turned));
                self.transpose(key.unwrap_or_else(|| self.search.lifted(stones, id, turned)), transposed)
            }
        };
        Ok(if cells.any() { cells } else { empty }.first())
    }
}
