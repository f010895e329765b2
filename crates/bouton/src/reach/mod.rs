//! The turns that play reaches from a position, each numbered once.
//!
//! Unlike the search, this knows no symmetries, regions or values, since it serves to count positions as they
//! lie on the table. It stores no moves: listing them again takes less than keeping them would.

mod keys;
mod score;
mod store;

use crate::position::Position;
use bouton_core::base::{Budget, Limit, Limited, Meter, Player};
use bouton_core::game::Term;
pub use keys::{Keys, Place};
pub use score::Score;
use store::Store;

/// Turns are numbered from 0, in the order in which they are met.
pub type Turn = u32;

pub struct Reach {
    keys: Keys,
    opening: Vec<u32>,
    store: Store,
    /// Whether a position is one turn, whoever is to move. Left is then said to move.
    merged: bool,
    has_goal: bool,
    current: Vec<u32>,
    batch: Batch,
    pub meter: Meter,
}

/// Moves whose turns are still to be looked up.
#[derive(Default)]
struct Batch {
    moves: Vec<(Place, u64)>,
    words: Vec<u32>,
}

const LARGEST_BATCH: usize = 32;

impl Batch {
    fn flush(
        &mut self,
        store: &mut Store,
        mover: Player,
        meter: &mut Meter,
        visit: &mut impl FnMut(Place, Turn),
    ) -> Limited<()> {
        store.warm(self.moves.iter().map(|&(_, hash)| hash));
        let width = self.words.len() / self.moves.len().max(1);
        for (index, (place, hash)) in self.moves.drain(..).enumerate() {
            visit(place, store.turn(&self.words[index * width..][..width], mover, hash, meter)?);
        }
        self.words.clear();
        Ok(())
    }
}

impl Reach {
    pub fn new(position: &Position, merged: bool, budget: &Budget) -> Limited<Reach> {
        let mut meter = budget.meter();
        let (keys, opening) = Keys::new(position, &mut meter)?;
        let store = Store::new(opening.len());
        let (current, batch) = Default::default();
        Ok(Reach { keys, opening, store, merged, has_goal: position.goal().is_some(), current, batch, meter })
    }

    /// How many turns have been met.
    pub fn len(&self) -> Turn {
        self.store.len()
    }

    pub fn opening(&mut self, starter: Player) -> Limited<Turn> {
        let mover = if self.merged { Player::Left } else { starter };
        self.store.turn(&self.opening, mover, store::hash(&self.opening, mover), &mut self.meter)
    }

    pub fn mover(&self, turn: Turn) -> Player {
        self.store.mover(turn)
    }

    pub fn key(&self, turn: Turn) -> &[u32] {
        self.store.key(turn)
    }

    /// Who wins at a turn with no move; none for a draw.
    pub fn result(&self, turn: Turn, misere: bool) -> Option<Player> {
        let mover = self.mover(turn);
        if self.has_goal {
            self.keys.position(self.key(turn)).result(mover, misere)
        } else {
            Some(mover.swapped_if(!misere))
        }
    }

    /// The score of a turn with no move.
    pub fn final_score(&self, turn: Turn, misere: bool) -> Score {
        Score::of(self.result(turn, misere), self.mover(turn))
    }

    pub fn into_keys(self) -> Keys {
        self.keys
    }

    /// Visits each of a player's moves in the position of a turn, with the turn that follows.
    fn moves_of(&mut self, turn: Turn, player: Player, mut visit: impl FnMut(Place, Turn)) -> Limited<()> {
        self.current.clear();
        self.current.extend(self.store.key(turn));
        let next = if self.merged { Player::Left } else { player.opponent() };
        let Reach { keys, store, batch, meter, .. } = self;
        keys.options(&self.current, player, meter, |place, key, meter| {
            batch.moves.push((place, store::hash(key, next)));
            batch.words.extend(key);
            if batch.moves.len() < LARGEST_BATCH {
                Ok(())
            } else {
                batch.flush(store, next, meter, &mut visit)
            }
        })?;
        batch.flush(store, next, meter, &mut visit)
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
        let Term::Game { rules, state, .. } = term else { continue };
        let mut taken = 0;
        for footprint in Player::BOTH.into_iter().flat_map(|player| rules.footprints(state, player)) {
            if footprint.cells & taken == 0 {
                (taken, count) = (taken | footprint.cells, count + 1);
            }
        }
    }
    count
}
