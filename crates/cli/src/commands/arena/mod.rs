//! `bouton arena`.

pub mod synth;

use std::path::{Path, PathBuf};
use std::time::Instant;

use bouton::{Arena, ArenaAnswer, ArenaTurn, Memoryless, Output, Player, SolveArena};
use indicatif::HumanCount;

use crate::files::{Files, LabelFlags, wrote};
use crate::output::{Failure, count, name, print, time};
use crate::work::Work;

const HELP: &str = "The players take turns:   Vertices have owners, and colours:      A parity game:
  left  hub -> a, b         vertex hub left -> a, b {blue}          parity 1;
  right a -> hub            vertex a right {red} -> hub             0 2 0 1;
  right b -> hub            vertex b left -> hub                    1 1 1 0,1;

Conditions: draw, left, right, 'reach(a, b)', 'avoid(a)', 'inf(a) & inf(b)', 'fin(a) | !inf(b)',
'muller {a,hub} {a,b,hub}'. They name colours, or positions if the file has no colours.";

/// The most lines of a table, and the most items of a list, that are printed.
const MOST_SHOWN: usize = 100;

#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Arguments {
    /// An arena file, or a parity game in the format of PGSolver; - reads standard input
    file: PathBuf,
    /// Who wins an endless play, or the goal or the formula that Left wants [default: draw]
    #[arg(long, value_name = "CONDITION")]
    win: Option<String>,
    /// Also find what Left wins with no memory, by exhaustive search
    #[arg(long)]
    memoryless: bool,
    /// Show the rounds of the fixed point
    #[arg(long)]
    explain: bool,
    /// Draw the arena (.svg, .tikz, .tex, .dot) or write the strategies as a table (.csv, .json); may be repeated
    #[arg(long, short, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Draw the product with memory: each pair of position and mover once for each state that reaches it
    #[arg(long, requires = "output")]
    product: bool,
    /// Write the solution of a parity game, as PGSolver and Oink read it
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    labels: LabelFlags,
    #[command(flatten)]
    work: Work,
}

/// What messages call a file.
pub fn file_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// Reads and solves a file under one time limit. `ask` is told whether it is a parity game, and adds to the question.
pub fn solve(
    path: &Path,
    win: Option<&str>,
    work: &Work,
    ask: impl FnOnce(bool, SolveArena) -> Result<SolveArena, Failure>,
) -> Result<ArenaAnswer, Failure> {
    let input = super::open(path)?;
    let started = Instant::now();
    let solve = |settings: &_| {
        let arena = Arena::read(input, &file_name(path), settings)?;
        let is_parity = arena.is_parity();
        match ask(is_parity, win.into_iter().try_fold(SolveArena::new(arena), SolveArena::win)?) {
            Ok(question) => question.run(&work.rest(settings, started)).map(Ok),
            Err(refusal) => Ok(Err(refusal)),
        }
    };
    work.run(solve, |answer| answer.as_ref().ok()?.proof())?
}

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        self.work.start();
        self.work.protect(std::slice::from_ref(&self.file), self.output.iter().chain(&self.solution))?;
        let files = Files::open::<ArenaAnswer>(&self.output)?;
        let solution = self.solution.as_ref().map(Output::new).transpose()?;
        let answer = solve(&self.file, self.win.as_deref(), &self.work, |is_parity, question| {
            if solution.is_some() && !is_parity {
                let why = "--solution is for parity games; --output FILE.csv writes an arena's strategies";
                return Err(Failure::Input(why.into()));
            }
            Ok(question.memoryless(self.memoryless).explain(self.explain))
        })?;
        if let Some(file) = solution {
            file.write(answer.solution().unwrap_or_default().as_bytes())?;
        }
        if !json {
            print(&self.describe(&answer))?;
        }
        files.write_with(|format| answer.render_with(format, self.product, &self.labels.view()), wrote)?;
        if json { print(&answer.to_json()) } else { Ok(()) }
    }

    fn describe(&self, answer: &ArenaAnswer) -> String {
        let unit = Unit::of(answer);
        let mut parts = vec![heading(&self.file, answer)];
        if self.explain {
            let lines = answer.rounds().iter().map(|round| match round.turns() {
                [] => round.title().into(),
                turns => format!("{}: {}", round.title(), unit.list(turns)),
            });
            parts.push(lines.collect::<Vec<_>>().join("\n"));
        }
        let [left, right] = [Player::Left, Player::Right].map(|player| answer.won_by(player));
        if answer.condition() == "parity" {
            let start = answer.start().and_then(|start| {
                Some(format!("\n{} wins from the start, vertex {}.", name(start.winner()?), start.position()))
            });
            let [left, right] = [left, right].map(HumanCount);
            parts.push(format!(
                "Left (Even) wins {left} and Right (Odd) wins {right}, with no memory.{}",
                start.unwrap_or_default()
            ));
        } else {
            let result = |player: Player, won: u64| match answer.memory(player) {
                1 => format!("{} wins {} with no memory", name(player), unit.count(won)),
                states => {
                    format!("{} wins {} with {states} states of memory", name(player), unit.count(won))
                }
            };
            let drawn = answer.turns().len() as u64 - left - right;
            let drawn = if drawn > 0 { format!(" Drawn: {}.", unit.count(drawn)) } else { String::new() };
            parts.push(table(answer));
            parts.push(format!("{}. {}.{drawn}", result(Player::Left, left), result(Player::Right, right)));
        }
        parts.extend(answer.memoryless().map(|found| memoryless(found, unit)));
        parts.push(format!("{}\n{} in all.", self.work.describe(answer.proof()), time(answer.time())));
        parts.join("\n\n")
    }
}

