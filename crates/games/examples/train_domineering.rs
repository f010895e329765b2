//! Trains the weights that steer the search of large Domineering boards.
//!
//!     cargo run --release -p bouton-games --example train_domineering -- ROUNDS FILE [--afresh]
//!
//! It goes on from the built-in weights, or with `--afresh` starts from random ones. To use the result, put it in place of
//! `src/boards/domineering/learned/weights.bin`.

use std::error::Error;

use bouton_core::base::on_deep_stack;
use bouton_games::boards::domineering::train;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (rounds, file, afresh) = match &arguments[..] {
        [rounds, file] => (rounds, file, false),
        [rounds, file, flag] if flag == "--afresh" => (rounds, file, true),
        _ => return Err("usage: train_domineering ROUNDS FILE [--afresh]".into()),
    };
    let rounds = rounds.parse()?;
    let watch = |round, error| eprintln!("round {round} of {rounds}: mean error {error:.2}");
    let weights = on_deep_stack(true, || Ok(train(rounds, afresh, watch)?))?;
    Ok(std::fs::write(file, weights)?)
}
