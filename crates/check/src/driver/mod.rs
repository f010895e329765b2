//! From a file to a report: the order of the work, parts, threads and limits.

pub mod book;
pub mod checker;
mod controller;
mod digest;
mod endless;
mod figures;
mod files;
mod game_file;
mod goals;
mod proofs;
pub mod report;
mod share;
mod strips;
mod subject;
mod threads;
