//! Quick arithmetic on small values. A method gives `None` where the work might be long or has passed a limit, and Python
//! then asks the question in the usual way.

use std::cmp::Ordering;

use bouton::Value;
use pyo3::prelude::*;

use crate::errors::Raise;

/// No small value is longer in the short notation.
const LONGEST_TEXT: usize = 20_000;

#[pyclass(frozen, module = "bouton._native")]
pub struct Small(Value);

impl Small {
    fn are_small(&self, other: &Small) -> bool {
        self.0.is_small() && other.0.is_small()
    }
}

#[pymethods]
impl Small {
    #[staticmethod]
    fn read(text: &str) -> Option<Small> {
        if text.len() > LONGEST_TEXT {
            return None;
        }
        text.parse().ok().map(Small)
    }

    #[staticmethod]
    fn number(numerator: i64, exponent: u32) -> Option<Small> {
        Value::number(numerator.into(), exponent).ok().map(Small)
    }

    fn plus(&self, other: &Small) -> Option<Small> {
        if self.are_small(other) { self.0.plus(&other.0).ok().map(Small) } else { None }
    }

    fn negative(&self) -> Small {
        Small(self.0.negative())
    }

    fn relation(&self, other: &Small) -> Option<&'static str> {
        if !self.are_small(other) {
            return None;
        }
        Some(match self.0.compare(&other.0).ok()? {
            Some(Ordering::Less) => "<",
            Some(Ordering::Equal) => "=",
            Some(Ordering::Greater) => ">",
            None => "||",
        })
    }

    fn text(&self) -> PyResult<String> {
        self.0.text().or_raise()
    }
}
