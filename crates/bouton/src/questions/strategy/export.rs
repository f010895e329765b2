//! The table as a file. Rows are numbered from 1, and each names the rows that its moves lead to.

use itertools::Itertools;
use serde::Serialize;

use super::table::Table;
use crate::files::json;
use crate::picture::escape::csv_line;
use bouton_core::base::{Count, Limited, Player};

/// The player's move, or else her opponent's moves.
fn moves(table: &Table, row: usize) -> Limited<(Option<String>, Vec<String>)> {
    let mut names = table.moves(row)?.iter().map(|played| played.name().into()).collect_vec();
    Ok((names.pop_if(|_| table.rows[row].mover == table.player), names))
}

/// Who wins from a row. Only in a draw does that differ from row to row.
fn winner(table: &Table, row: usize) -> Option<&'static str> {
    table.is_draw().then(|| Player::or_draw(table.rows[row].winner))
}

pub fn csv(table: &Table) -> Limited<String> {
    let headings = ["row", "position", "mover", "move", "replies", "next", "nodes", "leaves"];
    let mut text = csv_line(headings.into_iter().chain(table.is_draw().then_some("winner")));
    for (index, row) in table.rows.iter().enumerate() {
        let (played, replies) = moves(table, index)?;
        let cells = [
            (index + 1).to_string(),
            table.position(index).to_string(),
            row.mover.to_string(),
            played.unwrap_or_default(),
            replies.join(" "),
            table.next(index).map(|next| next + 1).join(" "),
            row.tree.nodes.to_string(),
            row.tree.leaves.to_string(),
        ];
        text += &csv_line(cells.into_iter().chain(winner(table, index).map(String::from)));
    }
    Ok(text)
}

#[derive(Serialize)]
struct RowJson<'a> {
    row: usize,
    position: String,
    mover: Player,
    #[serde(rename = "move")]
    played: Option<String>,
    replies: Vec<String>,
    next: Vec<usize>,
    nodes: &'a Count,
    leaves: &'a Count,
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<&'a str>,
}

/// The object `heading`, with the rows added one to a line.
pub fn json(table: &Table, heading: &impl Serialize) -> Limited<String> {
    let mut rows = Vec::new();
    for (index, row) in table.rows.iter().enumerate() {
        let (played, replies) = moves(table, index)?;
        rows.push(json::text(&RowJson {
            row: index + 1,
            position: table.position(index).to_string(),
            mover: row.mover,
            played,
            replies,
            next: table.next(index).map(|next| next + 1).collect(),
            nodes: &row.tree.nodes,
            leaves: &row.tree.leaves,
            winner: winner(table, index),
        }));
    }
    Ok(json::table(heading, &rows))
}
