//! Points as vectors, and how well a graph lies on the page.

use bouton_core::diagram::Point;

use super::graph::Graph;

pub fn minus(a: Point, b: Point) -> Point {
    (a.0 - b.0, a.1 - b.1)
}

/// The point so many steps from another.
pub fn along(from: Point, step: Point, steps: f64) -> Point {
    (from.0 + steps * step.0, from.1 + steps * step.1)
}

pub fn dot(a: Point, b: Point) -> f64 {
    a.0 * b.0 + a.1 * b.1
}

pub fn cross(a: Point, b: Point) -> f64 {
    a.0 * b.1 - a.1 * b.0
}

pub fn length(a: Point) -> f64 {
    dot(a, a).sqrt()
}

/// The least and the greatest of each coordinate.
pub fn bounds(points: impl IntoIterator<Item = Point>) -> [Point; 2] {
    let widen = |[least, most]: [Point; 2], [(x, y), _]: [Point; 2]| {
        [(least.0.min(x), least.1.min(y)), (most.0.max(x), most.1.max(y))]
    };
    points.into_iter().map(|point| [point; 2]).reduce(widen).unwrap_or_default()
}

/// How far along a segment it is nearest to a point, from 0 to 1, and the way from there to the point.
#[inline]
pub fn nearest(point: Point, from: Point, to: Point) -> (f64, Point) {
    let segment = minus(to, from);
    let share = (dot(minus(point, from), segment) / dot(segment, segment).max(1e-300)).clamp(0.0, 1.0);
    (share, minus(point, along(from, segment, share)))
}

/// Whether each segment has its ends on opposite sides of the other.
pub fn is_crossing([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let parts = |from: Point, to: Point, one: Point, other: Point| {
        let line = minus(to, from);
        cross(line, minus(one, from)) * cross(line, minus(other, from)) < 0.0
    };
    parts(a, b, c, d) && parts(c, d, a, b)
}

pub fn crossings(graph: &Graph, points: &[Point]) -> usize {
    let segment = |ends: [usize; 2]| ends.map(|end| points[end]);
    let mut count = 0;
    for (index, &edge) in graph.edges.iter().enumerate() {
        let apart = graph.edges[..index].iter().filter(|other| !other.iter().any(|end| edge.contains(end)));
        count += apart.filter(|&&other| is_crossing(segment(edge), segment(other))).count();
    }
    count
}

/// The least distance between two vertices, and that between a vertex and an edge that does not end at it.
pub fn gaps(graph: &Graph, points: &[Point]) -> [f64; 2] {
    let mut gaps = [f64::INFINITY; 2];
    for (vertex, &point) in points.iter().enumerate() {
        for &other in &points[..vertex] {
            gaps[0] = gaps[0].min(length(minus(point, other)));
        }
        for &[a, b] in graph.edges.iter().filter(|ends| !ends.contains(&vertex)) {
            gaps[1] = gaps[1].min(length(nearest(point, points[a], points[b]).1));
        }
    }
    gaps
}
