//! Games on heaps of counters.

pub mod misere;
pub mod nim;
pub mod octal;
pub mod partizan;
pub mod wythoff;
