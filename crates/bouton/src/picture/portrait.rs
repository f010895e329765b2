//! A position at full size, with its coordinates: the summands side by side, with their signs.

use bouton_core::base::{BadInput, abridged};
use bouton_core::diagram::{Colour, Diagram, counters};
use bouton_core::game::Term;
use itertools::Itertools;
use num_bigint::BigUint;

use super::plot::{FULL, Plot};
use super::{Anchor, Hexagons, Scene, Squares, Style, chart};
use crate::position::{Position, heap_sizes};

const TEXT: f64 = 14.0;
const NAME: f64 = 11.0;
/// The room for the sign between two summands.
const SIGN: f64 = 36.0;
/// The width and the height of a counter with its gap.
const COUNTER: (f64, f64) = (30.0, 10.0);

/// A longer sum goes on in another row.
const WIDEST: f64 = 900.0;
const MOST_SUMMANDS: usize = 200;

pub fn draw(position: &Position) -> Result<Scene, BadInput> {
    let mut scene = Scene::new(abridged(&format!("{position:#}"), 64));
    if position.summands().count() > MOST_SUMMANDS {
        return Ok(words(&scene.title));
    }
    // Two games may look alike.
    let is_mixed = !position.terms.iter().map(|term| term.rules().map(|rules| rules.name())).all_equal();
    let parts: Vec<Scene> = position.summands().map(|summand| part(summand, is_mixed)).try_collect()?;
    let above = parts.iter().map(Scene::middle).fold(0.0, f64::max);
    let below = parts.iter().map(|part| part.size().1 - part.middle()).fold(0.0, f64::max);
    let mut x = 0.0;
    let mut y = 0.0;
    for (index, (summand, part)) in position.summands().zip(&parts).enumerate() {
        if x > 0.0 && x + part.size().0 > WIDEST {
            x = 0.0;
            y += above + below + SIGN / 2.0;
        }
        if index > 0 || summand[0].is_negated() {
            let sign = if summand[0].is_negated() { "-" } else { "+" };
            scene.text((x + SIGN / 2.0, y), Anchor::Middle, TEXT + 2.0, Colour::INK, sign);
            x += SIGN;
        }
        scene.paste(part, (x, y - part.middle()));
        x += part.size().0;
    }
    Ok(scene)
}

fn part(summand: &[Term], is_named: bool) -> Result<Scene, BadInput> {
    let mut scene = Scene::new("");
    let name = match &summand[0] {
        Term::Form(form) if form.to_string().starts_with('-') => return Ok(words(&format!("({form})"))),
        Term::Form(form) => return Ok(words(&form.to_string())),
        Term::Heap(_) => {
            heaps(&mut scene, &heap_sizes(summand));
            "nim"
        }
        Term::Game { rules, state, .. } => {
            match rules.diagram(state) {
                Diagram::Squares(grid, marks) => Squares { grid, marks: &marks }.draw(&mut scene),
                Diagram::Hexagons(grid, marks, rims) => {
                    Hexagons { grid, marks: &marks, rims: &rims }.draw(&mut scene)
                }
                Diagram::Graph(layout, marks) => scene = Plot::new(&layout, &marks).scene(&FULL),
                Diagram::Chart(chart) => drop(chart::draw(&chart, &mut scene, (0.0, 0.0))?),
                Diagram::Heaps(sizes) if !sizes.is_empty() => heaps(&mut scene, &sizes),
                _ if rules.spells_its_name() => return Ok(words(&rules.spell(state))),
                _ => return Ok(words(&rules.written(state))),
            }
            if matches!(rules.diagram(state), Diagram::Heaps(_)) { rules.opening() } else { rules.name() }
        }
    };
    if is_named {
        let [least, most] = scene.bounds();
        scene.coordinate(
            ((least.0 + most.0) / 2.0, most.1 + NAME),
            Anchor::Middle,
            NAME,
            &abridged(name, 24),
        );
    }
    Ok(scene)
}

fn words(text: &str) -> Scene {
    let mut scene = Scene::new(text);
    scene.text((0.0, 0.0), Anchor::Start, TEXT, Colour::INK, &abridged(text, 64));
    scene
}

/// Each heap is a pile of counters above its size.
fn heaps(scene: &mut Scene, sizes: &[BigUint]) {
    let mut left = 0.0;
    for size in sizes.iter().take(MOST_SUMMANDS) {
        let text = abridged(&size.to_string(), 12);
        let width = (Scene::text_width(&text, TEXT) + 10.0).max(COUNTER.0);
        let x = left + width / 2.0;
        scene.text((x, TEXT * 0.7), Anchor::Middle, TEXT, Colour::INK, &text);
        for counter in 1..=counters(size).unwrap_or(0) {
            let corner = (x - COUNTER.0 / 2.0 + 4.0, -COUNTER.1 * counter as f64);
            let style = Style::stroke(Colour::INK, 0.8).filled(Colour::FAINT);
            scene.rectangle(corner, (COUNTER.0 - 8.0, COUNTER.1 - 2.0), 3.0, style);
        }
        left += width;
    }
    if sizes.len() > MOST_SUMMANDS {
        scene.text((left, TEXT * 0.7), Anchor::Start, TEXT, Colour::INK, "...");
    }
}
