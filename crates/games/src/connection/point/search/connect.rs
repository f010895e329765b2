//! Virtual connections, by Anshelevich's H-search.
//!
//! A *secure* connection holds even if the opponent moves first within its carrier; a *threat* needs one move,
//! its key. Connections in series, on disjoint carriers, make a connection; threats whose carriers have no cell
//! in common make a secure one.
//!
//! Only connections that start at one of the player's sides are grown, a step or a bridge at a time, and the two
//! families then meet in the middle. That finds ladders and edge templates for a small share of the cost of all pairs.

use super::bag::Bag;
use crate::connection::point::set::Set;
use crate::connection::point::web::{LEFT, RIGHT, Stones, Web};

/// A place is an empty cell, the first cell of a group of stones, or `SIDE` plus 0 or 1.
pub type Place = u16;
pub const SIDE: Place = 1 << 15;
pub const NO_KEY: Place = Place::MAX;

#[derive(Clone, Copy)]
pub struct Connection<S> {
    pub carrier: S,
    pub ends: [Place; 2],
    pub key: Place,
    pub how: How,
}

/// Connections are named by their places in `Connections::all`.
#[derive(Clone, Copy)]
pub enum How {
    /// The ends touch, or stones join them.
    Touch,
    /// That connection, and then a touch, or a bridge over the two further cells of the carrier.
    Extend(u32),
    Series(u32, u32),
    /// The threats of `Connections::members[from..to]`.
    Either(u32, u32),
    /// Right's stones, with the key, leave no route.
    Barrier,
}

/// The connections from one side.
#[derive(Clone, Default)]
struct Family<S> {
    /// The places whose bags are in use, and those with a secure connection.
    met: S,
    secured: S,
    /// The places that touch the side, which need nothing more.
    touching: S,
    secure: Vec<Bag<S, 8>>,
    threats: Vec<Bag<S, 16>>,
}

impl<S: Set> Family<S> {
    /// Whether no better connection has replaced this one.
    fn keeps(&self, known: &Connection<S>) -> bool {
        let place = usize::from(known.ends[1]);
        let secure = &self.secure[place];
        if known.key == NO_KEY {
            return secure.carriers().contains(&known.carrier);
        }
        self.threats[place].carriers().contains(&known.carrier) && !secure.covers(known.carrier)
    }
}

/// One player's connections in one position. It is kept between positions for its buffers.
#[derive(Default)]
pub struct Connections<S> {
    pub all: Vec<Connection<S>>,
    pub members: Vec<u32>,
    /// Those between the two sides.
    pub across: Vec<u32>,
    pub empty: S,
    /// The first cells of the groups that touch no side.
    pub groups: S,
    /// For each place, the places that it touches; and also those that a group joins it to.
    pub touches: Vec<S>,
    pub steps: Vec<S>,
    /// For each place, those a bridge away.
    pub bridges: Vec<S>,
    families: [Family<S>; 2],
    /// The places with new threats.
    fresh: S,
}

impl<S: Set> Connections<S> {
    /// The places that touch a side, and those with a secure connection to it.
    pub fn held(&self, side: usize) -> [S; 2] {
        [self.families[side].touching, self.families[side].secured]
    }

    /// The size of the least carrier that secures a place to a side.
    pub fn least_carrier(&self, side: usize, place: usize) -> Option<u32> {
        let family = Some(&self.families[side]).filter(|family| family.secured.has(place))?;
        family.secure[place].carriers().iter().map(|carrier| carrier.count()).min()
    }

    /// Finds the player's connections, and leaves in `across` those that win.
    pub fn search(&mut self, web: &Web<S>, stones: Stones<S>, player: usize) {
        self.all.clear();
        self.members.clear();
        self.across.clear();
        if player == RIGHT && web.hex.is_none() {
            return self.barriers(web, stones);
        }
        let own = stones[player];
        let sides = web.sides[player];
        let homes = sides.map(|side| web.reach(side, own));
        if homes[0].meets(sides[1]) {
            return self.win(S::NONE, NO_KEY, How::Touch);
        }
        self.survey(web, web.empty(stones), own & !(homes[0] | homes[1]));
        for side in 0..2 {
            self.grow(web, side, (sides[side] | web.near(homes[side])) & self.empty);
        }
        self.meet();
    }

