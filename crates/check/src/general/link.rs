//! **Shannon's link game.** Left (Short) secures an open link, and Right (Cut) deletes one. Left has won once
//! secured links join the two ends, and Right once no route between them is left. Nobody then has a move.
//!
//! A state lists the links that have been played, in increasing order: 2k if link k is secured, and 2k + 1 if it
//! is deleted.

use std::sync::Arc;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::network::{Classes, Network, label_and_text, small};
use crate::Checked;
use crate::kernel::general::{General, Options, State};
use crate::kernel::{Player, symbols::size};
use crate::lemmas::{Lemma, two_trees};
use crate::syntax::excerpt;

const MOST_POINTS_DRAWN: usize = 1_100_000;

#[derive(Debug)]
pub struct Link {
    label: String,
    network: Network,
    ends: [u32; 2],
}

pub fn define(name: &str, rest: &str) -> Checked<Option<Arc<dyn General>>> {
    let (label, text) = label_and_text(name, rest);
    let (graph, ends) = match (name, &text.split(' ').collect::<Vec<_>>()[..]) {
        ("bridgit", [side]) => {
            let side: u16 = side.parse().map_err(|_| format!("{} is no size", excerpt(side)))?;
            (Network::read(&lattice(usize::from(side) + 1, side.into(), true)?)?, ["A", "B"])
        }
        ("link", &[graph]) => (Network::read(graph)?, ["A", "B"]),
        ("link", &[graph, "between", from, to]) => match size(graph) {
            Some((rows, cols)) => (Network::read(&lattice(rows, cols, false)?)?, [from, to]),
            None => (Network::read(graph)?, [from, to]),
        },
        ("bridgit" | "link", _) => return Err(format!("{name} is not played on that")),
        _ => return Ok(None),
    };
    let ends = graph.vertices(&ends)?;
    ensure!(ends[0] != ends[1], "the two ends are one point");
    ensure!(!graph.directed.contains(&true), "a link has no direction");
    Ok(Some(Arc::new(Link { label, network: graph, ends: [ends[0], ends[1]] })))
}

/// A grid, row by row: the links along the row, then those down from it. In Bridg-It the first row is the one
/// point A, the last is B, and the others are numbered from 1.
fn lattice(rows: usize, cols: usize, bridgit: bool) -> Checked<String> {
    ensure!(
        (2..=MOST_POINTS_DRAWN).contains(&rows.saturating_mul(cols)),
        "the board is too small or too large"
    );
    let is_end = |row: usize| bridgit && (row == 0 || row == rows - 1);
    let name = |row: usize, col: usize| match row {
        _ if is_end(row) => String::from(if row == 0 { "A" } else { "B" }),
        _ => {
            let places = std::iter::successors(Some(col), |place| (place / 26).checked_sub(1));
            let letters: Vec<char> = places.map(|place| char::from(b'a' + (place % 26) as u8)).collect();
            letters.into_iter().rev().collect::<String>() + &(row + usize::from(!bridgit)).to_string()
        }
    };
    let (mut text, mut above) = (String::new(), Vec::new());
    for row in 0..rows {
        let here: Vec<String> = (0..cols).map(|col| name(row, col)).collect();
        let along = here.iter().zip(&here[1..]).filter(|_| !is_end(row));
        above.iter().zip(&here).chain(along).for_each(|(a, b): (&String, _)| text.extend([a, "-", b, ","]));
        above = here;
    }
    text.pop();
    Ok(text)
}

impl Link {
    /// For each link, who has played it.
    fn owners(&self, state: &[BigUint]) -> Vec<Option<Player>> {
        let mut owners = vec![None; self.network.edges.len()];
        for played in state.iter().map(small) {
            owners[played / 2] = Some([Player::Left, Player::Right][played % 2]);
        }
        owners
    }

