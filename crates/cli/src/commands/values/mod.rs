//! The commands about values.

pub mod compare;
pub mod repl;
pub mod value;
