//! Graphviz's DOT. Of the attributes, only marks and the direction of an edge count.

use foldhash::HashSet;
use itertools::Itertools;
use smallvec::SmallVec;

use super::{Edge, Graph};
use crate::error::{BadInput, Source, quoted};

const DEEPEST: usize = 100;

/// The colours that are marks. Any other is decoration.
const COLOURS: [&str; 3] = ["blue", "red", "green"];

#[derive(Clone, Copy)]
struct Token<'a> {
    /// Without its quotes; empty at the end of the text.
    text: &'a str,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Word,
    Quoted,
    Symbol,
}

impl Token<'_> {
    fn is(self, word: &str) -> bool {
        self.kind != Kind::Quoted && self.text.eq_ignore_ascii_case(word)
    }
}

struct Tokens<'a, 's> {
    source: Source<'s>,
    rest: &'a str,
    next: Token<'a>,
}

impl<'a, 's> Tokens<'a, 's> {
    fn new(source: Source<'s>, text: &'a str) -> Result<Self, BadInput> {
        let mut tokens = Tokens { source, rest: text, next: Token { text: "", kind: Kind::Symbol } };
        tokens.take().map(|_| tokens)
    }

    fn take(&mut self) -> Result<Token<'a>, BadInput> {
        let source = self.source;
        let open = |at: &str, what: &str| source.mistake(&at[..1], format!("this {what} is never closed"));
        let mut rest = self.rest.trim_start();
        while rest.starts_with('#') || rest.starts_with("//") || rest.starts_with("/*") {
            rest = match rest.strip_prefix("/*") {
                Some(comment) => comment.split_once("*/").ok_or_else(|| open(rest, "comment"))?.1,
                None => &rest[rest.find('\n').unwrap_or(rest.len())..],
            }
            .trim_start();
        }
        let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte) || !byte.is_ascii();
        let (kind, length) = match rest.as_bytes() {
            [] => (Kind::Symbol, 0),
            [b'-', b'-' | b'>', ..] => (Kind::Symbol, 2),
            [b'"', inner @ ..] => {
                let mut escaped = false;
                let closes = |&byte: &u8| {
                    let closes = byte == b'"' && !escaped;
                    escaped = byte == b'\\' && !escaped;
                    closes
                };
                (Kind::Quoted, 2 + inner.iter().position(closes).ok_or_else(|| open(rest, "quotation"))?)
            }
            all @ [b'<', ..] => {
                let mut depth = 0;
                let closes = |&byte: &u8| {
                    depth += i32::from(byte == b'<') - i32::from(byte == b'>');
                    depth == 0
                };
                (Kind::Quoted, 1 + all.iter().position(closes).ok_or_else(|| open(rest, "bracket"))?)
            }
            [first, others @ ..] if in_word(first) || *first == b'-' => {
                (Kind::Word, 1 + others.iter().take_while(|byte| in_word(byte)).count())
            }
            _ => (Kind::Symbol, 1),
        };
        let text = if kind == Kind::Quoted { &rest[1..length - 1] } else { &rest[..length] };
        self.rest = &rest[length..];
        Ok(std::mem::replace(&mut self.next, Token { text, kind }))
    }

    fn eat(&mut self, word: &str) -> Result<bool, BadInput> {
        if self.next.is(word) { self.take().map(|_| true) } else { Ok(false) }
    }

    fn expected(&self, what: &str) -> BadInput {
        let found = if self.next.is("") { "the end".into() } else { quoted(self.next.text) };
        self.source.mistake(self.next.text, format!("expected {what}, but found {found}"))
    }

    fn expect(&mut self, symbol: &str) -> Result<(), BadInput> {
        if self.eat(symbol)? { Ok(()) } else { Err(self.expected(&quoted(symbol))) }
    }

    fn name(&mut self) -> Result<&'a str, BadInput> {
        if self.next.kind == Kind::Symbol { Err(self.expected("a name")) } else { Ok(self.take()?.text) }
    }

    /// Reads up to the opening brace, and says whether the graph is strict and whether it is directed.
    fn opening(&mut self) -> Result<Option<(bool, bool)>, BadInput> {
        let (strict, directed) = (self.eat("strict")?, self.eat("digraph")?);
        if !directed && !self.eat("graph")? {
            return Ok(None);
        }
        if self.next.kind != Kind::Symbol {
            self.take()?;
        }
        Ok(self.eat("{")?.then_some((strict, directed)))
    }
}

pub fn is_dot(source: Source, text: &str) -> bool {
    let is_named = |file: &str| [".dot", ".gv"].iter().any(|end| file.to_lowercase().ends_with(end));
    source.file.is_some_and(is_named)
        || matches!(Tokens::new(source, text).and_then(|mut tokens| tokens.opening()), Ok(Some(_)))
}

/// The vertices on one side of an edge operator.
type Group = SmallVec<[usize; 1]>;

#[derive(Clone, Copy, Default)]
struct Attributes<'a> {
    mark: Option<&'a str>,
    direction: &'a str,
}

struct Reader<'a, 's, 'g> {
    tokens: Tokens<'a, 's>,
    graph: &'g mut Graph<'a>,
    directed: bool,
    /// In a strict graph, the edges so far, since a repeated one is the same edge.
    seen: Option<HashSet<[usize; 2]>>,
}

