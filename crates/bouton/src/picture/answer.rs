//! The picture of an answer: the position, with the verdicts as its caption.

use itertools::Itertools;

use super::{Anchor, Colour, Format, Scene, Sketch, abridged, escape};
use crate::{Answer, Error, Move, Player};

const TEXT: f64 = 12.0;
const LINE: f64 = 17.0;

pub fn render(answer: &Answer, format: Format) -> Result<String, Error> {
    let sketch = Sketch::new(&answer.subject);
    if format == Format::Dot {
        let (label, table) = (dot_label(&caption(answer)), sketch.table());
        return Ok(format!("graph answer {{\n  {label}\n  position [shape=plain, label=<{table}>];\n}}\n"));
    }
    let (mut scene, top) = captioned(&caption(answer));
    sketch.draw(&mut scene, (Scene::MARGIN, top));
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
    let title = abridged(&answer.position, 64) + if answer.misere { ", misere play" } else { "" };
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
