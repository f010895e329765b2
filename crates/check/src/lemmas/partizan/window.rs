//! **Window** (normal play; Fraenkel and Kotzig 1987). A table gives each heap an outcome: its first t entries, and then
//! p more over and over. Call it *right at n* if it lets a starter win heap n exactly when she can move to a heap that
//! it lets her win moving second. With k the most that a move takes, a table that is right below t + p + k is the truth.
//!
//! For n ≥ t + p + k, both n and n - p are at least k, so they have the same moves. Each move a leaves n - a ≥ t + p,
//! where the table is as at n - a - p; and it is at n as at n - p. So it is right at n if it is at n - p, and by induction
//! it is right everywhere. The true outcomes obey the same rule, which fixes each heap from the smaller ones.

use num_bigint::BigUint;

use super::{heaps_of, rule_of};
use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::claims::Outcomes;
use crate::meaning::player::Player;
use crate::meaning::states::small;
use crate::meaning::sums::{Games, Goal, Term};
use crate::rules::states::partizan::Partizan;

/// Checks a claim about the outcomes of the heaps under the rule of a term.
pub fn check_claim(games: &mut Games, term: &Term, outcomes: &Outcomes) -> Checked {
    let (game, _) = rule_of(games, term)?;
    ensure!(outcomes.from == 0, "the outcomes of heaps start from 0");
    check(game, outcomes, &mut games.meter)
}

fn winner(outcomes: &Outcomes, heap: usize, starter: Player) -> Checked<Player> {
    Ok(outcomes.at(heap).ok_or("a heap has no outcome")?[starter as usize])
}

fn check(game: &Partizan, outcomes: &Outcomes, meter: &mut Meter) -> Checked {
    let beyond = if outcomes.cycle.is_empty() { 0 } else { outcomes.cycle.len() + game.most() };
    for heap in 0..outcomes.first.len() + beyond {
        meter.work(1)?;
        for starter in Player::BOTH {
            let mut wins = false;
            for taken in game.set(starter).take_while(|&taken| taken <= heap) {
                meter.work(1)?;
                wins |= winner(outcomes, heap - taken, starter.opponent())? == starter;
            }
            ensure!(wins == (winner(outcomes, heap, starter)? == starter), "heap {heap} has another outcome");
        }
    }
    Ok(())
}

/// Meets a goal of one heap. The witness is t, and then the entries: 1 if Left wins moving first, plus 2 if Right does.
pub fn meet(games: &mut Games, goal: &Goal, witness: &[usize]) -> Checked {
    let [term @ Term::State { sign, .. }] = &goal.sum[..] else { reject!("a window is about one heap") };
    let (game, _, heaps) = heaps_of(games, &if *sign < 0 { games.negative(term) } else { *term })?;
    let [heap] = &heaps[..] else { reject!("a window is about one heap") };
    let Some((&start, entries)) = witness.split_first() else { reject!("the table is missing") };
    ensure!(start < entries.len(), "the table has no period");
    ensure!(entries.iter().all(|&entry| entry < 4), "an entry of the table is from 0 to 3");
    let winners = |&entry: &usize| {
        Some(
            Player::BOTH
                .map(|starter| if entry >> starter as usize & 1 == 1 { starter } else { starter.opponent() }),
        )
    };
    let (first, cycle) = entries.split_at(start);
    let outcomes = Outcomes {
        from: 0,
        first: first.iter().map(winners).collect(),
        cycle: cycle.iter().map(winners).collect(),
    };
    check(game, &outcomes, &mut games.meter)?;
    let place = if *heap < BigUint::from(start) {
        small(heap)
    } else {
        start + small(&((heap - start) % cycle.len()))
    };
    let holder = Player::Left.under(*sign);
    let starter = if goal.first { holder } else { holder.opponent() };
    ensure!(winner(&outcomes, place, starter)? == holder, "the table gives the game to the opponent");
    Ok(())
}
