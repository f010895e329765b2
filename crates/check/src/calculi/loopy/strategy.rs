//! Comparing one side of two sums, G and H, by a strategy in their difference.
//!
//! Right starts in G - H, and a player with no move loses. One of the two sums is *watched*: G for the onside, and H
//! for the offside. Left wins an endless play exactly if it has infinitely many moves in that sum. By definition,
//! that side of G is at least that of H if Left can win.
//!
//! A strategy is a table of rows, in which the winner has one move and the loser all of his (`rows/table.rs`). So
//! she keeps play on the rows, where it can end only in her win. The endless plays there are hers too:
//!
//! - Left's, if no cycle is left once the watched moves are removed. A play with finitely many of them would go on
//!   without any, and so come back to a row.
//! - Right's, if no watched move lies on a cycle. A play that made infinitely many would make one of them twice.

use std::rc::Rc;

use foldhash::HashMap;

use super::steps::{Step, Steps};
use super::summands::Summands;
use crate::budget::{Budget, Meter};
use crate::calculi::graph::{Lists, NONE, spell};
use crate::calculi::rows::table::{Table, Verdict};
use crate::calculi::rows::turns::{Turns, mover};
use crate::error::Checked;
use crate::meaning::claims::Side;
use crate::meaning::player::Player;

/// What a position takes beside its summands, and what a move takes in the search for cycles.
const BYTES_A_POSITION: usize = 96;
const BYTES_A_MOVE: usize = 16;

/// The turn at the first position with Right to move.
const OPENING: u32 = 1;

/// A position lists the summands of G and then those of H, in which the players exchange their moves.
struct Difference<'s, 'a> {
    summands: &'s mut Summands<'a>,
    length_of_g: usize,
    positions: Vec<Rc<[u32]>>,
    numbers: HashMap<Rc<[u32]>, u32>,
    meter: Meter,
}

impl Difference<'_, '_> {
    fn number(&mut self, position: &[u32]) -> Checked<u32> {
        self.meter.work(size_of_val(position))?;
        if let Some(&number) = self.numbers.get(position) {
            return Ok(number);
        }
        ensure!(self.positions.len() < NONE as usize / 2, "too many positions");
        self.meter.charge(size_of_val(position) + BYTES_A_POSITION)?;
        let number = self.positions.len() as u32;
        let position = Rc::<[u32]>::from(position);
        self.positions.push(position.clone());
        self.numbers.insert(position, number);
        Ok(number)
    }

    /// How many of the moves of a turn are made in G. They come first.
    fn moves_in_g(&mut self, turn: u32) -> Checked<usize> {
        let mut count = 0;
        for &summand in &self.positions[turn as usize / 2][..self.length_of_g] {
            count += self.summands.options(summand, mover(turn))?.len();
        }
        Ok(count)
    }
}

impl Turns for Difference<'_, '_> {
    fn opening(&self, _: Option<&str>, starter: Player) -> Checked<u32> {
        Ok(starter as u32)
    }

    fn result(&self, turn: u32) -> Checked<Option<Player>> {
        Ok(Some(mover(turn).opponent()))
    }

    fn moves(&mut self, turn: u32) -> Checked<Vec<u32>> {
        let mover = mover(turn);
        let mut position = self.positions[turn as usize / 2].to_vec();
        self.meter.work(size_of_val(&position[..]))?;
        let mut turns = Vec::new();
        for place in 0..position.len() {
            let summand = position[place];
            let player = if place < self.length_of_g { mover } else { mover.opponent() };
            for &option in self.summands.options(summand, player)?.iter() {
                position[place] = option;
                turns.push(2 * self.number(&position)? + mover.opponent() as u32);
            }
            position[place] = summand;
        }
        Ok(turns)
    }

    fn move_name(&mut self, _: u32, index: usize) -> Checked<String> {
        Ok(format!("move {index}"))
    }

    fn position_name(&self, position: u32) -> String {
        format!("position {} of the difference", position + 1)
    }
}

/// Reads one strategy, which must show that this side of G is at least that of H, or else that it is not.
pub fn check(
    summands: &mut Summands,
    side: Side,
    [g, h]: [&[u32]; 2],
    is_at_least: bool,
    steps: &mut Steps,
    budget: &Budget,
) -> Checked {
    let mut game = Difference {
        summands,
        length_of_g: g.len(),
        positions: Vec::new(),
        numbers: HashMap::default(),
        meter: budget.meter(),
    };
    game.number(&[g, h].concat())?;
    let mut table = Table::new(vec![OPENING], budget);
    while table.verdicts.len() < table.turns.len() {
        let Step::Row(row) = steps.take()? else { reject!("expected `wins` or `loses`") };
        table.add(&mut game, &row)?;
    }
    table.check_traps(&game)?;
    let winner = if is_at_least { Player::Left } else { Player::Right };
    ensure!(table.winner(0) == Some(winner), "it must be {}'s", winner.name());

    let [watched, unwatched] = moves_by_kind(&table, &mut game, side)?;
    if is_at_least { refuse_cycles(&table, unwatched) } else { refuse_cycles_through(&table, watched) }
}

/// A move from one row to another.
type Move = (u32, u32);

/// The moves of the table that are watched, and those that are not.
fn moves_by_kind(table: &Table, game: &mut Difference, side: Side) -> Checked<[Vec<Move>; 2]> {
    let mut kinds = [Vec::new(), Vec::new()];
    for (row, next) in (0..).zip(table.next.iter()) {
        game.meter.charge(BYTES_A_MOVE * next.len())?;
        let in_g = game.moves_in_g(table.turns[row as usize])?;
        let first = if let Verdict::Wins(index) = table.verdicts[row as usize] { index } else { 0 };
        for (index, &after) in (first..).zip(next) {
            let is_watched = (index < in_g) == (side == Side::On);
            kinds[usize::from(!is_watched)].push((row, after));
        }
    }
    Ok(kinds)
}

fn components(graph: &Lists) -> Checked<Lists> {
    let all: Vec<u32> = (0..graph.len()).collect();
    graph.components(&all, &mut vec![NONE; all.len()])
}

fn refuse_cycles(table: &Table, moves: Vec<Move>) -> Checked {
    let graph = Lists::of_edges(table.next.len(), moves.into_iter());
    if let Some(&row) = components(&graph)?.items.first() {
        let cycle = spell(&graph.cycle(row, |_| true), ", ", |row| (row + 1).to_string());
        reject!("Left loses the endless play through steps {cycle}, which makes no move in the watched sum");
    }
    Ok(())
}

fn refuse_cycles_through(table: &Table, moves: Vec<Move>) -> Checked {
    let mut component_of = vec![NONE; table.next.len() as usize];
    for (number, rows) in (0..).zip(components(&table.next)?.iter()) {
        for &row in rows {
            component_of[row as usize] = number;
        }
    }
    for (from, to) in moves {
        let component = component_of[from as usize];
        ensure!(
            component == NONE || component != component_of[to as usize],
            "Right loses an endless play: the move from step {} to step {} is in the watched sum, and can recur",
            from + 1,
            to + 1
        );
    }
    Ok(())
}
