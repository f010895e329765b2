//! When to work out the value of a region, and how.
//!
//! The value of a region follows from those of all the regions that play can reach, while a search for the winner
//! looks at few of them. So a large region is first compared, by search, with simple numbers and stars: if it
//! equals one, the two searches that show this are the whole proof. Neither way is always the quicker, so they
//! take turns on growing allowances.

use super::solve::{Proved, Solver};
use crate::base::Limited;
use crate::game::Term;
use crate::proof::Draft;
use crate::search::PartId;
use crate::value::{Atom, Dyadic, Form, Value};

/// The work, in regions, that a value gets before any search.
const FIRST_TRY: u64 = 400;

/// The positions that a search gets at first, and how many of them count as one region.
const FIRST_SEARCH: u64 = 60_000;
const POSITIONS_A_REGION: u64 = 16;

/// A region that is no number lies on one side of every fraction near it, so the hunt must stop somewhere.
const FINEST_EXPONENT: u32 = 3;
const LARGEST_STAR: u8 = 7;

impl Solver {
    /// The value of a sum under normal play where play ends, with the argument for it.
    pub fn value(&mut self, sum: &[Term]) -> Limited<(Value, Draft)> {
        let parts = self.search.cancelled(sum)?;
        for &part in &parts {
            self.value_if_cold(part)?;
        }
        self.search.value(&parts)
    }

    /// Gives an impartial region its value: the nimber beside which the starter loses.
    fn find_nimber(&mut self, region: PartId, game: &Term) -> Limited<()> {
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

    /// Gives a region its value, if that is quickly found or is a simple number, perhaps with a star.
    fn value_if_cold(&mut self, region: PartId) -> Limited<()> {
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
        let mut low = None;
        let mut high = None;
        let mut guess = Atom::ZERO;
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
