//! Every endless play among a player's rows is hers.
//!
//! The rows that recur in a play are strongly connected, so they lie in one component. If endless play is a draw,
//! there must be no component. Otherwise `recurrence.rs` looks in each for a strongly connected part that she loses.

use super::graph::{NONE, spell};
use super::{board::Turns, condition::Condition, recurrence::Search, table::Table};
use crate::Checked;
use crate::kernel::Player;
use crate::syntax::tokens::Tokens;

pub fn check(
    table: &Table,
    player: Player,
    condition: &Condition,
    game: &dyn Turns,
    tokens: &mut Tokens,
) -> Checked {
    let rows: Vec<u32> = (0..table.next.len()).filter(|&row| table.winner(row) == Some(player)).collect();
    let mut marks = vec![NONE; table.turns.len()];
    let components = table.next.components(&rows, &mut marks)?;
    let mut search = Search { table, marks, tokens };
    let lost = match condition {
        Condition::Draw => components.iter().next().map(Vec::from),
        Condition::All(targets) if player == Player::Left => search.missing_one(&components, targets)?,
        Condition::All(targets) => search.meeting_all(&components, targets),
        Condition::Table { colours, wins } => {
            let loses: Vec<bool> =
                wins.iter().map(|&left_wins| left_wins != (player == Player::Left)).collect();
            search.coloured(&components, colours, &loses)?
        }
    };
    let Some(mut lost) = lost else { return Ok(()) };
    lost.sort_unstable();
    let position = |row: u32| table.turns[row as usize] / 2;
    let cycle = table.next.cycle(lost[0], |row| lost.binary_search(&row).is_ok());
    let mut play =
        format!("round the cycle {}", spell(&cycle, " -> ", |row| game.position_name(position(row))));
    if cycle.len() <= lost.len() && !matches!(condition, Condition::Draw) {
        let mut positions: Vec<u32> = lost.iter().map(|&row| position(row)).collect();
        positions.sort_unstable();
        positions.dedup();
        play =
            format!("round cycles in which {} recur", spell(&positions, ", ", |it| game.position_name(it)));
    }
    Err(format!(
        "{} does not win by this strategy: from step {}, play can go on for ever {play}",
        player.name(),
        lost[0] + 1
    ))
}
