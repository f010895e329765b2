//! **Reuse in a game with a goal.** A board is the same game as its image under a verified map, or under one that negates
//! the same with the players exchanged. So a fact about the image meets a goal about the board. With the lemma `live-sets`,
//! so does one about a board that is no better for Left than the image.

use super::sets::live_sets;
use crate::error::Checked;
use crate::meaning::sums::{Games, Term};
use crate::rules::patterns::game::Patterns;
use crate::scope::Scope;
use crate::scope::lemmas::Lemma;

/// Checks that whatever Left gets in `known`, she gets in `sum`. The head has only one ruleset.
pub fn at_least(scope: &Scope, games: &mut Games, sum: &[Term], known: &[Term]) -> Checked {
    let (&[Term::Board { rules, sign, board }], &[known @ Term::Board { sign: its_sign, .. }]) = (sum, known)
    else {
        reject!("the game has no symmetries")
    };
    let game = games.rulesets[rules].of_type::<Patterns>().ok_or("the game has no symmetries")?;
    let has_lemma = game.placing.is_some() && scope.has_under(Lemma::LiveSets, rules);
    let maps = game.maps.iter().filter(|map| map.negates == (sign != its_sign));
    let itself = Some(board).filter(|_| sign == its_sign);
    for board in itself.into_iter().chain(maps.map(|map| map.image(&board))) {
        let image = Term::Board { rules, sign: its_sign, board };
        if image == known || has_lemma && live_sets::is_as_good(games, image, known)? {
            return Ok(());
        }
    }
    reject!("no map or lemma leads to it")
}
