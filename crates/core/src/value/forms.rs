//! Where canonical forms are held: once each, with its negative, for all threads.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Atom, DEEPEST, Dyadic};
use crate::base::store::{Records, Signed, Word, Words};
use crate::base::{Budget, Limit, Limited, Meter, Player};

/// A canonical form. Two values of one `Algebra` are equal games exactly when they are equal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Value(pub Signed);

pub type Options = SmallVec<[Value; 12]>;

impl Value {
    pub const ZERO: Value = Value(Signed::new(Words::<4>::FIRST, true));

    #[inline]
    pub fn negative(self) -> Value {
        Value(self.0.negative())
    }
}

/// The fields of a record. First come the `Dyadic::rough` stops of the value, and then those of its negative.
const STOPS: usize = 0;
/// Its place among the `Exact`, if it has one, above two bits for its kind.
const EXACT: usize = 4;
/// For an atom, where its options are listed, once they are needed. The key of any other value is that list: how
/// many options Left has, her options, and Right's.
const LIST: usize = 5;
const DEPTH: usize = 6;
/// The number of nodes in the game tree, with atoms as leaves.
const SIZE: usize = 7;
const FIELDS: usize = 8;

/// The kinds of value, beside 0 for one with no `Exact`.
const FINE: u32 = 1;
const OTHER_ATOM: u32 = 2;
const NUMBER: u32 = 3;

/// The first word of an atom's key.
const ATOM: u32 = u32::MAX;

/// In the place of an option, the mark that its negative is meant.
const NEGATED: u32 = 1 << 31;

/// What does not fit in a record.
enum Exact {
    Atoms([Atom; 2]),
    Stops([Dyadic; 2]),
}

pub struct Forms {
    records: Records<FIELDS, 4>,
    exact: Arc<boxcar::Vec<Exact>>,
    /// How many values this thread has made.
    pub made: usize,
    meter: Meter,
}

type Key = SmallVec<[u32; 26]>;

fn listing(sides: &[Options; 2]) -> Key {
    let options = sides.iter().flatten().map(|option| option.0.into());
    [sides[0].len() as u32].into_iter().chain(options).collect()
}

impl Forms {
    pub fn new(budget: &Budget) -> Limited<Forms> {
        let mut forms =
            Forms { records: Records::new(budget)?, exact: Arc::default(), made: 0, meter: budget.meter() };
        assert_eq!(forms.atom(Atom::ZERO)?, Value::ZERO);
        Ok(forms)
    }

    pub fn share(&self) -> Forms {
        Forms {
            records: self.records.share(),
            exact: self.exact.clone(),
            made: 0,
            meter: self.meter.budget().meter(),
        }
    }

    #[inline]
    fn field(&self, value: Value, field: usize) -> u32 {
        self.records.fields(value.0.record())[field].get()
    }

    fn exact(&self, value: Value) -> &Exact {
        &self.exact[self.field(value, EXACT) as usize >> 2]
    }

    #[inline]
    pub fn is_atom(&self, value: Value) -> bool {
        self.field(value, EXACT) & 3 >= OTHER_ATOM
    }

    #[inline]
    pub fn is_number(&self, value: Value) -> bool {
        self.field(value, EXACT) & 3 == NUMBER
    }

    #[inline]
    pub fn as_atom(&self, value: Value) -> Option<&Atom> {
        let Exact::Atoms(atoms) = self.is_atom(value).then(|| self.exact(value))? else { return None };
        Some(&atoms[value.0.side()])
    }

    /// The left stop and the right stop, each `Dyadic::rough`. They settle most comparisons.
    #[inline]
    pub fn rough_stops(&self, value: Value) -> [i32; 2] {
        let fields = self.records.fields(value.0.record());
        [0, 1].map(|player| fields[STOPS + 2 * value.0.side() + player].get() as i32)
    }

    #[inline]
    pub fn stop(&self, value: Value, player: Player) -> Dyadic {
        Dyadic::from_rough(self.rough_stops(value)[player as usize])
            .unwrap_or_else(|| self.fine_stop(value, player))
    }

    #[cold]
    fn fine_stop(&self, value: Value, player: Player) -> Dyadic {
        match self.exact(value) {
            Exact::Atoms(atoms) => atoms[value.0.side()].number,
            Exact::Stops(stops) if value.0.side() == 0 => stops[player as usize],
            Exact::Stops(stops) => -stops[player.opponent() as usize],
        }
    }

    pub fn depth(&self, value: Value) -> u32 {
        self.field(value, DEPTH)
    }

    pub fn size(&self, value: Value) -> u32 {
        self.field(value, SIZE)
    }

