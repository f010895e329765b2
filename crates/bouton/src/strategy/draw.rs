//! Laying out a strategy on a page. The winner's turns and moves are solid and bold, the loser's dashed.

use itertools::Itertools;

use super::figure::{Figure, Node};
use crate::Player;
use crate::picture::{Anchor, Colour, Point, Scene, Style, abridged};

const TEXT: f64 = 9.0;
/// The height of a line of text.
const LINE: f64 = 13.0;
const PADDING: f64 = 6.0;
const GAP: f64 = 12.0;
/// Where the root starts, under the title and the key.
const TOP: f64 = 92.0;

/// A node's column and layer.
type Place = (f64, usize);

fn style(figure: &Figure, mover: Player) -> Style {
    let colour = Colour::PLAYERS[mover as usize];
    if mover == figure.winner { Style::stroke(colour, 2.0) } else { Style::stroke(colour, 1.0).dashed() }
}

fn hidden(node: &Node) -> Option<String> {
    node.hidden.as_ref().map(|count| format!("+{}", abridged(&format!("{count:#}"), 16)))
}

/// The shared graph has no room on its edges, so the winner's move is named in her node.
fn caption(figure: &Figure, node: &Node) -> String {
    match &node.moves[..] {
        [(name, _)] if figure.shared && node.mover == figure.winner => name.clone(),
        _ => node.caption(),
    }
}

pub fn scene(figure: &Figure) -> Scene {
    let (nodes, mut scene) = (&figure.nodes, Scene::new(&figure.title));
    let (mut width, mut height) = (0.0, 0.0);
    for node in nodes {
        let names = node.moves.iter().filter(|_| !figure.shared).map(|(name, _)| name.clone());
        let texts = names.chain([caption(figure, node)]).chain(hidden(node));
        let size = node.sketch.size();
        width = texts.map(|text| Scene::text_width(&text, TEXT)).fold(size.0.max(width), f64::max);
        height = size.1.max(height);
    }
    let card = (width + 2.0 * PADDING, height + 2.0 * PADDING + LINE - 2.0);
    let places = if figure.shared { layers(nodes) } else { tree(nodes) };
    let columns = places.iter().map(|place| place.0).fold(0.0, f64::max);
    let drop = if figure.shared { (columns * card.0 / 10.0).clamp(36.0, 160.0) } else { 36.0 };
    let indent = (heading(&mut scene, figure) - columns * (card.0 + GAP) - card.0).max(0.0) / 2.0;
    // The middle of the top of a node's card.
    let top = |node: usize| {
        let (column, layer) = places[node];
        (
            Scene::MARGIN + indent + column * (card.0 + GAP) + card.0 / 2.0,
            TOP + layer as f64 * (card.1 + drop),
        )
    };

    for (index, node) in nodes.iter().enumerate() {
        let (from, style) = ((top(index).0, top(index).1 + card.1), style(figure, node.mover));
        if figure.shared {
            for next in node.moves.iter().map(|&(_, next)| next).unique() {
                let layers = places[next].1.abs_diff(places[index].1);
                let lane = if top(next).0 < from.0 { -0.5 } else { 0.5 } * (card.0 + GAP);
                scene.line(&route(from, top(next), (layers > 1).then_some(lane), drop), style);
            }
        } else if let [(_, first), ..] = node.moves[..] {
            let (fork, last) = (from.1 + 12.0, first + node.moves.len() - 1);
            scene.line(&[from, (from.0, fork)], style);
            if last > first {
                scene.line(&[(top(first).0, fork), (top(last).0, fork)], style);
            }
            for (name, next) in &node.moves {
                let (x, y) = top(*next);
                scene.line(&[(x, fork), (x, y - LINE - 1.0)], style);
                scene.text((x, y - 7.5), Anchor::Middle, TEXT, Colour::PLAYERS[node.mover as usize], name);
            }
        }
    }
    for (index, node) in nodes.iter().enumerate() {
        let ((x, y), size) = (top(index), node.sketch.size());
        scene.rectangle((x - card.0 / 2.0, y), card, 4.0, style(figure, node.mover).filled(Colour::PAPER));
        node.sketch.draw(&mut scene, (x - size.0 / 2.0, y + PADDING + height - size.1));
        let colour = Colour::PLAYERS[node.mover as usize];
        scene.text((x, y + card.1 - 8.5), Anchor::Middle, TEXT, colour, &caption(figure, node));
        if let Some(text) = hidden(node) {
            scene.text((x, y + card.1 + 8.0), Anchor::Middle, TEXT, Colour::GREY, &text);
        }
    }
    scene
}

