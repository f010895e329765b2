//! A position with `N` for a number.

use std::fmt;

use bouton_core::base::Error;
use bouton_games::boards::strip::Strip;
use itertools::Itertools;

use crate::catalogue::GAMES;
use crate::position::{Expression, Position};

/// The first member is looked for up to this N, since a family such as that of cycles starts late.
const LATEST_START: u64 = 8;

/// The pieces of the text around each `N`.
pub struct Template(Vec<String>);

/// What reads the text of a member.
pub type Reader<'a> = &'a (dyn Fn(&str) -> Result<Expression, Error> + Sync);

impl Template {
    /// None if the text has no `N`. One in the name of a game or of a file is a letter.
    pub fn new(text: &str) -> Option<Template> {
        let mut pieces = vec![String::new()];
        for word in text.trim().split_inclusive(char::is_whitespace) {
            let bare = word.trim_end().trim_start_matches(['(', '{', '-', '+']);
            let is_name =
                bare.starts_with('@') || GAMES.iter().any(|game| game.name.eq_ignore_ascii_case(bare));
            let mut split = word.split(|letter| letter == 'N' && !is_name);
            pieces.last_mut()?.push_str(split.next()?);
            pieces.extend(split.map(String::from));
        }
        (pieces.len() > 1).then_some(Template(pieces))
    }

    pub fn text(&self, member: u64) -> String {
        self.0.join(&member.to_string())
    }

    /// The least N from 1 for which it can be read, and that member.
    pub fn first(&self, read: Reader) -> Option<(u64, Expression)> {
        (1..=LATEST_START).find_map(|member| Some((member, read(&self.text(member)).ok()?)))
    }

    /// The strip whose boards its members are, if it is one size under the rules of Domineering.
    pub fn strip(&self, read: Reader) -> Option<Strip> {
        let name = self.to_string();
        let size = name.split_whitespace().next_back().filter(|_| self.0.len() == 2)?;
        let (breadth, is_wide) = match size.split_once(['x', 'X', '×'])? {
            (rows, "N") => (rows, true),
            ("N", cols) => (cols, false),
            _ => return None,
        };
        let first = Position::literal(&read(&self.text(1)).ok()?).ok()?;
        let [term] = &first.terms[..] else { return None };
        Strip::new(term, breadth.parse().ok()?, is_wide)
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().format("N").fmt(f)
    }
}
