//! What the rules of a game must say, and what they promise. A position is a small *board*, or else a *state*, which
//! is a list of whole numbers.

use std::any::Any;

use num_bigint::BigUint;

use super::board::Board;
use super::description::Description;
use super::player::Player;
use super::regions::RegionCache;
use super::symbols::Symbols;
use crate::budget::Meter;
use crate::error::Checked;

const BY_LEMMA_ONLY: &str = "the game is over, and who has reached the goal is shown by its own lemma only";

/// What the checker relies on, beside the moves. Each file of rules says why its promises hold.
#[derive(Clone, Copy)]
pub struct Promises {
    /// Whether the game is won by reaching a goal. Then it says itself who wins where the mover has no move.
    pub has_goal: bool,
    pub end: End,
    /// Whether the players have the same moves in every state, so that a state is its own negative. Boards promise
    /// their symmetries through `regions`.
    pub impartial: bool,
}

/// What is known of an end to play, even if a player may move twice running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// It comes, within `longest_play` moves.
    Certain,
    /// Nothing, but the checker may follow every move of a position to see it.
    ToBeSeen,
    Unknown,
}

pub trait Rules: Any + Send + Sync {
    fn promises(&self) -> Promises;

    /// Whether the rules say themselves that a player with no move wins.
    fn needs_misere(&self) -> bool {
        false
    }

    /// About how many small steps it can take to list the moves of a board, if the proof chooses that number.
    fn cost(&self) -> usize {
        0
    }

    /// Writes down all that the moves depend on, and nothing of how it was spelt.
    fn describe(&self) -> Description;

    /// What the reader of a report must be told of these rules, if their name does not say what they are.
    fn notice(&self) -> Option<String> {
        None
    }
}

pub trait BoardRules: Rules {
    fn symbols(&self) -> &Symbols;

    /// The board that a summand of the `position` line stands for, if it is under these rules.
    fn opening(&self, summand: &[&str]) -> Checked<Option<Board>>;

    /// Rejects a board that these rules are not for. The methods below see only the others.
    fn admit(&self, _board: &Board) -> Checked {
        Ok(())
    }

    /// Adds the board after each of the player's moves, in order.
    fn options(&self, board: &Board, player: Player, into: &mut Vec<Board>);

    /// Makes one of those moves without listing the others, unless there are not so many.
    fn play(&self, board: &mut Board, player: Player, index: usize) -> bool;

    fn move_name(&self, board: &Board, player: Player, index: usize) -> String;

    /// In a game with a goal, who wins if the mover has no move; none for a draw.
    fn result(&self, _board: &Board, _mover: Player) -> Checked<Option<Player>> {
        reject!("{BY_LEMMA_ONLY}")
    }

    /// Visits signed boards whose sum is the very same game, under either convention. In the cache these rules have
    /// the given number.
    fn regions(&self, board: &Board, cache: (&mut RegionCache, usize), visit: &mut dyn FnMut(&Board, i8));

    fn longest_play(&self, board: &Board) -> Option<u64>;

    fn describe_board(&self, board: &Board, description: &mut Description) {
        board.describe(description);
    }
}

pub type State = Vec<BigUint>;
pub type Options<'a> = Box<dyn Iterator<Item = State> + 'a>;

pub trait StateRules: Rules {
    /// The state that the words after the label stand for, in the `position` line.
    fn opening(&self, words: &[&str]) -> Checked<State>;

    /// Rejects a list of numbers that is no state. The other methods see only states.
    fn admit(&self, state: &[BigUint]) -> Checked;

    /// What each of the player's moves leaves, in order, and each only when it is asked for.
    fn options<'a>(&'a self, state: &'a [BigUint], player: Player) -> Options<'a>;

    /// Whether `options` would list `to`, however late. Rules that try their options in turn count that as work.
    fn is_option(&self, from: &[BigUint], player: Player, to: &[BigUint], meter: &mut Meter)
    -> Checked<bool>;

    fn move_name(&self, from: &[BigUint], player: Player, to: &[BigUint]) -> String;

    /// In a game with a goal, who wins if the mover has no move; none for a draw.
    fn result(&self, _state: &[BigUint], _mover: Player) -> Checked<Option<Player>> {
        reject!("{BY_LEMMA_ONLY}")
    }

    /// States whose sum is the very same game, under either convention.
    fn summands(&self, state: &[BigUint]) -> Vec<State>;

    /// A bound on the number of moves that can be made, if one is known and fits.
    fn longest_play(&self, state: &[BigUint]) -> Option<u64>;

    fn describe_state(&self, state: &[BigUint], description: &mut Description) {
        description.naturals(state);
    }
}

pub enum Kind {
    Boards(Box<dyn BoardRules>),
    States(Box<dyn StateRules>),
}

/// Rules as the head of a proof defines them.
pub struct Ruleset {
    /// Its name in the table of games.
    pub game: &'static str,
    /// What steps call it.
    pub name: String,
    /// What the `position` line calls it. No two rulesets of a head share one.
    pub label: String,
    /// Its rewrite rules as written, or what a label with a tag stands for.
    pub text: String,
    /// About how many bytes it takes, and one look at all of it costs.
    pub bytes: usize,
    /// What its rules say of `cost`.
    pub cost: usize,
    pub kind: Kind,
}

impl Ruleset {
    pub fn rules(&self) -> &dyn Rules {
        match &self.kind {
            Kind::Boards(rules) => &**rules,
            Kind::States(rules) => &**rules,
        }
    }

    #[inline]
    pub fn boards(&self) -> Checked<&dyn BoardRules> {
        match &self.kind {
            Kind::Boards(rules) => Ok(&**rules),
            Kind::States(_) => reject!("{} has no boards", self.name),
        }
    }

    pub fn states(&self) -> Checked<&dyn StateRules> {
        match &self.kind {
            Kind::States(rules) => Ok(&**rules),
            Kind::Boards(_) => reject!("{} has no states", self.name),
        }
    }

    /// The rules themselves, for a lemma that is about rules of this type alone.
    pub fn of_type<T: Rules>(&self) -> Option<&T> {
        (self.rules() as &dyn Any).downcast_ref()
    }

    /// Whether one summand could name both, so that they must have the same text.
    pub fn is_namesake(&self, other: &Ruleset) -> bool {
        self.shared_name() == other.shared_name()
    }

    /// Whether they have the same text, and read it in the same way. Plain rules and patterns do not.
    pub fn has_text_of(&self, other: &Ruleset) -> bool {
        self.game == other.game && self.text == other.text
    }

    /// Its label, less the size that follows the name of a proof's own patterns.
    pub fn shared_name(&self) -> &str {
        let name = self.label.split(' ').next().unwrap_or_default();
        if name.starts_with('@') { name } else { &self.label }
    }

    /// Whether the label is a tag that stands for the text.
    pub fn is_tagged(&self) -> bool {
        matches!(self.kind, Kind::States(_)) && !self.text.is_empty()
    }
}
