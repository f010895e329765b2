//! Graphs as people write them, of any size. Each game decides what the marks mean.

mod arcs;
mod classes;
mod clauses;
mod colours;
mod dot;
mod graph6;
mod lattice;
mod list;
mod named;
mod names;
mod network;
mod table;

use std::borrow::Cow;

use foldhash::HashMap;

use crate::kit::inputs;
pub use arcs::Arcs;
use bouton_core::base::{BadInput, Source, counted, quoted};
pub use classes::Classes;
pub use clauses::{between, in_file, on_lattice, split_at_word, starting};
pub use graph6::{Graph6Stream, is_code as is_graph6};
pub use lattice::Lattice;
use named::Named;

const MOST_EDGES: usize = 20_000_000;

/// A multigraph. Its strings are slices of the text, so that errors can point at them.
#[derive(Default)]
pub struct Graph<'a> {
    /// Where each is first written, in that order. Its name, which may differ, is given by `name`.
    pub vertices: Vec<&'a str>,
    pub edges: Vec<Edge<'a>>,
    /// The marks given to lone names, each with its vertex.
    pub marks: Vec<(usize, &'a str)>,
    dialect: Dialect,
    numbers: HashMap<Cow<'a, str>, u32>,
    /// For each vertex whose name is not as it is written: its name, and what the file calls it.
    renamed: HashMap<usize, (String, String)>,
    /// Large graphs are nearly always numbered, and a table is several times quicker than a hash map. It holds
    /// one more than the number of each vertex whose name is a numeral below `most_numerals`.
    numerals: Vec<u32>,
    most_numerals: usize,
}

pub struct Edge<'a> {
    pub ends: [usize; 2],
    /// Whether it leads only from its first end to its second.
    pub directed: bool,
    pub mark: Option<&'a str>,
    /// Where it is written.
    pub text: &'a str,
}

/// What a game makes of the things that a file may say.
#[derive(Clone, Copy, Default)]
struct Dialect {
    /// Whether `a->b` is an edge.
    arrows: bool,
    /// Whether the attribute `color` is a mark, as `mark` always is, or mere decoration.
    colours: bool,
}

impl Dialect {
    fn is_mark(self, attribute: &str) -> bool {
        let known = &["mark", "color", "colour"][..if self.colours { 3 } else { 1 }];
        known.iter().any(|known| attribute.eq_ignore_ascii_case(known))
    }
}

/// The lines that hold something, trimmed and without their comments.
fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    fn bare(line: &str) -> &str {
        let bytes = line.as_bytes();
        let comment =
            |&at: &usize| bytes[at] == b'#' || bytes[at] == b'/' && bytes.get(at + 1) == Some(&b'/');
        line[..(0..bytes.len()).find(comment).unwrap_or(bytes.len())].trim()
    }
    let holds =
        |line: &&str| !line.bytes().all(|byte| byte == b',' || byte == b';') && !line.starts_with("sep=");
    text.split('\n').map(bare).filter(holds)
}

