//! An arena as a picture. A node's shape says who moves and its colour who wins; the strategies' moves are bold.

use std::fmt::Write;

use itertools::Itertools;

use crate::picture::layout::geometry::{along, bounds, minus};
use crate::picture::layout::{self, Route};
use crate::picture::{Anchor, Layer, Scene, Style, escape};
use bouton_core::base::Player;
use bouton_core::diagram::{Colour, Point};

pub struct Node {
    pub name: String,
    /// A second line: the state of memory, or the priority.
    pub note: Option<String>,
    pub mover: Player,
    pub winner: Option<Player>,
}

pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// Whether a strategy makes this move.
    pub is_chosen: bool,
    pub label: Option<String>,
}

pub struct Figure {
    pub title: String,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

const KEY: [&str; 2] = [
    "round: Left moves   square: Right moves   bold: a strategy's move",
    "blue: Left wins   orange: Right wins   grey: a draw",
];
const TOP: f64 = 84.0;
const SIZE: f64 = 13.0;
/// The points of a straight move, from which those within its nodes are dropped.
const STEPS: usize = 96;

/// The line and the fill of a region.
fn colours(winner: Option<Player>) -> (Colour, Colour) {
    let tints = [Colour(0xd9ebf7), Colour(0xfbe3d0)];
    winner.map_or((Colour::GREY, Colour(0xeeeeee)), |it| (Colour::PLAYERS[it as usize], tints[it as usize]))
}

fn direction(from: Point, to: Point) -> Point {
    let length = (to.0 - from.0).hypot(to.1 - from.1).max(1e-9);
    ((to.0 - from.0) / length, (to.1 - from.1) / length)
}

impl Figure {
    fn ink(&self, edge: &Edge) -> (Colour, f64) {
        if edge.is_chosen { (colours(self.nodes[edge.from].winner).0, 2.5) } else { (Colour::GREY, 1.0) }
    }

    pub fn dot(&self) -> String {
        let [title, shapes, fills] = [&*self.title, KEY[0], KEY[1]].map(escape::dot);
        let mut text = format!(
            "digraph arena {{\n  label=<{title}<br/><font point-size=\"10\">{shapes}<br/>{fills}</font>>;\n  \
             labelloc=t;\n  fontname=monospace;\n  node [shape=box, fontname=monospace];\n"
        );
        for (number, node) in self.nodes.iter().enumerate() {
            let note = node
                .note
                .as_deref()
                .map(|note| format!("<br/><font point-size=\"10\">{}</font>", escape::dot(note)));
            let label = escape::dot(&node.name) + &note.unwrap_or_default();
            let (line, fill) = colours(node.winner);
            let shape = if node.mover == Player::Left { "ellipse" } else { "box" };
            let _ = writeln!(
                text,
                "  n{number} [label=<{label}>, shape={shape}, style=filled, color=\"{line}\", fillcolor=\"{fill}\"];"
            );
        }
        for edge @ Edge { from, to, label, .. } in &self.edges {
            let (colour, width) = self.ink(edge);
            let label =
                label.as_deref().map(|it| format!(", label=<{}>, fontname=monospace", escape::dot(it)));
            let label = label.unwrap_or_default();
            let _ = writeln!(text, "  n{from} -> n{to} [color=\"{colour}\", penwidth={width}{label}];");
        }
        text + "}\n"
    }

