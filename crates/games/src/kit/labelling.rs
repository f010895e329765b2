//! An order for the vertices of a region that depends on its shape and not on their numbers.
//!
//! Each vertex gets a hash of its code, and then again and again of its neighbours' hashes (colour refinement). Where
//! that leaves vertices alike, one is singled out and the rest refined again. No choice is taken back, so two isomorphic
//! regions get different orders if refinement cannot tell apart vertices that no symmetry exchanges. That is rare, and
//! harmless: the key spells out the whole region in its order.

use bouton_core::base::Player;
use bouton_core::base::store::SPREAD;
use bouton_core::game::{Labeller, Labelling};
use bouton_core::state::{Board, MOST_CELLS, cells};

use super::space::{Wiring, colours_exchanged, tint};

impl Labeller for Wiring {
    /// A region and its negative share a key: that of the one with more cells for Left alone, or else the lesser.
    fn label(&self, region: &Board) -> Labelling {
        let [left, right] = Player::BOTH.map(|player| region.with_code(tint(player)).count_ones());
        let negative = colours_exchanged(region);
        let same = (left >= right).then(|| self.labelling(region, false));
        let opposite = (left <= right && negative != *region).then(|| self.labelling(&negative, true));
        let least = same.into_iter().chain(opposite).min_by(|one, other| one.key.cmp(&other.key));
        least.expect("one of two counts is the greater")
    }
}

impl Wiring {
    fn labelling(&self, region: &Board, negated: bool) -> Labelling {
        let mut classes = Classes::new(&self.neighbours, region);
        classes.refine();
        while let Some(place) = classes.undecided() {
            classes.order[place].0 = mix(!classes.order[place].0);
            classes.refine();
        }
        let cells: Vec<u8> = classes.order.into_iter().map(|(_, cell)| cell).collect();
        Labelling { key: self.key(region, &cells), cells, negated }
    }

    /// The number of cells, and for each in order a row of bits: its code, and which earlier cells are its neighbours.
    fn key(&self, region: &Board, order: &[u8]) -> Vec<u32> {
        const CODE_BITS: usize = 4;
        let count = order.len();
        let mut key = vec![0; 1 + (count * (count + 2 * CODE_BITS)).div_ceil(64)];
        key[0] = count as u32;
        let mut set = |bit: usize| key[1 + bit / 32] |= 1 << (bit % 32);
        let mut places = [0; MOST_CELLS];
        let mut earlier = 0;
        let mut row = 0;
        for (place, &cell) in order.iter().enumerate() {
            for bit in cells(region.get(cell.into()).into()) {
                set(row + bit as usize);
            }
            for neighbour in cells(self.neighbours[usize::from(cell)] & earlier) {
                set(row + CODE_BITS + usize::from(places[neighbour as usize]));
            }
            places[usize::from(cell)] = place as u8;
            earlier |= 1 << cell;
            row += CODE_BITS + place;
        }
        key
    }
}

fn mix(hash: u64) -> u64 {
    let spread = (hash ^ hash >> 29).wrapping_mul(SPREAD);
    spread ^ spread >> 32
}

/// The live cells of a region, in classes of one hash.
struct Classes<'a> {
    neighbours: &'a [u128],
    live: u128,
    /// Each cell after its hash.
    order: Vec<(u64, u8)>,
}

impl<'a> Classes<'a> {
    fn new(neighbours: &'a [u128], region: &Board) -> Classes<'a> {
        let live = region.live();
        let first_hash = |cell: u32| {
            let degree = (neighbours[cell as usize] & live).count_ones();
            mix(u64::from(degree) << 8 | u64::from(region.get(cell)))
        };
        Classes { neighbours, live, order: cells(live).map(|cell| (first_hash(cell), cell as u8)).collect() }
    }

    fn near(&self, cell: u8) -> u128 {
        self.neighbours[usize::from(cell)] & self.live
    }

    /// Splits the classes by their neighbours until that splits none, and leaves them sorted.
    fn refine(&mut self) {
        let mut hashes = [0; MOST_CELLS];
        let mut before = 0;
        loop {
            self.order.sort_unstable();
            let count = self.order.chunk_by(|one, other| one.0 == other.0).count();
            if count <= before || count == self.order.len() {
                return;
            }
            before = count;
            for &(hash, cell) in &self.order {
                hashes[usize::from(cell)] = hash;
            }
            for place in 0..self.order.len() {
                let (hash, cell) = self.order[place];
                let around = cells(self.near(cell)).map(|neighbour| hashes[neighbour as usize]);
                self.order[place].0 = mix(around.fold(mix(hash), u64::wrapping_add));
            }
        }
    }

    /// Where the first class starts whose order matters. That of twins does not: they have the same other neighbours.
    fn undecided(&self) -> Option<usize> {
        let are_twins =
            |one: u8, other: u8| (self.near(one) ^ self.near(other)) & !(1 << one | 1 << other) == 0;
        let mut start = 0;
        for class in self.order.chunk_by(|one, other| one.0 == other.0) {
            if !class.iter().all(|&(_, cell)| are_twins(class[0].1, cell)) {
                return Some(start);
            }
            start += class.len();
        }
        None
    }
}
