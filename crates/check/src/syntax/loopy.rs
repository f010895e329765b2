//! The grammar of the claims and the steps about loopy values.

use super::tokens::Tokens;
use crate::budget::Meter;
use crate::calculi::loopy::steps::Step;
use crate::calculi::rows::table::{Row, Verdict};
use crate::error::Checked;
use crate::meaning::claims::{Claim, Relation, Side, Smith};
use crate::scope::keywords::Keyword;
use crate::text::{decimal, excerpt};

/// Reads what follows `onside` or `offside` in a claim.
pub fn read_side(side: Side, text: &str) -> Checked<Claim> {
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    if let Some(&relation) = Relation::ALL.iter().find(|relation| relation.symbol() == word) {
        return Ok(Claim::Compared { side, relation, with: rest.into() });
    }
    let of = match rest.split_once(' ') {
        None if rest.is_empty() => None,
        Some((of, sum)) if of.eq_ignore_ascii_case("of") => Some(sum.into()),
        _ => reject!("expected `of` and a sum, found {}", excerpt(rest)),
    };
    Ok(Claim::Side { side, list: word.into(), of })
}

/// Reads `3`, or `inf(0,2)`.
pub fn read_smith(text: &str) -> Checked<Smith> {
    let number =
        |word: &str| decimal(word).ok_or_else(|| format!("{} is no value of Smith's", excerpt(text)));
    let Some(list) = text.strip_prefix("inf(").and_then(|rest| rest.strip_suffix(')')) else {
        return Ok(Smith::Finite(number(text)?));
    };
    let values = list.split(',').filter(|_| !list.is_empty()).map(number);
    Ok(Smith::Infinite(values.collect::<Result<_, _>>()?))
}

/// Reads the next step, unless the proof ends. The meter holds only the last row.
pub fn read_step(tokens: &mut Tokens, meter: &mut Meter) -> Checked<Option<Step>> {
    meter.release(meter.bytes());
    Ok(Some(match tokens.open_step()? {
        Keyword::End => return Ok(None),
        Keyword::Wins => {
            let verdict = Verdict::Wins(tokens.number()?);
            Step::Row(Row { verdict, next: rows(tokens, 1, meter)? })
        }
        Keyword::Loses => {
            let count = tokens.number()?;
            Step::Row(Row { verdict: Verdict::Loses, next: rows(tokens, count, meter)? })
        }
        Keyword::Fold => Step::Fold {
            sum: tokens.number()?,
            first: tokens.number()?,
            count: tokens.number()?,
            list: tokens.text()?,
        },
        Keyword::Finite => Step::Finite { value: tokens.number()?, rank: tokens.number()? },
        Keyword::Infinite => Step::Infinite,
        other => reject!("a step about loopy values cannot start with `{}`", other.text()),
    }))
}

fn rows(tokens: &mut Tokens, count: usize, meter: &mut Meter) -> Checked<Vec<u32>> {
    let mut rows = Vec::new();
    for _ in 0..count {
        let number = tokens.number()?;
        let Ok(row @ 1..) = u32::try_from(number) else { reject!("there is no row {number}") };
        meter.push(&mut rows, row - 1)?;
    }
    Ok(rows)
}
