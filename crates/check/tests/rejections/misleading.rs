//! Proofs whose claims are true, but whose reports would seem to say something else.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{DOMINEERING, accepted, proof, rejected};

#[test]
fn some_claim_is_about_the_position() {
    let definitions = format!("{DOMINEERING}\nweights 1,0,0\nlemmas values");
    let other = proof("domineering 11x11", "normal", "value 0 of 0", &definitions, "1 prove values");
    rejected(other, "no claim is about the position");
    accepted(&proof(
        "1",
        "normal",
        "value 0 of 0\nclaim value 1",
        "lemmas values",
        "1 prove values\n2 prove values",
    ));

    let heaps =
        |position, claim| proof(position, "normal", claim, "ruleset kayles\nlemmas values", "1 prove values");
    accepted(&heaps("kayles", "value 0 of kayles 0"));
    rejected(heaps("kayles 100", "value 0 of kayles 0"), "no claim is about the position");
    rejected(heaps("kayles", "value 0 of 0"), "no claim is about the position");
}

#[test]
fn the_rules_that_a_report_shows_are_used() {
    for unused in [
        "ruleset game-graph @g take(0): take(1):1",
        "ruleset geography @g a-b",
        "ruleset green-hackenbush @g 0-1",
        "ruleset @mine\nrules left x -> #",
    ] {
        let claim = "left starts, right wins";
        rejected(
            proof("0", "normal", claim, unused, "1 prove replies 0"),
            "in neither the position nor a claim",
        );
        let endless = format!("endless draw\n{unused}");
        rejected(proof("0", "normal", claim, &endless, "1 loses 0"), "in neither the position nor a claim");
    }
}

#[test]
fn the_name_of_a_move_has_one_reading() {
    let graph = |names: &str| {
        let ruleset = format!("ruleset game-graph @g p: {names}");
        proof("game-graph @g p", "normal", "left starts, right wins", &ruleset, "1 prove replies 0")
    };
    for names in ["a+b:", "a->b:", "f(1)+f(2):", "f(')')+g('('):", "a(+b): a(: b):"] {
        rejected(graph(names), "`+` or `->`");
    }
    for names in ["f('+'):", "f(1e+20): f('a->b'): f('('): f('\\''):", "a-b: a(:"] {
        accepted(&graph(names));
    }
    let arena =
        proof("arena", "normal", "left starts at a->b, right wins", "endless draw\nat a->b", "1 loses 0");
    rejected(arena, "cannot name a position");
}

#[test]
fn all_that_a_head_holds_can_be_seen() {
    let arena = |name: &str| {
        let lines = format!("endless draw\nat a\nat {name}");
        proof("arena", "normal", "left starts at a, right wins", &lines, "1 loses 0")
    };
    for odd in
        "\u{a0}\u{2003}\u{2028}\u{3000}\u{202e}\u{2067}\u{200f}\u{61c}\u{200b}\u{3164}\u{feff}\u{e0041}"
            .chars()
    {
        rejected(arena(&format!("b{odd}c")), &format!("U+{:04X}", u32::from(odd)));
    }
    for name in ["Zürich", "e\u{301}", "東京", "\u{645}\u{6cc}\u{200c}\u{631}\u{648}\u{645}", "b // \u{a0}"]
    {
        accepted(&arena(name));
    }
}

#[test]
fn a_report_prints_the_claims_that_were_read() {
    let shouted = proof("arena", "normal", "LEFT Starts At a, Right WINS", "endless draw\nat a", "1 loses 0");
    assert_eq!(accepted(&shouted).claims(), ["left starts at a, right wins"]);
}

#[test]
fn a_size_that_gives_only_walls_is_reported() {
    let ruleset = "ruleset @d\nrules left x/x -> #/#, right xx -> ##";
    let report = |board| {
        let text = super::proof(board, "normal", "right starts, left wins", ruleset, "1 prove replies 0");
        super::accepted(&text).to_string()
    };
    assert!(report("@d 8x8").contains("a size is a board of walls") && !report("@d x").contains("walls"));
}

#[test]
fn a_row_that_looks_like_a_strip_is_reported() {
    let ruleset = "ruleset @d\nrules left ./. -> 3/x, right .. -> NN";
    let report = |board| {
        let text = proof(board, "normal", "left starts, right wins", ruleset, "1 prove replies 0");
        accepted(&text).to_string()
    };
    assert!(["@d 3xN", "@d Nx3", "@d NxN"].into_iter().all(|board| report(board).contains("no strip")));
    assert!(!report("@d 1x1").contains("no strip"));
}

#[test]
fn a_long_step_about_connections_can_be_stopped() {
    let asked = Arc::new(AtomicUsize::new(0));
    let reversal = format!(" 4 5 256{}", " 0 1".repeat(256));
    let board = "+hex xxx/xxx/xxx";
    let steps = format!(
        "1 secures {board} chain 0\n2 secures {board} either 1 by 1 16{}\n3 prove by 2",
        reversal.repeat(16)
    );
    let text = proof(
        "hex xxx/xxx/xxx",
        "normal",
        "left starts, left wins",
        "ruleset hex\nlemmas dead-cells",
        &steps,
    );
    let counter = asked.clone();
    let checker = bouton_check::Checker::new().stop(move || {
        counter.fetch_add(1, Relaxed);
        false
    });
    assert!(checker.check(text.as_bytes()).is_ok());
    assert!(asked.load(Relaxed) >= 16);
}
