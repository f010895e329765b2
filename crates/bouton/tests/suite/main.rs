//! The library's tests, in one binary so that they link once.

mod arenas;
mod brute;
mod fuzz;
mod games;
mod lemmas;
mod questions;
mod reading;
mod support;
mod values;
