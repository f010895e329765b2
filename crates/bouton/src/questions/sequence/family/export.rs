//! A family as text and as files.

use std::fmt::Write;

use bouton_core::base::{Error, Outcome, abridged};
use bouton_games::heaps::octal::Period;
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::{Family, Values, plot};
use crate::files::{Format, json};
use crate::picture::Labels;
use crate::proof::Proof;

const ROW: usize = 20;

/// The table in a terminal shows so many characters of a value, and so many values that have no period.
const LONGEST_VALUE: usize = 70;
const MOST_SHOWN: usize = 30;

impl Family {
    /// The kinds of file that [`Family::render`] writes.
    pub const FORMATS: &[Format] = &[Format::Csv, Format::Json, Format::Svg, Format::Tikz, Format::Tex];

    /// What the table holds, as a heading.
    pub fn title(&self) -> String {
        let play = if self.misere { " under misère play" } else { "" };
        format!("{}: who wins{play}, for {} = {} to {}", self.name, self.index, self.from, self.to)
    }

    /// A member's outcome as the table writes it: `L`, `R`, `N` or `P`; `D` for a draw, or such as `L/D` if only one
    /// play is drawn.
    pub fn letter(&self, member: u64) -> Option<String> {
        self.winners(member).map(|winners| winners.to_string())
    }

    /// The last member that a table shows: one round past the start of each period, if they are all proved.
    fn last_shown(&self) -> u64 {
        let end = |period: Option<Period>| {
            let proved = period.filter(|period| period.proved)?;
            Some(proved.start().max(self.from).saturating_add(2 * proved.length()))
        };
        let Some(outcomes) = end(self.period()) else { return self.to };
        let listed = |values: &Values| self.from.saturating_add(values.listed.len().min(MOST_SHOWN) as u64);
        let values = self.values.as_ref().map_or(0, |values| end(values.period).unwrap_or(listed(values)));
        outcomes.max(values).max(self.from.saturating_add(ROW as u64 / 2 - 1)).min(self.to)
    }

    /// The outcomes in rows, or beside the values if there are any. It ends soon after proved periods begin.
    pub fn table(&self) -> String {
        let last = self.last_shown();
        let letter = |member| self.letter(member).unwrap_or("?".into());
        let mut text = String::new();
        if self.values.is_some() {
            let width = last.to_string().len().max(self.index.len());
            let _ = writeln!(text, "{:>width$}  outcome  value", self.index);
            for member in self.from..=last {
                let value = abridged(self.value(member).unwrap_or("?"), LONGEST_VALUE);
                let _ = writeln!(text, "{member:width$}  {:7}  {value}", letter(member));
            }
        } else {
            let widest = (self.from..=last).map(|member| letter(member).len()).max().unwrap_or(0);
            let width = 1 + widest.max(last.to_string().len());
            for row in (self.from..=last).collect_vec().chunks(ROW) {
                let numbers = row.iter().map(|member| format!("{member:width$}")).join("");
                let letters = row.iter().map(|&member| format!("{:>width$}", letter(member))).join("");
                let gap = if text.is_empty() { "" } else { "\n" };
                let _ = writeln!(text, "{gap}{:>7}{numbers}\noutcome{letters}", self.index);
            }
        }
        if last < self.to {
            text.push_str("and so on\n");
        }
        text.trim_end().into()
    }

    /// What is proved and what is only conjectured, a sentence each.
    pub fn findings(&self) -> Vec<String> {
        let mut lines = vec![self.about_outcomes()];
        let exceptions = self.exceptions();
        let start = self.period().map_or(u64::MAX, |period| period.start());
        let once = exceptions.iter().filter(|&&member| member < start).join(", ");
        if !once.is_empty() {
            lines.push(format!("Exceptions, which were out of reach: {} = {once}.", self.index));
        }
        if exceptions.last().is_some_and(|&member| member >= start) {
            lines.push(
                "Each `?` in the period was out of reach, and nothing is said of those members.".into(),
            );
        }
        lines.extend(self.values.as_ref().map(|_| self.about_values()));
        lines.extend(self.stopped().map(|why| format!("The table ends early: {why}.")));
        lines
    }

