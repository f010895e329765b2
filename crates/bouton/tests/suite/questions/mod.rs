//! The questions other than who wins, and the ways to ask them.

mod batch;
mod families;
mod mcgs;
mod misere;
mod parts;
mod play;
mod strategy;
mod threads;
mod turns;
