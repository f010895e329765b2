//! A graph, inline or in a file, with the clause that names its special vertices: `between S T` or `from V`.

use itertools::Itertools;

use super::{Dialect, Graph, Lattice, lines};
use crate::kit::files;
use bouton_core::base::{BadInput, Source, quoted};

/// Reads the file that `path`, a slice of the source, names.
pub fn in_file<T>(
    source: Source,
    path: &str,
    read: impl FnOnce(Source, &str) -> Result<T, BadInput>,
) -> Result<T, BadInput> {
    let text = files::read_graph_text(path)
        .map_err(|error| source.mistake(path, format!("cannot read {}: {error}", quoted(path))))?;
    read(Source { file: Some(if path == "-" { "standard input" } else { path }), text: &text }, &text)
}

/// Reads `GRAPH [between S T]`. It hands `build` the source of the graph, the graph, and its two ends, which
/// differ and are `A` and `B` unless they are named.
pub fn between<T>(
    source: Source,
    text: &str,
    build: impl FnOnce(Source, &Graph, [usize; 2]) -> Result<T, BadInput>,
) -> Result<T, BadInput> {
    BETWEEN.read(Dialect::default(), source, text, |source, graph, ends| {
        let usual = |name: &str| {
            graph.vertex(name).ok_or_else(|| {
                let place = graph.edges.first().map_or(graph.vertices[0], |edge| edge.text);
                let first = graph.name(0);
                let last = graph.name(graph.vertices.len() - 1);
                let names = if first == last { "S T".into() } else { format!("{first} {last}") };
                source
                    .mistake(place, format!("the end `{name}` is missing: the graph has no such vertex"))
                    .help(format!("to name other ends than A and B, add a clause such as `between {names}`"))
            })
        };
        build(source, &graph, ends.map_or_else(|| Ok([usual("A")?, usual("B")?]), Ok::<_, BadInput>)?)
    })
}

/// Reads `[directed] GRAPH from V`, in which edges may be directed, and after `directed` all are. It hands
/// `build` the source of the graph, the graph, and the vertex.
pub fn starting<T>(
    source: Source,
    text: &str,
    build: impl FnOnce(Source, &Graph, usize) -> Result<T, BadInput>,
) -> Result<T, BadInput> {
    let after = text.split_once(char::is_whitespace).filter(|(word, rest)| {
        word.eq_ignore_ascii_case("directed") && !rest.trim_start().starts_with(['-', ','])
    });
    let rest = after.map_or(text, |(_, rest)| rest.trim_start());
    FROM.read(Dialect { arrows: true, colours: false }, source, rest, |inner, mut graph, start| {
        let Some([start]) = start else {
            let help = format!("add a clause such as `from {}`", graph.name(0));
            return Err(source.mistake(&text[text.len()..], "the start is missing").help(help));
        };
        graph.edges.iter_mut().filter(|_| after.is_some()).for_each(|edge| edge.directed = true);
        build(inner, &graph, start)
    })
}

/// Reads a lattice's graph and the vertices that a clause names on it: two ends, or one start.
pub fn on_lattice<T, const N: usize>(
    source: Source,
    lattice: Lattice,
    text: &str,
    build: impl FnOnce(&Graph, [usize; N]) -> Result<T, BadInput>,
) -> Result<T, BadInput> {
    let (clause, example) = if N == 1 { (FROM, "from a1") } else { (BETWEEN, "between a1 b2") };
    let Some((_, names)) =
        clause.split(text, N).filter(|(before, names)| before.is_empty() && names.len() == N)
    else {
        return Err(source.mistake(text.trim_start(), format!("expected a clause such as `{example}`")));
    };
    let list = lattice.text();
    let graph = Graph::read(Source { file: None, text: &list }, &list)?;
    build(&graph, clause.vertices(source, &graph, &names)?)
}

/// The text before and after the last place where a word stands between spaces.
pub fn split_at_word<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    let found = text.split_whitespace().rev().skip(1).find(|found| found.eq_ignore_ascii_case(word))?;
    let (before, rest) = text.split_at(found.as_ptr() as usize - text.as_ptr() as usize);
    (!before.is_empty()).then(|| (before.trim_end(), rest[word.len()..].trim_start()))
}

