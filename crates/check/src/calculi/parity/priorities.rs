//! No cycle has a highest priority that favours the loser.
//!
//! Call a vertex *bad* if its priority favours the player who is said to lose there. We look for a cycle whose highest
//! vertex is bad. Three things keep every such cycle, or find one:
//!
//! - A vertex above its region's highest bad one can go, and so can one that nothing leads to.
//! - Only edges within a strongly connected component lie on cycles. If one of them leaves the highest bad vertex,
//!   and nothing higher is left, the cycle is found.
//! - Take any priority m. A cycle with nothing above m lies within a component of the part up to m. A cycle with
//!   something above m keeps its highest vertex when those components are each shrunk to a point.
//!
//! The last step sends each edge to one of two smaller searches. With m the median of the bad priorities, the time is
//! O(e log e) for e edges, where taking off one priority at a time would be quadratic.

use crate::budget::Meter;
use crate::calculi::graph::{Lists, NONE};
use crate::error::Checked;

/// What an edge of a component takes while that is searched.
const BYTES_AN_EDGE: usize = 40;

/// An edge between points, each of which may be several vertices. It counts as the vertex that it really leaves.
#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    vertex: u32,
}

/// A bad vertex that is the highest on some cycle. No move may lead from one region to the other.
pub fn losing_top(
    moves: &Lists,
    priorities: &[u32],
    left_wins: &[bool],
    meter: &mut Meter,
) -> Checked<Option<u32>> {
    let priority = |vertex: u32| priorities[vertex as usize];
    let is_bad = |vertex: u32| (priority(vertex) % 2 == 1) == left_wins[vertex as usize];
    let region = |vertex: u32| usize::from(left_wins[vertex as usize]);
    let mut tops = [None; 2];
    for vertex in (0..moves.len()).filter(|&vertex| is_bad(vertex)) {
        tops[region(vertex)] = tops[region(vertex)].max(Some(priority(vertex)));
    }
    let (vertices, mut marks) = reached(moves, |vertex| Some(priority(vertex)) <= tops[region(vertex)]);
    for component in moves.components(&vertices, &mut marks)?.iter() {
        for (&vertex, point) in component.iter().zip(0..) {
            marks[vertex as usize] = point;
        }
        let bytes =
            BYTES_AN_EDGE.saturating_mul(component.iter().map(|&vertex| moves.get(vertex).len()).sum());
        meter.charge(bytes)?;
        let leaving = |(&vertex, from): (&u32, u32)| {
            let inside = moves.get(vertex).iter().map(|&to| marks[to as usize]).filter(|&to| to != NONE);
            inside.map(move |to| Edge { from, to, vertex })
        };
        // Each search has its count of points, its edges, and the least priority that may be highest on a cycle.
        let mut pending =
            vec![(component.len() as u32, component.iter().zip(0..).flat_map(leaving).collect(), 0)];
        for &vertex in component {
            marks[vertex as usize] = NONE;
        }
        while let Some((points, mut edges, least)) = pending.pop() {
            let suspects = |edges: &Vec<Edge>| -> Vec<u32> {
                let bad = edges.iter().map(|edge| edge.vertex).filter(|&vertex| is_bad(vertex));
                bad.map(priority).filter(|&priority| priority >= least).collect()
            };
            let Some(top) = suspects(&edges).into_iter().max() else { continue };
            meter.work(size_of_val(&edges[..]))?;
            edges.retain(|edge| priority(edge.vertex) <= top);
            let joined = shrunk(points, edges.iter())?;
            edges.retain(|edge| joined[edge.from as usize] == joined[edge.to as usize]);
            if let Some(edge) = edges.iter().find(|edge| priority(edge.vertex) == top) {
                return Ok(Some(edge.vertex));
            }
            let mut suspects = suspects(&edges);
            let Some(middle) = suspects.len().checked_sub(1).map(|last| last / 2) else { continue };
            let median = *suspects.select_nth_unstable(middle).1;
            let is_low = |edge: &&Edge| priority(edge.vertex) <= median;
            let joined = shrunk(points, edges.iter().filter(is_low))?;
            let (low, high): (Vec<Edge>, Vec<Edge>) = edges
                .iter()
                .partition(|edge| is_low(edge) && joined[edge.from as usize] == joined[edge.to as usize]);
            let (points_left, high) = renumbered(points, high, |point| joined[point as usize]);
            pending.push((points_left, high, median + 1));
            let (points_left, low) = renumbered(points, low, |point| point);
            pending.push((points_left, low, least));
        }
        meter.release(bytes);
    }
    Ok(None)
}

/// The vertices that are `kept` and that some cycle of them leads to, and a `NONE` for every vertex.
fn reached(moves: &Lists, kept: impl Fn(u32) -> bool) -> (Vec<u32>, Vec<u32>) {
    let mut entering = vec![0u32; moves.len() as usize];
    for from in (0..moves.len()).filter(|&from| kept(from)) {
        for &to in moves.get(from) {
            entering[to as usize] += 1;
        }
    }
    for vertex in (0..moves.len()).filter(|&vertex| !kept(vertex)) {
        entering[vertex as usize] = NONE;
    }
    let mut gone: Vec<u32> = (0..moves.len()).filter(|&vertex| entering[vertex as usize] == 0).collect();
    // Working in batches lets the cache misses overlap.
    let mut batch = Vec::new();
    while !gone.is_empty() {
        let lists: Vec<&[u32]> =
            gone.drain(gone.len().saturating_sub(256)..).map(|from| moves.get(from)).collect();
        for list in lists {
            batch.extend_from_slice(list);
        }
        batch.retain(|&to| {
            let count = &mut entering[to as usize];
            *count -= u32::from(*count != NONE);
            *count == 0
        });
        gone.append(&mut batch);
    }
    let vertices =
        (0..moves.len()).filter(|&vertex| !matches!(entering[vertex as usize], 0 | NONE)).collect();
    entering.fill(NONE);
    (vertices, entering)
}

/// For each point, one point that stands for its strongly connected component.
fn shrunk<'a>(points: u32, edges: impl Iterator<Item = &'a Edge>) -> Checked<Vec<u32>> {
    let graph = Lists::of_edges(points, edges.map(|edge| (edge.from, edge.to)));
    let mut joined: Vec<u32> = (0..points).collect();
    for component in graph.components(&joined, &mut vec![NONE; points as usize])?.iter() {
        for &point in component {
            joined[point as usize] = component[0];
        }
    }
    Ok(joined)
}

/// The edges between the images of their ends, which are numbered afresh and counted, in the order of their sources.
fn renumbered(points: u32, mut edges: Vec<Edge>, image: impl Fn(u32) -> u32) -> (u32, Vec<Edge>) {
    let mut numbers = vec![NONE; points as usize];
    let mut count = 0;
    for end in edges.iter_mut().flat_map(|edge| [&mut edge.from, &mut edge.to]) {
        let number = &mut numbers[image(*end) as usize];
        if *number == NONE {
            *number = count;
            count += 1;
        }
        *end = *number;
    }
    edges.sort_unstable_by_key(|edge| edge.from);
    (count, edges)
}
