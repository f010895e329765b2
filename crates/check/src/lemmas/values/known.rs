//! **Values** (normal play, where play ends; Conway 1976). Short games form an ordered group under sum, in
//! which Left wins G moving second exactly when G ≥ 0, and moving first exactly when G ≤ 0 fails. So:
//!
//! - A game and its negative cancel: the second player mirrors each move, and since play ends has the last.
//! - If G ≥ H, a win in H is a win in G, with the same starter.
//! - G equals H if the second player wins G - H.
//! - A game may be replaced by an equal one, as a summand or as an option. So a region's value follows from
//!   the values of the regions that its moves leave.
//!
//! Only the first needs to be told that play ends, and for a game of the caller's that is confirmed where it is used.
//! The others are about wins in finitely many moves: if Left so wins G - v and v + X, for a short game v, she wins
//! G + X by playing in both and copying each move in v to -v, or back.

use foldhash::HashMap;

use super::arithmetic::{Arithmetic, Value};
use crate::budget::{Budget, Meter, of_map};
use crate::error::Checked;
use crate::meaning::atom::Atom;
use crate::meaning::board::Board;
use crate::meaning::forms::{Form, FormId, Forms};
use crate::meaning::player::Player;
use crate::meaning::states::StateId;
use crate::meaning::sums::{Games, Goal, Term};

const ONE_REGION: &str = "a value is for one region";
const UNKNOWN: &str = "a region has no proved value";

/// The values that steps have proved.
pub struct Values {
    pub(in crate::lemmas) arithmetic: Arithmetic,
    of_form: HashMap<FormId, Value>,
    /// Of terms in normal form, each as if its sign were 1: small boards under their `short_key`.
    of_small_region: HashMap<[u64; 2], Value>,
    of_region: HashMap<(usize, Board), Value>,
    of_state: HashMap<(usize, StateId), Value>,
    meter: Meter,
    /// Lists that are kept only to spare allocating them again.
    spare_boards: Vec<Board>,
    spare_regions: Vec<(usize, i8, Board)>,
}

/// A term, or its value where that is known.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Summand {
    Region(Term),
    Known(Value),
}

