//! **Mean** (normal play; Siegel, *Combinatorial Game Theory*, II.3 and II.5). Left wins a sum moving first if
//! its mean is positive, and wins it whoever starts if its mean exceeds the temperature of each summand.
//!
//! The left stop of a game is at least its mean, and the right stop at least its mean less its temperature.
//! A positive left stop is a win moving first, and a positive right stop a win moving second. Means add, and a
//! sum is no hotter than its hottest summand.

use super::known::Values;
use super::thermograph::Thermographs;
use crate::error::Checked;
use crate::meaning::atom::Number;
use crate::meaning::sums::{Games, Goal};

/// The thermographs must start from the tax 0.
pub fn check(
    thermographs: &mut Thermographs,
    games: &mut Games,
    values: &mut Values,
    goal: &Goal,
) -> Checked {
    let mut total = 0;
    let mut hottest = 0;
    for value in values.of_summands(games, goal)? {
        let (temperature, mean) = thermographs.top(&mut values.arithmetic, value)?;
        total = Number::new(total + mean)?.0;
        hottest = hottest.max(temperature);
    }
    let bar = if goal.first { 0 } else { hottest };
    ensure!(total > bar, "the mean is too low to decide the game");
    Ok(())
}
