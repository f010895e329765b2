//! Writing out the verdict of a settled node, and those that it rests on, as steps about connections.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::analysis::Origin;
use super::connect::{Connection, Connections, How, NO_KEY, Place, SIDE};
use super::fill::Filled;
use super::precedents::Detour;
use super::steps::{CarrierSteps, write_board};
use super::tree::{Edge, Node, Search, State};
use crate::connection::point::set::Set;
use crate::connection::point::web::{RIGHT, Stones, Web};
use bouton_core::base::{Budget, Limited, Meter, hashed};
use bouton_core::proof::{Draft, Log, Reason, StepId};

/// That a player wins with her own cells and a carrier, moving first or second.
#[derive(Clone, Copy)]
pub struct Win<S> {
    pub player: usize,
    pub first: bool,
    pub own: S,
    pub carrier: S,
}

/// A secure connection between two places: its player and ends, her cells and its carrier.
type Span<S> = ([Place; 3], S, S);
type Spans = SmallVec<[StepId; 8]>;

pub struct Recorder<S> {
    /// The rows and the columns of its boards.
    size: [usize; 2],
    nodes: HashMap<u32, StepId>,
    precedents: HashMap<u32, StepId>,
    spans: HashMap<Span<S>, StepId>,
    meter: Meter,
}

impl<S: Set> Recorder<S> {
    pub fn new(size: [usize; 2], budget: &Budget) -> Self {
        Recorder {
            size,
            nodes: HashMap::default(),
            precedents: HashMap::default(),
            spans: HashMap::default(),
            meter: budget.meter(),
        }
    }

    pub fn open(&self, win: Win<S>) -> Draft {
        let mut draft = Draft::default();
        write_board(draft.across(win.first), self.size, win.player, win.own, win.carrier);
        draft
    }

    /// States a win with its carrier trimmed, and gives the cells back in the opposite order.
    fn open_trimmed(&self, web: &Web<S>, win: Win<S>) -> Draft {
        let mut dropped = SmallVec::<[_; 16]>::new();
        let carrier = web.trim(win.player, win.own, win.carrier, |filled| dropped.push(filled));
        let mut draft = self.open(Win { carrier, ..win });
        dropped.into_iter().rev().for_each(|filled| write_filled(&mut draft, filled, false));
        draft
    }

    /// Ends a step about a position by citing the settled node that is its filling.
    pub fn cite(
        &mut self,
        search: &mut Search<S>,
        log: &mut Log,
        mut draft: Draft,
        stones: Stones<S>,
        id: u32,
    ) -> Limited<StepId> {
        let step = self.node(search, log, id)?;
        let winner = search.nodes[id as usize].winner();
        search.web.fill(stones, |owner, filled| {
            if owner == winner {
                write_filled(&mut draft, filled, true);
            }
        });
        log.push(draft.reason(Reason::Step(step)))
    }

    fn node(&mut self, search: &mut Search<S>, log: &mut Log, id: u32) -> Limited<StepId> {
        if let Some(&step) = self.nodes.get(&id) {
            return Ok(step);
        }
        self.meter.tick()?;
        let node = search.nodes[id as usize];
        let player = node.winner();
        let edges = search.used_edges(&node).collect::<SmallVec<[_; 8]>>();
        let threats = search.used_threats(&node).collect::<SmallVec<[_; 8]>>();
        let is_secure = threats.iter().any(|threat| threat.key == NO_KEY);
        let mut ways = SmallVec::<[(StepId, S, S); 16]>::new();
        for edge in &edges {
            let carrier = search.trimmed_carrier(&node, edge);
            ways.push((self.edge(search, log, &node, edge)?, carrier, carrier));
        }
        let mut connections = SmallVec::<[_; 8]>::new();
        for threat in threats {
            match threat.origin {
                Origin::Connection(id) => connections.push((id, threat)),
                Origin::Precedent { node: id, turned } => {
                    let step = self.by_precedent(search, log, &node, (id, turned))?;
                    ways.push((step, threat.carrier, threat.gap()));
                }
            }
        }
        let web = &search.web;
        let known = &mut search.analyst.connections[player];
        if !connections.is_empty() {
            known.search(web, node.stones, player);
        }
        for (id, threat) in connections {
            let step = self.threat(&Found { web, known, player, own: node.stones[player] }, log, id)?;
            ways.push((step, threat.carrier, threat.gap()));
        }
        let step = match ways[..] {
            [(step, ..)] if node.state == State::Won || is_secure => step,
            _ => self.loss(web, log, &node, &ways)?,
        };
        self.meter.charge(hashed::<(u32, StepId)>())?;
        self.nodes.insert(id, step);
        Ok(step)
    }

