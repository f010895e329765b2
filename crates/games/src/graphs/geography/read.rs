//! Reading `geography [directed] GRAPH from V [without VERTICES]`.

use std::collections::BTreeSet;

use super::Geography;
use crate::kit::Terms;
use crate::kit::graph;
use crate::kit::graph::{Graph, Lattice};
use bouton_core::base::{Source, quoted};
use bouton_core::game::Term;

pub fn read(source: Source, _: &str, text: &str) -> Terms {
    let split = graph::split_at_word(text, "without")
        .filter(|(_, list)| graph::split_at_word(list, "from").is_none());
    let (text, without) = split.map_or((text, None), |(graph, list)| (graph, Some(list)));
    let build = |inner: Source, graph: &Graph, start: usize, lattice| {
        if let Some(mark) = graph.edges.iter().find_map(|edge| edge.mark) {
            let message =
                format!("{} is out of place: only vertices have marks here, as in `a:gone`", quoted(mark));
            return Err(inner.mistake(mark, message));
        }
        let (network, numbers) = graph.network(inner)?;
        let mut gone = BTreeSet::new();
        let mut remove = |source: Source, place: &str, vertex: usize| match vertex == start {
            true => Err(source.mistake(place, "the token cannot start on a vertex that is gone")),
            false => Ok(gone.insert(numbers[vertex])),
        };
        for &(vertex, mark) in &graph.marks {
            if !mark.eq_ignore_ascii_case("gone") {
                return Err(inner
                    .mistake(mark, format!("unknown mark {}", quoted(mark)))
                    .help("the only mark is `gone`"));
            }
            remove(inner, mark, vertex)?;
        }
        for name in without.iter().flat_map(|list| list.split(',')).map(str::trim) {
            let missing = || source.mistake(name, format!("{} is no vertex of the graph", quoted(name)));
            remove(source, name, graph.vertex(name).ok_or_else(missing)?)?;
        }
        let state = [numbers[start]].into_iter().chain(gone).collect();
        Ok(vec![Term::new(Geography::new(network, lattice), state)])
    };
    match Lattice::grid(source, text)? {
        Some((lattice, clause)) => graph::on_lattice(source, lattice, clause, |graph, [start]| {
            build(source, graph, start, Some(lattice))
        }),
        None => graph::starting(source, text, |inner, graph, start| build(inner, graph, start, None)),
    }
}
