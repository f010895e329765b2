//! The values of many positions, found over one table and checked in one proof.
//!
//! The proof has a claim about the value of each position. The first claim about each value has the figures of that
//! value, which therefore hold for the later ones too.

mod boards;
mod export;
mod rows;

use foldhash::HashMap;

use super::values::{checked, figures, head_for};
use crate::catalogue;
use crate::position::{Expression, Position};
use crate::proof::{Proof, agree};
pub use boards::{Boards, ListBoards};
use bouton_core::base::{BadInput, Error, Limited, Settings, Source};
use bouton_core::game::{Claim, Head, Rules, Term};
use bouton_core::solver::Solver;
use bouton_core::state::Board;
use bouton_core::value::Writer;
use bouton_games::boards::rewrite::Rewrite;
pub use rows::{Column, Row, ValueTable};
use rows::{Entry, Line};

/// The checker takes no more in one proof.
const MOST_RULESETS: usize = 1000;

/// A board with at most this entropy, which Domineering has on 25 cells, is small.
const SMALL: u32 = 25;

/// Asks for the values of many positions, with one proof for them all.
///
/// ```
/// use bouton::{Column, ListBoards, Settings, Tabulate};
///
/// let boards = ListBoards::new(&"domineering 3x3".parse()?).run(&Settings::new())?;
/// let mut table = Tabulate::from_iter(boards.positions()).run(&Settings::new())?;
/// table.sort_by(Column::Temperature);
/// assert_eq!(table.rows().next().unwrap().temperature(), "3/2");
/// assert_eq!(table.proof().unwrap().report().claims().len(), boards.len());
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tabulate {
    /// Each with the text by which it is shown.
    positions: Vec<(String, Position)>,
}

impl Tabulate {
    /// A question about no position yet.
    pub fn new() -> Tabulate {
        Tabulate::default()
    }

    /// How many positions it has.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// Adds a position, which the table shows as this text. It fails if the position has no value.
    pub fn add(&mut self, text: impl Into<String>, position: Position) -> Result<(), Error> {
        if !position.has_value() {
            // It gives the reason.
            head_for(position.terms.clone())?;
        }
        self.positions.push((text.into(), position));
        Ok(())
    }

    /// Reads a position and adds it. It gives the files that it had to read.
    pub fn read(&mut self, text: &str) -> Result<Vec<std::path::PathBuf>, Error> {
        if let Some(position) = self.read_like_last(text) {
            return self.add(text, position).map(|()| Vec::new());
        }
        let expression: Expression = text.parse()?;
        self.add(text, Position::try_from(&expression)?)?;
        Ok(expression.files().into())
    }

    /// Reads and adds a position only if it is one small board, of the same game as the others, and says whether it was.
    /// Such a value is soon found, so a stream of questions loses little by waiting for more of them.
    pub fn read_if_small(&mut self, text: &str) -> bool {
        let Some((opening, _)) = opening_and_board(text) else { return false };
        let last = self.positions.last().map(|(text, _)| opening_and_board(text));
        if last.is_some_and(|last| last.is_none_or(|(its, _)| its != opening)) {
            return false;
        }
        let Some(position) = self.read_like_last(text).or_else(|| text.parse().ok()) else { return false };
        let is_small = |(rules, &board): (&Rules, &Board)| rules.measure(&board.into()).1 <= SMALL;
        boards::lone_board(&position).is_some_and(is_small) && self.add(text, position).is_ok()
    }

    /// Another board under the plain rules of the last position, which need not then be read again.
    fn read_like_last(&self, text: &str) -> Option<Position> {
        let (opening, board) = opening_and_board(text)?;
        let (last, position) = self.positions.last()?;
        let [term] = &position.terms[..] else { return None };
        let game = term.rules()?.downcast::<Rewrite>().filter(|_| !term.is_negated())?;
        if opening_and_board(last)?.0 != opening {
            return None;
        }
        let board = game.read_board(Source { file: None, text }, board).ok()?;
        let mut next = Position::of_terms(vec![term.in_state(board)]);
        next.readings.clone_from(&position.readings);
        Some(next)
    }

    /// Finds the values and, unless the settings say otherwise, has the proof checked. The limits hold for the whole.
    pub fn run(&self, settings: &Settings) -> Result<ValueTable, Error> {
        settings.run(|budget| {
            if self.is_empty() {
                return Ok(ValueTable::default());
            }
            let mut head = self.head()?;
            let mut solver = catalogue::solver(&head, settings.proof.is_some(), budget)?;
            let table = self.ask(&mut solver, &mut head)?;
            let proof = checked(solver, &head, settings, budget)?;
            ValueTable { nodes: budget.nodes(), time: budget.elapsed(), ..table }.proved_by(proof)
        })
    }

