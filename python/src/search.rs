//! Finding the part of a game that a question needs, while running the game's function as seldom as it can.
//!
//! This is alpha-beta search with a table, on a stack of its own. Nothing rests on its results: the library solves the
//! graph that it keeps, and the checker holds the proof to that graph.

use bouton::Player;
use pyo3::PyErr;

use crate::table::{Cycle, DRAW, LOSS, NOTHING, OTHERS, Side, Table, WIN, is_marked};

/// The library follows lines of 100,000 moves in a graph with a goal, but may need no search in a whole one.
const DEEPEST_WITHOUT_GOAL: usize = 50_000;

/// A result for the player to move: 1 for a win, 0 for a draw and -1 for a loss. An aim is 1, or 0 if a draw will do, and
/// she gets it exactly if her opponent fails in 1 less that.
type Score = i8;

pub type Turn = (u32, Player);

pub enum Stop {
    /// An option is a sum, or a line is very long. Only the whole graph will do.
    NeedsWhole,
    Repeats(Cycle),
    Raised(PyErr),
}

/// The options at a turn, and whether its position is partizan.
pub type List<'a> = &'a dyn Fn(Turn) -> Result<(Vec<u32>, bool), Stop>;

/// A turn whose options are known.
struct Node {
    options: Vec<u32>,
    /// The least and the most that the mover gets, and the option that brings her the least.
    least: Score,
    most: Score,
    best: u32,
    /// For each aim, whether the graph shows that she gets it or fails in it.
    is_shown: [bool; 2],
    keeps_all: bool,
}

#[derive(Clone, Copy, Default)]
struct Met {
    /// The place of each player's node. In an impartial position they share one.
    nodes: [Option<u32>; 2],
    is_partizan: bool,
    is_on_line: bool,
}

struct Step {
    turn: Turn,
    node: usize,
    aim: Score,
    /// The option that is being tried.
    cursor: usize,
}

pub struct Search<'a> {
    list: List<'a>,
    /// By the number of the position.
    met: Vec<Met>,
    nodes: Vec<Node>,
    pub has_met_goal: bool,
}

/// What the mover gets where there is nothing to list.
fn fixed_score(number: u32) -> Option<Score> {
    match number {
        NOTHING | WIN => Some(-1),
        DRAW => Some(0),
        LOSS => Some(1),
        _ => None,
    }
}

