//! `check`: its limits, and the game that a proof must be about.

use std::fs;

use crate::support::run_in;

#[test]
fn a_proof_is_held_to_the_game_in_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    for (name, text) in [
        ("path", "snort P3\n"),
        ("path-misere", "snort P3\nplay misere\n"),
        ("listed", "geography @edges.csv from a\n"),
        ("edges.csv", "source,target\nb,c\na,b\n"),
        ("one.pg", "0 2 0 0,1;\n1 1 1 0;\n"),
        ("two.pg", "0 4 0 0,1;\n1 1 1 0;\n"),
        ("one.arena", "# a comment\nleft a -> b\nright b -> a\n"),
        ("two.arena", "both a -> b\nright b -> a\n"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for (question, own, other) in [
        ("solve snort 2-1,1-0", "path", "path-misere"),
        ("solve snort 2-1,1-0 --misere", "path-misere", "path"),
        ("solve geography a-b,b-c from a", "listed", "path"),
        ("arena one.pg", "one.pg", "two.pg"),
        ("arena one.arena --win inf(a)", "one.arena", "two.arena"),
    ] {
        assert_eq!(run(&format!("{question} --proof p")).status, 0);
        let held = run(&format!("check --json --game {own} p"));
        assert_eq!(held.status, 0, "{question}: {}", held.out);
        assert_eq!(held.json()["digest"], run("check --json p").json()["digest"]);
        let refused = run(&format!("check --game {other} p"));
        assert!(refused.status == 1 && refused.out.contains("another game"), "{question}: {}", refused.out);
    }
    assert_eq!(run("check --game edges.csv p").status, 2);
}

#[test]
fn a_costly_proof_ends_at_a_limit() {
    let folder = tempfile::tempdir().unwrap();
    let switches: Vec<String> = (0..24).map(|power| format!("{{{0}|-{0}}}", 1 << power)).collect();
    let head = format!("bouton-proof 1\nposition {}\nplay normal\n", switches.join(" + "));
    let proof = head + "claim left starts, left wins\nlemmas values\nsteps\n1 prove values\nend";
    fs::write(folder.path().join("p"), proof).unwrap();
    for (limit, word) in [("--timeout 0.1", "time"), ("--memory 2M", "memory")] {
        let run = run_in(folder.path(), &format!("check p --json {limit}"));
        assert!(run.status == 3 && run.json()["unknown"] == true && run.out.contains(word), "{}", run.out);
    }
}
