//! Wythoff's game, solved by its Beatty sequences.

mod beatty;
mod table;

use std::ops::ControlFlow;
use std::sync::Arc;

use bouton_core::base::{Budget, Limited, Player, Source};
use bouton_core::diagram::{Diagram, Gesture, Motion};
use bouton_core::game::{
    About, Checkable, Decision, Edit, Editor, Explanation, Game, Invariant, Nimbers, Term, Tools,
};
use bouton_core::proof::Lemma;
use bouton_core::state::{Numbers, State};
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{CheckedSub, Zero};

use crate::kit::piles::{from_either_end, taken_spots};
use crate::kit::{Entry, HEAP_TOOLS, Terms, edited_heaps, natural};
use beatty::{golden, winning_option};
pub use table::{Cells, MOST_CELLS};

pub const ENTRY: Entry =
    Entry { name: "wythoff", read, examples: &["3 4", "2 1", "0 3"], showcase: Some("9 6") };

#[derive(Debug)]
struct Wythoff;

fn read(source: Source, _: &str, text: &str) -> Terms {
    let state: Numbers = text.split_whitespace().map(|heap| natural(source, heap)).try_collect()?;
    if state.len() != 2 {
        return Err(source.mistake(text, "Wythoff's game has two heaps").help("try `wythoff 10 6`"));
    }
    Ok(vec![term(state)])
}

pub fn term(state: Numbers) -> Term {
    Term::new(Wythoff, state)
}

impl Game for Wythoff {
    type State = Numbers;
    /// The heaps that it leaves.
    type Move = Numbers;

    fn name(&self) -> &str {
        ENTRY.name
    }

    fn moves(
        &self,
        state: &Numbers,
        _: Player,
        mut visit: impl FnMut(Self::Move, Numbers) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let counts = |heap: &BigUint| 1..=u64::try_from(heap).unwrap_or(u64::MAX);
        let a = &state[0];
        let b = &state[1];
        let first = counts(a).map(move |count| [a - count, b.clone()]);
        let second = counts(b).map(move |count| [a.clone(), b - count]);
        let both = counts(a.min(b)).map(move |count| [a - count, b - count]);
        first
            .chain(second)
            .chain(both)
            .map(Numbers::from_iter)
            .try_for_each(|option| visit(option.clone(), option))
    }

    fn move_name(&self, from: &Numbers, to: &Numbers) -> String {
        format!("{}->{}", from.iter().format(","), to.iter().format(","))
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn mobility(&self, state: &Numbers, _: Player) -> u64 {
        (&state[0] + &state[1] + (&state[0]).min(&state[1])).try_into().unwrap_or(u64::MAX)
    }

    /// The heaps before the arrow may be left out.
    fn read_move(&self, state: &Numbers, _: Player, name: &str) -> Option<(Numbers, Numbers)> {
        let to = name.strip_prefix(&format!("{}->", state.iter().format(","))).unwrap_or(name);
        let (a, b) = to.split_once(',')?;
        let to: [BigUint; 2] = [a.parse().ok()?, b.parse().ok()?];
        let [a, b] = [state[0].checked_sub(&to[0])?, state[1].checked_sub(&to[1])?];
        let legal = a.is_zero() != b.is_zero() || a == b && !a.is_zero();
        let option = Numbers::from_iter(to);
        legal.then(|| (option.clone(), option))
    }

    fn diagram(&self, state: &Numbers) -> Diagram<'_> {
        Diagram::Heaps(state.to_vec())
    }

    fn gesture(&self, from: &Numbers, to: &Numbers) -> Option<Gesture> {
        let changed = (0..2).filter(|&heap| from[heap] != to[heap]);
        let taken: Vec<_> = changed.map(|heap| taken_spots(from, heap, &to[heap])).collect::<Option<_>>()?;
        let ways = from_either_end(taken.first()?[0], taken.last()?[0]);
        Some(Gesture { motion: Motion::Take, covers: taken.concat(), ways })
    }

    fn about(&self) -> About {
        About::new("Wythoff’s game", "Take any number from one heap, or the same number from both.")
    }
}

impl Checkable for Wythoff {
    fn spell(&self, state: &Numbers) -> String {
        state.iter().join(" ")
    }

    fn entropy(&self, state: &Numbers) -> u32 {
        (state[0].bits() + state[1].bits()) as u32
    }

    fn longest_play(&self, state: &Numbers) -> Option<u64> {
        (&state[0] + &state[1]).try_into().ok()
    }

    fn move_to(&self, _: &Numbers, _: Player, to: &Numbers) -> Option<Numbers> {
        Some(to.clone())
    }

    fn nimbers(self: Arc<Self>, budget: &Budget) -> Option<Box<dyn Nimbers>> {
        Some(Box::new(Cells::new(budget)))
    }

    fn invariant(&self) -> Option<&dyn Invariant> {
        Some(self)
    }

    fn editor(&self) -> Option<&dyn Editor> {
        Some(self)
    }
}

impl Invariant for Wythoff {
    fn decide(&self, state: &Numbers, _: Player, _: &Budget) -> Limited<Option<Decision>> {
        let option = winning_option(state);
        Ok(Some(Decision { wins: option.is_some(), option, lemma: Lemma::Beatty, witness: Vec::new() }))
    }

    fn explain(&self, state: &Numbers, _: Player, _: &Decision, _: bool) -> Explanation<'_> {
        let gap = (&state[0]).max(&state[1]) - (&state[0]).min(&state[1]);
        let lines = vec![
            "The losing pairs are ⌊dφ⌋ and ⌊dφ⌋ + d, where φ is the golden ratio.".into(),
            format!("With the difference d = {gap}, they are {} and {}.", golden(&gap), golden(&gap) + &gap),
            winning_option(state).map_or("So the starter loses.".into(), |to| {
                format!("So the starter wins, by {}.", self.move_name(state, &to))
            }),
            "The winner always leaves such a pair, and no move joins two of them.".into(),
        ];
        Explanation { kind: None, lines, data: Vec::new() }
    }
}

impl Editor for Wythoff {
    fn tools(&self) -> Tools {
        Tools { sizes: &[], ..HEAP_TOOLS }
    }

    fn edited(&self, at: &State, edit: Edit) -> Vec<String> {
        edited_heaps(at.numbers(), edit)
    }
}
