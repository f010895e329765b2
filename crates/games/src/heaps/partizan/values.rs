//! The values of the heaps, and the period after which each has gained the same game, its saltus.

use bouton_core::base::{Limit, Limited, Player};
use bouton_core::game::Term;
use bouton_core::proof::{Draft, Lemma, StepId};
use bouton_core::solver::Solver;
use bouton_core::state::{Numbers, small};
use bouton_core::value::{Algebra, Value, Writer};
use num_bigint::BigUint;

use super::game::PartizanRule;

pub(super) const REPEATS: u8 = 108;
pub(super) const RECURS: u8 = 109;

/// A period is looked for among so many heaps, and so many more for each counter that a move can take.
const HEAPS: usize = 200;
const HEAPS_A_COUNTER: usize = 30;
const MOST_HEAPS: usize = 1 << 14;

/// The table ends at a value with more nodes than this, or after so much work for one.
const LARGEST: u32 = 5_000;
const ALLOWANCE: u64 = 20_000;

/// The most periods that are taken at once, so that the moves in their saltus are dominated.
const MOST_TIMES: usize = 6;

/// A value that is no atom gets a level of braces from each saltus.
const MOST_GAINS: u32 = 300;

/// From heap `start` on, G(n + length) = G(n) + saltus.
#[derive(Clone, Copy)]
pub struct Recurrence {
    pub start: usize,
    pub length: usize,
    pub saltus: Value,
    /// The step that proves it.
    pub step: StepId,
}

#[derive(Clone)]
pub struct ValueTable {
    /// Those of the heaps from 0, as far as they were worked out.
    pub values: Vec<Value>,
    pub recurrence: Option<Recurrence>,
}

impl ValueTable {
    /// Works out values until they recur, or grow too large.
    pub fn find(solver: &mut Solver, rule: &PartizanRule) -> Limited<ValueTable> {
        let term = rule.term();
        let most = (HEAPS + HEAPS_A_COUNTER * rule.most()).min(MOST_HEAPS);
        let mut values = Vec::new();
        let mut needed = Draft::default();
        let mut next_look = 16;
        while values.len() < most {
            let parts = solver.search.parts.of_terms(&[term.in_state(Numbers::from_iter([values.len()]))])?;
            let value = match parts.first() {
                None => Value::ZERO,
                Some(&part) if solver.search.parts.value_within(part, ALLOWANCE)? => {
                    solver.search.parts.value(part)?
                }
                Some(_) => break,
            };
            if !solver.algebra().is_atom(value) && solver.algebra().size(value) > LARGEST {
                break;
            }
            solver.search.need_values(&mut needed, &parts)?;
            values.push(value);
            if values.len() == next_look {
                next_look += next_look / 4;
                if let Some(recurrence) = prove(solver, rule, &values, &needed)? {
                    return Ok(ValueTable { values, recurrence: Some(recurrence) });
                }
            }
        }
        Ok(ValueTable { recurrence: prove(solver, rule, &values, &needed)?, values })
    }

    /// The value of a heap, if the table holds it or has a recurrence.
    pub fn value(&self, algebra: &mut Algebra, heap: &BigUint) -> Limited<Option<Value>> {
        if let Some(&value) = usize::try_from(heap).ok().and_then(|heap| self.values.get(heap)) {
            return Ok(Some(value));
        }
        let Some(Recurrence { start, length, saltus, .. }) = self.recurrence else { return Ok(None) };
        let past = heap - start;
        let first = self.values[start + small(&(&past % length))];
        let gains = past / length;
        if saltus != Value::ZERO && !algebra.is_atom(first) && gains > MOST_GAINS.into() {
            return Err(Limit::Depth);
        }
        let gain = multiple(algebra, saltus, &gains)?;
        algebra.add(first, gain).map(Some)
    }
}

fn multiple(algebra: &mut Algebra, value: Value, count: &BigUint) -> Limited<Value> {
    let mut total = Value::ZERO;
    for bit in (0..count.bits()).rev().filter(|_| value != Value::ZERO) {
        total = algebra.add(total, total)?;
        if count.bit(bit) {
            total = algebra.add(total, value)?;
        }
    }
    Ok(total)
}

/// The least period that these values prove, with its step. `needed` holds the steps of the values.
fn prove(
    solver: &mut Solver,
    rule: &PartizanRule,
    values: &[Value],
    needed: &Draft,
) -> Limited<Option<Recurrence>> {
    for length in 1..=values.len().saturating_sub(rule.most()) / 2 {
        solver.meter.tick()?;
        let Some((start, saltus)) = seen(solver.algebra(), values, length)? else { continue };
        let settled = start + rule.most();
        for times in (1..=MOST_TIMES).take_while(|times| settled + (times + 1) * length <= values.len()) {
            let whole = multiple(solver.algebra(), saltus, &times.into())?;
            if !is_dominated(solver.algebra(), rule, &values[..settled + times * length], settled, whole)? {
                continue;
            }
            let form = Writer::new(solver.algebra()).form(saltus)?;
            let form = solver.search.literal_step(&form)?;
            let mut step = needed.clone();
            step.word(REPEATS).uses(Lemma::Saltus).with_values();
            write_heaps(&mut step, solver, &rule.term());
            step.number(start).number(length).number(times).form(form);
            return Ok(Some(Recurrence { start, length, saltus, step: solver.log().push(&step)? }));
        }
    }
    Ok(None)
}

/// Writes a term of heaps, as if it were not negated.
pub(super) fn write_heaps(step: &mut Draft, solver: &Solver, term: &Term) {
    let Term::Game { rules, state, .. } = term else { unreachable!("heaps are a game") };
    step.numbers_term(false, solver.search.parts.place(rules), state.numbers());
}

/// The least start from which the values gain one game over this length, and that game. Values are bounded, since
/// both players have moves, so it is infinitesimal.
fn seen(algebra: &mut Algebra, values: &[Value], length: usize) -> Limited<Option<(usize, Value)>> {
    let mut start = values.len() - 1 - length;
    let [early, late] = [values[start], values[start + length]];
    if Player::BOTH.iter().any(|&player| algebra.stop(early, player) != algebra.stop(late, player)) {
        return Ok(None);
    }
    let saltus = if early == late { Value::ZERO } else { algebra.subtract(late, early)? };
    // One such as `*` cancels over twice the length, and a plain period is the better answer.
    let cancels = saltus != Value::ZERO && saltus == saltus.negative();
    if cancels || !algebra.is_atom(saltus) && algebra.size(saltus) > LARGEST / 100 {
        return Ok(None);
    }
    while start > 0 && algebra.add(values[start - 1], saltus)? == values[start - 1 + length] {
        start -= 1;
    }
    Ok(Some((start, saltus)))
}

/// Whether beside each heap from `settled` on, every move in a game is dominated by one in the heap.
fn is_dominated(
    algebra: &mut Algebra,
    rule: &PartizanRule,
    values: &[Value],
    settled: usize,
    game: Value,
) -> Limited<bool> {
    for player in Player::BOTH {
        for option in algebra.options(game, player)? {
            let change = algebra.subtract(option, game)?;
            for heap in settled..values.len() {
                let bar = algebra.add(values[heap], change)?;
                let mut has_better = false;
                for &taken in &rule.sets[player as usize] {
                    let [low, high] = [bar, values[heap - taken]].map(|value| seen_by(player, value));
                    has_better = has_better || algebra.at_most(low, high)?;
                }
                if !has_better {
                    return Ok(false);
                }
            }
        }
    }
    Ok(true)
}

fn seen_by(player: Player, value: Value) -> Value {
    if player == Player::Left { value } else { value.negative() }
}
