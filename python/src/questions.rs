//! One function for each question that the library answers. Positions arrive in the notation of the manual.

use std::path::PathBuf;

use bouton::{
    AnyValue, Attempt, Compare, ComparedTurns, CountMemory, CountPointGames, CountTurns, Error, Evaluate,
    EvaluateLoopy, FindFamily, FindSequence, FindStrategy, HeapRule, Inspect, PackedSolver, Player, Sequence,
    Solve, TestCase, WythoffTable,
};
use pyo3::prelude::*;
use serde_json::json;

use crate::cluster::part_time;
use crate::errors::{BadInput, Raise, unknown};
use crate::found::Found;
use crate::notation::Notation;
use crate::work::Work;

pub fn player(name: &str) -> PyResult<Player> {
    let named =
        [Player::Left, Player::Right].into_iter().find(|it| name.eq_ignore_ascii_case(&it.to_string()));
    named.ok_or_else(|| BadInput::new_err(format!("a player is \"left\" or \"right\", not {name:?}")))
}

pub fn or_draw(winner: Option<Player>) -> String {
    Player::or_draw(winner).into()
}

#[pyfunction]
#[pyo3(signature = (work, position, first, misere, all_moves, parts=None))]
pub fn solve(
    py: Python,
    work: &Work,
    position: Notation,
    first: Option<&str>,
    misere: bool,
    all_moves: bool,
    parts: Option<(Option<PathBuf>, f64)>,
) -> PyResult<Found> {
    let first = first.map(player).transpose()?;
    let job = || {
        let position = position.position()?;
        let mut question = Solve::new(&position).first(first).misere(misere).all_moves(all_moves);
        if let Some((checkpoint, seconds)) = parts {
            question = checkpoint.into_iter().fold(question.part_time(part_time(seconds)), Solve::checkpoint);
        }
        match &work.batch {
            Some(batch) => batch.solve(&question).map(|answer| Attempt::Complete(answer.into())),
            None => question.try_run(&work.settings),
        }
    };
    match work.run(py, job)?.or_raise()? {
        Attempt::Complete(answer) => Found::of(py, *answer),
        Attempt::Partial(partial) => {
            let error = unknown(partial.limit());
            let fields = py.import("json")?.call_method1("loads", (partial.to_json(),))?;
            error.value(py).setattr("partial", fields)?;
            Err(error)
        }
    }
}

#[pyfunction]
#[pyo3(signature = (work, expression, *, details=false, explain=false, options=false))]
pub fn evaluate(
    py: Python,
    work: &Work,
    expression: Notation,
    details: bool,
    explain: bool,
    options: bool,
) -> PyResult<Found> {
    let job = || {
        let expression = expression.expression()?;
        let question = Evaluate::new(&expression).details(details).explain(explain);
        match &work.batch {
            Some(batch) => batch.evaluate_any(&question),
            None if expression.is_loopy() => {
                Ok(AnyValue::Loopy(EvaluateLoopy::new(&expression).run(&work.settings)?.into()))
            }
            None => Ok(AnyValue::Short(question.run(&work.settings)?.into())),
        }
    };
    let value = match work.run(py, job)?.or_raise()? {
        AnyValue::Short(value) => *value,
        AnyValue::Loopy(_) if explain => return Err(BadInput::new_err("a loopy value has no explanation")),
        AnyValue::Loopy(value) if options => {
            let sides = value.options(Player::Left).zip(value.options(Player::Right));
            let sides = sides.ok_or_else(|| BadInput::new_err("only a stopper has canonical options"))?;
            return Ok(Found::of(py, *value)?.with_field("options", json!(sides)));
        }
        AnyValue::Loopy(value) => {
            let is_short = value.is_short();
            return Ok(Found::of(py, *value)?.with_field("is_short", json!(is_short)));
        }
    };
    if !options {
        return Found::of(py, value);
    }
    let options = [value.options(Player::Left).or_raise()?, value.options(Player::Right).or_raise()?];
    Ok(Found::of(py, value)?.with_field("options", json!(options)))
}

#[pyfunction]
pub fn inspect(py: Python, work: &Work, expression: Notation) -> PyResult<Found> {
    Found::of(py, work.run(py, || Inspect::new(&expression.expression()?).run(&work.settings))?.or_raise()?)
}

#[pyfunction]
pub fn compare(py: Python, work: &Work, g: Notation, h: Notation) -> PyResult<Found> {
    let comparison =
        work.run(py, || Compare::new(&g.expression()?, &h.expression()?).run(&work.settings))?.or_raise()?;
    Found::of(py, comparison)
}

