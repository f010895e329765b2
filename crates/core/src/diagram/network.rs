//! A graph of any size, with names.

/// The vertices are numbered in the order in which the text first names them, as the checker numbers them.
#[derive(Debug)]
pub struct Network {
    /// The edges and then the lone vertices, as in `a-b,b->c,d`.
    pub text: String,
    /// Where the text first names each vertex, and the length of the name.
    pub names: Vec<[u32; 2]>,
    pub edges: Vec<[u32; 2]>,
    pub directed: Vec<bool>,
}

impl Network {
    pub fn vertices(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, vertex: u32) -> &str {
        let [start, length] = self.names[vertex as usize];
        &self.text[start as usize..][..length as usize]
    }

    /// The vertex with this name, or else the only one that differs from it in letter case alone.
    pub fn find(&self, name: &str) -> Option<u32> {
        let all = 0..self.vertices() as u32;
        if let Some(exact) = all.clone().find(|&vertex| self.name(vertex) == name) {
            return Some(exact);
        }
        let mut alike = all.filter(|&vertex| self.name(vertex).eq_ignore_ascii_case(name));
        alike.next().filter(|_| alike.next().is_none())
    }
}
