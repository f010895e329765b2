//! `solve`, `check` and `show`.

use std::fs;

use serde_json::json;

use crate::support::{run, run_in};

#[test]
fn the_main_job() {
    let solved = run("solve domineering 8x8");
    assert_eq!((solved.status, solved.err.as_str()), (0, ""));
    for line in [
        "    8 . . . . . . . .",
        "Outcome N",
        "If Left starts, Left wins by ",
        "the independent checker verified it",
    ] {
        assert!(solved.out.contains(line), "{}", solved.out);
    }
}

#[test]
fn json_fields() {
    let both = run("solve domineering 3x3 --all-moves --json").json();
    assert_eq!(both["outcome"], "N");
    assert_eq!(both["left_first"]["winning_moves"], json!(["b1-b2", "b2-b3"]));
    assert_eq!(both["proof"]["checked"], true);
    assert!(both["nodes"].is_u64() && both["seconds"].is_f64() && both["proof"]["steps"].is_u64());

    let one = run("solve --json --first right nim 1 1 --no-proof --threads 1").json();
    assert_eq!(one["right_first"], json!({ "winner": "left", "move": null }));
    assert!(one["outcome"].is_null() && one["proof"].is_null() && one.get("left_first").is_none());
    assert_eq!(run("solve nim 1 1 --misere --json").json()["outcome"], "N");
    assert_eq!(run("solve -domineering 3x4 --json").json()["outcome"], "L");
    assert_eq!(run("solve domineering 3x4 - domineering 3x4 --json").json()["outcome"], "P");
}

#[test]
fn an_unchecked_answer_says_so() {
    assert!(run("solve nim 3 --no-proof").out.contains("Not checked"));
}

#[test]
fn keeping_showing_and_checking_a_proof() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| run_in(folder.path(), arguments);
    let solved = run("solve clobber 3x3 --proof p --json").json();
    assert_eq!(solved["proof"]["bytes"], fs::metadata(folder.path().join("p")).unwrap().len());
    run("solve clobber 3x3 --proof q --proof-format text");
    let text = fs::read_to_string(folder.path().join("q")).unwrap();
    assert!(
        text.starts_with("bouton-proof 1\nposition clobber 3x3\nplay normal\nclaim left starts, left wins\n")
    );
    assert_eq!(run("show p").out, text);

    let checked = run("check p --json");
    assert_eq!((checked.status, &checked.json()["accepted"]), (0, &json!(true)));
    assert_eq!(checked.json()["moves"][0], solved["left_first"]["move"]);

    fs::write(folder.path().join("q"), text.replace("left starts, left", "left starts, right")).unwrap();
    let forged = run("check q --json");
    assert_eq!((forged.status, &forged.json()["accepted"]), (1, &json!(false)));
    assert!(run("check q").out.starts_with("rejected: line "));
    assert_eq!(run("check missing").status, 2);
}

#[test]
fn rules_and_boards_from_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my.rules"), "left ./. -> #/#\nright .. -> ##\n").unwrap();
    fs::write(folder.path().join("board"), "\u{feff}// three by four\r\n. . . .\r\n....\r\n\r\n.... \r\n")
        .unwrap();
    for position in ["@my.rules 3x4", "@my.rules @board", "domineering @board"] {
        assert_eq!(run_in(folder.path(), &format!("solve {position} --json")).json()["outcome"], "R");
    }
}

#[test]
fn bad_input_has_status_2() {
    for (arguments, message) in [
        ("solve clober 3x3", "did you mean `clobber`?"),
        ("solve hub.arena", "`bouton arena FILE`"),
        ("solve nim 3+nim 2", "spaces around `+`"),
        ("solve bridgit 2 --checkpoint never-made", "in one piece"),
        ("sequence kayles 200", "`--to 200`"),
        ("solve nim 3 --memory lots", "such as 500M"),
        ("solve nim 3 --timeout -1", "seconds"),
        ("solve nim 3 --threads 0", "--threads"),
        ("solve nim 3 --first up", "`left` or `right`"),
        ("solve nim 3 --no-proof --proof p", "cannot be used with"),
        ("solve clobber 8x8 --proof no/such/folder", "cannot write"),
    ] {
        let failed = run(arguments);
        assert!(failed.status == 2 && failed.err.contains(message), "{arguments}: {}", failed.err);
    }
}

#[test]
fn limits_end_with_unknown_and_keep_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p"), "old").unwrap();
    for limit in ["--timeout 0.05", "--memory 2M"] {
        let stopped = run_in(folder.path(), &format!("solve clobber 8x8 --proof p {limit}"));
        assert!(stopped.status == 3 && stopped.out.contains("unknown"), "{}", stopped.out);
        assert_eq!(fs::read_to_string(folder.path().join("p")).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
    assert_eq!(run("solve clobber 8x8 --timeout 0 --json").json()["unknown"], true);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_with_unknown_and_no_file() {
    use std::io::Read;
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let mut command = crate::support::command(folder.path(), "solve clobber 8x8 --proof p --timeout 60");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    // The board is drawn once the handler is in place.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    assert!(
        Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status().unwrap().success()
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&output.stdout).contains("unknown: the work was interrupted"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn output_draws_the_position_under_its_verdicts() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| crate::support::run_in(folder.path(), arguments);
    assert_eq!(run("solve domineering 2x2 --output board.svg").status, 0);
    let picture = std::fs::read_to_string(folder.path().join("board.svg")).unwrap();
    assert!(picture.contains("If Left starts, Left wins by a1-a2."), "{picture}");
    let refused = run("solve domineering 2x2 --output board.png");
    assert!(refused.status == 2 && refused.out.is_empty() && refused.err.contains(".svg"));
}
