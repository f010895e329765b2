//! The grammar of a step.

use super::tokens::{Tokens, Word};
use super::{head::Head, position};
use crate::Checked;
use crate::carriers::syntax::{Argued, list};
use crate::kernel::{atom::Atom, board::Board, general::State};

pub const MOST_TERMS: usize = 10_000;

/// A term as a step writes it; `form` is the step that wrote the form.
pub enum Written {
    Board { negated: bool, rules: usize, board: Board },
    Form { negated: bool, form: usize },
    General { negated: bool, rules: usize, state: State },
}

#[derive(Default)]
pub enum Statement {
    Atom(Atom),
    Braces([Vec<usize>; 2]),
    /// The one term has the value of this form.
    Value(usize),
    /// The same, shown by two chains: Left wins the term less the form moving second, and also its negative.
    Equals(usize),
    /// The same, by a lemma and the step's witness.
    Nimber(usize),
    /// The witness holds the nim values of the next heaps under the term's rule.
    Sequence {
        mask: usize,
    },
    /// Those values repeat, with this start and length.
    Period([usize; 2]),
    /// Left wins the sum of the terms moving first, or moving second.
    Wins {
        first: bool,
    },
    /// The one term is the board of a connection in a point game.
    Connection(Argued),
    /// The terms are routes and then a cut, which prove the next claim.
    Routes,
    /// The next claim of the head holds.
    #[default]
    Prove,
}

/// One link in a chain of reasons. All but the last turn the goal into another.
#[derive(Clone, Copy)]
pub enum Reason {
    /// Opens the chain for one move in a claim about all moves.
    Verdict {
        wins: bool,
    },
    Move {
        term: usize,
        index: usize,
    },
    Shrink {
        term: usize,
        form: usize,
    },
    /// The witness is `Step::colours[from..to]`.
    Cut {
        from: usize,
        to: usize,
    },
    Remote {
        form: usize,
    },
    Strike,
    Swap {
        term: usize,
        form: usize,
    },
    /// The move that leaves `Step::states[state]` of a general term.
    Leave {
        term: usize,
        state: usize,
    },
    /// The witness is `Step::witness[from..to]`.
    Invariant {
        from: usize,
        to: usize,
    },
    By {
        step: usize,
        forget: bool,
    },
    Leaf(Word),
}

impl Reason {
    pub fn closes(&self) -> bool {
        matches!(self, Reason::By { .. } | Reason::Leaf(_) | Reason::Invariant { .. })
    }
}

#[derive(Default)]
pub struct Step {
    pub statement: Statement,
    pub terms: Vec<Written>,
    /// Whether `reasons` holds a chain for each move, rather than one chain.
    pub replies: bool,
    pub reasons: Vec<Reason>,
    pub colours: Vec<u8>,
    pub states: Vec<State>,
    pub witness: Vec<usize>,
}

impl Step {
    /// Reads the next step into `self`; false at the end of the proof.
    pub fn read(&mut self, tokens: &mut Tokens, head: &Head) -> Checked<bool> {
        self.terms.clear();
        self.reasons.clear();
        self.colours.clear();
        self.states.clear();
        self.witness.clear();
        self.replies = false;
        self.statement = match tokens.open_step()? {
            Word::End => return Ok(false),
            Word::Atom => Statement::Atom(position::atom(&tokens.text()?)?),
            Word::Braces => {
                let mut side = || (0..tokens.number()?).map(|_| tokens.reference()).collect::<Checked<_>>();
                Statement::Braces([side()?, side()?])
            }
            Word::Value => {
                self.term(tokens, head)?;
                Statement::Value(tokens.reference()?)
            }
            Word::Equals => {
                self.term(tokens, head)?;
                let form = tokens.reference()?;
                for _ in 0..2 {
                    let word = tokens.word()?;
                    self.chain(tokens, word)?;
                }
                Statement::Equals(form)
            }
            Word::Nimber => {
                self.term(tokens, head)?;
                let form = tokens.reference()?;
                self.read_witness(tokens).map(|_| Statement::Nimber(form))?
            }
            Word::Sequence => {
                self.term(tokens, head)?;
                let mask = tokens.number()?;
                self.read_witness(tokens).map(|_| Statement::Sequence { mask })?
            }
            Word::Period => {
                self.term(tokens, head)?;
                Statement::Period([tokens.number()?, tokens.number()?])
            }
            word @ (Word::First | Word::Second) => {
                let count = tokens.number()?;
                ensure!(count <= MOST_TERMS, "a sum has more than {MOST_TERMS} terms");
                (0..count).try_for_each(|_| self.term(tokens, head))?;
                self.argument(tokens)?;
                Statement::Wins { first: word == Word::First }
            }
            word @ (Word::Secures | Word::Threatens | Word::Joins) => {
                self.term(tokens, head)?;
                Statement::Connection(Argued::read(tokens, word)?)
            }
            Word::Routes => {
                list(tokens, |tokens| self.term(tokens, head))?;
                self.term(tokens, head).map(|()| Statement::Routes)?
            }
            Word::Prove => self.argument(tokens).map(|()| Statement::Prove)?,
            word => return Err(format!("a step cannot start with `{}`", word.text())),
        };
        Ok(true)
    }

