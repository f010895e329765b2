//! Games on graphs as panels. The spots are the vertices, and then the edges.

use bouton_core::base::abridged;
use bouton_core::diagram::{Chart, Layout, Mark, Point, Role};
use bouton_core::game::About;
use itertools::Itertools;

use super::data::{Edge, Key, Line, Panel, Spots, Vertex, look};
use crate::picture::chart;
use crate::picture::layout::{self, Route};
use crate::picture::plot::Plot;

/// A larger graph is shown as text.
pub const MOST_VERTICES: usize = 300;
pub const MOST_EDGES: usize = 1000;

fn rounded((x, y): Point) -> [f64; 2] {
    [x, y].map(|length| (length * 100.0).round() / 100.0)
}

/// The vertices and edges of a graph whose neighbours lie about 1 apart. Parallel edges are bowed apart.
pub fn drawn(
    names: &[String],
    places: &[Point],
    edges: &[[usize; 2]],
    is_arrow: impl Fn(usize) -> bool,
) -> (Vec<Vertex>, Vec<Edge>) {
    routed(names, places, edges, &layout::routes(places, edges), is_arrow)
}

fn routed(
    names: &[String],
    places: &[Point],
    edges: &[[usize; 2]],
    routes: &[Route],
    is_arrow: impl Fn(usize) -> bool,
) -> (Vec<Vertex>, Vec<Edge>) {
    let edge = |(index, &[a, b]): (usize, &[usize; 2])| {
        let Route { from, to, earlier, bow, .. } = routes[index];
        let bow = if a == b { earlier as f64 } else { rounded((bow, 0.0))[0] };
        let twins = edges[..index].iter().filter(|&&ends| ends == [a, b] || ends == [b, a]).count();
        let twin = if twins > 0 { format!("#{}", twins + 1) } else { String::new() };
        let name = format!("{}-{}{twin}", names[a], names[b]);
        let span = ([from, to] != [places[a], places[b]]).then(|| [from, to].map(rounded));
        Edge { name, ends: [a, b], bow, span, arrow: is_arrow(index) }
    };
    let vertex = |(name, &place): (&String, &Point)| Vertex {
        name: abridged(name, 12),
        at: rounded(place),
        bar: None,
    };
    (names.iter().zip(places).map(vertex).collect(), edges.iter().enumerate().map(edge).collect())
}

/// None if it is too large to play on.
pub fn of_layout(layout: &Layout, marks: &[Mark], game: About) -> Option<Panel> {
    let Layout { vertices, edges, on_edges } = layout;
    if edges.len() > MOST_EDGES {
        return None;
    }
    let Plot { points, routes, .. } = Plot::new(layout, marks);
    let (mut vertices, edges) = routed(vertices, &points, edges, &routes, |_| false);
    // A vertex with no mark stands for a set, and is a bare joint.
    let sets = if *on_edges { 0 } else { vertices.len() - marks.len() };
    for set in vertices.iter_mut().rev().take(sets) {
        set.name.clear();
    }
    let marks = marks.iter().map(|mark| match mark.role {
        Role::Wall => "gone".into(),
        Role::Empty if *on_edges => "either".into(),
        _ => look(mark),
    });
    let marks = match on_edges {
        true => vec![String::from("joint"); vertices.len()].into_iter().chain(marks).collect(),
        false => marks.chain(vec!["joint".into(); sets]).chain(vec!["plain".into(); edges.len()]).collect(),
    };
    Some(Panel::new(Spots::Graph { vertices, edges, ground: *on_edges }, marks, game))
}

pub fn sprung(count: usize, edges: &[[usize; 2]], ends: [usize; 2]) -> Vec<Point> {
    layout::lying(count, edges, ends)
}

/// None if it is too large to play on.
pub fn of_chart(chart: &Chart, game: About) -> Option<Panel> {
    let network = chart.network;
    let count = chart.vertices.len();
    if count > MOST_VERTICES || chart.edges.len() > MOST_EDGES {
        return None;
    }
    let names = (0..count as u32).map(|vertex| network.name(vertex).to_string()).collect_vec();
    let edges = chart::edges(chart);
    let has_ends = chart.ends[0] != chart.ends[1];
    let places = chart::places(chart);
    let (mut vertices, mut edges) =
        drawn(&names, &places, &edges, |edge| network.directed.get(edge) == Some(&true));
    let bars = chart.plane.as_ref().map_or(&[][..], |plane| &plane.bars);
    for &(vertex, length) in bars {
        vertices[vertex as usize].bar = Some(length);
    }
    if chart.plane.is_some() {
        for edge in &mut edges {
            edge.bow = 0.0;
        }
    }
    let corner =
        |pick: fn(f64, f64) -> f64| places.iter().copied().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)));
    let ((left, top), (right, bottom)) = corner(f64::min).zip(corner(f64::max))?;
    let [from, to] = chart.ends.map(|end| places[end as usize]);
    let round = match bars {
        [] => [(from.0, top - 0.5), (to.0, top - 0.5)],
        _ => [(left - 0.5, from.1), (left - 0.5, to.1)],
    };
    let line = |points: &[Point], look| Line { points: points.iter().copied().map(rounded).collect(), look };
    let mut lines = chart.lines.iter().map(|(points, look)| line(points, look.name)).collect_vec();
    lines.extend(chart.extra.map(|look| line(&[from, round[0], round[1], to], look.name)));
    // Room is kept for those lines, which come and go.
    let room = if chart.plane.is_some() { 0.4 } else { 0.0 };
    lines
        .extend(has_ends.then(|| line(&[(left - room, top - 0.4), (right + room, bottom + room)], "unseen")));
    let marks = chart.vertices.iter().chain(&chart.edges).map(|look| look.name.into()).collect();
    let key = chart
        .keys
        .iter()
        .map(|(look, text)| Key { look: look.name, dot: look.dot, text: text.clone() })
        .collect();
    Some(Panel { lines, key, ..Panel::new(Spots::Graph { vertices, edges, ground: false }, marks, game) })
}
