//! What a game may know of itself beyond its moves: a goal, an invariant, its nim values, short keys for its states, or the
//! shapes of its regions.

use std::fmt::Debug;

use std::borrow::Cow;

use serde::Serialize;

use crate::base::{Budget, Limited, Meter, Player};
use crate::diagram::Chart;
use crate::proof::{Draft, Lemma, Log};
use crate::state::{Board, Numbers, State};

/// A game that is won by reaching a goal, and not by the last move. Nobody has a move once it is decided. It has no
/// sums, values or misère play, and each state is its own only summand.
pub trait Goal {
    /// What a sentence calls the game.
    fn title(&self) -> &str;

    /// What wins it, as in "won by joining or parting two ends".
    fn aim(&self) -> &str;

    /// Who has won by the goal at a turn of the mover's, if anybody has.
    fn winner(&self, at: &State, mover: Player) -> Option<Player>;

    /// How she has won at such a turn, as a clause that opens a sentence.
    fn how_won(&self, winner: Player, mover: Player) -> String {
        if winner == mover {
            format!("{} has made a losing pattern", winner.opponent().name())
        } else {
            "The goal is reached".into()
        }
    }

    /// Who wins if nobody has, and the mover has no move; none for a draw.
    fn when_stuck(&self, _at: &State, mover: Player) -> Option<Player> {
        Some(mover.opponent())
    }

    /// Whether `when_stuck` can be a draw.
    fn can_draw(&self) -> bool {
        false
    }

    /// Who wins at a turn with no move, for either reason; none for a draw.
    fn result(&self, at: &State, mover: Player) -> Option<Player> {
        self.winner(at, mover).or_else(|| self.when_stuck(at, mover))
    }

    /// Whether the moves of a state are known. If not, it is given none, and nothing may be concluded from that.
    fn is_listed(&self, _at: &State) -> bool {
        true
    }

    /// How good a turn looks for its mover. The search first tries the moves that leave the opponent least.
    fn promise(&self, _at: &State, _mover: Player) -> i64 {
        0
    }

    /// The numbers of the likeliest moves, best first, if it can tell.
    fn likely_moves(&self, _at: &State, _mover: Player) -> Option<Vec<usize>> {
        None
    }

    /// Whether its answers have a count of routes.
    fn has_routes(&self) -> bool {
        false
    }

    /// The most routes to the goal that share nothing contested, with the step that proves it.
    fn routes(&self, _at: &State) -> Option<(usize, Draft)> {
        None
    }

    /// A state as a chart on which the spots of some winning moves stand out.
    fn chart(&self, _at: &State, _winning: &[usize]) -> Option<Chart<'_>> {
        None
    }
}

/// What a lemma says of a position that is one term.
#[derive(Clone, Debug)]
pub struct Decision {
    /// Whether the player to move wins.
    pub wins: bool,
    /// What her winning move leaves.
    pub option: Option<Numbers>,
    pub lemma: Lemma,
    /// The lemma's witness for the winner: after that move, if there is one.
    pub witness: Vec<usize>,
}

/// A decision, for people and as data.
pub struct Explanation<'a> {
    /// What the winner holds, such as `matching`; none if the lemma has no witness to show.
    pub kind: Option<&'static str>,
    pub lines: Vec<String>,
    /// The fields of its JSON, if they were asked for.
    pub data: Vec<(&'static str, Datum<'a>)>,
}

/// One field of an [`Explanation`].
#[derive(Serialize)]
#[serde(untagged)]
pub enum Datum<'a> {
    Number(Option<usize>),
    Names(Vec<&'a str>),
    Pairs(Vec<[&'a str; 2]>),
    Sets(Vec<Vec<Cow<'a, str>>>),
}

/// A lemma that says who wins a state alone, under normal play.
pub trait Invariant {
    /// None if the lemma does not apply.
    fn decide(&self, at: &Numbers, mover: Player, budget: &Budget) -> Limited<Option<Decision>>;

    /// A decision in words and, `in_full`, as data.
    fn explain(&self, at: &Numbers, winner: Player, decision: &Decision, in_full: bool) -> Explanation<'_>;

    /// What the winner's move leaves, if she has played by a witness ever since it was found.
    fn follow(&self, _at: &Numbers, _winner: Player, _witness: &[usize]) -> Option<Numbers> {
        None
    }

    /// The winner's witness on the graph of the game. If not `placed`, Graphviz will lay it out.
    fn chart(
        &self,
        _at: &Numbers,
        _winner: Player,
        _decision: &Decision,
        _placed: bool,
    ) -> Option<Chart<'_>> {
        None
    }
}

/// Finds the nim values of an impartial game by a lemma, and keeps the tables that this takes.
pub trait Nimbers: Send {
    /// The value of a summand, unless it is beyond the lemma.
    fn nimber(&mut self, summand: &Numbers) -> Limited<Option<u64>>;

    /// Ends the `nimber` step for a summand that has a value, and logs the steps that it needs. `place` is that of the
    /// rules in the head.
    fn justify(&mut self, summand: &Numbers, place: usize, step: &mut Draft, log: &mut Log) -> Limited<()>;

    /// An option with this value, which is less than that of the state. Each summand has a value.
    fn option_worth(&mut self, state: &Numbers, value: u64) -> Limited<Numbers>;
}

/// Holds each state as two words, and keeps the tables that this takes. Equal keys are equal states, and no others.
pub trait ShortKeys: Debug + Send + Sync {
    fn key(&mut self, state: &Numbers, meter: &mut Meter) -> Limited<[u32; 2]>;

    fn state(&self, key: [u32; 2]) -> Numbers;

    /// The key after each of a player's moves, in order.
    fn options(&mut self, key: [u32; 2], by: Player, meter: &mut Meter) -> Limited<Vec<[u32; 2]>>;
}

/// Orders the cells of regions by their places in a graph, so that isomorphic regions can be told.
pub trait Labeller {
    fn label(&self, region: &Board) -> Labelling;
}

/// Two regions with one key are isomorphic, by the map that matches their cells in order. Isomorphic regions may have
/// different keys, which costs only time.
pub struct Labelling {
    pub key: Vec<u32>,
    /// The live cells.
    pub cells: Vec<u8>,
    /// Whether the key is that of the region's negative.
    pub negated: bool,
}
