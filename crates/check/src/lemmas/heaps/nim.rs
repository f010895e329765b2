//! **Nim-sum** (normal play; Bouton 1901). The starter loses a sum of Nim heaps exactly when the exclusive-or
//! of their sizes is 0. Every move changes one heap, and so the total. If the total is not 0, some heap has
//! its highest bit, and shrinks when the total is added to it.
//!
//! **Misère Nim** (Bouton 1901). The same holds while some heap is above 1; with none, the starter loses
//! exactly when the total is 1. With heaps of at most 1, play only counts them. With exactly one larger heap
//! the total is not 0, and the starter wins by cutting it to 0 or 1 so that an odd number remain. With more,
//! every move leaves a larger heap, and the first argument applies.
//!
//! So a winning move either makes the total 0 or leaves a heap of at most 1: three sizes to try for each heap.

use num_bigint::BigUint;

use crate::error::Checked;
use crate::meaning::atom::Atom;
use crate::meaning::forms::Form;
use crate::meaning::player::Ending;
use crate::meaning::states::bytes;
use crate::meaning::sums::{Games, Goal, Term};

#[derive(Clone, Default)]
struct Tally {
    /// The exclusive-or of the heaps.
    total: BigUint,
    /// How many are above 1.
    large: usize,
}

impl Tally {
    fn of(games: &mut Games, sum: &[Term]) -> Checked<Tally> {
        let mut tally = Tally::default();
        for term in sum {
            let heap = games.heap(term).ok_or("the position is not Nim")?;
            tally.total ^= heap;
            tally.large += usize::from(heap.bits() > 1);
            games.meter.work(bytes(&tally.total))?;
        }
        Ok(tally)
    }

    fn after_move(&self, from: &BigUint, to: &BigUint) -> Tally {
        let large = self.large - usize::from(from.bits() > 1) + usize::from(to.bits() > 1);
        Tally { total: &self.total ^ from ^ to, large }
    }

    fn starter_loses(&self, ending: Ending) -> bool {
        self.total == BigUint::from(ending == Ending::Misere && self.large == 0)
    }
}

pub fn check(games: &mut Games, goal: &Goal) -> Checked {
    let sum = games.normal(&goal.sum)?;
    let wins = Tally::of(games, &sum)?.starter_loses(games.ending) != goal.first;
    ensure!(wins, "the nim-sum gives the game to the opponent");
    Ok(())
}

/// Each winning move: the place of the term, and the heap that it becomes.
pub fn winning_moves(games: &mut Games, sum: &[Term]) -> Checked<Vec<(usize, Term)>> {
    let tally = Tally::of(games, sum)?;
    let mut moves = Vec::new();
    for (place, term) in sum.iter().enumerate() {
        let heap = games.heap(term).ok_or("the position is not Nim")?;
        let wins = |size: &BigUint| size < heap && tally.after_move(heap, size).starter_loses(games.ending);
        // Two sizes cannot both win, since the larger would have a move to the smaller.
        if let Some(size) = [&tally.total ^ heap, 0u8.into(), 1u8.into()].into_iter().find(wins) {
            moves.push((place, Term::Form(games.forms.add(Form::Atom(Atom::nimber(size)))?)));
        }
    }
    Ok(moves)
}
