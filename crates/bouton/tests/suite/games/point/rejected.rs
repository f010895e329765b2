//! One change to a good proof for each way in which the checker rejects a proof about a point game.

use bouton::check;

#[track_caller]
pub fn changes(position: &str, head: &str, steps: &str, changes: &[(&str, &str, &str)]) {
    let good = format!("bouton-proof 1\nposition {position}\nplay normal\n{head}\nsteps\n{steps}\nend");
    check(good.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{good}"));
    for (old, new, reason) in changes {
        assert!(good.contains(old), "no `{old}` in {good}");
        let error = check(good.replacen(old, new, 1).as_bytes()).expect_err(new).to_string();
        assert!(error.contains(reason), "`{new}`: expected `{reason}` in: {error}");
    }
}

#[test]
fn a_bridge_to_the_side() {
    changes(
        "hex 2x2",
        "claim left starts, left wins\nruleset hex\nlemmas crossing dead-cells pairing",
        "1 joins +hex #x/.. 1 5 either 2 key 2 0 key 3 0 0\n2 threatens +hex #./.. take 1 chain 1 by 1\n3 prove by 2",
        &[
            ("either 2 key 2 0", "either 1", "a move on cell 3 stops every branch"),
            ("either 2 key 2 0 key 3 0", "either 0", "needs a branch"),
            ("either 2", "either 300", "more than 256 items"),
            ("key 2 0", "replies", "out of place in a connection"),
            ("#x/..", "#x/.#", "the key is outside the carrier"),
            ("#x/..", "#x/../..", "the position's size"),
            ("#./..", "#./#.", "carrier is not within"),
            ("1 5", "1 1", "two different places"),
            ("1 5", "1 6", "no cell 6"),
            ("1 5", "1 5 turn", "only between the two sides"),
            ("2 threatens", "2 secures", "out of turn"),
            ("threatens +hex", "threatens -hex", "the other player's"),
            ("take 1", "take 2", "needs a cell that the player does not own"),
            ("take 1", "take 1 dead 2", "cell 2 is not dead"),
            ("take 1", "pair 1 2 take 1", "not captured"),
            ("take 1", "take 1 yield 0 1", "not captured"),
            ("chain 1 by 1", "chain 2 by 1 by 1", "overlap"),
            ("chain 1 by 1", "chain 2 last 1 by 1", "no connection, or was forgotten"),
            ("chain 1 by 1", "chain 0", "does not join"),
            ("chain 1 by 1", "by 1", "joins other places"),
            ("chain 1 by 1", "barrier", "no barrier"),
            ("chain 1 by 1", "pairing", "sides are the closer"),
            ("prove by 2", "prove by 1", "joins other places"),
            ("3 prove by 2", "3 first 2 +hex ../.. +hex ../.. by 2", "has no sums"),
            ("3 prove by 2", "3 routes 0 +hex ../..", "no count of routes"),
            ("left starts", "right starts", "needs the first move"),
            ("hex 2x2", "hex .o/..", "carrier is not within"),
            ("hex 2x2", "hex #./..", "one board of `.`, `x` and `o`"),
            ("hex 2x2", "hex 2x2 + 1", "no sums, negative or misère"),
            ("hex 2x2", "- hex 2x2", "no sums, negative or misère"),
            ("normal", "misere", "no sums, negative or misère"),
            ("ruleset hex", "ruleset snort\nruleset hex", "no sums, negative or misère"),
            ("prove by 2", "prove values", "cannot be used in this game with a goal"),
            ("left starts, left wins", "value 0", "expected `values`"),
        ],
    );
}

#[test]
fn a_game_that_is_over() {
    changes(
        "hex x/x",
        "claim left starts, left wins\nruleset hex",
        "1 secures +hex x/x chain 0\n2 prove by 1",
        &[
            (
                "left wins\nruleset hex\nsteps",
                "right wins\nruleset hex\nsteps\n1 prove replies 0",
                "the game is over",
            ),
            ("prove by 1", "prove move 0 0 by 1", "illegal"),
            ("+hex x/x", "-hex o/o", "does not name the lemma `crossing`"),
            ("chain 0", "dead 0 chain 0", "does not name the lemma `dead-cells`"),
            ("chain 0", "pairing", "does not name the lemma `pairing`"),
        ],
    );
}

#[test]
fn a_pairing() {
    changes(
        "hex 2x3",
        "claim right starts, left wins\nruleset hex\nlemmas crossing pairing",
        "1 secures +hex .../... pairing\n2 prove by 1",
        &[(".../...", "#../...", "a pair is broken"), ("... pairing", "... transpose pairing", "square")],
    );
}

#[test]
fn routes_and_a_reversal_on_a_graph() {
    let steps = "1 threatens +point#1 x.#x take 1 chain 0\n2 secures +point#1 x..x either 1 by 1 1 1 2 0\n\
                 3 prove by 2\n4 routes 2 +point#1 #.## +point#1 ##.# +point#1 #..#";
    changes(
        "point A-1,A-2,1-B,2-B",
        "claim right starts, left wins\nclaim routes 2\nruleset point A-1,A-2,1-B,2-B\nlemmas dead-cells",
        steps,
        &[
            ("1 1 2 0", "0", "stops every branch"),
            ("1 1 2 0", "1 1 1 0", "answer to cell 1 is outside the carrier"),
            ("1 1 2 0", "1 1 0 0", "cell 1 is not dead"),
            ("take 1", "turn take 1", "needs a Hex board"),
            ("+point#1 x.#x", "-point#1 o.#o", "`crossing`"),
            ("claim routes 2", "claim routes 1", "do not number 1"),
            ("#..#", "..##", "no set of empty cells on every route"),
            ("##.#", "#.##", "on another route"),
            ("##.#", "####", "does not join the ends"),
            ("routes 2 +point#1 #.## +point#1 ##.# +point#1 #..#", "prove by 2", "expected a `routes` step"),
            ("2-B\nplay", "2-B,1-2\nplay", "the head defines no ruleset"),
            ("2-B\nplay", "2-B between B A\nplay", "the head defines no ruleset"),
            ("2-B\nplay", "2-B between A A\nplay", "two different vertices"),
            ("2-B\nplay", "2-B,A:deleted\nplay", "missing or deleted"),
            ("2-B\nplay", "2-B,2:deleted\nplay", "carrier is not within"),
        ],
    );
}

#[test]
fn connections_in_another_game() {
    changes(
        "snort 1x1",
        "claim left starts, left wins\nruleset snort",
        "1 second 0 replies 0\n2 prove move 0 0 by 1",
        &[
            ("second 0 replies 0", "secures +snort x chain 0", "needs a connection game"),
            ("second 0 replies 0", "routes 0 +snort x", "needs a connection game"),
        ],
    );
}
