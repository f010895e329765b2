//! Wrong proofs about arenas, parity games and rules that let play repeat.

use super::{accepted, changes, proof, rejected};

const HUB: &str = "at hub left -> a,b\nat a right -> hub\nat b right -> hub";

fn hub() -> String {
    let claims = "left starts at hub, left wins\nclaim left uses memory at most 2";
    let steps = "1 wins 0 2\n2 loses 1 3\n3 wins 1 4\n4 loses 1 1";
    proof("arena", "normal", claims, &format!("endless inf(a) & inf(b)\n{HUB}"), steps)
}

#[test]
fn a_changed_head_of_an_arena() {
    let many = (0..17).map(|spoke| format!("inf(s{spoke})")).collect::<Vec<_>>().join(" | ");
    let spokes: String = (0..17).map(|spoke| format!("\nat s{spoke}")).collect();
    changes(
        &hub(),
        &[
            ("left wins", "right wins", "step 1 has another verdict"),
            ("left wins", "draw", "another verdict"),
            ("left wins", "left smiles", "unknown claim"),
            ("starts at hub,", "starts,", "says where play starts"),
            ("starts at hub", "starts at c", "no position `c`"),
            ("at most 2", "at most 1", "has 2 states of memory"),
            ("at most 2", "at most 2\nclaim left uses memory at most 3", "claimed twice"),
            ("at most 2", "at most 2\nclaim left starts at a, right wins", "come last"),
            ("claim left starts at hub, left wins\n", "", "claims no verdict"),
            ("normal", "misere", "normal play and no rulesets"),
            ("steps", "lemmas values\nsteps", "no lemmas"),
            ("steps", "endless left\nsteps", "cannot start with"),
            ("steps", "at a\nsteps", "defined twice"),
            ("steps", "at f(x)\nsteps", "cannot name a position"),
            ("position arena", "position nim 1", "only an arena has lines"),
            ("a right -> hub", "a right hub", "cannot read the moves"),
            ("a right -> hub", "a right -> hub,b", "a (right to move) has 2 moves, not 1"),
            ("inf(b)", "fin(b)", "round the cycle hub -> a -> hub -> b -> hub"),
            ("inf(a) & inf(b)", "draw", "left does not win"),
            ("inf(a) & inf(b)", "right", "left does not win"),
            ("inf(a) & inf(b)", "muller {a,b}", "left does not win"),
            ("inf(a) & inf(b)", "muller {a,b", "expected `}`"),
            ("inf(a) & inf(b)", "muller {a,", "cut off"),
            ("& inf(b)", "inf(b)", "follows the condition"),
            ("inf(b)", &"!".repeat(300), "nests deeper"),
            ("inf(a) & inf(b)", &format!("{many}{spokes}"), "left does not win"),
            ("inf(a) & inf(b)", "muller {a,b,hub} {}", "is not empty"),
            ("inf(a) & inf(b)", "reach(a)", "a (right to move) has 0 moves, not 1"),
            ("inf(a) & inf(b)", "avoid()", "names nothing"),
            ("inf(a) & inf(b)", "reach(a) & inf(b)", "follows the condition"),
            ("inf(b)", "avoid(b)", "expected `inf`"),
        ],
    );
    rejected(proof("nim 0", "normal", "left starts, draw", "", ""), "needs a line `endless`");
}

#[test]
fn changed_rows() {
    changes(
        &hub(),
        &[
            ("2 loses 1 3\n3 wins 1 4\n4 loses 1 1", "2 loses 1 1", "round the cycle hub -> a -> hub"),
            ("wins 1 4", "wins 2 4", "the move is illegal"),
            ("wins 1 4", "wins 1 2", "step 2 is about a (right to move), not b (right to move)"),
            ("wins 1 4", "wins 1 9", "out of order"),
            ("wins 1 4", "wins 1 0", "no step 0"),
            ("\n4 loses 1 1", "", "step 4 is missing"),
            ("4 loses 1 1", "4 loses 1 1\n5 loses 0", "no claim or earlier step"),
            ("4 loses 1 1", "4 wins 0 1", "leaves her region"),
            ("4 loses 1 1", "4 replies 1 1", "no verdict"),
            ("4 loses 1 1", "4 prove", "cannot start with `prove`"),
            (
                "3 wins 1 4",
                "3 loses 2 2 4",
                "from a (right to move) to hub (left to move) lets the loser out",
            ),
        ],
    );
}

