//! The library's tests, in one binary so that they link once.

mod brute;
mod corpora;
mod generate;
mod mirror;
mod solve;
mod support;
