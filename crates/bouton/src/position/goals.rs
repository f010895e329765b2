//! Games that are won by reaching a goal, and not by the last move. Each stands alone.

use super::{Position, Term};
use crate::Player;
use crate::error::{BadInput, Error};
use crate::point::{PointGame, PointPosition};

/// Why a sum has no such thing as `what`, if one of its games has a goal.
pub(super) fn refusal(sum: &[Term], what: &str) -> Option<String> {
    let game = sum.iter().find_map(|term| match term {
        Term::General { rules, .. } => rules.goal(),
        Term::Board { rules, .. } => rules.point_game().map(PointGame::title),
        _ => None,
    })?;
    Some(format!("{game} is won by joining or parting two ends, not by the last move, so it has no {what}"))
}

impl Position {
    pub(crate) fn refuse_goal(&self, what: &str) -> Result<(), BadInput> {
        refusal(&self.terms, what)
            .map_or(Ok(()), |why| Err(BadInput::new(why).help("`solve` says who wins it")))
    }

    pub(crate) fn allow_play(&self, misere: bool) -> Result<(), BadInput> {
        refusal(&self.terms, "misère play").filter(|_| misere).map_or(Ok(()), |why| Err(BadInput::new(why)))
    }

    /// The move that reaches a goal is the last, so the turns of such a game are counted as under normal play,
    /// unless it is over before it starts.
    pub(crate) fn allow_counting(&self, misere: bool) -> Result<(), BadInput> {
        self.allow_play(misere)?;
        let over = |winner: Player| {
            Err(BadInput::new(format!("{} has won already, so there is no play to count", winner.name())))
        };
        self.reached_goal().map_or(Ok(()), over)
    }

    pub(crate) fn reached_goal(&self) -> Option<Player> {
        match &self.terms[..] {
            [Term::General { rules, state, .. }] => rules.winner(state),
            terms => PointPosition::of(terms)?.winner(),
        }
    }

    /// A link game as a point game, in the notation of positions. Each link gets a point in its middle, and the
    /// old points are Short's already.
    pub fn subdivision(&self) -> Result<String, Error> {
        let text = if let [Term::General { rules, state, .. }] = &self.terms[..] {
            rules.subdivision(state)
        } else {
            None
        };
        text.ok_or_else(|| {
            BadInput::new("only a link game has a subdivision")
                .help("try `link A-1,1-B` or `bridgit 3`")
                .into()
        })
    }
}
