//! Heap games and Wythoff's game, against their plain rules.

mod graphs;
mod misuse;
mod positions;
mod sequences;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

use crate::brute::counters::{Counters, Rule, mex};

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
