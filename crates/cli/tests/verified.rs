//! `bouton verify` and `--verify`. The tests that are ignored need `bouton-verified`, and `./test lean` runs them.

#![cfg(unix)]

#[path = "suite/support.rs"]
mod support;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use bouton::{Error, Settings};
use support::{Run, run, run_in, shell};

/// The golden proofs that are beyond the verified checker, and the game or step that it names.
const UNCOVERED: &[(&str, &str)] = &[
    ("arena-reach", "`reach`"),
    ("fusion", "`green-hackenbush`"),
    ("hex-large", "more than 128 cells"),
    ("hex-pairing", "`pairing`"),
    ("isomorphism", "`snort`"),
    ("loopy-compare", "`loopy-graph`"),
    ("loopy-graph", "`loopy-graph`"),
    ("loopy-sides", "`loopy-graph`"),
    ("loopy-smith", "`loopy-graph`"),
    ("marked-graph", "a game graph with a goal"),
    ("misere-unequal", "`not equal to"),
    ("misere-value", "`canonical form"),
    ("node-kayles", "`node-kayles`"),
    ("owned-arena", "an arena with owners"),
    ("owned-arena-avoid", "an arena with owners"),
    ("recurs", "`subtraction 1|"),
    ("saltus", "`subtraction 1|"),
    ("window", "`subtraction 1|"),
];

/// The verified checker uses exact values where the other finds these too weak, and is not given figures.
const ESTIMATES: [&str; 3] = ["is too low to decide the game", "is not all-small", " figure"];

fn golden() -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../check/tests/golden/format-1");
    let mut files: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

fn uncovered(path: &Path) -> Option<&'static str> {
    UNCOVERED.iter().find(|(name, _)| path.file_stem().unwrap() == *name).map(|(_, named)| *named)
}

fn covered() -> Vec<PathBuf> {
    golden().into_iter().filter(|path| uncovered(path).is_none()).collect()
}

fn verify(proof: &[u8]) -> Result<bouton::Verified, Error> {
    bouton::verify(proof, &Settings::new())
}

/// Runs `bouton` with a shell script in the place of the verified checker, beside an empty file `p`.
fn with_script(script: &str, arguments: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p"), "").unwrap();
    fs::write(folder.path().join("source"), format!("#!/bin/sh\n{script}\n")).unwrap();
    fs::set_permissions(folder.path().join("source"), fs::Permissions::from_mode(0o755)).unwrap();
    // A file that another thread's child still holds open for writing cannot be run, so a copy is.
    shell(folder.path(), &format!("cp source script; export BOUTON_VERIFIED=script; bouton {arguments}"))
}

#[test]
fn a_missing_checker_gives_the_command_that_builds_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p"), "").unwrap();
    for setting in ["unset BOUTON_VERIFIED; PATH=/nowhere", "export BOUTON_VERIFIED=nothing"] {
        for command in ["verify p", "solve domineering 11x11 --verify"] {
            let missing = shell(folder.path(), &format!("{setting}; bouton {command}"));
            assert_eq!(missing.status, 2, "{}", missing.err);
            assert!(missing.err.contains("`lake build`"), "{}", missing.err);
        }
    }
}

#[test]
fn only_the_status_and_the_words_together_are_a_verdict() {
    let cases = [
        ("printf 'verified\\na claim\\n'", 0),
        ("true", 3),
        ("printf 'verified\\na claim\\n'; exit 1", 3),
        ("printf 'verified\\na claim\\n'; kill -SEGV $$", 3),
        ("echo 'rejected: no' >&2; exit 1", 1),
        ("echo 'INTERNAL PANIC: out of memory' >&2; exit 1", 3),
        ("echo 'not verified: a step' >&2; exit 3", 3),
    ];
    for (script, status) in cases {
        let stored = with_script(script, "verify p --json");
        assert_eq!(stored.status, status, "{script}");
        assert_eq!(stored.json()["verified"], status == 0, "{script}");
        let solved = with_script(script, "solve nim 1 2 --verify --json");
        assert_eq!(solved.status, status, "{script}");
        assert_eq!(solved.json()["proof"]["verified"] == true, status == 0, "{script}");
    }
}

#[test]
fn figures_are_left_out_and_the_answer_says_so() {
    let answer =
        with_script("echo verified; grep -a -c -e ^figure -e ^claim", "value 1 --verify --json").json();
    assert_eq!(
        (&answer["proof"]["statement"], &answer["proof"]["unverified_figures"]),
        (&"1".into(), &6.into())
    );
    let plain = with_script("cat >/dev/null; printf 'verified\\na claim\\n'", "value 1 --verify");
    assert!(plain.out.contains("Not verified: 6 figures"), "{}", plain.out);
}

#[test]
fn the_checker_is_held_to_the_limits() {
    let slow = with_script("exec sleep 1000", "verify p --timeout 0.1");
    assert_eq!((slow.status, slow.out.contains("time limit")), (3, true), "{}", slow.out);
    if cfg!(target_os = "linux") {
        let large = with_script("exec tail /dev/zero", "verify p --memory 20M --timeout 5");
        assert_eq!((large.status, large.out.contains("memory limit")), (3, true), "{}", large.out);
    }
}

