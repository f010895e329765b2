//! The grammar of the steps about connections.

use super::tokens::Tokens;
use crate::budget::Meter;
use crate::calculi::carriers::steps::{Argued, Branch, End, Link};
use crate::error::Checked;
use crate::kernel::argument::Cite;
use crate::lemmas::dead_cells::Reversal;
use crate::scope::keywords::Keyword;

/// Far more than any list in a step needs.
const LONGEST_LIST: usize = 256;

pub fn list<T>(tokens: &mut Tokens, mut item: impl FnMut(&mut Tokens) -> Checked<T>) -> Checked<Vec<T>> {
    let count = tokens.number()?;
    ensure!(count <= LONGEST_LIST, "a list has more than {LONGEST_LIST} items");
    let mut items = Vec::with_capacity(count);
    for _ in 0..count {
        items.push(item(tokens)?);
    }
    Ok(items)
}

fn two(tokens: &mut Tokens) -> Checked<[usize; 2]> {
    Ok([tokens.number()?, tokens.number()?])
}

fn cite(tokens: &mut Tokens, keyword: Keyword) -> Checked<Cite> {
    ensure!(
        matches!(keyword, Keyword::By | Keyword::Last),
        "`{}` is out of place in a connection",
        keyword.text()
    );
    Ok(Cite { step: tokens.reference()?, forget: keyword == Keyword::Last })
}

fn cites(tokens: &mut Tokens) -> Checked<Vec<Cite>> {
    list(tokens, |tokens| tokens.keyword().and_then(|keyword| cite(tokens, keyword)))
}

fn branch(tokens: &mut Tokens) -> Checked<Branch> {
    tokens.lay_out("\n   ");
    match tokens.keyword()? {
        Keyword::Key => Ok(Branch::Key(tokens.number()?, cites(tokens)?)),
        keyword => cite(tokens, keyword).map(Branch::By),
    }
}

fn reversal(tokens: &mut Tokens) -> Checked<Reversal> {
    Ok(Reversal { cell: tokens.number()?, answer: tokens.number()?, pairs: list(tokens, two)? })
}

/// Reads what follows the board in a step with this opening.
pub fn read(tokens: &mut Tokens, opening: Keyword, meter: &mut Meter) -> Checked<Argued> {
    let ends = if opening == Keyword::Joins { Some(two(tokens)?) } else { None };
    let mut links = Vec::new();
    let end = loop {
        let link = match tokens.keyword()? {
            Keyword::Take => Link::Take(tokens.number()?),
            Keyword::Dead => Link::Dead(tokens.number()?),
            Keyword::Pair => Link::Pair(two(tokens)?),
            Keyword::Yield => Link::Yield(two(tokens)?),
            Keyword::Turn => Link::Turn,
            Keyword::Transpose => Link::Transpose,
            Keyword::Chain => break End::Chain(cites(tokens)?),
            Keyword::Barrier => break End::Barrier,
            Keyword::Pairing => break End::Pairing,
            Keyword::Either => {
                let branches = list(tokens, branch)?;
                tokens.lay_out("\n   ");
                break End::Either(branches, list(tokens, reversal)?);
            }
            keyword => break End::By(cite(tokens, keyword)?),
        };
        meter.push(&mut links, link)?;
    };
    Ok(Argued { first: opening == Keyword::Threatens, ends, links, end })
}