pub fn read<'a>(graph: &mut Graph<'a>, source: Source, text: &'a str) -> Result<(), BadInput> {
    let mut tokens = Tokens::new(source, text)?;
    let (strict, directed) = tokens.opening()?.ok_or_else(|| tokens.expected("`graph {` or `digraph {`"))?;
    let mut reader = Reader { tokens, graph, directed, seen: strict.then(HashSet::default) };
    reader.block(Default::default(), 0)?;
    reader.tokens.eat(";")?;
    if reader.tokens.next.is("") { Ok(()) } else { Err(reader.tokens.expected("nothing after the graph")) }
}

impl<'a> Reader<'a, '_, '_> {
    /// Reads statements and the closing brace, under the defaults for vertices and for edges. For a subgraph it
    /// gives the vertices that they name.
    fn block(&mut self, mut defaults: [Attributes<'a>; 2], depth: usize) -> Result<Vec<usize>, BadInput> {
        let mut named = Vec::new();
        while !self.tokens.eat("}")? {
            if self.tokens.next.is("") {
                return Err(self.tokens.expected("`}`"));
            } else if let Some(kind) = ["node", "edge"].iter().position(|word| self.tokens.next.is(word)) {
                self.tokens.take()?;
                defaults[kind] = self.attributes(defaults[kind])?;
            } else if self.tokens.eat("graph")? {
                self.attributes(Attributes::default())?;
            } else if !self.tokens.eat(";")? {
                let vertices = self.statement(defaults, depth)?;
                named.extend(vertices.into_iter().flatten().filter(|_| depth > 0));
            }
        }
        Ok(named.into_iter().unique().collect())
    }

    /// Reads vertices, perhaps with edges between them, and gives them in their groups.
    fn statement(
        &mut self,
        defaults: [Attributes<'a>; 2],
        depth: usize,
    ) -> Result<SmallVec<[Group; 2]>, BadInput> {
        let (source, mut groups, mut arrows) =
            (self.tokens.source, SmallVec::<[Group; 2]>::new(), SmallVec::<[_; 1]>::new());
        loop {
            groups.push(self.group(defaults, depth)?);
            if !self.tokens.next.is("--") && !self.tokens.next.is("->") {
                break;
            }
            arrows.push(self.tokens.next.text);
            self.tokens.expect(if self.directed { "->" } else { "--" })?;
        }
        let Attributes { mark, direction } =
            self.attributes(if arrows.is_empty() { Attributes::default() } else { defaults[1] })?;
        if let (true, Some(mark)) = (arrows.is_empty(), mark) {
            for &vertex in &groups[0] {
                if defaults[0].mark.is_some() {
                    self.graph.marks.pop_if(|(marked, _)| *marked == vertex);
                }
                self.graph.marks.push((vertex, mark));
            }
        }
        let directed = self.directed && !matches!(direction, "none" | "both");
        for (pair, text) in groups.windows(2).zip(arrows) {
            for (&from, &to) in pair[0].iter().cartesian_product(&pair[1]) {
                let key = if self.directed { [from, to] } else { [from.min(to), from.max(to)] };
                let ends = if directed && direction == "back" { [to, from] } else { [from, to] };
                if self.seen.as_mut().is_none_or(|seen| seen.insert(key)) {
                    self.graph.add_edge(source, Edge { ends, directed, mark, text })?;
                }
            }
        }
        Ok(groups)
    }

    /// A subgraph, or vertices parted by commas. `name=value` stands for no vertices.
    fn group(&mut self, defaults: [Attributes<'a>; 2], depth: usize) -> Result<Group, BadInput> {
        let (tokens, mut group) = (&mut self.tokens, SmallVec::new());
        if tokens.eat("subgraph")? || tokens.next.is("{") {
            if !tokens.next.is("{") {
                tokens.name()?;
            }
            if depth == DEEPEST {
                let message = format!("subgraphs nest past the limit of {DEEPEST} levels");
                return Err(tokens.source.mistake(tokens.next.text, message));
            }
            tokens.expect("{")?;
            return self.block(defaults, depth + 1).map(Into::into);
        }
        loop {
            let name = tokens.name()?;
            if tokens.eat("=")? {
                return tokens.name().map(|_| group);
            }
            let (known, vertex) = (self.graph.vertices.len(), self.graph.add_vertex(tokens.source, name)?);
            self.graph.marks.extend(defaults[0].mark.filter(|_| vertex == known).map(|mark| (vertex, mark)));
            group.push(vertex);
            // A port says only where on the vertex an edge is drawn.
            while tokens.eat(":")? {
                tokens.name()?;
            }
            if !tokens.eat(",")? {
                return Ok(group);
            }
        }
    }

    fn attributes(&mut self, mut attributes: Attributes<'a>) -> Result<Attributes<'a>, BadInput> {
        let tokens = &mut self.tokens;
        while tokens.eat("[")? {
            while !tokens.eat("]")? {
                let key = tokens.name()?;
                tokens.expect("=")?;
                let value = tokens.name()?;
                while tokens.eat("+")? {
                    tokens.name()?;
                }
                if self.graph.dialect.is_mark(key) {
                    let counts =
                        key == "mark" || COLOURS.iter().any(|known| value.eq_ignore_ascii_case(known));
                    attributes.mark = counts.then_some(value);
                } else if key == "dir" {
                    attributes.direction = value;
                }
                let _ = tokens.eat(",")? || tokens.eat(";")?;
            }
        }
        Ok(attributes)
    }
}
