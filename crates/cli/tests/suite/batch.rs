//! Positions on standard input, and `bouton test`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;

use serde_json::Value;

use crate::support::{command, run, run_in};

/// The exit status and the lines of JSON.
fn piped_in(folder: &Path, arguments: &str, input: &[u8]) -> (i32, Vec<Value>) {
    fs::write(folder.join("input"), input).unwrap();
    let output =
        command(folder, arguments).stdin(fs::File::open(folder.join("input")).unwrap()).output().unwrap();
    let lines = output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap());
    (output.status.code().unwrap(), lines.collect())
}

fn piped(arguments: &str, input: &[u8]) -> (i32, Vec<Value>) {
    piped_in(tempfile::tempdir().unwrap().path(), arguments, input)
}

fn column(lines: &[Value], field: &str) -> String {
    lines.iter().map(|line| line[field].to_string().replace('"', "")).collect::<Vec<_>>().join(" ")
}

#[test]
fn answers_keep_the_order_of_the_input() {
    let heaps = (0..200).map(|size| format!("nim {} 3\n", size % 7));
    let input: String = std::iter::once("clobber 3x4\n".into()).chain(heaps).collect();
    let (status, lines) = piped("solve --threads 4", input.as_bytes());
    assert_eq!((status, lines.len()), (0, 201));
    for (index, line) in lines.iter().enumerate().skip(1) {
        assert_eq!(line["line"], index + 1);
        assert_eq!(line["outcome"], if (index - 1) % 7 == 3 { "P" } else { "N" });
        assert_eq!(line["proof"]["checked"], true);
    }
}

#[test]
fn a_bad_line_is_reported_and_the_rest_go_on() {
    let (status, lines) = piped("value -", b"domineering 3x3\nnogo xo\n\xff\xfe\n1/2 + 1/4");
    assert_eq!((status, &column(&lines, "value")[..]), (2, "+-1 null null 3/4"));
    assert!(lines[1]["error"].as_str().unwrap().contains("no liberty") && lines[1]["input"] == "nogo xo");
    let (status, lines) = piped("solve --memory 1M --first left", b"clobber 8x8\nnim 1\n");
    assert_eq!((status, &column(&lines, "unknown")[..]), (3, "true null"));
    assert_eq!(lines[1]["left_first"]["winner"], "left");
    assert_eq!(piped("solve --timeout 0", b"clobber 8x8\nchess\n").0, 2);
    assert_eq!((piped("solve", b"").0, piped("solve -", b"").0), (2, 0));
}

#[test]
fn lists_as_people_save_them() {
    let text = "\u{feff}# heaps\r\n NIM 1 1 \r\n\r\n\"snort a-b,b-c\"\rnim 2 // one heap\n// done";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [text.as_bytes(), &utf16] {
        let (status, lines) = piped("solve", input);
        assert_eq!(
            (status, &column(&lines, "line")[..], &column(&lines, "outcome")[..]),
            (0, "2 4 5", "P N N")
        );
    }
}

#[test]
fn each_line_is_answered_before_the_next_is_written() {
    let mut child =
        command(Path::new("."), "solve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for (position, outcome) in [("*", "\"N\""), ("nim 2 2", "\"P\"")] {
        writeln!(input, "{position}").unwrap();
        assert!(output.next().unwrap().unwrap().contains(outcome));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn lines_share_tables_but_not_proofs() {
    let folder = tempfile::tempdir().unwrap();
    let (_, lines) = piped_in(folder.path(), "solve --threads 1 --proof kept", b"nogo 1x12\n\nnogo 12x1\n");
    assert!(lines[0]["nodes"] != 0 && lines[1]["nodes"] == 0);
    assert_eq!(run_in(folder.path(), "check kept/3.proof --json").json()["position"], "nogo 12x1");
    assert_eq!(piped("solve --no-proof", b"nim 1").1[0]["proof"], Value::Null);
}

#[test]
fn test_files_pass_fail_and_name_what_they_skip() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("more")).unwrap();
    fs::write(folder.path().join("good.test"), "{version 1.7}\n[clobber] XO {B win}\n[chess] (2 0) {W}")
        .unwrap();
    fs::write(folder.path().join("more/bad.test"), "[nogo] .. {B loss}").unwrap();
    let good = run_in(folder.path(), "test good.test");
    assert_eq!(good.status, 0);
    assert!(
        good.out.contains("1 passed, 0 failed, 1 skipped") && good.out.contains("[chess]"),
        "{}",
        good.out
    );
    let all = run_in(folder.path(), "test . --json");
    let report = all.json();
    assert_eq!(
        (all.status, &column(report["cases"].as_array().unwrap(), "result")[..]),
        (1, "passed skipped failed")
    );
    assert!(report["failed"] == 1 && report["cases"][2]["found"] == "win");
    assert_eq!(run("test absent.test").status, 2);
    assert_eq!(run("test .").status, 2);
}

#[test]
fn graphs_on_standard_input() {
    let piped = |input: &str| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("in"), input).unwrap();
        let mut command = crate::support::command(folder.path(), "solve link @- between 0 1 --json");
        let output = command.stdin(std::fs::File::open(folder.path().join("in")).unwrap()).output().unwrap();
        let outcome =
            |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap()["outcome"].to_string();
        String::from_utf8(output.stdout).unwrap().lines().map(outcome).collect::<String>().replace('"', "")
    };
    assert_eq!(piped(">>graph6<<B?\nBw\r\nC~\n"), "RNL");
    assert_eq!(piped("0 1\n1 0\n"), "L");
}
