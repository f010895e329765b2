use bouton::{CompareMisere, EvaluateMisere, Finding, MisereValue, Outcome, Settings, Solve};
use fastrand::Rng;
use itertools::Itertools;

use super::{Brute, random_code};
use crate::support::{position, table};

pub fn value(text: &str) -> MisereValue {
    EvaluateMisere::new(&position(text))
        .run(&Settings::new())
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn are_equal(g: &str, h: &str) -> bool {
    CompareMisere::new(&position(g), &position(h)).run(&Settings::new()).unwrap().is_equal()
}

#[test]
fn the_genus_says_beside_which_heap_the_starter_loses() {
    let mut random = Rng::with_seed(1956);
    for _ in 0..30 {
        let code = random_code(&mut random);
        let heaps = [random.usize(..10), random.usize(..5)];
        let value = value(&format!("octal {code} {} {}", heaps[0], heaps[1]));
        let (normal, exponents) = value.genus().split_once('^').unwrap();
        let mut brute = Brute::new(&code);
        let values = brute.rule.values(10);
        assert_eq!(normal, (values[heaps[0]] ^ values[heaps[1]]).to_string());
        let Some(mut exponents) =
            exponents.chars().map(|digit| digit.to_digit(10)).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        assert_eq!(exponents[0], value.nim_value());
        exponents.extend_from_within(exponents.len() - 2..);
        for (twos, exponent) in exponents.into_iter().enumerate() {
            let nim = [vec![2; twos], vec![exponent as usize]].concat();
            assert!(!brute.starter_wins(&heaps, &nim), "{code} {heaps:?} {nim:?}");
        }
    }
}

/// The counts are Conway's.
#[test]
fn the_games_born_by_day_four_are_22() {
    let mut born = vec!["0".to_string()];
    let mut counts = Vec::new();
    for _ in 0..4 {
        let inner =
            |form: &&String| if *form == "*" { "1".into() } else { form.trim_start_matches('*').to_string() };
        let games =
            born.iter().powerset().map(|options| format!("*[{}]", options.iter().map(inner).join(",")));
        born = games.map(|game| value(&game).form().to_string()).unique().collect();
        counts.push(born.len());
    }
    assert_eq!(counts, [2, 3, 5, 22]);
}

#[test]
fn a_form_reads_back_as_an_equal_game() {
    let long = value("kayles 14");
    assert!(long.form().contains('#'));
    assert_eq!(value("kayles 14 + nim 1 1").form(), long.form());
    assert!(are_equal("kayles 7", value("kayles 7").form()));
    assert!(are_equal("*[[2],[#1,3]]", "*[[3,[2]],[2]]"));
    assert!(are_equal("kayles 4", "*") && !are_equal("nim 2 2", "0") && !are_equal("kayles 3", "cram 1x5"));
    for bad in ["*[1", "*[1,]", "*[#1]", "*[x]"] {
        assert!(bad.parse::<bouton::Position>().is_err(), "{bad}");
    }
}

#[test]
fn each_example_has_the_outcome_of_its_value_or_is_refused() {
    for game in table::examples() {
        let is_fit = game.is_impartial() && game.always_ends() && !game.has_goal();
        match EvaluateMisere::new(&game).run(&Settings::new()) {
            Ok(value) => {
                let answer = Solve::new(&game).misere(true).run(&Settings::new()).unwrap();
                assert!(is_fit && value.proof().is_some());
                assert_eq!(answer.outcome() == Some(Outcome::Previous), value.nim_value() == 0, "{game}");
            }
            Err(error) => assert!(!is_fit && matches!(error, bouton::Error::Input(_)), "{game}: {error}"),
        }
    }
}
