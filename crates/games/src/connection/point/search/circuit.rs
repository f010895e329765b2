//! Which cells matter, by Shannon's analogy: the board is a circuit between a player's sides, and the cells that
//! carry most current are tried first. Nothing but the order of the search rests on this.

use super::connect::Connections;
use crate::connection::point::set::Set;

const LANES: usize = 8;

/// The conductance of a touch between empty cells and of one with a group, and then of such bridges.
const WIRES: [f32; 4] = [0.5, 1.0, 0.3, 0.5];

#[derive(Default)]
pub struct Circuit {
    /// The upper triangle of the conductances, row by row.
    matrix: Vec<[f32; LANES]>,
}

/// The current between a player's sides, when the first has the voltage 1 and the second 0.
#[derive(Clone, Copy)]
pub struct Flow {
    pub conductance: f32,
    /// For each cell asked about, what flows in and out as a share of the whole, and its voltage.
    pub currents: [f32; 128],
    pub voltages: [f32; 128],
}

impl Circuit {
    pub fn measure<S: Set>(&mut self, known: &Connections<S>, wanted: S) -> Flow {
        let places = known.empty | known.groups;
        let count = places.count() as usize;
        let width = count.div_ceil(LANES);
        let mut number = [0u8; 128];
        places.cells().enumerate().for_each(|(index, place)| number[place] = index as u8);
        let wires = |place: usize| {
            let empty = if known.empty.has(place) { known.empty } else { S::NONE };
            let touches = known.touches[place];
            let bridges = known.bridges[place];
            [touches & empty, touches & !empty, bridges & empty, bridges & !empty].into_iter().zip(WIRES)
        };
        let to_side = |side: usize, place: usize| match known.held(side) {
            [touching, _] if touching.has(place) => 1.0,
            [_, secured] if (secured & known.empty).has(place) => 0.6,
            [_, secured] if secured.has(place) => 1.0,
            _ => 0.0,
        };
        self.matrix.clear();
        self.matrix.resize(count * width, [0.0; LANES]);
        // Each place's conductance to the source and to both sides, and where the wires in its row end.
        let mut source = [0f32; 128];
        let mut ground = [0f32; 128];
        let mut ends = [0u8; 128];
        let mut end = 0;
        for (index, place) in places.cells().enumerate() {
            let row = self.matrix[index * width..][..width].as_flattened_mut();
            let later = S::above(place);
            for (others, conductance) in wires(place) {
                for other in (others & later).cells() {
                    row[usize::from(number[other])] = conductance;
                    end = end.max(number[other] + 1);
                }
            }
            source[index] = to_side(0, place);
            (ground[index], ends[index]) = (source[index] + to_side(1, place) + 1e-6, end);
        }
        // Each place in turn is replaced by wires between its later neighbours.
        let mut inverse = [0f32; 128];
        for index in 0..count {
            let (row, later) = self.matrix[index * width..].split_at_mut(width);
            let end = usize::from(ends[index]).max(index + 1);
            let band = (index + 1) / LANES..end.div_ceil(LANES);
            let wires = &row.as_flattened()[index + 1..end];
            inverse[index] = 1.0 / (ground[index] + wires.iter().sum::<f32>());
            for ((other, wire), target) in (index + 1..end).zip(wires).zip(later.chunks_exact_mut(width)) {
                let share = wire * inverse[index];
                for (to, from) in target[band.clone()].iter_mut().zip(&row[band.clone()]) {
                    (0..LANES).for_each(|lane| to[lane] += share * from[lane]);
                }
                source[other] += share * source[index];
                ground[other] += share * ground[index];
            }
        }
        let mut voltage = [0f32; 128];
        for index in (0..count).rev() {
            let row = self.matrix[index * width..].as_flattened();
            let band = index + 1..usize::from(ends[index]).max(index + 1);
            let inflow: f32 = row[band.clone()]
                .iter()
                .zip(&voltage[band])
                .rev()
                .map(|(wire, voltage)| wire * voltage)
                .sum();
            voltage[index] = (source[index] + inflow) * inverse[index];
        }
        let at = |place: usize| voltage[usize::from(number[place])];
        let total = places.cells().map(|place| to_side(1, place) * at(place)).sum::<f32>() + 1e-6;
        let mut flow = Flow { conductance: total, currents: [0.0; 128], voltages: [0.0; 128] };
        for cell in wanted.cells() {
            let mut current = to_side(0, cell) * (1.0 - at(cell)) + to_side(1, cell) * at(cell);
            for (others, conductance) in wires(cell) {
                current +=
                    conductance * others.cells().map(|other| (at(other) - at(cell)).abs()).sum::<f32>();
            }
            (flow.currents[cell], flow.voltages[cell]) = (current.max(0.0) / total, at(cell));
        }
        flow
    }
}
