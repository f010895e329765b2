//! Who wins each heap. The last k outcomes fix the next, with k the most that a move takes, so they come to repeat.

use bouton_core::base::{Budget, Limited, Outcome, Player};
use num_bigint::BigUint;

/// No period is looked for among more heaps.
const MOST_HEAPS: usize = 1 << 23;

pub struct OutcomeTable {
    /// For each heap, 1 if Left wins moving first, plus 2 if Right does. They end with one period, if there is one.
    pub entries: Vec<u8>,
    /// The least start of the least period.
    pub start: Option<usize>,
}

impl OutcomeTable {
    /// Works out heaps until they are seen to repeat, or until there are about `most`.
    pub fn find(sets: &[Vec<usize>; 2], most: usize, budget: &Budget) -> Limited<OutcomeTable> {
        let largest = sets.iter().flatten().copied().max().unwrap_or(0);
        let mut meter = budget.meter();
        let mut entries: Vec<u8> = Vec::new();
        loop {
            let count = (2 * entries.len()).max(64);
            meter.charge((count - entries.len()) * (1 + size_of::<usize>()))?;
            for heap in entries.len()..count {
                meter.node()?;
                let mut entry = 0;
                for starter in Player::BOTH {
                    let mut options =
                        sets[starter as usize].iter().map_while(|&taken| heap.checked_sub(taken));
                    let wins = options.any(|option| entries[option] >> starter.opponent() as u8 & 1 == 0);
                    entry |= u8::from(wins) << starter as u8;
                }
                entries.push(entry);
            }
            if let Some(length) = period(&entries, largest) {
                let differs = (0..count - length).rfind(|&heap| entries[heap] != entries[heap + length]);
                let start = differs.map_or(0, |heap| heap + 1);
                entries.truncate(start + length);
                return Ok(OutcomeTable { entries, start: Some(start) });
            }
            if count >= most.min(MOST_HEAPS) {
                return Ok(OutcomeTable { entries, start: None });
            }
        }
    }

    /// Whether the starter wins a heap, in a table that has a period.
    pub(super) fn wins(&self, starter: Player, heap: &BigUint) -> bool {
        let start = self.start.expect("the table has a period");
        let place = if *heap < start.into() {
            heap.clone()
        } else {
            (heap - start) % (self.entries.len() - start) + start
        };
        self.entries[bouton_core::state::small(&place)] >> starter as u8 & 1 == 1
    }

    /// The outcome of each entry.
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome> {
        let outcomes = [Outcome::Previous, Outcome::Left, Outcome::Right, Outcome::Next];
        self.entries.iter().map(move |&entry| outcomes[usize::from(entry)])
    }
}

/// How far back the last `window` entries came before, by the borders of the reversed list (Knuth, Morris and Pratt).
fn period(entries: &[u8], window: usize) -> Option<usize> {
    let back = |place: usize| entries[entries.len() - 1 - place];
    let mut borders = vec![0];
    for place in 1..entries.len() {
        let mut border = borders[place - 1];
        while border > 0 && back(place) != back(border) {
            border = borders[border - 1];
        }
        border += usize::from(back(place) == back(border));
        if border >= window {
            return Some(place + 1 - border);
        }
        borders.push(border);
    }
    None
}
