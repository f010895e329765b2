//! For each vertex, the others that one edge leads to.

/// The lists are sorted, and hold no repeats and no loops.
#[derive(Debug)]
pub struct Arcs {
    starts: Vec<u32>,
    heads: Vec<u32>,
}

impl Arcs {
    pub fn new(vertices: usize, arcs: impl Iterator<Item = [u32; 2]> + Clone) -> Arcs {
        let arcs = arcs.filter(|[from, to]| from != to);
        let mut starts = vec![0u32; vertices + 1];
        arcs.clone().for_each(|[from, _]| starts[from as usize] += 1);
        (0..vertices).for_each(|vertex| starts[vertex + 1] += starts[vertex]);
        let mut heads = vec![0; starts[vertices] as usize];
        for [from, to] in arcs {
            starts[from as usize] -= 1;
            heads[starts[from as usize] as usize] = to;
        }
        let mut kept = 0;
        for vertex in 0..vertices {
            let list = starts[vertex] as usize..starts[vertex + 1] as usize;
            let first = kept;
            heads[list.clone()].sort_unstable();
            for at in list {
                if kept == first || heads[kept - 1] != heads[at] {
                    heads[kept] = heads[at];
                    kept += 1;
                }
            }
            starts[vertex] = first as u32;
        }
        starts[vertices] = kept as u32;
        heads.truncate(kept);
        Arcs { starts, heads }
    }

    pub fn from(&self, vertex: u32) -> &[u32] {
        &self.heads[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }
}
