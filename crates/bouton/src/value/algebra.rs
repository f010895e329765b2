//! Canonical forms, held once each, with cached comparison and sum.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use smallvec::SmallVec;

use super::thermograph::Wall;
use super::{Atom, DEEPEST, Dyadic, Form};
use crate::Player::{self, Left, Right};
use crate::error::{Limit, Limited};
use crate::limits::{Budget, Meter, hashed};

/// A nimber with more options than this is worth pruning in a sum.
const MANY_OPTIONS: usize = 8;

/// A canonical form. Two values of one `Algebra` are equal games exactly when they are equal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Value(u32);

pub type Options = SmallVec<[Value; 12]>;

struct Node {
    atom: Option<Box<Atom>>,
    /// Where in `Algebra::lists` Left's options start, Right's start, and Right's end. An atom's options are
    /// listed only when they are needed.
    bounds: Option<[u32; 3]>,
    negative: Value,
    depth: u32,
    /// The number of nodes in the game tree, with atoms as leaves.
    size: u32,
}

pub struct Algebra {
    nodes: Vec<Node>,
    /// The left stop and the right stop of each value, kept apart as they settle most comparisons.
    stops: Vec<[Dyadic; 2]>,
    lists: Vec<Value>,
    atoms: HashMap<Atom, Value>,
    braces: HashTable<(u32, Value)>,
    order: HashMap<(Value, Value), bool>,
    sums: HashMap<(Value, Value), Value>,
    written: HashMap<Form, Value>,
    pub(super) walls: HashMap<Value, Wall>,
    pub(super) weights: HashMap<Value, Option<Value>>,
    in_gains: bool,
    pub(super) meter: Meter,
}

impl Value {
    pub const ZERO: Value = Value(0);
}

impl Algebra {
    pub fn new(budget: &Budget) -> Limited<Algebra> {
        let (nodes, stops, lists, atoms, braces, order, sums, written, walls, weights) = Default::default();
        let mut algebra = Algebra {
            nodes,
            stops,
            lists,
            atoms,
            braces,
            order,
            sums,
            written,
            walls,
            weights,
            in_gains: false,
            meter: budget.meter(),
        };
        algebra.atom(Atom::default())?;
        Ok(algebra)
    }

    fn node(&self, value: Value) -> &Node {
        &self.nodes[value.0 as usize]
    }

    /// How many values, comparisons and sums have been worked out.
    pub fn work(&self) -> usize {
        self.nodes.len() + self.order.len() + self.sums.len()
    }

    pub fn as_atom(&self, value: Value) -> Option<&Atom> {
        self.node(value).atom.as_deref()
    }

    pub fn is_number(&self, value: Value) -> bool {
        self.as_atom(value).is_some_and(Atom::is_number)
    }

    pub fn negative(&self, value: Value) -> Value {
        self.node(value).negative
    }

    /// The number that play reaches when this player starts.
    pub fn stop(&self, value: Value, player: Player) -> Dyadic {
        self.stops[value.0 as usize][player as usize]
    }

    pub fn is_hot(&self, value: Value) -> bool {
        self.stop(value, Left) > self.stop(value, Right)
    }

    pub fn size(&self, value: Value) -> u32 {
        self.node(value).size
    }

    /// How many options Left has.
    pub fn mobility(&self, value: Value) -> u32 {
        self.as_atom(value).map_or_else(|| self.listed(value, Left).len() as u32, Atom::mobility)
    }

    fn push(&mut self, stops: [Dyadic; 2], node: impl FnOnce(Value) -> Node) -> Limited<Value> {
        self.meter.charge(size_of::<Node>() + size_of_val(&stops) + hashed::<(u32, Value)>())?;
        let value = Value(u32::try_from(self.nodes.len()).map_err(|_| Limit::Memory)?);
        self.nodes.push(node(value));
        self.stops.push(stops);
        Ok(value)
    }

    fn pair(&mut self, value: Value, negative: Value) -> Value {
        self.nodes[value.0 as usize].negative = negative;
        self.nodes[negative.0 as usize].negative = value;
        value
    }

    pub fn atom(&mut self, atom: Atom) -> Limited<Value> {
        if let Some(&value) = self.atoms.get(&atom) {
            return Ok(value);
        }
        self.meter.charge(hashed::<(Atom, Value)>() + size_of::<Atom>() + atom.star.bits() as usize / 4)?;
        let (stops, negative) = ([atom.number; 2], atom.negative());
        let boxed = Some(Box::new(atom.clone()));
        let value =
            self.push(stops, |negative| Node { atom: boxed, bounds: None, negative, depth: 0, size: 1 })?;
        self.atoms.insert(atom, value);
        let negative = self.atom(negative)?;
        Ok(self.pair(value, negative))
    }

    fn list(&mut self, left: &[Value], right: &[Value]) -> Limited<[u32; 3]> {
        self.meter.charge(size_of_val(left) + size_of_val(right))?;
        let start = self.lists.len();
        self.lists.extend(left.iter().chain(right));
        let end = u32::try_from(self.lists.len()).map_err(|_| Limit::Memory)?;
        Ok([start as u32, (start + left.len()) as u32, end])
    }

