//! Green Hackenbush by fusion, and the nim values of regions.

use std::collections::HashMap;

use bouton::{Play, Player, Settings, Solve};
use proptest::collection::vec;
use proptest::prelude::*;

use super::{mex, star, value};
use crate::support::{position, seeded, solve};

/// The value of a set of cells, where `play` gives what a move at one leaves.
fn nimber(cells: u32, play: &impl Fn(u32, usize) -> u32, known: &mut HashMap<u32, u32>) -> u32 {
    known.get(&cells).copied().unwrap_or_else(|| {
        let moves = (0..32).filter(|cell| cells >> cell & 1 == 1);
        let value = mex(&moves.map(|cell| nimber(play(cells, cell), play, known)).collect::<Vec<_>>());
        *known.entry(cells).or_insert(value)
    })
}

fn standing(edges: &[[usize; 2]], kept: u32) -> u32 {
    let mut reached = 1u32;
    let mut stand = 0;
    for _ in edges {
        for (edge, [a, b]) in edges.iter().enumerate().filter(|(edge, _)| kept >> edge & 1 == 1) {
            if reached & (1 << a | 1 << b) != 0 {
                (reached, stand) = (reached | 1 << a | 1 << b, stand | 1 << edge);
            }
        }
    }
    stand
}

fn spelt(edges: &[[usize; 2]]) -> String {
    edges.iter().map(|[a, b]| format!("{a}-{b}")).collect::<Vec<_>>().join(",")
}

/// A tree on the ground that tends to be tall, and a few more edges.
fn bush(size: usize) -> impl Strategy<Value = Vec<[usize; 2]>> {
    (vec(0..3usize, 1..size), vec([0..size, 0..size], 0..4)).prop_map(|(steps, chords)| {
        let tree = steps.iter().enumerate().map(|(top, back)| [top.saturating_sub(*back), top + 1]);
        tree.chain(chords.iter().map(|ends| ends.map(|end| end % (steps.len() + 1)))).collect()
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn fusion_gives_the_value(edges in bush(9)) {
        let truth = nimber((1 << edges.len()) - 1, &|cells, edge| standing(&edges, cells ^ 1 << edge), &mut HashMap::new());
        assert_eq!(value(&format!("green-hackenbush {}", spelt(&edges))), star(truth));
    }

    #[test]
    fn all_winning_cuts_are_those_that_one_fusion_each_finds(edges in bush(40), pick in 0..40usize) {
        let graph = format!("green-hackenbush {}", spelt(&edges));
        let values: Vec<String> = (1..=edges.len()).map(|cut| value(&format!("{graph} without {cut}"))).collect();
        let wanted = &values[pick % values.len()];
        let name = |cut: usize| {
            let [a, b] = edges[cut];
            let twins = edges[..=cut].iter().filter(|&&ends| ends == [a, b] || ends == [b, a]).count();
            if twins == 1 { format!("1:{a}-{b}") } else { format!("1:{a}-{b}#{twins}") }
        };
        let truth: Vec<String> = (0..edges.len()).filter(|&cut| values[cut] == *wanted).map(name).collect();
        let answer = Solve::new(&position(&format!("{graph} + {wanted}"))).all_moves(true).run(&Settings::new()).unwrap();
        let found = answer.verdict(Player::Left).unwrap().winning_moves().unwrap().iter().map(|played| played.name());
        assert_eq!(found.filter(|name| name.starts_with("1:")).collect::<Vec<_>>(), truth);
    }

    #[test]
    fn the_winner_finds_each_smaller_value_to_the_end(edges in bush(40), heap in 0..4u32) {
        let mut game = Play::new(position(&format!("green-hackenbush {} + nim {heap}", spelt(&edges))), Player::Left, false);
        let settings = Settings::new();
        let mut loser = None;
        while let Some(any) = game.stubborn_move().unwrap() {
            let best = game.advice(&settings).unwrap().winning_move().cloned();
            assert!(best.is_some() || *loser.get_or_insert(game.mover()) == game.mover());
            game.play(best.unwrap_or(any).name()).unwrap();
        }
        assert!(loser.is_none_or(|loser| loser == game.mover()));
    }

    #[test]
    fn node_kayles(mut edges in vec([0..17usize, 0..17], 12..30)) {
        edges.retain(|[a, b]| a != b);
        let near = |vertex| edges.iter().filter(|ends| ends.contains(&vertex)).fold(0, |near, [a, b]| near | 1 << a | 1 << b);
        let near: Vec<u32> = (0..17).map(near).collect();
        let truth = nimber(near.iter().fold(0, |all, near| all | near), &|cells, vertex| cells & !near[vertex], &mut HashMap::new());
        assert_eq!(value(&format!("node-kayles {}", spelt(&edges))), star(truth));
    }
}

#[test]
fn a_large_odd_ring_with_stalks_has_a_winning_cut_and_plays_from_its_proof() {
    let mut random = fastrand::Rng::with_seed(1982);
    let count = 20_001;
    let mut edges: Vec<[usize; 2]> = (0..count).map(|vertex| [vertex, (vertex + 1) % count]).collect();
    // Stalks of even length come in pairs, so that only a cut of the ring can win.
    for length in (0..40).flat_map(|length| [2 * length; 2]) {
        let mut top = random.usize(..count);
        for _ in 0..length {
            edges.push([std::mem::replace(&mut top, edges.len()), top]);
        }
    }
    let answer = solve(&format!("hackenbush {}", spelt(&edges)));
    let won = answer.verdict(Player::Left).unwrap().winning_move().unwrap().name();
    assert!(won.split('-').all(|end| end.parse::<usize>().unwrap() < count));
    let mut game = Play::from_proof(answer.proof().unwrap().bytes(), None).unwrap();
    assert_eq!(game.advice(&Settings::new()).unwrap().winning_move().unwrap().name(), won);
}

#[test]
fn published_values_of_boards() {
    for (length, nimber) in (3..).zip([0, 1, 1, 4, 1, 3, 1]) {
        assert_eq!(value(&format!("cram 3x{length}")), star(nimber));
    }
    for (length, nimber) in (1..).zip([2, 1, 1, 0, 3, 3, 2, 2, 2, 3]) {
        assert_eq!(value(&format!("node-kayles 3x{length}")), star(nimber));
    }
    assert_eq!(value("cram 4x5 + cram 4x4"), "*2");
    assert_eq!(crate::support::outcome("cram 3x6 + cram 3x8 + node-kayles 3x6 + nim 4"), "P");
}
