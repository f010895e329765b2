//! Which cells matter, by Shannon's analogy: the board is a circuit between a player's sides, and the cells that
//! carry most current are tried first. Nothing but the order of the search rests on this.

use super::connect::Connections;
use super::set::Set;

const LANES: usize = 8;

#[derive(Default)]
pub struct Circuit {
    /// The upper triangle of the conductances, row by row.
    matrix: Vec<[f32; LANES]>,
}

impl Circuit {
    /// Adds to `currents` each empty cell's share of the current, and returns the conductance between the sides.
    pub fn measure<S: Set>(&mut self, known: &Connections<S>, currents: &mut [f32; 128]) -> f32 {
        let places = known.empty | known.groups;
        let count = places.count() as usize;
        let width = count.div_ceil(LANES);
        let mut number = [0u8; 128];
        places.cells().enumerate().for_each(|(index, place)| number[place] = index as u8);
        let kinds = [0.5, 1.0, 0.3, 0.5];
        let wires = |place: usize| {
            let empty = if known.empty.has(place) { known.empty } else { S::NONE };
            let (touches, bridges) = (known.touches[place], known.bridges[place]);
            [touches & empty, touches & !empty, bridges & empty, bridges & !empty].into_iter().zip(kinds)
        };
        let to_side = |side: usize, place: usize| match known.held(side) {
            [touching, _] if touching.has(place) => 1.0,
            [_, secured] if secured.has(place) => {
                if known.empty.has(place) {
                    0.6
                } else {
                    1.0
                }
            }
            _ => 0.0,
        };
        self.matrix.clear();
        self.matrix.resize(count * width, [0.0; LANES]);
        // Each place's conductance to the source, and to both sides.
        let (mut source, mut ground) = ([0f32; 128], [0f32; 128]);
        for (index, place) in places.cells().enumerate() {
            let row = self.matrix[index * width..][..width].as_flattened_mut();
            for (others, conductance) in wires(place) {
                others.cells().for_each(|other| row[usize::from(number[other])] = conductance);
            }
            source[index] = to_side(0, place);
            ground[index] = source[index] + to_side(1, place) + 1e-6;
        }
        // Each place in turn is replaced by wires between its later neighbours.
        let mut inverse = [0f32; 128];
        for index in 0..count {
            let (row, later) = self.matrix[index * width..].split_at_mut(width);
            let after = &row.as_flattened()[index + 1..count];
            inverse[index] = 1.0 / (ground[index] + after.iter().sum::<f32>());
            for (offset, &wire) in after.iter().enumerate().filter(|(_, wire)| **wire != 0.0) {
                let (other, share) = (index + 1 + offset, wire * inverse[index]);
                for (to, from) in later[offset * width..][..width].iter_mut().zip(&*row).skip(other / LANES) {
                    (0..LANES).for_each(|lane| to[lane] += share * from[lane]);
                }
                source[other] += share * source[index];
                ground[other] += share * ground[index];
            }
        }
        let mut voltage = [0f32; 128];
        for index in (0..count).rev() {
            let mut sums = [0f32; LANES];
            let row = self.matrix[index * width..][..width].iter().zip(voltage.as_chunks::<LANES>().0);
            for (wires, voltages) in row.skip(index / LANES) {
                (0..LANES).for_each(|lane| sums[lane] += wires[lane] * voltages[lane]);
            }
            voltage[index] = (source[index] + sums.iter().sum::<f32>()) * inverse[index];
        }
        let at = |place: usize| voltage[usize::from(number[place])];
        let total = places.cells().map(|place| to_side(1, place) * at(place)).sum::<f32>() + 1e-6;
        let scale = 1.0 / total;
        for cell in known.empty.cells() {
            let mut current = to_side(0, cell) * (1.0 - at(cell)) + to_side(1, cell) * at(cell);
            for (others, conductance) in wires(cell) {
                current +=
                    conductance * others.cells().map(|other| (at(other) - at(cell)).abs()).sum::<f32>();
            }
            currents[cell] += scale * current;
        }
        total
    }
}
