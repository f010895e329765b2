//! Heaps under a rule, as one term. A state lists the heaps: after a move, from the largest.

use std::ops::ControlFlow;
use std::sync::Arc;

use bouton_core::base::{Budget, Player, Source, abridged};
use bouton_core::diagram::{Diagram, Gesture};
use bouton_core::game::{About, Checkable, Edit, Editor, Game, Nimbers, Summand, Term, Tools};
use bouton_core::state::{Numbers, State};
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{CheckedSub, Zero};

use super::gesture::{changes, gesture};
use super::rule::{HeapRule, NONE, ONE, TWO};
use super::table::{Table, replaced, sizes};
use crate::kit::{HEAP_TOOLS, Terms, edited_heaps, natural};

#[derive(Debug)]
struct Heaps {
    rule: HeapRule,
}

/// Reads the rule that opens with `name`, and its heaps.
pub fn read(source: Source, name: &str, text: &str) -> Terms {
    let (rule, heaps) = HeapRule::read(source, name, text)?;
    if heaps.is_empty() {
        let help = format!("try `{rule} 10 7`, or `sequence` for all heaps at once");
        return Err(source.mistake(heaps, "the heaps are missing").help(help));
    }
    let state = heaps.split_whitespace().map(|heap| natural(source, heap)).try_collect()?;
    Ok(vec![term(rule, state)])
}

pub fn term(rule: HeapRule, state: Numbers) -> Term {
    Term::new(Heaps { rule }, state)
}

/// The rule and the heaps of a term, if it is such a game.
pub fn heaps_of(term: &Term) -> Option<(&HeapRule, &Numbers)> {
    term.downcast::<Heaps>().map(|(game, _, heaps)| (&game.rule, heaps))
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

impl Game for Heaps {
    type State = Numbers;
    /// The heaps that it leaves.
    type Move = Numbers;

    fn name(&self) -> &str {
        self.rule.label.split(' ').next().unwrap_or_default()
    }

    fn moves(
        &self,
        state: &Numbers,
        _: Player,
        mut visit: impl FnMut(Self::Move, Numbers) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for heap in sizes(state) {
            for (rest, whole, splits) in self.rests(heap) {
                for part in u64::from(!whole)..=splits {
                    let option = replaced(state, heap, [&rest - part, part.into()]);
                    visit(option.clone(), option)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn move_name(&self, from: &Numbers, to: &Numbers) -> String {
        let [gone, left] = changes(from, to).map(|heaps| heaps.iter().join("+"));
        format!("{gone}->{}", if left.is_empty() { "0" } else { &left })
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn mobility(&self, state: &Numbers, _: Player) -> u64 {
        let rests = sizes(state).flat_map(|heap| self.rests(heap));
        rests.fold(0, |count: u64, (_, whole, splits)| {
            count.saturating_add(splits).saturating_add(whole.into())
        })
    }

    fn read_move(&self, state: &Numbers, _: Player, name: &str) -> Option<(Numbers, Numbers)> {
        let (heap, left) = name.split_once("->")?;
        let heap: BigUint = heap.parse().ok().filter(|heap| sizes(state).contains(heap))?;
        let mut left: Vec<BigUint> = left.split(['+', ',']).map(str::parse).try_collect().ok()?;
        left.retain(|part| !part.is_zero());
        let digit = self.rule.digit(heap.checked_sub(&left.iter().sum())?.try_into().ok()?);
        let legal = left.len() <= 2
            && digit >> left.len() & 1 == 1
            && !(self.rule.unequal && left.iter().all_equal());
        let option = legal.then(|| replaced(state, &heap, left))?;
        Some((option.clone(), option))
    }

    fn diagram(&self, state: &Numbers) -> Diagram<'_> {
        Diagram::Heaps(state.to_vec())
    }

    fn gesture(&self, from: &Numbers, to: &Numbers) -> Option<Gesture> {
        gesture(from, to)
    }

    fn about(&self) -> About {
        let code = abridged(&self.rule.label[self.name().len()..], 40);
        match self.name() {
            "kayles" => About::new("Kayles", "Knock down one pin, or two that stand side by side."),
            "dawsons-kayles" => About::new("Dawson’s Kayles", "Knock down two pins that stand side by side."),
            "dawsons-chess" => {
                About::new("Dawson’s chess", "Take a counter, and its neighbours in the row with it.")
            }
            "grundy" => About::new("Grundy’s game", "Split a heap into two of different sizes."),
            "subtraction" => About::new(
                format!("A subtraction game:{code}"),
                "Take from one heap a number of counters that the rule lists.",
            ),
            _ => About::new(
                format!("An octal game:{code}"),
                "Take counters from a heap, and perhaps split the rest, as the code allows.",
            ),
        }
    }
}

impl Checkable for Heaps {
    fn label(&self) -> &str {
        &self.rule.label
    }

    fn spell(&self, state: &Numbers) -> String {
        if state.is_empty() { "0".into() } else { state.iter().join(" ") }
    }

    fn summands(&self, state: &Numbers, visit: impl FnMut(Summand<Numbers>)) {
        self.visit_live(state.iter().map(|heap| Numbers::from_iter([heap.clone()])), visit);
    }

    fn entropy(&self, state: &Numbers) -> u32 {
        state.iter().map(|heap| heap.bits() as u32).max().unwrap_or(0)
    }

    fn longest_play(&self, state: &Numbers) -> Option<u64> {
        u64::try_from(state.iter().sum::<BigUint>()).ok()?.checked_mul(2)
    }

    fn move_to(&self, _: &Numbers, _: Player, to: &Numbers) -> Option<Numbers> {
        Some(to.clone())
    }

    fn nimbers(self: Arc<Self>, budget: &Budget) -> Option<Box<dyn Nimbers>> {
        Some(Box::new(Table::new(&self.rule, budget)))
    }

    fn editor(&self) -> Option<&dyn Editor> {
        Some(self)
    }
}

impl Editor for Heaps {
    fn tools(&self) -> Tools {
        HEAP_TOOLS
    }

    fn edited(&self, at: &State, edit: Edit) -> Vec<String> {
        edited_heaps(at.numbers(), edit)
    }
}
