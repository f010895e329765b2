//! The parts of a solve, which form a tree but for positions that two lines reach.
//!
//! Each part asks whether its mover wins. A game that can be drawn has two trees for each starter, which count a draw as a
//! win for one player or for the other.

use foldhash::{HashMap, HashSet};

use crate::position::{Move, Position};
use bouton_core::base::{Limited, Player};
use bouton_core::game::Claim;
use bouton_core::search::Sum;
use bouton_core::solver::Solver;

/// At a turn that is expected to be won, so many moves are tried one at a time before all are.
const TRIES: usize = 3;

/// What follows the starter in the names of the tree in which a draw is enough for her.
const HOLDS: &str = "-holds";

pub type PartId = usize;

/// A question with two answers: whether the mover wins.
#[derive(Clone)]
pub struct Turn {
    pub position: Position,
    pub mover: Player,
    /// Who is said to win a draw, if the game has any.
    pub favoured: Option<Player>,
}

pub struct Part {
    /// The starter, and the number of each move on the first line that led here: `left.3.17`.
    pub name: String,
    pub turn: Turn,
    pub parent: Option<PartId>,
    /// In the order of the proof format, once the part is split.
    pub branches: Vec<Branch>,
    /// The parts that those lead to, each once, the most promising first.
    ranked: Vec<PartId>,
    /// Whether the mover wins, once that is known.
    pub wins: Option<bool>,
    /// The place of its own proof among those accepted, if it has one.
    pub proof: Option<usize>,
    /// The positions that its search is expected to take, once that was asked, and whether a cluster has been offered it.
    positions: Option<f64>,
    pub is_offered: bool,
}

pub struct Branch {
    pub played: Move,
    /// Its number among the moves in its term.
    pub index: usize,
    pub part: PartId,
}

pub struct Tree {
    pub parts: Vec<Part>,
    /// Each part under its regions, as its mover sees them, and whether a draw is enough for her.
    known: HashMap<(Sum, bool), PartId>,
    /// It ranks moves, and writes the top proof.
    pub solver: Solver,
}

/// The name of the opening that a name starts from, and the numbers of its moves.
pub fn read_name(name: &str) -> Option<(&str, Vec<usize>)> {
    let mut words = name.split('.');
    Some((words.next()?, words.map(|word| word.parse().ok()).collect::<Option<_>>()?))
}

/// The player's moves, each with its number in its term.
fn moves(position: &Position, player: Player) -> Limited<Vec<(usize, Move)>> {
    let mut moves = Vec::new();
    for term in 0..position.terms.len() {
        moves.extend(position.moves_in(player, term)?.into_iter().enumerate());
    }
    Ok(moves)
}

impl Turn {
    /// The openings of a starter's trees: whether she wins and, if the game can be drawn, whether she wins or draws.
    pub fn openings(position: &Position, starter: Player) -> Vec<Turn> {
        let opening = |favoured| Turn { position: position.clone(), mover: starter, favoured };
        match position.can_end_in_draw() {
            true => vec![opening(Some(starter.opponent())), opening(Some(starter))],
            false => vec![opening(None)],
        }
    }

    /// Its name, if it is an opening.
    pub fn name(&self) -> String {
        format!("{}{}", self.mover, if self.may_draw() { HOLDS } else { "" })
    }

    /// Whether a draw is enough for the mover.
    pub fn may_draw(&self) -> bool {
        self.favoured == Some(self.mover)
    }

    /// What a proof claims if the mover wins, or if she does not.
    pub fn claim(&self, wins: bool) -> Claim {
        let starter = self.mover;
        match starter.swapped_if(!wins) {
            holder if self.favoured == Some(holder) => Claim::Holds { starter, holder },
            winner => Claim::Wins { starter, winner },
        }
    }

    fn after(&self, played: &Move) -> Turn {
        Turn { position: self.position.after(played), mover: self.mover.opponent(), favoured: self.favoured }
    }

    /// The turn after a line of moves, if it has them all.
    pub fn follow(&self, line: &[usize]) -> Limited<Option<Turn>> {
        let mut turn = self.clone();
        for &number in line {
            let moves = moves(&turn.position, turn.mover)?;
            let Some((_, played)) = moves.get(number) else { return Ok(None) };
            turn = turn.after(played);
        }
        Ok(Some(turn))
    }
}

impl Tree {
    pub fn new(solver: Solver) -> Tree {
        Tree { parts: Vec::new(), known: HashMap::default(), solver }
    }

    /// A part for an opening. It is shared with no other, so that its moves keep their names.
    pub fn root(&mut self, opening: Turn) -> PartId {
        self.push(opening.name(), opening, None)
    }

    fn push(&mut self, name: String, turn: Turn, parent: Option<PartId>) -> PartId {
        let (branches, ranked, wins, proof, positions, is_offered) = Default::default();
        self.parts.push(Part { name, turn, parent, branches, ranked, wins, proof, positions, is_offered });
        self.parts.len() - 1
    }

