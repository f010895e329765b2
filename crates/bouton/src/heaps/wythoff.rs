//! Wythoff's game, solved by its Beatty sequences. The checker's lemma `beatty` says why they hold.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{CheckedSub, Zero};

use crate::Player;
use crate::error::{BadInput, Limited, Source};
use crate::general::{Decision, General, Nimbers, Options, Piles, State};
use crate::limits::Budget;
use crate::position::{Term, natural};

#[derive(Debug)]
struct Wythoff;

pub fn read(source: Source, _: &str, text: &str) -> Result<Term, BadInput> {
    let state: State = text.split_whitespace().map(|heap| natural(source, heap)).try_collect()?;
    if state.len() != 2 {
        return Err(source.mistake(text, "Wythoff's game has two heaps").help("try `wythoff 10 6`"));
    }
    Ok(term(state))
}

pub(super) fn term(state: State) -> Term {
    Term::General { rules: Arc::new(Wythoff), negated: false, state }
}

/// ⌊nφ⌋, which is (n + √(5n²)) / 2 rounded down.
fn golden(n: &BigUint) -> BigUint {
    (n + (n * n * 5u8).sqrt()) / 2u8
}

/// The move to a losing pair, unless this is one.
pub(super) fn winning_option(state: &State) -> Option<State> {
    let turned = state[0] > state[1];
    let (small, large) = (&state[usize::from(turned)], &state[usize::from(!turned)]);
    let level = golden(&(large - small));
    let mut pair = match level.cmp(small) {
        std::cmp::Ordering::Equal => return None,
        std::cmp::Ordering::Less => [level.clone(), level + large - small],
        std::cmp::Ordering::Greater => {
            // With m = ⌊n/φ⌋, n is ⌊(m + 1)φ⌋, or else the larger heap of the pair whose smaller heap is m.
            let below = golden(small) - small;
            let is_lower = golden(&(&below + 1u8)) == *small;
            [small.clone(), if is_lower { small + below + 1u8 } else { below }]
        }
    };
    pair.rotate_left(turned.into());
    Some(pair.into_iter().collect())
}

/// The invariant at work on these heaps, in words.
pub fn beatty_lines(state: &State) -> Vec<String> {
    let gap = (&state[0]).max(&state[1]) - (&state[0]).min(&state[1]);
    vec![
        "The losing pairs are ⌊dφ⌋ and ⌊dφ⌋ + d, where φ is the golden ratio.".into(),
        format!("With the difference d = {gap}, they are {} and {}.", golden(&gap), golden(&gap) + &gap),
        winning_option(state).map_or("So the starter loses.".into(), |to| {
            format!("So the starter wins, by {}.", Wythoff.move_name(state, Player::Left, &to))
        }),
        "The winner always leaves such a pair, and no move joins two of them.".into(),
    ]
}

impl General for Wythoff {
    fn label(&self) -> &str {
        "wythoff"
    }

    fn spell(&self, state: &State) -> String {
        state.iter().join(" ")
    }

    fn diagram(&self, state: &State) -> String {
        super::game::draw(state)
    }

    fn piles(&self) -> Option<Piles> {
        Some(Piles::Fixed)
    }

    fn options<'a>(&'a self, state: &'a State, _: Player) -> Options<'a> {
        let counts = |heap: &BigUint| 1..=u64::try_from(heap).unwrap_or(u64::MAX);
        let (a, b) = (&state[0], &state[1]);
        let first = counts(a).map(move |count| [a - count, b.clone()]);
        let second = counts(b).map(move |count| [a.clone(), b - count]);
        let both = counts(a.min(b)).map(move |count| [a - count, b - count]);
        Box::new(first.chain(second).chain(both).map(State::from_iter))
    }

    fn mobility(&self, state: &State, _: Player) -> u64 {
        (&state[0] + &state[1] + (&state[0]).min(&state[1])).try_into().unwrap_or(u64::MAX)
    }

    fn move_name(&self, from: &State, _: Player, to: &State) -> String {
        format!("{}->{}", from.iter().format(","), to.iter().format(","))
    }

    /// The heaps before the arrow may be left out.
    fn read_move(&self, state: &State, _: Player, name: &str) -> Option<State> {
        let to = name.strip_prefix(&format!("{}->", state.iter().format(","))).unwrap_or(name);
        let (a, b) = to.split_once(',')?;
        let to: [BigUint; 2] = [a.parse().ok()?, b.parse().ok()?];
        let [a, b] = [state[0].checked_sub(&to[0])?, state[1].checked_sub(&to[1])?];
        (a.is_zero() != b.is_zero() || a == b && !a.is_zero()).then(|| to.into_iter().collect())
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn entropy(&self, state: &State) -> u32 {
        (state[0].bits() + state[1].bits()) as u32
    }

    fn longest_play(&self, state: &State) -> Option<u64> {
        (&state[0] + &state[1]).try_into().ok()
    }

    fn nimbers(self: Arc<Self>, budget: &Budget) -> Option<Box<dyn Nimbers>> {
        Some(Box::new(super::wythoff_table::Cells::new(budget)))
    }

    fn decide(&self, state: &State, _: Player, _: &Budget) -> Limited<Option<Decision>> {
        let option = winning_option(state);
        Ok(Some(Decision { wins: option.is_some(), option, lemma: "beatty", witness: Vec::new() }))
    }
}
