//! The census of point games.

use std::collections::BTreeMap;

use bouton::{CountPointGames, Outcome, Player, PointCensus, Settings};
use itertools::Itertools;

use super::Plain;
use crate::support::solve;

fn census(points: u32, max_degree: Option<u32>) -> PointCensus {
    CountPointGames::new(points).unwrap().max_degree(max_degree).run(&Settings::new()).unwrap()
}

fn rows(census: &PointCensus) -> BTreeMap<usize, [u64; 3]> {
    let row =
        |routes| [Outcome::Left, Outcome::Next, Outcome::Right].map(|outcome| census.count(routes, outcome));
    census.routes().map(|routes| (routes, row(routes))).collect()
}

#[test]
fn small_censuses_agree_with_solving_every_graph() {
    for (points, most) in [(2, None), (3, None), (4, Some(0)), (5, None), (5, Some(2)), (6, Some(2))] {
        let mut expected = BTreeMap::<usize, [u64; 3]>::new();
        for edges in (0..points).tuple_combinations().map(|(a, b)| [a, b]).skip(1).powerset() {
            let degree = |point| edges.iter().filter(|ends| ends.contains(&point)).count() as u32;
            if (2..points).all(|point| most.is_none_or(|most| degree(point) <= most)) {
                let plain = Plain::graph(edges, &vec![b'.'; points - 2]);
                let [(first, _), (second, _)] = plain.solve();
                expected.entry(plain.least_cut().unwrap()).or_default()[first + second] += 1;
            }
        }
        assert_eq!(rows(&census(points as u32, most)), expected, "{points} {most:?}");
    }
    assert!(CountPointGames::new(1).is_err() && CountPointGames::new(9).is_err());
}

#[test]
fn six_points_have_a_pair_with_opposite_winners() {
    let six = census(6, None);
    let table = [[0, 0, 2504], [0, 5536, 1776], [3480, 1824, 48], [1152, 0, 0], [64, 0, 0]];
    assert_eq!(rows(&six), table.into_iter().enumerate().collect());
    assert_eq!((census(6, Some(3)).graphs(), census(7, None).graphs()), (8010, 1 << 20));
    assert!(census(5, None).pairs().is_empty());
    let [pair] = six.pairs() else { panic!("{:?}", six.pairs()) };
    assert_eq!((pair.routes(), pair.links()), (2, 6));
    for (winner, outcome) in [(Player::Left, Outcome::Left), (Player::Right, Outcome::Right)] {
        let text = pair.won_by(winner).to_string();
        assert_eq!(
            (solve(&text).outcome(), solve(&text).routes(), text.matches('-').count()),
            (Some(outcome), Some(2), 6)
        );
    }
}
