//! Depth-first proof-number search, in which every verdict comes with a carrier.
//!
//! A settled node says that its winner needs only her stones and the empty cells of its carrier. So a refuted move
//! refutes every move outside the refutation's carrier, and the moves that are left, the *must-play*, shrink as the
//! search goes on. Only the first few of them count towards the proof numbers (Henderson's focused search).

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use smallvec::SmallVec;

use super::analysis::{Analyst, Threat};
use super::connect::NO_KEY;
use super::fill::Filled;
use super::set::Set;
use super::web::{Stones, Web};
use crate::error::{Limit, Limited};
use crate::limits::{Budget, Meter, hashed};

const UNLINKED: u32 = u32::MAX;
const HUGE: f32 = 1e30;

/// A child is searched until it looks this much worse than the next best, so that the search does not dither.
const PATIENCE: f32 = 1.1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Open,
    /// The mover wins by her threat, or else by the edge marked as used.
    Won,
    /// The mover loses to the threats and the refutations marked as used.
    Lost,
}

/// A filled position, the lesser of itself and its half turn.
#[derive(Clone, Copy)]
pub struct Node<S> {
    pub stones: Stones<S>,
    /// The winner's carrier; while the node is open, the must-play.
    pub carrier: S,
    /// Estimates of the work to show that the mover wins, and that she loses.
    numbers: [f32; 2],
    first_edge: u32,
    first_threat: u32,
    edges: u8,
    threats: u8,
    pub mover: u8,
    pub state: State,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub child: u32,
    /// The child's numbers until it exists.
    guess: [f32; 2],
    pub cell: u8,
    /// Whether the child is kept half turned.
    pub turned: bool,
    /// It is searched only when no other move is left.
    late: bool,
    pub used: bool,
}

pub struct Search<S> {
    pub web: Web<S>,
    pub nodes: Vec<Node<S>>,
    edges: Vec<Edge>,
    /// Each with whether its node's verdict uses it.
    threats: Vec<(Threat<S>, bool)>,
    table: HashTable<u32>,
    pub analyst: Analyst<S>,
    meter: Meter,
}

fn hash<S: Set>(stones: Stones<S>, mover: u8) -> u64 {
    FixedState::default().hash_one((stones[0], stones[1], mover))
}

impl<S: Set> Node<S> {
    fn edges(&self) -> std::ops::Range<usize> {
        self.first_edge as usize..self.first_edge as usize + usize::from(self.edges)
    }

    fn threats(&self) -> std::ops::Range<usize> {
        self.first_threat as usize..self.first_threat as usize + usize::from(self.threats)
    }

    pub fn winner(&self) -> usize {
        usize::from(self.mover) ^ usize::from(self.state == State::Lost)
    }

    pub fn after(&self, cell: u8) -> Stones<S> {
        let mut stones = self.stones;
        stones[usize::from(self.mover)] |= S::of(cell.into());
        stones
    }
}

impl<S: Set> Search<S> {
    pub fn new(web: Web<S>, budget: &Budget) -> Self {
        let (nodes, edges, threats, table, analyst) = Default::default();
        Search { web, nodes, edges, threats, table, analyst, meter: budget.meter() }
    }

    pub fn used_edges(&self, node: &Node<S>) -> impl Iterator<Item = Edge> {
        self.edges[node.edges()].iter().copied().filter(|edge| edge.used)
    }

    pub fn used_threats(&self, node: &Node<S>) -> impl Iterator<Item = Threat<S>> {
        self.threats[node.threats()].iter().filter(|(_, used)| *used).map(|&(threat, _)| threat)
    }

    /// A filled position as the table keeps it, and whether that is half turned.
    fn upright(&self, stones: Stones<S>) -> (Stones<S>, bool) {
        let image = stones.map(|set| self.web.turn(set, self.web.hex.is_some()));
        (stones.min(image), image < stones)
    }