    fn add(
        &mut self,
        key: &[u32],
        stops: [Dyadic; 2],
        exact: Option<Exact>,
        [depth, size]: [u32; 2],
    ) -> Limited<u32> {
        let [left, right] = stops.map(Dyadic::rough);
        let mut place = 0;
        if let Some(exact) = exact {
            self.meter.charge(2 * (size_of::<Exact>() + size_of_val(key)))?;
            let kind = match &exact {
                Exact::Atoms([atom, _]) if atom.is_number() => NUMBER,
                Exact::Atoms(_) => OTHER_ATOM,
                Exact::Stops(_) => FINE,
            };
            place = u32::try_from(self.exact.push(exact) << 2).map_err(|_| Limit::Memory)? | kind;
        }
        self.made += 1;
        let [left, right, minus_right, minus_left] = [left, right, -right, -left].map(|stop| stop as u32);
        self.records.add(key, [left, right, minus_right, minus_left, place, 0, depth, size])
    }

    pub fn atom(&mut self, atom: Atom) -> Limited<Value> {
        let sign = (atom.number, atom.ups).cmp(&(Dyadic::ZERO, 0));
        let atom = if sign.is_lt() { Atom { number: -atom.number, ups: -atom.ups, ..atom } } else { atom };
        let [a, b, c, d] = atom.number.words();
        let ups = atom.ups as u64;
        let mut key = Key::from_slice(&[ATOM, a, b, c, d, ups as u32, (ups >> 32) as u32]);
        key.extend(atom.star.iter_u32_digits());
        let record = self.records.find(&key).map(Ok).unwrap_or_else(|| {
            let stops = [atom.number; 2];
            let negative = atom.negative();
            self.add(&key, stops, Some(Exact::Atoms([atom, negative])), [0, 1])
        })?;
        Ok(Value(Signed::new(record, sign.is_eq()).negated_if(sign.is_lt())))
    }

    /// The value with these options, which must be canonical and those of no atom.
    pub fn braces(&mut self, mut sides: [Options; 2], stops: [Dyadic; 2]) -> Limited<Value> {
        let mut mirrored: [Options; 2] =
            [1, 0].map(|side| sides[side].iter().map(|option| option.negative()).collect());
        sides.iter_mut().chain(&mut mirrored).for_each(|side| side.sort_unstable());
        let sign = mirrored.cmp(&sides);
        let (sides, stops) = if sign.is_lt() { (&mirrored, [-stops[1], -stops[0]]) } else { (&sides, stops) };
        let key = listing(sides);
        let record = self.records.find(&key).map(Ok).unwrap_or_else(|| {
            let options = || sides.iter().flatten().copied();
            let depth = options().map(|option| self.depth(option)).max().unwrap_or(0) + 1;
            let size = options().fold(1u32, |size, option| size.saturating_add(self.size(option)));
            if depth > DEEPEST {
                return Err(Limit::Depth);
            }
            let is_fine = stops.iter().any(|stop| Dyadic::from_rough(stop.rough()).is_none());
            self.add(&key, stops, is_fine.then_some(Exact::Stops(stops)), [depth, size])
        })?;
        Ok(Value(Signed::new(record, sign.is_eq()).negated_if(sign.is_lt())))
    }

    /// The places of the player's options, for `option`, unless they are an atom's and not yet listed.
    #[inline]
    pub fn listed(&self, value: Value, player: Player) -> Option<Range<u32>> {
        let record = value.0.record();
        let words = self.records.words.from(value.0.record());
        let (list, words) = match words[FIELDS + 1].get() {
            ATOM => Some(words[LIST].get())
                .filter(|&list| list != 0)
                .map(|list| (list, self.records.words.from(list)))?,
            _ => (record + FIELDS as u32, &words[FIELDS..]),
        };
        let list = list + if value.0.side() == 0 { 0 } else { NEGATED };
        let middle = list + 2 + words[1].get();
        let end = list + 1 + words[0].get();
        Some(if player as usize == value.0.side() { list + 2..middle } else { middle..end })
    }

    /// The same, after listing an atom's options if need be. Unlike a slice, places can be held while values are made.
    #[inline]
    pub fn places(&mut self, value: Value, player: Player) -> Limited<Range<u32>> {
        self.listed(value, player).map_or_else(|| self.list(value, player), Ok)
    }

    #[cold]
    fn list(&mut self, value: Value, player: Player) -> Limited<Range<u32>> {
        let held = Value(value.0.negated_if(value.0.side() == 1));
        let atom = self.as_atom(held).expect("any other value is listed in its key");
        let [left, right] = Player::BOTH
            .map(|player| atom.options(player))
            .map(|atoms| atoms?.into_iter().map(|atom| self.atom(atom)).collect::<Limited<Options>>());
        let mut list = listing(&[left?, right?]);
        list.insert(0, list.len() as u32);
        let place = self.records.words.keep(&list)?;
        self.records.fields(value.0.record())[LIST].set(place);
        self.places(value, player)
    }

    #[inline]
    pub fn option(&self, place: u32) -> Value {
        Value(
            Signed::from(self.records.words.from(place & !NEGATED)[0].get()).negated_if(place & NEGATED != 0),
        )
    }
}
