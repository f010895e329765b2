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

use super::Lemma;
use crate::Checked;
use crate::kernel::{Goal, Judge, atom::Atom, forms::Form, terms::Term};

/// The exclusive-or of some heaps, and how many are above 1.
struct Tally(BigUint, usize);

impl Tally {
    fn starter_loses(&self, misere: bool) -> bool {
        self.0 == BigUint::from(misere && self.1 == 0)
    }
}

fn large(heap: &BigUint) -> usize {
    usize::from(heap.bits() > 1)
}

impl Judge<'_> {
    fn tally(&self, sum: &[Term]) -> Checked<Tally> {
        self.allow(if self.head.misere { Lemma::MisereNim } else { Lemma::NimSum })?;
        sum.iter().try_fold(Tally(BigUint::ZERO, 0), |Tally(total, count), term| {
            let heap = self.games.heap(term).ok_or("the position is not Nim")?;
            Ok(Tally(total ^ heap, count + large(heap)))
        })
    }

    pub fn won_at_nim(&self, goal: &Goal) -> Checked {
        let tally = self.tally(&self.games.normal(&goal.sum))?;
        ensure!(
            tally.starter_loses(self.head.misere) != goal.first,
            "the nim-sum gives the game to the opponent"
        );
        Ok(())
    }

    /// Each winning move: the term, and the heap that it becomes.
    pub fn winning_moves_at_nim(&mut self, sum: &[Term]) -> Checked<Vec<(usize, Term)>> {
        let Tally(total, count) = self.tally(sum)?;
        let mut moves = Vec::new();
        for (index, term) in sum.iter().enumerate() {
            let heap = self.games.heap(term).cloned().unwrap_or_default();
            let rest = &total ^ &heap;
            let wins = |size: &BigUint| {
                *size < heap
                    && Tally(&rest ^ size, count - large(&heap) + large(size)).starter_loses(self.head.misere)
            };
            // Two sizes cannot both win, since the larger would have a move to the smaller.
            if let Some(size) = [rest.clone(), 0u8.into(), 1u8.into()].into_iter().find(wins) {
                moves.push((index, Term::Form(self.games.forms.add(Form::Atom(Atom::nimber(size)))?)));
            }
        }
        Ok(moves)
    }
}
