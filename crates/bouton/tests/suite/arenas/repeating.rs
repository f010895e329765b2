//! Rules files under which play repeats.

use bouton::Player::{Left, Right};
use bouton::{Batch, Play, Position, Settings, Solve};
use fastrand::Rng;

use crate::brute::{self, Game};
use crate::games::sums::agrees;

const RULES: [(&str, [&str; 2], &[u8]); 2] = [
    (
        "left T. -> .T\nleft .T -> T.\nleft TF. -> .FT\nright .F -> F.\nright F. -> .F\nright .TF -> FT.",
        ["T.>.T .T>T. TF.>.FT", ".F>F. F.>.F .TF>FT."],
        b"TF#...",
    ),
    (
        "left x. -> .x\nleft .x -> x.\nleft xo -> .x\nright o. -> .o\nright .o -> o.\nright xo -> o.",
        ["x.>.x .x>x. xo>.x", "o.>.o .o>o. xo>o."],
        b"xo#...",
    ),
];

fn rules_file(text: &str) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("slide.rules");
    std::fs::write(&path, text).unwrap();
    (folder, format!("@{}", path.display()))
}

#[test]
fn wins_and_draws_agree_with_brute_force() {
    let mut random = Rng::with_seed(10);
    let mut draws = 0;
    for (text, [left, right], symbols) in RULES {
        let (_folder, name) = rules_file(text);
        for round in 0..40 {
            let board: String =
                (0..1 + round % 3).map(|_| char::from(*random.choice(symbols).unwrap())).collect();
            let [ours, theirs] = [0, 1].map(|player| char::from(symbols[player]));
            let board = format!("{ours}.{board}.{theirs}");
            let game = Game::Board(brute::rules(left, right), brute::grid(&board));
            let sample = match round % 4 {
                0 => (
                    format!("nim 2 1 - {name} {board}"),
                    vec![Game::Heap(2), Game::Heap(1), Game::Negative(game.into())],
                ),
                _ => (format!("{name} {board}"), vec![game]),
            };
            draws += usize::from(brute::label(&sample.1, false)[&(sample.1.clone(), 0)].is_none());
            agrees(&sample, round % 3 == 0);
        }
    }
    assert!(draws > 8, "{draws}");
}

#[test]
fn a_quick_win_needs_little_of_a_vast_arena() {
    let (_folder, name) =
        rules_file("left x. -> .x any-direction\nleft xo -> .x\nright o. -> .o any-direction");
    let position: Position =
        format!("{name} x.x.x.x./.x.x.x.x/x.x.x.x./.x.x.x.x/########/x.o.####").parse().unwrap();
    let answer = Batch::new(&Settings::new().memory(200 << 20)).solve(&Solve::new(&position)).unwrap();
    assert_eq!(answer.verdict(Right).unwrap().winner(), Some(Left));
}

#[test]
fn play_keeps_a_draw_and_finishes_a_win() {
    let (_folder, name) = rules_file(RULES[1].0);
    let settings = Settings::new();
    for (board, winner) in [("x.#.o", None), ("x.x....o", Some(Left))] {
        let mut game = Play::new(format!("{name} {board}").parse().unwrap(), Left, false);
        for _ in 0..40 {
            assert_eq!(game.winner(&settings).unwrap(), winner);
            let advice = game.advice(&settings).unwrap();
            let best = advice.winning_move().or(advice.drawing_move()).cloned();
            let Some(played) = best.or(game.stubborn_move().unwrap()) else { break };
            game.play(played.name()).unwrap();
        }
        assert_eq!(game.moves().unwrap().is_empty(), winner.is_some());
    }
}
