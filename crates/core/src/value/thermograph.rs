//! Thermographs, for the mean and the temperature of a value.

use foldhash::HashMap;
use itertools::Itertools;

use super::{Algebra, Atom, Dyadic, Value};
use crate::base::Player::Left;
use crate::base::{Limited, hashed};

/// What Left is sure of moving second, as the tax on moves rises: a line that climbs at slope 1 or stays level
/// between its corners, and is level after the last. This is the right wall of a thermograph; the left one is
/// the right wall of the negative, mirrored.
#[derive(Clone, Debug)]
pub(super) struct Wall(Vec<Corner>);

#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub tax: Dyadic,
    pub score: Dyadic,
}

/// The corners of the left wall and of the right wall, each from the tax -1 up to the foot of the mast.
#[derive(Clone, Debug)]
pub struct Thermograph(pub [Vec<Corner>; 2]);

impl Thermograph {
    /// Where the walls are at a tax.
    pub fn at(&self, tax: Dyadic) -> Limited<[Dyadic; 2]> {
        let left = Wall(self.0[0].iter().map(Corner::mirrored).collect());
        Ok([-left.at(tax)?.0, Wall(self.0[1].clone()).at(tax)?.0])
    }
}

impl Corner {
    fn mirrored(&self) -> Corner {
        Corner { score: -self.score, ..*self }
    }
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

/// Raises the tax from `floor` until the two scaffolds meet. `ours` are the right walls of Left's options, and `theirs`
/// those of the negatives of Right's.
fn sweep(ours: &[&Wall], theirs: &[&Wall], floor: Dyadic) -> Limited<Wall> {
    let mut corners = Vec::new();
    let mut tax = floor;
    let mut climbed = None;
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
    /// Adds the right wall of a value, from the tax `floor` (0 or -1) up, to `walls`.
    fn draw_wall(&mut self, walls: &mut HashMap<Value, Wall>, value: Value, floor: Dyadic) -> Limited<()> {
        if walls.contains_key(&value) {
            return Ok(());
        }
        let mut like = value;
        let wall = match self.as_atom(value) {
            Some(atom) if floor == Dyadic::ZERO || atom.is_number() && atom.number.parts().1 == 0 => {
                Wall(vec![Corner { tax: floor, score: atom.number }])
            }
            atom => {
                // More than two ups, or a nimber above *2, changes nothing in a thermograph.
                if let Some(Atom { number, ups, star }) = atom.cloned() {
                    like = self.atom(Atom { number, ups: ups.clamp(-2, 2), star: star.min(2u8.into()) })?;
                }
                let sides = [self.options(like, Left)?, self.options(like.negative(), Left)?];
                sides.iter().flatten().try_for_each(|&option| self.draw_wall(walls, option, floor))?;
                let [ours, theirs] = sides.map(|side| side.iter().map(|option| &walls[option]).collect_vec());
                sweep(&ours, &theirs, floor)?
            }
        };
        self.meter.charge(hashed::<(Value, Wall)>() + wall.0.capacity() * size_of::<Corner>())?;
        walls.insert(value, wall);
        Ok(())
    }

    /// The mean, and the temperature (0 for a number).
    pub fn mast(&mut self, value: Value) -> Limited<(Dyadic, Dyadic)> {
        if let Some(top) = self.walls.get(&value).map(Wall::top) {
            return Ok((top.score, top.tax));
        }
        let mut walls = std::mem::take(&mut self.walls);
        let drawn = self.draw_wall(&mut walls, value, Dyadic::ZERO);
        self.walls = walls;
        drawn.and_then(|()| self.mast(value))
    }

    pub fn thermograph(&mut self, value: Value) -> Limited<Thermograph> {
        let mut walls = HashMap::default();
        let negative = value.negative();
        self.draw_wall(&mut walls, value, -Dyadic::ONE)?;
        self.draw_wall(&mut walls, negative, -Dyadic::ONE)?;
        Ok(Thermograph([walls[&negative].0.iter().map(Corner::mirrored).collect(), walls[&value].0.clone()]))
    }
}
