//! The parts of sums, each held once beside its negative, with Left's options listed on demand.

use std::sync::Arc;

use foldhash::HashMap;
use hashbrown::HashTable;
use num_bigint::BigUint;

use super::Sum;
use super::table::{long_hash, short_hash};
use crate::Player::{self, Left};
use crate::board::Board;
use crate::error::{Limit, Limited};
use crate::general::{General, State};
use crate::limits::{Budget, Meter, hashed};
use crate::position::Term;
use crate::proof::{Head, StepId};
use crate::ruleset::{Region, Ruleset};
use crate::value::{Algebra, Atom, Form, Value};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct PartId(u32);

impl PartId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
pub(super) enum Game {
    /// An index into `Parts::boards`.
    Region {
        board: u32,
        rules: u16,
        negated: bool,
    },
    /// A summand of a general term: an index into `Parts::states`.
    General {
        state: u32,
        rules: u16,
        negated: bool,
    },
    /// A game as it was written: an index into `Parts::forms`.
    Literal(u32),
    Value(Value),
}

pub struct Part {
    pub(super) game: Game,
    negative: PartId,
    /// How many moves Left has.
    mobility: u32,
    /// Where Left's options start in `Parts::option_ends`; 0 until they are listed.
    options: u32,
    /// A region's value, once it is worked out.
    pub value: Option<Value>,
    /// The step that writes a form, or that proves a region's value.
    pub step: Option<StepId>,
}

pub struct Parts {
    pub algebra: Algebra,
    pub(super) rulesets: Vec<Arc<dyn Ruleset>>,
    pub(super) generals: Vec<Arc<dyn General>>,
    pub(super) states: Vec<State>,
    pub(super) general_parts: HashMap<(u16, State), PartId>,
    parts: Vec<Part>,
    pub(super) boards: Vec<Board>,
    pub(super) forms: Vec<Form>,
    /// Regions under their `short_key`, which needs no look at the board, and all the others.
    small_regions: HashMap<[u32; 4], PartId>,
    regions: HashTable<(u32, PartId)>,
    literals: HashMap<Form, PartId>,
    values: HashMap<Value, PartId>,
    /// Each option is a run of `option_parts`, and ends where this says.
    option_ends: Vec<u32>,
    option_parts: Vec<PartId>,
    scratch: Vec<Region>,
    pub(super) meter: Meter,
    /// The `work` at which a value is given up.
    pub(super) work_limit: u64,
}

pub(super) fn index(length: usize) -> Limited<u32> {
    u32::try_from(length).map_err(|_| Limit::Memory)
}

/// A small board with its ruleset, whole, in 16 bytes.
fn short_key(rules: u16, board: &Board) -> Option<[u32; 4]> {
    let [a, b, c, d] = board.planes;
    let kind = u32::from(rules) << 16 | board.grid.rows() << 8 | board.grid.cols();
    ((a | b) >> 48 | c | d == 0).then_some([a as u32, b as u32, (a >> 32 | b >> 32 << 16) as u32, kind])
}

impl std::ops::Index<PartId> for Parts {
    type Output = Part;

    fn index(&self, part: PartId) -> &Part {
        &self.parts[part.0 as usize]
    }
}

impl std::ops::IndexMut<PartId> for Parts {
    fn index_mut(&mut self, part: PartId) -> &mut Part {
        &mut self.parts[part.0 as usize]
    }
}

impl Parts {
    pub fn new(head: &Head, budget: &Budget) -> Limited<Parts> {
        let (parts, boards, forms, regions, literals, values, option_parts) = Default::default();
        let (algebra, meter, option_ends) = (Algebra::new(budget)?, budget.meter(), vec![0]);
        Ok(Parts {
            algebra,
            rulesets: head.rulesets.clone(),
            generals: head.generals.clone(),
            states: Vec::new(),
            general_parts: HashMap::default(),
            parts,
            boards,
            forms,
            small_regions: HashMap::default(),
            regions,
            literals,
            values,
            option_ends,
            option_parts,
            scratch: Vec::new(),
            meter,
            work_limit: u64::MAX,
        })
    }

