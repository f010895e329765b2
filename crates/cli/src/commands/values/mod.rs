//! The commands about values.

pub mod compare;
mod relation;
pub mod repl;
pub mod value;
