//! Comparison and sum of canonical forms, cached for all threads.

use std::ops::Range;

use foldhash::HashMap;

use super::forms::Forms;
use super::thermograph::Wall;
use super::{Atom, DEEPEST, Dyadic, Form, Options, Value};
use crate::base::Player::{Left, Right};
use crate::base::store::{Index, Records, SPREAD, Signed, Word};
use crate::base::{Budget, Limit, Limited, Meter, Player, hashed};

/// A nimber with more options than this is worth pruning in a sum.
const MANY_OPTIONS: usize = 8;

pub struct Algebra {
    pub(super) forms: Forms,
    /// Each entry is a `pair`, with 1 if the first is not at most the second, and else 2.
    order: Index,
    sums: Records<1>,
    /// How many comparisons and sums this thread has worked out. The tables below are its own too.
    worked: usize,
    written: HashMap<Form, Value>,
    pub(super) walls: HashMap<Value, Wall>,
    pub(super) weights: HashMap<Value, Option<Value>>,
    in_gains: bool,
    pub(super) meter: Meter,
}

/// Two values, whole, stirred into the upper 62 bits.
fn pair((g, h): (Value, Value)) -> u64 {
    let [g, h] = [g, h].map(|value| u64::from(u32::from(value.0)));
    (g << 31 | (g ^ h)).wrapping_mul(SPREAD << 2)
}

/// Whether a game with the first stops is at most one with the second, if the stops tell.
#[inline]
fn by_stops<T: Ord>([g_left, g_right]: [T; 2], [h_left, h_right]: [T; 2]) -> Option<bool> {
    if g_left > h_left || g_right > h_right { Some(false) } else { (g_left < h_right).then_some(true) }
}

impl Algebra {
    pub fn new(budget: &Budget) -> Limited<Algebra> {
        Ok(Algebra::over(Forms::new(budget)?, Index::new(budget)?, Records::new(budget)?, budget))
    }

    /// The same values for another thread.
    pub fn share(&self) -> Algebra {
        Algebra::over(self.forms.share(), self.order.share(), self.sums.share(), self.meter.budget())
    }

    fn over(forms: Forms, order: Index, sums: Records<1>, budget: &Budget) -> Algebra {
        let (written, walls, weights) = Default::default();
        Algebra {
            forms,
            order,
            sums,
            worked: 0,
            written,
            walls,
            weights,
            in_gains: false,
            meter: budget.meter(),
        }
    }

    pub fn budget(&self) -> &Budget {
        self.meter.budget()
    }

    /// How many values and their negatives, comparisons and sums this thread has worked out.
    pub fn work(&self) -> usize {
        2 * self.forms.made + self.worked
    }

    #[inline]
    pub fn as_atom(&self, value: Value) -> Option<&Atom> {
        self.forms.as_atom(value)
    }

    #[inline]
    pub fn is_number(&self, value: Value) -> bool {
        self.forms.is_number(value)
    }

    #[inline]
    pub fn is_atom(&self, value: Value) -> bool {
        self.forms.is_atom(value)
    }

    #[inline]
    fn as_atoms(&self, g: Value, h: Value) -> Option<(&Atom, &Atom)> {
        (self.is_atom(g) && self.is_atom(h)).then(|| self.as_atom(g).zip(self.as_atom(h)))?
    }

    /// The number that play reaches when this player starts.
    #[inline]
    pub fn stop(&self, value: Value, player: Player) -> Dyadic {
        self.forms.stop(value, player)
    }

    #[inline]
    pub fn is_hot(&self, value: Value) -> bool {
        let [left, right] = self.forms.rough_stops(value);
        left > right || left % 2 != 0 && self.stop(value, Left) > self.stop(value, Right)
    }

    pub fn size(&self, value: Value) -> u32 {
        self.forms.size(value)
    }

    /// How many options Left has.
    pub fn mobility(&self, value: Value) -> u32 {
        let listed = self.forms.listed(value, Left).map(|places| places.len() as u32);
        listed.unwrap_or_else(|| self.as_atom(value).map_or(0, Atom::mobility))
    }

    pub fn atom(&mut self, atom: Atom) -> Limited<Value> {
        self.forms.atom(atom)
    }

    /// The places of the player's options, for `option`.
    #[inline]
    pub fn places(&mut self, value: Value, player: Player) -> Limited<Range<u32>> {
        self.forms.places(value, player)
    }

    /// As `places`, but with no moves in a number: beside any other game, nobody needs them.
    #[inline]
    pub(super) fn eager_places(&mut self, value: Value, player: Player) -> Limited<Range<u32>> {
        if self.is_number(value) { Ok(0..0) } else { self.places(value, player) }
    }

    #[inline]
    pub(super) fn option(&self, place: u32) -> Value {
        self.forms.option(place)
    }

    /// One of Left's options, after their `places` have been asked for.
    pub fn listed_option(&self, value: Value, index: usize) -> Value {
        self.option(self.forms.listed(value, Left).expect("the options are listed").start + index as u32)
    }

    pub fn options(&mut self, value: Value, player: Player) -> Limited<Options> {
        Ok(self.places(value, player)?.map(|place| self.option(place)).collect())
    }

