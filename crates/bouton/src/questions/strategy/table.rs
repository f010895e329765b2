//! A strategy as a table, which is its tree with equal subtrees shared. The tree is counted, never built.

use std::ops::Range;

use foldhash::HashMap;

use super::{Tree, repeating};
use crate::position::{Move, Position};
use crate::reach::{Keys, Place, Reach, Score, Turn};
use bouton_core::base::{Budget, LONGEST_LINE, Limit, Limited, Player, hashed};

/// One row for each turn that the strategy can meet, the opening first.
#[derive(Debug)]
pub struct Table {
    /// Whose strategy it is: the winner, or in a draw the starter.
    pub player: Player,
    /// Whether she takes only the quickest wins, as she must where play repeats.
    pub is_quickest: bool,
    pub rows: Vec<Row>,
    keys: Keys,
    words: Vec<u32>,
    edges: Vec<(Place, usize)>,
}

#[derive(Debug)]
pub struct Row {
    pub mover: Player,
    /// Who wins from here; none for a draw.
    pub winner: Option<Player>,
    /// The size of the tree from here.
    pub tree: Tree,
    edges: Range<usize>,
}

impl Table {
    /// The strategy that takes the first of the best moves, or the one with the smallest tree.
    pub fn new(
        position: &Position,
        starter: Player,
        misere: bool,
        smallest: bool,
        budget: &Budget,
    ) -> Limited<Table> {
        let reach = Reach::new(position, false, budget)?;
        let verdicts = Vec::new();
        let plans = HashMap::default();
        let mut planner =
            Planner { reach, misere, smallest, player: starter, verdicts, lengths: None, plans };
        let opening = planner.reach.opening(starter)?;
        match planner.plan_from(opening) {
            Err(Limit::Repetition | Limit::Depth) if !position.always_ends() => {
                let (scores, lengths) = repeating::scores(&mut planner.reach, misere)?;
                planner.verdicts = scores.into_iter().map(Verdict::Known).collect();
                planner.lengths = Some(lengths);
                planner.plans.clear();
                planner.plan_from(opening)?;
            }
            planned => planned?,
        }
        planner.into_table(opening)
    }

    pub fn is_draw(&self) -> bool {
        self.rows[0].winner.is_none()
    }

    pub fn position(&self, row: usize) -> Position {
        let width = self.words.len() / self.rows.len();
        self.keys.position(&self.words[row * width..][..width])
    }

    /// The row after the player's move, or after each of her opponent's.
    pub fn next(&self, row: usize) -> impl ExactSizeIterator<Item = usize> {
        self.edges[self.rows[row].edges.clone()].iter().map(|&(_, next)| next)
    }

    /// The moves that lead to the rows of `next`.
    pub fn moves(&self, row: usize) -> Limited<Vec<Move>> {
        let position = self.position(row);
        let Row { mover, edges, .. } = &self.rows[row];
        self.edges[edges.clone()].iter().map(|&(place, _)| position.nth_move(*mover, place)).collect()
    }
}

#[derive(Clone, Copy)]
enum Verdict {
    Unknown,
    /// The turn is on the current line, so meeting it again is a repetition.
    Open,
    Known(Score),
}

/// The tree from a turn, and at the player's turn the move that she takes.
struct Plan {
    tree: Tree,
    choice: Option<(Place, Turn)>,
}

struct Planner {
    reach: Reach,
    misere: bool,
    smallest: bool,
    player: Player,
    verdicts: Vec<Verdict>,
    /// How long best play lasts from each turn, once play has been found to repeat.
    lengths: Option<Vec<u32>>,
    /// A turn on the current line has an entry with no plan.
    plans: HashMap<Turn, Option<Plan>>,
}

impl Planner {
    fn plan_from(&mut self, opening: Turn) -> Limited<()> {
        let starter = self.reach.mover(opening);
        self.player = self.score(opening, 0)?.winner(starter).unwrap_or(starter);
        self.plan(opening, 0).map(drop)
    }

    /// Whether the move from one turn to the next is among the mover's best.
    fn is_best(&mut self, turn: Turn, next: Turn, depth: usize) -> Limited<bool> {
        let score = self.score(turn, depth)?;
        let is_slow =
            |lengths: &Vec<u32>| score == Score::Win && lengths[next as usize] >= lengths[turn as usize];
        Ok(!self.lengths.as_ref().is_some_and(is_slow)
            && self.score(next, depth + 1)?.for_opponent() == score)
    }

