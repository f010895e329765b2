//! Shannon's link game: Left (Short) secures links to join the two ends, and Right (Cut) deletes them.
//!
//! A state lists the links that have been played, in order: 2k if link k is secured, and 2k + 1 if it is deleted.

mod chart;
mod diagram;
mod field;
mod forests;
mod invariant;
mod read;
mod trees;

use std::ops::ControlFlow;
use std::sync::OnceLock;

use bouton_core::base::Player;
use bouton_core::diagram::{Diagram, Gesture, Network};
use bouton_core::game::{About, Checkable, Edit, Editor, Game, Goal, Invariant, Term, Tools};
use bouton_core::state::{Numbers, State, small};
use foldhash::HashMap;
use itertools::Itertools;

use crate::kit::graph::Lattice;
use crate::kit::{Entry, network_definition};
use field::Field;
use read::{read, read_bridgit};

pub const ENTRY: Entry = Entry {
    name: "link",
    read,
    examples: &["A-1,A-2,1-2,1-B,2-B", "A-1,1-B,A-B,A-B"],
    showcase: Some("A-1,A-2,1-2,1-B,2-B"),
};

pub const BRIDGIT: Entry =
    Entry { name: "bridgit", read: read_bridgit, examples: &["2"], showcase: Some("3") };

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

fn after(state: &Numbers, player: Player, link: usize) -> Numbers {
    state.iter().map(small).merge([2 * link + player as usize]).collect()
}

/// The link that was played between two states.
fn played(from: &Numbers, to: &Numbers) -> usize {
    small(&to[from.iter().zip(to.iter()).take_while(|(old, new)| old == new).count()]) / 2
}

impl Link {
    fn field(&self, state: &Numbers) -> Field<'_> {
        let mut owners = vec![None; self.network.edges.len()];
        state.iter().map(small).for_each(|played| owners[played / 2] = Some(Player::BOTH[played % 2]));
        Field { points: self.network.vertices(), links: &self.network.edges, ends: self.ends, owners }
    }

    /// The same position on the dual graph, where Cut is Short.
    fn dual_field(&self, field: &Field) -> Option<Field<'_>> {
        let links = self.dual.as_deref()?;
        let points = self.lattice?.faces();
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
    fn link_name(&self, link: usize) -> String {
        let name = self.network.edges[link].map(|end| self.network.name(end)).join("-");
        match self.twins(link) {
            0 => name,
            earlier => format!("{name}#{}", earlier + 1),
        }
    }
}

impl Game for Link {
    type State = Numbers;
    /// The link that is secured or deleted.
    type Move = usize;

    fn name(&self) -> &str {
        ENTRY.name
    }

    fn moves(
        &self,
        state: &Numbers,
        player: Player,
        mut visit: impl FnMut(Self::Move, Numbers) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let field = self.field(state);
        if field.winner().is_some() {
            return ControlFlow::Continue(());
        }
        field
            .owners
            .iter()
            .positions(Option::is_none)
            .try_for_each(|link| visit(link, after(state, player, link)))
    }

    fn move_name(&self, _: &Numbers, link: &usize) -> String {
        self.link_name(*link)
    }

    fn mobility(&self, state: &Numbers, _: Player) -> u64 {
        if self.field(state).winner().is_some() { 0 } else { (self.network.edges.len() - state.len()) as u64 }
    }

    /// The ends may come in either order, and with no `#` the first open link between them is meant.
    fn read_move(&self, state: &Numbers, player: Player, name: &str) -> Option<(usize, Numbers)> {
        let (ends, twin) = name.split_once('#').map_or((name, None), |(ends, twin)| (ends, Some(twin)));
        let field = self.field(state);
        let (from, to) = ends.split_once('-')?;
        let [a, b] = [self.network.find(from)?, self.network.find(to)?];
        let mut between = field.links.iter().positions(|&link| link == [a, b] || link == [b, a]);
        let link = match twin {
            Some(twin) => between.nth(twin.parse::<usize>().ok()?.checked_sub(1)?)?,
            None => between.find(|&link| field.owners[link].is_none())?,
        };
        (field.owners[link].is_none() && field.winner().is_none()).then(|| (link, after(state, player, link)))
    }

