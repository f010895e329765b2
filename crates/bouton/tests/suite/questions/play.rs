//! Playing: the named winner wins against any line, and a stored proof supplies its own moves.

use bouton::Player::{Left, Right};
use bouton::{Error, Play, Player, ProofFormat, Settings, Solve};
use proptest::prelude::*;

use crate::support::generate;
use crate::support::{position, seeded};

fn proof_of(text: &str, starter: Player, misere: bool, format: ProofFormat) -> Vec<u8> {
    let answer =
        Solve::new(&position(text)).first(starter).misere(misere).run(&Settings::new().proof(Some(format)));
    answer.unwrap().proof().unwrap().bytes().into()
}

fn stored(text: &str, starter: Player, misere: bool) -> Play {
    Play::from_proof(&proof_of(text, starter, misere, ProofFormat::Binary)[..], None).unwrap()
}

/// Plays to the end, the loser choosing by `seed`. Each advised move is held to a fresh solution. Returns how
/// many of the winner's moves came from the stored proof, and how many did not.
fn play_out(game: &mut Play, mut seed: u64) -> [u32; 2] {
    let settings = Settings::new();
    let winner = game.winner(&settings).unwrap().unwrap();
    let mut sources = [0, 0];
    loop {
        let moves = game.moves().unwrap();
        if moves.is_empty() {
            assert_eq!(game.mover() == winner, game.is_misere(), "{}", game.position());
            return sources;
        }
        if game.mover() == winner {
            let advice = game.advice(&settings).unwrap();
            sources[usize::from(!advice.is_from_stored_proof())] += 1;
            game.play(advice.winning_move().unwrap().name()).unwrap();
            let fresh =
                Solve::new(game.position()).first(game.mover()).misere(game.is_misere()).run(&settings);
            assert_eq!(
                fresh.unwrap().verdict(game.mover()).unwrap().winner(),
                Some(winner),
                "{}",
                game.position()
            );
        } else {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let name = &moves[(seed >> 33) as usize % moves.len()];
            // Of a heap's range of moves, the last.
            game.play(&name.replace("0..", "")).unwrap();
        }
    }
}

#[test]
fn a_proof_is_followed_through_symmetries_values_and_sums() {
    let sum = "clobber 2x3 + domineering 3x3 - toads T..F + {1|-1}";
    assert!((0..8).all(|seed| play_out(&mut stored(sum, Right, true), seed)[1] == 0));
    // Under normal play values stand in for small regions, and more than the first move must still be found.
    for text in ["clobber 4x4", "clobber 4x4 + {1|-1}"] {
        let followed: u32 = (0..4).map(|seed| play_out(&mut stored(text, Left, false), seed)[0]).sum();
        assert!(followed > 4, "{text}: {followed}");
    }
}

#[test]
fn play_goes_on_past_a_lemma() {
    assert_eq!(play_out(&mut stored("cram 6x7", Left, false), 1)[0], 1);
    assert_eq!(play_out(&mut stored("nim 3 5 6", Left, false), 1)[0], 0);
}

#[test]
fn the_move_is_the_proofs_and_not_the_solvers() {
    for (term, size, name) in [(0, 6, "1:7->6"), (1, 10, "2:11->10"), (2, 12, "3:13->12")] {
        let proof = format!(
            "bouton-proof 1\nposition nim 7 11 13\nplay normal\nclaim left starts, left wins\nlemmas nim-sum\n\
             steps\n1 atom *{size}\n2 prove shrink {term} 1 nim\nend"
        );
        let advice = Play::from_proof(proof.as_bytes(), None).unwrap().advice(&Settings::new()).unwrap();
        assert_eq!((advice.winning_move().unwrap().name(), advice.is_from_stored_proof()), (name, true));
    }
}

#[test]
fn a_proof_carries_its_own_rules_and_must_be_sound() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hop.rules");
    std::fs::write(&path, "left xo. -> ..x any-direction\nright ox. -> ..o any-direction").unwrap();
    let proof = proof_of(&format!("- @{} .xo./ox.x/.o..", path.display()), Left, true, ProofFormat::Text);
    drop(folder);
    assert_eq!(play_out(&mut Play::from_proof(&proof[..], None).unwrap(), 0)[1], 0);
    let forged = String::from_utf8(proof).unwrap().replace("misere", "normal");
    assert!(matches!(Play::from_proof(forged.as_bytes(), None), Err(Error::Rejected(_))));
}

#[test]
fn typing_is_forgiven_and_mistakes_change_nothing() {
    let mut game = Play::new(position("domineering 2x2 + nim 100000000000000000000 3 3"), Left, false);
    for (typed, words) in [
        ("a2-a1", "did you mean `1:a1-a2`"),
        ("a1-b1", "not a move"),
        ("3->1", "3:3->1 or 4:3->1"),
        ("3->3", "not a move"),
        ("", "not a move"),
    ] {
        assert!(game.play(typed).unwrap_err().to_string().contains(words), "{typed}");
    }
    assert!(!game.undo());
    for (typed, name) in [
        (" A1 - a2 ", "1:a1-a2"),
        ("100000000000000000000->7", "2:100000000000000000000->7"),
        ("4:3->0", "4:3->0"),
    ] {
        assert_eq!(game.play(typed).unwrap().name(), name);
    }
    assert!(game.undo());
    assert_eq!(game.moves().unwrap(), ["1:b1-b2", "2:7->0..6", "3:3->0..2", "4:3->0..2"]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_winner_wins(sample in prop_oneof![generate::any_board(16), generate::mixed_sum()], misere: bool, left: bool, seed: u64) {
        let text = sample.0;
        let starter = if left { Left } else { Right };
        play_out(&mut stored(&text, starter, misere), seed);
        play_out(&mut Play::new(position(&text), starter, misere), seed);
    }
}
