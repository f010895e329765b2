//! The commands that search. Each leaves a note that says whether its answer is proved.

use std::sync::Arc;
use std::time::Duration;

use bouton_core::base::{Error, Player, Settings};
use bouton_games::connection::point::hex::sgf::colour;
use itertools::Itertools;

use super::{Call, Htp, MOVE_TIME, Response};
use crate::position::Move;
use crate::questions::solve::{Answer, Attempt, KnownMoves, Solve};

/// After this long the moves take turns, so that an interrupt finds as many of them proved as can be.
const ALONE: Duration = Duration::from_secs(1);

fn names(moves: &[Move]) -> String {
    moves.iter().map(Move::name).join(" ")
}

/// A note on a finding, which is proved unless the settings ask for no proof.
fn note(finding: &str, settings: &Settings) -> Option<String> {
    let grounds = if settings.proof.is_some() { "Proved and checked" } else { "Not checked" };
    Some(format!("{grounds}: {finding}."))
}

impl Htp {
    fn settings(&self, call: &Call) -> Settings {
        self.time_limit.into_iter().fold(call.settings.clone(), Settings::timeout)
    }

    /// The answer for a mover, or else why it is unknown.
    fn solve(&self, mover: Player, settings: &Settings) -> Result<Result<Answer, String>, String> {
        match Solve::new(&self.position()).first(mover).run(settings) {
            Ok(answer) => Ok(Ok(answer)),
            Err(error @ (Error::Unknown(_) | Error::Uncovered(_))) => Ok(Err(error.to_string())),
            Err(error) => Err(error.to_string()),
        }
    }

    /// At a limit it succeeds too, since HexGui takes a failure to mean that there is no such command.
    pub(super) fn solve_state(&mut self, call: &mut Call) -> Response {
        let mover = self.player(call)?;
        match self.solve(mover, &self.settings(call))? {
            Ok(answer) => {
                let wins = answer.verdict(mover).is_some_and(|verdict| verdict.winner() == Some(mover));
                let winner = colour(mover.swapped_if(!wins));
                call.note = note(&format!("with {} to move, {winner} wins", colour(mover)), call.settings);
                Ok(winner.to_lowercase())
            }
            Err(why) => {
                call.note = Some(format!("Not proved: {why}."));
                Ok("unknown".into())
            }
        }
    }

    pub(super) fn generate_move(&mut self, call: &mut Call) -> Response {
        let played = self.suggest_move(call)?;
        self.play(&mut Call {
            arguments: &[call.arguments[0], &played],
            settings: call.settings,
            note: None,
        })?;
        Ok(played)
    }

    /// A player who is lost plays on until the game is over.
    pub(super) fn suggest_move(&mut self, call: &mut Call) -> Response {
        let mover = self.player(call)?;
        if let Some(winner) = self.turn().board.winner() {
            call.note = Some(format!("The game is over: {} has won.", colour(winner)));
            return Ok(if winner == mover { "pass" } else { "resign" }.into());
        }
        let mut settings = self.settings(call);
        if settings.budget(Arc::default()).timeout().is_none() {
            settings = settings.timeout(MOVE_TIME);
        }
        let answer = self.solve(mover, &settings)?;
        if let Some(played) = answer.as_ref().ok().and_then(|answer| answer.verdict(mover)?.winning_move()) {
            call.note = note(&format!("{} wins for {}", played.name(), colour(mover)), call.settings);
            return Ok(played.name().into());
        }
        let position = self.position();
        let likeliest = position.likely_moves(mover).and_then(|moves| moves.first().copied()).unwrap_or(0);
        let guess = position.nth_move(mover, (0, likeliest)).map_err(|limit| limit.to_string())?;
        let guess = guess.name();
        call.note = match answer {
            Ok(_) => note(&format!("every move of {}'s loses, {guess} too", colour(mover)), call.settings),
            Err(why) => Some(format!("Not proved: {guess} is a guess, since {why}.")),
        };
        Ok(guess.into())
    }

    /// The mover's moves by their verdicts, and the note on them.
    fn moves(&self, call: &mut Call) -> Result<KnownMoves, String> {
        let mover = self.player(call)?;
        let position = self.position();
        let settings = self.settings(call);
        let timeout = settings.budget(Arc::default()).timeout();
        let alone = timeout.map_or(ALONE, |time| ALONE.min(time / 2));
        let question = Solve::new(&position).first(mover).all_moves(true);
        match question.try_alone_for(Some(alone), &settings).map_err(|error| error.to_string())? {
            Attempt::Complete(answer) => {
                let wins =
                    answer.verdict(mover).and_then(|verdict| verdict.winning_moves()).unwrap_or_default();
                let all = position.moves_in(mover, 0).map_err(|limit| limit.to_string())?;
                let (winning, losing) =
                    all.into_iter().partition(|played| wins.iter().any(|win| win.name() == played.name()));
                call.note = note(&format!("the verdict on every move of {}'s", colour(mover)), call.settings);
                Ok(KnownMoves { winning, losing, ..KnownMoves::default() })
            }
            Attempt::Partial(partial) => {
                let known = partial.moves(mover).cloned().unwrap_or_default();
                let limit = partial.limit();
                call.note = match known.unknown.len() {
                    0 => note(&format!("the verdict on every move of {}'s", colour(mover)), call.settings),
                    count => Some(format!("Not proved: {count} of the moves, since {limit}.")),
                };
                Ok(known)
            }
        }
    }

    /// A list that may lack a winning move would be taken for the whole, so the command then fails.
    pub(super) fn find_winning(&mut self, call: &mut Call) -> Response {
        let known = self.moves(call)?;
        if known.unknown.is_empty() {
            return Ok(names(&known.winning));
        }
        let winning = if known.winning.is_empty() { "none so far".into() } else { names(&known.winning) };
        Err(format!("unknown: a limit was reached\nwinning: {winning}\nunknown: {}", names(&known.unknown)))
    }

    pub(super) fn label_moves(&mut self, call: &mut Call) -> Response {
        let KnownMoves { winning, losing, unknown, .. } = self.moves(call)?;
        let labelled =
            [(winning, 'W'), (losing, 'L'), (unknown, '?')].into_iter().flat_map(|(moves, label)| {
                moves.into_iter().map(move |played| format!("{} {label}", played.name()))
            });
        Ok(labelled.collect::<Vec<_>>().join(" "))
    }
}
