//! Solving an arena: backward labelling, and then the recursion of McNaughton and Zielonka on what is left.
//!
//! Let the *owner* of a subgame be the player who wins if all its colours recur. For each child in the Zielonka tree,
//! take away her attractor to the colours outside that child, and solve the rest. What the opponent wins there he wins
//! in the subgame, and it is taken away with its attractor. Once no child gives him anything, the rest is hers. With
//! one target this is the nested fixed point, and with k targets it gives her k states of memory.

use std::cell::Cell;
use std::rc::Rc;

use foldhash::HashMap;
use itertools::Itertools;

use super::backward::{self, Labels};
use super::formula::{Formula, Rule};
use super::graph::{Graph, NONE};
use super::parity::Game;
use super::plan::{Entries, Entry, Plan};
use bouton_core::base::{Limit, Limited, Meter, Player, hashed};

/// The recursion on so many colours fits on any stack. More need a deep one.
pub const SHALLOW: usize = 64;
const DEEPEST: usize = 20_000;

/// The nodes of the tree are kept for sets of at most so many colours.
const LARGEST_KEPT: usize = 64;

/// The owner of a set of colours, and the colours that each of its children lacks.
type Node = Rc<(Player, Vec<Vec<u32>>)>;

pub struct Solution {
    pub winners: Vec<Option<Player>>,
    /// What is won in finitely many moves, and the plans for the rest.
    pub finite: Labels,
    plans: [Plan; 2],
}

/// One round of the outermost fixed point.
pub struct Attempt {
    pub owner: Player,
    /// The turns from which she can force a goal, by the number of moves that it takes.
    pub waves: Graph,
    /// The turns that the opponent is found to win.
    pub lost: Vec<u32>,
}

impl Solution {
    /// The winner's move at a turn, if it is hers, and her next state.
    pub fn step(&self, turn: u32, state: u64) -> (u32, u64) {
        match self.winners[turn as usize] {
            Some(winner) if self.is_endless(turn) => self.plans[winner as usize].step(turn, state),
            _ => (self.finite.moves[turn as usize], 0),
        }
    }

    pub fn is_endless(&self, turn: u32) -> bool {
        self.finite.winners[turn as usize].is_none()
    }

    /// Has the winner of a turn make one move there, and forget her state.
    pub fn fix(&mut self, turn: u32, to: u32) {
        self.finite.winners[turn as usize] = self.winners[turn as usize];
        self.finite.moves[turn as usize] = to;
    }

    /// Wins that take finitely many moves, and draws elsewhere.
    pub fn of_labels(finite: Labels) -> Solution {
        Solution { winners: finite.winners.clone(), finite, plans: Default::default() }
    }
}

/// Solves a game that has no move from any goal of the rule.
pub fn solve(
    game: &Game,
    rule: &Rule,
    attempts: Option<&mut Vec<Attempt>>,
    meter: &mut Meter,
) -> Limited<Solution> {
    let back = game.graph.reversed();
    let count = game.len() as usize;
    let ends = (0..game.len()).filter(|&turn| game.graph.from(turn).is_empty());
    let ends: Vec<_> =
        ends.map(|turn| (turn, rule.goal(turn).unwrap_or(game.owner(turn).opponent()))).collect();
    let mut solution = Solution::of_labels(backward::label(game, &back, &ends, meter)?);
    if let Some(formula) = &rule.formula {
        let marks = vec![0; count];
        let untried = vec![0; count];
        let (nodes, bytes) = Default::default();
        let colours = &rule.colours;
        let mut solver =
            Solver { game, back: &back, colours, formula, marks, mark: 0, untried, nodes, bytes, meter };
        let rest = (0..game.len()).filter(|&turn| solution.is_endless(turn)).collect();
        let [left, right] = solver.solve(rest, 0, attempts)?;
        for (player, (region, plan)) in Player::BOTH.into_iter().zip([left, right]) {
            region.iter().for_each(|&turn| solution.winners[turn as usize] = Some(player));
            solution.plans[player as usize] = plan;
        }
    }
    Ok(solution)
}

struct Solver<'a> {
    game: &'a Game,
    back: &'a Graph,
    colours: &'a Graph,
    formula: &'a Formula,
    /// The turns of the subgame at hand have the latest mark.
    marks: Vec<u64>,
    mark: u64,
    untried: Vec<u32>,
    nodes: HashMap<Vec<u32>, Node>,
    bytes: Rc<Cell<usize>>,
    meter: &'a mut Meter,
}

/// An attractor, and what is left of the subgame.
struct Attractor {
    entries: Vec<(u32, Entry)>,
    waves: Graph,
    rest: Vec<u32>,
}

