//! What Left wins with no memory, against any play of Right's. Deciding this is NP-complete.
//!
//! For each turn in doubt, the search solves the game with some of Left's moves fixed. If she loses even with memory, the
//! branch is dead. Otherwise it branches on a turn at which her strategy makes two moves. A part of a strategy that
//! never reaches such a turn needs no memory, and is kept for good: any other strategy can switch to it on entry.

use super::graph::NONE;
use super::zielonka::{self, Solution};
use super::{formula::Rule, parity::Game, rows::Rows};
use bouton_core::base::{Budget, Limit, Limited, Player};

/// The most games that the search solves.
const MOST_GAMES: u64 = 1_000_000;

pub struct Search<'a> {
    game: &'a Game,
    rule: &'a Rule,
    budget: &'a Budget,
    /// Whether each turn is won with no memory, once that is known.
    won: Vec<Option<bool>>,
    /// Left's move at each turn that is.
    moves: Vec<u32>,
    pub games: u64,
}

impl<'a> Search<'a> {
    pub fn run(game: &'a Game, rule: &'a Rule, with_memory: &Solution, budget: &'a Budget) -> Limited<Self> {
        let won = with_memory
            .winners
            .iter()
            .map(|&winner| (winner != Some(Player::Left)).then_some(false))
            .collect();
        let mut search = Search { game, rule, budget, won, moves: vec![NONE; game.labels.len()], games: 0 };
        for turn in 0..game.len() {
            let mut branches = vec![Vec::new()];
            while let Some(fixed) = branches.pop().filter(|_| search.won[turn as usize].is_none()) {
                let Some(torn) = search.attempt(turn, &fixed)? else { continue };
                let hopeful =
                    game.graph.from(torn).iter().rev().filter(|&&to| search.won[to as usize] != Some(false));
                branches.extend(hopeful.map(|&to| [&fixed[..], &[(torn, to)]].concat()));
            }
            search.won[turn as usize].get_or_insert(false);
        }
        Ok(search)
    }

    /// The game in which Left makes the moves that are kept or fixed, and gives up where she is known to lose.
    fn restricted(&self, fixed: &[(u32, u32)]) -> Game {
        let mut moves = self.moves.clone();
        let mut game = Game { labels: self.game.labels.clone(), ..Game::default() };
        for &(turn, to) in fixed.iter().filter(|(turn, _)| self.won[*turn as usize].is_none()) {
            moves[turn as usize] = to;
        }
        for (turn, only) in (0..).zip(moves) {
            let gives_up = self.game.owner(turn) == Player::Left && self.won[turn as usize] == Some(false);
            let allowed = |&to: &u32| !gives_up && (only == NONE || to == only);
            game.graph.push(self.game.graph.from(turn).iter().copied().filter(allowed));
        }
        game
    }

    /// Solves one game, and gives the turn to branch on if `start` is still in doubt there.
    fn attempt(&mut self, start: u32, fixed: &[(u32, u32)]) -> Limited<Option<u32>> {
        self.games += 1;
        if self.games > MOST_GAMES {
            return Err(Limit::Strategies);
        }
        self.budget.in_time()?;
        let game = self.restricted(fixed);
        let mut meter = self.budget.meter();
        meter.node()?;
        let solution = zielonka::solve(&game, self.rule, None, &mut meter)?;
        let wins = |turn: u32| solution.winners[turn as usize] == Some(Player::Left);
        if fixed.is_empty() {
            (0..game.len())
                .filter(|&turn| !wins(turn))
                .for_each(|turn| self.won[turn as usize] = Some(false));
        }
        if !wins(start) {
            return Ok(None);
        }
        let others = (0..game.len()).filter(|&turn| turn != start && wins(turn));
        let roots: Vec<_> = [start].into_iter().chain(others).map(|turn| (turn, false)).collect();
        let table = Rows::new(&game, &solution, &roots, &mut meter)?;
        let is_torn = table.torn(&game);
        let Rows { rows, next } = table;
        // For each row, the nearest turn with two moves that it leads to.
        let mut torn: Vec<Option<u32>> =
            rows.iter().map(|row| is_torn[row.turn as usize].then_some(row.turn)).collect();
        let mut queue: std::collections::VecDeque<u32> =
            (0..next.len()).filter(|&row| torn[row as usize].is_some()).collect();
        let back = next.reversed();
        while let Some(to) = queue.pop_front() {
            for &from in back.from(to) {
                if torn[from as usize].is_none() {
                    torn[from as usize] = torn[to as usize];
                    queue.push_back(from);
                }
            }
        }
        for (row, _) in rows.iter().zip(&torn).filter(|(_, torn)| torn.is_none()) {
            self.won[row.turn as usize] = Some(true);
            self.moves[row.turn as usize] =
                row.choice.map_or(NONE, |index| game.graph.from(row.turn)[index as usize]);
        }
        Ok(torn[0])
    }

    /// Left's strategy, as a solution of the turns that it wins.
    pub fn strategy(self) -> Solution {
        let winners = self.won.iter().map(|&won| (won == Some(true)).then_some(Player::Left)).collect();
        Solution::of_labels(super::backward::Labels {
            winners,
            moves: self.moves,
            rounds: Default::default(),
        })
    }
}
