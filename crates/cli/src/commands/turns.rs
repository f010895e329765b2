//! `bouton turns`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bouton::{ComparedTurns, Count, CountTurns, Finding, Player, Position, Settings, Tally, Turns};

use super::solve::outcome;
use crate::arguments;
use crate::files::{Files, LabelFlags};
use crate::output::{Failure, MISERE, count, ends, heading, print, time, with_unchecked};
use crate::work::Work;

#[derive(clap::Args)]
#[command(after_help = arguments::POSITION_HELP)]
pub struct Arguments {
    /// The position. To compare several, quote each, or put `vs` between them
    #[arg(required = true)]
    position: Vec<String>,
    /// The player who has no move wins
    #[arg(long)]
    misere: bool,
    /// Write a chart (.svg, .tikz, .tex) or a table (.csv, .json)
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    labels: LabelFlags,
    #[command(flatten)]
    work: Work,
}

/// Words are one position if they can be read as one, and otherwise one each. The files that were read come too.
fn positions(words: &[String]) -> Result<(Vec<Position>, Vec<PathBuf>), bouton::Error> {
    let mut read = Vec::new();
    for words in words.split(|word| word == "vs") {
        let alone = |word| arguments::position_and_files(std::slice::from_ref(word));
        let is_list = || {
            words.len() > 1
                && alone(&words[0]).is_ok()
                && words.iter().all(|word| !["+", "-"].contains(&word.trim()))
        };
        match arguments::position_and_files(words) {
            Ok(position) => read.push(position),
            Err(_) if is_list() => read.extend(words.iter().map(alone).collect::<Result<Vec<_>, _>>()?),
            Err(error) => return Err(error),
        }
    }
    let (positions, files): (Vec<_>, Vec<_>) = read.into_iter().unzip();
    Ok((positions, files.concat()))
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        self.work.start();
        let (positions, inputs) = positions(&self.position)?;
        self.work.protect(&inputs, &self.output)?;
        if positions.len() > 1 && self.work.proof_file().is_some() {
            return Err(Failure::Input(
                "a proof is about one position, so --proof cannot keep a comparison".into(),
            ));
        }
        let files = Files::open::<Turns>(&self.output)?;
        if let ([position], false) = (&positions[..], json) {
            print(&heading(position, self.misere))?;
        }
        let take = |settings: &Settings| {
            let count = |position| CountTurns::new(position).misere(self.misere).run(settings);
            positions.iter().map(count).collect::<Result<_, _>>().map(ComparedTurns)
        };
        let found = self.work.find(take)?;
        print(&match &found.0[..] {
            _ if json => found.to_json(),
            [census] => self.describe(census),
            censuses => compare(&positions, censuses),
        })?;
        let say = |path: &Path, _| format!("The census is in {}.", path.display());
        Ok(files.write_with(|format| found.render(format, &self.labels.view()), say)?)
    }

    fn describe(&self, census: &Turns) -> String {
        let total = census.total();
        let kind = |name: &str, part, meaning: &str| {
            vec![name.into(), grouped(part), share(part, &total), meaning.into()]
        };
        let mut kinds = vec![
            kind("none", total.none(), "no move"),
            kind("forced", total.forced(), "one move"),
            kind("settled", total.settled(), "several moves, one verdict"),
            kind("  all winning", total.all_winning(), ""),
        ];
        let all_losing = kind("  all losing", total.all_losing(), "");
        let mut moves = String::new();
        if census.can_draw() {
            kinds.extend([
                kind("  all drawing", total.all_drawing(), ""),
                all_losing,
                kind("deciding", total.deciding(), "several verdicts"),
                kind("  win at stake", total.win_at_stake(), "some moves win, and some do not"),
                kind("  draw at stake", total.draw_at_stake(), "some moves draw, and the rest lose"),
            ]);
            let [winning, drawing, losing] = census.moves().map(grouped);
            moves = format!("Moves: {winning} winning, {drawing} drawing, {losing} losing.\n");
        } else {
            kinds.extend([all_losing, kind("deciding", total.deciding(), "some moves win and some lose")]);
        }
        let (settled_titles, settled) = settled_columns(census.can_draw());
        let by_move = census.by_move().iter().zip(1..).map(|(tally, number)| {
            let first = vec![number, tally.turns(), tally.none(), tally.forced()];
            [first, settled(tally), vec![tally.deciding()]].concat().into_iter().map(grouped).collect()
        });
        let titles = cells(&format!("move,turns,none,forced,{settled_titles},deciding"));
        format!(
            "{}\n\n{}\n{}\n\n{moves}Longest line: {}.\nDeciding depth: {} on one line.\n\n\
             Forced runs\n  to a choice  {}\n  to the end   {}\n{}\n\n\
             By the earliest move at which a turn arises\n{}\n\n{}\n\
             The proof is of the outcome; the census is computed, not checked. {} in all.",
            result(census),
            count(total.turns(), "turn"),
            table(&kinds, &[0, 3]),
            count(census.longest_line().into(), "move"),
            count(census.deciding_depth().into(), "deciding turn"),
            runs(census.runs_to_choice()),
            runs(census.runs_to_end()),
            finding(census),
            table(&[titles].into_iter().chain(by_move).collect::<Vec<_>>(), &[]),
            self.work.describe_answer(census.answer()),
            time(census.time()),
        )
    }
}

