//! The nim values of impartial parts: by a lemma, or by searching a region beside one nimber at a time.
//!
//! The starter loses G + *n for just one n, the value of G. Such a pair needs one winning move where the value by
//! the options needs the values of them all, so far fewer regions are met (Lemoine and Viennot 2012). When a move
//! splits a region, all parts but the largest get their values, and what is left is again a pair.

use super::parts::Game;
use super::{Finding, PartId, Search, Sum};
use crate::error::Limited;
use crate::general::State;
use crate::proof::{Draft, Reason};
use crate::value::Atom;

impl Search {
    /// Whether this is an impartial region of a board, whose value is still to be found.
    pub fn lacks_nimber(&self, part: PartId) -> bool {
        let Game::Region { board, rules, .. } = self.parts[part].game else { return false };
        let rules = usize::from(rules);
        self.parts[part].value.is_none()
            && self.parts.negative(part) == part
            && self.parts.rulesets[rules].is_impartial(&self.parts.boards[board as usize])
    }

    /// Finds the values of all but the largest of the impartial regions among some parts.
    pub(super) fn value_smaller_regions(&mut self, parts: &[PartId]) -> Limited<()> {
        let mut open = Sum::new();
        for &part in parts {
            if self.lacks_nimber(part) && !self.parts.is_small(part) {
                self.add_or_cancel(&mut open, part);
            }
        }
        open.sort_unstable_by_key(|&part| self.parts.entropy(part));
        open.pop();
        for region in open {
            let mut nimber = 0u32;
            while self.parts[region].value.is_none() {
                let value = self.parts.algebra.atom(Atom::nimber(nimber))?;
                let mut pair = Sum::from_slice(&[region]);
                pair.extend((nimber > 0).then(|| self.parts.of_value(value)).transpose()?);
                pair.sort_unstable();
                self.solve(&pair).and_then(|finding| self.note_nimber(&pair, finding))?;
                nimber += 1;
            }
        }
        Ok(())
    }

    /// If the sum is a pair that the starter loses, its region has that value from now on.
    pub(super) fn note_nimber(&mut self, sum: &[PartId], finding: Finding) -> Limited<()> {
        let (region, beside) = match *sum {
            _ if finding.wins || !self.algebraic => return Ok(()),
            [region] => (region, None),
            [one, other] if self.parts.as_value(one).is_some() => (other, Some(one)),
            [one, other] => (one, Some(other)),
            _ => return Ok(()),
        };
        let atom = |part| {
            self.parts.algebra.as_atom(self.parts.as_value(part)?).filter(|atom| atom.as_nimber().is_some())
        };
        match (beside.map_or(Some(&Atom::ZERO), atom).cloned(), finding.reason) {
            (Some(nimber), reason @ Reason::Step(_)) if self.lacks_nimber(region) => {
                self.settle_value(region, nimber, Draft::default().reason(reason).reason(reason))
            }
            _ => Ok(()),
        }
    }

    /// The verdict on a sum that was made before one of its impartial regions got its value.
    pub(super) fn known_by_now(&mut self, sum: &[PartId]) -> Limited<Option<Finding>> {
        let valued = |&part: &PartId| {
            self.parts.as_value(part).is_some()
                || self.parts[part].value.is_some() && self.parts.negative(part) == part
        };
        if !self.algebraic || !sum.iter().all(valued) {
            return Ok(None);
        }
        let values = self.combine(Sum::new(), sum.into())?;
        self.known_by_values(&values)
    }

    /// Gives a summand of a general term its nim value, if its game has a lemma for that.
    pub fn nimber_by_lemma(&mut self, part: PartId) -> Limited<Option<u64>> {
        let Game::General { state, rules, .. } = self.parts[part].game else { return Ok(None) };
        let (rules, state) = (usize::from(rules), self.parts.states[state as usize].clone());
        if let Some(known) = self.parts[part].value.filter(|_| self.nimbers[rules].is_some()) {
            return Ok(self.parts.algebra.as_atom(known).and_then(|atom| atom.as_nimber()?.try_into().ok()));
        }
        let Some(nimber) = self.nimbers[rules].as_mut().map_or(Ok(None), |lemma| lemma.nimber(&state))?
        else {
            return Ok(None);
        };
        let value = self.parts.algebra.atom(Atom::nimber(nimber))?;
        if self.log.is_on() {
            let (mut step, place) = (Draft::default(), self.parts.rulesets.len() + rules);
            step.nimber()
                .general_term(false, place, &state)
                .form(self.parts.of_value(value).and_then(|part| self.form_step(part))?);
            self.nimbers[rules]
                .iter_mut()
                .try_for_each(|lemma| lemma.justify(&state, place, &mut step, &mut self.log))?;
            self.parts[part].step = Some(self.log.push(&step)?);
        }
        self.parts[part].value = Some(value);
        Ok(Some(nimber))
    }

    /// An option with a smaller value, in a state whose summands got their values by a lemma.
    pub fn option_worth(&mut self, label: &str, state: &State, value: u64) -> Limited<State> {
        let lemma = self.nimbers[usize::from(self.parts.general_index(label))].as_mut();
        lemma.expect("a lemma gave the values").option_worth(state, value)
    }
}
