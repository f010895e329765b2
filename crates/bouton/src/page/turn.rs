//! One turn of a game: what can be played, and who wins.

use serde_json::{Value, json};

use super::edit;
use super::request::{Failure, Request};
use crate::picture::panel::{Panel, Panels, kind, mobility};
use crate::position::{Move, Position};
use crate::questions::solve::{Answer, Solve};
use bouton_core::base::{Error, Limited, Player, Settings, abridged};
use bouton_core::diagram::MOST_COUNTERS;

/// The moves of a term that has more are typed, not listed.
const MOST_LISTED: usize = 2500;

/// The moves that are listed, and whether there are others.
pub fn listed(position: &Position, mover: Player) -> Limited<(Vec<Move>, bool)> {
    let (mut moves, mut more) = (Vec::new(), false);
    for (index, term) in position.terms.iter().enumerate() {
        let most = if term.heap().is_some() { MOST_COUNTERS } else { MOST_LISTED };
        if moves.len() > MOST_LISTED || term.mobility(mover) as usize > most && !term.is_board() {
            more = true;
        } else {
            moves.extend(position.moves_in(mover, index)?);
        }
    }
    Ok((moves, more))
}

pub fn look(request: Request) -> Result<Value, Failure> {
    let game = request.game()?;
    game.position().allow_play(request.misere())?;
    let (moves, more) = listed(game.position(), game.mover())?;
    let mut turn = Panels::new(game.position()).turn(game.mover(), &moves, more);
    if more {
        turn["example"] = game.stubborn_move()?.as_ref().map(|played| abridged(played.name(), 40)).into();
    }
    turn["tools"] = edit::tools(game.position());
    turn["valued"] =
        (!request.misere() && game.position().always_ends() && game.position().refuse_goal("value").is_ok())
            .into();
    Ok(turn)
}

pub fn verdict(answer: &Answer, mover: Player) -> Value {
    let verdict = answer.verdict(mover).expect("the mover was solved");
    let best = verdict.winning_move().or(verdict.drawing_move());
    let board = verdict.certificate().map(|held| [Panel::of(&answer.subject.terms, held.chart(true)).json()]);
    json!({ "winner": Player::or_draw(verdict.winner()), "best": best.map(Move::name), "board": board })
}

fn winning_moves(question: &Solve, mover: Player, settings: &Settings) -> Result<Vec<String>, Error> {
    let answer = question.clone().all_moves(true).run(settings)?;
    let moves = answer.verdict(mover).and_then(|verdict| verdict.winning_moves()).unwrap_or_default();
    Ok(moves.iter().map(|played| played.name().into()).collect())
}

pub fn winning(request: Request, settings: &Settings) -> Result<Value, Failure> {
    let (position, mover) = (request.position()?, request.first());
    Ok(winning_moves(&Solve::new(&position).first(mover).misere(request.misere()), mover, settings)?.into())
}

/// Who wins, the move that Bouton would make, and if they are soon found all the winning moves.
pub fn judge(request: Request, settings: &Settings) -> Result<Value, Failure> {
    let game = request.game()?;
    let (position, mover) = (game.position(), game.mover());
    let question = Solve::new(position).first(mover).misere(request.misere());
    let answer = question.run(settings)?;
    let winning = match answer.verdict(mover).and_then(|verdict| verdict.winner()) {
        None => None,
        Some(winner) if winner != mover => Some(Vec::new()),
        Some(_) => match winning_moves(&question, mover, &request.patient(settings)) {
            Err(Error::Unknown(_)) => None,
            found => Some(found?),
        },
    };
    let mut judged = verdict(&answer, mover);
    judged["choice"] = match &judged["best"] {
        Value::Null => game.stubborn_move()?.as_ref().map(Move::name).into(),
        best => best.clone(),
    };
    judged["kind"] = kind(mobility(position, mover), winning.as_ref().map(Vec::len)).into();
    judged["winning"] = json!(winning);
    Ok(judged)
}
