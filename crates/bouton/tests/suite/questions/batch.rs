//! Batches.

use bouton::{Batch, Error, Evaluate, Expression, Limit, Settings, Solve, check};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::generate;
use crate::support::{outcome, position, seeded};

proptest! {
    #![proptest_config(seeded(10))]

    /// Whatever came before, each answer is the one that the position gets alone, and its proof stands alone.
    #[test]
    fn shared_tables_change_no_answer(lines in vec((prop_oneof![generate::any_board(14), generate::mixed_sum()], 0..3), 60)) {
        let batch = Batch::new(&Settings::new());
        for ((text, _), kind) in lines {
            let position = position(&text);
            let question = Solve::new(&position).misere(kind == 1);
            let (found, proof) = if kind == 2 {
                let value = batch.evaluate(&Evaluate::new(&Expression::from(&position))).unwrap();
                (Some(value.outcome()), value.proof().cloned())
            } else {
                let answer = batch.solve(&question).unwrap();
                (answer.outcome(), answer.proof().cloned())
            };
            assert_eq!(found, question.run(&Settings::new().proof(None)).unwrap().outcome(), "{text}");
            assert_eq!(check(proof.unwrap().bytes()).unwrap().position(), position.to_string());
        }
    }
}

#[test]
fn a_limit_costs_one_question_only() {
    let batch = Batch::new(&Settings::new().memory(1 << 20));
    let solve =
        |text| batch.solve(&Solve::new(&position(text))).map(|answer| answer.outcome().unwrap().to_string());
    std::thread::scope(|scope| {
        scope.spawn(|| assert!(matches!(solve("clobber 8x8"), Err(Error::Unknown(Limit::Memory)))));
        for text in ["clobber 2x4", "clobber 3x3", "clobber 1x12", "nogo 1x9"] {
            assert_eq!(solve(text).unwrap(), outcome(text));
        }
    });
    assert_eq!(solve("clobber 2x5").unwrap(), outcome("clobber 2x5"));
}
