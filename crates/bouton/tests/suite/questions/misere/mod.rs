//! Misère quotients and values, against brute force and published results.

mod misuse;
mod published;
mod quotients;
mod values;

use std::collections::HashMap;

use bouton::{FindQuotient, Quotient, Settings};

use crate::brute::counters::{Counters, Rule};
use crate::support::position;

/// Misère play of heaps under one rule beside Nim heaps, by the definition.
struct Brute {
    rule: Rule,
    known: HashMap<(Vec<usize>, Vec<usize>), bool>,
}

impl Brute {
    /// For an octal code, or `grundy`.
    fn new(code: &str) -> Brute {
        let digits = code.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
        let rule = if code == "grundy" { Rule(vec![4], true) } else { Rule(digits, false) };
        Brute { rule, known: HashMap::new() }
    }

    fn starter_wins(&mut self, heaps: &[usize], nim: &[usize]) -> bool {
        let mut key = (heaps.to_vec(), nim.to_vec());
        key.1.retain(|&heap| heap > 0);
        key.1.sort();
        if let Some(&wins) = self.known.get(&key) {
            return wins;
        }
        let mut options = Vec::new();
        for option in Counters::Heaps(self.rule.clone(), heaps.to_vec()).options() {
            let Counters::Heaps(_, heaps) = option else { unreachable!() };
            options.push((heaps, nim.to_vec()));
        }
        for (place, &heap) in nim.iter().enumerate() {
            options.extend(
                (0..heap).map(|less| (heaps.to_vec(), [&nim[..place], &[less], &nim[place + 1..]].concat())),
            );
        }
        let wins = options.is_empty() || options.iter().any(|(heaps, nim)| !self.starter_wins(heaps, nim));
        self.known.insert(key, wins);
        wins
    }
}

fn random_code(random: &mut fastrand::Rng) -> String {
    format!("{}.{}{}{}", [0, 0, 4][random.usize(..3)], random.u8(..8), random.u8(..8), random.u8(1..8))
}

fn quotient(text: &str, to: Option<u64>) -> Quotient {
    let question = FindQuotient::read(text, to, |text| Ok(position(text))).unwrap();
    question.run(&Settings::new()).unwrap_or_else(|error| panic!("{text}: {error}"))
}
