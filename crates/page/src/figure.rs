//! A game as one playable file.

use bouton::{BadInput, Error, FindStrategy, Format, PackedSolver, Settings, View};
use serde_json::json;

use crate::arena::Solved;
use crate::replies::{Failure, Replied, Reply};
use crate::request::{self, Request};

pub fn answer(
    body: &[u8],
    settings: &Settings,
    solver: &dyn Fn() -> Result<Option<PackedSolver>, Error>,
) -> Replied {
    let request: Request = request::read(body)?;
    let solver = solver()?;
    let figure = match &request.arena {
        Some(text) => of_arena(text, &request, settings, solver.as_ref())?,
        None => of_position(&request, settings, solver.as_ref())?,
    };
    Ok(Reply::with_file(&(), figure.into()))
}

fn lacking_solver(reason: &str) -> Failure {
    BadInput::new(format!("{reason}, and this server has no solver to put in the figure"))
        .help(PackedSolver::ADVICE)
        .into()
}

fn of_position(
    request: &Request,
    settings: &Settings,
    solver: Option<&PackedSolver>,
) -> Result<String, Failure> {
    let position = request.position()?;
    let question = FindStrategy::new(&position, request.first()).misere(request.misere).smallest(true);
    if solver.is_none() && !question.is_small(settings)? {
        return Err(lacking_solver("the game is too large to make its table soon"));
    }
    Ok(question.solver(solver).run(settings)?.render(Format::Html, &View::new())?)
}

fn of_arena(
    text: &str,
    request: &Request,
    settings: &Settings,
    solver: Option<&PackedSolver>,
) -> Result<String, Failure> {
    // A mistake is found here, and not by the reader.
    Solved::new(text, request, settings)?.look()?;
    let solver = solver.ok_or_else(|| lacking_solver("the figure of an arena has no table"))?;
    let game = json!({ "arena": text, "win": request.win, "from": request.from, "first": request.first() });
    let title =
        if request.win.is_empty() { "arena".into() } else { format!("arena, won by {}", request.win) };
    Ok(solver.figure(&title, &game))
}