    /// What a settled node needs, and the step that says so.
    fn precedent(&mut self, search: &mut Search<S>, log: &mut Log, id: u32) -> Limited<(Win<S>, StepId)> {
        let node = search.nodes[id as usize];
        let player = node.winner();
        let mut dropped = SmallVec::<[_; 16]>::new();
        let (own, carrier) =
            search.web.essence(player, node.stones[player], node.carrier, |filled| dropped.push(filled));
        let win = Win { player, first: search.key(&node).is_some(), own, carrier };
        if let Some(&step) = self.precedents.get(&id) {
            return Ok((win, step));
        }
        let mut draft = self.open(win);
        dropped.into_iter().rev().for_each(|filled| write_filled(&mut draft, filled, false));
        let whole = self.node(search, log, id)?;
        let step = log.push(draft.reason(Reason::Step(whole)))?;
        self.meter.charge(hashed::<(u32, StepId)>())?;
        self.precedents.insert(id, step);
        Ok((win, step))
    }

    /// The step for a threat of the winner's in a node, which the precedent of another node gives.
    fn by_precedent(
        &mut self,
        search: &mut Search<S>,
        log: &mut Log,
        node: &Node<S>,
        (id, turned): (u32, bool),
    ) -> Limited<StepId> {
        let (win, mut step) = self.precedent(search, log, id)?;
        let web = &search.web;
        let image = node.stones.map(|set| web.turn(set, turned));
        let own = image[win.player];
        let mut carrier = win.carrier & !own;
        if !win.own.within(own) {
            let bridge_cells = web.bridge_cells(win.player, image);
            let detour =
                web.detour(win.player, own, bridge_cells, win.own, win.carrier).expect("the search found it");
            carrier |= detour.carrier();
            let mut draft = self.open(Win { own: detour.own, carrier, ..win });
            write_detour(&mut draft, web, &detour, win);
            step = log.push(draft.reason(Reason::Step(step)))?;
        }
        let carrier = web.turn(carrier, turned);
        let mut draft = self.open_trimmed(web, Win { own: node.stones[win.player], carrier, ..win });
        if turned {
            draft.turn();
        }
        log.push(draft.reason(Reason::Step(step)))
    }

    fn edge(
        &mut self,
        search: &mut Search<S>,
        log: &mut Log,
        node: &Node<S>,
        edge: &Edge,
    ) -> Limited<StepId> {
        let player = node.winner();
        let after = node.after(edge.cell);
        let win =
            Win { player, first: true, own: node.stones[player], carrier: search.edge_carrier(node, edge) };
        let child = &search.nodes[edge.child as usize];
        if child.stones[player] == win.own && node.state == State::Lost {
            return self.node(search, log, edge.child);
        }
        let mut draft = self.open_trimmed(&search.web, win);
        if node.state == State::Won {
            draft.take(edge.cell.into());
        }
        self.cite(search, log, draft, after, edge.child)
    }

    /// Each way is a step, its carrier, and the cells in which a move may stop it.
    fn loss(&self, web: &Web<S>, log: &mut Log, node: &Node<S>, ways: &[(StepId, S, S)]) -> Limited<StepId> {
        let player = node.winner();
        let mut reversals = SmallVec::<[_; 8]>::new();
        let left = ways.iter().fold(web.all, |left, way| left & way.2);
        web.reversals(player, node.stones, left, |reversal| reversals.push(reversal));
        let carriers =
            ways.iter().map(|way| way.1).chain(reversals.iter().map(|reversal| reversal.carrier()));
        let carrier = carriers.fold(S::NONE, |all, carrier| all | carrier);
        let mut draft =
            self.open_trimmed(web, Win { player, first: false, own: node.stones[player], carrier });
        ways.iter().fold(draft.either(ways.len()), |draft, way| draft.reason(Reason::Step(way.0)));
        draft.reversals(reversals.len());
        for reversal in reversals {
            let pairs = reversal.captured.into_iter().filter(|pair| pair.any());
            draft
                .numbers([reversal.cell, reversal.answer, pairs.clone().count()])
                .numbers(pairs.flat_map(Set::cells));
        }
        log.push(&draft)
    }

