//! Sums of large heaps under one rule, by its misère quotient.

use bouton_core::base::{Budget, Limit, Limited};
use bouton_core::game::Term;
use bouton_core::proof::StepId;
use bouton_core::search::Search;
use bouton_core::solver::{Choice, Effort, Engine, Moves, Proved, Solver, Step, Tables};
use bouton_core::state::Numbers;
use foldhash::HashMap;
use itertools::Itertools;
use num_bigint::BigUint;

use super::finder::{Element, USUAL_ORDER};
use super::of_heaps::HeapQuotient;
use super::steps::by_quotient;
use crate::heaps::octal::{HeapRule, heaps_of, replaced};

/// A sum with no more counters than this is quick to search.
const SMALL: usize = 40;

/// The largest heap that is worked out in the hope of a period: where heaps split, and where they do not.
const LAST_HEAP: [usize; 2] = [1 << 15, 1 << 23];

pub struct ByQuotient;

struct Known {
    quotient: HeapQuotient,
    most_order: usize,
    /// Whether it reached that limit or the one on memory, and so cannot grow.
    is_stopped: bool,
    /// The step that gives it as it now is.
    step: Option<StepId>,
}

/// Under the label of each rule.
struct Quotients(HashMap<String, Known>);

impl Tables for Quotients {
    fn new(_: &Budget) -> Quotients {
        Quotients(HashMap::default())
    }
}

/// A sum of heaps with a quotient that reaches them all.
struct Covered<'a> {
    quotient: &'a HeapQuotient,
    step: StepId,
    /// The heaps of each term.
    terms: Vec<&'a Numbers>,
    image: Element,
}

impl Known {
    fn new(rule: &HeapRule, most_order: usize, budget: &Budget) -> Limited<Known> {
        let quotient = HeapQuotient::new(rule, most_order, budget)?;
        Ok(Known { quotient, most_order, is_stopped: false, step: None })
    }

    /// Goes on towards this heap, and starts again if it had stopped at a lower limit.
    fn reach(&mut self, heap: &BigUint, most_order: usize, budget: &Budget) -> Limited<()> {
        self.grow(heap)?;
        if self.is_stopped && most_order > self.most_order && self.quotient.image(heap).is_none() {
            *self = Known::new(&self.quotient.rule, most_order, budget)?;
            self.grow(heap)?;
        }
        Ok(())
    }

    fn grow(&mut self, heap: &BigUint) -> Limited<()> {
        if self.is_stopped {
            return Ok(());
        }
        let last = LAST_HEAP[usize::from(!self.quotient.rule.can_split())];
        self.step = None;
        let grown = self.quotient.grow(usize::try_from(heap).map_or(last, |heap| heap.min(last)));
        self.is_stopped = grown.is_err();
        match grown {
            Err(Limit::Order | Limit::Memory) => Ok(()),
            other => other,
        }
    }

    fn step(&mut self, place: usize, search: &mut Search) -> Limited<StepId> {
        match self.step {
            Some(step) => Ok(step),
            None => Ok(*self.step.insert(self.quotient.step(place, search)?)),
        }
    }
}

fn covered<'a>(solver: &'a mut Solver, sum: &'a [Term]) -> Limited<Option<Covered<'a>>> {
    let Some(rules) = sum.first().and_then(Term::rules).filter(|_| solver.search.is_misere()) else {
        return Ok(None);
    };
    let Some(found) = sum.iter().map(heaps_of).collect::<Option<Vec<_>>>() else { return Ok(None) };
    let Ok(rule) = found.iter().map(|&(rule, _)| rule).all_equal_value() else { return Ok(None) };
    let terms: Vec<&Numbers> = found.into_iter().map(|(_, heaps)| heaps).collect();
    let heaps = || terms.iter().flat_map(|heaps| heaps.iter());
    let counters = usize::try_from(heaps().sum::<BigUint>()).unwrap_or(usize::MAX);
    // The dearer a search would be, the larger a quotient is worth looking for.
    let most_order = (counters.saturating_mul(counters) / 4).min(USUAL_ORDER);

    let budget = solver.budget().clone();
    let (Quotients(quotients), search) = solver.tables::<Quotients>();
    if counters > SMALL && !quotients.contains_key(&rule.label) {
        quotients.insert(rule.label.clone(), Known::new(rule, most_order, &budget)?);
    }
    let Some(known) = quotients.get_mut(&rule.label) else { return Ok(None) };
    if let Some(largest) =
        heaps().max().filter(|heap| counters > SMALL && known.quotient.image(heap).is_none())
    {
        known.reach(largest, most_order, &budget)?;
    }
    let Some(image) = known.quotient.image_of(heaps()) else { return Ok(None) };
    let step = known.step(search.parts.place(rules), search)?;
    Ok(Some(Covered { quotient: &known.quotient, step, terms, image }))
}

impl Engine for ByQuotient {
    fn step(&self, solver: &mut Solver, sum: &[Term], _: Effort) -> Limited<Step> {
        let Some(Covered { quotient, step, image, .. }) = covered(solver, sum)? else {
            return Ok(Step::Pass);
        };
        Ok(Step::Proved(Proved {
            wins: !quotient.quotient().monoid.is_losing(image),
            chain: by_quotient(step),
        }))
    }

    fn winning_move(&self, solver: &mut Solver, sum: &[Term]) -> Limited<Moves> {
        let Some(Covered { quotient, terms, .. }) = covered(solver, sum)? else { return Ok(Moves::Pass) };
        let monoid = &quotient.quotient().monoid;
        let heaps = (0..).zip(&terms).flat_map(|(term, heaps)| heaps.iter().map(move |heap| (term, heap)));
        let heaps: Vec<(usize, &BigUint)> = heaps.collect();
        let times = |product, heap| monoid.product(quotient.image(heap).expect("it is covered"), product);
        // The images of the heaps that come after each.
        let mut later = vec![0; heaps.len()];
        for place in (1..heaps.len()).rev() {
            later[place - 1] = times(later[place], heaps[place].1);
        }
        let mut earlier = 0;
        for (&(term, heap), later) in heaps.iter().zip(later) {
            if let Some(remains) = quotient.winning_remains(heap, monoid.product(earlier, later)) {
                let option = sum[term].in_state(replaced(terms[term], heap, remains));
                return Ok(Moves::Among(vec![Choice { term, index: 0, option }]));
            }
            earlier = times(earlier, heap);
        }
        Ok(Moves::Among(Vec::new()))
    }
}
