//! A position of a placing game with a player to move, and what follows at once from its threats.

use bouton_core::base::Player;
use bouton_core::state::{Board, ones};

use super::frame::Frame;
use crate::kit::Word;

/// What the mover wants. If she does not get it, her opponent gets the other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Hold,
    Win,
}

impl Aim {
    pub fn other(self) -> Aim {
        if self == Aim::Hold { Aim::Win } else { Aim::Hold }
    }
}

/// Each pair has the mover's first. Nobody has filled a set.
#[derive(Clone, Copy)]
pub struct Turn<W> {
    pub mover: Player,
    pub stones: [W; 2],
    pub empty: W,
    pub playable: W,
    /// The empty cells that would fill a set.
    pub threats: [W; 2],
    /// The cells of the live sets.
    pub live: [W; 2],
}

/// All that the result of a turn depends on. A stone in no live set of its owner's is only a filled cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key<W> {
    pub cells: [W; 2],
    pub side: u8,
}

/// With more than this share of the cells filled, a turn seldom comes again as its own mirror image.
const MIRRORED_SHARE: u32 = 2;

impl<W: Word> Turn<W> {
    /// None if a set is filled already, or a stone lies on nothing.
    pub fn of(frame: &Frame<W>, board: &Board, mover: Player) -> Option<Turn<W>> {
        let players = [mover, mover.opponent()];
        let stones = players.map(|player| frame.stones_on(board, player));
        let filled = stones[0] | stones[1];
        let empty = frame.cells & !filled;
        let is_won = (0..2).any(|side| !frame.cover(players[side], stones[side]).is_zero());
        if is_won || !(filled & !frame.supported(filled)).is_zero() {
            return None;
        }
        let threats = |side: usize| {
            let fills = |&cell: &W| !frame.cover(players[side], stones[side] | cell).is_zero();
            empty.singles().filter(fills).fold(W::zero(), |threats, cell| threats | cell)
        };
        Some(Turn {
            mover,
            stones,
            empty,
            playable: empty & frame.supported(filled),
            threats: [0, 1].map(threats),
            live: [0, 1].map(|side| frame.cover(players[side], stones[side] | empty)),
        })
    }

    /// The turn after a move that fills no set.
    #[inline]
    pub fn after(&self, frame: &Frame<W>, cell: W) -> Turn<W> {
        let own = self.stones[0] | cell;
        let other = self.stones[1];
        let empty = self.empty ^ cell;
        let mut threats = self.threats[0];
        for &set in &frame.through[self.mover as usize][cell.trailing_zeros() as usize] {
            let lacking = set & !own;
            if lacking == lacking.lowest() {
                threats = threats | lacking;
            }
        }
        let is_blocking = !(self.live[1] & cell).is_zero();
        let live = if is_blocking { frame.cover(self.mover.opponent(), other | empty) } else { self.live[1] };
        Turn {
            mover: self.mover.opponent(),
            stones: [other, own],
            empty,
            playable: self.playable ^ cell | frame.above(cell),
            threats: [self.threats[1] & empty, threats & empty],
            live: [live, self.live[0]],
        }
    }

    pub fn winning_cells(&self) -> W {
        self.threats[0] & self.playable
    }

    /// The empty cells that can still matter. Where nothing needs support, no move outside the live sets beats one within.
    pub fn useful(&self, frame: &Frame<W>) -> W {
        if frame.is_free { self.empty & (self.live[0] | self.live[1]) } else { self.empty }
    }

    /// The useful moves after which the opponent cannot win at once.
    #[inline]
    pub fn safe_moves(&self, frame: &Frame<W>) -> W {
        let forced = self.threats[1] & self.playable;
        if forced != forced.lowest() {
            return W::zero();
        }
        let useful = self.useful(frame);
        let moves = if !forced.is_zero() {
            forced
        } else if useful.is_zero() {
            self.playable.lowest()
        } else {
            self.playable & useful
        };
        moves & !frame.below(self.threats[1])
    }

    /// Whether the mover has her aim if play stops with no set filled.
    pub fn is_being_stuck_enough(&self, frame: &Frame<W>, aim: Aim) -> bool {
        frame.when_stuck.map_or(aim == Aim::Hold, |winner| winner == self.mover)
    }

    #[inline]
    pub fn key(&self, frame: &Frame<W>) -> Key<W> {
        let useful = self.useful(frame);
        let cells = [0, 1].map(|side| self.stones[side] & self.live[side] | useful);
        let is_early = frame.is_free || MIRRORED_SHARE * ones(self.empty) >= ones(frame.cells);
        Key {
            cells: if is_early { frame.least(cells) } else { cells },
            side: if frame.is_fair { 0 } else { self.mover as u8 },
        }
    }

    /// The number of the move on a playable cell.
    pub fn index(&self, cell: W) -> usize {
        ones(self.playable & (cell - W::one())) as usize
    }

    pub fn board(&self, frame: &Frame<W>) -> Board {
        let left = self.mover as usize;
        frame.board([self.stones[left], self.stones[1 - left]])
    }
}
