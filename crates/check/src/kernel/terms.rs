//! The terms of a sum: their moves and their negatives.

use num_bigint::BigUint;

use super::forms::{FormId, Forms};
use super::general::{StateId, States};
use super::{Player, atom::Atom, board::Board, normal::Images, ruleset::Ruleset};
use crate::Checked;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Term {
    /// With `sign` -1 the players exchange rules. Sign 0 marks a region that is its own negative.
    Board {
        rules: usize,
        sign: i8,
        board: Board,
    },
    Form(FormId),
    /// A state of a general game. The sign is as for a board.
    General {
        rules: usize,
        sign: i8,
        state: StateId,
    },
}

/// All that gives terms their meaning.
pub struct Games<'a> {
    pub rulesets: &'a [Ruleset],
    pub forms: Forms,
    pub states: States,
    pub(super) images: Images,
}

impl Player {
    /// Whose rules this player uses in a term with this sign.
    pub(crate) fn under(self, sign: i8) -> Player {
        if sign < 0 { self.opponent() } else { self }
    }
}

impl<'a> Games<'a> {
    pub fn new(rulesets: &'a [Ruleset]) -> Self {
        Games { rulesets, forms: Forms::default(), states: States::default(), images: Images::default() }
    }

    pub fn negative(&self, term: &Term) -> Term {
        match *term {
            Term::Board { rules, sign, board } => Term::Board { rules, sign: -sign, board },
            Term::Form(id) => Term::Form(self.forms.negative(id)),
            Term::General { rules, sign, state } => Term::General { rules, sign: -sign, state },
        }
    }

    /// The sum as the given player sees it: that player is its Left.
    pub fn seen_by(&self, player: Player, sum: &[Term]) -> Vec<Term> {
        sum.iter().map(|term| if player == Player::Left { *term } else { self.negative(term) }).collect()
    }

    pub fn options(&mut self, term: &Term, player: Player) -> Checked<Vec<Term>> {
        Ok(match *term {
            Term::Board { rules, sign, ref board } => {
                let options = self.rulesets[rules].options(board, player.under(sign));
                options.into_iter().map(|board| Term::Board { rules, sign, board }).collect()
            }
            Term::Form(id) => self.forms.options(id, player)?.into_iter().map(Term::Form).collect(),
            Term::General { .. } => {
                self.general_options(&self.open(term).ok_or("no general term")?, player)?
            }
        })
    }

    /// Makes one of Left's moves without listing the others, if she has so many.
    #[inline]
    pub fn play(&mut self, term: &mut Term, index: usize) -> Checked<bool> {
        let option = match term {
            Term::Board { rules, sign, board } => {
                return Ok(self.rulesets[*rules].play(board, Player::Left.under(*sign), index));
            }
            Term::Form(id) => self.forms.option(*id, index)?.map(Term::Form),
            Term::General { .. } => self.general_option(&self.open(term).ok_or("no general term")?, index)?,
        };
        Ok(option.map(|option| *term = option).is_some())
    }

    pub fn heap(&self, term: &Term) -> Option<&BigUint> {
        if let Term::Form(id) = *term { self.forms.atom(id).and_then(Atom::heap) } else { None }
    }

    pub fn longest_play(&self, term: &Term) -> Option<u64> {
        match term {
            Term::Board { rules, board, .. } => self.rulesets[*rules].longest_play(board),
            Term::Form(id) => self.forms.longest_play(*id),
            Term::General { .. } => self.open(term).and_then(|term| term.game.longest_play(&term.state)),
        }
    }
}