/// The titles of the columns of settled turns, and their counts in a tally.
fn settled_columns(can_draw: bool) -> (&'static str, fn(&Tally) -> Vec<u64>) {
    if can_draw {
        ("all winning,all drawing,all losing", |it| vec![it.all_winning(), it.all_drawing(), it.all_losing()])
    } else {
        ("all winning,all losing", |it| vec![it.all_winning(), it.all_losing()])
    }
}

/// Who wins when Left starts, and when Right does.
fn winners(census: &Turns) -> [Option<Player>; 2] {
    Player::BOTH.map(|starter| census.answer().verdict(starter).and_then(|verdict| verdict.winner()))
}

fn result(census: &Turns) -> String {
    if let Some(class) = census.answer().outcome() {
        return outcome(class);
    }
    match winners(census) {
        [None, None] => "It is a draw, whoever starts.".into(),
        [left, right] => format!("If Left starts, {}. If Right starts, {}.", ends(left), ends(right)),
    }
}

/// The outcome class, or where a draw leaves none, the result for each starter.
fn short_result(census: &Turns) -> String {
    match (census.answer().outcome(), winners(census)) {
        (Some(class), _) => class.to_string(),
        (None, [None, None]) => "draw".into(),
        (None, winners) => winners.map(Player::or_draw).join("/"),
    }
}

fn compare(positions: &[Position], censuses: &[Turns]) -> String {
    let mut kinds = vec![cells("position,outcome,turns,none,,forced,,settled,,deciding,")];
    let (titles, settled) = settled_columns(censuses.iter().any(Turns::can_draw));
    let mut lines =
        vec![cells(&format!("position,{titles},longest line,deciding depth,runs to a choice,odd"))];
    let all_misere = censuses.iter().all(|census| census.answer().is_misere());
    for (position, census) in positions.iter().zip(censuses) {
        let total = census.total();
        let play = if census.answer().is_misere() && !all_misere { MISERE } else { "" };
        let name = position.title() + play;
        let parts = [total.none(), total.forced(), total.settled(), total.deciding()];
        let parts = parts.into_iter().flat_map(|part| [grouped(part), share(part, &total)]);
        kinds.push(
            [name.clone(), short_result(census), grouped(total.turns())].into_iter().chain(parts).collect(),
        );
        let depths = [census.longest_line(), census.deciding_depth()].map(u64::from);
        let counts = [&settled(&total)[..], &depths, &parity(census)].concat();
        lines.push([name].into_iter().chain(counts.into_iter().map(grouped)).collect());
    }
    let checked = match censuses[0].answer().proof() {
        Some(_) => "Each outcome is proved, and its proof checked; the censuses are computed, not checked.",
        None => "Not checked: no proof was written (--no-proof).",
    };
    let mut operations: Vec<&str> =
        positions.iter().flat_map(Position::unchecked_operations).copied().collect();
    operations.sort_unstable();
    operations.dedup();
    let checked = with_unchecked(checked.into(), &operations);
    let play = if all_misere { MISERE } else { "" };
    format!("Turns compared{play}\n\n{}\n\n{}\n\n{checked}", table(&kinds, &[0]), table(&lines, &[0]))
}

/// How many forced runs lead to a choice, and how many of them are of odd length.
fn parity(census: &Turns) -> [u64; 2] {
    let runs = census.runs_to_choice();
    [runs.values().sum(), runs.iter().filter(|(length, _)| *length % 2 == 1).map(|(_, count)| count).sum()]
}

fn finding(census: &Turns) -> String {
    match parity(census) {
        [0, _] => "No forced run leads to a choice, so dropping the forced turns changes no chooser.".into(),
        [_, 0] => "Every run to a choice is even, so dropping the forced turns changes no chooser.".into(),
        [all, odd] => format!(
            "Of odd length: {} of {} to a choice. Dropping such a run hands the choice to the other player.",
            grouped(odd),
            count(all, "run")
        ),
    }
}

fn runs(runs: &BTreeMap<u32, u64>) -> String {
    let listed: Vec<String> =
        runs.iter().map(|(length, &count)| format!("{} of length {length}", grouped(count))).collect();
    if listed.is_empty() { "none".into() } else { listed.join(", ") }
}

fn grouped(count: u64) -> String {
    format!("{:#}", Count::from(count))
}

fn share(part: u64, total: &Tally) -> String {
    format!("{:.1}%", 100.0 * part as f64 / total.turns() as f64)
}

fn cells(headings: &str) -> Vec<String> {
    headings.split(',').map(String::from).collect()
}

/// Rows in columns, which are set to the right unless they are among `words`.
fn table(rows: &[Vec<String>], words: &[usize]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(80);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if words.contains(&column) { format!("  {cell:width$}") } else { format!("  {cell:>width$}") }
        });
        cells.collect::<String>().trim_end().to_string()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
