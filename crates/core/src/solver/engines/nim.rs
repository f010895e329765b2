//! Nim heaps: alone by the nim-sum, and beside other games by the lemma of the remote heap.

use num_bigint::BigUint;

use crate::base::{Limited, Player};
use crate::game::Term;
use crate::proof::{Draft, Leaf, Reason};
use crate::search::Finding;
use crate::solver::choice::Choice;
use crate::solver::solve::{Effort, Engine, Moves, Solver, Step};
use crate::value::{Atom, Form, NimSum};

pub struct ByNimSum;

/// Replaces a heap that outlasts all the rest by the smallest that does.
pub struct ShortenRemoteHeap;

fn lemma(misere: bool) -> Reason {
    Reason::Leaf(if misere { Leaf::MisereNim } else { Leaf::NimSum })
}

fn heaps(sum: &[Term]) -> impl Iterator<Item = (usize, &BigUint)> {
    sum.iter().enumerate().filter_map(|(term, game)| Some((term, game.heap()?)))
}

fn shrink(term: usize, size: BigUint) -> Choice {
    Choice { term, index: 0, option: Term::Heap(size) }
}

/// Every winning move, if the sum is all heaps.
fn winning_moves(sum: &[Term], misere: bool) -> Option<Vec<Choice>> {
    let nim = NimSum::of(sum.iter().map(Term::heap))?;
    Some(heaps(sum).filter_map(|(term, heap)| Some(shrink(term, nim.winning_size(heap, misere)?))).collect())
}

impl Engine for ByNimSum {
    fn step(&self, solver: &mut Solver, sum: &[Term], _: Effort) -> Limited<Step> {
        let Some(nim) = NimSum::of(sum.iter().map(Term::heap)) else { return Ok(Step::Pass) };
        let misere = solver.search.is_misere();
        Ok(Step::of(Some(Finding { wins: nim.mover_wins(misere), reason: lemma(misere) }), Draft::default()))
    }

    fn winning_move(&self, solver: &mut Solver, sum: &[Term]) -> Limited<Moves> {
        Ok(winning_moves(sum, solver.search.is_misere()).map_or(Moves::Pass, Moves::Among))
    }

    fn all_winning_moves(&self, solver: &mut Solver, sum: &[Term]) -> Limited<Option<(Vec<Choice>, Draft)>> {
        let misere = solver.search.is_misere();
        let mut argument = Draft::default();
        argument.reason(lemma(misere));
        Ok(winning_moves(sum, misere).map(|moves| (moves, argument)))
    }
}

/// A sum as one heap and the rest.
struct Remoteness {
    /// For each term, whether it counts towards the heap. Under misère play only the largest does.
    in_heap: Vec<bool>,
    size: BigUint,
    /// The size from which a heap is remote beside the rest.
    bound: Option<BigUint>,
}

impl Remoteness {
    fn of(sum: &[Term], misere: bool) -> Remoteness {
        let largest = (0..sum.len()).max_by_key(|&index| sum[index].heap());
        let mut in_heap = vec![false; sum.len()];
        let mut size = BigUint::ZERO;
        let mut bound = Some(2u64);
        for (index, term) in sum.iter().enumerate() {
            if let Some(heap) = term.heap().filter(|_| !misere || Some(index) == largest) {
                in_heap[index] = true;
                size ^= heap;
            } else {
                bound = bound.and_then(|bound| bound.checked_add(term.longest_play()?));
            }
        }
        Remoteness { in_heap, size, bound: bound.map(BigUint::from) }
    }
}

impl Engine for ShortenRemoteHeap {
    fn step(&self, solver: &mut Solver, sum: &[Term], _: Effort) -> Limited<Step> {
        let Remoteness { in_heap, size, bound } = Remoteness::of(sum, solver.search.is_misere());
        let Some(bound) = bound.filter(|bound| size > *bound) else { return Ok(Step::Pass) };
        let mut chain = Draft::default();
        chain.remote(solver.search.literal_step(&Form::Atom(Atom::nimber(bound.clone())))?);
        let rest = sum.iter().zip(in_heap).filter(|(_, in_heap)| !in_heap).map(|(term, _)| term.clone());
        Ok(Step::Reduced(rest.chain([Term::Heap(bound)]).collect(), chain))
    }
}

/// Moves in the heaps of a sum, among which there is a winning one if any move in a heap is needed.
pub(super) fn heap_choices(sum: &[Term], misere: bool) -> Limited<Vec<Choice>> {
    let Remoteness { in_heap, size, bound } = Remoteness::of(sum, misere);
    let mut found = Vec::new();
    for (term, _) in heaps(sum).filter(|&(term, _)| !in_heap[term]) {
        let options = sum[term].options(Player::Left)?;
        found.extend(options.into_iter().map(|option| Choice { term, index: 0, option }));
    }
    let reach = bound.map_or(size.clone(), |bound| bound.min(size.clone()));
    for smaller in Atom::nimber(reach).options(Player::Left)? {
        let change = &size ^ smaller.star;
        if let Some((term, heap)) = heaps(sum).find(|&(term, heap)| in_heap[term] && heap ^ &change < *heap) {
            found.push(shrink(term, heap ^ &change));
        }
    }
    Ok(found)
}
