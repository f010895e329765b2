//! `bouton sequence`.

use serde_json::{Value, json};

use crate::support::{run, run_in};

#[test]
fn json_holds_the_values_and_the_period() {
    let answer = run("sequence subtraction 1,2 --to 7 --json").json();
    assert_eq!((&answer["values"], &answer["last"]), (&json!([0, 1, 2, 0, 1, 2, 0, 1]), &json!(1)));
    assert_eq!(answer["period"], json!({ "start": 0, "length": 3, "proved": true }));
    assert_eq!(answer["proof"]["checked"], true);
    let summary = run("sequence 0.6 --to 2^8 --json --summary --no-proof").json();
    assert!(summary.get("values").is_none() && summary["period"].is_null() && summary["proof"].is_null());
    assert_eq!(run("sequence wythoff --to 1 --json").json()["values"], json!([[0, 1], [1, 2]]));
}

#[test]
fn it_writes_files_and_a_proof() {
    let folder = tempfile::tempdir().unwrap();
    let written = run_in(folder.path(), "sequence kayles --to 200 -o b002186.txt -o k.svg --proof k.proof");
    assert!(written.out.contains("Period 12 from heap 71: proved"), "{}", written.err);
    assert!(std::fs::read_to_string(folder.path().join("b002186.txt")).unwrap().ends_with("\n200 1\n"));
    assert_eq!(run_in(folder.path(), "check k.proof --json").json()["claims"][0], "period 12 from 71");
}

#[test]
fn a_sweep_gives_a_line_for_each_code_in_order() {
    let sweep = run("sequence octal 0.7? 0.07 --to 200 --json --summary");
    let lines: Vec<Value> = sweep.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (lines.len(), &lines[0]["rule"], &lines[8]["period"]["length"]),
        (9, &json!("octal 0.7"), &json!(34))
    );
}

#[test]
fn bad_input_and_limits() {
    for arguments in ["octal 0.9", "subtraction", "0.6 --to 1e15", "kayles --to 1e30", "wythoff --to 5000"] {
        let refused = run(&format!("sequence {arguments}"));
        assert_eq!((refused.status, &*refused.out), (2, ""), "{arguments}");
    }
    assert_eq!(run("sequence 0.6 --to 1e8 --timeout 0.05").status, 3);
}
