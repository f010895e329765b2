//! Left's moves in a sum.

use crate::base::{Limited, Player};
use crate::game::Term;

/// One of Left's moves: the term, its number there, and what it leaves. A move that was found without listing the
/// others has the number 0, and a proof names it by what it leaves.
#[derive(Clone)]
pub struct Choice {
    pub term: usize,
    pub index: usize,
    pub option: Term,
}

impl Choice {
    /// Left's move with this number in a term. It must exist.
    pub fn numbered(sum: &[Term], term: usize, index: usize) -> Limited<Choice> {
        Ok(Choice { term, index, option: sum[term].options(Player::Left)?.swap_remove(index) })
    }

    /// The sum that the opponent then sees.
    pub fn reply_to(&self, sum: &[Term]) -> Vec<Term> {
        let after =
            sum.iter().enumerate().map(|(index, term)| if index == self.term { &self.option } else { term });
        after.map(Term::negative).collect()
    }
}

/// Left's moves in the terms that `include` accepts, in the order of the proof format.
pub fn choices(sum: &[Term], include: impl Fn(&Term) -> bool) -> Limited<Vec<Choice>> {
    let mut choices = Vec::new();
    for (term, game) in sum.iter().enumerate().filter(|(_, game)| include(game)) {
        for (index, option) in game.options(Player::Left)?.into_iter().enumerate() {
            choices.push(Choice { term, index, option });
        }
    }
    Ok(choices)
}
