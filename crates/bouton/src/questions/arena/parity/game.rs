//! A parity game and its solution. Left is Even, and wins if the highest priority that recurs is even.

use crate::questions::arena::graph::{Graph, NONE};
use bouton_core::base::Player;

#[derive(Clone, Debug, Default)]
pub struct Game {
    pub graph: Graph,
    pub labels: Labels,
}

/// Twice each vertex's priority, plus 1 if Right moves there. Most games need only a byte for each.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    narrow: Vec<u8>,
    /// All of them, once one is too large for a byte.
    wide: Vec<u32>,
}

impl Labels {
    pub fn len(&self) -> usize {
        self.narrow.len() + self.wide.len()
    }

    #[inline]
    pub fn push(&mut self, label: u32) {
        match u8::try_from(label) {
            Ok(label) if self.wide.is_empty() => self.narrow.push(label),
            _ => self.wide.extend(std::mem::take(&mut self.narrow).into_iter().map(u32::from).chain([label])),
        }
    }

    #[inline]
    pub fn get(&self, vertex: u32) -> u32 {
        self.narrow.get(vertex as usize).map_or_else(|| self.wide[vertex as usize], |&label| label.into())
    }
}

impl Game {
    pub fn len(&self) -> u32 {
        self.graph.len()
    }

    /// Vertices and edges together: the unit in which the solvers count their work.
    pub fn size(&self) -> u64 {
        self.labels.len() as u64 + self.graph.targets.len() as u64
    }

    pub fn bytes(&self) -> usize {
        self.graph.bytes() + 4 * self.labels.len()
    }

    pub fn owner(&self, vertex: u32) -> Player {
        Player::BOTH[self.labels.get(vertex) as usize & 1]
    }

    pub fn priority(&self, vertex: u32) -> u32 {
        self.labels.get(vertex) >> 1
    }

    /// The player whom the vertex's priority favours.
    pub fn favours(&self, vertex: u32) -> Player {
        Player::BOTH[self.priority(vertex) as usize & 1]
    }

    /// The vertices, highest priority first.
    pub fn by_priority(&self) -> Vec<u32> {
        let highest = (0..self.len()).map(|vertex| self.priority(vertex)).max().unwrap_or(0);
        if highest > self.len().saturating_mul(2) {
            let mut keys: Vec<u64> =
                (0..self.len()).map(|v| u64::from(!self.priority(v)) << 32 | u64::from(v)).collect();
            keys.sort_unstable();
            return keys.iter().map(|&key| key as u32).collect();
        }
        let mut places = vec![0u32; highest as usize + 1];
        let mut total = 0;
        (0..self.len()).for_each(|vertex| places[self.priority(vertex) as usize] += 1);
        for place in places.iter_mut().rev() {
            total += std::mem::replace(place, total);
        }
        let mut order = vec![0; self.labels.len()];
        for vertex in 0..self.len() {
            let place = &mut places[self.priority(vertex) as usize];
            order[*place as usize] = vertex;
            *place += 1;
        }
        order
    }

    /// The game on some of the vertices, numbered in their order. `numbers` is all `NONE`, before and after.
    pub fn within(&self, vertices: &[u32], numbers: &mut [u32]) -> Game {
        vertices.iter().zip(0..).for_each(|(&vertex, number)| numbers[vertex as usize] = number);
        let mut part = Game::default();
        for &vertex in vertices {
            part.labels.push(self.labels.get(vertex));
            let successors = self.graph.from(vertex).iter().map(|&to| numbers[to as usize]);
            part.graph.push(successors.filter(|&to| to != NONE));
        }
        vertices.iter().for_each(|&vertex| numbers[vertex as usize] = NONE);
        part
    }
}

/// What is known of a vertex: its owner loses, or wins by moving to the vertex given.
pub type Choice = u32;
pub const LOST: Choice = NONE;
pub const UNSOLVED: Choice = NONE - 1;

/// A solver that can be stopped and taken up again, so that several can share the time.
pub trait Engine {
    /// Works until it has done about `work` in all, and says how many vertices are still unsolved.
    fn advance(&mut self, work: u64) -> u32;

    /// What it knows of a vertex. Best play from a solved vertex stays among the solved ones.
    fn choice(&self, vertex: u32) -> Choice;

    /// The memory that it takes.
    fn bytes(&self) -> usize;
}
