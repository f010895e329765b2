//! Writing the proof of what the search has found. Of several moves that serve, it takes the one that looks cheapest to prove.

use bouton_core::base::{Limited, Player, hashed};
use bouton_core::proof::{Draft, Leaf, Lemma, Log, Reason, StepId};

use super::order::promise;
use super::search::{Searcher, glance};
use super::shields::Shield;
use super::turn::{Aim, Key, Turn};
use crate::kit::Word;

const STUCK: Reason = Reason::Leaf(Leaf::Stuck);

pub struct Recorder<'a, W> {
    pub searcher: Searcher<'a, W>,
    pub log: &'a mut Log,
}

impl<W: Word> Recorder<'_, W> {
    /// Ends a chain for a turn at which the mover gets her aim, and gives the number of her move, if she has one.
    pub fn success(&mut self, turn: &Turn<W>, aim: Aim, chain: &mut Draft) -> Limited<Option<usize>> {
        if turn.playable.is_zero() {
            chain.reason(STUCK);
            return Ok(None);
        }
        let winning = turn.winning_cells().lowest();
        if !winning.is_zero() {
            chain.play(0, turn.index(winning)).reason(STUCK);
            return Ok(Some(turn.index(winning)));
        }
        let cell = self.good_cell(turn, aim)?;
        chain.play(0, turn.index(cell));
        self.failure(&turn.after(&self.searcher.memory.frame, cell), aim.other(), chain)?;
        Ok(Some(turn.index(cell)))
    }

    /// Ends a chain for a turn at which the mover does not get her aim.
    pub fn failure(&mut self, turn: &Turn<W>, aim: Aim, chain: &mut Draft) -> Limited<()> {
        let frame = &self.searcher.memory.frame;
        if turn.playable.is_zero() || !self.log.is_on() {
            chain.reason(STUCK);
        } else if let Some(shield) = Shield::find(frame, turn, aim) {
            shield.write(chain);
        } else {
            let key = turn.key(frame);
            let step = match self.proved(key, aim) {
                Some(step) => step,
                None => self.prove(turn, key, aim)?,
            };
            chain.uses(Lemma::LiveSets).reason(Reason::Step(step));
        }
        Ok(())
    }

    /// A step that shows that the mover fails. One who cannot hold cannot win.
    fn proved(&self, key: Key<W>, aim: Aim) -> Option<StepId> {
        let steps = self.searcher.memory.steps.get(&key)?;
        steps[..=aim as usize].iter().copied().find(|&step| step != StepId::default())
    }

    /// Logs the step that answers each of her moves.
    fn prove(&mut self, turn: &Turn<W>, key: Key<W>, aim: Aim) -> Limited<StepId> {
        self.searcher.worker.poll()?;
        self.searcher.memory.meter.tick()?;
        let frame = &self.searcher.memory.frame;
        let useful = turn.playable & turn.useful(frame);
        let mut step = Draft::roomy();
        step.gets(false, aim == Aim::Win && frame.when_stuck.is_none(), 1);
        step.board_term(turn.mover == Player::Left, 0, &turn.board(frame), frame.planes);
        step.replies(turn.playable.count_ones() as usize);
        for cell in turn.playable.singles() {
            let frame = &self.searcher.memory.frame;
            let after = turn.after(frame, cell);
            if !(cell & useful).is_zero() || !after.winning_cells().is_zero() {
                self.success(&after, aim.other(), &mut step)?;
                continue;
            }
            // A move outside the live sets is answered as if it had been another.
            let imagined = turn.after(frame, useful.lowest());
            let answer = self.good_cell(&imagined, aim.other())?;
            step.play(0, after.index(answer));
            self.failure(&imagined.after(&self.searcher.memory.frame, answer), aim, &mut step)?;
        }
        let step = self.log.push(&step)?;
        let memory = &mut *self.searcher.memory;
        memory.meter.charge(hashed::<(Key<W>, [StepId; 2])>())?;
        memory.steps.entry(key).or_default()[aim as usize] = step;
        Ok(step)
    }

    /// A move by which the mover gets her aim, where she does and none wins at once.
    fn good_cell(&mut self, turn: &Turn<W>, aim: Aim) -> Limited<W> {
        let memory = &*self.searcher.memory;
        let frame = &memory.frame;
        let moves = turn.safe_moves(frame);
        if moves == moves.lowest() {
            return Ok(moves);
        }
        let mut open = smallvec::SmallVec::<[(W, Turn<W>, Key<W>); 8]>::new();
        for cell in moves.singles() {
            let after = turn.after(frame, cell);
            match glance(frame, &after, aim.other()) {
                Some(false) => return Ok(cell),
                Some(true) => continue,
                None => {}
            }
            let key = after.key(frame);
            memory.table.expect(key);
            open.push((cell, after, key));
        }
        let known = open.iter().filter_map(|&(cell, _, key)| {
            let entry = memory.table.get(key);
            let cost = || if self.proved(key, aim.other()).is_some() { 0 } else { entry.work };
            (entry.gets(aim.other()) == Some(false)).then(|| (cost(), cell))
        });
        if let Some((_, cell)) = known.min() {
            return Ok(cell);
        }
        open.sort_by_cached_key(|(_, after, _)| -promise(frame, turn, after));
        for (cell, after, _) in open {
            if !self.searcher.decide(&after, aim.other())? {
                return Ok(cell);
            }
        }
        unreachable!("the search has found that some move serves")
    }
}
