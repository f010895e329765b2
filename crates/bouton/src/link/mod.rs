//! Shannon's link game: Left (Short) secures links to join the two ends, and Right (Cut) deletes them.
//!
//! A state lists the links that have been played, in order: 2k if link k is secured, and 2k + 1 if it is deleted.

mod chart;
mod diagram;
mod field;
mod forests;
mod read;
mod trees;

use std::sync::OnceLock;

use foldhash::HashMap;
use itertools::Itertools;
use serde_json::json;

use crate::Player::{self, Left, Right};
use crate::certificate::{Told, listed};
use crate::error::Limited;
use crate::general::{Decision, General, Options, State, small};
use crate::graph::{Lattice, Network};
use crate::limits::Budget;
use crate::picture::Chart;
use field::Field;
pub use read::{read, read_bridgit};

/// A number of the witness holds the digits of so many links.
const DIGITS: usize = usize::MAX.ilog10() as usize - 1;
const MARKS: [&str; 2] = ["blue", "red"];

#[derive(Debug)]
struct Link {
    label: String,
    /// ` between S T`, or nothing.
    clause: String,
    network: Network,
    ends: [u32; 2],
    lattice: Option<Lattice>,
    /// The faces beside each link of a lattice whose ends are on its border.
    dual: Option<Vec<[u32; 2]>>,
    /// For each link, how many earlier ones join the same points.
    twins: OnceLock<Vec<u32>>,
}

/// For each link, 1 or 2 if it is in one of the winner's two sets, and otherwise 0.
fn labels(witness: &[usize]) -> Vec<u8> {
    witness
        .iter()
        .flat_map(|number| number.to_string().into_bytes())
        .map(|digit| (digit - b'0') % 3)
        .collect()
}

fn witness(labels: &[u8]) -> Vec<usize> {
    let number =
        |labels: &[u8]| labels.iter().fold(0, |number, &label| 10 * number + [3, 1, 2][usize::from(label)]);
    labels.chunks(DIGITS).map(number).collect()
}

fn after(state: &State, player: Player, link: usize) -> State {
    state.iter().map(small).merge([2 * link + player as usize]).collect()
}

/// The link that was played between two states.
fn played(from: &State, to: &State) -> usize {
    small(&to[from.iter().zip(to.iter()).take_while(|(old, new)| old == new).count()]) / 2
}

impl Link {
    fn field(&self, state: &State) -> Field<'_> {
        let mut owners = vec![None; self.network.edges.len()];
        state.iter().map(small).for_each(|played| owners[played / 2] = Some(Player::BOTH[played % 2]));
        Field { points: self.network.vertices(), links: &self.network.edges, ends: self.ends, owners }
    }

    /// The same position on the dual graph, where Cut is Short.
    fn dual_field(&self, field: &Field) -> Option<Field<'_>> {
        let (links, points) = (self.dual.as_deref()?, self.lattice?.faces());
        let owners = field.owners.iter().map(|owner| owner.map(Player::opponent)).collect();
        Some(Field { points, links, ends: [0, 1], owners })
    }

    fn twins(&self, link: usize) -> u32 {
        let count = || {
            let mut seen: HashMap<[u32; 2], u32> = HashMap::default();
            let earlier = |&[a, b]: &[u32; 2]| {
                *seen.entry([a.min(b), a.max(b)]).and_modify(|count| *count += 1).or_insert(0)
            };
            self.network.edges.iter().map(earlier).collect()
        };
        if self.lattice.is_some() { 0 } else { self.twins.get_or_init(count)[link] }
    }

    /// `a-b`, or `a-b#2` for the second link between those points.
    fn name(&self, link: usize) -> String {
        let name = self.network.edges[link].map(|end| self.network.name(end)).join("-");
        match self.twins(link) {
            0 => name,
            earlier => format!("{name}#{}", earlier + 1),
        }
    }

    /// The two sets as they are shown. Short's are the trees from before her winning move, one of which needs the
    /// extra link; Cut's are the forests from after his, or with `on_dual` like Short's.
    fn shown(&self, state: &State, winner: Player, decision: &Decision, on_dual: bool) -> Shown {
        let (mut field, labels) = (self.field(state), labels(&decision.witness));
        let extra = field.flaw(winner, &labels).map(|(set, _)| if winner == Left { set } else { 1 - set });
        if let Some(option) = decision.option.as_ref().filter(|_| winner == Right && !on_dual) {
            field = self.field(option);
        }
        Shown { sets: [1, 2].map(|label| field.set(&labels, label).collect()), extra }
    }
}

