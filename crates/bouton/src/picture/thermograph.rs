//! A thermograph, drawn as the books do: the tax rises up the page, and scores grow to the left.

use super::{Anchor, Scene, Style};
use bouton_core::base::Limited;
use bouton_core::diagram::Colour;
use bouton_core::diagram::Point;
use bouton_core::value::{Corner, Dyadic, Thermograph};

/// The longer side of the part that the walls fill.
const SIDE: f64 = 380.0;
const MAST: f64 = 50.0;
const TEXT: f64 = 12.0;
const LONGEST_TITLE: usize = 60;

/// The lowest tax to show. Below 0 a hot game needs only enough to show how its walls leave the stops.
fn floor(temperature: Dyadic) -> Dyadic {
    let mut depth = Dyadic::ONE;
    while temperature > Dyadic::ZERO && depth.approximate() > temperature.approximate() / 2.0 {
        let Ok(half) = depth.half() else { break };
        depth = half;
    }
    -depth
}

/// Keeps each label, given as its middle and its extent along an axis, that is clear of those before it.
fn uncrowded<T>(labels: impl IntoIterator<Item = (f64, f64, T)>) -> Vec<(f64, f64, T)> {
    let mut kept: Vec<(f64, f64, T)> = Vec::new();
    for label in labels {
        if kept.iter().all(|other| (other.0 - label.0).abs() >= (other.1 + label.1) / 2.0) {
            kept.push(label);
        }
    }
    kept
}

pub fn draw(thermograph: &Thermograph, value: &str) -> Limited<Scene> {
    let top = thermograph.0[1][thermograph.0[1].len() - 1];
    let floor = floor(top.tax);
    let stops = thermograph.at(Dyadic::ZERO)?;
    let feet = thermograph.at(floor)?;
    let walls = [0, 1].map(|side| {
        let above = thermograph.0[side].iter().copied().filter(|corner| corner.tax > floor);
        [Corner { tax: floor, score: feet[side] }].into_iter().chain(above).collect::<Vec<_>>()
    });
    let corners = || walls.iter().flatten();
    let widest = |numbers: Vec<Dyadic>| {
        numbers.iter().map(|number| Scene::text_width(&number.to_string(), TEXT)).fold(0.0, f64::max)
    };
    let gutter = Scene::MARGIN + 8.0 + widest(corners().map(|corner| corner.tax).collect()).max(3.0 * TEXT);
    let padding = (widest(corners().map(|corner| corner.score).collect()) / 2.0).max(30.0);

    // One scale for both axes keeps the walls at 45 degrees. Exact differences keep large numbers apart.
    let summit = top.tax.max(Dyadic::ZERO);
    let width = feet[0].minus(feet[1])?.approximate();
    let height = summit.minus(floor)?.approximate();
    let scale = SIDE / width.max(height * 1.25);
    let ceiling = Scene::MARGIN + 4.0 * TEXT;
    let x = |score: Dyadic| gutter + padding + feet[0].minus(score).map_or(0.0, Dyadic::approximate) * scale;
    let y = |tax: Dyadic| ceiling + MAST + summit.minus(tax).map_or(0.0, Dyadic::approximate) * scale;
    let right = x(feet[1]) + padding;
    let bottom = y(floor);

    let name =
        if value.len() <= LONGEST_TITLE { value.into() } else { format!("{}...", &value[..LONGEST_TITLE]) };
    let mut scene = Scene::new(format!("The thermograph of {name}"));
    scene.caption(Scene::MARGIN + TEXT / 2.0, TEXT + 2.0, Colour::INK, &name);
    let summary = format!("mean {}, temperature {}", top.score, top.tax);
    scene.caption(Scene::MARGIN + 2.2 * TEXT, TEXT, Colour::GREY, &summary);

    let guide = Style::stroke(Colour::FAINT, 1.0).dashed();
    let axis = Style::stroke(Colour::GREY, 1.0);
    let taxes = [top.tax, Dyadic::ZERO].into_iter().chain(corners().map(|corner| corner.tax));
    for (level, _, tax) in uncrowded(taxes.map(|tax| (y(tax), TEXT + 1.0, tax))) {
        scene.line(&[(gutter, level), (right, level)], guide);
        scene.text((gutter - 6.0, level), Anchor::End, TEXT, Colour::INK, &tax.to_string());
    }
    let marks = [top]
        .into_iter()
        .chain(stops.map(|score| Corner { tax: Dyadic::ZERO, score }))
        .chain(corners().copied());
    let marks = marks.map(|mark| (x(mark.score), widest(vec![mark.score]) + 8.0, mark));
    for (place, _, mark) in uncrowded(marks) {
        scene.line(&[(place, y(mark.tax)), (place, bottom + 4.0)], guide);
        scene.text((place, bottom + 4.0 + TEXT), Anchor::Middle, TEXT, Colour::INK, &mark.score.to_string());
    }
    scene.line(&[(gutter, ceiling), (gutter, bottom), (right, bottom)], axis);
    scene.line(&[(gutter, y(Dyadic::ZERO)), (right, y(Dyadic::ZERO))], axis);
    scene.text((gutter - 6.0, ceiling + TEXT / 2.0), Anchor::End, TEXT, Colour::GREY, "tax");
    scene.text(((gutter + right) / 2.0, bottom + 3.0 * TEXT), Anchor::Middle, TEXT, Colour::GREY, "score");

    for (wall, colour) in walls.iter().zip(Colour::PLAYERS) {
        let points: Vec<Point> = wall.iter().map(|corner| (x(corner.score), y(corner.tax))).collect();
        if points.len() > 1 {
            scene.line(&points, Style::stroke(colour, 2.5));
        }
    }
    let mast = x(top.score);
    let ink = Style::stroke(Colour::INK, 2.5);
    scene.line(&[(mast, y(top.tax)), (mast, ceiling)], ink);
    scene.line(&[(mast - 5.0, ceiling + 9.0), (mast, ceiling), (mast + 5.0, ceiling + 9.0)], ink);
    scene.circle((mast, y(top.tax)), 3.0, Style::fill(Colour::INK));
    Ok(scene)
}
