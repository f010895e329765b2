//! Games that are won by reaching a goal, and not by the last move.

use bouton_core::base::{BadInput, Error, Player};
use bouton_core::game::{Goal, Term};
use bouton_core::state::State;
use bouton_games::connection::link;

use super::Position;

/// Why a sum has no such thing as `what`, if one of its games has a goal.
pub(super) fn refusal(sum: &[Term], what: &str) -> Option<String> {
    let goal = sum.iter().find_map(|term| term.rules()?.goal())?;
    Some(format!("{} is won by {}, not by the last move, so it has no {what}", goal.title(), goal.aim()))
}

impl Position {
    /// The goal and the state, if it is won by one. Such a game stands alone.
    pub(crate) fn goal(&self) -> Option<(&dyn Goal, &State)> {
        let [Term::Game { rules, state, .. }] = &self.terms[..] else { return None };
        Some((rules.goal()?, state))
    }

    pub(crate) fn refuse_goal(&self, what: &str) -> Result<(), BadInput> {
        match refusal(&self.terms, what) {
            Some(why) => Err(BadInput::new(why).help("`solve` says who wins it")),
            None => Ok(()),
        }
    }

    pub(crate) fn allow_play(&self, misere: bool) -> Result<(), BadInput> {
        self.refuse_long_board()?;
        match refusal(&self.terms, "misère play") {
            Some(why) if misere => Err(BadInput::new(why)),
            _ => Ok(()),
        }
    }

    /// Refuses to count the turns of a game whose goal is reached before any of these starters moves.
    pub(crate) fn allow_counting(&self, starters: &[Player], misere: bool) -> Result<(), BadInput> {
        self.allow_play(misere)?;
        let winners: Option<Vec<Player>> = starters.iter().map(|&mover| self.reached_goal(mover)).collect();
        let Some(&[winner, ..]) = winners.as_deref() else { return Ok(()) };
        Err(BadInput::new(format!("{} has won already, so there is no play to count", winner.name())))
    }

    /// Who has won by the goal at a turn of the mover's, if anybody has.
    pub(crate) fn reached_goal(&self, mover: Player) -> Option<Player> {
        let (goal, state) = self.goal()?;
        goal.winner(state, mover)
    }

    /// Who wins if the mover has no move; none for a draw.
    pub(crate) fn result(&self, mover: Player, misere: bool) -> Option<Player> {
        match self.goal() {
            Some((goal, state)) => goal.result(state, mover),
            None => Some(mover.swapped_if(!misere)),
        }
    }

    /// Whether it is won by a goal of its own, and not by the last move.
    pub fn has_goal(&self) -> bool {
        self.goal().is_some()
    }

    /// Whether its rules let play come to an end with no winner.
    pub fn can_end_in_draw(&self) -> bool {
        self.goal().is_some_and(|(goal, _)| goal.can_draw())
    }

    /// Whether its own rules say that a player with no move wins. Every question about it is then about misère play.
    pub fn is_misere(&self) -> bool {
        self.terms.iter().filter_map(Term::rules).any(|rules| rules.is_misere())
    }

    /// The numbers of the mover's likeliest moves, best first, if the goal can tell.
    pub(crate) fn likely_moves(&self, mover: Player) -> Option<Vec<usize>> {
        let (goal, state) = self.goal()?;
        goal.likely_moves(state, mover)
    }

    /// A link game as a point game, in the notation of positions. Each link gets a point in its middle, and the
    /// old points are Short's already.
    pub fn subdivision(&self) -> Result<String, Error> {
        let refusal =
            || BadInput::new("only a link game has a subdivision").help("try `link A-1,1-B` or `bridgit 3`");
        Ok(self.terms.first().and_then(link::subdivision).ok_or_else(refusal)?)
    }
}
