//! The operations, against the theorems that tie them to sums and order.

use bouton::{Error, Evaluate, Format, Player, Settings};
use proptest::prelude::*;

use super::algebra::{all_small, written};
use super::{attempt, detailed, evaluate, relation, value};
use crate::support::seeded;

fn hot() -> impl Strategy<Value = String> {
    let atom = (-12..12, prop::sample::select(vec!["", "", "*", "^", "/2", "/4*"]))
        .prop_map(|(n, end)| format!("{n}{end}"));
    atom.prop_recursive(3, 12, 3, |inner| {
        let side = || prop::collection::vec(inner.clone(), 1..3).prop_map(|options| options.join(","));
        (side(), side(), 0..6).prop_map(|(left, right, gap)| format!("{{{gap} + {left}|{right}}}"))
    })
}

fn at_most(g: &str, h: &str) -> bool {
    ["<", "="].contains(&relation(g, h).as_str())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_game_lies_between_its_stops(g in hot()) {
        prop_assert_eq!(relation(&g, &format!("LeftStop({g}) + 1/1024")), "<");
        prop_assert_eq!(relation(&g, &format!("RightStop({g}) - 1/1024")), ">");
        let below_left_stop = format!("LeftStop({g}) - 1/1024");
        prop_assert!(!at_most(&g, &below_left_stop));
    }

    #[test]
    fn cooling_and_means_keep_sums(g in hot(), h in hot(), eighths in 0..40) {
        let cool = |game: &str| format!("Cool({game}, {eighths}/8)");
        prop_assert_eq!(value(&cool(&format!("{g} + {h}"))), value(&format!("{} + {}", cool(&g), cool(&h))));
        prop_assert_eq!(value(&format!("Mean({g} + {h})")), value(&format!("Mean({g}) + Mean({h})")));
    }

    #[test]
    fn a_thermograph_shows_the_stops_of_the_cooled_game(g in hot()) {
        let json: serde_json::Value = serde_json::from_str(&detailed(&g).to_json()).unwrap();
        for (wall, stop) in [("left", "LeftStop"), ("right", "RightStop")] {
            let corners: Vec<[String; 2]> = serde_json::from_value(json["thermograph"][wall].clone()).unwrap();
            prop_assert_eq!(serde_json::json!(corners.last()), serde_json::json!([json["temperature"], json["mean"]]));
            for [tax, score] in corners.iter().filter(|corner| !corner[0].starts_with('-')) {
                prop_assert_eq!(&value(&format!("{stop}(Cool({g}, {tax}))")), score);
            }
        }
    }

    #[test]
    fn cooling_undoes_heating(g in all_small(), quarters in 1..9) {
        prop_assert_eq!(value(&format!("Cool(Heat({g}, {quarters}/4), {quarters}/4)")), value(&g));
    }

    #[test]
    fn atomic_weights_add_and_bound_the_game(g in all_small(), h in all_small()) {
        let sum = format!("AtomicWeight({g}) + AtomicWeight({h})");
        prop_assert_eq!(value(&format!("AtomicWeight({g} + {h})")), value(&sum));
        if let Ok(ups) = value(&format!("AtomicWeight({g})")).parse::<i32>() {
            prop_assert_eq!(relation(&g, &format!("{}*^ + *16", ups + 1)), "<");
            prop_assert_eq!(relation(&g, &format!("{}*^ + *16", ups - 1)), ">");
        }
    }

    #[test]
    fn the_reduced_form_ignores_infinitesimals(g in hot(), small in all_small()) {
        let reduced = value(&format!("ReducedCanonicalForm({g})"));
        prop_assert_eq!(&value(&format!("ReducedCanonicalForm({g} + {small})")), &reduced);
        let difference = detailed(&format!("{g} - ({reduced})"));
        prop_assert_eq!([Player::Left, Player::Right].map(|player| difference.details().unwrap().stop(player)), ["0", "0"]);
    }

    /// `solve` writes an ordinal sum out move by move, and `value` uses the algebra.
    #[test]
    fn ordinal_sums_follow_their_definition(g in written(), h in written()) {
        let text = format!("({g}) : ({h})");
        prop_assert_eq!(value(&text), value(&crate::support::position(&text).to_string()));
    }
}

#[test]
fn examples() {
    for (text, expected) in [
        ("Temperature(3/8)", "-1/8"),
        ("{5|1}.Mean", "3"),
        ("freeze({5|1})", "3*"),
        ("Heat(*, 3)", "+-3"),
        ("Birthday(1000000000 + *1000)", "1000001000"),
        ("AtomicWeight(^7*3)", "7"),
        ("AtomicWeight(Tiny(1))", "0"),
        ("1 : -1 : -1", "1/4"),
        ("*1000000 : *1000000", "*2000000"),
        ("{-1|1} : 1", "1/2"),
        ("CanonicalForm({-1|1}) : 1", "1"),
        ("1000001*(domineering 2x2 + 1/2)", "{1000003/2|999999/2}"),
    ] {
        assert_eq!(value(text), expected, "{text}");
    }
    assert_eq!(detailed("{3|1}").details().unwrap().incentives(), ["{2|0}"]);
    assert_eq!(detailed("+-1").details().unwrap().atomic_weight(), None);
    assert!(matches!(attempt("AtomicWeight(+-1)"), Err(Error::Input(_))));
    assert_eq!(evaluate("Heat(*, 3) + Tiny(1) + Pow(^, 2)").unchecked_operations(), ["Pow"]);
}

#[test]
fn an_explanation_names_each_option_that_goes() {
    let expression = "{^,-1|*,1}".parse().unwrap();
    let valuation = Evaluate::new(&expression).explain(true).run(&Settings::new()).unwrap();
    let story = valuation.explanation().unwrap().join("\n");
    for step in ["drop -1: it is dominated by ^", "drop 1: it is dominated by *", "which is ^[2]"] {
        assert!(story.contains(step), "{story}");
    }
    let valuation = Evaluate::new(&"{^|0}".parse().unwrap()).explain(true).run(&Settings::new()).unwrap();
    assert!(valuation.explanation().unwrap()[2].contains("bypass ^: it is reversible, as Right's answer *"));
}

#[test]
fn pictures_keep_the_value_as_text() {
    let valuation = evaluate("{4|^<2>}");
    let [svg, tikz] = [Format::Svg, Format::Tikz].map(|format| valuation.thermograph(format).unwrap());
    assert!(svg.contains("{4|^&#60;2&#62;}") && svg.contains("mean 2, temperature 2"), "{svg}");
    assert!(tikz.contains("\\begin{tikzpicture}") && !tikz.contains('^'), "{tikz}");
    assert_eq!(
        evaluate("{1/2^^*||0|-1}").tex(),
        r"\{\frac{1}{2}{\Uparrow}{\ast}\mathrel{||}0\mathrel{|}-1\}"
    );
}
