//! Games of one's own, written as a user of the library would.

use std::ops::ControlFlow;

use bouton::{Diagram, Game, Gesture, Pack, Player, Position};

/// A heap, from which each player may take the numbers of her list.
#[derive(Clone, Copy, PartialEq)]
pub struct Take {
    pub name: &'static str,
    pub lists: [&'static [u8]; 2],
}

pub const IMPARTIAL: Take = Take { name: "impartial", lists: [&[1, 4], &[1, 4]] };
pub const PARTIZAN: Take = Take { name: "partizan", lists: [&[1, 3], &[2, 3]] };

/// Some moves are listed twice.
pub const TWICE: Take = Take { name: "twice", lists: [&[1, 2, 1], &[3, 3, 2]] };

/// Another game under the name of `IMPARTIAL`. The starter wins a heap of 2 here, and loses it there.
pub const NAMESAKE: Take = Take { lists: [&[2], &[2]], ..IMPARTIAL };

impl Game for Take {
    type State = u8;
    type Move = u8;

    fn name(&self) -> &str {
        self.name
    }

    fn moves(
        &self,
        heap: &u8,
        by: Player,
        mut visit: impl FnMut(u8, u8) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for &taken in self.lists[by as usize] {
            if taken <= *heap {
                visit(taken, heap - taken)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn move_name(&self, _: &u8, taken: &u8) -> String {
        format!("take-{taken}")
    }

    fn is_impartial(&self) -> bool {
        self.lists[0] == self.lists[1]
    }
}

/// Seats at a round table. A player takes a free one, but never the next after one of her own.
#[derive(PartialEq)]
pub struct Seats;

/// A seat is free, Left's or Right's.
const SEAT_SYMBOLS: [char; 3] = ['.', 'x', 'o'];

impl Game for Seats {
    type State = Vec<u8>;
    type Move = usize;

    fn name(&self) -> &str {
        "seats"
    }

    fn moves(
        &self,
        seats: &Vec<u8>,
        by: Player,
        mut visit: impl FnMut(usize, Vec<u8>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let own = by as u8 + 1;
        for seat in 0..seats.len() {
            let before = (seat + seats.len() - 1) % seats.len();
            if seats[seat] == 0 && seats[before] != own {
                let mut after = seats.clone();
                after[seat] = own;
                visit(seat, after)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn move_name(&self, _: &Vec<u8>, seat: &usize) -> String {
        format!("seat-{seat}")
    }

    fn diagram(&self, seats: &Vec<u8>) -> Diagram<'_> {
        Diagram::squares(seats.len(), seats.iter().map(|&seat| SEAT_SYMBOLS[usize::from(seat) % 3]))
    }

    fn gesture(&self, _: &Vec<u8>, seat: &usize) -> Option<Gesture> {
        Some(Gesture::place([*seat]))
    }
}

/// A position of each of these games.
pub fn examples() -> Vec<Position> {
    vec![
        Position::new(IMPARTIAL, 9),
        Position::new(PARTIZAN, 8),
        Position::new(TWICE, 7),
        Position::new(Seats, vec![0, 0, 2, 0, 0]),
    ]
}

/// The position that is written `outside NAME STATE`.
pub fn read(name: &str, state: &str) -> Option<Position> {
    let words: Vec<u64> = state.split(',').map(|word| word.parse().ok()).collect::<Option<_>>()?;
    if name == Seats.name() {
        return Some(Position::new(Seats, Pack::unpack(&mut &words[..])?));
    }
    let game = [IMPARTIAL, PARTIZAN, TWICE].into_iter().find(|game| game.name == name)?;
    Some(Position::new(game, Pack::unpack(&mut &words[..])?))
}
