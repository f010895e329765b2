//! Making several drawings of a graph within a bounded effort, and choosing the best.

use std::cmp::Reverse;

use bouton_core::diagram::Point;

use super::embedding::Face;
use super::geometry::{bounds, crossings, gaps, length, minus};
use super::graph::Graph;
use super::straight::Triangulation;

/// A drawing is enlarged until two vertices are as far apart as the first, and a vertex and an edge as the second.
pub const GAPS: [f64; 2] = [0.6, 0.3];

/// No drawing with crossings is enlarged by more.
const MOST_ZOOM: f64 = 2.5;

/// About how many pairs of a vertex and an edge are looked at, in all the drawings of one kind.
const EFFORT: usize = 30_000_000;
const FEWEST_ROUNDS: usize = 30;
const MOST_ROUNDS: usize = 120;
const MOST_ATTEMPTS: usize = 6;

/// A drawing with straight edges.
pub struct Candidate {
    pub points: Vec<Point>,
    pub crossings: usize,
    /// How much it had to be enlarged.
    pub zoom: f64,
    /// The length of its edges.
    ink: f64,
}

impl Candidate {
    pub fn new(graph: &Graph, mut points: Vec<Point>) -> Candidate {
        let [between_vertices, beside_edges] = gaps(graph, &points);
        // An edge through a vertex counts as a crossing.
        let crossings = crossings(graph, &points) + usize::from(between_vertices.min(beside_edges) < 1e-9);
        let wanted = (GAPS[0] / between_vertices).max(GAPS[1] / beside_edges).max(1.0);
        let zoom = if crossings > 0 { wanted.min(MOST_ZOOM) } else { wanted };
        for point in &mut points {
            *point = (zoom * point.0, zoom * point.1);
        }
        let ink = graph.edges.iter().map(|&[a, b]| length(minus(points[a], points[b]))).sum();
        Candidate { points, crossings, zoom, ink }
    }

    /// Whether it is worth no further search.
    pub fn is_good(&self) -> bool {
        self.crossings == 0 && self.zoom < 1.25
    }

    pub fn or_better(self, other: Candidate) -> Candidate {
        let cost = |it: &Candidate| (it.crossings > 0, it.ink * (4.0 + it.crossings as f64).sqrt());
        if cost(&other) < cost(&self) { other } else { self }
    }
}

/// How many drawings to make, and for how many rounds to tidy each.
pub fn effort(graph: &Graph) -> (usize, usize) {
    let rounds = EFFORT / (graph.count() * (graph.count() + 3 * graph.edges.len())).max(1);
    let attempts = (rounds / MOST_ROUNDS).clamp(1, MOST_ATTEMPTS);
    (attempts, (rounds / attempts).clamp(FEWEST_ROUNDS, MOST_ROUNDS))
}

/// Drawings of an embedded graph, at about the size that it needs. Some have no crossing. The outer faces are the
/// longest of those that hold all the vertices `outside`, or else the first of them, which is then the lowest.
pub fn embedded(graph: &Graph, mut faces: Vec<Face>, outside: &[usize], attempts: usize) -> Vec<Vec<Point>> {
    let held = |face: &Face| outside.iter().take_while(|vertex| face.contains(vertex)).count();
    faces.sort_by_key(|face| Reverse((held(face), face.len())));
    let most = held(&faces[0]);
    let mut drawings = Vec::new();
    for outer in 0..attempts.min(faces.len()) {
        if held(&faces[outer]) < most {
            break;
        }
        let first = faces[outer].iter().position(|vertex| outside.first() == Some(vertex));
        faces[outer].rotate_left(first.unwrap_or(0));
        let triangulation = Triangulation::new(graph.count(), &faces, outer);
        drawings.push(triangulation.by_averages());
        drawings.extend((outer == 0).then(|| triangulation.by_shifts()));
    }
    for points in &mut drawings {
        let [least, most] = bounds(points.iter().copied());
        let (width, height) = minus(most, least);
        let side = 1.5 * (graph.edges.len().max(graph.count()) as f64).sqrt();
        for point in points {
            *point =
                (side * (point.0 - least.0) / width.max(1e-9), side * (point.1 - least.1) / height.max(1e-9));
        }
    }
    drawings
}
