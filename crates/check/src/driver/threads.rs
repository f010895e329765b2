//! Checking one proof on several threads.
//!
//! Every thread reads the very same bytes and notes what each step states, but follows the arguments of only those
//! runs of steps that it is the first to reach. Some thread is the first at each run, and the proof is accepted only if
//! every thread accepts it. So each step is still argued from earlier ones.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

use super::proofs::{Accepted, Task};
use super::share::Share;
use crate::error::Error;
use crate::meaning::rules::Kind;
use crate::rules::connection::game::ConnectionGame;
use crate::syntax::head::Calculus;
use crate::syntax::tokens::Tokens;

const CHUNK: u64 = 1 << 14;

/// A shorter proof is left to one thread.
const LONG: usize = 1 << 16;

/// How many chunks a thread may fall behind.
const AHEAD: usize = 64;

/// Each thread holds all the facts, so more would cost more memory than they save time.
const MOST_THREADS: usize = 8;

/// Ample for the deepest forms and values that the format allows, even without optimisation.
pub const STACK: usize = 16 << 20;

pub fn check(proof: &mut dyn Read, task: &Task, threads: usize) -> Result<Accepted, Error> {
    let mut start = Vec::new();
    let may_share = threads > 1 && !task.keeps_moves;
    let is_long = may_share && proof.take(LONG as u64).read_to_end(&mut start)? == LONG;
    if !is_long || !has_separate_steps(&start, task) {
        return alone(&mut start.chain(proof), task);
    }
    let reached = AtomicU64::new(0);
    thread::scope(|scope| {
        let mut feeds = Vec::new();
        let mut workers = Vec::new();
        for number in 0..threads.min(MOST_THREADS) {
            let (feed, chunks) = sync_channel(AHEAD);
            let mut input = Feed { chunks, current: Default::default() };
            let share = Share::among_several(&reached, number == 0);
            let work = move || task.run(&mut input, share);
            // The threads that fit are enough.
            let Ok(worker) = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work) else {
                break;
            };
            workers.push(worker);
            feeds.push(feed);
        }
        if workers.is_empty() {
            return alone(&mut start.chain(proof), task);
        }
        task.budget.note_shared();
        feed(start, proof, feeds)?;
        let mut reports = Vec::new();
        let mut failures = Vec::new();
        for worker in workers {
            match worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                Ok(accepted) => reports.push(accepted),
                Err(failure) => failures.push(failure),
            }
        }
        // A thread that has reached a limit ends the feeding, so to the others the proof may seem cut off.
        match failures
            .into_iter()
            .min_by_key(|failure| (!matches!(failure.error, Error::Unknown(_)), failure.offset))
        {
            Some(failure) => Err(failure.error),
            None => Ok(reports.swap_remove(0)),
        }
    })
}

fn alone(proof: &mut dyn Read, task: &Task) -> Result<Accepted, Error> {
    task.run(proof, Share::whole()).map_err(|failure| failure.error)
}

/// Whether threads gain by sharing out the steps. Those about endless play, connections and the lemmas of states would
/// be followed by every thread.
fn has_separate_steps(mut start: &[u8], task: &Task) -> bool {
    task.read_head(&mut Tokens::new(&mut start, task.budget)).is_ok_and(|head| {
        let has_boards_only = head.rulesets.iter().all(|ruleset| matches!(ruleset.kind, Kind::Boards(_)));
        let has_connections =
            head.rulesets.iter().any(|ruleset| ruleset.of_type::<ConnectionGame>().is_some());
        head.calculus() == Calculus::Goals && !has_connections && has_boards_only
    })
}

/// Feeding stops when a thread has failed. The others get as far as it did, and the earliest failure counts.
fn feed(start: Vec<u8>, rest: &mut dyn Read, feeds: Vec<SyncSender<Arc<[u8]>>>) -> io::Result<()> {
    let mut chunk: Arc<[u8]> = start.into();
    while !chunk.is_empty() && feeds.iter().all(|feed| feed.send(chunk.clone()).is_ok()) {
        let mut next = Vec::with_capacity(CHUNK as usize);
        rest.take(CHUNK).read_to_end(&mut next)?;
        chunk = next.into();
    }
    Ok(())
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
