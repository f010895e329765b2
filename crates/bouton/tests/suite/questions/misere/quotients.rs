use bouton::{FindQuotient, Finding, Limit, Outcome, Play, Player, Settings, Solve};
use fastrand::Rng;
use itertools::Itertools;

use super::{Brute, quotient, random_code};
use crate::support::{position, table};

#[test]
fn a_quotient_tells_who_wins_random_sums() {
    let mut random = Rng::with_seed(2005);
    let codes = (0..30).map(|_| random_code(&mut random)).chain(["grundy".into()]).collect_vec();
    for code in codes {
        let question = FindQuotient::of_heaps(code.parse().unwrap(), 13).max_order(300);
        let found = question.run(&Settings::new()).unwrap();
        let last = if found.period().is_some() { 13 } else { found.to().unwrap() as usize };
        let mut brute = Brute::new(&code);
        for _ in 0..20 {
            let heaps = (0..random.usize(..4)).map(|_| random.usize(..=last)).collect_vec();
            let outcome = found.outcome(&heaps.iter().map(|&heap| heap as u64).collect_vec());
            assert_eq!(outcome == Some(Outcome::Next), brute.starter_wins(&heaps, &[]), "{code} {heaps:?}");
        }
    }
}

#[test]
fn the_relations_hold_and_reduce_every_word() {
    let found = quotient("0.123", None);
    let names = found.generators().map(|(name, _)| name.to_string()).collect_vec();
    let powers = |word: &str| -> Vec<usize> {
        let power = |name: &String| match word.split_once(name.as_str()) {
            Some((_, rest)) => rest.strip_prefix('^').map_or(1, |rest| rest[..1].parse().unwrap()),
            None => 0,
        };
        names.iter().map(power).collect()
    };
    let images = found.generators().map(|(_, heap)| found.image(heap as u64).unwrap()).collect_vec();
    let element = |powers: &[usize]| {
        let factors = images.iter().zip(powers).flat_map(|(&image, &power)| vec![image; power]);
        factors.fold(0, |product, factor| found.product(factor, product))
    };
    for (word, least) in found.relations() {
        assert_eq!(found.elements()[element(&powers(word))], least);
    }
    let reducible = found.relations().map(|(word, _)| powers(word)).collect_vec();
    let words = names.iter().map(|_| 0..5).multi_cartesian_product();
    let divides =
        |factor: &Vec<usize>, word: &Vec<usize>| factor.iter().zip(word).all(|(less, more)| less <= more);
    assert_eq!(words.filter(|word| !reducible.iter().any(|factor| divides(factor, word))).count(), 20);
}

#[test]
fn the_followers_of_a_heap_have_the_quotient_of_the_heaps() {
    let listed = quotient("kayles 12", None);
    assert_eq!((listed.order(), listed.p_portion().len()), (24, 8));
    assert_eq!(listed.elements(), quotient("kayles", Some(12)).elements());
}

#[test]
fn every_impartial_example_has_a_checked_quotient_or_part_of_one() {
    let mut examples = table::examples();
    examples.retain(|game| game.is_impartial() && game.always_ends() && !game.has_goal());
    assert!(examples.len() > 15);
    for game in examples {
        let found = FindQuotient::of_position(game.clone()).max_order(200).run(&Settings::new());
        assert!(found.unwrap_or_else(|error| panic!("{game}: {error}")).proof().is_some());
    }
}

#[test]
fn a_limit_leaves_the_part_that_was_proved() {
    let found = FindQuotient::of_rule("0.07".parse().unwrap()).max_order(100).run(&Settings::new()).unwrap();
    assert_eq!((found.limit(), found.to(), found.image(25)), (Some(Limit::Order), Some(24), None));
    let claims = found.proof().unwrap().report().claims();
    assert_eq!(claims, ["quotient of heaps to 24 has order 24 and P-portion 5"]);

    let found = FindQuotient::of_position(position("nim 40")).max_order(20).run(&Settings::new()).unwrap();
    assert_eq!((found.limit(), found.order()), (Some(Limit::Order), 18));
    assert_eq!(found.proof().unwrap().report().position(), "nim 15");
}

#[test]
fn large_heaps_are_solved_by_the_quotient_as_brute_force_solves_them() {
    let mut random = Rng::with_seed(1974);
    for code in ["0.123", "0.34", "0.3033"] {
        let mut brute = Brute::new(code);
        for _ in 0..4 {
            let heaps = [random.usize(20..24), random.usize(21..24)];
            let game = position(&format!("octal {code} {} - octal {code} {}", heaps[0], heaps[1]));
            let answer = Solve::new(&game).misere(true).all_moves(true).run(&Settings::new()).unwrap();
            assert_eq!(answer.proof().unwrap().report().lemmas(), ["quotient"]);
            assert_eq!(answer.outcome() == Some(Outcome::Next), brute.starter_wins(&heaps, &[]), "{game}");
        }
    }
}

#[test]
fn the_winner_plays_huge_heaps() {
    let settings = Settings::new();
    let mut game =
        Play::new(position("octal 0.34 1000000000000000000000000 99999999999 7"), Player::Left, true);
    let winner = game.winner(&settings).unwrap();
    for _ in 0..6 {
        let advice = game.advice(&settings).unwrap();
        assert_eq!(advice.winning_move().is_some(), Some(game.mover()) == winner);
        let played = advice.winning_move().cloned().or_else(|| game.stubborn_move().unwrap()).unwrap();
        game.play(played.name()).unwrap();
    }
}
