//! What the claims about loopy values mean, and the order in which their steps come.
//!
//! A claim about a side compares two sums, by one strategy in each direction (`strategy.rs`). Before those, each
//! `fold` replaces some summands of either sum by one game that is shown, in the same way, to have the same side.
//! That keeps the side of the sum, since the order of sides is transitive and respects sums (theorem 2 of the
//! specification). For the same reason, once a side of the position is known, later claims on that side start from it.
//!
//! Nothing is ever cancelled, since G - G need not be 0, and what holds of one side is never used for the other.

use super::smith;
use super::steps::{Step, Steps};
use super::strategy;
use super::summands::Summands;
use crate::budget::Budget;
use crate::error::Checked;
use crate::meaning::claims::{Claim, Relation, Side};
use crate::meaning::sums::{Games, Term};
use crate::text::excerpt;

/// Reads a sum as the `position` line writes it.
pub type ReadSum = fn(&mut Games, &str) -> Checked<Vec<Term>>;

struct Session<'s, 'a> {
    summands: Summands<'a>,
    position: Vec<u32>,
    /// A sum with the onside of the position, and one with its offside.
    sides: [Vec<u32>; 2],
    read_sum: ReadSum,
    steps: Steps<'s>,
    budget: &'s Budget,
}

/// Checks claims about a sum under normal play.
pub fn check<'s>(
    games: Games,
    position: &[Term],
    claims: &[Claim],
    read_sum: ReadSum,
    steps: Steps<'s>,
    budget: &'s Budget,
) -> Checked {
    let mut summands = Summands::new(games);
    let position = summands.of_terms(position)?;
    let sides = [position.clone(), position.clone()];
    let mut session = Session { summands, position, sides, read_sum, steps, budget };
    for claim in claims {
        let reword = |why| format!("for the claim {}: {why}", excerpt(&claim.to_string()));
        session.prove(claim).map_err(|fault| fault.reworded(reword))?;
    }
    session.steps.expect_end()
}

impl Session<'_, '_> {
    fn prove(&mut self, claim: &Claim) -> Checked {
        match *claim {
            Claim::Side { side, ref list, ref of } => {
                let stopper = vec![self.summands.of_stopper(list)?];
                let sum = match of {
                    Some(text) => self.sum(text)?,
                    None => std::mem::replace(&mut self.sides[side as usize], stopper.clone()),
                };
                self.fold_and_compare(side, [sum, stopper], Relation::Equal)
            }
            Claim::Compared { side, relation, ref with } => {
                let sums = [self.sides[side as usize].clone(), self.sum(with)?];
                self.fold_and_compare(side, sums, relation)
            }
            Claim::Smith(ref claimed) => {
                let value = smith::of_sum(&mut self.summands, &self.position, &mut self.steps, self.budget)?;
                ensure!(value == *claimed, "Smith's value is {}", excerpt(&value.to_string()));
                Ok(())
            }
            _ => reject!("it is no claim about loopy values"),
        }
    }

    fn sum(&mut self, text: &str) -> Checked<Vec<u32>> {
        let terms = (self.read_sum)(&mut self.summands.games, text)?;
        self.summands.of_terms(&terms)
    }

    fn fold_and_compare(&mut self, side: Side, mut sums: [Vec<u32>; 2], relation: Relation) -> Checked {
        loop {
            let step = self.steps.take()?;
            let Step::Fold { sum, first, count, ref list } = step else {
                self.steps.put_back(step);
                return self.compare(side, [&sums[0], &sums[1]], relation);
            };
            let sum = sums.get_mut(sum).ok_or("a fold is in the sum 0 or 1")?;
            let places = first..first.saturating_add(count);
            ensure!(count > 0 && places.end <= sum.len(), "the sum has no such summands");
            let stopper = self.summands.of_stopper(list)?;
            self.compare(side, [&sum[places.clone()], &[stopper]], Relation::Equal)?;
            sum.splice(places, [stopper]);
        }
    }

    fn compare(&mut self, side: Side, [g, h]: [&[u32]; 2], relation: Relation) -> Checked {
        let directions = [
            ("first", [g, h], matches!(relation, Relation::Greater | Relation::Equal)),
            ("second", [h, g], matches!(relation, Relation::Less | Relation::Equal)),
        ];
        for (which, sums, is_at_least) in directions {
            let checked =
                strategy::check(&mut self.summands, side, sums, is_at_least, &mut self.steps, self.budget);
            let reword = |why| format!("in the {which} strategy, whose steps count from 1: {why}");
            checked.map_err(|fault| fault.reworded(reword))?;
        }
        Ok(())
    }
}
