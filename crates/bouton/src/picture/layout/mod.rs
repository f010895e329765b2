//! Where the vertices and edges of a graph go, for pictures and for the page alike. Neighbours lie about 1 apart, and y
//! runs down.
//!
//! Springs give the most natural drawing, so they are tried first. If that has a crossing and the graph is planar, it is
//! embedded, drawn with straight edges, and then tidied by steps that make no crossing.

mod choice;
mod embedding;
pub mod geometry;
mod graph;
mod lying;
mod routes;
mod springs;
mod standing;
mod straight;
mod tidy;

use std::cell::RefCell;

use bouton_core::diagram::Point;

use graph::Graph;
pub use routes::{Route, routes};

/// A strategy shows the same few graphs at every node, so the last so many are remembered.
const REMEMBERED: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Pose {
    Lying([usize; 2]),
    Standing(usize),
}

fn place(graph: Graph, pose: Pose) -> Vec<Point> {
    thread_local!(static RECENT: RefCell<Vec<(Graph, Pose, Vec<Point>)>> = const { RefCell::new(Vec::new()) });
    RECENT.with_borrow_mut(|recent| {
        if let Some((_, _, points)) = recent.iter().find(|known| known.0 == graph && known.1 == pose) {
            return points.clone();
        }
        let points = match pose {
            Pose::Lying(ends) => lying::place(&graph, ends),
            Pose::Standing(ground) => standing::place(&graph, ground),
        };
        recent.truncate(REMEMBERED - 1);
        recent.insert(0, (graph, pose, points.clone()));
        points
    })
}

/// The least length of the unit at which no edge passes through a vertex, given how far each reaches from its middle.
pub fn unit_for(reaches: impl Iterator<Item = f64>) -> f64 {
    (reaches.fold(0.0, f64::max) + 1.0) / choice::GAPS[1]
}

/// The places of the vertices. The first end comes out on the left, and the second, if it is another, on the right.
pub fn lying(count: usize, edges: &[[usize; 2]], ends: [usize; 2]) -> Vec<Point> {
    place(Graph::new(count, edges), Pose::Lying(ends))
}

/// The places of the vertices and the routes of the edges, above the line y = 0, which is the vertex `ground`.
pub fn standing(count: usize, edges: &[[usize; 2]], ground: Option<usize>) -> (Vec<Point>, Vec<Route>) {
    let mut graph = Graph::new(count, edges);
    let ground = ground.unwrap_or_else(|| graph.add_vertex());
    // A loop on the ground takes the room of a stalk.
    let mut tops = Vec::new();
    for &[a, b] in edges {
        let top = if [a, b] == [ground; 2] { graph.add_vertex() } else { if a == ground { b } else { a } };
        if a == ground || b == ground {
            graph.join(ground, top);
        }
        tops.push(top);
    }
    let foot =
        |top: usize| graph.neighbours[ground].iter().position(|&leg| leg == top).unwrap_or(0) + graph.count();
    let footed =
        |(ends, &top): (&[usize; 2], &usize)| ends.map(|end| if end == ground { foot(top) } else { end });
    let footed: Vec<[usize; 2]> = edges.iter().zip(&tops).map(footed).collect();
    let mut points = place(graph, Pose::Standing(ground));
    // The ground lies on its first foot, where it would leave parallel edges no room.
    let on_ground = std::mem::replace(&mut points[ground], (0.0, f64::from(u16::MAX)));
    let routes = routes(&points, &footed);
    points[ground] = on_ground;
    points.truncate(count);
    (points, routes)
}

#[cfg(test)]
mod tests;
