//! The checker as a program of its own.

use std::process::Command;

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
    }
}
