//! Strategies unfolded into rows, one for each turn and state of memory that play reaches. The rows are the steps
//! of the proof, the lines of the table, and the nodes of the product with memory.

use foldhash::HashMap;
use itertools::Itertools;

use super::graph::{Graph, MOST_EDGES, MOST_VERTICES, NONE};
use super::{parity::Game, zielonka::Solution};
use bouton_core::base::{Limit, Limited, Meter, Player, hashed};
use bouton_core::proof::{word, write_number};

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub turn: u32,
    pub state: u64,
    pub winner: Option<Player>,
    /// The number of the winner's move, if it is her turn.
    pub choice: Option<u32>,
    /// Whether the row only lists the rows after every move, for a claim about all of them.
    pub is_survey: bool,
}

#[derive(Clone, Debug)]
pub struct Rows {
    pub rows: Vec<Row>,
    /// The row after the winner's move, or else after every move.
    pub next: Graph,
}

impl Rows {
    /// The first rows are the `roots`, each a turn and whether it is surveyed. Play starts in state 0.
    pub fn new(game: &Game, solution: &Solution, roots: &[(u32, bool)], meter: &mut Meter) -> Limited<Rows> {
        let row = |turn: u32, state, is_survey| Row {
            turn,
            state,
            winner: solution.winners[turn as usize],
            choice: None,
            is_survey,
        };
        let mut rows = roots.iter().map(|&(turn, is_survey)| row(turn, 0, is_survey)).collect_vec();
        let plain = rows.iter().zip(0..).filter(|(row, _)| !row.is_survey);
        let mut numbers: HashMap<(u32, u64), u32> =
            plain.map(|(row, number)| ((row.turn, 0), number)).collect();
        let mut next = Graph::default();
        while let Some(&Row { turn, state, is_survey, .. }) = rows.get(next.len() as usize) {
            let (to, state) = if is_survey { (NONE, 0) } else { solution.step(turn, state) };
            let all = game.graph.from(turn);
            let choice = all.iter().position(|&other| other == to);
            let moves = choice.map_or(all, |index| &all[index..=index]);
            meter.charge(size_of::<Row>() + hashed::<((u32, u64), u32)>() + 8 * moves.len())?;
            if rows.len() > MOST_VERTICES || next.targets.len() + moves.len() > MOST_EDGES {
                return Err(Limit::Memory);
            }
            rows[next.len() as usize].choice = choice.map(|index| index as u32);
            next.push(moves.iter().map(|&to| {
                let state = if solution.is_endless(to) { state } else { 0 };
                *numbers.entry((to, state)).or_insert_with(|| {
                    rows.push(row(to, state, false));
                    rows.len() as u32 - 1
                })
            }));
        }
        Ok(Rows { rows, next })
    }

    /// The states that the player's strategy reaches, in order.
    pub fn states(&self, player: Player) -> Vec<u64> {
        let own = self.rows.iter().filter(|row| row.winner == Some(player)).map(|row| row.state);
        own.chain([0]).sorted_unstable().dedup().collect()
    }

    /// For each turn, whether the winner's move there depends on her state.
    pub fn torn(&self, game: &Game) -> Vec<bool> {
        let mut choices = vec![None; game.labels.len()];
        let mut is_torn = vec![false; game.labels.len()];
        for row in &self.rows {
            is_torn[row.turn as usize] |= *choices[row.turn as usize].get_or_insert(row.choice) != row.choice;
        }
        is_torn
    }

    /// The binary proof, given the lines of its head.
    pub fn proof(&self, game: &Game, head: &str) -> Vec<u8> {
        let mut proof = format!("\0{head}steps\n").into_bytes();
        for (row, number) in self.rows.iter().zip(0..) {
            let next = self.next.from(number);
            let (keyword, operand) = match (row.choice, row.winner) {
                _ if row.is_survey => (word::REPLIES, Some(next.len())),
                (Some(index), _) => (word::WINS, Some(index as usize)),
                (None, None) => (word::DRAWS, Some(next.len())),
                (None, Some(winner)) if winner == game.owner(row.turn) => (word::STUCK, None),
                (None, Some(_)) => (word::LOSES, Some(next.len())),
            };
            proof.push(keyword);
            let numbers = operand.into_iter().chain(next.iter().map(|&row| row as usize + 1));
            numbers.for_each(|number| write_number(&mut proof, number));
        }
        proof.push(word::END);
        proof
    }
}

/// The end of a claim about who wins.
pub fn verdict(winner: Option<Player>) -> String {
    winner.map_or("draw".into(), |winner| format!("{winner} wins"))
}
