//! Each game on a board, and its impartial variant, against plain minimax on cells in a list.

use std::collections::{BTreeSet, HashMap};

use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;

use super::results_of;
use crate::support::seeded;

const EMPTY: i32 = 0;
const WALL: i32 = 99;

/// A section, the size of its boards here, and what a cell is drawn from. Black is positive.
const GAMES: [(&str, usize, i32, &[i32]); 13] = [
    ("amazons", 2, 3, &[1, -1, 0, 0, 0, WALL]),
    ("cannibal_clobber", 2, 3, &[1, 1, -1, -1, 0]),
    ("clobber", 2, 3, &[1, 1, -1, -1, 0]),
    ("clobber_1xn", 1, 7, &[1, 1, -1, -1, 0]),
    ("domineering", 3, 3, &[0, 0, 0, WALL]),
    ("elephants", 1, 7, &[1, -1, 0, 0]),
    ("fission", 4, 4, &[1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, WALL]),
    ("gen_king_dirt", 2, 3, &[1, -1, 0, 0, 0, WALL]),
    ("gen_toads", 1, 8, &[1, -1, 0]),
    ("nogo", 2, 3, &[1, -1, 0, 0, 0, 0, WALL]),
    ("nogo_1xn", 1, 7, &[1, -1, 0, 0, 0, 0]),
    ("sheep", 3, 3, &[3, -3, 2, -2, 1, -1, 0, 0, 0, 0, 0, 0, 0]),
    ("toppling_dominoes", 1, 5, &[1, 1, -1, -1, WALL]),
];

const STRAIGHT: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

#[derive(Clone, PartialEq, Eq, Hash)]
struct Board {
    game: &'static str,
    cols: i32,
    cells: Vec<i32>,
    parameters: Vec<usize>,
}

impl Board {
    /// The cells beyond one in a direction.
    fn ray(&self, from: usize, (down, right): (i32, i32)) -> Vec<usize> {
        let rows = self.cells.len() as i32 / self.cols;
        let place = |step| (from as i32 / self.cols + step * down, from as i32 % self.cols + step * right);
        let places =
            (1..).map(place).take_while(|(row, col)| (0..rows).contains(row) && (0..self.cols).contains(col));
        places.map(|(row, col)| (row * self.cols + col) as usize).collect()
    }

    fn open_ray(&self, from: usize, way: (i32, i32)) -> Vec<usize> {
        self.ray(from, way).into_iter().take_while(|&cell| self.cells[cell] == EMPTY).collect()
    }

    fn near(&self, from: usize) -> Vec<usize> {
        STRAIGHT.iter().filter_map(|&way| self.ray(from, way).first().copied()).collect()
    }

    fn with(&self, changes: &[(usize, i32)]) -> Board {
        let mut after = self.clone();
        for &(cell, content) in changes {
            after.cells[cell] = content;
        }
        after
    }

    fn name(&self, path: &[usize]) -> String {
        let cols = self.cols as usize;
        let name = |&cell: &usize| match cols == self.cells.len() {
            true => (cell + 1).to_string(),
            false => format!("{}{}", char::from(b'a' + (cell % cols) as u8), cell / cols + 1),
        };
        path.iter().map(name).join("-")
    }

    fn all_breathe(&self) -> bool {
        let mut alive = self.cells.iter().map(|&cell| cell == EMPTY || cell == WALL).collect_vec();
        for (_, cell) in iproduct!(0..alive.len(), 0..alive.len()) {
            let helps = |&other: &usize| {
                self.cells[other] == EMPTY || self.cells[other] == self.cells[cell] && alive[other]
            };
            alive[cell] |= self.near(cell).iter().any(helps);
        }
        !alive.contains(&false)
    }

