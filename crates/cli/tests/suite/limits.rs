//! The limits and Ctrl-C, where the library cannot count. A fault here shows as a test that never ends.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::{command, run, shell};

#[test]
fn the_time_limit_holds_while_a_file_is_read_or_written() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(shell(folder.path(), "mkfifo pipe.txt").status, 0);
    for line in ["solve clobber @pipe.txt", "value 1 --proof pipe.txt", "arena pipe.txt"] {
        let run = shell(folder.path(), &format!("bouton {line} --timeout 0.2 --json"));
        assert_eq!(run.status, 3, "{line}");
        assert_eq!(run.json()["reason"], "the time limit was reached");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_limit_holds_while_a_file_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let run = shell(folder.path(), "yes 'left a -> b' | bouton arena - --memory 1M --json");
    assert_eq!(run.status, 3);
    assert_eq!(run.json()["reason"], "the memory limit was reached");
}

#[cfg(target_os = "linux")]
#[test]
fn only_the_threads_that_fit_are_used() {
    let folder = tempfile::tempdir().unwrap();
    let batch = "ulimit -v 1000000; yes 'clobber 3x3' | head -50 | bouton solve --threads 8";
    let run = shell(folder.path(), batch);
    assert_eq!((run.status, run.out.lines().count()), (0, 50), "{}", run.err);
    assert_eq!(shell(folder.path(), "ulimit -v 1000000; bouton solve clobber 4x4 --threads 8").status, 0);
}

#[test]
fn an_interrupted_batch_is_unknown() {
    let folder = tempfile::tempdir().unwrap();
    let mut batch = command(folder.path(), "solve");
    let mut child = batch.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"nim 1\nclobber 8x8\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().contains("nim 1"));
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));
    for line in lines {
        assert!(serde_json::from_str::<serde_json::Value>(&line.unwrap()).is_ok());
    }
}

#[test]
fn an_operation_that_is_taken_as_given_is_named() {
    for line in ["solve 1:1", "strategy 1:1", "turns 1:1"] {
        assert!(run(line).out.contains("Not checked: the result of OrdinalSum"), "{line}");
        assert_eq!(run(&format!("{line} --json")).json()["unchecked_operations"][0], "OrdinalSum", "{line}");
    }
    assert!(!run("solve 1").out.contains("Not checked"));
    assert!(!run("value 1:1").out.contains("Not checked"));
}
