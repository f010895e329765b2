//! A graph of any size as a proof writes it, `a-b,b->c,d`, for the link game and geography.

use foldhash::HashMap;

use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::description::{Description, ranked};
use crate::text::{excerpt, is_plain_name};

/// What a vertex takes beside its name, here and in the tables of its game.
pub const BYTES_A_VERTEX: usize = 128;

/// Vertices and edges are numbered from 0 in order of appearance.
#[derive(Debug, Default)]
pub struct Network {
    pub names: Vec<Box<str>>,
    pub edges: Vec<[u32; 2]>,
    /// For each edge, whether it leads one way only.
    pub directed: Vec<bool>,
}

impl Network {
    pub fn read(text: &str, meter: &mut Meter) -> Checked<Network> {
        let mut network = Network::default();
        let mut numbers = HashMap::default();
        for item in text.split(',') {
            let mut number = |name| -> Checked<u32> {
                // A line is too short to hold 2^32 names.
                let next = numbers.len() as u32;
                let number = *numbers.entry(key(name)).or_insert(next);
                if number == next {
                    let is_name = is_plain_name(name) && !name.eq_ignore_ascii_case("none");
                    ensure!(is_name, "{} is no vertex or edge", excerpt(item));
                    meter.charge(BYTES_A_VERTEX)?;
                    network.names.push(name.into());
                }
                Ok(number)
            };
            let Some((from, to)) = item.split_once('-') else {
                number(item)?;
                continue;
            };
            let head = to.strip_prefix('>');
            network.edges.push([number(from)?, number(head.unwrap_or(to))?]);
            network.directed.push(head.is_some());
        }
        Ok(network)
    }

    /// The numbers of the vertices with these names.
    pub fn vertices(&self, names: &[&str]) -> Checked<Vec<u32>> {
        let mut found: HashMap<&str, Option<u32>> = names.iter().map(|&name| (name, None)).collect();
        for (number, name) in (0..).zip(&self.names) {
            if let Some(place) = found.get_mut(&**name) {
                *place = Some(number);
            }
        }
        let number = |name: &&str| Ok(found[name].ok_or_else(|| format!("{} is no vertex", excerpt(name)))?);
        names.iter().map(number).collect()
    }

    /// Writes down the vertices in the order of their names, and each edge as often as it is listed, in no matter what
    /// order.
    pub fn describe(&self, description: &mut Description) {
        let (order, ranks) = ranked(&self.names);
        description.number(order.len());
        for vertex in order {
            description.text(&self.names[vertex]);
        }
        let mut lists = [Vec::new(), Vec::new()];
        for (edge, &is_directed) in self.edges.iter().zip(&self.directed) {
            let [from, to] = edge.map(|end| u64::from(ranks[end as usize]));
            let edge = if is_directed { from << 32 | to } else { from.min(to) << 32 | from.max(to) };
            lists[usize::from(is_directed)].push(edge);
        }
        for mut list in lists {
            list.sort_unstable();
            description.number(list.len());
            for edge in list {
                description.number((edge >> 32) as usize);
                description.number(edge as u32 as usize);
            }
        }
    }

    /// The name of an edge with its lesser end first, however it was written.
    pub fn sorted_name(&self, edge: usize) -> String {
        let [a, b] = self.edges[edge].map(|end| &self.names[end as usize]);
        format!("{}-{}", a.min(b), a.max(b))
    }
}

/// A name in a form that is quick to look up: a short one is packed, after a 1, into a number.
fn key(name: &str) -> (u64, &str) {
    if name.len() < 8 {
        (name.bytes().fold(1, |key, byte| key << 8 | u64::from(byte)), "")
    } else {
        (0, name)
    }
}

/// Union-find.
#[derive(Clone)]
pub struct Classes(Vec<u32>);

impl Classes {
    pub fn new(count: usize) -> Classes {
        Classes((0..count as u32).collect())
    }

    pub fn find(&mut self, member: u32) -> usize {
        let mut at = member as usize;
        while self.0[at] as usize != at {
            self.0[at] = self.0[self.0[at] as usize];
            at = self.0[at] as usize;
        }
        at
    }

    /// Merges two classes, and says whether they differed.
    pub fn join(&mut self, [a, b]: [u32; 2]) -> bool {
        let a = self.find(a);
        let b = self.find(b);
        self.0[a] = b as u32;
        a != b
    }
}
