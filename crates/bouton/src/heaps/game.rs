//! Heaps under a rule, as one general term. A state lists the heaps: after a move, from the largest.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{CheckedSub, Zero};

use super::rule::{HeapRule, NONE, ONE, TWO};
use super::table::Table;
use crate::Player;
use crate::error::{BadInput, Source};
use crate::general::{General, Nimbers, Options, Piles, State};
use crate::limits::Budget;
use crate::position::{Term, natural};

/// Heaps are drawn as counters if none is larger than this, and not at all if there are more.
const TALLEST_DRAWN: usize = 30;

#[derive(Debug)]
struct Heaps {
    rule: HeapRule,
}

/// Reads the rule that opens with `name`, and its heaps.
pub fn read(source: Source, name: &str, text: &str) -> Result<Term, BadInput> {
    let (rule, heaps) = HeapRule::read(source, name, text)?;
    if heaps.is_empty() {
        let help = format!("try `{rule} 10 7`, or `sequence` for all heaps at once");
        return Err(source.mistake(heaps, "the heaps are missing").help(help));
    }
    let state = heaps.split_whitespace().map(|heap| natural(source, heap)).try_collect()?;
    Ok(term(rule, state))
}

pub(super) fn term(rule: HeapRule, state: State) -> Term {
    Term::General { rules: Arc::new(Heaps { rule }), negated: false, state }
}

/// One line a heap.
pub(super) fn draw(heaps: &[BigUint]) -> String {
    let line = |heap: &BigUint| {
        let counters = usize::try_from(heap).ok().filter(|&count| count <= TALLEST_DRAWN).unwrap_or(0);
        format!("{}\n", format!("    heap of {heap:<2} {}", "|".repeat(counters)).trim_end())
    };
    if heaps.len() > TALLEST_DRAWN {
        format!("    {} heaps\n", heaps.len())
    } else {
        heaps.iter().map(line).collect()
    }
}

/// Each size once, from the largest.
pub(super) fn sizes(state: &State) -> impl Iterator<Item = &BigUint> {
    state.iter().filter(|heap| !heap.is_zero()).sorted().rev().dedup()
}

/// The state in which one heap of this size has given way to others.
pub(super) fn replaced(state: &State, heap: &BigUint, by: impl IntoIterator<Item = BigUint>) -> State {
    let mut heaps = state.to_vec();
    heaps.iter().position(|other| other == heap).map(|index| heaps.swap_remove(index));
    heaps.into_iter().chain(by).filter(|heap| !heap.is_zero()).sorted().rev().collect()
}

impl Heaps {
    /// For each number that may be taken: the rest, whether it may stay whole, and in how many ways it may be split.
    fn rests(&self, heap: &BigUint) -> impl Iterator<Item = (BigUint, bool, u64)> {
        self.rule.takes.iter().map_while(|&(taken, digit)| {
            let rest = heap.checked_sub(&taken.into())?;
            let whole = digit & if rest.is_zero() { NONE } else { ONE } != 0;
            let halves = u64::try_from(&rest)
                .map_or(u64::MAX, |rest| rest.saturating_sub(self.rule.unequal.into()) / 2);
            Some((rest, whole, if digit & TWO == 0 { 0 } else { halves }))
        })
    }
}

impl General for Heaps {
    fn label(&self) -> &str {
        &self.rule.label
    }

    fn spell(&self, state: &State) -> String {
        if state.is_empty() { "0".into() } else { state.iter().join(" ") }
    }

    fn diagram(&self, state: &State) -> String {
        if state.is_empty() { "    no heaps\n".into() } else { draw(state) }
    }

    fn piles(&self) -> Option<Piles> {
        Some(Piles::Loose)
    }

    fn options<'a>(&'a self, state: &'a State, _: Player) -> Options<'a> {
        Box::new(sizes(state).flat_map(move |heap| {
            self.rests(heap).flat_map(move |(rest, whole, splits)| {
                (u64::from(!whole)..=splits)
                    .map(move |part| replaced(state, heap, [&rest - part, part.into()]))
            })
        }))
    }

    fn mobility(&self, state: &State, _: Player) -> u64 {
        let rests = sizes(state).flat_map(|heap| self.rests(heap));
        rests.fold(0, |count: u64, (_, whole, splits)| {
            count.saturating_add(splits).saturating_add(whole.into())
        })
    }

    fn move_name(&self, from: &State, _: Player, to: &State) -> String {
        let [from, to] = [from, to].map(|state| state.iter().filter(|heap| !heap.is_zero()).sorted().rev());
        let changes = from.merge_join_by(to, |a, b| b.cmp(a)).collect_vec();
        let gone = changes.iter().filter_map(|change| change.clone().just_left()).join("+");
        let left = changes.iter().filter_map(|change| change.clone().just_right()).join("+");
        format!("{gone}->{}", if left.is_empty() { "0" } else { &left })
    }

    fn read_move(&self, state: &State, _: Player, name: &str) -> Option<State> {
        let (heap, left) = name.split_once("->")?;
        let heap: BigUint = heap.parse().ok().filter(|heap| sizes(state).contains(heap))?;
        let mut left: Vec<BigUint> = left.split(['+', ',']).map(str::parse).try_collect().ok()?;
        left.retain(|part| !part.is_zero());
        let digit = self.rule.digit(heap.checked_sub(&left.iter().sum())?.try_into().ok()?);
        let legal = left.len() <= 2
            && digit >> left.len() & 1 == 1
            && !(self.rule.unequal && left.iter().all_equal());
        legal.then(|| replaced(state, &heap, left))
    }

    fn summands(&self, state: &State) -> Vec<State> {
        state.iter().map(|heap| State::from_iter([heap.clone()])).collect()
    }

    fn nimbers(self: Arc<Self>, budget: &Budget) -> Option<Box<dyn Nimbers>> {
        Some(Box::new(Table::new(&self.rule, budget)))
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn entropy(&self, state: &State) -> u32 {
        state.iter().map(|heap| heap.bits() as u32).max().unwrap_or(0)
    }

    fn longest_play(&self, state: &State) -> Option<u64> {
        u64::try_from(state.iter().sum::<BigUint>()).ok()?.checked_mul(2)
    }
}
