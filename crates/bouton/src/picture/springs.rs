//! Places the vertices of a small graph so that their distances on the page follow those in the graph (stress
//! majorisation).

use bouton_core::diagram::Point;
use bouton_games::kit::graph::Arcs;

const ROUNDS: usize = 150;

/// The first end comes out on the left, and the second, or else the vertex furthest from the first, on the right.
pub fn place(count: usize, edges: &[[u32; 2]], ends: [u32; 2]) -> Vec<Point> {
    let arcs = Arcs::new(count, edges.iter().flat_map(|&[a, b]| [[a, b], [b, a]]));
    let mut distances: Vec<Vec<f64>> = (0..count).map(|from| distances(&arcs, count, from)).collect();
    // Components are set a little further apart than any of them is wide.
    let apart =
        1.0 + distances.iter().flatten().filter(|far| far.is_finite()).fold(1.0, |most, &far| far.max(most));
    distances.iter_mut().flatten().for_each(|far| *far = far.min(apart));
    let furthest = |from: &[usize]| {
        let nearest = |to: usize| from.iter().map(|&from| distances[from][to]).fold(f64::MAX, f64::min);
        (0..count).max_by(|&a, &b| nearest(a).total_cmp(&nearest(b))).unwrap_or(0)
    };
    let left = ends[0] as usize;
    let right = if ends[0] == ends[1] { furthest(&[left]) } else { ends[1] as usize };
    let top = furthest(&[left, right]);
    let bottom = furthest(&[left, right, top]);
    // The uneven term parts vertices that have the same distances.
    let start = |v: usize| {
        let uneven = (v as f64 * 2.399_963).sin_cos();
        let from = &distances[v];
        ((from[left] - from[right]) / 2.0 + 0.1 * uneven.0, (from[top] - from[bottom]) / 2.0 + 0.3 * uneven.1)
    };
    let mut points: Vec<Point> = (0..count).map(start).collect();
    for vertex in (0..count).cycle().take(ROUNDS * count).filter(|_| count > 1) {
        let here = points[vertex];
        let mut sum = (0.0, 0.0);
        let mut weights = 0.0;
        for (other, &far) in points.iter().zip(&distances[vertex]).filter(|(_, far)| **far > 0.0) {
            let dx = here.0 - other.0;
            let dy = here.1 - other.1;
            let weight = 1.0 / (far * far);
            let stretch = far / (dx * dx + dy * dy).sqrt().max(1e-6);
            sum = (sum.0 + weight * (other.0 + stretch * dx), sum.1 + weight * (other.1 + stretch * dy));
            weights += weight;
        }
        points[vertex] = (sum.0 / weights, sum.1 / weights);
    }
    let (sine, cosine) = (points[right].1 - points[left].1).atan2(points[right].0 - points[left].0).sin_cos();
    // A dense graph is enlarged, until its vertices have about as much room as those of a grid.
    let nearest = |at: usize| {
        let gap = |other: usize| (points[at].0 - points[other].0).hypot(points[at].1 - points[other].1);
        (0..count).filter(|&other| other != at).map(gap).fold(1.0, f64::min)
    };
    let zoom = (0.85 * count as f64 / (0..count).map(nearest).sum::<f64>()).clamp(1.0, 6.0);
    points.iter().map(|(x, y)| (zoom * (x * cosine + y * sine), zoom * (y * cosine - x * sine))).collect()
}

fn distances(arcs: &Arcs, count: usize, from: usize) -> Vec<f64> {
    let mut distances = vec![f64::INFINITY; count];
    let mut order = vec![from];
    let mut next = 0;
    distances[from] = 0.0;
    while let Some(&here) = order.get(next) {
        next += 1;
        for to in arcs.from(here as u32).iter().map(|&to| to as usize) {
            if distances[to].is_infinite() {
                distances[to] = distances[here] + 1.0;
                order.push(to);
            }
        }
    }
    distances
}
