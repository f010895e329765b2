//! Answers, play and input.

use std::time::Duration;

use bouton::{
    Answer, Batch, CountTurns, Error, Evaluate, Limit, Move, Play, Player, Position, Settings, Solve,
};
use fastrand::Rng;

use super::{Plain, random_cells};
use crate::support::{corpus, outcome, position, solve};

const PLAYERS: [Player; 2] = [Player::Left, Player::Right];

fn winning_moves(answer: &Answer, starter: Player) -> Vec<&str> {
    answer.verdict(starter).unwrap().winning_moves().unwrap().iter().map(Move::name).collect()
}

/// Returns whether the game was still open.
pub fn agrees(batch: &Batch, plain: &Plain) -> bool {
    let text = &plain.text;
    let start = position(&plain.text);
    let answer =
        batch.solve(&Solve::new(&start).all_moves(true)).unwrap_or_else(|error| panic!("{text}: {error}"));
    for (starter, (winner, moves)) in PLAYERS.into_iter().zip(plain.solve()) {
        let verdict = answer.verdict(starter).unwrap();
        assert_eq!(
            (verdict.winner(), winning_moves(&answer, starter)),
            (Some(PLAYERS[winner]), moves.clone()),
            "{text}"
        );
        assert!(
            verdict.winning_move().map_or(moves.is_empty(), |best| moves.contains(&best.name())),
            "{text}"
        );
    }
    assert_eq!(answer.routes(), text.starts_with("point").then(|| plain.least_cut()).flatten(), "{text}");
    let over = Play::new(start.clone(), Player::Left, false).reached_goal();
    assert_eq!(over, plain.decided(&plain.cells).map(|winner| PLAYERS[winner]), "{text}");
    assert_eq!(position(&start.to_string()).to_string(), start.to_string());
    over.is_none()
}

#[test]
fn random_positions_agree_with_brute_force() {
    let mut rng = Rng::with_seed(6);
    let batch = Batch::new(&Settings::new());
    let mut open = |cases: usize, make: fn(&mut Rng, usize, usize) -> Plain, size, empty| {
        (0..cases).filter(|_| agrees(&batch, &make(&mut rng, size, empty))).count()
    };
    assert!(open(250, Plain::random_hex, 5, 8) > 100);
    assert!(open(150, Plain::random_hex, 11, 7) > 20);
    assert!(open(400, Plain::random_graph, 13, 8) > 150);
    assert!(open(60, Plain::random_graph, 128, 6) > 0);
}

/// These are too large for brute force, but each verdict is checked, and the two games must agree.
#[test]
fn hex_is_the_point_game_on_its_board() {
    let mut rng = Rng::with_seed(11);
    for (side, empty) in [(4, 16), (5, 20), (6, 22), (9, 24), (11, 24)].into_iter().cycle().take(40) {
        let hex = Plain::hex(side, random_cells(&mut rng, side * side, empty));
        let to_sides = (0..2).flat_map(|side| hex.sides[side].iter().map(move |cell| [side, cell + 2]));
        let graph = Plain::graph(
            hex.edges.iter().map(|ends| ends.map(|end| end + 2)).chain(to_sides).collect(),
            &hex.cells,
        );
        assert_eq!(outcome(&hex.text), outcome(&graph.text), "{}", hex.text);
    }
}

#[test]
fn benzenes_positions_and_openings() {
    let (Some(positions), Some(openings)) = (corpus("hex.tsv"), corpus("hex-openings.tsv")) else { return };
    assert!(positions.len() > 60);
    for row in positions {
        let starter = PLAYERS[usize::from(row[1] == "right")];
        let answer = Solve::new(&position(&row[0])).first(starter).run(&Settings::new()).unwrap();
        assert_eq!(answer.verdict(starter).unwrap().winner().unwrap().to_string(), row[2], "{}", row[0]);
    }
    for row in &openings[..5] {
        let answer =
            Solve::new(&position(&format!("hex {0}x{0}", row[0]))).all_moves(true).run(&Settings::new());
        assert_eq!(winning_moves(&answer.unwrap(), Player::Left).join(" "), row[1]);
    }
}