#[pyfunction]
pub fn strategy(
    py: Python,
    work: &Work,
    position: Notation,
    first: &str,
    misere: bool,
    smallest: bool,
    site: Option<std::path::PathBuf>,
) -> PyResult<Found> {
    let first = player(first)?;
    let job = || {
        let solver = site.as_ref().map(PackedSolver::open).transpose()?;
        let position = position.position()?;
        let question = FindStrategy::new(&position, first).misere(misere).smallest(smallest);
        question.solver(solver.as_ref()).run(&work.settings)
    };
    Found::of(py, work.run(py, job)?.or_raise()?)
}

/// One census, or several side by side.
#[pyfunction]
pub fn turns(py: Python, work: &Work, positions: Vec<Notation>, misere: bool) -> PyResult<Found> {
    let count =
        |position: &Notation| CountTurns::new(&position.position()?).misere(misere).run(&work.settings);
    let censuses = work.run(py, || positions.iter().map(count).collect::<Result<_, Error>>())?.or_raise()?;
    Found::of(py, ComparedTurns(censuses))
}

#[pyfunction]
pub fn sequence(py: Python, work: &Work, rule: &str, to: u64, summary: bool) -> PyResult<Found> {
    if rule.trim().eq_ignore_ascii_case("wythoff") {
        let table = work.run(py, || WythoffTable::find(to, &work.settings))?.or_raise()?;
        return Found::of(py, table.summary(summary));
    }
    let job = || {
        let rule = rule.parse()?;
        let question = FindSequence::new(&rule, to).summary(summary);
        work.batch.as_ref().map_or_else(|| question.run(&work.settings), |batch| batch.sequence(&question))
    };
    Found::of(py, work.run(py, job)?.or_raise()?)
}

#[pyfunction]
pub fn is_family(text: &str) -> bool {
    FindFamily::takes(text)
}

#[pyfunction]
pub fn family(
    py: Python,
    work: &Work,
    position: Notation,
    range: (Option<u64>, Option<u64>),
    values: bool,
    misere: bool,
    each: Option<f64>,
) -> PyResult<Found> {
    let read = |text: &str| position.read(text);
    let question = FindFamily::new(position.text())
        .reader(&read)
        .from(range.0)
        .to(range.1)
        .values(values)
        .misere(misere);
    let question = each.map(part_time).into_iter().fold(question, FindFamily::each);
    Found::of(py, work.run(py, || question.run(&work.settings))?.or_raise()?)
}

#[pyfunction]
pub fn sequence_of_graph(py: Python, work: &Work, name: &str, heaps: &str) -> PyResult<Found> {
    Found::of(py, work.run(py, || Sequence::of_game_graph(name, heaps, &work.settings))?.or_raise()?)
}

/// The rules that a pattern such as `0.7?` stands for.
#[pyfunction]
pub fn sweep(pattern: &str) -> PyResult<Vec<String>> {
    Ok(HeapRule::sweep(pattern).or_raise()?.iter().map(HeapRule::to_string).collect())
}

#[pyfunction]
pub fn census_point(py: Python, work: &Work, points: u32, max_degree: Option<u32>) -> PyResult<Found> {
    let job = || CountPointGames::new(points)?.max_degree(max_degree).run(&work.settings);
    Found::of(py, work.run(py, job)?.or_raise()?)
}

#[pyfunction]
pub fn census_memory(py: Python, work: &Work, positions: u32, targets: u32) -> PyResult<Found> {
    let census = work.run(py, || CountMemory::new(positions, targets)?.run(&work.settings))?.or_raise()?;
    Found::of(py, census)
}

/// Runs the cases of a test file of MCGS.
#[pyfunction]
pub fn test_file(py: Python, work: &Work, path: PathBuf) -> PyResult<Vec<Found>> {
    let batch = work.batch.as_ref().expect("the caller asks for a batch");
    let run = |case: &TestCase| {
        let position = case.position();
        let ran = position.is_ok().then(|| work.run(py, || case.run(batch))).transpose()?;
        let (result, detail, proof) = match &ran {
            None => ("skipped", format!("Bouton lacks {}", position.as_ref().err().unwrap_or(&"")), None),
            Some(Ok(ran)) => {
                let result = ran.passed().map_or("solved", |passed| if passed { "passed" } else { "failed" });
                (result, ran.found().into(), ran.proof())
            }
            Some(Err(error @ (Error::Unknown(_) | Error::Uncovered(_)))) => {
                ("unknown", error.to_string(), None)
            }
            Some(Err(error @ Error::Rejected(_))) => ("rejected", error.to_string(), None),
            Some(Err(error)) => ("error", error.to_string(), None),
        };
        let position = position.ok().map(|position| position.to_string());
        let fields = json!({
            "line": case.line(), "command": case.command(), "position": position, "result": result, "detail": detail,
        });
        Found::new(py, fields.to_string(), proof)
    };
    py.detach(|| TestCase::read(path)).or_raise()?.iter().map(run).collect()
}
