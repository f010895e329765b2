//! The questions about a game whose answer is no game: a truth, a list or a word.

use std::fmt;
use std::time::Duration;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::evaluate::{ByValues, checked, head_for};
use super::figures::outcome;
use super::followers;
use crate::catalogue;
use crate::files::json;
use crate::position::{Expression, Position, Property};
use crate::proof::Proof;
use bouton_core::base::{BadInput, Error, Limit, Limited, Player, Settings};
use bouton_core::game::Claim;
use bouton_core::solver::Solver;
use bouton_core::value::{Algebra, Options, Style, TOO_MANY_FOLLOWERS, Value, Writer};

/// The most characters in a list.
const LONGEST_LIST: usize = 30_000_000;

/// Asks for a property of a game, which the expression names last: see [`Expression::property`].
///
/// ```
/// use bouton::{Fact, Inspect, Settings};
///
/// let inspection = Inspect::new(&"(^ + *).LeftOptions".parse()?).run(&Settings::new())?;
/// assert_eq!(*inspection.fact(), Fact::List(vec!["0".into(), "*".into()]));
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Inspect<'a>(&'a Expression);

/// A property of a game.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Fact {
    /// Whether a predicate holds.
    Truth(bool),
    /// An outcome class or an uptimal expansion, if there is one.
    Word(Option<String>),
    /// Values, or positions.
    List(Vec<String>),
    /// Each of a player's canonical options, with the moves that are at least as good.
    Moves(Vec<(String, Vec<String>)>),
    /// The length of a list.
    Size(usize),
}

/// The answer to [`Inspect`]. The proof covers the value of the game, and of its properties only the outcome class.
#[derive(Clone, Debug)]
pub struct Inspection {
    expression: String,
    readings: Vec<String>,
    property: Property,
    fact: Fact,
    operations: Vec<&'static str>,
    proof: Option<Proof>,
    nodes: u64,
    time: Duration,
}

impl<'a> Inspect<'a> {
    /// The question that this expression asks.
    pub fn new(expression: &'a Expression) -> Self {
        Inspect(expression)
    }

    /// Finds the answer and, unless the settings say otherwise, has the proof checked.
    pub fn run(&self, settings: &Settings) -> Result<Inspection, Error> {
        let expression = self.0;
        let Some((property, is_counted)) = expression.asks() else {
            return Err(BadInput::new("this is a game, and asks for no property of one").into());
        };
        settings.run(|budget| {
            let mut head = head_for(expression.terms())?;
            let mut solver = catalogue::solver(&head, settings.proof.is_some(), budget)?;
            let mut values = ByValues::new(&mut solver, &mut head.claims);
            let position = expression.lower_subject(&mut values)?;
            let (value, _) = values.claim(&position.terms, None)?;
            let operations = values.operations;
            head.position = position.to_string();
            let fact = find(property, &position, value, &mut solver)?;
            if let (Property::OutcomeClass, Fact::Word(Some(outcome))) = (property, &fact) {
                head.claims.push(Claim::Figure(format!("outcome {outcome}")));
            }
            let fact = match fact {
                Fact::List(items) if is_counted => Fact::Size(items.len()),
                Fact::Moves(items) if is_counted => Fact::Size(items.len()),
                other => other,
            };
            Ok(Inspection {
                expression: expression.to_string(),
                readings: expression.readings().into(),
                property,
                fact,
                operations,
                proof: checked(solver, &head, settings, budget)?,
                nodes: budget.nodes(),
                time: budget.elapsed(),
            })
        })
    }
}

