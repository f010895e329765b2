//! `strategy`, `turns` and `play`.

use std::fs::{self, File};
use std::path::Path;

use serde_json::json;

use crate::support::{command, run, run_in};

/// The transcript of a game in which these lines are typed.
fn play(folder: &Path, arguments: &str, typed: &str) -> String {
    fs::write(folder.join("typed"), typed).unwrap();
    let output =
        command(folder, arguments).stdin(File::open(folder.join("typed")).unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(0), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn assert_in_order(text: &str, pieces: &[&str]) {
    pieces.iter().fold(text, |rest, piece| {
        rest.split_once(piece).unwrap_or_else(|| panic!("no `{piece}` in {text}")).1
    });
}

#[test]
fn strategy_gives_the_three_forms() {
    let found = run("strategy nim 7 11 13 --first right --json").json();
    assert_eq!(found["tree"], json!({ "nodes": 56_167_022, "leaves": 18_613_100 }));
    assert_eq!(
        json!([found["winner"], found["positions"], found["invariant"]]),
        json!(["right", 480, "nim-sum"])
    );
    assert!(found["table"]["rows"].is_u64() && found["proof"]["checked"] == true);
    let words = run("strategy domineering 4x4 --smallest --no-proof").out;
    assert_in_order(&words, &["102 nodes", "5,700 positions", "none is known", "Not checked"]);
}

#[test]
fn files_are_written_by_extension_or_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    for (name, start) in [
        ("a.SVG", "<svg"),
        ("a.tikz", "%"),
        ("a.tex", "\\documentclass"),
        ("a.dot", "digraph"),
        ("a.csv", "row,"),
        ("a.json", "{"),
    ] {
        assert_eq!(run_in(folder.path(), &format!("strategy domineering 3x3 --output {name}")).status, 0);
        assert!(read(name).starts_with(start), "{name}");
    }
    let before = read("a.dot");
    let refused = run_in(folder.path(), "strategy domineering 4x4 --output a.dot");
    assert_in_order(&refused.err, &["182 nodes and 47 leaves", "--max-leaves", "--depth", "--shared"]);
    assert_eq!((refused.status, read("a.dot")), (2, before));
    for arguments in
        ["strategy nim 1 --output a.png", "turns nim 1 --output a.dot", "turns nim 1 vs nim 2 --proof p"]
    {
        assert_eq!(run(arguments).status, 2, "{arguments}");
    }
}

#[test]
fn too_large_for_the_memory_is_unknown() {
    for arguments in ["turns domineering 6x6 --memory 1M", "strategy domineering 8x8", "strategy cram 8x8"] {
        let stopped = run(arguments);
        assert_eq!(stopped.status, 3, "{arguments}");
        assert_in_order(&stopped.out, &["unknown", "--memory"]);
    }
    let partly = run("strategy cram 8x8 --json").json();
    assert_eq!(
        json!([partly["winner"], partly["invariant"], partly["tree"]]),
        json!(["right", "mirror", null])
    );
}

#[test]
fn turns_counts_and_compares() {
    let census = run("turns toads TT..FF --json").json();
    let counts = ["turns", "none", "forced", "settled", "deciding", "longest_line", "deciding_depth"];
    assert_eq!(counts.map(|name| census[name].as_u64().unwrap()), [34, 4, 26, 2, 2, 11, 1]);
    assert_eq!(census["forced_runs"], json!({ "to_choice": { "2": 4 }, "to_end": { "1": 2, "5": 4 } }));
    let table = run("turns clobber 2x3 vs nim 3 4 5").out;
    assert_in_order(&table, &["clobber 2x3", "114", "0.0%", "nim 3 4 5", "48", "81.2%"]);
    let quoted = command(Path::new("."), "turns").args(["clobber 2x3", "nim 3 4 5"]).output().unwrap();
    assert_eq!(quoted.stdout, table.as_bytes());
}

#[test]
fn play_forgives_warns_and_takes_back() {
    let folder = tempfile::tempdir().unwrap();
    let game = play(folder.path(), "play nim 1 2 --as left", "2->9\n2->0\nundo\nhint\n2->1\n2:1->0\n");
    let pieces = [
        "Left wins with best play",
        "Try again",
        "throws away the win",
        "you have lost",
        "taken back",
        "2:2->1 wins",
    ];
    assert_in_order(&game, &pieces);
    let game = play(folder.path(), "play nim 1 2 --as left", "2->1\n1->0\n");
    assert!(game.contains("you have won") && !game.contains("throws away"), "{game}");
    assert_in_order(&play(folder.path(), "play cram 8x8", ""), &["Right wins", "You are Left", "unfinished"]);
}

#[test]
fn a_drawn_game_has_a_strategy_and_a_census() {
    let found = run("strategy tic-tac-toe --first right --json").json();
    assert_eq!(json!([found["winner"], found["holder"]]), json!(["draw", "right"]));
    assert_in_order(&run("strategy tic-tac-toe").out, &["it is a draw", "Left's way to hold", "266 nodes"]);
    // From one starter there are 5,478 positions, of which 958 end the game.
    let census = run("turns tic-tac-toe --json").json();
    assert_eq!(json!([census["turns"], census["none"]]), json!([2 * 5478, 2 * 958]));
    assert_eq!(census["winners"], json!({ "left_first": "draw", "right_first": "draw" }));
    assert_eq!(census["by_move"][0]["all_drawing"], 2);
    let table = run("turns tic-tac-toe x../.o./x.. vs notakto 2x3").out;
    assert_in_order(&table, &["left/draw", "notakto 2x3, misère play", "all drawing"]);
}

#[test]
fn rules_that_say_misere_show_it_in_every_command() {
    for command in ["solve", "strategy", "turns", "play"] {
        assert!(run(&format!("{command} notakto 2x3")).out.starts_with("notakto 2x3, misère play\n"));
        assert_eq!(run(&format!("{command} notakto 2x3 --json")).json()["play"], "misere");
    }
    assert!(run("solve notakto xxx").out.contains("Left wins, having no move"));
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "solve notakto 2x3 --proof p.txt");
    fs::write(folder.path().join("game"), "notakto 2x3").unwrap();
    assert_eq!(run_in(folder.path(), "check p.txt --game game").status, 0);
}

