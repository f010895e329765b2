use crate::{board::Board, error::Limited, limits::Budget, position::Term, search::*};
pub struct Domineering;
impl Domineering {
    pub fn new(_: &Budget) -> Self {
        Domineering
    }
    pub fn suits(&self, _: &Search, _: &[Term], _: &[PartId]) -> Option<Board> {
        None
    }
    pub fn decide(&mut self, _: &mut Search, _: &Board, _: bool) -> Limited<Option<Finding>> {
        Ok(None)
    }
}
