//! The steps recorded during a search, and the proof that keeps only those that its claims need.

use super::Head;
use super::draft::{Draft, LEMMAS, Reference, Use, word, write_number};
use crate::error::{Limit, Limited};
use crate::limits::{Budget, Meter};

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct StepId(u32);

/// Where a step ends in the log's bytes and references, and the lemmas that it uses.
#[derive(Clone, Copy, Default)]
struct End {
    bytes: usize,
    references: u32,
    lemmas: u32,
}

pub struct Log {
    on: bool,
    bytes: Vec<u8>,
    references: Vec<Reference>,
    /// Step 0 is empty; it stands for every step when the log is off.
    ends: Vec<End>,
    claims: Vec<StepId>,
    meter: Meter,
}

impl Log {
    pub fn new(on: bool, budget: &Budget) -> Log {
        let (bytes, references, claims) = Default::default();
        Log { on, bytes, references, ends: vec![End::default()], claims, meter: budget.meter() }
    }

    /// Whether steps are kept. If not, nobody need draft them.
    pub fn is_on(&self) -> bool {
        self.on
    }

    /// Records a step. One with no bytes only bundles the steps that it needs.
    pub fn push(&mut self, step: &Draft) -> Limited<StepId> {
        if !self.on {
            return Ok(StepId(0));
        }
        self.meter.charge(step.bytes.len() + size_of_val(&step.references[..]) + size_of::<End>())?;
        self.bytes.extend(&step.bytes);
        self.references.extend(&step.references);
        let references = u32::try_from(self.references.len()).map_err(|_| Limit::Memory)?;
        let id = u32::try_from(self.ends.len()).map_err(|_| Limit::Memory)?;
        self.ends.push(End { bytes: self.bytes.len(), references, lemmas: step.lemmas });
        Ok(StepId(id))
    }

    /// Records the proof of the next claim.
    pub fn prove(&mut self, argument: &Draft) -> Limited<()> {
        let step = self.push(Draft::default().prove().append(argument))?;
        self.claims.push(step);
        Ok(())
    }

    fn step(&self, index: usize) -> (&[u8], &[Reference]) {
        let (from, to) = (self.ends[index - 1], self.ends[index]);
        (
            &self.bytes[from.bytes..to.bytes],
            &self.references[from.references as usize..to.references as usize],
        )
    }

    /// The binary proof. Each fact is forgotten where it is last used, which bounds the checker's memory.
    pub fn finish(mut self, head: &Head) -> Limited<Vec<u8>> {
        self.meter.charge(2 * size_of::<u32>() * self.ends.len())?;
        // How often the kept steps cite each step.
        let (mut uses, mut lemmas) = (vec![0u32; self.ends.len()], 0);
        self.claims.iter().for_each(|claim| uses[claim.0 as usize] = 1);
        for index in (1..self.ends.len()).rev() {
            if uses[index] > 0 {
                lemmas |= self.ends[index].lemmas;
                self.step(index).1.iter().for_each(|cited| uses[cited.step.0 as usize] += 1);
            }
        }
        let lemmas: Vec<&str> =
            (0..LEMMAS.len()).filter(|bit| lemmas >> bit & 1 == 1).map(|bit| LEMMAS[bit]).collect();
        let lemmas = if lemmas.is_empty() { String::new() } else { format!("lemmas {}\n", lemmas.join(" ")) };
        let mut proof = format!("\0{head}{lemmas}steps\n").into_bytes();
        let (mut numbers, mut count) = (vec![0u32; self.ends.len()], 0);
        for index in 1..self.ends.len() {
            let (bytes, references) = self.step(index);
            if uses[index] == 0 || bytes.is_empty() {
                continue;
            }
            count += 1;
            numbers[index] = count;
            let (start, mut written) = (proof.len(), 0);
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
            self.meter.charge(proof.len() - start)?;
        }
        proof.push(word::END);
        Ok(proof)
    }
}
