//! Boards in Bouton's notation: rows joined by `/`, with `.` empty and `#` blocked.

/// An empty board with `holes` distinct cells blocked, the same on every machine.
pub fn with_holes(rows: usize, columns: usize, holes: usize, mut seed: u64) -> String {
    let cells = rows * columns;
    assert!(holes <= cells);
    let mut blocked = Vec::new();
    while blocked.len() < holes {
        let cell = (split_mix(&mut seed) % cells as u64) as usize;
        if !blocked.contains(&cell) {
            blocked.push(cell);
        }
    }
    draw(rows, columns, |row, column| if blocked.contains(&(row * columns + column)) { '#' } else { '.' })
}

/// A table of random edges, after one from 0 to 1.
pub fn random_graph([vertices, edges]: [u64; 2]) -> String {
    let mut seed = 1;
    let mut vertex = || split_mix(&mut seed) % vertices;
    (1..edges).fold("0 1\n".into(), |text, _| text + &format!("{} {}\n", vertex(), vertex()))
}

/// Spells out `RxC`, repeating `pattern` in a chequer. Any other board is returned as it is.
pub fn spell_out(board: &str, pattern: [char; 2]) -> String {
    let size =
        board.split_once('x').and_then(|(rows, columns)| Some((rows.parse().ok()?, columns.parse().ok()?)));
    match size {
        Some((rows, columns)) => draw(rows, columns, |row, column| pattern[(row + column) % 2]),
        None => board.into(),
    }
}

fn draw(rows: usize, columns: usize, cell: impl Fn(usize, usize) -> char) -> String {
    let rows: Vec<String> =
        (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect()).collect();
    rows.join("/")
}

/// SplitMix64, written out so that no upgrade of a dependency can change the boards.
fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mut z = *state;
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_split_mix() {
        assert_eq!(split_mix(&mut 0), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn holes_are_distinct() {
        assert_eq!(with_holes(2, 3, 6, 1), "###/###");
    }

    #[test]
    fn sizes_are_rows_by_columns() {
        assert_eq!(spell_out("2x3", ['x', 'o']), "xox/oxo");
        assert_eq!(spell_out("xoxo", ['x', 'o']), "xoxo");
    }
}