    fn look_up(&self, stones: Stones<S>, mover: u8) -> Option<u32> {
        let same =
            |&id: &u32| self.nodes[id as usize].stones == stones && self.nodes[id as usize].mover == mover;
        self.table.find(hash(stones, mover), same).copied()
    }

    /// The settled node of a position and whether it is turned, if there is one.
    pub fn known(&self, stones: Stones<S>, mover: usize) -> Option<(u32, bool)> {
        let (stones, turned) = self.upright(self.web.fill(stones, |_, _| {}));
        let id = self.look_up(stones, mover as u8)?;
        (self.nodes[id as usize].state != State::Open).then_some((id, turned))
    }

    /// Settles a position.
    pub fn solve(&mut self, stones: Stones<S>, mover: usize) -> Limited<(u32, bool)> {
        let (stones, turned) = self.upright(self.web.fill(stones, |_, _| {}));
        let id = self.look_up(stones, mover as u8).map_or_else(|| self.expand(stones, mover, S::NONE), Ok)?;
        self.visit(id, [f32::INFINITY; 2], true)?;
        Ok((id, turned))
    }

    /// Makes the node of a position. `last` holds the cell of the move that led to it, if one did.
    fn expand(&mut self, stones: Stones<S>, mover: usize, last: S) -> Limited<u32> {
        self.meter.node()?;
        let index = |length: usize| {
            u32::try_from(length).ok().filter(|&index| index < u32::MAX - 256).ok_or(Limit::Memory)
        };
        let (id, first_edge, first_threat) =
            (index(self.nodes.len())?, index(self.edges.len())?, index(self.threats.len())?);
        let (carrier, state) = (self.web.empty(stones), State::Open);
        let mut node = Node {
            stones,
            carrier,
            numbers: [1.0; 2],
            first_edge,
            first_threat,
            edges: 0,
            threats: 0,
            mover: mover as u8,
            state,
        };
        self.analyse(&mut node, last);
        (node.edges, node.threats) = (
            (self.edges.len() - first_edge as usize) as u8,
            (self.threats.len() - first_threat as usize) as u8,
        );
        if node.state == State::Lost {
            self.conclude_loss(&mut node);
        }
        let lists =
            node.edges().len() * size_of::<Edge>() + node.threats().len() * size_of::<(Threat<S>, bool)>();
        self.meter.charge(size_of::<Node<S>>() + hashed::<u32>() + lists)?;
        self.nodes.push(node);
        let nodes = &self.nodes;
        self.table.insert_unique(hash(stones, node.mover), id, |&id| {
            hash(nodes[id as usize].stones, nodes[id as usize].mover)
        });
        Ok(id)
    }

    /// Gives a new node its threats, and its verdict or its edges.
    fn analyse(&mut self, node: &mut Node<S>, last: S) {
        let (stones, mover) = (node.stones, usize::from(node.mover));
        let (before, empty) = (self.threats.len(), node.carrier);
        self.analyst.find_threats(&self.web, stones, 1 - mover);
        for &threat in &self.analyst.threats {
            if self.threats.len() == before || !node.carrier.within(threat.gap()) {
                node.carrier &= threat.gap();
                self.threats.push((threat, false));
            }
        }
        let keys = self
            .analyst
            .threats
            .iter()
            .filter(|threat| threat.key != NO_KEY)
            .map(|threat| S::of(threat.key.into()));
        let danger = (self.analyst.threats.len(), keys.fold(S::NONE, |keys, key| keys | key));
        let threatened = self.threats.len() > before;
        let mut reversible = S::NONE;
        self.web.reversals(1 - mover, stones, node.carrier, |reversal| reversible |= S::of(reversal.cell));
        if threatened {
            node.carrier &= !reversible;
            if !node.carrier.any() {
                node.state = State::Lost;
                return;
            }
        }
        self.analyst.find_threats(&self.web, stones, mover);
        if let Some(&threat) = self.analyst.threats.iter().min_by_key(|threat| threat.carrier.count()) {
            self.threats.truncate(before);
            self.threats.push((threat, true));
            (node.state, node.carrier) = (State::Won, threat.carrier);
            return;
        }
        // A loss needs one refutation, even if every move is reversible.
        if !threatened {
            node.carrier = if reversible == empty { S::of(empty.first()) } else { empty & !reversible };
        }
        self.analyst.rank(&self.web, stones, mover, node.carrier, last, danger);
        for candidate in &self.analyst.candidates {
            let (after, turned) = self.upright(candidate.after);
            let child = self.look_up(after, 1 - node.mover).unwrap_or(UNLINKED);
            self.edges.push(Edge {
                child,
                guess: candidate.guess,
                cell: candidate.cell as u8,
                turned,
                late: candidate.dominated,
                used: false,
            });
        }
    }

