//! The part of Bouton that knows no game, file or picture. Programs use the crate `bouton`,
//! which exports what is stable here.
//!
//! Each module uses only those before it: [`base`], [`value`], [`state`], [`diagram`], [`proof`], [`game`], [`search`],
//! [`solver`].

pub mod base;
pub mod diagram;
pub mod game;
pub mod proof;
pub mod search;
pub mod solver;
pub mod state;
pub mod value;
