//! A position packed into a few words, whole, so that equal keys are equal positions.
//!
//! ```text
//! | heaps, smallest first | a board: each plane in words of 32 cells | a game's own key | the number of any other term | ...
//! ```

use std::ops::ControlFlow;

use foldhash::HashMap;
use itertools::Itertools;

use crate::position::Position;
use bouton_core::base::{Limit, Limited, Meter, Player, hashed};
use bouton_core::game::{Rules, ShortKeys, Term};
use bouton_core::state::State;
use bouton_core::state::{Board, Grid, Numbers};
use bouton_core::value::{Form, LARGEST_LISTED};

/// What one term of the position is, and the word at which it starts.
#[derive(Debug)]
enum Slot {
    Board(BoardSlot),
    Heap(usize),
    /// A game that has keys of its own, of two words.
    Short {
        opening: Term,
        keys: Box<dyn ShortKeys>,
        at: usize,
    },
    /// A written game or a game on numbers, which the key holds by its number.
    Numbered(usize),
}

/// What tells numbered terms apart: a form, or a state and the word of its slot.
#[derive(PartialEq, Eq, Hash, Debug)]
enum Name {
    Form(Form),
    State(usize, Numbers),
}

#[derive(Debug)]
struct BoardSlot {
    rules: Rules,
    negated: bool,
    grid: Grid,
    planes: usize,
    words_a_plane: usize,
    at: usize,
}

impl BoardSlot {
    fn read(&self, key: &[u32]) -> State {
        let mut board = Board::new(self.grid);
        for (plane, words) in
            board.planes[..self.planes].iter_mut().zip(key[self.at..].chunks(self.words_a_plane))
        {
            *plane = words.iter().rev().fold(0, |plane, &word| plane << 32 | u128::from(word));
        }
        board.into()
    }

    fn write(&self, board: &Board, key: &mut [u32]) {
        for (plane, words) in
            board.planes[..self.planes].iter().zip(key[self.at..].chunks_mut(self.words_a_plane))
        {
            words.iter_mut().enumerate().for_each(|(index, word)| *word = (plane >> (32 * index)) as u32);
        }
    }
}

/// A move: its term, and its number among the moves there.
pub type Place = (usize, usize);

/// The keys of all that can come of one position.
#[derive(Debug, Default)]
pub struct Keys {
    slots: Vec<Slot>,
    heaps: usize,
    /// Each numbered term met so far, with each player's options once they are listed.
    numbered: Vec<(Term, [Option<Vec<u32>>; 2])>,
    numbers: HashMap<Name, u32>,
    scratch: Vec<u32>,
}

impl Keys {
    /// The keys, and that of the position itself.
    pub fn new(position: &Position, meter: &mut Meter) -> Limited<(Keys, Vec<u32>)> {
        let heaps = position.terms.iter().filter_map(|term| match term {
            Term::Heap(size) => Some(u32::try_from(size).ok().filter(|&size| size <= LARGEST_LISTED)),
            _ => None,
        });
        let mut key = heaps.collect::<Option<Vec<u32>>>().ok_or(Limit::Moves)?;
        key.sort_unstable();
        let mut keys = Keys::default();
        for term in &position.terms {
            let at = key.len();
            let slot = match term {
                &Term::Game { ref rules, negated, state: State::Board(ref board) } => {
                    let planes = rules.planes();
                    let words_a_plane = board.grid.area().div_ceil(32) as usize;
                    let slot = BoardSlot {
                        rules: rules.clone(),
                        negated,
                        grid: board.grid,
                        planes,
                        words_a_plane,
                        at,
                    };
                    key.resize(at + planes * words_a_plane, 0);
                    slot.write(board, &mut key);
                    Slot::Board(slot)
                }
                Term::Heap(_) => {
                    keys.heaps += 1;
                    Slot::Heap(keys.heaps - 1)
                }
                Term::Form(_) | Term::Game { .. } => {
                    if let Term::Game { rules, state, .. } = term
                        && let Some(mut short) = rules.short_keys()
                    {
                        key.extend(short.key(state.numbers(), meter)?);
                        Slot::Short { opening: term.clone(), keys: short, at }
                    } else {
                        key.push(keys.number(term.clone(), at, meter)?);
                        Slot::Numbered(at)
                    }
                }
            };
            keys.slots.push(slot);
        }
        Ok((keys, key))
    }