struct Shown {
    sets: [Vec<usize>; 2],
    /// The tree that holds the extra link between the ends.
    extra: Option<usize>,
}

impl General for Link {
    fn label(&self) -> &str {
        &self.label
    }

    fn definition(&self) -> String {
        self.network.definition(&self.label, &self.clause)
    }

    fn spell(&self, state: &State) -> String {
        let marked =
            state.iter().map(small).map(|played| format!("{}:{}", self.name(played / 2), MARKS[played % 2]));
        if state.is_empty() { String::new() } else { format!("with {}", marked.format(",")) }
    }

    fn diagram(&self, state: &State) -> String {
        self.draw(&self.field(state))
    }

    fn options<'a>(&'a self, state: &'a State, player: Player) -> Options<'a> {
        let field = self.field(state);
        let links = 0..if field.winner().is_some() { 0 } else { field.links.len() };
        Box::new(
            links
                .filter(move |&link| field.owners[link].is_none())
                .map(move |link| after(state, player, link)),
        )
    }

    fn mobility(&self, state: &State, _: Player) -> u64 {
        if self.winner(state).is_some() { 0 } else { (self.network.edges.len() - state.len()) as u64 }
    }

    fn move_name(&self, from: &State, _: Player, to: &State) -> String {
        self.name(played(from, to))
    }

    /// The ends may come in either order, and with no `#` the first open link between them is meant.
    fn read_move(&self, state: &State, player: Player, name: &str) -> Option<State> {
        let (ends, twin) = name.split_once('#').map_or((name, None), |(ends, twin)| (ends, Some(twin)));
        let (field, (from, to)) = (self.field(state), ends.split_once('-')?);
        let [a, b] = [self.network.find(from)?, self.network.find(to)?];
        let mut between = field.links.iter().positions(|&link| link == [a, b] || link == [b, a]);
        let link = match twin {
            Some(twin) => between.nth(twin.parse::<usize>().ok()?.checked_sub(1)?)?,
            None => between.find(|&link| field.owners[link].is_none())?,
        };
        (field.owners[link].is_none() && field.winner().is_none()).then(|| after(state, player, link))
    }

    fn is_impartial(&self) -> bool {
        false
    }