    fn threat(&mut self, found: &Found<S>, log: &mut Log, id: u32) -> Limited<StepId> {
        let whole = found.known.all[id as usize];
        let first = whole.key != NO_KEY;
        let mut draft = self.open_trimmed(
            found.web,
            Win { player: found.player, first, own: found.own, carrier: whole.carrier },
        );
        if first {
            draft.take(whole.key.into());
        }
        if let How::Barrier = whole.how {
            return log.push(draft.barrier());
        }
        let mut spans = Spans::new();
        self.spans(found, log, id, &mut spans)?;
        log.push(draft.chain(found.player == RIGHT, None, &spans))
    }

    /// Lists the steps that a connection is a chain of. The checker finds its touches by itself.
    fn spans(&mut self, found: &Found<S>, log: &mut Log, id: u32, spans: &mut Spans) -> Limited<()> {
        let whole = found.known.all[id as usize];
        match whole.how {
            How::Touch | How::Barrier => {}
            How::Series(one, other) => {
                [one, other].into_iter().try_for_each(|part| self.spans(found, log, part, spans))?
            }
            How::Extend(start) => {
                self.spans(found, log, start, spans)?;
                let Connection { carrier, ends: [_, middle], .. } = found.known.all[start as usize];
                let bridge = whole.carrier & !(carrier | S::of(middle.into()));
                if bridge.any() {
                    let keys = bridge.cells().map(|cell| (cell, None));
                    spans.push(self.span(found, log, [middle, whole.ends[1]], bridge, keys)?);
                }
            }
            How::Either(from, to) => {
                let members = found.known.members[from as usize..to as usize].iter();
                let keys = members.map(|&member| (found.known.all[member as usize].key.into(), Some(member)));
                spans.push(self.span(found, log, whole.ends, whole.carrier, keys)?);
            }
        }
        Ok(())
    }

    /// The step for threats in parallel, each given as its key and perhaps a connection. It states only the groups
    /// that touch its carrier, so that other positions can share it.
    fn span(
        &mut self,
        found: &Found<S>,
        log: &mut Log,
        ends: [Place; 2],
        carrier: S,
        keys: impl Iterator<Item = (usize, Option<u32>)>,
    ) -> Limited<StepId> {
        let web = found.web;
        let player = found.player;
        let own = web.reach(web.near(carrier), found.own);
        let name = ([player as Place, ends[0].min(ends[1]), ends[0].max(ends[1])], own, carrier);
        if let Some(&step) = self.spans.get(&name) {
            return Ok(step);
        }
        let mut branches = Draft::default();
        let mut count = 0;
        for (key, member) in keys {
            let mut spans = Spans::new();
            member.into_iter().try_for_each(|member| self.spans(found, log, member, &mut spans))?;
            branches.chain(player == RIGHT, Some(key), &spans);
            count += 1;
        }
        let mut draft = Draft::default();
        write_board(draft.joins(), self.size, player, own, carrier);
        draft.numbers(
            ends.map(|end| end.checked_sub(SIDE).map_or(end.into(), |side| web.points() + usize::from(side))),
        );
        let step = log.push(draft.either(count).append(&branches).reversals(0))?;
        self.meter.charge(hashed::<(Span<S>, StepId)>())?;
        self.spans.insert(name, step);
        Ok(step)
    }
}

/// A player's connections in one position.
struct Found<'a, S> {
    web: &'a Web<S>,
    known: &'a Connections<S>,
    player: usize,
    own: S,
}

fn write_filled<S: Set>(draft: &mut Draft, filled: Filled<S>, by_winner: bool) {
    match filled {
        Filled::Dead(cells) => cells.cells().fold(draft, Draft::dead),
        Filled::Captured(pair) => draft.captured(by_winner).numbers(pair.cells()),
    };
}

/// Takes the bridges of a detour, and then the stones that it lacks of a precedent's. A cell is dead by Left's links,
/// so Right takes hers on the transposed board.
fn write_detour<S: Set>(draft: &mut Draft, web: &Web<S>, detour: &Detour<S>, precedent: Win<S>) {
    for &bridge in &detour.bridges {
        write_filled(draft, Filled::Captured(bridge), true);
    }
    let held = detour.own | detour.carrier();
    let is_right = precedent.player == RIGHT;
    if is_right {
        draft.transpose();
    }
    for cell in web.growth(precedent.player, held, precedent.own & !held) {
        draft.dead(web.transpose(S::of(cell), is_right).first());
    }
    if is_right {
        draft.transpose();
    }
}
