//! What a game is played on: any grid, or one graph whose vertices or edges are the cells of a single row.
//!
//! The games share their codes, so that exchanging the colours, which gives the negative, is one operation:
//!
//! ```text
//!  0 #  a wall       1 .  empty, or a green edge       2 x  Left's       4 l  open to Left only
//!                                                      3 o  Right's      5 r  open to Right only
//! ```

use std::fmt::Write;

use crate::kit::graph::Graph;
use bouton_core::base::{BadInput, Player, Source, quoted};
use bouton_core::diagram::{GROUND, Layout};
use bouton_core::game::{Labeller, Summand};
use bouton_core::state::{Board, Grid, MOST_CELLS, cells, first_cells};

/// The mark of each code in a written graph.
const MARKS: [&str; 6] = ["gone", "green", "blue", "red", "blue-only", "red-only"];

pub const EMPTY: u8 = 1;

#[inline]
pub fn piece(player: Player) -> u8 {
    2 + player as u8
}

#[inline]
pub fn tint(player: Player) -> u8 {
    4 + player as u8
}

#[inline]
pub(super) fn colours_exchanged(board: &Board) -> Board {
    let [low, pieces, tints, unused] = board.planes;
    Board { planes: [low ^ (pieces | tints), pieces, tints, unused], ..*board }
}

#[derive(Debug)]
pub enum Space {
    Grid,
    Graph(Box<Wiring>),
}

#[derive(Debug)]
pub struct Wiring {
    pub layout: Layout,
    /// The other cells next to each cell. Edges are next to those that they meet above the ground.
    pub neighbours: Vec<u128>,
    /// The edges that touch the ground.
    pub grounded: u128,
}

/// All that `seeds` reach, where `step` gives what lies one step from a set.
pub fn spread(seeds: u128, step: impl Fn(u128) -> u128) -> u128 {
    let mut reached = seeds;
    let mut frontier = seeds;
    while frontier != 0 {
        frontier = step(frontier) & !reached;
        reached |= frontier;
    }
    reached
}

/// The connected components that hold a seed.
pub fn components(mut seeds: u128, step: impl Fn(u128) -> u128) -> impl Iterator<Item = u128> {
    std::iter::from_fn(move || {
        let component = spread(1u128.checked_shl(seeds.trailing_zeros())?, &step);
        seeds &= !component;
        Some(component)
    })
}

/// A step in one direction on a grid, which takes every cell of a set at once.
#[derive(Clone, Copy)]
pub struct Step {
    /// The cells from which it stays on the grid.
    from: u128,
    by: i32,
}

impl Step {
    /// Up, down, left and right.
    pub fn straight(grid: Grid) -> [Step; 4] {
        let all = first_cells(grid.area());
        let cols = grid.cols();
        let left = grid.left_edge();
        let above_last = first_cells(grid.area() - cols);
        [
            (all & !first_cells(cols), -(cols as i32)),
            (above_last, cols as i32),
            (all & !left, -1),
            (all & !(left << (cols - 1)), 1),
        ]
        .map(|(from, by)| Step { from, by })
    }

    pub fn with_diagonals(grid: Grid) -> [Step; 8] {
        let [up, down, left, right] = Step::straight(grid);
        let both = |a: Step, b: Step| Step { from: a.from & b.from, by: a.by + b.by };
        [up, down, left, right, both(up, left), both(up, right), both(down, left), both(down, right)]
    }

    pub fn take(self, set: u128) -> u128 {
        (set & self.from).rotate_left(self.by as u32)
    }
}

impl Space {
    /// Gives the cells next to those of a set.
    pub fn near(&self, grid: Grid) -> impl Fn(u128) -> u128 + Copy {
        let all = first_cells(grid.area());
        let cols = grid.cols();
        let inner = all & !grid.left_edge();
        move |set| match self {
            Space::Grid => {
                set << 1 & inner
                    | (set & inner) >> 1
                    | set.unbounded_shl(cols) & all
                    | set.unbounded_shr(cols)
            }
            Space::Graph(graph) => cells(set).fold(0, |near, cell| near | graph.neighbours[cell as usize]),
        }
    }

    /// For a game whose rules see only which vertices are neighbours.
    pub fn labeller(&self) -> Option<&dyn Labeller> {
        if let Space::Graph(graph) = self { Some(&**graph) } else { None }
    }

    pub fn cell_name(&self, grid: Grid, cell: u32) -> String {
        match self {
            Space::Grid => grid.cell_name(cell),
            Space::Graph(graph) => graph.layout.cell_name(cell),
        }
    }

    /// Some cells of a board as a region: moved towards the first cell, turned, and recoloured to be least.
    pub fn least(&self, board: &Board, keep: u128) -> Summand<Board> {
        let mut least: Option<[Board; 2]> = None;
        let mut offer = |image: Board| {
            let negative = colours_exchanged(&image);
            least = Some(least.map_or([image, negative], |[a, b]| [a.min(image), b.min(negative)]));
        };
        match self {
            Space::Graph(graph) => {
                let slack = graph.slack(keep);
                offer(board.convert(board.grid, |plane| (plane & keep) >> slack));
            }
            Space::Grid => {
                let region = board.extract(keep);
                let rows = region.grid.rows();
                let cols = region.grid.cols();
                let wide = [(rows <= cols).then_some(region), (rows >= cols).then(|| region.transposed())];
                for turned in wide.into_iter().flatten() {
                    for image in [Some(turned), (rows.min(cols) > 1).then(|| turned.rows_flipped())]
                        .into_iter()
                        .flatten()
                    {
                        offer(image);
                        offer(image.half_turned());
                    }
                }
            }
        }
        let [same, negative] = least.expect("a region is one of its own images");
        Summand { state: same.min(negative), negated: negative < same, symmetric: negative == same }
    }
}

