//! The lemmas about placing games, tried on true and false claims alike. Whatever the checker accepts must be true.

use std::collections::BTreeMap;

use bouton::{Player, ProofFormat, Settings, Solve};
use fastrand::Rng;

use super::{position, random};
use crate::brute::patterns::{Board, Interpreter, Turn, spell};

type Winners = Vec<(Turn, Option<Player>)>;

fn head(rules: &str, (board, mover): &Turn, claim: &str) -> String {
    let size = format!("{}x{}", board.len(), board[0].len());
    format!(
        "bouton-proof 1\nposition @r {}/\nplay normal\nclaim {} starts, {claim}\nruleset @r {size}\nrules {}\n\
         lemmas pairs follow-up erdos-selfridge live-sets\nsteps\n",
        spell(board),
        Player::BOTH[*mover],
        rules.replace('\n', ", ")
    )
}

/// A claim that a player wins, or wins or draws, and whether it is true of a turn with this winner.
fn claim(player: Player, or_draws: bool, winner: Option<Player>) -> (String, bool) {
    let text = format!("{player} wins{}", if or_draws { " or draws" } else { "" });
    (text, winner.map_or(or_draws, |winner| winner == player))
}

/// Random placing games, each with the winner of every turn that play reaches.
fn games(random: &mut Rng) -> Vec<(String, Winners)> {
    let solved = |(rules, start): (String, Board)| {
        let winners = Interpreter::new(&rules).solve(&[(start.clone(), 0), (start, 1)], 700)?;
        Some((rules, winners.into_iter().collect()))
    };
    (0..random::cases(40)).filter_map(|_| solved(random::placing(random))).collect()
}

#[test]
fn no_end_proves_a_false_claim() {
    let mut random = Rng::with_seed(1973);
    let mut accepted = BTreeMap::new();
    for (rules, turns) in games(&mut random) {
        for _ in 0..200 {
            let (turn, winner) = &turns[random.usize(..turns.len())];
            let (claim, is_true) = claim(Player::BOTH[random.usize(..2)], random.bool(), *winner);
            let symbols = turn.0.concat();
            let mut cells: Vec<String> = (0..symbols.len())
                .filter(|&cell| symbols[cell] == '.')
                .map(|cell| cell.to_string())
                .collect();
            random.shuffle(&mut cells);
            cells.truncate(2 * random.usize(..3));
            for end in ["pairs", "follow-up", "potential", "stuck"] {
                let has_witness = matches!(end, "pairs" | "follow-up");
                let witness =
                    if has_witness { format!("{} {}", cells.len(), cells.join(" ")) } else { String::new() };
                let proof = format!("{}1 prove {end} {witness}\nend", head(&rules, turn, &claim));
                if bouton::check(proof.as_bytes()).is_ok() {
                    assert!(is_true, "{proof}");
                    *accepted.entry(end).or_insert(0) += 1;
                }
            }
        }
    }
    assert!(accepted.len() == 4 && accepted.values().all(|&count| count > 50), "{accepted:?}");
}

#[test]
fn no_fact_about_another_board_proves_a_false_claim() {
    let mut random = Rng::with_seed(1988);
    let mut accepted = 0;
    for (rules, turns) in games(&mut random) {
        for _ in 0..6 {
            let ((known, mover), winner) = &turns[random.usize(..turns.len())];
            let player = winner.unwrap_or(Player::BOTH[random.usize(..2)]);
            let opening = position(&rules, &spell(known));
            let settings = Settings::new().proof(Some(ProofFormat::Text));
            let answer = Solve::new(&opening).first(Player::BOTH[*mover]).run(&settings).unwrap();
            let part = String::from_utf8(answer.proof().unwrap().bytes().to_vec()).unwrap();
            let part = part.trim_end().strip_suffix("end").unwrap();
            let step = format!(
                "1 {}{} 1 {}@r#1 {} part",
                if winner.is_none() { "holds-" } else { "" },
                if player as usize == *mover { "first" } else { "second" },
                if player == Player::Left { '+' } else { '-' },
                spell(known)
            );
            for _ in 0..30 {
                let (turn, its_winner) = &turns[random.usize(..turns.len())];
                let (claim, is_true) = claim(player, random.bool(), *its_winner);
                let proof = format!("{part}next\n{}{step}\n2 prove by 1\nend", head(&rules, turn, &claim));
                if bouton::check(proof.as_bytes()).is_ok() {
                    assert!(is_true, "{proof}");
                    accepted += usize::from(turn.0 != *known);
                }
            }
        }
    }
    assert!(accepted > 100, "{accepted}");
}
