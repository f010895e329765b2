//! A Hex board with its winning cells, as text and as a picture, and a graph with its winning points.

use std::f64::consts::FRAC_PI_3;
use std::fmt::Write;

use super::set::Set;
use super::{PointPosition, rules};
use crate::board::{Board, column_name};
use crate::picture::answer::{caption, captioned, dot_label};
use crate::picture::{Anchor, Chart, Colour, Format, Look, Point, Scene, Style};
use crate::position::Term;
use crate::{Answer, Error, Move, Player};

/// From the centre of a cell to a corner, and to the next centre.
const RADIUS: f64 = 17.0;
const STEP: f64 = RADIUS * 1.732_050_807_568_877;
const TEXT: f64 = 11.0;
/// The room for the names of rows and columns.
const LABELS: f64 = 20.0;
const WINNING: [Colour; 2] = [Colour(0x9cc7e0), Colour(0xefc0a0)];
const WINNING_POINT: Colour = Colour(0x009e73);

impl<'a> PointPosition<'a> {
    pub fn is_hex(&self) -> bool {
        self.game.graph.is_none()
    }

    /// The cells of some moves from here.
    fn cells_of(&self, moves: &[Move]) -> u128 {
        let cell = |played: &Move| match &played.option {
            Term::Board { board, .. } => board.planes[1] ^ self.board.planes[1],
            _ => 0,
        };
        moves.iter().map(cell).sum()
    }

    /// A Hex board with each row half a cell to the right of the last, and `*` on the cells of these moves.
    pub fn slanted(&self, starred: &[Move]) -> String {
        let (Board { grid, .. }, starred) = (self.board, self.cells_of(starred));
        let half = column_name(grid.cols() - 1).len();
        let mut text = (0..grid.cols())
            .fold(" ".repeat(5 - half), |text, col| format!("{text}{:>1$}", column_name(col), 2 * half));
        for cell in 0..grid.area() {
            let (row, symbol) = (cell / grid.cols(), b"#.xo"[usize::from(self.board.get(cell))]);
            if cell % grid.cols() == 0 {
                let _ = write!(text, "\n{:>1$}", row + 1, 5 + half * row as usize);
            }
            let _ = write!(
                text,
                "{:>1$}",
                if starred.has(cell as usize) { '*' } else { symbol.into() },
                2 * half
            );
        }
        text + "\n"
    }

    /// For each starter who was asked about, a heading and the winning cells that are known.
    fn panels(&self, answer: &Answer) -> impl Iterator<Item = (Player, String, u128)> {
        Player::BOTH.into_iter().filter_map(|starter| {
            let verdict = answer.verdict(starter)?;
            let one = verdict.winning_move().map_or(&[][..], std::slice::from_ref);
            let title = match (verdict.winning_moves(), one) {
                (_, []) => "no winning move",
                (None, _) => "one winning move",
                (Some(_), _) => "all winning moves",
            };
            Some((
                starter,
                format!("{} starts: {title}", starter.name()),
                self.cells_of(verdict.winning_moves().unwrap_or(one)),
            ))
        })
    }

    /// For a game on a graph, a chart for each starter, with its heading.
    pub fn charts(&self, answer: &Answer) -> Option<Vec<(String, Chart<'a>)>> {
        let ((network, numbers), (_, ends)) = (self.game.network.as_ref()?, self.game.graph.as_ref()?);
        let [claimed, deleted] = self.stones();
        let chart = |(_, heading, winning): (Player, String, u128)| {
            let mut chart = Chart::new(network, ends.map(|end| numbers[end]));
            let kinds = [
                (claimed, Look::bold(Colour::PLAYERS[0]), "an end, or claimed"),
                (deleted, Look::GONE, "deleted"),
                (winning, Look::bold(WINNING_POINT), "a winning move"),
            ];
            for (points, look, meaning) in kinds {
                points.cells().for_each(|point| {
                    chart.vertices[numbers[point] as usize] = chart.key(look.dot(), meaning)
                });
            }
            (heading, chart)
        };
        Some(self.panels(answer).map(chart).collect())
    }

    /// One board for each starter, with that player's winning cells shaded.
    pub fn render(&self, answer: &Answer, format: Format) -> Result<String, Error> {
        let panels = self.panels(answer);
        if format == Format::Dot {
            return Ok(self.dot(&dot_label(&caption(answer)), panels));
        }
        let ((mut scene, top), mut left) = (captioned(&caption(answer)), Scene::MARGIN);
        for (starter, title, winning) in panels {
            scene.text((left, top), Anchor::Start, TEXT, Colour::PLAYERS[starter as usize], &title);
            let width = self.draw(&mut scene, (left + LABELS, top + TEXT + LABELS), starter, winning);
            left += (width + LABELS).max(Scene::text_width(&title, TEXT)) + LABELS;
        }
        scene.render(format)
    }

