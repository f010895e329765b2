//! **Strips**: empty Domineering boards of one breadth and every length, under normal play.
//!
//! Write G(n) for the board of length n, and call the player whose dominoes lie along the length the *runner*. Her
//! opponent's dominoes lie across it. A *fact* says who wins G(n) when a given player starts.
//!
//! **The cut.** If the runner wins G(a) + G(b) with some starter, she wins G(a + b) with that starter. Draw a line
//! across G(a + b) after a cells, and let her play her strategy for the sum. Each of her moves is legal on the whole
//! board. No domino of her opponent's crosses the line, so each of his is a move in the sum, and she has an answer
//! until he is stuck. By induction the same holds of any number of boards.
//!
//! **Joining.** If the runner wins G(a) with some starter, and G(b) when her opponent starts, she wins G(a) + G(b) with
//! the first starter: she opens in G(a) if she starts, and from then on answers on the board in which he has moved.
//! Play ends, since each move fills two cells. G(a) lies at the top left, so her first move keeps its name.
//!
//! **Every length.** So if she wins G(p) moving second, each win of hers at n gives the same win at n + p. Wins at p
//! lengths in a row thus give all that follow.
//!
//! Nothing here derives a win for her opponent, since a cut can only help him. His wins are those of the parts.

pub mod shape;

use foldhash::HashMap;

use crate::budget::{Budget, Meter, OVERHEAD};
use crate::error::Checked;
use crate::meaning::claims::{Claim, Outcomes};
use crate::meaning::player::Player;
use shape::Strip;

#[derive(Clone)]
struct Fact {
    winner: Player,
    /// The starter's winning move, if a part names it.
    played: Option<String>,
}

/// What is known of the boards of one strip.
pub struct Facts {
    strip: Strip,
    /// For each starter, by length.
    known: [HashMap<usize, Fact>; 2],
    meter: Meter,
}

impl Facts {
    pub fn new(strip: Strip, budget: &Budget) -> Facts {
        Facts { strip, known: Default::default(), meter: budget.meter() }
    }

    fn enter(&mut self, starter: Player, length: usize, fact: Fact) -> Checked {
        self.meter.charge(4 * size_of::<Fact>() + OVERHEAD + fact.played.as_ref().map_or(0, String::len))?;
        self.known[starter as usize].entry(length).or_insert(fact);
        Ok(())
    }

    fn won_by(&self, winner: Player, starter: Player, length: usize) -> Checked<&Fact> {
        match self.known[starter as usize].get(&length) {
            Some(fact) if fact.winner == winner => Ok(fact),
            _ => reject!(
                "nothing shows that {} wins length {length} when {} starts",
                winner.name(),
                starter.name()
            ),
        }
    }

    /// Takes over what a part has proved of the sum of the boards with these lengths.
    pub fn cite(&mut self, lengths: &[usize], claim: &Claim, played: Option<&str>) -> Checked {
        let Claim::Wins { starter, winner } = *claim else { return Ok(()) };
        self.meter.work(size_of_val(lengths))?;
        match *lengths {
            [length] => self.enter(starter, length, Fact { winner, played: played.map(String::from) }),
            [_, _, ..] if winner == self.strip.runner => {
                self.enter(starter, lengths.iter().sum(), Fact { winner, played: None })
            }
            _ => Ok(()),
        }
    }

    /// Checks a `cut` step.
    pub fn join(&mut self, starter: Player, [first, second]: [usize; 2]) -> Checked {
        let runner = self.strip.runner;
        let fact = self.won_by(runner, starter, first)?.clone();
        self.won_by(runner, runner.opponent(), second)?;
        self.enter(starter, first.checked_add(second).ok_or("a length is too large")?, fact)
    }

    /// Checks a `prove` step, and gives the winning move if one is known.
    pub fn prove(&mut self, claim: &Claim, stride: usize) -> Checked<Option<String>> {
        match (claim, self.strip.length) {
            (&Claim::Wins { starter, winner }, Some(length)) => {
                ensure!(stride == 0, "a claim about one board has no stride");
                let played = self.won_by(winner, starter, length)?.played.clone();
                played.map(|name| self.meter.keep(name)).transpose()
            }
            (Claim::Outcomes(outcomes), None) => self.cover(outcomes, stride).map(|()| None),
            _ => reject!("a strip has `outcomes` if its length is `N`, and otherwise winners"),
        }
    }

    fn cover(&mut self, outcomes: &Outcomes, stride: usize) -> Checked {
        let runner = self.strip.runner;
        if outcomes.cycle.is_empty() {
            ensure!(stride == 0, "outcomes that do not repeat have no stride");
        } else {
            self.won_by(runner, runner.opponent(), stride)?;
            ensure!(stride.is_multiple_of(outcomes.cycle.len()), "the stride is no multiple of the period");
            ensure!(outcomes.cycle.iter().any(Option::is_some), "the period says nothing");
            let is_hers = outcomes.cycle.iter().flatten().all(|&winners| winners == [runner; 2]);
            ensure!(is_hers, "a cut carries only wins of {} to longer boards", runner.name());
        }
        let count = outcomes.first.len().checked_add(stride).ok_or("a length is too large")?;
        for place in 0..count {
            self.meter.work(1)?;
            let Some(winners) = outcomes.at(place) else { continue };
            let length = outcomes.from.checked_add(place).ok_or("a length is too large")?;
            for starter in Player::BOTH {
                self.won_by(winners[starter as usize], starter, length)?;
            }
        }
        Ok(())
    }
}
