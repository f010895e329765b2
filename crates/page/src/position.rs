//! The questions about a position.

use bouton::panel::TurnKind;
use bouton::{
    Answer, BadInput, Error, Evaluate, EvaluateLoopy, Expression, FindStrategy, Format, Move, Player,
    Settings, Solve, abridged,
};

use crate::misere;
use crate::replies::{
    Edited, Failure, Field, Judgement, Replied, Reply, Shown, Solution, StrategySize, Value, Verdict,
};
use crate::request::Request;

pub fn answer(route: &str, request: &Request, settings: &Settings) -> Replied {
    match route {
        "look" => Ok(Reply::of(&look(request)?)),
        "judge" => judge(request, settings),
        "winning" => winning(request, &request.patient(settings)),
        "edit" => edit(request),
        "solve" => solve(request, settings),
        "value" => value(request, &request.patient(settings)),
        "misere" => misere::value(request, &request.patient(settings)),
        "quotient" => misere::quotient(request, &request.patient(settings)),
        "count" => count(request, &request.patient(settings)),
        _ => Err(BadInput::new("there is no such question").into()),
    }
}

pub fn look(request: &Request) -> Result<Shown, Failure> {
    let game = request.game()?;
    let turn = game.panels()?;
    let example = if turn.more { game.stubborn_move()? } else { None };
    let tools = game.position().tools().take(turn.board.len()).collect();
    Ok(Shown {
        example: example.map(|played| abridged(played.name(), 40)),
        impartial: game.position().has_misere_value(),
        valued: !game.is_misere() && (game.position().has_value() || game.position().is_loopy()),
        misere: game.is_misere(),
        goal: game.position().has_goal(),
        endless: !game.position().always_ends(),
        ..Shown::new(turn, tools)
    })
}

fn verdict(answer: &Answer, mover: Player) -> Verdict {
    let verdict = answer.verdict(mover).expect("the mover was solved");
    let best = verdict.winning_move().or(verdict.drawing_move());
    Verdict {
        winner: Player::or_draw(verdict.winner()),
        best: best.map(|played| played.name().into()),
        board: answer.panel(mover).map(|panel| [panel]),
    }
}

/// The mover's winning moves or, in a draw, her drawing ones.
fn best_moves(question: Solve, mover: Player, settings: &Settings) -> Result<Vec<String>, Error> {
    let answer = question.all_moves(true).run(settings)?;
    let verdict = answer.verdict(mover).expect("the mover was solved");
    let moves: Vec<&Move> = match verdict.winner() {
        Some(_) => verdict.winning_moves().unwrap_or_default().iter().collect(),
        None => verdict.drawing_moves().unwrap_or_default(),
    };
    Ok(moves.iter().map(|played| played.name().into()).collect())
}

fn winning(request: &Request, settings: &Settings) -> Replied {
    let position = request.position()?;
    let question = Solve::new(&position).first(request.first()).misere(request.misere);
    Ok(Reply::of(&best_moves(question, request.first(), settings)?))
}

/// Who wins, the move that Bouton would make, and if they are soon found all the best moves.
fn judge(request: &Request, settings: &Settings) -> Replied {
    let mut game = request.game()?;
    let mover = game.mover();
    let question = Solve::new(game.position()).first(mover).misere(request.misere);
    let answer = question.run(settings)?;
    let winner = answer.verdict(mover).and_then(|verdict| verdict.winner());
    let winning = match winner {
        Some(winner) if winner != mover => Some(Vec::new()),
        _ => match best_moves(question, mover, &request.patient(settings)) {
            Err(Error::Unknown(_)) => None,
            found => Some(found?),
        },
    };
    let mut verdict = verdict(&answer, mover);
    if winner == Some(mover) && !game.position().always_ends() {
        // Moves that each keep the win may go round for ever. Those of the advice do not.
        verdict.best = game.advice(settings)?.winning_move().map(|played| played.name().into());
    }
    let choice = match &verdict.best {
        None => game.stubborn_move()?.map(|played| played.name().into()),
        best => best.clone(),
    };
    let kind = TurnKind::of(game.position().count_moves(mover), winning.as_ref().map(Vec::len));
    Ok(Reply::of(&Judgement { verdict, choice, kind, winning }))
}

fn edit(request: &Request) -> Replied {
    let edited = request.rules().edit(&request.position()?, request.panel, request.edit()?);
    Ok(Reply::of(&Edited::Position(edited.map_err(|error| Field::Position.blame(error))?)))
}

fn solve(request: &Request, settings: &Settings) -> Replied {
    let answer = Solve::new(&request.position()?).misere(request.misere).run(settings)?;
    let mut facts = Vec::new();
    if let Some(routes) = answer.routes() {
        facts.push(format!("Routes between the ends that share no open point: {routes}."));
    }
    if !answer.unchecked_operations().is_empty() {
        let names = answer.unchecked_operations().join(", ");
        facts
            .push(format!("Not checked: the result of {names}, which was computed and then taken as given."));
    }
    let solution = Solution {
        outcome: answer.outcome(),
        left: verdict(&answer, Player::Left),
        right: verdict(&answer, Player::Right),
        facts,
        proof: answer.proof(),
        seconds: answer.time().as_secs_f64(),
    };
    Ok(solution.reply())
}

fn value(request: &Request, settings: &Settings) -> Replied {
    let expression = Expression::from(&request.position()?);
    if expression.is_loopy() {
        let value = abridged(&EvaluateLoopy::new(&expression).run(settings)?.to_string(), 2000);
        return Ok(Reply::of(&Value { value, mean: None, temperature: None, thermograph: None }));
    }
    let value = Evaluate::new(&expression).run(settings)?;
    Ok(Reply::of(&Value {
        value: abridged(&value.to_string(), 2000),
        mean: value.mean(),
        temperature: value.temperature(),
        thermograph: value.thermograph(Format::Svg).ok(),
    }))
}

fn count(request: &Request, settings: &Settings) -> Replied {
    let position = request.position()?;
    let question = FindStrategy::new(&position, request.first()).misere(request.misere).smallest(true);
    let found = question.run(settings)?;
    Ok(Reply::of(&StrategySize { nodes: format!("{:#}", found.tree()?.nodes()), rows: found.rows()? }))
}
