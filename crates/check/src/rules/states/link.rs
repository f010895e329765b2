//! **Shannon's link game.** Left (Short) secures an open link, and Right (Cut) deletes one. Left has won once
//! secured links join the two ends, and Right once no route between them is left. Nobody then has a move; until
//! then some link is open.
//!
//! A state lists the links that have been played, in increasing order: 2k if link k is secured, and 2k + 1 if it
//! is deleted.

use foldhash::{HashMap, HashSet};
use num_bigint::BigUint;

use super::network::{Classes, Network};
use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::description::Description;
use crate::meaning::player::Player;
use crate::meaning::rules::{End, Kind, Options, Promises, Rules, State, StateRules};
use crate::meaning::states::small;
use crate::rules::definition::Definition;
use crate::text::{cell_name, decimal, excerpt, size};

const MOST_POINTS_DRAWN: usize = 1_100_000;

/// What the links of a point of a grid take, with their text.
const BYTES_A_POINT: usize = 64;

pub struct Link {
    pub network: Network,
    pub ends: [u32; 2],
}

pub fn define(line: &mut Definition) -> Checked<Kind> {
    match line.text().splitn(5, ' ').collect::<Vec<_>>()[..] {
        [graph] => between(Network::read(graph, line.meter)?, ["A", "B"]),
        [graph, "between", from, to] => match size(graph) {
            Some((rows, cols)) => between(grid(line, rows, cols, false)?, [from, to]),
            None => between(Network::read(graph, line.meter)?, [from, to]),
        },
        _ => reject!("link is not played on that"),
    }
}

pub fn define_bridgit(line: &mut Definition) -> Checked<Kind> {
    let Some(side) = decimal::<u16>(line.text()) else { reject!("{} is no size", excerpt(line.text())) };
    between(grid(line, usize::from(side) + 1, side.into(), true)?, ["A", "B"])
}

fn between(network: Network, ends: [&str; 2]) -> Checked<Kind> {
    let ends = network.vertices(&ends)?;
    ensure!(ends[0] != ends[1], "the two ends are one point");
    ensure!(!network.directed.contains(&true), "a link has no direction");
    Ok(Kind::States(Box::new(Link { network, ends: [ends[0], ends[1]] })))
}

/// A grid, row by row: the links along the row, then those down from it. In Bridg-It the first row is the one
/// point A, the last is B, and the others are numbered from 1.
fn grid(line: &mut Definition, rows: usize, cols: usize, is_bridgit: bool) -> Checked<Network> {
    ensure!(
        (2..=MOST_POINTS_DRAWN).contains(&rows.saturating_mul(cols)),
        "the board is too small or too large"
    );
    line.meter.charge(rows * cols * BYTES_A_POINT)?;
    let is_end = |row: usize| is_bridgit && (row == 0 || row == rows - 1);
    let name = |row: usize, col: usize| match row {
        0 if is_end(row) => "A".into(),
        _ if is_end(row) => "B".into(),
        _ => cell_name(row - usize::from(is_bridgit), col),
    };
    let mut text = String::new();
    let mut above: Vec<String> = Vec::new();
    for row in 0..rows {
        let here: Vec<String> = (0..cols).map(|col| name(row, col)).collect();
        let along = here.iter().zip(&here[1..]).filter(|_| !is_end(row));
        for (from, to) in above.iter().zip(&here).chain(along) {
            text.extend([from, "-", to, ","]);
        }
        above = here;
    }
    text.pop();
    Network::read(&text, line.meter)
}

impl Link {
    /// For each link, who has played it.
    pub fn owners(&self, state: &[BigUint]) -> Vec<Option<Player>> {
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

impl Rules for Link {
    fn promises(&self) -> Promises {
        Promises { has_goal: true, end: End::Certain, impartial: false }
    }

    fn describe(&self) -> Description {
        let mut description = Description::of("link");
        self.network.describe(&mut description);
        description.set(self.ends.map(|end| &*self.network.names[end as usize]));
        description
    }
}

impl StateRules for Link {
    /// Nothing, or `with` and a list of links by name, each marked `:blue` (secured) or `:red` (deleted).
    fn opening(&self, words: &[&str]) -> Checked<State> {
        let marked = match words {
            [] => return Ok(Vec::new()),
            ["with", marked] => marked.split(','),
            _ => reject!("{} follows the graph", excerpt(&words.join(" "))),
        };
        // A few words can draw a huge grid, so only the links among the points that are mentioned are named.
        let points: HashSet<&str> = marked.clone().flat_map(|item| item.split(['-', '#', ':'])).collect();
        let mut twins = HashMap::default();
        let mut numbers = HashMap::default();
        for (number, &[a, b]) in self.network.edges.iter().enumerate() {
            if ![a, b].iter().all(|&end| points.contains(&*self.network.names[end as usize])) {
                continue;
            }
            let count: &mut usize = twins.entry([a.min(b), a.max(b)]).or_default();
            numbers.insert(self.name([a, b], *count), number);
            *count += 1;
        }
        let played = |item: &str| {
            let (name, mark) = item.split_once(':')?;
            Some((2 * numbers.get(name)? + ["blue", "red"].iter().position(|&known| known == mark)?).into())
        };
        let played = |item| Ok(played(item).ok_or_else(|| format!("{} is no marked link", excerpt(item)))?);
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

    fn is_option(&self, from: &[BigUint], player: Player, to: &[BigUint], _: &mut Meter) -> Checked<bool> {
        let at = from.iter().zip(to).take_while(|(old, new)| old == new).count();
        Ok(to.len() == from.len() + 1
            && to[at + 1..] == from[at..]
            && small(&to[at]) % 2 == player as usize
            && !self.is_over(&self.owners(from)))
    }

    fn move_name(&self, from: &[BigUint], _: Player, to: &[BigUint]) -> String {
        let link = small(&to[from.iter().zip(to).take_while(|(old, new)| old == new).count()]) / 2;
        let [a, b] = self.network.edges[link];
        self.name(
            [a, b],
            self.network.edges[..link].iter().filter(|&&old| old == [a, b] || old == [b, a]).count(),
        )
    }

    fn summands(&self, state: &[BigUint]) -> Vec<State> {
        vec![state.into()]
    }

    fn longest_play(&self, state: &[BigUint]) -> Option<u64> {
        Some((self.network.edges.len() - state.len()) as u64)
    }

    /// Links between the same two points are alike, so it is enough to say how many of them each player has.
    fn describe_state(&self, state: &[BigUint], description: &mut Description) {
        let name = |played: usize| format!("{}:{}", self.network.sorted_name(played / 2), played % 2);
        description.bag(state.iter().map(small).map(name));
    }
}
