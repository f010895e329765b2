//! The normal form of a sum: its regions, each as its least image, and its forms other than 0, sorted. Sums with
//! one normal form are the very same game.

use std::cell::RefCell;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::terms::{Games, Term};
use super::{board::Board, rules::Rewrite, ruleset::Kind};
use crate::memory::of_map;

/// A class of more cells seldom comes again.
const MOST_CELLS_KEPT: u32 = 20;

const MOST_KEPT: usize = 28_000;

/// What `Rewrite::summand` gave for small boards, under their `short_key`.
#[derive(Default)]
pub struct Images(RefCell<HashMap<[u64; 2], Summand>>);

type Summand = Option<(Board, i8)>;

impl Images {
    fn summand(&self, number: usize, rules: &Rewrite, class: Board) -> Summand {
        let is_small = class.live().count_ones() * rules.symbols.planes() as u32 <= MOST_CELLS_KEPT;
        let class = if is_small { class.raised() } else { class };
        let Some(key) = class.short_key(number).filter(|_| is_small) else { return rules.summand(&class) };
        let mut kept = self.0.borrow_mut();
        if kept.len() == MOST_KEPT {
            kept.clear();
        }
        *kept.entry(key).or_insert_with(|| rules.summand(&class))
    }
}

impl Games<'_> {
    /// The bytes of the forms. The images are forgotten if they take more than `room` beside those.
    pub fn bytes(&mut self, room: usize) -> usize {
        let (images, forms) = (self.images.0.get_mut(), self.forms.bytes());
        if of_map(images) + forms > room {
            *images = HashMap::default();
        }
        forms
    }

    pub fn normal(&self, sum: &[Term]) -> Vec<Term> {
        let mut summands = Vec::with_capacity(8);
        for term in sum {
            match *term {
                Term::Board { rules, sign, ref board } => self.regions(rules, board, |(board, its_sign)| {
                    summands.push(Term::Board { rules, sign: sign * its_sign, board })
                }),
                Term::General { .. } => {
                    self.open(term).into_iter().for_each(|term| self.general_summands(term, &mut summands))
                }
                Term::Form(_) => {
                    summands.extend(Some(term).filter(|_| self.heap(term) != Some(&BigUint::ZERO)))
                }
            }
        }
        summands.sort_unstable();
        summands
    }

    /// Visits boards whose signed sum is the very same game, under either convention: the regions, each as
    /// its least image.
    pub fn regions(&self, number: usize, board: &Board, visit: impl FnMut((Board, i8))) {
        match &self.rulesets[number].kind {
            Kind::Rewrite(rules) => (rules.classes(board))
                .filter_map(|class| self.images.summand(number, rules, board.only(class)))
                .for_each(visit),
            Kind::Game(game) => game.regions(*board).map(|region| game.least_image(region)).for_each(visit),
            Kind::General(_) => {}
            Kind::Point(_) => [(*board, 1)].into_iter().for_each(visit),
        }
    }
}
