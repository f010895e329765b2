//! Canonical forms, and the laws that they obey.

use std::collections::{BTreeSet, HashMap};

use bouton::{Evaluate, Settings};
use proptest::collection::vec;
use proptest::prelude::*;

use super::trees::Trees;
use super::{detailed, evaluate, relation, value};
use crate::brute::{self, Game};
use crate::support::generate::{self, Sample};
use crate::support::{outcome, seeded, solve};

fn agrees((text, sum): &Sample) {
    let valuation = detailed(text);
    let mut trees = Trees::default();
    let game = trees.of_sum(sum);
    let form = trees.read(&mut valuation.explicit());
    assert_eq!(trees.relation(game, form), "=", "{text}");
    assert!(trees.is_canonical(form), "{text}");
    assert_eq!(valuation.details().unwrap().birthday(), trees.height(form).to_string(), "{text}");
    assert_eq!(valuation.outcome().to_string(), outcome(text), "{text}");
    for spelling in [&valuation.to_string(), valuation.explicit()] {
        assert_eq!(value(spelling), valuation.to_string(), "{text}");
    }
}

pub fn written() -> impl Strategy<Value = String> {
    generate::form().prop_map(|(text, _)| text)
}

/// Games built from atoms with no number, in which each player has a move whenever the other has.
pub fn all_small() -> impl Strategy<Value = String> {
    let atoms = prop::sample::select(vec![
        "0", "0", "*", "*2", "*3", "^", "v", "^*", "v*", "^^", "v3*", "^4*2", "v5",
    ]);
    atoms.prop_map(String::from).prop_recursive(3, 12, 3, |inner| {
        [vec(inner.clone(), 1..3), vec(inner, 1..3)]
            .prop_map(|[left, right]| format!("{{{}|{}}}", left.join(","), right.join(",")))
    })
}

fn grundy(sum: &[Game], known: &mut HashMap<Vec<Game>, usize>) -> usize {
    if let Some(&nimber) = known.get(sum) {
        return nimber;
    }
    let options: BTreeSet<usize> = brute::moves(sum, 0).iter().map(|next| grundy(next, known)).collect();
    *known.entry(sum.to_vec()).or_insert((0..).find(|nimber| !options.contains(nimber)).unwrap())
}

fn impartial() -> impl Strategy<Value = Sample> {
    let heap = (0..4usize).prop_map(|size| (format!("*{size}"), Game::Heap(size)));
    let tree = heap.prop_recursive(3, 12, 4, |inner| {
        vec(inner, 0..4).prop_map(|options| {
            let (texts, games): (Vec<_>, Vec<_>) = options.into_iter().unzip();
            (format!("{{{0}|{0}}}", texts.join(",")), Game::Braces([games.clone(), games]))
        })
    });
    let tree = tree.prop_map(|(text, game)| (text, vec![game]));
    generate::sum(prop_oneof![generate::built_in("cram", 9, ".......#"), generate::nim(2, 4), tree], 1..3)
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Stops are first compared roughly, which tells little of numbers this large or fine.
    #[test]
    fn a_number_on_both_sides_changes_no_comparison(g in written(), h in written()) {
        let plain = relation(&g, &h);
        for number in ["1099511627776", "262143", "1/1048576"] {
            let [up, down] = ["+", "-"].map(|sign| [&g, &h].map(|game| format!("({game}) {sign} {number}")));
            prop_assert_eq!([relation(&up[0], &up[1]), relation(&down[0], &down[1])], [&*plain; 2]);
        }
    }

    #[test]
    fn boards(sample in generate::any_board(12)) {
        agrees(&sample);
    }

    #[test]
    fn sums_and_differences(sample in generate::mixed_sum()) {
        agrees(&sample);
    }

    #[test]
    fn a_large_heap_beside_a_written_game((text, game) in generate::form()) {
        let mut trees = Trees::default();
        let sum = trees.of_sum(&[game, Game::Heap(9)]);
        let valuation = evaluate(&format!("{text} + *9"));
        // Past *10 the explicit form keeps a number and a nimber together, which the trees cannot read.
        prop_assume!(!valuation.to_string().contains("*11"));
        let form = trees.read(&mut valuation.explicit());
        prop_assert_eq!(trees.relation(sum, form), "=");
    }

    #[test]
    fn boards_and_sums_inside_braces((left, lefts) in generate::any_board(6), (right, rights) in generate::any_board(4), (form, game) in generate::form()) {
        let text = format!("{{{left}, {form} | ({right} - {form})}}");
        let mut trees = Trees::default();
        let difference = [rights, vec![Game::Negative(game.clone().into())]].concat();
        let sides = [vec![trees.of_sum(&lefts), trees.of_sum(&[game])], vec![trees.of_sum(&difference)]];
        let whole = trees.tree(sides);
        let form = trees.read(&mut evaluate(&text).explicit());
        prop_assert_eq!(trees.relation(whole, form), "=");
    }

    #[test]
    fn relations((g, gs) in generate::mixed_sum(), (h, hs) in generate::any_board(8)) {
        let mut trees = Trees::default();
        let games = [trees.of_sum(&gs), trees.of_sum(&hs)];
        prop_assert_eq!(relation(&g, &h), trees.relation(games[0], games[1]));
    }

    #[test]
    fn values_form_a_group([g, h, k] in [written(), written(), written()]) {
        let add = |g: &str, h: &str| value(&format!("({g}) + ({h})"));
        prop_assert_eq!(add(&g, &h), add(&h, &g));
        prop_assert_eq!(add(&add(&g, &h), &k), add(&g, &add(&h, &k)));
        prop_assert_eq!(add(&g, "0"), value(&g));
        prop_assert_eq!(add(&value(&format!("-({g})")), &g), "0");
    }

    #[test]
    fn the_order_is_kept_by_sums([g, h, k] in [written(), written(), written()]) {
        let found = relation(&g, &h);
        prop_assert_eq!(found == "=", value(&g) == value(&h));
        prop_assert_eq!(&relation(&value(&format!("{g} + {k}")), &value(&format!("{h} + {k}"))), &found);
        prop_assert_eq!(&relation(&format!("-({h})"), &format!("-({g})")), &found);
        if found == relation(&h, &k) && found != "||" {
            prop_assert_eq!(relation(&g, &k), found);
        }
    }

    #[test]
    fn an_impartial_game_is_the_nimber_given_by_mex((text, sum) in impartial()) {
        prop_assert_eq!(value(&text), value(&format!("*{}", grundy(&sum, &mut HashMap::new()))));
    }

    /// The search decides these by atomic weights, and the algebra by adding them up.
    #[test]
    fn sums_of_all_small_games(games in vec(all_small(), 3..6)) {
        let text = games.join(" + ");
        prop_assert_eq!(outcome(&text), evaluate(&text).outcome().to_string());
    }
}