    pub fn negative(&self, part: PartId) -> PartId {
        self[part].negative
    }

    pub fn mobility(&self, part: PartId) -> u32 {
        self[part].mobility
    }

    pub fn as_value(&self, part: PartId) -> Option<Value> {
        if let Game::Value(value) = self[part].game { Some(value) } else { None }
    }

    pub(super) fn heap(&self, part: PartId) -> Option<&BigUint> {
        let Game::Literal(form) = self[part].game else { return None };
        if let Form::Atom(atom) = &self.forms[form as usize] { atom.as_nimber() } else { None }
    }

    /// The place of a ruleset in the head of the proof.
    pub fn ruleset_index(&self, key: &str) -> usize {
        self.rulesets
            .iter()
            .position(|rules| rules.key() == key)
            .expect("the head lists every ruleset of its position")
    }

    /// Adds a game with its negative, unless it is its own.
    pub(super) fn add(&mut self, games: [(Game, u32); 2], symmetric: bool) -> Limited<PartId> {
        let ids = [0, usize::from(!symmetric)].map(|offset| index(self.parts.len() + offset).map(PartId));
        let ids = [ids[0]?, ids[1]?];
        for (side, (game, mobility)) in games.into_iter().enumerate().take(2 - usize::from(symmetric)) {
            self.meter.charge(size_of::<Part>())?;
            self.parts.push(Part {
                game,
                negative: ids[1 - side],
                mobility,
                options: 0,
                value: None,
                step: None,
            });
        }
        Ok(ids[0])
    }

    fn region(&mut self, rules: u16, region: &Region) -> Limited<PartId> {
        let found = match short_key(rules, &region.board) {
            Some(key) => self.small_regions.get(&key).copied(),
            None => {
                let hash = short_hash((rules, &region.board));
                let same = |&(its_hash, part): &(u32, PartId)| {
                    its_hash == hash
                        && matches!(self[part].game, Game::Region { board: b, rules: r, .. } if r == rules && self.boards[b as usize] == region.board)
                };
                self.regions.find(long_hash(hash), same).map(|entry| entry.1)
            }
        };
        let part = found.map_or_else(|| self.new_region(rules, region), Ok)?;
        Ok(if region.negated { self.negative(part) } else { part })
    }

    #[cold]
    fn new_region(&mut self, rules: u16, Region { board, symmetric, .. }: &Region) -> Limited<PartId> {
        self.meter.charge(size_of::<Board>() + hashed::<([u32; 4], PartId)>())?;
        let place = index(self.boards.len())?;
        self.boards.push(*board);
        let games = Player::BOTH.map(|player| {
            let game = Game::Region { board: place, rules, negated: player != Left };
            (game, self.rulesets[usize::from(rules)].mobility(board, player))
        });
        let part = self.add(games, *symmetric)?;
        if let Some(key) = short_key(rules, board) {
            self.small_regions.insert(key, part);
        } else {
            let hash = short_hash((rules, board));
            self.regions.insert_unique(long_hash(hash), (hash, part), |entry| long_hash(entry.0));
        }
        Ok(part)
    }

    /// Adds the regions of a board to `into`.
    pub fn regions(&mut self, rules: usize, negated: bool, board: &Board, into: &mut Sum) -> Limited<()> {
        let (ruleset, mut result) = (self.rulesets[rules].clone(), Ok(()));
        ruleset.regions(board, &mut |region| {
            let region = Region { negated: region.negated != negated, ..region };
            result = result.and_then(|()| self.region(rules as u16, &region)).map(|part| into.push(part));
        });
        result
    }

