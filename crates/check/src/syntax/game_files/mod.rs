//! The files that hold a game and no proof. Each is turned into the words of a proof, which are read as any others.

pub mod arena;
pub mod parity;
pub mod position;
