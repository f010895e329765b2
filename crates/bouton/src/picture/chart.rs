//! A chart as a panel of a scene or of a DOT file.

use std::fmt::Write;

use super::layout::{self, Route};
use super::plot::{FULL, SMALL, Size};
use super::{Anchor, Labels, Layer, Scene, Style};
use bouton_core::base::BadInput;
use bouton_core::base::abridged;
use bouton_core::diagram::Colour;
use bouton_core::diagram::Point;
use bouton_core::diagram::{Chart, Look};

const MOST_PLACED: usize = 500;
const MOST_SKETCHED: usize = 30;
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

pub fn edges(chart: &Chart) -> Vec<[usize; 2]> {
    chart.network.edges.iter().map(|ends| ends.map(|end| end as usize)).collect()
}

/// Where the vertices lie. Two ends that are one are a token, under which the graph must lie still.
pub fn places(chart: &Chart) -> Vec<Point> {
    let ends = if chart.ends[0] == chart.ends[1] { [0; 2] } else { chart.ends.map(|end| end as usize) };
    match &chart.plane {
        Some(plane) => plane.points.clone(),
        None => layout::lying(chart.vertices.len(), &edges(chart), ends),
    }
}

/// Draws the graph above its key, and gives the width that they take.
pub fn draw(chart: &Chart, scene: &mut Scene, corner: Point) -> Result<f64, BadInput> {
    draw_at(&FULL, chart, scene, corner)
}

/// The graph alone and small, if it has few vertices.
pub fn sketch(chart: &Chart) -> Option<Scene> {
    let mut scene = Scene::new("");
    (chart.vertices.len() <= MOST_SKETCHED).then(|| draw_at(&SMALL, chart, &mut scene, (0.0, 0.0)))?.ok()?;
    Some(scene.with(Labels::new().key(false)))
}

fn draw_at(size: &Size, chart: &Chart, scene: &mut Scene, (left, top): Point) -> Result<f64, BadInput> {
    let network = chart.network;
    let count = chart.vertices.len();
    if chart.edges.len() > MOST_DRAWN || chart.plane.is_none() && count > MOST_PLACED {
        let message = format!(
            "a picture has at most {MOST_DRAWN} edges and, unless it is of a board, {MOST_PLACED} vertices"
        );
        return Err(BadInput::new(message).help("write a .dot file, and lay it out with Graphviz's sfdp"));
    }
    let edges = edges(chart);
    let points = &places(chart);
    let bars = chart.plane.as_ref().map_or(&[][..], |plane| &plane.bars);
    let name = |vertex: u32| abridged(network.name(vertex), size.longest_name);
    let reaches = (0..count as u32).map(|vertex| Scene::vertex_reach(&name(vertex), size.radius));
    let (unit, named) = match (count, &chart.plane) {
        (_, None) => (layout::unit_for(reaches).max(1.1 * size.step), true),
        (..=160, _) => (0.9 * size.step, true),
        _ => (14.0, false),
    };
    let (scale, radius) = if named { (size.radius / FULL.radius, size.radius) } else { (0.6, 1.5) };
    let line = |route: &Route, [a, b]: [usize; 2]| {
        let Route { from, to, .. } = *route;
        // An edge meets a bar at right angles.
        let is_bar = |end: usize| bars.iter().any(|&(bar, _)| bar as usize == end);
        let x = if is_bar(a) { Some(to.0) } else { is_bar(b).then_some(from.0) };
        x.map_or_else(|| route.points(), |x| vec![(x, from.1), (x, to.1)])
    };
    let routes = layout::routes(points, &edges);
    let lines = routes.iter().zip(&edges).map(|(route, &ends)| line(route, ends));
    let mut lines: Vec<_> = lines.zip(chart.edges.iter().copied()).collect();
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
            scene.line(&arrow(&placed(line), scale), Style::fill(look.colour));
        }
    }
    for end in
        chart.lines.iter().filter(|_| named).flat_map(|(line, _)| [line.first(), line.last()]).flatten()
    {
        scene.circle(at(end), 3.5 * scale, Style::fill(Colour::GREY));
    }
    for (vertex, (point, look)) in (0..).zip(points.iter().zip(&chart.vertices)) {
        let length = bars.iter().find(|&&(bar, _)| bar == vertex).map_or(0.0, |&(_, length)| unit * length);
        let radius = if look.bold && !named { 4.0 } else { radius };
        scene.vertex(
            at(point),
            [radius, length],
            disc(*look),
            &if named { name(vertex) } else { String::new() },
        );
    }
    let (right, mut y) = at(&most);
    y += pad;
    scene.within(Layer::Key, |scene| {
        for (look, meaning) in all_keys(chart) {
            y += 16.0;
            match look.dot {
                true => scene.circle((left + 12.0, y), 5.5, disc(look).0),
                false => scene.line(&[(left, y), (left + 24.0, y)], stroke(look, 1.0)),
            }
            scene.text((left + 32.0, y), Anchor::Start, TEXT + 1.0, Colour::INK, meaning);
        }
    });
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

/// An arrowhead a little past the middle of a line.
fn arrow(line: &[Point], scale: f64) -> [Point; 4] {
    let from = line[(line.len() - 1) / 2];
    let to = line[line.len().div_ceil(2)];
    let dx = to.0 - from.0;
    let dy = to.1 - from.1;
    let x = from.0 + 0.65 * dx;
    let y = from.1 + 0.65 * dy;
    let length = dx.hypot(dy).max(0.01) / scale;
    [(0.0, 0.0), (-10.0, 4.0), (-10.0, -4.0), (0.0, 0.0)].map(|(along, across)| {
        (x + (along * dx + across * dy) / length, y + (along * dy - across * dx) / length)
    })
}