impl Values {
    pub fn new(budget: &Budget) -> Values {
        Values {
            arithmetic: Arithmetic::new(budget),
            of_form: HashMap::default(),
            of_small_region: HashMap::default(),
            of_region: HashMap::default(),
            of_state: HashMap::default(),
            meter: budget.meter(),
            spare_boards: Vec::new(),
            spare_regions: Vec::new(),
        }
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

    pub(super) fn of_form(&mut self, forms: &Forms, id: FormId) -> Checked<Value> {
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

    /// The value of a term in normal form, if it is known.
    pub fn of_term(&mut self, games: &Games, term: &Term) -> Checked<Option<Value>> {
        match *term {
            Term::Form(id) => self.of_form(&games.forms, id).map(Some),
            Term::Board { rules, sign, ref board } => Ok(self.of_region(rules, sign, board)),
            Term::State { rules, sign, state } => {
                Ok(self.of_state.get(&(rules, state)).map(|&value| self.signed(sign, value)))
            }
        }
    }

    /// The value of each of the player's options, from those of its regions.
    fn of_options(&mut self, games: &mut Games, term: &Term, player: Player) -> Checked<Vec<Value>> {
        if let Term::Board { rules, sign, ref board } = *term {
            self.spare_boards.clear();
            games.rulesets[rules].boards()?.options(board, player.under(sign), &mut self.spare_boards);
            return self.of_listed_boards(games, rules, sign);
        }
        ensure!(matches!(term, Term::State { .. }), "{ONE_REGION}");
        let mut values = Vec::new();
        for option in games.options(term, player)? {
            let mut summands = Vec::new();
            for summand in games.normal(&[option])? {
                summands.push(self.of_term(games, &summand)?.ok_or(UNKNOWN)?);
            }
            values.push(self.arithmetic.total(summands)?);
        }
        Ok(values)
    }

    fn of_listed_boards(&mut self, games: &mut Games, rules: usize, sign: i8) -> Checked<Vec<Value>> {
        self.spare_regions.clear();
        for (index, board) in self.spare_boards.iter().enumerate() {
            games.regions(rules, board, &mut |&region, its_sign| {
                self.spare_regions.push((index, sign * its_sign, region))
            })?;
        }
        games.meter.work(size_of_val(&self.spare_boards[..]))?;
        // In one tight loop, the look-ups wait for memory side by side.
        let found: Vec<_> =
            self.spare_regions.iter().map(|(_, sign, region)| self.of_region(rules, *sign, region)).collect();
        let mut totals = vec![None; self.spare_boards.len()];
        for (&(index, ..), value) in self.spare_regions.iter().zip(found) {
            let value = value.ok_or(UNKNOWN)?;
            totals[index] = Some(match totals[index] {
                Some(total) => self.arithmetic.sum(total, value)?,
                None => value,
            });
        }
        let or_zero = |total: Option<Value>| total.map_or_else(|| self.arithmetic.atom(Atom::default()), Ok);
        totals.into_iter().map(or_zero).collect()
    }

    /// Checks that the options of a term give it the value of a form.
    pub fn check_options(&mut self, games: &mut Games, term: &Term, form: FormId) -> Checked {
        let sides =
            [self.of_options(games, term, Player::Left)?, self.of_options(games, term, Player::Right)?];
        let value = self.of_form(&games.forms, form)?;
        ensure!(self.arithmetic.equals(value, sides)?, "the options give the region another value");
        Ok(())
    }

    /// The two goals which together say that a term equals a form.
    pub fn goals_of_equality(games: &mut Games, term: &Term, form: FormId) -> Checked<[Goal; 2]> {
        let mut difference = games.normal(&[games.negative(&Term::Form(form))])?;
        difference.insert(0, *term);
        Ok(Player::BOTH.map(|winner| games.goal(&difference, winner.opponent(), winner)))
    }

    /// Notes the value of a term, which the caller has had proved.
    pub fn remember(&mut self, games: &mut Games, term: &Term, form: FormId) -> Checked {
        let value = self.of_form(&games.forms, form)?;
        match games.normal(&[*term])?[..] {
            [Term::State { rules, sign, state }] => {
                self.of_state.insert((rules, state), self.signed(sign, value))
            }
            [Term::Board { rules, sign, board }] => match board.short_key(rules) {
                Some(key) => self.of_small_region.insert(key, self.signed(sign, value)),
                None => self.of_region.insert((rules, board), self.signed(sign, value)),
            },
            _ => reject!("{ONE_REGION}"),
        };
        if self.meter.is_due(0) {
            let regions = of_map(&self.of_small_region) + of_map(&self.of_region);
            self.meter.hold(regions + of_map(&self.of_state) + of_map(&self.of_form))?;
        }
        Ok(())
    }

    /// The values of what is left of two sums in normal form when all that can is cancelled.
    fn uncancelled(&mut self, games: &mut Games, sums: [&[Term]; 2]) -> Checked<[Vec<Value>; 2]> {
        let mut sides: [Vec<Summand>; 2] = Default::default();
        for (side, sum) in sums.into_iter().enumerate() {
            for term in sum {
                let value = self.of_term(games, term)?;
                let summand = value.map_or(Summand::Region(*term), Summand::Known);
                let opposite = match value {
                    Some(value) => Summand::Known(self.arithmetic.negative(value)),
                    None => Summand::Region(games.negative(term)),
                };
                if take(&mut sides[side], &opposite) {
                    if value.is_none() {
                        games.confirm_end(term)?;
                    }
                } else if !take(&mut sides[1 - side], &summand) {
                    sides[side].push(summand);
                    games.meter.work(sides[side].len())?;
                }
            }
        }
        let value = |summand: &Summand| match *summand {
            Summand::Known(value) => Ok(value),
            Summand::Region(_) => Err(UNKNOWN),
        };
        let [more, less] = sides.map(|side| side.iter().map(value).collect::<Result<Vec<_>, _>>());
        Ok([more?, less?])
    }

    /// Values whose sum is that of the goal.
    pub(in crate::lemmas) fn of_summands(&mut self, games: &mut Games, goal: &Goal) -> Checked<Vec<Value>> {
        let sum = games.normal(&goal.sum)?;
        let [values, _] = self.uncancelled(games, [&sum, &[]])?;
        Ok(values)
    }

    /// Two values whose difference is that of two sums in normal form.
    fn difference(&mut self, games: &mut Games, sums: [&[Term]; 2]) -> Checked<[Value; 2]> {
        let [mut more, mut less] = self.uncancelled(games, sums)?;
        if less.is_empty() {
            // Comparing is cheaper than adding, so the deepest value changes sides.
            more.sort_unstable_by_key(|&value| self.arithmetic.depth(value));
            less.extend(more.pop().map(|value| self.arithmetic.negative(value)));
        }
        Ok([self.arithmetic.total(more)?, self.arithmetic.total(less)?])
    }

    /// Checks that `sum ≥ other`, for sums in normal form.
    pub fn at_least(&mut self, games: &mut Games, sum: &[Term], other: &[Term]) -> Checked {
        let [more, less] = self.difference(games, [sum, other])?;
        ensure!(self.arithmetic.at_most(less, more)?, "the goal is not worth as much");
        Ok(())
    }

    /// Checks that a sum equals a form.
    pub fn check_equal(&mut self, games: &mut Games, sum: &[Term], form: FormId) -> Checked {
        let sum = games.normal(sum)?;
        let form = games.normal(&[Term::Form(form)])?;
        let [g, h] = self.difference(games, [&sum, &form])?;
        ensure!(
            self.arithmetic.at_most(g, h)? && self.arithmetic.at_most(h, g)?,
            "the position has another value"
        );
        Ok(())
    }

    /// Replaces a term of the goal by a form of the same value.
    pub fn swap(&mut self, games: &mut Games, goal: &mut Goal, place: usize, form: FormId) -> Checked {
        let term = goal.sum.get_mut(place).ok_or("there is no such term")?;
        self.check_equal(games, &[*term], form)?;
        *term = Term::Form(form);
        Ok(())
    }

    /// Meets a goal by comparing its sum with 0.
    pub fn check(&mut self, games: &mut Games, goal: &Goal) -> Checked {
        let sum = games.normal(&goal.sum)?;
        let [more, less] = self.difference(games, [&sum, &[]])?;
        let wins = if goal.first {
            !self.arithmetic.at_most(more, less)?
        } else {
            self.arithmetic.at_most(less, more)?
        };
        ensure!(wins, "the values give the game to the opponent");
        Ok(())
    }
}

/// Removes a summand, and says whether it was there.
fn take(side: &mut Vec<Summand>, summand: &Summand) -> bool {
    let Some(index) = side.iter().position(|other| other == summand) else { return false };
    side.swap_remove(index);
    true
}
