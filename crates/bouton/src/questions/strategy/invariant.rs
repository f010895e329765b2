//! Invariants: short reasons for a win that make its tree needless.

use std::fmt;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::position::Position;
use bouton_core::base::{Budget, Limited, Player};
use bouton_core::game::Term;
use bouton_core::solver::Mirrored;
use bouton_core::value::NimSum;

/// Binary columns are shown for at most this many heaps, of at most this many digits.
const MOST_HEAPS: usize = 64;
const MOST_DIGITS: u64 = 256;

/// A property that the winner can always restore and the loser always breaks. It prints as its arithmetic on
/// the position, in a few lines.
#[derive(Clone, Debug)]
pub struct Invariant {
    name: &'static str,
    lines: Vec<String>,
}

impl Invariant {
    /// The name of the checker's lemma that states it, such as `nim-sum`, `mirror` or `matching`.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The invariant by which [`Solve`](crate::questions::solve::Solve) proves this position, if there is one.
    pub(super) fn of(
        position: &Position,
        starter: Player,
        misere: bool,
        budget: &Budget,
    ) -> Limited<Option<Invariant>> {
        if let Some(sum) = NimSum::of(position.terms.iter().map(Term::heap)) {
            return Ok(Some(nim(position, &sum, starter, misere)));
        }
        if !misere && let Some(invariant) = certified(position, starter, budget)? {
            return Ok(Some(invariant));
        }
        if misere || position.has_goal() || !position.always_ends() {
            return Ok(None);
        }
        mirror(position, starter, budget)?
            .map_or_else(|| nim_values(position, budget), |found| Ok(Some(found)))
    }
}

impl fmt::Display for Invariant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.lines.iter().format("\n").fmt(f)
    }
}

/// The invariant of a game's own, such as a matching.
fn certified(position: &Position, starter: Player, budget: &Budget) -> Limited<Option<Invariant>> {
    let [Term::Game { rules, state, .. }] = &position.terms[..] else { return Ok(None) };
    let Some(invariant) = rules.invariant() else { return Ok(None) };
    let Some(decision) = invariant.decide(state.numbers(), starter, budget)? else { return Ok(None) };
    let lines =
        invariant.explain(state.numbers(), starter.swapped_if(!decision.wins), &decision, false).lines;
    Ok(Some(Invariant { name: decision.lemma.name(), lines }))
}

fn nim(position: &Position, sum: &NimSum, starter: Player, misere: bool) -> Invariant {
    let heaps = position.terms.iter().filter_map(Term::heap).collect_vec();
    let largest = heaps.iter().copied().max().unwrap_or(&BigUint::ZERO);
    let mut lines = Vec::new();
    if heaps.len() <= MOST_HEAPS && largest.bits() <= MOST_DIGITS {
        let width = largest.to_string().len().max("nim-sum".len());
        let digits = largest.bits().max(1) as usize;
        let columns = |size: &BigUint| format!("{size:0digits$b}").chars().join(" ");
        lines.extend(heaps.iter().map(|heap| format!("{heap:>width$}  {}", columns(heap))));
        lines.push(format!("{:width$}  {}", "", "-".repeat(2 * digits - 1)));
        lines.push(format!("{:>width$}  {}  = {}", "nim-sum", columns(&sum.total), sum.total));
    }
    let zero = sum.total.bits() == 0;
    let fact = match (misere && largest.bits() < 2, zero) {
        (true, true) => "No heap is above 1, and an even number are left",
        (true, false) => "No heap is above 1, and an odd number are left",
        (false, true) => "The nim-sum is 0",
        (false, false) => "The nim-sum is not 0",
    };
    let winning =
        heaps.iter().enumerate().find_map(|(term, heap)| Some((term, sum.winning_size(heap, misere)?)));
    lines.push(match winning {
        Some((term, size)) => {
            let played = position.make_move(starter, term, 0, Term::Heap(size));
            format!("{fact}, so the starter wins, by {}.", played.name())
        }
        None if sum.mover_wins(misere) => format!("{fact}, so the starter wins, having no move."),
        None => format!("{fact}, so the starter loses."),
    });
    lines.push(match misere {
        true => "The winner leaves a nim-sum of 0 while a heap is above 1, and then an odd number of heaps."
            .into(),
        false => "The winner always leaves a nim-sum of 0, and no move from there keeps it.".into(),
    });
    Invariant { name: if misere { "misere-nim" } else { "nim-sum" }, lines }
}

/// For sums of heaps and of terms whose nim values a lemma gives.
fn nim_values(position: &Position, budget: &Budget) -> Limited<Option<Invariant>> {
    let mut lines = Vec::new();
    let mut total = BigUint::ZERO;
    for term in &position.terms {
        let Term::Game { rules, state, .. } = term else {
            let Some(size) = term.heap() else { return Ok(None) };
            lines.push(format!("nim {size} is worth *{size}"));
            total ^= size;
            continue;
        };
        let Some(mut lemma) = rules.nimbers(budget) else { return Ok(None) };
        for summand in rules.summands(state) {
            let Some(nimber) = lemma.nimber(summand.state.numbers())? else { return Ok(None) };
            lines.push(format!(
                "{} is worth *{nimber}",
                bouton_core::base::abridged(&rules.written(&summand.state), 60)
            ));
            total ^= BigUint::from(nimber);
        }
    }
    lines.truncate(if lines.len() > MOST_HEAPS { 0 } else { MOST_HEAPS });
    let verdict = if total.bits() == 0 { "loses" } else { "wins" };
    lines.push(format!("The nim-sum of the values is {total}, so the starter {verdict}."));
    lines.push("The winner always leaves a nim-sum of 0, and no move from there keeps it.".into());
    Ok(Some(Invariant { name: "nim-sum", lines }))
}

fn mirror(position: &Position, starter: Player, budget: &Budget) -> Limited<Option<Invariant>> {
    let sum = position.seen_by(starter);
    let mut meter = budget.meter();
    let mut lines = Vec::new();
    let mut mirrored = Mirrored::of(&sum);
    if let Some(choice) = mirrored.opening(&sum, || meter.tick())? {
        let played = position.nth_move(starter, (choice.term, choice.index))?;
        lines.push(format!("The starter plays {}, and is then the second player.", played.name()));
        mirrored = Mirrored::of(&choice.reply_to(&sum));
    }
    let several = mirrored.maps.len() + mirrored.pairs > 1;
    for (count, map) in mirrored.maps.iter().sorted().dedup_with_count() {
        let subject = match count {
            1 if several => "One region is its own image".into(),
            1 => "The board is its own image".into(),
            _ => format!("{count} regions are their own images"),
        };
        lines.push(format!("{subject} under {map}, and no move can meet its own image."));
    }
    match mirrored.pairs {
        0 => {}
        1 => lines.push("Two parts are each other's negatives: G and -G.".into()),
        pairs => lines.push(format!("{} parts make {pairs} pairs of negatives: G and -G.", 2 * pairs)),
    }
    lines.push("The second player answers each move with its image, and so has the last move.".into());
    Ok(mirrored.is_whole().then_some(Invariant { name: "mirror", lines }))
}
