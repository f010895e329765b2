//! Thermographs, for the mean and the temperature of a value.

use itertools::Itertools;

use super::{Algebra, Dyadic, Value};
use crate::Player::Left;
use crate::error::Limited;
use crate::limits::hashed;

/// What Left is sure of moving second, as the tax on moves rises from 0: a line that climbs at slope 1 or
/// stays level between its corners, and is level after the last.
#[derive(Clone, Debug)]
struct Wall(Vec<Corner>);

#[derive(Clone, Copy, Debug)]
struct Corner {
    tax: Dyadic,
    score: Dyadic,
}

/// Only the right wall is kept: the left one is the right wall of the negative, mirrored.
pub struct Thermograph {
    right: Wall,
}

impl Wall {
    fn top(&self) -> Corner {
        self.0[self.0.len() - 1]
    }

    /// The score at a tax, and whether it climbs from there.
    fn at(&self, tax: Dyadic) -> Limited<(Dyadic, bool)> {
        match self.0.iter().tuple_windows().find(|(_, to)| to.tax > tax) {
            Some((from, to)) if to.score > from.score => Ok((from.score.plus(tax.minus(from.tax)?)?, true)),
            Some((from, _)) => Ok((from.score, false)),
            None => Ok((self.top().score, false)),
        }
    }

    fn next_corner(&self, tax: Dyadic) -> Option<Dyadic> {
        self.0.iter().map(|corner| corner.tax).find(|&next| next > tax)
    }
}

/// The highest of some walls at a tax, whether it climbs from there, and the next tax at which that may change.
fn highest(walls: &[&Wall], tax: Dyadic) -> Limited<(Dyadic, bool, Option<Dyadic>)> {
    let mut best = walls[0].at(tax)?;
    for wall in &walls[1..] {
        best = best.max(wall.at(tax)?);
    }
    let mut next = None;
    for wall in walls {
        let (score, climbs) = wall.at(tax)?;
        let overtakes = if climbs && !best.1 { Some(tax.plus(best.0.minus(score)?)?) } else { None };
        next = [next, overtakes, wall.next_corner(tax)].into_iter().flatten().min();
    }
    Ok((best.0, best.1, next))
}

/// Raises the tax until the two scaffolds meet. `ours` are the right walls of Left's options, and `theirs`
/// those of the negatives of Right's.
fn sweep(ours: &[&Wall], theirs: &[&Wall]) -> Limited<Wall> {
    let (mut corners, mut tax, mut climbed) = (Vec::new(), Dyadic::ZERO, None);
    loop {
        let (left, left_holds, left_next) = highest(ours, tax)?;
        let (right, right_holds, right_next) = highest(theirs, tax)?;
        let score = tax.minus(right)?;
        let gap = left.minus(tax)?.minus(score)?;
        if gap <= Dyadic::ZERO || climbed != Some(!right_holds) {
            corners.push(Corner { tax, score });
        }
        if gap <= Dyadic::ZERO {
            return Ok(Wall(corners));
        }
        let meeting = match (left_holds, right_holds) {
            (true, true) => None,
            (false, false) => Some(tax.plus(gap.half()?)?),
            _ => Some(tax.plus(gap)?),
        };
        climbed = Some(!right_holds);
        // A wall that climbs has a corner ahead, so one of these exists.
        tax = [meeting, left_next, right_next].into_iter().flatten().min().unwrap_or(tax);
    }
}

impl Algebra {
    fn draw_thermograph(&mut self, value: Value) -> Limited<()> {
        if self.thermographs.contains_key(&value) {
            return Ok(());
        }
        let right = if let Some(atom) = self.as_atom(value) {
            Wall(vec![Corner { tax: Dyadic::ZERO, score: atom.number }])
        } else {
            let sides = [self.options(value, Left)?, self.options(self.negative(value), Left)?];
            sides.iter().flatten().try_for_each(|&option| self.draw_thermograph(option))?;
            let [ours, theirs] =
                sides.map(|side| side.iter().map(|option| &self.thermographs[option].right).collect_vec());
            sweep(&ours, &theirs)?
        };
        self.meter.charge(hashed::<(Value, Thermograph)>() + right.0.capacity() * size_of::<Corner>())?;
        self.thermographs.insert(value, Thermograph { right });
        Ok(())
    }

    /// The mean, and the temperature (0 for a number).
    pub fn mast(&mut self, value: Value) -> Limited<(Dyadic, Dyadic)> {
        self.draw_thermograph(value)?;
        let top = self.thermographs[&value].right.top();
        Ok((top.score, top.tax))
    }
}
