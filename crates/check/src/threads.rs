//! Checking one proof on several threads.
//!
//! Every thread reads the very same bytes and notes what each step states, but follows the arguments of only those
//! runs of steps that it is the first to reach. Some thread is the first at each run, and the proof is accepted only if
//! every thread accepts it. So each step is still argued from earlier ones.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use crate::syntax::{head::Head, tokens::Tokens};
use crate::{Error, Report, kernel};

const CHUNK: usize = 1 << 14;

/// A shorter proof is left to one thread.
const LONG: usize = 1 << 16;

/// How many chunks a thread may fall behind.
const AHEAD: usize = 64;

/// Each thread holds all the facts, so more would cost more memory than they save time.
const MOST_THREADS: usize = 8;

const STACK: usize = 64 << 20;

/// How many steps make a run. Steps that lie together need the same sums and regions.
const RUN: u64 = 128;

/// The steps that one thread argues, and its part of the memory.
pub struct Share<'a> {
    /// The most bytes that the thread may take.
    pub memory: u64,
    /// How many runs have been reached by any thread, if there are several.
    reached: Option<&'a AtomicU64>,
    is_helper: bool,
    steps: u64,
    has_run: bool,
}

impl Share<'_> {
    pub fn whole(memory: u64) -> Self {
        Share { memory, reached: None, is_helper: false, steps: 0, has_run: false }
    }

    /// Whether the next step of the file is this thread's. It must be asked once for each.
    pub fn has_next(&mut self) -> bool {
        if self.steps.is_multiple_of(RUN) {
            let run = self.steps / RUN;
            self.has_run = self.reached.is_none_or(|reached| reached.fetch_max(run + 1, Relaxed) <= run);
        }
        self.steps += 1;
        self.has_run
    }

    /// The first thread also takes all that is not shared out, and makes the report.
    pub fn is_first(&self) -> bool {
        !self.is_helper
    }
}

struct Feed {
    chunks: Receiver<Arc<[u8]>>,
    current: io::Cursor<Arc<[u8]>>,
}

impl Read for Feed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.current.position() == self.current.get_ref().len() as u64 {
            self.current = io::Cursor::new(self.chunks.recv().unwrap_or_default());
        }
        self.current.read(buffer)
    }
}

/// A failure comes with the number of bytes before it.
fn run(mut proof: impl Read, parts: &[Report], share: Share) -> Result<Report, (u64, Error)> {
    let mut tokens = Tokens::new(&mut proof);
    kernel::run(&mut tokens, parts, share, None).map_err(|reason| (tokens.offset(), tokens.fail(reason)))
}

pub fn check(mut proof: impl Read, parts: &[Report], threads: usize, memory: u64) -> Result<Report, Error> {
    let (mut start, threads) = (Vec::new(), threads.min(MOST_THREADS));
    let is_long = threads > 1 && proof.by_ref().take(LONG as u64).read_to_end(&mut start)? == LONG;
    if !is_long || !Head::read(&mut Tokens::new(&mut &start[..])).is_ok_and(|head| head.has_separate_steps())
    {
        return run(start.chain(proof), parts, Share::whole(memory)).map_err(|(_, error)| error);
    }
    let (reached, each) =
        (AtomicU64::new(0), if memory == u64::MAX { memory } else { memory / threads as u64 });
    thread::scope(|scope| {
        let (mut feeds, mut workers) = (Vec::new(), Vec::new());
        for number in 0..threads {
            let (feed, chunks) = sync_channel(AHEAD);
            let input = Feed { chunks, current: Default::default() };
            let share = Share { reached: Some(&reached), is_helper: number > 0, ..Share::whole(each) };
            let worker = thread::Builder::new().stack_size(STACK);
            workers.push(worker.spawn_scoped(scope, move || run(input, parts, share))?);
            feeds.push(feed);
        }
        // Feeding stops when a thread has failed. The others get as far as it did, and the earliest failure counts.
        let mut chunk: Arc<[u8]> = start.into();
        while !chunk.is_empty() && feeds.iter().all(|feed| feed.send(chunk.clone()).is_ok()) {
            let mut next = Vec::with_capacity(CHUNK);
            proof.by_ref().take(CHUNK as u64).read_to_end(&mut next)?;
            chunk = next.into();
        }
        drop(feeds);
        let ended = workers.into_iter().map(|worker| worker.join());
        let (mut reports, mut failures) = (Vec::new(), Vec::new());
        for result in ended.map(|ended| ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))) {
            match result {
                Ok(report) => reports.push(report),
                Err(failure) => failures.push(failure),
            }
        }
        match failures.into_iter().min_by_key(|(offset, _)| *offset) {
            Some((_, error)) => Err(error),
            None => Ok(reports.swap_remove(0)),
        }
    })
}
