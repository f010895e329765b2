//! Green Hackenbush on graphs of any size.
//!
//! Edges are numbered from 1. A state lists, rising, the cut edges that touch a vertex which still stands.

mod each_cut;
mod fusion;

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use bouton_core::base::{BadInput, Budget, Limited, Meter, Player, Source, quoted};
use bouton_core::diagram::{Diagram, GROUND, Gesture, Layout, Mark};
use bouton_core::game::{About, Checkable, Game, Nimbers, Term};
use bouton_core::proof::{Draft, Lemma, Log};
use bouton_core::state::Numbers;
use itertools::Itertools;

use crate::kit::graph::{Graph, in_file};
use crate::kit::{Entry, Terms, tagged};
use fusion::Fused;

pub const ENTRY: Entry = Entry {
    name: "green-hackenbush",
    read,
    examples: &["0-1,1-2,2-0,2-3", "0-1,0-1,1-1,1-2 without 2"],
    showcase: None,
};

/// A graph of more edges than this has a tag in positions, and is not drawn.
const MOST_SPELT: usize = 1000;
const MOST_DRAWN: usize = 128;

#[derive(Debug)]
struct Bush {
    label: String,
    /// The edges as they are written, parted by commas.
    text: String,
    edges: Vec<[u32; 2]>,
    ground: u32,
    /// The far end and the edge of each way out of vertex v are `ways[first[v]..first[v + 1]]`.
    first: Vec<u32>,
    ways: Vec<[u32; 2]>,
    /// For each edge, how many edges go if it is the first to be cut.
    losses: OnceLock<Vec<u32>>,
    /// For each edge, where it starts in the text, and how many earlier ones have its ends.
    spellings: OnceLock<Vec<(usize, u32)>>,
}

pub fn is_green(graph: &Graph) -> bool {
    graph.marks.is_empty()
        && graph.edges.iter().flat_map(|edge| edge.mark).all(|mark| mark.eq_ignore_ascii_case("green"))
}

pub fn about() -> About {
    About::new(
        "Hackenbush",
        "Cut one of your edges, or a dotted one. What no longer reaches the ground falls.",
    )
}

/// The game on a green graph, with nothing cut.
pub fn term(source: Source, graph: &Graph) -> Result<Term, BadInput> {
    Ok(Term::new(Bush::new(source, graph)?, Numbers::default()))
}

/// Reads a green graph, perhaps followed by `without` and the numbers of the edges that are cut.
fn read(source: Source, _: &str, text: &str) -> Terms {
    let (text, cuts) = text.split_once(" without ").unwrap_or((text, ""));
    let read = |source: Source, text: &str| match Graph::read(source, text)? {
        graph if is_green(&graph) && !graph.edges.is_empty() => Bush::new(source, &graph),
        _ => Err(source
            .mistake(text, "this game has edges, all green")
            .help("`hackenbush` takes other colours")),
    };
    let bush =
        text.strip_prefix('@').map_or_else(|| read(source, text), |path| in_file(source, path, read))?;
    let edge = |word: &str| {
        let number = word.parse().ok().filter(|number| (1..=bush.edges.len()).contains(number));
        number
            .map(|number| number - 1)
            .ok_or_else(|| source.mistake(word, format!("{} is not the number of an edge", quoted(word))))
    };
    let state = bush.state(cuts.split_whitespace().map(edge).try_collect()?);
    Ok(vec![Term::new(bush, state)])
}

fn cuts(state: &Numbers) -> Vec<usize> {
    state.iter().map(|number| usize::try_from(number).expect("it is the number of an edge") - 1).collect()
}

impl Bush {
    fn new(source: Source, graph: &Graph) -> Result<Bush, BadInput> {
        let loose = |place| {
            source.mistake(place, format!("this is not connected to the ground, which is vertex `{GROUND}`"))
        };
        let ground = graph.vertex(GROUND).ok_or_else(|| loose(graph.edges[0].text))? as u32;
        let edges = graph.edges.iter().map(|edge| edge.ends.map(|end| end as u32)).collect_vec();
        let mut first = vec![0; graph.vertices.len() + 1];
        let mut ways = vec![[0; 2]; 2 * edges.len()];
        let mut text = String::new();
        edges.as_flattened().iter().for_each(|&end| first[end as usize] += 1);
        (1..first.len()).for_each(|vertex| first[vertex] += first[vertex - 1]);
        for (edge, &[a, b]) in (0..).zip(&edges) {
            for (from, to) in [(a, b), (b, a)] {
                first[from as usize] -= 1;
                ways[first[from as usize] as usize] = [to, edge];
            }
            text.extend([graph.name(a as usize), "-", graph.name(b as usize), ","]);
        }
        text.pop();
        let label = if edges.len() <= MOST_SPELT {
            format!("{} {text}", ENTRY.name)
        } else {
            tagged(ENTRY.name, &format!("{}-edges", edges.len()), text.bytes())
        };
        let bush = Bush {
            label,
            text,
            edges,
            ground,
            first,
            ways,
            losses: OnceLock::new(),
            spellings: OnceLock::new(),
        };
        let reached = bush.reached(&[]);
        match bush.edges.iter().position(|ends| !reached[ends[0] as usize]) {
            Some(edge) => Err(loose(graph.edges[edge].text)),
            None => Ok(bush),
        }
    }

