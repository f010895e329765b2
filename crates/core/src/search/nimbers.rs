//! The nim values of impartial parts: by a lemma, or by searching a region beside one nimber at a time.
//!
//! The starter loses G + *n for just one n, the value of G. Such a pair needs one winning move where the value by
//! the options needs the values of them all, so far fewer regions are met (Lemoine and Viennot 2012). When a move
//! splits a region, all parts but the largest get their values, and what is left is again a pair.

use super::parts::Kind;
use super::{Finding, PartId, Search, Sum};
use crate::base::Limited;
use crate::game::Rules;
use crate::proof::{Draft, Reason};
use crate::state::Numbers;
use crate::value::Atom;

impl Search {
    /// Whether this is an impartial region of a board, whose value is still to be found.
    pub fn lacks_nimber(&self, part: PartId) -> bool {
        if part.negative() != part || self.parts.known_value(part).is_some() {
            return false;
        }
        let Kind::Summand { rules } = self.parts.kind(part) else { return false };
        let game = &self.parts.games[rules];
        game.planes() > 0 && game.is_impartial(&self.parts.state(part))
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
            while self.parts.known_value(region).is_none() {
                let value = self.parts.algebra.atom(Atom::nimber(nimber))?;
                let mut pair = Sum::from_slice(&[region]);
                pair.extend((nimber > 0).then(|| PartId::of_value(value)));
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
            [one, other] if one.as_value().is_some() => (other, Some(one)),
            [one, other] => (one, Some(other)),
            _ => return Ok(()),
        };
        let atom = |part: PartId| {
            self.parts.algebra.as_atom(part.as_value()?).filter(|atom| atom.as_nimber().is_some())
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
            part.as_value().is_some() || self.parts.known_value(part).is_some() && part.negative() == part
        };
        if !self.algebraic || !sum.iter().all(valued) {
            return Ok(None);
        }
        let values = self.combine(Sum::new(), sum.into())?;
        self.known_by_values(&values)
    }

    /// Gives a summand its nim value, if its game has a lemma for that.
    pub fn nimber_by_lemma(&mut self, part: PartId) -> Limited<Option<u64>> {
        let Kind::Summand { rules } = self.parts.kind(part) else { return Ok(None) };
        let Some(lemma) = &mut self.nimbers[rules] else { return Ok(None) };
        if let Some(known) = self.parts.known_value(part) {
            return Ok(self.parts.algebra.as_atom(known).and_then(|atom| atom.as_nimber()?.try_into().ok()));
        }
        let state = self.parts.state(part);
        let Some(nimber) = lemma.nimber(state.numbers())? else { return Ok(None) };
        let value = self.parts.algebra.atom(Atom::nimber(nimber))?;
        if self.log.is_on() {
            let mut step = Draft::default();
            let form = self.form_step(PartId::of_value(value))?;
            step.nimber().numbers_term(false, rules, state.numbers()).form(form);
            if let Some(lemma) = &mut self.nimbers[rules] {
                lemma.justify(state.numbers(), rules, &mut step, &mut self.log)?;
            }
            self.parts.set_step(part, self.log.push(&step)?)?;
        }
        self.parts.set_value(part, value);
        Ok(Some(nimber))
    }

    /// An option with a smaller value, in a state whose summands got their values by a lemma.
    pub fn option_worth(&mut self, rules: &Rules, state: &Numbers, value: u64) -> Limited<Numbers> {
        let lemma = self.nimbers[self.parts.place(rules)].as_mut();
        lemma.expect("a lemma gave the values").option_worth(state, value)
    }
}
