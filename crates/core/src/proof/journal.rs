//! The steps of a log as bytes, from which a later run goes on. `docs/guides/long-solves.md` gives the format.

use super::draft::{Draft, Reference, StepId, Use, word, write_number};
use super::lemma::Lemmas;
use super::log::Log;
use crate::base::Limited;
use crate::state::{Grid, first_cells};

const USES: [Use; 3] = [Use::Silent, Use::Form, Use::Fact];

/// A step which says that Left wins one board moving second.
pub struct BoardFact {
    pub step: StepId,
    /// The place of the board's game in the head.
    pub ruleset: usize,
    pub negated: bool,
    pub grid: Grid,
    /// The board's first plane.
    pub cells: u128,
}

impl BoardFact {
    /// It means nothing unless the game at that place has boards.
    fn read(step: StepId, bytes: &[u8]) -> Option<BoardFact> {
        let &[word::SECOND, 1, term @ 2..0x80, rows, cols, ref planes @ ..] = bytes else { return None };
        let grid = Grid::new(rows.into(), cols.into())?;
        let plane = planes.get(..grid.area().div_ceil(8) as usize)?;
        let cells = plane.iter().rev().fold(0, |cells, &byte| cells << 8 | u128::from(byte));
        let cells = cells & first_cells(grid.area());
        Some(BoardFact { step, ruleset: usize::from(term / 2 - 1), negated: term % 2 == 1, grid, cells })
    }
}

fn read_number(bytes: &mut &[u8]) -> Option<usize> {
    let mut number = 0usize;
    for shift in (0..usize::BITS).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= usize::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

/// Reads the step with this number, unless it is malformed.
fn read_step(bytes: &mut &[u8], number: usize, step: &mut Draft) -> Option<()> {
    step.clear();
    let length = read_number(bytes)?;
    step.bytes.extend(bytes.split_off(..length)?);
    step.lemmas = Lemmas::from_bits(read_number(bytes)?)?;
    let mut offset = 0;
    for _ in 0..read_number(bytes)? {
        let code = read_number(bytes)?;
        let usage = *USES.get(code % 4)?;
        if usage != Use::Silent {
            offset = read_number(bytes)?.checked_add(offset).filter(|&offset| offset <= length)?;
        }
        let cited = number.checked_sub(code / 4 + 1)?;
        step.references.push(Reference { step: StepId(cited as u32), offset: offset as u32, usage });
    }
    Some(())
}

impl Log {
    /// The number that the next step will have.
    pub fn next_number(&self) -> usize {
        self.steps().count()
    }

    /// Adds the steps from this number on to `bytes`.
    pub fn export(&self, first: usize, bytes: &mut Vec<u8>) {
        let steps = self.steps();
        write_number(bytes, first);
        for number in first..steps.count() {
            let (text, references) = steps.step(number);
            write_number(bytes, text.len());
            bytes.extend(text);
            write_number(bytes, steps.lemmas(number).bits());
            write_number(bytes, references.len());
            let mut written = 0;
            for &Reference { step: StepId(cited), offset, usage } in references {
                write_number(bytes, 4 * (number - 1 - cited as usize) + usage as usize);
                if usage != Use::Silent {
                    write_number(bytes, (offset - written) as usize);
                    written = offset;
                }
            }
        }
    }

    /// Records exported steps, and gives those among them that are about one board. It gives nothing if they are malformed or do
    /// not follow on from the log's last step, and the log may then hold some of them. Like all steps, they are not yet checked.
    pub fn import(&mut self, mut bytes: &[u8]) -> Limited<Option<Vec<BoardFact>>> {
        let mut number = self.next_number();
        if read_number(&mut bytes) != Some(number) {
            return Ok(None);
        }
        let mut facts = Vec::new();
        let mut draft = Draft::default();
        while !bytes.is_empty() {
            if read_step(&mut bytes, number, &mut draft).is_none() {
                return Ok(None);
            }
            facts.extend(BoardFact::read(self.push(&draft)?, &draft.bytes));
            number += 1;
        }
        Ok(Some(facts))
    }
}
