//! The parts of sums, each held once with its negative for all threads, with Left's options listed on demand.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;
use num_bigint::BigUint;

use super::Sum;
use super::models::Models;
use crate::base::Player::Left;
use crate::base::store::{Records, Signed, Word, Words};
use crate::base::{Budget, Limit, Limited, Meter, hashed};
use crate::game::{Head, Listed, Listing, Rules, Term, key_rules, read_key};
use crate::proof::StepId;
use crate::state::State;
use crate::value::{Algebra, Atom, Form, LARGEST_LISTED, Value};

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

/// What a part is.
#[derive(Clone, Copy)]
pub(super) enum Kind<'a> {
    /// A summand of the game at this place in the head. Its key is that of a `Listing`.
    Summand {
        rules: usize,
    },
    /// A game as it was written.
    Literal(&'a Form),
    Value(Value),
}

/// The first word of the key of a written game, which would be that of a board with no rows. Its place follows.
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

#[derive(Default)]
struct Literals {
    forms: boxcar::Vec<[Form; 2]>,
    parts: Mutex<HashMap<Form, PartId>>,
}

pub struct Parts {
    pub algebra: Algebra,
    pub(super) games: Arc<[Rules]>,
    records: Records<8, 4>,
    lists: Words,
    literals: Arc<Literals>,
    pub(super) models: Option<Box<Models>>,
    /// Whether small regions give way to their values.
    pub(super) has_values: bool,
    /// The steps in which this thread has written out values.
    value_steps: HashMap<Value, StepId>,
    scratch: Scratch,
    /// How many parts this thread has made.
    pub(super) made: usize,
    pub(super) meter: Meter,
    /// The `work` at which a value is given up.
    pub(super) work_limit: u64,
}

/// Room in which options are listed.
#[derive(Default)]
struct Scratch {
    listing: Listing,
    list: Vec<u32>,
}

impl Parts {
    pub fn new(head: &Head, has_values: bool, budget: &Budget) -> Limited<Parts> {
        Ok(Parts {
            algebra: Algebra::new(budget)?,
            games: head.games.iter().cloned().collect(),
            records: Records::new(budget)?,
            lists: Words::new(budget),
            literals: Arc::default(),
            models: Models::new(head, budget)?,
            has_values,
            value_steps: HashMap::default(),
            scratch: Default::default(),
            made: 0,
            meter: budget.meter(),
            work_limit: u64::MAX,
        })
    }

    /// The same parts for another thread.
    pub fn share(&self) -> Parts {
        Parts {
            algebra: self.algebra.share(),
            games: self.games.iter().cloned().collect(),
            records: self.records.share(),
            lists: self.lists.share(),
            literals: self.literals.clone(),
            models: self.models.as_ref().map(|models| models.share()),
            has_values: self.has_values,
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
    pub(super) fn kind(&self, part: PartId) -> Kind<'_> {
        if let Some(value) = part.as_value() {
            return Kind::Value(value);
        }
        let key = self.records.key(part.0.record());
        match key[0].get() {
            LITERAL => Kind::Literal(&self.literals.forms[key[1].get() as usize][part.0.side()]),
            first => Kind::Summand { rules: key_rules(first) },
        }
    }

    /// The state of a summand, or of its negative.
    pub(super) fn state(&self, summand: PartId) -> State {
        read_key(self.records.key(summand.0.record()))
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

    /// Gives a part and its negative their values. Unless all their options have values, or their model has, the step
    /// must be set first.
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
        if let Kind::Literal(Form::Atom(atom)) = self.kind(part) { atom.as_nimber() } else { None }
    }

    /// The place of a game in the head of the proof.
    pub fn place(&self, rules: &Rules) -> usize {
        let found = self.games.iter().position(|known| known.label() == rules.label());
        found.expect("the head lists every game of its position")
    }

    /// Adds the record of a game and its negative, with the mobility of each.
    fn add(&mut self, key: &[u32], [left, right]: [u32; 2], entropy: u32) -> Limited<u32> {
        self.made += 1;
        self.records.add(key, [left, right, 0, 0, 0, 0, 0, entropy])
    }

    #[inline]
    fn summand(&mut self, listing: &Listing, summand: &Listed) -> Limited<PartId> {
        let key = listing.key(summand);
        let record = match self.records.find(key) {
            Some(record) => record,
            None => {
                let (mobility, entropy) = self.games[key_rules(key[0])].measure(&read_key(key));
                self.add(key, mobility, entropy)?
            }
        };
        Ok(PartId(Signed::new(record, summand.symmetric)).negated_if(summand.negated))
    }

    /// Adds to `into` the summands of a state of the game at a place in the head.
    pub fn summands(&mut self, rules: usize, negated: bool, state: &State, into: &mut Sum) -> Limited<()> {
        let mut listing = std::mem::take(&mut self.scratch.listing);
        listing.start(rules);
        self.games[rules].list_summands(state, &mut listing);
        for summand in listing.summands() {
            into.push(self.summand(&listing, summand)?.negated_if(negated));
        }
        self.scratch.listing = listing;
        Ok(())
    }

    /// Lists what each of Left's moves leaves of a summand.
    fn list_game_options(&mut self, part: PartId, rules: usize) -> Limited<u32> {
        let state = self.state(part);
        let moves = self.mobility(part);
        if moves > LARGEST_LISTED && matches!(state, State::Numbers(_)) {
            return Err(Limit::Moves);
        }
        let Scratch { mut listing, mut list } = std::mem::take(&mut self.scratch);
        listing.start(rules);
        list.clear();
        list.resize(moves as usize + 1, moves + 1);
        let mut listed = 0;
        let mut result = Ok(());
        let games = self.games.clone();
        games[rules].list_options(&state, Left.swapped_if(part.is_negated()), &mut listing, &mut |listing| {
            for end in listing.ends() {
                listed += 1;
                assert!(listed <= moves, "a game has more moves than its mobility");
                list[listed as usize] = list.len() as u32 + end;
            }
            result = self.look_up(listing, part.is_negated(), &mut list);
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        result?;
        assert_eq!(listed, moves, "a game has fewer moves than its mobility");
        let place = self.lists.keep(&list);
        self.scratch = Scratch { listing, list };
        place
    }

    /// Adds the parts of a listing to a list.
    #[inline]
    fn look_up(&mut self, listing: &Listing, negated: bool, list: &mut Vec<u32>) -> Limited<()> {
        for summand in listing.summands() {
            self.records.expect(listing.key(summand));
        }
        for summand in listing.summands() {
            list.push(self.summand(listing, summand)?.negated_if(negated).into());
        }
        self.meter.tick()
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
                Term::Game { rules, negated, state } => {
                    self.summands(self.place(rules), *negated, state, &mut sum)?
                }
                Term::Heap(size) => self.push_literal(&Form::Atom(Atom::nimber(size.clone())), &mut sum)?,
                Term::Form(form) => self.push_literal(form, &mut sum)?,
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
        match self.kind(part) {
            Kind::Summand { rules } => self.list_game_options(part, rules),
            Kind::Literal(form) => self.list_forms(form.options(Left)?),
            Kind::Value(_) => unreachable!("the algebra lists the options of values"),
        }
    }

    /// Keeps the parts of some written options, and returns where.
    fn list_forms(&mut self, options: Vec<Form>) -> Limited<u32> {
        let mut ends = vec![0];
        let mut parts = Sum::new();
        for option in options {
            self.meter.tick()?;
            self.push_literal(&option, &mut parts)?;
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
