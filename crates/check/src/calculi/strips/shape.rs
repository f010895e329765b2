//! Which boards a proof about a strip is about: `3xN`, `Nx3`, or one size that is too large for a board.

use crate::error::Checked;
use crate::meaning::description::{Description, Digest};
use crate::meaning::player::Player;
use crate::meaning::rules::Ruleset;
use crate::rules::rewriting::rewrite::Rewrite;
use crate::text::{decimal, excerpt};

/// A size with no more cells than this is an ordinary board.
const MOST_CELLS: usize = 128;

#[derive(Clone, Copy)]
pub struct Strip {
    /// The player whose dominoes lie along the length.
    pub runner: Player,
    /// Whether the length is the number of columns, and not of rows.
    is_wide: bool,
    breadth: usize,
    /// None for `N`.
    pub length: Option<usize>,
}

impl Strip {
    /// Reads a `position` line, which must be a size under these rules.
    pub fn read(position: &str, ruleset: &Ruleset) -> Checked<Strip> {
        let vertical = ruleset.of_type::<Rewrite>().and_then(|rules| rules.vertical);
        let vertical = vertical.ok_or("a strip needs the rules of Domineering")?;
        ensure!(ruleset.boards()?.symbols().code(b'.') != 0, "a strip needs rules that ask for `.`");
        let no_strip = || format!("{} is no strip, such as `{} 3xN`", excerpt(position), ruleset.label);
        let [rows, cols] = sides(position, ruleset).ok_or_else(no_strip)?;
        let (is_wide, breadth, length) = match (decimal::<usize>(rows), decimal::<usize>(cols)) {
            (Some(rows), None) if cols == "N" => (true, rows, None),
            (None, Some(cols)) if rows == "N" => (false, cols, None),
            (Some(rows), Some(cols)) if rows.saturating_mul(cols) > MOST_CELLS => {
                (rows <= cols, rows.min(cols), Some(rows.max(cols)))
            }
            _ => reject!("{}", no_strip()),
        };
        ensure!(breadth > 0, "{}", no_strip());
        let runner = if is_wide { vertical.opponent() } else { vertical };
        Ok(Strip { runner, is_wide, breadth, length })
    }

    /// The lengths of the terms of a part's position, if it is a sum of this strip's boards, each written as a size.
    pub fn lengths(&self, position: &str, ruleset: &Ruleset) -> Option<Vec<usize>> {
        let length = |summand| {
            let [rows, cols] = sides(summand, ruleset)?.map(decimal::<usize>);
            let (breadth, length) = if self.is_wide { (rows?, cols?) } else { (cols?, rows?) };
            (breadth == self.breadth && (1..=MOST_CELLS).contains(&length)).then_some(length)
        };
        position.split(" + ").map(length).collect()
    }

    pub fn digest(&self, ruleset: &Ruleset) -> Digest {
        let mut description = Description::of("strip");
        description.bytes(&ruleset.rules().describe().digest());
        description.number(usize::from(self.is_wide));
        description.number(self.breadth);
        description.number(self.length.unwrap_or(0));
        description.digest()
    }
}

/// The words for the rows and the columns of a summand under these rules.
fn sides<'a>(summand: &'a str, ruleset: &Ruleset) -> Option<[&'a str; 2]> {
    let size = summand.strip_prefix(&ruleset.label)?.strip_prefix(' ')?;
    size.split_once('x').map(Into::into)
}
