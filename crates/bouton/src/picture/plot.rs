//! A game on a small graph. One whose cells are the edges stands on its ground, and any other lies flat.

use std::f64::consts::TAU;

use bouton_core::base::abridged;
use bouton_core::diagram::{Colour, GROUND, Layout, Mark, Point};
use itertools::Itertools;

use super::layout::geometry::{along, bounds, length, nearest};
use super::layout::{self, Route};
use super::{Anchor, Scene, Style, escape};

const GREEN: Colour = Colour(0x009e73);

/// The colours of sets, in turn. None is a player's.
const SETS: [Colour; 6] =
    [GREEN, Colour(0xcc79a7), Colour(0xb8a000), Colour(0x7b52ab), Colour(0x555555), Colour(0x8c564b)];

pub struct Size {
    /// The distance between neighbours, and the radius of a vertex.
    pub step: f64,
    pub radius: f64,
    pub longest_name: usize,
}

pub const SMALL: Size = Size { step: 30.0, radius: 7.5, longest_name: 8 };
pub const FULL: Size = Size { step: 54.0, radius: 11.0, longest_name: 16 };

pub struct Plot {
    layout: Layout,
    /// What each cell holds. A vertex past these stands for the set of its neighbours.
    symbols: Vec<char>,
    /// Neighbours lie about 1 apart.
    pub points: Vec<Point>,
    pub routes: Vec<Route>,
}

fn colour(symbol: char) -> Colour {
    match symbol {
        'x' | 'l' => Colour::PLAYERS[0],
        'o' | 'r' => Colour::PLAYERS[1],
        '#' => Colour::FAINT,
        _ => GREEN,
    }
}

fn scaled(point: Point, step: f64) -> Point {
    (step * point.0, step * point.1)
}

impl Plot {
    pub fn new(layout: &Layout, marks: &[Mark]) -> Plot {
        let Layout { vertices, edges, on_edges } = layout;
        let find = |name: &str| vertices.iter().position(|known| known == name);
        let (points, routes) = if *on_edges {
            layout::standing(vertices.len(), edges, find(GROUND))
        } else {
            let points = layout::lying(vertices.len(), edges, ["A", "B"].map(|end| find(end).unwrap_or(0)));
            let routes = layout::routes(&points, edges);
            (points, routes)
        };
        Plot {
            layout: layout.clone(),
            symbols: marks.iter().map(|mark| mark.symbol).collect(),
            points,
            routes,
        }
    }

    pub fn scene(&self, size: &Size) -> Scene {
        let names = self.layout.vertices.iter().map(|name| abridged(name, size.longest_name)).collect_vec();
        if self.layout.on_edges { self.standing(size, &names) } else { self.lying(size, &names) }
    }

    fn lines(&self, step: f64) -> Vec<Vec<Point>> {
        let line = |route: &Route| route.points().into_iter().map(|point| scaled(point, step)).collect();
        self.routes.iter().map(line).collect()
    }

    fn standing(&self, &Size { step, radius, .. }: &Size, names: &[String]) -> Scene {
        let mut scene = Scene::new("");
        let mut lines = self.lines(step);
        let [least, most] = bounds(lines.iter().flatten().copied());
        let ground = vec![(least.0 - step / 2.0, 0.0), (most.0 + step / 2.0, 0.0)];
        scene.rectangle(
            ground[0],
            (ground[1].0 - ground[0].0, radius / 2.0),
            0.0,
            Style::fill(Colour(0xe4e4e4)),
        );
        scene.line(&ground, Style::stroke(Colour::INK, radius / 8.0));
        for (line, &symbol) in lines.iter().zip(&self.symbols) {
            scene.line(line, Style::stroke(colour(symbol), radius * if symbol == '#' { 0.08 } else { 0.29 }));
        }
        let ends = self.routes.iter().zip(&self.symbols).filter(|(_, symbol)| **symbol != '#');
        let ends = ends.flat_map(|(route, _)| [route.from, route.to]);
        for joint in ends.unique_by(|point| [point.0, point.1].map(f64::to_bits)) {
            let style = Style::stroke(Colour::INK, radius / 10.0).filled(Colour::PAPER);
            scene.circle(scaled(joint, step), 0.28 * radius, style);
        }
        lines.push(ground.clone());
        for (name, &point) in names.iter().zip(&self.points) {
            let width = Scene::text_width(name, radius);
            let place = match name == GROUND {
                true => (ground[0].0 - width, 0.0),
                false => beside(scaled(point, step), (width / 2.0 + 0.7 * radius, 1.05 * radius), &lines),
            };
            scene.coordinate(place, Anchor::Middle, radius, name);
        }
        scene
    }

    fn lying(&self, &Size { step, radius, .. }: &Size, names: &[String]) -> Scene {
        let mut scene = Scene::new("");
        let cells = self.symbols.len();
        let step =
            step.max(layout::unit_for(names[..cells].iter().map(|name| Scene::vertex_reach(name, radius))));
        let of_set = |vertex: usize| Some(SETS[vertex.checked_sub(cells)? % SETS.len()]);
        for (line, &[a, b]) in self.lines(step).iter().zip(&self.layout.edges) {
            let set = of_set(a.max(b)).map(|colour| Style::stroke(colour, radius / 5.0));
            scene.line(line, set.unwrap_or(Style::stroke(Colour::GREY, 1.0)));
        }
        for (vertex, (name, &point)) in names.iter().zip(&self.points).enumerate() {
            let point = scaled(point, step);
            if let Some(colour) = of_set(vertex) {
                scene.circle(point, radius / 3.0, Style::fill(colour));
                continue;
            }
            let look = match self.symbols[vertex] {
                '.' => (Style::stroke(Colour::INK, 1.0).filled(Colour::PAPER), Colour::INK),
                symbol @ ('l' | 'r') => {
                    (Style::stroke(colour(symbol), 2.0).filled(Colour::PAPER), Colour::INK)
                }
                symbol => (Style::fill(colour(symbol)), Colour::PAPER),
            };
            scene.vertex(point, [radius, 0.0], look, name);
        }
        scene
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

/// The place on an ellipse around a point that is furthest from the lines.
fn beside(centre: Point, (across, down): Point, lines: &[Vec<Point>]) -> Point {
    let room = |place: Point| {
        let segments = lines.iter().flat_map(|line| line.windows(2));
        segments.map(|ends| length(nearest(place, ends[0], ends[1]).1)).fold(f64::MAX, f64::min)
    };
    let turns = (0..8).map(|eighth| (TAU * f64::from(eighth) / 8.0).sin_cos());
    let places = turns.map(|(sine, cosine)| along(centre, (across * cosine, down * sine), 1.0));
    places.min_by_key(|&place| -(10.0 * room(place)).round() as i64).unwrap_or(centre)
}
