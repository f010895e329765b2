//! Parity games against Oink. They are files rather than positions, and the peer is the best of its solvers on each.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::measure::{self, Call, Run};
use crate::ours::ARENA;
use crate::peers::OINK;
use crate::{Options, Result};

/// The name, the vertices and the priorities of each random game.
const RANDOM: [(&str, u64, u64); 3] = [
    ("parity-random-1e6", 1_000_000, 8),
    ("parity-distinct-1e6", 1_000_000, 1_000_000),
    ("parity-random-1e7", 10_000_000, 8),
];

/// Two to five successors a vertex, drawn evenly. Each priority is used equally often.
pub fn write_random(path: &Path, vertices: u64, priorities: u64) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    let mut random = fastrand::Rng::with_seed(1);
    writeln!(out, "parity {vertices};")?;
    for vertex in 0..vertices {
        write!(out, "{vertex} {} {} {}", vertex % priorities, random.u8(..2), random.u64(..vertices))?;
        for _ in 1..random.u8(2..=5) {
            write!(out, ",{}", random.u64(..vertices))?;
        }
        writeln!(out, ";")?;
    }
    out.flush()
}

/// One game's times. Oink's is that of its best solver, if any finished.
struct Times {
    ours: Run,
    vertices: u64,
    best: Option<(f64, String)>,
}

pub fn median(options: &Options, program: &Path, call: &Call, cap: Duration) -> Result<Run> {
    let mut runs = vec![measure::run(program, call, cap)?];
    while runs.len() < options.runs.get() && runs[0].output.is_some() {
        runs.push(measure::run(program, call, cap)?);
    }
    runs.sort_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds));
    Ok(runs.swap_remove(runs.len() / 2))
}

fn time(options: &Options, game: &Path, oink: Option<&Path>) -> Result<Times> {
    let file = game.display().to_string();
    let ours = median(options, &options.bouton, &ARENA.call(&file), options.cap)?;
    let output = ours.output.as_ref().ok_or_else(|| format!("bouton reached the cap on {file}"))?;
    let vertices = ARENA.read(output)?.0.parse().map_err(|_| "bouton gave no count of vertices")?;
    let (mut best, mut cap): (Option<(f64, String)>, _) = (None, options.cap);
    for (oink, solver) in oink.into_iter().flat_map(|oink| options.solvers.iter().map(move |it| (oink, it))) {
        let started = Instant::now();
        let run = median(options, oink, &OINK.call(&format!("{solver} {file}"))?, cap)?;
        if let Some(output) = &run.output {
            (OINK.read)(output).ok_or_else(|| format!("Oink did not verify its solution of {file}"))?;
            best = best.filter(|best| best.0 < run.cpu_seconds).or(Some((run.cpu_seconds, solver.clone())));
            // A solver that is far behind is not waited for.
            cap = cap.min(Duration::from_millis(300) + 3 * started.elapsed() / options.runs.get() as u32);
        }
    }
    Ok(Times { ours, vertices, best })
}

fn print_row(name: &str, Times { ours, vertices, best }: &Times, target: &str) {
    let peer = best.as_ref().map_or("| |".into(), |(seconds, solver)| {
        format!("{seconds:.4} | {solver} | {:.2}", seconds / ours.cpu_seconds)
    });
    let bytes = (*vertices >= 1_000_000).then(|| ours.peak_bytes.div_ceil(*vertices).to_string());
    println!("| {name} | {:.4} | {peer} | {target} | {} |", ours.cpu_seconds, bytes.unwrap_or_default());
}

/// Prints a row for each random game, and for each folder its total and the game with the worst ratio.
pub fn run(options: &Options, folders: &[PathBuf]) -> Result<()> {
    let oink = OINK.find().map_err(|missing| eprintln!("{missing}")).ok().filter(|_| !options.no_peers);
    let describe = |error: io::Error| error.to_string();
    println!("| job | our seconds | Oink's seconds | its best | ratio | target | our bytes a vertex |");
    println!("|---|--:|--:|---|--:|--:|--:|");
    for (name, vertices, priorities) in RANDOM.into_iter().filter(|_| folders.is_empty()) {
        if options.filters.is_empty() || options.filters.iter().any(|part| name.contains(part)) {
            let file = tempfile::NamedTempFile::new().map_err(describe)?;
            write_random(file.path(), vertices, priorities).map_err(describe)?;
            print_row(
                name,
                &time(options, file.path(), oink.as_deref())?,
                if priorities == 8 { "2" } else { "" },
            );
        }
    }
    for folder in folders {
        let mut games = Vec::new();
        for entry in fs::read_dir(folder).map_err(describe)? {
            let path = entry.map_err(describe)?.path();
            games.push((time(options, &path, oink.as_deref())?, path));
        }
        let ours = games.iter().map(|(times, _)| times.ours.cpu_seconds).sum();
        let best: Option<f64> = games.iter().map(|(times, _)| Some(times.best.as_ref()?.0)).sum();
        let total = Run { cpu_seconds: ours, ..Run::default() };
        let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let times =
            Times { ours: total, vertices: 0, best: best.map(|seconds| (seconds, "for each".into())) };
        print_row(&format!("{}, {} games", name(folder), games.len()), &times, "2");
        let ratio =
            |times: &Times| times.best.as_ref().map_or(f64::INFINITY, |best| best.0 / times.ours.cpu_seconds);
        if let Some((times, path)) = games.iter().min_by(|a, b| ratio(&a.0).total_cmp(&ratio(&b.0))) {
            print_row(&format!("its worst, {}", name(path)), times, "0.33");
        }
    }
    Ok(())
}