    fn ways(&self, vertex: u32) -> &[[u32; 2]] {
        &self.ways[self.first[vertex as usize] as usize..self.first[vertex as usize + 1] as usize]
    }

    /// Which vertices stand. The cuts are sorted.
    fn reached(&self, cuts: &[usize]) -> Vec<bool> {
        let mut reached = vec![false; self.first.len() - 1];
        let mut open = vec![self.ground];
        reached[self.ground as usize] = true;
        while let Some(vertex) = open.pop() {
            for &[far, edge] in self.ways(vertex) {
                if !reached[far as usize] && cuts.binary_search(&(edge as usize)).is_err() {
                    reached[far as usize] = true;
                    open.push(far);
                }
            }
        }
        reached
    }

    /// The edges that stand, in order.
    fn standing(&self, state: &Numbers) -> impl Iterator<Item = usize> {
        let cuts = cuts(state);
        let reached = (!cuts.is_empty()).then(|| self.reached(&cuts));
        (0..self.edges.len()).filter(move |edge| {
            reached.as_ref().is_none_or(|reached| {
                reached[self.edges[*edge][0] as usize] && cuts.binary_search(edge).is_err()
            })
        })
    }

    fn count_standing(&self, state: &Numbers) -> usize {
        let [cut] = cuts(state)[..] else { return self.standing(state).count() };
        let losses = self.losses.get_or_init(|| Fused::uncounted(self, &[]).losses());
        self.edges.len() - losses[cut] as usize
    }

    fn state(&self, mut cuts: Vec<usize>) -> Numbers {
        cuts.sort_unstable();
        cuts.dedup();
        if cuts.len() > 1 {
            let reached = self.reached(&cuts);
            cuts.retain(|&edge| self.edges[edge].iter().any(|&end| reached[end as usize]));
        }
        cuts.into_iter().map(|edge| edge + 1).collect()
    }

    fn after(&self, state: &Numbers, edge: usize) -> Numbers {
        self.state([cuts(state), vec![edge]].concat())
    }

    fn spellings(&self) -> Vec<(usize, u32)> {
        let mut spellings = vec![(0, 0)];
        spellings.extend(self.text.bytes().positions(|byte| byte == b',').map(|comma| (comma + 1, 0)));
        // For each far end, the last edge that led there from the vertex at hand. Ways list the later edges first.
        let mut last = vec![None; self.first.len() - 1];
        for vertex in 0..last.len() as u32 {
            for &[far, edge] in self.ways(vertex).iter().rev().filter(|[far, _]| *far >= vertex).dedup() {
                if let Some((from, twin)) = last[far as usize].replace((vertex, edge))
                    && from == vertex
                {
                    spellings[edge as usize].1 = spellings[twin as usize].1 + 1;
                }
            }
        }
        spellings
    }

    /// A second edge between two vertices is `a-b#2`.
    fn edge_name(&self, edge: usize) -> String {
        let (start, earlier) = self.spellings.get_or_init(|| self.spellings())[edge];
        let mut name = self.text[start..].split(',').next().unwrap_or_default().to_string();
        if earlier > 0 {
            let _ = write!(name, "#{}", earlier + 1);
        }
        name
    }
}

impl Game for Bush {
    type State = Numbers;
    /// The edge that is cut.
    type Move = usize;

    fn name(&self) -> &str {
        ENTRY.name
    }

    fn moves(
        &self,
        state: &Numbers,
        _: Player,
        mut visit: impl FnMut(Self::Move, Numbers) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.standing(state).try_for_each(|edge| visit(edge, self.after(state, edge)))
    }

