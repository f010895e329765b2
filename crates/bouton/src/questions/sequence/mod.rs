//! The question "what is each heap worth?", from a rule to checked values and their period.

mod export;
mod family;
mod listed;
mod plot;
mod wythoff;

use std::time::Duration;

use num_bigint::BigUint;

use crate::position::Position;
use crate::proof::Proof;
use bouton_core::base::{BadInput, Budget, Error, Limited, Player, Settings};
use bouton_core::game::{Claim, Head, Nimbers, Term};
use bouton_core::proof::{Draft, Leaf, Log, Reason};
use bouton_core::state::Numbers;
use bouton_core::value::{Atom, Form};
use bouton_games::heaps::octal::{self, HeapRule, Period, Table};
pub use family::{Family, FindFamily};
pub use wythoff::WythoffTable;

/// About the most bytes that a heap takes: in the table and the search for a period, and with a proof.
const BYTES_A_HEAP: [u64; 2] = [4, 8];

/// A summary of more heaps than fit in memory is given if so many prove a period.
const QUICK_TRY: usize = 1 << 14;

/// Asks for the nim values of the heaps from 0 to some size, and whether they repeat.
///
/// ```
/// use bouton::{FindSequence, Settings};
///
/// let sequence = FindSequence::new(&"kayles".parse()?, 1000).run(&Settings::new())?;
/// let period = sequence.period().unwrap();
/// assert_eq!((period.start(), period.length(), period.is_proved()), (71, 12, true));
/// assert_eq!(sequence.value(27), Some(8));
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FindSequence<'a> {
    rule: &'a HeapRule,
    to: u64,
    summary: bool,
}

/// The answer to [`FindSequence`].
#[derive(Clone, Debug)]
pub struct Sequence {
    pub(super) name: String,
    pub(super) rule: Option<HeapRule>,
    /// Whether the heaps are positions of a game graph, which the rule only matches.
    pub(super) is_listed: bool,
    pub(super) to: usize,
    pub(super) summary: bool,
    /// All the values, or those that prove the period.
    pub(super) values: Vec<u16>,
    pub(super) period: Option<Period>,
    proof: Option<Proof>,
    time: Duration,
}

impl<'a> FindSequence<'a> {
    /// The question about the heaps up to `to`. No larger heap is worked out, not even to prove a period.
    pub fn new(rule: &'a HeapRule, to: u64) -> Self {
        FindSequence { rule, to, summary: false }
    }

    /// Leaves the values out of the JSON.
    pub fn summary(self, summary: bool) -> Self {
        FindSequence { summary, ..self }
    }

    /// Finds the values and, unless the settings say otherwise, has the proof checked.
    pub fn run(&self, settings: &Settings) -> Result<Sequence, Error> {
        settings.run(|budget| self.within(settings, budget))
    }

    pub(crate) fn within(&self, settings: &Settings, budget: &Budget) -> Result<Sequence, Error> {
        let mut table = Table::new(self.rule, budget);
        let to = usize::try_from(self.to).unwrap_or(usize::MAX);
        let room = settings.memory / BYTES_A_HEAP[usize::from(settings.proof.is_some())];
        if self.to >= room {
            table.grow(if self.summary { QUICK_TRY.min(room as usize) } else { 0 })?;
            if table.proved().is_none() {
                let mistake = format!("the heaps up to {} do not fit in memory, which holds {room}", self.to);
                let help = format!(
                    "ask for fewer or allow more memory; `value {} N` finds one heap by the period",
                    self.rule
                );
                return Err(BadInput::new(mistake).help(help).into());
            }
        }
        table.grow(to.saturating_add(1))?;
        table.look()?;
        let binary = settings.proof.map(|_| self.prove(&mut table, to, budget)).transpose()?;
        let period = table.period;
        let values = table.into_values();
        let mut kept = budget.meter();
        kept.charge(size_of_val(&values[..]) * if binary.is_some() { 2 } else { 1 })?;
        let proof =
            binary.zip(settings.proof).map(|(binary, format)| Proof::check(binary, &[], format, budget));
        Sequence {
            name: self.rule.to_string(),
            rule: Some(self.rule.clone()),
            is_listed: false,
            to,
            summary: self.summary,
            period: period.filter(|period| period.is_evident(values.len())),
            values,
            proof: proof.transpose()?,
            time: budget.elapsed(),
        }
        .confirmed()
    }

