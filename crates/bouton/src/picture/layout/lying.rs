//! Where the vertices of a graph lie, with no crossing if it is planar.

use bouton_core::diagram::Point;

use super::choice::{Candidate, effort, embedded};
use super::geometry::{along, bounds, cross, dot, length, minus};
use super::graph::{Graph, MOST_TIDIED};
use super::tidy::Tidying;
use super::{embedding, springs};

/// The room between components.
const APART: f64 = 1.0;

/// The components lie in rows. In that of the first end, it comes out on the left, and the second on the right.
pub fn place(graph: &Graph, ends: [usize; 2]) -> Vec<Point> {
    let mut seen = vec![false; graph.count()];
    let mut components = Vec::new();
    for root in ends.into_iter().chain(0..graph.count()).filter(|&root| root < graph.count()) {
        if seen[root] {
            continue;
        }
        let mut members: Vec<usize> = graph.explore(root, &mut seen).iter().map(|found| found[0]).collect();
        members.sort_unstable();
        let own = |vertex: usize| members.binary_search(&vertex).ok();
        let edges: Vec<_> = graph.edges.iter().filter_map(|&[a, b]| Some([own(a)?, own(b)?])).collect();
        let ends = ends.map(|end| own(end).or(own(root)).unwrap_or(0));
        let points = connected(&Graph::new(members.len(), &edges), ends);
        components.push((bounds(points.iter().copied()), members, points));
    }
    let sizes = components.iter().map(|([least, most], ..)| along(minus(*most, *least), (1.0, 1.0), APART));
    let widest = (2.0 * sizes.clone().map(|(width, height)| width * height).sum::<f64>().sqrt()).max(8.0);
    let mut placed = vec![(0.0, 0.0); graph.count()];
    let mut corner = (0.0, 0.0);
    let mut bottom = 0.0f64;
    for (([least, _], members, points), (width, height)) in components.iter().zip(sizes) {
        if corner.0 + width > widest {
            corner = (0.0, bottom);
        }
        for (&vertex, &point) in members.iter().zip(points) {
            placed[vertex] = along(corner, minus(point, *least), 1.0);
        }
        bottom = bottom.max(corner.1 + height);
        corner.0 += width;
    }
    placed
}

/// If the two ends are one, the drawing is turned to be as low as it can.
fn connected(graph: &Graph, [left, right]: [usize; 2]) -> Vec<Point> {
    let distances = graph.distances();
    // Springs never quite straighten a path. It starts at the end that is nearer to the first end than to the second.
    let tips = distances.iter().filter(|from| from.contains(&((graph.count() - 1) as f64)));
    if let Some(from) = tips.min_by_key(|from| (from[left] > from[right], from[left] as usize)) {
        return from.iter().map(|&far| (far, 0.0)).collect();
    }
    let outside = if left == right { &[][..] } else { &[left, right] };
    let right = if left == right { springs::furthest(&distances, &[left]) } else { right };
    let sprung = springs::place(&distances, [left, right], 0);
    let points = match graph.edges.len() > MOST_TIDIED {
        true => sprung.iter().map(|&point| along((0.0, 0.0), point, (graph.count() as f64).sqrt())).collect(),
        false => best(graph, &distances, sprung, outside).points,
    };
    let turned = |axis: Point| -> Vec<Point> {
        let size = length(axis).max(1e-9);
        points.iter().map(|&point| (dot(axis, point) / size, cross(axis, point) / size)).collect()
    };
    let across = minus(points[right], points[left]);
    if !outside.is_empty() {
        return turned(across);
    }
    // Some edge lies level, or else the line between the ends does.
    let sides = graph.edges.iter().map(|&[a, b]| minus(points[b], points[a]));
    let axes = sides.map(|side| along((0.0, 0.0), side, 1f64.copysign(dot(side, across))));
    let height = |points: &Vec<Point>| {
        let [least, most] = bounds(points.iter().copied());
        (20.0 * (most.1 - least.1)).round() as u64
    };
    [across].into_iter().chain(axes).map(turned).min_by_key(height).unwrap_or_default()
}

fn best(graph: &Graph, distances: &[Vec<f64>], sprung: Vec<Point>, outside: &[usize]) -> Candidate {
    let (attempts, rounds) = effort(graph);
    let tidied = |mut points: Vec<Point>, keeps_faces: bool| {
        Tidying { graph, distances, heights: None, keeps_faces }.run(&mut points, rounds);
        Candidate::new(graph, points)
    };
    let mut best = Candidate::new(graph, sprung.clone());
    if best.is_good() {
        return best;
    }
    let mut joined = graph.clone();
    joined.join(outside.first().copied().unwrap_or(0), outside.last().copied().unwrap_or(0));
    let Some(faces) = embedding::faces(&joined).or_else(|| embedding::faces(graph)) else {
        let others = (1..attempts).map(|attempt| springs::place(distances, [0; 2], attempt));
        let all = [sprung].into_iter().chain(others);
        return all.map(|points| tidied(points, false)).fold(best, Candidate::or_better);
    };
    best = best.or_better(tidied(sprung, false));
    if best.is_good() {
        return best;
    }
    embedded(graph, faces, outside, attempts)
        .into_iter()
        .map(|points| tidied(points, true))
        .fold(best, Candidate::or_better)
}