    fn move_name(&self, _: &Numbers, edge: &usize) -> String {
        self.edge_name(*edge)
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn mobility(&self, state: &Numbers, _: Player) -> u64 {
        self.count_standing(state) as u64
    }

    /// The ends may come in either order.
    fn read_move(&self, state: &Numbers, _: Player, name: &str) -> Option<(usize, Numbers)> {
        let (ends, nth) = name.split_once('#').unwrap_or((name, "1"));
        let turned = ends.rsplit('-').join("-");
        let mut twins = self.text.split(',').positions(|edge| edge == ends || edge == turned);
        let edge = twins.nth(nth.parse::<usize>().ok()?.checked_sub(1)?)?;
        self.standing(state).contains(&edge).then(|| (edge, self.after(state, edge)))
    }

    fn diagram(&self, state: &Numbers) -> Diagram<'_> {
        if self.edges.len() > MOST_DRAWN {
            return Diagram::Words;
        }
        let mut vertices = vec![String::new(); self.first.len() - 1];
        for (&vertex, name) in self.edges.as_flattened().iter().zip(self.text.split([',', '-'])) {
            vertices[vertex as usize] = name.into();
        }
        let edges = self.edges.iter().map(|ends| ends.map(|end| end as usize)).collect();
        let mut marks = vec![Mark::of('#'); self.edges.len()];
        for edge in self.standing(state) {
            marks[edge] = Mark::of('.');
        }
        Diagram::Graph(Cow::Owned(Layout { vertices, edges, on_edges: true }), marks)
    }

    fn gesture(&self, _: &Numbers, edge: &usize) -> Option<Gesture> {
        (self.edges.len() <= MOST_DRAWN).then(|| Gesture::place([self.first.len() - 1 + edge]))
    }

    fn summary(&self, state: &Numbers) -> Option<String> {
        let edges = self.standing(state).collect_vec();
        if edges.len() > MOST_DRAWN || edges.is_empty() {
            return Some(format!("    {} green edges\n", edges.len()));
        }
        Some(format!("    green  {}\n", edges.into_iter().map(|edge| self.edge_name(edge)).format(" ")))
    }

    fn about(&self) -> About {
        about()
    }
}

impl Checkable for Bush {
    fn label(&self) -> &str {
        &self.label
    }

    fn definition(&self) -> String {
        match self.edges.len() {
            ..=MOST_SPELT => format!("ruleset {}\n", self.label),
            _ => format!("ruleset {} {}\n", self.label, self.text),
        }
    }

    fn spell(&self, state: &Numbers) -> String {
        if state.is_empty() { String::new() } else { format!("without {}", state.iter().format(" ")) }
    }

    fn entropy(&self, state: &Numbers) -> u32 {
        self.count_standing(state) as u32
    }

    fn longest_play(&self, _: &Numbers) -> Option<u64> {
        Some(self.edges.len() as u64)
    }

    fn move_to(&self, from: &Numbers, _: Player, to: &Numbers) -> Option<usize> {
        let old = cuts(from);
        cuts(to).into_iter().find(|edge| old.binary_search(edge).is_err())
    }

    fn nimbers(self: Arc<Self>, budget: &Budget) -> Option<Box<dyn Nimbers>> {
        Some(Box::new(Fusing { bush: self, meter: budget.meter(), single_cuts: None, has_met_one: false }))
    }
}

/// About the most bytes that the values after all single cuts take for each edge, while they are found.
const BYTES_A_CUT: usize = 160;

struct Fusing {
    bush: Arc<Bush>,
    meter: Meter,
    /// The value after each single cut. One winning move is cheaper without it, so it waits for the second.
    single_cuts: Option<Vec<u32>>,
    has_met_one: bool,
}

impl Fusing {
    fn fused(&self, cuts: &[usize]) -> Limited<Fused> {
        Fused::new(&self.bush, cuts, self.meter.budget())
    }

    fn after_single_cut(&mut self, cut: usize) -> Limited<u32> {
        if let Some(values) = &self.single_cuts {
            return Ok(values[cut]);
        }
        if !std::mem::replace(&mut self.has_met_one, true) {
            return Ok(self.fused(&[cut])?.nimber());
        }
        self.meter.charge(BYTES_A_CUT * self.bush.edges.len())?;
        let values = each_cut::values(&self.fused(&[])?);
        Ok(self.single_cuts.insert(values)[cut])
    }
}

impl Nimbers for Fusing {
    fn nimber(&mut self, state: &Numbers) -> Limited<Option<u64>> {
        let nimber = match cuts(state)[..] {
            [cut] => self.after_single_cut(cut)?,
            ref cuts => self.fused(cuts)?.nimber(),
        };
        Ok(Some(nimber.into()))
    }

    fn justify(&mut self, _: &Numbers, _: usize, step: &mut Draft, _: &mut Log) -> Limited<()> {
        step.by_lemma(Lemma::Fusion, &[]);
        Ok(())
    }

    fn option_worth(&mut self, state: &Numbers, value: u64) -> Limited<Numbers> {
        Ok(self.bush.after(state, self.fused(&cuts(state))?.cut_worth(value as u32)))
    }
}
