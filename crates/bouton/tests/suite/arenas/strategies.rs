//! The checker accepts a made-up strategy exactly if brute force says that it wins.

use bouton::{Arena, Error, Settings};
use fastrand::Rng;
use itertools::Itertools;

use super::fails;
use crate::brute::arenas::{self as brute, Small, favours, members, parity_game};

const PLAYERS: [&str; 2] = ["left", "right"];

#[test]
fn made_up_solutions_of_parity_games() {
    let mut random = Rng::with_seed(7);
    let mut verdicts = [0; 2];
    for round in 0..6000 {
        let count = 2 + round % 8;
        let (game, priorities, text) = parity_game(&mut random, count);
        // Mostly the true regions, so that the cycles decide.
        let truth = game.won_with_memory(&|set| set != 0 && favours(&priorities, set) == 0);
        let left = truth ^ u32::from(round % 5 == 0) << random.usize(..count);
        let mut fixed = game.clone();
        let mut solution = String::new();
        let mut is_right = true;
        for (vertex, moves) in fixed.moves.iter_mut().enumerate() {
            let winner = usize::from(left >> vertex & 1 == 0);
            let inside =
                moves.iter().copied().filter(|to| left >> to & 1 == left >> vertex & 1).collect_vec();
            let chosen =
                random.choice(inside).or(moves.first().copied()).filter(|_| game.owners[vertex] == winner);
            chosen.into_iter().for_each(|to| *moves = vec![to]);
            solution += &format!("{vertex} {winner} {};\n", chosen.iter().join(""));
        }
        for (player, region) in [left, ((1 << count) - 1) & !left].into_iter().enumerate() {
            is_right &= region & !fixed.surely_won(player, |set| favours(&priorities, set) == player) == 0;
        }
        let result =
            text.parse::<Arena>().unwrap().check_solution(solution.as_bytes(), "made up", &Settings::new());
        assert!(
            matches!((&result, is_right), (Ok(_), true) | (Err(Error::Rejected(_)), false)),
            "{text}{solution}{result:?}"
        );
        verdicts[usize::from(is_right)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

/// Right has all the choices, so the claim that Left wins everywhere is about every cycle.
#[test]
fn one_bad_cycle_among_many_priorities_is_found() {
    let mut random = Rng::with_seed(8);
    let mut verdicts = [0; 2];
    for _ in 0..2000 {
        let count = random.usize(5..60);
        let priorities =
            (0..count).map(|_| 2 * random.usize(..count) + usize::from(random.usize(..4) == 0)).collect_vec();
        let mut moves = (0..count).map(|_| vec![random.usize(..count), random.usize(..count)]).collect_vec();
        let is_top = |moves: &[Vec<usize>], top: usize| {
            let mut seen = vec![false; count];
            let mut pending = moves[top].clone();
            while let Some(to) = pending.pop() {
                if priorities[to] <= priorities[top] && !std::mem::replace(&mut seen[to], true) {
                    pending.extend(&moves[to]);
                }
            }
            seen[top]
        };
        // Mend all the bad cycles, or all but those of one vertex.
        let spared = random.usize(..count);
        let highest = priorities.iter().position_max().unwrap();
        for top in (0..count).filter(|&top| priorities[top] % 2 == 1 && top != spared) {
            if is_top(&moves, top) {
                moves[top] = vec![highest];
            }
        }
        let is_right = !(0..count).any(|top| priorities[top] % 2 == 1 && is_top(&moves, top));
        let text =
            (0..count).map(|v| format!("{v} {} 1 {};\n", priorities[v], moves[v].iter().join(","))).join("");
        let solution = (0..count).map(|vertex| format!("{vertex} 0;")).join("");
        let result =
            text.parse::<Arena>().unwrap().check_solution(solution.as_bytes(), "all", &Settings::new());
        assert_eq!(result.is_ok(), is_right, "{text}");
        verdicts[usize::from(is_right)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

/// A proof that the player wins from every turn by the moves that `fixed` leaves her, with rows for those of `region`.
fn claim(game: &Small, fixed: &Small, player: usize, region: u32, condition: &str) -> String {
    let row = |turn: usize| members(region).position(|it| it == turn).map_or(99, |row| row + 1);
    let claims = members(region).map(|turn| {
        format!("claim {} starts at p{}, {} wins\n", PLAYERS[turn % 2], turn / 2, PLAYERS[player])
    });
    let list = |turn: usize| {
        let names = game.moves[turn].iter().map(|to| format!("p{}", to / 2)).join(",");
        if names.is_empty() { names } else { format!("{} -> {names}", PLAYERS[turn % 2]) }
    };
    let arena = (0..game.moves.len() / 2)
        .map(|position| format!("at p{position} {} {}\n", list(2 * position), list(2 * position + 1)));
    let steps = members(region).map(|turn| {
        let next = fixed.moves[turn].iter().map(|&to| row(to)).join(" ");
        match game.moves[turn].iter().position(|to| fixed.moves[turn] == [*to]).filter(|_| turn % 2 == player)
        {
            Some(index) => format!("{} wins {index} {next}\n", row(turn)),
            None => format!("{} loses {} {next}\n", row(turn), fixed.moves[turn].len()),
        }
    });
    let [claims, arena, steps]: [String; 3] = [claims.collect(), arena.collect(), steps.collect()];
    format!(
        "bouton-proof 1\nposition arena\nplay normal\n{claims}endless {condition}\n{arena}steps\n{steps}end"
    )
}

#[test]
fn made_up_strategies_in_arenas() {
    let mut random = Rng::with_seed(9);
    let mut verdicts = [0; 2];
    for round in 0..4000 {
        let positions = 2 + round % 3;
        let player = round / 3 % 2;
        let game = Small::arena(&mut random, positions);
        let (text, wins) = brute::condition(&mut random, positions);
        let fixed = random.choice(game.strategies(player).collect_vec()).unwrap();
        // From here she is never stuck, so only the condition can fail her.
        let region = fixed.surely_won(player, |_| true);
        if region != 0 {
            let is_right =
                fixed.surely_won(player, |turns| wins[brute::positions(turns)] == (player == 0)) == region;
            let proof = claim(&game, &fixed, player, region, &text);
            let result = bouton::check(proof.as_bytes());
            assert_eq!(result.is_ok(), is_right, "{proof}");
            result.is_err().then(|| fails(result, "play can go on for ever"));
            verdicts[usize::from(is_right)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
}

#[test]
fn solution_files_that_do_not_fit_their_game() {
    let check = |solution: &str| {
        let arena: Arena = "10 2 0 10,20;\n20 1 1 20;".parse().unwrap();
        arena.check_solution(solution.as_bytes(), "sol", &Settings::new())
    };
    check("paritysol 20;\r\n20 1 20;\r\n10 0 10;\r\n").unwrap();
    for (solution, reason) in [
        ("10 0 10;", "does not solve vertex 20"),
        ("10 0 10;\n10 0 10;", "line 2: vertex 10 is solved twice"),
        ("11 0 10;", "vertex 11 is not in the game"),
        ("10 0;", "has no move"),
        ("20 1 10;", "not one of its successors"),
        ("10 0 20; 20 1 20;", "from vertex 10 to 20"),
        ("10 1; 20 1 20;", "right does not win the cycle 10 -> 10"),
    ] {
        assert!(matches!(check(solution), Err(Error::Rejected(_))));
        fails(check(solution), reason);
    }
    assert!(matches!(check("10 2;"), Err(Error::Input(_))));
}
