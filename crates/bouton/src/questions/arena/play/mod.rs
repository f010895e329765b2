//! A game in progress in a solved arena.

mod panel;

use std::sync::Arc;

use itertools::Itertools;

use super::answer::{ArenaAnswer, ArenaTurn, Found};
use crate::picture::panel::Turn;
use bouton_core::base::{BadInput, Error, Player, quoted};

/// A game in progress in an arena. The advised moves are those of the checked strategies, with their memory.
///
/// ```
/// use bouton::{ArenaPlay, Player, Settings, SolveArena};
///
/// let hub = "left hub -> a, b \n right a -> hub \n right b -> hub".parse()?;
/// let answer = SolveArena::new(hub).win("inf(a) & inf(b)")?.run(&Settings::new())?;
/// let mut game = ArenaPlay::new(&answer, Some("hub"), Player::Left)?;
/// for played in ["a", "hub", "b", "hub", "a"] {
///     assert_eq!(game.best_move().or(game.stubborn_move()).unwrap(), played);
///     game.play(played)?;
/// }
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ArenaPlay {
    found: Arc<Found>,
    /// The opening first, and the present place last.
    line: Vec<Place>,
}

#[derive(Clone, Copy, PartialEq, Debug)]
struct Place {
    turn: u32,
    /// An edge that is a goal has none, unless a strategy leads there.
    row: Option<u32>,
}

impl ArenaPlay {
    /// A game from a position, or else from a parity game's `start` or the first position. At a vertex its
    /// owner moves, whoever `starter` is.
    pub fn new(answer: &ArenaAnswer, position: Option<&str>, starter: Player) -> Result<ArenaPlay, Error> {
        let found = answer.found.clone();
        found.game()?;
        let opening = position.map_or_else(|| found.position(found.start().unwrap_or(0)), String::from);
        let turn = found.turn(&opening, starter)?;
        Ok(ArenaPlay { line: vec![Place { turn, row: Some(turn) }], found })
    }

    fn place(&self) -> Place {
        self.line[self.line.len() - 1]
    }

    fn options(&self) -> &[u32] {
        match self.found.game() {
            Ok(game) if !self.is_at_goal() => game.graph.from(self.place().turn),
            _ => &[],
        }
    }

    /// The present position, its mover, and who wins from here with best play.
    pub fn turn(&self) -> ArenaTurn {
        self.found.describe(self.place().turn)
    }

    /// Whether play has ended by meeting a goal of `reach` or `avoid`.
    pub fn is_at_goal(&self) -> bool {
        self.found.is_goal(self.place().turn)
    }

    /// What the winner remembers now, such as `owing a`, if her strategy has memory.
    pub fn memory(&self) -> Option<String> {
        self.found.remembered(self.place().row?)
    }

    /// The positions to which the mover can go, each with the colours of its edge; none once the game is over.
    pub fn moves(&self) -> Vec<String> {
        self.options().iter().unique().map(|&to| self.found.position(to)).collect()
    }

    /// The present turn as one [panel](crate::panel). Its first spots are the positions, in the order of the answer.
    pub fn panels(&self) -> Result<Turn, Error> {
        Ok(panel::turn(&self.found, self.place().turn, self.options())?)
    }

    /// The move of the mover's strategy, which wins or keeps a draw; none if the mover is lost.
    pub fn best_move(&self) -> Option<String> {
        self.found.best(self.place().row?).map(|to| self.found.position(to))
    }

    /// A move for a player who is lost: one that leaves the opponent much to choose from, and so room to err.
    pub fn stubborn_move(&self) -> Option<String> {
        let game = self.found.game().ok()?;
        let roomiest =
            self.options().iter().rev().max_by_key(|&&to| game.graph.from(self.found.target(to)).len());
        roomiest.map(|&to| self.found.position(to))
    }

    /// Whether one player alone has moved since play was last here, with the same memory.
    pub fn is_circling(&self) -> bool {
        let now = self.place();
        let is_same_mover = |place: &&Place| self.found.mover(place.turn) == self.found.mover(now.turn);
        self.line.iter().rev().skip(1).take_while(is_same_mover).any(|&place| place == now)
    }

    /// Moves to the position with this name, which it returns as the arena spells it. The colours of an edge may be
    /// left out, unless another edge leads to the same vertex. After a mistake in the name, nothing has changed.
    pub fn play(&mut self, name: &str) -> Result<String, Error> {
        let name = name.trim();
        let options = self.options().iter().copied().unique().collect_vec();
        let loose = |name: &str| name.to_lowercase().replace(char::is_whitespace, "");
        let is_alike = |turn: u32| loose(&self.found.position(turn)) == loose(name);
        let exact = options.iter().find(|&&to| self.found.position(to) == name);
        let alike = options.iter().filter(|&&to| is_alike(to) || is_alike(self.found.target(to)));
        let Some(&to) = exact.or(alike.exactly_one().ok()) else {
            let mover = self.turn().mover().name();
            return Err(BadInput::new(format!("{} is not a move of {mover}'s here", quoted(name))).into());
        };
        let rows = self.place().row.map_or(&[][..], |row| self.found.next(row));
        let followed = rows.iter().find(|&&next| self.found.turn_of(next) == to);
        let turn = if self.found.is_passed(to) { self.found.target(to) } else { to };
        // After a move that the strategy would not make, memory starts afresh.
        let afresh = (turn < self.found.turns()).then_some(turn);
        self.line.push(Place { turn, row: followed.map(|&row| self.found.settled(row)).or(afresh) });
        Ok(self.found.position(to))
    }

    /// Takes back the last move, unless there is none.
    pub fn undo(&mut self) -> bool {
        self.line.len() > 1 && self.line.pop().is_some()
    }
}
