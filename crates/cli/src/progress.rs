//! Showing progress on a terminal, and stopping on Ctrl-C.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use bouton::Progress;
use indicatif::ProgressBar;

use crate::output::{count, size};

/// Work that is done within this time shows nothing.
const QUIET: Duration = Duration::from_millis(700);

/// Runs `work`, which Ctrl-C cancels, with a line of progress once it has run for a while.
pub fn watch<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::default();
    let (cancel, mut interrupted) = (progress.clone(), false);
    // Without a handler, Ctrl-C still ends the process, and no proof has been written yet. A second one does not wait.
    let _ = ctrlc::set_handler(move || {
        if std::mem::replace(&mut interrupted, true) {
            std::process::exit(3);
        }
        cancel.cancel();
    });
    if !std::io::stderr().is_terminal() {
        return work(&progress);
    }
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let progress = &progress;
        scope.spawn(move || {
            let (started, bar, mut wait) = (Instant::now(), ProgressBar::new_spinner(), QUIET);
            while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let doing = match progress.checked() {
                    Some(share) => format!("checking the proof: {:.0}%", share * 100.0),
                    None => format!(
                        "searching: {}, {}",
                        count(progress.nodes(), "position"),
                        size(progress.memory())
                    ),
                };
                bar.set_message(format!("{doing}, {} s", started.elapsed().as_secs()));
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
