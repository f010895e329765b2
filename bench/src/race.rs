//! Runs both sides of a job in turn, and checks that every run gives the same answer.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::Result;
use crate::jobs::Job;
use crate::measure::{self, Run};
use crate::ours::{Proof, respelt};
use crate::peers::Peer;

/// Every run of one job.
#[derive(Default)]
pub struct Race {
    pub answer: Option<String>,
    pub ours: Vec<Run>,
    pub theirs: Vec<Run>,
    /// One for each of our runs that finished.
    pub proofs: Vec<Proof>,
}

/// Alternates the sides, so that a change in the machine's load falls on both.
/// A side that reaches the cap is not run again.
pub fn run(
    job: &Job,
    bouton: Option<&Path>,
    peer: Option<(&Peer, PathBuf)>,
    runs: usize,
    cap: Duration,
) -> Result<Race> {
    let mut race = Race::default();
    let input = job.graph.map(crate::board::random_graph).unwrap_or_default();
    let call = measure::Call { input, ..job.kind.call(&job.position) };
    for _ in 0..runs {
        if let Some(bouton) = bouton.filter(|_| !capped(&race.ours)) {
            let run = measure::run(bouton, &call, cap)?;
            if let Some(output) = &run.output {
                let (answer, proof) = job.kind.read(output)?;
                race.agree("bouton", &answer)?;
                race.proofs.extend(proof);
            }
            race.ours.push(run);
        }
        if let Some((peer, path)) = peer.as_ref().filter(|_| !capped(&race.theirs)) {
            let run = measure::run(path, &peer.call(&job.position)?, cap)?;
            if let Some(output) = &run.output {
                let answer = (peer.read)(output).ok_or_else(|| format!("{} gave no answer", peer.name))?;
                let answer =
                    bouton.map_or(Ok(answer.into()), |bouton| respelt(bouton, job.kind, answer, cap))?;
                race.agree(peer.name, &answer)?;
            }
            race.theirs.push(run);
        }
    }
    Ok(race)
}

/// Whether any of these runs was stopped at the cap.
pub fn capped(runs: &[Run]) -> bool {
    runs.iter().any(|run| run.output.is_none())
}

impl Race {
    fn agree(&mut self, who: &str, answer: &str) -> Result<()> {
        let first = self.answer.get_or_insert_with(|| answer.into());
        if first == answer {
            Ok(())
        } else {
            Err(format!("{who} says {answer}, but the first answer was {first}"))
        }
    }
}
