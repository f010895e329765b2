//! The moves of the point game and Hex, and their goal.
//!
//! Play stops as soon as the game is decided, which leaves the loser to move and with no move.

use std::fmt::Write;
use std::ops::ControlFlow;

use bouton_core::base::Player;
use bouton_core::diagram::{Chart, Colour, Diagram, Gesture, Look, Network};
use bouton_core::game::{About, Checkable, Edit, Editor, Game, Goal, Summand, Tools};
use bouton_core::proof::Draft;
use bouton_core::state::{Board, Grid, State, cells};

use super::routes::routes;
use super::search::{Analyst, Graph};
use super::set::Set;
use super::web::{LEFT, RIGHT, Stones, Web};
use crate::connection::AIM;
use crate::kit::{BoardEditor, COLOURS, EMPTY, Space, Surface, Wiring, piece};

/// The marks of a point that each player has, as they are written and then as they may also be.
pub const MARKS: [&[&str]; 2] =
    [&["claimed", "short", "left", "blue", "x"], &["deleted", "cut", "right", "red", "o", "gone"]];

const WINNING_POINT: Colour = Colour(0x009e73);

pub struct PointGame {
    surface: Surface,
    pub web: Web<u128>,
    /// None in Hex.
    graph: Option<Ends>,
}

/// The ends of a game on a graph, and the graph as a chart draws it.
struct Ends {
    points: [usize; 2],
    /// ` between S T`, or nothing.
    clause: String,
    network: Network,
    /// The network's number for each point.
    numbers: Vec<u32>,
}

pub fn stones(board: &Board) -> Stones<u128> {
    Player::BOTH.map(|player| board.with_code(piece(player)))
}

pub fn about_hex() -> About {
    About::new("Hex", "Claim a cell. Left joins top and bottom; Right joins the two sides.")
}

impl PointGame {
    pub fn hex(grid: Grid) -> PointGame {
        let web = Web::hex(grid.rows() as usize, grid.cols() as usize);
        PointGame { surface: Surface::new("hex", Space::Grid, COLOURS), web, graph: None }
    }

    pub fn on_graph(wiring: Wiring, points: [usize; 2], network: Network, numbers: Vec<u32>) -> PointGame {
        let clause = match points.map(|end| wiring.layout.vertices[end].as_str()) {
            ["A", "B"] => String::new(),
            [one, other] => format!(" between {one} {other}"),
        };
        let web = Web::graph(&wiring.neighbours, points);
        let mut surface = Surface::new("point", Space::Graph(wiring.into()), COLOURS);
        surface.label += &clause;
        PointGame { surface, web, graph: Some(Ends { points, clause, network, numbers }) }
    }

    /// None in Hex.
    pub fn wiring(&self) -> Option<Graph<'_>> {
        Some((&self.web.neighbours, self.graph.as_ref()?.points))
    }

    pub fn open(&self, board: &Board) -> u128 {
        if self.web.winner(stones(board)).is_some() { 0 } else { board.with_code(EMPTY) }
    }

    fn with_editor<T>(&self, work: impl FnOnce(BoardEditor) -> T) -> T {
        let layout = self.surface.layout();
        work(BoardEditor { codes: COLOURS, blank: EMPTY, layout, spell: &|board| self.spell(board) })
    }
}

impl Game for PointGame {
    type State = Board;
    type Move = [u32; 1];

    fn name(&self) -> &str {
        self.surface.name
    }

    fn moves(
        &self,
        board: &Board,
        player: Player,
        mut visit: impl FnMut(Self::Move, Board) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for cell in cells(self.open(board)) {
            let mut option = *board;
            option.set(cell, piece(player));
            visit([cell], option)?;
        }
        ControlFlow::Continue(())
    }

    fn move_name(&self, board: &Board, cell: &[u32; 1]) -> String {
        self.surface.move_name(board, cell)
    }

    fn mobility(&self, board: &Board, _: Player) -> u64 {
        self.open(board).count_ones().into()
    }

