//! Heaps as positions: alone and in sums, solved, counted and played.

use bouton::{CountTurns, Play, Player, Settings};
use proptest::collection::vec;
use proptest::prelude::*;

use super::{Counters, rule, value};
use crate::brute::Game;
use crate::games::sums::agrees;
use crate::support::generate::{self, Sample};
use crate::support::{outcome, position, seeded, solve};

fn heaps(count: usize, largest: usize) -> impl Strategy<Value = Sample> {
    (rule(), vec(0..=largest, 1..=count)).prop_map(|((text, rule), heaps)| {
        let sizes: Vec<String> = heaps.iter().map(usize::to_string).collect();
        (format!("{text} {}", sizes.join(" ")), vec![Game::Counters(Counters::Heaps(rule, heaps))])
    })
}

fn wythoff(largest: usize) -> impl Strategy<Value = Sample> {
    [0..=largest, 0..=largest]
        .prop_map(|[a, b]| (format!("wythoff {a} {b}"), vec![Game::Counters(Counters::Wythoff(a, b))]))
}

fn summand() -> impl Strategy<Value = Sample> {
    let form = generate::form().prop_map(|(text, game)| (text, vec![game]));
    prop_oneof![3 => heaps(2, 5), 2 => wythoff(3), 1 => generate::nim(1, 5), 1 => generate::any_board(4), 1 => form]
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn alone(sample in prop_oneof![3 => heaps(2, 9), 1 => wythoff(14)], misere: bool) {
        agrees(&sample, misere);
    }

    #[test]
    fn in_sums(sample in generate::sum(summand(), 2..4), misere: bool) {
        agrees(&sample, misere);
    }
}

#[test]
fn values() {
    assert_eq!(value("kayles 10 7"), "0");
    assert_eq!(value("octal .770 27"), "*8");
    assert_eq!(value("grundy 20 + 1/2"), "1/2");
    assert_eq!(value("{1 + wythoff 3 4 | (subtraction 4, 1,3 5)}"), "{1*2|*3}");
}

#[test]
fn wythoff_of_any_size() {
    // Fibonacci numbers lie as near to the golden ratio as any, on either side of it by turns.
    let mut a = num_bigint::BigUint::from(1u8);
    let mut b = num_bigint::BigUint::from(2u8);
    for _ in 0..200 {
        (a, b) = (&a + &b, &a + &b + &b);
    }
    assert_eq!(outcome(&format!("wythoff {b} {a}")), "P");
    assert_eq!(outcome(&format!("wythoff {b} {}", &a + &b)), "N");
    let answer = solve(&format!("wythoff {a} {}", &b + 5u8));
    assert!(answer.verdict(Player::Left).unwrap().winning_move().is_some());
}

#[test]
fn turns_count_heaps_in_any_order_once() {
    // Kayles on a row of 3 reaches 3, 2, 1+1, 1 and nothing.
    let turns = CountTurns::new(&position("kayles 3")).run(&Settings::new()).unwrap();
    assert_eq!(turns.total().turns(), 5);
}

#[test]
fn moves_are_typed_by_name_however_many_there_are() {
    let mut game = Play::new(position("kayles 1000000 + wythoff 900000 5"), Player::Left, false);
    assert!(game.moves().unwrap().contains(&"...".into()));
    assert!(game.play("1000000->5+6").is_err() && game.play("900000,5->7,4").is_err());
    assert_eq!(game.play("1000000 -> 400000+599999").unwrap().name(), "1:1000000->599999+400000");
    assert_eq!(game.play("2:7,5").unwrap().name(), "2:900000,5->7,5");
    assert_eq!(game.position().to_string(), "kayles 599999 400000 + wythoff 7 5");
}

#[test]
fn heaps_past_a_period_have_a_winning_move() {
    // 10^30 is 4 more than a multiple of 12, as 76 is.
    let huge = format!("1{:030}", 0);
    assert_eq!(value(&format!("kayles {huge}")), value("kayles 76"));
    for rule in ["kayles", "dawsons-chess", "subtraction 2,5,7", "octal 0.45"] {
        for beside in ["nim 1", "nim 2", "^", "{1|-1} + wythoff 3 4"] {
            let mut game = Play::new(position(&format!("{rule} {huge} 9 + {beside}")), Player::Right, false);
            let settings = Settings::new();
            let Some(won) = game.advice(&settings).unwrap().winning_move().cloned() else { continue };
            game.play(won.name()).unwrap();
            let after = solve(&game.position().to_string());
            assert_eq!(after.verdict(Player::Left).unwrap().winner(), Some(Player::Right));
        }
    }
}

#[test]
fn misere_kayles_is_not_misere_nim() {
    // Sibert and Conway's exceptions: 4, 9, 12 and 20 are lost, though their normal values are not 0.
    let lost = |heap: &usize| {
        let answer = bouton::Solve::new(&position(&format!("kayles {heap}")))
            .misere(true)
            .run(&Settings::new())
            .unwrap();
        answer.outcome().unwrap().to_string() == "P"
    };
    assert_eq!((1..=20).filter(lost).collect::<Vec<_>>(), [1, 4, 9, 12, 20]);
}
