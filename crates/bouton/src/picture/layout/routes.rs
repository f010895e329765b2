//! The line of each edge: straight, or bowed beside a parallel edge, or a loop.

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, PI, TAU};

use bouton_core::diagram::Point;

use super::geometry::{along, cross, dot, length, minus, nearest};
use super::graph::MOST_TIDIED;

/// The distance between the middles of parallel edges, where there is room.
const SPREAD: f64 = 0.36;
const LOOP: f64 = 0.5;
const STEPS: u32 = 16;

#[derive(Clone, Copy)]
pub struct Route {
    pub from: Point,
    pub to: Point,
    /// How many earlier edges have the same ends.
    pub earlier: usize,
    /// How far its middle lies to one side.
    pub bow: f64,
    /// For a loop, the way to its furthest point.
    pub reach: Option<Point>,
}

impl Route {
    pub fn points(&self) -> Vec<Point> {
        let shares = |steps: u32| (0..=steps).map(move |step| f64::from(step) / f64::from(steps));
        if let Some(reach) = self.reach {
            // A drop, whose point is at the vertex.
            let aside = (-reach.1, reach.0);
            let drop = |share: f64| {
                let (sine, cosine) = (PI * share).sin_cos();
                along(along(self.from, reach, sine), aside, 0.7 * sine * sine * cosine + 0.15 * sine * cosine)
            };
            return shares(2 * STEPS).map(drop).collect();
        }
        let way = minus(self.to, self.from);
        let out = 4.0 * self.bow / length(way).max(1e-9);
        let point =
            |share: f64| along(along(self.from, way, share), (way.1, -way.0), share * (1.0 - share) * out);
        shares(if self.bow == 0.0 { 1 } else { STEPS }).map(point).collect()
    }
}

/// The routes of edges between these points. A bowed edge or a loop takes less than half of the room beside it, so it
/// crosses no edge that a straight one would not.
pub fn routes(points: &[Point], edges: &[[usize; 2]]) -> Vec<Route> {
    let pair = |[a, b]: [usize; 2]| [a.min(b), a.max(b)];
    let mut counts: BTreeMap<[usize; 2], [usize; 2]> = BTreeMap::new();
    for &ends in edges {
        counts.entry(pair(ends)).or_default()[0] += 1;
    }
    let mut distinct: Vec<[usize; 2]> = counts.keys().copied().filter(|[a, b]| a != b).collect();
    if edges.len() > 2 * MOST_TIDIED {
        distinct.clear();
    }
    let mut routes = Vec::new();
    for &[a, b] in edges {
        let [all, done] = counts.entry(pair([a, b])).or_default();
        let mut route = Route { from: points[a], to: points[b], earlier: *done, bow: 0.0, reach: None };
        if a == b {
            let size = (*done + 2) as f64 / (*all + 1) as f64;
            route.reach = Some(along((0.0, 0.0), loop_reach(points, &distinct, a), size));
        } else if *all > 1 {
            let half = (*all - 1) as f64 / 2.0;
            let widest = (half * SPREAD).min(room(points, &distinct, pair([a, b])));
            route.bow = widest * (*done as f64 / half - 1.0) * if a < b { 1.0 } else { -1.0 };
        }
        *done += 1;
        routes.push(route);
    }
    routes
}

/// How far the middle of an edge may bow to either side.
fn room(points: &[Point], edges: &[[usize; 2]], [a, b]: [usize; 2]) -> f64 {
    let mut room = f64::INFINITY;
    for (_, &point) in points.iter().enumerate().filter(|&(vertex, _)| vertex != a && vertex != b) {
        room = room.min(0.49 * length(nearest(point, points[a], points[b]).1));
    }
    for &[c, d] in edges.iter().filter(|&&ends| ends != [a, b]) {
        for [end, far] in [[a, b], [b, a]] {
            if end != c && end != d {
                room = room.min(0.49 * length(nearest(points[end], points[c], points[d]).1));
                continue;
            }
            // The bow leaves its end at a slope of 4 * bow / length, which must be within half the angle there.
            let [ours, theirs] = [far, c + d - end].map(|to| minus(points[to], points[end]));
            let angle = cross(ours, theirs).abs().atan2(dot(ours, theirs));
            room = room.min(0.24 * length(ours) * (angle / 2.0).tan());
        }
    }
    room
}

/// The way from a vertex to the far end of its largest loop: up if that is free, and otherwise into its widest angle.
fn loop_reach(points: &[Point], edges: &[[usize; 2]], vertex: usize) -> Point {
    let here = points[vertex];
    let mut size = LOOP;
    let mut angles = Vec::new();
    for &[a, b] in edges {
        if a == vertex || b == vertex {
            let (x, y) = minus(points[a + b - vertex], here);
            angles.push(y.atan2(x));
        } else {
            size = size.min(0.9 * length(nearest(here, points[a], points[b]).1));
        }
    }
    angles.sort_by(f64::total_cmp);
    angles.extend(angles.first().map(|first| first + TAU));
    let is_free_above = angles.iter().all(|angle| angle.sin() > -0.3);
    let widest = angles.windows(2).max_by(|one, other| (one[1] - one[0]).total_cmp(&(other[1] - other[0])));
    let angle = widest.filter(|_| !is_free_above).map_or(-FRAC_PI_2, |gap| (gap[0] + gap[1]) / 2.0);
    (size * angle.cos(), size * angle.sin())
}
