//! Every endless play among a player's rows is hers.
//!
//! The rows that recur in a play are strongly connected, so they lie in one component. If endless play is a draw,
//! there must be no component. Otherwise `recurrence.rs` looks in each for a strongly connected part that she loses.

use super::condition::Condition;
use super::recurrence::Search;
use super::table::Table;
use super::turns::Turns;
use crate::budget::Meter;
use crate::calculi::graph::{NONE, spell};
use crate::error::Checked;
use crate::meaning::player::Player;

pub fn check(
    table: &Table,
    player: Player,
    condition: &Condition,
    game: &dyn Turns,
    meter: &mut Meter,
) -> Checked {
    let rows: Vec<u32> = (0..table.next.len()).filter(|&row| table.winner(row) == Some(player)).collect();
    let mut marks = vec![NONE; table.turns.len()];
    let components = table.next.components(&rows, &mut marks)?;
    let mut search = Search { table, marks, meter };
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
    let name = player.name();
    reject!("{name} does not win by this strategy: from step {}, play can go on for ever {play}", lost[0] + 1)
}
