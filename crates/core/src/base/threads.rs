//! Threads with deep stacks: how many fit, and how much of its stack one has used.

use std::cell::Cell;
use std::io;
use std::thread::{Builder, Scope, ScopedJoinHandle};

use super::error::{Error, Limit};
use super::platform::HAS_SYSTEM;

/// It holds the longest line of play that a search follows. Only what is used is allocated.
const STACK: usize = 256 << 20;

/// The addresses that the allocator sets aside for each thread.
const ARENA: usize = 64 << 20;

thread_local! {
    /// Where the stack of a deep thread starts.
    static BASE: Cell<Option<usize>> = const { Cell::new(None) };
}

pub fn spawn_deep<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    Builder::new().stack_size(STACK).spawn_scoped(scope, || {
        BASE.set(Some(top_of_stack()));
        work()
    })
}

/// Runs `work`, if that is `needed`, on a stack that holds the deepest recursion that the limits allow.
pub fn on_deep_stack<T: Send>(
    needed: bool,
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> Result<T, Error> {
    let mut work = Some(work);
    let mut result = None;
    call_on_deep_stack(needed, &mut || result = work.take().map(|work| work()))?;
    result.expect("the work was done once")
}

/// It is not generic, so that the code for a thread is compiled once, and not for each caller.
fn call_on_deep_stack(needed: bool, work: &mut (dyn FnMut() + Send)) -> Result<(), Limit> {
    if !needed || !HAS_SYSTEM {
        work();
        return Ok(());
    }
    std::thread::scope(|scope| {
        let worker = spawn_deep(scope, work).map_err(|_| Limit::Memory)?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Ok(())
    })
}

#[inline(never)]
fn top_of_stack() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

/// The bytes of this thread's stack that are in use, if it is a deep one.
pub fn stack_in_use() -> usize {
    BASE.get().map_or(0, |base| base.abs_diff(top_of_stack()))
}

/// Whether so much use leaves too little for the calls between two looks at it.
pub fn is_nearly_full(stack: usize) -> bool {
    stack > STACK / 8 * 7
}

/// How many of so many threads to use: at least one, and no more than leave half of the process's address space to
/// the tables, where `ulimit -v` or `ulimit -d` limits that.
pub fn threads_that_fit(wanted: usize) -> usize {
    let fitting = if HAS_SYSTEM { address_space() / 2 / (STACK + ARENA) as u64 } else { 1 };
    wanted.min(fitting.try_into().unwrap_or(usize::MAX)).max(1)
}

#[cfg(target_os = "linux")]
fn address_space() -> u64 {
    let limits = [rlimit::Resource::AS, rlimit::Resource::DATA];
    limits.iter().filter_map(|limit| limit.get_soft().ok()).min().unwrap_or(u64::MAX)
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> u64 {
    usize::MAX as u64
}
