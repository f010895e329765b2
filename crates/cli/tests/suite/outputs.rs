//! No output destroys an input, another output, or what a stream holds.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::{run_in, shell};

#[test]
fn an_input_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path();
    fs::write(path.join("g.txt"), "xoxo\n").unwrap();
    fs::write(path.join("g.svg"), "xoxo\n").unwrap();
    fs::write(path.join("my.rules"), "left x. -> .x\nright .o -> o.\n").unwrap();
    symlink("g.txt", path.join("link.txt")).unwrap();
    fs::hard_link(path.join("g.txt"), path.join("hard.txt")).unwrap();
    for line in [
        "bouton value clobber @g.txt --proof g.txt",
        "bouton value clobber @g.txt --proof ./link.txt",
        "bouton value clobber @hard.txt --proof g.txt",
        "bouton value clobber @g.svg --thermograph g.svg",
        "bouton solve clobber @g.svg -o g.svg",
        "bouton solve nim 1 + clobber @g.txt --proof g.txt",
        "bouton solve @my.rules x..o --proof my.rules",
        "bouton strategy clobber @g.svg -o g.svg",
        "bouton turns 'nim 1' 'clobber @g.svg' -o g.svg",
        "bouton compare 0 'clobber @g.txt' --proof g.txt",
        "bouton arena - --proof g.txt < g.txt",
        "echo 'clobber @g.txt' | bouton repl --proof g.txt",
        "echo ':draw g.svg clobber @g.svg' | bouton repl",
    ] {
        let run = shell(path, line);
        assert_eq!(run.status, 2, "{line}");
        assert!(run.err.contains("would be lost"), "{line}: {}", run.err);
        assert_eq!(fs::read_to_string(path.join("g.txt")).unwrap(), "xoxo\n");
        assert_eq!(fs::read_to_string(path.join("g.svg")).unwrap(), "xoxo\n");
    }
}

#[test]
fn a_batch_writes_over_nothing_but_proofs() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("1.txt"), "nim 1\n").unwrap();
    let run = shell(folder.path(), "bouton solve --proof . --proof-format text < 1.txt");
    assert_eq!(run.status, 2);
    assert_eq!(fs::read_to_string(folder.path().join("1.txt")).unwrap(), "nim 1\n");
    for _ in 0..2 {
        assert_eq!(shell(folder.path(), "bouton solve --proof proofs < 1.txt").status, 0);
    }
}

#[test]
fn two_outputs_cannot_share_a_file() {
    let folder = tempfile::tempdir().unwrap();
    for line in [
        "solve nim 1 -o a.svg --proof ./a.svg",
        "value 1 --thermograph a.svg --proof a.svg",
        "sequence kayles -o a.csv -o a.csv",
        "sequence wythoff -o a.csv --proof a.csv",
    ] {
        let run = run_in(folder.path(), line);
        assert!(run.status == 2 && run.err.contains("two outputs"), "{line}: {}", run.err);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_stream_keeps_what_it_holds() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("log"), "earlier\n").unwrap();
    assert_eq!(shell(folder.path(), "bouton solve nim 1 --proof log >> log").status, 2);
    let run = shell(folder.path(), "bouton solve nim 1 --proof /dev/stdout --proof-format text >> log");
    assert_eq!(run.status, 0);
    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    assert!(
        log.starts_with("earlier\n") && log.contains("position nim 1") && log.contains("Outcome N"),
        "{log}"
    );
}

#[test]
fn a_private_file_stays_private() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("p.txt");
    fs::write(&file, "").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    assert_eq!(run_in(folder.path(), "solve nim 1 --proof p.txt").status, 0);
    let written = fs::metadata(&file).unwrap();
    assert!(written.len() > 0);
    assert_eq!(written.permissions().mode() & 0o777, 0o600);
}
