//! **Heap games.** A state lists heaps. A move replaces one heap by none, one or two smaller ones, so play ends and
//! the heaps are summands.
//!
//! - In the octal game d0.d1d2..., k counters may be taken from a heap so as to leave j heaps if dk has the bit 2^j.
//! - A subtraction game has the digit 3 at each k of its set.
//! - In Grundy's game a heap is split into two unequal ones.

use std::cell::LazyCell;

use num_bigint::BigUint;

use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::description::Description;
use crate::meaning::player::Player;
use crate::meaning::rules::{End, Kind, Options, Promises, Rules, State, StateRules};
use crate::meaning::states::natural;
use crate::rules::definition::Definition;
use crate::text::excerpt;

const MOST_TAKEN: usize = 1_000_000;

pub struct Heaps {
    /// Each k whose digit is not 0, rising, with the digit.
    pub takes: Vec<(usize, u8)>,
    /// Whether the two heaps of a split must differ.
    pub unequal: bool,
}

pub fn define_octal(line: &mut Definition) -> Checked<Kind> {
    define(octal(line.rest)?, false)
}

/// An octal game that has a name.
pub fn define_named(line: &mut Definition, code: &str) -> Checked<Kind> {
    line.expect_no_rest()?;
    define(octal(code)?, false)
}

/// The subtraction game with this set.
pub fn subtraction(set: &str) -> Checked<Heaps> {
    heaps(set.split(',').map(taken).collect::<Checked<_>>()?, false)
}

pub fn define_grundy(line: &mut Definition) -> Checked<Kind> {
    line.expect_no_rest()?;
    define(vec![(0, 4)], true)
}

fn define(takes: Vec<(usize, u8)>, unequal: bool) -> Checked<Kind> {
    Ok(Kind::States(Box::new(heaps(takes, unequal)?)))
}

fn heaps(takes: Vec<(usize, u8)>, unequal: bool) -> Checked<Heaps> {
    ensure!(takes.is_sorted_by(|a, b| a.0 < b.0), "a subtraction set is written in rising order");
    ensure!(takes.last().is_some_and(|last| last.0 <= MOST_TAKEN), "a move takes from 0 to {MOST_TAKEN}");
    Ok(Heaps { takes, unequal })
}

fn octal(code: &str) -> Checked<Vec<(usize, u8)>> {
    let digits = code.strip_prefix("0.").or(code.strip_prefix("4."));
    let digits = digits.filter(|digits| digits.bytes().all(|digit| (b'0'..b'8').contains(&digit)));
    let digits = digits.ok_or_else(|| format!("{} is no octal code", excerpt(code)))?;
    ensure!(digits.len() <= MOST_TAKEN, "a move takes from 0 to {MOST_TAKEN}");
    let digits = code.bytes().take(1).chain(digits.bytes()).map(|digit| digit - b'0');
    Ok(digits.enumerate().filter(|&(_, digit)| digit != 0).collect())
}

fn taken(text: &str) -> Checked<(usize, u8)> {
    let count = usize::try_from(natural(text)?).ok().filter(|&count| count > 0);
    Ok((count.ok_or_else(|| format!("{} cannot be subtracted", excerpt(text)))?, 3))
}

/// The heaps of `these` that `those` lack, largest first, without the empty ones.
fn without(these: &[BigUint], those: &[BigUint]) -> State {
    let mut these = these.to_vec();
    let mut those = those.to_vec();
    these.sort_unstable_by(|a, b| b.cmp(a));
    those.sort_unstable();
    these.retain(|heap| {
        while those.pop_if(|other| *other > *heap).is_some() {}
        those.pop_if(|other| other == heap).is_none() && *heap != BigUint::ZERO
    });
    these
}

impl Heaps {
    /// The numbers that may be taken with this bit of their digits, rising.
    pub fn taking(&self, bit: u8) -> impl Iterator<Item = usize> {
        self.takes.iter().filter(move |take| take.1 & bit != 0).map(|take| take.0)
    }

    /// Whether a heap may be replaced by these, none of which is empty.
    fn allows(&self, heap: &BigUint, left: &[BigUint]) -> bool {
        let total: BigUint = left.iter().sum();
        let fits = |&(k, digit): &(usize, u8)| digit >> left.len() & 1 == 1 && &total + k == *heap;
        left.len() <= 2 && self.takes.iter().any(fits) && !(self.unequal && left.first() == left.last())
    }

    /// What may be left of a heap: by the number taken, and then by the smaller part.
    fn remains(&self, heap: BigUint) -> impl Iterator<Item = State> {
        let rests =
            self.takes.iter().map_while(move |&(k, digit)| (heap >= k.into()).then(|| (&heap - k, digit)));
        rests.flat_map(move |(rest, digit)| {
            let whole = (digit & if rest == BigUint::ZERO { 1 } else { 2 } != 0).then(|| vec![rest.clone()]);
            let splits = (1u64..).map_while(move |part| {
                let fits = digit & 4 != 0 && rest >= BigUint::from(2 * part + u64::from(self.unequal));
                fits.then(|| vec![&rest - part, part.into()])
            });
            whole.into_iter().chain(splits)
        })
    }
}

impl Rules for Heaps {
    fn promises(&self) -> Promises {
        Promises { has_goal: false, end: End::Certain, impartial: true }
    }

    fn describe(&self) -> Description {
        let mut description = Description::of(if self.unequal { "unequal heaps" } else { "heaps" });
        description.number(self.takes.len());
        for &(taken, digit) in &self.takes {
            description.number(taken);
            description.number(digit.into());
        }
        description
    }
}

impl StateRules for Heaps {
    fn opening(&self, words: &[&str]) -> Checked<State> {
        words.iter().map(|word| natural(word)).collect()
    }

    fn admit(&self, _: &[BigUint]) -> Checked {
        Ok(())
    }

    /// Each size of heap once, from the largest. An option lists its heaps from the largest, and no empty one.
    fn options<'a>(&'a self, state: &'a [BigUint], _: Player) -> Options<'a> {
        let mut sizes = without(state, &[]);
        sizes.dedup();
        Box::new(sizes.into_iter().flat_map(move |heap| {
            let remains = self.remains(heap.clone());
            // Only options count as work, so a heap that has none must cost next to nothing.
            let others = LazyCell::new(move || without(state, &[heap]));
            remains.map(move |left| without(&[&others[..], &left].concat(), &[]))
        }))
    }

    fn is_option(&self, from: &[BigUint], _: Player, to: &[BigUint], _: &mut Meter) -> Checked<bool> {
        Ok(without(to, &[]) == to
            && matches!(&without(from, to)[..], [heap] if self.allows(heap, &without(to, from))))
    }

    fn move_name(&self, from: &[BigUint], _: Player, to: &[BigUint]) -> String {
        let spell = |heaps: State| {
            let sizes: Vec<String> = heaps.iter().map(BigUint::to_string).collect();
            if sizes.is_empty() { "0".into() } else { sizes.join("+") }
        };
        format!("{}->{}", spell(without(from, to)), spell(without(to, from)))
    }

    fn summands(&self, state: &[BigUint]) -> Vec<State> {
        state.iter().map(|heap| vec![heap.clone()]).collect()
    }

    /// Each move lowers twice the counters less the number of heaps.
    fn longest_play(&self, state: &[BigUint]) -> Option<u64> {
        (state.iter().sum::<BigUint>() * 2u8).try_into().ok()
    }
}
