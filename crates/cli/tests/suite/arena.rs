//! `arena`, `census memory`, `check --game`, and `play` in an arena.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use serde_json::json;

use crate::support::{command, run, run_in};

const GAME: &str = "parity 2;\n0 2 0 1,2;\n1 3 1 0;\n2 1 1 0;\n";

fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let slide = "left x. -> .x any-direction\nright o. -> .o any-direction";
    let hub = "left hub -> a, b\nright a -> hub\nright b -> hub";
    for (name, text) in
        [("hub.arena", hub), ("game.pg", GAME), ("slide.rules", slide), ("loop.pg", "0 0 0 0;")]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn piped(folder: &Path, arguments: &str, input: &str) -> String {
    let mut child = command(folder, arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn an_arena_with_its_proof_and_pictures() {
    let folder = folder();
    let run = |arguments| run_in(folder.path(), arguments);
    let answer =
        run("arena hub.arena --win inf(a)&inf(b) --memoryless --json --proof p.txt -o h.svg -o h.csv").json();
    assert_eq!(answer["winners"]["a"], json!({ "left_first": "right", "right_first": "left" }));
    assert_eq!(
        (&answer["memory"], &answer["proof"]["checked"]),
        (&json!({ "left": 2, "right": 1 }), &json!(true))
    );
    assert_eq!(
        answer["memoryless"]["winners"]["hub"],
        json!({ "left_first": "right", "right_first": "left" })
    );
    assert_eq!(run("check p.txt --json").json()["claims"][0], "left starts at hub, left wins");
    assert!(fs::read_to_string(folder.path().join("h.csv")).unwrap().contains("hub,left,left,2,owing b,b"));
    assert!(run("arena hub.arena --win inf(a)&inf(b) --memoryless").out.contains("unchecked"));
    assert_eq!(run("arena hub.arena --no-proof --json").json()["winners"]["hub"]["left_first"], "draw");
    for bad in [
        "hub.arena --win inf(c)",
        "hub.arena --solution s",
        "game.pg --win left",
        "game.pg --solution game.pg",
        "none",
    ] {
        assert_eq!(run_in(folder.path(), &format!("arena {bad}")).status, 2, "{bad}");
    }
    assert_eq!(run("arena game.pg --timeout 0").status, 3);
}

#[test]
fn a_parity_game_and_solutions_of_it() {
    let folder = folder();
    let answer: serde_json::Value =
        piped(folder.path(), "arena - --json --solution s", GAME).parse().unwrap();
    assert_eq!([&answer["vertices"], &answer["won_by_left"]], [3, 3]);
    assert_eq!(run_in(folder.path(), "check --game game.pg s").status, 0);
    fs::write(folder.path().join("s"), "paritysol 3;\n0 0 1;\n1 0;\n2 0;\n").unwrap();
    let forged = run_in(folder.path(), "check --game game.pg s");
    assert!(forged.status == 1 && forged.out.contains("cycle 1 -> 0 -> 1"), "{}", forged.out);
}

#[test]
fn draws_are_solved_and_played() {
    let folder = folder();
    let answer = run_in(folder.path(), "solve @slide.rules x.#.o --json").json();
    assert_eq!((&answer["outcome"], &answer["left_first"]["winner"]), (&json!(null), &json!("draw")));
    assert!(
        piped(folder.path(), "play @slide.rules x.#.o", "hint\na1-b1\n").contains("a1-b1 keeps the draw")
    );
}

#[test]
fn play_in_an_arena_remembers() {
    let folder = folder();
    let game: serde_json::Value =
        piped(folder.path(), "play hub.arena --win inf(a)&inf(b) --json", "hub\nb\nHUB\n").parse().unwrap();
    let moves: Vec<_> = game["moves"].as_array().unwrap().iter().map(|played| &played["move"]).collect();
    assert_eq!(moves, ["a", "hub", "b", "hub", "a"]);
    assert!(piped(folder.path(), "play loop.pg", "").contains("for ever, so Left wins"));
}

#[test]
fn the_census_of_memory() {
    let census = run("census memory --positions 2 --targets 2 --json").json();
    assert_eq!([&census["games"], &census["left_wins"], &census["games_needing_memory"]], [256, 546, 0]);
    assert_eq!(run("census memory --positions 9 --targets 2").status, 2);
}
