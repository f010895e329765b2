//! The census of turns: the known figures, and a brute force.

use std::collections::{BTreeMap, HashMap, HashSet};

use bouton::{CountTurns, Error, Format, Limit, Settings, Tally, Turns};
use proptest::prelude::*;

use crate::brute::{self, Game};
use crate::support::generate;
use crate::support::{position, seeded};

fn census(text: &str, misere: bool) -> Turns {
    CountTurns::new(&position(text))
        .misere(misere)
        .run(&Settings::new())
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn kinds(tally: &Tally) -> [u64; 5] {
    [tally.none(), tally.forced(), tally.all_winning(), tally.all_losing(), tally.deciding()]
}

#[test]
fn known_figures() {
    for (text, counts, depths, misere) in [
        ("domineering 3x3", [92, 38, 8, 20, 26], [4, 3], [22, 24]),
        ("domineering 3x4", [493, 94, 100, 163, 136], [5, 3], [219, 80]),
        ("domineering 4x4", [4_886, 420, 936, 1_460, 2_070], [8, 7], [1_848, 1_682]),
        ("clobber 2x3", [114, 28, 32, 54, 0], [4, 0], [54, 0]),
        ("clobber 3x3", [1_584, 214, 444, 602, 324], [7, 3], [594, 332]),
        ("toads TT..FF", [34, 4, 26, 2, 2], [11, 1], [2, 2]),
        ("toads T.F.T.F", [128, 12, 76, 26, 14], [11, 4], [32, 8]),
        ("nim 3 4 5", [48, 1, 1, 7, 39], [12, 11], [7, 39]),
        ("nim 5 5 5", [56, 1, 1, 8, 46], [15, 14], [8, 46]),
    ] {
        let found = census(text, false);
        let total = found.total();
        let turned = census(text, true).total();
        assert_eq!(
            [total.turns(), total.none(), total.forced(), total.settled(), total.deciding()],
            counts,
            "{text}"
        );
        assert_eq!([found.longest_line(), found.deciding_depth()], depths, "{text}");
        assert_eq!([turned.settled(), turned.deciding()], misere, "{text}");
    }
}

#[test]
fn known_forced_runs() {
    for (text, to_choice, to_end) in
        [("toads TT..FF", [(2, 4)], [(1, 2), (5, 4)]), ("domineering 3x4", [(1, 40)], [(1, 52), (2, 8)])]
    {
        let found = census(text, false);
        assert_eq!(
            (found.runs_to_choice(), found.runs_to_end()),
            (&to_choice.into(), &to_end.into()),
            "{text}"
        );
    }
}

#[test]
fn an_impartial_game_has_one_turn_a_position() {
    for (text, openings) in [
        ("cram 2x3", 1),
        ("hackenbush 0-1,1-2 + *2 + {0,*|*,0}", 1),
        ("hackenbush 0-1,1-2:red", 2),
        ("nim 2 + {1|1}", 2),
        ("snort a-b", 2),
    ] {
        assert_eq!(census(text, false).by_move()[0].turns(), openings, "{text}");
    }
}

#[test]
fn every_ruleset_has_a_census_and_a_chart() {
    let all: Vec<Turns> =
        generate::ONE_OF_EACH.iter().flat_map(|text| [census(text, false), census(text, true)]).collect();
    assert!(all.chunks(2).all(|pair| kinds(&pair[0].total())[..2] == kinds(&pair[1].total())[..2]));
    assert_eq!(Turns::render(&all, Format::Csv).unwrap().lines().count(), all.len() + 1);
    assert!(Turns::render(&all, Format::Svg).unwrap().contains(">konane xo./.ox/xo.<"));
    assert!(Turns::render(&all[..1], Format::Dot).is_err());
}

#[test]
fn limits_leave_the_census_unknown() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shuttle.rules");
    std::fs::write(&path, "both x. -> .x any-direction").unwrap();
    for (text, limit) in [
        ("domineering 5x5".into(), Limit::Memory),
        ("nim 100000".into(), Limit::Moves),
        (format!("@{} x.", path.display()), Limit::Repetition),
    ] {
        let error = CountTurns::new(&position(&text)).run(&Settings::new().memory(1 << 20)).unwrap_err();
        assert!(matches!(error, Error::Unknown(found) if found == limit), "{text}: {error}");
    }
}

