//! Training the network and the policy by fitted value iteration. No board is solved.
//!
//! The prover plays against replies that are drawn by their share of the proof. The target of each board on the way is the
//! logarithm of the steps that its replies need, by the estimates after her best answers. The target of the policy is the
//! network's own opinion of all her moves.

use std::sync::Arc;

use foldhash::HashMap;

use bouton_core::base::{Budget, Limited, Settings};
use bouton_core::game::{Head, Term};
use bouton_core::search::Search;
use bouton_core::state::{Board, Grid, first_cells};

use super::RULES;
use super::engine::{Engine, Opening, Outlook, Sight, Tables};
use super::frame::{Cells, View};
use super::learned::fitting::{Chance, Fitter, Sample};
use super::learned::network::{LARGEST_TRAINED, NAT};
use super::learned::policy::{self, TABLES};
use super::learned::{BYTES, Estimate, Weights, hopeless};
use super::ruleset::Ruleset;

/// The targets come from weights that are renewed after so many samples.
const ROUND: usize = 4000;

/// The limits on regions that the games are played with.
const SIZES: [u32; 3] = [10, 14, LARGEST_TRAINED];

struct Trainer {
    search: Search,
    engines: HashMap<(Grid, u32), Engine<u128>>,
    fitter: Fitter,
    chance: Chance,
    budget: Budget,
}

/// Trains for so many rounds, from the built-in weights or `afresh` from seeded random ones, and gives the bytes of `weights.bin`.
/// After each round `watch` is told its number, and the mean error of its estimates in natural logarithms.
pub fn train(rounds: usize, afresh: bool, mut watch: impl FnMut(usize, f32)) -> Limited<Vec<u8>> {
    let budget = Settings::new().memory(16 << 30).budget(Arc::default());
    let board = Board::new(Grid::new(1, 1).expect("one cell is a grid"));
    let head = Head::new(&[Term::shared(RULES.clone(), board)], false);
    let mut chance = Chance::new(1);
    let mut trainer = Trainer {
        search: Search::new(&head, false, &budget)?,
        engines: HashMap::default(),
        fitter: Fitter::new(&mut chance),
        chance,
        budget,
    };
    if !afresh {
        trainer.fitter.load(BYTES);
    }
    for round in 1..=rounds {
        let weights = Arc::new(Weights::read(&trainer.fitter.bytes()));
        trainer.fitter.set_progress(round as f32 / rounds as f32);
        while trainer.fitter.sample_count() < round * ROUND {
            trainer.play(&weights)?;
        }
        watch(round, trainer.fitter.take_error());
    }
    Ok(trainer.fitter.bytes())
}

fn nats(estimate: Estimate) -> f32 {
    estimate as f32 / NAT
}

impl Trainer {
    /// A grid, and the number of its holes.
    fn draw_board(&mut self) -> ([usize; 2], usize) {
        let chance = &mut self.chance;
        match chance.below(20) {
            0..5 => ([10, 10], 0),
            5..10 => ([9, 9], 0),
            10..13 => ([8, 8], chance.below(5)),
            13..15 => ([9, 9], chance.below(12)),
            15..19 => ([7 + chance.below(4), 7 + chance.below(4)], chance.below(10)),
            _ => ([3 + chance.below(4), 6 + 3 * chance.below(4)], chance.below(2)),
        }
    }

