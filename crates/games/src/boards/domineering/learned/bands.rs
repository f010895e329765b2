//! The sums of the patterns of the bands last met. A band is three rows in succession, and a move changes few of them.

use bouton_core::base::store::SPREAD;

use super::network::{Hidden, Network, Role};
use crate::boards::domineering::frame::{Cells, Frame};

const BITS: u32 = 9;

/// A table for each role, in which each band has one place. A blank entry is right for the blank band.
pub struct Bands([Vec<([u64; 3], Hidden)>; 2]);

impl Bands {
    pub fn new() -> Bands {
        Bands([(); 2].map(|()| vec![Default::default(); 1 << BITS]))
    }

    /// Adds the rows of all the patterns of a board in one frame.
    #[inline(always)]
    pub fn add_board<C: Cells>(
        &mut self,
        network: &Network,
        role: Role,
        frame: &Frame<C>,
        empty: C,
        sum: &mut Hidden,
    ) {
        let mut band = [0, 0, frame.row(empty, 0)];
        let mut rest = empty;
        for _ in 0..frame.rows {
            rest = frame.up(rest);
            band = [band[1], band[2], frame.row(rest, 0)];
            let hash = (band[0] ^ band[1] << 21 ^ band[2] << 42).wrapping_mul(SPREAD);
            let entry = &mut self.0[role as usize][(hash >> (u64::BITS - BITS)) as usize];
            if entry.0 != band {
                *entry = (band, network.band(role, band));
            }
            sum.add(&entry.1);
        }
    }
}
