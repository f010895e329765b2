//! Where the nodes of a figure lie.

use itertools::Itertools;

use super::figure::Node;
use bouton_core::base::Player;

/// A column, which need not be whole, and a layer.
pub type Place = (f64, usize);

/// The width of a lane, in columns.
const LANE: f64 = 0.14;

/// A line from one place to another in the next layer, and whose move it shows.
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub mover: Player,
}

/// Each leaf has a column of its own, and each other node stands midway over its children.
pub fn tree(nodes: &[Node]) -> Vec<Place> {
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

/// Each node lies one layer under the lowest of its parents. Moves to it from higher up run together down a
/// lane of its own, whose places follow those of the nodes.
pub fn graph(nodes: &[Node]) -> (Vec<Place>, Vec<Link>) {
    let mut waiting = vec![0; nodes.len()];
    nodes.iter().flat_map(|node| &node.moves).for_each(|&(_, next)| waiting[next] += 1);
    let mut places = vec![(0.0, 0); nodes.len()];
    let mut links = Vec::new();
    // Each place of the lowest layer, and the node that is there or that its lane leads to.
    let mut layer = vec![(0, 0)];
    while let Some(&(any, _)) = layer.first() {
        let depth = places[any].1 + 1;
        let mut arriving = Vec::new();
        for (place, node) in std::mem::take(&mut layer) {
            if place == node {
                nodes[node].moves.iter().for_each(|&(_, next)| waiting[next] -= 1);
                arriving.extend(nodes[node].moves.iter().map(|&(_, next)| (next, place)));
            } else {
                arriving.push((node, place));
            }
        }
        let middle =
            |above: &[usize]| above.iter().map(|&place| places[place].0).sum::<f64>() / above.len() as f64;
        let below = arriving.into_iter().unique().into_group_map().into_iter();
        let below = below
            .sorted_by(|(a, over_a), (b, over_b)| middle(over_a).total_cmp(&middle(over_b)).then(a.cmp(b)));
        let width = |node: usize| if waiting[node] == 0 { 1.0 } else { LANE };
        let mut edge = -below.clone().map(|(node, _)| width(node)).sum::<f64>() / 2.0;
        for (node, above) in below {
            let to = if waiting[node] == 0 { node } else { places.len() };
            places.resize(places.len().max(to + 1), (0.0, 0));
            places[to] = (edge + width(node) / 2.0, depth);
            edge += width(node);
            links.extend(above.into_iter().map(|from| Link {
                from,
                to,
                mover: nodes[node].mover.opponent(),
            }));
            layer.push((to, node));
        }
    }
    let leftmost = places.iter().map(|place| place.0).fold(0.0, f64::min);
    (places.into_iter().map(|(column, layer)| (column - leftmost, layer)).collect(), links)
}
