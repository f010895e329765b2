//! Nim values as pictures: a scatter plot of a sequence, and a map of Wythoff's table.

use itertools::Itertools;

use super::{Sequence, WythoffTable};
use crate::picture::{Anchor, Layer, Scene, Style};
use bouton_core::base::{Count, abridged};
use bouton_core::diagram::{Colour, Point};

const CORNER: Point = (64.0, 56.0);
const TEXT: f64 = 11.0;

/// Points that fall in one square of this side are drawn as one, which bounds the size of the file.
const GRAIN: f64 = 3.0;

/// The most shaded squares along a side of Wythoff's table.
const MOST_SQUARES: usize = 64;

/// Axes from 0 to `most`, with room for half a step around them.
struct Frame {
    size: Point,
    most: [usize; 2],
}

impl Frame {
    fn place(&self, x: f64, y: f64) -> Point {
        let share = |value: f64, most: usize| (value + 0.5) / (most + 1) as f64;
        (
            CORNER.0 + self.size.0 * share(x, self.most[0]),
            CORNER.1 + self.size.1 * (1.0 - share(y, self.most[1])),
        )
    }

    fn scene(&self, [title, note]: [&str; 2], [across, up]: [&str; 2]) -> Scene {
        let mut scene = Scene::new(title);
        let line = Style::stroke(Colour::GREY, 1.0);
        let left = CORNER.0 - 4.0;
        let bottom = CORNER.1 + self.size.1 + 4.0;
        scene.caption(18.0, 14.0, Colour::INK, title);
        scene.within(Layer::Key, |scene| {
            scene.text((CORNER.0 + self.size.0, 42.0), Anchor::End, TEXT, Colour::GREY, note)
        });
        scene.text((Scene::MARGIN, 42.0), Anchor::Start, TEXT, Colour::GREY, up);
        scene.text((CORNER.0 + self.size.0 / 2.0, bottom + 32.0), Anchor::Middle, TEXT, Colour::GREY, across);
        scene.line(&[(left, CORNER.1), (left, bottom), (CORNER.0 + self.size.0, bottom)], line);
        for (tick, label) in ticks(self.most[0]) {
            let x = self.place(tick, 0.0).0;
            scene.line(&[(x, bottom), (x, bottom + 4.0)], line);
            scene.text((x, bottom + 14.0), Anchor::Middle, TEXT, Colour::INK, &label);
        }
        for (tick, label) in ticks(self.most[1]) {
            let y = self.place(0.0, tick).1;
            scene.line(&[(left - 4.0, y), (left, y)], line);
            scene.text((left - 8.0, y), Anchor::End, TEXT, Colour::INK, &label);
        }
        scene
    }
}

/// A few round numbers from 0 to `most`.
fn ticks(most: usize) -> impl Iterator<Item = (f64, String)> {
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    let step = steps.find(|step| most / step < 7).unwrap_or(1);
    (0..=most).step_by(step).map(|tick| (tick as f64, format!("{:#}", Count::from(tick as u64))))
}

pub(super) fn scatter(sequence: &Sequence) -> Scene {
    let frame = Frame { size: (660.0, 330.0), most: [sequence.to, sequence.largest().0 as usize] };
    let note = sequence.period.map_or("no period seen".into(), |period| {
        let how = if period.proved { "proved" } else { "observed only" };
        format!("period {} from heap {}, {how}", period.length, period.start)
    });
    let title = format!("Nim values of {}", abridged(&sequence.name, 60));
    let mut scene = frame.scene([&title, &note], ["heap", "value"]);
    let start = sequence.period.map_or(usize::MAX, |period| period.start);
    if start <= sequence.to {
        let x = frame.place(start as f64, 0.0).0;
        scene.line(&[(x, CORNER.1), (x, CORNER.1 + frame.size.1)], Style::stroke(Colour::GREY, 1.0).dashed());
    }
    let points = sequence
        .values()
        .enumerate()
        .map(|(heap, value)| (frame.place(heap as f64, value.into()), heap >= start));
    let radius = if sequence.to < 300 { 2.4 } else { 1.4 };
    for (centre, repeats) in points.unique_by(|((x, y), _)| [x, y].map(|at| (at / GRAIN) as u32)) {
        scene.circle(centre, radius, Style::fill(Colour::PLAYERS[usize::from(repeats)]));
    }
    scene
}

pub(super) fn map(table: &WythoffTable) -> Scene {
    let to = table.side - 1;
    let largest = table.values.iter().copied().max().unwrap_or(0).max(1);
    let frame = Frame { size: (480.0, 480.0), most: [to; 2] };
    let note = "darker is larger; dots are 0";
    let mut scene = frame.scene(["Nim values of Wythoff's game", note], ["first heap", "second heap"]);
    let step = table.side.div_ceil(MOST_SQUARES);
    let unit = frame.size.0 / table.side as f64;
    for (a, b) in (0..=to).step_by(step).cartesian_product((0..=to).step_by(step)) {
        let [wide, high] = [a, b].map(|first| step.min(table.side - first));
        let block =
            (a..a + wide).cartesian_product(b..b + high).map(|(a, b)| table.values[a * table.side + b]);
        let share = block.sum::<usize>() as f64 / (wide * high * largest) as f64;
        let mix = |dark: f64| (250.0 + (dark - 250.0) * share) as u32;
        let corner = frame.place(a as f64 - 0.5, (b + high) as f64 - 0.5);
        let size = (unit * wide as f64 + 0.3, unit * high as f64 + 0.3);
        scene.rectangle(corner, size, 0.0, Style::fill(Colour(mix(0.0) << 16 | mix(70.0) << 8 | mix(140.0))));
    }
    for cell in table.values.iter().positions(|&value| value == 0) {
        let centre = frame.place((cell / table.side) as f64, (cell % table.side) as f64);
        scene.circle(centre, (0.35 * unit).clamp(1.0, 8.0), Style::fill(Colour::PLAYERS[1]));
    }
    scene
}
