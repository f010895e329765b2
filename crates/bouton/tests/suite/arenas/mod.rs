//! Arenas, parity games, synthesis, and rules under which play repeats.

mod named;
mod owned;
mod parity;
mod repeating;
mod strategies;
mod synthesis;

use bouton::{Arena, ArenaAnswer, Settings, SolveArena};

const HUB: &str = "left hub -> a, b\nright a -> hub\nright b -> hub";

fn question(text: &str) -> SolveArena {
    SolveArena::new(text.parse::<Arena>().unwrap_or_else(|error| panic!("{text}: {error}")))
}

fn solve(text: &str, condition: &str) -> ArenaAnswer {
    let answer = question(text).win(condition).and_then(|question| question.run(&Settings::new()));
    answer.unwrap_or_else(|error| panic!("{text}\n{condition}: {error}"))
}

#[track_caller]
fn fails<T: std::fmt::Debug, E: ToString>(result: Result<T, E>, reason: &str) {
    let error = result.map_err(|error| error.to_string()).expect_err(reason);
    assert!(error.contains(reason), "expected `{reason}` in: {error}");
}