    fn win(&mut self, carrier: S, key: Place, how: How) {
        self.across.push(self.all.len() as u32);
        self.all.push(Connection { carrier, ends: [SIDE, SIDE + 1], key, how });
    }

    /// On a graph Right has no chains: her threats are the points that lie on every route.
    fn barriers(&mut self, web: &Web<S>, stones: Stones<S>) {
        let open = web.all & !stones[RIGHT];
        let mut layers = vec![web.sides[LEFT][0]];
        let mut seen = web.sides[LEFT][0];
        while !seen.meets(web.sides[LEFT][1]) {
            let layer = web.near(layers[layers.len() - 1]) & open & !seen;
            if !layer.any() {
                return self.win(S::NONE, NO_KEY, How::Barrier);
            }
            seen |= layer;
            layers.push(layer);
        }
        let mut next = web.sides[LEFT][1];
        for layer in layers.into_iter().rev() {
            let cell = (layer & next).first();
            if !stones[LEFT].has(cell) && !web.has_route(open & !S::of(cell)) {
                self.win(S::of(cell), cell as Place, How::Barrier);
            }
            next = web.neighbours[cell];
        }
    }

    fn survey(&mut self, web: &Web<S>, empty: S, mut loose: S) {
        (self.empty, self.groups) = (empty, S::NONE);
        self.touches.clear();
        self.touches.extend(web.neighbours.iter().map(|&near| near & empty));
        self.steps.clone_from(&self.touches);
        while loose.any() {
            let first = loose.first();
            let group = web.reach(S::of(first), loose);
            let around = web.near(group) & empty;
            (self.touches[first], self.steps[first]) = (around, around);
            for cell in around.cells() {
                self.touches[cell] |= S::of(first);
                self.steps[cell] |= S::of(first) | around & !S::of(cell);
            }
            self.groups |= S::of(first);
            loose &= !group;
        }
        self.bridges.resize(web.points(), S::NONE);
        for place in (empty | self.groups).cells() {
            let mut once = S::NONE;
            let mut twice = S::NONE;
            for key in (self.steps[place] & empty).cells() {
                twice |= once & self.steps[key];
                once |= self.steps[key];
            }
            self.bridges[place] = twice & !self.steps[place] & !S::of(place);
        }
    }

    /// Grows the family of a side, which touches these cells.
    fn grow(&mut self, web: &Web<S>, side: usize, touching: S) {
        let mut family = std::mem::take(&mut self.families[side]);
        let root = SIDE + side as Place;
        family.secure.resize_with(web.points(), Bag::new);
        family.threats.resize_with(web.points(), Bag::new);
        (family.met, family.secured, family.touching) = (S::NONE, S::NONE, touching);
        let mut next = self.all.len();
        for cell in touching.cells() {
            let touch =
                Connection { carrier: S::NONE, ends: [root, cell as Place], key: NO_KEY, how: How::Touch };
            self.offer(&mut family, touch);
        }
        while next < self.all.len() {
            while let Some(&known) = self.all.get(next) {
                if (known.key == NO_KEY || self.groups.has(known.ends[1].into())) && family.keeps(&known) {
                    self.extend(&mut family, known, next as u32);
                }
                next += 1;
            }
            for place in std::mem::take(&mut self.fresh).cells() {
                self.combine(&mut family, [root, place as Place]);
            }
        }
        self.families[side] = family;
    }

    #[inline(always)]
    fn offer(&mut self, family: &mut Family<S>, new: Connection<S>) {
        let place = usize::from(new.ends[1]);
        let id = self.all.len() as u32;
        let secure = &mut family.secure[place];
        let threats = &mut family.threats[place];
        if !family.met.has(place) {
            family.met |= S::of(place);
            secure.clear();
            threats.clear();
        }
        // A threat to an empty cell serves only to make a secure connection that avoids a cell the others need.
        let is_idle = new.key != NO_KEY && secure.common.within(new.carrier) && self.empty.has(place);
        if is_idle || secure.covers(new.carrier) {
            return;
        }
        if new.key == NO_KEY {
            if !secure.add(new.carrier, id) {
                return;
            }
            family.secured |= S::of(place);
        } else {
            if threats.covers(new.carrier) || !threats.add(new.carrier, id) {
                return;
            }
            self.fresh |= S::of(place);
        }
        self.all.push(new);
    }

