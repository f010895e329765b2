//! The plain rules of heap games and of Wythoff's game.

use std::collections::BTreeSet;

/// The octal digits from that for taking nothing, and whether the parts of a split must differ.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Rule(pub Vec<u8>, pub bool);

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Counters {
    Heaps(Rule, Vec<usize>),
    Wythoff(usize, usize),
}

impl Rule {
    /// The nim values of the heaps up to `to`, by the definition.
    pub fn values(&self, to: usize) -> Vec<u32> {
        let mut values: Vec<u32> = Vec::new();
        for heap in 0..=to {
            let given: Vec<u32> = self.remains(heap).iter().map(|&[a, b]| values[a] ^ values[b]).collect();
            values.push(mex(&given));
        }
        values
    }

    /// The two parts, perhaps empty, that each move leaves of a heap.
    fn remains(&self, heap: usize) -> Vec<[usize; 2]> {
        let mut all = Vec::new();
        for (taken, digit) in self.0.iter().enumerate().take(heap + 1).filter(|(_, digit)| **digit != 0) {
            let parts = (0..=(heap - taken) / 2).map(|small| [heap - taken - small, small]);
            let count = |parts: &[usize; 2]| parts.iter().filter(|&&part| part > 0).count();
            all.extend(
                parts.filter(|parts| digit >> count(parts) & 1 == 1 && !(self.1 && parts[0] == parts[1])),
            );
        }
        all
    }
}

impl Counters {
    pub fn options(&self) -> Vec<Counters> {
        match *self {
            Counters::Wythoff(a, b) => {
                let all = (0..=a).flat_map(|x| (0..=b).map(move |y| (x, y)));
                let legal = all.filter(|&(x, y)| (x, y) != (a, b) && (x == a || y == b || a - x == b - y));
                legal.map(|(x, y)| Counters::Wythoff(x, y)).collect()
            }
            Counters::Heaps(ref rule, ref heaps) => {
                let mut options = BTreeSet::new();
                for (index, &heap) in heaps.iter().enumerate() {
                    for parts in rule.remains(heap) {
                        let mut next = [&heaps[..index], &parts, &heaps[index + 1..]].concat();
                        next.retain(|&heap| heap > 0);
                        next.sort();
                        options.insert(next);
                    }
                }
                options.into_iter().map(|heaps| Counters::Heaps(rule.clone(), heaps)).collect()
            }
        }
    }
}

pub fn mex(given: &[u32]) -> u32 {
    let mut seen = vec![false; given.len() + 1];
    given
        .iter()
        .filter(|&&value| value as usize <= given.len())
        .for_each(|&value| seen[value as usize] = true);
    seen.iter().position(|seen| !seen).unwrap() as u32
}
