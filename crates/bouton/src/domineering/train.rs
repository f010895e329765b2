//! Makes `network.txt`, in about ten minutes:
//!
//! ```text
//! cargo test --release -p bouton --lib retrain -- --ignored --nocapture
//! ```
//!
//! Each round plays noisy games on random boards with the network so far, measures what the moves of won
//! positions cost to prove, and fits a new network to prefer the cheap ones.

use std::sync::Arc;

use fastrand::Rng;
use foldhash::HashMap;
use itertools::Itertools;

use super::engine::{Engine, Turn};
use super::network::*;
use crate::Settings;
use crate::board::{Grid, first_cells};
use crate::error::Limited;
use crate::limits::Budget;
use crate::proof::Head;
use crate::search::Search;

/// The games of each round.
const ROUNDS: [usize; 5] = [4_000, 12_000, 30_000, 50_000, 60_000];

/// A move counts as bad once it costs this many times the best.
const PATIENCE: u64 = 3;

/// A weight of 1 in the integer network.
const ONE: f32 = 256.0;

/// What the inputs are divided by while fitting, so that all are about 1 in size.
const SPREAD: [f32; OF_MOVE + OF_BOARD] =
    [1., 1., 1., 1., 2., 2., 4., 1., 1., 1., 1., 1., 12., 4., 8., 1., 1.];

type Weights = Vec<[f32; UNITS]>;

/// A position: its inputs, and for each move its sight and the share of the preference that it deserves.
struct Sample {
    board: [i16; OF_BOARD],
    moves: Vec<(Sight, f32)>,
    /// The positions searched for the cheapest move.
    cost: u64,
}

/// The inputs of a board, and its moves from the best down after adding noise to their scores.
type Ranking = ([i16; OF_BOARD], Vec<(u8, Sight)>);

fn rank(
    engine: &mut Engine<u128>,
    search: &mut Search,
    turn: Turn<u128>,
    noise: f32,
    rng: &mut Rng,
) -> Limited<Ranking> {
    let mean = engine.plan(search, turn.side, turn.ours)?;
    let (board, network) = (engine.survey(search, turn, mean)?, &engine.network);
    let mut key = |sight| {
        (noise * ONE * ONE * (-rng.f32().ln()).ln()) as i64
            - i64::from(network.score(&network.start(&board), sight))
    };
    Ok((
        board,
        engine
            .sights
            .iter()
            .map(|seen| (key(&seen.1), *seen))
            .sorted_by_key(|keyed| keyed.0)
            .map(|keyed| keyed.1)
            .collect(),
    ))
}

/// Plays one game, and measures its positions from the end for as long as they cost at most `most`.
fn play(
    engine: &mut Engine<u128>,
    search: &mut Search,
    rng: &mut Rng,
    most: u64,
    samples: &mut Vec<Sample>,
) -> Limited<()> {
    let side = rng.usize(..2);
    let grid = engine.frames[side].grid;
    let ours =
        (0..rng.u32(..8)).fold(first_cells(grid.area()), |empty, _| empty & !(1 << rng.u32(..grid.area())));
    let (mut line, noise) =
        (vec![Turn { side, ours, theirs: grid.transpose(ours) }], [0.7 * rng.f32(), 1.5 * rng.f32()]);
    while let Some(&(cell, _)) =
        rank(engine, search, line[line.len() - 1], noise[line.len() % 2], rng)?.1.first()
    {
        line.push(engine.play(line[line.len() - 1], 1 << cell));
    }
    for turn in line.into_iter().rev() {
        let Some((wins, mut best)) = engine.cost(search, turn, true, most) else { break };
        if !wins || best * 12 < most.min(1024) {
            continue;
        }
        // Where measuring is dear, only the likelier moves are measured.
        let (board, mut moves) = rank(engine, search, turn, 0.7, rng)?;
        moves.truncate(if best < 16 { usize::MAX } else { 7 });
        let mut costs = Vec::new();
        for &(cell, _) in &moves {
            let cost = engine
                .cost(search, engine.play(turn, 1 << cell), false, PATIENCE * best + 2)
                .filter(|(wins, _)| !wins);
            best = cost.map_or(best, |(_, cost)| cost.min(best));
            costs.push(cost.map(|(_, cost)| cost));
        }
        let worth =
            |cost: &Option<u64>| cost.map_or(0.0, |cost| ((best + 1) as f32 / (cost + 1) as f32).powi(2));
        let total: f32 = costs.iter().map(worth).sum();
        if total > 0.0 {
            let moves =
                moves.iter().zip(&costs).map(|(&(_, sight), cost)| (sight, worth(cost) / total)).collect();
            samples.push(Sample { board, moves, cost: best });
        }
    }
    Ok(())
}

/// The rows of weights that a sight uses, each with its input; `flips` reflects the window.
fn inputs(sample: &Sample, sight: &Sight, flips: u8) -> Vec<(usize, f32)> {
    let cells = (0..WINDOW_ROWS)
        .cartesian_product(0..WINDOW_COLS)
        .filter(|&(row, col)| sight.window[row] >> col & 1 == 1);
    let flip = |index: usize, count: usize, bit: u8| if flips & bit == 0 { index } else { count - 1 - index };
    let cells =
        cells.map(|(row, col)| (flip(row, WINDOW_ROWS, 1) * WINDOW_COLS + flip(col, WINDOW_COLS, 2), 1.0));
    let counts = sight
        .inputs
        .into_iter()
        .chain(sample.board)
        .zip(SPREAD)
        .map(|(input, spread)| f32::from(input) / spread);
    cells.chain((MOVE_ROW..).zip(counts)).collect()
}