    /// Carries a connection one step or one bridge further.
    #[inline]
    fn extend(&mut self, family: &mut Family<S>, known: Connection<S>, id: u32) {
        let [root, middle] = known.ends;
        let at = usize::from(middle);
        let (key, carrier) =
            if self.empty.has(at) { (middle, known.carrier | S::of(at)) } else { (known.key, known.carrier) };
        let open = !(family.touching | carrier);
        let onto =
            |place: usize, carrier: S, how| Connection { carrier, ends: [root, place as Place], key, how };
        for place in (self.steps[at] & open).cells() {
            self.offer(family, onto(place, carrier, How::Extend(id)));
        }
        for place in (self.bridges[at] & open).cells() {
            let keys = self.steps[at] & self.steps[place] & self.empty & !carrier;
            let rest = keys.but_first();
            let others = keys.but_first().but_first();
            if rest.any() {
                self.offer(family, onto(place, carrier | keys & !others, How::Extend(id)));
            }
            if others.any() {
                let three = keys & !others.but_first();
                for spare in (keys & !others).cells() {
                    self.offer(family, onto(place, carrier | three & !S::of(spare), How::Extend(id)));
                }
            }
        }
    }

    /// Makes secure connections of the threats between two places: one, and then one that avoids each cell that
    /// all so far need.
    fn combine(&mut self, family: &mut Family<S>, ends: [Place; 2]) {
        let place = usize::from(ends[1]);
        if family.threats[place].common.any() {
            return;
        }
        if !family.secured.has(place) {
            self.either(family, ends, S::NONE);
        }
        let mut untried = if family.secured.has(place) { self.empty } else { S::NONE };
        while let Some(cell) = (family.secure[place].common & untried).cells().next() {
            untried &= !S::of(cell);
            self.either(family, ends, S::of(cell));
        }
    }

    fn either(&mut self, family: &mut Family<S>, ends: [Place; 2], avoided: S) {
        let threats = &family.threats[usize::from(ends[1])];
        let usable = || threats.iter().filter(|(carrier, _)| !carrier.meets(avoided));
        if usable().fold(!S::NONE, |common, (carrier, _)| common & carrier).any() {
            return;
        }
        let from = self.members.len();
        let mut common = self.empty;
        let mut carrier = S::NONE;
        while common.any() || !carrier.any() {
            let helps = usable().filter(|&(other, _)| !common.within(other));
            let cost = |&(other, _): &(S, u32)| (other & !carrier).count() + (other & common).count();
            let Some((other, id)) = helps.min_by_key(cost) else { return };
            (common, carrier) = (common & other, carrier | other);
            self.members.push(id);
        }
        let how = How::Either(from as u32, self.members.len() as u32);
        self.offer(family, Connection { carrier, ends, key: NO_KEY, how });
    }

    /// Joins the two sides' families.
    fn meet(&mut self) {
        let families = std::mem::take(&mut self.families);
        let [one, other] = &families;
        for place in (one.secured & other.secured & self.empty).cells() {
            self.join(&one.secure[place], &other.secure[place], Some(place));
        }
        for place in (one.met & other.met & self.groups).cells() {
            self.join(&one.secure[place], &other.secure[place], None);
            self.join(&one.secure[place], &other.threats[place], None);
            self.join(&one.threats[place], &other.secure[place], None);
        }
        self.families = families;
    }

    fn join<const A: usize, const B: usize>(
        &mut self,
        one: &Bag<S, A>,
        other: &Bag<S, B>,
        middle: Option<usize>,
    ) {
        for (near, first) in one.iter() {
            for (far, second) in other.iter().filter(|(far, _)| !far.meets(near)) {
                let carrier = near | far | middle.map_or(S::NONE, S::of);
                let key = middle.map_or_else(
                    || self.all[first as usize].key.min(self.all[second as usize].key),
                    |cell| cell as Place,
                );
                let better = |&id: &u32| {
                    let known = &self.all[id as usize];
                    known.carrier.within(carrier) && (key != NO_KEY || known.key == NO_KEY)
                };
                if !self.across.iter().any(better) {
                    self.win(carrier, key, How::Series(first, second));
                }
            }
        }
    }
}