    /// The winner's carrier in a position whose filling is a settled node, before it is trimmed.
    pub fn lifted(&self, stones: Stones<S>, child: u32, turned: bool) -> S {
        let child = &self.nodes[child as usize];
        let mut carrier = self.web.turn(child.carrier, turned);
        self.web.fill(stones, |owner, filled| match filled {
            Filled::Captured(pair) if owner == child.winner() => carrier |= pair,
            _ => {}
        });
        carrier
    }

    /// The same for an edge, before its move.
    pub fn edge_carrier(&self, node: &Node<S>, edge: &Edge) -> S {
        let wins = self.nodes[edge.child as usize].state == State::Lost;
        self.lifted(node.after(edge.cell), edge.child, edge.turned)
            | if wins { S::of(edge.cell.into()) } else { S::NONE }
    }

    pub fn trimmed_carrier(&self, node: &Node<S>, edge: &Edge) -> S {
        let winner = self.nodes[edge.child as usize].winner();
        self.web.trim(winner, node.stones[winner], self.edge_carrier(node, edge), |_| {})
    }

    fn link(&mut self, node: &Node<S>, edge: usize) -> Stones<S> {
        let (after, _) = self.upright(self.web.fill(node.after(self.edges[edge].cell), |_, _| {}));
        self.edges[edge].child = self.look_up(after, 1 - node.mover).unwrap_or(UNLINKED);
        after
    }

    /// Takes in the verdicts of a node's children.
    fn update(&mut self, node: &mut Node<S>) {
        let mut narrowed = false;
        for index in node.edges() {
            let edge = self.edges[index];
            if edge.child == UNLINKED || !node.carrier.has(edge.cell.into()) {
                continue;
            }
            match self.nodes[edge.child as usize].state {
                State::Open => {}
                State::Won => {
                    node.carrier &= self.trimmed_carrier(node, &edge);
                    narrowed = true;
                }
                State::Lost => {
                    self.edges[index].used = true;
                    (node.state, node.carrier) = (State::Won, self.trimmed_carrier(node, &edge));
                    return;
                }
            }
        }
        if !node.carrier.any() {
            self.conclude_loss(node);
        } else if narrowed {
            // Other lines may have reached the remaining children in the meantime.
            for index in node.edges() {
                if self.edges[index].child == UNLINKED && node.carrier.has(self.edges[index].cell.into()) {
                    self.link(node, index);
                }
            }
            self.update(node);
        }
    }

