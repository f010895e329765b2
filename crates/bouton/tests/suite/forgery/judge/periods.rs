//! Claims about the period of a heap game.

use crate::brute::counters::Rule;
use crate::forgery::draft::Draft;

const LONGEST: usize = 300;

fn octal(code: &str) -> Option<Rule> {
    let digits = code.chars().filter(|&digit| digit != '.').map(|digit| digit.to_digit(8).map(|it| it as u8));
    Some(Rule(digits.collect::<Option<_>>()?, false))
}

fn rule(summand: &str) -> Option<Rule> {
    match summand.split(' ').collect::<Vec<_>>()[..] {
        ["octal", code, ..] => octal(code),
        ["kayles", ..] => octal("0.77"),
        ["dawsons-kayles", ..] => octal("0.07"),
        ["dawsons-chess", ..] => octal("0.137"),
        ["grundy", ..] => Some(Rule(vec![4], true)),
        ["subtraction", set, ..] => {
            let mut digits = vec![0; LONGEST];
            for taken in set.split(',') {
                *digits.get_mut(taken.parse::<usize>().ok()?)? = 3;
            }
            Some(Rule(digits, false))
        }
        _ => None,
    }
}

pub fn decide(draft: &Draft, claim: &str) -> Option<bool> {
    let (length, start) = claim.strip_prefix("period ")?.split_once(" from ")?;
    let length: usize = length.parse().ok().filter(|&length| length < LONGEST)?;
    let start: usize = start.parse().ok().filter(|&start| start < LONGEST)?;
    let [(_, summand)] = &Draft::summands(draft.line("position"))[..] else { return Some(false) };
    let rule = rule(summand)?;
    // By the theorem of Guy and Smith, what repeats this far repeats for ever.
    let values = rule.values(2 * (start + length + 1) + rule.0.len());
    let repeats = |start: usize, length: usize| values[start..].starts_with(&values[start + length..]);
    let starts_earlier = start > 0 && repeats(start - 1, length);
    let is_shorter = (1..length).any(|shorter| repeats(start, shorter));
    Some(length > 0 && repeats(start, length) && !starts_earlier && !is_shorter)
}
