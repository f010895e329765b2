//! The summands that play reaches, each under a number: the terms of the head's games, and the positions of lists.
//!
//! One number always stands for one game. Nothing is simplified, cancelled or taken up to symmetry.

use std::rc::Rc;

use foldhash::HashMap;

use crate::calculi::graph::{Lists, NONE};
use crate::error::Checked;
use crate::meaning::player::Player;
use crate::meaning::sums::{Games, Term};
use crate::rules::states::loopy_graph::LoopyGraph;
use crate::text::excerpt;

const BYTES_A_SUMMAND: usize = 4 * size_of::<Term>() + 128;

enum Summand {
    /// Each player's options are listed when they are first asked for.
    Term(Term, [Option<Rc<[u32]>>; 2]),
    Listed([Rc<[u32]>; 2]),
}

pub struct Summands<'a> {
    pub games: Games<'a>,
    all: Vec<Summand>,
    numbers: HashMap<Term, u32>,
}

impl<'a> Summands<'a> {
    pub fn new(games: Games<'a>) -> Summands<'a> {
        Summands { games, all: Vec::new(), numbers: HashMap::default() }
    }

    fn add(&mut self, summand: Summand) -> Checked<u32> {
        ensure!(self.all.len() < NONE as usize / 2, "too many positions");
        self.games.meter.charge(BYTES_A_SUMMAND)?;
        self.all.push(summand);
        Ok(self.all.len() as u32 - 1)
    }

    pub fn of_terms(&mut self, terms: &[Term]) -> Checked<Vec<u32>> {
        let mut numbers = Vec::new();
        for term in terms {
            if !self.numbers.contains_key(term) {
                let number = self.add(Summand::Term(*term, [None, None]))?;
                self.numbers.insert(*term, number);
            }
            numbers.push(self.numbers[term]);
        }
        Ok(numbers)
    }

    /// The first position of a list, in which no position may allow endless alternating play.
    pub fn of_stopper(&mut self, list: &str) -> Checked<u32> {
        let graph = LoopyGraph::read(list, &mut self.games.meter)?;
        let first = self.all.len();
        ensure!(first + graph.options.len() < NONE as usize / 2, "too many positions");
        refuse_alternation(&graph)?;
        for sides in &graph.options {
            let shifted = |side: &Vec<usize>| side.iter().map(|&option| (first + option) as u32).collect();
            self.add(Summand::Listed(sides.each_ref().map(shifted)))?;
        }
        Ok(first as u32)
    }

    /// What each of the player's moves leaves of a summand, in order.
    pub fn options(&mut self, summand: u32, player: Player) -> Checked<Rc<[u32]>> {
        let term = match &self.all[summand as usize] {
            Summand::Listed(sides) => return Ok(sides[player as usize].clone()),
            Summand::Term(_, sides) if let Some(options) = &sides[player as usize] => {
                return Ok(options.clone());
            }
            Summand::Term(term, _) => *term,
        };
        let terms = self.games.options(&term, player)?;
        let options: Rc<[u32]> = self.of_terms(&terms)?.into();
        self.games.meter.charge(size_of_val(&*options))?;
        if let Summand::Term(_, sides) = &mut self.all[summand as usize] {
            sides[player as usize] = Some(options.clone());
        }
        Ok(options)
    }
}

/// Endless alternating play in a finite graph is a cycle of turns. Left moves at the even ones.
fn refuse_alternation(graph: &LoopyGraph) -> Checked {
    let mut turns = Lists::new();
    for [left, right] in &graph.options {
        turns.push(left.iter().map(|&option| 2 * option as u32 + 1))?;
        turns.push(right.iter().map(|&option| 2 * option as u32))?;
    }
    let all: Vec<u32> = (0..turns.len()).collect();
    let cycles = turns.components(&all, &mut vec![NONE; all.len()])?;
    if let Some(&turn) = cycles.items.first() {
        let name = excerpt(graph.name(turn as usize / 2));
        reject!("the list is no stopper: the players can alternate for ever from {name}");
    }
    Ok(())
}
