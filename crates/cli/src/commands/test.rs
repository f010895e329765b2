//! `bouton test`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bouton::{Batch, TestCase};
use serde_json::{Value, json};

use crate::batch::keep;
use crate::output::{Failure, count, print};
use crate::parallel::in_order;
use crate::work::Work;

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 nothing failed; 1 an answer is not the one expected; 2 bad input; 3 a limit was reached."
)]
pub struct Arguments {
    /// Test files of MCGS, or folders to search for files that end in .test
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    work: Work,
}

/// What can come of a case, each with its exit status. `solved` is for a case that expects nothing.
const RESULTS: [(&str, u8); 7] = [
    ("passed", 0),
    ("failed", 1),
    ("solved", 0),
    ("skipped", 0),
    ("rejected", 1),
    ("error", 2),
    ("unknown", 3),
];

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        let mut cases = Vec::new();
        for file in self.files.iter().map(|path| files(path)).collect::<Result<Vec<_>, _>>()?.concat() {
            cases.extend(TestCase::read(&file)?.into_iter().map(|case| (file.display().to_string(), case)));
        }
        if cases.is_empty() {
            return Err(Failure::Input(format!("there are no test cases in {}", self.files[0].display())));
        }
        let batch = self.work.batch();
        let folder = self.work.proof_folder()?;
        let results = in_order((1..).zip(cases), self.work.threads(), move |(number, (file, case))| {
            let mut entry = json!({ "file": file, "line": case.line(), "command": case.command() });
            let (result, detail) =
                run(&case, &batch, &mut entry, |proof| keep(folder.as_ref(), number, proof));
            (result, detail, entry)
        });
        let mut counts = BTreeMap::<&str, u64>::new();
        let mut lacking = BTreeMap::<String, u64>::new();
        let mut entries = Vec::new();
        for (result, detail, mut entry) in results {
            *counts.entry(result).or_default() += 1;
            if result == "skipped" {
                *lacking.entry(detail.clone()).or_default() += 1;
            }
            if json {
                entry["result"] = result.into();
                entry[if matches!(result, "passed" | "failed" | "solved") { "found" } else { "reason" }] =
                    detail.into();
                entries.push(entry);
            } else {
                print(&line(result, &detail, &entry))?;
            }
        }
        let tally = RESULTS.map(|(result, _)| (result, counts.get(result).copied().unwrap_or(0)));
        if json {
            let mut object: Value = tally.into_iter().collect();
            object["cases"] = entries.into();
            print(&object.to_string())?;
        } else {
            print(&self.summary(&tally, &lacking))?;
        }
        let statuses = RESULTS.iter().filter(|(result, status)| *status > 0 && counts.contains_key(result));
        statuses.map(|&(_, status)| status).min().map_or(Ok(()), |status| Err(Failure::Reported(status)))
    }

    fn summary(&self, tally: &[(&str, u64)], lacking: &BTreeMap<String, u64>) -> String {
        let shown = tally.iter().enumerate().filter(|&(index, &(_, cases))| index < 2 || cases > 0);
        let shown: Vec<String> = shown.map(|(_, (result, cases))| format!("{cases} {result}")).collect();
        let mut text =
            format!("\n{}: {}.", count(tally.iter().map(|entry| entry.1).sum(), "case"), shown.join(", "));
        for (what, &cases) in lacking {
            text += &format!("\nSkipped {}: Bouton lacks {what}.", count(cases, "case"));
        }
        if tally[..3].iter().any(|entry| entry.1 > 0) {
            text += "\n";
            text += &if self.work.proves() {
                "Each answer was proved, and its proof checked.".into()
            } else {
                self.work.describe(None)
            };
        }
        text
    }
}

/// One of `RESULTS`, and the answer or the reason why there is none.
fn run(
    case: &TestCase,
    batch: &Batch,
    entry: &mut Value,
    keep: impl Fn(Option<&bouton::Proof>) -> Result<(), bouton::Error>,
) -> (&'static str, String) {
    match case.position() {
        Ok(position) => entry["position"] = position.to_string().into(),
        Err(lacking) => return ("skipped", lacking.into()),
    }
    match case.run(batch).and_then(|result| keep(result.proof()).map(|()| result)) {
        Ok(result) => {
            entry["checked"] = result.proof().is_some().into();
            if result.proof().is_some_and(|proof| proof.verified().is_some()) {
                entry["verified"] = true.into();
            }
            (
                result.passed().map_or("solved", |passed| if passed { "passed" } else { "failed" }),
                result.found().into(),
            )
        }
        Err(error @ (bouton::Error::Unknown(_) | bouton::Error::Uncovered(_))) => {
            ("unknown", error.to_string())
        }
        Err(error @ bouton::Error::Rejected(_)) => ("rejected", error.to_string()),
        Err(error) => ("error", error.to_string()),
    }
}

fn line(result: &str, detail: &str, entry: &Value) -> String {
    let text = |field: &str| entry[field].as_str().unwrap_or_default();
    let case = format!("{} {{{}}}", text("position"), text("command"));
    let (result, detail) = match result {
        "passed" => (result, String::new()),
        "failed" => ("FAILED", format!(": the answer is {detail}")),
        "skipped" => (result, format!(": Bouton lacks {detail}")),
        _ => (result, format!(": {detail}")),
    };
    format!("{result:<8} {}:{}  {}{detail}", text("file"), entry["line"], case.trim_start())
}

/// A file, or the test files under a folder in the order of their names.
fn files(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let listed = path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut listed: Vec<PathBuf> = listed.map_err(|error| super::unreadable(path, &error))?;
    let is_test = |path: &Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("test"));
    listed.retain(|path| if path.is_dir() { !path.is_symlink() } else { is_test(path) });
    listed.sort();
    Ok(listed.iter().map(|path| files(path)).collect::<Result<Vec<_>, _>>()?.concat())
}
