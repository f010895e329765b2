//! Agreement with outside ground truth, where it is at hand.

use crate::support::{corpus, outcome};

#[test]
fn outcomes() {
    let Some(rows) = corpus("outcomes.tsv") else { return };
    assert!(rows.len() > 400);
    rows.iter().for_each(|row| assert_eq!(outcome(&row[0]), row[1], "{}", row[0]));
}

#[test]
fn empty_domineering_boards() {
    let Some(mut rows) = corpus("domineering-boards.tsv") else { return };
    rows.retain(|row| {
        row[0]["domineering ".len()..].split('x').map(|side| side.parse::<u32>().unwrap()).product::<u32>()
            <= 64
    });
    assert!(rows.len() > 140);
    rows.iter().for_each(|row| assert_eq!(outcome(&row[0]), row[1], "{}", row[0]));
}
