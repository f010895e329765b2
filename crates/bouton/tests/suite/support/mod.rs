//! What the tests share.

pub mod generate;
pub mod own;
pub mod table;

use std::io::Write;
use std::path::PathBuf;

use bouton::{Answer, Position, Settings, Solve};
use proptest::test_runner::{Config, RngSeed};

/// Seeded property tests. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make them longer or different.
pub fn seeded(cases: u32) -> Config {
    let set = |name| std::env::var_os(name).is_some();
    let default = Config::default();
    Config {
        cases: if set("PROPTEST_CASES") { default.cases } else { cases },
        rng_seed: if set("PROPTEST_RNG_SEED") { default.rng_seed } else { RngSeed::Fixed(1901) },
        failure_persistence: None,
        ..default
    }
}

pub fn position(text: &str) -> Position {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The checked answer under normal play.
pub fn solve(text: &str) -> Answer {
    Solve::new(&position(text)).run(&Settings::new()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

pub fn outcome(text: &str) -> String {
    solve(text).outcome().unwrap().to_string()
}

/// Says that the running test lacks something and so checks nothing. Where `CI` is set, that is a failure.
pub fn skip(missing: &str) {
    assert!(std::env::var_os("CI").is_none(), "CI is set, and {missing} is missing");
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    // The harness hides what `eprintln!` writes when a test passes, but not this.
    std::io::stderr().write_all(format!("\nSKIPPED {test}: {missing} is missing\n").as_bytes()).unwrap();
}

/// A file or folder of outside ground truth, which is not part of the repository. If it is absent the test is skipped.
pub fn data(name: &str) -> Option<PathBuf> {
    let beside = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    let path = std::env::var_os("BOUTON_DATA").map_or(beside, PathBuf::from).join(name);
    if !path.exists() {
        skip(&format!("{name} (in the folder that BOUTON_DATA names)"));
        return None;
    }
    Some(path)
}

/// The rows of a table there, of which there is at least one.
pub fn corpus(name: &str) -> Option<Vec<Vec<String>>> {
    let text = std::fs::read_to_string(data(name)?).unwrap();
    assert!(text.lines().count() > 1, "{name} has no rows");
    Some(text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect())
}
