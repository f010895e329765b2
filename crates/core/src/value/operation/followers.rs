//! What is read off the whole tree of a canonical form: its followers, its stops and its companion.

use foldhash::HashSet;
use num_bigint::BigUint;

use super::Recursion;
use crate::base::{Limit, Limited, Player};
use crate::value::{Algebra, Atom, Dyadic, Value};

pub const MOST_FOLLOWERS: usize = 100_000;
pub const TOO_MANY_FOLLOWERS: &str = "this game passes the limit of 100,000 followers";

impl Algebra {
    /// The value and all that moves of either player reach from it, unless they are too many.
    pub fn followers(&mut self, value: Value) -> Limited<Option<Vec<Value>>> {
        let mut seen = HashSet::from_iter([value]);
        let mut open = vec![value];
        while let Some(game) = open.pop() {
            // The options of x*n are all its followers, but for those of x.
            let is_heap = self.as_atom(game).is_some_and(|atom| atom.ups == 0);
            for player in Player::BOTH {
                for option in self.options(game, player)? {
                    if seen.insert(option) && (!is_heap || self.is_number(option)) {
                        open.push(option);
                    }
                }
            }
            self.meter.tick()?;
            if seen.len() > MOST_FOLLOWERS {
                return Ok(None);
            }
        }
        Ok(Some(seen.into_iter().collect()))
    }

    /// How many lines of play there are, if each ends at the first number.
    pub(super) fn stop_count(&mut self, memo: &mut Recursion<i128>, value: Value) -> Limited<i128> {
        if let Some(atom) = self.as_atom(value) {
            return stops_of_atom(atom).ok_or(Limit::Number);
        }
        memo.at(self, value, |algebra, memo| {
            let mut total: i128 = 0;
            for player in Player::BOTH {
                for option in algebra.options(value, player)? {
                    total = total.checked_add(algebra.stop_count(memo, option)?).ok_or(Limit::Number)?;
                }
            }
            Ok(total)
        })
    }

    /// The game whose options are the companions of the options, with 0 added for each player who wins moving second.
    pub(super) fn companion(&mut self, memo: &mut Recursion<Value>, value: Value) -> Limited<Value> {
        if let Some(atom) = self.as_atom(value) {
            if atom.number != Dyadic::ZERO || atom.star.bits() > 1 {
                return Ok(value);
            }
            let star = self.atom(Atom::nimber(1u8))?;
            return self.add(value, star);
        }
        memo.at(self, value, |algebra, memo| {
            let mut sides =
                algebra.map_options(value, |algebra, _, option| algebra.companion(memo, option))?;
            for player in Player::BOTH {
                if algebra.prefers(player, value, Value::ZERO)? {
                    sides[player as usize].push(Value::ZERO);
                }
            }
            algebra.game(sides)
        })
    }
}

/// Each up is one more line, and adds a star to what follows it. But `^*` has the two options 0 and `*` beside 0.
fn stops_of_atom(atom: &Atom) -> Option<i128> {
    let ups = atom.ups.unsigned_abs();
    let nimber = u32::try_from(&atom.star ^ BigUint::from(ups % 2)).ok()?;
    let below = match nimber {
        0 if ups > 0 => 3,
        0 => 1,
        _ => 3i128.checked_pow(nimber - 1)?.checked_mul(2)?,
    };
    below.checked_add(ups.into())
}
