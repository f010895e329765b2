//! **Values** (normal play, where play ends; Conway 1976). Short games form an ordered group under sum, in
//! which Left wins G moving second exactly when G ≥ 0, and moving first exactly when G ≤ 0 fails. So:
//!
//! - A game and its negative cancel: the second player mirrors each move, and since play ends has the last.
//! - If G ≥ H, a win in H is a win in G, with the same starter.
//! - G equals H if the second player wins G - H.
//! - A game may be replaced by an equal one, as a summand or as an option. So a region's value follows from
//!   the values of the regions that its moves leave.

use foldhash::HashMap;

use super::Lemma;
use super::arithmetic::{Arithmetic, Value};
use crate::Checked;
use crate::kernel::atom::Atom;
use crate::kernel::forms::{Form, FormId, Forms};
use crate::kernel::{
    Goal, Judge, Player,
    board::Board,
    general::StateId,
    terms::{Games, Term},
};
use crate::memory::{OVERHEAD, of_map};
use crate::syntax::step::{Reason, Step};

#[derive(Default)]
pub struct Values {
    pub(super) arithmetic: Arithmetic,
    pub(super) walls: super::mean::Thermographs,
    pub(super) weights: super::two_ahead::Weights,
    /// What is known of each heap game, under its place in the head.
    pub(super) sequences: HashMap<usize, super::sparse_space::Sequence>,
    of_form: HashMap<FormId, Value>,
    /// Proved values of boards in normal form, each as if its sign were 1: small ones under their `short_key`.
    of_small_region: HashMap<[u64; 2], Value>,
    of_region: HashMap<(usize, Board), Value>,
    of_state: HashMap<(usize, StateId), Value>,
}

/// A term, or its value where that is known.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Summand {
    Region(Term),
    Known(Value),
}

impl Values {
    pub fn bytes(&self) -> usize {
        let regions = of_map(&self.of_small_region) + of_map(&self.of_region);
        let walls = of_map(&self.walls) + self.walls.len() * 12 * OVERHEAD;
        self.arithmetic.bytes() + regions + walls + of_map(&self.weights) + of_map(&self.of_form)
    }

    fn signed(&self, sign: i8, value: Value) -> Value {
        if sign < 0 { self.arithmetic.negative(value) } else { value }
    }

    fn of_region(&self, rules: usize, sign: i8, board: &Board) -> Option<Value> {
        let found = match board.short_key(rules) {
            Some(key) => self.of_small_region.get(&key),
            None => self.of_region.get(&(rules, *board)),
        };
        found.map(|&value| self.signed(sign, value))
    }

    /// The value of each board, from those of its regions.
    fn of_boards(&mut self, games: &Games, rules: usize, sign: i8, boards: &[Board]) -> Checked<Vec<Value>> {
        let mut regions = Vec::with_capacity(2 * boards.len());
        for (index, board) in boards.iter().enumerate() {
            games.regions(rules, board, |(region, its_sign)| regions.push((index, sign * its_sign, region)));
        }
        // In one tight loop, the look-ups wait for memory side by side.
        let found: Vec<_> =
            regions.iter().map(|(_, sign, region)| self.of_region(rules, *sign, region)).collect();
        let mut totals = vec![None; boards.len()];
        for (&(index, ..), value) in regions.iter().zip(found) {
            let value = value.ok_or(UNKNOWN)?;
            totals[index] = Some(totals[index].map_or(Ok(value), |total| self.arithmetic.sum(total, value))?);
        }
        totals
            .into_iter()
            .map(|total| total.map_or_else(|| self.arithmetic.atom(Atom::default()), Ok))
            .collect()
    }

    fn of_form(&mut self, forms: &Forms, id: FormId) -> Checked<Value> {
        if let Some(&value) = self.of_form.get(&id) {
            return Ok(value);
        }
        let value = match forms.get(id) {
            Form::Atom(atom) => self.arithmetic.atom(atom.clone())?,
            Form::Braces([left, right]) => {
                let mut side =
                    |ids: &[FormId]| ids.iter().map(|&id| self.of_form(forms, id)).collect::<Checked<_>>();
                let options = [side(left)?, side(right)?];
                self.arithmetic.simplest(options)?
            }
        };
        self.of_form.insert(id, value);
        Ok(value)
    }
}

const ONE_REGION: &str = "a value is for one region";
const UNKNOWN: &str = "a region has no proved value";

