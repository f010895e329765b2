//! Reading `link GRAPH [between S T] [with LINKS]` and `bridgit N [with LINKS]`.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::{Link, MARKS};
use crate::kit::graph;
use crate::kit::graph::{Graph, Lattice};
use crate::kit::{Terms, network_label};
use bouton_core::base::{BadInput, Source, quoted};
use bouton_core::game::Term;

/// The marks of a link that Left has played, and of one that Right has.
const SPELLINGS: [&[&str]; 2] =
    [&[MARKS[0], "secured", "claimed", "short"], &[MARKS[1], "deleted", "gone", "cut"]];

pub fn read(source: Source, _: &str, text: &str) -> Terms {
    let (text, with) = split_with(text);
    let Some((lattice, clause)) = Lattice::grid(source, text)? else {
        return graph::between(source, text, |inner, graph, ends| build(inner, graph, ends, None))?
            .with(source, with);
    };
    let corners = format!(" between a1 {}", lattice.name([lattice.rows - 1, lattice.cols - 1]));
    graph::on_lattice(source, lattice, if clause.is_empty() { &corners } else { clause }, |graph, ends| {
        build(source, graph, ends, Some(lattice))
    })?
    .with(source, with)
}

pub fn read_bridgit(source: Source, _: &str, text: &str) -> Terms {
    let (text, with) = split_with(text);
    let lattice = Lattice::bridgit(source, text)?;
    graph::on_lattice(source, lattice, "between A B", |graph, ends| {
        build(source, graph, ends, Some(lattice))
    })?
    .with(source, with)
}

fn split_with(text: &str) -> (&str, Option<&str>) {
    let split = graph::split_at_word(text, "with").filter(|(_, links)| links.contains(':'));
    split.map_or((text, None), |(graph, links)| (graph, Some(links)))
}

/// The rules, and the numbers of the state so far.
struct Start(Link, Vec<usize>);

fn build(
    source: Source,
    graph: &Graph,
    ends: [usize; 2],
    lattice: Option<Lattice>,
) -> Result<Start, BadInput> {
    if let Some((_, mark)) = graph.marks.first() {
        let message =
            format!("{} is out of place: only links have marks here, as in `A-1:blue`", quoted(mark));
        return Err(source.mistake(mark, message));
    }
    let marked =
        graph.edges.iter().enumerate().filter_map(|(link, edge)| Some(played(source, link, edge.mark?)));
    let (state, (network, numbers)) = (marked.collect::<Result<_, _>>()?, graph.network(source)?);
    let clause = match ends.map(|end| graph.name(end)) {
        ["A", "B"] => String::new(),
        [from, to] => format!(" between {from} {to}"),
    };
    let label = match lattice {
        Some(Lattice { cols, is_bridgit: true, .. }) => format!("bridgit {cols}"),
        Some(Lattice { rows, cols, .. }) => format!("link {rows}x{cols}{clause}"),
        None => network_label("link", &network, &clause),
    };
    let ends = ends.map(|end| numbers[end]);
    let dual = lattice.and_then(|lattice| {
        let cells = lattice.cells(&network.edges);
        lattice.dual(ends.map(|end| cells[end as usize]))
    });
    Ok(Start(Link { label, clause, network, ends, lattice, dual, twins: OnceLock::new() }, state))
}

/// The number that a state has for a link with this mark.
fn played(source: Source, link: usize, mark: &str) -> Result<usize, BadInput> {
    let player = SPELLINGS
        .iter()
        .position(|known| known.iter().any(|known| known.eq_ignore_ascii_case(mark)))
        .ok_or_else(|| {
            source
                .mistake(mark, format!("unknown mark {}", quoted(mark)))
                .help("a link may be `secured` (or `blue`) or `deleted` (or `red`)")
        })?;
    Ok(2 * link + player)
}

impl Start {
    fn with(self, source: Source, list: Option<&str>) -> Terms {
        let Start(link, mut state) = self;
        if let Some(list) = list {
            let network = &link.network;
            let key = |[a, b]: [_; 2], twins: u32| (std::cmp::min(a, b), std::cmp::max(a, b), twins);
            let named = |number: usize| {
                (key(network.edges[number].map(|end| network.name(end)), link.twins(number)), number)
            };
            let mut open: HashMap<_, _> = (0..network.edges.len()).map(named).collect();
            state.iter().for_each(|played| _ = open.remove(&named(played / 2).0));
            for item in list.split(',').map(str::trim) {
                let mut find = || {
                    let (name, mark) = item.split_once(':')?;
                    let (ends, twin) = name.split_once('#').unwrap_or((name, "1"));
                    let (from, to) = ends.split_once('-')?;
                    let twin = twin.trim().parse::<u32>().ok()?;
                    Some((open.remove(&key([from.trim(), to.trim()], twin.checked_sub(1)?))?, mark.trim()))
                };
                let (number, mark) = find().ok_or_else(|| {
                    let message = format!("{} is no open link of the graph with a mark", quoted(item));
                    source
                        .mistake(item, message)
                        .help("write `a-b:blue`, or `a-b#2:red` for a second link between them")
                })?;
                state.push(played(source, number, mark)?);
            }
        }
        state.sort_unstable();
        Ok(vec![Term::new(link, state.into_iter().collect())])
    }
}
