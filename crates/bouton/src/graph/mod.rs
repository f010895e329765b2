//! Graphs as people write them, of any size. Each game decides what the marks mean.

mod arcs;
mod classes;
mod clauses;
mod dot;
mod graph6;
mod lattice;
mod network;
mod table;

use foldhash::HashMap;

use crate::error::{BadInput, Source, quoted};
use crate::rows;
pub use arcs::Arcs;
pub use classes::Classes;
pub use clauses::{between, in_file, on_lattice, split_at_word, starting};
pub use graph6::is_code as is_graph6;
pub use lattice::Lattice;
pub use network::Network;

const MOST_EDGES: usize = 20_000_000;

/// A multigraph. Its strings are slices of the text, so that errors can point at them.
#[derive(Default)]
pub struct Graph<'a> {
    /// In order of first appearance.
    pub vertices: Vec<&'a str>,
    pub edges: Vec<Edge<'a>>,
    /// The marks given to lone names, each with its vertex.
    pub marks: Vec<(usize, &'a str)>,
    dialect: Dialect,
    numbers: HashMap<&'a str, u32>,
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
        // What networkx writes in braces after an edge may hold any character.
        let listed = |line: &str| line.bytes().take_while(|&c| c != b'{').any(|c| c == b'-' || c == b':');
        if let Some(code) = graph6::find(source, text)? {
            graph6::read(&mut graph, source, code)?;
        } else if dot::is_dot(source, text) {
            dot::read(&mut graph, source, text)?;
        } else if source.file.is_none() {
            text.split(',').try_for_each(|item| graph.add_item(source, item.trim()))?;
        } else if !lines(text).next().is_some_and(table::is_heading)
            && text.bytes().any(|c| c == b'-' || c == b':')
            && lines(text).any(listed)
        {
            let items = lines(text).flat_map(|line| line.split([',', ';', '\t'])).map(table::unquoted);
            items.filter(|item| !item.is_empty()).try_for_each(|item| graph.add_item(source, item))?;
        } else {
            table::read(&mut graph, source, lines(text))?;
        }
        match source.file {
            _ if !graph.vertices.is_empty() => Ok(graph),
            Some(_) => Err(source.mistake(text, "the file holds no graph")),
            None => Err(source.mistake(text, "this graph has no vertex")),
        }
    }

    pub fn vertex(&self, name: &str) -> Option<usize> {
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

    fn add_item(&mut self, source: Source, item: &'a str) -> Result<(), BadInput> {
        let split = |text: &'a str, at: u8| {
            text.bytes().position(|byte| byte == at).map(|at| (&text[..at], &text[at + 1..]))
        };
        let (ends, mark) = split(item, b':').map_or((item, None), |(ends, mark)| (ends, Some(mark.trim())));
        let Some((from, to)) = split(ends, b'-') else {
            let vertex = self.add_vertex(source, ends.trim())?;
            self.marks.extend(mark.map(|mark| (vertex, mark)));
            return Ok(());
        };
        let (to, directed) = to.strip_prefix('>').map_or((to, false), |to| (to, true));
        if split(to, b'-').is_some() {
            return Err(source
                .mistake(item, "an edge is two names with one `-` between them")
                .help("part edges with commas: `a-b,b-c`"));
        }
        let ends = [self.add_vertex(source, from.trim())?, self.add_vertex(source, to.trim())?];
        self.add_edge(source, Edge { ends, directed, mark, text: item })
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

    fn add_vertex(&mut self, source: Source, name: &'a str) -> Result<usize, BadInput> {
        let number = self.vertices.len();
        if let Some(numeral) = self.numeral(name) {
            if numeral >= self.numerals.len() {
                self.numerals.resize(numeral + 1, 0);
            }
            if self.numerals[numeral] == 0 {
                self.numerals[numeral] = number as u32 + 1;
                self.vertices.push(name);
            }
            return Ok(self.numerals[numeral] as usize - 1);
        }
        if let Some(&vertex) = self.numbers.get(name) {
            return Ok(vertex as usize);
        }
        if name.is_empty() {
            return Err(source.mistake(name, "the name of a vertex is missing"));
        }
        if !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
            let mistake = source.mistake(name, format!("{} is no name for a vertex", quoted(name)));
            return Err(
                mistake.help("a name is letters, digits and `_`; a graph is a list such as `a-b,b-c,d`")
            );
        }
        // These would be read back as a grid, and as an empty list of moves.
        if rows::size(name).is_some() || name.eq_ignore_ascii_case("none") {
            return Err(source.mistake(name, format!("{} cannot be the name of a vertex", quoted(name))));
        }
        self.numbers.insert(name, number as u32);
        self.vertices.push(name);
        Ok(number)
    }
}
