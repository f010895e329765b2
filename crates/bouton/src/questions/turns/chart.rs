//! The census as bars of shares: one for each move number, or for each position.

use itertools::Itertools;

use super::{Kind, Tally, Turns};
use crate::picture::{Anchor, Layer, Scene, Style};
use bouton_core::base::{Count, abridged};
use bouton_core::diagram::{Colour, Point};

/// A kind with its name, its colour and the colour of text on it.
type Key = (Kind, &'static str, Colour, Colour);

/// They darken towards the deciding turns, so that the chart can be printed in grey.
const KINDS: &[Key] = &[
    (Kind::None, "no move", Colour(0xeeeeee), Colour::INK),
    (Kind::Forced, "forced", Colour(0xbdbdbd), Colour::INK),
    (Kind::AllWinning, "settled: all win", Colour(0x9ad0f0), Colour::INK),
    (Kind::AllLosing, "settled: all lose", Colour(0x3f8fc4), Colour::PAPER),
    (Kind::WinAtStake, "deciding", Colour(0xa63603), Colour::PAPER),
];

const KINDS_WITH_DRAWS: &[Key] = &[
    KINDS[0],
    KINDS[1],
    KINDS[2],
    (Kind::AllDrawing, "settled: all draw", Colour(0x5fbfa0), Colour::INK),
    KINDS[3],
    (Kind::DrawAtStake, "deciding: draw at stake", Colour(0xd9731a), Colour::PAPER),
    (Kind::WinAtStake, "deciding: win at stake", KINDS[4].2, Colour::PAPER),
];

const MISERE: &str = ", misere play";
const WIDTH: f64 = 520.0;
const BAR: f64 = 20.0;
const PITCH: f64 = 24.0;
const KEY_PITCH: f64 = 16.0;
const TEXT: f64 = 11.0;

pub(super) fn draw(censuses: &[Turns]) -> Scene {
    let kinds = if censuses.iter().any(Turns::can_draw) { KINDS_WITH_DRAWS } else { KINDS };
    let play = if censuses.iter().all(|census| census.answer.misere) { MISERE } else { "" };
    let name = |census: &Turns| {
        let own_play = if census.answer.misere && play.is_empty() { MISERE } else { "" };
        abridged(&format!("{:#}", census.answer.subject), 48) + own_play
    };
    let (title, heading, bars): (_, _, Vec<(String, Tally)>) = match censuses {
        [one] => {
            let by_move = one.by_move().iter().zip(1..).map(|(tally, number)| (number.to_string(), *tally));
            let bars = by_move.chain([("all".into(), one.total())]).collect();
            (format!("The turns of {}{play}", name(one)), "move", bars)
        }
        _ => (
            format!("Turns compared{play}"),
            "position",
            censuses.iter().map(|one| (name(one), one.total())).collect(),
        ),
    };
    let widest = |texts: &mut dyn Iterator<Item = &str>| {
        texts.map(|text| Scene::text_width(text, TEXT)).fold(0.0, f64::max)
    };
    let totals = bars.iter().map(|(_, tally)| format!("{:#}", Count::from(tally.turns()))).collect_vec();
    let left = Scene::MARGIN + widest(&mut bars.iter().map(|(label, _)| &**label).chain([heading])) + 8.0;
    let right = left + WIDTH + 10.0 + widest(&mut totals.iter().map(|total| &**total).chain(["turns"]));

    let mut scene = Scene::new(&title);
    scene.caption(20.0, 14.0, Colour::INK, &title);
    let mut x = left;
    let mut y = 46.0;
    // The headings share a line with the last row of the key.
    let (upper, lower) = kinds.split_at(KINDS.len());
    let headings = if lower.is_empty() { y } else { y + KEY_PITCH };
    scene.text((left - 8.0, headings), Anchor::End, TEXT, Colour::GREY, heading);
    scene.text((right, headings), Anchor::End, TEXT, Colour::GREY, "turns");
    for (index, &(_, name, colour, _)) in kinds.iter().enumerate() {
        if index == upper.len() {
            x = left;
            y += KEY_PITCH;
        }
        scene.within(Layer::Key, |scene| {
            scene.rectangle((x, y - 5.0), (10.0, 10.0), 0.0, Style::stroke(Colour::GREY, 0.5).filled(colour));
            scene.text((x + 14.0, y), Anchor::Start, 10.0, Colour::INK, name);
        });
        x += Scene::text_width(name, 10.0) + 32.0;
    }
    for ((label, tally), total) in bars.iter().zip(&totals) {
        y += PITCH + if label == "all" { 8.0 } else { 0.0 };
        scene.text((left - 8.0, y), Anchor::End, TEXT, Colour::INK, label);
        scene.text((right, y), Anchor::End, TEXT, Colour::INK, total);
        bar(&mut scene, (left, y), tally, kinds);
    }
    y += BAR / 2.0 + 6.0;
    scene.line(&[(left, y), (left + WIDTH, y)], Style::stroke(Colour::GREY, 1.0));
    for quarter in 0..=4 {
        let x = left + WIDTH * f64::from(quarter) / 4.0;
        scene.line(&[(x, y), (x, y + 4.0)], Style::stroke(Colour::GREY, 1.0));
        scene.text((x, y + 13.0), Anchor::Middle, 10.0, Colour::GREY, &format!("{}%", 25 * quarter));
    }
    scene
}

/// One bar, with each count inside its part where it fits.
fn bar(scene: &mut Scene, (mut x, y): Point, tally: &Tally, kinds: &[Key]) {
    for &(kind, _, colour, ink) in kinds {
        let count = tally.counts[kind as usize];
        if count == 0 {
            continue;
        }
        let width = WIDTH * count as f64 / tally.turns() as f64;
        let text = format!("{:#}", Count::from(count));
        scene.rectangle((x, y - BAR / 2.0), (width, BAR), 0.0, Style::fill(colour));
        if Scene::text_width(&text, 10.0) + 4.0 <= width {
            scene.text((x + width / 2.0, y), Anchor::Middle, 10.0, ink, &text);
        }
        x += width;
    }
}
