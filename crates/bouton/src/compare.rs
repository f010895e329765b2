//! The question "which is greater?". The relation of G to H is the outcome of G - H, and is proved as that.

use std::cmp::Ordering;
use std::time::Duration;

use serde_json::json;

use crate::error::{BadInput, Error, quoted};
use crate::evaluate::{ByValues, checked, head_for};
use crate::position::Term;
use crate::solver::Solver;
use crate::value::Form;
use crate::{Expression, Outcome, Proof, Settings, Solve};

/// Asks how one expression compares with another under normal play.
#[derive(Clone, Debug)]
pub struct Compare<'a>([&'a Expression; 2]);

/// The answer to [`Compare`].
#[derive(Clone, Debug)]
pub struct Comparison {
    expressions: [String; 2],
    readings: Vec<String>,
    operations: Vec<&'static str>,
    outcome: Outcome,
    proof: Option<Proof>,
    nodes: u64,
    time: Duration,
}

impl<'a> Compare<'a> {
    /// The question how `g` compares with `h`.
    pub fn new(g: &'a Expression, h: &'a Expression) -> Self {
        Compare([g, h])
    }

    /// Finds the relation and, unless the settings say otherwise, has the proof checked.
    pub fn run(&self, settings: &Settings) -> Result<Comparison, Error> {
        settings.run(|budget| {
            let terms = self.0.map(Expression::terms).concat();
            let mut head = head_for(terms.clone())?;
            for term in &terms {
                // Each side named its own rules files, so one name may have come to mean two games.
                if let Term::Board { rules, .. } = term
                    && rules.name().starts_with('@')
                    && head
                        .rulesets
                        .iter()
                        .any(|other| other.name() == rules.name() && other.definition() != rules.definition())
                {
                    let mistake =
                        BadInput::new(format!("two rulesets are both named {}", quoted(rules.name())));
                    return Err(mistake.help("give one of them another `name`").into());
                }
            }
            let mut solver = Solver::new(&head, true, settings.proof.is_some(), budget)?;
            let mut values = ByValues::new(&mut solver, &mut head.claims);
            let mut difference = self.0[0].lower(&mut values)?;
            difference.terms.extend(self.0[1].lower(&mut values)?.terms.iter().map(Term::negative));
            let operations = values.operations;
            // Without its zeros, a board is again fit for an engine of its own.
            difference.terms.retain(|term| !matches!(term, Term::Form(form) if *form == Form::ZERO));
            if difference.terms.is_empty() {
                difference.terms.push(Term::Form(Form::ZERO));
            }
            head.position = difference.to_string();
            let answer = Solve::new(&difference).ask(&mut solver, &mut head)?;
            let answer = answer.proved_by(checked(solver, &head, settings, budget)?)?;
            let outcome = answer.outcome().ok_or(crate::Limit::Repetition)?;
            let proof = answer.proof;
            let expressions = self.0.map(Expression::to_string);
            Ok(Comparison {
                expressions,
                readings: self.0.map(Expression::readings).concat(),
                operations,
                outcome,
                proof,
                nodes: budget.nodes(),
                time: budget.elapsed(),
            })
        })
    }
}

impl Comparison {
    /// How G compares with H; none if they are confused.
    pub fn ordering(&self) -> Option<Ordering> {
        match self.outcome {
            Outcome::Left => Some(Ordering::Greater),
            Outcome::Right => Some(Ordering::Less),
            Outcome::Previous => Some(Ordering::Equal),
            Outcome::Next => None,
        }
    }

    /// The relation as `<`, `>`, `=` or `||`.
    pub fn relation(&self) -> &str {
        self.ordering().map_or("||", |order| ["<", "=", ">"][(order as i8 + 1) as usize])
    }

    /// The operations in the expressions, such as `Cool`. Their results enter the proof unchecked.
    pub fn unchecked_operations(&self) -> &[&str] {
        &self.operations
    }

    /// The checked proof of the outcome of G - H. Without one, the relation rests on the solver's word.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// The comparison as one JSON object.
    pub fn to_json(&self) -> String {
        let mut object = json!({
            "games": self.expressions,
            "relation": self.relation(),
            "unchecked_operations": self.operations,
            "nodes": self.nodes,
            "seconds": self.time.as_secs_f64(),
            "proof": self.proof.as_ref().map(Proof::json),
        });
        crate::inputs::add_readings(&mut object, &self.readings);
        object.to_string()
    }
}