    /// Chooses, of the threats and refutations, a few that together leave only reversible moves.
    fn conclude_loss(&mut self, node: &mut Node<S>) {
        let winner = 1 - usize::from(node.mover);
        let threats = node
            .threats()
            .map(|index| (self.threats[index].0.carrier, self.threats[index].0.gap(), Ok(index)));
        let refuted = |&index: &usize| {
            self.nodes.get(self.edges[index].child as usize).is_some_and(|child| child.state == State::Won)
        };
        let refutations = node.edges().filter(refuted).map(|index| {
            let carrier = self.trimmed_carrier(node, &self.edges[index]);
            (carrier, carrier, Err(index))
        });
        let mut ways: SmallVec<[_; 16]> = threats.chain(refutations).collect();
        ways.sort_unstable_by_key(|way| way.0.count());
        let common = |ways: &[(S, S, _)], but: usize| {
            (0..ways.len())
                .filter(|&index| index != but)
                .fold(self.web.all, |common, index| common & ways[index].1)
        };
        let left = common(&ways, usize::MAX);
        for index in (0..ways.len()).rev() {
            if ways.len() > 1 && common(&ways, index) == left {
                let _ = ways.remove(index);
            }
        }
        let mut carrier = S::NONE;
        for (cells, _, way) in ways {
            carrier |= cells;
            match way {
                Ok(threat) => self.threats[threat].1 = true,
                Err(edge) => self.edges[edge].used = true,
            }
        }
        if left.any() {
            self.web.reversals(winner, node.stones, left, |reversal| carrier |= reversal.carrier());
        }
        (node.state, node.carrier) =
            (State::Lost, self.web.trim(winner, node.stones[winner], carrier, |_| {}));
    }

    /// Works on a node until it is settled or one of its numbers reaches its bound. With `insist`, it does some work
    /// whatever the numbers say, so that rounding cannot stall the search.
    fn visit(&mut self, id: u32, bounds: [f32; 2], mut insist: bool) -> Limited<()> {
        let mut node = self.nodes[id as usize];
        while node.state == State::Open {
            self.update(&mut node);
            if node.state != State::Open {
                break;
            }
            let (best, [theirs, _], second) = self.select(&mut node);
            if !insist && (node.numbers[0] >= bounds[0] || node.numbers[1] >= bounds[1]) {
                break;
            }
            insist = false;
            let mut is_old = true;
            if self.edges[best].child == UNLINKED {
                let after = self.link(&node, best);
                is_old = false;
                if self.edges[best].child == UNLINKED {
                    let last = self.web.turn(S::of(self.edges[best].cell.into()), self.edges[best].turned);
                    self.edges[best].child = self.expand(after, 1 - usize::from(node.mover), last)?;
                }
            }
            let bounds = [bounds[1] - node.numbers[1] + theirs, bounds[0].min(second * PATIENCE)];
            self.visit(self.edges[best].child, bounds, is_old)?;
        }
        self.nodes[id as usize] = node;
        Ok(())
    }

    /// Sets an open node's numbers. Returns its most promising edge, that child's numbers, and the runner-up's work to lose.
    fn select(&self, node: &mut Node<S>) -> (usize, [f32; 2], f32) {
        let must_play = node.carrier;
        let live = || node.edges().filter(|&index| must_play.has(self.edges[index].cell.into()));
        let width = 1 + live().filter(|&index| !self.edges[index].late).count().div_ceil(4);
        let (mut best, mut least, mut second, mut sum) = (0, [f32::INFINITY; 2], f32::INFINITY, 0.0);
        for (rank, index) in live().take(width).enumerate() {
            let edge = &self.edges[index];
            if edge.late && rank > 0 {
                break;
            }
            let numbers = self.nodes.get(edge.child as usize).map_or(edge.guess, |child| child.numbers);
            sum += numbers[0];
            if numbers[1] < least[1] {
                (best, second, least) = (index, least[1], numbers);
            } else {
                second = second.min(numbers[1]);
            }
        }
        node.numbers = [least[1], sum.min(HUGE)];
        (best, least, second)
    }

    /// A move that wins in a won node, unless the mover can spare one.
    pub fn key(&self, node: &Node<S>) -> Option<u8> {
        let key = self
            .used_edges(node)
            .map(|edge| edge.cell)
            .chain(self.used_threats(node).map(|threat| threat.key))
            .next();
        key.filter(|&key| key != NO_KEY)
    }
}
