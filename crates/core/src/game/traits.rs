//! The trait that every game implements.

use std::ops::ControlFlow;

use crate::base::Player;
use crate::diagram::{Diagram, Gesture};
use crate::state::Pack;

/// The rules of a game: its states, and each player's moves.
///
/// The player who has no move loses, or under misère play wins, unless the game has a goal. Play must end, and each
/// method must give the same answer whenever it is asked the same question.
pub trait Game: Send + Sync + 'static {
    /// A position, without the player to move.
    type State: Pack;

    /// A move, as `move_name` and `gesture` want to be told of it.
    type Move;

    /// One word, by which positions and proofs call the game.
    fn name(&self) -> &str;

    /// Visits each of a player's moves, with the state that it leaves, until the visitor breaks. Proofs number the
    /// moves in this order.
    fn moves(
        &self,
        at: &Self::State,
        by: Player,
        visit: impl FnMut(Self::Move, Self::State) -> ControlFlow<()>,
    ) -> ControlFlow<()>;

    /// One word, by which answers show a move and players type it.
    fn move_name(&self, at: &Self::State, played: &Self::Move) -> String;

    /// Whether the players have the same moves in every state. Saying so saves work.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Whether `winner_at_end` says who wins, and not the last move. Such a game has no sums, values or misère play.
    fn has_goal(&self) -> bool {
        false
    }

    /// In a game with a goal, who has won where the mover has no move; none for a draw. It is asked nowhere else, so
    /// `moves` must give none once the game is decided.
    fn winner_at_end(&self, _at: &Self::State, mover: Player) -> Option<Player> {
        Some(mover.opponent())
    }

    /// How many moves a player has, or `u64::MAX` if more. A game with very many should count without listing them.
    fn mobility(&self, at: &Self::State, by: Player) -> u64 {
        let mut count = 0;
        let _ = self.moves(at, by, |_, _| {
            count += 1;
            ControlFlow::Continue(())
        });
        count
    }

    /// The legal move that a player means by a name, and what it leaves. Only a game with many moves, or with other
    /// ways to write them, need say: the first few hundred are also tried by their names.
    fn read_move(&self, _at: &Self::State, _by: Player, _name: &str) -> Option<(Self::Move, Self::State)> {
        None
    }

    /// What a state looks like.
    fn diagram(&self, _at: &Self::State) -> Diagram<'_> {
        Diagram::Words
    }

    /// Where a move lies on the diagram of the state before it.
    fn gesture(&self, _at: &Self::State, _played: &Self::Move) -> Option<Gesture> {
        None
    }

    /// A few indented lines that a terminal shows in place of the diagram, however large the state is.
    fn summary(&self, _at: &Self::State) -> Option<String> {
        None
    }

    /// What to tell someone who has not met the game.
    fn about(&self) -> About {
        About::new(self.name(), "")
    }
}

/// A game's title, and its rules in a sentence or two.
#[derive(Clone, Debug, serde::Serialize)]
pub struct About {
    /// Its name as a heading would give it.
    pub title: String,
    /// How the players move.
    pub rules: String,
}

impl About {
    /// From the title and the rules.
    pub fn new(title: impl Into<String>, rules: impl Into<String>) -> About {
        About { title: title.into(), rules: rules.into() }
    }
}