    /// Draws the board alone.
    pub fn sketch(&self, scene: &mut Scene, (left, top): Point) {
        self.draw(scene, (left + LABELS, top + LABELS), Player::Left, 0);
    }

    fn centre(&self, cell: u32) -> Point {
        let (row, col) = (f64::from(cell / self.board.grid.cols()), f64::from(cell % self.board.grid.cols()));
        (STEP * (col + row / 2.0 + 0.5), RADIUS * (1.5 * row + 1.0))
    }

    /// Draws the board from its top left corner, and returns its width.
    fn draw(&self, scene: &mut Scene, (left, top): Point, starter: Player, winning: u128) -> f64 {
        let (grid, stones) = (self.board.grid, rules::stones(self.board));
        let at = |cell: u32| (left + self.centre(cell).0, top + self.centre(cell).1);
        // The edge towards direction d runs from corner d to the next.
        let corner = |cell: u32, number: usize| {
            let (sine, cosine) = (FRAC_PI_3 * (number as f64 - 1.0)).sin_cos();
            (at(cell).0 + RADIUS * sine, at(cell).1 - RADIUS * cosine)
        };
        for cell in 0..grid.area() {
            let ground = if winning.has(cell as usize) { WINNING[starter as usize] } else { Colour::PAPER };
            scene.line(
                &[0, 1, 2, 3, 4, 5, 0].map(|number| corner(cell, number)),
                Style::stroke(Colour::GREY, 1.0).filled(ground),
            );
            match stones.iter().position(|own| own.has(cell as usize)) {
                Some(owner) => scene.circle(at(cell), 0.62 * RADIUS, Style::fill(Colour::PLAYERS[owner])),
                None if ground != Colour::PAPER => {
                    scene.text(at(cell), Anchor::Middle, TEXT, Colour::INK, &grid.cell_name(cell))
                }
                None => {}
            }
        }
        for (rim, colour) in
            self.game.web.hex.iter().flat_map(|lattice| lattice.rim.into_iter().zip(Colour::PLAYERS))
        {
            for (direction, cell) in
                (0..6).flat_map(|direction| rim[direction].cells().map(move |cell| (direction, cell as u32)))
            {
                scene.line(
                    &[corner(cell, direction), corner(cell, direction + 1)],
                    Style::stroke(colour, 3.0),
                );
            }
        }
        for col in 0..grid.cols() {
            scene.text(
                (at(col).0 - STEP / 2.0, top - 5.0),
                Anchor::Middle,
                TEXT,
                Colour::GREY,
                &column_name(col),
            );
        }
        for row in 0..grid.rows() {
            let (x, y) = at(row * grid.cols());
            scene.text((x - STEP / 2.0 - 6.0, y), Anchor::End, TEXT, Colour::GREY, &(row + 1).to_string());
        }
        self.centre(grid.area() - 1).0 + STEP / 2.0
    }

    /// The boards as graphs, with each cell pinned to its place.
    fn dot(&self, label: &str, panels: impl Iterator<Item = (Player, String, u128)>) -> String {
        let (grid, stones, web) = (self.board.grid, rules::stones(self.board), &self.game.web);
        let mut text = format!("graph answer {{\n  layout=neato;\n  {label}\n");
        text += "  node [shape=circle, style=filled, fixedsize=true, width=0.4, fontname=monospace, fontsize=10];\n";
        for (panel, (starter, title, winning)) in panels.enumerate() {
            let shift = panel as f64 * (self.centre(grid.area() - 1).0 + 4.0 * STEP);
            let place = |(x, y): Point| format!("pos=\"{:.2},{:.2}!\"", (x + shift) / 54.0, -y / 54.0);
            let heading = place((2.0 * STEP, -RADIUS));
            let _ = writeln!(
                text,
                "  {starter} [shape=plain, style=solid, fixedsize=false, label=\"{title}\", {heading}];"
            );
            for cell in 0..web.len() {
                let free = if winning.has(cell) { WINNING[starter as usize] } else { Colour::PAPER };
                let fill =
                    stones.iter().position(|own| own.has(cell)).map_or(free, |owner| Colour::PLAYERS[owner]);
                let (name, place) = (grid.cell_name(cell as u32), place(self.centre(cell as u32)));
                let _ =
                    writeln!(text, "  {starter}{cell} [label=\"{name}\", fillcolor=\"{fill}\", {place}];");
                for other in web.neighbours[cell].cells().filter(|&other| other < cell) {
                    let _ = writeln!(text, "  {starter}{other} -- {starter}{cell};");
                }
            }
        }
        text + "}\n"
    }
}
