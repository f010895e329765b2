//! Rules with patterns and goals: draws, maps, and the lemmas about placing games.

use super::{accepted, changes, proof, rejected};

const TWO: &str =
    "ruleset @two 1x2\nrules left . -> x, right . -> o, left wins xx, right wins oo, stuck draws";

fn draw() -> String {
    let steps = "1 holds-second 1 +@two#1 x. replies 1 stuck\n\
                 2 holds-second 1 -@two#1 .. replies 2 move 0 0 stuck move 0 0 stuck\n\
                 3 draws move 0 0 last 1 last 2";
    proof("@two ..", "normal", "left starts, draw", TWO, steps)
}

/// A proof by one chain about a built-in game.
fn by(game: &str, board: &str, claim: &str, chain: &str) -> String {
    let rows: Vec<&str> = board.split('/').collect();
    let lemmas = "lemmas pairs follow-up erdos-selfridge live-sets";
    let ruleset = format!("ruleset {game} {}x{}\n{lemmas}", rows.len(), rows[0].len());
    proof(&format!("{game} {board}"), "normal", claim, &ruleset, &format!("1 prove {chain}"))
}

#[test]
fn a_draw_is_no_win() {
    assert_eq!(accepted(&draw()).moves()[0].as_deref(), Some("a1"));
    changes(
        &draw(),
        &[
            ("1 holds-second", "1 second", "it is a draw"),
            ("stuck draws", "stuck right", "the opponent wins"),
            ("stuck draws", "stuck left", "the opponent wins"),
            ("left wins xx", "left wins x", "more answers than the 0 replies"),
            ("right wins oo", "right wins xo", "the opponent wins"),
            ("last 1 last 2", "last 1 last 1", "is no fact"),
            ("move 0 0 last 1 last 2", "last 2 last 2", "other starter"),
            ("move 0 0 last 1", "stuck", "is not stuck"),
            ("left starts, draw", "left starts, left wins", "the next claim is no draw"),
            ("draws move 0 0 last 1 last 2", "prove move 0 0 last 1", "expected a `draws` step"),
            ("+@two#1 x.", "+@two#1 x..", "another size"),
            ("play normal", "play misere", "no sums, negative or misère play"),
            ("position @two ..", "position @two .. + @two ..", "no sums, negative or misère play"),
            ("position @two ..", "position @two ...", "defines no ruleset"),
        ],
    );
    let held = draw().replace("draws move 0 0 last 1 last 2", "prove move 0 0 last 1");
    accepted(&held.replace("starts, draw", "starts, left wins or draws"));
    rejected(held.replace("starts, draw", "starts, left wins"), "no more than a draw");
}

#[test]
fn a_drawn_part_is_no_win() {
    let top = |claim| proof("@two ..", "normal", claim, TWO, "1 prove part");
    let with_part = |top: String| draw().replace("\nend\n", "\nnext\n") + &top;
    accepted(&with_part(top("left starts, right wins or draws")));
    rejected(with_part(top("left starts, right wins")), "no accepted part");
    rejected(with_part(top("right starts, right wins or draws")), "no accepted part");
    rejected(with_part(top("left starts, left wins or draws").replace("wins oo", "wins xo")), "other rules");
}

#[test]
fn a_part_under_plain_rules_of_the_same_name() {
    let part = proof(
        "@a .",
        "normal",
        "left starts, right wins",
        "ruleset @a\nrules right . -> #",
        "1 prove replies 0",
    );
    let top = proof(
        "@a .",
        "normal",
        "left starts, right wins",
        "ruleset @a 1x1\nrules left .+ -> #_",
        "1 prove part",
    );
    rejected(part.replace("\nend\n", "\nnext\n") + &top, "other rules");
}

#[test]
fn a_drawing_move_is_neither_winning_nor_losing() {
    let list = |claim: &str, verdict: &str| {
        proof("@two o.", "normal", claim, TWO, &format!("1 prove replies 1 {verdict} stuck"))
    };
    accepted(&list("left starts, winning moves none", "loses"));
    accepted(&list("left starts, winning or drawing moves b1", "wins"));
    rejected(list("left starts, winning moves b1", "wins"), "it is a draw");
    rejected(list("left starts, winning or drawing moves none", "loses"), "it is a draw");
    rejected(list("left starts, winning or drawing moves a1", "wins"), "moves are `b1`");
}

