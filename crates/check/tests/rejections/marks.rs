//! Game graphs with results, and with positions that are not listed.

use super::{accepted, changes, proof, rejected};

/// At `b` a player can win, or perhaps do something else. At `c` she can draw, or move to `b`.
const GRAPH: &str = "ruleset game-graph @g w:win d:draw l:loss u:? b:1,4 c:2,5 e:3 f:4,6";

fn about(position: &str, claim: &str, steps: &str) -> String {
    proof(&format!("game-graph @g {position}"), "normal", claim, GRAPH, steps)
}

#[test]
fn a_result_is_that_of_the_player_who_moves_there() {
    changes(
        &about("b", "left starts, left wins", "1 prove move 0 0 stuck"),
        &[
            ("w:win", "w:loss", "the opponent wins"),
            ("w:win", "w:draw", "it is a draw"),
            ("w:win", "w:?", "not listed"),
        ],
    );
    changes(
        &about("e", "right starts, left wins", "1 prove replies 1 stuck"),
        &[("l:loss", "l:win", "the opponent wins"), ("l:loss", "l:", "the opponent wins")],
    );
}

#[test]
fn a_draw_needs_both_players_to_hold() {
    let steps =
        "1 holds-second 1 -game-graph#1 1 6 replies 2 stuck move 0 0 stuck\n2 draws move 0 0 stuck last 1";
    let good = about("c", "left starts, draw", steps);
    changes(
        &good,
        &[
            ("d:draw", "d:win", "the opponent wins"),
            ("d:draw", "d:loss", "the opponent wins"),
            ("holds-second", "second", "it is a draw"),
            ("-game-graph", "+game-graph", "another position"),
            ("c:2,5", "c:2,5,4", "reply 3 has no answer"),
        ],
    );
    assert!(accepted(&good).to_string().contains("8 positions and some of their moves"));
}

#[test]
fn nothing_is_proved_of_an_unlisted_position() {
    let unlisted = "the moves of `u` are not listed";
    for claim in ["left starts, right wins", "left starts, winning moves none"] {
        rejected(about("u", claim, "1 prove replies 0"), unlisted);
    }
    for sign in ["+", "-"] {
        for (kind, argument, reason) in [
            ("second", "replies 0", unlisted),
            ("holds-second", "replies 0", unlisted),
            ("second", "stuck", unlisted),
            ("first", "stuck", unlisted),
            ("holds-first", "stuck", unlisted),
            ("first", "move 0 0 stuck", "illegal"),
            ("first", "leave 0 1 1 stuck", "illegal"),
            ("second", "part", "no accepted part"),
        ] {
            let steps = format!("1 {kind} 1 {sign}game-graph#1 1 4 {argument}");
            rejected(about("f", "left starts, left wins", &steps), reason);
        }
    }
    rejected(about("f", "left starts, left wins", "1 prove move 0 0 stuck"), unlisted);
    // Neither has a move, but they are not the same game.
    let borrowed = "1 second 1 +game-graph#1 1 1 stuck\n2 prove move 0 0 by 1";
    rejected(about("f", "left starts, left wins", borrowed), "another position");
    let all_moves = |verdict| format!("1 prove replies 2 wins stuck {verdict} stuck");
    rejected(about("b", "left starts, winning moves b->w", &all_moves("loses")), unlisted);
    rejected(about("b", "left starts, winning moves b->w b->u", &all_moves("wins")), unlisted);
}

#[test]
fn a_graph_with_a_mark_has_no_sums_values_or_misere_play() {
    let good = about("b", "left starts, left wins", "1 prove move 0 0 stuck");
    changes(
        &good,
        &[
            ("@g b\n", "@g b b\n", "no sums"),
            ("@g b\n", "@g b + *\n", "no sums"),
            ("position ", "position - ", "no sums"),
            ("play normal", "play misere", "no sums"),
            ("e:3", "e:3+3", "no sums"),
            ("e:3", "e:3|?", "no sum of earlier positions"),
            ("1 prove", "1 second 1 +game-graph#1 2 1 4 stuck\n2 prove", "no sums"),
            ("1 prove", "1 second 2 +game-graph#1 1 4 -game-graph#1 1 4 replies 0\n2 prove", "no sums"),
        ],
    );
    let with_lemmas = good.replace("steps", "lemmas values mirror mex\nsteps");
    for step in ["value +game-graph#1 1 4 1", "nimber +game-graph#1 1 4 1 0", "prove mirror", "prove values"]
    {
        let steps = format!("1 atom 0\n2 {step}");
        rejected(with_lemmas.replace("1 prove move 0 0 stuck", &steps), "in this game with a goal");
    }
    rejected(good.replace("ruleset", "endless draw\nruleset"), "not won by the last move");
}

#[test]
fn the_digest_tells_the_marks_apart() {
    let digest = |mark| {
        let graph = format!("ruleset game-graph @g x:{mark} a:");
        let text = proof("game-graph @g a", "normal", "left starts, right wins", &graph, "1 prove replies 0");
        accepted(&text).digest().to_string()
    };
    let digests = ["", "win", "draw", "loss", "?"].map(digest);
    assert_eq!(std::collections::BTreeSet::from(digests).len(), 5);
}
