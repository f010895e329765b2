//! A board of hexagons, as a picture and as a graph for Graphviz.

use std::f64::consts::FRAC_PI_3;
use std::fmt::Write;

use bouton_core::base::Player;
use bouton_core::diagram::{Colour, Mark, Point, Role};
use bouton_core::state::{Grid, column_name};

use super::scene::{Anchor, Layer, Scene, Style};

/// From the centre of a cell to a corner, and to the next centre.
const RADIUS: f64 = 17.0;
const STEP: f64 = RADIUS * 1.732_050_807_568_877;
const TEXT: f64 = 11.0;
/// The room for the names of rows and columns.
const LABELS: f64 = 20.0;
const WINNING: [Colour; 2] = [Colour(0x9cc7e0), Colour(0xefc0a0)];

pub struct Hexagons<'a> {
    pub grid: Grid,
    pub marks: &'a [Mark],
    pub rims: &'a [[Vec<u32>; 6]; 2],
}

/// The cells on which a starter wins, under a heading.
pub struct Openings {
    pub starter: Player,
    pub heading: String,
    pub winning: Vec<usize>,
}

impl Openings {
    fn ground(&self, cell: u32) -> Colour {
        if self.winning.contains(&(cell as usize)) { WINNING[self.starter as usize] } else { Colour::PAPER }
    }
}

impl Hexagons<'_> {
    /// Draws the board alone.
    pub fn draw(&self, scene: &mut Scene) {
        self.draw_shaded(scene, (0.0, 0.0), |_| Colour::PAPER);
    }

    /// Draws one board for each starter, with that player's winning cells shaded.
    pub fn draw_openings(&self, scene: &mut Scene, top: f64, all: &[Openings]) {
        let mut left = Scene::MARGIN;
        for openings in all {
            let colour = Colour::PLAYERS[openings.starter as usize];
            scene.text((left, top), Anchor::Start, TEXT, colour, &openings.heading);
            self.draw_shaded(scene, (left + LABELS, top + TEXT + LABELS), |cell| openings.ground(cell));
            let width = self.size(1.0).0;
            left += (width + LABELS).max(Scene::text_width(&openings.heading, TEXT)) + LABELS;
        }
    }

    fn centre(&self, cell: u32) -> Point {
        let row = f64::from(cell / self.grid.cols());
        let col = f64::from(cell % self.grid.cols());
        (STEP * (col + row / 2.0 + 0.5), RADIUS * (1.5 * row + 1.0))
    }

    fn stone(&self, cell: u32) -> Option<Colour> {
        let Role::Stone(owner) = self.marks[cell as usize].role else { return None };
        Some(Colour::PLAYERS[owner as usize])
    }

    /// The width and the height of the cells, at a share of the full size.
    pub fn size(&self, scale: f64) -> Point {
        let (x, y) = self.centre(self.grid.area() - 1);
        (scale * (x + STEP / 2.0), scale * (y + RADIUS))
    }

    /// Draws the cells, the stones and the players' sides from the top left corner.
    pub fn draw_cells(
        &self,
        scene: &mut Scene,
        (left, top): Point,
        scale: f64,
        ground: impl Fn(u32) -> Colour,
    ) {
        let at = |cell: u32| (left + scale * self.centre(cell).0, top + scale * self.centre(cell).1);
        let radius = scale * RADIUS;
        // The edge towards direction d runs from corner d to the next.
        let corner = |cell: u32, number: usize| {
            let (sine, cosine) = (FRAC_PI_3 * (number as f64 - 1.0)).sin_cos();
            (at(cell).0 + radius * sine, at(cell).1 - radius * cosine)
        };
        for cell in 0..self.grid.area() {
            let outline = [0, 1, 2, 3, 4, 5, 0].map(|number| corner(cell, number));
            scene.line(&outline, Style::stroke(Colour::GREY, scale).filled(ground(cell)));
            if let Some(colour) = self.stone(cell) {
                scene.circle(at(cell), 0.62 * radius, Style::fill(colour));
            }
        }
        for (rim, colour) in self.rims.iter().zip(Colour::PLAYERS) {
            for (direction, border) in rim.iter().enumerate() {
                for &cell in border {
                    let edge = [corner(cell, direction), corner(cell, direction + 1)];
                    scene.line(&edge, Style::stroke(colour, 3.0 * scale));
                }
            }
        }
    }

    /// The same at full size, with coordinates, and with its name on each shaded cell.
    fn draw_shaded(&self, scene: &mut Scene, (left, top): Point, ground: impl Fn(u32) -> Colour) {
        let grid = self.grid;
        let at = |cell: u32| (left + self.centre(cell).0, top + self.centre(cell).1);
        self.draw_cells(scene, (left, top), 1.0, &ground);
        scene.within(Layer::Coordinates, |scene| {
            for cell in (0..grid.area()).filter(|&cell| ground(cell) != Colour::PAPER) {
                scene.text(at(cell), Anchor::Middle, TEXT, Colour::INK, &grid.cell_name(cell));
            }
        });
        for col in 0..grid.cols() {
            let place = (at(col).0 - STEP / 2.0, top - 5.0);
            scene.coordinate(place, Anchor::Middle, TEXT, &column_name(col));
        }
        for row in 0..grid.rows() {
            let (x, y) = at(row * grid.cols());
            scene.coordinate((x - STEP / 2.0 - 6.0, y), Anchor::End, TEXT, &(row + 1).to_string());
        }
    }

    /// The neighbours of a cell that come before it.
    fn earlier_neighbours(&self, cell: u32) -> impl Iterator<Item = u32> {
        let cols = self.grid.cols();
        let above = cell.checked_sub(cols);
        let above_right = above.filter(|_| cell % cols + 1 < cols).map(|above| above + 1);
        let beside = cell.checked_sub(1).filter(|_| !cell.is_multiple_of(cols));
        [above, above_right, beside].into_iter().flatten()
    }

    /// One graph for each starter, with each cell pinned to its place.
    pub fn dot(&self, label: &str, all: &[Openings]) -> String {
        let mut text = format!("graph answer {{\n  layout=neato;\n  {label}\n");
        text += "  node [shape=circle, style=filled, fixedsize=true, width=0.4, fontname=monospace, fontsize=10];\n";
        for (panel, openings) in all.iter().enumerate() {
            let Openings { starter, heading, .. } = openings;
            let shift = panel as f64 * (self.centre(self.grid.area() - 1).0 + 4.0 * STEP);
            let place = |(x, y): Point| format!("pos=\"{:.2},{:.2}!\"", (x + shift) / 54.0, -y / 54.0);
            let above = place((2.0 * STEP, -RADIUS));
            let _ = writeln!(
                text,
                "  {starter} [shape=plain, style=solid, fixedsize=false, label=\"{heading}\", {above}];"
            );
            for cell in 0..self.grid.area() {
                let fill = self.stone(cell).unwrap_or(openings.ground(cell));
                let name = self.grid.cell_name(cell);
                let place = place(self.centre(cell));
                let _ =
                    writeln!(text, "  {starter}{cell} [label=\"{name}\", fillcolor=\"{fill}\", {place}];");
                for other in self.earlier_neighbours(cell) {
                    let _ = writeln!(text, "  {starter}{other} -- {starter}{cell};");
                }
            }
        }
        text + "}\n"
    }
}
