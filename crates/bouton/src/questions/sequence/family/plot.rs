//! A family as a picture: a row of dots for each outcome, and below them the values.

use bouton_core::base::abridged;
use bouton_core::diagram::Colour;
use itertools::Itertools;

use super::{Family, Worth};
use crate::picture::{Anchor, Scene, Style};

const LEFT: f64 = 64.0;
const WIDTH: f64 = 660.0;
const ROW: f64 = 22.0;
const TEXT: f64 = 11.0;
const LINE: f64 = 16.0;

/// The height of the plot of values.
const TALL: f64 = 160.0;

/// Dots that fall within this distance are drawn as one, which bounds the size of the file.
const GRAIN: f64 = 2.0;

struct Plot<'a> {
    family: &'a Family,
    scene: Scene,
    /// Where the next thing is drawn.
    top: f64,
}

pub(super) fn draw(family: &Family) -> Scene {
    let title = abridged(&family.title(), 80).to_string();
    let mut plot = Plot { family, scene: Scene::new(&title), top: 40.0 };
    plot.scene.caption(18.0, 14.0, Colour::INK, &title);
    for finding in family.findings() {
        plot.scene.caption(plot.top, TEXT, Colour::GREY, &abridged(&finding, 106));
        plot.top += LINE;
    }
    let first = plot.top;
    plot.outcomes();
    plot.values();
    plot.axis(first);
    plot.scene
}

/// The size of a value that is a nimber.
fn nimber(worth: &Worth) -> Option<f64> {
    match &*worth.text {
        "0" => Some(0.0),
        "*" => Some(1.0),
        text => text.strip_prefix('*')?.parse().ok(),
    }
}

impl Plot<'_> {
    fn x(&self, member: u64) -> f64 {
        let Family { from, to, .. } = *self.family;
        LEFT + WIDTH * ((member - from) as f64 + 0.5) / ((to - from) as f64 + 1.0)
    }

    fn radius(&self) -> f64 {
        (0.4 * WIDTH / ((self.family.to - self.family.from) as f64 + 1.0)).clamp(1.4, 4.5)
    }

    fn rule(&mut self, y: f64, label: &str) {
        self.scene.line(&[(LEFT, y), (LEFT + WIDTH, y)], Style::stroke(Colour::FAINT, 0.5));
        self.scene.text((LEFT - 8.0, y), Anchor::End, TEXT, Colour::INK, label);
    }

    fn outcomes(&mut self) {
        let family = self.family;
        let dots = (family.from..=family.to)
            .map(|member| (family.letter(member).unwrap_or("?".into()), self.x(member)));
        let dots = dots.unique_by(|(letter, x)| (letter.clone(), (x / GRAIN) as u32)).collect_vec();
        let others = dots.iter().map(|(letter, _)| letter.as_str()).sorted().rev();
        for row in ["L", "N", "P", "R"].into_iter().chain(others).unique() {
            self.top += ROW;
            let y = self.top - ROW / 2.0;
            self.rule(y, row);
            let style = match row {
                "L" => Style::fill(Colour::PLAYERS[0]),
                "R" => Style::fill(Colour::PLAYERS[1]),
                "?" => Style::stroke(Colour::GREY, 1.0).filled(Colour::PAPER),
                _ => Style::fill(Colour::INK),
            };
            for (_, x) in dots.iter().filter(|(letter, _)| letter == row) {
                self.scene.circle((*x, y), self.radius(), style);
            }
        }
    }

    /// The nim values if all are nimbers, and else the means, unless they are all the same.
    fn values(&mut self) {
        let Some(values) = &self.family.values else { return };
        let nimbers: Option<Vec<f64>> = values.listed.iter().map(nimber).collect();
        let label = if nimbers.is_some() { "nim value" } else { "mean value" };
        let means = || values.listed.iter().map_while(|worth| worth.mean).collect();
        let heights = nimbers.unwrap_or_else(means);
        let low = heights.iter().copied().fold(f64::INFINITY, f64::min);
        let high = heights.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        if low >= high {
            return;
        }
        let [low, high] = [low.floor(), high.ceil()];
        self.scene.text((Scene::MARGIN, self.top + LINE), Anchor::Start, TEXT, Colour::GREY, label);
        let top = self.top + 2.0 * LINE;
        let y = |height: f64| top + TALL * (high - height) / (high - low);
        let step = ((high - low) / 5.0).ceil();
        for tick in (0..=5).map(|count| low + step * f64::from(count)).filter(|&tick| tick <= high) {
            self.rule(y(tick), &(tick + 0.0).to_string());
        }
        for (member, height) in (self.family.from..).zip(heights) {
            self.scene.circle((self.x(member), y(height)), self.radius(), Style::fill(Colour::INK));
        }
        self.top = top + TALL + 8.0;
    }

    /// The numbers of the members, and a dashed line from `top` where the period of the outcomes starts.
    fn axis(&mut self, top: f64) {
        let Family { from, to, index, .. } = *self.family;
        let bottom = self.top + 4.0;
        let line = Style::stroke(Colour::GREY, 1.0);
        self.scene.line(&[(LEFT, bottom), (LEFT + WIDTH, bottom)], line);
        let most_ticks = (WIDTH / Scene::text_width(&format!("{to}    "), TEXT)) as u64;
        let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let step = steps.find(|step| (to - from) / step < most_ticks).unwrap_or(1);
        for tick in (from..=to).filter(|member| member % step == 0) {
            let x = self.x(tick);
            self.scene.line(&[(x, bottom), (x, bottom + 4.0)], line);
            self.scene.text((x, bottom + 14.0), Anchor::Middle, TEXT, Colour::INK, &tick.to_string());
        }
        self.scene.text((LEFT + WIDTH / 2.0, bottom + 32.0), Anchor::Middle, TEXT, Colour::GREY, index);
        if let Some(period) =
            self.family.period().filter(|period| from < period.start() && period.start() <= to)
        {
            let x = self.x(period.start()) - WIDTH / ((to - from) as f64 + 1.0) / 2.0;
            self.scene.line(&[(x, top), (x, bottom)], line.dashed());
        }
    }
}