#[test]
fn only_a_goal_can_be_drawn() {
    let nim = |claim, steps| proof("nim 0", "normal", claim, "", steps);
    rejected(nim("left starts, left wins or draws", "1 prove stuck"), "needs a line `endless`");
    let steps = "1 holds-second 0 replies 0\n2 prove by 1";
    rejected(nim("left starts, right wins", steps), "needs rules with a goal");
    let hex = proof("hex 1x1", "normal", "left starts, left wins", "ruleset hex", "1 prove move 0 0 stuck");
    rejected(hex, "`stuck`");
}

#[test]
fn rules_that_ask_for_misere_play() {
    let good =
        proof("notakto 1 x", "misere", "left starts, left wins", "ruleset notakto 1 1x1", "1 prove stuck");
    changes(&good, &[("play misere", "play normal", "need `play misere`"), ("1 x", "1 .", "not stuck")]);
}

#[test]
fn a_map_must_keep_the_goals_and_the_edges() {
    let with = |size: &str, board: &str, rules: &str, map: &str| {
        let ruleset = format!("ruleset @r {size}\nrules left . -> x, right . -> o, {rules}\nmap {map}");
        proof(
            &format!("@r {board}"),
            "normal",
            "left starts, winning moves none",
            &ruleset,
            "1 prove replies 0",
        )
    };
    accepted(&with("1x2", "xo", "left wins xx, right wins oo", ".xo flip-columns negates"));
    accepted(&with("2x2", "xo/xo", "left wins xx, left wins x/x", ".ox transpose"));
    for (rules, map) in [
        ("left wins xo", ".ox flip-columns"),
        ("left wins x+", ".ox flip-columns"),
        ("ends +x, stuck draws", ".ox flip-columns"),
        ("left wins xx", ".xo negates"),
        ("left wins xx, right loses oo", ".xo negates"),
        ("stuck left", ".xo negates"),
        ("stuck draws", ".ox transpose"),
        ("left wins xo, left loses x, left wins ox", ".ox flip-columns"),
    ] {
        rejected(with("1x2", "xo", rules, map), "is no symmetry");
    }
}

#[test]
fn weights_must_serve_every_symbol_of_a_class() {
    let ruleset = "ruleset @r 1x2\nrules left {.o}+ -> x_\nweights 2,0,0 2,0,0 1,0,0";
    let good = proof("@r xx", "normal", "left starts, right wins", ruleset, "1 prove replies 0");
    changes(&good, &[("2,0,0 1", "1,0,0 1", "does not lower"), ("{.o}+", "{.ox}+", "does not lower")]);
}

#[test]
fn malformed_lines() {
    let line = |text| format!("{text}, left wins xx");
    let cases = [
        ("left _ -> x", "no cell must lie on the board"),
        ("left .{o+} -> .x", "may lie off the board is rewritten"),
        ("left .(.) -> xx", "different places"),
        ("left .. -> x", "shape of the left"),
        ("left . -> {x}", "shape of the left"),
        ("left {} -> x", "a symbol is missing"),
        ("left ./.. -> x/xx", "ragged"),
        ("left ./. -> x/x diagonal", "only a row"),
        ("left . -> x sideways", "is no flag"),
        ("stuck wins", "two lines `stuck`"),
    ];
    for (text, reason) in cases {
        rejected(draw().replace("left wins xx", &line(text)), reason);
    }
    rejected(draw().replace("ruleset @two", "ruleset two"), "not the rules of");
    rejected(draw().replace("1x2\nrules", "1x128\nrules left .(.)(.) -> x(_)(_), "), "more than");
}

#[test]
fn pairs_must_be_playable_and_block_every_set() {
    changes(
        &by("in-a-row 3", "....", "right starts, left wins or draws", "pairs 2 1 2"),
        &[
            ("2 1 2", "2 0 1", "holds no pair"),
            ("2 1 2", "2 1 1", "paired twice"),
            ("2 1 2", "3 1 2 3", "no partner"),
            ("2 1 2", "2 1 200", "not playable"),
            ("3 ....", "3 .o..", "not playable"),
            ("left wins or draws", "left wins", "not enough"),
            ("right starts", "left starts", "must move first"),
            ("lemmas pairs", "lemmas", "does not name"),
        ],
    );
    rejected(by("connect 2", "./.", "right starts, left wins or draws", "pairs 2 0 1"), "not playable");
    rejected(
        by("hexapawn", "o/./x", "right starts, left wins or draws", "pairs 0"),
        "not the rules of a placing game",
    );
}

