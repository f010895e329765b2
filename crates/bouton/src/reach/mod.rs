//! The turns that play reaches from a position, each numbered once.
//!
//! Unlike the search, this knows no symmetries, regions or values, since it serves to count positions as they
//! lie on the table. It stores no moves: listing them again takes less than keeping them would.

mod keys;

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::error::{Limit, Limited};
use crate::limits::{Budget, Meter};
use crate::position::Term;
use crate::{Player, Position};
pub use keys::{Keys, Place};

/// Turns are numbered from 0, in the order in which they are met.
pub type Turn = u32;

pub struct Reach {
    keys: Keys,
    opening: Vec<u32>,
    store: Store,
    /// Whether a position is one turn, whoever is to move. Left is then said to move.
    merged: bool,
    current: Vec<u32>,
    pub meter: Meter,
}

struct Store {
    width: usize,
    words: Vec<u32>,
    movers: Vec<Player>,
    /// Left's turns and Right's.
    indexes: [HashTable<Turn>; 2],
}

fn hash(key: &[u32]) -> u64 {
    FixedState::default().hash_one(key)
}

impl Store {
    fn key(&self, turn: Turn) -> &[u32] {
        &self.words[turn as usize * self.width..][..self.width]
    }

    fn turn(&mut self, key: &[u32], mover: Player, meter: &mut Meter) -> Limited<Turn> {
        meter.tick()?;
        let (side, its_hash) = (mover as usize, hash(key));
        if let Some(&turn) = self.indexes[side].find(its_hash, |&turn| self.key(turn).iter().eq(key)) {
            return Ok(turn);
        }
        if self.indexes[side].len() == self.indexes[side].capacity() {
            self.grow(mover, meter)?;
        }
        meter.charge(size_of_val(key) + size_of::<Player>())?;
        let turn = Turn::try_from(self.movers.len() + 1).map_err(|_| Limit::Memory)? - 1;
        self.words.extend(key);
        self.movers.push(mover);
        self.indexes[side].insert_unique(its_hash, turn, |_| unreachable!("the index has room"));
        Ok(turn)
    }

    /// Doubles an index. It is rebuilt from the keys, so the old and the new are never held together.
    #[cold]
    fn grow(&mut self, mover: Player, meter: &mut Meter) -> Limited<()> {
        let old = std::mem::take(&mut self.indexes[mover as usize]);
        let (capacity, bytes) = (old.capacity(), old.allocation_size());
        drop(old);
        meter.charge(bytes)?;
        let mut index = HashTable::with_capacity(capacity + 1);
        for turn in (0..self.movers.len() as Turn).filter(|&turn| self.movers[turn as usize] == mover) {
            meter.tick()?;
            index.insert_unique(hash(self.key(turn)), turn, |&turn| hash(self.key(turn)));
        }
        self.indexes[mover as usize] = index;
        Ok(())
    }
}

impl Reach {
    pub fn new(position: &Position, merged: bool, budget: &Budget) -> Limited<Reach> {
        let mut meter = budget.meter();
        let (keys, opening) = Keys::new(position, &mut meter)?;
        let (words, movers, indexes) = Default::default();
        let store = Store { width: opening.len(), words, movers, indexes };
        Ok(Reach { keys, opening, store, merged, current: Vec::new(), meter })
    }

    /// How many turns have been met.
    pub fn len(&self) -> Turn {
        self.store.movers.len() as Turn
    }

    pub fn opening(&mut self, starter: Player) -> Limited<Turn> {
        self.store.turn(&self.opening, if self.merged { Player::Left } else { starter }, &mut self.meter)
    }

    pub fn mover(&self, turn: Turn) -> Player {
        self.store.movers[turn as usize]
    }

    pub fn key(&self, turn: Turn) -> &[u32] {
        self.store.key(turn)
    }

    pub fn into_keys(self) -> Keys {
        self.keys
    }

    /// Visits each of a player's moves in the position of a turn, with the turn that follows.
    fn moves_of(&mut self, turn: Turn, player: Player, mut visit: impl FnMut(Place, Turn)) -> Limited<()> {
        self.current.clear();
        self.current.extend(self.store.key(turn));
        let next = if self.merged { Player::Left } else { player.opponent() };
        self.keys.options(&self.current, player, &mut self.meter, |place, key, meter| {
            self.store.turn(key, next, meter).map(|turn| visit(place, turn))
        })
    }

    /// Visits the turn after each move. Two moves that lead to one turn visit it twice.
    pub fn successors(&mut self, turn: Turn, mut visit: impl FnMut(Turn)) -> Limited<()> {
        self.moves_of(turn, self.mover(turn), |_, next| visit(next))
    }

    /// The moves in reading order, each with the turn that follows.
    pub fn moves(&mut self, turn: Turn) -> Limited<Vec<(Place, Turn)>> {
        let mut moves = Vec::new();
        self.moves_of(turn, self.mover(turn), |place, next| moves.push((place, next)))?;
        self.keys.sort(self.store.key(turn), self.mover(turn), &mut moves);
        Ok(moves)
    }
}

/// How many positions the moves of either player reach, in any order.
pub fn count_positions(position: &Position, budget: &Budget) -> Limited<u64> {
    if 1u64.checked_shl(independent_moves(position)).is_none_or(|fewest| fewest > budget.spare_memory() / 8) {
        return Err(Limit::Memory);
    }
    let mut reach = Reach::new(position, true, budget)?;
    let players = &Player::BOTH[usize::from(position.is_impartial())..];
    let mut done = reach.opening(Player::Left)?;
    while done < reach.len() {
        reach.meter.node()?;
        players.iter().try_for_each(|&player| reach.moves_of(done, player, |_, _| ()))?;
        done += 1;
    }
    Ok(done.into())
}

/// Counts some moves that share no cell. Each set of them reaches another position, which shows at once that
/// a large board will not fit.
fn independent_moves(position: &Position) -> u32 {
    let mut count = 0;
    for term in position.terms.iter().filter(|_| position.always_ends()) {
        let Term::Board { rules, board, .. } = term else { continue };
        let mut taken = 0;
        for footprint in Player::BOTH.into_iter().flat_map(|player| rules.footprints(board, player)) {
            if footprint.cells & taken == 0 {
                (taken, count) = (taken | footprint.cells, count + 1);
            }
        }
    }
    count
}
