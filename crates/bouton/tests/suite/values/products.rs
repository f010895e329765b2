//! Products, powers, counts and uptimals, against their definitions.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use bouton::{Error, Limit, Player, Value};
use itertools::Itertools;
use proptest::prelude::*;

use super::algebra::{all_small, written};
use super::{attempt, detailed, evaluate, fact, relation, value};
use crate::support::seeded;

fn atom() -> impl Strategy<Value = String> {
    let number = prop::sample::select(vec!["0", "0", "2", "-1", "1/2", "-5/8", "3/16"]);
    let ups = prop::sample::select(vec!["", "", "^", "v", "^2", "v3", "^4"]);
    (number, ups, 0..5).prop_map(|(number, ups, star)| format!("{number}{ups}*{star}"))
}

fn options(game: &str) -> Vec<String> {
    let found = evaluate(game);
    Player::BOTH.into_iter().flat_map(|player| found.options(player).unwrap()).collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn counts_follow_from_those_of_the_options(g in prop_oneof![atom(), written()]) {
        let options = options(&g);
        let stops = options.iter().map(|option| format!("StopCount({option})")).join(" + ");
        let stops = if fact(&format!("IsNumber({g})")) == "true" { "1" } else { &stops };
        prop_assert_eq!(value(&format!("StopCount({g})")), value(stops));
        let list = |game: &str| fact(&format!("Followers({game})")).strip_prefix('[').unwrap().to_string();
        let mut followers = BTreeSet::from([value(&g)]);
        for list in options.iter().map(|option| list(option)) {
            followers.extend(list[..list.len() - 1].split(", ").map(String::from));
        }
        prop_assert_eq!(value(&format!("FollowerCount({g})")), followers.len().to_string());
    }

    /// The solver and the checker each take their own short cuts in atoms.
    #[test]
    fn the_figures_of_atoms_are_proved(g in atom(), h in atom(), eighths in -7..9) {
        let found = detailed(&format!("{{{g}|{h}}} + Cool({g}, {eighths}/8)"));
        prop_assert!(["thermograph", "birthday", "mean"].iter().all(|field| found.is_proved(field)));
        prop_assert!(detailed(&g).is_proved("atomic_weight"));
    }

    #[test]
    fn the_norton_product_with_up_has_that_weight(g in written()) {
        prop_assert_eq!(value(&format!("AtomicWeight(NortonProduct({g}, ^))")), value(&g));
    }

    #[test]
    fn an_uptimal_has_the_digits_that_made_it(digits in prop::collection::vec(-2..3i32, 1..4), star in 0..4) {
        let powers = digits.iter().zip(1..).map(|(digit, power)| format!("{digit}*(Pow(^, {power}))")).join(" + ");
        let length = digits.iter().rposition(|&digit| digit != 0).unwrap_or(0) + 1;
        let written = digits[..length].iter().map(|digit| format!("{}{}", digit.abs(), if *digit < 0 { "-" } else { "" }));
        let expected = format!("{}.{}", value(&format!("1/2*{star}")), written.collect::<String>());
        prop_assert_eq!(fact(&format!("UptimalExpansion(1/2*{star} + {powers})")), expected);
    }

    #[test]
    fn a_subordinate_undoes_an_ordinal_sum(g in all_small(), base in prop::sample::select(vec!["1", "*", "+-1"])) {
        prop_assert_eq!(value(&format!("Subordinate(({base}) : ({g}), {base})")), value(&g));
    }

    #[test]
    fn quick_arithmetic_agrees_with_the_proved(g in written(), h in written()) {
        let [ours, theirs]: [Value; 2] = [&g, &h].map(|text| value(text).parse().unwrap());
        prop_assert_eq!(ours.plus(&theirs.negative()).unwrap().text().unwrap(), value(&format!("{g} - ({h})")));
        let signs = [(Some(Ordering::Less), "<"), (Some(Ordering::Equal), "="), (Some(Ordering::Greater), ">"), (None, "||")];
        prop_assert!(signs.contains(&(ours.compare(&theirs).unwrap(), &relation(&g, &h))));
    }
}

#[test]
fn nim_products_are_the_least_that_the_field_allows() {
    let mut table = [[0; 20]; 20];
    for (m, n) in itertools::iproduct!(0..20, 0..20) {
        let taken: BTreeSet<usize> =
            itertools::iproduct!(0..m, 0..n).map(|(a, b)| table[a][n] ^ table[m][b] ^ table[a][b]).collect();
        table[m][n] = (0..).find(|product| !taken.contains(product)).unwrap();
    }
    for (m, n) in itertools::iproduct!([2, 3, 7, 12, 19], [0, 1, 5, 14, 16, 17]) {
        assert_eq!(value(&format!("NimProduct({m}, {n})")), table[m][n].to_string());
    }
    assert_eq!(value(&format!("ConwayProduct(*{0}, *{0})", 1u128 << 64)), format!("*{}", 3u128 << 63));
}

#[test]
fn what_is_too_large_is_refused() {
    for (text, expected) in [
        ("Heat(*1000, 1)", Limit::Operand),
        ("*60000 : 1", Limit::Operand),
        ("ConwayProduct(*60000, ^)", Limit::Operand),
        ("Pow(^, 1000000)", Limit::Depth),
        ("StopCount(*100)", Limit::Number),
        ("ConwayProduct(4294967296, 4294967296)", Limit::Number),
        ("ConwayProduct(1/4294967296, 1/4294967296)", Limit::Number),
        ("NortonProduct(9223372036854775808, ^)", Limit::Number),
    ] {
        assert!(matches!(attempt(text), Err(Error::Unknown(limit)) if limit == expected), "{text}");
    }
    for text in ["FollowerCount(10000000000)", "Pow(+-1, 3)", "PowTo(^, -1)", "Subordinate(-1, 1)"] {
        assert!(matches!(attempt(text), Err(Error::Input(_))), "{text}");
    }
}
