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

use crate::error::Checked;
use crate::meaning::forms::FormId;
use crate::meaning::player::Ending;
use crate::meaning::sums::{Games, Goal, Term};

/// Replaces the remote heap of the goal by `heap`. Under misère play the remote heap is the largest.
pub fn apply(games: &mut Games, goal: &mut Goal, heap: FormId) -> Checked {
    let new = games.heap(&Term::Form(heap)).ok_or("the stand-in is no Nim heap")?.clone();
    let mut old = BigUint::ZERO;
    if games.ending == Ending::Misere {
        let largest = (0..goal.sum.len()).max_by_key(|&place| games.heap(&goal.sum[place]));
        let largest = largest.and_then(|place| games.heap(&goal.sum.remove(place)));
        old ^= largest.ok_or("there is no Nim heap")?;
    } else {
        for size in goal.sum.iter().filter_map(|term| games.heap(term)) {
            old ^= size;
        }
        goal.sum.retain(|term| games.heap(term).is_none());
    }
    let mut bound = BigUint::from(2u8);
    for term in &goal.sum {
        bound += games.longest_play(term)?.ok_or("the rest of the sum has no known bound on its length")?;
    }
    ensure!(old >= bound && new >= bound, "a heap is remote only from {bound} on");
    goal.sum.push(Term::Form(heap));
    games.meter.work(size_of_val(&goal.sum[..]))
}
