//! The normal form of a sum: its regions, each as its least image, the summands of its states in which somebody has a
//! move, and its forms other than 0, sorted. Sums with one normal form are the very same game.

use num_bigint::BigUint;

use super::board::Board;
use super::player::{Ending, Player};
use super::states::StateId;
use super::sums::{Games, Term};
use crate::error::Checked;

/// How many times a normal form may be in memory at once, with the room in its lists.
const COPIES: usize = 4;

impl Games<'_> {
    pub fn normal(&mut self, sum: &[Term]) -> Checked<Vec<Term>> {
        let mut summands = Vec::with_capacity(8);
        self.write_normal(sum, &mut summands)?;
        Ok(summands)
    }

    /// Puts the normal form in `summands`.
    pub fn write_normal(&mut self, sum: &[Term], summands: &mut Vec<Term>) -> Checked {
        summands.clear();
        // With a goal, even a position in which nobody has a move has a winner of its own.
        if self.ending == Ending::Goal {
            summands.extend_from_slice(sum);
            return Ok(());
        }
        for term in sum {
            match *term {
                Term::Board { rules, sign, ref board } => {
                    self.regions(rules, board, &mut |&board, its_sign| {
                        summands.push(Term::Board { rules, sign: sign * its_sign, board });
                    })?
                }
                Term::State { rules, sign, state } => self.add_summands(rules, sign, state, summands)?,
                Term::Form(_) if self.heap(term) == Some(&BigUint::ZERO) => {}
                Term::Form(_) => summands.push(*term),
            }
            self.meter.work(size_of::<Term>())?;
            if summands.len() > self.longest_normal {
                self.meter.charge(COPIES * size_of::<Term>() * (summands.len() - self.longest_normal))?;
                self.longest_normal = summands.len();
            }
        }
        summands.sort_unstable();
        Ok(())
    }

    /// Visits signed boards whose sum is the very same game: the regions, each as its least image.
    #[inline]
    pub fn regions(&mut self, rules: usize, board: &Board, visit: &mut dyn FnMut(&Board, i8)) -> Checked {
        self.look_at(rules)?.regions(board, (&mut self.regions, rules), visit);
        Ok(())
    }

    fn add_summands(&mut self, rules: usize, sign: i8, state: StateId, into: &mut Vec<Term>) -> Checked {
        let ruleset = &self.rulesets[rules];
        let game = ruleset.states()?;
        let is_impartial = game.promises().impartial;
        let movers = if is_impartial { &Player::BOTH[..1] } else { &Player::BOTH };
        let sign = if is_impartial { 0 } else { sign };
        for summand in game.summands(&self.states.get(state)) {
            self.meter.work(ruleset.bytes)?;
            if movers.iter().any(|&player| game.options(&summand, player).next().is_some()) {
                into.push(Term::State { rules, sign, state: self.states.add(&summand)? });
            }
        }
        Ok(())
    }
}