    /// Lists what each of Left's moves leaves of a board. All the regions are found before any is looked up, so
    /// that the look-ups wait for memory side by side.
    fn list_board_options(&mut self, rules: u16, negated: bool, board: u32) -> Limited<()> {
        let (ruleset, mut regions) = (&self.rulesets[usize::from(rules)], std::mem::take(&mut self.scratch));
        let (ends, filled) = (&mut self.option_ends, self.option_parts.len());
        ruleset.options(&self.boards[board as usize], Left.swapped_if(negated), &mut |option| {
            ruleset.regions(&option, &mut |region| {
                regions.push(Region { negated: region.negated != negated, ..region })
            });
            ends.push((filled + regions.len()) as u32);
        });
        let listed = index(filled + regions.len()).and_then(|_| {
            regions
                .iter()
                .try_for_each(|region| self.region(rules, region).map(|part| self.option_parts.push(part)))
        });
        regions.clear();
        self.scratch = regions;
        listed
    }

    pub fn literal(&mut self, form: &Form) -> Limited<PartId> {
        if let Some(&part) = self.literals.get(form) {
            return Ok(part);
        }
        self.meter.charge(2 * (size_of::<Form>() + hashed::<(Form, PartId)>()))?;
        let (forms, place) = ([form.clone(), form.negative()], index(self.forms.len())?);
        let mobility = |side: usize| match &forms[side] {
            Form::Atom(atom) => atom.mobility(),
            Form::Braces(sides) => sides[0].len() as u32,
        };
        let part = self.add(
            [0, 1].map(|side| (Game::Literal(place + side as u32), mobility(side))),
            forms[0] == forms[1],
        )?;
        self.literals.extend(forms.iter().cloned().zip([part, self.negative(part)]));
        self.forms.extend(forms);
        Ok(part)
    }

    pub fn of_value(&mut self, value: Value) -> Limited<PartId> {
        if let Some(&part) = self.values.get(&value) {
            return Ok(part);
        }
        self.meter.charge(2 * hashed::<(Value, PartId)>())?;
        let values = [value, self.algebra.negative(value)];
        let part = self.add(
            values.map(|value| (Game::Value(value), self.algebra.mobility(value))),
            values[0] == values[1],
        )?;
        self.values.extend(values.into_iter().zip([part, self.negative(part)]));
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
    pub fn list_options(&mut self, part: PartId) -> Limited<usize> {
        if self[part].options == 0 {
            let (start, filled) = (index(self.option_ends.len())?, self.option_parts.len());
            match self[part].game {
                Game::Region { board, rules, negated } => self.list_board_options(rules, negated, board)?,
                Game::General { state, rules, negated } => {
                    self.list_general_options(rules, negated, state)?
                }
                Game::Literal(form) => {
                    for option in self.forms[form as usize].options(Left)? {
                        self.push_option(|parts, into| parts.push_literal(&option, into))?;
                    }
                }
                Game::Value(value) => {
                    for option in self.algebra.options(value, Left)? {
                        self.push_option(|parts, into| parts.of_value(option).map(|part| into.push(part)))?;
                    }
                }
            }
            self.meter.charge(
                size_of_val(&self.option_ends[start as usize..]) + size_of_val(&self.option_parts[filled..]),
            )?;
            self[part].options = start;
        }
        Ok(self[part].mobility as usize)
    }

    pub(super) fn push_option(
        &mut self,
        fill: impl FnOnce(&mut Parts, &mut Sum) -> Limited<()>,
    ) -> Limited<()> {
        let mut option = Sum::new();
        fill(self, &mut option)?;
        self.option_parts.extend(option);
        self.option_ends.push(index(self.option_parts.len())?);
        Ok(())
    }

    /// What one of Left's listed options leaves of a part.
    pub fn option(&self, part: PartId, index: usize) -> &[PartId] {
        let place = self[part].options as usize + index;
        &self.option_parts[self.option_ends[place - 1] as usize..self.option_ends[place] as usize]
    }
}