impl<'a> Graph<'a> {
    /// Reads an undirected graph: a list such as `a-b,b-c:red,d`, or `graph6:CODE`. A file may spread a list over
    /// its lines, or be a table of edges, graph6 or DOT.
    pub fn read(source: Source, text: &'a str) -> Result<Graph<'a>, BadInput> {
        Graph::read_as(Dialect { arrows: false, colours: true }, source, text)
    }

    fn read_as(dialect: Dialect, source: Source, text: &'a str) -> Result<Graph<'a>, BadInput> {
        let mut graph = Graph { dialect, most_numerals: text.len() + 1000, ..Graph::default() };
        let form = graph.add_all(source, text)?;
        inputs::describe(source, || format!("{form}: {}", graph.summary()));
        match (source.file, &graph.vertices[..]) {
            (Some(_), []) => Err(source.mistake(text, "the file holds no graph")),
            (None, []) => Err(source.mistake(text, "this graph has no vertex")),
            // Written out, it would be read back as the named graph.
            (_, [only]) if graph.edges.is_empty() && Named::parse(graph.name(0)).is_some() => {
                let mistake =
                    source.mistake(only, format!("{} cannot be the only vertex of a graph", quoted(only)));
                Err(mistake.help("a named graph stands alone in the position, as in `snort K4`"))
            }
            _ => Ok(graph),
        }
    }

    fn summary(&self) -> String {
        let mut text = counted(self.vertices.len(), "vertex", "vertices");
        text += &format!(", {}", counted(self.edges.len(), "edge", "edges"));
        let directed = self.edges.iter().filter(|edge| edge.directed).count();
        if directed > 0 {
            text += &format!(" ({directed} directed)");
        }
        let marks = self.marks.len() + self.edges.iter().filter(|edge| edge.mark.is_some()).count();
        if marks > 0 {
            text += &format!(", {}", counted(marks, "mark", "marks"));
        }
        let changed = self.renamed.iter().filter(|(_, (name, written))| name != written);
        if let Some((_, (name, written))) = changed.min_by_key(|(vertex, _)| **vertex) {
            text += &format!("; {} is named {}", quoted(written), quoted(name));
        }
        text
    }

    /// Reads the text, and says which form it has.
    fn add_all(&mut self, source: Source, text: &'a str) -> Result<String, BadInput> {
        if let Some(code) = graph6::find(source, text)? {
            graph6::read(self, source, code)?;
            Ok("graph6".into())
        } else if dot::is_dot(source, text) {
            dot::read(self, source, text)?;
            Ok("DOT".into())
        } else if source.file.is_none() {
            self.add_inline(source, text)?;
            Ok("a list".into())
        } else if list::is_list(text) {
            list::read_file(self, source, text)?;
            Ok("a list".into())
        } else {
            table::read(self, source, text)
        }
    }

    fn add_inline(&mut self, source: Source, text: &'a str) -> Result<(), BadInput> {
        match Named::parse(text) {
            Some(Named::Bipartite(m, n)) if text.contains(',') => {
                let mistake =
                    source.mistake(text, "this could be a complete bipartite graph, or two lone vertices");
                Err(mistake.help(format!("write `K{m}_{n}` for the first, or `{n},K{m}` for the second")))
            }
            Some(named) => named.read(self, source, text),
            None if named::seems_named(text) => {
                let mistake = source.mistake(text, format!("{} is no named graph", quoted(text)));
                Err(mistake.help("try `K4`, `K1_12`, `P5`, `C7`, `petersen` or edges such as `a-b,b-c`; one vertex is `K1`"))
            }
            None => list::read_inline(self, source, text),
        }
    }

    /// The name of a vertex in positions, moves and proofs: letters, digits and `_`.
    pub fn name(&self, vertex: usize) -> &str {
        self.renamed.get(&vertex).map_or(self.vertices[vertex], |(name, _)| name)
    }

    /// The vertex with this name, or that a file calls so.
    pub fn vertex(&self, name: &str) -> Option<usize> {
        let written = names::composed(name);
        let name = names::plain(&written);
        self.find(&name).filter(|&vertex| name == written || self.written(vertex) == written)
    }

    fn written(&self, vertex: usize) -> &str {
        self.renamed.get(&vertex).map_or(self.vertices[vertex], |(_, written)| written)
    }

    fn find(&self, name: &str) -> Option<usize> {
        match self.numeral(name) {
            Some(numeral) => (*self.numerals.get(numeral)? as usize).checked_sub(1),
            None => self.numbers.get(name).map(|&number| number as usize),
        }
    }

    /// The number that a name spells, if it belongs in `numerals`.
    fn numeral(&self, name: &str) -> Option<usize> {
        let digits = name.as_bytes();
        if !matches!(digits, [_] | [b'1'..=b'9', ..]) || digits.len() > 9 {
            return None;
        }
        let next = |value, digit: &u8| digit.is_ascii_digit().then(|| 10 * value + usize::from(digit - b'0'));
        digits.iter().try_fold(0, next).filter(|&value| value < self.most_numerals)
    }

    fn add_edge(&mut self, source: Source, edge: Edge<'a>) -> Result<(), BadInput> {
        if edge.directed && !self.dialect.arrows {
            let mistake = source.mistake(edge.text, "this game has no directed edges");
            return Err(mistake.help("write an edge as `a-b`, or in DOT as `a -- b`"));
        }
        if self.edges.len() == MOST_EDGES {
            return Err(
                source.mistake(edge.text, format!("the graph passes the limit of {MOST_EDGES} edges"))
            );
        }
        self.edges.push(edge);
        Ok(())
    }

    /// The vertex that is called `written` at this place, which is added if it is new.
    fn add_written(
        &mut self,
        source: Source,
        place: &'a str,
        written: Cow<'a, str>,
    ) -> Result<usize, BadInput> {
        if let Some(vertex) = self.find(&written).filter(|vertex| !self.renamed.contains_key(vertex)) {
            return Ok(vertex);
        }
        let written = names::composed(&written);
        let name = names::plain(&written);
        if let Some(fault) = names::fault(&written, &name) {
            return Err(source.mistake(place, fault));
        }
        if let Some(vertex) = self.find(&name) {
            if self.written(vertex) == written {
                return Ok(vertex);
            }
            let [one, other, name] = [self.written(vertex), &written, &name].map(quoted);
            let mistake =
                source.mistake(place, format!("the vertices {one} and {other} would both be named {name}"));
            return Err(
                mistake.help("spell one vertex in one way, and tell two apart by a letter or a digit")
            );
        }
        let vertex = self.vertices.len();
        self.vertices.push(place);
        if name != place {
            self.renamed.insert(vertex, (name.to_string(), written.to_string()));
        }
        if let Some(numeral) = self.numeral(&name) {
            self.numerals.resize(self.numerals.len().max(numeral + 1), 0);
            self.numerals[numeral] = vertex as u32 + 1;
        } else {
            let key = if name == place { place.into() } else { name.into_owned().into() };
            self.numbers.insert(key, vertex as u32);
        }
        Ok(vertex)
    }
}
