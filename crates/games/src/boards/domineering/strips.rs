//! The values of strips two or three rows deep, worked out when a cut first needs them.

use foldhash::HashMap;

use bouton_core::base::{Budget, Limited, Meter, hashed};
use bouton_core::proof::{Draft, StepId};
use bouton_core::search::{Search, Sum};
use bouton_core::state::{Board, Grid};

use super::ruleset::Ruleset;

/// Means are kept in units of 2^-`PRECISION`, rounded down.
pub const PRECISION: u32 = 6;

/// Strips of at most this many cells are looked up in an array.
const MOST_DIRECT: usize = 27;

/// Added to a mean in the array, so that 0 can stand for "not known yet".
const OFFSET: i32 = 1 << 14;

/// The cells of a strip, row after row.
pub type Shape = u64;

pub struct Strip {
    regions: Sum,
    /// The values of the regions, added up as far as the search would.
    pub values: Sum,
    mean: i32,
    /// A step that brings the values of the regions into the proof.
    step: Option<StepId>,
}

pub struct Strips {
    /// How many rows a strip may have: 0 until cuts are worth their cost, then 2, then 3.
    pub depth: usize,
    cols: usize,
    rules: Ruleset,
    means: Vec<u16>,
    strips: HashMap<Shape, Strip>,
    meter: Meter,
}

impl Strips {
    pub fn new(cols: usize, rules: Ruleset, budget: &Budget) -> Strips {
        Strips { depth: 0, cols, rules, means: Vec::new(), strips: HashMap::default(), meter: budget.meter() }
    }

    /// After how many searched positions deeper strips should be allowed: when the search has spent about half
    /// of what their values will cost, which grows by a constant factor with each column.
    pub fn deepens_at(&self) -> u64 {
        let cost = |at_seven: f64, growth: f64| (at_seven * growth.powi(self.cols as i32 - 7)) as u64;
        match self.depth {
            0 if 2 * self.cols < Shape::BITS as usize => cost(50.0, 4.5),
            2 if 3 * self.cols < Shape::BITS as usize => cost(40_000.0, 40.0),
            _ => u64::MAX,
        }
    }

    pub fn deepen(&mut self) -> Limited<()> {
        self.depth = self.depth.max(1) + 1;
        let cells = self.depth * self.cols;
        if cells <= MOST_DIRECT && 16 << cells < self.meter.budget().spare_memory() {
            self.meter.charge(size_of::<u16>() << cells)?;
            self.means = vec![0; 1 << cells];
        }
        Ok(())
    }

    #[inline]
    pub fn mean(&mut self, search: &mut Search, shape: Shape) -> Limited<i32> {
        match self.means.get(shape as usize) {
            Some(&stored @ 1..) => Ok(i32::from(stored) - OFFSET),
            _ => self.slow_mean(search, shape),
        }
    }

    /// The best total of a mean and what lies above it, among the shapes that are `base` with one of the `tops`.
    #[inline]
    pub fn best(&mut self, search: &mut Search, base: Shape, tops: &[Shape], above: &[i32]) -> Limited<i32> {
        let mut best = i32::MIN;
        let mut least = u16::MAX;
        for (top, above) in tops.iter().zip(above) {
            let stored = self.means.get((top | base) as usize).copied().unwrap_or(0);
            (best, least) = (best.max(above + i32::from(stored) - OFFSET), least.min(stored));
        }
        if least > 0 { Ok(best) } else { self.slow_best(search, base, tops, above) }
    }

    #[inline(never)]
    fn slow_best(&mut self, search: &mut Search, base: Shape, tops: &[Shape], above: &[i32]) -> Limited<i32> {
        let mut totals =
            tops.iter().zip(above).map(|(top, above)| Ok(above + self.mean(search, top | base)?));
        totals.try_fold(i32::MIN, |best, total| Ok(best.max(total?)))
    }

    #[inline(never)]
    fn slow_mean(&mut self, search: &mut Search, shape: Shape) -> Limited<i32> {
        let mean = self.strip(search, shape)?.mean;
        if let Some(stored) = self.means.get_mut(shape as usize) {
            *stored = (mean + OFFSET) as u16;
        }
        Ok(mean)
    }

    pub fn strip(&mut self, search: &mut Search, shape: Shape) -> Limited<&mut Strip> {
        use std::collections::hash_map::Entry;
        let vacant = match self.strips.entry(shape) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(vacant) => vacant,
        };
        self.meter.charge(hashed::<(Shape, Strip)>())?;
        let mut board = Board::new(Grid::new(self.depth, self.cols).expect("a strip fits in a word"));
        board.toggle(shape.into(), 1);
        let mut regions = Sum::new();
        let mut mean = 0;
        search.parts.summands(self.rules.place, self.rules.negated, &board.into(), &mut regions)?;
        for &region in &regions {
            let value = search.parts.value(region)?;
            mean += search.parts.algebra.mast(value)?.0.coarse(PRECISION);
        }
        let values = search.combine(Sum::new(), regions.clone())?;
        Ok(vacant.insert(Strip { regions, values, mean, step: None }))
    }

    pub fn step(&mut self, search: &mut Search, shape: Shape) -> Limited<StepId> {
        let strip = self.strip(search, shape)?;
        if let Some(step) = strip.step {
            return Ok(step);
        }
        let mut bundle = Draft::default();
        search.need_values(&mut bundle, &strip.regions)?;
        Ok(*strip.step.insert(search.log.push(&bundle)?))
    }
}
