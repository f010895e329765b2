//! A game with its types erased. The search makes one virtual call for all the options of a summand, so the game's own
//! `moves` is inlined into the loop that lists them.

use std::any::Any;
use std::fmt;
use std::ops::{ControlFlow, Deref, Range};
use std::sync::Arc;

use super::checkable::{Checkable, Footprint, Summand};
use super::editor::Editor;
use super::listing::Listing;
use super::outside::{Outside, OutsideRules};
use super::theory::{Goal, Invariant, Labeller, Nimbers, ShortKeys};
use super::traits::{About, Game};
use crate::base::{Budget, Player};
use crate::diagram::{Diagram, Gesture};
use crate::state::{State, Stored};

/// Any game. It has the methods of [`Game`] and [`Checkable`], on a [`State`].
#[derive(Clone)]
pub struct Rules {
    game: Arc<dyn Erased>,
    outside: Option<Arc<dyn OutsideRules>>,
}

/// A move, as data.
#[derive(Clone, Debug)]
pub struct Played {
    pub name: String,
    pub gesture: Option<Gesture>,
    /// What it leaves.
    pub to: State,
}

impl Rules {
    pub fn new<G: Checkable>(game: Arc<G>) -> Rules {
        Rules { game, outside: None }
    }

    pub(super) fn of_outside<G: Game + PartialEq>(game: Arc<Outside<G>>) -> Rules {
        Rules { game: game.clone(), outside: Some(game) }
    }

    /// The game itself, if it is of this type.
    pub fn downcast<G: Checkable>(&self) -> Option<&G> {
        (&*self.game as &dyn Any).downcast_ref()
    }

    /// What the checker must be told, if it does not know the game.
    pub fn outside(&self) -> Option<&dyn OutsideRules> {
        self.outside.as_deref()
    }

    /// Whether the two are one game. Those that are not may still have one label, and cannot then share a proof.
    pub fn is_same(&self, other: &Rules) -> bool {
        if Arc::ptr_eq(&self.game, &other.game) {
            return true;
        }
        match (self.outside(), other.outside()) {
            (None, None) => self.label() == other.label() && self.definition() == other.definition(),
            (Some(one), Some(other)) => one.is_same(other),
            _ => false,
        }
    }

    /// A finder of nim values under normal play, if there is a lemma for them.
    pub fn nimbers(&self, budget: &Budget) -> Option<Box<dyn Nimbers>> {
        self.game.clone().new_nimbers(budget)
    }

    /// Keys for counting the positions that play reaches, if the game has its own.
    pub fn short_keys(&self) -> Option<Box<dyn ShortKeys>> {
        self.game.clone().new_short_keys()
    }

    /// The summand as a position writes it.
    pub fn written(&self, at: &State) -> String {
        format!("{} {}", self.opening(), self.spell(at)).trim_end().into()
    }
}

impl Deref for Rules {
    type Target = dyn Erased;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &*self.game
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.label())
    }
}

/// Takes over a listing that is full or finished, and may stop it.
type Flush<'a> = &'a mut dyn FnMut(&Listing) -> ControlFlow<()>;

pub trait Erased: Any + Send + Sync {
    fn name(&self) -> &str;
    fn about(&self) -> About;
    fn label(&self) -> &str;
    fn definition(&self) -> String;
    fn opening(&self) -> &str;
    fn spell(&self, at: &State) -> String;
    fn spells_its_name(&self) -> bool;
    fn planes(&self) -> usize;

    fn mobility(&self, at: &State, by: Player) -> u64;
    fn is_impartial(&self, at: &State) -> bool;
    fn always_ends(&self) -> bool;
    fn is_misere(&self) -> bool;
    fn longest_play(&self, at: &State) -> Option<u64>;
    fn summands(&self, at: &State) -> Vec<Summand<State>>;

    /// Visits what each of a player's moves leaves.
    fn options(&self, at: &State, by: Player, visit: &mut dyn FnMut(&State) -> ControlFlow<()>);
    /// The moves with these numbers.
    fn moves(&self, at: &State, by: Player, numbers: Range<usize>) -> Vec<Played>;
    /// The move that leaves a state, if the game can tell without its number.
    fn move_to(&self, at: &State, by: Player, to: &State) -> Option<Played>;
    fn read_move(&self, at: &State, by: Player, name: &str) -> Option<Played>;
    /// One for each move, or none at all.
    fn footprints(&self, at: &State, by: Player) -> Vec<Footprint>;

    /// Each player's mobility, and the entropy.
    fn measure(&self, summand: &State) -> ([u32; 2], u32);
    /// Adds the summands of a state to a listing.
    fn list_summands(&self, at: &State, listing: &mut Listing);
    /// Lists the summands of each of a player's options.
    fn list_options(&self, at: &State, by: Player, listing: &mut Listing, flush: Flush);

    fn diagram(&self, at: &State) -> Diagram<'_>;
    fn summary(&self, at: &State) -> Option<String>;

    fn mirror(&self, summand: &State) -> Option<String>;
    fn new_nimbers(self: Arc<Self>, budget: &Budget) -> Option<Box<dyn Nimbers>>;
    fn new_short_keys(self: Arc<Self>) -> Option<Box<dyn ShortKeys>>;
    fn invariant(&self) -> Option<&dyn Invariant>;
    fn labeller(&self) -> Option<&dyn Labeller>;
    fn goal(&self) -> Option<&dyn Goal>;
    fn editor(&self) -> Option<&dyn Editor>;
}

