//! The tree of a strategy in Hex, as a file for HexGui.

use bouton_core::base::{BadInput, Error};
use bouton_games::connection::point::hex::sgf::{Tree, colour};

use super::Strategy;
use super::table::Table;

const MOST_NODES: usize = 100_000;

/// The tree, cut after `depth` moves.
pub fn render(strategy: &Strategy, table: &Table, depth: Option<usize>) -> Result<String, Error> {
    let mut tree = Tree::new(&strategy.answer.hex_board()?);
    let winner = colour(table.player);
    tree.set_mover(Tree::ROOT, strategy.starter);
    tree.comment(Tree::ROOT, strategy.answer.sgf_comment());
    tree.comment(Tree::ROOT, &format!("If {} starts, {winner} wins.", colour(strategy.starter)));
    let mut pending = vec![(Tree::ROOT, 0, 0)];
    while let Some((node, row, moves)) = pending.pop() {
        if table.next(row).len() == 0 {
            tree.comment(node, &format!("{winner} has won."));
        } else if depth == Some(moves) {
            tree.comment(node, "The tree is cut here.");
        } else {
            for (played, next) in table.moves(row)?.iter().zip(table.next(row)) {
                pending.push((tree.play(node, table.rows[row].mover, played.name()), next, moves + 1));
            }
        }
        if tree.size() > MOST_NODES {
            let help =
                "cut it with --depth; or let `solve` write the SGF, with only the variations that matter";
            return Err(BadInput::new("the tree passes the limit of 100,000 nodes").help(help).into());
        }
    }
    Ok(tree.text())
}
