//! What the tests share.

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

/// The folder of outside ground truth, which is not part of the repository.
pub fn data() -> PathBuf {
    let beside = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    std::env::var_os("BOUTON_DATA").map_or(beside, PathBuf::from)
}

/// The rows of a table there; none if it is absent.
pub fn corpus(name: &str) -> Option<Vec<Vec<String>>> {
    let path = data().join(name);
    let text = std::fs::read_to_string(&path).inspect_err(|_| eprintln!("skipped: no {name}")).ok()?;
    Some(text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect())
}
