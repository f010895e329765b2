//! The values and temperatures of all Domineering boards within a size, as one checked table, against the crate `cgt`.

use std::path::Path;

use serde_json::Value;

use crate::board::spell_out;
use crate::measure::{self, Call, Run};
use crate::peers::CGT_TABLE;
use crate::{Options, Result, parity};

const SIZES: [&str; 3] = ["4x4", "4x5", "3x7"];
const TABLE: &str = "value --threads 1 --format";

fn call(words: &str, input: &str) -> Call {
    Call { arguments: words.split(' ').map(String::from).collect(), input: input.into() }
}

fn output(run: &Run) -> Result<&str> {
    run.output.as_deref().ok_or_else(|| "a run reached the cap".into())
}

/// The temperature and the value of each line, which must have been checked.
fn evaluated(options: &Options, lines: &str) -> Result<Vec<[String; 2]>> {
    let run = measure::run(&options.bouton, &call(&format!("{TABLE} jsonl"), lines), options.cap)?;
    let row = |line: &str| {
        let row: Value = line.parse().ok().filter(|row: &Value| row["checked"] == true)?;
        Some([row["temperature"].as_str()?.into(), row["value"].as_str()?.into()])
    };
    output(&run)?.lines().map(|line| row(line).ok_or_else(|| format!("no checked row: {line}"))).collect()
}

/// The peer's seconds, if it agrees on every board. A value has many spellings, so `bouton` reads the peer's, untimed.
fn race(options: &Options, peer: &Path, lines: &str) -> Result<f64> {
    let boards = lines.lines().filter_map(|line| line.split(' ').nth(1));
    let input: String = boards.map(|board| spell_out(board, ['.', '.']) + "\n").collect();
    let run = parity::median(options, peer, &Call { arguments: Vec::new(), input }, options.cap)?;
    let theirs: Vec<(&str, &str)> = output(&run)?.lines().filter_map(|line| line.split_once('\t')).collect();
    let values: String = theirs.iter().map(|(_, value)| format!("{value}\n")).collect();
    let respelt = evaluated(options, &values)?;
    let ours = evaluated(options, lines)?;
    if theirs.len() != ours.len() {
        return Err(format!("the peer answered {} boards of {}", theirs.len(), ours.len()));
    }
    for (index, line) in lines.lines().enumerate() {
        if [theirs[index].0, &respelt[index][1]] != ours[index] {
            return Err(format!("on {line} the peer says {:?}, and bouton {:?}", theirs[index], ours[index]));
        }
    }
    Ok(run.cpu_seconds)
}

fn row(options: &Options, size: &str, peer: Option<&Path>) -> Result<String> {
    let time =
        |words: &str, input: &str| parity::median(options, &options.bouton, &call(words, input), options.cap);
    let listed = time(&format!("list domineering {size}"), "")?;
    let lines = output(&listed)?;
    let bare = time(&format!("{TABLE} csv --no-proof"), lines)?;
    let checked = time(&format!("{TABLE} csv"), lines)?;
    output(&bare).and(output(&checked))?;
    let compared = match peer.map(|peer| race(options, peer, lines)).transpose()? {
        Some(seconds) => format!("{seconds:.3} | {:.1}", seconds / checked.cpu_seconds),
        None => " | ".into(),
    };
    let [listing, bare, checked] = [&listed, &bare, &checked].map(|run| run.cpu_seconds);
    Ok(format!(
        "| {size} | {} | {listing:.3} | {bare:.3} | {checked:.3} | {compared} |",
        lines.lines().count()
    ))
}

/// Prints a row for each size.
pub fn run(options: &Options) -> Result<()> {
    let peer = CGT_TABLE.find();
    println!("| within | boards | `list` | no proof | checked | `cgt` | ratio |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for size in SIZES {
        if options.filters.is_empty() || options.filters.iter().any(|part| size.contains(part)) {
            println!("{}", row(options, size, peer.as_deref().ok().filter(|_| !options.no_peers))?);
        }
    }
    if let Err(missing) = peer {
        println!("\n{missing}");
    }
    Ok(())
}
