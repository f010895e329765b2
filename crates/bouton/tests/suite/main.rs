//! The library's tests, in one binary so that they link once.

mod arenas;
mod brute;
mod catalogue;
mod forgery;
mod games;
mod lemmas;
mod loopy;
mod questions;
mod reading;
mod support;
mod values;
