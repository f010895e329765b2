//! What the claims about endless play mean, and the order in which a table is checked against them.

use super::condition::Condition;
use super::cycles;
use super::table::{Row, Table, Verdict};
use super::turns::Turns;
use crate::budget::{Budget, Meter};
use crate::error::Checked;
use crate::meaning::claims::Claim;
use crate::meaning::player::Player;
use crate::text::excerpt;

/// Checks the claims against the rows that `read_row` gives until it says false. Returns each claim's winning move.
pub fn check(
    game: &mut dyn Turns,
    condition: &Condition,
    claims: &[Claim],
    budget: &Budget,
    read_row: &mut dyn FnMut(&mut Row) -> Checked<bool>,
) -> Checked<Vec<Option<String>>> {
    let (turns, memory) = openings(game, claims)?;
    let verdicts = turns.len();
    let mut table = Table::new(turns, budget);
    let mut row = Row::default();
    while read_row(&mut row)? {
        table.add(game, &row)?;
    }
    table.check_traps(game)?;
    if let Some(turn) = table.first_draw() {
        let name = game.name(turn);
        ensure!(
            matches!(condition, Condition::Draw),
            "{name} cannot be drawn, since endless play has a winner"
        );
    }
    for (player, bound) in Player::BOTH.into_iter().zip(memory) {
        cycles::check(&table, player, condition, game, &mut budget.meter())?;
        if let Some(bound) = bound {
            let states = table.memory(player);
            ensure!(states <= bound, "{}'s strategy has {states} states of memory", player.name());
        }
    }
    let mut moves = vec![None; claims.len()];
    let mut meter = budget.meter();
    for (row, claim) in (0..).zip(&claims[..verdicts]) {
        let reword = |why| format!("for the claim {}: {why}", excerpt(&claim.to_string()));
        moves[row as usize] =
            meets(&table, row, claim, game, &mut meter).map_err(|fault| fault.reworded(reword))?;
    }
    Ok(moves)
}

/// The turn of each claim that is about one, and the bound that is claimed on each player's memory.
fn openings(game: &dyn Turns, claims: &[Claim]) -> Checked<(Vec<u32>, [Option<usize>; 2])> {
    let mut turns = Vec::new();
    let mut memory = [None; 2];
    for claim in claims {
        let turn = match *claim {
            Claim::Memory { player, states } => {
                ensure!(
                    memory[player as usize].replace(states).is_none(),
                    "a player's memory is claimed twice"
                );
                continue;
            }
            Claim::At { starter, ref position, .. } => game.opening(Some(position), starter)?,
            Claim::Wins { starter, .. }
            | Claim::Draw { starter }
            | Claim::WinningMoves { starter, .. }
            | Claim::HoldingMoves { starter, .. } => game.opening(None, starter)?,
            _ => reject!("unknown claim {} for a proof about endless play", excerpt(&claim.to_string())),
        };
        ensure!(memory == [None; 2], "the claims on memory come last");
        turns.push(turn);
    }
    ensure!(!turns.is_empty(), "the proof claims no verdict");
    Ok((turns, memory))
}

/// Checks a claim against its row, and gives the name of the winning move, or of the first that keeps a draw.
fn meets(
    table: &Table,
    row: u32,
    claim: &Claim,
    game: &mut dyn Turns,
    meter: &mut Meter,
) -> Checked<Option<String>> {
    let turn = table.turns[row as usize];
    let verdict = table.verdicts[row as usize];
    let winner = match *claim {
        Claim::Wins { winner, .. } => Some(winner),
        Claim::At { winner, .. } => winner,
        Claim::Draw { .. } => None,
        Claim::WinningMoves { ref names, .. } | Claim::HoldingMoves { ref names, .. } => {
            let or_draws = matches!(claim, Claim::HoldingMoves { .. });
            ensure!(verdict == Verdict::Replies, "step {} must be `replies`", row + 1);
            let mut winning = Vec::new();
            for (index, &after) in table.next.get(row).iter().enumerate() {
                let verdict = table.verdicts[after as usize];
                if verdict == Verdict::Loses || or_draws && verdict == Verdict::Draws {
                    winning.push(meter.keep(game.move_name(turn, index)?)?);
                }
            }
            let kind = if or_draws { "winning or drawing" } else { "winning" };
            ensure!(winning == *names, "the {kind} moves are {}", excerpt(&winning.join(" ")));
            return Ok(None);
        }
        _ => reject!("no row shows such a claim"),
    };
    ensure!(
        verdict != Verdict::Replies && table.winner(row) == winner,
        "step {} has another verdict",
        row + 1
    );
    let is_drawn = |&after: &u32| table.verdicts[after as usize] == Verdict::Draws;
    let played = match verdict {
        Verdict::Wins(index) => Some(index),
        Verdict::Draws => table.next.get(row).iter().position(is_drawn),
        _ => None,
    };
    played.map(|index| meter.keep(game.move_name(turn, index)?)).transpose()
}
