//! **Genus** (Conway 1976, chapter 12). The *misère nim value* of G is the n for which the starter loses G + *n. The genus
//! is G's nim value under normal play, and then the misère nim values of G, G + *2, G + *2 + *2, and so on.
//!
//! That n is 1 if G has no move, and otherwise the mex of the options' values: by induction on G and n, the starter loses
//! G + *n exactly if it has a move, no option of G has the value n, and no smaller heap will do. Next, G + * has the value of G
//! with its lowest bit changed. This holds for 0, where the values are 1 and 0. Otherwise let m be G's value. The options of
//! G + * give m, and each value below m with that bit changed, but not m with it changed; so that is their mex.
//!
//! So entry k + 1 is the mex of entry k, of entry k with that bit changed, and of entry k + 1 of each option. Take all that
//! G reaches together. Each column of entries follows from the one before, so once column k + 2 is column k, they alternate
//! for ever.
//!
//! A game that simplifies to H keeps its nim value under normal play, since each further option has a move to H and so another
//! value than H's. So the genus is that of the canonical form.

use std::fmt::Write;

use super::forms::{Form, Forms, ZERO};
use crate::budget::{Budget, Meter};
use crate::error::Checked;

/// The genus as a claim writes it: `4^146` has the entries 1, 4, 6, 4, 6, ... An entry above 9 is in brackets.
pub fn of(forms: &Forms, form: Form, budget: &Budget) -> Checked<String> {
    let mut meter = budget.meter();
    meter.charge(5 * size_of::<usize>() * (form + 1))?;
    let mut table = Table { forms, followers: followers(forms, form), meter };
    let normal = table.column(|_| Vec::new())?[form];
    // The 0 that is ruled out makes the first entry of the empty game 1.
    let mut older = table.column(|follower| if follower == ZERO { vec![0] } else { Vec::new() })?;
    let mut newer = table.next(&older)?;
    let mut entries = vec![older[form], newer[form]];
    loop {
        let next = table.next(&newer)?;
        if next == older {
            break;
        }
        table.meter.push(&mut entries, next[form])?;
        older = std::mem::replace(&mut newer, next);
    }
    while matches!(entries[..], [.., earlier, _, last] if earlier == last) {
        entries.pop();
    }
    let mut text = format!("{normal}^");
    for entry in entries {
        let _ = if entry > 9 { write!(text, "({entry})") } else { write!(text, "{entry}") };
    }
    Ok(text)
}

/// The form and all that it reaches, rising.
fn followers(forms: &Forms, form: Form) -> Vec<Form> {
    let mut is_reached = vec![false; form + 1];
    is_reached[form] = true;
    for follower in (0..=form).rev() {
        if is_reached[follower] {
            for &option in forms.options(follower) {
                is_reached[option] = true;
            }
        }
    }
    (0..=form).filter(|&follower| is_reached[follower]).collect()
}

struct Table<'a> {
    forms: &'a Forms,
    followers: Vec<Form>,
    meter: Meter,
}

impl Table<'_> {
    /// For each follower, the mex of its options' entries and of what `besides` gives for it.
    fn column(&mut self, besides: impl Fn(Form) -> Vec<usize>) -> Checked<Vec<usize>> {
        let mut column = Vec::new();
        for &follower in &self.followers {
            let mut given = besides(follower);
            given.extend(self.forms.options(follower).iter().map(|&option| column[option]));
            self.meter.work(size_of_val(&given[..]))?;
            given.sort_unstable();
            given.dedup();
            column.resize(follower, 0);
            column.push(given.iter().enumerate().take_while(|&(place, &value)| place == value).count());
        }
        Ok(column)
    }

    fn next(&mut self, column: &[usize]) -> Checked<Vec<usize>> {
        self.column(|follower| vec![column[follower], column[follower] ^ 1])
    }
}
