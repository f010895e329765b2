use std::ops::ControlFlow;

use bouton::{Evaluate, FindStrategy, Game, Outcome, Play, Player, Position, Settings, Solve};

/// Take a square number of counters from a heap.
#[derive(PartialEq)]
struct TakeASquare;

impl Game for TakeASquare {
    type State = u64;
    type Move = u64;

    fn name(&self) -> &str {
        "take-a-square"
    }

    fn moves(
        &self,
        heap: &u64,
        _: Player,
        mut visit: impl FnMut(u64, u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for root in 1..=heap.isqrt() {
            visit(root * root, heap - root * root)?;
        }
        ControlFlow::Continue(())
    }

    fn move_name(&self, _: &u64, taken: &u64) -> String {
        format!("take-{taken}")
    }
}

fn main() -> Result<(), bouton::Error> {
    let settings = Settings::new();
    let heap = Position::new(TakeASquare, 29);

    let answer = Solve::new(&heap).run(&settings)?;
    let best = answer.verdict(Player::Left).and_then(|verdict| verdict.winning_move());
    assert_eq!(best.map(|best| best.name()), Some("take-9"));
    assert!(answer.proof().is_some());

    assert_eq!(Evaluate::new(&(&heap).into()).run(&settings)?.to_string(), "*5");
    let sum = heap.plus(&"nim 5".parse()?)?;
    assert_eq!(Solve::new(&sum).run(&settings)?.outcome(), Some(Outcome::Previous));
    assert_eq!(FindStrategy::new(&heap, Player::Left).run(&settings)?.winner(), Player::Left);

    let mut game = Play::new(heap, Player::Left, false);
    game.play("take-1")?;
    assert_eq!(game.winner(&settings)?, Some(Player::Right));
    Ok(())
}