#[test]
fn a_follow_up_needs_an_answer_to_every_move() {
    let holds = "right starts, left wins or draws";
    accepted(&by("connect 3", "../../../..", holds, "follow-up 0"));
    rejected(by("connect 3", "../../..", holds, "follow-up 0"), "no answer");
    accepted(&by("connect 3", "../../..", holds, "follow-up 2 4 5"));
    rejected(by("connect 3", ".../...", holds, "follow-up 0"), "holds no pair");
    rejected(by("connect 3", "../../../..", "right starts, left wins", "follow-up 0"), "fills no set");
    accepted(&by("connect 3", "..x/..x", "right starts, left wins", "follow-up 0"));
    // Nobody plays above her winning cell, so that column needs no answer there.
    accepted(&by("connect 3", "#.#/x.x/o.x", "right starts, left wins", "follow-up 0"));
    rejected(by("connect 3", "#.#/x.o/o.x", holds, "follow-up 0"), "no answer");
}

#[test]
fn the_potential_must_be_below_one() {
    accepted(&by("in-a-row 2", "..o", "left starts, left wins or draws", "potential"));
    rejected(by("in-a-row 2", "..o", "right starts, left wins or draws", "potential"), "weigh too much");
    rejected(by("in-a-row 2", ".o.", "left starts, left wins or draws", "potential"), "weigh too much");
    rejected(by("in-a-row 3", "...", "left starts, left wins", "potential"), "not enough");
    rejected(by("connect 3", "../..", "left starts, left wins or draws", "potential"), "not playable");
}

#[test]
fn a_fact_serves_only_a_board_that_is_no_worse() {
    let from = |game: &str, known: &str, board: &str| {
        let name = game.split(' ').next().unwrap();
        let fact = format!("1 first 1 +{name}#1 {known} move 0 0 stuck\n2 prove by 1");
        by(game, board, "left starts, left wins", "").replace("1 prove ", &fact)
    };
    accepted(&from("in-a-row 3", "xx.o.", "xx..."));
    rejected(from("in-a-row 3", "xx.o.", "xx...").replace(" live-sets", ""), "no map or lemma");
    rejected(from("in-a-row 3", "xx...", "x...."), "no map or lemma");
    rejected(from("in-a-row 3", "xx.#...", "xx.#ooo"), "no map or lemma");
    // With supports, a stone that is in no set still decides what can be played.
    accepted(&from("connect 3", "xx./oxo", "xx./xoo"));
    rejected(from("connect 3", "xx./oxo", "xx./ox."), "no map or lemma");
    rejected(from("connect 3", "xx./oxo", "xx./ox#"), "no map or lemma");
}

#[test]
fn a_row_that_ends_play_has_its_result() {
    let ruleset = format!("endless draw\n{TWO}");
    let good = proof("@two xo", "normal", "left starts, draw", &ruleset, "1 draws 0");
    changes(
        &good,
        &[("draws 0", "loses 0", "so drawn"), ("draws 0", "stuck", "so drawn"), ("xo", "oo", "so lost")],
    );
}

/// On the right of a plain rule `_` is a wall, and in a pattern it keeps the cell.
#[test]
fn one_text_is_not_one_game_in_both_languages() {
    let rules = "rules left xo -> ._, right o -> .";
    let plain = format!("ruleset @g\n{rules}");
    let sized = format!("ruleset @g 1x2\n{rules}");
    let steps = "1 second 0 replies 0\n2 prove move 0 0 by 1";
    let part = proof("@g xo", "normal", "left starts, left wins", &plain, steps);
    assert!(accepted(&part).to_string().contains("`_` is a wall"));
    let top = proof("@g xo", "normal", "left starts, left wins", &sized, "1 prove part");
    rejected(part.replace("\nend\n", "\nnext\n") + &top, "other rules");
    rejected(part.replace(&plain, &format!("{plain}\n{sized}")), "defined twice");
}

#[test]
fn a_report_does_not_contradict_itself() {
    let ruleset = "ruleset @g 1x1\nrules both .+ -> x_, stuck loses";
    let report = accepted(&proof("@g x", "misere", "left starts, left wins", ruleset, "1 prove stuck"));
    assert!(!report.to_string().contains("stuck loses"));
    let sets = "maker-breaker None/a";
    rejected(proof(sets, "normal", "left starts, draw", &format!("ruleset {sets}"), ""), "cannot name");
}
