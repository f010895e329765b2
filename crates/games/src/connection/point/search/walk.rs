//! Walking the tree of the search, on one thread or several.
//!
//! The threads share one tree under one lock. Most of the time goes into analysing new positions, which needs no tree,
//! so a thread lets go of the lock for that. A move that another thread is in counts as harder than it is, which
//! steers the threads apart.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::analysis::Analyst;
use super::connect::Place;
use super::tree::{Fresh, Search, State, UNLINKED};
use crate::connection::point::set::Set;
use crate::connection::point::web::{Stones, Web};
use bouton_core::base::{Limit, Limited, OnDrop, Worker};

/// A child is searched until it looks this much worse than the next best, so that the search does not dither.
const PATIENCE: f32 = 1.3;

/// Other threads are woken once the tree has so many positions, and so many of them are new.
const ALONE: [usize; 2] = [300, 8];

/// How often a thread asks for the lock before it sleeps. The lock is held briefly, and waking is slow.
const SPINS: u32 = 2000;

type Tree<'t, S> = Mutex<&'t mut Search<S>>;

struct Walker<'a, 't, S> {
    tree: &'a Tree<'t, S>,
    held: Option<MutexGuard<'a, &'t mut Search<S>>>,
    web: &'a Web<S>,
    analyst: &'a mut Analyst<S>,
    /// Each node above the present one, with the cell of the move from it.
    line: Vec<(u32, Place)>,
    /// Asked before each new position whether to stop.
    poll: &'a mut dyn FnMut() -> Limited<()>,
}

impl<S: Set> Search<S> {
    /// Settles a position.
    pub fn solve(&mut self, worker: &mut Worker, stones: Stones<S>, mover: usize) -> Limited<u32> {
        self.precedents.start_from(&self.web, stones);
        let id = self.node_of(self.web.fill(stones, |_, _| {}), mover)?;
        if self.nodes[id as usize].state == State::Open {
            let mut analyst = std::mem::take(&mut self.analyst);
            let walked = self.walk(worker, &mut analyst, id);
            self.analyst = analyst;
            walked?;
        }
        Ok(id)
    }

    fn walk(&mut self, worker: &mut Worker, analyst: &mut Analyst<S>, root: u32) -> Limited<()> {
        let web = self.web.clone();
        let helpers = self.meter.budget().threads() - 1;
        let over = AtomicBool::new(false);
        let alone = ALONE[0].saturating_sub(self.nodes.len()).max(ALONE[1]);
        let tree = Mutex::new(self);
        let mut count = 0;
        let help = || {
            let poll = &mut || if over.load(Relaxed) { Err(Limit::Cancelled) } else { Ok(()) };
            // A limit that stops a helper will stop the leader too.
            let _ =
                Walker::new(&tree, &web, &mut Analyst::default(), poll).visit(root, [f32::INFINITY; 2], true);
        };
        std::thread::scope(|scope| {
            let _dismissal = OnDrop(|| over.store(true, Relaxed));
            let poll = &mut || {
                count += 1;
                for _ in 0..if count == alone { helpers } else { 0 } {
                    // A thread that cannot be started is done without.
                    let _ = std::thread::Builder::new().spawn_scoped(scope, help);
                }
                worker.poll()
            };
            Walker::new(&tree, &web, analyst, poll).visit(root, [f32::INFINITY; 2], true)
        })
    }
}

impl<'a, 't, S: Set> Walker<'a, 't, S> {
    fn new(
        tree: &'a Tree<'t, S>,
        web: &'a Web<S>,
        analyst: &'a mut Analyst<S>,
        poll: &'a mut dyn FnMut() -> Limited<()>,
    ) -> Self {
        Walker { tree, held: None, web, analyst, line: Vec::new(), poll }
    }

    fn search(&mut self) -> &mut Search<S> {
        self.held.get_or_insert_with(|| {
            let soon =
                (0..SPINS).find_map(|_| self.tree.try_lock().inspect_err(|_| std::hint::spin_loop()).ok());
            soon.unwrap_or_else(|| self.tree.lock().unwrap_or_else(PoisonError::into_inner))
        })
    }

    /// Whether another thread has settled a node above, or ruled out the move from it.
    fn is_astray(&self) -> bool {
        let left_behind = |search: &Search<S>, &(id, cell): &(u32, Place)| {
            let node = &search.nodes[id as usize];
            node.state != State::Open || !node.carrier.has(cell.into())
        };
        self.held.as_ref().is_some_and(|search| self.line.iter().any(|above| left_behind(search, above)))
    }

    /// Works on a node until it is settled or one of its numbers reaches its bound. With `insist`, it does some work
    /// whatever the numbers say, so that rounding cannot stall the search.
    fn visit(&mut self, id: u32, bounds: [f32; 2], mut insist: bool) -> Limited<()> {
        loop {
            let Some(pick) = self.search().review(id) else { return Ok(()) };
            let node = self.search().nodes[id as usize];
            if !insist && (node.numbers[0] >= bounds[0] || node.numbers[1] >= bounds[1]) || self.is_astray() {
                return Ok(());
            }
            insist = false;
            let edge = self.search().edges[pick.edge];
            if edge.child == UNLINKED && edge.visitors > 0 {
                // The only move left is being analysed.
                self.held = None;
                std::thread::yield_now();
                (self.poll)()?;
                continue;
            }
            // The bound on this node's number is no bound on a child that does not give it.
            let ceiling = if pick.is_least { bounds[0] } else { f32::INFINITY };
            let below = [bounds[1] - node.numbers[1] + pick.to_win, ceiling.min(pick.runner_up * PATIENCE)];
            self.search().edges[pick.edge].visitors += 1;
            self.line.push((id, edge.cell));
            let visited =
                self.child(id, pick.edge).and_then(|child| self.visit(child, below, edge.child != UNLINKED));
            self.line.pop();
            self.search().edges[pick.edge].visitors -= 1;
            visited?;
        }
    }

    /// The node that an edge leads to, made if need be.
    fn child(&mut self, id: u32, index: usize) -> Limited<u32> {
        let node = self.search().nodes[id as usize];
        let edge = self.search().edges[index];
        if edge.child == UNLINKED {
            let after = self.search().link(&node, index);
            if self.search().edges[index].child == UNLINKED {
                let mover = 1 - usize::from(node.mover);
                let recalled = self.search().recall(after, mover);
                self.held = None;
                (self.poll)()?;
                let fresh = Fresh::analyse(self.web, self.analyst, after, mover, edge.cell, recalled);
                let child = self.search().insert(fresh)?;
                self.search().edges[index].child = child;
            }
        }
        Ok(self.search().edges[index].child)
    }
}