    /// Plays one line, and learns from each board on it.
    fn play(&mut self, weights: &Arc<Weights>) -> Limited<()> {
        let (mut sides, holes) = self.draw_board();
        sides.sort_unstable();
        let grid = Grid::new(sides[0], sides[1]).expect("the grids of training fit");
        let mut size = SIZES[self.chance.below(SIZES.len())];
        if grid.cols() > 10 {
            size = SIZES[0];
        }
        let mut engine = match self.engines.remove(&(grid, size)) {
            Some(engine) => engine,
            None => {
                let rules = Ruleset { place: 0, negated: false };
                Engine::new(grid, rules, Tables::new(grid, &self.budget)?, &self.budget)
            }
        };
        engine.set_up(weights.clone(), size);
        let mut empty = first_cells(grid.area());
        for _ in 0..holes {
            empty &= !(1 << self.chance.below(grid.area() as usize));
        }
        let mut view = engine.views.view(self.chance.below(2), empty);
        // The first boards of all lines are much alike, so most of them are passed over.
        let mut skipped = self.chance.below(3);
        let mut is_her_turn = self.chance.below(6) > 0;
        let zeal = 0.4 + 0.8 * self.chance.unit();
        loop {
            if is_her_turn {
                let Some(after) = self.choose_move(&mut engine, view)? else { break };
                view = after;
            }
            is_her_turn = true;
            let is_kept = skipped == 0 || self.chance.unit() < 0.3;
            skipped = skipped.saturating_sub(1);
            let Some(after) = self.choose_reply(&mut engine, view, is_kept, zeal)? else { break };
            view = after;
        }
        self.engines.insert((grid, size), engine);
        Ok(())
    }

    /// Judges all the prover's moves, teaches them to the policy, and makes a good one that leaves an open board.
    fn choose_move(&mut self, engine: &mut Engine<u128>, view: View<u128>) -> Limited<Option<View<u128>>> {
        let mut moves: Vec<(u32, [usize; TABLES])> = Vec::new();
        policy::each_move(&engine.views, view, |top, places| moves.push((top, places)));
        let ceiling = nats(hopeless(view.ours.count()));
        let spread = if self.chance.unit() < 0.3 { 1.2 } else { 0.35 };
        let mut lesson = Vec::new();
        let mut best = (f32::MAX, None);
        for (top, places) in moves {
            let after = engine.views.after_move(view, top);
            let Outlook::Open(estimate) = engine.judge(&mut self.search, after)? else {
                lesson.push((places, 1.0));
                continue;
            };
            let estimate = nats(estimate).min(ceiling + 3.0);
            lesson.push((places, estimate));
            let drawn = estimate - spread * self.chance.gumbel();
            if drawn < best.0 {
                best = (drawn, Some(after));
            }
        }
        if lesson.iter().any(|&(_, estimate)| estimate < ceiling - 1.0) {
            self.fitter.teach_moves(&lesson);
        }
        Ok(best.1)
    }

    /// Makes a sample of a board with the opponent to move, and draws a reply that no lemma answers. With more `zeal` the harder
    /// replies are drawn more often.
    fn choose_reply(
        &mut self,
        engine: &mut Engine<u128>,
        view: View<u128>,
        is_kept: bool,
        zeal: f32,
    ) -> Limited<Option<View<u128>>> {
        let Sight::Open(features) = engine.look(&mut self.search, view)? else { return Ok(None) };
        let ceiling = nats(hopeless(features.cells));
        let mut steps = 1.0;
        let mut open = Vec::new();
        for left in engine.views.replies(view).each() {
            let after = engine.views.after_reply(view, left);
            steps += 1.0;
            if let Opening::Open(_, estimate) = engine.open(&mut self.search, after)? {
                let estimate = nats(estimate).min(ceiling);
                steps += estimate.exp();
                open.push((after, estimate));
            }
        }
        let target = steps.ln().min(ceiling);
        if is_kept {
            let sample = Sample::new(&engine.views, view, features, target, target >= ceiling);
            self.fitter.add(sample, &mut self.chance);
        }
        // From a board that is all but lost, both the easy and the hard replies have something to teach.
        let zeal = if target > ceiling - 2.0 { [-0.3, 0.3][self.chance.below(2)] } else { zeal };
        let drawn = open.into_iter().map(|(after, estimate)| (zeal * estimate + self.chance.gumbel(), after));
        Ok(drawn.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, after)| after))
    }
}
