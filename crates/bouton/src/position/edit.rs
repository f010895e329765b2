//! Setting up a position by hand, under rules that are held in memory.

use bouton_core::base::{BadInput, Error, Source};
use bouton_core::game::{Edit, Rules, Term, Tools, Written};
use bouton_games::boards::rulebook::Rulebook;
use bouton_games::kit::{HEAP_TOOLS, edited_heaps};
use num_bigint::BigUint;

use super::{Expression, Position, Variables};

/// The text of a rules file, under the name that positions give it. Positions that are read through it can name no
/// other file, so it is the way to read a stranger's text.
///
/// ```
/// use bouton::{Edit, HeldRules};
///
/// let rules = HeldRules::new("my.rules", "both . -> #");
/// let position = rules.read("@my.rules 1x2 + *")?;
/// assert_eq!(rules.edit(&position, 0, Edit::Click(1))?, "@my.rules .# + *");
/// assert!(rules.read("@other.rules 1x2").is_err());
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct HeldRules<'a> {
    name: &'a str,
    text: &'a str,
}

impl Position {
    /// For each summand, the changes that [`HeldRules::edit`] can make to it, if there are any.
    pub fn tools(&self) -> impl Iterator<Item = Option<Tools>> {
        self.summands().map(|summand| match &summand[0] {
            Term::Game { rules, .. } => Some(rules.editor()?.tools()),
            Term::Heap(_) => Some(HEAP_TOOLS),
            Term::Form(_) => None,
        })
    }
}

/// The sizes of some Nim heaps.
pub(crate) fn heap_sizes(heaps: &[Term]) -> Vec<BigUint> {
    heaps.iter().filter_map(Term::heap).cloned().collect()
}

impl<'a> HeldRules<'a> {
    /// Rules that a position names as `@name`. The text may be empty if none does.
    pub fn new(name: &'a str, text: &'a str) -> Self {
        HeldRules { name, text }
    }

    /// Reads a position, and no file.
    pub fn read(&self, position: &str) -> Result<Position, Error> {
        Position::literal(&Expression::confined(position, (self.name, self.text))?)
    }

    /// Reads an expression that may name any of these rules, and also files on disk. So it is not for a stranger's text.
    pub fn read_beside_files(all: &[HeldRules], expression: &str) -> Result<Expression, Error> {
        let held = all.iter().map(|rules| (rules.name.into(), rules.text.into())).collect();
        Variables::default().parse_beside(expression, held)
    }

    /// The text of a position and that of its own rules, from which held rules of this name read it again. There is
    /// none if it has two rules files, or a game that was written in Rust or Python.
    pub(crate) fn write(name: &str, position: &Position) -> Option<(String, String)> {
        let games = position.head(false).games;
        let mut rules = String::new();
        if let Some(own) = games.iter().find(|game| game.opening().starts_with('@')) {
            let definition = own.definition();
            let lines = definition.lines().find_map(|line| line.strip_prefix("rules "))?;
            let title = own.opening()[1..].split(' ').next()?;
            rules = format!("name {title}\n{}\n", lines.replace(", ", "\n"));
        }
        let held = HeldRules::new(name, &rules);
        let text = held.with_summand(position, None);
        let read = held.read(&text).ok()?;
        let games_read = read.head(false).games;
        let is_same = read.to_string() == position.to_string()
            && games.iter().zip(&games_read).all(|(game, read)| game.is_same(read));
        is_same.then_some((text, rules))
    }

    /// The first mistake in the rules themselves.
    pub fn mistake(&self) -> Option<BadInput> {
        Rulebook::read(Source { file: Some(self.name), text: self.text }, |name, _| name.into()).err()
    }

    /// The text of a position that was read here, after a change to one of its summands, counted from 0.
    pub fn edit(&self, position: &Position, summand: usize, edit: Edit) -> Result<String, Error> {
        let mut refusal = BadInput::new("nothing else can stand there").into();
        for candidate in self.candidates(position, summand, edit).unwrap_or_default() {
            let text = self.with_summand(position, Some((summand, &candidate)));
            match self.read(&text) {
                Ok(_) => return Ok(text),
                Err(error) => refusal = error,
            }
        }
        Err(refusal)
    }

    /// What the summand may become, best first. The game's reader may refuse some.
    fn candidates(&self, position: &Position, summand: usize, edit: Edit) -> Option<Vec<String>> {
        let summand = position.summands().nth(summand)?;
        let (opening, states) = match &summand[0] {
            Term::Game { rules, state, .. } => (self.opening(rules), rules.editor()?.edited(state, edit)),
            Term::Heap(_) => ("nim".into(), edited_heaps(&heap_sizes(summand), edit)),
            Term::Form(_) => return None,
        };
        Some(states.iter().map(|state| format!("{opening} {state}")).collect())
    }

    /// The position as text, perhaps with one summand written anew.
    fn with_summand(&self, position: &Position, changed: Option<(usize, &str)>) -> String {
        let mut text = String::new();
        for (index, summand) in position.summands().enumerate() {
            if summand[0].is_negated() {
                text += " - ";
            } else if index > 0 {
                text += " + ";
            }
            let written = match (changed, &summand[0]) {
                (Some((changed, new)), _) if index == changed => new.into(),
                (_, Term::Game { rules, state, .. }) => {
                    format!("{} {}", self.opening(rules), rules.spell(state))
                }
                _ => Written(summand).to_string(),
            };
            text += written.trim_end();
        }
        text.trim().into()
    }

    /// The words that open a summand, as they are typed. A long graph has a tag in its label, and stands in full in its
    /// definition.
    fn opening(&self, rules: &Rules) -> String {
        let opening = rules.opening();
        if opening.starts_with('@') {
            return format!("@{}", self.name);
        }
        let Some((name, _)) = opening.split_once(" @") else { return opening.into() };
        format!("{name}{}", rules.definition()[format!("ruleset {opening}").len()..].trim_end())
    }
}
