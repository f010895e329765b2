//! The games that are built into Bouton, one folder each, over a [`kit`] of boards, graphs and files. Programs use the
//! crate `bouton`, whose catalogue lists them.

pub mod boards;
pub mod connection;
pub mod goals;
pub mod graphs;
pub mod heaps;
pub mod kit;
