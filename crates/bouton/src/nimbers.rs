//! Impartial terms as Nim heaps. A general term whose value a lemma gives is solved as the heap of that size, and a
//! move in the heap is then turned into one of its own.

use crate::error::Limited;
use crate::position::Term;
use crate::proof::Draft;
use crate::search::PartId;
use crate::solver::{Choice, Proved, Solver};
use crate::value::{Atom, Form};

impl Solver {
    /// The sum with a heap for each such term, and the links that lead there; none if there is no such term.
    pub(crate) fn as_heaps(&mut self, sum: &[Term]) -> Limited<Option<(Vec<Term>, Draft)>> {
        let mut found = None;
        for (index, term) in sum.iter().enumerate() {
            if !self.search.is_algebraic()
                || !matches!(term, Term::General { rules, .. } if rules.is_impartial())
            {
                continue;
            }
            let (parts, mut total) = (self.search.parts.of_terms(std::slice::from_ref(term))?, Some(0));
            for &part in &parts {
                total = total.zip(self.search.nimber_by_lemma(part)?).map(|(total, nimber)| total ^ nimber);
            }
            if let Some(total) = total {
                let (heaps, chain) = found.get_or_insert_with(|| (sum.to_vec(), Draft::default()));
                self.search.need_values(chain, &parts)?;
                chain.swap(index, self.search.literal_step(&Form::Atom(Atom::nimber(total)))?);
                heaps[index] = Term::Heap(total.into());
            }
        }
        Ok(found)
    }

    /// The move in a sum that does what this one does in its heaps.
    pub(crate) fn real_move(&mut self, sum: &[Term], choice: Choice) -> Limited<Choice> {
        let (term @ Term::General { rules, state, .. }, Term::Heap(size)) =
            (&sum[choice.term], &choice.option)
        else {
            return Ok(choice);
        };
        let value = size.try_into().expect("it is less than the term's value");
        Ok(Choice { option: term.in_state(self.search.option_worth(rules.label(), state, value)?), ..choice })
    }

    /// Gives an impartial region its value: the nimber beside which the starter loses.
    pub(crate) fn find_nimber(&mut self, region: PartId, game: &Term) -> Limited<()> {
        let mut nimber = Atom::ZERO;
        while self.search.parts.known_value(region).is_none() {
            let mut pair = vec![game.clone()];
            pair.extend((nimber != Atom::ZERO).then(|| Term::Form(Form::Atom(nimber.clone()))));
            let Proved { wins, chain } = self.solve(&pair)?;
            if !wins && self.search.parts.known_value(region).is_none() {
                return self.search.settle_value(
                    region,
                    nimber,
                    Draft::default().append(&chain).append(&chain),
                );
            }
            nimber.star += 1u8;
        }
        Ok(())
    }
}
