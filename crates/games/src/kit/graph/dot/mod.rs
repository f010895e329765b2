//! Graphviz's DOT, with Graphviz's meaning. Of the attributes, only marks and the direction of an edge count.
//!
//! A vertex or an edge takes the defaults that hold where it is first written, and after that only the attributes
//! that are given to it by name, of which the last wins.

mod tokens;

use std::borrow::Cow;
use std::collections::BTreeSet;

use foldhash::HashMap;
use itertools::Itertools;
use smallvec::SmallVec;

use super::{Edge, Graph, colours};
use crate::kit::opener;
use bouton_core::base::{BadInput, Source, quoted};
use tokens::Tokens;

const DEEPEST: usize = 100;

pub fn is_dot(source: Source, text: &str) -> bool {
    source.file.is_some_and(|file| opener::has_ending(file, &[".dot", ".gv"]))
        || matches!(Tokens::new(source, text).and_then(|mut tokens| tokens.opening()), Ok(Some(_)))
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    /// As the kind of graph has it.
    Usual,
    Forward,
    Back,
    Either,
}

/// The attributes that were given. An empty mark or colour takes back an earlier one.
#[derive(Clone, Copy, Default)]
struct Attributes<'a> {
    mark: Option<&'a str>,
    colour: Option<&'a str>,
    direction: Option<Direction>,
}

impl<'a> Attributes<'a> {
    fn over(self, earlier: Self) -> Self {
        Attributes {
            mark: self.mark.or(earlier.mark),
            colour: self.colour.or(earlier.colour),
            direction: self.direction.or(earlier.direction),
        }
    }

    fn mark(self) -> Option<&'a str> {
        [self.mark, self.colour].into_iter().flatten().find(|mark| !mark.is_empty())
    }
}

const VERTICES: usize = 0;
const EDGES: usize = 1;

/// The graph, which is number 0, or a subgraph. One that is opened again by its name keeps all this.
#[derive(Default)]
struct Scope<'a> {
    parent: usize,
    depth: usize,
    /// Its own defaults, for `VERTICES` and for `EDGES`.
    defaults: [Attributes<'a>; 2],
    vertices: BTreeSet<usize>,
}

/// One side of an edge operator.
enum Group {
    Vertices(SmallVec<[usize; 1]>),
    Subgraph(usize),
}

struct Reader<'a, 's, 'g> {
    tokens: Tokens<'a, 's>,
    graph: &'g mut Graph<'a>,
    is_strict: bool,
    is_directed: bool,
    scopes: Vec<Scope<'a>>,
    /// The named subgraphs, under their parents.
    subgraphs: HashMap<(usize, Cow<'a, str>), usize>,
    of_vertices: Vec<Attributes<'a>>,
    of_edges: Vec<Attributes<'a>>,
    /// The edges that can be written again: all in a strict graph, and otherwise those with a `key`.
    known_edges: HashMap<([usize; 2], &'a str), usize>,
}

pub fn read<'a>(graph: &mut Graph<'a>, source: Source, text: &'a str) -> Result<(), BadInput> {
    let mut tokens = Tokens::new(source, text)?;
    let (is_strict, is_directed) =
        tokens.opening()?.ok_or_else(|| tokens.expected("`graph {` or `digraph {`"))?;
    let mut reader = Reader {
        tokens,
        graph,
        is_strict,
        is_directed,
        scopes: vec![Scope::default()],
        subgraphs: HashMap::default(),
        of_vertices: Vec::new(),
        of_edges: Vec::new(),
        known_edges: HashMap::default(),
    };
    reader.block(0)?;
    reader.tokens.eat(";")?;
    if !reader.tokens.next.is("") {
        return Err(reader.tokens.expected("nothing after the graph"));
    }
    reader.finish()
}