    /// Whether `g ≤ h`.
    #[inline]
    pub fn at_most(&mut self, g: Value, h: Value) -> Limited<bool> {
        let ours = self.forms.rough_stops(g);
        let theirs = self.forms.rough_stops(h);
        match by_stops(ours, theirs) {
            None if g != h => self.close_comparison(g, h, (ours[0] | ours[1]) % 2 != 0),
            holds => Ok(holds.unwrap_or(true)),
        }
    }

    /// `is_fine` says that the exact stops may tell more than the rough ones did.
    #[inline(never)]
    fn close_comparison(&mut self, g: Value, h: Value, is_fine: bool) -> Limited<bool> {
        let stops = |value| Player::BOTH.map(|player| self.stop(value, player));
        if let Some(holds) = is_fine.then(|| by_stops(stops(g), stops(h))).flatten() {
            return Ok(holds);
        }
        if let Some((g, h)) = self.as_atoms(g, h) {
            return Ok(g.at_most(h));
        }
        let key = pair((g, h).min((h.negative(), g.negative())));
        let same = |entry: u64| entry & !3 == key;
        if let Some(entry) = self.order.find(key, same) {
            return Ok(entry & 2 != 0);
        }
        let holds = 'refuted: {
            for place in self.eager_places(g, Left)? {
                if self.at_most(h, self.option(place))? {
                    break 'refuted false;
                }
            }
            for place in self.eager_places(h, Right)? {
                if self.at_most(self.option(place), g)? {
                    break 'refuted false;
                }
            }
            true
        };
        self.worked += 1;
        self.meter.tick()?;
        self.order.insert(key | 1 << u8::from(holds), same)?;
        Ok(holds)
    }

    pub fn add(&mut self, g: Value, h: Value) -> Limited<Value> {
        self.nested_add(g, h, 0)
    }

    fn nested_add(&mut self, g: Value, h: Value, depth: u32) -> Limited<Value> {
        let (g, h) = (g.min(h), g.max(h));
        if g == Value::ZERO || g == h.negative() {
            return Ok(if g == Value::ZERO { h } else { Value::ZERO });
        }
        let minus = (g.negative().min(h.negative()), g.negative().max(h.negative()));
        let (negate, key) = if minus < (g, h) { (true, [minus.0.0, minus.1.0]) } else { (false, [g.0, h.0]) };
        if let Some(record) = self.sums.find(&key) {
            return Ok(Value(Signed::from(self.sums.fields(record)[0].get()).negated_if(negate)));
        }
        let sum = if let Some((g, h)) = self.as_atoms(g, h) {
            self.atom(g.plus(h)?)?
        } else if depth < DEEPEST {
            let mut sides: [Options; 2] = Default::default();
            for (player, (moved, still)) in itertools::iproduct!(Player::BOTH, [(g, h), (h, g)]) {
                let places = self.eager_places(moved, player)?;
                let is_heap = places.len() > MANY_OPTIONS && self.is_atom(moved);
                let gains = if is_heap { self.gains(still, player)? } else { Options::new() };
                'moves: for place in places {
                    for &gain in &gains {
                        let its_gain = self.subtract(self.option(place), moved)?;
                        if self.prefers(player, gain, its_gain)? {
                            continue 'moves;
                        }
                    }
                    sides[player as usize].push(self.nested_add(self.option(place), still, depth + 1)?);
                }
            }
            if self.is_number(g) || self.is_number(h) {
                // Adding a number to each option of a canonical form leaves it canonical.
                let stop = |player| self.stop(g, player).plus(self.stop(h, player));
                self.forms.braces(sides, [stop(Left)?, stop(Right)?])?
            } else {
                self.game(sides)?
            }
        } else {
            return Err(Limit::Depth);
        };
        self.worked += 1;
        self.sums.add(&key, [sum.0.negated_if(negate).into()])?;
        Ok(sum)
    }

    /// What the player's moves add to a game. A move in a large nimber beside it that adds no more is dominated,
    /// and its sum is never formed. The sums that this takes are formed plainly, or they would ask for themselves.
    fn gains(&mut self, value: Value, player: Player) -> Limited<Options> {
        if std::mem::replace(&mut self.in_gains, true) {
            return Ok(Options::new());
        }
        let options = self.options(value, player);
        let gains =
            options.and_then(|all| all.into_iter().map(|option| self.subtract(option, value)).collect());
        self.in_gains = false;
        gains
    }

    /// The sum of many values. The shallowest are added first, as the checker does.
    pub fn total(&mut self, mut values: Options) -> Limited<Value> {
        values.sort_by_key(|&value| self.forms.depth(value));
        values.into_iter().try_fold(Value::ZERO, |total, value| self.add(total, value))
    }

    /// The value of a written game.
    pub fn evaluate(&mut self, form: &Form) -> Limited<Value> {
        let sides = match (form, self.written.get(form)) {
            (_, Some(&value)) => return Ok(value),
            (Form::Atom(atom), _) => return self.atom(atom.clone()),
            (Form::Braces(sides), _) => sides,
        };
        let [left, right] =
            sides.each_ref().map(|side| side.iter().map(|form| self.evaluate(form)).collect::<Limited<_>>());
        let value = self.game([left?, right?])?;
        self.meter.charge(hashed::<(Form, Value)>())?;
        self.written.insert(form.clone(), value);
        Ok(value)
    }
}
