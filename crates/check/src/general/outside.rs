//! **A game of the caller's.** Its states and moves are whatever an [`OutsideGame`] says.
//!
//! Nothing else is believed. A state is one summand, and has no symmetry. An impartial game is only ever asked for
//! Left's moves. That play ends is seen by following every move from the state.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use num_bigint::BigUint;

use crate::Checked;
use crate::kernel::Player;
use crate::kernel::general::{General, Options, State};
use crate::kernel::ruleset::{Kind, Ruleset};
use crate::syntax::{excerpt, position::natural};

/// The rules of a game that the checker does not know, in which a player with no move loses (or under misère play
/// wins). A position is a *state*, which is a list of numbers.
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

    /// One word for a move, as claims and reports give it. Without one it is `3,4->2,4`.
    fn move_name(&self, _from: &[u64], _player: Player, _to: &[u64]) -> Option<String> {
        None
    }
}

pub struct Outside {
    label: String,
    pub game: Arc<dyn OutsideGame>,
    impartial: bool,
    /// The longest play from each state that has been followed to its ends.
    lengths: Mutex<HashMap<Vec<u64>, Option<u64>>>,
}

impl fmt::Debug for Outside {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.label)
    }
}

pub fn define(name: &str, number: usize, games: &[Arc<dyn OutsideGame>]) -> Checked<Ruleset> {
    let Some(game) = games.iter().find(|game| game.name() == name) else {
        return Err(format!(
            "the game {} is not built in, so only a program that has its rules can check this proof",
            excerpt(name)
        ));
    };
    let label = format!("outside {name}");
    let outside =
        Outside { label, game: game.clone(), impartial: game.is_impartial(), lengths: Mutex::default() };
    Ok(Ruleset {
        name: format!("outside#{number}"),
        text: String::new(),
        kind: Kind::General(Arc::new(outside)),
    })
}

fn words(state: &[BigUint]) -> Vec<u64> {
    state.iter().filter_map(|number| number.try_into().ok()).collect()
}

fn spell(state: &[u64]) -> String {
    if state.is_empty() {
        "none".into()
    } else {
        state.iter().map(u64::to_string).collect::<Vec<_>>().join(",")
    }
}

impl Outside {
    fn moves(&self, state: &[u64], player: Player) -> Vec<Vec<u64>> {
        self.game.moves(state, if self.impartial { Player::Left } else { player })
    }

    fn length(&self, start: Vec<u64>) -> Checked<u64> {
        let mut lengths = self.lengths.lock().unwrap_or_else(PoisonError::into_inner);
        let mut open = vec![(start.clone(), false)];
        while let Some((state, is_second_visit)) = open.pop() {
            let options = [self.moves(&state, Player::Left), self.moves(&state, Player::Right)].concat();
            if is_second_visit {
                let longest = options.iter().filter_map(|option| lengths[option]).max();
                lengths.insert(state, Some(longest.map_or(0, |length| length + 1)));
            } else if let Some(known) = lengths.get(&state) {
                ensure!(known.is_some(), "play can return to {} {}", self.label, spell(&state));
            } else {
                lengths.insert(state.clone(), None);
                open.push((state, true));
                open.extend(options.into_iter().map(|option| (option, false)));
            }
        }
        Ok(lengths[&start].unwrap_or(0))
    }
}

impl General for Outside {
    fn label(&self) -> &str {
        &self.label
    }

    fn opening(&self, words: &[&str]) -> Checked<State> {
        match words {
            ["none"] => Ok(Vec::new()),
            [numbers] => numbers.split(',').map(natural).collect(),
            _ => Err("expected numbers joined by commas, or `none`".into()),
        }
    }

    fn admit(&self, state: &[BigUint]) -> Checked {
        let numbers = words(state);
        ensure!(
            numbers.len() == state.len() && self.game.is_state(&numbers),
            "that is no state of {}",
            self.label
        );
        self.length(numbers).map(drop)
    }

    fn options<'a>(&'a self, state: &'a [BigUint], player: Player) -> Options<'a> {
        let options = self.moves(&words(state), player).into_iter();
        Box::new(options.map(|option| option.into_iter().map(BigUint::from).collect()))
    }

    fn is_option(&self, from: &[BigUint], player: Player, to: &[BigUint]) -> bool {
        self.moves(&words(from), player).contains(&words(to))
    }

    fn move_name(&self, from: &[BigUint], player: Player, to: &[BigUint]) -> String {
        let from = words(from);
        let to = words(to);
        self.game.move_name(&from, player, &to).unwrap_or_else(|| format!("{}->{}", spell(&from), spell(&to)))
    }

    fn is_impartial(&self) -> bool {
        self.impartial
    }

    fn longest_play(&self, state: &[BigUint]) -> Option<u64> {
        self.length(words(state)).ok()
    }
}
