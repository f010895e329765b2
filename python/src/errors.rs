//! The library's errors as the package's exceptions.

use bouton::{CheckError, CheckLimit, Error, Limit};
use pyo3::prelude::*;

pyo3::import_exception!(bouton._errors, BadInput);
pyo3::import_exception!(bouton._errors, Rejected);
pyo3::import_exception!(bouton._errors, Unknown);

pub trait Raise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> Raise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error {
            Error::Unknown(limit) => unknown(limit),
            Error::Rejected(_) => Rejected::new_err(error.to_string()),
            Error::Uncovered(_) => Unknown::new_err((error.to_string(), "uncovered")),
            _ => BadInput::new_err(error.to_string()),
        })
    }
}

impl<T> Raise<T> for Result<T, CheckError> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error {
            CheckError::Io(error) => match error.downcast::<Limit>() {
                Ok(limit) => unknown(limit),
                Err(error) => BadInput::new_err(format!("cannot read the proof: {error}")),
            },
            CheckError::Unknown(CheckLimit::Time) => unknown(Limit::Time),
            CheckError::Unknown(CheckLimit::Memory) => unknown(Limit::Memory),
            CheckError::Unknown(CheckLimit::Stopped) => unknown(Limit::Cancelled),
            rejected => Rejected::new_err(rejected.to_string()),
        })
    }
}

impl<T> Raise<T> for std::io::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| BadInput::new_err(format!("cannot read {error}")))
    }
}

pub fn unknown(limit: Limit) -> PyErr {
    Unknown::new_err((limit.to_string(), format!("{limit:?}").to_lowercase()))
}
