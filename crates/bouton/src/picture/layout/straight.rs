//! Two ways to draw an embedded graph with straight edges that do not cross. In both, the first vertex of the outer face
//! lies below all others.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use bouton_core::diagram::Point;

use super::embedding::Face;
use super::geometry::along;
use super::graph::Graph;

const ROUNDS: usize = 300;

/// An embedded graph with a further vertex in the outer face and in each other that is no triangle.
pub struct Triangulation<'a> {
    graph: Graph,
    /// For each edge in each direction, the third corner of the triangle that goes along it.
    third: BTreeMap<[usize; 2], usize>,
    outer: &'a Face,
    /// How many of the vertices are the graph's own.
    own: usize,
}

impl<'a> Triangulation<'a> {
    pub fn new(own: usize, faces: &'a [Face], outer: usize) -> Triangulation<'a> {
        let mut graph = Graph::new(own, &[]);
        let mut third = BTreeMap::new();
        for (index, face) in faces.iter().enumerate() {
            let middle = (index == outer || face.len() > 3).then(|| graph.add_vertex());
            for (place, &a) in face.iter().enumerate() {
                let b = face[(place + 1) % face.len()];
                let c = middle.unwrap_or(face[(place + 2) % face.len()]);
                graph.join(a, b);
                graph.join(a, c);
                third.extend([([a, b], c), ([b, c], a), ([c, a], b)]);
            }
        }
        Triangulation { graph, third, outer: &faces[outer], own }
    }

    /// The outer face lies on a circle, and each other vertex amid its neighbours (Tutte, 1963). It is usually the more
    /// even drawing, but vertices deep inside may come too close to be told apart.
    pub fn by_averages(&self) -> Vec<Point> {
        let mut points = vec![(0.0, 0.0); self.graph.count()];
        for (place, &vertex) in self.outer.iter().enumerate() {
            points[vertex] = (TAU * place as f64 / self.outer.len() as f64).sin_cos();
        }
        let inner: Vec<usize> = (0..points.len()).filter(|vertex| !self.outer.contains(vertex)).collect();
        for &vertex in inner.iter().cycle().take(ROUNDS * inner.len()) {
            let neighbours = &self.graph.neighbours[vertex];
            let share = 1.0 / neighbours.len() as f64;
            points[vertex] = neighbours.iter().fold((0.0, 0.0), |sum, &next| along(sum, points[next], share));
        }
        points.truncate(self.own);
        points
    }

    /// Each vertex in turn is set above the outline of those before it, which is widened to make room (de Fraysseix,
    /// Pach and Pollack, 1990). The coordinates are small whole numbers, so this never fails.
    pub fn by_shifts(&self) -> Vec<Point> {
        let mut outline = vec![self.outer[1], self.outer[0]];
        // A shift moves a vertex of the outline and all that follow it here.
        let mut order = outline.clone();
        let mut points = vec![(0.0, 0.0); self.graph.count()];
        let mut is_placed = vec![false; self.graph.count()];
        for &vertex in &outline {
            is_placed[vertex] = true;
        }
        while order.len() < points.len() {
            let (vertex, [first, last]) = self.next_vertex(&outline, &is_placed);
            let [covered, beyond] =
                [first + 1, last].map(|at| order.iter().position(|&it| it == outline[at]));
            let [covered, beyond] =
                [covered, beyond].map(|place| place.expect("the outline has been placed"));
            for &moved in order[covered..].iter().chain(&order[beyond..]) {
                points[moved].0 += 1.0;
            }
            let [(x, y), (far_x, far_y)] = [first, last].map(|at| points[outline[at]]);
            points[vertex] = ((x + far_x + far_y - y) / 2.0, (far_x - x + far_y + y) / 2.0);
            is_placed[vertex] = true;
            order.insert(covered, vertex);
            outline.splice(first + 1..last, [vertex]);
        }
        points[..self.own].iter().map(|&(x, y)| (x + y, x - y)).collect()
    }

    /// A vertex whose placed neighbours are a stretch of the outline, and the places of the ends of that stretch.
    fn next_vertex(&self, outline: &[usize], is_placed: &[bool]) -> (usize, [usize; 2]) {
        let above: Vec<usize> = outline.windows(2).map(|ends| self.third[&[ends[0], ends[1]]]).collect();
        let mut first = 0;
        for run in above.chunk_by(|a, b| a == b) {
            let placed = self.graph.neighbours[run[0]].iter().filter(|&&next| is_placed[next]);
            if placed.count() == run.len() + 1 {
                return (run[0], [first, first + run.len()]);
            }
            first += run.len();
        }
        unreachable!("a triangulation has a canonical order that starts with any such part")
    }
}
