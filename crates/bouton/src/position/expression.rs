//! Expressions, and the variables that they may name.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use super::grammar::{self, Kind, Node};
use super::notation::Reader;
use super::{Lowering, Position, Property, lower};
use bouton_core::base::{BadInput, Error, Source, on_deep_stack, quoted};
use bouton_core::game::Term;
use bouton_games::kit::inputs::Inputs;

/// Positions and written games, joined by sums, braces and operations on values. Read one with [`str::parse`].
///
/// An expression may name files (`@my.rules`), which parsing reads.
#[derive(Clone, Debug)]
pub struct Expression {
    text: String,
    root: Arc<Node>,
    inputs: Inputs,
}

/// Values under names, for use in later expressions.
#[derive(Clone, Debug, Default)]
pub struct Variables(BTreeMap<String, Variable>);

#[derive(Clone, Debug)]
struct Variable {
    /// A form, or a loopy game.
    value: Vec<Term>,
    short: String,
    /// The sum that has this value.
    terms: Vec<Term>,
}

/// A text shorter than this cannot nest deeply.
const SHALLOW: usize = 200;

impl FromStr for Expression {
    type Err = Error;

    fn from_str(text: &str) -> Result<Expression, Error> {
        Variables::default().parse(text)
    }
}

impl Expression {
    /// The files that were read for it.
    pub fn files(&self) -> &[PathBuf] {
        &self.inputs.files
    }

    /// What each of those files was read as, in a sentence; and so too for notation that may have been meant otherwise.
    pub fn readings(&self) -> &[String] {
        &self.inputs.readings
    }

    /// Whether play may repeat in it. Its value is then for [`EvaluateLoopy`](crate::EvaluateLoopy) to find.
    pub fn is_loopy(&self) -> bool {
        self.root.repeats
    }

    /// The name of the property that it asks for, such as `IsNumber` or `LeftOptions`, if it is no game. Then it is
    /// for [`Inspect`](crate::Inspect).
    pub fn property(&self) -> Option<&'static str> {
        self.asks().map(|(property, _)| property.name())
    }

    /// That property, and whether only the size of the list is asked for.
    pub(crate) fn asks(&self) -> Option<(Property, bool)> {
        let Kind::Ask { property, is_counted } = self.root.kind else { return None };
        Some((property, is_counted))
    }

    /// The game whose property it asks for.
    pub(crate) fn lower_subject(&self, lowering: &mut dyn Lowering) -> Result<Position, Error> {
        let source = Source { file: None, text: &self.text };
        Ok(Position::of_terms(lower::terms(source, &self.root.children[0], lowering)?))
    }

    pub(super) fn is_deep(&self) -> bool {
        self.text.len() >= SHALLOW
    }

    /// Reads a stranger's text, which may name no file but the one that is given here.
    pub(crate) fn confined(text: &str, (name, file): (&str, &str)) -> Result<Expression, Error> {
        let parse = || Ok(grammar::parse(text, &Variables::default())?);
        let root =
            on_deep_stack(text.len() >= SHALLOW, || bouton_games::kit::files::with_only(name, file, parse))?;
        Ok(Expression { text: text.into(), root: Arc::new(root), inputs: Inputs::default() })
    }

    /// Every term that it names, at whatever depth: for finding its rulesets.
    pub(crate) fn terms(&self) -> Vec<Term> {
        let mut terms = Vec::new();
        let mut open = vec![&*self.root];
        while let Some(node) = open.pop() {
            if let Kind::Terms(found) = &node.kind {
                terms.extend_from_slice(found);
            }
            // A proof may not define rules that none of its claims is about.
            if !matches!(node.kind, Kind::Multiple(0)) {
                open.extend(node.children.iter().rev());
            }
        }
        terms
    }

    pub(crate) fn lower(&self, lowering: &mut dyn Lowering) -> Result<Position, Error> {
        Ok(Position::of_terms(lower::terms(Source { file: None, text: &self.text }, &self.root, lowering)?))
    }
}

impl From<&Position> for Expression {
    fn from(position: &Position) -> Expression {
        let root = Arc::new(Node::of_terms(position.terms.clone()));
        let inputs = Inputs { files: Vec::new(), readings: position.readings.clone() };
        Expression { text: position.to_string(), root, inputs }
    }
}

/// The expression as it was written.
impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.text.trim())
    }
}

impl Variables {
    /// Reads an expression that may name these variables.
    pub fn parse(&self, text: &str) -> Result<Expression, Error> {
        self.parse_beside(text, Vec::new())
    }

    /// The same for one that may also name these files, each a name and a text.
    pub(super) fn parse_beside(&self, text: &str, held: Vec<(String, String)>) -> Result<Expression, Error> {
        let listed = || bouton_games::kit::inputs::listing(|| grammar::parse(text, self));
        let parse = || Ok(bouton_games::kit::files::with_held(held, listed));
        let (root, inputs) = on_deep_stack(text.len() >= SHALLOW, parse)?;
        Ok(Expression { text: text.into(), root: Arc::new(root?), inputs })
    }

    /// Gives a name to a value, which is shown as `short`.
    pub(crate) fn define(
        &mut self,
        name: &str,
        value: Vec<Term>,
        short: String,
        terms: Vec<Term>,
    ) -> Result<(), Error> {
        let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_word || grammar::is_downs(name) || built_in().any(|word| word.eq_ignore_ascii_case(name)) {
            let why =
                if is_word { "already means something" } else { "is not a word of letters, digits and `_`" };
            return Err(BadInput::new(format!("{} cannot be a variable: it {why}", quoted(name))).into());
        }
        self.0.insert(name.into(), Variable { value, short, terms });
        Ok(())
    }

    pub(crate) fn forget(&mut self, name: &str) {
        self.0.remove(name);
    }

    /// The names and their values, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, variable)| (name.as_str(), variable.short.as_str()))
    }

    /// Every word that an expression may hold: variables, rulesets and operations.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).chain(built_in()).chain(grammar::loopy_words())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn terms(&self, name: &str) -> Option<&[Term]> {
        self.0.get(name).map(|variable| &variable.terms[..])
    }

    pub(super) fn value(&self, name: &str) -> Option<&[Term]> {
        self.0.get(name).map(|variable| &variable.value[..])
    }
}

fn built_in<'a>() -> impl Iterator<Item = &'a str> {
    Reader::names().chain(grammar::callable()).map(|word| -> &'a str { word })
}
