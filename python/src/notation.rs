//! A position as Python hands it over: its text, and any rules that were given as strings.

use bouton::{Error, Expression, HeldRules, Position};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;

use crate::errors::BadInput;

/// In Python it is a string, or a pair of that and the rules.
pub struct Notation {
    text: PyBackedStr,
    /// The name by which the text calls each, and its lines.
    rules: Vec<(String, String)>,
}

impl<'py> FromPyObject<'_, 'py> for Notation {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Notation> {
        if object.is_instance_of::<PyString>() {
            return Ok(Notation { text: object.extract()?, rules: Vec::new() });
        }
        let (text, rules) = object.extract()?;
        Ok(Notation { text, rules })
    }
}

impl Notation {
    pub fn expression(&self) -> Result<Expression, Error> {
        self.read(&self.text)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Reads a text that may name the same rules.
    pub fn read(&self, text: &str) -> Result<Expression, Error> {
        let rules: Vec<HeldRules> =
            self.rules.iter().map(|(name, text)| HeldRules::new(name, text)).collect();
        HeldRules::read_beside_files(&rules, text)
    }

    pub fn position(&self) -> Result<Position, Error> {
        Position::try_from(&self.expression()?)
    }
}

/// Raises the first mistake in some rules, with its line and column.
#[pyfunction]
pub fn validate_rules(py: Python, text: &str) -> PyResult<()> {
    match py.detach(|| HeldRules::new("<rules>", text).mistake()) {
        Some(mistake) => Err(BadInput::new_err(mistake.to_string())),
        None => Ok(()),
    }
}
