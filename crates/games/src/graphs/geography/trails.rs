//! A state as two words: the token, and the number of the set of vertices that are gone.
//!
//! A set of up to 32 vertices is a word of bits. A larger one is the pair of its two halves, and each pair is numbered
//! once. So equal sets have equal numbers, and a set with one more vertex takes at most one new pair for each halving.

use std::sync::Arc;

use bouton_core::base::{Limit, Limited, Meter, Player, hashed};
use bouton_core::game::ShortKeys;
use bouton_core::state::{Numbers, small};
use foldhash::HashMap;

use super::{Geography, token};

const WORD: u32 = u32::BITS;

/// The empty set, of any span.
const EMPTY: u32 = 0;

#[derive(Debug)]
pub struct Trails {
    game: Arc<Geography>,
    /// How many vertices a whole set has room for: a power of two.
    span: u32,
    pairs: Vec<[u32; 2]>,
    numbers: HashMap<[u32; 2], u32>,
}

impl Trails {
    pub fn new(game: Arc<Geography>) -> Trails {
        let span = (game.network.vertices() as u32).next_power_of_two().max(WORD);
        Trails { game, span, pairs: vec![[EMPTY; 2]], numbers: HashMap::default() }
    }

    fn contains(&self, mut set: u32, vertex: u32) -> bool {
        let mut span = self.span;
        while span > WORD {
            span /= 2;
            set = self.pairs[set as usize][usize::from(vertex & span != 0)];
        }
        set >> (vertex % WORD) & 1 == 1
    }

    /// The set with one more vertex.
    fn with(&mut self, set: u32, span: u32, vertex: u32, meter: &mut Meter) -> Limited<u32> {
        if span == WORD {
            return Ok(set | 1 << (vertex % WORD));
        }
        let mut pair = self.pairs[set as usize];
        let half = usize::from(vertex & (span / 2) != 0);
        pair[half] = self.with(pair[half], span / 2, vertex, meter)?;
        if let Some(&number) = self.numbers.get(&pair) {
            return Ok(number);
        }
        meter.charge(hashed::<([u32; 2], u32)>() + 2 * size_of_val(&pair))?;
        let number = u32::try_from(self.pairs.len()).map_err(|_| Limit::Memory)?;
        self.pairs.push(pair);
        self.numbers.insert(pair, number);
        Ok(number)
    }

    /// Adds the vertices of a set that starts at `first`, rising.
    fn list(&self, set: u32, first: u32, span: u32, into: &mut Vec<u32>) {
        if span == WORD {
            into.extend((0..WORD).filter(|bit| set >> bit & 1 == 1).map(|bit| first + bit));
        } else if set != EMPTY {
            let [low, high] = self.pairs[set as usize];
            self.list(low, first, span / 2, into);
            self.list(high, first + span / 2, span / 2, into);
        }
    }
}

impl ShortKeys for Trails {
    fn key(&mut self, state: &Numbers, meter: &mut Meter) -> Limited<[u32; 2]> {
        let mut gone = EMPTY;
        for vertex in &state[1..] {
            gone = self.with(gone, self.span, small(vertex) as u32, meter)?;
        }
        Ok([token(state), gone])
    }

    fn state(&self, [token, gone]: [u32; 2]) -> Numbers {
        let mut state = vec![token];
        self.list(gone, 0, self.span, &mut state);
        state.into_iter().collect()
    }

    fn options(&mut self, [token, gone]: [u32; 2], _: Player, meter: &mut Meter) -> Limited<Vec<[u32; 2]>> {
        meter.tick()?;
        let next = self.game.arcs.from(token).iter().filter(|&&to| !self.contains(gone, to));
        let mut options: Vec<[u32; 2]> = next.map(|&to| [to, gone]).collect();
        if !options.is_empty() {
            let gone = self.with(gone, self.span, token, meter)?;
            for option in &mut options {
                option[1] = gone;
            }
        }
        Ok(options)
    }
}
