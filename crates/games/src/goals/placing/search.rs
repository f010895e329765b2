//! Whether the mover gets her aim in a placing game.

use bouton_core::base::{Budget, Limited, Meter, Worker};
use bouton_core::proof::StepId;
use foldhash::HashMap;

use super::frame::Frame;
use super::order::promise;
use super::shields::Shield;
use super::table::Table;
use super::turn::{Aim, Key, Turn};
use crate::kit::Word;

/// What is kept from one question to the next.
pub struct Memory<W> {
    pub frame: Frame<W>,
    pub table: Table<W>,
    /// The step that shows that the mover fails at each aim, or step 0.
    pub steps: HashMap<Key<W>, [StepId; 2]>,
    pub meter: Meter,
    /// The moves of the turns on the present line.
    line: Vec<Child<W>>,
    searched: u64,
}

#[derive(Clone, Copy)]
struct Child<W> {
    turn: Turn<W>,
    key: Key<W>,
    promise: i32,
}

impl<W: Word> Memory<W> {
    pub fn new(frame: Frame<W>, budget: &Budget) -> Limited<Memory<W>> {
        let table = Table::new(budget)?;
        Ok(Memory {
            frame,
            table,
            steps: HashMap::default(),
            meter: budget.meter(),
            line: Vec::new(),
            searched: 0,
        })
    }
}

pub struct Searcher<'a, W> {
    pub memory: &'a mut Memory<W>,
    pub worker: &'a mut Worker,
}

/// What needs no search, at a turn whose mover cannot win at once.
#[inline]
pub fn glance<W: Word>(frame: &Frame<W>, turn: &Turn<W>, aim: Aim) -> Option<bool> {
    if turn.playable.is_zero() {
        return Some(turn.is_being_stuck_enough(frame, aim));
    }
    (turn.safe_moves(frame).is_zero() || Shield::find(frame, turn, aim).is_some()).then_some(false)
}

impl<W: Word> Searcher<'_, W> {
    pub fn decide(&mut self, turn: &Turn<W>, aim: Aim) -> Limited<bool> {
        let frame = &self.memory.frame;
        if !turn.winning_cells().is_zero() {
            return Ok(true);
        }
        if let Some(gets) = glance(frame, turn, aim) {
            return Ok(gets);
        }
        self.memory.line.clear();
        self.search(turn, turn.key(frame), aim)
    }

    /// For a turn that a glance does not settle.
    fn search(&mut self, turn: &Turn<W>, key: Key<W>, aim: Aim) -> Limited<bool> {
        if let Some(gets) = self.memory.table.get(key).gets(aim) {
            return Ok(gets);
        }
        self.worker.poll()?;
        self.memory.meter.node()?;
        let before = self.memory.searched;
        self.memory.searched += 1;
        let start = self.memory.line.len();
        let mut gets = self.list_moves(turn, aim);
        let mut next = start;
        while !gets && next < self.memory.line.len() {
            let child = self.memory.line[next];
            gets = !self.search(&child.turn, child.key, aim.other())?;
            next += 1;
        }
        self.memory.line.truncate(start);
        self.memory.table.learn(key, aim, gets, self.memory.searched - before)?;
        Ok(gets)
    }

    /// Adds the moves that are still open to the line, best first, unless one is known to serve.
    #[inline]
    fn list_moves(&mut self, turn: &Turn<W>, aim: Aim) -> bool {
        let Memory { frame, table, line, .. } = self.memory;
        let start = line.len();
        for cell in turn.safe_moves(frame).singles() {
            let after = turn.after(frame, cell);
            match glance(frame, &after, aim.other()) {
                Some(false) => return true,
                Some(true) => continue,
                None => {}
            }
            let key = after.key(frame);
            table.expect(key);
            line.push(Child { turn: after, key, promise: 0 });
        }
        let mut end = start;
        for index in start..line.len() {
            match table.get(line[index].key).gets(aim.other()) {
                Some(false) => return true,
                Some(true) => continue,
                None => line[end] = line[index],
            }
            end += 1;
        }
        line.truncate(end);
        if end > start + 1 {
            for child in &mut line[start..] {
                child.promise = promise(frame, turn, &child.turn);
            }
            line[start..].sort_by_key(|child| -child.promise);
        }
        false
    }
}
