//! A chart as a panel of a scene or of a DOT file.

use std::f64::consts::TAU;
use std::fmt::Write;

use foldhash::HashMap;

use super::{Anchor, Scene, Style, springs};
use bouton_core::base::BadInput;
use bouton_core::base::abridged;
use bouton_core::diagram::Colour;
use bouton_core::diagram::Point;
use bouton_core::diagram::{Chart, Look, Plane};

const MOST_PLACED: usize = 500;
const MOST_DRAWN: usize = 250_000;
const HALO: Colour = Colour(0xffe066);
const TEXT: f64 = 10.0;

fn stroke(look: Look, scale: f64) -> Style {
    let style = Style::stroke(look.colour, scale * if look.bold { 3.0 } else { 1.0 });
    if look.dashed { style.dashed() } else { style }
}

/// The style of a vertex, and the colour of its name.
fn disc(look: Look) -> (Style, Colour) {
    match look.bold {
        true => (Style::fill(look.colour), Colour::PAPER),
        false => {
            (stroke(look, 1.0).filled(Colour::PAPER), if look.dashed { Colour::GREY } else { Colour::INK })
        }
    }
}

fn all_keys<'a>(chart: &'a Chart) -> impl Iterator<Item = (Look, &'a str)> {
    let first = chart.first_move.map(|_| (Look::bold(HALO), "the winning move"));
    chart.keys.iter().map(|(look, meaning)| (*look, meaning.as_str())).chain(first)
}

/// Draws the graph above its key, and gives the width that they take.
pub fn draw(chart: &Chart, scene: &mut Scene, (left, top): Point) -> Result<f64, BadInput> {
    let network = chart.network;
    let count = chart.vertices.len();
    if chart.edges.len() > MOST_DRAWN || chart.plane.is_none() && count > MOST_PLACED {
        let message = format!(
            "a picture has at most {MOST_DRAWN} edges and, unless it is of a board, {MOST_PLACED} vertices"
        );
        return Err(BadInput::new(message).help("write a .dot file, and lay it out with Graphviz's sfdp"));
    }
    let springs = chart
        .plane
        .is_none()
        .then(|| Plane { points: springs::place(count, &network.edges, chart.ends), bars: Vec::new() });
    let Some(Plane { points, bars }) = chart.plane.as_ref().or(springs.as_ref()) else {
        unreachable!("one is there")
    };
    let (unit, named) = match (count, &springs) {
        (_, Some(_)) => (70.0, true),
        (..=160, None) => (48.0, true),
        _ => (14.0, false),
    };
    let (scale, radius) = if named { (1.0, 10.0) } else { (0.6, 1.5) };
    let mut twins: HashMap<[u32; 2], usize> = HashMap::default();
    let mut route = |[a, b]: [u32; 2]| {
        let earlier = *twins.entry([a.min(b), a.max(b)]).and_modify(|count| *count += 1).or_insert(0);
        let from = points[a as usize];
        let to = points[b as usize];
        // An edge meets a bar at right angles.
        let is_bar = |end| bars.iter().any(|&(bar, _)| bar == end);
        let x = if is_bar(a) { Some(to.0) } else { is_bar(b).then_some(from.0) };
        match x {
            Some(x) => vec![(x, from.1), (x, to.1)],
            None if a == b => circuit(from, 0.22 + 0.07 * earlier as f64),
            None => bowed(
                from,
                to,
                0.16 * earlier.div_ceil(2) as f64
                    * if earlier.is_multiple_of(2) == (a < b) { 1.0 } else { -1.0 },
            ),
        }
    };
    let mut lines: Vec<_> =
        network.edges.iter().zip(&chart.edges).map(|(&ends, &look)| (route(ends), look)).collect();
    let all = || lines.iter().chain(&chart.lines).flat_map(|(line, _)| line).chain(points);
    let least = all().fold((f64::MAX, f64::MAX), |(x, y), point| (point.0.min(x), point.1.min(y)));
    let [from, to] = chart.ends.map(|end| points[end as usize]);
    // The extra edge goes round the outside.
    let round = match bars.is_empty() {
        true => {
            let aside = 0.3f64.copysign(to.0 - from.0);
            [(from.0 - aside, least.1 - 0.4), (to.0 + aside, least.1 - 0.4)]
        }
        false => [(least.0 - 0.6, from.1), (least.0 - 0.6, to.1)],
    };
    lines.extend(chart.extra.map(|look| (vec![from, round[0], round[1], to], look)));
    lines.extend(chart.lines.iter().cloned());
    let all = || lines.iter().flat_map(|(line, _)| line).chain(points).copied();
    let extreme =
        |pick: fn(f64, f64) -> f64| all().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or_default();
    let least = extreme(f64::min);
    let most = extreme(f64::max);
    let pad = 24.0;
    let at = |&(x, y): &Point| (left + pad + unit * (x - least.0), top + pad + unit * (y - least.1));
    let placed = |line: &[Point]| line.iter().map(at).collect::<Vec<_>>();
    chart
        .first_move
        .iter()
        .for_each(|&edge| scene.line(&placed(&lines[edge].0), Style::stroke(HALO, 12.0 * scale)));
    for (edge, (line, look)) in lines.iter().enumerate() {
        scene.line(&placed(line), stroke(*look, scale));
        if network.directed.get(edge) == Some(&true) {
            scene.line(&arrow(&placed(line)), Style::fill(look.colour));
        }
    }
    for end in
        chart.lines.iter().filter(|_| named).flat_map(|(line, _)| [line.first(), line.last()]).flatten()
    {
        scene.circle(at(end), 3.5, Style::fill(Colour::GREY));
    }
    for (vertex, (point, look)) in (0..).zip(points.iter().zip(&chart.vertices)) {
        let name = abridged(network.name(vertex), 8);
        let (x, y) = at(point);
        let (style, ink) = disc(*look);
        let length = bars.iter().find(|&&(bar, _)| bar == vertex).map_or(0.0, |&(_, length)| unit * length);
        let radius = if look.bold && !named { 4.0 } else { radius };
        let half = if named { (Scene::text_width(&name, TEXT) / 2.0 + 3.0).max(radius) } else { radius };
        scene.rectangle((x - half, y - radius), (length + 2.0 * half, 2.0 * radius), radius, style);
        if named {
            scene.text((x + length / 2.0, y), Anchor::Middle, TEXT, ink, &name);
        }
    }
    let (right, mut y) = at(&most);
    y += pad;
    for (look, meaning) in all_keys(chart) {
        y += 16.0;
        match look.dot {
            true => scene.circle((left + 12.0, y), 5.5, disc(look).0),
            false => scene.line(&[(left, y), (left + 24.0, y)], stroke(look, 1.0)),
        }
        scene.text((left + 32.0, y), Anchor::Start, TEXT + 1.0, Colour::INK, meaning);
    }
    Ok((right + pad - left).max(180.0))
}

