//! Agreement with outside ground truth, where it is at hand.

use crate::support::{corpus, outcome};

#[test]
fn outcomes() {
    let Some(mut rows) = corpus("outcomes.tsv") else { return };
    rows.retain(|row| !row[0].contains("nogo"));
    assert!(rows.len() > 300);
    rows.iter().for_each(|row| assert_eq!(outcome(&row[0]), row[1], "{}", row[0]));
}
