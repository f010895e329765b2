//! The language of rules files: what a file says, before it is put on any board.

mod file;
mod pattern;

use std::fmt;

use bouton_core::base::{BadInput, Player, Source};
use itertools::Itertools;

pub use pattern::{Cell, Item, Pattern};

pub const MOST_RULES: usize = 1024;
pub const MOST_SYMBOLS: usize = 15;

/// The lines of a rules file.
#[derive(Clone, Debug)]
pub struct Lines {
    pub name: String,
    pub lines: Vec<Line>,
    pub stuck: Stuck,
}

#[derive(Clone, Debug)]
pub struct Line {
    pub verb: Verb,
    /// Whose line it is. Nobody's, for `ends`.
    pub players: &'static [Player],
    pub pattern: Pattern,
    /// The line as a proof writes it.
    pub text: String,
    /// Its number in the file, from 1.
    pub number: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Verb {
    Moves,
    Wins,
    Loses,
    Ends,
}

/// What becomes of a player who has no move.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Stuck {
    Loses,
    Wins,
    Draws,
    /// This player wins, whoever is stuck.
    Favours(Player),
}

impl Line {
    fn symbols(&self) -> impl Iterator<Item = u8> {
        self.pattern.items.iter().flat_map(|item| item.symbols.iter().copied().chain(item.written))
    }
}

impl Stuck {
    /// None for a draw.
    pub fn winner(self, mover: Player) -> Option<Player> {
        match self {
            Stuck::Loses => Some(mover.opponent()),
            Stuck::Wins => Some(mover),
            Stuck::Draws => None,
            Stuck::Favours(player) => Some(player),
        }
    }

    fn word(self) -> &'static str {
        match self {
            Stuck::Loses => "loses",
            Stuck::Wins => "wins",
            Stuck::Draws => "draws",
            Stuck::Favours(player) => Player::or_draw(Some(player)),
        }
    }
}

impl Lines {
    /// Whether the game is won otherwise than by the last move.
    pub fn has_goal(&self) -> bool {
        let has_goal_line = self.lines.iter().any(|line| matches!(line.verb, Verb::Wins | Verb::Loses));
        has_goal_line || !matches!(self.stuck, Stuck::Loses | Stuck::Wins)
    }

    /// `.` and every symbol that a line asks for or writes, sorted.
    pub fn symbols(&self) -> Vec<u8> {
        self.lines.iter().flat_map(Line::symbols).chain(*b".").sorted().dedup().collect()
    }

    /// Refuses a board with no `?`, at `text`, if a line asks for one and none can appear: it was meant as "any".
    pub fn refuse_wildcard(&self, source: Source, text: &str) -> Result<(), BadInput> {
        let asks = |line: &&Line| line.pattern.items.iter().any(|item| item.symbols == b"?");
        let writes = |line: &Line| line.pattern.items.iter().any(|item| item.written == Some(b'?'));
        let Some(line) = self.lines.iter().find(asks) else { return Ok(()) };
        if self.lines.iter().any(|line| !asks(&line) && writes(line)) {
            return Ok(());
        }
        let message = format!(
            "the rule `{}` can never apply: `?` is a symbol, not \"any\", and this board has none",
            line.text
        );
        Err(source
            .mistake(text, message)
            .help("`_` is any cell, and `{xo}` one of these; if `?` is a piece, rename it"))
    }
}

/// The lines as a proof lists them.
impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.lines.iter().map(|line| &line.text).format(", "))?;
        match self.stuck {
            Stuck::Loses => Ok(()),
            stuck => write!(f, ", stuck {}", stuck.word()),
        }
    }
}
