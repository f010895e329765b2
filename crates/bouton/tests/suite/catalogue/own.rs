//! What only a game of one's own can get wrong: its rules are in no proof, and two games can have one name.

use bouton::{Batch, Gesture, Play, Player, Position, Settings, Solve};

use super::Explored;
use crate::support::own::{IMPARTIAL, NAMESAKE, PARTIZAN, Seats, Take};
use crate::support::position;

#[test]
fn two_games_of_one_name_make_no_sum() {
    let heap = Position::new(IMPARTIAL, 2);
    assert!(heap.plus(&Position::new(IMPARTIAL, 3)).is_ok());
    let error = heap.plus(&Position::new(NAMESAKE, 3)).unwrap_err().to_string();
    assert!(error.contains("both named"), "{error}");
}

#[test]
fn a_batch_keeps_two_games_of_one_name_apart() {
    let batch = Batch::new(&Settings::new());
    for size in 0..8 {
        for game in [IMPARTIAL, NAMESAKE] {
            let heap = Position::new(game, size);
            Explored::new(&heap).confirm(&batch.solve(&Solve::new(&heap)).unwrap(), false, false);
        }
    }
}

#[test]
fn a_checkpoint_of_one_game_does_not_answer_for_its_namesake() {
    let folder = tempfile::tempdir().unwrap();
    for game in [IMPARTIAL, NAMESAKE] {
        let heap = Position::new(game, 2);
        let answer = Solve::new(&heap).checkpoint(folder.path()).run(&Settings::new()).unwrap();
        Explored::new(&heap).confirm(&answer, false, false);
    }
}

#[test]
fn a_game_under_a_built_in_name_is_not_taken_for_that_game() {
    for name in ["nim", "kayles", "domineering", "hex"] {
        let sum = Position::new(Take { name, ..PARTIZAN }, 5).plus(&position("nim 2 + kayles 3")).unwrap();
        Explored::new(&sum).confirm(&Solve::new(&sum).run(&Settings::new()).unwrap(), false, false);
    }
}

#[test]
fn a_stored_proof_is_accepted_only_under_its_own_rules() {
    let heap = Position::new(IMPARTIAL, 2);
    let answer = Solve::new(&heap).run(&Settings::new()).unwrap();
    let proof = answer.proof().unwrap().bytes();
    let report = heap.checker().check(proof).unwrap();
    assert!(report.to_string().contains("taken as given"), "{report}");
    assert!(bouton::check(proof).is_err());
    assert!(Position::new(PARTIZAN, 2).checker().check(proof).is_err());
    assert!(Position::new(NAMESAKE, 2).checker().check(proof).is_err());
}

#[test]
fn a_state_is_drawn_by_its_diagram() {
    let table = Position::new(Seats, vec![1, 0, 0, 2]);
    let drawn: String = table.diagram().split_whitespace().collect();
    assert!(drawn.contains("x..o"), "{drawn}");
    let mut game = Play::new(table, Player::Left, false);
    assert_eq!(game.moves().unwrap(), ["seat-2"]);
    assert_eq!(game.play("seat-2").unwrap().gesture(), Some(&Gesture::place([2])));
}
