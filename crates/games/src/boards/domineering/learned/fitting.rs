//! Fitting the weights to samples, by gradient descent.

use bouton_core::base::store::SPREAD;

use super::network::{self, Features, NAT, NUMBER_COUNT, NUMBERS, OUTPUT, Role, SCALE, UNITS};
use super::policy::{self, GRAIN, TABLES};
use crate::boards::domineering::frame::{View, Views};

/// The samples in a step of descent, and the new samples between two steps.
const BATCH: usize = 128;
const FRESH: usize = 12;

/// Only the newest samples are drawn, since older targets came from worse weights: this share, or at least so many.
const RECENT_SHARE: f32 = 0.3;
const LEAST_RECENT: usize = 3000;

/// The step size falls from the first to the second.
const RATES: [f32; 2] = [0.0008, 0.0001];

/// The policy's odds of a move fall by this factor's exponential for each nat of its estimate.
const SHARPNESS: f32 = 2.5;

type Row = [f32; UNITS];

/// A seeded source of random numbers.
pub struct Chance(u64);

impl Chance {
    pub fn new(seed: u64) -> Chance {
        Chance(seed)
    }

    /// Between 0 and 1, and neither.
    pub fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(SPREAD);
        let product = u128::from(self.0) * u128::from(self.0 ^ SPREAD.rotate_left(29));
        let bits = (product >> 64) as u64 ^ product as u64;
        ((bits >> 41) as f32 + 0.5) / (1 << 23) as f32
    }

    pub fn below(&mut self, count: usize) -> usize {
        ((self.unit() * count as f32) as usize).min(count - 1)
    }

    /// Adding this to each of some scores, and taking the greatest, draws one by the exponential of its score.
    pub fn gumbel(&mut self) -> f32 {
        -(-self.unit().ln()).ln()
    }
}

pub struct Sample {
    /// The rows of weights that it adds up.
    rows: Box<[u16]>,
    numbers: [f32; NUMBER_COUNT],
    /// What the output should be.
    target: f32,
    /// Whether the target is only a lower bound.
    is_capped: bool,
}

impl Sample {
    pub fn new(
        views: &Views<u128>,
        view: View<u128>,
        features: Features,
        nats: f32,
        is_capped: bool,
    ) -> Sample {
        let mut rows: Vec<u16> = features.rows().map(|row| row as u16).into();
        for (role, seen) in [(Role::Prover, view), (Role::Opponent, view.swapped())] {
            let frame = &views.frames[seen.side];
            let mut lines = vec![0];
            lines.extend((0..frame.rows).map(|row| frame.row(seen.ours, row)));
            lines.push(0);
            for &band in lines.array_windows() {
                network::each_pattern(role, band, |row| rows.push(row as u16));
            }
        }
        Sample { rows: rows.into(), numbers: features.numbers(), target: nats - features.base(), is_capped }
    }
}

fn add_scaled(sum: &mut Row, row: &Row, factor: f32) {
    for (sum, weight) in sum.iter_mut().zip(row) {
        *sum += factor * weight;
    }
}

pub struct Fitter {
    rows: Vec<Row>,
    gradient: Vec<Row>,
    /// The running means of the gradient and of its square, for Kingma and Ba's method Adam.
    moments: Vec<[Row; 2]>,
    steps: i32,
    rate: f32,
    policy: Vec<f32>,
    samples: Vec<Sample>,
    /// The total error on new samples, and their number.
    error: [f32; 2],
}

impl Fitter {
    pub fn new(chance: &mut Chance) -> Fitter {
        let count = network::row_count();
        let mut rows = vec![[0.0; UNITS]; count];
        for (index, row) in rows.iter_mut().enumerate().take(OUTPUT + 1).skip(NUMBERS) {
            let width = if index == OUTPUT { 0.6 } else { 0.15 };
            row.fill_with(|| (chance.unit() - 0.5) * width);
        }
        Fitter {
            rows,
            gradient: vec![[0.0; UNITS]; count],
            moments: vec![[[0.0; UNITS]; 2]; count],
            steps: 0,
            rate: RATES[0],
            policy: vec![0.0; policy::COUNT],
            samples: Vec::new(),
            error: [0.0; 2],
        }
    }

    /// The weights as `Weights::read` takes them.
    pub fn bytes(&self) -> Vec<u8> {
        let network =
            self.rows.iter().flatten().flat_map(|weight| ((weight * SCALE).round() as i16).to_le_bytes());
        let policy =
            self.policy.iter().map(|weight| (weight / SHARPNESS * NAT / GRAIN as f32).round() as i8 as u8);
        network.chain(policy).collect()
    }

    /// Takes over the weights that these bytes hold.
    pub fn load(&mut self, bytes: &[u8]) {
        let (network, policy) = bytes.split_at(bytes.len() - policy::COUNT);
        for (weight, &pair) in self.rows.iter_mut().flatten().zip(network.as_chunks().0) {
            *weight = f32::from(i16::from_le_bytes(pair)) / SCALE;
        }
        for (weight, &byte) in self.policy.iter_mut().zip(policy) {
            *weight = f32::from(byte as i8) * GRAIN as f32 / NAT * SHARPNESS;
        }
    }

    /// Sets the step size for this share of the training.
    pub fn set_progress(&mut self, share: f32) {
        self.rate = RATES[0] + (RATES[1] - RATES[0]) * share;
    }

    pub fn sample_count(&self) -> usize {
        self.samples.len()
    }

    /// The mean error on the samples added since the last call, before they were learnt.
    pub fn take_error(&mut self) -> f32 {
        let [total, count] = std::mem::take(&mut self.error);
        total / count
    }