impl<'a> Search<'a> {
    pub fn new(list: List<'a>) -> Search<'a> {
        Search { list, met: Vec::new(), nodes: Vec::new(), has_met_goal: false }
    }

    pub fn count_options(&self) -> usize {
        self.nodes.iter().map(|node| node.options.len()).sum()
    }

    fn node(&self, (number, mover): Turn) -> Option<usize> {
        Some(self.met.get(number as usize)?.nodes[mover as usize]? as usize)
    }

    fn bounds(&self, turn: Turn) -> (Score, Score) {
        match (fixed_score(turn.0), self.node(turn)) {
            (Some(score), _) => (score, score),
            (None, Some(node)) => (self.nodes[node].least, self.nodes[node].most),
            (None, None) => (-1, 1),
        }
    }

    /// Whether the mover gets her aim, if that is known.
    fn gets(&self, turn: Turn, aim: Score) -> Option<bool> {
        let (least, most) = self.bounds(turn);
        (least >= aim || most < aim).then_some(least >= aim)
    }

    /// The node of a turn, which is listed if it is new.
    fn enter(&mut self, turn @ (number, mover): Turn) -> Result<usize, Stop> {
        if let Some(node) = self.node(turn) {
            return Ok(node);
        }
        let (options, is_partizan) = (self.list)(turn)?;
        self.has_met_goal |= options.iter().any(|&option| is_marked(option));
        self.met.resize(self.met.len().max(number as usize + 1), Met::default());
        let node = self.nodes.len();
        let met = &mut self.met[number as usize];
        met.is_partizan = is_partizan;
        met.nodes[mover as usize] = Some(node as u32);
        if !is_partizan {
            met.nodes[mover.opponent() as usize] = Some(node as u32);
        }
        self.nodes.push(Node {
            options,
            least: -1,
            most: 1,
            best: NOTHING,
            is_shown: [false; 2],
            keeps_all: false,
        });
        Ok(node)
    }

    /// Adds a turn to the line. It will start with an option that is known to be good enough, if there is one.
    fn descend(&mut self, line: &mut Vec<Step>, turn: Turn, aim: Score) -> Result<(), Stop> {
        let node = self.enter(turn)?;
        if std::mem::replace(&mut self.met[turn.0 as usize].is_on_line, true) {
            return Err(Stop::Repeats(Cycle::of(line.iter().map(|step| step.turn.0), turn.0)));
        }
        if line.len() > DEEPEST_WITHOUT_GOAL && !self.has_met_goal {
            return Err(Stop::NeedsWhole);
        }
        let is_enough = |&option: &u32| self.gets((option, turn.1.opponent()), 1 - aim) == Some(false);
        let cursor = self.nodes[node].options.iter().position(is_enough).unwrap_or(0);
        line.push(Step { turn, node, aim, cursor });
        Ok(())
    }

    /// Finds out whether the mover gets her aim. The bounds are left as tight as the options that were tried allow, so
    /// in a game with no draws one aim settles the other.
    fn settle(&mut self, root: Turn, aim: Score) -> Result<(), Stop> {
        let mut line = Vec::new();
        if self.gets(root, aim).is_none() {
            self.descend(&mut line, root, aim)?;
        }
        while let Some(step) = line.last_mut() {
            let Step { turn: (number, mover), node, aim, cursor } = *step;
            let options = &self.nodes[node].options;
            if let Some(&option) = options.get(cursor) {
                let next = (option, mover.opponent());
                match self.gets(next, 1 - aim) {
                    None => {
                        self.descend(&mut line, next, 1 - aim)?;
                        continue;
                    }
                    Some(true) => {
                        step.cursor += 1;
                        continue;
                    }
                    Some(false) => {
                        self.nodes[node].least = -self.bounds(next).1;
                        self.nodes[node].best = option;
                    }
                }
            } else {
                let most = options.iter().map(|&option| -self.bounds((option, mover.opponent())).0).max();
                self.nodes[node].most = most.unwrap_or(-1);
            }
            self.met[number as usize].is_on_line = false;
            line.pop();
        }
        Ok(())
    }

    /// Keeps what shows that a settled aim is met or is not: one option where the mover gets hers, and all where she fails.
    fn show(&mut self, root: Turn, aim: Score) {
        let mut open = vec![(root, aim)];
        while let Some((turn, aim)) = open.pop() {
            let Some(node) = self.node(turn) else { continue };
            let node = &mut self.nodes[node];
            if std::mem::replace(&mut node.is_shown[aim as usize], true) {
                continue;
            }
            let after = |&option: &u32| ((option, turn.1.opponent()), 1 - aim);
            if node.least >= aim {
                open.push(after(&node.best));
            } else {
                node.keeps_all = true;
                open.extend(node.options.iter().map(after));
            }
        }
    }

    /// Keeps what shows the result of a turn.
    pub fn keep_result(&mut self, turn: Turn) -> Result<(), Stop> {
        self.settle(turn, 1)?;
        self.settle(turn, 0)?;
        let (score, _) = self.bounds(turn);
        for aim in [score, score + 1].into_iter().filter(|aim| (0..=1).contains(aim)) {
            self.show(turn, aim);
        }
        Ok(())
    }

    /// Keeps every option of a turn, and gives the turns that follow.
    pub fn keep_options(&mut self, turn: Turn) -> Result<Vec<Turn>, Stop> {
        let node = self.enter(turn)?;
        let node = &mut self.nodes[node];
        node.keeps_all = true;
        Ok(node.options.iter().map(|&option| (option, turn.1.opponent())).collect())
    }

    /// Keeps all that play reaches from a turn. Unless it `alternates`, either player may move at any time.
    pub fn keep_everything(&mut self, root: Turn, alternates: bool) -> Result<(), Stop> {
        let mut open = vec![root];
        while let Some(turn) = open.pop() {
            if fixed_score(turn.0).is_none() && self.node(turn).is_none() {
                open.extend(self.keep_options(turn)?);
                open.extend((!alternates).then_some((turn.0, turn.1.opponent())));
            }
        }
        Ok(())
    }

    /// The options that are kept.
    pub fn kept(&self) -> Table {
        let mut table = Table::default();
        for (met, number) in self.met.iter().zip(0..).filter(|(met, _)| met.nodes != [None; 2]) {
            for player in Player::BOTH {
                let side = match self.node((number, player)).map(|node| &self.nodes[node]) {
                    Some(node) if node.keeps_all => Side::of(&node.options),
                    Some(node) if node.is_shown == [false; 2] => Side::of(&[OTHERS]),
                    Some(node) if node.options.iter().all(|&option| option == node.best) => {
                        Side::of(&[node.best])
                    }
                    Some(node) => Side::of(&[node.best, OTHERS]),
                    None => Side::of(&[OTHERS]),
                };
                table.list(number, player, met.is_partizan, side);
            }
        }
        table
    }
}
