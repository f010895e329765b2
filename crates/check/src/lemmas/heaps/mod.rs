//! Lemmas about heaps.

pub mod beatty;
pub mod nim;
pub mod periodicity;
pub mod remote_heap;
mod smaller_values;
pub mod sparse_space;
pub mod wythoff_table;
