//! Loopy games as plain tables, with the definitions of their order and their outcomes worked out by iteration.

use std::collections::HashMap;

use bouton::Player;
use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::minimax::{Minimax, Term};
use crate::support::position;

/// Left's options and Right's in each position. Play starts at the first.
#[derive(Clone, Debug)]
pub struct Loopy(pub Vec<[Vec<usize>; 2]>);

impl Loopy {
    /// Most moves lead to later positions, so that not every game is `dud`.
    pub fn random(random: &mut Rng, size: usize, is_impartial: bool) -> Loopy {
        let mut positions = Vec::new();
        for from in 0..size {
            let mut side =
                || (0..size).filter(|&to| random.usize(..20) < if to > from { 8 } else { 3 }).collect_vec();
            let left = side();
            positions.push([left.clone(), if is_impartial { left } else { side() }]);
        }
        Loopy(positions)
    }

    pub fn of(minimax: &Minimax, start: Term) -> Loopy {
        let mut terms = vec![start];
        let mut numbers = HashMap::from([(start, 0)]);
        let mut positions = Vec::new();
        while let Some(&term) = terms.get(positions.len()) {
            let mut sides = [Vec::new(), Vec::new()];
            for player in Player::BOTH {
                for (_, option) in minimax.options(term, player) {
                    sides[player as usize].push(*numbers.entry(option).or_insert_with(|| {
                        terms.push(option);
                        terms.len() - 1
                    }));
                }
            }
            positions.push(sides);
        }
        Loopy(positions)
    }

    /// What the moves of a position reach.
    pub fn read(text: &str) -> Loopy {
        let mut minimax = Minimax::default();
        let start = minimax.explore(&position(text), 1_000_000).unwrap();
        Loopy::of(&minimax, start)
    }

    pub fn heap(size: usize) -> Loopy {
        Loopy((0..=size).map(|taken| [(); 2].map(|()| (taken + 1..=size).collect())).collect())
    }

    /// As a position, in brackets.
    pub fn text(&self) -> String {
        let side = |side: &[usize]| side.iter().map(|option| format!("p{option}")).join(",");
        let items = self
            .0
            .iter()
            .enumerate()
            .map(|(at, [left, right])| format!("p{at}:{}|{}", side(left), side(right)));
        format!("(loopy-graph {})", items.format(" "))
    }

    pub fn negative(&self) -> Loopy {
        Loopy(self.0.iter().map(|[left, right]| [right.clone(), left.clone()]).collect())
    }

    pub fn plus(&self, other: &Loopy) -> Loopy {
        let width = other.0.len();
        let options = |(g, h): (usize, usize)| {
            [0, 1].map(|player| {
                let in_g = self.0[g][player].iter().map(|option| option * width + h);
                in_g.chain(other.0[h][player].iter().map(|option| g * width + option)).collect()
            })
        };
        Loopy(iproduct!(0..self.0.len(), 0..width).map(options).collect())
    }

    /// Who wins when Left starts and when Right does; none for a draw.
    pub fn winners(&self) -> [Option<Player>; 2] {
        let mut winners = vec![[None; 2]; self.0.len()];
        loop {
            let before = winners.clone();
            for (at, mover) in iproduct!(0..self.0.len(), Player::BOTH) {
                let mut after =
                    self.0[at][mover as usize].iter().map(|&to| before[to][mover.opponent() as usize]);
                if after.clone().contains(&Some(mover)) {
                    winners[at][mover as usize] = Some(mover);
                } else if after.all(|winner| winner == Some(mover.opponent())) {
                    winners[at][mover as usize] = Some(mover.opponent());
                }
            }
            if winners == before {
                return winners[0];
            }
        }
    }

    /// Whether the players can alternate for only so many moves from each position.
    pub fn is_stopper(&self) -> bool {
        let mut goes_on = vec![[true; 2]; self.0.len()];
        for _ in 0..2 * self.0.len() {
            let next = |sides: &[Vec<usize>; 2]| {
                [0, 1].map(|mover| sides[mover].iter().any(|&to| goes_on[to][1 - mover]))
            };
            goes_on = self.0.iter().map(next).collect();
        }
        !goes_on.concat().contains(&true)
    }

    /// For each position g of this game and h of the other, whether that side of g is at least that of h: Left survives
    /// g - h moving second, with infinitely many moves in g for the onside, or in h for the offside, if play goes on.
    pub fn order(&self, other: &Loopy, is_onside: bool) -> Vec<Vec<bool>> {
        let table = |entry| vec![vec![[entry; 2]; other.0.len()]; self.0.len()];
        let mut safe = table(true);
        loop {
            // The turns from which Left can force a watched move to a safe one.
            let mut forces = table(false);
            let mut has_grown = true;
            while std::mem::take(&mut has_grown) {
                for (g, h, mover) in iproduct!((0..self.0.len()).rev(), (0..other.0.len()).rev(), 0..2) {
                    let in_g = self.0[g][mover].iter().map(|&g| (g, h, is_onside));
                    let mut moves = in_g.chain(other.0[h][1 - mover].iter().map(|&h| (g, h, !is_onside)));
                    let is_good = |(g, h, is_watched): (usize, usize, bool)| {
                        forces[g][h][1 - mover] || is_watched && safe[g][h][1 - mover]
                    };
                    let holds = if mover == 0 { moves.any(is_good) } else { moves.all(is_good) };
                    has_grown |= holds != std::mem::replace(&mut forces[g][h][mover], holds);
                }
            }
            if forces == safe {
                return safe.iter().map(|row| row.iter().map(|turns| turns[1]).collect()).collect();
            }
            safe = forces;
        }
    }

    pub fn relation(&self, other: &Loopy, is_onside: bool) -> &'static str {
        match [self.order(other, is_onside)[0][0], other.order(self, is_onside)[0][0]] {
            [true, true] => "=",
            [true, false] => ">",
            [false, true] => "<",
            [false, false] => "||",
        }
    }

    pub fn is_impartial(&self) -> bool {
        self.0.iter().all(|[left, right]| left.iter().sorted().dedup().eq(right.iter().sorted().dedup()))
    }

    /// Smith's value, from the results beside each heap. No value exceeds a position's count of options.
    pub fn smith(&self) -> String {
        let most = self.0.iter().map(|sides| sides[0].len()).max().unwrap();
        let winners = (0..=most).map(|size| self.plus(&Loopy::heap(size)).winners()[0]).collect_vec();
        match winners.iter().position(|&winner| winner == Some(Player::Right)) {
            Some(size) => size.to_string(),
            None => format!("inf({})", winners.iter().positions(Option::is_some).format(",")),
        }
    }
}
