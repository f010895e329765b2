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
    /// The row of the opening first, and the present one last.
    line: Vec<u32>,
}

impl ArenaPlay {
    /// A game from a position, or else from a parity game's `start` or the first position. In a parity game the
    /// owner of the vertex moves, whoever `starter` is.
    pub fn new(answer: &ArenaAnswer, position: Option<&str>, starter: Player) -> Result<ArenaPlay, Error> {
        let found = answer.found.clone();
        found.game()?;
        let opening = position.map_or_else(|| found.position(found.start().unwrap_or(0)), String::from);
        Ok(ArenaPlay { line: vec![found.turn(&opening, starter)?], found })
    }

    fn row(&self) -> u32 {
        self.line[self.line.len() - 1]
    }

    fn options(&self) -> &[u32] {
        self.found.game().map_or(&[], |game| game.graph.from(self.found.turn_of(self.row())))
    }

    /// The present position, its mover, and who wins from here with best play.
    pub fn turn(&self) -> ArenaTurn {
        self.found.describe(self.found.turn_of(self.row()))
    }

    /// What the winner remembers now, such as `owing a`, if her strategy has memory.
    pub fn memory(&self) -> Option<String> {
        self.found.remembered(self.row())
    }

    /// The positions to which the mover can go; none once the game is over.
    pub fn moves(&self) -> Vec<String> {
        self.options().iter().unique().map(|&to| self.found.position(to)).collect()
    }

    /// The present turn as one [panel](crate::panel). Its first spots are the positions, in the order of the answer.
    pub fn panels(&self) -> Result<Turn, Error> {
        Ok(panel::turn(&self.found, &self.turn(), self.moves())?)
    }

    /// The move of the mover's strategy, which wins or keeps a draw; none if the mover is lost.
    pub fn best_move(&self) -> Option<String> {
        self.found.best(self.row()).map(|to| self.found.position(to))
    }

    /// A move for a player who is lost: one that leaves the opponent much to choose from, and so room to err.
    pub fn stubborn_move(&self) -> Option<String> {
        let game = self.found.game().ok()?;
        let roomiest = self.options().iter().rev().max_by_key(|&&to| game.graph.from(to).len());
        roomiest.map(|&to| self.found.position(to))
    }

    /// Whether one player alone has moved since play was last here, with the same memory.
    pub fn is_circling(&self) -> bool {
        let mover = |row: u32| self.found.mover(self.found.turn_of(row));
        self.line
            .iter()
            .rev()
            .skip(1)
            .take_while(|&&row| mover(row) == mover(self.row()))
            .any(|&row| row == self.row())
    }

    /// Moves to the position with this name, which it returns as the arena spells it. After a mistake in the name,
    /// nothing has changed.
    pub fn play(&mut self, name: &str) -> Result<String, Error> {
        let name = name.trim();
        let moves = self.options().iter().unique().map(|&to| (to, self.found.position(to))).collect_vec();
        let alike =
            moves.iter().filter(|(_, to)| to.to_lowercase() == name.to_lowercase()).exactly_one().ok();
        let Some((to, spelt)) = moves.iter().find(|(_, to)| to == name).or(alike).cloned() else {
            let mover = self.turn().mover().name();
            return Err(BadInput::new(format!("{} is not a move of {mover}'s here", quoted(name))).into());
        };
        // After a move that the strategy would not make, memory starts afresh.
        let followed = self.found.next(self.row()).iter().find(|&&next| self.found.turn_of(next) == to);
        self.line.push(followed.copied().unwrap_or(to));
        Ok(spelt)
    }

    /// Takes back the last move, unless there is none.
    pub fn undo(&mut self) -> bool {
        self.line.len() > 1 && self.line.pop().is_some()
    }
}
