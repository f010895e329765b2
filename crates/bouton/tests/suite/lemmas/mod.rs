//! The checker's lemmas against brute force: whatever it accepts from a bare lemma must be true.

mod cut_and_mirror;
mod isomorphism;
mod mirror;
mod other_games;
mod own_domineering;

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;

use crate::brute::{self, Game};
use crate::support::generate;
use crate::support::{position, seeded};

const DOMINEERING: &str = "ruleset domineering\nrules left ./. -> #/#, right .. -> ##\nweights 1,0,0";
const LEMMAS: &str = "lemmas cut mean misere-nim nim-sum packing remote-heap values";

/// Whether the checker accepts these steps for a claim that Left wins.
fn accepts(position: &str, misere: bool, first: bool, steps: &str) -> bool {
    let play = if misere { "misere" } else { "normal" };
    let starter = if first { "left" } else { "right" };
    let head = format!("bouton-proof 1\nposition {position}\nplay {play}\nclaim {starter} starts, left wins");
    bouton::check(format!("{head}\n{DOMINEERING}\n{LEMMAS}\nsteps\n{steps}\nend").as_bytes()).is_ok()
}

/// Whether Left wins, moving second and moving first.
fn truth(sum: &[Game], misere: bool) -> [bool; 2] {
    let labels = brute::label(sum, misere);
    [labels[&(sum.to_vec(), 1)] == Some(false), labels[&(sum.to_vec(), 0)] == Some(true)]
}

/// Domineering on seven rows of seven cells at most, a byte to a row.
#[derive(Default)]
struct Dominoes(HashMap<(u64, bool), bool>);

impl Dominoes {
    fn mover_wins(&mut self, empty: u64, vertical: bool) -> bool {
        if let Some(&wins) = self.0.get(&(empty, vertical)) {
            return wins;
        }
        let mut dominoes = (0..55).map(|cell| if vertical { 0x101 << cell } else { 3 << cell });
        let wins =
            dominoes.any(|domino| empty & domino == domino && !self.mover_wins(empty ^ domino, !vertical));
        self.0.insert((empty, vertical), wins);
        wins
    }

    fn spell(empty: u64) -> String {
        let row = |row: u32| {
            (0..7)
                .map(|col: u32| if empty >> (8 * row + col) & 1 == 1 { '.' } else { '#' })
                .collect::<String>()
        };
        format!("domineering {}", (0..7).map(row).collect::<Vec<_>>().join("/"))
    }
}

#[test]
fn packing_on_every_small_board() {
    let mut exact = Dominoes::default();
    let mut accepted = 0;
    for (rows, cols) in [(4, 4), (5, 3), (3, 5)] {
        for cells in 0u64..1 << (rows * cols) {
            let empty =
                (0..rows).map(|row: u32| (cells >> (row * cols) & ((1u64 << cols) - 1)) << (8 * row)).sum();
            if exact.mover_wins(empty, false) {
                assert!(
                    !accepts(&Dominoes::spell(empty), false, false, "1 prove packing"),
                    "{}",
                    Dominoes::spell(empty)
                );
            } else if cells % 16 == 15 {
                accepted += usize::from(accepts(&Dominoes::spell(empty), false, false, "1 prove packing"));
            }
        }
    }
    assert!(accepted > 1000, "only {accepted} packings");
}

/// The checker packs in words of 64 bits or of 128, and a row may fill either.
#[test]
fn packing_does_not_depend_on_the_walls_around_a_board() {
    let mut random = fastrand::Rng::with_seed(1901);
    let mut accepted = 0;
    let packs = |rows: &[String]| {
        accepts(&format!("domineering {}", rows.join("/")), false, false, "1 prove packing")
    };
    for (rows, cols) in [(8, 8), (7, 9), (2, 32), (32, 2), (1, 64), (64, 1)].repeat(200) {
        let open = random.u8(40..200);
        let mut row = |_| (0..cols).map(|_| if random.u8(..) < open { '.' } else { '#' }).collect::<String>();
        let narrow: Vec<String> = (0..rows).map(&mut row).collect();
        let wide: Vec<String> = narrow.iter().map(|row| "#".repeat(128 / rows - cols) + row).collect();
        assert_eq!(packs(&narrow), packs(&wide), "{narrow:?}");
        accepted += usize::from(packs(&wide));
    }
    assert!((200..1000).contains(&accepted), "{accepted}");
}

#[test]
fn the_order_of_terms_does_not_decide_whether_their_sum_is_in_range() {
    let atoms =
        "1 atom -12000000000000000000\n2 atom 10000000000000000000\n3 atom 11000000000000000000\n4 atom 5";
    for order in itertools::Itertools::permutations(1..=4, 4) {
        let terms: String = order.iter().map(|step| format!("+form {step} ")).collect();
        assert!(
            accepts("7", false, false, &format!("{atoms}\n5 second 4 {terms}values\n6 prove values")),
            "{terms}"
        );
    }
}

#[test]
fn nim_on_all_small_heaps() {
    for (a, b, c, misere) in itertools::iproduct!(0..6, 0..6, 0..6, [false, true]) {
        let accepted =
            [false, true].map(|first| accepts(&format!("nim {a} {b} {c}"), misere, first, "1 prove nim"));
        assert_eq!(accepted, truth(&[a, b, c].map(Game::Heap), misere), "nim {a} {b} {c}");
    }
}