    /// A head with all the rulesets.
    pub(crate) fn head(&self) -> Result<Head, Error> {
        let mut terms: Vec<Term> = Vec::new();
        for term in self.positions.iter().flat_map(|(_, position)| &position.terms) {
            let Some(rules) = term.rules() else { continue };
            if !terms.iter().rev().filter_map(Term::rules).any(|known| known.is_same(rules)) {
                terms.push(term.clone());
            }
            if terms.len() > MOST_RULESETS {
                let mistake = BadInput::new(format!(
                    "the table passes the limit of {MOST_RULESETS} graphs and rulesets"
                ));
                return Err(mistake.help("a batch with a proof for each line has no such limit").into());
            }
        }
        head_for(terms)
    }

    /// The table, not yet checked. It sets the position of the head, and adds the claims.
    pub(crate) fn ask(&self, solver: &mut Solver, head: &mut Head) -> Limited<ValueTable> {
        let mut values = Vec::with_capacity(self.len());
        for (_, position) in &self.positions {
            let (value, argument) = solver.value(&position.terms)?;
            solver.log().prove(&argument)?;
            values.push(value);
        }
        let mut table = ValueTable::default();
        let mut places = HashMap::default();
        let mut writer = Writer::new(solver.algebra());
        for ((text, position), value) in self.positions.iter().zip(values) {
            let entry = *places.entry(value).or_insert(table.entries.len());
            let is_new = entry == table.entries.len();
            if is_new {
                let outcome = figures::outcome(value, writer.algebra)?;
                table.entries.push(Entry::new(value, outcome, &mut writer)?);
            }
            let stated = position.to_string();
            if table.lines.is_empty() {
                head.position = stated.clone();
            }
            let of = (!table.lines.is_empty()).then(|| stated.clone());
            head.claims.push(Claim::Value { value: table.entries[entry].form.clone(), of });
            if is_new {
                head.claims.extend(table.entries[entry].figures().map(Claim::Figure));
            }
            table.lines.push(Line { text: text.clone(), stated, position: position.clone(), entry });
        }
        Ok(table)
    }
}

impl FromIterator<Position> for Tabulate {
    fn from_iter<I: IntoIterator<Item = Position>>(positions: I) -> Tabulate {
        Tabulate {
            positions: positions.into_iter().map(|position| (position.to_string(), position)).collect(),
        }
    }
}

/// The two words of a text that names a game and then has a size, or rows of symbols that mean nothing else.
fn opening_and_board(text: &str) -> Option<(&str, &str)> {
    let (opening, board) = text.split_once(' ')?;
    let is_rows = board.bytes().all(|byte| byte.is_ascii_alphabetic() || b"./#".contains(&byte));
    let is_size = || board.contains('x') && board.bytes().all(|byte| byte.is_ascii_digit() || byte == b'x');
    let is_name = opening.starts_with(|c: char| c.is_ascii_alphabetic() || c == '@') && opening != "@-";
    (is_name && !board.is_empty() && (is_rows || is_size())).then_some((opening, board))
}

impl ValueTable {
    /// Gives the table its proof, unless the checker reported anything else than it shows.
    pub(crate) fn proved_by(self, proof: Option<Proof>) -> Result<ValueTable, Error> {
        let Some(report) = proof.as_ref().map(Proof::report) else { return Ok(self) };
        agree(Some("normal"), Some(report.play()))?;
        agree(self.lines.first().map(|line| line.stated.as_str()), Some(report.position()))?;
        // For each value whose figures are confirmed, its claim about the position.
        let mut claims: Vec<Option<String>> = vec![None; self.entries.len()];
        for (index, line) in self.lines.iter().enumerate() {
            let entry = &self.entries[line.entry];
            if claims[line.entry].is_none() {
                let reported: Vec<&str> = report.figures(index).collect();
                agree(Some(&entry.figures().join(", ")), Some(&reported.join(", ")))?;
            }
            let claim = claims[line.entry].get_or_insert_with(|| format!("value {}", entry.form));
            let claim = if index == 0 { claim.clone() } else { [claim, " of ", &line.stated].concat() };
            agree(Some(&claim), report.claims().get(index).map(String::as_str))?;
        }
        Ok(ValueTable { proof, ..self })
    }
}
