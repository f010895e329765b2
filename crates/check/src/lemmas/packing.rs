use crate::Checked;
use crate::kernel::{Goal, Judge};
impl Judge<'_> {
    pub fn won_by_packing(&mut self, _goal: &Goal) -> Checked {
        Err("todo".into())
    }
}