/// Each simple cycle is won, but Right can play both in turn.
#[test]
fn a_figure_of_eight() {
    let arena = "endless fin(a) | fin(b) | fin(hub)\nat hub right -> a,b\nat a left -> hub\nat b left -> hub";
    let steps = "1 loses 2 2 3\n2 wins 0 1\n3 wins 0 1";
    let forged = proof("arena", "normal", "right starts at hub, left wins", arena, steps);
    rejected(&forged, "cycles in which hub, a, b recur");
    accepted(&forged.replace("fin(hub)", "inf(hub)"));
    let arena = "endless inf(a) & inf(b)\nat hub left -> a,b\nat a right -> hub\nat b right -> hub";
    rejected(proof("arena", "normal", "left starts at hub, right wins", arena, steps), "right does not win");
}

/// Left moves twice running, and takes each of two edges between the same vertices in turn.
#[test]
fn a_changed_owned_arena() {
    let claims = "left starts at a, left wins\nclaim left uses memory at most 2";
    let arena = "endless inf(red) & inf(blue)\nat a left -> b {red}, b {blue}\nat b left -> c\nat c right {grey} -> a";
    let steps =
        "1 wins 0 2\n2 wins 0 3\n3 wins 0 4\n4 loses 1 5\n5 wins 1 6\n6 wins 0 7\n7 wins 0 8\n8 loses 1 1";
    changes(
        &proof("owned arena", "normal", claims, arena, steps),
        &[
            ("left starts at a", "right starts at a", "right does not own `a`"),
            ("a, left wins", "a, right wins", "another verdict"),
            ("at most 2", "at most 1", "has 2 states of memory"),
            ("owned arena", "arena", "cannot read the moves"),
            ("normal", "misere", "normal play and no rulesets"),
            ("inf(blue)", "inf(b)", "no colour `b`"),
            ("inf(blue)", "fin(grey)", "left does not win"),
            ("inf(red) & inf(blue)", "muller {red,blue}", "left does not win"),
            ("inf(red) & inf(blue)", "muller {}", "left does not win"),
            ("inf(red) & inf(blue)", "avoid(blue)", "b {blue} (left to move) has 0 moves"),
            ("inf(red) & inf(blue)", "draw", "left does not win"),
            ("5 wins 1 6", "5 wins 0 6", "left does not win"),
            ("5 wins 1 6", "5 wins 1 2", "step 2 is about b {red}"),
            ("at b left", "at b right", "leaves her region"),
            ("at b left", "at b nobody", "is no player"),
            ("at c right", "at c left", "leaves her region"),
            ("{grey} -> a", "{grey} -> a, c", "has 2 moves, not 1"),
            ("{grey} -> a", "{grey} -> a c", "follows the line"),
            ("{grey} -> a", "{grey -> a", "expected `}`"),
            ("{grey} -> a", "{grey} -> d", "no position `d`"),
            ("8 loses 1 1", "8 wins 0 1", "leaves her region"),
        ],
    );
}

/// A goal ends play, whoever is to move there.
#[test]
fn changed_goals() {
    let arena = "endless reach(home)\nat a left -> a, b\nat b right {home} -> b";
    let reached =
        proof("owned arena", "normal", "left starts at a, left wins", arena, "1 wins 1 2\n2 loses 0");
    changes(
        &reached,
        &[
            ("reach(", "avoid(", "is stuck, and so won"),
            ("b right", "b left", "is stuck, and so won"),
            ("1 wins 1 2\n2 loses 0", "1 wins 0 1", "left does not win"),
            ("{home} -> b", "-> b {home}", "has 1 moves, not 0"),
        ],
    );
    accepted(&reached.replace("reach(", "avoid(").replace("1 wins 1 2\n2 loses 0", "1 wins 0 1"));
}

