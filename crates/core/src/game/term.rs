//! One summand of a position, and its moves.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use super::checkable::Checkable;
use super::outside::{Outside, packed};
use super::rules::Rules;
use super::traits::Game;
use crate::base::{Limit, Limited, Player};
use crate::state::State;
use crate::value::{Atom, Form, LARGEST_LISTED};

#[derive(Clone, Debug)]
pub enum Term {
    /// A state of a game. When negated, the players exchange their moves.
    Game {
        rules: Rules,
        negated: bool,
        state: State,
    },
    /// A Nim heap: the same game as the nimber, written another way.
    Heap(BigUint),
    Form(Form),
}

impl Term {
    pub fn new<G: Checkable>(game: G, state: G::State) -> Term {
        Term::shared(Arc::new(game), state)
    }

    pub fn shared<G: Checkable>(game: Arc<G>, state: G::State) -> Term {
        Term::Game { rules: Rules::new(game), negated: false, state: state.into() }
    }

    /// A state of a game that the checker does not know.
    pub fn outside<G: Game + PartialEq>(game: G, state: &G::State) -> Term {
        let rules = Rules::of_outside(Arc::new(Outside::new(game)));
        Term::Game { rules, negated: false, state: packed(state).into() }
    }

    pub fn rules(&self) -> Option<&Rules> {
        if let Term::Game { rules, .. } = self { Some(rules) } else { None }
    }

    /// The game, whether it is negated, and the state, if the game is of this type.
    pub fn downcast<G: Checkable>(&self) -> Option<(&G, bool, &G::State)> {
        let Term::Game { rules, negated, state } = self else { return None };
        Some((rules.downcast()?, *negated, crate::state::Stored::of(state)))
    }

    pub fn negative(&self) -> Term {
        match self.clone() {
            Term::Game { rules, negated, state } => Term::Game { rules, negated: !negated, state },
            Term::Form(form) => Term::Form(form.negative()),
            heap => heap,
        }
    }

    pub fn is_negated(&self) -> bool {
        matches!(self, Term::Game { negated: true, .. })
    }

    /// Whether it is a game whose states are small boards.
    pub fn is_board(&self) -> bool {
        matches!(self, Term::Game { state: State::Board(_), .. })
    }

    /// The term in which Left has this player's moves.
    pub fn seen_by(&self, player: Player) -> Term {
        if player == Player::Left { self.clone() } else { self.negative() }
    }

    /// The size of the Nim heap or nimber that this is, if it is one.
    pub fn heap(&self) -> Option<&BigUint> {
        match self {
            Term::Heap(size) => Some(size),
            Term::Form(Form::Atom(atom)) => atom.as_nimber(),
            _ => None,
        }
    }

    /// The same game in another state.
    pub fn in_state(&self, state: impl Into<State>) -> Term {
        let Term::Game { rules, negated, .. } = self else { unreachable!("only a game has states") };
        Term::Game { rules: rules.clone(), negated: *negated, state: state.into() }
    }

    /// Fails if its moves are not known.
    pub fn refuse_unlisted(&self) -> Limited<()> {
        let Term::Game { rules, state, .. } = self else { return Ok(()) };
        if rules.goal().is_none_or(|goal| goal.is_listed(state)) { Ok(()) } else { Err(Limit::Unlisted) }
    }

    /// Fails if the player's moves in a game are not known, or are too many to go through.
    pub fn allow_listing(&self, player: Player) -> Limited<()> {
        self.refuse_unlisted()?;
        let is_large = matches!(self, Term::Game { state: State::Numbers(_), .. });
        if is_large && self.mobility(player) > LARGEST_LISTED { Err(Limit::Moves) } else { Ok(()) }
    }

    /// What each move of the player's leaves, in the order that proofs number them.
    pub fn options(&self, player: Player) -> Limited<Vec<Term>> {
        match self {
            Term::Game { rules, negated, state } => {
                self.allow_listing(player)?;
                let mut options = Vec::new();
                rules.options(state, player.swapped_if(*negated), &mut |option| {
                    options.push(self.in_state(option.clone()));
                    ControlFlow::Continue(())
                });
                Ok(options)
            }
            Term::Heap(size) => {
                let options = Atom::nimber(size.clone()).options(player)?;
                Ok(options.into_iter().map(|option| Term::Heap(option.star)).collect())
            }
            Term::Form(form) => Ok(form.options(player)?.into_iter().map(Term::Form).collect()),
        }
    }

    /// How many moves the player has, or the most that can be counted.
    pub fn mobility(&self, player: Player) -> u32 {
        match self.seen_by(player) {
            Term::Game { rules, negated, state } => {
                rules.mobility(&state, Player::Left.swapped_if(negated)).try_into().unwrap_or(u32::MAX)
            }
            Term::Heap(size) => size.try_into().unwrap_or(u32::MAX),
            Term::Form(Form::Atom(atom)) => atom.mobility(),
            Term::Form(Form::Braces(sides)) => sides[0].len() as u32,
        }
    }

    /// Whether the players have the same moves, here and in all that follows.
    pub fn is_impartial(&self) -> bool {
        match self {
            Term::Game { rules, state, .. } => rules.is_impartial(state),
            Term::Heap(_) => true,
            Term::Form(form) => is_impartial(form),
        }
    }

    pub fn always_ends(&self) -> bool {
        self.rules().is_none_or(|rules| rules.always_ends())
    }

    /// A bound on the number of moves, if one is known and fits.
    pub fn longest_play(&self) -> Option<u64> {
        match self {
            Term::Game { rules, state, .. } => rules.longest_play(state),
            Term::Heap(size) => size.try_into().ok(),
            Term::Form(form) => form.longest_play(),
        }
    }
}

fn is_impartial(form: &Form) -> bool {
    match form {
        Form::Atom(atom) => atom.as_nimber().is_some(),
        Form::Braces(sides) => {
            let [left, right] = &**sides;
            left.iter().counts() == right.iter().counts() && left.iter().all(is_impartial)
        }
    }
}

/// The terms of a sum in groups that are written as one: heaps side by side, and all else alone.
pub fn summands(sum: &[Term]) -> impl Iterator<Item = &[Term]> {
    sum.chunk_by(|a, b| matches!((a, b), (Term::Heap(_), Term::Heap(_))))
}

/// A sum as the head of a proof states it. The format `{:#}`, for titles, leaves out labels that say nothing more.
pub struct Written<'a>(pub &'a [Term]);

impl fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, summand) in summands(self.0).enumerate() {
            f.write_str(match (index, summand[0].is_negated()) {
                (0, false) => "",
                (0, true) => "- ",
                (_, false) => " + ",
                (_, true) => " - ",
            })?;
            match &summand[0] {
                Term::Game { rules, state, .. } if f.alternate() && rules.spells_its_name() => {
                    f.write_str(&rules.spell(state))?
                }
                Term::Game { rules, state, .. } => f.write_str(&rules.written(state))?,
                Term::Heap(_) => write!(f, "nim {}", summand.iter().filter_map(Term::heap).format(" "))?,
                Term::Form(form) => form.fmt(f)?,
            }
        }
        Ok(())
    }
}
