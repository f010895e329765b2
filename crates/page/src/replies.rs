//! What the page is told.

use bouton::panel::{Panel, Turn, TurnKind};
use bouton::{BadInput, Error, Limit, Outcome, Proof, Tools};
use serde::Serialize;

/// One line of JSON, and perhaps a file to go with it.
#[derive(Debug)]
pub struct Reply {
    /// It holds `error`, `unknown`, or else `result` and the `bytes` of the file.
    pub json: String,
    /// A proof or a figure.
    pub file: Vec<u8>,
}

pub type Replied = Result<Reply, Failure>;

#[derive(Serialize)]
struct Success<'a, T> {
    result: &'a T,
    bytes: usize,
}

fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}

impl Reply {
    pub(crate) fn of(result: &impl Serialize) -> Reply {
        Reply::with_file(result, Vec::new())
    }

    pub(crate) fn with_file(result: &impl Serialize, file: Vec<u8>) -> Reply {
        Reply { json: line(&Success { result, bytes: file.len() }), file }
    }
}

/// The part of a request that a mistake is shown beside.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Field {
    Position,
    Rules,
    Arena,
    Win,
    Move,
}

/// Why there is no result.
pub struct Failure(Error, Option<Field>);

#[derive(Serialize)]
#[serde(untagged)]
enum FailureJson {
    Refused { error: BadInput, field: Option<Field> },
    Unknown { unknown: String, late: bool },
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure(error.into(), None)
    }
}

impl Field {
    pub fn blame(self, error: Error) -> Failure {
        Failure(error, Some(self))
    }
}

impl Failure {
    pub fn reply(self) -> Reply {
        let json = match self.0 {
            Error::Input(error) => FailureJson::Refused { error, field: self.1 },
            Error::Unknown(limit) => {
                FailureJson::Unknown { unknown: limit.to_string(), late: limit == Limit::Time }
            }
            fault => FailureJson::Refused { error: BadInput::new(fault.to_string()), field: None },
        };
        Reply { json: line(&json), file: Vec::new() }
    }
}

/// A turn, and what else the page shows with it.
#[derive(Serialize)]
pub struct Shown {
    #[serde(flatten)]
    pub turn: Turn,
    /// How each panel can be edited.
    pub tools: Vec<Option<Tools>>,
    /// One of the moves that must be typed.
    pub example: Option<String>,
    /// Whether the position has a value.
    pub valued: bool,
    /// Whether it is impartial and ends by the last move, and so has a misère value.
    pub impartial: bool,
    /// Whether the player who has no move wins, by request or by the rules.
    pub misere: bool,
    /// Whether it is won by a goal, and not by the last move.
    pub goal: bool,
    /// Whether the rules may let a position repeat.
    pub endless: bool,
    /// What the winner remembers, in an arena.
    pub memory: Option<String>,
    /// Whether one player alone keeps play in a loop.
    pub circling: bool,
    /// Whether the position itself says who moves, as in a parity game.
    pub owned: bool,
}

impl Shown {
    pub fn new(turn: Turn, tools: Vec<Option<Tools>>) -> Shown {
        Shown {
            turn,
            tools,
            example: None,
            valued: false,
            impartial: false,
            misere: false,
            goal: false,
            endless: false,
            memory: None,
            circling: false,
            owned: false,
        }
    }
}

/// Who wins, by which move, and the board with the certificate on it.
#[derive(Serialize)]
pub struct Verdict {
    pub winner: &'static str,
    pub best: Option<String>,
    pub board: Option<[Panel; 1]>,
}

/// A verdict on a turn, the move that Bouton would make and, if they are known, all the moves that win or,
/// in a draw, that draw.
#[derive(Serialize)]
pub struct Judgement {
    #[serde(flatten)]
    pub verdict: Verdict,
    pub choice: Option<String>,
    pub kind: Option<TurnKind>,
    pub winning: Option<Vec<String>>,
}

/// The verdict for each starter, and further facts as sentences.
#[derive(Serialize)]
pub struct Solution<'a> {
    pub outcome: Option<Outcome>,
    pub left: Verdict,
    pub right: Verdict,
    pub facts: Vec<String>,
    pub proof: Option<&'a Proof>,
    pub seconds: f64,
}

impl Solution<'_> {
    /// The proof goes with it as a file.
    pub fn reply(&self) -> Reply {
        Reply::with_file(self, self.proof.map(|proof| proof.bytes().into()).unwrap_or_default())
    }
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
/// The field of the address that an edit changes.
pub enum Edited {
    Position(String),
    From(String),
}

/// A value, with its thermograph as SVG.
#[derive(Serialize)]
pub struct Value<'a> {
    pub value: String,
    pub mean: Option<&'a str>,
    pub temperature: Option<&'a str>,
    pub thermograph: Option<String>,
}

/// The nodes of the tree, and the rows of the table.
#[derive(Serialize)]
pub struct StrategySize {
    pub nodes: String,
    pub rows: u64,
}
