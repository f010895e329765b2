//! The point game, Hex and `census point`.

use std::fs;

use serde_json::json;

use crate::support::{command, run, run_in};

#[test]
fn the_map_and_the_pictures_of_the_openings() {
    let folder = tempfile::tempdir().unwrap();
    let solved = run_in(folder.path(), "solve hex 3x3 --first left --all-moves --output map.svg");
    assert!(solved.out.contains("     a b c\n    1 . . *\n     2 * * *\n      3 * . .\n"), "{}", solved.out);
    let picture = fs::read_to_string(folder.path().join("map.svg")).unwrap();
    assert!(picture.contains(">c1<") && !picture.contains(">b1<"), "{picture}");
    assert_eq!(run_in(folder.path(), "solve point A-1,1-B,A-2,2:deleted -o graph.dot").status, 0);
    let picture = fs::read_to_string(folder.path().join("graph.dot")).unwrap();
    assert!(picture.contains("a winning move") && picture.contains("deleted"), "{picture}");
}

#[test]
fn routes_and_games_that_are_over() {
    let answer = run("solve point s-1,1-t,s-2,2-t between s t --json").json();
    assert_eq!((&answer["outcome"], &answer["routes"]), (&json!("L"), &json!(2)));
    assert!(run("solve hex x./x.").out.contains("If Left starts, Left wins: the game is already won."));
    assert_eq!(run("solve hex 3x3 --misere").status, 2);
}

#[test]
fn a_game_against_a_stored_proof() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(folder.path(), "solve hex 2x2 --first left --proof hex.txt").status, 0);
    fs::write(folder.path().join("moves"), "a1\nb1\na2\nb2\n").unwrap();
    let moves = fs::File::open(folder.path().join("moves")).unwrap();
    let output = command(folder.path(), "play --proof hex.txt --json").stdin(moves).output().unwrap();
    let game: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&game["winner"], &game["moves"][0]["source"]), (&json!("left"), &json!("proof")));
}

#[test]
fn the_census() {
    let census = run("census point --points 4 --json").json();
    assert_eq!(
        (&census["graphs"], &census["rows"][2]),
        (&json!(32), &json!({ "routes": 2, "L": 2, "N": 0, "R": 0 }))
    );
    assert!(run("census point --points 6 --max-degree 3").out.starts_with("8,010 labelled graphs"));
    assert!(run("census point --points 5 --no-proof").out.contains("Not checked"));
    assert_eq!(
        [run("census point --points 9").status, run("census point --points 8 --timeout 0.01").status],
        [2, 3]
    );
}

#[cfg(unix)]
#[test]
fn a_session_of_the_protocol_and_an_interrupt() {
    let folder = tempfile::tempdir().unwrap();
    let script = r"printf 'genmove b\n# interrupt\nboardsize 2 2\r\n\n5 dfpn-solve-state w\nquit\nname\n' | bouton htp";
    let session = crate::support::shell(folder.path(), script);
    assert_eq!(session.status, 0);
    assert!(session.out.ends_with("\n\n= \n\n=5 white\n\n= \n\n"), "{}", session.out);
    assert!(session.err.contains("is a guess, since the work was interrupted"), "{}", session.err);
    assert!(session.err.contains("Proved and checked: with White to move, White wins."), "{}", session.err);
    let reply = crate::support::shell(folder.path(), "echo name | bouton htp --json").json();
    assert_eq!(reply, json!({ "id": null, "success": true, "response": "Bouton", "note": null }));
}

/// Left threatens to win at k6. The position is hard only if Right stops her there.
#[test]
fn a_limit_leaves_the_moves_that_are_proved() {
    let board = format!("{}/.^11/{}", [".^10x"; 5].join("/"), [".^9ox"; 5].join("/"));
    let stopped =
        run(&format!("solve hex {board} --first right --all-moves --memory 600K --threads 1 --json"));
    assert_eq!(stopped.status, 3, "{}{}", stopped.out, stopped.err);
    let answer = stopped.json();
    assert_eq!((&answer["unknown"], &answer["moves_checked"]), (&json!(true), &json!(true)));
    let moves = &answer["right_first"];
    assert_eq!((&moves["winner"], &moves["unknown_moves"]), (&json!(null), &json!(["k6"])));
    assert_eq!(moves["losing_moves"].as_array().unwrap().len(), 105);
}
