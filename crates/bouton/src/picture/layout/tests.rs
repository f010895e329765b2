//! Seeded random graphs, whose drawings are judged by plain geometry.

use fastrand::Rng;

use super::geometry::{crossings, gaps, is_crossing};
use super::straight::Triangulation;
use super::*;

/// A triangulation grown by splitting faces and flipping edges, of which each edge is kept with some chance.
fn random_planar(rng: &mut Rng, count: usize, chance: f64) -> Vec<[usize; 2]> {
    let mut faces = vec![[0, 1, 2], [2, 1, 0]];
    for new in 3..count {
        let [a, b, c] = faces.swap_remove(rng.usize(..faces.len()));
        faces.extend([[a, b, new], [b, c, new], [c, a, new]]);
    }
    for _ in 0..rng.usize(..3 * count) {
        let one = rng.usize(..faces.len());
        faces[one].rotate_left(1);
        let [a, b, c] = faces[one];
        let goes =
            |face: &[usize; 3], from, to| (0..3).any(|at| face[at] == from && face[(at + 1) % 3] == to);
        let other = faces.iter().position(|face| goes(face, b, a)).unwrap();
        let d = faces[other].iter().sum::<usize>() - a - b;
        if c != d && !faces.iter().any(|face| goes(face, c, d)) {
            faces[one] = [a, d, c];
            faces[other] = [d, b, c];
        }
    }
    let mut names: Vec<usize> = (0..count).collect();
    rng.shuffle(&mut names);
    let edges = faces.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).filter(|[a, b]| a < b);
    let mut edges: Vec<_> =
        edges.filter(|_| rng.f64() < chance).map(|ends| ends.map(|end| names[end])).collect();
    rng.shuffle(&mut edges);
    edges
}

/// Whether some choice of an order of the edges at each vertex gives as many faces as Euler's formula asks for.
fn is_planar_by_trial(graph: &Graph) -> bool {
    fn orders(items: &[usize]) -> Vec<Vec<usize>> {
        let Some((&last, rest)) = items.split_last().filter(|_| items.len() > 2) else {
            return vec![items.into()];
        };
        let insert = |order: Vec<usize>| {
            (1..=order.len()).map(move |at| [&order[..at], &[last], &order[at..]].concat())
        };
        orders(rest).into_iter().flat_map(insert).collect()
    }
    let choices: Vec<_> = graph.neighbours.iter().map(|around| orders(around)).collect();
    let mut seen = vec![false; graph.count()];
    let mut wanted = graph.edges.len() as i64;
    for vertex in 0..graph.count() {
        if !seen[vertex] && !graph.neighbours[vertex].is_empty() {
            wanted += 2 - graph.explore(vertex, &mut seen).len() as i64;
        }
    }
    (0..choices.iter().map(Vec::len).product()).any(|mut number: usize| {
        let mut around = Vec::new();
        for orders in &choices {
            around.push(&orders[number % orders.len()]);
            number /= orders.len();
        }
        let mut walked = [[false; 8]; 8];
        let mut faces = 0;
        for [mut a, mut b] in graph.edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            faces += i64::from(!walked[a][b]);
            while !std::mem::replace(&mut walked[a][b], true) {
                let place = around[b].iter().position(|&it| it == a).unwrap();
                (a, b) = (b, around[b][(place + 1) % around[b].len()]);
            }
        }
        faces == wanted
    })
}

#[test]
fn planarity_agrees_with_trying_every_embedding() {
    let mut rng = Rng::with_seed(1);
    let mut verdicts = [0; 2];
    for _ in 0..400 {
        let count = rng.usize(5..=8);
        let mut graph = Graph::new(count, &[]);
        for _ in 0..rng.usize(..60) {
            let ends = [rng.usize(..count), rng.usize(..count)];
            if ends.iter().all(|&end| graph.neighbours[end].len() < if count < 7 || end < 3 { 4 } else { 3 })
            {
                graph.join(ends[0], ends[1]);
            }
        }
        let is_planar = embedding::faces(&graph).is_some();
        assert_eq!(is_planar, is_planar_by_trial(&graph), "{:?}", graph.edges);
        verdicts[usize::from(is_planar)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 30), "{verdicts:?}");
}