type Turn = (Vec<Game>, usize);

/// The definitions, followed to the letter.
struct Plain {
    impartial: bool,
    wins: HashMap<Turn, Option<bool>>,
    depths: HashMap<Turn, [u32; 2]>,
}

impl Plain {
    fn turn(&self, sum: Vec<Game>, player: usize) -> Turn {
        (brute::sort_heaps(sum), if self.impartial { 0 } else { player })
    }

    fn next(&self, (sum, player): &Turn) -> Vec<Turn> {
        brute::moves(sum, *player).into_iter().map(|sum| self.turn(sum, 1 - player)).collect()
    }

    fn kind(&self, turn: &Turn) -> usize {
        let next = self.next(turn);
        match (next.len(), next.iter().filter(|next| self.wins[next] == Some(false)).count()) {
            (moves @ ..2, _) => moves,
            (moves, winning) if winning == moves => 2,
            (_, 0) => 3,
            _ => 4,
        }
    }

    fn depths(&mut self, turn: &Turn) -> [u32; 2] {
        if !self.depths.contains_key(turn) {
            let here = u32::from(self.kind(turn) == 4);
            let below = self.next(turn).into_iter().map(|next| self.depths(&next));
            let depths = below
                .fold([0, 0], |most, [line, deciding]| [most[0].max(line + 1), most[1].max(deciding + here)]);
            self.depths.insert(turn.clone(), depths);
        }
        self.depths[turn]
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn agrees_with_the_definitions((text, sum) in generate::boards_and_heaps(), misere: bool) {
        let impartial = !["domineering", "clobber", "toads"].iter().any(|name| text.contains(name));
        let mut plain = Plain { impartial, wins: HashMap::new(), depths: HashMap::new() };
        plain.wins = brute::label(&sum, misere).into_iter().map(|((sum, player), wins)| (plain.turn(sum, player), wins)).collect();
        let openings = [0, 1].map(|player| plain.turn(sum.clone(), player));
        let mut level = HashSet::from(openings.clone());
        let mut by_move = Vec::new();
        let mut seen = level.clone();
        let mut starts = level.clone();
        while !level.is_empty() {
            by_move.push([0, 1, 2, 3, 4].map(|kind| level.iter().filter(|turn| plain.kind(turn) == kind).count() as u64));
            starts.extend(level.iter().filter(|turn| plain.kind(turn) != 1).flat_map(|turn| plain.next(turn)));
            level = level.iter().flat_map(|turn| plain.next(turn)).filter(|next| seen.insert(next.clone())).collect();
        }
        let mut runs: [BTreeMap<u32, u64>; 2] = Default::default();
        for start in starts.into_iter().filter(|turn| plain.kind(turn) == 1) {
            let onward = |turn: &Turn| (plain.kind(turn) == 1).then(|| plain.next(turn).remove(0));
            let run: Vec<Turn> = std::iter::successors(Some(start), onward).collect();
            *runs[usize::from(plain.kind(&run[run.len() - 1]) == 0)].entry(run.len() as u32 - 1).or_default() += 1;
        }
        let [left, right] = openings.map(|turn| plain.depths(&turn));
        let found = census(&text, misere);
        prop_assert_eq!(found.by_move().iter().map(kinds).collect::<Vec<_>>(), by_move);
        prop_assert_eq!([found.longest_line(), found.deciding_depth()], [left[0].max(right[0]), left[1].max(right[1])]);
        prop_assert_eq!([found.runs_to_choice(), found.runs_to_end()], runs.each_ref());
    }
}