    /// It is 0 if the part's engine cannot tell.
    pub fn expected_positions(&mut self, part: PartId) -> Limited<f64> {
        let Part { turn, positions, .. } = &mut self.parts[part];
        if positions.is_none() {
            *positions = self.solver.expected_positions(&turn.position.seen_by(turn.mover))?;
        }
        Ok(*positions.get_or_insert(0.0))
    }

    /// What two turns share if they are the very same question for their movers.
    fn key(&mut self, turn: &Turn) -> Limited<(Sum, bool)> {
        let mut regions = self.solver.search.parts.of_terms(&turn.position.seen_by(turn.mover))?;
        regions.sort_unstable();
        Ok((regions, turn.may_draw()))
    }

    /// The part below an opening that asks the same as this turn.
    pub fn find(&mut self, turn: &Turn) -> Limited<Option<PartId>> {
        self.key(turn).map(|key| self.known.get(&key).copied())
    }

    /// Gives a part its branches, unless it has them.
    pub fn split(&mut self, part: PartId) -> Limited<()> {
        if !self.parts[part].branches.is_empty() {
            return Ok(());
        }
        let turn = self.parts[part].turn.clone();
        let Turn { ref position, mover, .. } = turn;
        let sum = position.seen_by(mover);
        let mut branches = Vec::new();
        let mut costs = Vec::new();
        let likely = position.likely_moves(mover);
        for (number, (index, played)) in moves(position, mover)?.into_iter().enumerate() {
            let after = turn.after(&played);
            let key = self.key(&after)?;
            let cost = match &likely {
                Some(likely) => {
                    likely.iter().position(|&it| it == number).map_or(i64::MAX, |rank| rank as i64)
                }
                None => self.solver.cost(&sum, &after.position.seen_by(mover))?,
            };
            let child = self.known.get(&key).copied().unwrap_or_else(|| {
                self.push(format!("{}.{number}", self.parts[part].name), after, Some(part))
            });
            self.known.insert(key, child);
            costs.push((cost, child));
            branches.push(Branch { played, index, part: child });
        }
        costs.sort_by_key(|&(cost, _)| cost);
        self.parts[part].ranked =
            itertools::Itertools::unique(costs.into_iter().map(|(_, child)| child)).collect();
        self.parts[part].branches = branches;
        Ok(())
    }

    /// Passes up what the parts below this one have settled.
    pub fn settle(&mut self, part: PartId, seen: &mut HashSet<PartId>) {
        if !seen.insert(part) || self.parts[part].ranked.is_empty() {
            return;
        }
        for child in self.parts[part].ranked.clone() {
            if self.parts[child].wins.is_none() {
                self.settle(child, seen);
            }
        }
        let mut verdicts = self.parts[part].ranked.iter().map(|&child| self.parts[child].wins);
        if verdicts.clone().any(|wins| wins == Some(false)) {
            self.parts[part].wins = Some(true);
        } else if verdicts.all(|wins| wins.is_some()) {
            self.parts[part].wins = Some(false);
        }
    }

    /// The unsettled parts just below one that are worth solving now, each with whether its mover is expected to
    /// win. `hopeful` says that of this part's.
    pub fn frontier(&self, part: PartId, hopeful: bool) -> impl Iterator<Item = (PartId, bool)> {
        let ranked = &self.parts[part].ranked;
        let failed = ranked.iter().filter(|&&child| self.parts[child].wins.is_some()).count();
        let open = ranked.iter().filter(|&&child| self.parts[child].wins.is_none());
        // Once the best move has failed, the others are expected to fail too.
        let open = open.map(move |&child| (child, !hopeful || failed > 0));
        open.take(if hopeful && failed < TRIES { 1 } else { usize::MAX })
    }

    /// Adds to `wanted` the unsplit parts at or below this one that are worth solving now, up to `most` in all.
    pub fn gather(
        &self,
        part: PartId,
        hopeful: bool,
        most: usize,
        seen: &mut HashSet<PartId>,
        wanted: &mut Vec<PartId>,
    ) {
        if wanted.len() >= most || !seen.insert(part) {
            return;
        }
        if self.parts[part].ranked.is_empty() {
            return wanted.extend(self.parts[part].wins.is_none().then_some(part));
        }
        self.frontier(part, hopeful)
            .for_each(|(child, hopeful)| self.gather(child, hopeful, most, seen, wanted));
    }

    /// A guess at the share of a part that is done, as if all the moves of a lost turn were equally hard.
    pub fn share_done(&self, part: PartId, hopeful: bool) -> f64 {
        let ranked = &self.parts[part].ranked;
        let next = self.frontier(part, hopeful).next();
        let settled = ranked.iter().filter(|&&child| self.parts[child].wins.is_some()).count();
        match next {
            None => f64::from(self.parts[part].wins.is_some()),
            Some((child, hopeful_there)) if hopeful && settled < TRIES => {
                self.share_done(child, hopeful_there)
            }
            Some((child, hopeful)) => {
                (settled as f64 + self.share_done(child, hopeful)) / ranked.len() as f64
            }
        }
    }

    /// How many moves each turn on the way to a part has, from its parent up.
    pub fn widths(&self, part: PartId) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parts[part].parent, |&above| self.parts[above].parent)
            .map(|above| self.parts[above].ranked.len())
    }
}
