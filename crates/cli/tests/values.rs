//! `value`, `compare` and `repl`, as a script sees them.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

/// The exit status, standard output and standard error.
fn bouton(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bouton"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, error)
}

fn json(arguments: &[&str]) -> Value {
    let (status, out, error) = bouton(&[arguments, &["--json"]].concat(), "");
    assert_eq!(status, 0, "{error}");
    serde_json::from_str(&out).unwrap()
}

#[test]
fn value_prints_the_agreed_fields() {
    let answer = json(&["value", "-1/2", "+", "domineering", "2x2"]);
    let fields = ["value", "explicit", "outcome", "temperature", "mean"].map(|name| &answer[name]);
    assert_eq!(fields, ["{1/2|-3/2}", "{1/2|-3/2}", "N", "1", "-1/2"]);
    assert_eq!(answer["proof"]["checked"], true);
    assert_eq!(json(&["value", "*", "--no-proof"])["proof"], Value::Null);
}

#[test]
fn plain_output_says_what_was_not_checked() {
    let (_, out, _) = bouton(&["value", "Heat(*, 1)"], "");
    assert!(out.starts_with("Heat(*, 1) = +-1\n") && !out.contains("ot checked"), "{out}");
    let (_, out, _) = bouton(&["value", "Companion(^)", "--details"], "");
    assert!(out.contains("Not checked: the result of Companion"), "{out}");
    assert!(
        out.contains("atomic weight  1\nComputed from the value, and not checked:\n  incentives"),
        "{out}"
    );
    let (_, out, _) = bouton(&["value", "1", "--no-proof"], "");
    assert!(out.contains("not checked:\n  outcome"), "{out}");
    assert_eq!(bouton(&["value", "-1/2", "--tex"], "").1, "-\\frac{1}{2}\n");
}

#[test]
fn compare_gives_each_relation() {
    let relation = |[g, h]: [&str; 2]| json(&["compare", g, h])["relation"].clone();
    let pairs = [["-1/2", "0"], ["^", "0"], ["domineering 2x2", "+-1"], ["*", "^"]];
    assert_eq!(pairs.map(relation), ["<", ">", "=", "||"]);
}

#[test]
fn a_thermograph_is_written_only_with_an_answer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.svg");
    let draw = |game| bouton(&["value", game, "--thermograph", path.to_str().unwrap()], "").0;
    assert_eq!(draw("{3|1}"), 0);
    let picture = std::fs::read_to_string(&path).unwrap();
    assert!(picture.contains("mean 2, temperature 1"));
    assert_eq!([draw("{3|2|1}"), draw("18446744073709551615 + 1")], [2, 3]);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), picture);
}

#[test]
fn the_repl_keeps_variables_and_goes_on_after_a_mistake() {
    let (status, out, error) =
        bouton(&["repl"], "g = domineering 2x2\n{1|\nh := g + 1\n_ + h\nh ? 3\n:tex h\n:quit\n5\n");
    let lines: Vec<&str> = out.lines().collect();
    assert_eq!(lines[..4], ["g = +-1", "h = {2|0}", "2", "h  <  3"]);
    assert_eq!(lines[5..], ["\\{2\\mathrel{|}0\\}"]);
    assert!(error.contains("a game is missing"), "{error}");
    assert_eq!(status, 2);
}

#[test]
fn the_calculator_decides_each_relation() {
    let pairs = [["0", "^"], ["^<2>", "^<2>"], ["1", "{0|-1}"], ["*", "0"]];
    for (sign, truths) in [
        ("<", "tfff"),
        ("<=", "ttff"),
        ("==", "ftff"),
        ("!=", "tftt"),
        (">=", "fttf"),
        (">", "fftf"),
        ("<>", "ffft"),
        ("<|", "tfft"),
        ("|>", "fftt"),
    ] {
        for space in ["", " "] {
            let lines = pairs.map(|[g, h]| format!("{g}{space}{sign}{space}{h}\n")).concat();
            let (_, out, error) = bouton(&["repl"], &lines);
            let found: String = out.lines().step_by(2).map(|line| &line[..1]).collect();
            assert_eq!(found, truths, "{lines}{error}");
        }
    }
}

#[test]
fn properties_are_answered_and_labelled() {
    let lines =
        "g = domineering 2x3\ng.RightOptions\ng.SensibleLeftOptions\ng.Followers.Size\ng.OutcomeClass\n";
    let (_, out, _) = bouton(&["repl"], lines);
    let out = out.replace("\nComputed from the game, and not checked.", "!");
    assert_eq!(out, "g = {2|-1/2}\n[-1/2]!\n[2 by b1-b2]!\n6!\nN\n");
    let answer = json(&["value", "IsNumber(1/2)"]);
    assert_eq!((&answer["value"], &answer["derived"][0]), (&true.into(), &"value".into()));
    assert_eq!(bouton(&["value", "1 + IsNumber(1)"], "").0, 2);
}

#[test]
fn what_a_newcomer_may_have_meant_otherwise_is_spelt_out() {
    for (text, reading) in [("2^100", "`2 + ^100`"), ("3*5", "`3 * 5`"), ("col L.R", "only Left")] {
        assert!(bouton(&["value", text], "").2.contains(reading), "{text}");
    }
    let (_, out, error) = bouton(&["value", "3 * 5 + 1/2^3 + col x.o"], "");
    assert_eq!((out.lines().next().unwrap().rsplit(' ').next(), &*error), (Some("31/2^3"), ""));
}
