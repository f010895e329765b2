//! Proofs that users have stored must be accepted for ever. Files in `golden/` are added, never changed.

use std::fs;
use std::path::PathBuf;

use bouton_check::{check, show};

/// Each golden proof, in the text form and in the binary form.
fn golden() -> Vec<(PathBuf, String, Vec<u8>)> {
    let formats = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden")).unwrap();
    let paths = formats
        .flat_map(|format| fs::read_dir(format.unwrap().path()).unwrap())
        .map(|file| file.unwrap().path());
    let texts = paths.filter(|path| path.extension().is_some_and(|end| end == "txt"));
    let read = |path: PathBuf| {
        (path.clone(), fs::read_to_string(&path).unwrap(), fs::read(path.with_extension("bin")).unwrap())
    };
    let proofs: Vec<_> = texts.map(read).collect();
    assert!(proofs.len() >= 8);
    proofs
}

#[test]
fn both_forms_are_accepted_with_the_claims_of_their_heads() {
    for (path, text, binary) in golden() {
        let top = text.rsplit("\nnext\n\n").next().unwrap();
        let claims: Vec<&str> = top.lines().filter_map(|line| line.strip_prefix("claim ")).collect();
        for proof in [text.as_bytes(), &binary] {
            let report = check(proof).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            assert_eq!(report.claims(), claims);
            let json: serde_json::Value = serde_json::from_str(&report.to_json()).unwrap();
            assert_eq!(
                Some(format!("position {}", json["position"].as_str().unwrap()).as_str()),
                top.lines().nth(1)
            );
        }
    }
}

#[test]
fn both_forms_show_as_the_text() {
    for (path, text, binary) in golden() {
        for proof in [text.as_bytes(), &binary] {
            let mut shown = Vec::new();
            show(proof, &mut shown).unwrap();
            assert_eq!(String::from_utf8(shown).unwrap(), text, "{}", path.display());
        }
    }
}

#[test]
fn a_proof_cut_off_anywhere_is_rejected() {
    for (path, text, binary) in golden() {
        for proof in [text.trim_end().as_bytes(), &binary] {
            for length in (0..proof.len()).rev().step_by(1 + proof.len() / 200) {
                assert!(check(&proof[..length]).is_err(), "{} cut to {length} bytes", path.display());
            }
        }
    }
}
