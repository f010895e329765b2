//! Mirror strategies: the second player answers each move with its image.
//!
//! The image lies in the negative of the same game, as in G - G, or across the centre of one region, as
//! with dominoes on an even board. The checker's lemma `mirror` says why both hold.

use super::choice::{Choice, choices};
use crate::base::{Limited, Player};
use crate::game::Term;
use crate::state::State;
use crate::value::{Atom, Form};

/// No move changes more pieces than a board has cells.
const MOST_CHANGED: usize = crate::state::MOST_CELLS + 1;

/// A region in its least orientation, or a written game.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Name<'a> {
    /// The sign is 0 for a region that is its own negative.
    Summand(&'a str, State, i8),
    Form(Form),
}

impl Name<'_> {
    fn negative(&self) -> Self {
        match self {
            Name::Summand(rules, state, sign) => Name::Summand(rules, state.clone(), -sign),
            Name::Form(form) => Name::Form(form.negative()),
        }
    }
}

/// A sum, with what the mirror strategy answers set apart.
#[derive(Default)]
pub struct Mirrored {
    /// The pieces that have no image.
    pub rest: Vec<Term>,
    /// How many pieces face their negatives, counted in pairs.
    pub pairs: usize,
    /// For each region that mirrors itself, what takes a move to its image.
    pub maps: Vec<String>,
}

impl Mirrored {
    /// Sets apart the pieces of a sum. Play must end, and be normal.
    pub fn of(sum: &[Term]) -> Mirrored {
        let mut found = Mirrored::default();
        let mut pieces = Vec::new();
        for term in sum {
            let form = match term {
                Term::Game { rules, negated, state } => {
                    for summand in rules.summands(state) {
                        if let Some(map) = rules.mirror(&summand.state) {
                            found.maps.push(map);
                            continue;
                        }
                        let negated = summand.negated != *negated;
                        let sign = if summand.symmetric { 0 } else { 1 - 2 * i8::from(negated) };
                        let name = Name::Summand(rules.label(), summand.state.clone(), sign);
                        let piece = Term::Game { rules: rules.clone(), negated, state: summand.state };
                        pieces.push((name, Some(piece)));
                    }
                    continue;
                }
                Term::Heap(size) => Form::Atom(Atom::nimber(size.clone())),
                Term::Form(form) => form.clone(),
            };
            if form != Form::Atom(Atom::default()) {
                pieces.push((Name::Form(form), Some(term.clone())));
            }
        }
        let mut waiting = foldhash::HashMap::<Name, Vec<usize>>::default();
        for index in 0..pieces.len() {
            match waiting.get_mut(&pieces[index].0.negative()).and_then(Vec::pop) {
                Some(other) => {
                    (pieces[index].1, pieces[other].1, found.pairs) = (None, None, found.pairs + 1)
                }
                None => waiting.entry(pieces[index].0.clone()).or_default().push(index),
            }
        }
        found.rest = pieces.into_iter().filter_map(|(_, piece)| piece).collect();
        found
    }

    /// Whether the mirror strategy has something to answer, and answers everything.
    pub fn is_whole(&self) -> bool {
        self.rest.is_empty() && self.pairs + self.maps.len() > 0
    }

    /// A move of Left's on a board of `sum`, after which she can mirror everything.
    pub fn opening(&self, sum: &[Term], mut tick: impl FnMut() -> Limited<()>) -> Limited<Option<Choice>> {
        if !(1..=MOST_CHANGED).contains(&self.rest.len()) {
            return Ok(None);
        }
        for (term, game) in sum.iter().enumerate().filter(|(_, game)| game.is_board()) {
            // Adding the negative of a term takes its pieces out, or frees those that were paired with them.
            let mut others = Mirrored::of(&[&self.rest[..], &[game.negative()]].concat()).rest;
            let others_lead = others.iter().all(Term::is_board).then(|| others.iter().map(lead).sum::<i64>());
            for choice in choices(std::slice::from_ref(game), |_| true)? {
                tick()?;
                // What can be mirrored gives the players equally many moves, and those on boards are quickly counted.
                if others_lead.is_some_and(|others| others + lead(&choice.option) != 0) {
                    continue;
                }
                others.push(choice.option.clone());
                let balanced = Mirrored::of(&others).rest.is_empty();
                others.pop();
                let choice = Choice { term, ..choice };
                if balanced && Mirrored::of(&choice.reply_to(sum)).is_whole() {
                    return Ok(Some(choice));
                }
            }
        }
        Ok(None)
    }
}

/// How many more moves Left has than Right.
fn lead(term: &Term) -> i64 {
    i64::from(term.mobility(Player::Left)) - i64::from(term.mobility(Player::Right))
}
