//! The moves of a position, by name and by number.

use std::ops::Range;

use bouton_core::base::{Limited, Player};
use bouton_core::diagram::Gesture;
use bouton_core::game::{Played, Term};
use bouton_games::kit::piles::taken_spots;

use super::Position;

/// A move of one player in a position.
#[derive(Clone, Debug)]
pub struct Move {
    /// The term that it is made in, and what it leaves of the term.
    pub(crate) term: usize,
    pub(crate) option: Term,
    name: String,
    gesture: Option<Gesture>,
}

impl Move {
    /// The name, such as `b2-b3` or `7->6`. In a sum the number of the term comes first: `2:b2-b3`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Which term of the sum it is made in, from 0. Each Nim heap is a term.
    pub fn term(&self) -> usize {
        self.term
    }

    /// Where it lies on the diagram of that term, if it can be shown there.
    pub fn gesture(&self) -> Option<&Gesture> {
        self.gesture.as_ref()
    }
}

impl Position {
    /// The position after one of its moves.
    pub fn after(&self, played: &Move) -> Position {
        let mut after = self.clone();
        after.terms[played.term] = played.option.clone();
        after
    }

    /// The player's moves in one term, in the order of the proof format.
    pub(crate) fn moves_in(&self, player: Player, term: usize) -> Limited<Vec<Move>> {
        self.terms[term].allow_listing(player)?;
        self.numbered_moves(player, term, 0..usize::MAX)
    }

    /// The player's move number `index` in a term, which must exist.
    pub(crate) fn nth_move(&self, player: Player, (term, index): (usize, usize)) -> Limited<Move> {
        if let Term::Heap(_) = self.terms[term] {
            return Ok(self.make_move(player, term, index, Term::Heap(index.into())));
        }
        Ok(self.numbered_moves(player, term, index..index + 1)?.pop().expect("the move exists"))
    }

    /// Those of the player's moves in a term that have these numbers.
    pub(super) fn numbered_moves(
        &self,
        player: Player,
        term: usize,
        numbers: Range<usize>,
    ) -> Limited<Vec<Move>> {
        self.terms[term].refuse_unlisted()?;
        if let Term::Game { rules, negated, state } = &self.terms[term] {
            let moves = rules.moves(state, player.swapped_if(*negated), numbers);
            return Ok(moves.into_iter().map(|played| self.game_move(term, played)).collect());
        }
        let options = self.terms[term].options(player)?.into_iter().enumerate();
        let options = options.filter(|(index, _)| numbers.contains(index));
        Ok(options.map(|(index, option)| self.make_move(player, term, index, option)).collect())
    }

    /// The player's move in a term that leaves `option`. Its number matters only where that does not say which it is.
    pub(crate) fn make_move(&self, player: Player, term: usize, index: usize, option: Term) -> Move {
        let before = &self.terms[term];
        if let (Term::Game { rules, negated, state }, Term::Game { state: to, .. }) = (before, &option) {
            let player = player.swapped_if(*negated);
            let played = rules
                .move_to(state, player, to)
                .or_else(|| rules.moves(state, player, index..index + 1).pop());
            return self.game_move(term, played.expect("the move exists"));
        }
        let Some((from, to)) = before.heap().zip(option.heap()) else {
            return self.named_move(term, option, format!("option-{}", index + 1), None);
        };
        let name = format!("{from}->{to}");
        let taken =
            taken_spots(std::slice::from_ref(from), 0, to).filter(|_| matches!(before, Term::Heap(_)));
        self.named_move(term, option, name, taken.map(Gesture::take))
    }

    pub(super) fn game_move(&self, term: usize, played: Played) -> Move {
        self.named_move(term, self.terms[term].in_state(played.to), played.name, played.gesture)
    }

    fn named_move(&self, term: usize, option: Term, name: String, gesture: Option<Gesture>) -> Move {
        let name = if self.terms.len() > 1 { format!("{}:{name}", term + 1) } else { name };
        Move { term, option, name, gesture }
    }
}
