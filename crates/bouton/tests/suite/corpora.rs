//! Agreement with outside ground truth, where it is at hand.

use crate::support::{corpus, outcome};

#[test]
fn outcomes() {
    let Some(rows) = corpus("outcomes.tsv") else { return };
    assert!(rows.len() > 400);
    rows.iter().for_each(|row| assert_eq!(outcome(&row[0]), row[1], "{}", row[0]));
}
