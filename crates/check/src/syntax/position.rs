//! The `position` line: a signed sum of boards, Nim heaps and forms in plain braces.

use num_bigint::BigUint;

use super::{excerpt, step::MOST_TERMS};
use crate::Checked;
use crate::kernel::atom::{Atom, Number};
use crate::kernel::forms::{DEEPEST, Form, FormId};
use crate::kernel::terms::{Games, Term};
use crate::kernel::{board::Board, ruleset::Ruleset};

const MOST_DIGITS: usize = 100_000;

pub fn read(games: &mut Games, line: &str) -> Checked<Vec<Term>> {
    let words: Vec<&str> = line.split(' ').collect();
    let mut terms = Vec::new();
    for summand in words.chunk_by(|_, next| !matches!(*next, "+" | "-")) {
        let (start, negated) = (terms.len(), summand[0] == "-");
        let summand = &summand[usize::from(negated || summand[0] == "+")..];
        let general = general(games, summand)?;
        match summand {
            _ if general.is_some() => terms.extend(general),
            ["nim", heaps @ ..] if !heaps.is_empty() => {
                for heap in heaps {
                    terms.push(Term::Form(games.forms.add(Form::Atom(Atom::nimber(natural(heap)?)))?));
                }
            }
            ["point", words @ ..] => {
                let (rules, board) = crate::games::point::opening(games.rulesets, words)?;
                terms.push(Term::Board { rules, sign: 1, board });
            }
            [name, text] => {
                let (rules, board) = opening(games.rulesets, name, text)?;
                terms.push(Term::Board { rules, sign: 1, board });
            }
            [text] => {
                let mut rest = *text;
                terms.push(Term::Form(form(games, &mut rest, 0)?));
                ensure!(rest.is_empty(), "{} follows a form", excerpt(rest));
            }
            _ => return Err(format!("cannot read the summand {}", excerpt(&summand.join(" ")))),
        }
        ensure!(terms.len() <= MOST_TERMS, "the position has more than {MOST_TERMS} terms");
        if negated {
            terms[start..].iter_mut().for_each(|term| *term = games.negative(term));
        }
    }
    Ok(terms)
}

/// The term, if the summand opens with the label of a general game of the head.
fn general(games: &Games, summand: &[&str]) -> Checked<Option<Term>> {
    for (rules, game) in games.rulesets.iter().enumerate() {
        let label: Vec<&str> = game.label().split(' ').collect();
        if let Some((game, words)) = game.general().zip(summand.strip_prefix(&label[..])) {
            return games.general(rules, 1, &game.opening(words)?).map(Some);
        }
    }
    Ok(None)
}

/// A ruleset of the head and a board. `RxC` is the empty board, or the chequered one in Clobber.
fn opening(rulesets: &[Ruleset], name: &str, text: &str) -> Checked<(usize, Board)> {
    if let Some(found) = crate::games::on_graph(rulesets, name, text)? {
        return Ok(found);
    }
    // `snort#1` names a game on a graph in the steps only.
    let rules = rulesets.iter().position(|rules| {
        rules.name == name && rules.general().is_none() && (name.starts_with('@') || !name.contains('#'))
    });
    let rules = rules.ok_or_else(|| format!("the head defines no ruleset {}", excerpt(name)))?;
    // A closing slash tells a row from a size, and from the name of a vertex.
    if let Some(rows) = text.strip_suffix('/') {
        return Ok((rules, rulesets[rules].symbols().board(rows)?));
    }
    Ok((rules, rulesets[rules].symbols().opening(text, if name == "clobber" { b"xo" } else { b".." })?))
}

fn form(games: &mut Games, text: &mut &str, depth: u32) -> Checked<FormId> {
    ensure!(depth <= DEEPEST, "braces nest deeper than {DEEPEST}");
    if !eat(text, '{') {
        let (word, rest) = text.split_at(text.find([',', '|', '}']).unwrap_or(text.len()));
        *text = rest;
        return games.forms.add(Form::Atom(atom(word)?));
    }
    let mut sides = [Vec::new(), Vec::new()];
    for (side, close) in sides.iter_mut().zip(['|', '}']) {
        while !eat(text, close) {
            ensure!(side.is_empty() || eat(text, ','), "expected `,` or `{close}` at {}", excerpt(text));
            side.push(form(games, text, depth + 1)?);
        }
    }
    games.forms.add(Form::Braces(sides))
}

fn eat(text: &mut &str, symbol: char) -> bool {
    text.strip_prefix(symbol).map(|rest| *text = rest).is_some()
}

pub fn natural(text: &str) -> Checked<BigUint> {
    ensure!(text.len() <= MOST_DIGITS, "a number has more than {MOST_DIGITS} digits");
    let digits = text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().ok().filter(|_| digits).ok_or_else(|| format!("{} is no whole number", excerpt(text)))
}

/// A number, then ups or downs, then a nimber, each optional: `-3/4`, `*`, `1^2*3`.
pub fn atom(text: &str) -> Checked<Atom> {
    let count = |digits: &str| if digits.is_empty() { Ok(1u8.into()) } else { natural(digits) };
    let too_large = |_| format!("{} is past the limit on numbers", excerpt(text));
    ensure!(!text.is_empty(), "a form is missing");
    let (rest, star) = text.split_once('*').unwrap_or((text, "0"));
    let (number, ups) = rest.split_once(['^', 'v']).unwrap_or((rest, "0"));
    let ups = i64::try_from(count(ups)?).map_err(too_large)? * if rest.contains('v') { -1 } else { 1 };
    let (sign, number) = number.strip_prefix('-').map_or((1, number), |number| (-1, number));
    let (above, below) = number.split_once('/').unwrap_or((number, "1"));
    let above = if number.is_empty() && sign == 1 {
        0
    } else {
        i128::try_from(natural(above)?).map_err(too_large)?
    };
    let number = Number::fraction(sign * above, i128::try_from(natural(below)?).map_err(too_large)?)?;
    Ok(Atom { number, ups, star: count(star)? })
}