    fn diagram(&self, state: &Numbers) -> Diagram<'_> {
        Diagram::Chart(self.plot(state, None, true))
    }

    fn gesture(&self, _: &Numbers, link: &usize) -> Option<Gesture> {
        Some(Gesture::place([self.network.vertices() + link]))
    }

    fn summary(&self, state: &Numbers) -> Option<String> {
        Some(self.draw(&self.field(state)))
    }

    fn about(&self) -> About {
        if self.lattice.is_some_and(|lattice| lattice.is_bridgit) {
            About::new("Bridg-It", "Left secures links to join the two bars. Right cuts links to part them.")
        } else {
            About::new(
                "The link game",
                "Left secures links to join the two ends. Right cuts links to part them.",
            )
        }
    }
}

impl Checkable for Link {
    fn label(&self) -> &str {
        &self.label
    }

    fn definition(&self) -> String {
        network_definition(&self.label, &self.network, &self.clause)
    }

    fn spell(&self, state: &Numbers) -> String {
        let marked = state
            .iter()
            .map(small)
            .map(|played| format!("{}:{}", self.link_name(played / 2), MARKS[played % 2]));
        if state.is_empty() { String::new() } else { format!("with {}", marked.format(",")) }
    }

    fn entropy(&self, state: &Numbers) -> u32 {
        2 * (self.network.edges.len() - state.len()) as u32
    }

    fn longest_play(&self, state: &Numbers) -> Option<u64> {
        Some((self.network.edges.len() - state.len()) as u64)
    }

    fn move_to(&self, from: &Numbers, _: Player, to: &Numbers) -> Option<usize> {
        Some(played(from, to))
    }

    fn invariant(&self) -> Option<&dyn Invariant> {
        Some(self)
    }

    fn goal(&self) -> Option<&dyn Goal> {
        Some(self)
    }

    fn editor(&self) -> Option<&dyn Editor> {
        Some(self)
    }
}

impl Goal for Link {
    fn title(&self) -> &str {
        "the link game"
    }

    fn aim(&self) -> &str {
        super::AIM
    }

    fn how_won(&self, winner: Player, _: Player) -> String {
        crate::connection::how_won(winner)
    }

    fn winner(&self, at: &State, _: Player) -> Option<Player> {
        self.field(at.numbers()).winner()
    }
}

impl Editor for Link {
    fn tools(&self) -> Tools {
        Tools { click: "Click a link to secure, delete or restore it.", sizes: &[] }
    }

    /// An open link is secured, a secured one deleted, and a deleted one opened.
    fn edited(&self, at: &State, edit: Edit) -> Vec<String> {
        let Edit::Click(spot) = edit else { return Vec::new() };
        let link = spot.checked_sub(self.network.vertices()).filter(|&link| link < self.network.edges.len());
        let Some(link) = link else { return Vec::new() };
        let (now, others): (Vec<_>, Vec<_>) =
            at.numbers().iter().map(small).partition(|played| played / 2 == link);
        let next = now.first().map_or(Some(2 * link), |&played| (played == 2 * link).then_some(played + 1));
        vec![self.spell(&others.into_iter().merge(next).collect())]
    }
}

/// The same position as one of the point game, if the term is a link game.
pub fn subdivision(term: &Term) -> Option<String> {
    let (link, _, state) = term.downcast::<Link>()?;
    let network = &link.network;
    let field = link.field(state);
    // The new points get a prefix that no old name starts with.
    let names = || (0..network.vertices() as u32).map(|point| network.name(point));
    let taken = names().map(|name| name.bytes().take_while(|&byte| byte == b'e').count()).max();
    let prefix = "e".repeat(taken.unwrap_or(0) + 1);
    let middles = (1..).zip(field.links).zip(&field.owners).map(|((number, &[a, b]), owner)| {
        let a = network.name(a);
        let middle = format!("{prefix}{number}");
        let b = network.name(b);
        let mark = owner.map(|owner| format!(",{middle}:{}", MARKS[owner as usize])).unwrap_or_default();
        format!("{a}-{middle},{middle}-{b}{mark}")
    });
    let [from, to] = link.ends.map(|end| network.name(end));
    let points =
        names().map(|name| if name == from || name == to { name.into() } else { format!("{name}:blue") });
    Some(format!("point {} between {from} {to}", middles.chain(points).format(",")))
}
