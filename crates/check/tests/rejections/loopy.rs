//! Loopy values: each way in which a strategy, a fold or a label can fail.

use super::{accepted, changes, proof, rejected};

fn about(list: &str, more: &str, claim: &str, steps: &[&str]) -> String {
    let position = format!("loopy-graph {list} a{more}");
    let steps: Vec<String> = (1..).zip(steps).map(|(number, step)| format!("{number} {step}")).collect();
    proof(
        &position,
        "normal",
        claim,
        &format!("ruleset loopy-graph {list}\nendless loopy"),
        &steps.join("\n"),
    )
}

/// In `dud - on`, Left answers each of Right's two moves in `dud`. In `on - dud` she answers his one move in `on`.
const DUD_IS_ON: [&str; 4] = ["loses 2 2 2", "wins 0 1", "loses 1 2", "wins 0 1"];

fn dud(claim: &str) -> String {
    about("a:a", "", claim, &DUD_IS_ON)
}

#[test]
fn a_side_needs_two_strategies_of_lefts() {
    changes(
        &dud("onside b:b|"),
        &[
            ("onside", "offside", "makes no move in the watched sum"),
            ("4 wins 0 1", "4 wins 1 1", "makes no move in the watched sum"),
            ("4 wins 0 1", "4 wins 2 1", "the move is illegal"),
            ("1 loses 2 2 2", "1 loses 1 2", "has 2 moves, not 1"),
            ("1 loses 2 2 2", "1 loses 2 2 1", "is about"),
            ("1 loses 2 2 2", "1 loses 2 3 2", "out of order"),
            ("2 wins 0 1", "2 loses 1 1", "no trap"),
            ("4 wins 0 1", "", "ends before"),
            ("4 wins 0 1", "4 wins 0 1 5 infinite", "no claim is left"),
            ("4 wins 0 1", "4 infinite", "expected `wins` or `loses`"),
            ("4 wins 0 1", "4 draws 1 1", "cannot start with `draws`"),
            ("onside b:b|", "onside b:b", "no stopper"),
            ("onside b:b|", "onside b:b|;c:d|;d:|c", "no stopper"),
            ("onside b:b|", "onside b:c|", "no position `c`"),
            ("onside b:b|", "onside b:b|;b:", "listed twice"),
            ("onside b:b|", "onside b:b| of loopy-graph a:a a", "no claim is about the position"),
            ("onside b:b|", "onside b:b| or 0", "expected `of`"),
            ("onside b:b|", "left starts, draw", "no claim about loopy values"),
        ],
    );
}

/// Left survives `0 - dud`, but only by playing on in `dud`.
#[test]
fn plain_survival_is_not_enough() {
    let steps = ["loses 1 2", "wins 0 1", "loses 1 2", "wins 0 1"];
    rejected(about("a:a", "", "onside = 0", &steps), "makes no move in the watched sum");
    rejected(about("a:a", "", "offside = 0", &steps), "makes no move in the watched sum");
}

#[test]
fn a_denial_is_a_strategy_of_rights_with_no_watched_move_on_a_cycle() {
    changes(
        &about("a:a", "", "onside > 0", &["loses 1 2", "wins 0 1", "wins 0 2", "loses 1 1"]),
        &[
            ("onside > 0", "onside = 0", "it must be left's"),
            ("onside > 0", "onside || 0", "it must be right's"),
            ("onside > 0", "onside < 0", "it must be right's"),
        ],
    );
    let rights = ["wins 0 2", "loses 1 1", "wins 0 2", "loses 1 1"];
    rejected(about("a:a", "", "onside || 0", &rights), "can recur");
    rejected(about("a:a", "", "offside || 0", &rights), "can recur");
}

#[test]
fn a_fold_is_proved_and_serves_one_side() {
    let on_is_on = ["loses 1 2", "wins 0 1", "loses 1 2", "wins 0 1"];
    let steps = [&["fold 0 0 1 b:b|"][..], &DUD_IS_ON, &on_is_on].concat();
    changes(
        &about("a:a", " + 0", "onside c:c|", &steps),
        &[
            ("fold 0 0 1", "fold 0 1 1", "moves, not 2"),
            ("fold 0 0 1", "fold 0 1 2", "no such summands"),
            ("fold 0 0 1", "fold 0 0 0", "no such summands"),
            ("fold 0 0 1", "fold 2 0 1", "in the sum 0 or 1"),
            ("fold 0 0 1 b:b|", "fold 0 0 1 b:b", "no stopper"),
            ("onside", "offside", "watched sum"),
        ],
    );
    // The second claim starts from `on`, but only if it is about the onside too.
    let steps = [&DUD_IS_ON[..], &["loses 0", "wins 0 2", "loses 0"]].concat();
    let both = about("a:a", "", "onside b:b|\nclaim onside > 0", &steps);
    changes(&both, &[("onside > 0", "offside > 0", "has 1 moves, not 0")]);
}

