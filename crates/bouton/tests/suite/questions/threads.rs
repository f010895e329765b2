//! Several threads give the verdicts of one, in the solver and in the checker.

use bouton::{Player, ProofFormat, Settings, Solve, check, check_on_threads};

use crate::support::position;

/// Each takes long enough for the other threads to join in.
#[test]
fn threads_agree_with_one() {
    let mut random = fastrand::Rng::with_seed(1901);
    let mut board = |rows, cols, symbols: &str| {
        let mut row =
            |_| (0..cols).map(|_| random.choice(symbols.chars().collect::<Vec<_>>()).unwrap()).collect();
        (0..rows).map(&mut row).collect::<Vec<String>>().join("/")
    };
    for threads in 2..6 {
        for (text, misere) in [
            (format!("domineering {}", board(7, 7, "...............#")), false),
            (format!("clobber {}", board(4, 5, "xxxxoooo.")), false),
            (format!("clobber {} + nim 2 + {{1|-1}}", board(1, 28, "xo")), false),
            (format!("hex {}", board(7, 7, "..............................xo")), false),
            (format!("cram {}", board(4, 5, ".........#")), true),
            (format!("cram {}", board(5, 6, "........#")), false),
            (format!("domineering {} + {{2|-1}}", board(6, 6, ".........#")), false),
            (format!("kayles 5 + nogo 1x{}", 7 + threads), true),
        ] {
            let position = position(&text);
            let question = Solve::new(&position).misere(misere);
            let [one, many] =
                [1, threads].map(|threads| question.run(&Settings::new().threads(threads)).unwrap());
            assert_eq!(one.outcome(), many.outcome(), "{text}");
            assert!(check(many.proof().unwrap().bytes()).is_ok(), "{text}");
        }
    }
}

/// Whichever thread a fault falls to, the proof is rejected, and for the same reason.
#[test]
fn the_checker_says_the_same_on_any_number_of_threads() {
    let settings = Settings::new().proof(Some(ProofFormat::Text));
    let answer =
        Solve::new(&position("clobber 4x4")).first(Player::Left).misere(true).run(&settings).unwrap();
    let values = bouton::Evaluate::new(&"domineering 3x7".parse().unwrap()).run(&settings).unwrap();
    for proof in [answer.proof().unwrap(), values.proof().unwrap()] {
        let text = String::from_utf8(proof.bytes().to_vec()).unwrap();
        assert!(text.len() > 1 << 16, "too short to be shared out");
        let said = |text: &str, threads| {
            check_on_threads(text.as_bytes(), &[], threads)
                .map(|report| report.to_json())
                .map_err(|error| error.to_string())
        };
        assert_eq!(said(&text, 3), Ok(proof.report().to_json()));
        let mut random = fastrand::Rng::with_seed(1901);
        let start = text.find("\nsteps\n").unwrap();
        let ones: Vec<usize> = text.match_indices("1\n").map(|(at, _)| at).filter(|&at| at > start).collect();
        let mut rejected = 0;
        for round in 0..16 {
            let at = *random.choice(&ones).unwrap();
            let mut forged = text.clone();
            forged.replace_range(at..=at, "0");
            let alone = said(&forged, 1);
            assert_eq!(said(&forged, 2 + round % 3), alone);
            rejected += usize::from(alone.is_err());
        }
        assert!(rejected > 8);
    }
}
