//! The grammar of the claims about impartial games under misère play.

use crate::meaning::claims::{Extent, MisereClaim, Period};
use crate::text::decimal;

/// No such claim has more words before a sum.
const MOST_WORDS: usize = 12;

/// The claim that follows `claim`, if it is one of these.
pub fn claim(text: &str) -> Option<MisereClaim> {
    let written: Vec<&str> = text.splitn(MOST_WORDS, ' ').collect();
    let lower: Vec<String> = written.iter().map(|word| word.to_ascii_lowercase()).collect();
    let lower: Vec<&str> = lower.iter().map(String::as_str).collect();
    Some(match lower[..] {
        ["quotient", "of", ref extent @ .., "has", "order", order, "and", "p-portion", p_portion] => {
            let extent = match *extent {
                ["all", "heaps"] => Extent::AllHeaps,
                ["heaps", "to", last] => Extent::HeapsTo(decimal(last)?),
                ["the", "position"] => Extent::Position,
                _ => return None,
            };
            MisereClaim::Quotient { extent, order: decimal(order)?, p_portion: decimal(p_portion)? }
        }
        ["quotient", "has", "period", length, "from", start] => {
            MisereClaim::Period(Period { start: decimal(start)?, length: decimal(length)? })
        }
        ["canonical", "form", _] => MisereClaim::Form(written[2].into()),
        ["genus", _] => MisereClaim::Genus(written[1].into()),
        ["equal", "to", _, ..] => MisereClaim::Equality { is_equal: true, other: written[2..].join(" ") },
        ["not", "equal", "to", _, ..] => {
            MisereClaim::Equality { is_equal: false, other: written[3..].join(" ") }
        }
        _ => return None,
    })
}
