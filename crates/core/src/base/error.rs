//! Why there is no answer.

use std::fmt;
use std::ops::Range;

use serde::{Serialize, Serializer};

/// Why there is no answer.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed, or a file cannot be read or written.
    Input(BadInput),
    /// A limit was reached, and the answer is unknown.
    Unknown(Limit),
    /// The checker rejected the solver's proof, which is a fault in Bouton.
    Rejected(String),
    /// The verified checker gave no verdict on the proof, for this reason.
    Uncovered(String),
}

/// A limit that stopped the work.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Limit {
    /// The time ran out.
    Time,
    /// The memory ran out.
    Memory,
    /// The disk is full.
    Disk,
    /// The work was cancelled.
    Cancelled,
    /// A position came back during play, so play can go on for ever.
    Repetition,
    /// A line of play or a value is nested too deeply.
    Depth,
    /// A number is too large or too fine.
    Number,
    /// A heap or another term has too many moves to try one by one.
    Moves,
    /// A heap is worth too much for the table of nim values.
    Nimber,
    /// A nimber is too large for an operation that follows each of its moves.
    Operand,
    /// A game is too long to write out.
    Length,
    /// The search for a strategy with no memory has solved all the games that it may.
    Strategies,
    /// Play reached a position whose moves a game graph does not list.
    Unlisted,
    /// The search for a misère quotient needs a larger monoid than it may try.
    Order,
    /// Play can repeat, and a side of the game equals no stopper.
    Sides,
    /// Too many positions can all be reached from each other for a game to be compared.
    Cycles,
}

/// The result of work that a limit can stop.
pub type Limited<T> = Result<T, Limit>;

/// A mistake in the input. It prints with the place pointed at.
#[derive(Clone, Debug)]
pub struct BadInput(Box<Mistake>);

#[derive(Clone, Debug)]
struct Mistake {
    message: String,
    place: Option<Place>,
    help: Option<String>,
}

#[derive(Clone, Debug)]
struct Place {
    file: Option<String>,
    line_number: usize,
    line: Vec<char>,
    columns: Range<usize>,
}

/// A text being read, for pointing at places in it.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub file: Option<&'a str>,
    pub text: &'a str,
}

impl Source<'_> {
    /// A mistake at `piece`, which is a slice of this text.
    pub fn mistake(&self, piece: &str, message: impl Into<String>) -> BadInput {
        let mut error = BadInput::new(message);
        let start = (piece.as_ptr() as usize).wrapping_sub(self.text.as_ptr() as usize);
        if let Some((before, after)) = self.text.split_at_checked(start) {
            let lead = before.rsplit('\n').next().unwrap_or_default();
            let line = lead.chars().chain(after.chars().take_while(|&c| c != '\n'));
            let column = lead.chars().count();
            error.0.place = Some(Place {
                file: self.file.map(String::from),
                line_number: before.matches('\n').count() + 1,
                line: line.map(|c| if c.is_control() { ' ' } else { c }).collect(),
                columns: column..column + piece.chars().take_while(|&c| c != '\n').count().max(1),
            });
        }
        error
    }
}

impl BadInput {
    /// A mistake with no place to point at.
    pub fn new(message: impl Into<String>) -> BadInput {
        BadInput(Box::new(Mistake { message: message.into(), place: None, help: None }))
    }

    #[doc(hidden)]
    pub fn help(mut self, help: impl Into<String>) -> BadInput {
        self.0.help = Some(help.into());
        self
    }

    /// Suggests the known word nearest to a misspelt one, or else lists them.
    #[doc(hidden)]
    pub fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> BadInput {
        let (word, known): (String, Vec<&str>) =
            (word.to_lowercase().chars().take(64).collect(), known.into_iter().collect());
        let distance = |name: &str| {
            if word.len() > 2 && name.starts_with(&word) {
                1
            } else {
                strsim::osa_distance(&word, &name.to_lowercase())
            }
        };
        match known
            .iter()
            .min_by_key(|name| distance(name))
            .filter(|name| distance(name) <= name.len().div_ceil(3))
        {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self.help(format!("the choices are {}", known.join(", "))),
        }
    }
}

