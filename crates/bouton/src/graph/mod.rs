//! Graphs as people write them, of any size. Each game decides what the marks mean.

mod table;

use foldhash::HashMap;

use crate::error::{BadInput, Source, quoted};
use crate::{files, rows};

/// An undirected multigraph. Its strings are slices of the text, so that errors can point at them.
#[derive(Default)]
pub struct Graph<'a> {
    /// In order of first appearance.
    pub vertices: Vec<&'a str>,
    pub edges: Vec<Edge<'a>>,
    /// The marks given to lone names, each with its vertex.
    pub marks: Vec<(usize, &'a str)>,
    numbers: HashMap<&'a str, usize>,
}

pub struct Edge<'a> {
    pub ends: [usize; 2],
    pub mark: Option<&'a str>,
    /// Where it is written.
    pub text: &'a str,
}

impl<'a> Graph<'a> {
    /// Reads a list such as `a-b,b-c:red,d`. A file may spread one over its lines, or be a table of edges.
    pub fn read(source: Source, text: &'a str) -> Result<Graph<'a>, BadInput> {
        let mut graph = Graph::default();
        if source.file.is_none() {
            text.split(',').try_for_each(|item| graph.add_item(source, item.trim()))?;
            return Ok(graph);
        }
        let lines = files::lines(text).map(|line| line.split('#').next().unwrap_or_default().trim());
        let lines: Vec<&str> = lines
            .filter(|line| !line.trim_matches([',', ';']).is_empty() && !line.starts_with("sep="))
            .collect();
        // What networkx writes in braces after an edge may hold any character.
        let listed = |line: &&str| line.split('{').next().is_some_and(|ends| ends.contains(['-', ':']));
        if !table::is_headed(&lines) && lines.iter().any(listed) {
            let items = lines.iter().flat_map(|line| line.split([',', ';', '\t'])).map(table::unquoted);
            items.filter(|item| !item.is_empty()).try_for_each(|item| graph.add_item(source, item))?;
        } else {
            table::read(&mut graph, source, &lines)?;
        }
        if graph.vertices.is_empty() {
            Err(source.mistake(text, "the file holds no graph"))
        } else {
            Ok(graph)
        }
    }

    pub fn vertex(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    fn add_item(&mut self, source: Source, item: &'a str) -> Result<(), BadInput> {
        let (ends, mark) =
            item.split_once(':').map_or((item, None), |(ends, mark)| (ends, Some(mark.trim())));
        match ends.split_once('-') {
            Some((_, to)) if to.starts_with('>') => {
                Err(source.mistake(item, "this game has no directed edges").help("write an edge as `a-b`"))
            }
            Some((_, to)) if to.contains('-') => Err(source
                .mistake(item, "an edge is two names with one `-` between them")
                .help("part edges with commas: `a-b,b-c`")),
            Some((from, to)) => self.add_edge(source, item, [from.trim(), to.trim()], mark),
            None => {
                let vertex = self.add_vertex(source, ends.trim())?;
                self.marks.extend(mark.map(|mark| (vertex, mark)));
                Ok(())
            }
        }
    }

    fn add_edge(
        &mut self,
        source: Source,
        text: &'a str,
        [from, to]: [&'a str; 2],
        mark: Option<&'a str>,
    ) -> Result<(), BadInput> {
        let ends = [self.add_vertex(source, from)?, self.add_vertex(source, to)?];
        self.edges.push(Edge { ends, mark, text });
        Ok(())
    }

    fn add_vertex(&mut self, source: Source, name: &'a str) -> Result<usize, BadInput> {
        if let Some(vertex) = self.vertex(name) {
            return Ok(vertex);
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
        self.numbers.insert(name, self.vertices.len());
        self.vertices.push(name);
        Ok(self.vertices.len() - 1)
    }
}