pub fn heading(path: &Path, answer: &ArenaAnswer) -> String {
    let turns = answer.turns().len() as u64;
    let size = if answer.has_owners() { Unit::Vertex.count(turns) } else { count(turns / 2, "position") };
    let condition = answer.condition();
    let endless = match condition.as_str() {
        "parity" => return format!("{}: a parity game with {size}", file_name(path)),
        "draw" => "endless play is a draw".into(),
        "left" => "Left wins endless play".into(),
        "right" => "Right wins endless play".into(),
        goal if goal.starts_with("reach(") || goal.starts_with("avoid(") => format!("Left is to {goal}"),
        formula => format!("Left wins endless play if {formula}"),
    };
    format!("{}: an arena with {size}; {endless}", file_name(path))
}

fn table(answer: &ArenaAnswer) -> String {
    let each = if answer.has_owners() { 1 } else { 2 };
    let turns: Vec<_> = answer.turns().take(each * MOST_SHOWN).collect();
    let result = |turn: &ArenaTurn| turn.winner().map_or("draw".into(), |it| format!("{} wins", name(it)));
    let headings = if answer.has_owners() {
        ["vertex", "owner", "result"]
    } else {
        ["position", "Left starts", "Right starts"]
    };
    let mut rows = vec![headings.map(String::from)];
    rows.extend(turns.chunks(each).map(|turns| match turns {
        [left, right] => [left.position().into(), result(left), result(right)],
        _ => [turns[0].position().into(), name(turns[0].mover()).into(), result(&turns[0])],
    }));
    let width = rows.iter().map(|row| row[0].chars().count()).max().unwrap_or(0);
    let middle = headings[1].len();
    let mut lines: Vec<_> = rows.iter().map(|[a, b, c]| format!("  {a:width$}  {b:middle$}  {c}")).collect();
    let more = ((answer.turns().len() - turns.len()) / each) as u64;
    lines.extend((more > 0).then(|| format!("  and {} more, which --json lists", HumanCount(more))));
    lines.join("\n")
}

fn listed(items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.collect();
    if items.len() > MOST_SHOWN {
        let more = items.drain(MOST_SHOWN..).len();
        items.push(format!("and {more} more"));
    }
    items.join(", ")
}

/// What has a winner: a vertex, or a pair of a position and the player to move.
#[derive(Clone, Copy)]
enum Unit {
    Vertex,
    Pair,
}

impl Unit {
    fn of(answer: &ArenaAnswer) -> Unit {
        if answer.has_owners() { Unit::Vertex } else { Unit::Pair }
    }

    fn noun(self, count: u64) -> &'static str {
        [["vertices", "vertex"], ["pairs", "pair"]][self as usize][usize::from(count == 1)]
    }

    fn count(self, count: u64) -> String {
        format!("{} {}", HumanCount(count), self.noun(count))
    }

    fn list(self, turns: &[(String, Player)]) -> String {
        listed(turns.iter().map(|(position, mover)| match self {
            Unit::Vertex => position.clone(),
            Unit::Pair => format!("{position} ({} to move)", name(*mover)),
        }))
    }
}

fn memoryless(found: &Memoryless, unit: Unit) -> String {
    let moves = listed(found.moves().map(|(from, to)| format!("{from} -> {to}")));
    let won = format!(
        "With no memory Left wins {}{}{}.",
        unit.count(found.won().len() as u64),
        if moves.is_empty() { moves } else { format!(", by {moves}") },
        if found.proof().is_some() { " (checked)" } else { "" },
    );
    match found.changed() {
        [] => format!("{won} No {} changes hands.", unit.noun(1)),
        changed => format!(
            "{won}\nChanging hands: {}.\nThat she loses {} with no memory is unchecked: it rests on an exhaustive search.",
            unit.list(changed),
            match changed.len() as u64 {
                1 => format!("this {}", unit.noun(1)),
                count => format!("these {}", unit.count(count)),
            },
        ),
    }
}
