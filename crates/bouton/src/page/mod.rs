//! What the page of `bouton serve` asks, and the playable figure. None of it is a public interface: the requests and
//! replies change together with the files in `web/`, where `types.js` describes them.
//!
//! The page knows no game. It gets each summand as a panel of spots with marks on them, and each move with the spots
//! that one clicks to make it.

mod arena;
mod edit;
mod request;
mod turn;

use std::time::Duration;

use serde_json::{Value, json};

use crate::files::Format;
use crate::position::Expression;
use crate::proof::Proof;
use crate::questions::solve::Solve;
pub use crate::questions::strategy::SHARED_FILES;
use crate::questions::strategy::{FindStrategy, View};
use crate::questions::values::Evaluate;
use bouton_core::base::{BadInput, Error, Player, Settings};
use request::{Failure, Request};

/// One JSON object, and perhaps a file to go with it.
pub struct Reply {
    /// It holds `result`, `error` or `unknown`.
    pub json: Value,
    /// A proof or a figure.
    pub file: Vec<u8>,
}

type Replied = Result<(Value, Vec<u8>), Failure>;

/// Answers one request. It reads no file, whatever the request names.
pub fn reply(route: &str, body: &[u8], settings: &Settings) -> Reply {
    match answer(route, body, settings) {
        Ok((result, file)) => Reply { json: json!({ "result": result }), file },
        Err(failure) => Reply { json: failure.json(), file: Vec::new() },
    }
}

fn answer(route: &str, body: &[u8], settings: &Settings) -> Replied {
    match route {
        "check" => return Ok(bare(check(body))),
        "show" => return show(body),
        _ => {}
    }
    let fields = serde_json::from_slice(body).map_err(|error| BadInput::new(format!("no JSON: {error}")))?;
    let request = Request(&fields);
    if route != "gallery" {
        return about(route, request, settings);
    }
    Ok(bare(request.list().map(|game| Ok(about("look", game, settings)?.0)).collect::<Result<_, Failure>>()?))
}

fn bare(result: Value) -> (Value, Vec<u8>) {
    (result, Vec::new())
}

/// A question about one game.
fn about(route: &str, request: Request, settings: &Settings) -> Replied {
    match route {
        _ if request.0["arena"].is_string() => arena::answer(route, request, settings),
        "look" => turn::look(request).map(bare),
        "judge" => turn::judge(request, settings).map(bare),
        "winning" => turn::winning(request, &request.patient(settings)).map(bare),
        "edit" => edit::edit(request).map(|position| bare(json!({ "position": position }))),
        "solve" => solve(request, settings),
        "value" => value(request, &request.patient(settings)).map(bare),
        "count" => Ok(bare(strategy(request, &request.patient(settings), |found| {
            Ok(json!({ "nodes": format!("{:#}", found.tree()?.nodes()), "rows": found.rows()? }))
        })?)),
        "figure" => {
            let text = strategy(request, settings, |found| found.render(Format::Html, &View::new()))?;
            Ok((Value::Null, text.into()))
        }
        _ => Err(BadInput::new("there is no such question").into()),
    }
}

fn solve(request: Request, settings: &Settings) -> Replied {
    let position = request.position()?;
    let answer = Solve::new(&position).misere(request.misere()).run(settings)?;
    let verdict = |starter| turn::verdict(&answer, starter);
    let outcome = answer.outcome().map(|outcome| outcome.to_string());
    let mut facts = Vec::new();
    if let Some(routes) = answer.routes() {
        facts.push(format!("Routes between the ends that share no open point: {routes}."));
    }
    if !answer.unchecked_operations().is_empty() {
        let names = answer.unchecked_operations().join(", ");
        facts
            .push(format!("Not checked: the result of {names}, which was computed and then taken as given."));
    }
    let result = json!({ "outcome": outcome, "facts": facts, "left": verdict(Player::Left), "right": verdict(Player::Right) });
    Ok(proved(result, answer.proof(), answer.time()))
}

fn proved(mut result: Value, proof: Option<&Proof>, time: Duration) -> (Value, Vec<u8>) {
    (result["proof"], result["seconds"]) = (json!(proof), time.as_secs_f64().into());
    (result, proof.map(|proof| proof.bytes().into()).unwrap_or_default())
}

fn value(request: Request, settings: &Settings) -> Result<Value, Failure> {
    let value = Evaluate::new(&Expression::from(&request.position()?)).run(settings)?;
    Ok(json!({
        "value": bouton_core::base::abridged(&value.to_string(), 2000),
        "mean": value.mean(),
        "temperature": value.temperature(),
        "thermograph": value.thermograph(Format::Svg).ok(),
    }))
}

fn strategy<T>(
    request: Request,
    settings: &Settings,
    then: impl FnOnce(&crate::questions::strategy::Strategy) -> Result<T, Error>,
) -> Result<T, Failure> {
    let position = request.position()?;
    let question = FindStrategy::new(&position, request.first()).misere(request.misere()).smallest(true);
    Ok(then(&question.run(settings)?)?)
}

fn check(proof: &[u8]) -> Value {
    let json = bouton_check::check(proof).map_or_else(|error| error.to_json(), |report| report.to_json());
    serde_json::from_str(&json).expect("the checker writes JSON")
}

fn show(proof: &[u8]) -> Replied {
    let mut text = Vec::new();
    bouton_check::show(proof, &mut text).map_err(|error| BadInput::new(error.to_string()))?;
    Ok((Value::Null, text))
}
