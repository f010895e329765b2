//! A graph of any size as a proof writes it, `a-b,b->c,d`, for the link game and geography.

use foldhash::HashMap;
use num_bigint::BigUint;

use crate::Checked;
use crate::syntax::excerpt;

/// Vertices and edges are numbered from 0 in order of appearance.
#[derive(Debug, Default)]
pub struct Network {
    pub names: Vec<Box<str>>,
    pub edges: Vec<[u32; 2]>,
    /// For each edge, whether it leads one way only.
    pub directed: Vec<bool>,
}

impl Network {
    pub fn read(text: &str) -> Checked<Network> {
        let (mut network, mut numbers) = (Network::default(), HashMap::default());
        for item in text.split(',') {
            let mut number = |name| {
                let (next, plain) = (numbers.len() as u32, |c: char| c.is_alphanumeric() || c == '_');
                let number = *numbers.entry(key(name)).or_insert(next);
                if number == next {
                    let valid =
                        !name.is_empty() && name.chars().all(plain) && !name.eq_ignore_ascii_case("none");
                    ensure!(valid, "{} is no vertex or edge", excerpt(item));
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
            found.get_mut(&**name).into_iter().for_each(|place| *place = Some(number));
        }
        names
            .iter()
            .map(|name| found[name].ok_or_else(|| format!("{} is no vertex", excerpt(name))))
            .collect()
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

/// The label of a ruleset line, and its text. They are the same but for the name, unless a tag stands first.
pub fn label_and_text<'a>(name: &str, rest: &'a str) -> (String, &'a str) {
    let (label, text) = rest.split_once(' ').filter(|_| rest.starts_with('@')).unwrap_or((rest, rest));
    (format!("{name} {label}"), text)
}

/// A number of a state, or one that is past every limit.
pub fn small(number: &BigUint) -> usize {
    number.try_into().unwrap_or(usize::MAX)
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
        let (a, b) = (self.find(a), self.find(b));
        self.0[a] = b as u32;
        a != b
    }
}
