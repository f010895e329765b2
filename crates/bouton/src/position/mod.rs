//! Positions: sums of games, Nim heaps and written games.

mod edit;
mod expression;
mod goals;
mod grammar;
mod literal;
mod long;
mod lower;
mod moves;
mod notation;
mod property;
pub(crate) mod typed;

use std::fmt;

use bouton_core::base::{BadInput, Error, Player, quoted};
use bouton_core::game::{Game, Head, Rules, Term, Written, summands};
use foldhash::HashMap;

use crate::catalogue::SHORT_OPENINGS;
pub use edit::HeldRules;
pub(crate) use edit::heap_sizes;
pub use expression::{Expression, Variables};
pub(crate) use lower::Lowering;
pub(crate) use lower::not_short;
pub use moves::Move;
pub(crate) use property::Property;

/// A position, read from the notation of the manual with [`str::parse`], or made from a [`Game`] of your own.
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

impl Position {
    /// A state of a game of your own. It is written `outside`, the game's name, and the words of the state.
    ///
    /// The checker is handed the game's `moves`, and believes nothing else of it. Two games that are equal must have the
    /// same moves.
    pub fn new<G: Game + PartialEq>(game: G, state: G::State) -> Position {
        Position::of_terms(vec![Term::outside(game, &state)])
    }

    pub(crate) fn of_terms(terms: Vec<Term>) -> Position {
        Position { terms, operations: Vec::new(), readings: Vec::new() }
    }

    /// The sum of this position and another. It fails if one is won by a goal, or if two different games have one name.
    pub fn plus(&self, other: &Position) -> Result<Position, Error> {
        let mut sum = self.clone();
        sum.terms.extend_from_slice(&other.terms);
        sum.operations.extend(other.operations.iter().filter(|new| !self.operations.contains(new)));
        sum.readings.extend_from_slice(&other.readings);
        sum.refuse_goal("sums")?;
        sum.refuse_namesakes()?;
        Ok(sum)
    }

    /// The position in which the players have exchanged their moves. It fails for a game that is won by a goal.
    pub fn negative(&self) -> Result<Position, Error> {
        self.refuse_goal("negative")?;
        Ok(Position { terms: self.seen_by(Player::Right), ..self.clone() })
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

    /// Whether the players have the same moves, here and in all that follows.
    pub fn is_impartial(&self) -> bool {
        self.terms.iter().all(Term::is_impartial)
    }

    /// Whether it has a value under normal play: play always ends, and is won by the last move.
    pub fn has_value(&self) -> bool {
        self.always_ends() && self.goal().is_none() && !self.is_misere()
    }

    /// Whether it is won by the last move under normal play, but play may repeat. It may then have a loopy value.
    pub fn is_loopy(&self) -> bool {
        !self.always_ends() && self.goal().is_none() && !self.is_misere()
    }

    /// How many moves a player has. Those of one term are counted up to 2^32 - 1.
    pub fn count_moves(&self, mover: Player) -> usize {
        self.terms.iter().map(|term| term.mobility(mover) as usize).fold(0, usize::saturating_add)
    }

    /// The position as a heading shows it. Unlike the head of a proof, it leaves out a parameter that has its usual value.
    pub fn title(&self) -> String {
        self.shortened(self.to_string())
    }

    fn shortened(&self, mut text: String) -> String {
        for [long, short] in SHORT_OPENINGS {
            if self.terms.iter().filter_map(Term::rules).any(|rules| rules.opening() == *long) {
                text = text.replace(&format!("{long} "), &format!("{short} "));
            }
        }
        text
    }

    /// The terms as the player sees them: that player is their Left.
    pub(crate) fn seen_by(&self, player: Player) -> Vec<Term> {
        self.terms.iter().map(|term| term.seen_by(player)).collect()
    }

    /// The terms in groups that are written as one summand: heaps side by side, and all else alone.
    pub(crate) fn summands(&self) -> impl Iterator<Item = &[Term]> {
        summands(&self.terms)
    }

    /// The head of a proof about it, with no claims yet.
    pub(crate) fn head(&self, misere: bool) -> Head {
        Head::new(&self.terms, misere)
    }

    /// Terms from different places may give one name to two games, which a proof could not tell apart.
    pub(crate) fn refuse_namesakes(&self) -> Result<(), BadInput> {
        let mut known: HashMap<&str, &Rules> = HashMap::default();
        for rules in self.terms.iter().filter_map(Term::rules) {
            if !known.entry(rules.label()).or_insert(rules).is_same(rules) {
                let mistake = BadInput::new(format!("two rulesets are both named {}", quoted(rules.name())));
                return Err(mistake.help("give one of them another `name`"));
            }
        }
        Ok(())
    }
}

/// The words that open a game's summand in a title.
pub(crate) fn short_opening(rules: &Rules) -> &str {
    SHORT_OPENINGS
        .iter()
        .find(|[long, _]| *long == rules.opening())
        .map_or(rules.opening(), |[_, short]| short)
}

/// The position as the head of a proof states it. The format `{:#}` is its title, less the labels of game graphs.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if f.alternate() {
            return f.write_str(&self.shortened(format!("{:#}", Written(&self.terms))));
        }
        Written(&self.terms).fmt(f)
    }
}
