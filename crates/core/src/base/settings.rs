//! The settings that every kind of work shares.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use super::budget::{Budget, Progress};
use super::error::Error;
use super::threads::{on_deep_stack, threads_that_fit};
use super::workers::MOST_THREADS;

/// The two forms of a proof. They hold the same steps.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ProofFormat {
    /// Lines that a person can read and edit.
    Text,
    /// A few bytes a step.
    Binary,
}

/// The limits on a piece of work, and whether it is proved.
#[derive(Clone, Debug)]
pub struct Settings {
    #[doc(hidden)]
    pub memory: u64,
    threads: usize,
    #[doc(hidden)]
    pub timeout: Option<Duration>,
    progress: Option<Progress>,
    #[doc(hidden)]
    pub proof: Option<ProofFormat>,
    #[doc(hidden)]
    pub verify: bool,
}

impl Settings {
    /// The limit on memory unless another is set: 4 GiB.
    pub const DEFAULT_MEMORY: u64 = 4 << 30;

    /// A checked binary proof, 4 GiB of memory, one thread and no time limit.
    pub fn new() -> Settings {
        let proof = Some(ProofFormat::Binary);
        Settings {
            memory: Settings::DEFAULT_MEMORY,
            threads: 1,
            timeout: None,
            progress: None,
            proof,
            verify: false,
        }
    }

    /// The most bytes that tables, the stack and the proof may take.
    pub fn memory(self, bytes: u64) -> Settings {
        Settings { memory: bytes, ..self }
    }

    /// The most threads that search and check one position; up to 16 are used. With several, the proof and the
    /// choice among winning moves may differ from run to run.
    pub fn threads(self, threads: usize) -> Settings {
        Settings { threads: threads_that_fit(threads.min(MOST_THREADS)), ..self }
    }

    /// The most time that solving and checking may take together.
    pub fn timeout(self, timeout: Duration) -> Settings {
        Settings { timeout: Some(timeout), ..self }
    }

    /// The form of the proof, or `None` to write and check no proof.
    pub fn proof(self, proof: Option<ProofFormat>) -> Settings {
        Settings { proof, ..self }
    }

    /// Whether each proof must also pass the checker that is proved in Lean. If one is beyond it, there is no answer.
    pub fn verify(self, verify: bool) -> Settings {
        Settings { verify, ..self }
    }

    /// Lets another thread follow and cancel the work.
    pub fn progress(self, progress: &Progress) -> Settings {
        Settings { progress: Some(progress.clone()), ..self }
    }

    /// Runs `work` under these limits, on a stack deep enough for the longest line of play.
    #[doc(hidden)]
    pub fn run<T: Send>(&self, work: impl FnOnce(&Budget) -> Result<T, Error> + Send) -> Result<T, Error> {
        let budget = self.budget(Arc::default());
        on_deep_stack(true, || work(&budget))
    }

    /// A budget whose memory is counted in `used`, perhaps together with that of others.
    #[doc(hidden)]
    pub fn budget(&self, used: Arc<AtomicU64>) -> Budget {
        let progress = self.progress.clone().unwrap_or_default();
        Budget::new(self.timeout, self.memory, self.threads, self.verify, used, progress)
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings::new()
    }
}
