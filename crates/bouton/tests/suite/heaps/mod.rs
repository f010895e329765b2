//! Heap games and Wythoff's game, and the plain rules that they are held to.

mod forged;
mod graphs;
mod positions;
mod sequences;

use std::collections::BTreeSet;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

/// The octal digits from that for taking nothing, and whether the parts of a split must differ.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Rule(Vec<u8>, bool);

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Counters {
    Heaps(Rule, Vec<usize>),
    Wythoff(usize, usize),
}

impl Rule {
    /// The nim values of the heaps up to `to`, by the definition.
    fn values(&self, to: usize) -> Vec<u32> {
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

fn mex(given: &[u32]) -> u32 {
    let mut seen = vec![false; given.len() + 1];
    given
        .iter()
        .filter(|&&value| value as usize <= given.len())
        .for_each(|&value| seen[value as usize] = true);
    seen.iter().position(|seen| !seen).unwrap() as u32
}

fn value(text: &str) -> String {
    let valuation = bouton::Evaluate::new(&text.parse().unwrap()).run(&bouton::Settings::new());
    valuation.unwrap_or_else(|error| panic!("{text}: {error}")).to_string()
}

fn star(nimber: u32) -> String {
    match nimber {
        0 => "0".into(),
        1 => "*".into(),
        _ => format!("*{nimber}"),
    }
}

fn octal(digits: Vec<u8>) -> (String, Rule) {
    let text: String = digits.iter().map(u8::to_string).collect();
    (format!("octal {}.{}", &text[..1], &text[1..]), Rule(digits, false))
}

fn rule() -> impl Strategy<Value = (String, Rule)> {
    let code = (0..8u8, vec(0..8u8, 0..4), 1..8u8)
        .prop_map(|(whole, digits, last)| octal([vec![whole / 7 * 4], digits, vec![last]].concat()));
    let set = btree_set(1..12usize, 1..5).prop_map(|set| {
        let digits = (0..12).map(|taken| if set.contains(&taken) { 3 } else { 0 }).collect();
        let set: Vec<String> = set.iter().map(usize::to_string).collect();
        (format!("subtraction {}", set.join(",")), Rule(digits, false))
    });
    prop_oneof![
        10 => code,
        3 => set,
        1 => Just(("grundy".into(), Rule(vec![4], true))),
        1 => Just(("dawsons-chess".into(), Rule(vec![0, 1, 3, 7], false))),
    ]
}