/// A piece of the input as a message quotes it: short, and harmless to a terminal.
pub fn quoted(text: &str) -> String {
    let shown =
        text.chars().take(40).map(|c| if c.is_control() { c.escape_debug().to_string() } else { c.into() });
    format!("`{}{}`", shown.collect::<String>(), if text.chars().nth(40).is_some() { "..." } else { "" })
}

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const CONTEXT: usize = 50;
        if let Some(Place { file: Some(file), line_number, columns, .. }) = &self.0.place {
            write!(f, "{file}:{line_number}:{}: ", columns.start + 1)?;
        }
        f.write_str(&self.0.message)?;
        if let Some(Place { line, columns, .. }) = &self.0.place {
            let from = columns.start.saturating_sub(CONTEXT);
            let shown: String = line.iter().skip(from).take(2 * CONTEXT).collect();
            let carets = "^".repeat(columns.len().min(CONTEXT));
            write!(f, "\n    {}\n    {}{carets}", shown.trim_end(), " ".repeat(columns.start - from))?;
        }
        self.0.help.iter().try_for_each(|help| write!(f, "\nhelp: {help}"))
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Limit::Time => "the time limit was reached",
            Limit::Memory => "the memory limit was reached",
            Limit::Disk => "the disk is full",
            Limit::Cancelled => "the work was interrupted",
            Limit::Repetition => "play can repeat under these rules, so the game may never end",
            Limit::Depth => "a line of play passed 100,000 moves, or a value 900 levels of braces",
            Limit::Number => "a number reached 2^64 in size, or its denominator passed 2^60",
            Limit::Nimber => "a table of nim values passed the value 65,535, or 2^32 heaps",
            Limit::Operand => "an operation met a nimber above *256, or an ordinal sum a base above *4096",
            Limit::Length => "a game would take more than 30 million characters to write out",
            Limit::Strategies => "the search for strategies with no memory passed 1,000,000 games",
            Limit::Unlisted => "the answer depends on moves that the game graph does not list",
            Limit::Order => "the search for a quotient, which may be infinite, passed its limit on the order",
            Limit::Sides => {
                "the onside or the offside of a game equals no stopper, so it has no canonical form"
            }
            Limit::Cycles => "more than 3,000 positions of a game can all be reached from each other",
            Limit::Moves => {
                "a heap or game with more than 65,536 moves would have to be searched move by move"
            }
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Input(input) => input.fmt(f),
            Error::Unknown(limit) => limit.fmt(f),
            Error::Uncovered(why) => write!(f, "not verified: {why}"),
            Error::Rejected(why) => {
                write!(f, "the checker rejected the solver's proof, so there is no answer: {why}")
            }
        }
    }
}

impl std::error::Error for Error {}

impl std::error::Error for Limit {}

impl From<BadInput> for Error {
    fn from(input: BadInput) -> Error {
        Error::Input(input)
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Error {
        Error::Unknown(limit)
    }
}

#[derive(Serialize)]
struct MistakeJson<'a> {
    message: &'a str,
    help: Option<&'a str>,
    place: Option<PlaceJson>,
}

#[derive(Serialize)]
struct PlaceJson {
    line: Option<usize>,
    pieces: [String; 3],
}

impl Place {
    fn json(&self) -> PlaceJson {
        let piece = |from: usize, to: usize| self.line.iter().take(to).skip(from).take(40).collect();
        let Range { start, end } = self.columns;
        PlaceJson {
            line: self.file.as_ref().map(|_| self.line_number),
            pieces: [piece(start.saturating_sub(40), start), piece(start, end), piece(end, self.line.len())],
        }
    }
}

/// Its `message`, `help` and `place`, for a page to lay out. A place has the number of its `line` if it is in a file,
/// and three `pieces` of that line: what precedes the mistake, the mistake and the rest.
impl Serialize for BadInput {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Mistake { message, place, help } = &*self.0;
        let json = MistakeJson { message, help: help.as_deref(), place: place.as_ref().map(Place::json) };
        json.serialize(serializer)
    }
}
