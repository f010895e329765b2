//! The steps of a proof that give quotients and canonical forms.

use bouton_core::base::Limited;
use bouton_core::game::Term;
use bouton_core::proof::{Draft, Lemma, StepId};
use bouton_core::search::Search;
use bouton_core::state::Numbers;
use bouton_core::value::{Atom, Form};

use super::finder::Guess;
use super::of_heaps::HeapQuotient;
use crate::heaps::octal::Period;

const QUOTIENT: u8 = 100;
const CANONICAL: u8 = 101;

/// The end of a chain, or the whole argument for a claim, that cites a quotient.
pub fn by_quotient(step: StepId) -> Draft {
    let mut chain = Draft::default();
    chain.word(QUOTIENT).form(step);
    chain
}

/// The argument for a claim that canonical forms settle.
pub fn by_canonical(step: StepId) -> Draft {
    let mut chain = Draft::default();
    chain.word(CANONICAL).form(step);
    chain
}

fn write_components(step: &mut Draft, terms: &[Term], search: &mut Search) -> Limited<()> {
    step.number(terms.len());
    for term in terms {
        match term {
            Term::Game { rules, negated, state } => {
                step.game_term(*negated, search.parts.place(rules), state, rules.planes())
            }
            Term::Heap(size) => {
                step.form_term(false, search.literal_step(&Form::Atom(Atom::nimber(size.clone())))?)
            }
            Term::Form(form) => step.form_term(false, search.literal_step(form)?),
        };
    }
    Ok(())
}

fn write_tables(step: &mut Draft, quotient: &Guess, period: Option<Period>) {
    let Guess { monoid, images } = quotient;
    step.number(monoid.order());
    for &is_losing in &monoid.losing {
        step.number(is_losing.into());
    }
    step.number(monoid.generators.len() * monoid.order());
    for &product in monoid.generators.iter().flat_map(|generator| &generator.map) {
        step.number(product.into());
    }
    step.number(images.len());
    for &image in images {
        step.number(image.into());
    }
    step.number(period.map_or(0, |period| period.start));
    step.number(period.map_or(0, |period| period.length));
}

impl HeapQuotient {
    /// Its step, where the rule has this place in the head.
    pub fn step(&self, place: usize, search: &mut Search) -> Limited<StepId> {
        let mut step = Draft::default();
        step.word(QUOTIENT).uses(Lemma::Quotient).number(1).numbers_term(false, place, &Numbers::default());
        write_tables(&mut step, self.quotient(), self.period);
        search.log.push(&step)
    }
}

/// The step for a quotient whose components are these terms.
pub fn listed_quotient_step(terms: &[Term], quotient: &Guess, search: &mut Search) -> Limited<StepId> {
    let mut step = Draft::default();
    write_components(step.word(QUOTIENT).uses(Lemma::Quotient), terms, search)?;
    write_tables(&mut step, quotient, None);
    search.log.push(&step)
}

/// The step that has the checker find the canonical forms of these terms.
pub fn canonical_step(terms: &[Term], search: &mut Search) -> Limited<StepId> {
    let mut step = Draft::default();
    write_components(step.word(CANONICAL).uses(Lemma::MisereForms), terms, search)?;
    search.log.push(&step)
}
