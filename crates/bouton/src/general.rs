//! What the rest of the library needs to know about a game whose positions are no small board.

use std::fmt::Debug;
use std::ops::Deref;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::Player;
use crate::certificate::Told;
use crate::error::{Limit, Limited};
use crate::limits::Budget;
use crate::picture::Chart;
use crate::proof::{Draft, Log};
use crate::value::LARGEST_LISTED;

/// A position, as a list of whole numbers that its rules give a meaning: heaps, say, or the moves made on a
/// graph that the rules hold. Proofs write it as it is, and a position should have one state only.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct State(Arc<[BigUint]>);

impl State {
    /// The bytes to charge for keeping it.
    pub fn bytes(&self) -> usize {
        16 + self.iter().map(|number| size_of::<BigUint>() + 32 + number.bits() as usize / 8).sum::<usize>()
    }
}

impl Deref for State {
    type Target = [BigUint];

    fn deref(&self) -> &[BigUint] {
        &self.0
    }
}

impl<N: Into<BigUint>> FromIterator<N> for State {
    fn from_iter<I: IntoIterator<Item = N>>(numbers: I) -> State {
        State(numbers.into_iter().map(Into::into).collect())
    }
}

/// A number of a state that is known to be small.
pub fn small(number: &BigUint) -> usize {
    number.try_into().expect("the state numbers things that are in memory")
}

/// The label of rules that are too long to repeat, from their text.
pub fn tagged(game: &str, text: impl Iterator<Item = u8>) -> String {
    // FNV-1a. The tag only tells the graphs of one sum apart, and the checker gives it no meaning.
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{game} @graph-{:016x}", text.fold(0xcbf2_9ce4_8422_2325, mix))
}

pub type Options<'a> = Box<dyn Iterator<Item = State> + 'a>;

/// What a lemma says of a position that is one term.
#[derive(Clone, Debug)]
pub struct Decision {
    /// Whether the player to move wins.
    pub wins: bool,
    /// What her winning move leaves.
    pub option: Option<State>,
    /// The name of the checker's lemma, and its witness for the winner: after that move, if there is one.
    pub lemma: &'static str,
    pub witness: Vec<usize>,
}

/// How the numbers of a state are heaps.
#[derive(Clone, Copy, PartialEq)]
pub enum Piles {
    /// A move takes from one heap and may split it, and the order of the heaps means nothing.
    Loose,
    /// Each heap keeps its place, and a move may take from several.
    Fixed,
}

/// Finds the nim values of an impartial game by a lemma, and keeps the tables that this takes.
pub trait Nimbers: Send {
    /// The value of a summand, unless it is beyond the lemma.
    fn nimber(&mut self, summand: &State) -> Limited<Option<u64>>;

    /// Ends the `nimber` step for a summand that has a value, and logs the steps that it needs. `place` is that
    /// of the rules in the head.
    fn justify(&mut self, summand: &State, place: usize, step: &mut Draft, log: &mut Log) -> Limited<()>;

    /// An option with this value, which is less than that of the state. Each summand has a value.
    fn option_worth(&mut self, state: &State, value: u64) -> Limited<State>;
}

/// The rules of a general term, under which all play must end. The checker has its own definition of each
/// game. The two must agree on labels, states, summands, `longest_play`, and the order and the names of moves.
pub trait General: Debug + Send + Sync {
    /// The words that open its summand in a position, such as `octal 0.77`. They tell it from all other rules.
    ///
    /// Rules that are too long to repeat have the label `NAME @TAG`, and the definition `ruleset NAME @TAG TEXT`,
    /// where `NAME TEXT` is how a user would write them.
    fn label(&self) -> &str;

    /// The lines that define it in the head of a proof.
    fn definition(&self) -> String {
        format!("ruleset {}\n", self.label())
    }

    /// The words that follow the label in a position, if any.
    fn spell(&self, state: &State) -> String;

    /// Whether those words say what the game is, so that a picture needs no label beside them.
    fn spells_its_name(&self) -> bool {
        false
    }

