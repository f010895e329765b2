//! Pinned commands, which show that a change to the code changed no search, proof, JSON or picture.
//!
//! Each line of `pins.tsv` is a command and what it gave on one thread: the nodes, the steps, and digests of the
//! proof, of the JSON without its times, of the drawing in the terminal, and of each picture. After a change that is
//! meant to move them, run this test with `BOUTON_PINS=write`, and read the difference. `BOUTON_PINNED` names
//! another program to run, such as an earlier build.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use sha2::{Digest, Sha256};

const HEADING: &str = "command\tnodes\tsteps\tproof\tjson\tterminal\tpictures";

/// The files that the commands name.
const FILES: &[(&str, &str)] = &[
    (
        "push.rules",
        "name push\nleft xo. -> .xo any-direction\nright ox. -> .ox any-direction\nboth xx -> x#\n",
    ),
    ("slide.rules", "name slide\nleft T. -> .T\nleft .T -> T.\nright .F -> F.\nright F. -> .F\n"),
    ("paint.rules", "name paint\nleft . -> x\nleft . -> y\nright .. -> oo\nright xy -> ..\n"),
    ("eat.rules", "name eat\nleft xo -> #x\nright ox -> #o\nboth . -> #\n"),
    ("avoid.rules", "name avoid\nleft . -> x\nright . -> o\nleft loses xx\nright loses oo\nstuck draws\n"),
    ("game.pg", "parity 3;\n0 2 0 1,2;\n1 3 1 0,3;\n2 4 1 2,0;\n3 1 0 3,1;\n"),
    ("hub.arena", "left hub -> a, b\nright a -> hub\nright b -> hub\n"),
];

fn digest(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..4].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Drops the times, and the sentences on how files were read.
fn drop_times(json: &mut Value) {
    if let Value::Object(fields) = json {
        fields.retain(|name, _| !name.ends_with("seconds") && name != "read");
        fields.values_mut().for_each(drop_times);
    }
}

/// The flag that writes a command's pictures and tables, and their endings.
fn pictures(words: &[&str]) -> (&'static str, &'static [&'static str]) {
    match words[0] {
        "solve" => ("--output", &["svg", "tikz", "dot"]),
        "strategy" => ("--output", &["svg", "dot", "csv"]),
        "turns" | "sequence" => ("--output", &["svg", "csv"]),
        "arena" => ("--output", &["svg", "dot", "csv"]),
        "value" => ("--thermograph", &["svg"]),
        _ => ("", &[]),
    }
}

fn run(folder: &Path, words: &[&str], flags: &[&str]) -> String {
    let program = std::env::var("BOUTON_PINNED").unwrap_or(env!("CARGO_BIN_EXE_bouton").into());
    let mut command = Command::new(program);
    let output =
        command.current_dir(folder).args(words).args(["--threads", "1"]).args(flags).output().unwrap();
    assert!(output.status.success(), "{words:?} {flags:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The line of the table for a command.
fn pin(folder: &Path, command: &str) -> String {
    let words: Vec<&str> = command.split(' ').collect();
    let (flag, endings) = pictures(&words);
    let mut flags = vec!["--json", "--proof", "proof"];
    if !endings.is_empty() {
        flags.extend([flag, "picture.svg"]);
    }
    let mut json: Value = serde_json::from_str(&run(folder, &words, &flags)).unwrap();
    drop_times(&mut json);
    let proof = digest(&fs::read(folder.join("proof")).unwrap());

    let mut printed = String::new();
    let mut drawn = Vec::new();
    for ending in endings {
        let file = format!("picture.{ending}");
        printed = run(folder, &words, &[flag, &file]);
        drawn.push(digest(&fs::read(folder.join(file)).unwrap()));
    }
    let diagram: String = printed.lines().filter(|line| line.starts_with("  ")).collect();

    format!(
        "{command}\t{}\t{}\t{proof}\t{}\t{}\t{}",
        json["nodes"],
        json["proof"]["steps"],
        digest(json.to_string().as_bytes()),
        digest(diagram.as_bytes()),
        if drawn.is_empty() { "none".into() } else { drawn.join(" ") },
    )
}

#[test]
fn commands_give_what_is_pinned() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in FILES {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pins/pins.tsv");
    let table = fs::read_to_string(&path).unwrap();
    let pinned: Vec<&str> = table.lines().skip(1).collect();
    let found: Vec<String> =
        pinned.iter().map(|line| pin(folder.path(), line.split('\t').next().unwrap())).collect();
    if std::env::var("BOUTON_PINS").is_ok_and(|mode| mode == "write") {
        return fs::write(path, format!("{HEADING}\n{}\n", found.join("\n"))).unwrap();
    }
    let mut moved = String::new();
    for (old, new) in pinned.iter().zip(&found).filter(|(old, new)| old != new) {
        moved += &format!("- {old}\n+ {new}\n");
    }
    assert!(moved.is_empty(), "{HEADING}\n{moved}");
}