#[test]
fn shifts_draw_any_embedding_without_a_crossing() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..150 {
        let count = rng.usize(3..60);
        let chance = 0.2 + rng.f64();
        let graph = Graph::new(count, &random_planar(&mut rng, count, chance));
        let faces = embedding::faces(&graph).unwrap();
        let outer = rng.usize(..faces.len());
        let points = Triangulation::new(count, &faces, outer).by_shifts();
        assert_eq!(crossings(&graph, &points), 0, "{:?}", graph.edges);
        assert!(gaps(&graph, &points).iter().all(|&gap| gap > 1e-4), "{:?}", graph.edges);
        let lowest = points[faces[outer][0]].1;
        assert_eq!(points.iter().filter(|point| point.1 >= lowest).count(), 1);
    }
}

/// Whether two of the lines cross, other than at their ends.
fn any_cross(routes: &[Route]) -> bool {
    let lines: Vec<Vec<Point>> = routes.iter().map(Route::points).collect();
    let is_apart = |one: &[Point], other: &[Point]| {
        one.iter().all(|a| other.iter().all(|b| (a.0 - b.0).hypot(a.1 - b.1) > 1e-9))
    };
    let meet = |one: &Vec<Point>, other: &Vec<Point>| {
        let crosses = |a: &[Point], b: &[Point]| is_crossing([a[0], a[1]], [b[0], b[1]]) && is_apart(a, b);
        one.windows(2).any(|a| other.windows(2).any(|b| crosses(a, b)))
    };
    (0..lines.len()).any(|index| lines[..index].iter().any(|other| meet(&lines[index], other)))
}

/// Planar graphs of all densities, in which some edges are doubled.
fn samples(seed: u64) -> impl Iterator<Item = (usize, Vec<[usize; 2]>)> {
    let mut rng = Rng::with_seed(seed);
    (3..16).chain(3..12).chain([24, 40]).map(move |count| {
        let chance = 0.35 + 0.8 * rng.f64();
        let mut edges = random_planar(&mut rng, count, chance);
        edges.extend_from_within(..edges.len().min(rng.usize(..3)));
        (count, edges)
    })
}

#[test]
fn a_planar_graph_lies_without_crossings() {
    // Triangles within triangles are too much for averages.
    let nested = (0..48).flat_map(|at| [[at, at / 3 * 3 + (at + 1) % 3], [at, (at + 3).min(48)]]).collect();
    for (count, edges) in samples(3).chain([(49, nested)]) {
        let points = lying(count, &edges, [0, count % 2]);
        assert!(!any_cross(&routes(&points, &edges)), "{edges:?}");
        let gaps = gaps(&Graph::new(count, &edges), &points);
        assert!(gaps[0] > choice::GAPS[0] - 1e-6 && gaps[1] > choice::GAPS[1] - 1e-6, "{edges:?}");
    }
}

#[test]
fn a_planar_graph_stands_on_its_ground_without_crossings() {
    for (count, edges) in samples(4) {
        let (points, routes) = standing(count, &edges, Some(0));
        assert!(!any_cross(&routes), "{edges:?}");
        assert!(points[1..].iter().all(|point| point.1 < 0.0), "{edges:?}");
        for (ends, route) in edges.iter().zip(&routes) {
            for (&end, point) in ends.iter().zip([route.from, route.to]) {
                assert!(if end == 0 { point.1 == 0.0 } else { point == points[end] }, "{edges:?}");
            }
        }
    }
}

#[test]
fn no_edge_of_another_graph_hides_behind_a_vertex() {
    let complete = |count: usize| (0..count).flat_map(|a| (0..a).map(move |b| [a, b])).collect::<Vec<_>>();
    let utilities = (0..9).map(|edge| [edge / 3, 3 + edge % 3]).collect();
    let petersen =
        (0..5).flat_map(|at| [[at, (at + 1) % 5], [at, at + 5], [at + 5, (at + 2) % 5 + 5]]).collect();
    for (count, edges) in [(5, complete(5)), (8, complete(8)), (6, utilities), (10, petersen)] {
        let graph = Graph::new(count, &edges);
        assert!(embedding::faces(&graph).is_none());
        assert!(gaps(&graph, &lying(count, &edges, [0; 2]))[1] > 0.25, "{edges:?}");
    }
}
