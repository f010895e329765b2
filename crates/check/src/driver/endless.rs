//! Checking a proof about endless play.

use super::subject;
use crate::budget::Budget;
use crate::calculi::loopy;
use crate::calculi::loopy::steps::Steps;
use crate::calculi::parity::{Solution, Vertex};
use crate::calculi::rows::claims;
use crate::calculi::rows::condition::Condition;
use crate::calculi::rows::table::Row;
use crate::calculi::rows::turns::Sum;
use crate::error::Checked;
use crate::meaning::description::Digest;
use crate::meaning::player::Ending;
use crate::meaning::sums::Games;
use crate::rules::patterns::game::Patterns;
use crate::syntax::endless::{read_row, read_vertex};
use crate::syntax::head::{Calculus, Head};
use crate::syntax::loopy::read_step;
use crate::syntax::position;
use crate::syntax::tokens::Tokens;
use crate::text::{decimal, excerpt};

fn admit(head: &Head) -> Checked {
    let is_graph = head.is_arena() || head.calculus() == Calculus::Parity;
    ensure!(head.lemmas.is_empty(), "a proof about endless play uses no lemmas");
    ensure!(
        !is_graph || !head.is_misere && head.rulesets.is_empty(),
        "an arena has normal play and no rulesets"
    );
    ensure!(head.is_arena() || head.arena.is_empty(), "only an arena has lines that start with `at`");
    Ok(())
}

/// Returns each claim's winning move.
pub fn check_rows(tokens: &mut Tokens, head: &Head, budget: &Budget) -> Checked<Vec<Option<String>>> {
    admit(head)?;
    let condition = head.endless.as_deref().unwrap_or_default();
    let mut meter = budget.meter();
    let mut next_row = |row: &mut Row| {
        let has_more = read_row(tokens, row, &mut meter)?;
        if !has_more {
            tokens.finish();
        }
        Ok(has_more)
    };
    if head.is_arena() {
        let mut meter = budget.meter();
        let mut arena = head.read_arena(&mut meter)?;
        let condition = Condition::read(condition, &arena, &mut meter)?;
        condition.end_play(&mut arena);
        return claims::check(&mut arena, &condition, &head.claims, budget, &mut next_row);
    }
    ensure!(condition == "draw", "endless play is a draw, except in an arena");
    let says_who_wins = head.rulesets.iter().all(|ruleset| ruleset.of_type::<Patterns>().is_some());
    ensure!(head.ending() != Ending::Goal || says_who_wins, "a game with a goal is not won by the last move");
    let mut games = Games::new(&head.rulesets, head.ending(), budget);
    let position = subject::position(&mut games, head)?;
    claims::check(&mut Sum::new(games, &position)?, &Condition::Draw, &head.claims, budget, &mut next_row)
}

pub fn check_loopy(tokens: &mut Tokens, head: &Head, budget: &Budget) -> Checked {
    admit(head)?;
    ensure!(head.ending() == Ending::Normal, "loopy values are of normal play, in games with no goal");
    let mut games = Games::new(&head.rulesets, Ending::Normal, budget);
    let terms = subject::position(&mut games, head)?;
    let mut meter = budget.meter();
    let mut next_step = || read_step(tokens, &mut meter);
    loopy::claims::check(games, &terms, &head.claims, position::read, Steps::new(&mut next_step), budget)
}

/// Returns the digest of the game.
pub fn check_parity(tokens: &mut Tokens, head: &Head, budget: &Budget) -> Checked<Digest> {
    admit(head)?;
    let Some(count) = head.position.strip_prefix("parity ").and_then(decimal) else {
        reject!("expected `parity` and a count, found {}", excerpt(&head.position));
    };
    let mut solution = Solution::new(count, budget);
    let mut vertex = Vertex::new();
    let mut meter = budget.meter();
    while read_vertex(tokens, &mut vertex, &mut meter)? {
        solution.add(&mut vertex)?;
    }
    tokens.finish();
    solution.check(&head.claims)
}