#[test]
fn known_graphs_and_rectangles() {
    assert_eq!(outcome("point A-1,1-B,A-2,2-B,A-3,3-B"), "L");
    assert_eq!(outcome("point A-1,A-2,1-2,1-B,2-B"), "L");
    let long = solve("point A-1,1-2,2-B,A-3,3-4,4-B");
    assert_eq!((long.outcome().unwrap().to_string(), long.routes()), ("R".into(), Some(2)));
    assert_eq!(
        [outcome("hex 10x11"), outcome("hex 11x2"), outcome("hex 1x1"), outcome("hex 7x7")],
        ["L", "R", "N", "N"]
    );
}

#[test]
fn the_winner_wins_against_random_moves() {
    let mut rng = Rng::with_seed(3);
    let settings = Settings::new();
    for text in ["hex 5x5", "hex 9x10", "hex 6x5", "point A-1,A-2,1-3,2-3,1-4,2-4,3-B,4-B"]
        .into_iter()
        .cycle()
        .take(12)
    {
        let mut game = Play::new(position(text), PLAYERS[rng.usize(..2)], false);
        let winner = game.winner(&settings).unwrap().unwrap();
        while let Some(random) = rng.choice(game.moves().unwrap()) {
            let advised = game.advice(&settings).unwrap().winning_move().map(|best| best.name().to_string());
            assert_eq!(advised.is_some(), game.mover() == winner);
            game.play(&advised.unwrap_or(random)).unwrap();
        }
        assert_eq!(game.reached_goal(), Some(winner), "{text}");
    }
}

#[test]
fn limits_leave_the_answer_unknown() {
    let run = |settings| Solve::new(&position("hex 11x11")).run(&settings).unwrap_err();
    assert!(matches!(run(Settings::new().timeout(Duration::from_millis(20))), Error::Unknown(Limit::Time)));
    assert!(matches!(run(Settings::new().memory(100_000)), Error::Unknown(Limit::Memory)));
}

#[test]
fn mistakes_are_named() {
    let path = (0..128).map(|point| format!("{point}-{}", point + 1)).collect::<Vec<_>>().join(",");
    for (text, why) in [
        ("hex .#/..", "`#` is no symbol of hex"),
        ("hex ._/..", "An empty cell is `.`"),
        ("hex 20x19", "limit of 19x19"),
        ("hex 1x129", "or of 128 cells"),
        ("hex 2x2 + hex 2x2", "no sums"),
        ("-hex 2x2", "no sums, negative"),
        ("{point A-B|0}", "no sums"),
        ("point A-1", "the end `B` is missing"),
        ("point A-1,1-B,A:deleted", "is an end"),
        ("point A-1,1-B,1:claimed,1:deleted", "both claimed and deleted"),
        ("point A-1,1-B,1:claimd", "did you mean `claimed`"),
        ("point A-1:claimed,1-B", "out of place"),
        (&format!("point {path} between 0 128"), "limit of 128"),
    ] {
        let error = text.parse::<Position>().expect_err(text).to_string();
        assert!(error.contains(why), "{text}: {error}");
    }
    let hex = position("hex 2x2");
    let settings = Settings::new();
    let refused = |error: Error, why| {
        assert!(matches!(error, Error::Input(_)) && error.to_string().contains(why), "{error}")
    };
    refused(Solve::new(&hex).misere(true).run(&settings).unwrap_err(), "no misère play");
    refused(Evaluate::new(&(&hex).into()).run(&settings).unwrap_err(), "no value");
    refused(CountTurns::new(&position("hex x/x")).run(&settings).unwrap_err(), "won already");
    assert_eq!(CountTurns::new(&hex).run(&settings).unwrap().longest_line(), 4);
}
