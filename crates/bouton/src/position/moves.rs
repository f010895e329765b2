//! The moves of a position, by name and by number.

use itertools::Itertools;

use super::{Move, Position, Term};
use crate::Player;
use crate::error::Limited;
use crate::value::Form;

impl Position {
    /// Whether the players have the same moves, here and in all that follows.
    pub fn is_impartial(&self) -> bool {
        self.terms.iter().all(|term| match term {
            Term::Board { rules, board, .. } => rules.is_impartial(board),
            Term::Heap(_) => true,
            Term::Form(form) => is_impartial(form),
            Term::General { rules, .. } => rules.is_impartial(),
        })
    }

    /// The player's moves in one term, in the order of the proof format.
    pub(crate) fn moves_in(&self, player: Player, term: usize) -> Limited<Vec<Move>> {
        let options = self.terms[term].options(player)?.into_iter().enumerate();
        let Term::Board { rules, negated, board } = &self.terms[term] else {
            return Ok(options.map(|(index, option)| self.make_move(player, term, index, option)).collect());
        };
        let named = options.zip(rules.move_names(board, player.swapped_if(*negated)));
        Ok(named.map(|((_, option), name)| self.named_move(term, option, name)).collect())
    }

    /// The player's move number `index` in a term, which must exist.
    pub(crate) fn nth_move(&self, player: Player, (term, index): (usize, usize)) -> Limited<Move> {
        let option = match &self.terms[term] {
            Term::Heap(_) => Term::Heap(index.into()),
            game @ Term::General { rules, negated, state } => {
                let option = rules.options(state, player.swapped_if(*negated)).nth(index);
                game.in_state(option.expect("the move exists"))
            }
            game => game.options(player)?.swap_remove(index),
        };
        Ok(self.make_move(player, term, index, option))
    }
}

impl Term {
    /// How many moves the player has, or the most that can be counted.
    pub fn mobility(&self, player: Player) -> i64 {
        i64::from(match self.seen_by(player) {
            Term::Board { rules, negated, board } => rules.mobility(&board, Player::Left.swapped_if(negated)),
            Term::Heap(size) => size.try_into().unwrap_or(u32::MAX),
            Term::Form(Form::Atom(atom)) => atom.mobility(),
            Term::Form(Form::Braces(sides)) => sides[0].len() as u32,
            Term::General { rules, negated, state } => {
                rules.mobility(&state, Player::Left.swapped_if(negated)).try_into().unwrap_or(u32::MAX)
            }
        })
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
