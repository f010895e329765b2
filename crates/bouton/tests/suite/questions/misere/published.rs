use bouton::{Settings, Solve};
use itertools::Itertools;

use super::quotient;
use super::values::value;
use crate::support::{corpus, position};

fn summary(text: &str, to: Option<u64>) -> String {
    let found = quotient(text, to);
    let period =
        found.period().map(|period| format!(", period {} from heap {}", period.length(), period.start()));
    format!("order {}, P-portion {}{}", found.order(), found.p_portion().len(), period.unwrap_or_default())
}

#[test]
fn kayles_notakto_and_nim() {
    assert_eq!(summary("kayles", None), "order 40, P-portion 9, period 12 from heap 71");
    assert_eq!(summary("notakto 3x3", None), "order 18, P-portion 4");
    assert_eq!(summary("nim", Some(16)), "order 34, P-portion 2");
}

/// What Bouton answers to a question of the table, if it is of a kind that is asked here.
fn answer(question: &str) -> Option<String> {
    let each = |rule: &str, figure: fn(&bouton::MisereValue) -> String| {
        let rule = rule.split(',').next().unwrap();
        (0..=20).map(|heap| figure(&value(&format!("{rule} {heap}")))).join(" ")
    };
    if let Some(rule) =
        question.strip_prefix("misere quotient of ").and_then(|it| it.strip_suffix(", all heaps"))
    {
        Some(summary(rule, None))
    } else if let Some(heap) = question.strip_prefix("misere quotient of Dawson's Kayles (0.07) to heap ") {
        // The larger ones take seconds, and are benchmarks.
        heap.parse().ok().filter(|&heap| heap <= 25).map(|heap| summary("0.07", Some(heap)))
    } else if let Some(rule) = question.strip_prefix("misere nim values of ") {
        Some(each(rule, |value| value.nim_value().to_string()))
    } else if let Some(rule) = question.strip_prefix("genus of ") {
        Some(each(rule, |value| value.genus().into()))
    } else if let Some(game) = question.strip_prefix("misere canonical form of ") {
        let form = value(game.split(" (").next().unwrap()).to_string();
        Some(if form == "*" { "1".into() } else { form.trim_start_matches('*').into() })
    } else {
        let game = position(question.strip_prefix("misere outcome of ")?);
        Some(Solve::new(&game).misere(true).run(&Settings::new()).unwrap().outcome()?.to_string())
    }
}

#[test]
fn the_table_of_known_results() {
    let Some(rows) = corpus("misere.tsv") else { return };
    let mut asked = 0;
    for row in rows {
        if let Some(answer) = answer(&row[0]) {
            assert_eq!(answer, row[1], "{}", row[0]);
            asked += 1;
        }
    }
    assert!(asked > 70, "{asked}");
}
