//! The winner's strategy as variations, few enough for a person to go through.
//!
//! At the loser's turn there is one variation for each answer that the winner needs, and it lists the other moves that
//! this answer beats. A variation ends where she has a virtual connection.

use std::collections::VecDeque;

use bouton_core::base::{Budget, Limit, Limited, Player, Worker};
use bouton_core::proof::Log;
use itertools::Itertools;

use super::board::HexBoard;
use super::sgf::{Tree, colour};
use crate::connection::point::search::{Analyst, Oracle, oracle};
use crate::connection::point::set::{Set, Wide};
use crate::connection::point::web::Web;

/// No further variation is opened in a tree with so many nodes.
const MOST_NODES: usize = 10_000;

struct Writer {
    tree: Tree,
    web: Web<Wide>,
    analyst: Analyst<Wide>,
    oracle: Box<dyn Oracle>,
    log: Log,
    worker: Worker,
    /// The nodes at which the loser is to move, nearest first, with their boards and the winner.
    pending: VecDeque<(usize, HexBoard, Player)>,
}

/// The text of an SGF file with the lines for each starter and her winner. `comment` opens it.
pub fn winning_lines(
    board: HexBoard,
    verdicts: &[(Player, Player)],
    comment: &str,
    budget: &Budget,
) -> Limited<String> {
    let mut writer = Writer {
        tree: Tree::new(&board),
        web: board.web(),
        analyst: Analyst::default(),
        oracle: oracle(board.size(), None, budget),
        log: Log::new(false, budget),
        worker: Worker::default(),
        pending: VecDeque::new(),
    };
    writer.tree.comment(Tree::ROOT, comment);
    for &(starter, winner) in verdicts {
        let node = if verdicts.len() > 1 { writer.tree.branch(Tree::ROOT) } else { Tree::ROOT };
        writer.tree.set_mover(node, starter);
        writer.tree.comment(node, &format!("If {} starts, {} wins.", colour(starter), colour(winner)));
        if starter == winner && board.winner().is_none() {
            let cell = writer.winning_cell(&board, winner)?;
            writer.play(node, board, winner, cell);
        } else {
            writer.pending.push_back((node, board, winner));
        }
    }
    while let Some((node, board, winner)) = writer.pending.pop_front() {
        if writer.ends(node, &board, winner) {
            continue;
        }
        let written = if writer.tree.size() < MOST_NODES {
            budget.in_time().and_then(|()| writer.replies(node, board, winner))
        } else {
            Err(Limit::Length)
        };
        if written.is_err() {
            writer.tree.comment(
                node,
                "The variations from here are not all written out. Solve this position for them.",
            );
        }
    }
    Ok(writer.tree.text())
}

impl Writer {
    fn winning_cell(&mut self, board: &HexBoard, winner: Player) -> Limited<usize> {
        self.oracle.winning_cell(&mut self.worker, board.stones, winner as usize)
    }

    /// Adds a move of the winner's, and gives its node.
    fn play(&mut self, parent: usize, board: HexBoard, winner: Player, cell: usize) -> usize {
        let node = self.tree.play(parent, winner, &board.cell_name(cell));
        self.pending.push_back((node, board.with(cell, Some(winner)), winner));
        node
    }

    /// Says so if the winner is connected, or as good as.
    fn ends(&mut self, node: usize, board: &HexBoard, winner: Player) -> bool {
        let Some(carrier) = self.analyst.secure_carrier(&self.web, board.stones, winner as usize) else {
            return false;
        };
        let how = if carrier.any() { "has a virtual connection within the marked cells" } else { "has won" };
        self.tree.comment(node, &format!("{} {how}.", colour(winner)));
        self.tree.mark(node, carrier.cells().map(|cell| board.cell_name(cell)));
        true
    }

    /// Adds variations until every move of the loser's has its answer.
    fn replies(&mut self, node: usize, board: HexBoard, winner: Player) -> Limited<()> {
        let loser = winner.opponent();
        let mut open = self.web.empty(board.stones);
        let likely = self.analyst.likely_cells(&self.web, board.stones, loser as usize);
        for reply in likely.into_iter().chain(board.cells()) {
            if !open.has(reply) {
                continue;
            }
            let replied = board.with(reply, Some(loser));
            let answer = self.winning_cell(&replied, winner)?;
            let answered = replied.with(answer, Some(winner));
            let (win, _) =
                self.oracle.decide(&mut self.log, &mut self.worker, answered.stones, loser as usize)?;
            let others = open & !(win.carrier | Wide::of(answer) | Wide::of(reply));
            open &= !(others | Wide::of(reply));
            let tried = self.tree.play(node, loser, &board.cell_name(reply));
            let last = self.play(tried, replied, winner, answer);
            if others.any() {
                let names = others.cells().map(|cell| board.cell_name(cell)).join(" ");
                self.tree.comment(last, &format!("This also answers {names}."));
            }
        }
        Ok(())
    }
}