/// The values of all games whose options are these. Only options that are pairwise confused need be tried.
fn next_day(games: &BTreeSet<String>) -> BTreeSet<String> {
    let mut trees = Trees::default();
    let mut antichains: Vec<Vec<(&str, usize)>> = vec![Vec::new()];
    for game in games {
        let tree = trees.read(&mut game.as_str());
        for mut chain in antichains.clone() {
            if chain.iter().all(|&(_, other)| trees.relation(tree, other) == "||") {
                chain.push((game, tree));
                antichains.push(chain);
            }
        }
    }
    let sides: Vec<String> = antichains
        .iter()
        .map(|chain| chain.iter().map(|game| game.0).collect::<Vec<_>>().join(","))
        .collect();
    let forms = sides.iter().flat_map(|left| sides.iter().map(move |right| format!("{{{left}|{right}}}")));
    forms.map(|form| evaluate(&form).explicit().into()).collect()
}

#[test]
fn games_born_by_day_three() {
    let days =
        std::iter::successors(Some(BTreeSet::new()), |games| (games.len() < 100).then(|| next_day(games)));
    assert_eq!(days.skip(1).map(|games| games.len()).collect::<Vec<_>>(), [1, 4, 22, 1474]);
}

/// An explanation needs the value of every option, which gives a second way to the value.
#[test]
fn values_found_by_search_agree_with_those_of_the_options() {
    for text in
        ["domineering 5x5", "domineering 3x7", "cram 4x5", "cram 3x6", "clobber 3x4", "toads TTTT....FFFF"]
    {
        let explained = Evaluate::new(&text.parse().unwrap()).explain(true).run(&Settings::new()).unwrap();
        let last = explained.explanation().unwrap().last().unwrap();
        let options = last.trim_start_matches("  That leaves ").split(", which").next().unwrap();
        assert_eq!(value(options.trim_end_matches('.')), explained.to_string(), "{text}");
    }
}

#[test]
fn known_boards() {
    let values = ["3x3", "3x4", "4x4", "5x5", "4x7"].map(|size| value(&format!("domineering {size}")));
    assert_eq!(values, ["+-1", "-3/2", "+-{0,{{2|0},2Tiny(2)|{2|0},Miny(2)}}", "0", "1"]);
}

#[test]
fn a_sum_of_ten_small_boards_needs_few_positions() {
    let boards = ["4x4", "3x5", "4x5", "3x3", "5x3", "3x4", "2x7", "4x5", "2x5"]
        .map(|size| format!("domineering {size}"));
    let text = boards.join(" + ") + " + clobber 3x3";
    let answer = solve(&text);
    assert_eq!(answer.outcome(), Some(evaluate(&text).outcome()));
    assert!(answer.nodes() < 20_000, "{} positions", answer.nodes());
}