/// The statements of an undirected DOT graph. Each vertex is called by its name after a prefix.
pub fn dot(chart: &Chart, prefix: &str) -> String {
    let mut text = String::new();
    let name = |vertex| format!("\"{prefix}{}\"", chart.network.name(vertex));
    for (vertex, look) in (0..).zip(&chart.vertices) {
        let paint = match look.bold {
            true => format!(", style=filled, fillcolor=\"{}\", fontcolor=white", look.colour),
            false => if look.dashed { ", style=dashed" } else { "" }.into(),
        };
        let _ = writeln!(text, "    {} [label=\"{}\"{paint}];", name(vertex), chart.network.name(vertex));
    }
    let edges = chart.network.edges.iter().copied().zip(chart.edges.iter().copied());
    for (edge, ([from, to], look)) in edges.chain(chart.extra.map(|look| (chart.ends, look))).enumerate() {
        let colour = match chart.first_move == Some(edge) {
            true => format!("{HALO}:{}:{HALO}", look.colour),
            false => look.colour.to_string(),
        };
        let _ = writeln!(
            text,
            "    {} -- {} [color=\"{colour}\"{}{}{}];",
            name(from),
            name(to),
            if look.bold { ", penwidth=3" } else { "" },
            if look.dashed { ", style=dashed" } else { "" },
            if chart.network.directed.get(edge) == Some(&true) { ", dir=forward" } else { "" },
        );
    }
    text
}

/// The key, as lines of an HTML-like label.
pub fn dot_key(chart: &Chart) -> String {
    let line = |(look, meaning): (Look, &str)| {
        let sample = if look.dot {
            "&#9679;"
        } else if look.dashed {
            "- -"
        } else {
            "&#9473;&#9473;"
        };
        format!("<br/><font color=\"{}\">{sample}</font> {}", look.colour, super::escape::dot(meaning))
    };
    all_keys(chart).map(line).collect()
}

/// A line whose middle lies `bow` to one side.
fn bowed(from: Point, to: Point, bow: f64) -> Vec<Point> {
    let dx = to.0 - from.0;
    let dy = to.1 - from.1;
    let steps = if bow == 0.0 { 1 } else { 12 };
    let out = 4.0 * bow / dx.hypot(dy).max(0.01);
    let point = |t: f64| (from.0 + t * (dx + (1.0 - t) * out * dy), from.1 + t * (dy - (1.0 - t) * out * dx));
    (0..=steps).map(|step| point(f64::from(step) / f64::from(steps))).collect()
}

/// A loop above a point.
fn circuit((x, y): Point, radius: f64) -> Vec<Point> {
    let turned = (0..=20).map(|step| (TAU * f64::from(step) / 20.0).sin_cos());
    turned.map(|(sine, cosine)| (x + radius * sine, y - radius * (1.0 - cosine))).collect()
}

/// An arrowhead a little past the middle of a line.
fn arrow(line: &[Point]) -> [Point; 4] {
    let from = line[(line.len() - 1) / 2];
    let to = line[line.len().div_ceil(2)];
    let dx = to.0 - from.0;
    let dy = to.1 - from.1;
    let x = from.0 + 0.65 * dx;
    let y = from.1 + 0.65 * dy;
    let length = dx.hypot(dy).max(0.01);
    [(0.0, 0.0), (-10.0, 4.0), (-10.0, -4.0), (0.0, 0.0)].map(|(along, across)| {
        (x + (along * dx + across * dy) / length, y + (along * dy - across * dx) / length)
    })
}