    fn diagram(&self, board: &Board) -> Diagram<'_> {
        match (self.surface.diagram(board), &self.web.hex) {
            (Diagram::Squares(grid, marks), Some(_)) => Diagram::Hexagons(grid, marks, self.web.rims()),
            (diagram, _) => diagram,
        }
    }

    fn gesture(&self, _: &Board, cell: &[u32; 1]) -> Option<Gesture> {
        Some(self.surface.gesture(cell))
    }

    fn about(&self) -> About {
        if self.graph.is_some() {
            About::new(
                "The point game",
                "Left claims points to join the two ends. Right deletes points to part them.",
            )
        } else {
            about_hex()
        }
    }
}

impl Checkable for PointGame {
    fn label(&self) -> &str {
        &self.surface.label
    }

    fn opening(&self) -> &str {
        self.surface.name
    }

    fn spell(&self, board: &Board) -> String {
        let (Space::Graph(wiring), Some(ends)) = (&self.surface.space, &self.graph) else {
            return self.surface.spell(board);
        };
        let mut text = wiring.spell(None);
        for player in [LEFT, RIGHT] {
            for point in stones(board)[player].cells().filter(|point| !ends.points.contains(point)) {
                let _ = write!(text, ",{}:{}", wiring.layout.vertices[point], MARKS[player][0]);
            }
        }
        text + &ends.clause
    }

    fn planes(&self) -> usize {
        self.surface.planes()
    }

    /// A board that is decided stays too, since it says who has won.
    fn summands(&self, board: &Board, mut visit: impl FnMut(Summand<Board>)) {
        visit(Summand { state: *board, negated: false, symmetric: false });
    }

    fn entropy(&self, board: &Board) -> u32 {
        board.with_code(EMPTY).count_ones() * 3 / 2
    }

    fn longest_play(&self, board: &Board) -> Option<u64> {
        Some(board.with_code(EMPTY).count_ones().into())
    }

    fn goal(&self) -> Option<&dyn Goal> {
        Some(self)
    }

    fn editor(&self) -> Option<&dyn Editor> {
        Some(self)
    }
}

impl Goal for PointGame {
    fn title(&self) -> &str {
        if self.graph.is_some() { "the point game" } else { "Hex" }
    }

    fn aim(&self) -> &str {
        AIM
    }

    fn how_won(&self, winner: Player, _: Player) -> String {
        crate::connection::how_won(winner)
    }

    fn winner(&self, at: &State, _: Player) -> Option<Player> {
        self.web.winner(stones(at.board())).map(|winner| Player::BOTH[winner])
    }

    fn likely_moves(&self, at: &State, mover: Player) -> Option<Vec<usize>> {
        let open = self.open(at.board());
        if open == 0 {
            return Some(Vec::new());
        }
        let cells = Analyst::default().likely_cells(&self.web, stones(at.board()), mover as usize);
        Some(cells.into_iter().map(|cell| open.rank(cell)).collect())
    }

    fn has_routes(&self) -> bool {
        self.graph.is_some()
    }

    fn routes(&self, at: &State) -> Option<(usize, Draft)> {
        routes(&self.web, at.board().grid, stones(at.board()))
    }

    fn chart(&self, at: &State, winning: &[usize]) -> Option<Chart<'_>> {
        let Ends { points, network, numbers, .. } = self.graph.as_ref()?;
        let [claimed, deleted] = stones(at.board());
        let mut chart = Chart::new(network, points.map(|end| numbers[end]));
        let kinds = [
            (claimed, Look::bold(Colour::PLAYERS[0]), "an end, or claimed"),
            (deleted, Look::GONE, "deleted"),
            (winning.iter().map(|&point| u128::of(point)).sum(), Look::bold(WINNING_POINT), "a winning move"),
        ];
        for (points, look, meaning) in kinds {
            for point in points.cells() {
                chart.vertices[numbers[point] as usize] = chart.key(look.dot(), meaning);
            }
        }
        Some(chart)
    }
}

impl Editor for PointGame {
    fn tools(&self) -> Tools {
        self.with_editor(|editor| editor.tools())
    }

    fn edited(&self, at: &State, edit: Edit) -> Vec<String> {
        self.with_editor(|editor| editor.edited(at, edit))
    }
}
