//! The names of moves, as claims and reports give them.

use super::rules::{Rewrite, Rule};
use super::terms::{Games, Term};
use super::{Player, board::Board};

impl Games<'_> {
    /// The name of Left's move number `index` in term number `term`, which leads to `option`.
    pub fn move_name(&self, sum: &[Term], term: usize, index: usize, option: &Term) -> String {
        let name = match (sum[term], self.heap(&sum[term]), self.heap(option)) {
            (Term::Board { rules, sign, board }, ..) => {
                self.rulesets[rules].move_name(board, Player::Left.under(sign), index)
            }
            (Term::General { .. }, ..) => {
                self.open(&sum[term]).zip(self.open(option)).map_or_else(String::new, |(from, to)| {
                    from.game.move_name(&from.state, Player::Left.under(from.sign), &to.state)
                })
            }
            (_, Some(from), Some(to)) => format!("{from}->{to}"),
            _ => format!("option-{}", index + 1),
        };
        if sum.len() > 1 { format!("{}:{name}", term + 1) } else { name }
    }
}

impl Rewrite {
    /// The cells that change, those that become `.` first. If two moves on this board share that name, each
    /// adds the symbols that it writes there.
    pub fn move_name(&self, board: &Board, player: Player, index: usize) -> String {
        let describe = |(rule, at): (&Rule, u32)| {
            let mut changed: Vec<u32> =
                (0..rule.from.cells()).filter(|&i| rule.from.code(i) != rule.to.code(i)).collect();
            changed.sort_by_key(|&i| rule.spelt[i as usize] != b'.');
            let cell = |i: u32| at + i / rule.from.width() * board.width() + i % rule.from.width();
            let cells: Vec<String> = changed.iter().map(|&i| cell_name(board, cell(i))).collect();
            (cells.join("-"), changed.iter().map(|&i| char::from(rule.spelt[i as usize])).collect::<String>())
        };
        let all: Vec<(String, String)> = self.moves(*board, player).map(describe).collect();
        let (cells, symbols) = &all[index];
        match all.iter().any(|other| other.0 == *cells && other.1 != *symbols) {
            _ if cells.is_empty() => "pass".into(),
            true => format!("{cells}={symbols}"),
            false => cells.clone(),
        }
    }
}

/// Columns are a to z, then aa, ab and so on; row 1 is the top row.
pub fn cell_name(board: &Board, cell: u32) -> String {
    let (row, col) = (cell / board.width(), cell % board.width());
    let letter = |index: u32| char::from(b'a' + index as u8);
    let high: String = (col / 26).checked_sub(1).map(letter).into_iter().collect();
    format!("{high}{}{}", letter(col % 26), row + 1)
}