    fn goal(&self) -> Option<&'static str> {
        Some("the link game")
    }

    fn winner(&self, state: &State) -> Option<Player> {
        self.field(state).winner()
    }

    fn entropy(&self, state: &State) -> u32 {
        2 * (self.network.edges.len() - state.len()) as u32
    }

    fn longest_play(&self, state: &State) -> Option<u64> {
        Some((self.network.edges.len() - state.len()) as u64)
    }

    fn decide(&self, state: &State, mover: Player, budget: &Budget) -> Limited<Option<Decision>> {
        let field = self.field(state);
        let (winner, labels) = match (field.winner(), self.dual_field(&field)) {
            (Some(winner), _) => (winner, vec![0; field.links.len()]),
            (None, None) => field.solve(mover, 0..field.links.len(), budget)?,
            // Two trees on the dual are two forests here as well, and they make the better picture.
            (None, Some(dual)) => {
                let as_short = |player| match player {
                    Left => field.solve(mover, 0..field.links.len(), budget),
                    Right => dual.solve(
                        mover.opponent(),
                        self.lattice.into_iter().flat_map(Lattice::by_columns),
                        budget,
                    ),
                };
                match as_short(mover)? {
                    (Left, labels) => (mover, labels),
                    (Right, _) => (mover.opponent(), as_short(mover.opponent())?.1),
                }
            }
        };
        let link = (winner == mover).then(|| field.reply(winner, &labels)).flatten();
        let option = link.map(|link| after(state, mover, link));
        Ok(Some(Decision { wins: winner == mover, option, lemma: "two-trees", witness: witness(&labels) }))
    }

    fn follow(&self, state: &State, winner: Player, witness: &[usize]) -> Option<State> {
        self.field(state).reply(winner, &labels(witness)).map(|link| after(state, winner, link))
    }

    fn tell(&self, state: &State, winner: Player, decision: &Decision, in_full: bool) -> Option<Told> {
        let Shown { sets, extra } = self.shown(state, winner, decision, false);
        let names = |set: usize| sets[set].iter().map(|&link| self.name(link));
        let (kind, noun) = [("trees", "tree"), ("forests", "forest")][winner as usize];
        let line = |set: usize| {
            let extra = if winner == Left && extra == Some(set) {
                ", and an extra link between the ends"
            } else {
                ""
            };
            format!("{noun} {}    {}{extra}", set + 1, listed(names(set), "links"))
        };
        let lines = match self.winner(state) {
            Some(Left) => vec!["Secured links join the ends already.".into()],
            Some(Right) => vec!["No route between the ends is left.".into()],
            None => vec![line(0), line(1)],
        };
        let mut data = json!({});
        if in_full {
            data[kind] = (0..2).map(|set| names(set).collect::<serde_json::Value>()).collect();
            match winner {
                Left => data["extra_link"] = extra.into(),
                Right => {
                    let parts = self
                        .field(decision.option.as_ref().unwrap_or(state))
                        .parts(&labels(&decision.witness));
                    let named =
                        |part: Vec<u32>| part.into_iter().map(|point| self.network.name(point)).collect_vec();
                    data["parts"] = parts.into_iter().map(named).collect();
                }
            }
        }
        Some(Told { kind, lines, data })
    }

    /// An open link is secured, a secured one deleted, and a deleted one opened.
    fn clicked(&self, state: &State, spot: usize) -> Option<State> {
        let link =
            spot.checked_sub(self.network.vertices()).filter(|&link| link < self.network.edges.len())?;
        let (now, others): (Vec<_>, Vec<_>) = state.iter().map(small).partition(|played| played / 2 == link);
        let next = now.first().map_or(Some(2 * link), |&played| (played == 2 * link).then_some(played + 1));
        Some(others.into_iter().merge(next).collect())
    }

    fn chart(&self, state: &State, won: Option<(Player, &Decision)>, placed: bool) -> Option<Chart<'_>> {
        Some(self.plot(state, won, placed))
    }

    fn subdivision(&self, state: &State) -> Option<String> {
        let (network, field) = (&self.network, self.field(state));
        // The new points get a prefix that no old name starts with.
        let names = || (0..network.vertices() as u32).map(|point| network.name(point));
        let taken = names().map(|name| name.bytes().take_while(|&byte| byte == b'e').count()).max();
        let prefix = "e".repeat(taken.unwrap_or(0) + 1);
        let middles = (1..).zip(field.links).zip(&field.owners).map(|((number, &[a, b]), owner)| {
            let (a, middle, b) = (network.name(a), format!("{prefix}{number}"), network.name(b));
            let mark = owner.map(|owner| format!(",{middle}:{}", MARKS[owner as usize])).unwrap_or_default();
            format!("{a}-{middle},{middle}-{b}{mark}")
        });
        let [from, to] = self.ends.map(|end| network.name(end));
        let points =
            names().map(|name| if name == from || name == to { name.into() } else { format!("{name}:blue") });
        Some(format!("point {} between {from} {to}", middles.chain(points).format(",")))
    }
}
