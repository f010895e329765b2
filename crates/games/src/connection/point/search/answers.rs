//! Answers questions about one web: from an earlier answer, by a pairing, by symmetry, or by search.

use std::collections::VecDeque;

use super::record::{Recorder, Win};
use super::steps::CarrierSteps;
use super::tree::Search;
use crate::connection::point::set::{Set, Wide};
use crate::connection::point::web::{LEFT, Lattice, RIGHT, Stones, Web};
use bouton_core::base::{Budget, Limited, Worker};
use bouton_core::proof::{Log, StepId};

/// Enough for all the moves of one position.
const REMEMBERED: usize = Wide::CELLS;

/// The neighbours of each point, and the two ends.
pub type Graph<'a> = (&'a [u128], [usize; 2]);

/// The answers about one web, whatever the width of its sets.
pub trait Oracle: Send {
    /// Who wins, within which carrier, and the step that says so.
    fn decide(
        &mut self,
        log: &mut Log,
        worker: &mut Worker,
        stones: Stones<Wide>,
        mover: usize,
    ) -> Limited<(Win<Wide>, StepId)>;

    /// A winning move in an undecided position that the mover wins: one that ends the game, or else one that the win
    /// needs, or else any that it can use.
    fn winning_cell(&mut self, worker: &mut Worker, stones: Stones<Wide>, mover: usize) -> Limited<usize>;
}

/// The oracle for a Hex board of this size, or for a graph. It works on the narrowest
/// word that holds the cells.
pub fn oracle(size: [usize; 2], graph: Option<Graph>, budget: &Budget) -> Box<dyn Oracle> {
    match size[0] * size[1] {
        0..=64 => Box::new(Answers::<u64>::new(size, graph, budget)),
        65..=128 => Box::new(Answers::<u128>::new(size, graph, budget)),
        _ => Box::new(Answers::<Wide>::new(size, graph, budget)),
    }
}

struct Answers<S> {
    search: Search<S>,
    recorder: Recorder<S>,
    /// The latest answers. One that refutes a move refutes every move outside its carrier.
    answers: VecDeque<(Win<S>, StepId)>,
}

/// A settled node, and how a position maps to it.
struct Image<S> {
    stones: Stones<S>,
    node: u32,
    transposed: bool,
}

impl<S: Set> Oracle for Answers<S> {
    fn decide(
        &mut self,
        log: &mut Log,
        worker: &mut Worker,
        stones: Stones<Wide>,
        mover: usize,
    ) -> Limited<(Win<Wide>, StepId)> {
        let stones = stones.map(S::narrow);
        let applies = |(win, _): &&(Win<S>, _)| {
            win.own.within(stones[win.player])
                && !win.carrier.meets(stones[1 - win.player])
                && (win.player == mover || !win.first)
        };
        let (Win { player, first, own, carrier }, step) = match self.answers.iter().find(applies) {
            Some(&known) => known,
            None => {
                let answer = self.answer(log, worker, stones, mover)?;
                self.answers.truncate(REMEMBERED);
                self.answers.push_front(answer);
                answer
            }
        };
        Ok((Win { player, first, own: own.widened(), carrier: carrier.widened() }, step))
    }

    fn winning_cell(&mut self, worker: &mut Worker, stones: Stones<Wide>, mover: usize) -> Limited<usize> {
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
                let Image { stones, node, transposed } = self.settle(worker, stones, mover)?;
                let key = self.search.key(&self.search.nodes[node as usize]).map(|key| S::of(key.into()));
                let key = key.filter(|key| key.within(self.search.web.empty(stones)));
                self.search.web.transpose(key.unwrap_or_else(|| self.search.lifted(stones, node)), transposed)
            }
        };
        Ok(if cells.any() { cells } else { empty }.first())
    }
}

impl<S: Set> Answers<S> {
    fn new(size: [usize; 2], graph: Option<Graph>, budget: &Budget) -> Self {
        let web = match graph {
            Some((neighbours, ends)) => Web::graph(neighbours, ends),
            None => Web::hex(size[0], size[1]),
        };
        let search = Search::new(web, budget);
        let recorder = Recorder::new(size, budget);
        Answers { search, recorder, answers: VecDeque::new() }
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
        let player = self.search.nodes[node as usize].winner() ^ usize::from(transposed);
        let carrier = self.search.web.transpose(self.search.lifted(image, node), transposed);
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

    fn settle(&mut self, worker: &mut Worker, stones: Stones<S>, mover: usize) -> Limited<Image<S>> {
        if self.search.web.hex.as_ref().is_some_and(|lattice| lattice.rows == lattice.cols) {
            let image = [stones[RIGHT], stones[LEFT]].map(|set| self.search.web.transpose(set, true));
            if let Some(node) = self.search.known(image, 1 - mover) {
                return Ok(Image { stones: image, node, transposed: true });
            }
        }
        Ok(Image { stones, node: self.search.solve(worker, stones, mover)?, transposed: false })
    }

    /// The win of the checker's lemma `pairing`, if it applies, and the cell that the mover must first take for it.
    fn pairing(&self, stones: Stones<S>, mover: usize) -> Option<(Win<S>, Option<usize>)> {
        let &Lattice { rows, cols, .. } = self.search.web.hex.as_ref().filter(|it| it.rows != it.cols)?;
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
}
