//! Thermographs as MCGS writes them: `L: (1, -1) (0, 0) R: (-1, -1) (0, 0)`.
//!
//! A point is a score and then a tax, and each wall ends where it turns upright for good.

use itertools::Itertools;

use bouton_core::base::{BadInput, Source};
use bouton_core::value::{Dyadic, Thermograph};

/// The corners of the left wall and of the right, each a score and a tax.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Walls([Vec<[Dyadic; 2]>; 2]);

impl Walls {
    /// Without the points at which a wall does not turn.
    fn new(walls: [Vec<[Dyadic; 2]>; 2]) -> Walls {
        Walls(walls.map(|points| {
            let mut corners: Vec<[Dyadic; 2]> = Vec::new();
            for point in points.into_iter().dedup() {
                if let [.., before, last] = corners[..]
                    && slope(before, last).is_some_and(|its| Some(its) == slope(last, point))
                {
                    corners.pop();
                }
                corners.push(point);
            }
            if matches!(corners[..], [.., before, last] if slope(before, last) == Some(0)) {
                corners.pop();
            }
            corners
        }))
    }

    pub fn of(Thermograph(walls): &Thermograph) -> Walls {
        Walls::new(walls.each_ref().map(|wall| wall.iter().map(|it| [it.score, it.tax]).collect()))
    }

    pub fn read(source: Source, text: &str) -> Result<Walls, BadInput> {
        let malformed = |piece| {
            let mistake = source.mistake(piece, "cannot read this thermograph");
            mistake.help("it looks like `L: (1, -1) (0, 0) R: (-1/2, -1) (0, -1/2)`, with powers of two below the line")
        };
        let mut walls = [Vec::new(), Vec::new()];
        let mut rest = text.trim_start();
        for (wall, name) in walls.iter_mut().zip(["L:", "R:"]) {
            if !rest.get(..2).is_some_and(|start| start.eq_ignore_ascii_case(name)) {
                return Err(malformed(rest));
            }
            rest = rest[2..].trim_start();
            while wall.is_empty() || rest.starts_with('(') {
                let (point, after) = point(rest).ok_or_else(|| malformed(rest))?;
                wall.push(point);
                rest = after.trim_start();
            }
        }
        if rest.is_empty() { Ok(Walls::new(walls)) } else { Err(malformed(rest)) }
    }

    pub fn text(&self) -> String {
        let wall =
            |side: usize| self.0[side].iter().map(|[score, tax]| format!("({score}, {tax})")).join(" ");
        format!("L: {} R: {}", wall(0), wall(1))
    }
}

/// The slope of a piece of wall, if it goes up and has one that a wall may have.
fn slope(from: [Dyadic; 2], to: [Dyadic; 2]) -> Option<i8> {
    let across = to[0].minus(from[0]).ok()?;
    let up = to[1].minus(from[1]).ok().filter(|&up| up > Dyadic::ZERO)?;
    [(Dyadic::ZERO, 0), (up, 1), (-up, -1)].into_iter().find(|it| it.0 == across).map(|it| it.1)
}

/// The point that opens a text, and the rest.
fn point(text: &str) -> Option<([Dyadic; 2], &str)> {
    let (inside, rest) = text.strip_prefix('(')?.split_once(')')?;
    let (score, tax) = inside.split_once(',')?;
    Some(([number(score)?, number(tax)?], rest))
}

fn number(text: &str) -> Option<Dyadic> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let below = below.trim().parse::<u64>().ok().filter(|below| below.is_power_of_two())?;
    Dyadic::new(above.trim().parse().ok()?, below.ilog2()).ok()
}
