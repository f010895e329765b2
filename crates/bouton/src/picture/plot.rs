//! A small drawing of a game on a graph: Hackenbush stands on its ground, and other graphs lie in a row or a ring.

use std::f64::consts::{PI, TAU};

use itertools::Itertools;

use super::{Anchor, Scene, Style, escape};
use bouton_core::base::abridged;
use bouton_core::diagram::Colour;
use bouton_core::diagram::Point;
use bouton_core::diagram::{GROUND, Layout};

/// The distance between neighbours, and the room around the graph.
const STEP: f64 = 24.0;
const BORDER: f64 = 12.0;
const TEXT: f64 = 8.0;
const GREEN: Colour = Colour(0x009e73);

#[derive(Clone)]
pub struct Plot {
    layout: Layout,
    /// What each cell holds.
    symbols: Vec<char>,
    points: Vec<Point>,
    pub size: Point,
}

fn colour(symbol: char) -> Colour {
    match symbol {
        'x' | 'l' => Colour::PLAYERS[0],
        'o' | 'r' => Colour::PLAYERS[1],
        '#' => Colour::FAINT,
        _ => GREEN,
    }
}

/// Each vertex is as high as it is far from the ground.
fn standing(layout: &Layout) -> Vec<Point> {
    let mut points = vec![None; layout.vertices.len()];
    let mut level = layout.vertices.iter().positions(|name| name == GROUND).collect_vec();
    let mut height = 0.0;
    while !level.is_empty() {
        for (column, &vertex) in level.iter().enumerate() {
            points[vertex] = Some((STEP * (column as f64 - level.len() as f64 / 2.0), height));
        }
        let others = |here: usize| {
            layout.edges.iter().filter(move |ends| ends.contains(&here)).map(move |[a, b]| a + b - here)
        };
        level = level.into_iter().flat_map(others).filter(|&next| points[next].is_none()).unique().collect();
        height -= STEP;
    }
    points.into_iter().map(Option::unwrap_or_default).collect()
}

/// No edge of a ring passes through a vertex.
fn lying(layout: &Layout) -> Vec<Point> {
    let count = layout.vertices.len() as f64;
    let in_a_row = layout.edges.iter().all(|&[a, b]| a.abs_diff(b) <= 1);
    let place = |vertex: usize| {
        let radius = STEP / 2.0 / (PI / count).sin();
        let (sine, cosine) = (TAU * vertex as f64 / count).sin_cos();
        if in_a_row { (STEP * vertex as f64, 0.0) } else { (radius * sine, -radius * cosine) }
    };
    (0..layout.vertices.len()).map(place).collect()
}

impl Plot {
    pub fn new(layout: &Layout, symbols: Vec<char>) -> Plot {
        let points = if layout.on_edges { standing(layout) } else { lying(layout) };
        let extreme = |pick: fn(f64, f64) -> f64| {
            points.iter().copied().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or_default()
        };
        let least = extreme(f64::min);
        let most = extreme(f64::max);
        Plot {
            layout: layout.clone(),
            symbols,
            points: points.iter().map(|(x, y)| (x - least.0 + BORDER, y - least.1 + BORDER)).collect(),
            size: (most.0 - least.0 + 2.0 * BORDER, most.1 - least.1 + 2.0 * BORDER),
        }
    }

    /// Where the vertices lie, with neighbours about 1 apart.
    pub fn places(&self) -> Vec<Point> {
        self.points.iter().map(|(x, y)| (x / STEP, y / STEP)).collect()
    }

    pub fn draw(&self, scene: &mut Scene, (left, top): Point) {
        let Layout { vertices, edges, on_edges } = &self.layout;
        let at = |vertex: usize| (left + self.points[vertex].0, top + self.points[vertex].1);
        if *on_edges {
            let ground = top + self.size.1 - BORDER;
            scene.line(&[(left, ground), (left + self.size.0, ground)], Style::stroke(Colour::GREY, 1.0));
        }
        for (edge, &[a, b]) in edges.iter().enumerate() {
            let style = match on_edges {
                true if self.symbols[edge] == '#' => Style::stroke(Colour::FAINT, 0.6),
                true => Style::stroke(colour(self.symbols[edge]), 2.2),
                false => Style::stroke(Colour::GREY, 1.0),
            };
            let twins = edges[..edge].iter().filter(|&&ends| ends == [a, b] || ends == [b, a]).count();
            let from = at(a.min(b));
            let to = at(a.max(b));
            if a == b {
                let radius = 4.0 + 2.5 * twins as f64;
                scene.circle((from.0, from.1 - radius), radius, style);
            } else {
                let skips = *on_edges && from.1 == to.1 && (from.0 - to.0).abs() > STEP;
                scene.line(&arc(from, to, twins + usize::from(skips)), style);
            }
        }
        for (vertex, name) in vertices.iter().enumerate() {
            let point = at(vertex);
            let name = abridged(name, 3);
            if *on_edges {
                scene.circle(point, 1.8, Style::fill(Colour::INK));
                let on_the_left = point.0 < left + self.size.0 / 2.0 - 1.0;
                let (shift, anchor) = if on_the_left { (-4.0, Anchor::End) } else { (4.0, Anchor::Start) };
                scene.text((point.0 + shift, point.1 + 5.0), anchor, TEXT, Colour::GREY, &name);
                continue;
            }
            let (style, ink) = match self.symbols[vertex] {
                '.' => (Style::stroke(Colour::INK, 1.0).filled(Colour::PAPER), Colour::INK),
                symbol @ ('l' | 'r') => {
                    (Style::stroke(colour(symbol), 2.0).filled(Colour::PAPER), Colour::INK)
                }
                symbol => (Style::fill(colour(symbol)), Colour::PAPER),
            };
            scene.circle(point, 8.0, style);
            scene.text(point, Anchor::Middle, TEXT, ink, &name);
        }
    }

    /// The cells that are left, by name and in their colours, for a label of Graphviz.
    pub fn listing(&self) -> String {
        let named = (0..).zip(&self.symbols).filter(|(_, symbol)| **symbol != '#').map(|(cell, &symbol)| {
            let ink = if symbol == '.' && !self.layout.on_edges { Colour::INK } else { colour(symbol) };
            let mark = if symbol == '.' { String::new() } else { format!(":{symbol}") };
            format!("<font color=\"{ink}\">{}{mark}</font> ", escape::dot(&self.layout.cell_name(cell)))
        });
        named.chunks(4).into_iter().map(|mut line| line.join("")).join("<br/>")
    }
}

/// A straight line if `bend` is 0, and otherwise one that bows further out, to either side in turn.
fn arc(from: Point, to: Point, bend: usize) -> Vec<Point> {
    let dx = to.0 - from.0;
    let dy = to.1 - from.1;
    let bow = bend.div_ceil(2) as f64 * if bend % 2 == 1 { 28.0 } else { -28.0 } / dx.hypot(dy);
    let steps = if bend == 0 { 1 } else { 10 };
    let point = |t: f64| (from.0 + t * (dx + (1.0 - t) * bow * dy), from.1 + t * (dy - (1.0 - t) * bow * dx));
    (0..=steps).map(|step| point(f64::from(step) / f64::from(steps))).collect()
}
