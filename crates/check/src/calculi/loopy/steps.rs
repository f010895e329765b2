//! The steps of a proof about loopy values.

use crate::calculi::rows::table::Row;
use crate::error::Checked;

pub enum Step {
    /// A row of a strategy.
    Row(Row),
    /// So many summands of one of the two sums, from the first that is named, have the same side as the list.
    Fold { sum: usize, first: usize, count: usize, list: String },
    /// The next position has this nim value and this rank.
    Finite { value: usize, rank: usize },
    /// The next position has no nim value.
    Infinite,
}

/// The steps that are still to come, with a look at the next.
pub struct Steps<'a> {
    read: &'a mut dyn FnMut() -> Checked<Option<Step>>,
    next: Option<Step>,
}

impl<'a> Steps<'a> {
    /// `read` gives nothing where the proof ends, and is not asked again.
    pub fn new(read: &'a mut dyn FnMut() -> Checked<Option<Step>>) -> Steps<'a> {
        Steps { read, next: None }
    }

    pub fn take(&mut self) -> Checked<Step> {
        match self.next.take() {
            Some(step) => Ok(step),
            None => Ok((self.read)()?.ok_or("the proof ends before its claims are proved")?),
        }
    }

    /// Makes this step the next again.
    pub fn put_back(&mut self, step: Step) {
        self.next = Some(step);
    }

    pub fn expect_end(&mut self) -> Checked {
        ensure!(self.next.is_none() && (self.read)()?.is_none(), "no claim is left to prove");
        Ok(())
    }
}
