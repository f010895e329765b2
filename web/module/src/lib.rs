//! The replies of the page, as a WebAssembly module. `crates/bouton/web/worker.js` is the other side.
//!
//! The host writes each part of a request where [`input`] says, and then calls [`answer`]. It also lends the memory,
//! with a maximum, so work that no meter counts ends in a trap.

// Naming an export and declaring an import count as unsafe. No pointer is read here.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::time::Duration;

use bouton::{PackedSolver, Progress, Settings};

mod host {
    #[link(wasm_import_module = "env")]
    unsafe extern "C" {
        /// Milliseconds since some fixed moment.
        pub safe fn now() -> f64;
        /// `checked` is the share of the proof, or 0 while the search goes on.
        pub safe fn progress(nodes: f64, checked: f64);
        pub safe fn reply(json: *const u8, json_length: usize, file: *const u8, file_length: usize);
        /// Says why a trap is about to come.
        pub safe fn panicked(text: *const u8, length: usize);
    }
}

/// The milliseconds between two reports of progress.
const BEAT: f64 = 100.0;

thread_local! {
    static INPUTS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
    static PROGRESS: RefCell<Progress> = RefCell::default();
    static NEXT_REPORT: Cell<f64> = const { Cell::new(0.0) };
}

/// Makes room for the next part of a request: the route, the body and, for a figure, the packed solver.
#[unsafe(no_mangle)]
pub extern "C" fn input(length: usize) -> *mut u8 {
    INPUTS.with_borrow_mut(|inputs| inputs.push_mut(vec![0; length]).as_mut_ptr())
}

/// Answers the request, within so many seconds and bytes.
#[unsafe(no_mangle)]
pub extern "C" fn answer(seconds: f64, memory: f64) {
    #[cfg(all(target_family = "wasm", target_os = "unknown"))]
    bouton::set_clock(clock);
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        host::panicked(text.as_ptr(), text.len());
    }));
    let progress = Progress::default();
    let settings =
        Settings::new().timeout(Duration::from_secs_f64(seconds)).memory(memory as u64).progress(&progress);
    PROGRESS.set(progress);
    let inputs = INPUTS.take();
    let route = String::from_utf8_lossy(&inputs[0]);
    let solver = || inputs.get(2).map(|text| PackedSolver::new(&String::from_utf8_lossy(text))).transpose();
    let reply = bouton_page::reply_with_solver(&route, &inputs[1], &settings, &solver);
    host::reply(reply.json.as_ptr(), reply.json.len(), reply.file.as_ptr(), reply.file.len());
}

/// The library's clock. No second thread can follow the work, so progress is reported whenever the time is read.
pub fn clock() -> Duration {
    let now = host::now();
    if now >= NEXT_REPORT.get() {
        NEXT_REPORT.set(now + BEAT);
        PROGRESS.with_borrow(|work| host::progress(work.nodes() as f64, work.checked().unwrap_or(0.0)));
    }
    Duration::from_micros((now * 1000.0) as u64)
}