impl Judge<'_> {
    pub fn allow_values(&self) -> Checked {
        ensure!(!self.head.misere, "sums cannot be simplified under misère play");
        let ends = self.head.rulesets.iter().all(|rules| rules.ends());
        ensure!(ends, "sums cannot be simplified without weights that show that play ends");
        self.allow(Lemma::Values)
    }

    /// The value of a term in normal form, if it is known.
    pub fn value(&mut self, term: &Term) -> Checked<Option<Value>> {
        match term {
            Term::Form(id) => self.values.of_form(&self.games.forms, *id).map(Some),
            Term::Board { rules, sign, board } => Ok(self.values.of_region(*rules, *sign, board)),
            &Term::General { rules, sign, state } => {
                Ok(self.values.of_state.get(&(rules, state)).map(|&value| self.values.signed(sign, value)))
            }
        }
    }

    fn option_values(&mut self, term: &Term, player: Player) -> Checked<Vec<Value>> {
        if let Term::Board { rules, sign, board } = *term {
            let options = self.games.rulesets[rules].options(&board, player.under(sign));
            return self.values.of_boards(&self.games, rules, sign, &options);
        }
        ensure!(matches!(term, Term::General { .. }), "{ONE_REGION}");
        let mut values = Vec::new();
        for option in self.games.options(term, player)? {
            let parts = self.games.normal(&[option]);
            let parts =
                parts.iter().map(|part| Ok(self.value(part)?.ok_or(UNKNOWN)?)).collect::<Checked<_>>()?;
            values.push(self.values.arithmetic.total(parts)?);
        }
        Ok(values)
    }

    /// Checks a `value` step, and remembers the value.
    pub fn value_step(&mut self, term: &Term, form: FormId) -> Checked {
        self.allow_values()?;
        let sides = [self.option_values(term, Player::Left)?, self.option_values(term, Player::Right)?];
        let value = self.values.of_form(&self.games.forms, form)?;
        ensure!(self.values.arithmetic.equals(value, sides)?, "the options give the region another value");
        self.remember(term, value)
    }

    /// Checks an `equals` step, and remembers the value.
    pub fn equals_step(&mut self, term: &Term, form: FormId, step: &Step) -> Checked {
        self.allow_values()?;
        let difference = [vec![*term], self.games.normal(&[self.games.negative(&Term::Form(form))])].concat();
        let mut chains = step.reasons.split_inclusive(Reason::closes);
        for winner in [Player::Left, Player::Right] {
            let mut goal = Goal { sum: self.games.seen_by(winner, &difference), first: false };
            self.follow(&mut goal, chains.next().ok_or("a chain is missing")?, step)?;
        }
        self.note_value(term, form)
    }

    /// Remembers the value that a step states.
    pub fn note_value(&mut self, term: &Term, form: FormId) -> Checked {
        let value = self.values.of_form(&self.games.forms, form)?;
        self.remember(term, value)
    }

    fn remember(&mut self, term: &Term, value: Value) -> Checked {
        let normal = self.games.normal(&[*term]);
        if let [Term::General { rules, sign, state }] = normal[..] {
            self.values.of_state.insert((rules, state), self.values.signed(sign, value));
            return Ok(());
        }
        let [Term::Board { rules, sign, board }] = normal[..] else { return Err(ONE_REGION.into()) };
        let value = self.values.signed(sign, value);
        match board.short_key(rules) {
            Some(key) => self.values.of_small_region.insert(key, value),
            None => self.values.of_region.insert((rules, board), value),
        };
        Ok(())
    }

    /// The values of what is left of two sums in normal form when all that can is cancelled.
    pub(super) fn uncancelled(&mut self, sums: [&[Term]; 2]) -> Checked<[Vec<Value>; 2]> {
        self.allow_values()?;
        let mut sides: [Vec<Summand>; 2] = Default::default();
        for (side, sum) in sums.into_iter().enumerate() {
            for term in sum {
                let (summand, opposite) = match self.value(term)? {
                    Some(value) => {
                        (Summand::Known(value), Summand::Known(self.values.arithmetic.negative(value)))
                    }
                    None => (Summand::Region(*term), Summand::Region(self.games.negative(term))),
                };
                if !take(&mut sides[side], opposite) && !take(&mut sides[1 - side], summand) {
                    sides[side].push(summand);
                }
            }
        }
        let [more, less] = sides.map(|side| {
            let known = side
                .iter()
                .map(|summand| if let Summand::Known(value) = summand { Some(*value) } else { None });
            known.collect::<Option<Vec<_>>>().ok_or(UNKNOWN)
        });
        Ok([more?, less?])
    }

    /// Two values whose difference is that of two sums in normal form.
    fn difference(&mut self, sums: [&[Term]; 2]) -> Checked<[Value; 2]> {
        let ([mut more, mut less], arithmetic) = (self.uncancelled(sums)?, &mut self.values.arithmetic);
        if less.is_empty() {
            // Comparing is cheaper than adding, so the deepest value changes sides.
            more.sort_unstable_by_key(|&value| arithmetic.depth(value));
            less.extend(more.pop().map(|value| arithmetic.negative(value)));
        }
        Ok([arithmetic.total(more)?, arithmetic.total(less)?])
    }

    /// Checks that `sum ≥ other`, for sums in normal form.
    pub fn at_least(&mut self, sum: &[Term], other: &[Term]) -> Checked {
        let [more, less] = self.difference([sum, other])?;
        ensure!(self.values.arithmetic.at_most(less, more)?, "the goal is not worth as much");
        Ok(())
    }

    /// Checks that two sums in normal form are equal.
    pub fn equal(&mut self, sum: &[Term], other: &[Term]) -> Checked {
        let [g, h] = self.difference([sum, other])?;
        let arithmetic = &mut self.values.arithmetic;
        ensure!(arithmetic.at_most(g, h)? && arithmetic.at_most(h, g)?, "the position has another value");
        Ok(())
    }

    pub fn won_by_values(&mut self, goal: &Goal) -> Checked {
        let [more, less] = self.difference([&self.games.normal(&goal.sum), &[]])?;
        let arithmetic = &mut self.values.arithmetic;
        let won =
            if goal.first { !arithmetic.at_most(more, less)? } else { arithmetic.at_most(less, more)? };
        ensure!(won, "the values give the game to the opponent");
        Ok(())
    }
}

fn take(side: &mut Vec<Summand>, summand: Summand) -> bool {
    side.iter().position(|&other| other == summand).map(|index| side.swap_remove(index)).is_some()
}
