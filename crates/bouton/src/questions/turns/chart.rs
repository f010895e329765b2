//! The census as bars of shares: one for each move number, or for each position.

use itertools::Itertools;

use super::{Tally, Turns};
use crate::picture::{Anchor, Scene, Style};
use bouton_core::base::{Count, abridged};
use bouton_core::diagram::Colour;

/// Each kind with its colour and the colour of text on it. They darken towards the deciding turns, so that
/// the chart can be printed in grey.
const KINDS: [(&str, Colour, Colour); 5] = [
    ("no move", Colour(0xeeeeee), Colour::INK),
    ("forced", Colour(0xbdbdbd), Colour::INK),
    ("settled: all win", Colour(0x9ad0f0), Colour::INK),
    ("settled: all lose", Colour(0x3f8fc4), Colour::PAPER),
    ("deciding", Colour(0xa63603), Colour::PAPER),
];

const WIDTH: f64 = 520.0;
const BAR: f64 = 20.0;
const PITCH: f64 = 24.0;
const TEXT: f64 = 11.0;

pub(super) fn draw(censuses: &[Turns]) -> Scene {
    let play = if censuses.iter().any(|census| census.answer.misere) { ", misere play" } else { "" };
    let name = |census: &Turns| abridged(&format!("{:#}", census.answer.subject), 48);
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
    scene.text((Scene::MARGIN, 20.0), Anchor::Start, 14.0, Colour::INK, &title);
    let mut x = left;
    let mut y = 46.0;
    scene.text((left - 8.0, y), Anchor::End, TEXT, Colour::GREY, heading);
    scene.text((right, y), Anchor::End, TEXT, Colour::GREY, "turns");
    for (name, colour, _) in KINDS {
        scene.rectangle((x, y - 5.0), (10.0, 10.0), 0.0, Style::stroke(Colour::GREY, 0.5).filled(colour));
        scene.text((x + 14.0, y), Anchor::Start, 10.0, Colour::INK, name);
        x += Scene::text_width(name, 10.0) + 32.0;
    }
    for ((label, tally), total) in bars.iter().zip(&totals) {
        y += PITCH + if label == "all" { 8.0 } else { 0.0 };
        scene.text((left - 8.0, y), Anchor::End, TEXT, Colour::INK, label);
        scene.text((right, y), Anchor::End, TEXT, Colour::INK, total);
        bar(&mut scene, left, y, tally);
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
fn bar(scene: &mut Scene, mut x: f64, y: f64, tally: &Tally) {
    for (&count, (_, colour, ink)) in tally.0.iter().zip(KINDS).filter(|(count, _)| **count > 0) {
        let width = WIDTH * count as f64 / tally.turns() as f64;
        let text = format!("{:#}", Count::from(count));
        scene.rectangle((x, y - BAR / 2.0), (width, BAR), 0.0, Style::fill(colour));
        if Scene::text_width(&text, 10.0) + 4.0 <= width {
            scene.text((x + width / 2.0, y), Anchor::Middle, 10.0, ink, &text);
        }
        x += width;
    }
}
