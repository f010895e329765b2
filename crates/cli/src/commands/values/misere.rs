//! What `value` and `compare` do with `--misere`.

use bouton::{
    CompareMisere, EvaluateMisere, Expression, Finding, MisereComparison, MisereValue, Position, abridged,
};

use crate::output::{Failure, MISERE, print, time, with_unchecked};
use crate::work::Work;
use crate::{arguments, batch};

/// A longer form is whole only in the JSON.
const LONGEST_SHOWN: usize = 2000;

pub fn value(words: &[String], work: &Work, json: bool) -> Result<(), Failure> {
    if batch::is_asked_for(words) {
        return batch::run(words, work, |batch, line| {
            batch.evaluate_misere(&EvaluateMisere::new(&line.parse()?))
        });
    }
    work.start();
    let (position, files) = arguments::position_and_files(words)?;
    work.protect(&files, None)?;
    let value = work.find(|settings| EvaluateMisere::new(&position).run(settings))?;
    if json {
        return print(&value.to_json());
    }
    let proof = with_unchecked(work.describe(value.proof()), value.unchecked_operations());
    let title = format!("{} = {}{MISERE}", arguments::joined(words), shown(&value));
    print(&format!("{title}\n\n{}\n\n{proof}\n{} in all.", figures(&value), time(value.time())))
}

pub fn shown(value: &MisereValue) -> String {
    match value.form().len() {
        ..=LONGEST_SHOWN => value.form().into(),
        length => format!("{} ({length} characters, all of which --json gives)", abridged(value.form(), 200)),
    }
}

/// One a line.
pub fn figures(value: &MisereValue) -> String {
    let outcome = crate::commands::solve::outcome(value.outcome());
    let rows = [
        ("outcome", outcome.trim_start_matches("Outcome ").trim_end_matches('.').to_string()),
        ("nim value", value.nim_value().to_string()),
        ("genus", value.genus().into()),
    ];
    rows.map(|(name, figure)| format!("  {name:<14} {figure}")).join("\n")
}

pub fn compared(g: &Expression, h: &Expression, work: &Work) -> Result<MisereComparison, Failure> {
    let first = Position::try_from(g)?;
    let second = Position::try_from(h)?;
    work.find(|settings| CompareMisere::new(&first, &second).run(settings))
}

pub fn compare(g: &Expression, h: &Expression, work: &Work, json: bool) -> Result<(), Failure> {
    let comparison = compared(g, h, work)?;
    if json {
        return print(&comparison.to_json());
    }
    let proof = with_unchecked(work.describe(comparison.proof()), comparison.unchecked_operations());
    print(&format!("{g}  {}  {h}{MISERE}\n{}\n\n{proof}", comparison.relation(), meaning(&comparison)))
}

pub fn meaning(comparison: &MisereComparison) -> &'static str {
    match comparison.is_equal() {
        true => "They are equal: they have the same outcome beside every impartial game.",
        false => "They differ: beside some impartial game they have different outcomes.",
    }
}