    /// What opens a statement about all members.
    fn standing(&self, period: Period) -> &'static str {
        match (period.proved, &self.proof) {
            (true, Some(_)) => "Theorem",
            (true, None) => "Not checked",
            (false, _) => "Conjecture, seen in this table and not proved",
        }
    }

    fn about_outcomes(&self) -> String {
        let Some(period) = self.period() else { return "No period is seen in the outcomes.".into() };
        let standing = self.standing(period);
        let Period { start, length, .. } = period;
        let index = self.index;
        let who = match self.winners(period.start()).and_then(|winners| winners.outcome()) {
            Some(Outcome::Left) if length == 1 => "Left wins",
            Some(Outcome::Right) if length == 1 => "Right wins",
            Some(Outcome::Next) if length == 1 => "the first player wins",
            Some(Outcome::Previous) if length == 1 => "the second player wins",
            _ => {
                let cycle = (period.start()..period.start() + period.length()).take(LONGEST_VALUE);
                let cycle = cycle.map(|member| self.letter(member).unwrap_or("?".into())).join(" ");
                let cycle = abridged(&cycle, LONGEST_VALUE);
                return format!(
                    "{standing}: for every {index} from {start} on the outcomes have period {length}: {cycle}."
                );
            }
        };
        format!("{standing}: for every {index} from {start} on, {who}.")
    }

    fn about_values(&self) -> String {
        let Some((period, saltus)) = self.value_period() else {
            return "No period is seen in the values.".into();
        };
        let Period { start, length, .. } = period;
        let opening = format!("{}: for every {} from {start} on", self.standing(period), self.index);
        match saltus {
            "0" => format!("{opening} the values have period {length}."),
            _ => format!(
                "{opening} the values have period {length} and saltus {saltus}: G(n + {length}) = G(n) + {saltus}."
            ),
        }
    }

    /// The text of a file: the table as CSV or JSON, or a plot of it.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        self.render_with(format, Labels::new())
    }

    pub(crate) fn render_with(&self, format: Format, labels: Labels) -> Result<String, Error> {
        match format {
            Format::Json => Ok(self.to_json()),
            Format::Csv => Ok(self.csv()),
            _ => plot::draw(self).with(labels).render(format),
        }
    }

    fn csv(&self) -> String {
        let has_values = self.values.is_some();
        let mut text = format!("{},outcome{}\n", self.index, if has_values { ",value" } else { "" });
        for member in self.from..=self.to {
            let _ = write!(text, "{member},{}", self.letter(member).unwrap_or_default());
            if has_values {
                let _ = write!(text, ",\"{}\"", self.value(member).unwrap_or_default());
            }
            text.push('\n');
        }
        text
    }

    /// The answer as one JSON object.
    pub fn to_json(&self) -> String {
        json::text(self)
    }
}

#[derive(Serialize)]
struct FamilyJson<'a, Outcomes> {
    rule: &'a str,
    play: &'a str,
    from: u64,
    to: u64,
    outcomes: Outcomes,
    period: Option<PeriodJson<'a>>,
    exceptions: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value_period: Option<Option<PeriodJson<'a>>>,
    stopped: Option<&'a str>,
    findings: Vec<String>,
    seconds: f64,
    proof: Option<&'a Proof>,
}

#[derive(Serialize)]
struct PeriodJson<'a> {
    start: u64,
    length: u64,
    proved: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    saltus: Option<&'a str>,
}

impl<'a> PeriodJson<'a> {
    fn new(period: Period, saltus: Option<&'a str>) -> Self {
        PeriodJson { start: period.start(), length: period.length(), proved: period.is_proved(), saltus }
    }
}

impl Serialize for Family {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let values = self.values.as_ref();
        let value_period = self.value_period().map(|(period, saltus)| PeriodJson::new(period, Some(saltus)));
        let json = FamilyJson {
            rule: &self.name,
            play: if self.misere { "misere" } else { "normal" },
            from: self.from,
            to: self.to,
            outcomes: json::List(|| (self.from..=self.to).map(|member| self.letter(member))),
            period: self.period().map(|period| PeriodJson::new(period, None)),
            exceptions: self.exceptions(),
            values: values.map(|values| values.listed.iter().map(|worth| &*worth.text).collect()),
            value_period: values.map(|_| value_period),
            stopped: self.stopped(),
            findings: self.findings(),
            seconds: self.time.as_secs_f64(),
            proof: self.proof(),
        };
        json.serialize(serializer)
    }
}
