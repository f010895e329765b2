//! A board of squares, perhaps with a starter's winning and drawing moves on it.

use bouton_core::base::Player;
use bouton_core::diagram::{Colour, Gesture, Mark, Motion, Point, Role};
use bouton_core::state::{Grid, column_name};

use super::scene::{Anchor, Layer, Scene, Style};

const CELL: f64 = 28.0;
const TEXT: f64 = 11.0;
/// The room for the names of rows and columns.
const LABELS: f64 = 18.0;
/// The height of a line of the key.
const LINE: f64 = 20.0;
pub(super) const WALL: Colour = Colour(0x9a9a9a);
/// Each player's colour, paler.
pub(super) const FADED: [Colour; 2] = [Colour(0x9cc7e0), Colour(0xefc0a0)];
const DRAWING: Colour = Colour(0xe4e4e4);

pub struct Squares<'a> {
    pub grid: Grid,
    pub marks: &'a [Mark],
}

/// The moves by which a starter wins and those by which she draws, under a heading.
pub struct GoodMoves<'a> {
    pub starter: Player,
    pub heading: String,
    pub winning: Vec<&'a Gesture>,
    pub drawing: Vec<&'a Gesture>,
}

/// How a move is marked. The sign and the dashes tell the two kinds apart without colour.
#[derive(Clone, Copy)]
struct Look {
    meaning: &'static str,
    sign: &'static str,
    ground: Colour,
    line: Style,
    ink: Colour,
}

impl GoodMoves<'_> {
    fn by_look(&self) -> [(Look, &[&Gesture]); 2] {
        let ink = Colour::PLAYERS[self.starter as usize];
        let ground = FADED[self.starter as usize];
        let winning = Look { meaning: "wins", sign: "+", ground, line: Style::stroke(ink, 2.2), ink };
        let line = Style::stroke(Colour::GREY, 1.6).dashed();
        let drawing = Look { meaning: "draws", sign: "=", ground: DRAWING, line, ink: Colour::GREY };
        [(winning, &self.winning), (drawing, &self.drawing)]
    }
}

impl Look {
    fn cell(self, scene: &mut Scene, (x, y): Point, side: f64) {
        scene.rectangle((x - side / 2.0, y - side / 2.0), (side, side), 3.0, Style::fill(self.ground));
        scene.text((x, y), Anchor::Middle, 0.7 * side, Colour::INK, self.sign);
    }

    fn arrow(self, scene: &mut Scene, from: Point, to: Point) {
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        let along = ((to.0 - from.0) / length, (to.1 - from.1) / length);
        let point = |back: f64, aside: f64| {
            (to.0 - back * along.0 - aside * along.1, to.1 - back * along.1 + aside * along.0)
        };
        scene.line(&[from, point(7.0, 0.0)], self.line);
        scene.line(&[to, point(8.0, 4.0), point(8.0, -4.0), to], Style::fill(self.ink));
    }
}

fn is_arrow(gesture: &Gesture) -> bool {
    gesture.motion == Motion::Travel && gesture.covers.len() > 1
}

impl Squares<'_> {
    /// Draws the board alone.
    pub fn draw(&self, scene: &mut Scene) {
        self.draw_board(scene, (0.0, 0.0), None);
    }

    /// Draws one board for each starter, with a key under it.
    pub fn draw_moves(&self, scene: &mut Scene, top: f64, all: &[GoodMoves]) {
        let width = LABELS + CELL * f64::from(self.grid.cols());
        let mut left = Scene::MARGIN;
        for moves in all {
            scene.text(
                (left, top),
                Anchor::Start,
                TEXT,
                Colour::PLAYERS[moves.starter as usize],
                &moves.heading,
            );
            let corner = (left + LABELS, top + TEXT + LABELS);
            self.draw_board(scene, corner, Some(moves));
            let under = (corner.0, corner.1 + CELL * f64::from(self.grid.rows()) + LINE);
            scene.within(Layer::Key, |scene| draw_key(scene, under, moves));
            left += width.max(Scene::text_width(&moves.heading, TEXT)) + 2.0 * LABELS;
        }
    }

    fn draw_board(&self, scene: &mut Scene, (left, top): Point, moves: Option<&GoodMoves>) {
        let cols = self.grid.cols() as usize;
        let at = |cell: usize| {
            (left + CELL * ((cell % cols) as f64 + 0.5), top + CELL * ((cell / cols) as f64 + 0.5))
        };
        for (cell, mark) in self.marks.iter().enumerate() {
            let (x, y) = at(cell);
            let ground = if mark.role == Role::Wall { WALL } else { Colour::PAPER };
            let style = Style::stroke(Colour::GREY, 0.8).filled(ground);
            scene.rectangle((x - CELL / 2.0, y - CELL / 2.0), (CELL, CELL), 0.0, style);
            draw_mark(scene, (x, y), CELL, *mark);
        }
        // A cell that both kinds of move touch shows the win.
        for (look, gestures) in moves.iter().flat_map(|moves| moves.by_look()).rev() {
            for gesture in gestures {
                match gesture.covers[..] {
                    [from, .., to] if is_arrow(gesture) => look.arrow(scene, at(from), at(to)),
                    ref cells => cells.iter().for_each(|&cell| look.cell(scene, at(cell), CELL - 6.0)),
                }
            }
        }
        for col in 0..self.grid.cols() {
            scene.coordinate((at(col as usize).0, top - 8.0), Anchor::Middle, TEXT, &column_name(col));
        }
        for row in 0..self.grid.rows() as usize {
            scene.coordinate((left - 5.0, at(row * cols).1), Anchor::End, TEXT, &(row + 1).to_string());
        }
    }
}

/// Draws what stands on a cell with this side. Left's stones are black, and a dot is a cell that is open to one player.
pub(super) fn draw_mark(scene: &mut Scene, centre: Point, side: f64, Mark { symbol, role }: Mark) {
    let stone = |owner: Player| {
        Style::stroke(Colour::INK, 0.7 + side / 56.0).filled([Colour::INK, Colour::PAPER][owner as usize])
    };
    match role {
        Role::Empty | Role::Wall => {}
        Role::Stone(owner) => scene.circle(centre, 0.33 * side, stone(owner)),
        Role::OpenTo(player) => scene.circle(centre, 0.13 * side, stone(player)),
        Role::Piece(owner) => {
            let ink = owner.map_or(Colour::INK, |owner| Colour::PLAYERS[owner as usize]);
            scene.text(centre, Anchor::Middle, 4.0 + 0.5 * side, ink, &symbol.to_string());
        }
    }
}

/// One line for each mark that is on the board.
fn draw_key(scene: &mut Scene, (left, mut y): Point, moves: &GoodMoves) {
    for (look, gestures) in moves.by_look() {
        for arrows in [false, true] {
            if !gestures.iter().any(|gesture| is_arrow(gesture) == arrows) {
                continue;
            }
            if arrows {
                look.arrow(scene, (left, y), (left + CELL - 4.0, y));
            } else {
                look.cell(scene, (left + CELL / 2.0, y), LINE - 4.0);
            }
            scene.text((left + CELL + 2.0, y), Anchor::Start, TEXT, Colour::INK, look.meaning);
            y += LINE;
        }
    }
}