/// The options and followers of a sum with a board are positions, and those of any other are canonical.
fn find(property: Property, position: &Position, value: Value, solver: &mut Solver) -> Result<Fact, Error> {
    let has_board = followers::has_board(&position.terms);
    let too_many = || BadInput::new(TOO_MANY_FOLLOWERS);
    let algebra = solver.algebra();
    Ok(match property {
        Property::Is(predicate) => Fact::Truth(algebra.satisfies(value, predicate)?),
        Property::OutcomeClass => Fact::Word(Some(outcome(value, algebra)?.to_string())),
        Property::UptimalExpansion => Fact::Word(algebra.uptimal(value)?.map(|it| it.to_string())),
        Property::Options(player) if has_board => {
            let options = followers::options(position, player)?;
            Fact::List(options.iter().map(Position::to_string).unique().collect())
        }
        Property::Options(player) => Fact::List(written(algebra.options(value, player)?, algebra)?),
        Property::Followers if has_board => {
            Fact::List(followers::of_position(position, algebra.budget())?.ok_or_else(too_many)?)
        }
        Property::Followers => {
            let followers = algebra.followers(value)?.ok_or_else(too_many)?;
            Fact::List(written(followers.into(), algebra)?)
        }
        Property::Incentives(None) => {
            Fact::List(written(algebra.incentives(value, &Player::BOTH)?, algebra)?)
        }
        Property::Incentives(Some(player)) => {
            Fact::List(written(algebra.incentives(value, &[player])?, algebra)?)
        }
        Property::SensibleOptions(player) => Fact::Moves(sensible(position, value, player, solver)?),
    })
}

fn written(values: Options, algebra: &mut Algebra) -> Limited<Vec<String>> {
    let mut writer = Writer::new(algebra);
    let mut texts = Vec::new();
    let mut length = 0;
    for value in writer.sorted(values)? {
        let text = writer.short(value, Style::Text)?;
        length += text.len();
        if length > LONGEST_LIST {
            return Err(Limit::Length);
        }
        texts.push(text);
    }
    Ok(texts)
}

fn sensible(
    position: &Position,
    value: Value,
    player: Player,
    solver: &mut Solver,
) -> Limited<Vec<(String, Vec<String>)>> {
    let mut moves = Vec::new();
    for term in 0..position.terms.len() {
        for played in position.moves_in(player, term)? {
            let (after, _) = solver.value(&position.after(&played).terms)?;
            moves.push((played, after));
        }
    }
    let options = solver.algebra().options(value, player)?;
    let mut writer = Writer::new(solver.algebra());
    let mut sensible = Vec::new();
    for option in writer.sorted(options)? {
        let mut names = Vec::new();
        for (played, after) in &moves {
            if writer.algebra.prefers(player, *after, option)? {
                names.push(played.name().to_string());
            }
        }
        sensible.push((writer.short(option, Style::Text)?, names));
    }
    Ok(sensible)
}

impl Inspection {
    /// The answer.
    pub fn fact(&self) -> &Fact {
        &self.fact
    }

    /// Whether the proof covers the answer itself, and not only the value that it was computed from.
    pub fn is_proved(&self) -> bool {
        self.proof.is_some() && self.property == Property::OutcomeClass
    }

    /// The operations in the expression whose results enter the proof unchecked.
    pub fn unchecked_operations(&self) -> &[&str] {
        &self.operations
    }

    /// The checked proof of the value of the game.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// The inspection as one JSON object.
    pub fn to_json(&self) -> String {
        json::text(self)
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fact::Truth(holds) => holds.fmt(f),
            Fact::Word(word) => f.write_str(word.as_deref().unwrap_or("none")),
            Fact::List(items) => write!(f, "[{}]", items.join(", ")),
            Fact::Moves(options) => {
                let items = options.iter().map(|(option, moves)| format!("{option} by {}", moves.join(" ")));
                write!(f, "[{}]", items.format(", "))
            }
            Fact::Size(size) => size.fmt(f),
        }
    }
}

#[derive(Serialize)]
struct InspectionJson<'a> {
    position: &'a str,
    property: &'a str,
    value: &'a Fact,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    read: &'a [String],
    derived: &'a [&'a str],
    unchecked_operations: &'a [&'a str],
    nodes: u64,
    seconds: f64,
    proof: Option<&'a Proof>,
}

impl Serialize for Inspection {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = InspectionJson {
            position: &self.expression,
            property: self.property.name(),
            value: &self.fact,
            read: &self.readings,
            derived: if self.is_proved() { &[] } else { &["value"] },
            unchecked_operations: &self.operations,
            nodes: self.nodes,
            seconds: self.time.as_secs_f64(),
            proof: self.proof(),
        };
        json.serialize(serializer)
    }
}
