//! The Markdown table of results.

use crate::jobs::Job;
use crate::measure::Run;
use crate::race::{Race, capped};

const COLUMNS: [&str; 11] = [
    "job",
    "answer",
    "our seconds",
    "peer seconds",
    "ratio",
    "target",
    "proof steps",
    "proof bytes",
    "check seconds",
    "solve seconds",
    "our peak MiB",
];

/// The titles and the rule under them.
pub fn head() -> String {
    format!("{}\n|---|---|{}", line(&COLUMNS), "--:|".repeat(COLUMNS.len() - 2))
}

/// The row of a job that ran. What was not measured is left empty.
pub fn row(job: &Job, race: &Race) -> String {
    let ours = Time::of(&race.ours);
    let theirs = Time::of(&race.theirs);
    let proofs = &race.proofs;
    let peak = race.ours.iter().map(|run| run.peak_bytes).max();
    let cells: [Option<String>; COLUMNS.len()] = [
        Some(job.name.clone()),
        race.answer.as_ref().map(|answer| shortened(answer).replace('|', "\\|")),
        ours.map(Time::show),
        theirs.map(Time::show),
        ours.zip(theirs).and_then(|(ours, theirs)| ratio(ours, theirs)),
        job.target.map(|target| target.to_string()),
        proofs.first().map(|proof| proof.steps.to_string()),
        proofs.first().map(|proof| proof.bytes.to_string()),
        median(proofs.iter().map(|proof| proof.check_seconds)).map(figure),
        median(proofs.iter().map(|proof| proof.solve_seconds)).map(figure),
        peak.map(|bytes| bytes.div_ceil(1 << 20).to_string()),
    ];
    line(&cells.each_ref().map(|cell| cell.as_deref().unwrap_or("")))
}

/// The row of a job that gave no result that can be trusted.
pub fn failed_row(job: &Job) -> String {
    let mut cells = [""; COLUMNS.len()];
    cells[..2].copy_from_slice(&[&job.name, "FAILED"]);
    line(&cells)
}

fn shortened(answer: &str) -> String {
    if answer.len() <= 24 { answer.into() } else { format!("({} characters)", answer.len()) }
}

fn line(cells: &[&str]) -> String {
    format!("| {} |", cells.join(" | "))
}

/// The median CPU time of one side: only a lower bound, if a run was capped.
#[derive(Clone, Copy)]
struct Time {
    seconds: f64,
    capped: bool,
}

impl Time {
    fn of(runs: &[Run]) -> Option<Self> {
        let seconds = median(runs.iter().map(|run| run.cpu_seconds))?;
        Some(Self { seconds, capped: capped(runs) })
    }

    fn show(self) -> String {
        let sign = if self.capped { "> " } else { "" };
        format!("{sign}{}", figure(self.seconds))
    }
}

fn ratio(ours: Time, theirs: Time) -> Option<String> {
    let sign = match (ours.capped, theirs.capped) {
        (false, false) => "",
        (false, true) => "> ",
        (true, false) => "< ",
        (true, true) => return None,
    };
    Some(format!("{sign}{}", figure(theirs.seconds / ours.seconds)))
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let last = values.len().checked_sub(1)?;
    Some(values[last / 2].midpoint(values[last.div_ceil(2)]))
}

/// About three significant digits, and at most four decimals.
fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0, 0.1].iter().filter(|&&step| value < step).count();
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn medians() {
        assert_eq!(median([9.0, 1.0, 2.0].into_iter()), Some(2.0));
        assert_eq!(median([3.0, 1.0].into_iter()), Some(2.0));
        assert_eq!(median([].into_iter()), None);
    }

    #[test]
    fn a_capped_side_makes_the_ratio_a_bound() {
        let time = |seconds, capped| Time { seconds, capped };
        assert_eq!(ratio(time(2.0, false), time(5.0, false)).unwrap(), "2.50");
        assert_eq!(ratio(time(2.0, false), time(60.0, true)).unwrap(), "> 30.0");
        assert_eq!(ratio(time(60.0, true), time(30.0, false)).unwrap(), "< 0.500");
        assert_eq!(ratio(time(60.0, true), time(60.0, true)), None);
    }
}
