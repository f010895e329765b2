//! The values of the regions of strips, worked out when a cut first needs them.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use bouton_core::base::{Budget, Limited, Meter, hashed};
use bouton_core::proof::{Draft, StepId};
use bouton_core::search::{PartId, Search, Sum};
use bouton_core::state::{Board, Grid};

use crate::boards::domineering::ruleset::Ruleset;

/// Means are kept in units of 2^-`PRECISION`, rounded down.
pub const PRECISION: u32 = 6;

/// The most columns of a board that is cut into strips.
pub const WIDEST: usize = 16;

/// The first limit on the cells of a region.
const FIRST_SIZE: u32 = 14;

/// A region of two rows may have so many more cells, since it has fewer positions than one of three.
const FLAT_EXTRA: u32 = 6;

/// Up to three rows, each followed by a blank column.
pub type Shape = u64;

const STRIDE: usize = WIDEST + 1;
const ROW: Shape = (1 << WIDEST) - 1;

pub fn shape([top, middle, bottom]: [u64; 3]) -> Shape {
    top | middle << STRIDE | bottom << (2 * STRIDE)
}

/// The regions of a strip that have a move, each moved to the top left corner.
pub fn split(strip: Shape) -> impl Iterator<Item = Shape> {
    let around = |set: Shape| set << 1 | set >> 1 | set << STRIDE | set >> STRIDE;
    let mut rest = strip & around(strip);
    std::iter::from_fn(move || {
        if rest == 0 {
            return None;
        }
        let mut region = 0;
        let mut grown = rest & rest.wrapping_neg();
        while grown != region {
            region = grown;
            // Adding cells to a run carries through it, and so reaches all that lie to their right.
            grown = (region | around(region) | (rest + region) ^ rest) & rest;
        }
        rest ^= region;
        region >>= region.trailing_zeros() as usize / STRIDE * STRIDE;
        Some(region >> (region | region >> STRIDE | region >> (2 * STRIDE)).trailing_zeros())
    })
}

pub struct Region {
    part: PartId,
    pub value: PartId,
    mean: i16,
    /// Its temperature, rounded up.
    pub heat: i16,
    /// A step that brings its value into the proof.
    step: Option<StepId>,
    /// The number of the last draft that needed that step.
    needed_by: u32,
}

pub struct Regions {
    /// The most cells in a region of three rows that a cut may leave.
    pub size: u32,
    rules: Ruleset,
    known: HashMap<Shape, Region>,
    meter: Meter,
}

impl Regions {
    pub fn new(rules: Ruleset, budget: &Budget) -> Regions {
        Regions { size: FIRST_SIZE, rules, known: HashMap::default(), meter: budget.meter() }
    }

    fn allows(&self, region: Shape) -> bool {
        match region {
            _ if region >> STRIDE == 0 => true,
            _ if region >> (2 * STRIDE) == 0 => region.count_ones() <= self.size + FLAT_EXTRA,
            _ => region.count_ones() <= self.size,
        }
    }

    /// The mean of a strip, unless one of its regions is too large.
    pub fn mean(&mut self, search: &mut Search, strip: Shape) -> Limited<Option<i32>> {
        if strip.count_ones() > self.size && !split(strip).all(|region| self.allows(region)) {
            return Ok(None);
        }
        let mut total = 0;
        for region in split(strip) {
            total += i32::from(self.get(search, region)?.mean);
        }
        Ok(Some(total))
    }

    #[inline]
    pub fn get(&mut self, search: &mut Search, shape: Shape) -> Limited<&mut Region> {
        match self.known.entry(shape) {
            Entry::Occupied(known) => Ok(known.into_mut()),
            Entry::Vacant(vacant) => {
                self.meter.charge(hashed::<(Shape, Region)>())?;
                Ok(vacant.insert(Region::new(search, self.rules, shape)?))
            }
        }
    }

    /// Makes the proof hold the value of a region before the draft with this number.
    pub fn need(&mut self, search: &mut Search, shape: Shape, draft: &mut Draft, number: u32) -> Limited<()> {
        let region = self.get(search, shape)?;
        if std::mem::replace(&mut region.needed_by, number) == number {
            return Ok(());
        }
        let step = match region.step {
            Some(step) => step,
            None => {
                let mut bundle = Draft::default();
                search.need_values(&mut bundle, &[region.part])?;
                *region.step.insert(search.log.push(&bundle)?)
            }
        };
        draft.needs(step);
        Ok(())
    }
}

impl Region {
    #[cold]
    fn new(search: &mut Search, rules: Ruleset, shape: Shape) -> Limited<Region> {
        let mut board = Board::new(Grid::new(3, WIDEST).expect("a strip fits on a board"));
        for row in 0..3 {
            board.toggle(u128::from(shape >> (row * STRIDE) & ROW) << (row * WIDEST), 1);
        }
        let mut parts = Sum::new();
        search.parts.summands(rules.place, rules.negated, &board.into(), &mut parts)?;
        let part = parts[0];
        let value = search.parts.value(part)?;
        let (mean, temperature) = search.parts.algebra.mast(value)?;
        Ok(Region {
            part,
            value: PartId::of_value(value),
            mean: mean.coarse(PRECISION) as i16,
            heat: -(-temperature).coarse(PRECISION) as i16,
            step: None,
            needed_by: 0,
        })
    }
}
