//! Which cells matter, by Shannon's analogy: the board is a circuit between a player's sides, and the cells that
//! carry most current are tried first. Nothing but the order of the search rests on this.

use super::connect::Connections;
use crate::connection::point::set::Set;

const LANES: usize = 8;

/// The conductance of a touch between empty cells and of one with a group, and then of such bridges.
const WIRES: [f32; 4] = [0.5, 1.0, 0.3, 0.5];

/// It is kept between positions for its buffers. Its junctions are the places, in order.
#[derive(Default)]
pub struct Circuit {
    /// The upper triangle of the conductances, row by row.
    matrix: Vec<[f32; LANES]>,
    /// How many lanes a row has.
    width: usize,
    /// The junction of each place.
    numbers: Vec<u16>,
    /// For each junction: its conductance to the source and to both sides, where the wires in its row end, and its
    /// voltage.
    source: Vec<f32>,
    ground: Vec<f32>,
    ends: Vec<u16>,
    voltages: Vec<f32>,
}

/// The current between a player's sides, when the first has the voltage 1 and the second 0.
#[derive(Clone, Default)]
pub struct Flow {
    pub conductance: f32,
    /// For each cell asked about, what flows in and out as a share of the whole, and its voltage.
    pub currents: Vec<f32>,
    pub voltages: Vec<f32>,
}

fn wires<S: Set>(known: &Connections<S>, place: usize) -> impl Iterator<Item = (S, f32)> {
    let empty = if known.empty.has(place) { known.empty } else { S::NONE };
    let touches = known.touches[place];
    let bridges = known.bridges[place];
    [touches & empty, touches & !empty, bridges & empty, bridges & !empty].into_iter().zip(WIRES)
}

fn to_side<S: Set>(known: &Connections<S>, side: usize, place: usize) -> f32 {
    match known.held(side) {
        [touching, _] if touching.has(place) => 1.0,
        [_, secured] if (secured & known.empty).has(place) => 0.6,
        [_, secured] if secured.has(place) => 1.0,
        _ => 0.0,
    }
}

impl Circuit {
    pub fn measure<S: Set>(&mut self, known: &Connections<S>, wanted: S, flow: &mut Flow) {
        self.wire(known);
        self.solve();
        let at = |place: usize| self.voltages[usize::from(self.numbers[place])];
        let places = known.empty | known.groups;
        flow.conductance =
            places.cells().map(|place| to_side(known, 1, place) * at(place)).sum::<f32>() + 1e-6;
        flow.currents.resize(self.numbers.len(), 0.0);
        flow.voltages.resize(self.numbers.len(), 0.0);
        for cell in wanted.cells() {
            let voltage = at(cell);
            let mut current = to_side(known, 0, cell) * (1.0 - voltage) + to_side(known, 1, cell) * voltage;
            for (others, conductance) in wires(known, cell) {
                current += conductance * others.cells().map(|other| (at(other) - voltage).abs()).sum::<f32>();
            }
            flow.currents[cell] = current.max(0.0) / flow.conductance;
            flow.voltages[cell] = voltage;
        }
    }

    fn wire<S: Set>(&mut self, known: &Connections<S>) {
        let Circuit { matrix, width, numbers, source, ground, ends, .. } = self;
        let places = known.empty | known.groups;
        let count = places.count() as usize;
        *width = count.div_ceil(LANES);
        numbers.resize(known.touches.len(), 0);
        for (index, place) in places.cells().enumerate() {
            numbers[place] = index as u16;
        }
        matrix.clear();
        matrix.resize(count * *width, [0.0; LANES]);
        source.clear();
        ground.clear();
        ends.clear();
        let mut end = 0;
        for (index, place) in places.cells().enumerate() {
            let row = matrix[index * *width..][..*width].as_flattened_mut();
            let later = S::above(place);
            for (others, conductance) in wires(known, place) {
                for other in (others & later).cells() {
                    row[usize::from(numbers[other])] = conductance;
                    end = end.max(numbers[other] + 1);
                }
            }
            source.push(to_side(known, 0, place));
            ground.push(source[index] + to_side(known, 1, place) + 1e-6);
            ends.push(end.max(index as u16 + 1));
        }
    }

    /// Each junction in turn is replaced by wires between its later neighbours. The voltages then follow backwards.
    fn solve(&mut self) {
        let width = self.width;
        let count = self.ends.len();
        let source = &mut self.source[..count];
        let ground = &mut self.ground[..count];
        for index in 0..count {
            let (row, later) = self.matrix[index * width..].split_at_mut(width);
            let end = usize::from(self.ends[index]);
            let wires = &row.as_flattened()[index + 1..end];
            let from_source = source[index];
            let to_ground = ground[index];
            let inverse = 1.0 / (to_ground + wires.iter().sum::<f32>());
            for ((other, wire), target) in (index + 1..end).zip(wires).zip(later.chunks_exact_mut(width)) {
                let share = wire * inverse;
                let band = (other + 1) / LANES..end.div_ceil(LANES);
                for (to, from) in target[band.clone()].iter_mut().zip(&row[band]) {
                    (0..LANES).for_each(|lane| to[lane] += share * from[lane]);
                }
                source[other] += share * from_source;
                ground[other] += share * to_ground;
            }
            // From here on it holds the resistance of all the junction's wires together.
            ground[index] = inverse;
        }
        self.voltages.resize(count, 0.0);
        for index in (0..count).rev() {
            let band = index + 1..usize::from(self.ends[index]);
            let wires = &self.matrix[index * width..].as_flattened()[band.clone()];
            let inflow: f32 = wires.iter().zip(&self.voltages[band]).rev().map(|(wire, at)| wire * at).sum();
            self.voltages[index] = (source[index] + inflow) * ground[index];
        }
    }
}
