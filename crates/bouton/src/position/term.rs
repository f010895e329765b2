//! One summand of a position, and its moves.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::Player;
use crate::board::Board;
use crate::error::Limited;
use crate::general::{General, State};
use crate::ruleset::Ruleset;
use crate::value::{Atom, Form};

#[derive(Clone, Debug)]
pub enum Term {
    /// When negated, the players exchange their moves.
    Board {
        rules: Arc<dyn Ruleset>,
        negated: bool,
        board: Board,
    },
    /// A Nim heap: the same game as the nimber, written another way.
    Heap(BigUint),
    Form(Form),
    /// A position of any size, under rules of its own.
    General {
        rules: Arc<dyn General>,
        negated: bool,
        state: State,
    },
}

impl Term {
    pub fn negative(&self) -> Term {
        match self.clone() {
            Term::Board { rules, negated, board } => Term::Board { rules, negated: !negated, board },
            Term::Form(form) => Term::Form(form.negative()),
            Term::General { rules, negated, state } => Term::General { rules, negated: !negated, state },
            heap => heap,
        }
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

    /// What each move of the player's leaves, in the order that proofs number them.
    pub fn options(&self, player: Player) -> Limited<Vec<Term>> {
        Ok(match self {
            &Term::Board { ref rules, negated, ref board } => {
                let mut options = Vec::new();
                let mut add = |board| options.push(Term::Board { rules: rules.clone(), negated, board });
                rules.options(board, player.swapped_if(negated), &mut add);
                options
            }
            Term::Heap(size) => Atom::nimber(size.clone())
                .options(player)?
                .into_iter()
                .map(|to| Term::Heap(to.star))
                .collect(),
            Term::Form(form) => form.options(player)?.into_iter().map(Term::Form).collect(),
            Term::General { rules, negated, state } => {
                rules.listed(state, player.swapped_if(*negated))?.map(|state| self.in_state(state)).collect()
            }
        })
    }

    /// This general term in another state.
    pub fn in_state(&self, state: State) -> Term {
        let Term::General { rules, negated, .. } = self else {
            unreachable!("only a general term has states")
        };
        Term::General { rules: rules.clone(), negated: *negated, state }
    }

    pub fn is_negated(&self) -> bool {
        matches!(self, Term::Board { negated: true, .. } | Term::General { negated: true, .. })
    }

    pub(super) fn move_name(&self, player: Player, index: usize, option: &Term) -> String {
        if let (Term::General { rules, negated, state }, Term::General { state: to, .. }) = (self, option) {
            return rules.move_name(state, player.swapped_if(*negated), to);
        }
        match (self, self.heap().zip(option.heap())) {
            (Term::Board { rules, negated, board }, _) => {
                rules.move_names(board, player.swapped_if(*negated)).swap_remove(index)
            }
            (_, Some((from, to))) => format!("{from}->{to}"),
            _ => format!("option-{}", index + 1),
        }
    }

    pub(super) fn always_ends(&self) -> bool {
        !matches!(self, Term::Board { .. }) || self.longest_play().is_some()
    }

    /// A bound on the number of moves, if one is known and fits.
    pub fn longest_play(&self) -> Option<u64> {
        match self {
            Term::Board { rules, board, .. } => rules.longest_play(board),
            Term::Heap(size) => size.try_into().ok(),
            Term::Form(form) => form.longest_play(),
            Term::General { rules, state, .. } => rules.longest_play(state),
        }
    }
}
