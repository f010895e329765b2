//! The outcomes and the values of all heaps in a partizan subtraction game.

use std::time::Duration;

use bouton_core::base::{Budget, Error, Limit, Limited, Settings, Source, quoted};
use bouton_core::game::{Claim, Head, Term};
use bouton_core::proof::{Draft, Lemma, word};
use bouton_core::solver::Solver;
use bouton_core::state::Numbers;
use bouton_core::value::{Style, Value, Writer};
use bouton_games::heaps::octal::Period;
use bouton_games::heaps::partizan::{OutcomeTable, PartizanRule, Recurrence, ValueTable};

use super::run::{Run, Winners};
use super::template::Template;
use super::{Family, FindFamily, MOST_LISTED, USUAL_END, Values, Worth};
use crate::catalogue;
use crate::position::Position;
use crate::proof::{Proof, Statement, confirm};

/// The most values that a table lists.
const MOST_VALUES: usize = 1001;

/// What follows the word `subtraction`, if that has two sets.
pub(super) fn sets(text: &str) -> Option<&str> {
    let (name, sets) = text.trim().split_once(char::is_whitespace)?;
    (name.eq_ignore_ascii_case("subtraction") && sets.contains('|')).then_some(sets)
}

impl FindFamily<'_> {
    pub(super) fn of_subtraction(
        &self,
        sets: &str,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<Family, Error> {
        let source = Source { file: None, text: self.text };
        let (rule, rest) = PartizanRule::read(source, sets)?;
        if !rest.is_empty() {
            let mistake = source.mistake(rest, format!("{} follows the rule", quoted(rest)));
            return Err(mistake.help("a sequence takes no heap: give the largest by `--to 200`").into());
        }
        if self.misere {
            let heaps = Template::new(&format!("{rule} N")).expect("it has an N");
            return self.clone().from(self.from.unwrap_or(0)).of_members(&heaps, settings, budget);
        }
        let (from, to) = self.range(0, USUAL_END, MOST_LISTED)?;
        let outcomes = outcomes(&rule, to, budget)?;
        let term = rule.term();
        let mut head = Head::new(std::slice::from_ref(&term), false);
        head.position = rule.to_string();
        let mut solver = catalogue::solver(&head, settings.proof.is_some(), budget)?;
        let table = ValueTable::find(&mut solver, &rule)?;
        let values = values(&mut solver, &table, from, to)?;
        let mut proof = None;
        if let Some(format) = settings.proof {
            let mut claims = vec![outcomes.claim()];
            solver.log().prove(Draft::default().word(word::PERIOD).uses(Lemma::Window))?;
            prove_values(&mut solver, &term, &table, to, &mut claims)?;
            let lines: String = claims.iter().map(|claim| format!("claim {claim}\n")).collect();
            let text = head.to_string().replacen("\nruleset ", &format!("\n{lines}ruleset "), 1);
            let checked = Proof::check(solver.into_log().finish(&text)?, &[], format, budget)?;
            let statements: Vec<_> = claims.into_iter().map(Statement::new).collect();
            confirm(checked.report(), &head.position, "normal", &statements)?;
            proof = Some(checked);
        }
        Ok(Family {
            name: head.position,
            index: "heap",
            misere: false,
            from,
            to,
            outcomes,
            values: Some(values),
            stopped: None,
            proof,
            time: Duration::ZERO,
        })
    }
}

fn outcomes(rule: &PartizanRule, to: u64, budget: &Budget) -> Limited<Run<Option<Winners>>> {
    let table = OutcomeTable::find(&rule.sets, usize::MAX, budget)?;
    let mut items: Vec<_> = table.outcomes().map(|outcome| Some(outcome.into())).collect();
    let period = table.start.map(|start| Period { start, length: items.len() - start, proved: true });
    if period.is_none() {
        items.truncate(usize::try_from(to).unwrap_or(usize::MAX).saturating_add(1));
    }
    Ok(Run { from: 0, items, period })
}

/// The values of the heaps of the table, as far as they are known and can be written.
fn values(solver: &mut Solver, table: &ValueTable, from: u64, to: u64) -> Limited<Values> {
    let mut listed = Vec::new();
    for heap in (from..=to).take(MOST_VALUES) {
        let value = table.value(solver.algebra(), &heap.into());
        match value.and_then(|value| value.map(|value| worth(solver, value)).transpose()) {
            Ok(Some(worth)) => listed.push(worth),
            Ok(None) | Err(Limit::Depth | Limit::Length | Limit::Number) => break,
            Err(limit) => return Err(limit),
        }
    }
    let period =
        table.recurrence.map(|Recurrence { start, length, .. }| Period { start, length, proved: true });
    let saltus = table.recurrence.map_or(Value::ZERO, |recurrence| recurrence.saltus);
    Ok(Values { listed, period, saltus: worth(solver, saltus)?.text })
}

fn worth(solver: &mut Solver, value: Value) -> Limited<Worth> {
    let mean = Some(solver.algebra().mast(value)?.0.approximate());
    Ok(Worth { text: Writer::new(solver.algebra()).short(value, Style::Text)?, mean })
}

/// Claims the recurrence and the values that it starts from; or else the values as far as `to`.
fn prove_values(
    solver: &mut Solver,
    rule: &Term,
    table: &ValueTable,
    to: u64,
    claims: &mut Vec<String>,
) -> Limited<()> {
    let mut count = table.values.len().min(usize::try_from(to).unwrap_or(usize::MAX).saturating_add(1));
    if let Some(Recurrence { start, length, saltus, step }) = table.recurrence {
        let saltus = Writer::new(solver.algebra()).form(saltus)?;
        claims.push(format!("values period {length} from {start} saltus {saltus}"));
        solver.log().prove(Draft::default().needs(step).word(word::PERIOD))?;
        count = start + length;
    }
    for heap in 0..count {
        let heap = Position::of_terms(vec![rule.in_state(Numbers::from_iter([heap]))]);
        let (value, argument) = solver.value(&heap.terms)?;
        let value = Writer::new(solver.algebra()).form(value)?;
        claims.push(Claim::Value { value, of: Some(heap.to_string()) }.to_string());
        solver.log().prove(&argument)?;
    }
    Ok(())
}
