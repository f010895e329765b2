//! Cuts of a board into strips.
//!
//! The vertical player gives up her moves between strips. Each horizontal run goes whole to the strip above it
//! or to the strip below, so her opponent loses no move; or a whole row is the middle of a strip of three.

mod means;
mod planner;
mod regions;

use bouton_core::base::Limited;

use super::frame::{Cells, Frame};
pub use means::Means;
pub use planner::{Depth, Planner};
pub use regions::{PRECISION, Regions, WIDEST};
use regions::{Shape, shape};

#[derive(Clone, Copy)]
pub struct Cut<C> {
    /// The cells that open a strip with the row below them.
    pub down: C,
    /// One bit for each row that is the middle of a strip.
    pub middles: u64,
}

impl<C: Cells> Cut<C> {
    /// Gives the regions of all the strips.
    #[inline(always)]
    pub fn each_region(
        self,
        frame: &Frame<C>,
        empty: C,
        mut visit: impl FnMut(Shape) -> Limited<()>,
    ) -> Limited<()> {
        let mut rest = [empty, empty & self.down];
        // The rows of the strip that is open.
        let mut top = 0;
        let mut middle = None;
        for row in 0..=frame.rows {
            let [cells, down] = rest.map(|set| frame.row(set, 0));
            rest = rest.map(|set| frame.up(set));
            if self.middles.unbounded_shr(row as u32) & 1 == 1 {
                middle = Some(cells);
                continue;
            }
            let rows = middle.take().map_or([top, cells ^ down, 0], |middle| [top, middle, cells ^ down]);
            regions::split(shape(rows)).try_for_each(&mut visit)?;
            top = down;
        }
        Ok(())
    }
}
