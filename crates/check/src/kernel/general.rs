//! General terms: games whose positions are no small board. A position is a *state*, a list of whole numbers.

use std::any::Any;
use std::cell::RefCell;
use std::fmt::Debug;
use std::sync::Arc;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::terms::{Games, Term};
use super::{Goal, Judge, Player};
use crate::Checked;
use crate::lemmas::Lemma;

/// The most options of one term that are listed or counted off.
pub const MOST_OPTIONS: usize = 1 << 16;

/// The most 64-bit words that the options of one term may hold together.
const MOST_WORDS: usize = 1 << 22;

pub type State = Vec<BigUint>;
pub type Options<'a> = Box<dyn Iterator<Item = State> + 'a>;

/// The rules of such a game. The kernel relies on all play coming to an end.
pub trait General: Any + Debug + Send + Sync {
    /// The words that open its summands in the `position` line.
    fn label(&self) -> &str;

    /// The state that the words after the label stand for.
    fn opening(&self, words: &[&str]) -> Checked<State>;

    /// Rejects a list of numbers that is no state. The other methods see only states that have passed.
    fn admit(&self, state: &[BigUint]) -> Checked;

    /// What each of the player's moves leaves, in order, and each only when it is asked for.
    fn options<'a>(&'a self, state: &'a [BigUint], player: Player) -> Options<'a>;

    /// Whether `options` would list `to`, however late.
    fn is_option(&self, from: &[BigUint], player: Player, to: &[BigUint]) -> bool;

    fn move_name(&self, from: &[BigUint], player: Player, to: &[BigUint]) -> String;

    /// States whose sum is the very same game, under either convention.
    fn summands(&self, state: &[BigUint]) -> Vec<State> {
        vec![state.into()]
    }

    /// Whether the players have the same moves in every state.
    fn is_impartial(&self) -> bool;

    /// Whether it is won by reaching a goal, and not by the last move: see `goal_games.rs`.
    fn has_goal(&self) -> bool {
        false
    }

    /// A bound on the number of moves that can be made, if it fits.
    fn longest_play(&self, state: &[BigUint]) -> Option<u64>;

    /// The nim value of a state, with the lemma that gives it from the witness.
    fn nimber(&self, _state: &[BigUint], _witness: &[usize]) -> Checked<(Lemma, usize)> {
        Err("no lemma gives this term a nim value".into())
    }

    /// The lemma behind `wins`.
    fn lemma(&self) -> Option<Lemma> {
        None
    }

    /// Checks by that lemma that the player wins the state alone, moving first or second.
    fn wins(&self, _state: &[BigUint], _player: Player, _first: bool, _witness: &[usize]) -> Checked {
        Err("no lemma decides this game".into())
    }
}

pub type StateId = usize;

/// States, held once each.
#[derive(Default)]
pub struct States(RefCell<Held>);

#[derive(Default)]
struct Held {
    states: Vec<Arc<[BigUint]>>,
    ids: HashMap<Arc<[BigUint]>, StateId>,
}

impl States {
    pub fn add(&self, state: &[BigUint]) -> StateId {
        let Held { states, ids } = &mut *self.0.borrow_mut();
        ids.get(state).copied().unwrap_or_else(|| {
            let state: Arc<[BigUint]> = state.into();
            states.push(state.clone());
            ids.insert(state, states.len() - 1);
            states.len() - 1
        })
    }

    pub fn get(&self, id: StateId) -> Arc<[BigUint]> {
        self.0.borrow().states[id].clone()
    }
}

/// A general term, with its rules and its state looked up.
pub struct Opened<'a> {
    pub game: &'a dyn General,
    pub state: Arc<[BigUint]>,
    pub rules: usize,
    pub sign: i8,
}

impl Opened<'_> {
    /// How many options may be made, each being a state of about this size.
    fn most_options(&self) -> usize {
        let words: usize = self.state.iter().map(|number| 1 + number.bits() as usize / 64).sum();
        MOST_OPTIONS.min(MOST_WORDS / words.max(1))
    }
}

impl<'a> Games<'a> {
    pub fn open(&self, term: &Term) -> Option<Opened<'a>> {
        let Term::General { rules, sign, state } = *term else { return None };
        Some(Opened { game: self.rulesets[rules].general()?, state: self.states.get(state), rules, sign })
    }

    /// A term from numbers that the proof gives.
    pub fn general(&self, rules: usize, sign: i8, state: &[BigUint]) -> Checked<Term> {
        self.rulesets[rules].general().ok_or("the ruleset has no states")?.admit(state)?;
        Ok(Term::General { rules, sign, state: self.states.add(state) })
    }

    fn beside(&self, term: &Opened, state: &[BigUint]) -> Term {
        Term::General { rules: term.rules, sign: term.sign, state: self.states.add(state) }
    }

    pub(super) fn general_options(&self, term: &Opened, player: Player) -> Checked<Vec<Term>> {
        let most = term.most_options();
        let options = term.game.options(&term.state, player.under(term.sign)).take(most + 1);
        let options: Vec<Term> = options.map(|option| self.beside(term, &option)).collect();
        ensure!(options.len() <= most, "a term has too many options to list");
        Ok(options)
    }

    pub(super) fn general_option(&self, term: &Opened, index: usize) -> Checked<Option<Term>> {
        let most = term.most_options();
        for (number, option) in term.game.options(&term.state, Player::Left.under(term.sign)).enumerate() {
            ensure!(number < most, "a term has too many options to list");
            if number == index {
                return Ok(Some(self.beside(term, &option)));
            }
        }
        Ok(None)
    }

    /// The term that Left leaves by moving to this state, if she can.
    pub(super) fn left_with(&self, term: &Term, state: &[BigUint]) -> Checked<Option<Term>> {
        let Some(term) = self.open(term) else { return Ok(None) };
        let option = self.general(term.rules, term.sign, state)?;
        Ok(term.game.is_option(&term.state, Player::Left.under(term.sign), state).then_some(option))
    }

    /// The summands in which somebody has a move. An impartial one is its own negative.
    pub(super) fn general_summands(&self, term: Opened, into: &mut Vec<Term>) {
        let term = Opened { sign: if term.game.is_impartial() { 0 } else { term.sign }, ..term };
        for state in term.game.summands(&term.state) {
            let moves = |player| term.game.options(&state, player).next().is_some();
            if moves(Player::Left) || moves(Player::Right) {
                into.push(self.beside(&term, &state));
            }
        }
    }
}

impl Judge<'_> {
    /// Meets a goal of one general term by the lemma of its game.
    pub fn won_by_invariant(&self, goal: &Goal, witness: &[usize]) -> Checked {
        let term = goal.sum.first().filter(|_| goal.sum.len() == 1).and_then(|term| self.games.open(term));
        let term = term.ok_or("an invariant is about one general term")?;
        self.allow(term.game.lemma().ok_or("this game has no invariant")?)?;
        term.game.wins(&term.state, Player::Left.under(term.sign), goal.first, witness)
    }
}