    /// Indented lines for a terminal; few, however large the position is.
    fn diagram(&self, state: &State) -> String;

    /// Whether a state is a list of heaps, to be drawn as counters.
    fn piles(&self) -> Option<Piles> {
        None
    }

    /// What each of the player's moves leaves, in order, and each only when it is asked for.
    fn options<'a>(&'a self, state: &'a State, player: Player) -> Options<'a>;

    /// How many options there are, or `u64::MAX` if more. It should not list them.
    fn mobility(&self, state: &State, player: Player) -> u64;

    fn move_name(&self, from: &State, player: Player, to: &State) -> String;

    /// What the move with this name leaves, if it is legal. Only a game with many moves need say, since the
    /// first few hundred are also tried by their names.
    fn read_move(&self, _state: &State, _player: Player, _name: &str) -> Option<State> {
        None
    }

    /// States whose sum is the very same game, under either convention.
    fn summands(&self, state: &State) -> Vec<State> {
        vec![state.clone()]
    }

    /// Whether the players have the same moves in every state.
    fn is_impartial(&self) -> bool;

    /// Roughly the logarithm, base 2, of the number of summands that play can reach.
    fn entropy(&self, state: &State) -> u32;

    /// A bound on the number of moves, if it fits.
    fn longest_play(&self, state: &State) -> Option<u64>;

    /// A finder of nim values under normal play, if there is a lemma for them.
    fn nimbers(self: Arc<Self>, _budget: &Budget) -> Option<Box<dyn Nimbers>> {
        None
    }

    /// Who wins this state alone under normal play, if a lemma says.
    fn decide(&self, _state: &State, _mover: Player, _budget: &Budget) -> Limited<Option<Decision>> {
        Ok(None)
    }

    /// What the winner's move leaves, if she has played by a witness of `decide` ever since it was found.
    fn follow(&self, _state: &State, _winner: Player, _witness: &[usize]) -> Option<State> {
        None
    }

    /// The witness of a decision in words and, `in_full`, as data, if there is anything to show of it.
    fn tell(&self, _state: &State, _winner: Player, _decision: &Decision, _in_full: bool) -> Option<Told> {
        None
    }

    /// The graph that it is played on, with the winner's witness. If not `placed`, Graphviz will lay it out.
    fn chart(&self, _state: &State, _won: Option<(Player, &Decision)>, _placed: bool) -> Option<Chart<'_>> {
        None
    }

    /// The state after a click on a spot of its chart, by someone who is setting up a position. The spots are the
    /// vertices and then the edges.
    fn clicked(&self, _state: &State, _spot: usize) -> Option<State> {
        None
    }

    /// The name of the game in a sentence, if it is won by reaching a goal and not by the last move. Such a game
    /// has no sums, values or misère play, and `decide` must decide every state.
    fn goal(&self) -> Option<&'static str> {
        None
    }

    /// Who has reached the goal, after which nobody has a move.
    fn winner(&self, _state: &State) -> Option<Player> {
        None
    }

    /// The same position as one of the point game, if this is the link game.
    fn subdivision(&self, _state: &State) -> Option<String> {
        None
    }
}

impl dyn General {
    /// The options, unless there are too many to go through.
    pub fn listed<'a>(&'a self, state: &'a State, player: Player) -> Limited<Options<'a>> {
        let few = self.mobility(state, player) <= LARGEST_LISTED.into();
        few.then(|| self.options(state, player)).ok_or(Limit::Moves)
    }

    /// The summands in which somebody has a move.
    pub fn live_summands(&self, state: &State) -> Vec<State> {
        let mut summands = self.summands(state);
        summands.retain(|state| Player::BOTH.iter().any(|&player| self.mobility(state, player) > 0));
        summands
    }

    /// The summand as a position writes it.
    pub fn written(&self, state: &State) -> String {
        format!("{} {}", self.label(), self.spell(state)).trim_end().into()
    }
}
