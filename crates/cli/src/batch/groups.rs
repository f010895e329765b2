//! Gathering the small boards that arrive together, so that they can share a proof.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use bouton::Tabulate;

use super::input::Line;

/// A group ends when no line has come for so long, since the writer may be waiting for an answer.
const PAUSE: Duration = Duration::from_millis(20);
/// It also ends so long after its first line.
const LONGEST: Duration = Duration::from_secs(2);

/// A smaller group gains little, and its lines keep proofs of their own.
const FEWEST: usize = 32;
const MOST: usize = 1 << 16;

/// How many lines are read ahead.
const AHEAD: usize = 64;

/// Some lines, and the question about them all if they are to be answered together.
pub type Group = (Vec<Line>, Option<Tabulate>);

pub fn alone(line: Line) -> Group {
    (vec![line], None)
}

pub fn groups(mut lines: impl Iterator<Item = Line> + Send + 'static) -> impl Iterator<Item = Group> + Send {
    let (sender, arrived) = mpsc::sync_channel(AHEAD);
    // It is not joined, as it may be waiting for input when the batch ends.
    std::thread::spawn(move || lines.try_for_each(|line| sender.send(line).map_err(drop)));
    let mut held = None;
    let runs = std::iter::from_fn(move || {
        let mut question = Tabulate::new();
        let mut group = Vec::new();
        let mut next = Some(held.take().or_else(|| arrived.recv().ok())?);
        let started = Instant::now();
        while let Some(line) = next {
            let has_room = group.len() < MOST && started.elapsed() < LONGEST;
            if !has_room || !line.position.as_ref().is_ok_and(|text| question.read_if_small(text)) {
                if group.is_empty() {
                    group.push(line);
                } else {
                    held = Some(line);
                }
                break;
            }
            group.push(line);
            // One who writes a line and waits for its answer is not kept waiting for long.
            next = arrived.recv_timeout(if group.len() == 1 { PAUSE / 20 } else { PAUSE }).ok();
        }
        Some(if group.len() < FEWEST {
            group.into_iter().map(alone).collect()
        } else {
            vec![(group, Some(question))]
        })
    });
    runs.flatten()
}
