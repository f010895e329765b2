//! The steps about connections.

use crate::kernel::argument::Cite;
use crate::lemmas::dead_cells::Reversal;

/// What follows the board in a step that opens with `secures`, `threatens` or `joins`.
pub struct Argued {
    pub first: bool,
    /// The two places, unless they are the sides.
    pub ends: Option<[usize; 2]>,
    pub links: Vec<Link>,
    pub end: End,
}

pub enum Link {
    Take(usize),
    Dead(usize),
    Pair([usize; 2]),
    Yield([usize; 2]),
    Turn,
    Transpose,
}

pub enum End {
    By(Cite),
    Chain(Vec<Cite>),
    Barrier,
    Pairing,
    Either(Vec<Branch>, Vec<Reversal>),
}

pub enum Branch {
    By(Cite),
    Key(usize, Vec<Cite>),
}
