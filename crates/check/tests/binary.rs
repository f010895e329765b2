//! The checker as a program of its own.

use std::process::{Child, ChildStdin, Command, Stdio};

fn run(arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bouton-check"));
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden/format-1");
    let output = command.current_dir(folder).args(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn exit_statuses_and_verdicts() {
    let (status, text) = run(&["nim.bin"]);
    assert!(status == 0 && text.starts_with("accepted\nposition  nim 7 11 13\n"), "{text}");
    assert_eq!(run(&["--part", "nim.txt", "clobber.bin"]).0, 0);

    let (status, text) = run(&["--json", "../../../Cargo.toml"]);
    let json: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert_eq!((status, &json["accepted"]), (1, &false.into()));
    assert!(json["reason"].as_str().unwrap().contains("not a Bouton proof"));
    assert_eq!(run(&["--part", "../../../Cargo.toml", "nim.bin"]).0, 1);

    for arguments in [&["missing"][..], &[], &["nim.bin", "--quickly"], &["."]] {
        assert_eq!(run(arguments), (2, String::new()));
        let (status, text) = run(&[arguments, &["--json"]].concat());
        let json: serde_json::Value = serde_json::from_str(&text).unwrap();
        assert!(status == 2 && json["error"].is_string() && json["accepted"] == false, "{text}");
    }
}

#[test]
fn a_limit_gives_status_3() {
    for limit in [["--timeout", "0"], ["--memory", "100"]] {
        let (status, text) = run(&[limit[0], limit[1], "clobber.bin"]);
        assert!(status == 3 && text.starts_with("unknown: ") && text.contains(limit[0]), "{text}");
        let (status, text) = run(&["--json", &limit.join("="), "clobber.bin"]);
        assert!(status == 3 && text.contains("\"unknown\": true"), "{text}");
        assert_eq!(run(&[limit[0], "much", "clobber.bin"]).0, 2);
    }
    assert_eq!(run(&["--timeout", "600s", "--memory", "1.5GiB", "clobber.bin"]).0, 0);
}

#[test]
fn the_game_of_another_file() {
    assert_eq!(run(&["--game", "clobber.txt", "clobber.bin"]).0, 0);
    assert_eq!(run(&["--game", "nim.bin", "clobber.bin"]).0, 1);
    assert_eq!(run(&["--game", "missing", "clobber.bin"]).0, 2);
    assert_eq!(run(&["--game", "../../../Cargo.toml", "clobber.bin"]).0, 2);
}

/// A checker that reads from a pipe, which the test keeps open.
fn waiting(arguments: &[&str]) -> (Child, ChildStdin) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bouton-check"));
    let mut child = command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    let input = child.stdin.take().unwrap();
    (child, input)
}

#[test]
fn the_time_limit_holds_while_reading_waits() {
    let (mut child, _input) = waiting(&["--timeout", "0.2", "-"]);
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_status_3() {
    let (mut child, mut input) = waiting(&["-"]);
    // More than a pipe holds, so the checker is reading by the time that this returns.
    std::io::Write::write_all(&mut input, &vec![b'\n'; 1 << 21]).unwrap();
    let signal = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn the_heads_of_parts_count_against_the_memory() {
    let path = format!("{}/large-head.txt", env!("CARGO_TARGET_TMPDIR"));
    let game = "link 100x100 between a1 b1";
    let head = format!("position {game} with a1-b1:blue\nplay normal\nclaim left starts, winning moves none");
    std::fs::write(&path, format!("bouton-proof 1\n{head}\nruleset {game}\nsteps\n1 prove replies 0\nend"))
        .unwrap();
    let with_parts =
        |count| run(&[["--part", &path].repeat(count), vec!["--memory", "16M", &path]].concat()).0;
    assert_eq!([with_parts(1), with_parts(60)], [0, 3]);
}
