//! Play to the end, and positions that are printed on the way and read back.

use bouton::{Play, Player, Position, Settings, Solve};
use fastrand::Rng;

use super::Explored;
use crate::brute::minimax::move_names;
use crate::support::{position, table};

/// The winner follows the advice, and the loser moves at random.
fn play_out(mut game: Play, winner: Player, random: &mut Rng) {
    let settings = Settings::new();
    let start = game.position().to_string();
    loop {
        assert_eq!(game.winner(&settings).unwrap(), Some(winner), "{start}, then {}", game.position());
        let Some(mut name) = random.choice(move_names(&game).unwrap()) else { break };
        if game.mover() == winner {
            name = game.advice(&settings).unwrap().winning_move().unwrap().name().into();
        }
        game.play(&name).unwrap_or_else(|error| panic!("{}: {error}", game.position()));
    }
    let by_last_move = game.mover().swapped_if(!game.is_misere());
    assert_eq!(game.reached_goal().unwrap_or(by_last_move), winner, "{start}, then {}", game.position());
}

#[test]
fn the_winner_wins_by_advice() {
    let mut random = Rng::with_seed(6);
    for position in [table::examples(), table::sums(&mut random)].concat() {
        let mut explored = Explored::new(&position);
        for &misere in table::conventions(&position) {
            for starter in Player::BOTH {
                let winner = explored.winner(starter, misere);
                play_out(Play::new(position.clone(), starter, misere), winner, &mut random);
            }
        }
    }
}

#[test]
fn the_winner_wins_from_a_stored_proof() {
    let mut random = Rng::with_seed(7);
    for position in table::with_followers(&table::built_in(), &mut random) {
        let mut explored = Explored::new(&position);
        for &misere in table::conventions(&position) {
            let answer = Solve::new(&position).misere(misere).run(&Settings::new()).unwrap();
            for starter in Player::BOTH {
                let game = Play::from_proof(answer.proof().unwrap().bytes(), Some(starter));
                let game = game.unwrap_or_else(|error| panic!("{position}: {error}"));
                assert!(game.began_at(&position), "{position}");
                assert_eq!(game.is_misere(), misere);
                play_out(game, explored.winner(starter, misere), &mut random);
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