    /// The centre of each node, and the line of each move from border to border.
    fn laid_out(&self, (width, height): Point) -> (Vec<Point>, Vec<(Route, Vec<Point>)>) {
        let edges = self.edges.iter().map(|edge| [edge.from, edge.to]).collect_vec();
        let places = layout::lying(self.nodes.len(), &edges, [0; 2]);
        let routes = layout::routes(&places, &edges);
        // Labels need longer edges.
        let labels = self.edges.iter().filter_map(|edge| edge.label.as_deref());
        let room = labels.map(|label| Scene::text_width(label, 10.0) + 20.0).fold(0.0, f64::max);
        let unit = ((1.75 * width).max(110.0) + room, 110.0 + room / 2.0);
        let [least, _] = bounds(routes.iter().flat_map(Route::points).chain(places.iter().copied()));
        let corner = (Scene::MARGIN + width / 2.0, TOP + height / 2.0);
        let at = |(x, y): Point| (corner.0 + unit.0 * (x - least.0), corner.1 + unit.1 * (y - least.1));
        let path = |route: Route| {
            let corners = route.points().into_iter().map(at).collect_vec();
            let steps = STEPS / (corners.len() - 1);
            let piece = |(from, to): (Point, Point)| {
                (0..steps).map(move |step| along(from, minus(to, from), step as f64 / steps as f64))
            };
            let is_clear = |&(x, y): &Point| {
                let ends = [route.from, route.to].map(at);
                ends.iter().all(|end| (x - end.0).abs() >= width / 2.0 || (y - end.1).abs() >= height / 2.0)
            };
            (route, corners.iter().copied().tuple_windows().flat_map(piece).filter(is_clear).collect())
        };
        let paths = routes.into_iter().map(path).collect();
        (places.into_iter().map(at).collect(), paths)
    }

    pub fn scene(&self) -> Scene {
        let mut scene = Scene::new(&self.title);
        scene.caption(20.0, 15.0, Colour::INK, &self.title);
        for (line, y) in KEY.into_iter().zip([42.0, 58.0]) {
            scene.within(Layer::Key, |scene| {
                scene.text((Scene::MARGIN, y), Anchor::Start, 11.0, Colour::GREY, line)
            });
        }
        let widths = self.nodes.iter().flat_map(|node| {
            [
                Scene::text_width(&node.name, SIZE),
                Scene::text_width(node.note.as_deref().unwrap_or_default(), 10.0),
            ]
        });
        let height = if self.nodes.iter().any(|node| node.note.is_some()) { 42.0 } else { 32.0 };
        let size = (widths.fold(24.0, f64::max) + 24.0, height);
        let (places, paths) = self.laid_out(size);
        let mut labels = Vec::new();
        for (edge, (route, mut path)) in
            self.edges.iter().zip(paths).sorted_by_key(|(edge, _)| edge.is_chosen)
        {
            let (colour, width) = self.ink(edge);
            let [.., before, tip] = path[..] else { continue };
            // The labels of twins lie at different heights.
            let place = path[path.len() * [5, 3, 7][route.earlier % 3] / 10];
            labels.extend(edge.label.as_deref().map(|label| (place, label)));
            let ahead = direction(before, tip);
            let base = along(tip, ahead, -10.0);
            let across = (-ahead.1, ahead.0);
            while path.len() > 1
                && path.pop_if(|last| (last.0 - tip.0).hypot(last.1 - tip.1) < 10.0).is_some()
            {}
            if route.bow == 0.0 && route.reach.is_none() {
                path.truncate(1);
            }
            path.push(base);
            scene.line(&path, Style::stroke(colour, width));
            scene.line(&[tip, along(base, across, 4.5), along(base, across, -4.5), tip], Style::fill(colour));
        }
        for ((x, y), label) in labels {
            let width = Scene::text_width(label, 10.0) + 4.0;
            scene.rectangle((x - width / 2.0, y - 7.0), (width, 14.0), 3.0, Style::fill(Colour(0xffffff)));
            scene.text((x, y), Anchor::Middle, 10.0, Colour::INK, label);
        }
        for (node, &(x, y)) in self.nodes.iter().zip(&places) {
            let radius = if node.mover == Player::Left { height / 2.0 } else { 0.0 };
            let (line, fill) = colours(node.winner);
            scene.rectangle(
                (x - size.0 / 2.0, y - height / 2.0),
                size,
                radius,
                Style::stroke(line, 1.5).filled(fill),
            );
            scene.text(
                (x, if node.note.is_some() { y - 7.0 } else { y }),
                Anchor::Middle,
                SIZE,
                Colour::INK,
                &node.name,
            );
            node.note
                .iter()
                .for_each(|note| scene.text((x, y + 9.0), Anchor::Middle, 10.0, Colour::INK, note));
        }
        scene
    }
}