#[test]
fn false_draws() {
    let steps = "1 draws 2 2 3\n2 draws 1 1\n3 wins 0 4\n4 loses 0";
    let arena = "endless draw\nat hub left -> a,b\nat a right -> hub\nat b right -> a";
    changes(
        &proof("arena", "normal", "left starts at hub, draw", arena, steps),
        &[
            ("endless draw", "endless left", "cannot be drawn"),
            ("4 loses 0", "4 stuck", "is stuck, and so lost"),
            ("3 wins 0 4\n4 loses 0", "3 draws 1 4\n4 draws 0", "a (left to move) is stuck, and so lost"),
            ("3 wins 0 4", "3 draws 1 4", "wins, so the first is no draw"),
        ],
    );
}

#[test]
fn the_arena_must_follow_the_rules() {
    let rules =
        "endless draw\nruleset @slide\nrules left x. -> .x, left .x -> x., right o. -> .o, right .o -> o.";
    let steps = "1 draws 1 3\n2 replies 1 3\n3 draws 1 4\n4 draws 1 5\n5 draws 1 1";
    changes(
        &proof(
            "@slide x.#.o",
            "normal",
            "left starts, draw\nclaim left starts, winning moves none",
            rules,
            steps,
        ),
        &[
            ("x.#.o", "x..#.o", ".x.#o. (left to move) has 2 moves, not 1"),
            ("right .o -> o.", "right .o -> o#", "has 0 moves, not 1"),
            ("5 draws 1 1", "5 draws 1 4", "step 4 is about .x#o. (left to move), not x.#.o (left to move)"),
            ("moves none", "moves a1-b1", "the winning moves are"),
            ("2 replies", "2 draws", "must be `replies`"),
            ("endless draw", "endless left", "except in an arena"),
            ("left starts, draw", "left starts at a, draw", "only a claim on an arena"),
        ],
    );
    let misere = proof("@slide x#.o", "misere", "left starts, left wins", rules, "1 stuck");
    changes(&misere, &[("stuck", "loses 0", "is stuck, and so won")]);
}

#[test]
fn games_with_a_goal_have_no_rows() {
    for (position, rules) in [("hex o", "ruleset hex"), ("link A-B", "ruleset link A-B")] {
        let forged = proof(
            position,
            "normal",
            "right starts, left wins",
            &format!("endless draw\n{rules}"),
            "1 loses 0",
        );
        rejected(forged, "is not won by the last move");
    }
}

#[test]
fn changed_parity_games() {
    let steps = "1 left 2 2 1 2 wins 0\n2 skip 5 right 1 1 0 loses\n3 right 3 1 2 wins 0";
    changes(
        &proof("parity 3", "normal", "left wins 2 of 3 vertices", "endless parity", steps),
        &[
            // Every cycle within Left's region is still hers, but Right can leave it.
            (
                "1 1 0 loses",
                "1 2 0 2 loses",
                "left's region is no trap: play can leave it from vertex 6 to 7",
            ),
            ("2 wins 0\n2", "2 wins 1\n2", "from vertex 0 to 7"),
            (
                "right 1 1",
                "right 5 1",
                "left does not win the cycle 6 -> 0 -> 6, whose highest priority is 5",
            ),
            ("right 3", "right 4", "right does not win the cycle 7 -> 7"),
            ("2 wins 0\n2", "2 wins 2\n2", "the move at vertex 0 is illegal"),
            ("1 1 0 loses", "1 1 3 loses", "a successor of vertex 6 is no vertex"),
            ("right 3", "right 4294967297", "reaches 2^32"),
            ("loses", "draws", "expected `wins` or `loses`"),
            ("1 left", "1 wins", "expected `left` or `right`"),
            ("wins 2 of", "wins 3 of", "fails: left wins 2 of 3"),
            ("parity 3", "parity 4000000000", "has 3 vertices"),
            ("parity 3", "nim 3", "expected `parity` and a count"),
        ],
    );
}
