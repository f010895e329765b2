//! Wrong strategies for synthesis games. The right ones here are golden: they must be accepted for ever.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bouton_check::{Checker, Error, Report, check, check_with_parts};

/// A request must be granted in the end, and no grant may follow another.
const GAME: &str = r#"HOA: v1 Start: 0 AP: 2 "request" "grant" controllable-AP: 1 Acceptance: 2 Fin(0) | Inf(1)
--BODY--
State: 0 [0&!1] 0 {0} [!0&!1] 0 [1] 1 {1}
State: 1 [0&!1] 0 {0} [!0&!1] 0
--END--"#;

/// It lists the propositions in another order.
const CONTROLLER: &str = r#"HOA: v1 Start: 0 AP: 2 "grant" "request" controllable-AP: 0 Acceptance: 0 t
--BODY--
State: 0 [1&0] 1 [!1&!0] 0
State: 1 [!0] 0
--END--"#;

const CIRCUIT: &str = "aag 3 1 1 1 1\n2\n4 6\n6\n6 5 2\ni0 request\no0 grant\nc\nanything";

/// The output must foretell the next input.
const ORACLE: &str = r#"HOA: v1 Start: 2 AP: 2 "in" "out" controllable-AP: 1 Acceptance: 0 t
--BODY--
State: 0 [!0&!1] 0 [!0&1] 1
State: 1 [0&!1] 0 [0&1] 1
State: 2 [!1] 0 [1] 1
--END--"#;

const ENVIRONMENT: &str = r#"HOA: v1 Start: 0 AP: 2 "in" "out" controllable-AP: 0 Acceptance: 0 t
--BODY--
State: 0 [!0&1] 0 [!0&!1] 1
State: 1 [0] 1
--END--"#;

const ENVIRONMENTS_CIRCUIT: &str = "aag 2 1 1 1 0\n2\n4 3\n4\ni0 out\no0 in\n";

fn against(game: &str, strategy: &str) -> Result<Report, Error> {
    Checker::new().game(game).check(strategy.as_bytes())
}

#[track_caller]
fn changes(game: &str, strategy: &str, changes: &[(&str, &str, &str)]) {
    for (old, new, reason) in changes {
        assert!(strategy.contains(old), "{old}");
        match against(game, &strategy.replacen(old, new, 1)) {
            Err(Error::Rejected(why)) => {
                assert!(why.contains(reason), "{new}: expected `{reason}` in: {why}")
            }
            other => panic!("{new}: {other:?}"),
        }
    }
}

#[test]
fn the_report_says_whose_strategy_won_and_in_which_game() {
    for (game, strategies, claim, digest) in [
        (GAME, [CONTROLLER, CIRCUIT], "realizable: the controller wins", "bea5e17ccfc5989b"),
        (
            ORACLE,
            [ENVIRONMENT, ENVIRONMENTS_CIRCUIT],
            "unrealizable: the environment wins",
            "1bfc1910491c5c72",
        ),
    ] {
        for report in strategies.map(|strategy| against(game, strategy).unwrap()) {
            assert_eq!(report.claims(), [claim]);
            assert_eq!(&report.digest()[..16], digest);
        }
    }
}

#[test]
fn a_changed_controller() {
    changes(
        GAME,
        CONTROLLER,
        &[
            ("[1&0] 1", "[1&!0] 0", "loses a play that goes on for ever through the game's states 0"),
            ("[1&0] 1", "[1&0] 1 [1&!0] 0", "loses a play"),
            ("[1&0] 1", "[1&0] 0", "the game's state 1 has no edge"),
            ("[!0] 0", "[t] 0", "has no edge"),
            ("[1&0] 1", "", "has no answer to some input in its state 0"),
            ("[!0] 0", "[!0&!1] 0", "has no answer to some input in its state 1"),
            ("[!0] 0", "[!0] 0 [!0] 1", "not deterministic"),
            ("Start: 0", "", "has no answer"),
            ("Start: 0", "Start: 0 Start: 1", "several starts"),
            ("0 t", "1 Inf(0)", "of a strategy is `t`"),
            ("0 t", "0 f", "of a strategy is `t`"),
            ("AP: 0 ", "AP: 0 1 ", "also sets `request`"),
            ("AP: 0 ", "AP: ", "only reads `request`"),
            ("AP: 0 ", "AP: 1 ", "the environment has no input that it allows with every output"),
            ("\"grant\"", "\"gift\"", "no proposition `gift`"),
            ("--END--", "", "cut off"),
        ],
    );
    assert!(against(GAME, GAME).is_err());
}