    /// The value with these options, which must be canonical and those of no atom.
    pub(super) fn braces(&mut self, mut sides: [Options; 2], stops: [Dyadic; 2]) -> Limited<Value> {
        sides.iter_mut().for_each(|side| side.sort_unstable());
        let hash = FixedState::default().hash_one(&sides) as u32;
        let spread = |hash: u32| u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let same = |&(its_hash, value): &(u32, Value)| {
            its_hash == hash
                && Player::BOTH.iter().all(|&p| self.lists[self.listed(value, p)] == sides[p as usize][..])
        };
        if let Some(&(_, value)) = self.braces.find(spread(hash), same) {
            return Ok(value);
        }
        let nodes = || sides.iter().flatten().map(|&option| self.node(option));
        let depth = nodes().map(|node| node.depth).max().unwrap_or(0) + 1;
        let size = nodes().fold(1u32, |size, node| size.saturating_add(node.size));
        if depth > DEEPEST {
            return Err(Limit::Depth);
        }
        let bounds = Some(self.list(&sides[0], &sides[1])?);
        let value = self.push(stops, |negative| Node { atom: None, bounds, negative, depth, size })?;
        self.braces.insert_unique(spread(hash), (hash, value), |entry| spread(entry.0));
        let mirrored = [1, 0].map(|side| sides[side].iter().map(|&option| self.negative(option)).collect());
        let negative = self.braces(mirrored, [-stops[1], -stops[0]])?;
        Ok(self.pair(value, negative))
    }

    fn listed(&self, value: Value, player: Player) -> Range<usize> {
        let bounds = self.node(value).bounds.unwrap_or_default();
        bounds[player as usize] as usize..bounds[player as usize + 1] as usize
    }

    /// The places of the player's options, for `option`. Unlike a slice, they can be held while values are made.
    pub(super) fn places(&mut self, value: Value, player: Player) -> Limited<Range<usize>> {
        if let Node { bounds: None, atom: Some(atom), .. } = self.node(value) {
            let [left, right] = Player::BOTH.map(|player| atom.options(player));
            let left = left?.into_iter().map(|atom| self.atom(atom)).collect::<Limited<Options>>()?;
            let right = right?.into_iter().map(|atom| self.atom(atom)).collect::<Limited<Options>>()?;
            self.nodes[value.0 as usize].bounds = Some(self.list(&left, &right)?);
        }
        Ok(self.listed(value, player))
    }

    /// As `places`, but with no moves in a number: beside any other game, nobody needs them.
    pub(super) fn eager_places(&mut self, value: Value, player: Player) -> Limited<Range<usize>> {
        if self.is_number(value) { Ok(0..0) } else { self.places(value, player) }
    }

    pub(super) fn option(&self, place: usize) -> Value {
        self.lists[place]
    }

    pub fn options(&mut self, value: Value, player: Player) -> Limited<Options> {
        self.places(value, player).map(|places| Options::from_slice(&self.lists[places]))
    }

    /// Whether `g ≤ h`.
    #[inline]
    pub fn at_most(&mut self, g: Value, h: Value) -> Limited<bool> {
        let ([g_left, g_right], [h_left, h_right]) = (self.stops[g.0 as usize], self.stops[h.0 as usize]);
        if g_left > h_left || g_right > h_right {
            return Ok(false);
        }
        if g == h || g_left < h_right { Ok(true) } else { self.close_comparison(g, h) }
    }

    #[inline(never)]
    fn close_comparison(&mut self, g: Value, h: Value) -> Limited<bool> {
        if let Some((g, h)) = self.as_atom(g).zip(self.as_atom(h)) {
            return Ok(g.at_most(h));
        }
        let key = (g, h).min((self.negative(h), self.negative(g)));
        if let Some(&holds) = self.order.get(&key) {
            return Ok(holds);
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
        self.meter.charge(hashed::<((Value, Value), bool)>())?;
        self.order.insert(key, holds);
        Ok(holds)
    }

    pub fn add(&mut self, g: Value, h: Value) -> Limited<Value> {
        self.nested_add(g, h, 0)
    }

    fn nested_add(&mut self, g: Value, h: Value, depth: u32) -> Limited<Value> {
        let (g, h) = (g.min(h), g.max(h));
        if g == Value::ZERO || g == self.negative(h) {
            return Ok(if g == Value::ZERO { h } else { Value::ZERO });
        }
        if let Some(&sum) = self.sums.get(&(g, h)) {
            return Ok(sum);
        }
        let (minus_g, minus_h) = (self.negative(g), self.negative(h));
        if let Some(&sum) = self.sums.get(&(minus_g.min(minus_h), minus_g.max(minus_h))) {
            return Ok(self.negative(sum));
        }
        let sum = if let Some((g, h)) = self.as_atom(g).zip(self.as_atom(h)) {
            self.atom(g.plus(h)?)?
        } else if depth < DEEPEST {
            let mut sides: [Options; 2] = Default::default();
            for (player, (moved, still)) in itertools::iproduct!(Player::BOTH, [(g, h), (h, g)]) {
                let places = self.eager_places(moved, player)?;
                let is_heap = places.len() > MANY_OPTIONS && self.as_atom(moved).is_some();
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
                self.braces(sides, [stop(Left)?, stop(Right)?])?
            } else {
                self.game(sides)?
            }
        } else {
            return Err(Limit::Depth);
        };
        self.meter.charge(hashed::<((Value, Value), Value)>())?;
        self.sums.insert((g, h), sum);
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
        values.sort_by_key(|&value| self.node(value).depth);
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
