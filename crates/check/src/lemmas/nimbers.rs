//! The steps that give general terms their nim values by a lemma, and the link that puts a value in a term's place.

use std::any::Any;

use super::Lemma;
use super::sparse_space::Sequence;
use crate::Checked;
use crate::general::heaps::Heaps;
use crate::kernel::forms::FormId;
use crate::kernel::{Goal, Judge, terms::Term};
use crate::syntax::step::{Reason, Step};
use crate::syntax::tokens::Word;

impl<'a> Judge<'a> {
    /// The rule of a heap game, and what is known of its values.
    fn sequence(&mut self, term: &Term) -> Checked<(&'a Heaps, &mut Sequence)> {
        let found = self
            .games
            .open(term)
            .and_then(|term| Some(((term.game as &dyn Any).downcast_ref()?, term.rules)));
        let (rule, number) = found.ok_or("only heaps under a rule have a sequence")?;
        Ok((rule, self.values.sequences.entry(number).or_default()))
    }

    pub fn sequence_step(&mut self, term: &Term, mask: usize, values: &[usize]) -> Checked {
        self.allow(Lemma::SparseSpace)?;
        self.sequence(term).and_then(|(rule, sequence)| sequence.extend(rule, mask, values))
    }

    pub fn period_step(&mut self, term: &Term, [start, length]: [usize; 2]) -> Checked {
        self.allow(Lemma::Periodicity)?;
        self.sequence(term).and_then(|(rule, sequence)| sequence.repeat(rule, start, length))
    }

    pub fn prove_period(&mut self, claimed: [usize; 2], step: &Step) -> Checked {
        ensure!(
            !step.replies && matches!(step.reasons[..], [Reason::Leaf(Word::Period)]),
            "expected `period`"
        );
        let [term] = self.position[..] else { return Err("a period is that of one rule".into()) };
        ensure!(
            self.sequence(&term)?.1.period == Some(claimed),
            "no step proves this period from this start"
        );
        Ok(())
    }

    /// Checks a `nimber` step, and remembers the value.
    pub fn nimber_step(&mut self, term: &Term, form: FormId, witness: &[usize]) -> Checked {
        self.allow_values()?;
        let opened = self.games.open(term).ok_or("a lemma gives nim values to general terms only")?;
        let nimber = match (self.sequence(term), &opened.state[..]) {
            (Ok((_, sequence)), [heap]) if witness.is_empty() => {
                sequence.value(heap).ok_or("no step gives the value of this heap")?.into()
            }
            _ => {
                let (lemma, nimber) = opened.game.nimber(&opened.state, witness)?;
                self.allow(lemma).map(|()| nimber)?
            }
        };
        ensure!(self.games.heap(&Term::Form(form)) == Some(&nimber.into()), "the nim value is {nimber}");
        self.note_value(term, form)
    }

    /// Replaces a term of the goal by a form of the same value.
    pub fn swap(&mut self, goal: &mut Goal, term: usize, form: FormId) -> Checked {
        let term = goal.sum.get_mut(term).ok_or("there is no such term")?;
        let [old, new] = [*term, Term::Form(form)].map(|term| self.games.normal(&[term]));
        *term = Term::Form(form);
        self.equal(&old, &new)
    }
}
