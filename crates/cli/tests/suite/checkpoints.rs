//! `--checkpoint`, with real kills and a disk that takes no more.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use crate::support::{command, run_in};

const SOLVE: &str =
    "solve clobber 4x4 --first right --checkpoint kept --part-time 0 --proof whole --threads 1 --json";

fn finished(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder.join("kept")).into_iter().flatten().map(|file| file.unwrap().file_name());
    names.map(|name| name.into_string().unwrap()).filter(|name| name.ends_with(".proof")).collect()
}

fn ends_well(folder: &Path) {
    let before = finished(folder).len();
    let answer = run_in(folder, SOLVE).json();
    assert_eq!(answer["checkpoint"], serde_json::json!({ "resumed": before, "damaged": 0 }));
    let plain = run_in(folder, "solve clobber 4x4 --first right --json").json();
    assert_eq!(answer["right_first"]["winner"], plain["right_first"]["winner"]);
    let report = run_in(folder, "check whole --json").json();
    assert_eq!((&report["position"], &report["parts"]), (&answer["position"], &answer["proof"]["parts"]));
}

#[test]
fn a_killed_solve_loses_no_finished_part() {
    let folder = tempfile::tempdir().unwrap();
    let mut kills = 0;
    for more in [0, 1, 2, 3, 5] {
        let before = finished(folder.path());
        let mut child = command(folder.path(), SOLVE).stdout(Stdio::null()).spawn().unwrap();
        while finished(folder.path()).len() < before.len() + more && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(200));
        }
        child.kill().unwrap();
        kills += usize::from(!child.wait().unwrap().success());
        let after = finished(folder.path());
        assert!(before.iter().all(|name| after.contains(name)));
    }
    assert!(kills >= 2);
    ends_well(folder.path());
}

/// A limit on the size of files stands in for a full disk: small parts fit, and then something does not.
#[cfg(unix)]
#[test]
fn a_full_disk_is_unknown_and_the_same_command_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {SOLVE}");
    let mut limited = std::process::Command::new("sh");
    let output =
        limited.args(["-c", &script, env!("CARGO_BIN_EXE_bouton")]).current_dir(&folder).output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&output.stdout).contains("the disk is full"));
    assert!(!folder.path().join("whole").exists());
    ends_well(folder.path());
}
