//! Large heaps as written games. Where the values recur, each such term is solved as its value.

use bouton_core::base::{Budget, Limited};
use bouton_core::game::Term;
use bouton_core::proof::Draft;
use bouton_core::solver::{Effort, Engine, Moves, Proved, Solver, Step, Tables, choices};
use bouton_core::state::Numbers;
use bouton_core::value::{Form, Value, Writer};
use foldhash::HashMap;

use super::game::{LARGEST_SEARCHED, PartizanRule};
use super::values::{RECURS, ValueTable, write_heaps};

pub struct ByRecurrence;

/// The table of each rule, under its label.
#[derive(Default)]
struct Found(HashMap<String, ValueTable>);

impl Tables for Found {
    fn new(_: &Budget) -> Found {
        Found::default()
    }
}

/// A sum in which some terms have given way to their values.
struct Written {
    sum: Vec<Term>,
    /// The place of each such term, and its form.
    swaps: Vec<(usize, Form)>,
    /// The steps that prove those values.
    needed: Draft,
}

fn table(solver: &mut Solver, rule: &PartizanRule) -> Limited<ValueTable> {
    let label = rule.to_string();
    if let Some(table) = solver.tables::<Found>().0.0.get(&label) {
        return Ok(table.clone());
    }
    let table = ValueTable::find(solver, rule)?;
    solver.tables::<Found>().0.0.insert(label, table.clone());
    Ok(table)
}

/// The value of a term that has a large heap, if the values of its rule recur.
fn value_of(solver: &mut Solver, term: &Term, needed: &mut Draft) -> Limited<Option<Value>> {
    let Some((rule, negated, heaps)) = term.downcast::<PartizanRule>() else { return Ok(None) };
    if heaps.iter().all(|heap| *heap <= LARGEST_SEARCHED.into()) {
        return Ok(None);
    }
    let table = table(solver, rule)?;
    let Some(recurrence) = table.recurrence else { return Ok(None) };
    needed.needs(recurrence.step).with_values();
    let mut total = Value::ZERO;
    for heap in heaps.iter() {
        let value = table.value(solver.algebra(), heap)?.expect("the values recur");
        total = solver.algebra().add(total, value)?;
        if *heap >= table.values.len().into() {
            let form = Writer::new(solver.algebra()).form(value)?;
            let form = solver.search.literal_step(&form)?;
            let mut step = Draft::default();
            step.needs(recurrence.step).word(RECURS);
            write_heaps(&mut step, solver, &term.in_state(Numbers::from_iter([heap.clone()])));
            needed.needs(solver.log().push(step.form(form))?);
        }
    }
    Ok(Some(if negated { total.negative() } else { total }))
}

fn written(solver: &mut Solver, sum: &[Term]) -> Limited<Option<Written>> {
    if !solver.search.is_algebraic() {
        return Ok(None);
    }
    let mut swaps = Vec::new();
    let mut needed = Draft::default();
    for (place, term) in sum.iter().enumerate() {
        if let Some(value) = value_of(solver, term, &mut needed)? {
            swaps.push((place, Writer::new(solver.algebra()).form(value)?));
        }
    }
    if swaps.is_empty() {
        return Ok(None);
    }
    let mut sum = sum.to_vec();
    for (place, form) in &swaps {
        sum[*place] = Term::Form(form.clone());
    }
    Ok(Some(Written { sum, swaps, needed }))
}

/// As [`Solver::value`], for a sum that may hold large heaps.
pub fn value(solver: &mut Solver, sum: &[Term]) -> Limited<(Value, Draft)> {
    let Some(Written { sum, mut needed, .. }) = written(solver, sum)? else { return solver.value(sum) };
    let (value, argument) = solver.value(&sum)?;
    needed.append(&argument);
    Ok((value, needed))
}

impl Engine for ByRecurrence {
    fn step(&self, solver: &mut Solver, sum: &[Term], effort: Effort) -> Limited<Step> {
        let Some(Written { sum, swaps, needed: mut chain }) = written(solver, sum)? else {
            return Ok(Step::Pass);
        };
        let Some(proved) = solver.decide(&sum, effort)? else { return Ok(Step::Open) };
        for (place, form) in swaps {
            // The reasons for a loss are about the negative.
            let form = if proved.wins { form } else { form.negative() };
            chain.swap(place, solver.search.literal_step(&form)?);
        }
        chain.append(&proved.chain);
        Ok(Step::Proved(Proved { wins: proved.wins, chain }))
    }

    fn winning_move(&self, solver: &mut Solver, sum: &[Term]) -> Limited<Moves> {
        if written(solver, sum)?.is_none() {
            return Ok(Moves::Pass);
        }
        Ok(Moves::Among(choices(sum, |_| true)?))
    }
}
