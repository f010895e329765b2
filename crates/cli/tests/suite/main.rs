//! The command line, run as a user runs it.

mod arena;
mod batch;
mod check;
mod checkpoints;
#[cfg(unix)]
mod limits;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod outputs;
mod pictures;
mod point;
mod sequence;
mod serve;
mod solve;
mod strategies;
mod support;
#[cfg(unix)]
mod tables;