impl<'a> Reader<'a, '_, '_> {
    /// Reads statements and the closing brace.
    fn block(&mut self, scope: usize) -> Result<(), BadInput> {
        while !self.tokens.eat("}")? {
            if self.tokens.next.is("") {
                return Err(self.tokens.expected("`}`"));
            } else if let Some(kind) = ["node", "edge"].iter().position(|word| self.tokens.next.is(word)) {
                self.tokens.take()?;
                let (given, _) = self.attributes()?;
                let defaults = &mut self.scopes[scope].defaults[kind];
                *defaults = given.over(*defaults);
            } else if self.tokens.eat("graph")? {
                self.attributes()?;
            } else if !self.tokens.eat(";")? {
                self.statement(scope)?;
            }
        }
        Ok(())
    }

    fn defaults(&self, scope: usize, kind: usize) -> Attributes<'a> {
        let Scope { parent, defaults, .. } = &self.scopes[scope];
        if scope == 0 { defaults[kind] } else { defaults[kind].over(self.defaults(*parent, kind)) }
    }

    /// Reads vertices, perhaps with edges between them.
    fn statement(&mut self, scope: usize) -> Result<(), BadInput> {
        let mut groups = vec![self.group(scope)?];
        let mut arrows = Vec::new();
        while self.tokens.next.is("--") || self.tokens.next.is("->") {
            arrows.push(self.tokens.next.text);
            self.tokens.expect(if self.is_directed { "->" } else { "--" })?;
            groups.push(self.group(scope)?);
        }
        let (given, key) = self.attributes()?;
        // Attributes after a lone subgraph apply to nothing.
        if let [Group::Vertices(vertices)] = &groups[..] {
            for &vertex in vertices {
                self.of_vertices[vertex] = given.over(self.of_vertices[vertex]);
            }
        }
        let defaults = self.defaults(scope, EDGES);
        let strict_key = key.filter(|_| self.is_strict);
        let key = if self.is_strict { Some("") } else { key };
        for (pair, text) in groups.windows(2).zip(arrows) {
            for (from, to) in self.members(&pair[0]).into_iter().cartesian_product(self.members(&pair[1])) {
                let ends = if self.is_directed { [from, to] } else { [from.min(to), from.max(to)] };
                let next = self.of_edges.len();
                let edge = key.map_or(next, |key| *self.known_edges.entry((ends, key)).or_insert(next));
                if edge == next {
                    let edge = Edge { ends: [from, to], directed: false, mark: None, text };
                    self.graph.add_edge(self.tokens.source, edge)?;
                    self.of_edges.push(defaults);
                } else if let Some(key) = strict_key {
                    // Graphviz then keeps the repeat, drops it or merges it, as its subgraphs happen to lie.
                    return Err(self
                        .tokens
                        .source
                        .mistake(key, "in a strict graph, a repeated edge cannot have a key"));
                }
                self.of_edges[edge] = given.over(self.of_edges[edge]);
            }
        }
        Ok(())
    }

    fn members(&self, group: &Group) -> SmallVec<[usize; 1]> {
        match group {
            Group::Vertices(vertices) => vertices.clone(),
            Group::Subgraph(scope) => self.scopes[*scope].vertices.iter().copied().collect(),
        }
    }

    /// A subgraph, or vertices parted by commas. `name=value` stands for no vertices.
    fn group(&mut self, scope: usize) -> Result<Group, BadInput> {
        if self.tokens.eat("subgraph")? || self.tokens.next.is("{") {
            return self.subgraph(scope).map(Group::Subgraph);
        }
        let mut vertices = SmallVec::new();
        loop {
            let (place, name) = self.tokens.name()?;
            if self.tokens.eat("=")? {
                return self.tokens.name().map(|_| Group::Vertices(vertices));
            }
            let vertex = self.graph.add_written(self.tokens.source, place, name)?;
            if vertex == self.of_vertices.len() {
                self.of_vertices.push(self.defaults(scope, VERTICES));
            }
            let mut holder = scope;
            while holder != 0 && self.scopes[holder].vertices.insert(vertex) {
                holder = self.scopes[holder].parent;
            }
            vertices.push(vertex);
            // A port says only where on the vertex an edge is drawn.
            while self.tokens.eat(":")? {
                self.tokens.name()?;
            }
            if !self.tokens.eat(",")? {
                return Ok(Group::Vertices(vertices));
            }
        }
    }

    fn subgraph(&mut self, parent: usize) -> Result<usize, BadInput> {
        let mut scope = self.scopes.len();
        if !self.tokens.next.is("{") {
            let (_, name) = self.tokens.name()?;
            scope = *self.subgraphs.entry((parent, name)).or_insert(scope);
        }
        let depth = self.scopes[parent].depth + 1;
        if depth > DEEPEST {
            let message = format!("subgraphs nest past the limit of {DEEPEST} levels");
            return Err(self.tokens.source.mistake(self.tokens.next.text, message));
        }
        if scope == self.scopes.len() {
            self.scopes.push(Scope { parent, depth, ..Scope::default() });
        }
        self.tokens.expect("{")?;
        self.block(scope)?;
        Ok(scope)
    }

    /// The attributes in the brackets that follow, and the `key` that names an edge.
    fn attributes(&mut self) -> Result<(Attributes<'a>, Option<&'a str>), BadInput> {
        let mut given = Attributes::default();
        let mut key = None;
        while self.tokens.eat("[")? {
            while !self.tokens.eat("]")? {
                let (_, name) = self.tokens.name()?;
                self.tokens.expect("=")?;
                let (place, value) = self.tokens.name()?;
                match &*name {
                    "key" => key = Some(place),
                    "dir" => given.direction = Some(direction(&value)),
                    _ if name.eq_ignore_ascii_case("mark") => given.mark = Some(place),
                    _ if self.graph.dialect.is_mark(&name) => {
                        given.colour = Some(self.colour(place, &value)?)
                    }
                    _ => {}
                }
                let _ = self.tokens.eat(",")? || self.tokens.eat(";")?;
            }
        }
        Ok((given, key))
    }

    /// The mark that a colour gives, which is empty for decoration. A list such as `red:red` may give only one.
    fn colour(&self, place: &'a str, value: &str) -> Result<&'a str, BadInput> {
        let marks =
            value.split(':').map(|colour| colours::mark(colour.split(';').next().unwrap_or_default()));
        match marks.dedup().exactly_one() {
            Ok(Some(mark)) if place.eq_ignore_ascii_case(mark) => Ok(place),
            Ok(mark) => Ok(mark.unwrap_or_default()),
            Err(_) => {
                Err(self.tokens.source.mistake(place, format!("{} is more than one colour", quoted(value))))
            }
        }
    }

    /// Gives the vertices and the edges what their attributes came to.
    fn finish(self) -> Result<(), BadInput> {
        let Reader { graph, tokens, is_directed, of_vertices, of_edges, .. } = self;
        for (vertex, attributes) in of_vertices.into_iter().enumerate() {
            graph.marks.extend(attributes.mark().map(|mark| (vertex, mark)));
        }
        for (mut edge, attributes) in std::mem::take(&mut graph.edges).into_iter().zip(of_edges) {
            let direction = attributes.direction.unwrap_or(Direction::Usual);
            edge.mark = attributes.mark();
            edge.directed = match direction {
                Direction::Usual => is_directed,
                Direction::Forward | Direction::Back => is_directed || graph.dialect.arrows,
                Direction::Either => false,
            };
            if edge.directed && direction == Direction::Back {
                edge.ends.reverse();
            }
            graph.add_edge(tokens.source, edge)?;
        }
        Ok(())
    }
}

fn direction(value: &str) -> Direction {
    match value {
        "forward" => Direction::Forward,
        "back" => Direction::Back,
        "none" | "both" => Direction::Either,
        _ => Direction::Usual,
    }
}
