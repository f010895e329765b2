//! The options and followers of a position, as opposed to those of its value.

use foldhash::HashSet;

use crate::position::Position;
use bouton_core::base::{Budget, Limited, Player};
use bouton_core::game::Term;
use bouton_core::value::MOST_FOLLOWERS;

pub fn has_board(sum: &[Term]) -> bool {
    sum.iter().any(|term| term.rules().is_some())
}

pub fn options(position: &Position, player: Player) -> Limited<Vec<Position>> {
    let mut options = Vec::new();
    for (index, term) in position.terms.iter().enumerate() {
        for option in term.options(player)? {
            let mut terms = position.terms.clone();
            terms[index] = option;
            options.push(Position::of_terms(terms));
        }
    }
    Ok(options)
}

/// The text of the position and of each that moves of either player reach, in order, unless they are too many.
pub fn of_position(position: &Position, budget: &Budget) -> Limited<Option<Vec<String>>> {
    let mut meter = budget.meter();
    let mut seen = HashSet::from_iter([position.to_string()]);
    let mut open = vec![position.clone()];
    while let Some(position) = open.pop() {
        for player in Player::BOTH {
            for option in options(&position, player)? {
                let text = option.to_string();
                let bytes = text.len() + size_of_val(&option.terms[..]);
                meter.tick()?;
                if seen.insert(text) {
                    meter.charge(bytes)?;
                    open.push(option);
                }
            }
        }
        if seen.len() > MOST_FOLLOWERS {
            return Ok(None);
        }
    }
    let mut followers: Vec<String> = seen.into_iter().collect();
    followers.sort_unstable();
    Ok(Some(followers))
}
