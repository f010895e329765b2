//! A graph that stands on the ground, with a foot for each neighbour of the ground.

use bouton_core::diagram::Point;

use super::choice::{Candidate, effort, embedded};
use super::embedding;
use super::geometry::{along, minus};
use super::graph::Graph;
use super::tidy::Tidying;

/// The distance between leaves that stand side by side.
const PITCH: f64 = 0.8;

/// The vertices, and then the foot of each neighbour of the ground in turn. The ground is the line y = 0, and all else
/// is above it. No edges cross if the graph is planar.
pub fn place(graph: &Graph, ground: usize) -> Vec<Point> {
    // The ground's own number goes to the first foot.
    let legs = &graph.neighbours[ground];
    let others: Vec<[usize; 2]> =
        graph.edges.iter().copied().filter(|ends| !ends.contains(&ground)).collect();
    let mut footed = Graph::new(graph.count(), &others);
    let mut feet = Vec::new();
    for &top in legs {
        let foot = if feet.is_empty() { ground } else { footed.add_vertex() };
        footed.join(foot, top);
        feet.push(foot);
    }
    let with_feet = |mut points: Vec<Point>, places: Vec<Point>| {
        points.resize(footed.count(), (0.0, 0.0));
        for (&foot, place) in feet.iter().zip(places) {
            points[foot] = place;
        }
        points
    };

    let trees = as_trees(graph, ground);
    let trees = with_feet(trees.clone(), legs.iter().map(|&top| (trees[top].0, 0.0)).collect());
    let mut best = Candidate::new(&footed, trees.clone());
    if !best.is_good() && graph.count() > 2 {
        let heights: Vec<f64> = trees.iter().map(|point| -point.1).collect();
        let distances = footed.distances();
        let (attempts, rounds) = effort(&footed);
        let tidied = |mut points: Vec<Point>, keeps_faces: bool| {
            Tidying { graph: &footed, distances: &distances, heights: Some(&heights), keeps_faces }
                .run(&mut points, rounds);
            Candidate::new(&footed, points)
        };
        // Vertices in one line would never leave it.
        let shaken = trees.iter().zip(0..).map(|(&(x, y), at)| (x, y * (1.0 + 0.1 * f64::from(at).sin())));
        best = best.or_better(tidied(shaken.collect(), false));
        if let Some(faces) = embedding::faces(graph).filter(|_| !best.is_good()) {
            for points in embedded(graph, faces, &[ground], attempts) {
                let (points, places) = cut_off(points, ground, legs);
                best = best.or_better(tidied(with_feet(points, places), true));
            }
        }
    }
    let mut points = best.points[..graph.count()].to_vec();
    points.extend(feet.iter().map(|&foot| best.points[foot]));
    points
}

/// Each vertex is as high as it is far from the ground, and midway under those that it is the first to reach. What the
/// ground does not reach floats beside the rest.
fn as_trees(graph: &Graph, ground: usize) -> Vec<Point> {
    let mut points = vec![(0.0, 0.0); graph.count()];
    let mut seen = vec![false; graph.count()];
    let mut leaves = vec![0.0f64; graph.count()];
    // Where the next subtree above each vertex begins.
    let mut free = vec![0.0; graph.count()];
    let mut width = 0.0;
    for root in [ground].into_iter().chain(0..graph.count()) {
        if seen[root] {
            continue;
        }
        let order = graph.explore(root, &mut seen);
        for &[vertex, parent] in order.iter().rev() {
            leaves[vertex] = leaves[vertex].max(1.0);
            leaves[parent] += if vertex == root { 0.0 } else { leaves[vertex] };
        }
        free[root] = width;
        width += leaves[root];
        points[root] = (PITCH * (free[root] + leaves[root] / 2.0), if root == ground { 0.0 } else { -1.0 });
        for &[vertex, parent] in &order[1..] {
            free[vertex] = free[parent];
            free[parent] += leaves[vertex];
            points[vertex] = (PITCH * (free[vertex] + leaves[vertex] / 2.0), points[parent].1 - 1.0);
        }
    }
    points
}

/// Cuts a drawing along a level line between its lowest vertex, the ground, and all others. Gives the vertices with that
/// line as y = 0, and the places where the legs meet it.
fn cut_off(mut points: Vec<Point>, ground: usize, legs: &[usize]) -> (Vec<Point>, Vec<Point>) {
    let base = points[ground];
    let others = points.iter().enumerate().filter(|&(vertex, _)| vertex != ground);
    let level = (base.1 + others.map(|(_, point)| point.1).fold(f64::MIN, f64::max)) / 2.0;
    let foot = |&top: &usize| {
        let leg = minus(points[top], base);
        (along(base, leg, (level - base.1) / leg.1).0, 0.0)
    };
    let feet = legs.iter().map(foot).collect();
    for point in &mut points {
        point.1 -= level;
    }
    points[ground].1 = 0.0;
    (points, feet)
}
