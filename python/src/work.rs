//! Running the library without the GIL, while the calling thread shows progress and listens for Ctrl-C.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use bouton::{Batch, Checker, Limit, Progress, ProofFormat, Settings};
use pyo3::prelude::*;

use crate::errors::{Raise, unknown};

/// How often the calling thread wakes.
const TICK: Duration = Duration::from_millis(100);

/// The settings of one call from Python.
#[pyclass(frozen, module = "bouton._native")]
pub struct Work {
    pub settings: Settings,
    /// The tables, if the call asks many questions.
    pub batch: Option<Batch>,
    pub progress: Progress,
    cancelled: Arc<AtomicBool>,
    timeout: Option<Duration>,
    watch: Option<Py<PyAny>>,
}

#[pymethods]
impl Work {
    #[new]
    #[pyo3(signature = (*, proof, verify, memory, threads, timeout, watch, batch))]
    fn new(
        proof: Option<&str>,
        verify: bool,
        memory: Option<u64>,
        threads: usize,
        timeout: Option<f64>,
        watch: Option<Py<PyAny>>,
        batch: bool,
    ) -> PyResult<Work> {
        if verify {
            bouton::verifier().or_raise()?;
        }
        let format = proof.map(|name| if name == "text" { ProofFormat::Text } else { ProofFormat::Binary });
        let timeout = timeout.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        let progress = Progress::default();
        let mut settings = Settings::new().threads(threads).proof(format).verify(verify).progress(&progress);
        settings = memory.into_iter().fold(settings, Settings::memory);
        settings = timeout.into_iter().fold(settings, Settings::timeout);
        let batch = batch.then(|| Batch::new(&settings));
        Ok(Work { settings, batch, progress, cancelled: Arc::default(), timeout, watch })
    }

    fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
        self.progress.cancel();
    }
}

impl Work {
    /// Runs `job` on a thread of its own. An exception from a signal or from `watch` cancels it, and is raised.
    pub fn run<T: Send>(&self, py: Python, job: impl FnOnce() -> T + Send) -> PyResult<T> {
        py.detach(|| {
            std::thread::scope(|scope| {
                let (running, finished) = mpsc::channel::<()>();
                let worker = std::thread::Builder::new().stack_size(16 << 20).spawn_scoped(scope, || {
                    let _running = running;
                    job()
                });
                let worker = worker.map_err(|_| unknown(Limit::Memory))?;
                let mut watched = Ok(());
                while watched.is_ok() && finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    // A daemon thread may still be at work when the interpreter ends.
                    watched = Python::try_attach(|py| self.tick(py)).unwrap_or(Ok(()));
                }
                if watched.is_err() {
                    self.cancel();
                }
                let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                watched.map(|()| result)
            })
        })
    }

    fn tick(&self, py: Python) -> PyResult<()> {
        py.check_signals()?;
        let gauges = (self.progress.nodes(), self.progress.memory(), self.progress.checked());
        self.watch.iter().try_for_each(|watch| watch.call1(py, gauges).map(drop))
    }

    /// The settings with what is left of the time, for work that began earlier.
    pub fn rest(&self, started: Instant) -> Settings {
        let left = self.timeout.map(|all| all.saturating_sub(started.elapsed()));
        left.into_iter().fold(self.settings.clone(), Settings::timeout)
    }

    /// A checker under these limits. With no limit on time it has the checker's own.
    pub fn checker(&self) -> Checker {
        let cancelled = self.cancelled.clone();
        let checker = Checker::new().memory(self.settings.memory).stop(move || cancelled.load(Relaxed));
        match self.timeout {
            Some(timeout) => checker.timeout(timeout),
            None => checker,
        }
    }

    /// The same bytes, until the work is cancelled or its time is up.
    pub fn watched(&self, input: impl Read) -> impl Read {
        Watched { input, work: self, started: Instant::now() }
    }
}

struct Watched<'a, R> {
    input: R,
    work: &'a Work,
    started: Instant,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.work.cancelled.load(Relaxed) {
            return Err(io::Error::other(Limit::Cancelled));
        }
        if self.work.timeout.is_some_and(|timeout| self.started.elapsed() >= timeout) {
            return Err(io::Error::other(Limit::Time));
        }
        self.input.by_ref().take(4096).read(buffer)
    }
}

/// How many threads to use: those wanted, or else the cores that this process may run on, as far as they fit.
#[pyfunction]
pub fn threads(wanted: Option<usize>) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get());
    bouton::threads_that_fit(wanted.unwrap_or_else(cores))
}
