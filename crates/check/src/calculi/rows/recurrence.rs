//! Finding a strongly connected set of rows whose positions make a losing play.
//!
//! Each search is given the components of a player's rows. A strongly connected set within a component either has
//! all of its colours, or lacks one and so lies within a component of what is left without that colour.

use foldhash::HashSet;

use super::table::Table;
use crate::budget::Meter;
use crate::calculi::graph::Lists;
use crate::error::Checked;

pub struct Search<'a> {
    pub table: &'a Table,
    pub marks: Vec<u32>,
    pub meter: &'a mut Meter,
}

impl Search<'_> {
    fn position(&self, row: u32) -> u32 {
        self.table.turns[row as usize] / 2
    }

    /// The components of the rows whose positions are kept.
    fn within(&mut self, rows: &[u32], keep: impl Fn(u32) -> bool) -> Checked<Lists> {
        self.meter.work(16 * rows.len())?;
        let kept: Vec<u32> = rows.iter().copied().filter(|&row| keep(self.position(row))).collect();
        self.table.next.components(&kept, &mut self.marks)
    }

    /// A set in which some target does not recur.
    pub fn missing_one(&mut self, components: &Lists, targets: &[u32]) -> Checked<Option<Vec<u32>>> {
        for &target in targets {
            if let Some(found) = self.within(&components.items, |position| position != target)?.iter().next()
            {
                return Ok(Some(found.into()));
            }
        }
        Ok(None)
    }

    /// A set in which every target recurs. If there is one, so is its whole component.
    pub fn meeting_all(&self, components: &Lists, targets: &[u32]) -> Option<Vec<u32>> {
        let meets_all = |rows: &&[u32]| {
            let positions: HashSet<u32> = rows.iter().map(|&row| self.position(row)).collect();
            targets.iter().all(|target| positions.contains(target))
        };
        components.iter().find(meets_all).map(Vec::from)
    }

    /// A set whose colours are one that `loses` marks.
    pub fn coloured(
        &mut self,
        components: &Lists,
        colours: &[usize],
        loses: &[bool],
    ) -> Checked<Option<Vec<u32>>> {
        let bits = || (0..loses.len().ilog2()).map(|bit| 1usize << bit);
        // For each set of colours, the union of its losing subsets, if it has any. No other colour can matter.
        let mut useful: Vec<Option<usize>> = (0..loses.len()).map(|set| loses[set].then_some(set)).collect();
        for bit in bits() {
            for set in (0..loses.len()).filter(|set| set & bit != 0) {
                useful[set] = useful[set].into_iter().chain(useful[set ^ bit]).reduce(|a, b| a | b);
            }
        }
        let mut pending: Vec<Vec<u32>> = components.iter().map(Vec::from).collect();
        let mut seen = HashSet::default();
        while let Some(rows) = pending.pop() {
            let set = rows.iter().fold(0, |set, &row| set | colours[self.position(row) as usize]);
            if loses[set] {
                return Ok(Some(rows));
            }
            // These rows are a whole component of those with their colours, so one of them and the colours fix all.
            if !seen.insert((set, rows.iter().min().copied())) {
                continue;
            }
            self.meter.charge(2 * size_of::<(usize, Option<u32>)>())?;
            let smaller: Vec<usize> = match useful[set] {
                Some(union) if union == set => {
                    bits().filter(|bit| set & bit != 0).map(|bit| set ^ bit).collect()
                }
                union => union.into_iter().collect(),
            };
            for allowed in smaller.into_iter().filter_map(|subset| useful[subset]) {
                let found = self.within(&rows, |position| colours[position as usize] & !allowed == 0)?;
                pending.extend(found.iter().map(Vec::from));
            }
        }
        Ok(None)
    }
}
