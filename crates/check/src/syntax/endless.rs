//! The grammar of the steps about endless play: rows, and the vertices of a parity game.

use super::tokens::Tokens;
use crate::budget::Meter;
use crate::calculi::parity::Vertex;
use crate::calculi::rows::table::{Row, Verdict};
use crate::error::Checked;
use crate::meaning::player::Player;
use crate::scope::keywords::Keyword;

/// Reads the next row, unless the proof ends.
pub fn read_row(tokens: &mut Tokens, row: &mut Row, meter: &mut Meter) -> Checked<bool> {
    let (verdict, count) = match tokens.open_step()? {
        Keyword::End => return Ok(false),
        Keyword::Wins => (Verdict::Wins(tokens.number()?), 1),
        Keyword::Stuck => (Verdict::Stuck, 0),
        Keyword::Loses => (Verdict::Loses, tokens.number()?),
        Keyword::Draws => (Verdict::Draws, tokens.number()?),
        Keyword::Replies => (Verdict::Replies, tokens.number()?),
        other => reject!("a row cannot start with `{}`", other.text()),
    };
    row.verdict = verdict;
    row.next.clear();
    for _ in 0..count {
        let number = tokens.number()?;
        let Ok(step @ 1..) = u32::try_from(number) else { reject!("there is no step {number}") };
        meter.push(&mut row.next, step - 1)?;
    }
    Ok(true)
}

/// Reads the next vertex, unless the proof ends.
#[inline]
pub fn read_vertex(tokens: &mut Tokens, vertex: &mut Vertex, meter: &mut Meter) -> Checked<bool> {
    let mut keyword = tokens.open_step()?;
    if keyword == Keyword::End {
        return Ok(false);
    }
    vertex.gap = 0;
    if keyword == Keyword::Skip {
        vertex.gap = tokens.number()?;
        keyword = tokens.keyword()?;
    }
    vertex.owner = match keyword {
        Keyword::Left => Player::Left,
        Keyword::Right => Player::Right,
        other => reject!("expected `left` or `right`, found `{}`", other.text()),
    };
    vertex.priority = u32::try_from(tokens.number()?).map_err(|_| "a priority reaches 2^32")?;
    vertex.successors.clear();
    for _ in 0..tokens.number()? {
        let successor = u32::try_from(tokens.number()?).map_err(|_| "a successor is no vertex")?;
        meter.push(&mut vertex.successors, successor)?;
    }
    vertex.choice = match tokens.keyword()? {
        Keyword::Wins => Some(tokens.number()?),
        Keyword::Loses => None,
        other => reject!("expected `wins` or `loses`, found `{}`", other.text()),
    };
    Ok(true)
}
