//! The parts of sums, each held once with its negative for all threads, with Left's options listed on demand.

use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use num_bigint::BigUint;
use smallvec::SmallVec;

use super::Sum;
use crate::Player::{self, Left};
use crate::board::{Board, Grid};
use crate::error::{Limit, Limited};
use crate::general::General;
use crate::limits::{Budget, Meter, hashed};
use crate::position::Term;
use crate::proof::{Head, StepId};
use crate::ruleset::{Region, Ruleset};
use crate::store::{Records, Signed, Word, Words};
use crate::value::{Algebra, Atom, Form, Value};

/// A record of `Parts`, or else a value with the mark `IS_VALUE`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct PartId(pub(super) Signed);

const IS_VALUE: u32 = 1 << 31;

impl PartId {
    #[inline]
    pub fn of_value(value: Value) -> PartId {
        PartId((u32::from(value.0) | IS_VALUE).into())
    }

    #[inline]
    pub fn as_value(self) -> Option<Value> {
        u32::from(self).checked_sub(IS_VALUE).map(|value| Value(value.into()))
    }

    #[inline]
    pub fn negative(self) -> PartId {
        PartId(self.0.negative())
    }

    #[inline]
    pub(super) fn negated_if(self, negate: bool) -> PartId {
        PartId(self.0.negated_if(negate))
    }

    /// Whether the players exchange the rules of what its record holds.
    pub(super) fn is_negated(self) -> bool {
        self.0.side() == 1
    }
}

impl From<PartId> for u32 {
    #[inline]
    fn from(part: PartId) -> u32 {
        part.0.into()
    }
}

/// What a part is. The first word of its key says so, and the others hold the board, the state or the place of the form.
#[derive(Clone, Copy)]
pub(super) enum Game<'a> {
    Region {
        rules: usize,
    },
    /// A summand of a general term.
    General {
        rules: usize,
    },
    /// A game as it was written.
    Literal(&'a Form),
    Value(Value),
}

/// In the first word of a key, the place of the rules lies above these, or above the rows and the columns of a board.
pub(super) const GENERAL: u32 = 0;
const LITERAL: u32 = 1;

/// The fields of a record. The first three are each followed by the same for the negative. How many moves Left has:
const MOBILITY: usize = 0;
/// Where her options are listed, once they are: the end of that table and of each option, and then their parts.
const OPTIONS: usize = 2;
/// The step that writes a form, or that proves a region's value.
const STEP: usize = 4;
/// The value of what the record holds, once it is worked out.
const VALUE: usize = 6;
/// Roughly the logarithm of the number of positions in a region.
const ENTROPY: usize = 7;

pub(super) type Key = SmallVec<[u32; 6]>;

#[derive(Default)]
struct Literals {
    forms: boxcar::Vec<[Form; 2]>,
    parts: Mutex<HashMap<Form, PartId>>,
}

pub struct Parts {
    pub algebra: Algebra,
    pub(super) rulesets: Vec<Arc<dyn Ruleset>>,
    pub(super) generals: Vec<Arc<dyn General>>,
    pub(super) records: Records<8, 4>,
    lists: Words,
    literals: Arc<Literals>,
    /// The steps in which this thread has written out values.
    value_steps: HashMap<Value, StepId>,
    scratch: (Vec<(Region, Key)>, Vec<u32>),
    /// How many parts this thread has made.
    pub(super) made: usize,
    pub(super) meter: Meter,
    /// The `work` at which a value is given up.
    pub(super) work_limit: u64,
}

fn board_key(rules: usize, planes: usize, board: &Board) -> Key {
    let mut key = Key::from_slice(&[(rules as u32) << 16 | board.grid.rows() << 8 | board.grid.cols()]);
    for &plane in &board.planes[..planes] {
        (0..board.grid.area().div_ceil(32)).for_each(|word| key.push((plane >> (32 * word)) as u32));
    }
    key
}

impl Parts {
    pub fn new(head: &Head, budget: &Budget) -> Limited<Parts> {
        Ok(Parts {
            algebra: Algebra::new(budget)?,
            rulesets: head.rulesets.clone(),
            generals: head.generals.clone(),
            records: Records::new(budget)?,
            lists: Words::new(budget),
            literals: Arc::default(),
            value_steps: HashMap::default(),
            scratch: Default::default(),
            made: 0,
            meter: budget.meter(),
            work_limit: u64::MAX,
        })
    }

    /// The same parts for another thread.
    pub fn mate(&self) -> Parts {
        Parts {
            algebra: self.algebra.mate(),
            rulesets: self.rulesets.clone(),
            generals: self.generals.clone(),
            records: self.records.mate(),
            lists: self.lists.mate(),
            literals: self.literals.clone(),
            value_steps: HashMap::default(),
            scratch: Default::default(),
            made: 0,
            meter: self.meter.budget().meter(),
            work_limit: u64::MAX,
        }
    }