fn written_sum() -> impl Strategy<Value = generate::Sample> {
    generate::sum(generate::form().prop_map(|(text, game)| (text, vec![game])), 1..4)
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Random play, with spare moves added for Right until the packing only just wins.
    #[test]
    fn packing_at_its_margin(seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut exact = Dominoes::default();
        let mut empty = 0x007f_7f7f_7f7f_7f7f_u64;
        while empty.count_ones() > 26 {
            let piece = [1, 3, 0x101, 0x101][rng.usize(..4)] << rng.u32(..55);
            empty &= if empty & piece == piece { !piece } else { !0 };
        }
        // Changes that keep the packing are kept, so the walk stays where the lemma applies.
        let mut packs = false;
        for _ in 0..60 {
            let next = empty ^ 1 << (8 * rng.u32(..7) + rng.u32(..7));
            if next.count_ones() <= 28 && accepts(&Dominoes::spell(next), false, false, "1 prove packing") {
                prop_assert!(!exact.mover_wins(next, false), "{}", Dominoes::spell(next));
                (empty, packs) = (next, true);
            } else if !packs && next < empty {
                empty = next;
            }
        }
    }

    #[test]
    fn values_decide_sums_exactly((text, sum) in written_sum()) {
        let plain = position(&text).to_string();
        prop_assert_eq!([false, true].map(|first| accepts(&plain, false, first, "1 prove values")), truth(&sum, false));
    }

    #[test]
    fn means_claim_only_wins((text, sum) in written_sum()) {
        let plain = position(&text).to_string();
        for (first, wins) in [false, true].into_iter().zip(truth(&sum, false)) {
            prop_assert!(wins || !accepts(&plain, false, first, "1 prove mean"));
        }
    }

    /// Where the checker lets one heap stand for another, they have one outcome.
    #[test]
    fn remote_heaps_are_alike((text, game) in generate::form(), heaps in [0..12usize, 0..12], misere: bool) {
        let proof = format!(
            "bouton-proof 1\nposition {text} + nim {}\nplay {}\nclaim left starts, left wins\n{LEMMAS}\nsteps\n1 atom *{}\n2 prove remote 1 part\nend",
            heaps[0], if misere { "misere" } else { "normal" }, heaps[1],
        );
        if bouton::check(proof.as_bytes()).unwrap_err().to_string().contains("no accepted part") {
            let [old, new] = heaps.map(|heap| truth(&[game.clone(), Game::Heap(heap)], misere));
            prop_assert_eq!(old, new);
        }
    }

    /// Any cut, with the sum of its pieces proved as a part: a win there is a win on the board.
    #[test]
    fn cuts_claim_only_wins(board in generate::board(14, "......#"), colours in vec(0..3u8, 14), first: bool) {
        let grid = brute::grid(&board);
        let mut runs = 0;
        let mut pieces = vec![vec![vec![b'#'; grid[0].len()]; grid.len()]; 3];
        for (row, col) in itertools::iproduct!(0..grid.len(), 0..grid[0].len()).filter(|&(row, col)| grid[row][col] == b'.') {
            runs += usize::from(col == 0 || grid[row][col - 1] == b'#');
            pieces[usize::from(colours[runs - 1])][row][col] = b'.';
        }
        prop_assume!(runs > 0);
        let spell = |piece: &brute::Grid| format!("domineering {}", String::from_utf8(piece.join(&b'/')).unwrap());
        let sum = position(&pieces.iter().map(spell).collect::<Vec<_>>().join(" + "));
        let starter = if first { bouton::Player::Left } else { bouton::Player::Right };
        let part = bouton::Solve::new(&sum).first(starter).run(&bouton::Settings::new()).unwrap();
        let witness: String = colours[..runs].iter().map(u8::to_string).collect();
        let head = format!("bouton-proof 1\nposition domineering {board}\nplay normal\nclaim {starter} starts, left wins");
        let proof = format!("{head}\n{DOMINEERING}\n{LEMMAS}\nsteps\n1 prove cut {witness} part\nend");
        let accepted = bouton::check_with_parts(proof.as_bytes(), &[part.proof().unwrap().report().clone()]).is_ok();
        prop_assert_eq!(accepted, part.verdict(starter).unwrap().winner() == Some(bouton::Player::Left));
        prop_assert!(!accepted || truth(&[Game::Board(brute::built_in("domineering"), grid)], false)[usize::from(first)]);
    }

    /// Boards too large for the brute force on characters, and large enough for the tuned engine.
    #[test]
    fn the_domineering_engine(board in (3..8usize, 3..8usize).prop_flat_map(|(rows, cols)| generate::rows(rows, cols, if rows * cols > 30 { "...##" } else { ".......#" }))) {
        let cells = board.split('/').enumerate().flat_map(|(row, line)| line.match_indices('.').map(move |(col, _)| 1 << (8 * row + col)));
        let (empty, mut exact): (u64, _) = (cells.sum(), Dominoes::default());
        prop_assume!(empty.count_ones() <= 28);
        let expected = [["P", "R"], ["L", "N"]][usize::from(exact.mover_wins(empty, true))][usize::from(exact.mover_wins(empty, false))];
        prop_assert_eq!(crate::support::outcome(&format!("domineering {board}")), expected);
    }
}
