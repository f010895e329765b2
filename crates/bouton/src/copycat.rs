//! Winning Snort and Col by copying each move across the centre. The checker's lemma `copycat` says why it holds.
//!
//! Unlike a mirror strategy it needs no balance: the copier may have cells to spare, as after taking the centre.

use crate::Player::{self, Left, Right};
use crate::position::Term;
use crate::proof::{Draft, Leaf, Reason};
use crate::solver::Proved;

fn copies(term: &Term, player: Player) -> bool {
    matches!(term, Term::Board { rules, negated, board } if rules.copies(board, player.swapped_if(*negated)) == Some(true))
}

/// The verdict under normal play, if Right wins by copying, or Left does after one move.
pub fn verdict(sum: &[Term]) -> Option<Proved> {
    let known =
        |term: &Term| matches!(term, Term::Board { rules, board, .. } if rules.copies(board, Left).is_some());
    if sum.is_empty() || !sum.iter().all(known) {
        return None;
    }
    let (mut chain, wins) = (Draft::default(), !sum.iter().all(|term| copies(term, Right)));
    if wins {
        let unbalanced: Vec<usize> = (0..sum.len()).filter(|&term| !copies(&sum[term], Left)).collect();
        let opening = |term: usize| {
            let index = sum[term].options(Left).ok()?.iter().position(|option| copies(option, Left))?;
            Some((term, index))
        };
        let (term, index) = match unbalanced[..] {
            [] => (0..sum.len()).find_map(opening)?,
            [term] => opening(term)?,
            _ => return None,
        };
        chain.play(term, index);
    }
    chain.reason(Reason::Leaf(Leaf::Copycat));
    Some(Proved { wins, chain })
}
