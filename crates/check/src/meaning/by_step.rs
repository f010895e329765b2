//! What some of the steps of a proof have left for later ones.

use crate::budget::Meter;
use crate::error::Checked;

/// Steps are counted from 0, and entered in order.
pub struct ByStep<T>(Vec<Option<T>>);

impl<T> ByStep<T> {
    pub fn new() -> ByStep<T> {
        ByStep(Vec::new())
    }

    #[inline]
    pub fn enter(&mut self, step: usize, item: T, meter: &mut Meter) -> Checked {
        ensure!(self.0.len() <= step, "step {} comes twice", step + 1);
        while self.0.len() < step {
            meter.push(&mut self.0, None)?;
        }
        meter.push(&mut self.0, Some(item))
    }

    pub fn get(&self, step: usize) -> Option<&T> {
        self.0.get(step)?.as_ref()
    }

    pub fn get_mut(&mut self, step: usize) -> Option<&mut T> {
        self.0.get_mut(step)?.as_mut()
    }

    pub fn forget(&mut self, step: usize) -> Option<T> {
        self.0.get_mut(step)?.take()
    }
}
