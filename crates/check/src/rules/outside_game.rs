//! How a program gives the checker the rules of a game of its own.

use crate::meaning::player::Player;

/// The rules of a game that the checker does not know, in which a player with no move loses (or under misère play
/// wins), unless it has a goal. A position is a *state*, which is a list of numbers.
///
/// The methods must give the same answer whenever they are asked the same question. Play need not be known to end:
/// where a proof relies on that, the checker follows every move to see that it does.
///
/// ```
/// use bouton_check::{Checker, OutsideGame, Player};
///
/// /// Take one or two counters from a heap.
/// struct Take;
///
/// impl OutsideGame for Take {
///     fn name(&self) -> &str {
///         "take"
///     }
///
///     fn moves(&self, state: &[u64], _: Player) -> Vec<Vec<u64>> {
///         let heap: u64 = state.iter().sum();
///         (1..=heap.min(2)).map(|taken| vec![heap - taken]).collect()
///     }
/// }
///
/// let proof = "bouton-proof 1
/// position outside take 2
/// play normal
/// claim left starts, left wins
/// ruleset outside take
/// steps
/// 1 second 0 replies 0
/// 2 prove move 0 1 by 1
/// end";
/// let report = Checker::new().outside(Take).check(proof.as_bytes())?;
/// assert_eq!(report.moves(), [Some("2->0".into())]);
/// assert!(Checker::new().check(proof.as_bytes()).is_err());
/// # Ok::<(), bouton_check::Error>(())
/// ```
pub trait OutsideGame: Send + Sync + 'static {
    /// One word, by which a proof calls the game: `ruleset outside NAME`.
    fn name(&self) -> &str;

    /// What each of the player's moves leaves, in the order by which a proof numbers them.
    fn moves(&self, state: &[u64], player: Player) -> Vec<Vec<u64>>;

    /// Whether numbers that a proof gives are a state. The other methods see only those that are, and what moves
    /// leave of them.
    fn is_state(&self, _numbers: &[u64]) -> bool {
        true
    }

    /// Whether Right has Left's moves. If so, only hers are asked for.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Whether `winner_at_end` says who wins, and not the last move. Such a game has no sums, values or misère play.
    fn has_goal(&self) -> bool {
        false
    }

    /// In a game with a goal, who has won where the mover has no move; none for a draw.
    fn winner_at_end(&self, _state: &[u64], mover: Player) -> Option<Player> {
        Some(mover.opponent())
    }

    /// One word for a move, as claims and reports give it. Without one it is `3,4->2,4`.
    fn move_name(&self, _from: &[u64], _player: Player, _to: &[u64]) -> Option<String> {
        None
    }
}
