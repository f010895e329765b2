//! A strategy as a scene. Its player's turns and moves are solid and bold, and her opponent's dashed.

use super::figure::{Figure, Node};
use super::layout::{self, Link};
use crate::picture::{Anchor, Layer, Scene, Style};
use bouton_core::base::{Player, abridged};
use bouton_core::diagram::Colour;

const TEXT: f64 = 9.0;
/// The height of a line of text.
const LINE: f64 = 13.0;
const PADDING: f64 = 6.0;
const GAP: f64 = 12.0;
/// Where the root starts, under the title and the key.
const TOP: f64 = 92.0;

fn style(figure: &Figure, mover: Player) -> Style {
    let colour = Colour::PLAYERS[mover as usize];
    if mover == figure.player { Style::stroke(colour, 2.0) } else { Style::stroke(colour, 1.0).dashed() }
}

fn hidden(node: &Node) -> Option<String> {
    node.hidden.as_ref().map(|count| format!("+{}", abridged(&format!("{count:#}"), 16)))
}

/// The shared graph has no room on its edges, so the player's move is named in her node.
fn caption(figure: &Figure, node: &Node) -> String {
    match &node.moves[..] {
        [(name, _)] if figure.shared && node.mover == figure.player => name.clone(),
        _ => node.caption(),
    }
}

pub fn scene(figure: &Figure) -> Scene {
    let nodes = &figure.nodes;
    let mut scene = Scene::new(&figure.title);
    let mut width = 0.0;
    let mut height = 0.0;
    for node in nodes {
        let names = node.moves.iter().filter(|_| !figure.shared).map(|(name, _)| name.clone());
        let texts = names.chain([caption(figure, node)]).chain(hidden(node));
        let size = node.sketch.size();
        width = texts.map(|text| Scene::text_width(&text, TEXT)).fold(size.0.max(width), f64::max);
        height = size.1.max(height);
    }
    let card = (width + 2.0 * PADDING, height + 2.0 * PADDING + LINE - 2.0);
    let (places, links) =
        if figure.shared { layout::graph(nodes) } else { (layout::tree(nodes), Vec::new()) };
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

    for Link { from, to, mover } in links {
        let mut points = vec![(top(from).0, top(from).1 + card.1), top(to)];
        // A lane runs on through its layer.
        points.extend((to >= nodes.len()).then(|| (top(to).0, top(to).1 + card.1)));
        scene.line(&points, style(figure, mover));
    }
    for (index, node) in nodes.iter().enumerate() {
        let from = (top(index).0, top(index).1 + card.1);
        let style = style(figure, node.mover);
        if let ([(_, first), ..], false) = (&node.moves[..], figure.shared) {
            let first = *first;
            let fork = from.1 + 12.0;
            let last = first + node.moves.len() - 1;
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
        let (x, y) = top(index);
        let size = node.sketch.size();
        scene.rectangle((x - card.0 / 2.0, y), card, 4.0, style(figure, node.mover).filled(Colour::PAPER));
        node.sketch.draw(&mut scene, (x - size.0 / 2.0, y + PADDING + height - size.1));
        scene.text((x, y + card.1 - 8.5), Anchor::Middle, TEXT, node.ink(), &caption(figure, node));
        if let Some(text) = hidden(node) {
            scene.text((x, y + card.1 + 8.0), Anchor::Middle, TEXT, Colour::GREY, &text);
        }
    }
    scene
}

/// Draws the title and the key, and returns their width.
fn heading(scene: &mut Scene, figure: &Figure) -> f64 {
    scene.caption(18.0, 13.0, Colour::INK, &figure.title);
    scene.caption(36.0, 10.0, Colour::GREY, &figure.subtitle);
    for (y, mover, role, text) in [
        (56.0, figure.player, figure.roles[0], "one move is enough"),
        (72.0, figure.player.opponent(), figure.roles[1], "every move is answered"),
    ] {
        let meaning = format!("{}, {role}, to move: {text}", mover.name());
        scene.within(Layer::Key, |scene| {
            scene.rectangle((Scene::MARGIN, y - 5.0), (18.0, 10.0), 2.0, style(figure, mover));
            scene.text((Scene::MARGIN + 26.0, y), Anchor::Start, 10.0, Colour::INK, &meaning);
        });
    }
    Scene::text_width(&figure.title, 13.0).max(320.0)
}
