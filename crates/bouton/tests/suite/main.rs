//! The library's tests, in one binary so that they link once.

mod brute;
mod corpora;
mod generate;
mod mirror;
mod play;
mod solve;
mod strategy;
mod support;
mod turns;
