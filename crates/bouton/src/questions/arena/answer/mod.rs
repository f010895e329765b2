//! Who wins from each position of an arena, by which strategy, and the proof.

mod draw;
mod export;

use std::sync::Arc;
use std::time::Duration;

use super::condition::Condition;
use super::parity::{self, Game, LOST, Parity};
use super::{named::Named, rows::Rows};
use crate::files::{Format, json};
use crate::picture::View;
use crate::proof::Proof;
use bouton_core::base::{BadInput, Error, Player, Source};

/// An answer keeps a parity game of at most this many vertices, for pictures and play.
pub const MOST_KEPT: u32 = 200_000;

/// The answer to [`SolveArena`](crate::questions::arena::SolveArena).
#[derive(Clone, Debug)]
pub struct ArenaAnswer {
    pub(crate) found: Arc<Found>,
    pub(super) rounds: Vec<Round>,
    pub(super) memoryless: Option<Memoryless>,
    pub(super) proof: Option<Proof>,
    pub(super) time: Duration,
}

/// Both kinds of answer are seen as turns and rows. Each turn's first row has the turn's own number; in a parity game
/// the turns are the vertices, and there are no other rows. An *arrival*, which stands for an edge with colours, is
/// numbered after the turns, and has rows only where a strategy leads to it.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "an answer has one")]
pub enum Found {
    Named {
        named: Arc<Named>,
        condition: Condition,
        winners: Vec<Option<Player>>,
        rows: Rows,
        states: [Vec<u64>; 2],
    },
    Parity {
        solution: parity::Solution,
        game: Option<Arc<Parity>>,
    },
}

/// A position with the player to move, or a vertex of a parity game, and who wins there.
#[derive(Clone, Debug)]
pub struct ArenaTurn {
    position: String,
    mover: Player,
    winner: Option<Player>,
}

/// What Left wins with no memory.
#[derive(Clone, Debug)]
pub struct Memoryless {
    pub(super) won: Vec<(String, Player)>,
    pub(super) moves: Vec<Option<String>>,
    pub(super) changed: Vec<(String, Player)>,
    pub(super) games: u64,
    pub(super) proof: Option<Proof>,
}

/// One step of the solver's work.
#[derive(Clone, Debug)]
pub struct Round {
    pub(super) title: String,
    pub(super) turns: Vec<(String, Player)>,
}

impl ArenaAnswer {
    /// The formats that [`render`](Self::render) writes.
    pub const FORMATS: &[Format] =
        &[Format::Svg, Format::Tikz, Format::Tex, Format::Dot, Format::Csv, Format::Json];

    /// Who wins from a position when `starter` moves first; none for a draw. At a vertex its owner moves, whoever
    /// `starter` is. In a parity game the position is the id of a vertex.
    pub fn winner(&self, position: &str, starter: Player) -> Result<Option<Player>, Error> {
        Ok(self.found.winner(self.found.turn(position, starter)?))
    }