    pub fn add(&mut self, sample: Sample, chance: &mut Chance) {
        if !sample.is_capped {
            self.error[0] += (self.forward(&sample).1 - sample.target).abs();
            self.error[1] += 1.0;
        }
        self.samples.push(sample);
        let count = self.samples.len();
        if count > LEAST_RECENT && count.is_multiple_of(FRESH) {
            let recent = LEAST_RECENT.max((count as f32 * RECENT_SHARE) as usize);
            for _ in 0..BATCH {
                self.add_gradient(count - 1 - chance.below(recent));
            }
            self.descend();
        }
    }

    /// The hidden units and the output.
    fn forward(&self, sample: &Sample) -> (Row, f32) {
        let mut units = [0.0; UNITS];
        for &row in &sample.rows {
            add_scaled(&mut units, &self.rows[usize::from(row)], 1.0);
        }
        for (row, number) in self.rows[NUMBERS..].iter().zip(sample.numbers) {
            add_scaled(&mut units, row, number);
        }
        let units = units.map(|unit| unit.max(0.0));
        (units, units.iter().zip(self.rows[OUTPUT]).map(|(unit, weight)| unit * weight).sum())
    }

    fn add_gradient(&mut self, index: usize) {
        let sample = &self.samples[index];
        let (units, output) = self.forward(sample);
        let mut error = output - sample.target;
        if sample.is_capped && error > 0.0 {
            error *= 0.1;
        }
        // Too low an estimate costs more than too high a one, since the search takes the least of many.
        let slope = ((1.0 - (-0.6 * error).exp()) / 0.6).clamp(-4.0, 1.5);
        let by_unit: Row =
            std::array::from_fn(|unit| if units[unit] > 0.0 { self.rows[OUTPUT][unit] * slope } else { 0.0 });
        add_scaled(&mut self.gradient[OUTPUT], &units, slope);
        for (row, number) in self.gradient[NUMBERS..].iter_mut().zip(sample.numbers) {
            add_scaled(row, &by_unit, number);
        }
        for &row in &sample.rows {
            add_scaled(&mut self.gradient[usize::from(row)], &by_unit, 1.0);
        }
    }

    fn descend(&mut self) {
        self.steps += 1;
        let rate = self.rate * (1.0 - 0.998f32.powi(self.steps)).sqrt();
        for (row, gradient, [mean, square]) in
            itertools::izip!(&mut self.rows, &mut self.gradient, &mut self.moments)
        {
            for unit in 0..UNITS {
                // The tiny term keeps the means of unused weights clear of the numbers on which processors are slow.
                let slope = std::mem::take(&mut gradient[unit]) + 1e-12;
                mean[unit] = 0.9 * mean[unit] + 0.1 * slope;
                square[unit] = 0.998 * square[unit] + 0.002 * slope * slope;
                row[unit] -= rate * mean[unit] / (square[unit] + 1e-3).sqrt();
            }
        }
    }

    /// Moves the policy towards the estimates, in nats, of all the moves of one turn.
    pub fn teach_moves(&mut self, moves: &[([usize; TABLES], f32)]) {
        let least = moves.iter().map(|&(_, estimate)| estimate).fold(f32::MAX, f32::min);
        let wanted: Vec<f32> =
            moves.iter().map(|(_, estimate)| ((least - estimate) * SHARPNESS).exp()).collect();
        let odds =
            |places: &[usize; TABLES]| places.iter().map(|&place| self.policy[place]).sum::<f32>().exp();
        let given: Vec<f32> = moves.iter().map(|(places, _)| odds(places)).collect();
        let [all_wanted, all_given] = [&wanted, &given].map(|odds| odds.iter().sum::<f32>());
        let rate = 50.0 * self.rate;
        for ((places, _), wanted, given) in itertools::izip!(moves, wanted, given) {
            for &place in places {
                self.policy[place] += rate * (wanted / all_wanted - given / all_given);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use bouton_core::state::{Grid, first_cells};

    use super::*;
    use crate::boards::domineering::learned::{BYTES, Bands, Hidden, TRAINED};

    #[test]
    fn training_sees_the_network_that_the_search_uses_and_moves_it_to_a_target() {
        let mut chance = Chance::new(1);
        let mut fitter = Fitter::new(&mut chance);
        fitter.load(BYTES);
        assert!(fitter.bytes() == BYTES);

        let views = Views::new(Grid::new(8, 9).unwrap());
        let view = views.view(0, first_cells(72) ^ 0x60_0402);
        let features = Features {
            cells: 68,
            room: [34, 31],
            safe: [2, 0],
            means: [-40, -150],
            hottest: 70,
            tempo: 20,
            margin: -12,
            size: 14,
        };
        let mut hidden = Hidden::default();
        for (role, seen) in [(Role::Prover, view), (Role::Opponent, view.swapped())] {
            Bands::new().add_board(&TRAINED.network, role, &views.frames[seen.side], seen.ours, &mut hidden);
        }
        let nats = TRAINED.network.estimate(hidden, &features) as f32 / NAT;
        let error = |fitter: &Fitter, target: f32| {
            let sample = Sample::new(&views, view, features, target, false);
            (fitter.forward(&sample).1 - sample.target).abs()
        };
        assert!(error(&fitter, nats) < 0.05);

        for _ in 0..LEAST_RECENT + 100 * FRESH {
            fitter.add(Sample::new(&views, view, features, nats + 3.0, false), &mut chance);
        }
        assert!(error(&fitter, nats + 3.0) < 0.5);
    }
}
