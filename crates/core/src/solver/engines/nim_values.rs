//! Impartial terms as Nim heaps. A term whose value a lemma gives is solved as the heap of that size, and a move in the
//! heap is then turned into one of its own.

use crate::base::Limited;
use crate::game::Term;
use crate::proof::Draft;
use crate::search::Search;
use crate::solver::choice::Choice;
use crate::solver::solve::{Effort, Engine, Moves, Proved, Solver, Step};
use crate::state::State;
use crate::value::{Atom, Form};

pub struct ByNimValues;

/// The sum with a heap for each such term, and the links that lead there; none if there is no such term.
fn as_heaps(search: &mut Search, sum: &[Term]) -> Limited<Option<(Vec<Term>, Draft)>> {
    if !search.is_algebraic() {
        return Ok(None);
    }
    let mut found = None;
    for (index, term) in sum.iter().enumerate() {
        // The lemmas on nim values are about states that are numbers.
        if !matches!(term, Term::Game { state: State::Numbers(_), .. }) || !term.is_impartial() {
            continue;
        }
        let parts = search.parts.of_terms(std::slice::from_ref(term))?;
        let mut total = Some(0);
        for &part in &parts {
            total = total.zip(search.nimber_by_lemma(part)?).map(|(total, nimber)| total ^ nimber);
        }
        if let Some(total) = total {
            let (heaps, chain) = found.get_or_insert_with(|| (sum.to_vec(), Draft::default()));
            search.need_values(chain, &parts)?;
            chain.swap(index, search.literal_step(&Form::Atom(Atom::nimber(total)))?);
            heaps[index] = Term::Heap(total.into());
        }
    }
    Ok(found)
}

/// The move in a sum that does what this one does in its heaps.
fn real_move(search: &mut Search, sum: &[Term], choice: Choice) -> Limited<Choice> {
    let term = &sum[choice.term];
    let (Term::Game { rules, state, .. }, Term::Heap(size)) = (term, &choice.option) else {
        return Ok(choice);
    };
    let value = size.try_into().expect("it is less than the term's value");
    let option = search.option_worth(rules, state.numbers(), value)?;
    Ok(Choice { option: term.in_state(option), ..choice })
}

impl Engine for ByNimValues {
    /// The heaps may mirror other terms, so they start again at the first engine.
    fn step(&self, solver: &mut Solver, sum: &[Term], effort: Effort) -> Limited<Step> {
        let Some((heaps, mut chain)) = as_heaps(&mut solver.search, sum)? else { return Ok(Step::Pass) };
        let Some(proved) = solver.decide(&heaps, effort)? else { return Ok(Step::Open) };
        chain.append(&proved.chain);
        Ok(Step::Proved(Proved { wins: proved.wins, chain }))
    }

    fn winning_move(&self, solver: &mut Solver, sum: &[Term]) -> Limited<Moves> {
        let Some((heaps, _)) = as_heaps(&mut solver.search, sum)? else { return Ok(Moves::Pass) };
        let Some((choice, _)) = solver.winning_move(&heaps)? else { return Ok(Moves::Proved(None)) };
        Ok(Moves::Among(vec![real_move(&mut solver.search, sum, choice)?]))
    }
}
