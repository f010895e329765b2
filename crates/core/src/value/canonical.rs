//! From options to the canonical form: the simplicity rule, dominated options, reversible options.

use super::{Algebra, Atom, Dyadic, Options, Value};
use crate::base::Player::{Left, Right};
use crate::base::{Limited, Player};

/// A game that equals no number, known only by its options and stops.
struct Draft {
    sides: [Options; 2],
    stops: [Dyadic; 2],
}

impl Algebra {
    /// The value of the game with these options for Left and for Right.
    pub fn game(&mut self, mut sides: [Options; 2]) -> Limited<Value> {
        self.meter.tick()?;
        for player in Player::BOTH {
            self.drop_dominated(player, &mut sides[player as usize])?;
        }
        let low = self.bound(Left, &sides[0])?;
        let high = self.bound(Right, &sides[1])?;
        let stops = match low.zip(high) {
            Some(((low, low_fits), (high, high_fits)))
                if low > high || low == high && !(low_fits && high_fits) =>
            {
                [low, high]
            }
            _ => return self.atom(Dyadic::simplest(low, high)?.into()),
        };
        let draft = Draft { sides, stops };
        let sides = [self.bypass_reversible(Left, &draft)?, self.bypass_reversible(Right, &draft)?];
        match self.spelt_atom(&sides)? {
            Some(atom) => self.atom(atom),
            None => self.forms.braces(sides, stops),
        }
    }

    /// Whether the player likes `g` at least as much as `h`.
    #[inline]
    pub fn prefers(&mut self, player: Player, g: Value, h: Value) -> Limited<bool> {
        if player == Left { self.at_most(h, g) } else { self.at_most(g, h) }
    }

    pub(super) fn drop_dominated(&mut self, player: Player, options: &mut Options) -> Limited<()> {
        let mut kept = 0;
        'options: for index in 0..options.len() {
            let option = options[index];
            for rival in 0..kept {
                if self.prefers(player, options[rival], option)? {
                    continue 'options;
                }
            }
            for rival in 0..std::mem::take(&mut kept) {
                if !self.prefers(player, option, options[rival])? {
                    options[kept] = options[rival];
                    kept += 1;
                }
            }
            options[kept] = option;
            kept += 1;
        }
        options.truncate(kept);
        Ok(())
    }

    /// The best stop that the player's options reach, and whether that number itself lies beyond them all.
    fn bound(&mut self, player: Player, options: &[Value]) -> Limited<Option<(Dyadic, bool)>> {
        let stops = options.iter().map(|&option| self.stop(option, player.opponent()));
        let Some(stop) = (if player == Left { stops.max() } else { stops.min() }) else { return Ok(None) };
        let number = self.atom(stop.into())?;
        for &option in options {
            if self.prefers(player, option, number)? {
                return Ok(Some((stop, false)));
            }
        }
        Ok(Some((stop, true)))
    }

    fn bypass_reversible(&mut self, player: Player, draft: &Draft) -> Limited<Options> {
        let mut met = draft.sides[player as usize].clone();
        let mut kept = Options::new();
        let mut next = 0;
        'options: while let Some(&option) = met.get(next) {
            next += 1;
            for place in self.places(option, player.opponent())? {
                let answer = self.option(place);
                if self.prefers_to_draft(player.opponent(), answer, draft)? {
                    for place in self.places(answer, player)? {
                        if !met.contains(&self.option(place)) {
                            met.push(self.option(place));
                        }
                    }
                    continue 'options;
                }
            }
            kept.push(option);
        }
        if met.len() > draft.sides[player as usize].len() {
            self.drop_dominated(player, &mut kept)?;
        }
        Ok(kept)
    }

    /// Whether the player likes `value` at least as much as the draft.
    fn prefers_to_draft(&mut self, player: Player, value: Value, draft: &Draft) -> Limited<bool> {
        let worse = |ours: Dyadic, theirs: Dyadic| if player == Left { ours < theirs } else { ours > theirs };
        if Player::BOTH.iter().any(|&starter| worse(self.stop(value, starter), draft.stops[starter as usize]))
        {
            return Ok(false);
        }
        if worse(draft.stops[player as usize], self.stop(value, player.opponent())) {
            return Ok(true);
        }
        self.meter.tick()?;
        for &option in &draft.sides[player as usize] {
            if self.prefers(player, option, value)? {
                return Ok(false);
            }
        }
        for place in self.eager_places(value, player.opponent())? {
            if self.prefers_to_draft(player.opponent(), self.option(place), draft)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The atom that these canonical options spell, if any.
    fn spelt_atom(&self, sides: &[Options; 2]) -> Limited<Option<Atom>> {
        let Some(Atom { number, .. }) = self.as_atom(sides[0][0]) else { return Ok(None) };
        let alike = |value: &Value| self.as_atom(*value).filter(|atom| atom.number == *number);
        if !sides.iter().flatten().all(|value| alike(value).is_some()) {
            return Ok(None);
        }
        let [left, right] = sides.each_ref().map(|side| side.iter().filter_map(alike).collect::<Vec<_>>());
        // The options, being distinct, are x + *0 up to x + *(n - 1) for some n.
        let nimbers = |side: &[&Atom]| side.iter().all(|atom| atom.ups == 0 && atom.star < side.len().into());
        let up_star = |ups| Atom { number: Dyadic::ZERO, ups, star: 1u8.into() };
        Ok(Some(match (&left[..], &right[..]) {
            _ if left.len() == right.len() && nimbers(&left) && nimbers(&right) => {
                Atom { number: *number, ups: 0, star: left.len().into() }
            }
            ([_, _], [x]) if x.is_number() && nimbers(&left) => x.plus(&up_star(1))?,
            ([x], [_, _]) if x.is_number() && nimbers(&right) => x.plus(&up_star(-1))?,
            ([x], [other]) if x.is_number() && other.ups >= 0 => other.plus(&up_star(1))?,
            ([other], [x]) if x.is_number() && other.ups <= 0 => other.plus(&up_star(-1))?,
            _ => return Ok(None),
        }))
    }
}
