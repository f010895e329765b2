//! Games on graphs as panels. The spots are the vertices, and then the edges.

use bouton_core::base::abridged;
use bouton_core::diagram::{Chart, Layout, Mark, Point, Role};
use bouton_core::game::About;
use foldhash::HashMap;
use itertools::Itertools;

use super::data::{Edge, Key, Line, Panel, Spots, Vertex, look};
use crate::picture::plot::Plot;
use crate::picture::springs;

/// A larger graph is shown as text.
pub const MOST_VERTICES: usize = 300;
pub const MOST_EDGES: usize = 1000;

fn rounded((x, y): Point) -> [f64; 2] {
    [x, y].map(|length| (length * 100.0).round() / 100.0)
}

/// The vertices and edges of a graph whose neighbours lie about 1 apart. An edge that would hide another, or pass through a
/// vertex, is bowed to one side.
pub fn drawn(
    names: &[String],
    places: &[Point],
    edges: &[[usize; 2]],
    is_arrow: impl Fn(usize) -> bool,
) -> (Vec<Vertex>, Vec<Edge>) {
    let counts = edges.iter().map(|&[a, b]| [a.min(b), a.max(b)]).counts();
    let mut twins: HashMap<[usize; 2], usize> = HashMap::default();
    let edge = |(index, &[a, b]): (usize, &[usize; 2])| {
        let earlier = *twins.entry([a.min(b), a.max(b)]).and_modify(|count| *count += 1).or_insert(0);
        let is_crossed =
            |vertex: usize| vertex != a && vertex != b && is_near(places[vertex], places[a], places[b]);
        let rank = earlier + usize::from((0..places.len()).any(is_crossed));
        let side = if rank.is_multiple_of(2) == (a < b) { 1.0 } else { -1.0 };
        // Two edges between the same vertices part evenly.
        let is_pair = counts[&[a.min(b), a.max(b)]] == 2 && rank == earlier;
        let width = if is_pair { 0.2 } else { 0.3 * rank.div_ceil(2) as f64 };
        let bow = if a == b { earlier as f64 } else { side * width };
        let twin = if earlier > 0 { format!("#{}", earlier + 1) } else { String::new() };
        let name = format!("{}-{}{twin}", names[a], names[b]);
        Edge { name, ends: [a, b], bow: rounded((bow, 0.0))[0], arrow: is_arrow(index) }
    };
    let vertex = |(name, &place): (&String, &Point)| Vertex {
        name: abridged(name, 12),
        at: rounded(place),
        bar: None,
    };
    (names.iter().zip(places).map(vertex).collect(), edges.iter().enumerate().map(edge).collect())
}

fn is_near(point: Point, from: Point, to: Point) -> bool {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let (x, y) = (point.0 - from.0, point.1 - from.1);
    let share = (x * dx + y * dy) / (dx * dx + dy * dy);
    (0.0..1.0).contains(&share) && (x - share * dx).hypot(y - share * dy) < 0.2
}

/// None if it is too large to play on.
pub fn of_layout(layout: &Layout, marks: &[Mark], game: About) -> Option<Panel> {
    let Layout { vertices, edges, on_edges } = layout;
    if edges.len() > MOST_EDGES {
        return None;
    }
    let end = |name: &str| vertices.iter().position(|known| known == name).unwrap_or(0);
    let places = match on_edges {
        true => Plot::new(layout, Vec::new()).places(),
        false => sprung(vertices.len(), edges, [end("A"), end("B")]),
    };
    let (vertices, edges) = drawn(vertices, &places, edges, |_| false);
    let marks = marks.iter().map(|mark| match mark.role {
        Role::Wall => "gone".into(),
        Role::Empty if *on_edges => "either".into(),
        _ => look(mark),
    });
    let marks = match on_edges {
        true => vec![String::from("joint"); vertices.len()].into_iter().chain(marks).collect(),
        false => marks.chain(vec!["plain".into(); edges.len()]).collect(),
    };
    Some(Panel::new(Spots::Graph { vertices, edges, ground: *on_edges }, marks, game))
}

pub fn sprung(count: usize, edges: &[[usize; 2]], ends: [usize; 2]) -> Vec<Point> {
    let narrow = |ends: &[usize; 2]| ends.map(|end| end as u32);
    springs::place(count, &edges.iter().map(narrow).collect_vec(), narrow(&ends))
}

/// None if it is too large to play on.
pub fn of_chart(chart: &Chart, game: About) -> Option<Panel> {
    let network = chart.network;
    let count = chart.vertices.len();
    if count > MOST_VERTICES || chart.edges.len() > MOST_EDGES {
        return None;
    }
    let names = (0..count as u32).map(|vertex| network.name(vertex).to_string()).collect_vec();
    let edges = network.edges.iter().map(|ends| ends.map(|end| end as usize)).collect_vec();
    // The graph must lie still while a token moves on it.
    let has_ends = chart.ends[0] != chart.ends[1];
    let ends = if has_ends { chart.ends.map(|end| end as usize) } else { [0; 2] };
    let places =
        chart.plane.as_ref().map_or_else(|| sprung(count, &edges, ends), |plane| plane.points.clone());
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
    let [from, to] = ends.map(|end| places[end]);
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
