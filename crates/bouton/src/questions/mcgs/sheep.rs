//! Battle Sheep: split a herd, and run the part that leaves as far as it can go in one of six directions.

use std::ops::ControlFlow;

use bouton_core::base::{Player, Source, quoted};
use bouton_core::game::Game;
use bouton_core::state::{Grid, Pack};

use super::impartial::variant;
use super::summand::Summand;
use super::written::{Refusal, allow_cells, items};

const LARGEST_HERD: u8 = 50;

/// In rows and columns. The cells are hexagons, with each row half a cell to the right of the last.
const DIRECTIONS: [(i32, i32); 6] = [(-1, 0), (-1, 1), (0, 1), (1, 0), (1, -1), (0, -1)];

#[derive(Clone, PartialEq)]
struct Sheep {
    name: String,
    grid: Grid,
}

/// The herd on each cell, positive if it is Left's. Eight make a word, and the last word is filled with zeros.
#[derive(Clone)]
struct Herds(Vec<i8>);

impl Pack for Herds {
    fn pack(&self, words: &mut Vec<u64>) {
        let word = |herds: &[i8]| herds.iter().rev().fold(0, |word, &herd| word << 8 | u64::from(herd as u8));
        words.extend(self.0.chunks(8).map(word));
    }

    fn unpack(words: &mut &[u64]) -> Option<Herds> {
        let bytes = std::mem::take(words).iter().flat_map(|word| word.to_le_bytes());
        Some(Herds(bytes.map(|byte| byte as i8).collect()))
    }
}

pub fn read(source: Source, text: &str, is_impartial: bool) -> Result<Summand, Refusal> {
    let width = text.split('|').next().map_or(0, |row| items(row).count());
    let mut herds = Vec::new();
    for (number, row) in (1..).zip(text.split('|')) {
        for item in items(row) {
            let herd = item.parse::<i8>().ok().filter(|herd| herd.unsigned_abs() <= LARGEST_HERD);
            herds.push(herd.ok_or_else(|| {
                let range = format!("from -{LARGEST_HERD} to {LARGEST_HERD}");
                source.mistake(item, format!("expected a herd {range}, but found {}", quoted(item)))
            })?);
        }
        if herds.len() != number * width {
            let length = items(row).count();
            let message =
                format!("the board is ragged: row {number} has {length} cells, but row 1 has {width}");
            return Err(source.mistake(row, message).into());
        }
    }
    allow_cells(herds.len())?;
    let Some(grid) = Grid::new(text.split('|').count(), width) else { return Ok(Summand::nothing()) };
    let game = Sheep { name: format!("sheep-{}x{width}", grid.rows()), grid };
    let start = game.settled(herds);
    Ok(variant(game, start, is_impartial))
}

impl Sheep {
    /// The empty cells in a line from a cell, the nearest first.
    fn run(&self, herds: &[i8], from: usize, (down, right): (i32, i32)) -> impl Iterator<Item = usize> {
        let rows = self.grid.rows() as i32;
        let cols = self.grid.cols() as i32;
        let mut row = from as i32 / cols;
        let mut col = from as i32 % cols;
        std::iter::from_fn(move || {
            row += down;
            col += right;
            let cell = (row * cols + col) as usize;
            ((0..rows).contains(&row) && (0..cols).contains(&col) && herds[cell] == 0).then_some(cell)
        })
    }

    /// A herd that can never be split only takes up its cell, so all such are written as 1.
    fn settled(&self, mut herds: Vec<i8>) -> Herds {
        for cell in 0..herds.len() {
            let is_penned = || DIRECTIONS.iter().all(|&way| self.run(&herds, cell, way).next().is_none());
            if herds[cell] == -1 || herds[cell].abs() > 1 && is_penned() {
                herds[cell] = 1;
            }
        }
        Herds(herds)
    }

    /// For each herd of the player's that can be split, its cell with each cell where a run from it ends.
    fn runs(&self, herds: &[i8], player: Player) -> impl Iterator<Item = (usize, usize)> {
        let sign = [1, -1][player as usize];
        (0..herds.len()).filter(move |&from| herds[from] * sign > 1).flat_map(move |from| {
            DIRECTIONS.into_iter().filter_map(move |way| Some((from, self.run(herds, from, way).last()?)))
        })
    }
}

impl Game for Sheep {
    type State = Herds;
    /// From, to, and how many.
    type Move = (usize, usize, i8);

    fn name(&self) -> &str {
        &self.name
    }

    fn moves(
        &self,
        Herds(herds): &Herds,
        player: Player,
        mut visit: impl FnMut(Self::Move, Herds) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (from, to) in self.runs(herds, player) {
            for count in 1..herds[from].abs() {
                let mut after = herds.clone();
                after[to] = count * herds[from].signum();
                after[from] -= after[to];
                visit((from, to, count), self.settled(after))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn move_name(&self, _: &Herds, &(from, to, count): &Self::Move) -> String {
        format!("{}-{}-{count}", self.grid.cell_name(from as u32), self.grid.cell_name(to as u32))
    }

    fn mobility(&self, Herds(herds): &Herds, player: Player) -> u64 {
        self.runs(herds, player).map(|(from, _)| u64::from(herds[from].unsigned_abs()) - 1).sum()
    }
}