#[test]
fn a_changed_circuit() {
    changes(
        GAME,
        CIRCUIT,
        &[
            ("\n6\n", "\n0\n", "loses a play"),
            ("\n6\n", "\n2\n", "has no edge"),
            ("4 6", "4 0", "has no edge"),
            ("4 6", "4 1 1", "loses a play"),
            ("4 6", "4 6 4", "starts as 0 or 1"),
            ("6 5 2", "6 7 2", "form a cycle"),
            ("6 5 2", "6 8 2", "8 is not defined"),
            ("6 5 2", "4 5 2", "defined twice"),
            ("6 5 2", "7 5 2", "is odd"),
            ("\n2\n", "\n0\n", "defined twice"),
            ("1 1\n2", "1 1 1\n2", "no properties"),
            ("aag", "aig", "text form"),
            ("o0 grant\n", "", "needs the name"),
            ("o0 grant", "o0 request", "names it twice"),
            ("o0 grant", "o0 grant\no0 grant", "named twice"),
            ("i0 request\no0 grant", "i0 grant\no0 request", "the environment"),
            ("\n6 5 2\ni0 request\no0 grant\nc\nanything", "", "cut off"),
        ],
    );
}

/// He moves first, so a strategy that looks at this round's output is none.
#[test]
fn the_environment_cannot_see_the_future() {
    changes(
        ORACLE,
        ENVIRONMENT,
        &[
            ("[!0&!1] 1", "[0&!1] 1", "no input that it allows with every output"),
            ("[0] 1", "[!0] 1", "loses a play"),
        ],
    );
    let copy = r#"HOA: v1 Start: 0 AP: 2 "in" "out" controllable-AP: 1 Acceptance: 0 t
        --BODY-- State: 0 [0&1 | !0&!1] 0 --END--"#;
    changes(copy, ENVIRONMENTS_CIRCUIT, &[("\n4\n", "\n3\n", "no input that it allows with every output")]);
}

/// Each simple cycle is won, but the environment can play both in turn.
#[test]
fn a_figure_of_eight() {
    let game = r#"HOA: v1 Start: 0 AP: 1 "in" Acceptance: 2 Fin(0) | Fin(1)
        --BODY-- State: 0 [0] 0 {0} [!0] 0 {1} --END--"#;
    let idle = "aag 0 0 0 0 0\n";
    assert!(matches!(against(game, idle), Err(Error::Rejected(why)) if why.contains("the controller loses")));
    assert!(against(&game.replace("Fin", "Inf"), idle).is_ok());
}

#[test]
fn strategies_and_proofs_do_not_stand_for_each_other() {
    let proof = "bouton-proof 1\nposition nim 0\nplay normal\nclaim left starts, right wins\nlemmas nim-sum\nsteps\n1 prove nim\nend";
    let reason = |checked: Result<Report, Error>| checked.unwrap_err().to_string();
    assert!(check(proof.as_bytes()).is_ok());
    assert!(reason(against(GAME, proof)).contains("HOA or AIGER"));
    assert!(reason(against("nim 0", CONTROLLER)).contains("not a Bouton proof"));
    assert!(reason(check(CIRCUIT.as_bytes())).contains("--game"));
    let part = against(GAME, CONTROLLER).unwrap();
    let citing = proof.replace("1 prove nim", "1 prove part");
    assert!(reason(check_with_parts(citing.as_bytes(), &[part])).contains("another convention"));
    let claimed = proof.replace("left starts, right wins", "realizable: the controller wins");
    assert!(reason(check(claimed.as_bytes())).contains("unknown claim"));
}

/// The usual limit on time counts from the proof's first byte, and so would not hold for a game that was read before it.
#[test]
fn the_clock_starts_before_the_game_is_read() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the proof was asked for"))
        }
    }
    let error = Checker::new().game("HOA: v1").check(Broken).unwrap_err().to_string();
    assert!(error.contains("the proof was asked for"), "{error}");
}

/// Every vertex of the product shares one list of colours, which takes little memory and long to read.
#[test]
fn each_look_at_many_colours_is_work() {
    let questions = |colours: usize, states: usize| {
        let atoms: Vec<String> = (0..colours).map(|set| format!("Inf(!{set})")).collect();
        let automaton = |condition: &str, states: usize| {
            let body: String =
                (0..states).map(|it| format!("State: {it} [t] {} ", (it + 1) % states)).collect();
            format!("HOA: v1 Start: 0 AP: 1 \"in\" Acceptance: {condition} --BODY-- {body} --END--")
        };
        let game = automaton(&format!("{colours} {}", atoms.join("|")), 1);
        let asked = Arc::new(AtomicUsize::new(0));
        let counter = asked.clone();
        let checker = Checker::new().game(game).stop(move || counter.fetch_add(1, Relaxed) == usize::MAX);
        checker.check(automaton("0 t", states).as_bytes()).unwrap();
        asked.load(Relaxed)
    };
    assert!(questions(4000, 400) > questions(4000, 1) + questions(1, 400) + 40);
}