fn add(sums: &mut [f32; UNITS], weights: &[f32; UNITS], input: f32) {
    sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight * input);
}

/// Adds the gradient of the cross-entropy between the network's preferences and the deserved ones.
fn learn(weights: &Weights, sample: &Sample, flips: u8, gradient: &mut Weights) {
    let passes = sample.moves.iter().map(|(sight, _)| {
        let (inputs, mut sums) = (inputs(sample, sight, flips), [0.0; UNITS]);
        inputs.iter().for_each(|&(row, input)| add(&mut sums, &weights[row], input));
        let units = sums.map(|sum| sum.max(0.0));
        (
            inputs,
            units,
            units.iter().zip(&weights[OUTPUT_ROW]).map(|(unit, weight)| unit * weight).sum::<f32>(),
        )
    });
    let passes = passes.collect_vec();
    let top = passes.iter().map(|pass| pass.2).fold(f32::MIN, f32::max);
    let total: f32 = passes.iter().map(|pass| (pass.2 - top).exp()).sum();
    for ((inputs, units, score), (_, deserved)) in passes.iter().zip(&sample.moves) {
        let error = (score - top).exp() / total - deserved;
        let back =
            std::array::from_fn(
                |unit| if units[unit] > 0.0 { error * weights[OUTPUT_ROW][unit] } else { 0.0 },
            );
        inputs.iter().for_each(|&(row, input)| add(&mut gradient[row], &back, input));
        add(&mut gradient[OUTPUT_ROW], units, error);
    }
}

/// Fits new weights with the optimiser AdamW, and rounds them.
fn fit(samples: &[Sample], rng: &mut Rng, power: f32, decay: f32) -> Vec<Layer> {
    // Costly positions are rare among the samples but matter as much, so they are drawn more often.
    let urn = samples
        .iter()
        .flat_map(|sample| std::iter::repeat_n(sample, (sample.cost as f32).powf(power) as usize))
        .collect_vec();
    let mut weights: Weights =
        (0..=OUTPUT_ROW).map(|_| std::array::from_fn(|_| 0.2 * (rng.f32() - 0.5))).collect();
    let (mut moments, steps) = (vec![(0.0f32, 0.0f32); weights.len() * UNITS], 2000 + samples.len() / 4);
    for step in 0..steps {
        let mut gradient = vec![[0.0; UNITS]; weights.len()];
        (0..32).for_each(|_| learn(&weights, urn[rng.usize(..urn.len())], rng.u8(..4), &mut gradient));
        let rate = 0.005 * (1.0 - step as f32 / steps as f32);
        for (weight, slope, (mean, square)) in
            itertools::izip!(weights.as_flattened_mut(), gradient.as_flattened(), &mut moments)
        {
            (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.99 * *square + 0.01 * slope * slope);
            *weight -= rate * (*mean / (square.sqrt() + 1e-6) + decay * *weight);
        }
    }
    let spreads = [1.0; MOVE_ROW].into_iter().chain(SPREAD).chain([1.0]);
    weights
        .iter()
        .zip(spreads)
        .map(|(row, spread)| row.map(|weight| (weight * ONE / spread).round() as i16))
        .collect()
}

/// An engine whose strips have this depth, where that is affordable.
fn engine(rows: usize, cols: usize, depth: usize, budget: &Budget) -> Engine<u128> {
    let mut engine = Engine::new(Grid::new(rows, cols).unwrap(), 0, budget);
    for side in 0..2 {
        let depth = if engine.frames[side].cols <= 7 { depth } else { depth.min(2) };
        while engine.planner(side).strips.depth < depth {
            engine.planner(side).strips.deepen().unwrap();
        }
    }
    engine
}

#[test]
#[ignore = "rewrites network.txt"]
fn retrain() {
    let head = Head::new(&"domineering 2x2".parse().unwrap(), false);
    let work = Settings::new().memory(u64::MAX).run(|budget| {
        let (mut search, mut engines) = (Search::new(&head, true, false, budget)?, HashMap::default());
        let (mut rng, mut samples, mut network) = (Rng::with_seed(1901), Vec::new(), TRAINED.clone());
        for games in ROUNDS {
            for _ in 0..games {
                let (rows, cols) = (rng.usize(6..=9), rng.usize(8..=9));
                let depth = [0, 2, 2, 2, 3, 3, 3, 3][rng.usize(..8)];
                let engine =
                    engines.entry((rows, cols, depth)).or_insert_with(|| engine(rows, cols, depth, budget));
                engine.network = network.clone();
                // Each doubling of the cost gets about the same share of the time.
                let most = (32.0 / rng.f64().max(0.001)) as u64;
                play(engine, &mut search, &mut rng, most, &mut samples)?;
            }
            let mut weights = Vec::new();
            for (name, power, decay) in
                [("b", 0.7, 0.15), ("a", 0.5, 0.05)].into_iter().skip(usize::from(games < 50000))
            {
                weights = fit(&samples, &mut rng, power, decay);
                let text: String = weights.iter().map(|row| row.iter().join(" ") + "\n").collect();
                std::fs::write(format!("/tmp/net{games}{name}.txt"), text).unwrap();
            }
            println!("{} samples after {:.0?}", samples.len(), budget.elapsed());
            network = Arc::new(Network::new(weights));
        }
        Ok(())
    });
    work.unwrap();
}