    fn score(&mut self, turn: Turn, depth: usize) -> Limited<Score> {
        if self.verdicts.len() <= turn as usize {
            self.reach.meter.charge(self.reach.len() as usize - self.verdicts.len())?;
            self.verdicts.resize(self.reach.len() as usize, Verdict::Unknown);
        }
        match self.verdicts[turn as usize] {
            Verdict::Known(score) => return Ok(score),
            Verdict::Open => return Err(Limit::Repetition),
            Verdict::Unknown if depth >= LONGEST_LINE => return Err(Limit::Depth),
            Verdict::Unknown => self.verdicts[turn as usize] = Verdict::Open,
        }
        self.reach.meter.node()?;
        let moves = self.reach.moves(turn)?;
        let lost = |&(_, next): &(Place, Turn)| {
            matches!(self.verdicts.get(next as usize), Some(Verdict::Known(Score::Loss)))
        };
        let mut best = match moves[..] {
            [] => self.reach.final_score(turn, self.misere),
            _ if moves.iter().any(lost) => Score::Win,
            _ => Score::Loss,
        };
        for (_, next) in moves {
            if best < Score::Win {
                best = best.max(self.score(next, depth + 1)?.for_opponent());
            }
        }
        self.verdicts[turn as usize] = Verdict::Known(best);
        Ok(best)
    }

    /// The size of the tree from a turn, counted once however many lines lead there.
    fn plan(&mut self, turn: Turn, depth: usize) -> Limited<&Tree> {
        if !self.plans.contains_key(&turn) {
            if depth >= LONGEST_LINE {
                return Err(Limit::Depth);
            }
            self.plans.insert(turn, None);
            let plan = self.expand(turn, depth)?;
            self.reach.meter.charge(hashed::<(Turn, Plan)>() + plan.tree.heap_bytes())?;
            self.plans.insert(turn, Some(plan));
        }
        self.plans[&turn].as_ref().map(|plan| &plan.tree).ok_or(Limit::Repetition)
    }

    fn expand(&mut self, turn: Turn, depth: usize) -> Limited<Plan> {
        let moves = self.reach.moves(turn)?;
        let mut plan = Plan { tree: Tree::default(), choice: None };
        plan.tree.leaves.0 += u8::from(moves.is_empty());
        for (place, next) in moves {
            if self.reach.mover(turn) != self.player {
                let below = self.plan(next, depth + 1)?;
                plan.tree.nodes.0 += &below.nodes.0;
                plan.tree.leaves.0 += &below.leaves.0;
            } else if (self.smallest || plan.choice.is_none()) && self.is_best(turn, next, depth)? {
                let below = self.plan(next, depth + 1)?;
                if plan.choice.is_none() || *below < plan.tree {
                    plan = Plan { tree: below.clone(), choice: Some((place, next)) };
                }
            }
        }
        plan.tree.nodes.0 += 1u8;
        Ok(plan)
    }

    /// Numbers the turns that the plan meets, nearest first.
    fn into_table(mut self, opening: Turn) -> Limited<Table> {
        let mut turns = vec![opening];
        let mut numbers = HashMap::from_iter([(opening, 0)]);
        let mut rows = Vec::new();
        let mut words = Vec::new();
        let mut edges = Vec::new();
        while let Some(&turn) = turns.get(rows.len()) {
            let Plan { tree, choice } =
                self.plans.remove(&turn).flatten().expect("each turn of a plan has a plan");
            let mover = self.reach.mover(turn);
            let start = edges.len();
            let moves = if mover == self.player { Vec::from_iter(choice) } else { self.reach.moves(turn)? };
            let bytes = size_of::<Row>() + hashed::<(Turn, usize)>() + size_of_val(self.reach.key(turn));
            self.reach.meter.charge(bytes + size_of_val(&moves[..]))?;
            for (place, next) in moves {
                let number = numbers.entry(next).or_insert_with(|| {
                    turns.push(next);
                    turns.len() - 1
                });
                edges.push((place, *number));
            }
            words.extend(self.reach.key(turn));
            let winner = self.score(turn, 0)?.winner(mover);
            rows.push(Row { mover, winner, tree, edges: start..edges.len() });
        }
        Ok(Table {
            player: self.player,
            is_quickest: self.lengths.is_some(),
            rows,
            keys: self.reach.into_keys(),
            words,
            edges,
        })
    }
}
