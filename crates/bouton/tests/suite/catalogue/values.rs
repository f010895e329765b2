//! Values and comparisons. One game is compared with another by playing their difference.

use bouton::{Compare, Evaluate, Expression, Player, Position, ProofFormat, Settings};
use fastrand::Rng;

use super::{explore, positions};
use crate::brute::minimax::Minimax;
use crate::support::{position, table};

fn relation(one: &Position, other: &Position) -> &'static str {
    let mut minimax = Minimax::default();
    let difference = [explore(&mut minimax, one), explore(&mut minimax, other).negative()];
    let starter_wins = |starter| minimax.truth(&difference, starter, false).unwrap().winner == Some(starter);
    match Player::BOTH.map(starter_wins) {
        [false, false] => "=",
        [true, false] => ">",
        [false, true] => "<",
        [true, true] => "||",
    }
}

#[test]
fn a_position_equals_its_value() {
    let formats = [ProofFormat::Text, ProofFormat::Binary].into_iter().cycle();
    for (game, format) in positions(4).into_iter().zip(formats) {
        let value = Evaluate::new(&Expression::from(&game)).run(&Settings::new().proof(Some(format)));
        if !game.has_value() {
            assert!(value.is_err(), "{game}");
            continue;
        }
        let value = value.unwrap_or_else(|error| panic!("{game}: {error}"));
        assert_eq!(relation(&game, &position(value.explicit())), "=", "{game} is not {value}");
        let report = game.checker().check(value.proof().unwrap().bytes()).unwrap();
        assert!(report.claims()[0].starts_with("value "), "{game}");
    }
}

#[test]
fn comparisons() {
    let mut random = Rng::with_seed(5);
    let mut games = table::with_followers(&table::examples(), &mut random);
    games.retain(Position::has_value);
    for one in &games {
        let other = random.choice(&games).unwrap();
        let comparison = Compare::new(&one.into(), &other.into()).run(&Settings::new());
        let comparison = comparison.unwrap_or_else(|error| panic!("{one} and {other}: {error}"));
        assert_eq!(comparison.relation(), relation(one, other), "{one} and {other}");
        assert!(comparison.proof().is_some());
    }
}
