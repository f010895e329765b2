//! **Remote heap** (either convention). If play in G lasts at most b moves, then G + *n has one outcome for
//! all n ≥ b + 2.
//!
//! By induction the options of G have settled outcomes from n = b + 1 on, so from there it does not depend on
//! n whether a player has a winning move in G; and nobody is stuck, since n ≥ 1. The heap n + 1 adds one move
//! for each player, to G + *n. If the starter always loses G + *n, the starter wins with every larger heap.
//! Otherwise the new move helps only a player who already wins G + *n moving first. So the outcome changes at
//! most once more.
//!
//! Under normal play several heaps first become one, their nim-sum.

use num_bigint::BigUint;

use super::Lemma;
use crate::Checked;
use crate::kernel::{Goal, Judge, forms::FormId, terms::Term};

impl Judge<'_> {
    /// Replaces the remote heap of the goal by `heap`. Under misère play the remote heap is the largest.
    pub fn remote_heap(&self, goal: &mut Goal, heap: FormId) -> Checked {
        self.allow(Lemma::RemoteHeap)?;
        let new = self.games.heap(&Term::Form(heap)).ok_or("the stand-in is no Nim heap")?;
        let mut old = BigUint::ZERO;
        if self.head.misere {
            let largest = (0..goal.sum.len()).max_by_key(|&index| self.games.heap(&goal.sum[index]));
            let largest = largest.and_then(|index| self.games.heap(&goal.sum.remove(index)));
            old ^= largest.ok_or("there is no Nim heap")?;
        } else {
            goal.sum.retain(|term| self.games.heap(term).map(|size| old ^= size).is_none());
        }
        let bound =
            goal.sum.iter().try_fold(2u64, |sum, term| sum.checked_add(self.games.longest_play(term)?));
        let bound = BigUint::from(bound.ok_or("the rest of the sum has no known bound on its length")?);
        ensure!(old >= bound && *new >= bound, "a heap is remote only from {bound} on");
        goal.sum.push(Term::Form(heap));
        Ok(())
    }
}
