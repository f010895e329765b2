//! The steps recorded during a search, and the proof that keeps only those that its claims need.

use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::draft::{Draft, Reference, StepId, Use, word, write_number};
use super::lemma::Lemmas;
use crate::base::{Budget, Limit, Limited, Meter};

/// Where a step ends in the log's bytes and references, and the lemmas that it uses.
#[derive(Clone, Copy, Default)]
struct End {
    bytes: usize,
    references: u32,
    lemmas: Lemmas,
}

/// Its clones, one for each thread, write to the same steps.
#[derive(Clone)]
pub struct Log {
    on: bool,
    steps: Arc<Mutex<Steps>>,
}

pub(super) struct Steps {
    bytes: Vec<u8>,
    references: Vec<Reference>,
    /// Step 0 is empty; it stands for every step when the log is off.
    ends: Vec<End>,
    claims: Vec<StepId>,
    /// For each step, how often the proof being written cites it, and its number there.
    scratch: [Vec<u32>; 2],
    meter: Meter,
}

impl Log {
    pub fn new(on: bool, budget: &Budget) -> Log {
        let (bytes, references, claims, scratch) = Default::default();
        let steps =
            Steps { bytes, references, ends: vec![End::default()], claims, scratch, meter: budget.meter() };
        Log { on, steps: Arc::new(Mutex::new(steps)) }
    }

    pub(super) fn steps(&self) -> MutexGuard<'_, Steps> {
        self.steps.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether steps are kept. If not, nobody need draft them.
    pub fn is_on(&self) -> bool {
        self.on
    }

    /// Records a step. One with no bytes only bundles the steps that it needs.
    pub fn push(&mut self, step: &Draft) -> Limited<StepId> {
        if self.on { self.steps().push(step) } else { Ok(StepId(0)) }
    }

    /// Records the proof of the next claim.
    pub fn prove(&mut self, argument: &Draft) -> Limited<()> {
        self.conclude(Draft::default().prove().append(argument))
    }

    /// Records a whole step that proves the next claim.
    pub fn conclude(&mut self, step: &Draft) -> Limited<()> {
        let step = self.push(step)?;
        self.steps().claims.push(step);
        Ok(())
    }

    /// The binary proof of the claims made since the last one.
    pub fn extract(&mut self, head: &dyn Display) -> Limited<Vec<u8>> {
        self.steps().extract(head)
    }

    /// The same, after which the log is freed.
    pub fn finish(mut self, head: &dyn Display) -> Limited<Vec<u8>> {
        self.extract(head)
    }
}

impl Steps {
    fn push(&mut self, step: &Draft) -> Limited<StepId> {
        self.meter.charge(step.bytes.len() + size_of_val(&step.references[..]) + size_of::<End>())?;
        self.bytes.extend(&step.bytes);
        self.references.extend(&step.references);
        let references = u32::try_from(self.references.len()).map_err(|_| Limit::Memory)?;
        // A table may keep a verdict in the same word as a step.
        let id = i32::try_from(self.ends.len()).map_err(|_| Limit::Memory)? as u32;
        self.ends.push(End { bytes: self.bytes.len(), references, lemmas: step.lemmas });
        Ok(StepId(id))
    }

    pub(super) fn count(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn lemmas(&self, index: usize) -> Lemmas {
        self.ends[index].lemmas
    }

    pub(super) fn step(&self, index: usize) -> (&[u8], &[Reference]) {
        let from = self.ends[index - 1];
        let to = self.ends[index];
        (
            &self.bytes[from.bytes..to.bytes],
            &self.references[from.references as usize..to.references as usize],
        )
    }

    /// The steps that the claims need, in order, with their `uses` counted. A log may serve many small
    /// proofs, so the others are passed over 64 at a time.
    fn needed(&self, uses: &mut [u32]) -> Vec<u32> {
        let mut marked = vec![0u64; self.ends.len().div_ceil(64)];
        let mut needed = Vec::new();
        self.claims.iter().for_each(|claim| marked[claim.0 as usize / 64] |= 1 << (claim.0 % 64));
        for word in (0..marked.len()).rev() {
            while let Some(bit) = marked[word].checked_ilog2() {
                marked[word] ^= 1 << bit;
                needed.push(64 * word as u32 + bit);
                for &Reference { step: StepId(cited), .. } in self.step(64 * word + bit as usize).1 {
                    uses[cited as usize] += 1;
                    marked[cited as usize / 64] |= u64::from(cited != 0) << (cited % 64);
                }
            }
        }
        needed.reverse();
        needed
    }

    /// Each fact is forgotten where it is last used, which bounds the checker's memory.
    fn extract(&mut self, head: &dyn Display) -> Limited<Vec<u8>> {
        let [mut uses, mut numbers] = std::mem::take(&mut self.scratch);
        self.meter.charge(2 * size_of::<u32>() * (self.ends.len() - uses.len()))?;
        [&mut uses, &mut numbers].into_iter().for_each(|scratch| scratch.resize(self.ends.len(), 0));
        let needed = self.needed(&mut uses);
        let mut meter = self.meter.budget().meter();
        meter.charge(size_of_val(&needed[..]))?;
        let mut lemmas = Lemmas::default();
        for &index in &needed {
            lemmas.add_all(self.ends[index as usize].lemmas);
        }
        let mut proof = format!("\0{head}{}steps\n", lemmas.line()).into_bytes();
        let mut count = 0;
        for index in needed.iter().map(|&index| index as usize) {
            let (bytes, references) = self.step(index);
            if bytes.is_empty() {
                continue;
            }
            count += 1;
            numbers[index] = count;
            let start = proof.len();
            let mut written = 0;
            for reference in references.iter().filter(|reference| reference.usage != Use::Silent) {
                let cited = reference.step.0 as usize;
                proof.extend(&bytes[written..reference.offset as usize]);
                written = reference.offset as usize;
                if reference.usage == Use::Fact {
                    uses[cited] -= 1;
                    proof.push(if uses[cited] == 0 { word::LAST } else { word::BY });
                }
                write_number(&mut proof, (count - numbers[cited]) as usize);
            }
            proof.extend(&bytes[written..]);
            meter.charge(proof.len() - start)?;
        }
        proof.push(word::END);
        needed.iter().for_each(|&index| uses[index as usize] = 0);
        self.scratch = [uses, numbers];
        self.claims.clear();
        Ok(proof)
    }
}
