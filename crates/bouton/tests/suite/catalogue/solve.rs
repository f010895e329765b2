//! Who wins, however it is asked, and the proof of it.

use std::time::Duration;

use bouton::{Batch, Error, Position, Proof, ProofFormat, Settings, Solve};
use fastrand::Rng;

use super::{Explored, positions};
use crate::support::table;

/// The proof is accepted again once it is stored, and so is the text that `show` makes of it.
fn check_stored(position: &Position, proof: &Proof) {
    let mut text = Vec::new();
    bouton::show(proof.bytes(), &mut text).unwrap_or_else(|error| panic!("{position}: {error}"));
    for stored in [proof.bytes(), &text] {
        let report = position.checker().check(stored).unwrap_or_else(|error| panic!("{position}: {error}"));
        assert_eq!(report.claims(), proof.report().claims(), "{position}");
        assert_eq!(report.moves(), proof.report().moves(), "{position}");
    }
}

#[test]
fn winners_and_winning_moves_with_either_form_of_proof_or_none() {
    for position in positions(1) {
        let mut explored = Explored::new(&position);
        for &misere in table::conventions(&position) {
            for all_moves in [false, true] {
                for format in [Some(ProofFormat::Text), Some(ProofFormat::Binary), None] {
                    let question = Solve::new(&position).misere(misere).all_moves(all_moves);
                    let answer = question.run(&Settings::new().proof(format));
                    let answer = answer.unwrap_or_else(|error| panic!("{position}: {error}"));
                    explored.confirm(&answer, misere, all_moves);
                    assert_eq!(answer.proof().is_some(), format.is_some());
                    if let Some(proof) = answer.proof() {
                        check_stored(&position, proof);
                    }
                }
            }
        }
    }
}

#[test]
fn a_game_that_is_won_by_a_goal_has_no_sums_or_misere_play() {
    let goal_games: Vec<Position> = table::examples().into_iter().filter(|it| !table::has_sums(it)).collect();
    assert!(!goal_games.is_empty());
    for position in goal_games {
        assert!(position.plus(&position).is_err(), "{position}");
        let answer = Solve::new(&position).misere(true).run(&Settings::new());
        assert!(matches!(answer, Err(Error::Input(_))), "{position}");
    }
}

#[test]
fn one_batch_answers_them_all() {
    let batch = Batch::new(&Settings::new());
    for position in positions(2) {
        let mut explored = Explored::new(&position);
        for &misere in table::conventions(&position) {
            let answer = batch.solve(&Solve::new(&position).misere(misere));
            explored.confirm(&answer.unwrap_or_else(|error| panic!("{position}: {error}")), misere, false);
        }
    }
}

#[test]
fn in_parts() {
    let mut random = Rng::with_seed(3);
    for position in
        [table::examples(), table::sums(&mut random)].concat().into_iter().filter(table::has_parts)
    {
        let mut explored = Explored::new(&position);
        for &misere in table::conventions(&position) {
            let all_moves = random.bool();
            let format = if random.bool() { ProofFormat::Text } else { ProofFormat::Binary };
            let question = Solve::new(&position).misere(misere).all_moves(all_moves);
            let answer = table::in_parts(&question, &Settings::new().proof(Some(format)), &mut random);
            explored.confirm(&answer, misere, all_moves);
            check_stored(&position, answer.proof().unwrap());
        }
    }
}

#[test]
fn a_checkpoint_is_resumed_with_no_search() {
    for position in table::examples().into_iter().filter(table::has_parts) {
        let mut explored = Explored::new(&position);
        let folder = tempfile::tempdir().unwrap();
        let question = Solve::new(&position).checkpoint(folder.path()).part_time(Duration::ZERO);
        let run = || question.run(&Settings::new()).unwrap_or_else(|error| panic!("{position}: {error}"));
        explored.confirm(&run(), position.is_misere(), false);
        let again = run();
        explored.confirm(&again, position.is_misere(), false);
        assert_eq!(again.nodes(), 0, "{position}");
    }
}
