//! `bouton sequence`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use bouton::{Count, Family, FindFamily, FindSequence, Finding, HeapRule, Proof, Sequence, WythoffTable};

use crate::files::{Files, LabelFlags};
use crate::output::{Failure, count, note, print, time, written};
use crate::parallel::in_order;
use crate::work::Work;
use crate::{arguments, batch};

const RULE_HELP: &str = "Rules:
  octal 0.77      subtraction 1,3,4      grundy      wythoff
  kayles          dawsons-kayles         dawsons-chess
A sweep, one line a code:
  0.77 0.07 0.6   'octal 0.???'
Families, with a theorem for every N:
  'domineering 3xN'      'subtraction 1,3|2,3'
and member by member:
  'clobber (xo)^N'       'toads T.^NF'      '@my.rules 2xN'";

#[derive(clap::Args)]
#[command(after_help = RULE_HELP)]
pub struct Arguments {
    /// The rule, without heaps; a position with N for a number; or several octal codes, in which `?` is any digit. With none, or `-`, each line of
    /// standard input is a rule, and is answered by a line of JSON
    rule: Vec<String>,
    /// The largest heap or N, such as 5000, 1e6 or 2^20 [default: 1000; for wythoff, 20; for a family, 12, or 100
    /// if it has a theorem]
    #[arg(long, value_name = "N", value_parser = heap)]
    to: Option<u64>,
    /// Leave out the values
    #[arg(long)]
    summary: bool,
    /// Write the values (.csv, .json, or .txt for an OEIS b-file) or a plot (.svg, .tikz, .tex); may be repeated
    #[arg(long, short, value_name = "FILE")]
    output: Vec<PathBuf>,
    #[command(flatten)]
    labels: LabelFlags,
    #[command(flatten)]
    family: FamilyFlags,
    #[command(flatten)]
    work: Work,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Families")]
struct FamilyFlags {
    /// The first N [default: 1, or heap 0]
    #[arg(long, value_name = "N", value_parser = heap)]
    from: Option<u64>,
    /// Find the value of each member too
    #[arg(long)]
    values: bool,
    /// The player who has no move wins
    #[arg(long, conflicts_with = "values")]
    misere: bool,
    /// How long one member is searched before it counts as out of reach [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds)]
    each: Option<Duration>,
}

pub fn heap(text: &str) -> Result<u64, String> {
    let text = text.trim().replace([',', '_'], "");
    let number = |text: &str| match text.bytes().all(|byte| byte.is_ascii_digit()) && !text.is_empty() {
        true => Ok(text.parse::<u64>().ok()),
        false => Err("expected a whole number, 0 or more, such as 5000, 1e6 or 2^20"),
    };
    let power = |base: Option<u64>, power: Option<u64>| base?.checked_pow(power?.try_into().ok()?);
    let heap = match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => power(number(base)?, number(exponent)?),
        (_, Some((factor, zeros))) => {
            number(factor)?.zip(power(Some(10), number(zeros)?)).and_then(|(a, b)| a.checked_mul(b))
        }
        _ => number(&text)?,
    };
    heap.ok_or("so many heaps do not fit in memory; `value RULE N` finds one heap by the period".into())
}

