//! The games that are no rewriting, played on characters and lists for the brute force.

use std::collections::BTreeSet;

use crate::brute::Grid;

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Plain {
    Amazons(Grid),
    Konane(Grid),
    NoGo(Grid),
    /// Whether it is Snort rather than Col, each vertex's name and symbol, and the edges.
    Colouring(bool, Vec<(String, u8)>, Vec<(usize, usize)>),
    /// Each edge's name, ends and symbol.
    Hackenbush(Vec<(String, usize, usize, u8)>),
}

type Cell = (i32, i32);

const STRAIGHT: [Cell; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

fn at(grid: &Grid, (row, col): Cell) -> u8 {
    *grid.get(row as usize).and_then(|line| line.get(col as usize)).unwrap_or(&b'#')
}

fn put(grid: &Grid, (row, col): Cell, symbol: u8) -> Grid {
    let mut next = grid.clone();
    next[row as usize][col as usize] = symbol;
    next
}

pub fn holding(grid: &Grid, symbols: &[u8]) -> Vec<Cell> {
    let all = (0..grid.len() as i32).flat_map(|row| (0..grid[0].len() as i32).map(move |col| (row, col)));
    all.filter(|&cell| symbols.contains(&at(grid, cell))).collect()
}

pub fn name((row, col): Cell) -> String {
    format!("{}{}", char::from(b'a' + col as u8), row + 1)
}

fn queen(grid: &Grid, from: Cell) -> Vec<Cell> {
    let mut reached = Vec::new();
    for (down, right) in STRAIGHT.into_iter().chain([(1, 1), (1, -1), (-1, 1), (-1, -1)]) {
        let line = (1..).map(|far| (from.0 + far * down, from.1 + far * right));
        reached.extend(line.take_while(|&cell| at(grid, cell) == b'.'));
    }
    reached
}

/// Whether every stone belongs to a group with a liberty.
pub fn all_breathe(grid: &Grid) -> bool {
    holding(grid, b"xo").into_iter().all(|stone| {
        let mut seen = BTreeSet::from([stone]);
        let mut open = vec![stone];
        while let Some((row, col)) = open.pop() {
            for next in STRAIGHT.map(|(down, right)| (row + down, col + right)) {
                if at(grid, next) == b'.' {
                    return true;
                }
                open.extend((at(grid, next) == at(grid, stone) && seen.insert(next)).then_some(next));
            }
        }
        false
    })
}

fn standing(mut edges: Vec<(String, usize, usize, u8)>) -> Plain {
    let mut held = BTreeSet::from([0]);
    for _ in 0..edges.len() {
        for &(_, a, b, _) in &edges {
            if held.contains(&a) || held.contains(&b) {
                held.extend([a, b]);
            }
        }
    }
    edges.retain(|edge| held.contains(&edge.1));
    Plain::Hackenbush(edges)
}

impl Plain {
    /// The moves of Left (0) or Right (1), each with its name.
    pub fn moves(&self, player: usize) -> Vec<(String, Plain)> {
        let own = b"xo"[player];
        let other = b"ox"[player];
        let mut moves = Vec::new();
        match self {
            Plain::Amazons(grid) => {
                for from in holding(grid, &[own]) {
                    for to in queen(grid, from) {
                        let moved = put(&put(grid, from, b'.'), to, own);
                        for arrow in queen(&moved, to) {
                            moves.push((
                                [from, to, arrow].map(name).join("-"),
                                Plain::Amazons(put(&moved, arrow, b'#')),
                            ));
                        }
                    }
                }
            }
            Plain::Konane(grid) => {
                for from in holding(grid, &[own]) {
                    for (down, right) in STRAIGHT {
                        let mut next = put(grid, from, b'.');
                        let ahead = |far| (from.0 + far * down, from.1 + far * right);
                        let lands =
                            |&far: &i32| at(grid, ahead(far - 1)) == other && at(grid, ahead(far)) == b'.';
                        for far in (2..).step_by(2).take_while(lands) {
                            next = put(&next, ahead(far - 1), b'.');
                            moves.push((
                                [from, ahead(far)].map(name).join("-"),
                                Plain::Konane(put(&next, ahead(far), own)),
                            ));
                        }
                    }
                }
            }
            Plain::NoGo(grid) => {
                let placed = holding(grid, b".").into_iter().map(|cell| (name(cell), put(grid, cell, own)));
                moves.extend(
                    placed
                        .filter(|(_, next)| all_breathe(next))
                        .map(|(name, next)| (name, Plain::NoGo(next))),
                );
            }
            Plain::Colouring(snort, vertices, edges) => {
                for (vertex, (name, symbol)) in vertices.iter().enumerate() {
                    let bars = |from: usize, to: usize| {
                        to == vertex && vertices[from].1 == if *snort { other } else { own }
                    };
                    if [b'.', b"lr"[player]].contains(symbol)
                        && !edges.iter().any(|&(a, b)| bars(a, b) || bars(b, a))
                    {
                        let mut next = vertices.clone();
                        next[vertex].1 = own;
                        moves.push((name.clone(), Plain::Colouring(*snort, next, edges.clone())));
                    }
                }
            }
            Plain::Hackenbush(edges) => {
                for (index, edge) in edges.iter().enumerate().filter(|(_, edge)| edge.3 != other) {
                    moves.push((edge.0.clone(), standing([&edges[..index], &edges[index + 1..]].concat())));
                }
            }
        }
        moves
    }
}
