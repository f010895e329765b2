//! The lemma `packing` under a proof's own rules.

use super::{accepted, proof, rejected};

/// A proof by a packing that Left wins moving second.
fn packing(rules: &str, position: &str) -> String {
    let definitions = format!("ruleset @own\nrules {rules}\nlemmas packing");
    proof(position, "normal", "right starts, left wins", &definitions, "1 prove packing")
}

#[test]
fn it_reaches_domineering_however_that_is_spelt() {
    for (rules, position) in [
        ("left ./. -> #/#, right .. -> ##", "@own .#../.###"),
        ("right .. -> ##, left ./. -> #/#", "@own .#../.###"),
        ("left ./. -> x/y, right .. -> oo", "@own .x../.yoo"),
        ("left o/o -> ./., right oo -> ..", "@own o.oo/o..."),
        ("left .. -> ##, right ./. -> #/#", "- @own .#../.###"),
    ] {
        let proof = packing(rules, position);
        accepted(&proof);
        rejected(proof.replace("normal", "misere"), "convention");
    }
}

#[test]
fn it_reaches_no_rules_that_are_nearly_those() {
    for rules in [
        "left ./. -> #/#",
        "right .. -> ##",
        "left ./. -> #/#, left .. -> ##",
        "left ./. -> #/#, right ./. -> #/#",
        "left .. -> ##, right .. -> ##",
        "left ./. -> #/#, right .. -> ##, right . -> #",
        "left ./. -> #/#, right .. -> ##, right ./. -> #/#",
        "left ./. -> #/#, right .. -> ##, right .. -> xx",
        "left ./. -> #/#, right .. -> #.",
        "left ./. -> ./#, right .. -> ##",
        "left ./. -> #/#, right .. -> ..",
        "left ././. -> #/#/#, right .. -> ##",
        "left ./. -> #/#, right ... -> ###",
        "left ../.. -> ##/##, right .. -> ##",
        "left ./. -> #/#, right . -> #",
        "left ./. -> x/x, right xx -> ##",
        "left x/x -> #/#, right .. -> ##",
        "left ./x -> #/#, right .. -> ##",
        "left ./. -> #/#, right .# -> ##",
    ] {
        rejected(packing(rules, "@own 2x1"), "needs Domineering");
        rejected(packing(rules, "- @own 2x1"), "needs Domineering");
    }
}

/// Each claim is false: the loser has the only move.
#[test]
fn the_winner_must_be_the_vertical_player() {
    rejected(packing("left .. -> ##, right ./. -> #/#", "@own 2x1"), "the winner vertical");
    rejected(packing("left ./. -> #/#, right .. -> ##", "- @own 2x1"), "the winner vertical");
}

#[test]
fn domineering_in_the_head_does_not_lend_it_to_other_rules() {
    let others = "left ./. -> #/#, right . -> #\nruleset @true\nrules left ./. -> #/#, right .. -> ##";
    let proof = packing(others, "@own 2x1 + @true 1x1");
    let steps = "1 second 1 +@own ./. packing\n2 prove by 1";
    rejected(proof.replace("1 prove packing", steps), "needs Domineering");
}
