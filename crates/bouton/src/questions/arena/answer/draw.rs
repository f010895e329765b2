//! An arena as a picture. A node's shape says who moves and its colour who wins; the strategies' moves are bold.

use std::f64::consts::TAU;
use std::fmt::Write;

use foldhash::HashMap;
use itertools::Itertools;

use crate::picture::{Anchor, Layer, Scene, Style, escape};
use bouton_core::base::Player;
use bouton_core::diagram::{Colour, Point};

pub struct Node {
    pub name: String,
    /// A second line: the state of memory, or the priority.
    pub note: Option<String>,
    pub mover: Player,
    pub winner: Option<Player>,
    /// Nodes of one layer are drawn together.
    pub layer: usize,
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
    /// Whether the players take turns, so that every move crosses between two columns.
    pub alternates: bool,
}

const KEY: [&str; 2] = [
    "round: Left moves   square: Right moves   bold: a strategy's move",
    "blue: Left wins   orange: Right wins   grey: a draw",
];
const TOP: f64 = 84.0;
const SIZE: f64 = 13.0;

/// The line and the fill of a region.
fn colours(winner: Option<Player>) -> (Colour, Colour) {
    let tints = [Colour(0xd9ebf7), Colour(0xfbe3d0)];
    winner.map_or((Colour::GREY, Colour(0xeeeeee)), |it| (Colour::PLAYERS[it as usize], tints[it as usize]))
}

fn along(from: Point, direction: Point, length: f64) -> Point {
    (from.0 + direction.0 * length, from.1 + direction.1 * length)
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

    /// The centre of each node: in a column for each mover, layer by layer, or else on a circle.
    fn places(&self, (width, height): Point) -> Vec<Point> {
        let count = self.nodes.len();
        if !self.alternates {
            // Labels need longer edges, and room beside the loops.
            let labels = self.edges.iter().filter_map(|edge| edge.label.as_deref());
            let room = labels.map(|label| Scene::text_width(label, 10.0) + 20.0).fold(0.0, f64::max);
            let radius = (count as f64 * (width + 30.0 + room) / TAU).max(width + room);
            let centre =
                (radius + width / 2.0 + 50.0 + room / 2.0, TOP + radius + height / 2.0 + 36.0 + room / 2.0);
            let angles = (0..count).map(|index| TAU * index as f64 / count as f64);
            return angles.map(|angle| along(centre, (angle.sin(), -angle.cos()), radius)).collect();
        }
        let mut places = vec![(0.0, 0.0); count];
        let mut lines = [0.0f64; 2];
        let gap = 200.0 + 4.0 * count as f64;
        let order = (0..count).sorted_by_key(|&index| self.nodes[index].layer).collect_vec();
        for layer in order.chunk_by(|&a, &b| self.nodes[a].layer == self.nodes[b].layer) {
            for &index in layer {
                let column = self.nodes[index].mover as usize;
                let x = Scene::MARGIN + width / 2.0 + column as f64 * (width + gap);
                places[index] = (x, TOP + height / 2.0 + lines[column] * (height + 22.0));
                lines[column] += 1.0;
            }
            lines = [lines[0].max(lines[1]) + 0.5; 2];
        }
        places
    }

    /// The points of a move from border to border. It bends further for each of the `twins` that join the same nodes.
    fn path(&self, places: &[Point], (width, height): Point, edge: &Edge, twins: f64) -> Vec<Point> {
        let Edge { from, to, .. } = *edge;
        let start = places[from];
        let end = places[to];
        if self.alternates {
            // A move leaves a little above the middle of a side and arrives below it, so opposite moves stay apart.
            let side = (end.0 - start.0).signum();
            let inset = |node: usize| width / 2.0 - f64::from(self.nodes[node].mover == Player::Left);
            return vec![
                (start.0 + side * inset(from), start.1 - 6.0 * side),
                (end.0 - side * inset(to), end.1 - 6.0 * side),
            ];
        }
        let count = places.len() as f64;
        let centre = places.iter().fold((0.0, 0.0), |sum, &place| along(sum, place, 1.0 / count));
        let points: Vec<Point> = if from == to {
            let out = if places.len() == 1 { (0.0, -1.0) } else { direction(centre, start) };
            let middle = along(start, (out.0 * width / 2.0, out.1 * height / 2.0), 1.2);
            let middle = along(middle, out, 8.0 * twins);
            let angle = |step: u32| (-out.1).atan2(-out.0) + TAU * f64::from(step) / 60.0;
            (0..=60)
                .map(|step| along(middle, (angle(step).cos(), angle(step).sin()), 20.0 + 8.0 * twins))
                .collect()
        } else {
            let ahead = direction(start, end);
            let halfway = ((start.0 + end.0) / 2.0, (start.1 + end.1) / 2.0);
            let inwards = along(halfway, (centre.0 - halfway.0, centre.1 - halfway.1), 0.35);
            let bend = along(
                inwards,
                (-ahead.1, ahead.0),
                if edge.label.is_some() { 36.0 } else { 18.0 } + 70.0 * twins,
            );
            let curve = |t: f64| {
                along(
                    along(along((0.0, 0.0), start, (1.0 - t).powi(2)), bend, 2.0 * t * (1.0 - t)),
                    end,
                    t * t,
                )
            };
            (0..=80).map(|step| curve(f64::from(step) / 80.0)).collect()
        };
        let covers = |centre: Point, at: &Point| {
            (at.0 - centre.0).abs() < width / 2.0 && (at.1 - centre.1).abs() < height / 2.0
        };
        points.into_iter().filter(|point| !covers(start, point) && !covers(end, point)).collect()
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
        let places = self.places(size);
        let mut twins = HashMap::<(usize, usize), f64>::default();
        let mut labels = Vec::new();
        for edge in self.edges.iter().sorted_by_key(|edge| edge.is_chosen) {
            let earlier = twins.entry((edge.from, edge.to)).and_modify(|count| *count += 1.0).or_default();
            let mut path = self.path(&places, size, edge, *earlier);
            let (colour, width) = self.ink(edge);
            let [.., before, tip] = path[..] else { continue };
            // The labels of twins lie at different heights.
            let place = path[path.len() * [5, 3, 7][*earlier as usize % 3] / 10];
            labels.extend(edge.label.as_deref().map(|label| (place, label)));
            let ahead = direction(before, tip);
            let base = along(tip, ahead, -10.0);
            let across = (-ahead.1, ahead.0);
            while path.len() > 1
                && path.pop_if(|last| (last.0 - tip.0).hypot(last.1 - tip.1) < 10.0).is_some()
            {}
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
