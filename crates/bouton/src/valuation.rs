//! A value, the figures that follow from it, and the proof.

use std::fmt;
use std::time::Duration;

use serde_json::json;

use crate::Player::{Left, Right};
use crate::error::Limited;
use crate::value::{Algebra, Form, Style, Value, Writer};
use crate::{Expression, Outcome, Proof};

/// The answer to [`Evaluate`](crate::Evaluate). It prints as the value, in CGSuite's short notation.
///
/// The proof covers the value. Every other figure is computed from the value, and is not checked.
#[derive(Clone, Debug)]
pub struct Valuation {
    pub(crate) expression: String,
    pub(crate) operations: Vec<&'static str>,
    pub(crate) form: Form,
    pub(crate) short: String,
    pub(crate) explicit: String,
    pub(crate) tex: String,
    pub(crate) outcome: Outcome,
    pub(crate) mean: String,
    pub(crate) temperature: String,
    pub(crate) proof: Option<Proof>,
    pub(crate) nodes: u64,
    pub(crate) time: Duration,
}

impl Valuation {
    pub(crate) fn new(
        expression: &Expression,
        operations: Vec<&'static str>,
        value: Value,
        algebra: &mut Algebra,
    ) -> Limited<Valuation> {
        let outcome = Outcome::of(
            Left.swapped_if(algebra.at_most(value, Value::ZERO)?),
            Right.swapped_if(algebra.at_most(Value::ZERO, value)?),
        );
        let (mean, temperature) =
            (algebra.mast(value)?.0.to_string(), algebra.temperature(value)?.to_string());
        let mut writer = Writer::new(algebra);
        Ok(Valuation {
            expression: expression.to_string(),
            operations,
            form: writer.form(value)?,
            short: writer.short(value, Style::Text)?,
            explicit: writer.explicit(value)?,
            tex: writer.short(value, Style::Tex)?,
            outcome,
            mean,
            temperature,
            proof: None,
            nodes: 0,
            time: Duration::ZERO,
        })
    }

    /// The canonical form in braces with one bar each, where only numbers and nimbers are abbreviated.
    ///
    /// Where spelling them out would be far too long, as in `1*1000` or `^1000`, other atoms stay short too.
    pub fn explicit(&self) -> &str {
        &self.explicit
    }

    /// The value as TeX for maths mode, with the package `amsmath`.
    pub fn tex(&self) -> &str {
        &self.tex
    }

    /// The outcome class.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The mean, such as `3/4`.
    pub fn mean(&self) -> &str {
        &self.mean
    }

    /// The temperature. That of a number with denominator d is -1/d.
    pub fn temperature(&self) -> &str {
        &self.temperature
    }

    /// The operations in the expression, such as `Cool`. Their results enter the proof unchecked.
    pub fn unchecked_operations(&self) -> &[&str] {
        &self.operations
    }

    /// The checked proof. Without one, the value rests on the solver's word.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// How many regions were evaluated.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long evaluating, writing the proof and checking it took together.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The valuation as one JSON object.
    pub fn to_json(&self) -> String {
        json!({
            "position": self.expression,
            "value": self.short,
            "explicit": self.explicit,
            "outcome": self.outcome.to_string(),
            "temperature": self.temperature,
            "mean": self.mean,
            "unchecked_operations": self.operations,
            "nodes": self.nodes,
            "seconds": self.time.as_secs_f64(),
            "proof": self.proof.as_ref().map(Proof::json),
        })
        .to_string()
    }
}

impl fmt::Display for Valuation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.short)
    }
}
