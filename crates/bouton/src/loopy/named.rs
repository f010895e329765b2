//! The stoppers that have short names.

use bouton_core::base::{Limited, Player};
use bouton_core::value::{Atom, Dyadic};
use bouton_games::graphs::loopy_graph::{LoopyGraph, Target};

use super::sketch::Sketch;

/// Each is positive but for its number and its star. With `ahead` Right, the players exchange their moves, and the
/// number stays as it is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Named {
    /// `on` or `off`.
    On { ahead: Player },
    /// `1over` or `1under`.
    Over { ahead: Player, number: Dyadic },
    /// `1^[on]*` or `1v[on]*`.
    Upon { ahead: Player, number: Dyadic, star: u32 },
    /// `1^<on>*` or `1v<on>*`.
    Uponth { ahead: Player, number: Dyadic, star: u32 },
}

fn starred(number: Dyadic, star: u32) -> Target {
    Target::Atom(Atom { number, ups: 0, star: star.into() })
}

impl Named {
    /// Adds its canonical form to a sketch.
    pub fn sketch(self, sketch: &mut Sketch) -> Limited<Target> {
        let position = sketch.add(Default::default())?;
        let pass = Target::Listed(position);
        let (ahead, mut sides) = match self {
            Named::On { ahead } => (ahead, [vec![pass.clone()], Vec::new()]),
            Named::Over { ahead, number } => (ahead, [vec![starred(number, 0)], vec![pass.clone()]]),
            Named::Upon { ahead, number, star: 1 } => {
                (ahead, [vec![starred(number, 0), pass.clone()], vec![starred(number, 0)]])
            }
            Named::Upon { ahead, number, star } => {
                (ahead, [vec![pass.clone()], vec![starred(number, star ^ 1)]])
            }
            Named::Uponth { ahead, number, star } => {
                let behind =
                    Named::Upon { ahead: ahead.opponent(), number, star: star ^ 1 }.sketch(sketch)?;
                (ahead, [(0..=star).map(|star| starred(number, star)).collect(), vec![behind]])
            }
        };
        sides.rotate_left(ahead as usize);
        sketch.set(position, sides);
        Ok(pass)
    }

    /// The name of a position of a canonical stopper, if it has one.
    pub fn of(stopper: &LoopyGraph, position: u32) -> Option<Named> {
        let mut players = Player::BOTH.into_iter();
        players.find_map(|ahead| {
            Named::with_pass(stopper, position, ahead).or(Named::uponth(stopper, position, ahead))
        })
    }

    fn with_pass(stopper: &LoopyGraph, position: u32, ahead: Player) -> Option<Named> {
        let (ours, theirs) = sides(stopper, position, ahead);
        let passes = ours.contains(&position);
        match (ours, theirs) {
            ([_], []) if passes => Some(Named::On { ahead }),
            (&[option], &[reply]) if reply == position => {
                let (number, star) = as_starred(stopper, option)?;
                (star == 0).then_some(Named::Over { ahead, number })
            }
            ([_], &[reply]) if passes => {
                let (number, star) = as_starred(stopper, reply)?;
                (star != 0).then_some(Named::Upon { ahead, number, star: star ^ 1 })
            }
            ([_, _], &[reply]) if passes && ours.contains(&reply) => {
                let (number, star) = as_starred(stopper, reply)?;
                (star == 0).then_some(Named::Upon { ahead, number, star: 1 })
            }
            _ => None,
        }
    }

    fn uponth(stopper: &LoopyGraph, position: u32, ahead: Player) -> Option<Named> {
        let (ours, &[reply]) = sides(stopper, position, ahead) else { return None };
        let Named::Upon { number, star, .. } = Named::with_pass(stopper, reply, ahead.opponent())? else {
            return None;
        };
        let star = star ^ 1;
        let fits =
            |&option: &u32| as_starred(stopper, option).is_some_and(|its| its.0 == number && its.1 <= star);
        (ours.len() == star as usize + 1 && ours.iter().all(fits)).then_some(Named::Uponth {
            ahead,
            number,
            star,
        })
    }
}

/// The options of a player, and those of her opponent.
fn sides(stopper: &LoopyGraph, position: u32, player: Player) -> (&[u32], &[u32]) {
    let sides = &stopper.positions()[position as usize];
    (&sides[player as usize], &sides[player.opponent() as usize])
}

/// The number and the nimber whose sum a position is.
fn as_starred(stopper: &LoopyGraph, position: u32) -> Option<(Dyadic, u32)> {
    let atom = stopper.atom(position as usize).filter(|atom| atom.ups == 0)?;
    Some((atom.number, u32::try_from(&atom.star).ok()?))
}