fn played<G: Checkable>(game: &G, at: &G::State, played: &G::Move, to: State) -> Played {
    Played { name: game.move_name(at, played), gesture: game.gesture(at, played), to }
}

#[inline]
fn list<G: Checkable>(game: &G, at: &G::State, planes: usize, listing: &mut Listing) {
    Checkable::summands(game, at, |summand| {
        listing.push(&summand.state.into(), planes, summand.negated, summand.symmetric)
    });
}

impl<G: Checkable> Erased for G {
    fn name(&self) -> &str {
        Game::name(self)
    }

    fn about(&self) -> About {
        Game::about(self)
    }

    fn label(&self) -> &str {
        Checkable::label(self)
    }

    fn definition(&self) -> String {
        Checkable::definition(self)
    }

    fn opening(&self) -> &str {
        Checkable::opening(self)
    }

    fn spell(&self, at: &State) -> String {
        Checkable::spell(self, Stored::of(at))
    }

    fn spells_its_name(&self) -> bool {
        Checkable::spells_its_name(self)
    }

    fn planes(&self) -> usize {
        Checkable::planes(self)
    }

    fn mobility(&self, at: &State, by: Player) -> u64 {
        Game::mobility(self, Stored::of(at), by)
    }

    fn is_impartial(&self, at: &State) -> bool {
        self.is_impartial_at(Stored::of(at))
    }

    fn always_ends(&self) -> bool {
        Checkable::always_ends(self)
    }

    fn is_misere(&self) -> bool {
        Checkable::is_misere(self)
    }

    fn longest_play(&self, at: &State) -> Option<u64> {
        Checkable::longest_play(self, Stored::of(at))
    }

    fn summands(&self, at: &State) -> Vec<Summand<State>> {
        let mut found = Vec::new();
        Checkable::summands(self, Stored::of(at), |Summand { state, negated, symmetric }| {
            found.push(Summand { state: state.into(), negated, symmetric })
        });
        found
    }

    fn options(&self, at: &State, by: Player, visit: &mut dyn FnMut(&State) -> ControlFlow<()>) {
        let _ = Game::moves(self, Stored::of(at), by, |_, option| visit(&option.into()));
    }

    fn moves(&self, at: &State, by: Player, numbers: Range<usize>) -> Vec<Played> {
        let at = Stored::of(at);
        let mut found = Vec::new();
        let mut number = 0;
        let _ = Game::moves(self, at, by, |next, to| {
            if numbers.contains(&number) {
                found.push(played(self, at, &next, to.into()));
            }
            number += 1;
            if number < numbers.end { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        found
    }

    fn move_to(&self, at: &State, by: Player, to: &State) -> Option<Played> {
        let at = Stored::of(at);
        let found = Checkable::move_to(self, at, by, Stored::of(to))?;
        Some(played(self, at, &found, to.clone()))
    }

    fn read_move(&self, at: &State, by: Player, name: &str) -> Option<Played> {
        let at = Stored::of(at);
        let (found, to) = Game::read_move(self, at, by, name)?;
        Some(played(self, at, &found, to.into()))
    }

    fn footprints(&self, at: &State, by: Player) -> Vec<Footprint> {
        let at = Stored::of(at);
        let mut found = Vec::new();
        let _ = Game::moves(self, at, by, |next, _| match self.footprint(at, &next) {
            Some(footprint) => {
                found.push(footprint);
                ControlFlow::Continue(())
            }
            None => ControlFlow::Break(()),
        });
        found
    }

    fn measure(&self, summand: &State) -> ([u32; 2], u32) {
        let summand = Stored::of(summand);
        let mobility = |player| Game::mobility(self, summand, player).try_into().unwrap_or(u32::MAX);
        (Player::BOTH.map(mobility), self.entropy(summand))
    }

    fn list_summands(&self, at: &State, listing: &mut Listing) {
        list(self, Stored::of(at), Checkable::planes(self), listing);
    }

    fn list_options(&self, at: &State, by: Player, listing: &mut Listing, flush: Flush) {
        let planes = Checkable::planes(self);
        let flow = Game::moves(self, Stored::of(at), by, |_, option| {
            list(self, &option, planes, listing);
            if listing.end_option() {
                flush(listing)?;
                listing.clear();
            }
            ControlFlow::Continue(())
        });
        if flow.is_continue() {
            let _ = flush(listing);
        }
    }

    fn diagram(&self, at: &State) -> Diagram<'_> {
        Game::diagram(self, Stored::of(at))
    }

    fn summary(&self, at: &State) -> Option<String> {
        Game::summary(self, Stored::of(at))
    }

    fn mirror(&self, summand: &State) -> Option<String> {
        Checkable::mirror(self, Stored::of(summand))
    }

    fn new_nimbers(self: Arc<Self>, budget: &Budget) -> Option<Box<dyn Nimbers>> {
        self.nimbers(budget)
    }

    fn new_short_keys(self: Arc<Self>) -> Option<Box<dyn ShortKeys>> {
        self.short_keys()
    }

    fn invariant(&self) -> Option<&dyn Invariant> {
        Checkable::invariant(self)
    }

    fn labeller(&self) -> Option<&dyn Labeller> {
        Checkable::labeller(self)
    }

    fn goal(&self) -> Option<&dyn Goal> {
        Checkable::goal(self)
    }

    fn editor(&self) -> Option<&dyn Editor> {
        Checkable::editor(self)
    }
}