    /// The moves, with their names, that start at a cell for the player with this sign.
    fn moves(&self, from: usize, sign: i32) -> Vec<(String, Board)> {
        let here = self.cells[from];
        let hand = usize::from(sign < 0);
        let axis = if sign > 0 { (1, 0) } else { (0, 1) };
        let everywhere = iproduct!(-1..=1, -1..=1).filter(|&way| way != (0, 0)).collect_vec();
        let slide = |to, left| (self.name(&[from, to]), self.with(&[(from, left), (to, sign)]));
        let placing = format!("{}_{}", self.name(&[from]), ["X", "O"][hand]);
        let mut moves = Vec::new();
        match self.game {
            "amazons" if here == sign => {
                for to in everywhere.iter().flat_map(|&way| self.open_ray(from, way)) {
                    let moved = slide(to, EMPTY).1;
                    for arrow in everywhere.iter().flat_map(|&way| moved.open_ray(to, way)) {
                        moves.push((self.name(&[from, to, arrow]), moved.with(&[(arrow, WALL)])));
                    }
                }
            }
            "cannibal_clobber" | "clobber" | "clobber_1xn" if here == sign => {
                let is_prey = |&to: &usize| {
                    self.cells[to] == -sign || self.cells[to] == sign && self.game == "cannibal_clobber"
                };
                moves.extend(self.near(from).into_iter().filter(is_prey).map(|to| slide(to, EMPTY)));
            }
            "domineering" if here == EMPTY => {
                if let Some(&to) = self.open_ray(from, axis).first() {
                    moves.push((self.name(&[from, to]), self.with(&[(from, WALL), (to, WALL)])));
                }
            }
            "elephants" if here == sign => {
                moves.extend(self.open_ray(from, (0, sign)).first().map(|&to| slide(to, EMPTY)))
            }
            "fission" if here == 1 => {
                let [forth, back] = [axis, (-axis.0, -axis.1)].map(|way| self.open_ray(from, way));
                if let (Some(&one), Some(&other)) = (forth.first(), back.first()) {
                    let name = format!("{}_{}", self.name(&[from]), ["V", "H"][hand]);
                    moves.push((name, self.with(&[(from, EMPTY), (one, 1), (other, 1)])));
                }
            }
            "gen_king_dirt" if here == EMPTY && self.parameters[hand] > 0 => {
                let mut after = self.with(&[(from, sign)]);
                after.parameters[hand] -= 1;
                moves.push((placing, after));
            }
            "gen_king_dirt" if here == sign && self.parameters[hand] * self.parameters[2] == 0 => {
                let targets = everywhere.iter().filter_map(|&way| self.open_ray(from, way).first().copied());
                moves.extend(targets.map(|to| slide(to, WALL)));
            }
            "gen_toads" if here == sign => {
                let [least, most, jump, friendly] = self.parameters[..] else { unreachable!() };
                let slides = self.open_ray(from, (0, sign)).into_iter().take(most).skip(least - 1);
                moves.extend(slides.map(|to| slide(to, EMPTY)));
                let ahead = self.ray(from, (0, sign));
                if let Some(length) = ahead.iter().position(|&cell| self.cells[cell] == EMPTY)
                    && (1..=jump).contains(&length)
                    && (friendly == 1 || ahead[..length].iter().all(|&cell| self.cells[cell] == -sign))
                {
                    moves.push(slide(ahead[length], EMPTY));
                }
            }
            "nogo" | "nogo_1xn" if here == EMPTY && self.with(&[(from, sign)]).all_breathe() => {
                moves.push((placing, self.with(&[(from, sign)])));
            }
            "sheep" => {
                for (&way, count) in iproduct!(&everywhere, 1..here * sign).filter(|(way, _)| way.0 != way.1)
                {
                    if let Some(&to) = self.open_ray(from, way).last() {
                        let after = self.with(&[(from, here - sign * count), (to, sign * count)]);
                        moves.push((format!("{}-{count}", self.name(&[from, to])), after));
                    }
                }
            }
            "toppling_dominoes" if here != -sign => {
                for (side, standing) in [("L", &self.cells[from + 1..]), ("R", &self.cells[..from])] {
                    moves.push((
                        format!("{}{side}", from + 1),
                        Board { cells: standing.into(), ..self.clone() },
                    ));
                }
            }
            _ => {}
        }
        moves
    }

    fn written(&self) -> String {
        let symbol = |&cell: &i32| match cell {
            _ if self.game == "sheep" => format!("{cell} "),
            EMPTY => ".".into(),
            WALL => "#".into(),
            1 => "X".into(),
            _ => "O".into(),
        };
        let rows = self.cells.chunks(self.cols as usize).map(|row| row.iter().map(symbol).join("")).join("|");
        let colon = if self.parameters.is_empty() { "" } else { ":" };
        format!("({}{colon}{rows})", self.parameters.iter().join(","))
    }
}

/// Plays a board beside a Nim heap.
struct Minimax {
    is_impartial: bool,
    known: HashMap<(Board, u32, i32), bool>,
}

impl Minimax {
    fn winning_moves(&mut self, board: &Board, heap: u32, sign: i32) -> BTreeSet<String> {
        let signs = if self.is_impartial { vec![1, -1] } else { vec![sign] };
        let on_board =
            iproduct!(0..board.cells.len(), signs).flat_map(|(cell, sign)| board.moves(cell, sign));
        let on_board = on_board.map(|(name, after)| (format!("0:{name}"), after, heap));
        let moves = on_board.chain((0..heap).map(|left| (format!("1:*{left}"), board.clone(), left)));
        moves.filter(|(_, after, left)| !self.wins(after, *left, -sign)).map(|(name, ..)| name).collect()
    }

    fn wins(&mut self, board: &Board, heap: u32, sign: i32) -> bool {
        let key = (board.clone(), heap, if self.is_impartial { 1 } else { sign });
        if !self.known.contains_key(&key) {
            let wins = !self.winning_moves(board, heap, sign).is_empty();
            self.known.insert(key.clone(), wins);
        }
        self.known[&key]
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn winning_moves_and_nim_values_are_those_of_minimax(
        draws in vec(0..1000usize, 16),
        [a, b, c, flag] in [0..3usize, 0..3, 0..4, 0..2],
        heap in 0..2u32,
    ) {
        for ((game, rows, cols, contents), is_impartial) in iproduct!(GAMES, [false, true]) {
            let cells = draws[..rows * cols as usize].iter().map(|draw| contents[draw % contents.len()]).collect();
            let parameters = match game {
                "gen_king_dirt" => vec![a, b, flag],
                "gen_toads" => vec![1 + a, 1 + a + b, c, flag],
                _ => Vec::new(),
            };
            let board = Board { game, cols, cells, parameters };
            if game.starts_with("nogo") && !board.all_breathe() {
                continue;
            }
            let mut minimax = Minimax { is_impartial, known: HashMap::new() };
            let mut commands = vec!["winning moves B", "winning moves W"];
            let mut expected = Vec::new();
            for sign in [1, -1] {
                let names = minimax.winning_moves(&board, heap, sign).iter().join(" ");
                expected.push(format!("1 {}", if names.is_empty() { "None" } else { &names }));
            }
            let value = is_impartial.then(|| (0..).find(|&size| !minimax.wins(&board, size, 1)).unwrap());
            let command = value.map(|value| format!("N {}", value ^ heap));
            if let Some(command) = &command {
                commands.push(command);
                expected.push("1 passed".into());
            }
            let variant = if is_impartial { "impartial " } else { "" };
            let text = format!("[{variant}{game}] {} [nimber] {heap} {{{}}}", board.written(), commands.join(", "));
            assert_eq!(results_of(&text).unwrap(), expected, "{text}");
        }
    }
}
