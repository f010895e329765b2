//! A board of a placing game, as the player whom a goal calls Left sees it.

use crate::error::Checked;
use crate::meaning::board::{Board, bits};
use crate::meaning::player::Player;
use crate::meaning::sums::{Games, Goal, Term};
use crate::rules::patterns::game::Patterns;
use crate::rules::patterns::placed::Shape;
use crate::rules::patterns::placing::Placing;

pub struct Field<'a> {
    game: &'a Patterns,
    pub placing: &'a Placing,
    pub board: Board,
    pub empty: u128,
    sign: i8,
}

impl<'a> Field<'a> {
    /// Counts the work of a few looks at all the sets.
    #[inline]
    pub fn of(games: &mut Games<'a>, sum: &[Term]) -> Checked<Field<'a>> {
        let [Term::Board { rules, sign, board }] = *sum else { reject!("the lemma is about one board") };
        let ruleset = &games.rulesets[rules];
        let game = ruleset.of_type::<Patterns>();
        let Some((game, Some(placing))) = game.map(|game| (game, &game.placing)) else {
            reject!("these are not the rules of a placing game")
        };
        games.meter.work(ruleset.bytes)?;
        Ok(Field { game, placing, board, empty: board.holding(placing.blank), sign })
    }

    #[inline]
    pub fn stones(&self, player: Player) -> u128 {
        self.board.holding(self.placing.stones[player.under(self.sign) as usize])
    }

    #[inline]
    pub fn sets(&self, player: Player) -> &'a [Shape] {
        self.game.sets(player.under(self.sign))
    }

    /// Whether some set of the player's lies within these cells.
    pub fn has_set_within(&self, player: Player, cells: u128) -> bool {
        self.sets(player).iter().any(|shape| shape.within(cells) != 0)
    }

    /// The cells of each set of the player's that lies within these.
    pub fn sets_within(&self, player: Player, cells: u128) -> impl Iterator<Item = u128> {
        let sets = move |shape: &'a Shape| bits(shape.within(cells)).map(|place| shape.cover(1 << place));
        self.sets(player).iter().flat_map(sets)
    }

    /// Whether Left has her aim if play stops with no set filled.
    pub fn is_being_stuck_enough(&self, goal: &Goal) -> bool {
        goal.is_met_by(self.game.when_stuck(Player::Left).map(|winner| winner.under(self.sign)))
    }
}
