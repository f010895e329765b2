//! How many attempts are made, and which.

use fastrand::Rng;

fn setting(name: &str, default: u64) -> u64 {
    match std::env::var(name) {
        Ok(text) => text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")),
        Err(_) => default,
    }
}

pub fn random() -> Rng {
    Rng::with_seed(setting("BOUTON_SEED", 1901))
}

pub fn rounds(usual: u64) -> std::ops::Range<u64> {
    0..usual * setting("BOUTON_FORGERY", 1)
}
