//! A game in progress as data, for a program that draws it and takes clicks.
//!
//! Each summand is a [`Panel`] of numbered spots with marks on them, and each move comes with the spots that one clicks
//! to make it. So such a program need know no game. The page of `bouton serve` is one.
//!
//! ```
//! use bouton::{Play, Player};
//!
//! let turn = Play::new("domineering 2x2".parse()?, Player::Left, false).panels()?;
//! assert_eq!(turn.board[0].marks, ["empty"; 4]);
//! let first = &turn.moves[0];
//! assert_eq!(first.name, "a1-a2");
//! assert_eq!(first.on.as_ref().unwrap().gesture.covers, [0, 2]);
//! # Ok::<(), bouton::Error>(())
//! ```

pub use crate::picture::panel::{
    Clicks, Edge, Heap, Key, Line, ListedMove, Panel, Shape, Spots, Turn, TurnKind, Vertex,
};
pub use crate::questions::strategy::{CARRYING_FILES, FIGURE_FILES};