    /// The binary proof of the period, if there is one, and of the last value, which rests on all the others.
    fn prove(&self, table: &mut Table, to: usize, budget: &Budget) -> Limited<Vec<u8>> {
        let state = Numbers::from_iter([to]);
        let term = octal::term(self.rule.clone(), state.clone());
        let mut log = Log::new(true, budget);
        let mut head = Head::new(std::slice::from_ref(&term), false);
        head.position = self.rule.to_string();
        if let Some(Period { start, length, .. }) = table.proved() {
            let step = table.step(usize::MAX, 0, &mut log)?;
            log.prove(Draft::default().needs(step).by_period())?;
            head.claims.push(Claim::Period { start, length });
        }
        let mut argument = Draft::default();
        argument.needs(table.step(to.saturating_add(1), 0, &mut log)?);
        prove_value(table, &term, argument, &mut head, &mut log)?;
        log.finish(&head)
    }
}

/// Claims the value of a term of one summand, whose rules are the only ones of the head.
fn prove_value(
    nimbers: &mut dyn Nimbers,
    term: &Term,
    mut argument: Draft,
    head: &mut Head,
    log: &mut Log,
) -> Limited<()> {
    let Term::Game { state, .. } = term else { unreachable!("only games have such lemmas") };
    let state = state.numbers();
    let value = Atom::nimber(BigUint::from(nimbers.nimber(state)?.expect("its table has been made")));
    if term.mobility(Player::Left) > 0 {
        let mut step = Draft::default();
        step.nimber().numbers_term(false, 0, state).form(log.push(Draft::default().atom(&value))?);
        nimbers.justify(state, 0, &mut step, log)?;
        argument.needs(log.push(&step)?);
    }
    let written = Position::of_terms(vec![term.clone()]).to_string();
    let of = Some(written).filter(|written| *written != head.position);
    head.claims.push(Claim::Value { value: Form::Atom(value), of });
    log.prove(argument.reason(Reason::Leaf(Leaf::Values)))
}

impl Sequence {
    /// Fails unless the checker reported the last value, and any period that is said to be proved.
    fn confirmed(self) -> Result<Sequence, Error> {
        if let Some(proof) = &self.proof {
            proof.confirm_nimbers([self.last().into()])?;
            if let Some(Period { start, length, proved: true }) = self.period {
                let reported = proof.report().claims().first().map(String::as_str);
                crate::proof::agree(Some(&format!("period {length} from {start}")), reported)?;
            }
        }
        Ok(self)
    }

    /// The sequence of a game of which nothing is known beyond these values, so that no period is proved.
    pub(crate) fn observed(
        name: &str,
        values: Vec<u16>,
        rule: Option<HeapRule>,
        proof: Option<Proof>,
        budget: &Budget,
    ) -> Sequence {
        let takes_nothing = HeapRule { label: String::new(), takes: Vec::new(), unequal: false };
        let period = Period { proved: false, ..Period::of(&values, &takes_nothing) };
        Sequence {
            name: name.into(),
            rule,
            is_listed: true,
            to: values.len() - 1,
            summary: false,
            period: Some(period).filter(|period| period.is_evident(values.len())),
            values,
            proof,
            time: budget.elapsed(),
        }
    }

    /// What the game is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The rule that it is about; for a game graph, the one that gives its heaps just their moves, if any does.
    pub fn rule(&self) -> Option<&HeapRule> {
        self.rule.as_ref()
    }

    /// The largest heap that was asked for.
    pub fn to(&self) -> u64 {
        self.to as u64
    }

    /// The nim value of a heap, if it was asked for or a proved period gives it.
    pub fn value(&self, heap: u64) -> Option<u32> {
        let proved = self.period.is_some_and(|period| period.proved);
        let heap = usize::try_from(heap).ok().filter(|&heap| proved || heap <= self.to)?;
        Some(Period::look_up(self.period, &self.values, heap).into())
    }

    /// The values of the heaps from 0 to the largest that was asked for.
    pub fn values(&self) -> impl Iterator<Item = u32> {
        (0..=self.to).map(|heap| Period::look_up(self.period, &self.values, heap).into())
    }

    /// The value of that largest heap.
    pub fn last(&self) -> u32 {
        Period::look_up(self.period, &self.values, self.to).into()
    }

    /// The largest of the values, and the first heap that has it.
    pub fn largest(&self) -> (u32, u64) {
        let largest = self.values.iter().copied().max().unwrap_or(0);
        (largest.into(), self.values.iter().position(|&value| value == largest).unwrap_or(0) as u64)
    }

    /// The period, proved or only observed; none if the last values do not repeat.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The checked proof. It covers every value, and the period if that is proved.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// How long finding the values, writing the proof and checking it took together.
    pub fn time(&self) -> Duration {
        self.time
    }
}
