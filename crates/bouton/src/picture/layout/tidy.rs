//! Moves one vertex at a time, so that distances on the page follow those in the graph and nothing is too close.

use bouton_core::diagram::Point;

use super::geometry::{along, dot, length, minus, nearest};
use super::graph::Graph;

/// Two vertices push each other away within the first distance, and a vertex and an edge within the second.
const REACH: [f64; 2] = [0.9, 0.55];
const PUSH: f64 = 4.0;

pub struct Tidying<'a> {
    pub graph: &'a Graph,
    /// Vertices at an infinite distance do not pull at each other.
    pub distances: &'a [Vec<f64>],
    /// If the graph stands on the line y = 0, the height that suits each vertex. Those at 0 stay on the line.
    pub heights: Option<&'a [f64]>,
    /// Whether no vertex may pass over an edge, so that no edges come to cross.
    pub keeps_faces: bool,
}

/// The wishes about one vertex, as a problem of least squares, and the lines that it may not pass.
#[derive(Default)]
struct Wishes {
    /// The symmetric matrix, by its upper triangle.
    stiffness: [f64; 3],
    force: Point,
    /// A direction, and how far it may go that way.
    limits: Vec<(Point, f64)>,
}

impl Wishes {
    fn pull(&mut self, step: Point, weight: f64) {
        self.stiffness[0] += weight;
        self.stiffness[2] += weight;
        self.force = along(self.force, step, weight);
    }

    /// Widens a gap that is less than `reach`, and that grows by `rate` for each unit moved along it.
    fn push(&mut self, gap: Point, reach: f64, rate: f64) {
        let width = length(gap).max(1e-12);
        if width < reach {
            let (x, y) = along((0.0, 0.0), gap, rate * reach / width.powi(3));
            for (entry, more) in self.stiffness.iter_mut().zip([x * x, x * y, y * y]) {
                *entry += PUSH * more;
            }
            self.force = along(self.force, (x, y), PUSH * (reach / width - 1.0));
        }
    }

    /// The best step, or as much of it as is allowed.
    fn step(&self, longest: f64, only_sideways: bool) -> Point {
        let [a, b, c] = self.stiffness;
        let (x, y) = self.force;
        let step = match only_sideways {
            true => (x / a, 0.0),
            false => along((0.0, 0.0), (c * x - b * y, a * y - b * x), 1.0 / (a * c - b * b)),
        };
        if !length(step).is_finite() {
            return (0.0, 0.0);
        }
        let mut share = (longest / length(step)).min(1.0);
        for &(direction, room) in &self.limits {
            if dot(step, direction) > 0.0 {
                share = share.min(0.5 * room / dot(step, direction));
            }
        }
        along((0.0, 0.0), step, share)
    }
}

impl Tidying<'_> {
    pub fn run(&self, points: &mut [Point], rounds: usize) {
        for round in 0..rounds {
            let longest = 0.02 + 0.6 * (1.0 - round as f64 / rounds as f64).powi(2);
            for vertex in 0..points.len() {
                let is_foot = self.heights.is_some_and(|heights| heights[vertex] == 0.0);
                let step = self.wishes(points, vertex).step(longest, is_foot);
                points[vertex] = along(points[vertex], step, 1.0);
            }
        }
    }

    fn wishes(&self, points: &[Point], vertex: usize) -> Wishes {
        let here = points[vertex];
        let mut wishes = Wishes::default();
        for (&other, &far) in points.iter().zip(&self.distances[vertex]).filter(|(_, far)| **far > 0.0) {
            let away = minus(here, other);
            if far.is_finite() {
                wishes.pull(along((0.0, 0.0), away, far / length(away).max(1e-12) - 1.0), 1.0 / (far * far));
            }
            wishes.push(away, REACH[0], 1.0);
        }
        if let Some(heights) = self.heights {
            wishes.pull((0.0, -heights[vertex] - here.1), 2.0);
            if heights[vertex] > 0.0 {
                wishes.push((0.0, here.1), REACH[0], 1.0);
                wishes.limits.push(((0.0, 1.0), -here.1));
            }
        }
        // A line parts each vertex from each edge. The vertex stays on its side, and so do both ends of the edge.
        let mut keep_apart = |gap: Point, rate: f64, room: f64| {
            // No step is long enough to close a wider gap.
            if dot(gap, gap) < 1.0 {
                wishes.push(gap, REACH[1], rate);
                wishes.limits.extend(self.keeps_faces.then_some(((-gap.0, -gap.1), room)));
            }
        };
        for &[a, b] in self.graph.edges.iter().filter(|&&[a, b]| a != vertex && b != vertex) {
            let (_, gap) = nearest(here, points[a], points[b]);
            keep_apart(gap, 1.0, dot(gap, gap));
        }
        for &end in &self.graph.neighbours[vertex] {
            for (_, &other) in points.iter().enumerate().filter(|&(other, _)| other != vertex && other != end)
            {
                let (share, gap) = nearest(other, here, points[end]);
                keep_apart((-gap.0, -gap.1), 1.0 - share, dot(minus(other, here), gap));
            }
        }
        wishes
    }
}
