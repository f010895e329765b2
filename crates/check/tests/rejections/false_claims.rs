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

#[test]
fn a_number_is_digits_and_nothing_else() {
    let lost =
        |position, steps| proof(position, "normal", "left starts, right wins", super::DOMINEERING, steps);
    accepted(&lost("domineering 1x1", "1 prove replies 0"));
    rejected(lost("domineering 1x1", "1 prove replies +0"), "expected a number");
    rejected(lost("domineering +1x1", "1 prove replies 0"), "holds a symbol");
    rejected(lost("domineering 1x99999999999999999999999", "1 prove replies 0"), "1 to 128 cells");
}

#[test]
fn a_lemma_is_refused_on_the_empty_sum_too() {
    for lemma in ["copycat", "mirror", "values"] {
        let definitions = format!("ruleset col\nlemmas {lemma}");
        let steps = format!("1 second 0 {lemma}\n2 prove by 1");
        rejected(
            proof("0", "misere", "right starts, left wins", &definitions, &steps),
            "fails under this convention",
        );
    }
}

/// When a goal has been reached nobody has a move, and that says nothing of who has won.
#[test]
fn games_with_a_goal_do_not_end_by_the_last_move() {
    for (position, ruleset, won) in [
        ("hex o", "ruleset hex", "+hex x chain 0"),
        ("link A-B with A-B:red", "ruleset link A-B\nlemmas two-trees", "+link#1 1 0 invariant 1 3"),
    ] {
        let forged = |steps: &str| proof(position, "normal", "right starts, left wins", ruleset, steps);
        let opening = if position.starts_with("hex") { "secures" } else { "second 1" };
        rejected(forged("1 prove replies 0"), "the game is over");
        rejected(forged("1 second 0 replies 0\n2 prove by 1"), "has no sums");
        rejected(forged(&format!("1 {opening} {won}\n2 prove by 1")), "for the claim");
        for end in ["stuck", "mirror", "values", "nim", "copycat", "strike part"] {
            rejected(forged(&format!("1 prove {end}")), "cannot be used in this game with a goal");
        }
    }
}

#[test]
fn what_holds_of_hex_reaches_no_other_connection_game() {
    let point = |steps| {
        let definitions = "ruleset point A-c,c-B\nlemmas crossing pairing dead-cells";
        proof("point A-c,c-B", "normal", "left starts, left wins", definitions, steps)
    };
    for step in ["1 secures +point#1 x.x turn chain 0", "1 secures -point#1 x.x pairing"] {
        rejected(point(step), "needs a Hex board");
    }
    rejected(point("1 secures -point#1 xox chain 0"), "needs a Hex board");
}

/// Such a cell would be neither empty nor anybody's, and so part the ends though nobody had deleted it.
#[test]
fn a_mark_gives_a_symbol_of_its_game() {
    let parted = |mark| {
        let position = format!("point A-c,c-B,c:{mark}");
        proof(&position, "normal", "routes 0", "ruleset point A-c,c-B", "1 routes 0 +point#1 xxx")
    };
    accepted(&parted("deleted"));
    for mark in ["blue-only", "red-only", "claimed-only"] {
        rejected(parted(mark), "a mark of another game");
    }
    let stuck = |mark| {
        let position = format!("node-kayles a:{mark}");
        proof(
            &position,
            "normal",
            "left starts, right wins",
            "ruleset node-kayles a\nendless draw",
            "1 loses 0",
        )
    };
    accepted(&stuck("gone"));
    for mark in ["blue", "red", "blue-only", "red-only"] {
        rejected(stuck(mark), "a mark of another game");
    }
}

/// Left's move in the square leaves a move to her alone, and Right's to him alone. So the square is not `*`.
#[test]
fn a_region_that_is_its_own_negative_need_not_be_impartial() {
    let forged = |position, claim, lemma, steps| {
        let definitions = format!("{}\nmap . transpose negates\nlemmas {lemma}", super::DOMINEERING);
        rejected(proof(position, "misere", claim, &definitions, steps), "has not been listed");
    };
    let steps = "1 atom *\n2 canonical 2 +domineering ../.. +form 1\n3 prove canonical 2";
    forged("domineering 2x2", "equal to *", "misere-forms", steps);
    let steps = "1 atom *\n2 atom *2\n3 quotient 3 +domineering ../.. +form 1 +form 2
        6 0 1 0 0 1 0  12 1 0 3 2 5 4 2 3 4 5 2 3  3 1 1 2  0 0\n4 prove quotient 3";
    forged("domineering 2x2 + nim 1 2", "left starts, left wins", "quotient", steps);
}
