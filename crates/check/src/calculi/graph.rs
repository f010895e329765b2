//! Directed graphs, their strongly connected components, and cycles to show in a rejection.

use std::collections::VecDeque;

use crate::error::Checked;

pub const NONE: u32 = u32::MAX;

/// Lists of numbers, laid end to end: the successors of each vertex, or the vertices of each component.
pub struct Lists {
    starts: Vec<u32>,
    pub items: Vec<u32>,
}

impl Lists {
    pub fn new() -> Lists {
        Lists { starts: vec![0], items: Vec::new() }
    }

    /// The graph with these edges, which must be in the order of their sources.
    pub fn of_edges(vertices: u32, edges: impl Iterator<Item = (u32, u32)>) -> Lists {
        let mut graph = Lists::new();
        for (from, to) in edges {
            graph.starts.resize(from as usize + 1, graph.items.len() as u32);
            graph.items.push(to);
        }
        graph.starts.resize(vertices as usize + 1, graph.items.len() as u32);
        graph
    }

    pub fn len(&self) -> u32 {
        self.starts.len() as u32 - 1
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = u32>) -> Checked {
        self.items.extend(list);
        ensure!(self.items.len().max(self.starts.len()) < NONE as usize, "more than 2^32 - 2 steps or moves");
        self.starts.push(self.items.len() as u32);
        Ok(())
    }

    pub fn get(&self, index: u32) -> &[u32] {
        &self.items[self.starts[index as usize] as usize..self.starts[index as usize + 1] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The strongly connected components that hold a cycle, in the subgraph on `vertices`, by Tarjan's algorithm.
    /// `marks` is `NONE` everywhere, before and after.
    pub fn components(&self, vertices: &[u32], marks: &mut [u32]) -> Checked<Lists> {
        // A mark is 0 until the vertex is met, and then its height on the stack until its component is complete.
        for &vertex in vertices {
            marks[vertex as usize] = 0;
        }
        // The path holds each vertex's height, its next edge, and the least height that it reaches.
        let mut path = Vec::<(u32, u32, u32)>::new();
        let mut stack = Vec::new();
        let mut found = Lists::new();
        for &root in vertices {
            let mut met = root;
            loop {
                if marks[met as usize] == 0 {
                    stack.push(met);
                    marks[met as usize] = stack.len() as u32;
                    path.push((stack.len() as u32, self.starts[met as usize], NONE));
                }
                let Some((height, next, least)) = path.last_mut() else { break };
                if *next < self.starts[stack[*height as usize - 1] as usize + 1] {
                    met = self.items[*next as usize];
                    *next += 1;
                    *least = Some(marks[met as usize]).filter(|&mark| mark != 0).unwrap_or(NONE).min(*least);
                    continue;
                }
                let height = *height;
                let least = *least;
                path.pop();
                if least >= height {
                    for &done in &stack[height as usize - 1..] {
                        marks[done as usize] = NONE;
                    }
                    let component = stack.drain(height as usize - 1..);
                    // A vertex that reaches nothing on the stack, not even itself, is on no cycle.
                    if least == height {
                        found.push(component)?;
                    }
                } else if let Some(parent) = path.last_mut() {
                    parent.2 = parent.2.min(least);
                }
            }
        }
        Ok(found)
    }

    /// A shortest cycle through `start` among the vertices that are `allowed`, or none. Only messages use it.
    pub fn cycle(&self, start: u32, allowed: impl Fn(u32) -> bool) -> Vec<u32> {
        let mut before = vec![NONE; self.len() as usize];
        let mut queue = VecDeque::from([start]);
        while let Some(from) = queue.pop_front() {
            for &to in self.get(from).iter().filter(|&&to| allowed(to)) {
                if to == start {
                    let back = |&vertex: &u32| (vertex != start).then(|| before[vertex as usize]);
                    let mut cycle: Vec<u32> = std::iter::successors(Some(from), back).collect();
                    cycle.reverse();
                    cycle.push(start);
                    return cycle;
                }
                if before[to as usize] == NONE {
                    before[to as usize] = from;
                    queue.push_back(to);
                }
            }
        }
        Vec::new()
    }
}

/// Names joined for a message, with the middle of a long list left out.
pub fn spell(items: &[u32], joint: &str, name: impl Fn(u32) -> String) -> String {
    let names = |items: &[u32]| items.iter().map(|&item| name(item)).collect::<Vec<_>>().join(joint);
    match items.len() {
        ..=16 => names(items),
        length => format!(
            "{}{joint}({} more){joint}{}",
            names(&items[..8]),
            length - 12,
            names(&items[length - 4..])
        ),
    }
}
