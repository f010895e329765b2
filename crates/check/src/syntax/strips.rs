//! The grammar of a step about a strip.

use super::tokens::Tokens;
use crate::error::Checked;
use crate::meaning::player::Player;
use crate::scope::keywords::Keyword;

pub enum StripStep {
    Cut { starter: Player, lengths: [usize; 2] },
    Prove { stride: usize },
}

/// The next step; none at the end of the proof.
pub fn read_strip_step(tokens: &mut Tokens) -> Checked<Option<StripStep>> {
    Ok(Some(match tokens.open_step()? {
        Keyword::End => return Ok(None),
        Keyword::Cut => {
            let starter = match tokens.keyword()? {
                Keyword::Left => Player::Left,
                Keyword::Right => Player::Right,
                other => reject!("expected `left` or `right`, found `{}`", other.text()),
            };
            StripStep::Cut { starter, lengths: [tokens.number()?, tokens.number()?] }
        }
        Keyword::Prove => StripStep::Prove { stride: tokens.number()? },
        other => reject!("a step about a strip cannot start with `{}`", other.text()),
    }))
}
