//! The positions that every question is tested on. A new row of the catalogue joins them by itself.

use bouton::catalogue::GAMES;
use bouton::{Answer, Plan, Play, Player, Position, Settings, Solve};
use fastrand::Rng;

use super::{own, position};
use crate::brute::minimax::move_names;

/// Each example of each row of the catalogue.
pub fn built_in() -> Vec<Position> {
    let mut positions = Vec::new();
    for game in GAMES {
        assert!(!game.examples.is_empty(), "{} has no example", game.name);
        positions.extend(game.examples.iter().map(|example| position(&format!("{} {example}", game.name))));
    }
    positions
}

/// Those, and the games of one's own.
pub fn examples() -> Vec<Position> {
    [built_in(), own::examples()].concat()
}

/// Whether the last move decides, so that the game has sums, values and misère play.
pub fn has_sums(position: &Position) -> bool {
    position.negative().is_ok()
}

/// Whether the game can be solved in parts. One that cannot must say so.
pub fn has_parts(position: &Position) -> bool {
    match Plan::new(&Solve::new(position), &Settings::new()) {
        Ok(_) => true,
        Err(error) if error.to_string().contains("solved in one piece") => false,
        Err(error) => panic!("{position}: {error}"),
    }
}

/// The values of `misere` that the game allows.
pub fn conventions(position: &Position) -> &'static [bool] {
    if has_sums(position) { &[false, true] } else { &[false] }
}

/// What some random moves leave. Either player may make each.
pub fn after_moves(start: &Position, moves: usize, random: &mut Rng) -> Position {
    let mut position = start.clone();
    for _ in 0..moves {
        let mut game = Play::new(position, Player::BOTH[random.usize(..2)], false);
        if let Some(name) = random.choice(move_names(&game).unwrap()) {
            game.play(&name).unwrap();
        }
        position = game.position().clone();
    }
    position
}

/// Each position, and what one, two and three random moves leave of it.
pub fn with_followers(positions: &[Position], random: &mut Rng) -> Vec<Position> {
    let mut all = Vec::new();
    for position in positions {
        all.extend((0..4).map(|moves| after_moves(position, moves, random)));
    }
    all
}

/// For each example that has sums, a small sum or difference of what is left of it and of another game.
pub fn sums(random: &mut Rng) -> Vec<Position> {
    let mut games = examples();
    games.retain(has_sums);
    let written = ["nim 2", "nim 9", "{1|-1}", "^*", "-1/2", "*"].map(position);
    let mut sums = Vec::new();
    for game in &games {
        let first = after_moves(game, 1, random);
        let second = match random.usize(..3) {
            0 => random.choice(&written).unwrap().clone(),
            1 => after_moves(game, 2, random),
            _ => after_moves(random.choice(&games).unwrap(), 2, random),
        };
        let second = if random.bool() { second.negative().unwrap() } else { second };
        sums.push(first.plus(&second).unwrap());
    }
    sums
}

/// Works through a plan as a cluster would, in a random order and splitting at random.
pub fn in_parts(question: &Solve, settings: &Settings, random: &mut Rng) -> Answer {
    let mut plan = Plan::new(question, settings).unwrap();
    while let Some(name) = random.choice(plan.wanted(4).unwrap()) {
        let split = name.matches('.').count() < random.usize(0..4) && plan.take(&name, None).is_ok();
        if !split {
            plan.take(&name, question.part(&name, settings).unwrap().as_deref()).unwrap();
        }
    }
    plan.finish().unwrap()
}
