//! The reduced canonical form: the simplest game that differs from a given one by an infinitesimal.
//!
//! A game that is not hot reduces to its stop. In a hot one the options are reduced, and then dropped and
//! bypassed as for the canonical form, but in the order that ignores infinitesimals (Grossman and Siegel).

use super::operation::Recursion;
use super::{Algebra, Dyadic, Options, Value};
use crate::base::Player::{Left, Right};
use crate::base::{Limited, Player};

impl Algebra {
    pub fn reduced(&mut self, value: Value) -> Limited<Value> {
        self.reduce(&mut Recursion::new(), value)
    }

    fn reduce(&mut self, memo: &mut Recursion<Value>, value: Value) -> Limited<Value> {
        if !self.is_hot(value) {
            return self.number(self.stop(value, Left));
        }
        memo.at(self, value, |algebra, memo| {
            let [left, right] =
                algebra.map_options(value, |algebra, _, option| algebra.reduce(memo, option))?;
            let sides = [algebra.needed(Left, left, value)?, algebra.needed(Right, right, value)?];
            algebra.game(sides)
        })
    }

    /// Whether the player likes `g` at least as much as `h`, give or take an infinitesimal.
    fn nearly_prefers(&mut self, player: Player, g: Value, h: Value) -> Limited<bool> {
        let (more, less) = if player == Left { (g, h) } else { (h, g) };
        if Player::BOTH.iter().any(|&starter| self.stop(more, starter) < self.stop(less, starter)) {
            return Ok(false);
        }
        Ok(self.stop(more, Right) >= self.stop(less, Left)
            || self.subtract(more, less).map(|gap| self.stop(gap, Right))? >= Dyadic::ZERO)
    }

    /// What is left of the player's reduced options in `game`.
    fn needed(&mut self, player: Player, mut met: Options, game: Value) -> Limited<Options> {
        let mut kept = Options::new();
        let mut next = 0;
        'options: while let Some(&option) = met.get(next) {
            next += 1;
            for answer in self.options(option, player.opponent())? {
                if self.nearly_prefers(player.opponent(), answer, game)? {
                    let mut new = self.options(answer, player)?;
                    new.retain(|option| !met.contains(option));
                    met.extend(new);
                    continue 'options;
                }
            }
            for index in (0..kept.len()).rev() {
                if self.nearly_prefers(player, kept[index], option)? {
                    continue 'options;
                }
                if self.nearly_prefers(player, option, kept[index])? {
                    kept.swap_remove(index);
                }
            }
            kept.push(option);
        }
        Ok(kept)
    }
}
