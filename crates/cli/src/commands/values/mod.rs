//! The commands about values.

pub mod compare;
mod loopy;
mod misere;
pub mod quotient;
mod relation;
pub mod repl;
pub mod value;