impl Wiring {
    /// The wiring of a graph, and the row of its cells with the codes that their marks give.
    pub fn new(source: Source, graph: &Graph, on_edges: bool) -> Result<(Wiring, Board), BadInput> {
        let (wiring, grid) = Wiring::unmarked(source, graph, on_edges)?;
        let board = marked(source, graph, on_edges, grid, wiring.neighbours.len())?;
        Ok((wiring, board))
    }

    /// The wiring of a graph, and the size of its board.
    pub fn unmarked(source: Source, graph: &Graph, on_edges: bool) -> Result<(Wiring, Grid), BadInput> {
        let (count, noun, excess) = match on_edges {
            true => (graph.edges.len(), "edges", graph.edges.get(MOST_CELLS).map(|edge| edge.text)),
            false => (graph.vertices.len(), "vertices", graph.vertices.get(MOST_CELLS).copied()),
        };
        let grid = Grid::new(1, count.max(1)).ok_or_else(|| {
            let message = format!("this graph has {count} {noun}, past the limit of {MOST_CELLS}");
            source.mistake(excess.unwrap_or_default(), message)
        })?;
        let layout = Layout {
            vertices: (0..graph.vertices.len()).map(|vertex| graph.name(vertex).into()).collect(),
            edges: graph.edges.iter().map(|edge| edge.ends).collect(),
            on_edges,
        };
        let mut neighbours = vec![0; count];
        let mut grounded = 0;
        if on_edges {
            let mut meeting = vec![0; layout.vertices.len()];
            for (edge, ends) in layout.edges.iter().enumerate() {
                ends.iter().for_each(|&end| meeting[end] |= 1 << edge);
            }
            grounded = graph.vertex(GROUND).map_or(0, |ground| std::mem::take(&mut meeting[ground]));
            for (edge, &[a, b]) in layout.edges.iter().enumerate() {
                neighbours[edge] = (meeting[a] | meeting[b]) & !(1 << edge);
            }
        } else {
            for &[a, b] in layout.edges.iter().filter(|[a, b]| a != b) {
                neighbours[a] |= 1 << b;
                neighbours[b] |= 1 << a;
            }
        }
        Ok((Wiring { layout, neighbours, grounded }, grid))
    }

    /// How far a set of cells can be shifted down onto a copy of itself.
    fn slack(&self, set: u128) -> u32 {
        let fits = |&shift: &u32| {
            let image = set >> shift;
            let wired_alike = |cell: u32| {
                self.neighbours[cell as usize] & image
                    == (self.neighbours[(cell + shift) as usize] & set) >> shift
            };
            self.grounded & image == (self.grounded & set) >> shift && cells(image).all(wired_alike)
        };
        (1..=set.trailing_zeros()).rfind(fits).unwrap_or(0)
    }

    /// The graph as a list that numbers the cells as they are here, with the marks of a board.
    pub fn spell(&self, board: Option<&Board>) -> String {
        let Layout { vertices, edges, on_edges } = &self.layout;
        let mark = |cell: usize| match board.map(|board| board.get(cell as u32)) {
            None | Some(EMPTY) => String::new(),
            Some(code) => format!(":{}", MARKS[usize::from(code)]),
        };
        let mut text = String::new();
        let mut named = 0;
        for (edge, &[a, b]) in edges.iter().enumerate() {
            // A lone name goes before any edge that would bring in a vertex out of turn.
            while !on_edges && (a > named || b > named + usize::from(a == named)) {
                let _ = write!(text, ",{}", vertices[named]);
                named += 1;
            }
            named = named.max(a.max(b) + 1);
            let _ = write!(
                text,
                ",{}-{}{}",
                vertices[a],
                vertices[b],
                if *on_edges { mark(edge) } else { String::new() }
            );
        }
        for (vertex, name) in vertices.iter().enumerate().filter(|_| !on_edges) {
            if vertex >= named || !mark(vertex).is_empty() {
                let _ = write!(text, ",{name}{}", mark(vertex));
            }
        }
        text.strip_prefix(',').unwrap_or(GROUND).into()
    }
}

fn marked(
    source: Source,
    graph: &Graph,
    on_edges: bool,
    grid: Grid,
    count: usize,
) -> Result<Board, BadInput> {
    let of_edges: Vec<_> =
        graph.edges.iter().enumerate().filter_map(|(cell, edge)| Some((cell, edge.mark?))).collect();
    let (marks, misplaced, known, advice) = match on_edges {
        true => {
            (&of_edges, &graph.marks, &[2, 3, 1, 0][..], "only edges have colours here, as in `0-1:blue`")
        }
        false => (
            &graph.marks,
            &of_edges,
            &[2, 3, 4, 5, 0][..],
            "only vertices have colours here, as in `a-b,a:blue`",
        ),
    };
    if let Some((_, mark)) = misplaced.first() {
        return Err(source.mistake(mark, format!("{} is out of place: {advice}", quoted(mark))));
    }
    let mut board = Board::from_codes(grid, std::iter::repeat_n(EMPTY, count));
    for &(cell, mark) in marks {
        let code = *known.iter().find(|&&code| MARKS[code].eq_ignore_ascii_case(mark)).ok_or_else(|| {
            let mistake = source.mistake(mark, format!("unknown colour {}", quoted(mark)));
            mistake.suggest(mark, known.iter().map(|&code| MARKS[code]))
        })? as u8;
        if ![EMPTY, code].contains(&board.get(cell as u32)) {
            return Err(
                source.mistake(mark, format!("{} has another colour already", quoted(graph.vertices[cell])))
            );
        }
        board.set(cell as u32, code);
    }
    Ok(board)
}
