//! Strategy improvement, in the form in which Left may also halt (Björklund and Vorobyov; Schewe; Fearnley).
//!
//! Both players fix a move at each vertex, and Left starts by halting before every vertex. A play that halts is worth
//! the priorities that it has passed: of two plays, the better for Left has more of the highest priority in which
//! they differ if that is even, and fewer if it is odd. Right improves until he cannot, and then Left switches
//! once. A switch closes only cycles that its player wins, so what then never halts is Left's; and when Left
//! cannot improve, the rest is Right's.

use std::cmp::Ordering;

use super::game::{Choice, Engine, Game, LOST, UNSOLVED};
use crate::questions::arena::graph::NONE;
use bouton_core::base::Player;

/// A valuation holds a count for each vertex and priority, so the solver is not for games with more than this.
const MOST_COUNTS: usize = 1 << 22;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unvalued,
    Halts,
    Endless,
    Won,
}

pub struct Improvement<'a> {
    game: &'a Game,
    /// The place of each vertex's priority in a valuation, highest first, and the length of one.
    ranks: Vec<usize>,
    width: usize,
    /// Counts of odd priorities are negative, so that valuations compare as lists. The last row is all 0.
    values: Vec<i32>,
    moves: Vec<u32>,
    /// The vertices before which play halts.
    halting: Vec<bool>,
    states: Vec<State>,
    unsolved: u32,
    work: u64,
}

impl<'a> Improvement<'a> {
    /// Every vertex of the game must have a successor. There is no solver if its tables would be too large.
    pub fn new(game: &'a Game) -> Option<Self> {
        let count = game.len() as usize;
        let order = game.by_priority();
        let mut ranks = vec![0; count];
        let mut width = 0;
        for run in order.chunk_by(|&a, &b| game.favours(a) == game.favours(b)) {
            run.iter().for_each(|&vertex| ranks[vertex as usize] = width);
            width += 1;
        }
        (width * count <= MOST_COUNTS).then(|| Improvement {
            game,
            ranks,
            width,
            values: vec![0; width * (count + 1)],
            moves: (0..game.len()).map(|vertex| game.graph.from(vertex)[0]).collect(),
            halting: vec![true; count],
            states: vec![State::Unvalued; count],
            unsolved: game.len(),
            work: 0,
        })
    }

    /// The row that holds the worth of moving to a vertex, or `NONE` if play then never halts.
    fn row(&self, to: u32) -> u32 {
        match self.states[to as usize] {
            State::Won => NONE,
            _ if self.halting[to as usize] => self.game.len(),
            State::Halts => to,
            _ => NONE,
        }
    }

    fn compare(&self, a: u32, b: u32) -> Ordering {
        let value = |row: u32| &self.values[row as usize * self.width..][..self.width];
        if a == b || a == NONE || b == NONE { a.cmp(&b) } else { value(a).cmp(value(b)) }
    }

    fn evaluate(&mut self) {
        self.states.iter_mut().filter(|state| **state != State::Won).for_each(|it| *it = State::Unvalued);
        let mut path = Vec::new();
        for mut vertex in 0..self.game.len() {
            while self.states[vertex as usize] == State::Unvalued {
                self.states[vertex as usize] = State::Endless;
                path.push(vertex as usize);
                vertex = self.moves[vertex as usize];
                if self.halting[vertex as usize] {
                    break;
                }
            }
            for vertex in path.drain(..).rev() {
                let row = self.row(self.moves[vertex]);
                let width = self.width;
                if row != NONE {
                    self.values.copy_within(row as usize * width..(row as usize + 1) * width, vertex * width);
                    self.values[vertex * width + self.ranks[vertex]] +=
                        [1, -1][self.game.favours(vertex as u32) as usize];
                    self.states[vertex] = State::Halts;
                }
            }
        }
        self.work += self.game.size() * (2 + self.width as u64 / 16);
    }

    /// Switches each of the player's vertices to its best move, and says whether any changed.
    fn switch(&mut self, player: Player) -> bool {
        let better = [Ordering::Greater, Ordering::Less][player as usize];
        let mut changed = false;
        for vertex in (0..self.game.len()).filter(|&vertex| self.game.owner(vertex) == player) {
            for &to in
                self.game.graph.from(vertex).iter().filter(|_| self.states[vertex as usize] != State::Won)
            {
                if self.compare(self.row(to), self.row(self.moves[vertex as usize])) == better {
                    (self.moves[vertex as usize], changed) = (to, true);
                }
            }
        }
        changed
    }

    fn step(&mut self) {
        self.evaluate();
        if self.switch(Player::Right) {
            return;
        }
        let mut changed = false;
        for state in self.states.iter_mut().filter(|state| **state == State::Endless) {
            (*state, changed) = (State::Won, true);
            self.unsolved -= 1;
        }
        changed |= self.switch(Player::Left);
        for vertex in 0..self.game.len() {
            let is_won = self.states[vertex as usize] == State::Won;
            if self.halting[vertex as usize] && (is_won || self.compare(vertex, self.game.len()).is_gt()) {
                (self.halting[vertex as usize], changed) = (false, true);
            }
        }
        if !changed {
            self.unsolved = 0;
        }
    }
}

impl Engine for Improvement<'_> {
    fn advance(&mut self, work: u64) -> u32 {
        while self.unsolved > 0 && self.work < work {
            self.step();
        }
        self.unsolved
    }

    fn choice(&self, vertex: u32) -> Choice {
        let winner = match self.states[vertex as usize] {
            State::Won => Player::Left,
            _ if self.unsolved == 0 => Player::Right,
            _ => return UNSOLVED,
        };
        if self.game.owner(vertex) == winner { self.moves[vertex as usize] } else { LOST }
    }

    fn bytes(&self) -> usize {
        4 * self.values.len() + 14 * self.moves.len()
    }
}
