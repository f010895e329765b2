//! False claims that a limit or a second reading of a word would let through.

use super::{accepted, proof, rejected};

#[test]
fn a_state_past_the_limit_on_options_is_not_stuck() {
    let empty_heaps = 1 << 22;
    let state = format!("{} 1{}", empty_heaps + 1, " 0".repeat(empty_heaps));
    let steps = format!("1 first 1 +kayles#1 {state} stuck\n2 prove by 1");
    rejected(
        proof("kayles 1", "misere", "left starts, left wins", "ruleset kayles", &steps),
        "too many options",
    );
}

#[test]
fn a_move_past_the_limit_on_options_is_not_called_illegal() {
    let steps = "1 prove move 0 70000 invariant 0";
    let forged =
        proof("wythoff 80000 1", "normal", "left starts, left wins", "ruleset wythoff\nlemmas beatty", steps);
    rejected(forged, "too many options");
}

#[test]
fn a_closing_slash_makes_a_row_of_what_looks_like_a_size() {
    let rules = "ruleset @r\nrules left 1x -> ##";
    let lost = |board| proof(board, "normal", "left starts, right wins", rules, "1 prove replies 0");
    rejected(lost("@r 1x1/"), "reply 1 has no answer");
    accepted(&lost("@r 1x1"));
}