/// An edge of the shared graph. One that passes a layer runs down a gap between the columns.
fn route(from: Point, to: Point, lane: Option<f64>, drop: f64) -> Vec<Point> {
    match lane {
        Some(lane) => {
            vec![from, (from.0 + lane, from.1 + drop - 6.0), (from.0 + lane, to.1 - drop + 6.0), to]
        }
        None => vec![from, to],
    }
}

/// Draws the title and the key, and returns their width.
fn heading(scene: &mut Scene, figure: &Figure) -> f64 {
    scene.text((Scene::MARGIN, 18.0), Anchor::Start, 13.0, Colour::INK, &figure.title);
    scene.text((Scene::MARGIN, 36.0), Anchor::Start, 10.0, Colour::GREY, &figure.subtitle);
    for (y, mover, text) in [
        (56.0, figure.winner, "the winner, to move: one move is enough"),
        (72.0, figure.winner.opponent(), "the loser, to move: every move is answered"),
    ] {
        scene.rectangle((Scene::MARGIN, y - 5.0), (18.0, 10.0), 2.0, style(figure, mover));
        scene.text(
            (Scene::MARGIN + 26.0, y),
            Anchor::Start,
            10.0,
            Colour::INK,
            &format!("{}, {text}", mover.name()),
        );
    }
    Scene::text_width(&figure.title, 13.0).max(320.0)
}

/// Each leaf has a column of its own, and each other node stands midway over its children.
fn tree(nodes: &[Node]) -> Vec<Place> {
    let mut widths = vec![1.0; nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        widths[index] = node.moves.iter().map(|&(_, next)| widths[next]).sum::<f64>().max(1.0);
    }
    let mut places = vec![(0.0, 0); nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        let (mut column, layer) = places[index];
        for &(_, next) in &node.moves {
            places[next] = (column, layer + 1);
            column += widths[next];
        }
    }
    for (index, node) in nodes.iter().enumerate().rev() {
        if let Some((first, last)) = node.moves.first().zip(node.moves.last()) {
            places[index].0 = (places[first.1].0 + places[last.1].0) / 2.0;
        }
    }
    places
}

/// Each node lies one layer under the lowest of its parents, as near as may be to the middle of them.
fn layers(nodes: &[Node]) -> Vec<Place> {
    let mut parents = vec![Vec::new(); nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        node.moves.iter().for_each(|&(_, next)| parents[next].push(index));
    }
    let mut waiting = parents.iter().map(Vec::len).collect_vec();
    let (mut places, mut layer, mut depth) = (vec![(0.0, 0); nodes.len()], vec![0], 0);
    while !layer.is_empty() {
        let middle = |node: usize| {
            parents[node].iter().map(|&up| places[up].0).sum::<f64>() / parents[node].len().max(1) as f64
        };
        layer.sort_by(|&a, &b| middle(a).total_cmp(&middle(b)));
        let (first, mut below) = (-((layer.len() / 2) as f64), Vec::new());
        for (column, node) in layer.into_iter().enumerate() {
            places[node] = (first + column as f64, depth);
            for &(_, next) in &nodes[node].moves {
                waiting[next] -= 1;
                below.extend((waiting[next] == 0).then_some(next));
            }
        }
        (layer, depth) = (below, depth + 1);
    }
    let leftmost = places.iter().map(|place| place.0).fold(0.0, f64::min);
    places.into_iter().map(|(column, layer)| (column - leftmost, layer)).collect()
}
