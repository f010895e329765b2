//! Seeded random games against the brute force.

use std::collections::{HashMap, HashSet};

use bouton::{Error, Limit, LoopyValue, Player, Settings, Solve, catalogue};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::{compare, try_value, value};
use crate::brute::loopy::Loopy;
use crate::support::{position, seeded};

fn cases(count: u32) -> std::ops::Range<u32> {
    0..seeded(count).cases
}

fn game(random: &mut Rng, largest: usize) -> Loopy {
    let size = random.usize(2..=largest);
    Loopy::random(random, size, false)
}

/// No option of the start is dominated or reversible.
fn assert_simplest(stopper: &Loopy, case: &str) {
    let order = stopper.order(stopper, true);
    for (at, player) in iproduct!(0..stopper.0.len(), 0..2) {
        let prefers = |g: usize, h: usize| if player == 0 { order[g][h] } else { order[h][g] };
        let options = &stopper.0[at][player];
        assert!(options.iter().permutations(2).all(|pair| !prefers(*pair[0], *pair[1])), "{case}");
        let mut replies = options.iter().flat_map(|&option| &stopper.0[option][1 - player]);
        assert!(replies.all(|&reply| !prefers(at, reply)), "{case}");
    }
}

/// What is printed reads back as the game's sides, and fares as the game does in sums.
fn confirm(game: &Loopy, found: &LoopyValue, random: &mut Rng) {
    let case = format!("{} = {found}", game.text());
    assert_eq!(Player::BOTH.map(|starter| found.winner(starter)), game.winners(), "{case}");
    for (side, is_onside) in [(found.onside(), true), (found.offside(), false)] {
        let side = side.unwrap();
        let stopper = Loopy::read(side);
        assert!(stopper.is_stopper(), "{case}");
        assert_eq!(game.relation(&stopper, is_onside), "=", "{case}");
        // A number before `Tiny` is read as a sum.
        if !side.contains("iny") {
            assert_simplest(&stopper, &case);
        }
    }
    let whole = Loopy::read(found.explicit());
    for _ in 0..4 {
        let beside = self::game(random, 4);
        assert_eq!(
            game.plus(&beside).winners(),
            whole.plus(&beside).winners(),
            "{case} beside {}",
            beside.text()
        );
    }
    assert_eq!(value(&found.to_string()).to_string(), found.to_string(), "{case}");
}

#[test]
fn sides() {
    let mut random = Rng::with_seed(21);
    let mut values = HashSet::new();
    let mut sided = 0;
    for _ in cases(400) {
        let game = game(&mut random, 9);
        match try_value(&game.text()) {
            Ok(found) => {
                confirm(&game, &found, &mut random);
                sided += usize::from(!found.is_stopper());
                values.insert(found.to_string());
            }
            Err(Error::Unknown(Limit::Sides)) => println!("no sides: {}", game.text()),
            Err(error) => panic!("{}: {error}", game.text()),
        }
    }
    assert!(values.len() > 80 && sided > 40, "{} values, {sided} with two sides", values.len());
}

#[test]
fn sums_and_games_inside_braces() {
    let mut random = Rng::with_seed(22);
    for _ in cases(60) {
        let [g, h, k] = [4, 4, 3].map(|largest| game(&mut random, largest));
        let sum = format!("{} - {} + {}", g.text(), h.text(), k.text());
        confirm(&g.plus(&h.negative()).plus(&k), &value(&sum), &mut random);
        let nested = format!("{{{} + {}, pass | {}}}", g.text(), h.text(), k.text());
        confirm(&Loopy::read(&nested), &value(&nested), &mut random);
    }
}

#[test]
fn comparisons() {
    let mut random = Rng::with_seed(23);
    let mut counts = HashMap::new();
    for round in cases(300) {
        let [g, h, k] = [6, 5, 3].map(|largest| game(&mut random, largest));
        let (g, text) = match round % 3 {
            0 => (g.plus(&k), format!("{} + {}", g.text(), k.text())),
            _ => (g.clone(), g.text()),
        };
        let found = compare(&text, &h.text());
        let sides = [true, false].map(|is_onside| g.relation(&h, is_onside));
        assert_eq!(found.side_relations(), Some(sides), "{text} and {}", h.text());
        let whole = match sides {
            ["=", other] | [other, "="] => other,
            [onside, offside] if onside == offside => onside,
            _ => "||",
        };
        assert_eq!(found.relation(), whole, "{text} and {}", h.text());
        *counts.entry(whole).or_insert(0) += 1;
        // The greater game is no worse for Left in any sum.
        let score = |winner: Option<Player>| winner.map_or(1, |winner| 2 - 2 * winner as u8);
        let [ours, theirs] = [&g, &h].map(|game| game.plus(&k).winners().map(score));
        assert!(!matches!(whole, ">" | "=") || ours[0] >= theirs[0] && ours[1] >= theirs[1], "{text}");
    }
    assert!(counts.len() == 4 && counts.values().all(|&count| count > 5), "{counts:?}");
}

#[test]
fn smiths_values() {
    let mut random = Rng::with_seed(24);
    let mut values = HashSet::new();
    for round in cases(200) {
        let [g, h] = [8, 4].map(|size| Loopy::random(&mut random, size, true));
        let heap = random.usize(..4);
        let (game, text) = match round % 3 {
            0 => (g.clone(), g.text()),
            1 => (g.plus(&Loopy::heap(heap)), format!("{} + nim {heap}", g.text())),
            _ => (g.plus(&h), format!("{} - {}", g.text(), h.text())),
        };
        let found = value(&text);
        assert_eq!(found.smith().unwrap().to_string(), game.smith(), "{text}");
        assert_eq!(Player::BOTH.map(|starter| found.winner(starter)), game.winners(), "{text}");
        if round % 3 == 0 && found.onside().is_some() {
            confirm(&game, &found, &mut random);
        }
        values.insert(game.smith());
    }
    assert!(values.len() > 10, "{values:?}");
}

/// The solver and the checker must agree on the positions of every game, and on the order of its moves.
#[test]
fn every_game_of_the_catalogue_beside_a_cycle() {
    let mut count = 0;
    for entry in catalogue::GAMES {
        let text = format!("{} {}", entry.name, entry.examples[0]);
        let game = position(&text);
        if game.has_goal() || game.is_misere() {
            assert!(matches!(try_value(&format!("{text} + over")), Err(Error::Input(_))), "{text}");
            continue;
        }
        for cycle in ["upon", "a{0,a|0,a}"] {
            let sum = format!("{cycle} - {text}");
            let found = value(&sum);
            assert_eq!(
                Player::BOTH.map(|starter| found.winner(starter)),
                Loopy::read(&sum).winners(),
                "{sum}"
            );
        }
        count += 1;
    }
    assert!(count > 15);
}

#[test]
fn who_wins() {
    let mut random = Rng::with_seed(25);
    for _ in cases(150) {
        let [g, h] = [6, 4].map(|largest| game(&mut random, largest));
        let text = format!("{} - {}", g.text(), h.text());
        let answer = Solve::new(&position(&text)).run(&Settings::new());
        let answer = answer.unwrap_or_else(|error| panic!("{text}: {error}"));
        let winners = Player::BOTH.map(|starter| answer.verdict(starter).unwrap().winner());
        assert_eq!(winners, g.plus(&h.negative()).winners(), "{text}");
    }
}
