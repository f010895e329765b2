//! `solve` against the brute force. Every answer here has also passed the checker.

use bouton::{Player, ProofFormat, Settings, Solve};
use proptest::prelude::*;

use crate::brute::{self, Game};
use crate::support::generate::{self, Sample};
use crate::support::{position, seeded};

pub fn agrees((text, sum): &Sample, misere: bool) {
    let position = position(text);
    let labels = brute::label(sum, misere);
    for (player, starter) in [Player::Left, Player::Right].into_iter().enumerate() {
        let question = Solve::new(&position).first(starter).misere(misere);
        let format = [ProofFormat::Text, ProofFormat::Binary][player];
        let runs = [(true, Some(format)), (false, Some(ProofFormat::Binary)), (false, None)];
        for (all_moves, proof) in runs {
            let answer = question.clone().all_moves(all_moves).run(&Settings::new().proof(proof));
            let answer = answer.unwrap_or_else(|error| panic!("{text}: {error}"));
            let verdict = answer.verdict(starter).unwrap();
            assert_eq!(
                verdict.winner().map(|winner| winner == starter),
                labels[&(sum.clone(), player)],
                "{text}, {starter} first"
            );
            let winning = brute::moves(sum, player)
                .into_iter()
                .filter(|next| labels[&(next.clone(), 1 - player)] == Some(false));
            let winning = winning.count();
            assert_eq!(verdict.winning_moves().map(<[_]>::len), all_moves.then_some(winning), "{text}");
            assert_eq!(verdict.winning_move().is_some(), winning > 0, "{text}");
            if let Some(proof) = answer.proof() {
                assert_eq!(
                    proof.report().moves()[0].as_deref(),
                    verdict.winning_move().or(verdict.drawing_move()).map(|played| played.name())
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn boards(sample in generate::any_board(12), misere: bool) {
        agrees(&sample, misere);
    }

    #[test]
    fn nim(sample in generate::nim(4, 6), misere: bool) {
        agrees(&sample, misere);
    }

    #[test]
    fn sums_and_differences(sample in generate::mixed_sum(), misere: bool) {
        agrees(&sample, misere);
    }

    #[test]
    fn sums_of_written_games(sample in generate::sum(generate::form().prop_map(|(text, game)| (text, vec![game])), 1..5), misere: bool) {
        agrees(&sample, misere);
    }

    #[test]
    fn remote_heaps((text, mut sum) in generate::any_board(5), heaps in [0..14usize, 0..14], misere: bool) {
        sum.extend(heaps.map(Game::Heap));
        agrees(&(format!("{text} + nim {} {}", heaps[0], heaps[1]), sum), misere);
    }

    #[test]
    fn sums_of_domineering_boards(sample in generate::sum(generate::built_in("domineering", 9, "........#"), 2..3)) {
        agrees(&sample, false);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn random_rules((file, rules) in generate::rules_file(), board in generate::board(8, "xxoo..#"), misere: bool, twice: bool) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("random.rules");
        std::fs::write(&path, &file).unwrap();
        let known = |symbol| rules.iter().flatten().any(|(from, to)| from.concat().contains(&symbol) || to.concat().contains(&symbol));
        let board: String = board.chars().map(|c| if "xo".contains(c) && !known(c as u8) { '.' } else { c }).collect();
        let text = format!("@{} {board}", path.display());
        let game = Game::Board(rules.into(), brute::grid(&board));
        if twice && board.len() <= 5 {
            agrees(&(format!("{text} - {text}"), vec![game.clone(), Game::Negative(game.into())]), misere);
        } else {
            agrees(&(text, vec![game]), misere);
        }
    }
}
