//! **Heap games.** A state lists heaps. A move replaces one heap by none, one or two smaller ones, so play ends and
//! the heaps are summands.
//!
//! - In the octal game d0.d1d2..., k counters may be taken from a heap so as to leave j heaps if dk has the bit 2^j.
//! - A subtraction game has the digit 3 at each k of its set.
//! - In Grundy's game a heap is split into two unequal ones.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::Checked;
use crate::kernel::Player;
use crate::kernel::general::{General, Options, State};
use crate::syntax::{excerpt, position::natural};

const MOST_TAKEN: usize = 1_000_000;
const NAMED: [(&str, &str); 3] = [("kayles", "0.77"), ("dawsons-kayles", "0.07"), ("dawsons-chess", "0.137")];

#[derive(Debug)]
pub struct Heaps {
    label: String,
    /// Each k whose digit is not 0, rising, with the digit.
    pub takes: Vec<(usize, u8)>,
    /// Whether the two heaps of a split must differ.
    pub unequal: bool,
}

pub fn define(name: &str, rest: &str) -> Checked<Option<Arc<dyn General>>> {
    let named = NAMED.iter().find(|(known, _)| *known == name && rest.is_empty());
    let takes = match (name, named) {
        (_, Some((_, code))) => octal(code)?,
        ("octal", _) => octal(rest)?,
        ("subtraction", _) => rest.split(',').map(taken).collect::<Checked<_>>()?,
        ("grundy", _) if rest.is_empty() => vec![(0, 4)],
        _ => return Ok(None),
    };
    ensure!(takes.is_sorted_by(|a, b| a.0 < b.0), "a subtraction set is written in rising order");
    ensure!(takes.last().is_some_and(|last| last.0 <= MOST_TAKEN), "a move takes from 0 to {MOST_TAKEN}");
    let label = format!("{name} {rest}").trim_end().into();
    Ok(Some(Arc::new(Heaps { label, takes, unequal: name == "grundy" })))
}

fn octal(code: &str) -> Checked<Vec<(usize, u8)>> {
    let digits = code.strip_prefix("0.").or(code.strip_prefix("4."));
    let digits = digits.filter(|digits| digits.bytes().all(|digit| (b'0'..b'8').contains(&digit)));
    let digits = digits.ok_or_else(|| format!("{} is no octal code", excerpt(code)))?;
    let digits = code.bytes().take(1).chain(digits.bytes()).map(|digit| digit - b'0');
    Ok(digits.enumerate().filter(|&(_, digit)| digit != 0).collect())
}

fn taken(text: &str) -> Checked<(usize, u8)> {
    let count = usize::try_from(natural(text)?).ok().filter(|&count| count > 0);
    Ok((count.ok_or_else(|| format!("{} cannot be subtracted", excerpt(text)))?, 3))
}

/// The heaps of `these` that `those` lack, largest first, without the empty ones.
fn without(these: &[BigUint], those: &[BigUint]) -> State {
    let [mut these, mut those] = [these, those].map(<[_]>::to_vec);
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

impl General for Heaps {
    fn label(&self) -> &str {
        &self.label
    }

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
            let others = without(state, std::slice::from_ref(&heap));
            self.remains(heap).map(move |left| without(&[&others[..], &left].concat(), &[]))
        }))
    }

    fn is_option(&self, from: &[BigUint], _: Player, to: &[BigUint]) -> bool {
        without(to, &[]) == to
            && matches!(&without(from, to)[..], [heap] if self.allows(heap, &without(to, from)))
    }

    fn move_name(&self, from: &[BigUint], _: Player, to: &[BigUint]) -> String {
        let spell = |heaps: State| match heaps.iter().map(BigUint::to_string).collect::<Vec<_>>().join("+") {
            none if none.is_empty() => "0".into(),
            some => some,
        };
        format!("{}->{}", spell(without(from, to)), spell(without(to, from)))
    }

    fn summands(&self, state: &[BigUint]) -> Vec<State> {
        state.iter().map(|heap| vec![heap.clone()]).collect()
    }

    fn is_impartial(&self) -> bool {
        true
    }

    /// Each move lowers twice the counters less the number of heaps.
    fn longest_play(&self, state: &[BigUint]) -> Option<u64> {
        (state.iter().sum::<BigUint>() * 2u8).try_into().ok()
    }
}
