//! Every endless play among a player's rows is hers.
//!
//! If endless play is a draw, her rows must hold no cycle. Otherwise no strongly connected set of them may satisfy
//! the opponent's formula, which `calculi/recurrence` decides.

use super::condition::Condition;
use super::table::Table;
use super::turns::Turns;
use crate::budget::Meter;
use crate::calculi::graph::spell;
use crate::calculi::recurrence::Coloured;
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
    let position = |row: u32| table.turns[row as usize] / 2;
    let colours = |row: u32| condition.colours(position(row));
    let coloured = Coloured { graph: &table.next, colours: &colours };
    let Some(mut lost) = coloured.find_loop(&rows, condition.not_won_by(player), meter)? else {
        return Ok(());
    };
    lost.sort_unstable();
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