    fn number(&mut self, term: Term, at: usize, meter: &mut Meter) -> Limited<u32> {
        meter.tick()?;
        let (name, bytes) = match &term {
            Term::Form(form) => (Name::Form(form.clone()), 0),
            Term::Game { state: State::Numbers(state), .. } => {
                (Name::State(at, state.clone()), state.bytes())
            }
            _ => unreachable!("boards and heaps are packed"),
        };
        if let Some(&number) = self.numbers.get(&name) {
            return Ok(number);
        }
        meter.charge(bytes + hashed::<(Name, u32)>() + size_of::<(Term, [Vec<u32>; 2])>())?;
        let number = u32::try_from(self.numbered.len()).map_err(|_| Limit::Memory)?;
        self.numbers.insert(name, number);
        self.numbered.push((term, [None, None]));
        Ok(number)
    }

    fn numbered_options(
        &mut self,
        key: &[u32],
        at: usize,
        player: Player,
        meter: &mut Meter,
    ) -> Limited<&[u32]> {
        let number = key[at] as usize;
        if self.numbered[number].1[player as usize].is_none() {
            let options = self.numbered[number].0.options(player)?.into_iter();
            let numbers: Vec<u32> = options.map(|option| self.number(option, at, meter)).try_collect()?;
            meter.charge(size_of_val(&numbers[..]))?;
            self.numbered[number].1[player as usize] = Some(numbers);
        }
        Ok(self.numbered[number].1[player as usize].as_deref().unwrap_or_default())
    }

    pub fn position(&self, key: &[u32]) -> Position {
        let term = |slot: &Slot| match *slot {
            Slot::Board(ref slot) => {
                Term::Game { rules: slot.rules.clone(), negated: slot.negated, state: slot.read(key) }
            }
            Slot::Heap(at) => Term::Heap(key[at].into()),
            Slot::Short { ref opening, ref keys, at } => opening.in_state(keys.state([key[at], key[at + 1]])),
            Slot::Numbered(at) => self.numbered[key[at] as usize].0.clone(),
        };
        Position::of_terms(self.slots.iter().map(term).collect())
    }

    /// Visits each move of the player's, in the order of the proof format, with the key that it leads to.
    pub fn options(
        &mut self,
        key: &[u32],
        player: Player,
        meter: &mut Meter,
        mut visit: impl FnMut(Place, &[u32], &mut Meter) -> Limited<()>,
    ) -> Limited<()> {
        let mut next = std::mem::take(&mut self.scratch);
        for term in 0..self.slots.len() {
            next.clear();
            next.extend(key);
            match self.slots[term] {
                Slot::Board(ref slot) => {
                    let mut index = 0;
                    let mut result = Ok(());
                    slot.rules.options(&slot.read(key), player.swapped_if(slot.negated), &mut |option| {
                        slot.write(option.board(), &mut next);
                        result = visit((term, index), &next, meter);
                        index += 1;
                        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                    });
                    result?;
                }
                Slot::Heap(at) => {
                    // As the new size grows, it passes the smaller heaps one by one.
                    let mut rank = 0;
                    next[..=at].rotate_right(1);
                    for size in 0..key[at] {
                        while rank < at && key[rank] < size {
                            next[rank] = key[rank];
                            rank += 1;
                        }
                        next[rank] = size;
                        visit((term, size as usize), &next, meter)?;
                    }
                }
                Slot::Short { ref opening, ref mut keys, at } => {
                    let by = player.swapped_if(opening.is_negated());
                    for (index, option) in keys.options([key[at], key[at + 1]], by, meter)?.iter().enumerate()
                    {
                        next[at..at + 2].copy_from_slice(option);
                        visit((term, index), &next, meter)?;
                    }
                }
                Slot::Numbered(at) => {
                    for (index, &option) in self.numbered_options(key, at, player, meter)?.iter().enumerate()
                    {
                        next[at] = option;
                        visit((term, index), &next, meter)?;
                    }
                }
            }
        }
        self.scratch = next;
        Ok(())
    }

    /// Puts moves that `options` listed into reading order: within a board, by their first cells.
    pub fn sort<T>(&self, key: &[u32], player: Player, moves: &mut [(Place, T)]) {
        for moves in moves.chunk_by_mut(|(a, _), (b, _)| a.0 == b.0) {
            if let Slot::Board(slot) = &self.slots[moves[0].0.0] {
                let footprints = slot.rules.footprints(&slot.read(key), player.swapped_if(slot.negated));
                moves.sort_by_key(|&((_, index), _)| footprints.get(index).map(|found| found.first));
            }
        }
    }
}
