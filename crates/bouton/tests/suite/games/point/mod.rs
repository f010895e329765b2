//! The point game and Hex, against a search of every line of play.

mod census;
mod connections;
mod htp;
mod large;
mod positions;
mod rejected;
mod sgf;

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;

/// A position as plain lists. Left wins by a path of `x` from a cell of one side to a cell of the other.
#[derive(Clone)]
struct Plain {
    text: String,
    names: Vec<String>,
    edges: Vec<[usize; 2]>,
    sides: [Vec<usize>; 2],
    cells: Vec<u8>,
}

fn random_cells(rng: &mut Rng, count: usize, empty: usize) -> Vec<u8> {
    let mut cells: Vec<u8> =
        (0..count).map(|cell| if cell < empty { b'.' } else { b"xo"[rng.usize(..2)] }).collect();
    rng.shuffle(&mut cells);
    cells
}

impl Plain {
    fn hex(cols: usize, cells: Vec<u8>) -> Plain {
        let count = cells.len();
        let place = |cell: usize| ((cell / cols) as i32, (cell % cols) as i32);
        let touch = |&(a, b): &(usize, usize)| {
            [(0, 1), (1, 0), (1, -1)].contains(&(place(b).0 - place(a).0, place(b).1 - place(a).1))
        };
        Plain {
            text: format!("hex {}", cells.chunks(cols).map(String::from_utf8_lossy).join("/")),
            names: (0..count)
                .map(|cell| format!("{}{}", char::from(b'a' + (cell % cols) as u8), cell / cols + 1))
                .collect(),
            edges: (0..count).tuple_combinations().filter(touch).map(<[_; 2]>::from).collect(),
            sides: [(0..cols).collect(), (count - cols..count).collect()],
            cells,
        }
    }

    fn random_hex(rng: &mut Rng, longest: usize, empty: usize) -> Plain {
        let rows = rng.usize(1..=longest);
        let cols = rng.usize(1..=longest);
        Plain::hex(cols, random_cells(rng, rows * cols, empty))
    }

    /// The ends are the first two points.
    fn graph(edges: Vec<[usize; 2]>, inner: &[u8]) -> Plain {
        let cells = [b"xx", inner].concat();
        let names: Vec<String> = (0..cells.len()).map(|point| format!("p{point}")).collect();
        let mark = |point: usize| {
            [":claimed", ":deleted", ""][b"xo.".iter().position(|&known| known == cells[point]).unwrap()]
        };
        let points = (0..cells.len()).map(|point| format!("p{point}{}", mark(point)));
        let items = points.chain(edges.iter().map(|[a, b]| format!("p{a}-p{b}"))).join(",");
        Plain { text: format!("point {items} between p0 p1"), names, edges, sides: [vec![0], vec![1]], cells }
    }

    /// It may have loops, repeated edges and several components.
    fn random_graph(rng: &mut Rng, most: usize, empty: usize) -> Plain {
        let count = rng.usize(2..=most);
        let edges = (0..rng.usize(count..=5 * count / 2))
            .map(|_| [rng.usize(..count), rng.usize(..count)])
            .collect_vec();
        let edges = edges.into_iter().filter(|[a, b]| a + b != 1 || count < 4).collect();
        Plain::graph(edges, &random_cells(rng, count - 2, empty))
    }

    fn has_route(&self, usable: impl Fn(usize) -> bool) -> bool {
        let mut reached =
            (0..self.cells.len()).map(|cell| usable(cell) && self.sides[0].contains(&cell)).collect_vec();
        let mut grew = true;
        while std::mem::take(&mut grew) {
            for &[a, b] in &self.edges {
                if reached[a] != reached[b] && usable(a) && usable(b) {
                    (reached[a], reached[b], grew) = (true, true, true);
                }
            }
        }
        self.sides[1].iter().any(|&cell| reached[cell])
    }

    /// 0 for Left and 1 for Right.
    fn decided(&self, cells: &[u8]) -> Option<usize> {
        let joined = self.has_route(|cell| cells[cell] == b'x');
        let open = self.has_route(|cell| cells[cell] != b'o');
        (joined || !open).then_some(usize::from(!joined))
    }

    fn wins_by(
        &self,
        cells: &[u8],
        mover: usize,
        cell: usize,
        known: &mut HashMap<(Vec<u8>, usize), usize>,
    ) -> bool {
        let mut after = cells.to_vec();
        after[cell] = b"xo"[mover];
        cells[cell] == b'.' && self.winner_of(after, 1 - mover, known) == mover
    }

    fn winner_of(&self, cells: Vec<u8>, mover: usize, known: &mut HashMap<(Vec<u8>, usize), usize>) -> usize {
        if let Some(&winner) = known.get(&(cells.clone(), mover)) {
            return winner;
        }
        let winner = self.decided(&cells).unwrap_or_else(|| {
            mover ^ usize::from(!(0..cells.len()).any(|cell| self.wins_by(&cells, mover, cell, known)))
        });
        known.insert((cells, mover), winner);
        winner
    }

    /// The winner and the winning moves for each starter.
    fn solve(&self) -> [(usize, Vec<&str>); 2] {
        let mut known = HashMap::new();
        let open = self.decided(&self.cells).is_none();
        [0, 1].map(|mover| {
            let wins = (0..self.cells.len())
                .filter(|&cell| open && self.wins_by(&self.cells, mover, cell, &mut known));
            let moves = wins.map(|cell| self.names[cell].as_str()).collect();
            (self.winner_of(self.cells.clone(), mover, &mut known), moves)
        })
    }

    /// The fewest empty points that lie on every route.
    fn least_cut(&self) -> Option<usize> {
        let cuts =
            |cut: &Vec<usize>| !self.has_route(|cell| self.cells[cell] != b'o' && !cut.contains(&cell));
        self.cells.iter().positions(|&cell| cell == b'.').powerset().find(cuts).map(|cut| cut.len())
    }
}
