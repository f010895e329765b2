//! Play to the end, and positions that are printed on the way and read back.

use bouton::{Play, Player, Position, Settings, Solve};
use fastrand::Rng;

use super::Explored;
use crate::brute::minimax::move_names;
use crate::support::{position, table};

/// No result stands for more moves than this, but for a draw where play can repeat.
const LONGEST_GAME: usize = 40;

/// The winner follows the advice, or in a draw the starter does. Her opponent moves at random, and so may lose a draw.
fn play_out(mut game: Play, explored: &mut Explored, random: &mut Rng) {
    let settings = Settings::new();
    let misere = game.is_misere();
    let mut term = explored.term;
    let mut winner = explored.winner(game.mover(), misere);
    let player = winner.unwrap_or(game.mover());
    let mut moves = 0;
    while moves < LONGEST_GAME {
        let mover = game.mover();
        let case = format!("{}, then {} with {mover} to move", explored.position, game.position());
        assert_eq!(game.winner(&settings).unwrap(), winner, "{case}");
        let Some(mut name) = random.choice(move_names(&game).unwrap()) else {
            return assert_eq!(game.ending().unwrap().winner, winner, "{case}");
        };
        assert!(game.ending().is_none(), "{case}");
        if mover == player {
            let advice = game.advice(&settings).unwrap();
            let best = if winner.is_some() { advice.winning_move() } else { advice.drawing_move() };
            name = best.unwrap_or_else(|| panic!("{case}")).name().into();
        }
        game.play(&name).unwrap_or_else(|error| panic!("{case}: {error}"));
        term = explored.minimax.options(term, mover).into_iter().find(|(known, _)| *known == name).unwrap().1;
        let after = explored.minimax.truth(&[term], mover.opponent(), misere).unwrap().winner;
        assert!(mover != player || after == winner, "{case}: {name}");
        moves = if after == winner { moves + 1 } else { 0 };
        winner = after;
    }
    assert!(winner.is_none() && !explored.position.always_ends(), "{}", explored.position);
}

#[test]
fn advice_keeps_a_win_or_a_draw() {
    let mut random = Rng::with_seed(6);
    for position in [table::examples(), table::sums(&mut random)].concat() {
        let mut explored = Explored::new(&position);
        for &misere in table::conventions(&position) {
            for starter in Player::BOTH {
                play_out(Play::new(position.clone(), starter, misere), &mut explored, &mut random);
            }
        }
    }
}

#[test]
fn so_does_advice_from_a_stored_proof() {
    let mut random = Rng::with_seed(7);
    for position in table::with_followers(&[table::built_in(), table::from_rules()].concat(), &mut random) {
        let mut explored = Explored::new(&position);
        for &misere in table::conventions(&position) {
            let answer = Solve::new(&position).misere(misere).run(&Settings::new()).unwrap();
            for starter in Player::BOTH {
                let game = Play::from_proof(answer.proof().unwrap().bytes(), Some(starter));
                let game = game.unwrap_or_else(|error| panic!("{position}: {error}"));
                assert!(game.began_at(&position), "{position}");
                assert_eq!(game.is_misere(), misere);
                play_out(game, &mut explored, &mut random);
            }
        }
    }
}

fn moves(position: &Position) -> [Vec<String>; 2] {
    Player::BOTH.map(|player| Play::new(position.clone(), player, false).moves().unwrap())
}

/// Whether its text says all. A game graph prints as a tag, which only the head of a proof explains.
fn is_written_out(position: &Position) -> bool {
    !position.to_string().contains(" @")
}

#[test]
fn a_position_reads_back_as_it_prints() {
    let mut random = Rng::with_seed(8);
    for start in table::built_in().into_iter().filter(is_written_out) {
        for made in 0..10 {
            let mut reached = table::after_moves(&start, made, &mut random);
            if made % 3 == 2 && table::has_sums(&start) {
                reached = reached.negative().unwrap().plus(&start).unwrap();
            }
            let read = position(&reached.to_string());
            assert_eq!(read.to_string(), reached.to_string());
            assert_eq!(moves(&read), moves(&reached), "{reached}");
        }
    }
}