    fn term(&mut self, tokens: &mut Tokens, head: &Head) -> Checked {
        self.terms.push(match tokens.kind(&head.rulesets)? {
            (negated, Some(rules)) if head.rulesets[rules].general().is_some() => {
                Written::General { negated, rules, state: state(tokens)? }
            }
            (negated, Some(rules)) => {
                Written::Board { negated, rules, board: tokens.board(&head.rulesets[rules])? }
            }
            (negated, None) => Written::Form { negated, form: tokens.reference()? },
        });
        Ok(())
    }

    /// Adds a count and so many numbers to the witness, and returns where they end.
    fn read_witness(&mut self, tokens: &mut Tokens) -> Checked<usize> {
        for _ in 0..tokens.number()? {
            self.witness.push(tokens.number()?);
        }
        Ok(self.witness.len())
    }

    fn argument(&mut self, tokens: &mut Tokens) -> Checked {
        let word = tokens.word()?;
        self.replies = word == Word::Replies;
        if !self.replies {
            return self.chain(tokens, word);
        }
        for _ in 0..tokens.number()? {
            tokens.lay_out("\n   ");
            let word = tokens.word()?;
            self.chain(tokens, word)?;
        }
        Ok(())
    }

    fn chain(&mut self, tokens: &mut Tokens, mut word: Word) -> Checked {
        let mut struck = false;
        loop {
            let names_a_term =
                matches!(word, Word::Move | Word::Shrink | Word::Leave | Word::Swap | Word::Cut);
            ensure!(!(struck && names_a_term), "`{}` cannot follow `strike`", word.text());
            struck |= word == Word::Strike;
            let reason = match word {
                Word::Wins | Word::Loses => Reason::Verdict { wins: word == Word::Wins },
                Word::Move => tokens.move_operands().map(|[term, index]| Reason::Move { term, index })?,
                Word::Shrink => Reason::Shrink { term: tokens.number()?, form: tokens.reference()? },
                Word::Cut => {
                    let from = self.colours.len();
                    tokens.colours(&mut self.colours)?;
                    Reason::Cut { from, to: self.colours.len() }
                }
                Word::Remote => Reason::Remote { form: tokens.reference()? },
                Word::Leave => {
                    let term = tokens.number()?;
                    self.states.push(state(tokens)?);
                    Reason::Leave { term, state: self.states.len() - 1 }
                }
                Word::Invariant => {
                    Reason::Invariant { from: self.witness.len(), to: self.read_witness(tokens)? }
                }
                Word::Swap => Reason::Swap { term: tokens.number()?, form: tokens.reference()? },
                Word::Period => Reason::Leaf(word),
                Word::Strike => Reason::Strike,
                Word::Mirror | Word::TwoAhead | Word::Copycat => Reason::Leaf(word),
                Word::By | Word::Last => Reason::By { step: tokens.reference()?, forget: word == Word::Last },
                Word::Stuck | Word::Part | Word::Values | Word::Mean | Word::Nim | Word::Packing => {
                    Reason::Leaf(word)
                }
                _ => return Err(format!("`{}` is no reason; is an answer missing?", word.text())),
            };
            self.reasons.push(reason);
            if reason.closes() {
                return Ok(());
            }
            word = tokens.word()?;
        }
    }
}

fn state(tokens: &mut Tokens) -> Checked<State> {
    (0..tokens.number()?).map(|_| position::natural(&tokens.text()?)).collect()
}
