//! Using a precedent where the winner lacks some of its stones, but links the same things another way.
//!
//! A stone that touches no cell of the carrier serves only to link others. Let her have those others linked already,
//! by her stones and by bridges. With the opponent on every other cell, the bridges are captured, and the cells that
//! she lacks are dead, so they might as well be hers. Without this, each intrusion into a bridge far from the fight
//! would have the whole fight searched again.

use smallvec::SmallVec;

use crate::connection::point::set::Set;
use crate::connection::point::web::{RIGHT, Stones, Web};

/// How a position stands in for a precedent.
pub struct Detour<S> {
    /// The stones that it uses, and the bridges among them.
    pub own: S,
    pub bridges: SmallVec<[S; 4]>,
}

impl<S: Set> Detour<S> {
    pub fn carrier(&self) -> S {
        self.bridges.iter().fold(S::NONE, |all, &bridge| all | bridge)
    }
}

impl<S: Set> Web<S> {
    /// The empty cells of the bridges among the player's stones and sides.
    pub fn bridge_cells(&self, player: usize, stones: Stones<S>) -> S {
        let Some(lattice) = &self.hex else { return S::NONE };
        let empty = self.empty(stones);
        let ours = |to: usize| lattice.rim[player][to % 6] | lattice.facing(stones[player], to % 6);
        (0..6).fold(S::NONE, |cells, to| cells | ours(to + 5) & lattice.facing(empty, to) & ours(to + 1))
            & empty
    }

    /// A way for a player with `own` and `bridge_cells` to do without the rest of the stones `needed` by a carrier.
    /// She must have those that touch it.
    pub fn detour(&self, player: usize, own: S, bridge_cells: S, needed: S, carrier: S) -> Option<Detour<S>> {
        let lattice = self.hex.as_ref()?;
        // Right's dead cells are shown on the transposed board.
        if player == RIGHT && lattice.rows != lattice.cols {
            return None;
        }
        let sides = self.sides[player];
        let roots = sides[0] | sides[1] | carrier | self.near(carrier) & needed;
        let linking = |bridged: S| {
            let held = self.reach(roots, own | bridged);
            self.can_grow(player, held, needed & !held).then_some(held)
        };
        let mut bridges = SmallVec::<[S; 4]>::new();
        let open = bridge_cells & !carrier;
        let mut bridged = self.captives(player, own, carrier & !own | open, open, |pair| bridges.push(pair));
        let mut held = linking(bridged)?;
        bridges.retain(|&mut bridge: &mut S| {
            let Some(less) = linking(bridged & !bridge) else { return true };
            bridged &= !bridge;
            held = less;
            false
        });
        Some(Detour { own: held & own, bridges })
    }

    /// Whether each piece of `new` touches only stones and sides of the player's that `held` links already.
    fn can_grow(&self, player: usize, held: S, mut new: S) -> bool {
        let sides = self.sides[player];
        while new.any() {
            let piece = self.reach(S::of(new.first()), new);
            let touched = self.near(piece) & held;
            let side = sides.into_iter().find(|side| side.meets(piece));
            let Some(start) = side.or_else(|| touched.cells().next().map(S::of)) else { return false };
            let mut linked = self.reach(start, held);
            for side in sides {
                if side.meets(linked) {
                    linked |= self.reach(side, held);
                }
            }
            if !touched.within(linked) || sides.iter().all(|side| side.meets(piece)) {
                return false;
            }
            new &= !piece;
        }
        true
    }

    /// The cells of `new`, for which `can_grow` holds, in an order in which each is dead when its turn comes.
    pub fn growth(&self, player: usize, mut held: S, mut new: S) -> Vec<usize> {
        let [one, other] = self.sides[player];
        let mut order = Vec::new();
        while let Some(cell) = ((self.near(held) | one | other) & new).cells().next() {
            order.push(cell);
            held |= S::of(cell);
            new &= !held;
        }
        order
    }
}
