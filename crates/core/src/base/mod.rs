//! Players, errors, limits, threads, and the tables that threads share.

mod budget;
mod count;
mod error;
mod platform;
mod player;
mod settings;
pub mod store;
mod text;
mod threads;
mod workers;

pub use budget::{Budget, LONGEST_LINE, Meter, Progress, hashed};
pub use count::Count;
pub use error::{BadInput, Error, Limit, Limited, Source, quoted};
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use platform::set_clock;
pub use platform::{HAS_SYSTEM, Instant};
pub use player::{Outcome, Player};
pub use settings::{ProofFormat, Settings};
pub use text::{abridged, counted, listed};
pub use threads::{on_deep_stack, spawn_deep, threads_that_fit};
pub use workers::{MOST_THREADS, OnDrop, Worker, Workers};