#[test]
fn there_is_nothing_to_verify_without_a_proof() {
    assert_eq!(run("solve nim 1 --verify --no-proof").status, 2);
    assert_eq!(with_script("true", "census memory --positions 1 --targets 1 --verify").status, 2);
    assert_eq!(with_script("true", "verify absent").status, 2);
}

#[test]
#[ignore = "needs bouton-verified"]
fn golden_proofs_verify_or_name_the_step_that_is_not_covered() {
    for path in golden() {
        let verified =
            run_in(path.parent().unwrap(), &format!("verify {} --json", path.file_name().unwrap().display()));
        let object = verified.json();
        if let Some(named) = uncovered(&path) {
            assert_eq!(verified.status, 3, "{path:?}");
            assert!(object["reason"].as_str().unwrap().contains(named), "{path:?}: {object}");
            continue;
        }
        assert_eq!(verified.status, 0, "{path:?}: {object}");
        for claim in bouton::check(&fs::read(&path).unwrap()[..]).unwrap().claims() {
            assert!(
                object["statement"].as_str().unwrap().contains(claim),
                "{path:?} lacks {claim}: {object}"
            );
        }
    }
}

#[test]
#[ignore = "needs bouton-verified"]
fn fresh_proofs_verify() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("hub.arena"), "left hub -> a, b\nright a -> hub\nright b -> hub\n").unwrap();
    let commands = [
        "solve domineering 5x5 --all-moves",
        "solve clobber 3x3 --misere",
        "value domineering 3x4",
        "sequence octal 0.6 --to 3000",
        "sequence dawsons-chess --to 300",
        "solve kayles 1000000000000000000001 + subtraction 1,3,4 100",
        "solve grundy 9 --misere --all-moves",
        "quotient kayles",
        "quotient grundy --to 17",
        "quotient notakto 3x3",
        "quotient nim --to 8",
        "solve kayles 1000000000000000000001 33 --misere",
        "solve kayles 30 + kayles 21 --misere --all-moves",
        "value wythoff 20 31",
        "solve wythoff 1000000 2000000",
        "solve geography petersen from 0 --all-moves",
        "solve hex 5x5 --all-moves",
        "solve point A-1,1-2,2-B,A-3,3-4,4-B,1-4",
        "solve hex 6x6 --checkpoint parts --part-time 0.001",
        "solve bridgit 6",
        "solve tic-tac-toe --all-moves",
        "solve connect 4 4x5",
        "solve breakthrough 4x3",
        "solve maker-breaker a,b/b,c",
        "solve notakto 3x3 + notakto 2 2x2 --all-moves",
        "value toppling-dominoes xogxxo",
        "solve dodgem 3x3 --all-moves",
        "arena hub.arena --win inf(a)&inf(b)",
        "census point --points 4",
    ];
    for command in commands {
        let solved = run_in(folder.path(), &format!("{command} --verify --json"));
        assert_eq!(solved.json()["proof"]["verified"], true, "{command}: {}", solved.out);
    }
    let piped = shell(folder.path(), "bouton solve hex 3x3 --proof p >/dev/null && bouton verify - <p");
    assert_eq!(piped.out, "verified\nposition hex 3x3\nleft starts, left wins\nright starts, right wins\n");
    assert_eq!(shell(folder.path(), "gzip p && bouton verify p.gz").out, piped.out);
}

#[test]
#[ignore = "needs bouton-verified"]
fn a_proof_that_is_cut_off_or_goes_on_is_rejected() {
    for path in covered() {
        let proof = fs::read(&path).unwrap();
        let longer = [&proof[..], b"end"].concat();
        for damaged in [&proof[..20], &proof[..proof.len() / 2], &proof[..proof.len() - 2], &longer] {
            let verdict = verify(damaged);
            assert!(
                matches!(verdict, Err(Error::Rejected(_))),
                "{path:?}, {} bytes: {verdict:?}",
                damaged.len()
            );
        }
    }
}

#[test]
#[ignore = "needs bouton-verified"]
fn a_true_proof_of_the_opposite_claim_is_rejected() {
    let mut forged = 0;
    for path in covered().iter().filter(|path| path.extension().unwrap() == "txt") {
        let proof = fs::read_to_string(path).unwrap();
        for (truth, lie) in
            [(", left wins", ", right wins"), (", right wins", ", left wins"), (", draw", ", left wins")]
        {
            if let Some(at) = proof.rfind(truth) {
                let verdict = verify([&proof[..at], lie, &proof[at + truth.len()..]].concat().as_bytes());
                assert!(matches!(verdict, Err(Error::Rejected(_))), "{path:?}, {lie}: {verdict:?}");
                forged += 1;
            }
        }
    }
    assert!(forged > 10);
}

