//! **Mean** (normal play; Siegel, *Combinatorial Game Theory*, II.3 and II.5). Left wins a sum moving first if
//! its mean is positive, and wins it whoever starts if its mean exceeds the temperature of each summand.
//!
//! The left stop of a game is at least its mean, and the right stop at least its mean less its temperature.
//! A positive left stop is a win moving first, and a positive right stop a win moving second. Means add, and a
//! sum is no hotter than its hottest summand.
//!
//! Mean and temperature come from the thermograph. Taxing each move by t, Left moving first gets the best
//! right wall of her options less t, and Right the best left wall of his plus t. Where these meet is the
//! temperature; there the game freezes at its mean. Only t ≥ 0 is needed.

use std::sync::Arc;

use foldhash::HashMap;

use super::arithmetic::{Arithmetic, Value};
use super::known::Values;
use crate::budget::{Budget, Meter, OVERHEAD};
use crate::error::Checked;
use crate::meaning::atom::Number;
use crate::meaning::sums::{Games, Goal};

/// Points (t, x) from t = 0 on, joined by lines of slope 0 or 1; constant after the last.
type Wall = Vec<(i128, i128)>;

/// The right wall of each value, which ends at its temperature and mean. The left wall is the mirror image of
/// the right wall of the negative.
pub struct Thermographs {
    walls: HashMap<Value, Arc<Wall>>,
    meter: Meter,
}

fn height(wall: &Wall, t: i128) -> i128 {
    let next = wall.partition_point(|point| point.0 <= t);
    let (start, x) = wall[next - 1];
    wall.get(next).map_or(x, |&(_, end)| if end > x { x + t - start } else { x })
}

fn corners(a: &Wall, b: &Wall) -> Vec<i128> {
    let mut corners: Vec<i128> = a.iter().chain(b).map(|point| point.0).collect();
    corners.sort_unstable();
    corners.dedup();
    corners
}

/// The higher of two walls. Their slopes differ by at most 1, so a gap of d closes after a time d.
fn higher(a: &Wall, b: &Wall) -> Wall {
    let mut wall = Wall::new();
    let mut before = (0, 0i128);
    for t in corners(a, b) {
        let gap = height(a, t) - height(b, t);
        let crossing = (gap.signum() * before.1.signum() < 0).then(|| before.0 + before.1.abs());
        for t in crossing.into_iter().chain([t]) {
            let x = height(a, t).max(height(b, t));
            if matches!(wall[..], [.., (_, p), (_, q)] if (q > p) == (x > q)) {
                wall.pop();
            }
            wall.push((t, x));
        }
        before = (t, gap);
    }
    wall
}

fn right_wall(known: &mut Thermographs, arithmetic: &mut Arithmetic, value: Value) -> Checked<Arc<Wall>> {
    if let Some(wall) = known.walls.get(&value) {
        return Ok(wall.clone());
    }
    let wall = if let Some(atom) = arithmetic.as_atom(value) {
        vec![(0, atom.number.0)]
    } else {
        // For each player, the best that an option offers before tax, counted in that player's favour.
        let mut best = [Wall::new(), Wall::new()];
        for (best, game) in best.iter_mut().zip([value, arithmetic.negative(value)]) {
            for &option in arithmetic.options(game, 0)?.iter() {
                let wall = right_wall(known, arithmetic, option)?;
                *best = if best.is_empty() { wall.to_vec() } else { higher(best, &wall) };
            }
        }
        let [left, right] = &best;
        let gap = |t| height(left, t) + height(right, t) - 2 * t;
        let mut times = corners(left, right);
        times.retain(|&t| t == 0 || gap(t) > 0);
        let last = times[times.len() - 1];
        if gap(last) > 0 {
            let slope = gap(last) - gap(last + 1);
            ensure!(gap(last) % slope == 0, "a temperature passes the limit on denominators");
            times.push(last + gap(last) / slope);
        }
        times.into_iter().map(|t| (t, t - height(right, t))).collect()
    };
    known.meter.charge(size_of_val(&wall[..]) + 8 * OVERHEAD)?;
    Ok(known.walls.entry(value).or_insert(Arc::new(wall)).clone())
}

impl Thermographs {
    pub fn new(budget: &Budget) -> Thermographs {
        Thermographs { walls: HashMap::default(), meter: budget.meter() }
    }

    pub fn check(&mut self, games: &mut Games, values: &mut Values, goal: &Goal) -> Checked {
        let mut total = 0;
        let mut hottest = 0;
        for value in values.of_summands(games, goal)? {
            let wall = right_wall(self, &mut values.arithmetic, value)?;
            let (temperature, mean) = wall[wall.len() - 1];
            total = Number::new(total + mean)?.0;
            hottest = hottest.max(temperature);
        }
        let bar = if goal.first { 0 } else { hottest };
        ensure!(total > bar, "the mean is too low to decide the game");
        Ok(())
    }
}