impl Solver<'_> {
    /// The node of the colours of a subgame.
    fn node(&mut self, turns: &[u32]) -> Limited<Node> {
        let all = turns.iter().flat_map(|&turn| self.colours.from(turn));
        let colours = all.copied().sorted_unstable().dedup().collect_vec();
        if let Some(node) = self.nodes.get(&colours) {
            return Ok(node.clone());
        }
        let node = Rc::new(self.formula.node(&colours, self.meter)?);
        if colours.len() <= LARGEST_KEPT {
            let children: usize = node.1.iter().map(|child| 40 + size_of_val(&child[..])).sum();
            self.bytes.update(|bytes| bytes + hashed::<(Vec<u32>, Node)>() + 4 * colours.len() + children);
            self.nodes.insert(colours, node.clone());
        }
        Ok(node)
    }

    fn is_outside(&self, lacking: &[u32], turn: u32) -> bool {
        self.colours.from(turn).iter().any(|colour| lacking.binary_search(colour).is_ok())
    }

    fn enter(&mut self, turns: &[u32]) -> Limited<()> {
        self.mark += 1;
        turns.iter().for_each(|&turn| self.marks[turn as usize] = self.mark);
        (0..=turns.len() / 64).try_for_each(|_| self.meter.tick())?;
        if self.bytes.get() as u64 > self.meter.budget().spare_memory() { Err(Limit::Memory) } else { Ok(()) }
    }

    fn inside(&self, turn: u32) -> impl Iterator<Item = u32> {
        self.game.graph.from(turn).iter().copied().filter(|&to| self.marks[to as usize] == self.mark)
    }

    /// A move that stays in the subgame, if the turn is the player's.
    fn stay(&self, player: Player, turn: u32) -> u32 {
        self.inside(turn).next().filter(|_| self.game.owner(turn) == player).unwrap_or(NONE)
    }

    /// The player's attractor, within the subgame that was entered, to the turns that have entries.
    fn attract(&mut self, player: Player, turns: &[u32], mut entries: Vec<(u32, Entry)>) -> Attractor {
        for &turn in turns {
            self.untried[turn as usize] = self.inside(turn).count() as u32;
        }
        entries.iter().for_each(|&(turn, _)| self.marks[turn as usize] = 0);
        let mut waves = Graph::default();
        let mut done = 0;
        while done < entries.len() {
            waves.push(entries[done..].iter().map(|&(turn, _)| turn));
            done = entries.len();
            for &to in waves.from(waves.len() - 1) {
                for &from in self.back.from(to) {
                    let turn = from as usize;
                    let is_hers = self.game.owner(from) == player;
                    if self.marks[turn] == self.mark {
                        self.untried[turn] -= 1;
                        if is_hers || self.untried[turn] == 0 {
                            self.marks[turn] = 0;
                            entries.push((from, Entry::Go(if is_hers { to } else { NONE })));
                        }
                    }
                }
            }
        }
        let rest = turns.iter().copied().filter(|&turn| self.marks[turn as usize] == self.mark).collect();
        Attractor { entries, waves, rest }
    }

    /// Each player's region and plan in a subgame where nobody is stuck. It recurses once for each colour.
    fn solve(
        &mut self,
        mut turns: Vec<u32>,
        depth: usize,
        mut attempts: Option<&mut Vec<Attempt>>,
    ) -> Limited<[(Vec<u32>, Plan); 2]> {
        let mut result: [(Vec<u32>, Plan); 2] = Default::default();
        if turns.is_empty() {
            return Ok(result);
        }
        if depth > DEEPEST {
            return Err(Limit::Depth);
        }
        let node = self.node(&turns)?;
        let (owner, ref children) = *node;
        if children.is_empty() {
            self.enter(&turns)?;
            let entries = turns.iter().map(|&turn| (turn, Entry::Go(self.stay(owner, turn)))).collect();
            result[owner as usize] = (turns, Plan::layers(Entries::new(entries, &self.bytes), Vec::new()));
            return Ok(result);
        }
        let opponent = owner.opponent();
        let mut child = 0;
        let mut phases = Vec::new();
        let mut layers = Vec::new();
        let mut theirs = Vec::new();
        while phases.len() < children.len() && !turns.is_empty() {
            self.enter(&turns)?;
            let goals = turns.iter().filter(|&&turn| self.is_outside(&children[child], turn));
            let goals = goals.map(|&turn| (turn, Entry::Goal(self.stay(owner, turn)))).collect();
            let Attractor { entries, waves, rest } = self.attract(owner, &turns, goals);
            let mut inner = self.solve(rest, depth + 1, None)?;
            let (won, plan) = std::mem::take(&mut inner[opponent as usize]);
            let known = theirs.len();
            if won.is_empty() {
                let plan = std::mem::take(&mut inner[owner as usize].1);
                phases.push((child, Entries::new(entries, &self.bytes), plan));
                child = (child + 1) % children.len();
            } else {
                self.enter(&turns)?;
                let core = won.into_iter().map(|turn| (turn, Entry::Layer(layers.len()))).collect();
                let lost = self.attract(opponent, &turns, core);
                turns = lost.rest;
                theirs.extend(lost.entries);
                layers.push(plan);
                phases.clear();
            }
            if let Some(attempts) = &mut attempts {
                self.meter.charge(64 * waves.targets.len())?;
                attempts.push(Attempt {
                    owner,
                    waves,
                    lost: theirs[known..].iter().map(|entry| entry.0).collect(),
                });
            }
        }
        if !turns.is_empty() {
            phases.sort_by_key(|&(child, ..)| child);
            result[owner as usize] =
                (turns, Plan::phases(phases.into_iter().map(|(_, entries, plan)| (entries, plan))));
        }
        let region = theirs.iter().map(|&(turn, _)| turn).collect();
        result[opponent as usize] = (region, Plan::layers(Entries::new(theirs, &self.bytes), layers));
        Ok(result)
    }
}