/// The proof with one word, or in the binary form one byte, changed to another of its own or to a neighbour.
fn mutant(proof: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    if proof[0] == 0 {
        let mut bytes = proof.to_vec();
        let at = random.usize(..bytes.len());
        let others =
            [bytes[at].wrapping_add(1), bytes[at].wrapping_sub(1), bytes[random.usize(..bytes.len())]];
        bytes[at] = random.choice(others).unwrap();
        return bytes;
    }
    let mut words: Vec<String> =
        str::from_utf8(proof).unwrap().split_inclusive([' ', '\n']).map(String::from).collect();
    let at = random.usize(..words.len());
    let word = words[at].trim_end();
    let other = match word.parse::<u64>() {
        Ok(number) if random.bool() => (number + 1).to_string(),
        Ok(number) => number.saturating_sub(1).to_string(),
        Err(_) => words[random.usize(..words.len())].trim_end().into(),
    };
    words[at] = other + &words[at][word.len()..];
    words.concat().into_bytes()
}

/// A proof without the figures of its first head, which the verified checker is not given.
fn without_figures(proof: &[u8]) -> Vec<u8> {
    let mut is_head = true;
    let lines = proof.split_inclusive(|&byte| byte == b'\n').filter(|line| {
        is_head &= line.trim_ascii() != b"steps";
        !(is_head && line.starts_with(b"figure "))
    });
    lines.flatten().copied().collect()
}

/// Whether a file has rules of its own under two names. The verified checker cites a part by its rules, and not by their name.
fn renames_rules(proof: &[u8]) -> bool {
    let lines = proof.split(|&byte| byte == b'\n');
    let mut names =
        lines.filter_map(|line| line.strip_prefix(b"ruleset @")?.split(|&byte| byte == b' ').next());
    names.next().is_some_and(|first| names.any(|name| name != first))
}

/// Fails unless the two checkers give each named proof the same verdict, and give both verdicts to some.
fn assert_agreement(proofs: impl Iterator<Item = (String, Vec<u8>)>) {
    let mut faults = Vec::new();
    let mut accepted = 0;
    let mut rejected = 0;
    for (name, proof) in proofs {
        let proof = without_figures(&proof);
        match (bouton::check(&proof[..]), verify(&proof)) {
            (Ok(_), Ok(_)) => accepted += 1,
            (Err(_), Err(Error::Rejected(_))) => rejected += 1,
            (_, Err(Error::Uncovered(why))) if !why.contains("no verdict") => {}
            (Err(why), Ok(_)) if ESTIMATES.iter().any(|estimate| why.to_string().contains(estimate)) => {}
            (Err(why), Ok(_)) if why.to_string().contains("no accepted part") && renames_rules(&proof) => {}
            (checked, verified) => faults.push(format!("{name}: {:?}, {:?}", checked.err(), verified.err())),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(accepted > 0 && rejected > 0, "{accepted} accepted, {rejected} rejected");
}

/// `BOUTON_MUTANTS` sets how many there are of each proof.
#[test]
#[ignore = "needs bouton-verified"]
fn the_two_checkers_agree_on_mutants() {
    let count = std::env::var("BOUTON_MUTANTS").map_or(20, |count| count.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    let mut mutants = Vec::new();
    for path in covered() {
        let proof = fs::read(&path).unwrap();
        for _ in 0..count {
            let mutant = mutant(&proof, &mut random);
            let at = proof.iter().zip(&mutant).take_while(|(old, new)| old == new).count();
            let around = &mutant[at.saturating_sub(30)..mutant.len().min(at + 30)];
            mutants.push((
                format!("{} at {}", path.file_name().unwrap().display(), around.escape_ascii()),
                mutant,
            ));
        }
    }
    assert_agreement(mutants.into_iter());
}

/// `BOUTON_SAMPLES` names the folder in which the library's tests of forgery left what they tried.
#[test]
#[ignore = "needs bouton-verified"]
fn the_two_checkers_agree_on_forgeries() {
    let folder =
        PathBuf::from(std::env::var_os("BOUTON_SAMPLES").expect("`./test lean` sets BOUTON_SAMPLES"));
    let files =
        ["accepted", "rejected"].into_iter().flat_map(|verdict| fs::read_dir(folder.join(verdict)).unwrap());
    let paths = files.map(|entry| entry.unwrap().path());
    assert_agreement(paths.map(|path| (path.display().to_string(), fs::read(path).unwrap())));
}

#[test]
#[ignore = "needs bouton-verified"]
fn the_two_checkers_agree_on_what_a_head_may_show() {
    let graph = |name: &str| {
        format!(
            "position game-graph @g {name}\nplay normal\nclaim left starts, right wins\nruleset game-graph @g {name}:"
        )
    };
    let heads = [
        graph("a"),
        graph("a+b"),
        graph("f('+)')"),
        graph("f(+"),
        graph("a\u{202e}"),
        graph("a").replace("position game-graph @g a", "position 0"),
        "position 0\nplay normal\nclaim value 0 of 0\nlemmas values".into(),
    ];
    let proof = |head: String| {
        let argument = if head.contains("claim value") { "values" } else { "replies 0" };
        let proof = format!("bouton-proof 1\n{head}\nsteps\n1 prove {argument}\nend");
        (head, proof.into_bytes())
    };
    assert_agreement(heads.into_iter().map(proof));
}
