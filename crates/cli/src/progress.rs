//! Showing progress on a terminal.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use bouton::Progress;
use indicatif::{HumanDuration, ProgressBar};

use crate::output::{count, size};
use crate::watchdog;

/// Work that is done within this time shows nothing.
const QUIET: Duration = Duration::from_millis(700);

/// Runs `work`, which Ctrl-C cancels, with a line of progress once it has run for a while.
pub fn watch<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::default();
    let is_seen = std::io::stderr().is_terminal();
    watchdog::cancellable(&progress, || if is_seen { shown(&progress, work) } else { work(&progress) })
}

fn shown<T>(progress: &Progress, work: impl FnOnce(&Progress) -> T) -> T {
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let started = Instant::now();
            let bar = ProgressBar::new_spinner();
            let mut wait = QUIET;
            let mut first_share = None;
            while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let doing = match progress.checked() {
                    Some(share) => format!("checking the proof: {:.0}%", share * 100.0),
                    None => format!(
                        "searching: {}, {}",
                        count(progress.nodes(), "position"),
                        size(progress.memory())
                    ),
                };
                let parts = progress.parts().map(|(done, share)| {
                    let (since, before) = *first_share.get_or_insert((Instant::now(), share));
                    let left = since.elapsed().as_secs_f64() * (1.0 - share) / (share - before);
                    let left = Duration::try_from_secs_f64(left)
                        .map(|left| format!(", perhaps {} more", HumanDuration(left)));
                    format!("; {} done{}", count(done, "part"), left.unwrap_or_default())
                });
                bar.set_message(format!(
                    "{doing}, {} s{}",
                    started.elapsed().as_secs(),
                    parts.unwrap_or_default()
                ));
                bar.tick();
                wait = Duration::from_millis(100);
            }
            bar.finish_and_clear();
        });
        let result = work(progress);
        drop(running);
        result
    })
}
