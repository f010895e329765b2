//! Places the vertices of a small graph so that their distances on the page follow those in the graph (stress
//! majorisation). Edges may cross.

use bouton_core::diagram::Point;

use super::geometry::{along, length, minus};

const ROUNDS: usize = 150;

/// The golden angle, whose multiples are spread evenly round a circle.
const UNEVEN: f64 = 2.399_963;

/// The vertex that is furthest from all of some others.
pub fn furthest(distances: &[Vec<f64>], from: &[usize]) -> usize {
    let nearest = |to: usize| from.iter().map(|&from| distances[from][to]).fold(f64::MAX, f64::min);
    (0..distances.len()).max_by(|&a, &b| nearest(a).total_cmp(&nearest(b))).unwrap_or(0)
}

/// The distances are finite. The first attempt starts with the two ends far apart, and each other from a scatter of its
/// own.
pub fn place(distances: &[Vec<f64>], [left, right]: [usize; 2], attempt: usize) -> Vec<Point> {
    let count = distances.len();
    let top = furthest(distances, &[left, right]);
    let bottom = furthest(distances, &[left, right, top]);
    let start = |vertex: usize| {
        let (sine, cosine) = (((vertex + attempt) as f64).powi(1 + attempt.min(1) as i32) * UNEVEN).sin_cos();
        let from = &distances[vertex];
        match attempt {
            0 => (
                (from[left] - from[right]) / 2.0 + 0.1 * sine,
                (from[top] - from[bottom]) / 2.0 + 0.3 * cosine,
            ),
            _ => (sine, cosine),
        }
    };
    let mut points: Vec<Point> = (0..count).map(start).collect();
    for vertex in (0..count).cycle().take(ROUNDS * count).filter(|_| count > 1) {
        let mut sum = (0.0, 0.0);
        let mut weights = 0.0;
        for (&other, &far) in points.iter().zip(&distances[vertex]).filter(|(_, far)| **far > 0.0) {
            let away = minus(points[vertex], other);
            let weight = 1.0 / (far * far);
            sum = along(sum, along(other, away, far / length(away).max(1e-6)), weight);
            weights += weight;
        }
        points[vertex] = (sum.0 / weights, sum.1 / weights);
    }
    points
}
