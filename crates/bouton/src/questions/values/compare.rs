//! The question "which is greater?". The relation of G to H is the outcome of G - H, and is proved as that.
//! Where play can repeat, it follows from the relations of their onsides and of their offsides.

use std::cmp::Ordering;
use std::time::Duration;

use serde::{Serialize, Serializer};

use super::evaluate::{ByValues, checked, head_for};
use super::loopy::{self, Compared, symbol};
use crate::catalogue;
use crate::files::json;
use crate::position::Expression;
use crate::proof::Proof;
use crate::questions::solve::Solve;
use bouton_core::base::Player::{Left, Right};
use bouton_core::base::{Budget, Error, Outcome, Settings};
use bouton_core::game::Term;
use bouton_core::value::Form;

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
    sides: Option<[Option<Ordering>; 2]>,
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
            if self.0.iter().any(|game| game.is_loopy()) {
                return self.by_sides(settings, budget);
            }
            let mut head = head_for(self.0.map(Expression::terms).concat())?;
            let mut solver = catalogue::solver(&head, settings.proof.is_some(), budget)?;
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
            let outcome = answer.outcome().ok_or(bouton_core::base::Limit::Repetition)?;
            let proof = answer.proof;
            let expressions = self.0.map(Expression::to_string);
            Ok(Comparison {
                expressions,
                readings: self.0.map(Expression::readings).concat(),
                operations,
                outcome,
                sides: None,
                proof,
                nodes: budget.nodes(),
                time: budget.elapsed(),
            })
        })
    }

    fn by_sides(&self, settings: &Settings, budget: &Budget) -> Result<Comparison, Error> {
        let Compared { sides, operations, proof } = loopy::compare(self.0, settings, budget)?;
        let holds = |test: fn(Ordering) -> bool| sides.iter().all(|side| side.is_some_and(test));
        Ok(Comparison {
            expressions: self.0.map(Expression::to_string),
            readings: self.0.map(Expression::readings).concat(),
            operations,
            outcome: Outcome::of(
                Left.swapped_if(holds(Ordering::is_le)),
                Right.swapped_if(holds(Ordering::is_ge)),
            ),
            sides: Some(sides),
            proof,
            nodes: budget.nodes(),
            time: budget.elapsed(),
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
        symbol(self.ordering())
    }

    /// The relations of the onsides and of the offsides, if play may repeat in either game.
    pub fn side_relations(&self) -> Option<[&'static str; 2]> {
        self.sides.map(|sides| sides.map(symbol))
    }

    /// The operations in the expressions, such as `Companion`, whose results enter the proof unchecked.
    pub fn unchecked_operations(&self) -> &[&str] {
        &self.operations
    }

    /// The checked proof of the relation. Without one, the relation rests on the solver's word.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// The comparison as one JSON object.
    pub fn to_json(&self) -> String {
        json::text(self)
    }
}

#[derive(Serialize)]
struct ComparisonJson<'a> {
    games: &'a [String],
    relation: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    onside: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offside: Option<&'a str>,
    unchecked_operations: &'a [&'a str],
    nodes: u64,
    seconds: f64,
    proof: Option<&'a Proof>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    read: &'a [String],
}

impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = ComparisonJson {
            games: &self.expressions,
            relation: self.relation(),
            onside: self.side_relations().map(|sides| sides[0]),
            offside: self.side_relations().map(|sides| sides[1]),
            unchecked_operations: &self.operations,
            nodes: self.nodes,
            seconds: self.time.as_secs_f64(),
            proof: self.proof(),
            read: &self.readings,
        };
        json.serialize(serializer)
    }
}
