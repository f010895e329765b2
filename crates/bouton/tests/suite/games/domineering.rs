//! Large Domineering boards, which get the guided search. No brute force reaches them, so the checker is the judge.

use bouton::{Player, Settings, Solve};
use fastrand::Rng;

use crate::support::position;

#[test]
fn large_boards_with_holes_are_proved_alike_on_one_thread_and_on_three() {
    let mut random = Rng::with_seed(1901);
    let mut searched = 0;
    for _ in 0..6 {
        let cols = random.usize(8..=10);
        let mut cells = vec!['.'; 9 * cols];
        cells[56..].fill('#');
        random.shuffle(&mut cells);
        let rows: Vec<String> = cells.chunks(cols).map(String::from_iter).collect();
        let position = position(&format!("domineering {}", rows.join("/")));
        let [alone, together] =
            [1, 3].map(|threads| Solve::new(&position).run(&Settings::new().threads(threads)).unwrap());
        assert_eq!(alone.outcome(), together.outcome());
        for starter in Player::BOTH {
            let verdict = alone.verdict(starter).unwrap();
            assert_eq!(verdict.winning_move().is_some(), verdict.winner() == Some(starter));
        }
        searched += alone.nodes();
    }
    assert!(searched > 1000, "{searched}");
}
