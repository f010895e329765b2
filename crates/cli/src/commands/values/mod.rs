//! The commands about values.

pub mod compare;
mod relation;
mod misere;
pub mod quotient;
pub mod repl;
pub mod value;
