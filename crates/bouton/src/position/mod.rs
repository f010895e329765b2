//! Positions: sums of boards, Nim heaps and written games.

mod draw;
mod expression;
mod forms;
mod goals;
mod grammar;
mod literal;
mod lower;
mod moves;
mod notation;
mod term;

use std::fmt;

use itertools::Itertools;

use crate::Player;
pub use expression::{Expression, Variables};
pub(crate) use lower::Lowering;
pub(crate) use notation::natural;
pub(crate) use term::Term;

/// A position, read from the notation of the manual with [`str::parse`].
///
/// A position may name files (`@my.rules`), which parsing reads.
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) terms: Vec<Term>,
    /// The operations that reading it worked out.
    operations: Vec<&'static str>,
    /// What its files were read as.
    pub(crate) readings: Vec<String>,
}

/// A move of one player in a position.
#[derive(Clone, Debug)]
pub struct Move {
    /// The term that it is made in, and what it leaves of the term.
    pub(crate) term: usize,
    pub(crate) option: Term,
    name: String,
}

impl Move {
    /// The name, such as `b2-b3` or `7->6`. In a sum the number of the term comes first: `2:b2-b3`.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl Position {
    pub(crate) fn new(terms: Vec<Term>) -> Position {
        Position { terms, operations: Vec::new(), readings: Vec::new() }
    }

    /// What was worked out in reading it: `OrdinalSum`, and `GameTree` for a board or a sum that was written out
    /// move by move. A proof is about the result, and so takes these as given.
    pub fn unchecked_operations(&self) -> &[&str] {
        &self.operations
    }

    /// Whether the rules are known to let no play go on for ever.
    pub fn always_ends(&self) -> bool {
        self.terms.iter().all(Term::always_ends)
    }

    /// The terms as the player sees them: that player is their Left.
    pub(crate) fn seen_by(&self, player: Player) -> Vec<Term> {
        self.terms.iter().map(|term| term.seen_by(player)).collect()
    }

    /// The player's move number `index` in a term, which leaves `option`.
    pub(crate) fn make_move(&self, player: Player, term: usize, index: usize, option: Term) -> Move {
        let name = self.terms[term].move_name(player, index, &option);
        self.named_move(term, option, name)
    }

    fn named_move(&self, term: usize, option: Term, name: String) -> Move {
        let name = if self.terms.len() > 1 { format!("{}:{name}", term + 1) } else { name };
        Move { term, option, name }
    }

    /// The terms in groups that are written as one summand: heaps side by side, and all else alone.
    pub(crate) fn summands(&self) -> impl Iterator<Item = &[Term]> {
        self.terms.chunk_by(|a, b| matches!((a, b), (Term::Heap(_), Term::Heap(_))))
    }
}

/// The position as the head of a proof states it. The format `{:#}`, for titles, leaves out the labels of game graphs.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, summand) in self.summands().enumerate() {
            let negated = summand[0].is_negated();
            f.write_str([["", "- "], [" + ", " - "]][usize::from(index > 0)][usize::from(negated)])?;
            match &summand[0] {
                Term::Board { rules, board, .. } => write!(f, "{} {}", rules.name(), rules.spell(board))?,
                Term::Heap(_) => write!(f, "nim {}", summand.iter().filter_map(Term::heap).format(" "))?,
                Term::Form(form) => form.fmt(f)?,
                Term::General { rules, state, .. } if f.alternate() && rules.spells_its_name() => {
                    f.write_str(&rules.spell(state))?
                }
                Term::General { rules, state, .. } => f.write_str(&rules.written(state))?,
            }
        }
        Ok(())
    }
}
