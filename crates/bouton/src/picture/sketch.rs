//! A small drawing of a position: its boards, heaps and written games side by side.

use itertools::Itertools;

use super::plot::{Plot, SMALL};
use super::squares::{FADED, WALL, draw_mark};
use super::{Anchor, Hexagons, Scene, Style, chart, escape};
use crate::position::Position;
use bouton_core::base::Player;
use bouton_core::base::abridged;
use bouton_core::diagram::Colour;
use bouton_core::diagram::Point;
use bouton_core::diagram::{Diagram, Mark};
use bouton_core::game::Rules;
use bouton_core::game::Term;
use bouton_core::state::State;
use bouton_core::state::{Grid, cells};

const CELL: f64 = 14.0;
/// The size of hexagons, as a share of the full size.
const HEXAGON: f64 = 0.5;
const TEXT: f64 = 11.0;
/// The room for the sign between two summands.
const SIGN: f64 = 18.0;
/// Heaps up to this size are drawn as counters, of this height.
const TALLEST: u32 = 15;
const COUNTER: f64 = 5.0;

/// The cells that the last move changed.
const FRESH: Colour = Colour(0xfff0a8);

/// The summands, each with the sign before it.
#[derive(Clone)]
pub struct Sketch(Vec<(&'static str, Part)>);

#[derive(Clone)]
enum Part {
    Board(Tiles),
    /// A drawing, and what stands for it in a label of Graphviz.
    Graph(Scene, String),
    /// Each heap's size, as text and as counters.
    Heaps(Vec<(String, u32)>),
    Text(String),
}

#[derive(Clone)]
struct Tiles {
    grid: Grid,
    marks: Vec<Mark>,
    /// For hexagons, the cells along each player's sides.
    rims: Option<Box<[[Vec<u32>; 6]; 2]>>,
    fresh: Vec<u32>,
    /// The cells that each move so far has blocked, and who made it.
    pieces: Vec<(u128, Player)>,
}

/// A small board or graph is drawn, and all else is written.
fn game_part(rules: &Rules, state: &State, is_in_sum: bool) -> Part {
    let board =
        |grid, marks, rims| Part::Board(Tiles { grid, marks, rims, fresh: Vec::new(), pieces: Vec::new() });
    let written = || {
        let words = rules.spell(state);
        let needs_label = words.is_empty() || is_in_sum && !rules.spells_its_name();
        abridged(&if needs_label { rules.written(state) } else { words }, 32)
    };
    match rules.diagram(state) {
        Diagram::Squares(grid, marks) => board(grid, marks, None),
        Diagram::Hexagons(grid, marks, rims) => board(grid, marks, Some(rims)),
        Diagram::Graph(layout, marks) => {
            let plot = Plot::new(&layout, &marks);
            Part::Graph(plot.scene(&SMALL), plot.listing())
        }
        Diagram::Chart(chart) if let Some(scene) = chart::sketch(&chart) => {
            Part::Graph(scene, escape::dot(&written()))
        }
        _ => Part::Text(written()),
    }
}

impl Sketch {
    pub fn new(position: &Position) -> Sketch {
        let heap = |size: &num_bigint::BigUint| {
            (
                abridged(&size.to_string(), 12),
                size.try_into().ok().filter(|&size| size <= TALLEST).unwrap_or(0),
            )
        };
        let part = |(index, summand): (usize, &[Term])| {
            let sign = match summand[0] {
                ref term if term.is_negated() => "-",
                _ if index > 0 => "+",
                _ => "",
            };
            let part = match &summand[0] {
                Term::Game { rules, state, .. } => game_part(rules, state, position.terms.len() > 1),
                Term::Heap(_) => Part::Heaps(summand.iter().filter_map(Term::heap).map(heap).collect()),
                Term::Form(form) => match abridged(&form.to_string(), 32) {
                    text if index > 0 && text.starts_with('-') => Part::Text(format!("({text})")),
                    text => Part::Text(text),
                },
            };
            (sign, part)
        };
        Sketch(position.summands().enumerate().map(part).collect())
    }

    /// The sketch of the position after a move, which shows the move and the pieces placed before it.
    pub fn then(&self, mover: Player, position: &Position) -> Sketch {
        let mut next = Sketch::new(position);
        for ((_, old), (_, new)) in self.0.iter().zip(&mut next.0) {
            let (Part::Board(old), Part::Board(new)) = (old, new) else { continue };
            if old.grid != new.grid {
                continue;
            }
            let changed = (0..new.marks.len()).filter(|&cell| old.marks[cell] != new.marks[cell]);
            let blocked =
                changed.clone().filter(|&cell| new.marks[cell].symbol == '#').map(|cell| 1u128 << cell).sum();
            new.fresh = changed.map(|cell| cell as u32).collect();
            new.pieces = old.pieces.clone();
            new.pieces.retain(|&(piece, _)| cells(piece).all(|cell| new.marks[cell as usize].symbol == '#'));
            new.pieces.extend((blocked != 0).then_some((blocked, mover)));
        }
        next
    }

    pub fn size(&self) -> Point {
        let size = |(sign, part): &(&str, Part)| {
            (part.size().0 + if sign.is_empty() { 0.0 } else { SIGN }, part.size().1)
        };
        self.0.iter().map(size).fold((0.0, 0.0), |(width, height), part| (width + part.0, part.1.max(height)))
    }

    pub fn draw(&self, scene: &mut Scene, (mut x, top): Point) {
        let middle = top + self.size().1 / 2.0;
        for (sign, part) in &self.0 {
            if !sign.is_empty() {
                scene.text((x + SIGN / 2.0, middle), Anchor::Middle, TEXT, Colour::INK, sign);
                x += SIGN;
            }
            let (width, height) = part.size();
            match part {
                Part::Board(tiles) => tiles.draw(scene, (x, middle - height / 2.0)),
                Part::Graph(drawn, _) => scene.paste(drawn, (x, middle - height / 2.0)),
                Part::Heaps(heaps) => {
                    draw_heaps(scene, heaps, (x, middle + height / 2.0), width / heaps.len() as f64)
                }
                Part::Text(text) => scene.text((x, middle), Anchor::Start, TEXT, Colour::INK, text),
            }
            x += width;
        }
    }

    /// The sketch as an HTML-like table of Graphviz.
    pub fn table(&self) -> String {
        let parts = self.0.iter().map(|(sign, part)| {
            let content = match part {
                Part::Board(tiles) => tiles.table(),
                Part::Graph(_, listing) => listing.clone(),
                Part::Heaps(heaps) => heaps.iter().map(|(size, _)| size).join(" "),
                Part::Text(text) => escape::dot(text),
            };
            format!(
                "{}<td>{content}</td>",
                if sign.is_empty() { String::new() } else { format!("<td>{sign}</td>") }
            )
        });
        format!("<table border=\"0\" cellspacing=\"0\"><tr>{}</tr></table>", parts.format(""))
    }
}

impl Part {
    fn size(&self) -> Point {
        match self {
            Part::Board(tiles) if let Some(board) = tiles.hexagons() => board.size(HEXAGON),
            Part::Board(Tiles { grid, .. }) => (f64::from(grid.cols()) * CELL, f64::from(grid.rows()) * CELL),
            Part::Graph(drawn, _) => drawn.size(),
            Part::Heaps(heaps) => {
                let widest =
                    heaps.iter().map(|(size, _)| Scene::text_width(size, TEXT) + 4.0).fold(CELL, f64::max);
                let tallest = heaps.iter().map(|&(_, counters)| counters).max().unwrap_or(0);
                (widest * heaps.len() as f64, f64::from(tallest) * COUNTER + CELL)
            }
            Part::Text(text) => (Scene::text_width(text, TEXT), CELL),
        }
    }
}

fn draw_heaps(scene: &mut Scene, heaps: &[(String, u32)], (left, bottom): Point, pitch: f64) {
    for (index, (size, counters)) in heaps.iter().enumerate() {
        let x = left + pitch * (index as f64 + 0.5);
        scene.text((x, bottom - CELL / 2.0 + 1.0), Anchor::Middle, TEXT, Colour::INK, size);
        for counter in 1..=*counters {
            let corner = (x - 5.0, bottom - CELL - f64::from(counter) * COUNTER + 1.0);
            scene.rectangle(corner, (10.0, COUNTER - 1.2), 1.5, Style::fill(Colour::GREY));
        }
    }
}

impl Tiles {
    fn piece_colour(&self, &(piece, mover): &(u128, Player)) -> Colour {
        (if cells(piece).any(|cell| self.fresh.contains(&cell)) { Colour::PLAYERS } else { FADED })
            [mover as usize]
    }

    fn piece_on(&self, cell: u32) -> Option<&(u128, Player)> {
        self.pieces.iter().find(|(piece, _)| piece >> cell & 1 == 1)
    }

    /// The colour of a cell, under whatever stands on it.
    fn ground(&self, cell: u32) -> Colour {
        match self.marks[cell as usize].symbol {
            _ if self.piece_on(cell).is_some() => Colour::PAPER,
            _ if self.fresh.contains(&cell) => FRESH,
            '#' | '_' => WALL,
            _ => Colour::PAPER,
        }
    }

    fn hexagons(&self) -> Option<Hexagons<'_>> {
        Some(Hexagons { grid: self.grid, marks: &self.marks, rims: self.rims.as_deref()? })
    }

    fn draw(&self, scene: &mut Scene, (left, top): Point) {
        if let Some(board) = self.hexagons() {
            return board.draw_cells(scene, (left, top), HEXAGON, |cell| self.ground(cell));
        }
        let cols = self.grid.cols();
        let corner = |cell: u32| (left + f64::from(cell % cols) * CELL, top + f64::from(cell / cols) * CELL);
        for (cell, &mark) in (0..).zip(&self.marks) {
            let (x, y) = corner(cell);
            scene.rectangle(
                (x, y),
                (CELL, CELL),
                0.0,
                Style::stroke(Colour::FAINT, 0.7).filled(self.ground(cell)),
            );
            draw_mark(scene, (x + CELL / 2.0, y + CELL / 2.0), CELL, mark);
        }
        for piece in &self.pieces {
            // Each cell is drawn joined to its neighbours in the piece, which makes a domino one shape.
            let beside =
                |cell: u32| Some(cell + 1).filter(|next| next % cols != 0).into_iter().chain([cell + cols]);
            let held = |&cell: &u32| piece.0.unbounded_shr(cell) & 1 == 1;
            let joined = cells(piece.0)
                .flat_map(|cell| beside(cell).filter(held).map(move |next| (cell, next)))
                .collect_vec();
            let alone =
                cells(piece.0).filter(|&cell| joined.iter().all(|&(from, to)| from != cell && to != cell));
            for (from, to) in alone.map(|cell| (cell, cell)).chain(joined.iter().copied()) {
                let (x, y) = corner(from);
                let far = corner(to);
                let size = (far.0 - x + CELL - 3.0, far.1 - y + CELL - 3.0);
                scene.rectangle((x + 1.5, y + 1.5), size, 2.5, Style::fill(self.piece_colour(piece)));
            }
        }
        let size = (f64::from(cols) * CELL, f64::from(self.grid.rows()) * CELL);
        scene.rectangle((left, top), size, 0.0, Style::stroke(Colour::GREY, 0.8));
    }

    fn table(&self) -> String {
        let cell = |cell: u32| {
            let colour = self.piece_on(cell).map_or(self.ground(cell), |piece| self.piece_colour(piece));
            let symbol = match self.marks[cell as usize].symbol {
                '.' | '#' | '_' => String::new(),
                'x' => "&#9679;".into(),
                'o' => "&#9675;".into(),
                symbol => escape::dot(&symbol.to_string()),
            };
            format!("<td width=\"15\" height=\"15\" bgcolor=\"{colour}\">{symbol}</td>")
        };
        let cols = self.grid.cols();
        let rows = (0..self.grid.rows())
            .map(|row| format!("<tr>{}</tr>", (row * cols..(row + 1) * cols).map(cell).format("")));
        format!(
            "<table border=\"0\" cellborder=\"1\" cellspacing=\"0\" cellpadding=\"0\" color=\"{}\">{}</table>",
            Colour::FAINT,
            rows.format("")
        )
    }
}
