//! The picture of an answer: the position, with the verdicts as its caption.

use bouton_core::base::{Error, Player, abridged};
use bouton_core::diagram::{Chart, Colour, Diagram};
use itertools::Itertools;

use super::Answer;
use crate::files::Format;
use crate::picture::{Anchor, Hexagons, Openings, Scene, Sketch, chart, escape};
use crate::position::Move;

const TEXT: f64 = 12.0;
const LINE: f64 = 17.0;

pub fn render(answer: &Answer, format: Format) -> Result<String, Error> {
    let charts = charts(answer, format != Format::Dot);
    if !charts.is_empty() {
        return side_by_side(&caption(answer), &charts, format);
    }
    match answer.subject.lone_diagram() {
        Some(Diagram::Chart(chart)) => {
            return side_by_side(&caption(answer), &[(String::new(), chart)], format);
        }
        Some(Diagram::Hexagons(grid, marks, rims)) => {
            return hexagons(answer, Hexagons { grid, marks: &marks, rims: &rims }, format);
        }
        _ => {}
    }
    let sketch = Sketch::new(&answer.subject);
    if format == Format::Dot {
        let label = dot_label(&caption(answer));
        let table = sketch.table();
        return Ok(format!("graph answer {{\n  {label}\n  position [shape=plain, label=<{table}>];\n}}\n"));
    }
    let (mut scene, top) = captioned(&caption(answer));
    sketch.draw(&mut scene, (Scene::MARGIN, top));
    scene.render(format)
}

fn hexagons(answer: &Answer, board: Hexagons, format: Format) -> Result<String, Error> {
    if format == Format::Dot {
        return Ok(board.dot(&dot_label(&caption(answer)), &openings(answer)));
    }
    let (mut scene, top) = captioned(&caption(answer));
    board.draw_openings(&mut scene, top, &openings(answer));
    scene.render(format)
}

/// The spots that some moves cover.
pub fn spots(moves: &[Move]) -> Vec<usize> {
    moves.iter().filter_map(Move::gesture).flat_map(|gesture| gesture.covers.clone()).collect()
}

/// For each starter who was asked about, the winning moves that are known.
fn openings(answer: &Answer) -> Vec<Openings> {
    let of = |starter: Player| {
        let verdict = answer.verdict(starter)?;
        let one = verdict.winning_move().map_or(&[][..], std::slice::from_ref);
        let title = match (verdict.winning_moves(), one) {
            (_, []) => "no winning move",
            (None, _) => "one winning move",
            (Some(_), _) => "all winning moves",
        };
        let heading = format!("{} starts: {title}", starter.name());
        Some(Openings { starter, heading, winning: spots(verdict.winning_moves().unwrap_or(one)) })
    };
    Player::BOTH.into_iter().filter_map(of).collect()
}

/// For a game on a graph, a chart of each starter's winning moves or of each certificate, with its heading.
fn charts(answer: &Answer, placed: bool) -> Vec<(String, Chart<'_>)> {
    if let Some((goal, state)) = answer.subject.goal() {
        let chart = |openings: Openings| Some((openings.heading, goal.chart(state, &openings.winning)?));
        if let Some(charts) = openings(answer).into_iter().map(chart).collect() {
            return charts;
        }
    }
    let held = Player::BOTH
        .into_iter()
        .filter_map(|starter| Some((starter, answer.verdict(starter)?.certificate()?)));
    let held = held.take(if answer.subject.is_impartial() { 1 } else { 2 }).collect_vec();
    let heading =
        |starter: Player| if held.len() > 1 { format!("{} starts", starter.name()) } else { String::new() };
    held.iter().filter_map(|&(starter, held)| Some((heading(starter), held.chart(placed)?))).collect()
}

fn side_by_side(caption: &[String], charts: &[(String, Chart)], format: Format) -> Result<String, Error> {
    if format == Format::Dot {
        let cluster = |(index, (heading, chart)): (usize, &(String, Chart))| {
            let key = chart::dot_key(chart);
            let statements = chart::dot(chart, ["", "again_"][index]);
            format!(
                "  subgraph cluster_{index} {{\n    label=<{heading} {key}>; color=white;\n{statements}  }}\n"
            )
        };
        return Ok(format!(
            "graph answer {{\n  {}\n  rankdir=LR;\n  node [shape=circle, width=0.3, margin=0.02, fontname=monospace, \
             fontsize=10];\n{}}}\n",
            dot_label(caption),
            charts.iter().enumerate().map(cluster).format("")
        ));
    }
    let ((mut scene, top), mut left) = (captioned(caption), Scene::MARGIN);
    for (heading, chart) in charts {
        if !heading.is_empty() {
            scene.text((left, top), Anchor::Start, TEXT, Colour::INK, heading);
        }
        left += chart::draw(chart, &mut scene, (left, top))?.max(Scene::text_width(heading, TEXT))
            + 2.0 * Scene::MARGIN;
    }
    scene.render(format)
}

/// The position, and a line for each verdict.
fn caption(answer: &Answer) -> Vec<String> {
    let verdict = |starter: Player| {
        let verdict = answer.verdict(starter)?;
        let moves = match verdict.winning_moves() {
            Some(all) => all.iter().map(Move::name).join(", "),
            None => verdict.winning_move().map_or("", Move::name).into(),
        };
        let how = if moves.is_empty() { moves } else { format!(" by {}", abridged(&moves, 48)) };
        let result = verdict.winner().map_or("it is a draw".into(), |it| format!("{} wins{how}", it.name()));
        Some(format!("If {} starts, {result}.", starter.name()))
    };
    let title =
        abridged(&format!("{:#}", answer.subject), 64) + if answer.misere { ", misere play" } else { "" };
    let unchecked = answer.proof().is_none().then(|| "Not checked.".into());
    [title].into_iter().chain(Player::BOTH.into_iter().filter_map(verdict)).chain(unchecked).collect()
}

/// A scene that opens with these lines, and the height from which it is still blank.
fn captioned(lines: &[String]) -> (Scene, f64) {
    let mut scene = Scene::new(lines.join(" "));
    let mut top = Scene::MARGIN;
    for (index, line) in lines.iter().enumerate() {
        let colour = if index == 0 { Colour::GREY } else { Colour::INK };
        scene.text((Scene::MARGIN, top + TEXT / 2.0), Anchor::Start, TEXT, colour, line);
        top += LINE;
    }
    (scene, top + Scene::MARGIN)
}

/// The statement of DOT that puts these lines above a graph.
fn dot_label(lines: &[String]) -> String {
    let lines = lines.iter().map(|line| escape::dot(line)).join("<br/>");
    format!("graph [label=<{lines}>, labelloc=t, fontname=monospace, fontsize=12];")
}