#[test]
fn a_side_of_another_sum_says_nothing_of_the_position() {
    let claims = "onside b:b| of loopy-graph a:a a\nclaim onside > 0";
    let steps = [&DUD_IS_ON[..], &["loses 0", "wins 0 2", "loses 0"]].concat();
    rejected(about("a:a", " - 1", claims, &steps), "moves, not 0");
}

#[test]
fn the_head_is_of_normal_play_and_stands_alone() {
    let good = dud("onside b:b|");
    changes(
        &good,
        &[
            ("normal", "misere", "of normal play"),
            ("endless loopy", "endless loopy\nlemmas values", "no lemmas"),
            ("endless loopy", "endless loopy\nat a left -> a", "only an arena"),
            ("endless loopy", "endless draw", "unknown claim"),
            ("endless loopy", "", "needs a line `endless`"),
            ("ruleset", "ruleset loopy-graph @other b:\nruleset", "in neither the position nor a claim"),
        ],
    );
    let goal =
        proof("tic-tac-toe", "normal", "smith 0", "ruleset tic-tac-toe 3x3\nendless loopy", "1 finite 0 0");
    rejected(goal, "no goal");
    let rules = "ruleset loopy-graph a:a";
    let citing = proof("loopy-graph a:a a", "normal", "left starts, left wins", rules, "1 prove part");
    rejected(good.replace("\nend\n", "\nnext\n") + &citing, "another convention");
}

#[test]
fn no_lemma_about_short_games_reaches_a_loopy_graph() {
    let difference = "loopy-graph a:a a - loopy-graph a:a a";
    for lemma in ["mirror", "values"] {
        let rules = format!("ruleset loopy-graph a:a\nlemmas {lemma}");
        let steps = format!("1 prove {lemma}");
        rejected(proof(difference, "normal", "right starts, left wins", &rules, &steps), "play ends");
    }
}

#[test]
fn finite_labels_follow_the_mex_and_the_ranks() {
    changes(
        &about("a:b,c;b:a;c:", "", "smith 1", &["finite 1 2", "finite 0 1", "finite 0 0"]),
        &[
            ("smith 1", "smith 2", "Smith's value is `1`"),
            ("smith 1", "smith inf(0)", "Smith's value is `1`"),
            ("1 finite 1 2", "1 finite 2 2", "the mex of its options is 1"),
            ("1 finite 1 2", "1 finite 1 0", "no 0 of lower rank"),
            ("3 finite 0 0", "3 finite 0 1", "no reply of lower rank"),
            ("1 finite 1 2", "1 infinite", "keeps the draw"),
            ("3 finite 0 0", "", "ends before"),
        ],
    );
    // These labels follow the mex, but nobody ever has to stop.
    rejected(about("a:b;b:a", "", "smith 1", &["finite 1 1", "finite 0 0"]), "no reply of lower rank");
    rejected(about("a:b|;b:", "", "smith 1", &["finite 1 1", "finite 0 0"]), "different moves");
}

#[test]
fn infinite_labels_keep_a_draw_and_add_by_their_own_rule() {
    let labels = ["infinite", "finite 0 0"];
    accepted(&about("a:a,0", "", "smith inf(0)", &labels));
    // The move from a to b is answered by one to 0, so a has the value 0.
    rejected(
        about("a:b;b:b,0", "", "smith inf()", &["infinite", "infinite", "finite 0 0"]),
        "keeps the draw",
    );
    let beside = [&labels[..], &["finite 1 1", "finite 0 0"]].concat();
    changes(&about("a:a,0", " + *", "smith inf(1)", &beside), &[("inf(1)", "inf(0)", "value is `inf(1)`")]);
    let twice = about("a:a,0", " - loopy-graph a:a,0 a", "smith inf()", &[labels, labels].concat());
    changes(&twice, &[("smith inf()", "smith 0", "value is `inf()`")]);
}

#[test]
fn the_digest_is_that_of_the_graph() {
    let digest = |list, claim, steps: &[&str]| accepted(&about(list, "", claim, steps)).digest();
    let one = digest("a:a,0", "smith inf(0)", &["infinite", "finite 0 0"]);
    assert_eq!(one, digest("a:0,a|a,0", "smith inf(0)", &["infinite", "finite 0 0"]));
    assert_ne!(one, digest("a:a", "smith inf()", &["infinite"]));
}