const BETWEEN: Clause = Clause { keyword: "between", role: "end", example: "A-1,1-B between A B" };
const FROM: Clause = Clause { keyword: "from", role: "start", example: "a-b,b-c from a" };

struct Clause {
    keyword: &'static str,
    role: &'static str,
    example: &'static str,
}

impl Clause {
    /// The text before a closing clause, and the words of the clause after its keyword. The clause is looked
    /// for among the last few words, so that one with a name too few or too many is reported as such.
    fn split<'a>(&self, text: &'a str, names: usize) -> Option<(&'a str, Vec<&'a str>)> {
        let last: Vec<&str> = text.split_whitespace().rev().take(names + 2).collect();
        let is_keyword =
            |&at: &usize| last.get(at).is_some_and(|word| word.eq_ignore_ascii_case(self.keyword));
        let at = [names].into_iter().chain(0..last.len()).find(is_keyword)?;
        let before = &text[..last[at].as_ptr() as usize - text.as_ptr() as usize];
        let words = last[..at].iter().rev().flat_map(|word| word.split(','));
        let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        if words.len() == 3 && words[1].eq_ignore_ascii_case("and") {
            words.remove(1);
        }
        Some((before.trim_end(), words))
    }

    /// The clause may also be the last line of a file. One after the name of the file overrides it.
    fn read<T, const N: usize>(
        &self,
        dialect: Dialect,
        source: Source,
        text: &str,
        build: impl FnOnce(Source, Graph, Option<[usize; N]>) -> Result<T, BadInput>,
    ) -> Result<T, BadInput> {
        let (written, names) =
            self.split(text, N).map_or((text, None), |(graph, names)| (graph, Some(names)));
        let help = format!("try `{}`", self.example);
        if written.is_empty() {
            return Err(source.mistake(written, "the graph is missing").help(help));
        }
        if names.as_ref().is_some_and(|names| names.len() != N) {
            let message = format!("`{}` takes {}", self.keyword, ["one vertex", "two vertices"][N - 1]);
            return Err(source.mistake(text[written.len()..].trim_start(), message).help(help));
        }
        let read = |inner: Source, text: &str| {
            let last = text.rsplit('\n').find_map(|line| lines(line).next()).filter(|_| inner.file.is_some());
            let own =
                last.and_then(|line| self.split(line, N)).filter(|own| own.0.is_empty() && own.1.len() == N);
            let end = own.as_ref().map_or(text.len(), |own| own.0.as_ptr() as usize - text.as_ptr() as usize);
            let graph = Graph::read_as(dialect, inner, &text[..end])?;
            let found = match (names, own) {
                (Some(names), _) => Some(self.vertices(source, &graph, &names)?),
                (None, Some((_, names))) => Some(self.vertices(inner, &graph, &names)?),
                (None, None) => None,
            };
            build(inner, graph, found)
        };
        match written.strip_prefix('@') {
            Some(path) => in_file(source, path, read),
            None => read(source, written),
        }
    }

    fn vertices<const N: usize>(
        &self,
        source: Source,
        graph: &Graph,
        names: &[&str],
    ) -> Result<[usize; N], BadInput> {
        let mut found = [0; N];
        for (index, name) in names.iter().enumerate() {
            found[index] = graph.vertex(name).ok_or_else(|| {
                let message = format!("the {} {} is no vertex of the graph", self.role, quoted(name));
                let mistake = source.mistake(name, message);
                let mut known = (0..graph.vertices.len()).map(|vertex| graph.name(vertex));
                match known.clone().find(|known| known.eq_ignore_ascii_case(name)) {
                    Some(known) => mistake.help(format!("did you mean {}?", quoted(known))),
                    None if graph.vertices.len() <= 20 => {
                        mistake.help(format!("the vertices are {}", known.join(", ")))
                    }
                    None => mistake,
                }
            })?;
            if found[..index].contains(&found[index]) {
                return Err(source.mistake(name, "the two ends must differ"));
            }
        }
        Ok(found)
    }
}
