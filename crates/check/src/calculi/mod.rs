//! Kinds of proof that have steps of their own.
//!
//! Two of them are about games in which play can go on for ever. Such a proof lays out both players' strategies in
//! full, as a graph in which the winner has one move and the loser all of his. Two things are checked. The graph is
//! closed, so each region is a trap for its loser. And every endless play in it is won: what recurs in such a play is
//! strongly connected, so it is enough that no strongly connected subgraph is lost. Simple cycles would not be enough,
//! since two that are won may form a figure of eight that is not.

pub mod carriers;
pub mod graph;
pub mod loopy;
pub mod parity;
pub mod recurrence;
pub mod rows;
pub mod strips;
pub mod synthesis;