#[test]
fn play_holds_a_draw_and_wins_after_a_mistake() {
    let folder = tempfile::tempdir().unwrap();
    let every_cell = "a1\nb1\nc1\na2\nb2\nc2\na3\nb3\nc3\n";
    let game = play(folder.path(), "play tic-tac-toe x../.../... --first right", "hint\n");
    assert_in_order(&game, &["it is a draw with best play", "You are Right", "Hint: b2 keeps the draw"]);
    let drawn = "play tic-tac-toe xox/.o./ox.";
    assert_in_order(&play(folder.path(), drawn, "c2\na2\n"), &["Right has no move, so it is a draw."]);
    let record: serde_json::Value =
        play(folder.path(), &format!("{drawn} --json"), "c2\na2\n").parse().unwrap();
    assert_eq!(json!([record["predicted"], record["winner"]]), json!(["draw", "draw"]));

    run_in(folder.path(), "solve tic-tac-toe --proof p.txt");
    let game = play(folder.path(), "play --proof p.txt --as right", &format!("b1\n{every_cell}"));
    let pieces = [
        "The stored proof says so",
        "b2 (from the proof)",
        "throws away the draw",
        "goal is reached, so Left wins",
    ];
    assert_in_order(&game, &pieces);
}

#[test]
fn play_follows_a_stored_proof_and_refuses_a_wrong_one() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), "solve cram 4x5 --first right --proof p.txt");
    let game = play(folder.path(), "play --proof p.txt", "a1-a2\n");
    assert_in_order(&game, &["Right plays c2-c3 (from the proof)", "Right plays e3-e4 (solved from here)"]);
    let record: serde_json::Value =
        play(folder.path(), "play cram 4x5 --proof p.txt --json", "").parse().unwrap();
    assert_eq!(record["moves"], json!([{ "player": "right", "move": "c2-c3", "source": "proof" }]));
    assert_eq!(run_in(folder.path(), "play cram 5x4 --proof p.txt").status, 2);
    assert_eq!(run_in(folder.path(), "play --proof p.txt --misere").status, 2);
    let forged = fs::read_to_string(folder.path().join("p.txt")).unwrap().replace("4x5", "5x5");
    fs::write(folder.path().join("p.txt"), forged).unwrap();
    assert_eq!(run_in(folder.path(), "play --proof p.txt").status, 1);
}