    fn is_over(&self, owners: &[Option<Player>]) -> bool {
        let joins = |usable: fn(Option<Player>) -> bool| {
            let mut classes = Classes::new(self.network.names.len());
            for (&link, _) in self.network.edges.iter().zip(owners).filter(|(_, owner)| usable(**owner)) {
                classes.join(link);
            }
            !classes.join(self.ends)
        };
        joins(|owner| owner == Some(Player::Left)) || !joins(|owner| owner != Some(Player::Right))
    }

    /// The name of a link that is preceded by so many between the same points.
    fn name(&self, [a, b]: [u32; 2], earlier: usize) -> String {
        let twin = if earlier == 0 { String::new() } else { format!("#{}", earlier + 1) };
        format!("{}-{}{twin}", self.network.names[a as usize], self.network.names[b as usize])
    }
}

impl General for Link {
    fn label(&self) -> &str {
        &self.label
    }

    /// Nothing, or `with` and a list of links by name, each marked `:blue` (secured) or `:red` (deleted).
    fn opening(&self, words: &[&str]) -> Checked<State> {
        let marked = match words {
            [] => return Ok(Vec::new()),
            ["with", marked] => marked.split(','),
            _ => return Err(format!("{} follows the graph", excerpt(&words.join(" ")))),
        };
        let (mut twins, mut numbers) = (HashMap::default(), HashMap::default());
        for (number, &[a, b]) in self.network.edges.iter().enumerate() {
            let count: &mut usize = twins.entry([a.min(b), a.max(b)]).or_default();
            numbers.insert(self.name([a, b], *count), number);
            *count += 1;
        }
        let played = |item: &str| {
            let (name, mark) = item.split_once(':')?;
            Some((2 * numbers.get(name)? + ["blue", "red"].iter().position(|&known| known == mark)?).into())
        };
        let played = |item| played(item).ok_or_else(|| format!("{} is no marked link", excerpt(item)));
        let mut state = marked.map(played).collect::<Checked<State>>()?;
        state.sort();
        Ok(state)
    }

    fn admit(&self, state: &[BigUint]) -> Checked {
        let links = state.iter().map(|played| small(played) / 2).chain([self.network.edges.len()]);
        ensure!(links.is_sorted_by(|a, b| a < b), "a state lists links of the graph, once each and in order");
        Ok(())
    }

    /// In order of the link.
    fn options<'a>(&'a self, state: &'a [BigUint], player: Player) -> Options<'a> {
        let owners = self.owners(state);
        let links = 0..if self.is_over(&owners) { 0 } else { owners.len() };
        Box::new(links.filter(move |&link| owners[link].is_none()).map(move |link| {
            let mut option = state.to_vec();
            option.insert(
                state.partition_point(|old| small(old) / 2 < link),
                (2 * link + player as usize).into(),
            );
            option
        }))
    }

    fn is_option(&self, from: &[BigUint], player: Player, to: &[BigUint]) -> bool {
        let at = from.iter().zip(to).take_while(|(old, new)| old == new).count();
        to.len() == from.len() + 1
            && to[at + 1..] == from[at..]
            && small(&to[at]) % 2 == player as usize
            && !self.is_over(&self.owners(from))
    }

    fn move_name(&self, from: &[BigUint], _: Player, to: &[BigUint]) -> String {
        let link = small(&to[from.iter().zip(to).take_while(|(old, new)| old == new).count()]) / 2;
        let [a, b] = self.network.edges[link];
        self.name(
            [a, b],
            self.network.edges[..link].iter().filter(|&&old| old == [a, b] || old == [b, a]).count(),
        )
    }

    fn is_impartial(&self) -> bool {
        false
    }

    fn has_goal(&self) -> bool {
        true
    }

    fn longest_play(&self, state: &[BigUint]) -> Option<u64> {
        Some((self.network.edges.len() - state.len()) as u64)
    }

    fn lemma(&self) -> Option<Lemma> {
        Some(Lemma::TwoTrees)
    }

    fn wins(&self, state: &[BigUint], player: Player, _: bool, witness: &[usize]) -> Checked {
        two_trees::wins(&self.network, self.ends, &self.owners(state), player, witness)
    }
}
