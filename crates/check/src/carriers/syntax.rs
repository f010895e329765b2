//! The grammar of the steps about connections.

use crate::Checked;
use crate::syntax::tokens::{Tokens, Word};

/// No list in a step needs to be longer, on a board of 128 cells.
const LONGEST_LIST: usize = 256;

/// An earlier step, which is forgotten afterwards if it was cited by `last`.
#[derive(Clone, Copy)]
pub struct Cite {
    pub step: usize,
    pub forget: bool,
}

pub enum Link {
    Take(usize),
    Dead(usize),
    Pair([usize; 2]),
    Yield([usize; 2]),
    Turn,
    Transpose,
}

pub enum End {
    By(Cite),
    Chain(Vec<Cite>),
    Barrier,
    Pairing,
    Either(Vec<Branch>, Vec<Reversal>),
}

pub enum Branch {
    By(Cite),
    Key(usize, Vec<Cite>),
}

pub struct Reversal {
    pub cell: usize,
    pub answer: usize,
    pub pairs: Vec<[usize; 2]>,
}

/// What follows the board in a step that opens with `secures`, `threatens` or `joins`.
pub struct Argued {
    pub first: bool,
    /// The two places, unless they are the sides.
    pub ends: Option<[usize; 2]>,
    pub links: Vec<Link>,
    pub end: End,
}

pub fn list<T>(tokens: &mut Tokens, mut item: impl FnMut(&mut Tokens) -> Checked<T>) -> Checked<Vec<T>> {
    let count = tokens.number()?;
    ensure!(count <= LONGEST_LIST, "a list has more than {LONGEST_LIST} items");
    (0..count).map(|_| item(tokens)).collect()
}

fn two(tokens: &mut Tokens) -> Checked<[usize; 2]> {
    Ok([tokens.number()?, tokens.number()?])
}

fn cite(tokens: &mut Tokens, word: Word) -> Checked<Cite> {
    ensure!(matches!(word, Word::By | Word::Last), "`{}` is out of place in a connection", word.text());
    Ok(Cite { step: tokens.reference()?, forget: word == Word::Last })
}

fn cites(tokens: &mut Tokens) -> Checked<Vec<Cite>> {
    list(tokens, |tokens| tokens.word().and_then(|word| cite(tokens, word)))
}

fn branch(tokens: &mut Tokens) -> Checked<Branch> {
    tokens.lay_out("\n   ");
    match tokens.word()? {
        Word::Key => Ok(Branch::Key(tokens.number()?, cites(tokens)?)),
        word => cite(tokens, word).map(Branch::By),
    }
}

fn reversal(tokens: &mut Tokens) -> Checked<Reversal> {
    Ok(Reversal { cell: tokens.number()?, answer: tokens.number()?, pairs: list(tokens, two)? })
}

impl Argued {
    pub fn read(tokens: &mut Tokens, opening: Word) -> Checked<Argued> {
        let ends = (opening == Word::Joins).then(|| two(tokens)).transpose()?;
        let mut links = Vec::new();
        let end = loop {
            links.push(match tokens.word()? {
                Word::Take => Link::Take(tokens.number()?),
                Word::Dead => Link::Dead(tokens.number()?),
                Word::Pair => Link::Pair(two(tokens)?),
                Word::Yield => Link::Yield(two(tokens)?),
                Word::Turn => Link::Turn,
                Word::Transpose => Link::Transpose,
                Word::Chain => break End::Chain(cites(tokens)?),
                Word::Barrier => break End::Barrier,
                Word::Pairing => break End::Pairing,
                Word::Either => {
                    let branches = list(tokens, branch)?;
                    tokens.lay_out("\n   ");
                    break End::Either(branches, list(tokens, reversal)?);
                }
                word => break End::By(cite(tokens, word)?),
            });
        };
        Ok(Argued { first: opening == Word::Threatens, ends, links, end })
    }
}
