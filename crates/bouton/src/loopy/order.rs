//! Comparing one side of games, pair by pair and only as far as a question needs.
//!
//! G is at least H if Left wins their difference when Right starts, where she wins endless play only if it has
//! infinitely many *watched* moves: those in G for the onside, and those in H for the offside. Play leaves a strongly
//! connected component for good, so the turns fall into *blocks*, one for each pair of components, which are solved
//! one at a time.

use std::ops::Range;

use bouton_core::base::{Budget, Limited, Meter, Player, hashed};
use foldhash::HashMap;

use super::block::{Block, Verdict};
use super::graph::{self, Graph, Node, Sides};

/// A loopy game with all endless play given to Left, or to Right.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Side {
    On,
    Off,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::On, Side::Off];

    pub fn name(self) -> &'static str {
        ["onside", "offside"][self as usize]
    }
}

/// The position G - H, with a player to move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Turn {
    pub g: Node,
    pub h: Node,
    pub mover: Player,
}

#[derive(Clone)]
struct Component {
    nodes: Range<Node>,
    is_cyclic: bool,
}

/// A table that has grown past this is freed rather than emptied.
const SMALL_TABLE: usize = 1 << 12;

pub struct Order {
    side: Side,
    nodes: Vec<Sides>,
    components: Vec<Component>,
    /// The nodes that are compared only for now.
    passing: Range<Node>,
    /// The verdicts on turns without those nodes, and with them.
    verdicts: [HashMap<Turn, Verdict>; 2],
    pub meter: Meter,
}

impl Order {
    pub fn new(side: Side, budget: &Budget) -> Order {
        let (nodes, components, verdicts) = Default::default();
        Order { side, nodes, components, passing: 0..0, verdicts, meter: budget.meter() }
    }

    pub fn nodes(&self) -> &[Sides] {
        &self.nodes
    }

    pub fn options(&self, node: Node, player: Player) -> &[Node] {
        &self.nodes[node as usize][player as usize]
    }

    /// The number that the next node will get.
    pub fn next(&self) -> Node {
        self.nodes.len() as Node
    }

    pub fn is_cyclic(&self, node: Node) -> bool {
        self.components[node as usize].is_cyclic
    }

    /// Adds nodes whose options are among themselves and the earlier nodes.
    pub fn add_component(&mut self, component: Vec<Sides>) -> Limited<Range<Node>> {
        let nodes = self.next()..self.next() + component.len() as Node;
        let is_cyclic = component.iter().flatten().flatten().any(|option| nodes.contains(option));
        for sides in component {
            self.meter.charge(graph::bytes(&sides) + size_of::<Component>())?;
            self.nodes.push(sides);
            self.components.push(Component { nodes: nodes.clone(), is_cyclic });
        }
        Ok(nodes)
    }

    /// Adds a game, with its options in their order, and gives its start.
    pub fn add(&mut self, graph: &Graph) -> Limited<Node> {
        let mut numbers = vec![0; graph.len()];
        for component in graph.components() {
            for (number, &node) in (self.next()..).zip(&component) {
                numbers[node as usize] = number;
            }
            let renumber = |side: &Vec<Node>| side.iter().map(|&option| numbers[option as usize]).collect();
            let sides = component.iter().map(|&node| graph.0[node as usize].each_ref().map(renumber));
            self.add_component(sides.collect())?;
        }
        Ok(numbers[0])
    }

    /// Forgets the comparisons of the last nodes that were passing, and makes these the next.
    pub fn pass(&mut self, nodes: Range<Node>) {
        let verdicts = &mut self.verdicts[1];
        self.meter.release(verdicts.len() * hashed::<(Turn, Verdict)>());
        verdicts.clear();
        verdicts.shrink_to(SMALL_TABLE);
        self.passing = nodes;
    }

    pub fn at_least(&mut self, g: Node, h: Node) -> Limited<bool> {
        Ok(self.verdict(Turn { g, h, mover: Player::Right })?.winner == Player::Left)
    }

    pub fn are_equal(&mut self, g: Node, h: Node) -> Limited<bool> {
        Ok(self.at_least(g, h)? && self.at_least(h, g)?)
    }

    /// Whether the player likes `g` at least as much as `h`.
    pub fn prefers(&mut self, player: Player, g: Node, h: Node) -> Limited<bool> {
        if player == Player::Left { self.at_least(g, h) } else { self.at_least(h, g) }
    }

    /// The turn after the move with this number. The moves in G come first.
    pub fn after(&self, Turn { g, h, mover }: Turn, index: usize) -> Option<Turn> {
        let in_g = self.options(g, mover);
        let mover = mover.opponent();
        match in_g.get(index) {
            Some(&g) => Some(Turn { g, h, mover }),
            None => self.options(h, mover).get(index - in_g.len()).map(|&h| Turn { g, h, mover }),
        }
    }

    fn table(&mut self, turn: Turn) -> &mut HashMap<Turn, Verdict> {
        &mut self.verdicts[usize::from(self.passing.contains(&turn.g) || self.passing.contains(&turn.h))]
    }

    fn keep(&mut self, turn: Turn, verdict: Verdict) -> Limited<()> {
        self.table(turn).insert(turn, verdict);
        self.meter.charge(hashed::<(Turn, Verdict)>())
    }

    pub fn verdict(&mut self, turn: Turn) -> Limited<Verdict> {
        if turn.g == turn.h && turn.mover == Player::Right {
            return Ok(Verdict { winner: Player::Left, best: 0 });
        }
        if let Some(&verdict) = self.table(turn).get(&turn) {
            return Ok(verdict);
        }
        self.meter.tick()?;
        if self.is_cyclic(turn.g) || self.is_cyclic(turn.h) {
            self.solve_block(turn)?;
            return Ok(self.table(turn)[&turn]);
        }
        let verdict = match self.winning_exit(turn)? {
            Some(best) => Verdict { winner: turn.mover, best },
            None => Verdict { winner: turn.mover.opponent(), best: 0 },
        };
        self.keep(turn, verdict)?;
        Ok(verdict)
    }

    fn components_of(&self, turn: Turn) -> [Range<Node>; 2] {
        [turn.g, turn.h].map(|node| self.components[node as usize].nodes.clone())
    }

    /// The first move that leaves the block and wins.
    fn winning_exit(&mut self, turn: Turn) -> Limited<Option<u32>> {
        let [g, h] = self.components_of(turn);
        let mut index = 0;
        while let Some(after) = self.after(turn, index) {
            let stays = g.contains(&after.g) && h.contains(&after.h);
            if !stays && self.verdict(after)?.winner == turn.mover {
                return Ok(Some(index as u32));
            }
            index += 1;
        }
        Ok(None)
    }

    fn solve_block(&mut self, turn: Turn) -> Limited<()> {
        let [g, h] = self.components_of(turn);
        let mut block = Block::new(&self.nodes, [g.clone(), h.clone()], self.side == Side::On)?;
        let turns = || {
            itertools::iproduct!(g.clone(), h.clone(), Player::BOTH).map(|(g, h, mover)| Turn { g, h, mover })
        };
        self.meter.charge(block.bytes())?;
        for turn in turns() {
            self.meter.tick()?;
            block.add_turn(self.winning_exit(turn)?);
        }
        let bytes = block.bytes();
        for (turn, verdict) in turns().zip(block.solve(&mut self.meter)?) {
            self.keep(turn, verdict)?;
        }
        self.meter.release(bytes);
        Ok(())
    }
}
