//! Long boards of Domineering, of which only the winner can be asked.

use bouton_core::base::BadInput;
use bouton_core::game::Term;
use bouton_core::state::MOST_CELLS;
use bouton_games::boards::strip::LongBoard;
use bouton_games::kit::{Terms, rows};

use super::Position;

/// The long board that a size stands for, if `read` reads the boards of rules that have such.
pub(super) fn read(size: &str, read: impl FnOnce(&str) -> Terms) -> Option<Term> {
    let (rows, cols) = rows::size(size).filter(|&(rows, cols)| LongBoard::is_long(rows, cols))?;
    LongBoard::term(read("1x1").ok()?.first()?, rows, cols)
}

/// Why nothing but `solve` takes a sum, if it has a long board.
pub(super) fn refusal(sum: &[Term]) -> Option<String> {
    sum.iter().find_map(Term::downcast::<LongBoard>)?;
    Some(format!(
        "this board is past the limit of {MOST_CELLS} cells, so only `solve` takes it: empty, alone and under normal play"
    ))
}

impl Position {
    /// The game, if this is one empty long board.
    pub(crate) fn long_board(&self) -> Option<&LongBoard> {
        let [term] = &self.terms[..] else { return None };
        let (board, negated, covered) = term.downcast::<LongBoard>()?;
        (!negated && covered.is_empty()).then_some(board)
    }

    /// Whether this is an empty board of Domineering past the limit on cells, which only [`Solve`](crate::Solve) takes.
    pub fn is_long_board(&self) -> bool {
        self.long_board().is_some()
    }

    pub(crate) fn refuse_long_board(&self) -> Result<(), BadInput> {
        refusal(&self.terms).map_or(Ok(()), |why| Err(BadInput::new(why)))
    }
}
