//! The picture of an answer: the position, with the verdicts as its caption.

use itertools::Itertools;

use super::{Anchor, Chart, Colour, Format, Scene, Sketch, abridged, escape};
use crate::point::PointPosition;
use crate::position::Term;
use crate::{Answer, Error, Move, Player, Position};

const TEXT: f64 = 12.0;
const LINE: f64 = 17.0;

pub fn render(answer: &Answer, format: Format) -> Result<String, Error> {
    let charts = charts(answer, format != Format::Dot);
    if !charts.is_empty() {
        return side_by_side(&caption(answer), &charts, format);
    }
    if let Some(board) = PointPosition::of(&answer.subject.terms).filter(PointPosition::is_hex) {
        return board.render(answer, format);
    }
    let sketch = Sketch::new(&answer.subject);
    if format == Format::Dot {
        let (label, table) = (dot_label(&caption(answer)), sketch.table());
        return Ok(format!("graph answer {{\n  {label}\n  position [shape=plain, label=<{table}>];\n}}\n"));
    }
    let (mut scene, top) = captioned(&caption(answer));
    sketch.draw(&mut scene, (Scene::MARGIN, top));
    scene.render(format)
}

impl Position {
    /// A picture of the position, as the text of a file: SVG, a TikZ picture or a TeX document.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        let (mut scene, corner) =
            (Scene::new(abridged(&self.to_string(), 64)), (Scene::MARGIN, Scene::MARGIN));
        if let [Term::General { rules, state, negated: false }] = &self.terms[..]
            && let Some(chart) = rules.chart(state, None, true)
        {
            chart.draw(&mut scene, corner)?;
        } else if let Some(board) = PointPosition::of(&self.terms).filter(PointPosition::is_hex) {
            board.sketch(&mut scene, corner);
        } else {
            Sketch::new(self).draw(&mut scene, corner);
        }
        scene.render(format)
    }
}

/// For a game on a graph, a chart for each certificate, with a heading if there are two.
fn charts(answer: &Answer, placed: bool) -> Vec<(String, Chart<'_>)> {
    if let Some(game) = PointPosition::of(&answer.subject.terms) {
        return game.charts(answer).unwrap_or_default();
    }
    let [Term::General { rules, state, .. }] = &answer.subject.terms[..] else { return Vec::new() };
    let held = Player::BOTH
        .into_iter()
        .filter_map(|starter| Some((starter, answer.verdict(starter)?.certificate()?)));
    let held = held.take(if rules.is_impartial() { 1 } else { 2 }).collect_vec();
    if held.is_empty() {
        return rules.chart(state, None, placed).map(|chart| (String::new(), chart)).into_iter().collect();
    }
    let heading =
        |starter: Player| if held.len() > 1 { format!("{} starts", starter.name()) } else { String::new() };
    held.iter().filter_map(|&(starter, held)| Some((heading(starter), held.chart(placed)?))).collect()
}

fn side_by_side(caption: &[String], charts: &[(String, Chart)], format: Format) -> Result<String, Error> {
    if format == Format::Dot {
        let cluster = |(index, (heading, chart)): (usize, &(String, Chart))| {
            let (key, statements) = (chart.dot_key(), chart.dot(["", "again_"][index]));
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
        left +=
            chart.draw(&mut scene, (left, top))?.max(Scene::text_width(heading, TEXT)) + 2.0 * Scene::MARGIN;
    }
    scene.render(format)
}

/// The position, and a line for each verdict.
pub fn caption(answer: &Answer) -> Vec<String> {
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
pub fn captioned(lines: &[String]) -> (Scene, f64) {
    let (mut scene, mut top) = (Scene::new(lines.join(" ")), Scene::MARGIN);
    for (index, line) in lines.iter().enumerate() {
        let colour = if index == 0 { Colour::GREY } else { Colour::INK };
        scene.text((Scene::MARGIN, top + TEXT / 2.0), Anchor::Start, TEXT, colour, line);
        top += LINE;
    }
    (scene, top + Scene::MARGIN)
}

/// The statement of DOT that puts these lines above a graph.
pub fn dot_label(lines: &[String]) -> String {
    let lines = lines.iter().map(|line| escape::dot(line)).join("<br/>");
    format!("graph [label=<{lines}>, labelloc=t, fontname=monospace, fontsize=12];")
}