    /// Every position with each mover, or every vertex, in order.
    pub fn turns(&self) -> impl ExactSizeIterator<Item = ArenaTurn> + '_ {
        (0..self.found.turns()).map(|turn| self.found.describe(turn))
    }

    /// Whether each vertex says who moves there, as in a parity game. Otherwise the players take turns.
    pub fn has_owners(&self) -> bool {
        self.found.has_owners()
    }

    /// The vertex that a parity game's `start` line names.
    pub fn start(&self) -> Option<ArenaTurn> {
        self.found.start().map(|turn| self.found.describe(turn))
    }

    /// How many of the turns the player wins.
    pub fn won_by(&self, player: Player) -> u64 {
        (0..self.found.turns()).filter(|&turn| self.found.winner(turn) == Some(player)).count() as u64
    }

    /// How many states of memory the player's strategy reaches. It is 1 for a strategy with no memory.
    pub fn memory(&self, player: Player) -> u64 {
        if let Found::Named { states, .. } = &*self.found { states[player as usize].len() as u64 } else { 1 }
    }

    /// Who wins an endless play, as the proof states it; `parity` for a parity game.
    pub fn condition(&self) -> String {
        self.found.condition()
    }

    /// What Left wins with no memory, if that was asked about an arena file.
    pub fn memoryless(&self) -> Option<&Memoryless> {
        self.memoryless.as_ref()
    }

    /// The rounds of the fixed point, or for a parity game the solvers' shares, if they were asked for.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// The checked proof. Without one, the answer rests on the solver's word.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// How long solving, writing the proof and checking it took together.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The solution of a parity game, in the format of PGSolver and Oink.
    pub fn solution(&self) -> Option<String> {
        if let Found::Parity { solution, .. } = &*self.found { Some(solution.text()) } else { None }
    }

    /// A picture of the arena with its regions and strategies, or as CSV and JSON the strategies as a table.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        self.render_with(format, false, &View::new())
    }

    /// The same, but the picture is of the product with memory: each turn once for each state that reaches it.
    pub fn render_product(&self, format: Format) -> Result<String, Error> {
        self.render_with(format, true, &View::new())
    }

    /// Either of those, with the labels of a view.
    pub fn render_with(&self, format: Format, product: bool, view: &View) -> Result<String, Error> {
        export::render(&self.found, format, product, view.labels)
    }

    /// The answer as one JSON object.
    pub fn to_json(&self) -> String {
        json::text(self)
    }
}

impl Found {
    pub fn condition(&self) -> String {
        if let Found::Named { condition, .. } = self { condition.to_string() } else { "parity".into() }
    }

    pub fn turns(&self) -> u32 {
        match self {
            Found::Named { named, .. } => named.turns(),
            Found::Parity { solution, .. } => solution.choices.len() as u32,
        }
    }

    pub fn has_owners(&self) -> bool {
        if let Found::Named { named, .. } = self { named.has_owners() } else { true }
    }

    /// The turn itself, or the target of an arrival.
    pub fn target(&self, turn: u32) -> u32 {
        match self {
            Found::Named { named, .. } if turn >= named.turns() => named.game.graph.from(turn)[0],
            _ => turn,
        }
    }

    /// The colours that the file gives a turn or an arrival, in braces.
    pub fn colours(&self, turn: u32) -> Option<String> {
        if let Found::Named { named, .. } = self { named.spelt_colours(turn) } else { None }
    }

    /// Whether play ends here, under `reach` or `avoid`.
    pub fn is_goal(&self, turn: u32) -> bool {
        matches!(self, Found::Named { condition, .. } if condition.rule.goal(turn).is_some())
    }

    /// Whether play only passes through here, as it does through an arrival that is no goal.
    pub fn is_passed(&self, turn: u32) -> bool {
        turn >= self.turns() && !self.is_goal(turn)
    }

    /// The row itself, or the next one if play only passes through it.
    pub fn settled(&self, row: u32) -> u32 {
        if self.is_passed(self.turn_of(row)) { self.next(row)[0] } else { row }
    }

    pub fn start(&self) -> Option<u32> {
        if let Found::Parity { solution, .. } = self { solution.start } else { None }
    }

    pub fn turn(&self, position: &str, starter: Player) -> Result<u32, BadInput> {
        let source = Source { file: None, text: position };
        let position = position.trim();
        match self {
            Found::Named { named, .. } => named.turn(source, position, starter),
            Found::Parity { solution, .. } => (position.parse().ok())
                .and_then(|id| solution.ids.place(id))
                .ok_or_else(|| source.mistake(position, "the game has no vertex with this id")),
        }
    }

    pub fn position(&self, turn: u32) -> String {
        match self {
            Found::Named { named, .. } => named.name(turn).into(),
            Found::Parity { solution, .. } => solution.ids.id(turn).to_string(),
        }
    }

    pub fn mover(&self, turn: u32) -> Player {
        match self {
            Found::Named { named, .. } => named.game.owner(turn),
            Found::Parity { solution, .. } => solution.owners[turn as usize],
        }
    }

