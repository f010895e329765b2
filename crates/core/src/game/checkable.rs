//! What the solver and the checker must agree on about a game.

use std::sync::Arc;

use super::editor::Editor;
use super::theory::{Goal, Invariant, Labeller, Nimbers, ShortKeys};
use super::traits::Game;
use crate::base::{Budget, Player};
use crate::state::Stored;

/// One of the games whose sum a state is.
#[derive(Clone, Copy)]
pub struct Summand<S> {
    pub state: S,
    /// The summand is the negative of `state`.
    pub negated: bool,
    /// The summand is its own negative.
    pub symmetric: bool,
}

/// Where a move lies on a board.
pub struct Footprint {
    /// The cell that its name starts with.
    pub first: u32,
    /// All the cells that it reads or changes.
    pub cells: u128,
}

/// A game as proofs write it. The checker has its own definition of each, and the two must agree on the label, the
/// states, the summands, `longest_play`, and the order and the names of moves.
pub trait Checkable: Game<State: Stored> {
    /// What tells it from all other rules: its name, and any code or graph. A game on a graph has one label for each graph, and
    /// that of a user's rules starts with `@`.
    ///
    /// Rules that are too long to repeat have the label `NAME @TAG`, and the definition `ruleset NAME @TAG TEXT`, where
    /// `NAME TEXT` is how a user would write them.
    fn label(&self) -> &str {
        self.name()
    }

    /// The lines that define it in the head of a proof.
    fn definition(&self) -> String {
        format!("ruleset {}\n", self.label())
    }

    /// The words that open its summand in a position.
    fn opening(&self) -> &str {
        self.label()
    }

    /// The words that follow those, if any.
    fn spell(&self, at: &Self::State) -> String;

    /// Whether the words of `spell` say what the game is, so that a picture needs no label beside them.
    fn spells_its_name(&self) -> bool {
        false
    }

    /// How many planes of a board it uses; none if its states are numbers.
    fn planes(&self) -> usize {
        0
    }

    /// Visits states whose sum is the very same game under either convention, leaving out those in which nobody can
    /// move. The checker must know every equality that this uses.
    fn summands(&self, at: &Self::State, visit: impl FnMut(Summand<Self::State>)) {
        self.visit_live([at.clone()], visit);
    }

    /// For `summands`: visits those of the states in which somebody can move.
    fn visit_live(
        &self,
        states: impl IntoIterator<Item = Self::State>,
        mut visit: impl FnMut(Summand<Self::State>),
    ) {
        for state in states {
            if Player::BOTH.iter().any(|&player| self.mobility(&state, player) > 0) {
                visit(Summand { state, negated: false, symmetric: self.is_impartial() });
            }
        }
    }

    /// Whether the players have the same moves, in this state and in all that follow.
    fn is_impartial_at(&self, _at: &Self::State) -> bool {
        self.is_impartial()
    }

    /// Roughly the logarithm, base 2, of the number of summands that play can reach. It decides which summands are
    /// valued and not searched. The default is too large for values to be found unasked, but lets them be tried in a sum.
    fn entropy(&self, _at: &Self::State) -> u32 {
        20
    }

    /// Whether the head of a proof shows that all play ends.
    fn always_ends(&self) -> bool {
        true
    }

    /// Whether the rules themselves say that a player with no move wins.
    fn is_misere(&self) -> bool {
        false
    }

    /// A bound on the number of moves, if one is known and fits.
    fn longest_play(&self, at: &Self::State) -> Option<u64>;

    /// The move that leaves a state. A game must say if its lemmas or its `read_move` find moves without listing them.
    fn move_to(&self, _at: &Self::State, _by: Player, _to: &Self::State) -> Option<Self::Move> {
        None
    }

    /// Where a move lies. A game that lists its moves row by row need not say.
    fn footprint(&self, _at: &Self::State, _played: &Self::Move) -> Option<Footprint> {
        None
    }

    /// In words, a map by which the second player can mirror every move within a summand, if the lemma `mirror` knows
    /// one.
    fn mirror(&self, _summand: &Self::State) -> Option<String> {
        None
    }

    /// What tells which of its regions are isomorphic, if the lemma `isomorphism` reaches it.
    fn labeller(&self) -> Option<&dyn Labeller> {
        None
    }

    /// A finder of nim values under normal play, if there is a lemma for them.
    fn nimbers(self: Arc<Self>, _budget: &Budget) -> Option<Box<dyn Nimbers>> {
        None
    }

    /// Keys for counting the positions that play reaches, if the states are numbers that grow with every move.
    fn short_keys(self: Arc<Self>) -> Option<Box<dyn ShortKeys>> {
        None
    }

    /// The lemma that says who wins a state alone, if there is one.
    fn invariant(&self) -> Option<&dyn Invariant> {
        None
    }

    /// The goal by which it is won, if not by the last move.
    fn goal(&self) -> Option<&dyn Goal> {
        None
    }

    /// How its positions are set up by hand.
    fn editor(&self) -> Option<&dyn Editor> {
        None
    }
}