fn grouped(number: u64) -> String {
    format!("{:#}", Count::from(number))
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        let text = arguments::joined(&self.rule);
        let to = self.to.unwrap_or(1000);
        let summary = self.summary;
        if FindFamily::takes(&text) {
            return self.family(&text, json);
        }
        if self.family != FamilyFlags::default() {
            return Err(Failure::Input(
                "--from, --values, --misere and --each are for a family: a position with N in it, such as `kayles N`"
                    .into(),
            ));
        }
        if text.eq_ignore_ascii_case("wythoff") {
            return self.wythoff(json);
        }
        let rules = if batch::is_asked_for(&self.rule) { Vec::new() } else { HeapRule::sweep(&text)? };
        match &rules[..] {
            [rule] => self.one(FindSequence::new(rule, to).summary(summary), json),
            _ if !self.output.is_empty() => {
                Err(Failure::Input("--output takes one rule, not a sweep".into()))
            }
            [] if self.rule.is_empty() && io::IsTerminal::is_terminal(&io::stdin()) => Err(Failure::Input(
                "no rule: give one, as in `octal 0.77`, or one a line on standard input".into(),
            )),
            [] => batch::run(&self.rule, &self.work, move |batch, line| {
                batch.sequence(&FindSequence::new(&line.parse()?, to).summary(summary))
            }),
            _ => self.sweep(rules, to, json),
        }
    }

    /// Starts the work on one rule, and gives the files to write.
    fn start<F: Finding>(&self) -> Result<Files, Failure> {
        self.work.start();
        self.work.protect(&[], &self.output)?;
        Ok(Files::open::<F>(&self.output)?)
    }

    /// The values are left out if they go to a file.
    fn describe(
        &self,
        title: String,
        table: impl Fn() -> String,
        facts: &str,
        proof: Option<&Proof>,
        took: Duration,
    ) -> String {
        let table = if self.summary || !self.output.is_empty() { String::new() } else { table() + "\n\n" };
        format!("{title}\n\n{table}{facts}\n\n{}\n{} in all.", self.work.describe(proof), time(took))
    }

    fn one(&self, question: FindSequence, json: bool) -> Result<(), Failure> {
        let files = self.start::<Sequence>()?;
        let sequence = self.work.find(|settings| question.run(settings))?;
        let to = grouped(sequence.to());
        let (largest, first) = sequence.largest();
        let facts = format!(
            "Heap {to} is worth {}. The largest value is {largest}, first at heap {}.\n{}.",
            sequence.last(),
            grouped(first),
            period(&sequence),
        );
        let title = format!("{}: the nim values of heaps 0 to {to}", sequence.name());
        print(&match json {
            true => sequence.to_json(),
            false => self.describe(title, || sequence.table(), &facts, sequence.proof(), sequence.time()),
        })?;
        Ok(files.write(&sequence, self.labels)?)
    }

    fn family(&self, text: &str, json: bool) -> Result<(), Failure> {
        self.work.start();
        self.work.protect(&FindFamily::new(text).files(), &self.output)?;
        let files = Files::open::<Family>(&self.output)?;
        let FamilyFlags { from, values, misere, each } = self.family;
        let question = FindFamily::new(text).from(from).to(self.to).values(values).misere(misere);
        let question = each.into_iter().fold(question, FindFamily::each);
        let family = self.work.find(|settings| question.run(settings))?;
        let facts = family.findings().join("\n");
        print(&match json {
            true => family.to_json(),
            false => self.describe(family.title(), || family.table(), &facts, family.proof(), family.time()),
        })?;
        Ok(files.write(&family, self.labels)?)
    }

    fn wythoff(&self, json: bool) -> Result<(), Failure> {
        let files = self.start::<WythoffTable>()?;
        let to = self.to.unwrap_or(20);
        let table = self.work.find(|settings| WythoffTable::find(to, settings))?;
        let title = format!("wythoff: the nim values of two heaps from 0 to {}", grouped(to));
        let facts = format!("Two heaps of {} are worth {}.", grouped(to), table.value(to, to).unwrap_or(0));
        print(&match json {
            true => table.to_json(self.summary),
            false => self.describe(title, || table.table(), &facts, table.proof(), table.time()),
        })?;
        Ok(files.write(&table, self.labels)?)
    }

    fn sweep(&self, rules: Vec<HeapRule>, to: u64, json: bool) -> Result<(), Failure> {
        let batch = self.work.batch();
        let folder = self.work.proof_folder()?;
        let total = rules.len() as u64;
        let width = rules.iter().map(|rule| rule.to_string().len()).max().unwrap_or(0);
        let summary = self.summary || !json;
        let results =
            in_order((1..).zip(rules), self.work.threads(), move |(number, rule): (u64, HeapRule)| {
                let line =
                    batch.sequence(&FindSequence::new(&rule, to).summary(summary)).and_then(|sequence| {
                        batch::keep(folder.as_ref(), number, sequence.proof())?;
                        let checked = if sequence.proof().is_some() { "checked" } else { "not checked" };
                        let words = format!(
                            "largest value {:<4} {}; {checked}",
                            sequence.largest().0,
                            period(&sequence)
                        );
                        Ok(if json {
                            sequence.to_json()
                        } else {
                            format!("{:width$}  {words}", rule.to_string())
                        })
                    });
                (rule.to_string(), line.map_err(Failure::from))
            });
        let mut statuses = Vec::new();
        for (rule, line) in results {
            let line = line.unwrap_or_else(|failure| {
                let (status, text, mut object) = failure.parts();
                statuses.push(status);
                object["rule"] = rule.as_str().into();
                if json { object.to_string() } else { format!("{rule:width$}  {}", text.replace('\n', "; ")) }
            });
            if let failed @ Err(_) = writeln!(io::stdout(), "{line}") {
                return written(failed);
            }
        }
        let Some(&status) = statuses.iter().min() else { return Ok(()) };
        note(&format!("{} of {} had no answer", statuses.len(), count(total, "code")));
        Err(Failure::Reported(status))
    }
}

fn period(sequence: &Sequence) -> String {
    let Some(period) = sequence.period() else { return "No period is seen".into() };
    let how = if period.is_proved() { "proved for all heaps" } else { "only observed, which proves nothing" };
    format!("Period {} from heap {}: {how}", grouped(period.length()), grouped(period.start()))
}
