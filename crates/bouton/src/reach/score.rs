//! What a turn is worth to the player who is to move.

use bouton_core::base::Player;

/// The worst comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Score {
    Loss,
    Draw,
    Win,
}

impl Score {
    pub const ALL: [Score; 3] = [Score::Loss, Score::Draw, Score::Win];

    pub fn of(winner: Option<Player>, mover: Player) -> Score {
        match winner {
            None => Score::Draw,
            Some(winner) if winner == mover => Score::Win,
            Some(_) => Score::Loss,
        }
    }

    /// The score of the move that leads to a turn with this one.
    pub fn for_opponent(self) -> Score {
        Score::ALL[2 - self as usize]
    }

    pub fn winner(self, mover: Player) -> Option<Player> {
        (self != Score::Draw).then(|| mover.swapped_if(self == Score::Loss))
    }
}
