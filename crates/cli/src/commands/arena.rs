//! `bouton arena`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use bouton::{Arena, ArenaAnswer, Memoryless, Output, Player, SolveArena};
use indicatif::HumanCount;

use crate::files::{Files, LabelFlags, wrote};
use crate::output::{Failure, count, name, print, time};
use crate::work::Work;

const HELP: &str = "An arena file:            A parity game, perhaps packed by gzip or bzip2:
  left  hub -> a, b         parity 1;
  right a -> hub            0 2 0 1;
  right b -> hub            1 1 1 0,1;

Conditions: draw, left, right, 'inf(a) & inf(b)', 'fin(a) | !inf(b)', 'muller {a,hub} {a,b,hub}'";

/// The most lines of a table, and the most items of a list, that are printed.
const MOST_SHOWN: usize = 100;

#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Arguments {
    /// An arena file, or a parity game in the format of PGSolver; - reads standard input
    file: PathBuf,
    /// Who wins an endless play, or the formula that Left wants [default: draw]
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
        let mut parts = vec![heading(&self.file, answer)];
        if self.explain {
            let lines = answer.rounds().iter().map(|round| match round.turns() {
                [] => round.title().into(),
                turns => format!("{}: {}", round.title(), pairs(turns)),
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
                1 => format!("{} wins {} with no memory", name(player), count(won, "pair")),
                states => {
                    format!("{} wins {} with {states} states of memory", name(player), count(won, "pair"))
                }
            };
            let drawn = answer.turns().len() as u64 - left - right;
            let drawn = if drawn > 0 { format!(" Drawn: {}.", count(drawn, "pair")) } else { String::new() };
            parts.push(table(answer));
            parts.push(format!("{}. {}.{drawn}", result(Player::Left, left), result(Player::Right, right)));
        }
        parts.extend(answer.memoryless().map(memoryless));
        parts.push(format!("{}\n{} in all.", self.work.describe(answer.proof()), time(answer.time())));
        parts.join("\n\n")
    }
}

pub fn heading(path: &Path, answer: &ArenaAnswer) -> String {
    let turns = answer.turns().len() as u64;
    let condition = answer.condition();
    let endless = match condition.as_str() {
        "parity" => {
            let noun = if turns == 1 { "vertex" } else { "vertices" };
            return format!("{}: a parity game with {} {noun}", file_name(path), HumanCount(turns));
        }
        "draw" => "endless play is a draw".into(),
        "left" => "Left wins endless play".into(),
        "right" => "Right wins endless play".into(),
        formula => format!("Left wins endless play if {formula}"),
    };
    format!("{}: an arena with {}; {endless}", file_name(path), count(turns / 2, "position"))
}

fn table(answer: &ArenaAnswer) -> String {
    let turns: Vec<_> = answer.turns().take(2 * MOST_SHOWN).collect();
    let width = turns.iter().map(|turn| turn.position().chars().count()).fold("position".len(), usize::max);
    let mut lines = vec![format!("  {:width$}  Left starts  Right starts", "position")];
    for pair in turns.chunks(2) {
        let [left, right] =
            [0, 1].map(|mover| pair[mover].winner().map_or("draw".into(), |it| format!("{} wins", name(it))));
        lines.push(format!("  {:width$}  {left:11}  {right}", pair[0].position()));
    }
    let more = (answer.turns().len() - turns.len()) as u64 / 2;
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

fn pairs(turns: &[(String, Player)]) -> String {
    listed(turns.iter().map(|(position, mover)| format!("{position} ({} to move)", name(*mover))))
}

fn memoryless(found: &Memoryless) -> String {
    let moves = listed(found.moves().map(|(from, to)| format!("{from} -> {to}")));
    let won = format!(
        "With no memory Left wins {}{}{}.",
        count(found.won().len() as u64, "pair"),
        if moves.is_empty() { moves } else { format!(", by {moves}") },
        if found.proof().is_some() { " (checked)" } else { "" },
    );
    match found.changed() {
        [] => format!("{won} No pair changes hands."),
        changed => format!(
            "{won}\nChanging hands: {}.\nThat she loses {} with no memory is unchecked: it rests on an exhaustive search.",
            pairs(changed),
            if changed.len() == 1 { "this pair".into() } else { format!("these {} pairs", changed.len()) },
        ),
    }
}
