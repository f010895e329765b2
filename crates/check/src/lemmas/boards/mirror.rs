//! **Mirror** (normal play, where play ends; Tweedledum and Tweedledee). The second player wins, by answering
//! each move with its image:
//!
//! - a game together with its negative;
//! - a region that is its own image under a map that exchanges the players' rules and undoes itself, if no
//!   pattern can lie on its live cells so as to meet its own image.
//!
//! In the region, a move then leaves the cells of its image as they were, so the image is a legal reply; and
//! since the map undoes itself, the two together leave a board that is again its own image. Walls never
//! change, so the condition on patterns lasts. The second player always has a reply, and play ends.
//!
//! Such games may be struck out of a sum: the winner of the rest moves in them only to answer.

use std::iter::repeat_n;

use foldhash::HashMap;

use crate::error::Checked;
use crate::meaning::board::{Board, bits};
use crate::meaning::sums::{Games, Goal, Term};
use crate::rules::rewriting::maps::Map;
use crate::rules::rewriting::rewrite::Rewrite;

pub fn check(games: &mut Games, goal: &mut Goal) -> Checked {
    strike(games, goal)?;
    ensure!(!goal.first, "the mirror strategy wins moving second, not first");
    ensure!(goal.sum.is_empty(), "part of the position has no mirror image");
    Ok(())
}

/// Strikes out of the goal all that can be mirrored.
pub fn strike(games: &mut Games, goal: &mut Goal) -> Checked {
    let mut sum = Vec::new();
    for term in games.normal(&goal.sum)? {
        if let Term::Board { rules, ref board, .. } = term {
            let ruleset = &games.rulesets[rules];
            games.meter.work(ruleset.bytes)?;
            if ruleset.of_type().is_some_and(|game| mirrors_itself(game, board)) {
                games.confirm_end(&term)?;
                continue;
            }
        }
        sum.push(term);
    }
    goal.sum = unpaired(games, sum)?;
    // Sign 0 is true of a whole region only, and not of what a move or a cut leaves of it.
    for term in &mut goal.sum {
        if let Term::Board { sign: sign @ 0, .. } | Term::State { sign: sign @ 0, .. } = term {
            *sign = 1;
        }
    }
    Ok(())
}

/// What is left of a sum, sorted, when each term that can be is paired with its negative.
pub fn unpaired(games: &mut Games, sum: Vec<Term>) -> Checked<Vec<Term>> {
    let mut counts = HashMap::<Term, usize>::default();
    for term in sum {
        if let Some(count @ 1..) = counts.get_mut(&games.negative(&term)) {
            games.confirm_end(&term)?;
            *count -= 1;
        } else {
            *counts.entry(term).or_default() += 1;
        }
    }
    let mut rest: Vec<Term> = counts.into_iter().flat_map(|(term, count)| repeat_n(term, count)).collect();
    rest.sort_unstable();
    Ok(rest)
}

fn mirrors_itself(game: &Rewrite, region: &Board) -> bool {
    game.maps.iter().any(|map| {
        map.is_negating_involution()
            && map.image(region) == *region
            && game.rules.iter().flatten().all(|rule| never_meets_its_image(map, &rule.from, region))
    })
}

fn never_meets_its_image(map: &Map, pattern: &Board, region: &Board) -> bool {
    if region.rows < pattern.rows || region.cols < pattern.cols {
        return true;
    }
    let places =
        region.corner(u32::from(region.rows - pattern.rows) + 1, region.width() - pattern.width() + 1);
    let shape = region.corner(pattern.rows.into(), pattern.width());
    let mut covered = bits(places).map(|at| shape << at).filter(|cells| cells & !region.live() == 0);
    covered.all(|cells| map.image(&region.only(cells)).live() & cells == 0)
}
