//! When to work out the value of a region, and how.
//!
//! The value of a region follows from those of all the regions that play can reach, while a search for the winner
//! looks at few of them. So a large region is first compared, by search, with simple numbers and stars: if it
//! equals one, the two searches that show this are the whole proof. Neither way is always the quicker, so they
//! take turns on growing allowances.

use crate::error::Limited;
use crate::position::Term;
use crate::proof::Draft;
use crate::search::PartId;
use crate::solver::{Proved, Solver};
use crate::value::{Atom, Dyadic, Form};

/// The work, in regions, that a value gets before any search.
const FIRST_TRY: u64 = 400;

/// The positions that a search gets at first, and how many of them count as one region.
const FIRST_SEARCH: u64 = 60_000;
const POSITIONS_A_REGION: u64 = 16;

/// A region that is no number lies on one side of every fraction near it, so the hunt must stop somewhere.
const FINEST_EXPONENT: u32 = 3;
const LARGEST_STAR: u8 = 7;

/// The work that `solve` spends on the value of each region of a sum, and the entropy past which it spends none.
const SUMMAND_ALLOWANCE: u64 = 50_000;
const LARGEST_SUMMAND: u32 = 30;

impl Solver {
    /// Before a search, values the regions of a sum that are not too large. The largest is left alone unless the
    /// rest would multiply the work of searching it.
    pub(crate) fn value_summands(&mut self, sum: &[PartId]) -> Limited<()> {
        // The search finds the values of impartial regions in a quicker way.
        let mut open: Vec<PartId> =
            sum.iter().copied().filter(|&part| !self.search.lacks_nimber(part)).collect();
        let (parts, impartial) = (&mut self.search.parts, sum.len() - open.len());
        open.retain(|&part| !parts.is_small(part));
        open.sort_by_key(|&part| parts.entropy(part));
        if sum.len() <= 2 && impartial == 0 {
            open.pop();
        }
        for part in open {
            if parts.entropy(part) <= LARGEST_SUMMAND {
                parts.value_within(part, SUMMAND_ALLOWANCE)?;
            }
        }
        Ok(())
    }

    /// Gives a region its value, if that is quickly found or is a simple number, perhaps with a star.
    pub(crate) fn value_if_cold(&mut self, region: PartId) -> Limited<()> {
        if self.search.nimber_by_lemma(region)?.is_some()
            || self.search.parts.value_within(region, FIRST_TRY)?
        {
            return Ok(());
        }
        let Some(game) = self.search.parts.board_term(region) else { return Ok(()) };
        if self.search.lacks_nimber(region) {
            return self.find_nimber(region, &game);
        }
        let is_own_negative = region.negative() == region;
        let (mut low, mut high, mut guess) = (None, None, Atom::ZERO);
        loop {
            let mut difference = vec![game.clone()];
            difference.extend((guess != Atom::ZERO).then(|| Term::Form(Form::Atom(guess.negative()))));
            let starred = !guess.is_number();
            let Some(left) = self.race(region, &difference)? else { return Ok(()) };
            let negative: Vec<Term> = difference.iter().map(Term::negative).collect();
            let right = if starred && left.wins { None } else { self.race(region, &negative)? };
            match (left.wins, right.as_ref().map(|right| (right.wins, &right.chain))) {
                (false, Some((false, at_least))) => {
                    let mut argument = Draft::default();
                    argument.append(at_least).append(&left.chain);
                    return self.search.settle_value(region, guess, &argument);
                }
                (true, Some((false, _))) => low = Some((guess.number, false)),
                (false, Some((true, _))) if !starred => high = Some((guess.number, false)),
                (true, _) if guess.star < if is_own_negative { LARGEST_STAR } else { 1 }.into() => {
                    guess.star += 1u8;
                    continue;
                }
                _ => return Ok(()),
            }
            guess = Dyadic::simplest(low, high)?.into();
            if guess.number.parts().1 > FINEST_EXPONENT {
                return Ok(());
            }
        }
    }

    /// The verdict on a sum, unless the value of the region is found first.
    fn race(&mut self, region: PartId, sum: &[Term]) -> Limited<Option<Proved>> {
        let mut positions = FIRST_SEARCH;
        while self.search.parts.known_value(region).is_none() {
            self.search.allow(positions);
            let proved = self.solve(sum);
            if !self.search.end_allowance() {
                return proved.map(Some);
            }
            self.search.parts.value_within(region, positions / POSITIONS_A_REGION)?;
            positions = positions.saturating_mul(4);
        }
        Ok(None)
    }
}
