//! Whether a graph is planar, and its faces if it is (Demoucron, Malgrange and Pertuiset, 1964).
//!
//! Part of the graph is embedded, and the rest falls into fragments. A fragment fits a face that holds all the vertices
//! at which it is attached. If one fits none, the graph is not planar. Otherwise a path of a fragment that fits only one
//! face, or else of any, is drawn across such a face.

use super::graph::Graph;

/// The vertices around a face. The two faces at an edge go along it in opposite directions.
pub type Face = Vec<usize>;

/// An edge between embedded vertices, or a component of the others with its edges.
struct Fragment {
    inner: Vec<usize>,
    attached: Vec<usize>,
}

/// The faces of a planar graph that holds this one and has no cut vertex, or none if this one is not planar. It has at
/// least three vertices.
pub fn faces(graph: &Graph) -> Option<Vec<Face>> {
    let count = graph.count();
    if graph.edges.len() > 3 * count - 6 {
        return None;
    }
    let graph = without_cut_vertices(graph.clone());
    let mut faces = vec![graph.edges[0].to_vec()];
    loop {
        let mut faces_at = vec![Vec::new(); count];
        let mut drawn = vec![Vec::new(); count];
        for (index, face) in faces.iter().enumerate() {
            for (place, &vertex) in face.iter().enumerate() {
                faces_at[vertex].push(index);
                drawn[vertex].push(face[(place + 1) % face.len()]);
            }
        }
        let mut chosen = None;
        for fragment in fragments(&graph, &drawn) {
            let holds_all =
                |face: &&usize| fragment.attached.iter().all(|&at| faces_at[at].binary_search(face).is_ok());
            let mut fitting = faces_at[fragment.attached[0]].iter().filter(holds_all);
            let face = *fitting.next()?;
            let is_forced = fitting.next().is_none();
            chosen = Some((fragment, face));
            if is_forced {
                break;
            }
        }
        let Some((fragment, face)) = chosen else { return Some(faces) };
        let [one, other] = split(&faces[face], &path(&graph, &fragment));
        faces[face] = one;
        faces.push(other);
    }
}

/// Joins the components, and then each two neighbours of a vertex that only it connects. Either keeps a graph planar,
/// since each side can be drawn with that edge of the vertex on the outside.
fn without_cut_vertices(mut graph: Graph) -> Graph {
    let count = graph.count();
    let mut seen = vec![false; count];
    for vertex in 0..count {
        if !seen[vertex] {
            graph.explore(vertex, &mut seen);
            graph.join(vertex.saturating_sub(1), vertex);
        }
    }
    for vertex in 0..count {
        seen.fill(false);
        seen[vertex] = true;
        let mut last = None;
        for next in graph.neighbours[vertex].clone() {
            if !seen[next] {
                graph.explore(next, &mut seen);
                graph.join(last.replace(next).unwrap_or(next), next);
            }
        }
    }
    graph
}

/// `drawn` has the neighbours of each vertex along embedded edges.
fn fragments(graph: &Graph, drawn: &[Vec<usize>]) -> Vec<Fragment> {
    let is_embedded = |vertex: usize| !drawn[vertex].is_empty();
    let mut fragments = Vec::new();
    for &[a, b] in &graph.edges {
        if is_embedded(a) && is_embedded(b) && !drawn[a].contains(&b) {
            fragments.push(Fragment { inner: Vec::new(), attached: vec![a, b] });
        }
    }
    let mut seen: Vec<bool> = (0..graph.count()).map(is_embedded).collect();
    for vertex in 0..graph.count() {
        if !seen[vertex] {
            let inner: Vec<usize> = graph.explore(vertex, &mut seen).iter().map(|found| found[0]).collect();
            let around = inner.iter().flat_map(|&vertex| &graph.neighbours[vertex]).copied();
            let mut attached: Vec<usize> = around.filter(|&vertex| is_embedded(vertex)).collect();
            attached.sort_unstable();
            attached.dedup();
            fragments.push(Fragment { inner, attached });
        }
    }
    fragments
}

/// A path through a fragment between two of the vertices at which it is attached.
fn path(graph: &Graph, Fragment { inner, attached }: &Fragment) -> Vec<usize> {
    let mut seen = vec![true; graph.count()];
    for &vertex in inner {
        seen[vertex] = false;
    }
    let order = graph.explore(attached[0], &mut seen);
    let mut path = vec![attached[1]];
    if let Some(&[last, _]) = order[1..].iter().find(|[at, _]| graph.neighbours[*at].contains(&attached[1])) {
        path.push(last);
        for &[vertex, parent] in order[1..].iter().rev() {
            if path.last() == Some(&vertex) {
                path.push(parent);
            }
        }
    } else {
        path.push(attached[0]);
    }
    path
}

/// The two faces that a path makes of one.
fn split(face: &Face, path: &[usize]) -> [Face; 2] {
    let side = |path: Vec<usize>| {
        let from_end = face.iter().cycle().skip_while(|&&vertex| vertex != path[path.len() - 1]).skip(1);
        let back: Vec<usize> = from_end.take_while(|&&vertex| vertex != path[0]).copied().collect();
        [path, back].concat()
    };
    [side(path.to_vec()), side(path.iter().rev().copied().collect())]
}
