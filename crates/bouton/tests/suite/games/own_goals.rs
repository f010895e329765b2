//! Goals and draws in a game of one's own and in a game graph, held to plain minimax on random tables.

use std::ops::ControlFlow;

use bouton::{CountTurns, Error, Game, Limit, Play, Player, Position, Settings, Solve};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{position, seeded};

/// The first three positions end the game, and the player who moves to number k gets 1 - k. The rest have each player's
/// options.
#[derive(Clone, PartialEq, Debug)]
struct Table {
    options: Vec<[Vec<u8>; 2]>,
    has_goal: bool,
}

impl Table {
    fn options(&self, at: u8, mover: Player) -> &[u8] {
        at.checked_sub(3).map_or(&[], |at| &self.options[usize::from(at)][mover as usize])
    }

    fn last(&self) -> u8 {
        self.options.len() as u8 + 2
    }

    /// What the mover gets: 1 for a win, 0 for a draw and -1 for a loss.
    fn score(&self, at: u8, mover: Player) -> i8 {
        let scores = self.options(at, mover).iter().map(|&next| -self.score(next, mover.opponent()));
        scores.max().unwrap_or(if at < 3 { at as i8 - 1 } else { -1 })
    }

    fn winner(&self, at: u8, mover: Player) -> Option<Player> {
        [Some(mover.opponent()), None, Some(mover)][(self.score(at, mover) + 1) as usize]
    }

    /// The same as a game graph, in which one position may be unlisted.
    fn graph(&self, unlisted: Option<u8>) -> Position {
        let word = |at| {
            let side = |mover| self.options(at, mover).iter().map(|next| next + 1).join(",");
            let options = if Some(at) == unlisted { "?".into() } else { Player::BOTH.map(side).join("|") };
            format!("p{at}:{options}")
        };
        let list = (3..=self.last()).map(word).join(" ");
        position(&format!("game-graph p0:win p1:draw p2:loss {list} p{}", self.last()))
    }
}

impl Game for Table {
    type State = u8;
    type Move = u8;

    fn name(&self) -> &str {
        "table"
    }

    fn moves(
        &self,
        at: &u8,
        by: Player,
        mut visit: impl FnMut(u8, u8) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.options(*at, by).iter().try_for_each(|&next| visit(next, next))
    }

    fn move_name(&self, at: &u8, next: &u8) -> String {
        format!("p{at}->p{next}")
    }

    fn is_impartial(&self) -> bool {
        self.options.iter().all(|[left, right]| left == right)
    }

    fn has_goal(&self) -> bool {
        self.has_goal
    }

    fn winner_at_end(&self, at: &u8, mover: Player) -> Option<Player> {
        match at {
            1 => None,
            2 => Some(mover),
            _ => Some(mover.opponent()),
        }
    }
}

fn tables() -> impl Strategy<Value = Table> {
    let side = || vec(0..100u8, 1..4);
    (vec([side(), side()], 2..10), any::<bool>()).prop_map(|(mut options, is_impartial)| {
        for (sides, at) in options.iter_mut().zip(3..) {
            for side in sides.iter_mut() {
                *side = side.iter().filter(|&&next| next < 90).map(|next| next % at).unique().collect();
            }
            if is_impartial {
                sides[1] = sides[0].clone();
            }
        }
        Table { options, has_goal: true }
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_verdict_is_that_of_minimax(table in tables()) {
        let last = table.last();
        for game in [Position::new(table.clone(), last), table.graph(None)] {
            let answer = Solve::new(&game).all_moves(true).run(&Settings::new()).unwrap();
            for starter in Player::BOTH {
                let verdict = answer.verdict(starter).unwrap();
                let leading_to = |winner| {
                    let options = table.options(last, starter).iter();
                    let options = options.filter(|&&next| table.winner(next, starter.opponent()) == winner);
                    options.map(|next| table.move_name(&last, next)).collect_vec()
                };
                let winning = verdict.winning_moves().unwrap().iter().map(|it| it.name()).collect_vec();
                let drawing = verdict.drawing_moves().unwrap().into_iter().map(|it| it.name()).collect_vec();
                prop_assert_eq!(verdict.winner(), table.winner(last, starter));
                prop_assert_eq!(winning, leading_to(Some(starter)));
                prop_assert_eq!(drawing, leading_to(None));
            }
        }
    }

    #[test]
    fn an_unlisted_position_gives_the_true_verdict_or_none(table in tables(), hidden in 0..100u8) {
        let last = table.last();
        let hidden = 3 + hidden % (last - 3);
        let graph = table.graph(Some(hidden));
        for starter in Player::BOTH {
            // Left does best if she can win there and Right cannot, and worst the other way round.
            let extremes = [[0, 2], [2, 0]].map(|ends| {
                let mut filled = table.clone();
                filled.options[usize::from(hidden - 3)] = ends.map(|end| vec![end]);
                filled.winner(last, starter)
            });
            match Solve::new(&graph).first(starter).run(&Settings::new().proof(None)) {
                Ok(answer) => prop_assert_eq!([answer.verdict(starter).unwrap().winner(); 2], extremes),
                Err(Error::Unknown(Limit::Unlisted)) => prop_assert_ne!(extremes[0], extremes[1]),
                Err(error) => panic!("{error}"),
            }
        }
    }
}

#[test]
fn an_unlisted_position_is_not_taken_for_the_end_of_play() {
    let graph = position("game-graph w:win u:? a:1,2 a");
    let counted = CountTurns::new(&graph).run(&Settings::new());
    assert!(matches!(counted, Err(Error::Unknown(Limit::Unlisted))));
    let mut game = Play::new(graph, Player::Left, false);
    game.play("a->u").unwrap();
    assert!(game.ending().is_none());
    assert!(matches!(game.moves(), Err(Error::Unknown(Limit::Unlisted))));
    assert!(matches!(game.winner(&Settings::new()), Err(Error::Unknown(Limit::Unlisted))));
}

fn one_move_to_a_draw(has_goal: bool) -> Position {
    Position::new(Table { options: vec![[vec![1], vec![1]]], has_goal }, 3)
}

#[test]
fn what_has_no_meaning_with_a_goal_is_refused() {
    for game in [one_move_to_a_draw(true), position("game-graph d:draw a:1 a")] {
        let misere = Solve::new(&game).misere(true).run(&Settings::new());
        for error in [game.plus(&game).unwrap_err(), game.negative().unwrap_err(), misere.unwrap_err()] {
            assert!(error.to_string().contains("not by the last move"), "{error}");
        }
        assert!(!game.has_value());
    }
    for (text, words) in [("w:win a:1+1 a", "no sums"), ("w:win a:1 a a", "no sums"), ("u:? u", "not listed")]
    {
        let error = format!("game-graph {text}").parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[test]
#[should_panic(expected = "`has_goal` must be true")]
fn a_result_is_never_passed_over() {
    let _ = Solve::new(&one_move_to_a_draw(false)).run(&Settings::new());
}