    #[inline]
    fn field(&self, part: PartId, field: usize) -> &AtomicU32 {
        &self.records.fields(part.0.record())[field + if field < VALUE { part.0.side() } else { 0 }]
    }

    #[inline]
    pub(super) fn game(&self, part: PartId) -> Game<'_> {
        if let Some(value) = part.as_value() {
            return Game::Value(value);
        }
        let key = self.records.key(part.0.record());
        let rules = (key[0].get() >> 16) as usize;
        match key[0].get() & 0xffff {
            GENERAL => Game::General { rules },
            LITERAL => Game::Literal(&self.literals.forms[key[1].get() as usize][part.0.side()]),
            _ => Game::Region { rules },
        }
    }

    /// The board of a region, or of its negative.
    pub(super) fn board(&self, region: PartId) -> Board {
        let key = self.records.key(region.0.record());
        let [cols, rows, ..] = key[0].get().to_le_bytes();
        let mut board = Board::new(Grid::new(rows.into(), cols.into()).expect("the key is a board's"));
        for (plane, words) in
            board.planes.iter_mut().zip(key[1..].chunks(board.grid.area().div_ceil(32) as usize))
        {
            *plane = words.iter().rev().fold(0, |plane, word| plane << 32 | u128::from(word.get()));
        }
        board
    }

    #[inline]
    pub fn mobility(&self, part: PartId) -> u32 {
        part.as_value().map_or_else(|| self.field(part, MOBILITY).get(), |value| self.algebra.mobility(value))
    }

    /// Roughly the logarithm of the number of positions in a region; 0 for any other part.
    #[inline]
    pub fn entropy(&self, part: PartId) -> u32 {
        part.as_value().map_or_else(|| self.field(part, ENTROPY).get(), |_| 0)
    }

    /// A part's value, if it has been worked out. Another thread may do so at any time.
    #[inline]
    pub fn known_value(&self, part: PartId) -> Option<Value> {
        part.as_value().or_else(|| {
            let held = Some(self.field(part, VALUE).get()).filter(|&value| value != 0)?;
            Some(Value(Signed::from(held).negated_if(part.is_negated())))
        })
    }

    /// Gives a part and its negative their values. Unless all their options have values, the step must be set first.
    pub(super) fn set_value(&self, part: PartId, value: Value) {
        self.field(part, VALUE).set(value.0.negated_if(part.is_negated()).into());
    }

    #[inline]
    pub(super) fn step(&self, part: PartId) -> Option<StepId> {
        match part.as_value() {
            Some(value) => self.value_steps.get(&value).copied(),
            None => Some(self.field(part, STEP).get()).filter(|&step| step != 0).map(StepId),
        }
    }

    pub(super) fn set_step(&mut self, part: PartId, step: StepId) -> Limited<()> {
        let Some(value) = part.as_value() else {
            self.field(part, STEP).set(step.0);
            return Ok(());
        };
        self.value_steps.insert(value, step);
        self.meter.charge(hashed::<(Value, StepId)>())
    }

    pub(super) fn heap(&self, part: PartId) -> Option<&BigUint> {
        if let Game::Literal(Form::Atom(atom)) = self.game(part) { atom.as_nimber() } else { None }
    }

    /// The place of a ruleset in the head of the proof.
    pub fn ruleset_index(&self, key: &str) -> usize {
        self.rulesets
            .iter()
            .position(|rules| rules.key() == key)
            .expect("the head lists every ruleset of its position")
    }

    /// Adds the record of a game and its negative, with the mobility of each.
    pub(super) fn add(&mut self, key: &[u32], [left, right]: [u32; 2], entropy: u32) -> Limited<u32> {
        self.made += 1;
        self.records.add(key, [left, right, 0, 0, 0, 0, 0, entropy])
    }

    #[inline]
    fn region(&mut self, rules: usize, region: &Region, key: &[u32]) -> Limited<PartId> {
        let record = self.records.find(key).map(Ok).unwrap_or_else(|| {
            let ruleset = &self.rulesets[rules];
            let mobility = Player::BOTH.map(|player| ruleset.mobility(&region.board, player));
            self.add(key, mobility, ruleset.entropy(&region.board))
        })?;
        Ok(PartId(Signed::new(record, region.symmetric)).negated_if(region.negated))
    }

    /// Adds the regions of a board to `into`.
    pub fn regions(&mut self, rules: usize, negated: bool, board: &Board, into: &mut Sum) -> Limited<()> {
        let (ruleset, mut result) = (self.rulesets[rules].clone(), Ok(()));
        ruleset.regions(board, &mut |region| {
            let key = board_key(rules, ruleset.planes(), &region.board);
            let part = result.and_then(|()| self.region(rules, &region, &key));
            result = part.map(|part| into.push(part.negated_if(negated)));
        });
        result
    }

    /// Lists what each of Left's moves leaves of a board. All the regions are found before any is looked up, so
    /// that the look-ups wait for memory side by side.
    fn list_board_options(&mut self, part: PartId, rules: usize) -> Limited<u32> {
        let ((mut regions, mut list), negated) = (std::mem::take(&mut self.scratch), part.is_negated());
        let (ruleset, start) = (&self.rulesets[rules], self.mobility(part) + 1);
        let planes = ruleset.planes();
        list.push(start);
        ruleset.options(&self.board(part), Left.swapped_if(negated), &mut |option| {
            ruleset.regions(&option, &mut |region| {
                regions.push((region, board_key(rules, planes, &region.board)))
            });
            list.push(start + regions.len() as u32);
        });
        regions.iter().for_each(|(_, key)| self.records.expect(key));
        for (region, key) in &regions {
            list.push(self.region(rules, region, key)?.negated_if(negated).into());
        }
        let place = self.lists.keep(&list);
        regions.clear();
        list.clear();
        self.scratch = (regions, list);
        place
    }

    pub fn literal(&mut self, form: &Form) -> Limited<PartId> {
        let literals = self.literals.clone();
        let mut parts = literals.parts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&part) = parts.get(form) {
            return Ok(part);
        }
        self.meter.charge(2 * (size_of::<Form>() + hashed::<(Form, PartId)>()))?;
        let forms = [form.clone(), form.negative()];
        let mobility = forms.each_ref().map(|form| match form {
            Form::Atom(atom) => atom.mobility(),
            Form::Braces(sides) => sides[0].len() as u32,
        });
        let place = u32::try_from(literals.forms.push(forms.clone())).map_err(|_| Limit::Memory)?;
        let part = PartId(Signed::new(self.add(&[LITERAL, place], mobility, 0)?, forms[0] == forms[1]));
        parts.extend(forms.into_iter().zip([part, part.negative()]));
        Ok(part)
    }

    /// Adds a written game to `into`, unless it is 0.
    fn push_literal(&mut self, form: &Form, into: &mut Sum) -> Limited<()> {
        if *form != Form::Atom(Atom::default()) {
            into.push(self.literal(form)?);
        }
        Ok(())
    }

    /// The regions and written games of some terms, not yet simplified.
    pub fn of_terms(&mut self, terms: &[Term]) -> Limited<Sum> {
        let mut sum = Sum::new();
        for term in terms {
            match term {
                Term::Board { rules, negated, board } => {
                    self.regions(self.ruleset_index(rules.key()), *negated, board, &mut sum)?
                }
                Term::Heap(size) => self.push_literal(&Form::Atom(Atom::nimber(size.clone())), &mut sum)?,
                Term::Form(form) => self.push_literal(form, &mut sum)?,
                Term::General { rules, negated, state } => {
                    self.summands(self.general_index(rules.label()), *negated, state, &mut sum)?
                }
            }
        }
        Ok(sum)
    }

    /// Lists Left's options in the order of the proof format, and returns their number.
    #[inline]
    pub fn list_options(&mut self, part: PartId) -> Limited<usize> {
        if let Some(value) = part.as_value() {
            return Ok(self.algebra.places(value, Left)?.len());
        }
        if self.field(part, OPTIONS).get() == 0 {
            let list = self.new_list(part)?;
            self.field(part, OPTIONS).set(list);
        }
        Ok(self.mobility(part) as usize)
    }

    #[inline(never)]
    fn new_list(&mut self, part: PartId) -> Limited<u32> {
        match self.game(part) {
            Game::Region { rules } => self.list_board_options(part, rules),
            Game::General { rules } => self.list_general_options(part, rules),
            Game::Literal(form) => self.list(form.options(Left)?, Parts::push_literal),
            Game::Value(_) => unreachable!("the algebra lists the options of values"),
        }
    }

    /// Keeps the parts of each option, and returns where.
    pub(super) fn list<T>(
        &mut self,
        options: impl IntoIterator<Item = T>,
        push_parts: impl Fn(&mut Parts, &T, &mut Sum) -> Limited<()>,
    ) -> Limited<u32> {
        let (mut ends, mut parts) = (vec![0], Sum::new());
        for option in options {
            self.meter.tick()?;
            push_parts(self, &option, &mut parts)?;
            ends.push(parts.len());
        }
        // A list too long for these words is too long to keep.
        let mut list: Vec<u32> = ends.iter().map(|end| (ends.len() + end) as u32).collect();
        list.extend(parts.into_iter().map(u32::from));
        self.lists.keep(&list)
    }

    /// What one of Left's listed options leaves of a part.
    #[inline]
    pub fn option(&self, part: PartId, index: usize) -> Sum {
        let mut option = Sum::new();
        if let Some(value) = part.as_value() {
            option.push(PartId::of_value(self.algebra.listed_option(value, index)));
            return option;
        }
        let list = self.lists.from(self.field(part, OPTIONS).get());
        let parts = &list[list[index].get() as usize..list[index + 1].get() as usize];
        parts.iter().for_each(|part| option.push(PartId(part.get().into())));
        option
    }
}
