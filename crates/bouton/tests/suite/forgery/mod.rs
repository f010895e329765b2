//! Attempts to have a false claim accepted. Whatever the checker accepts is judged by brute force.
//!
//! `BOUTON_FORGERY=N` makes N times as many attempts, and `BOUTON_SEED=N` makes other ones. `BOUTON_SAMPLES=DIR` writes
//! a sample of them to `DIR/accepted` and `DIR/rejected`, for comparing another checker with this one.

mod controls;
mod corpus;
mod draft;
mod effort;
mod forger;
mod fuzzer;
mod judge;
mod trial;
