//! Mirror strategies: the second player answers each move with its image.
//!
//! The image lies in the negative of the same game, as in G - G, or across the centre of one region, as in
//! Cram on an even board. The checker's lemma `mirror` says why both hold.

use crate::board::Board;
use crate::error::Limited;
use crate::general::State;
use crate::position::Term;
use crate::solver::{Choice, choices};
use crate::value::{Atom, Form};

/// No move changes more pieces than a board has cells.
const MOST_CHANGED: usize = crate::board::MOST_CELLS + 1;

/// A region in its least orientation, or a written game.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Name<'a> {
    /// The sign is 0 for a region that is its own negative.
    Region(&'a str, Board, i8),
    General(&'a str, State, i8),
    Form(Form),
}

impl Name<'_> {
    fn negative(&self) -> Self {
        match self {
            &Name::Region(rules, board, sign) => Name::Region(rules, board, -sign),
            Name::General(rules, state, sign) => Name::General(rules, state.clone(), -sign),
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
        let (mut found, mut pieces) = (Mirrored::default(), Vec::new());
        for term in sum {
            let form = match term {
                Term::Board { rules, negated, board } => {
                    rules.regions(board, &mut |region| match rules.mirror(&region.board) {
                        Some(map) => found.maps.push(map),
                        None => {
                            let (board, negated) = (region.board, region.negated != *negated);
                            let sign = if region.symmetric { 0 } else { 1 - 2 * i8::from(negated) };
                            let piece = Term::Board { rules: rules.clone(), negated, board };
                            pieces.push((Name::Region(rules.key(), board, sign), Some(piece)));
                        }
                    });
                    continue;
                }
                Term::General { rules, negated, state } => {
                    let sign = if rules.is_impartial() { 0 } else { 1 - 2 * i8::from(*negated) };
                    for state in rules.live_summands(state) {
                        pieces.push((
                            Name::General(rules.label(), state.clone(), sign),
                            Some(term.in_state(state)),
                        ));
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
        for (term, game) in sum.iter().enumerate().filter(|(_, game)| matches!(game, Term::Board { .. })) {
            // Adding the negative of a term takes its pieces out, or frees those that were paired with them.
            let mut others = Mirrored::of(&[&self.rest[..], &[game.negative()]].concat()).rest;
            for choice in choices(std::slice::from_ref(game), |_| true)? {
                tick()?;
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
