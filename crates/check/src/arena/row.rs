//! The syntax of one row of a strategy table.

use super::graph::NONE;
use crate::Checked;
use crate::syntax::tokens::{Tokens, Word};

/// What a row says of the player who is to move.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Kind {
    /// She wins by the move with this number.
    Wins(usize),
    /// She wins under misère play, having no move.
    Stuck,
    #[default]
    Loses,
    Draws,
    /// Nothing: the row lists a verdict for each of her moves.
    Replies,
}

#[derive(Default)]
pub struct Row {
    pub kind: Kind,
    /// The rows that its moves lead to, counted from 0.
    pub next: Vec<u32>,
}

impl Row {
    /// Reads the next row, unless the proof ends.
    pub fn read(&mut self, tokens: &mut Tokens) -> Checked<bool> {
        let count;
        (self.kind, count) = match tokens.open_step()? {
            Word::End => return Ok(false),
            Word::Wins => (Kind::Wins(tokens.number()?), 1),
            Word::Stuck => (Kind::Stuck, 0),
            Word::Loses => (Kind::Loses, tokens.number()?),
            Word::Draws => (Kind::Draws, tokens.number()?),
            Word::Replies => (Kind::Replies, tokens.number()?),
            other => return Err(format!("a row cannot start with `{}`", other.text())),
        };
        self.next.clear();
        for _ in 0..count {
            let number = tokens.number()?;
            ensure!((1..NONE as usize).contains(&number), "there is no step {number}");
            self.next.push(number as u32 - 1);
        }
        Ok(true)
    }
}