    pub fn winner(&self, turn: u32) -> Option<Player> {
        match self {
            Found::Named { winners, .. } => winners[turn as usize],
            Found::Parity { solution, .. } => {
                Some(self.mover(turn).swapped_if(solution.choices[turn as usize] == LOST))
            }
        }
    }

    pub fn describe(&self, turn: u32) -> ArenaTurn {
        ArenaTurn { position: self.position(turn), mover: self.mover(turn), winner: self.winner(turn) }
    }

    pub fn game(&self) -> Result<&Game, BadInput> {
        match self {
            Found::Named { named, .. } => Ok(&named.game),
            Found::Parity { game, .. } => game.as_ref().map(|parity| &parity.game).ok_or_else(|| {
                BadInput::new(format!(
                    "the game has {} vertices, and the limit for this is {MOST_KEPT}",
                    self.turns()
                ))
            }),
        }
    }

    pub fn rows(&self) -> u32 {
        if let Found::Named { rows, .. } = self { rows.next.len() } else { self.turns() }
    }

    pub fn turn_of(&self, row: u32) -> u32 {
        if let Found::Named { rows, .. } = self { rows.rows[row as usize].turn } else { row }
    }

    /// The rows that follow one: after the winner's move, or else after every move.
    pub fn next(&self, row: u32) -> &[u32] {
        match self {
            Found::Named { rows, .. } => rows.next.from(row),
            Found::Parity { solution, game } => match &solution.choices[row as usize] {
                &LOST => game.as_ref().map_or(&[], |parity| parity.game.graph.from(row)),
                to => std::slice::from_ref(to),
            },
        }
    }

    /// The turn to which the mover goes from a row to win, or to keep a draw.
    pub fn best(&self, row: u32) -> Option<u32> {
        let turn = self.turn_of(row);
        let mut after = self.next(row).iter().map(|&next| self.turn_of(next));
        after
            .find(|&to| self.winner(to) == self.winner(turn))
            .filter(|_| self.winner(turn) != Some(self.mover(turn).opponent()))
    }

    /// The winner's state in a row, counted from 1.
    pub fn state(&self, row: u32) -> usize {
        let Found::Named { rows, states, .. } = self else { return 1 };
        let row = rows.rows[row as usize];
        1 + row.winner.map_or(0, |winner| states[winner as usize].partition_point(|&state| state < row.state))
    }

    /// What the winner remembers in a row, if her strategy has memory.
    pub fn remembered(&self, row: u32) -> Option<String> {
        let Found::Named { condition, rows, states, .. } = self else { return None };
        let state = rows.rows[row as usize].state;
        rows.rows[row as usize].winner.filter(|&winner| states[winner as usize].len() > 1)?;
        Some(match condition.is_conjunction {
            true => format!("owing {}", condition.names[state as usize]),
            false => format!("state {}", self.state(row)),
        })
    }
}

impl ArenaTurn {
    /// The name of the position, or the id of the vertex.
    pub fn position(&self) -> &str {
        &self.position
    }

    /// Who is to move.
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// Who wins; none for a draw.
    pub fn winner(&self) -> Option<Player> {
        self.winner
    }
}

impl Memoryless {
    /// The positions, each with its mover, from which Left wins with no memory.
    pub fn won(&self) -> &[(String, Player)] {
        &self.won
    }

    /// Her one strategy for them all: each position where she moves, and where she goes.
    pub fn moves(&self) -> impl Iterator<Item = (&str, &str)> {
        self.won.iter().zip(&self.moves).filter_map(|((from, _), to)| Some((from.as_str(), to.as_deref()?)))
    }

    /// Those that she wins only with memory. That none without it wins them is searched, and not checked.
    pub fn changed(&self) -> &[(String, Player)] {
        &self.changed
    }

    /// The checked proof that she wins those of [`won`](Self::won) with no memory, if there are any.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }
}

impl Round {
    /// What was found.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The positions, each with its mover, of which it was found.
    pub fn turns(&self) -> &[(String, Player)] {
        &self.turns
    }
}
