//! Why a check ends without accepting the proof.

use std::{fmt, io};

use crate::text::json_string;

/// Rejects the proof unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($reason:tt)+) => {
        if $condition {} else { reject!($($reason)+) }
    };
}

/// Rejects the proof.
macro_rules! reject {
    ($($reason:tt)+) => {
        return Err($crate::error::Fault::rejection(format_args!($($reason)+)))
    };
}

/// Why a proof was not accepted.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The proof is wrong or malformed; the text gives the place and the reason.
    Rejected(String),
    /// The proof or the file of its game could not be read.
    Io(io::Error),
    /// The check was cut short, which says nothing of the proof.
    Unknown(Limit),
}

/// What cut a check short.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Limit {
    /// The time ran out.
    Time,
    /// The memory ran out.
    Memory,
    /// The caller asked it to stop.
    Stopped,
}

impl Error {
    /// The failure as one JSON object.
    pub fn to_json(&self) -> String {
        let reason = json_string(&self.to_string());
        let kind = match self {
            Error::Rejected(_) => String::new(),
            Error::Io(_) => format!(", \"error\": {reason}"),
            Error::Unknown(_) => ", \"unknown\": true".into(),
        };
        format!("{{\"accepted\": false{kind}, \"reason\": {reason}}}")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Rejected(reason) => f.write_str(reason),
            Error::Io(error) => error.fmt(f),
            Error::Unknown(Limit::Time) => f.write_str("the time limit was reached"),
            Error::Unknown(Limit::Memory) => f.write_str("the memory limit was reached"),
            Error::Unknown(Limit::Stopped) => f.write_str("the check was stopped"),
        }
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Error {
        Error::Io(error)
    }
}

pub type Checked<T = ()> = Result<T, Fault>;

/// An [`Error`] in one word, so that success costs nothing. It cannot be printed, and so no limit can be turned into
/// the text of a rejection by mistake.
#[derive(Debug)]
pub struct Fault(Box<Error>);

impl Fault {
    #[cold]
    pub fn rejection(reason: fmt::Arguments) -> Fault {
        Error::Rejected(reason.to_string()).into()
    }

    /// Rewords a rejection, and leaves any other error as it is.
    #[cold]
    pub fn reworded(self, reword: impl FnOnce(String) -> String) -> Fault {
        match *self.0 {
            Error::Rejected(reason) => Error::Rejected(reword(reason)).into(),
            other => other.into(),
        }
    }
}

/// Turns a rejection into `None`, for a caller that has something else to try. Any other error stays one.
pub fn unless_rejected<T>(result: Checked<T>) -> Checked<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(fault) if matches!(*fault.0, Error::Rejected(_)) => Ok(None),
        Err(fault) => Err(fault),
    }
}

impl From<Error> for Fault {
    #[cold]
    fn from(error: Error) -> Fault {
        Fault(Box::new(error))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Error {
        *fault.0
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        Error::Io(error).into()
    }
}

impl From<Limit> for Fault {
    fn from(limit: Limit) -> Fault {
        Error::Unknown(limit).into()
    }
}

impl From<String> for Fault {
    fn from(reason: String) -> Fault {
        Error::Rejected(reason).into()
    }
}

impl From<&str> for Fault {
    #[cold]
    fn from(reason: &str) -> Fault {
        String::from(reason).into()
    }
}
