//! The grammar of a step about goals.

use super::carriers::{self, list};
use super::position;
use super::tokens::Tokens;
use crate::budget::{Budget, Meter, OVERHEAD};
use crate::calculi::carriers::steps::Argued;
use crate::error::Checked;
use crate::kernel::argument::{Argument, Cite, Move, Reason};
use crate::lemmas::appeal::Appeal;
use crate::meaning::atom::Atom;
use crate::meaning::board::Board;
use crate::meaning::claims::Period;
use crate::meaning::rules::{Kind, Ruleset, State};
use crate::meaning::states::{bytes, natural};
use crate::meaning::sums::MOST_TERMS;
use crate::scope::keywords::Keyword;

/// A term as a step writes it. `form` is the step that wrote the form, and `state` is a place in the step's states.
pub enum Written {
    Board { sign: i8, rules: usize, board: Board },
    Form { sign: i8, form: usize },
    State { sign: i8, rules: usize, state: usize },
}

/// What a step says. A number that stands for a form is the step that wrote it.
pub enum Statement {
    Atom(Atom),
    Braces([Vec<usize>; 2]),
    /// The one term has the value of this form, by those of its options.
    Value(usize),
    /// The same, by two chains: Left wins the term less the form moving second, and also its negative.
    Equals(usize),
    /// The same, by a lemma and the step's witness.
    Nimber(usize),
    /// The witness holds the nim values of the next heaps under the term's rule.
    Sequence {
        mask: usize,
    },
    /// Those values repeat.
    Period(Period),
    /// The terms have a misère quotient. The witness holds its P-portion, then its maps, and then the images.
    Quotient {
        maps: usize,
        images: usize,
        period: Option<Period>,
    },
    /// The terms have canonical forms under misère play.
    Canonical,
    /// The values of the heaps under the term's partizan rule gain a form with each period, by so many periods at once.
    Repeats {
        period: Period,
        times: usize,
        saltus: usize,
    },
    /// So the term, which is one such heap, has the value of this form.
    Recurs(usize),
    /// Left wins the sum of the terms moving first, or moving second.
    Wins {
        first: bool,
        or_draws: bool,
    },
    /// The one term is the board of a connection.
    Connection(Argued),
    /// The terms are routes and then a cut, which prove the next claim.
    Routes,
    /// The next claim of the head holds.
    Prove,
    /// It is a draw, by a chain for each player.
    Draws,
}

/// The step that was read last. Its lists serve again for the next.
pub struct Step {
    pub statement: Statement,
    pub terms: Vec<Written>,
    pub argument: Argument<Appeal>,
    /// How many chains follow `replies`.
    pub answers: usize,
    /// For the room in those lists, and for what is made for this step alone.
    lists: Meter,
    contents: Meter,
}

impl Step {
    pub fn new(budget: &Budget) -> Step {
        Step {
            statement: Statement::Prove,
            terms: Vec::new(),
            argument: Argument {
                replies: false,
                reasons: Vec::new(),
                states: Vec::new(),
                witness: Vec::new(),
            },
            answers: 0,
            lists: budget.meter(),
            contents: budget.meter(),
        }
    }

    /// Reads the next step into `self`; false at the end of the proof.
    pub fn read(&mut self, tokens: &mut Tokens, rulesets: &[Ruleset]) -> Checked<bool> {
        self.terms.clear();
        self.argument.replies = false;
        self.argument.reasons.clear();
        self.argument.states.clear();
        self.argument.witness.clear();
        self.answers = 0;
        self.contents.release(usize::MAX);
        self.statement = match tokens.open_step()? {
            Keyword::End => return Ok(false),
            keyword @ (Keyword::First | Keyword::Second | Keyword::HoldsFirst | Keyword::HoldsSecond) => {
                let count = tokens.number()?;
                ensure!(count <= MOST_TERMS, "a sum has more than {MOST_TERMS} terms");
                for _ in 0..count {
                    self.term(tokens, rulesets)?;
                }
                self.argument(tokens)?;
                Statement::Wins {
                    first: matches!(keyword, Keyword::First | Keyword::HoldsFirst),
                    or_draws: matches!(keyword, Keyword::HoldsFirst | Keyword::HoldsSecond),
                }
            }
            Keyword::Draws => {
                self.two_chains(tokens)?;
                Statement::Draws
            }
            Keyword::Prove => {
                self.argument(tokens)?;
                Statement::Prove
            }
            Keyword::Atom => Statement::Atom(position::atom(&tokens.text()?)?),
            Keyword::Braces => Statement::Braces([self.references(tokens)?, self.references(tokens)?]),
            Keyword::Routes => {
                list(tokens, |tokens| self.term(tokens, rulesets))?;
                self.term(tokens, rulesets)?;
                Statement::Routes
            }
            Keyword::Quotient => self.quotient(tokens, rulesets)?,
            Keyword::Canonical => {
                self.components(tokens, rulesets)?;
                Statement::Canonical
            }
            keyword => self.about_one_term(keyword, tokens, rulesets)?,
        };
        Ok(true)
    }

    fn about_one_term(
        &mut self,
        keyword: Keyword,
        tokens: &mut Tokens,
        rulesets: &[Ruleset],
    ) -> Checked<Statement> {
        use Keyword::{Equals, Joins, Nimber, Recurs, Repeats, Secures, Sequence, Threatens, Value};
        let opens_a_step = matches!(
            keyword,
            Value
                | Equals
                | Nimber
                | Sequence
                | Keyword::Period
                | Repeats
                | Recurs
                | Secures
                | Threatens
                | Joins
        );
        ensure!(opens_a_step, "a step cannot start with `{}`", keyword.text());
        self.term(tokens, rulesets)?;
        Ok(match keyword {
            Value => Statement::Value(tokens.reference()?),
            Equals => {
                let form = tokens.reference()?;
                self.two_chains(tokens)?;
                Statement::Equals(form)
            }
            Nimber => {
                let form = tokens.reference()?;
                self.witness(tokens)?;
                Statement::Nimber(form)
            }
            Sequence => {
                let mask = tokens.number()?;
                self.witness(tokens)?;
                Statement::Sequence { mask }
            }
            Keyword::Period => {
                Statement::Period(Period { start: tokens.number()?, length: tokens.number()? })
            }
            Repeats => Statement::Repeats {
                period: Period { start: tokens.number()?, length: tokens.number()? },
                times: tokens.number()?,
                saltus: tokens.reference()?,
            },
            Recurs => Statement::Recurs(tokens.reference()?),
            _ => Statement::Connection(carriers::read(tokens, keyword, &mut self.contents)?),
        })
    }

    fn components(&mut self, tokens: &mut Tokens, rulesets: &[Ruleset]) -> Checked {
        for _ in 0..tokens.number()? {
            self.contents.charge(4 * size_of::<Written>())?;
            tokens.lay_out("\n   ");
            self.term(tokens, rulesets)?;
        }
        Ok(())
    }

    fn quotient(&mut self, tokens: &mut Tokens, rulesets: &[Ruleset]) -> Checked<Statement> {
        self.components(tokens, rulesets)?;
        let mut starts = [0; 3];
        for start in &mut starts {
            *start = self.argument.witness.len();
            tokens.lay_out("\n   ");
            self.witness(tokens)?;
        }
        tokens.lay_out("\n   ");
        let period = Period { start: tokens.number()?, length: tokens.number()? };
        let period = Some(period).filter(|period| period.length > 0);
        Ok(Statement::Quotient { maps: starts[1], images: starts[2], period })
    }

    fn references(&mut self, tokens: &mut Tokens) -> Checked<Vec<usize>> {
        let mut steps = Vec::new();
        for _ in 0..tokens.number()? {
            self.contents.push(&mut steps, tokens.reference()?)?;
        }
        Ok(steps)
    }

    #[inline]
    fn term(&mut self, tokens: &mut Tokens, rulesets: &[Ruleset]) -> Checked {
        let (is_negated, rules) = tokens.sign_and_ruleset(rulesets)?;
        let sign = if is_negated { -1 } else { 1 };
        let term = match rules.map(|rules| (rules, &rulesets[rules].kind)) {
            Some((rules, Kind::Boards(game))) => {
                let board = tokens.board(game.symbols())?;
                game.admit(&board)?;
                Written::Board { sign, rules, board }
            }
            Some((rules, Kind::States(_))) => Written::State { sign, rules, state: self.state(tokens)? },
            None => Written::Form { sign, form: tokens.reference()? },
        };
        self.terms.push(term);
        Ok(())
    }

    /// Adds a state to those of the step, and gives its place.
    fn state(&mut self, tokens: &mut Tokens) -> Checked<usize> {
        let mut state = State::new();
        for _ in 0..tokens.number()? {
            let number = natural(&tokens.text()?)?;
            self.contents.charge(bytes(&number))?;
            state.push(number);
        }
        self.contents.charge(OVERHEAD)?;
        self.lists.push(&mut self.argument.states, state)?;
        Ok(self.argument.states.len() - 1)
    }

    /// Adds a count and so many numbers to the witness.
    fn witness(&mut self, tokens: &mut Tokens) -> Checked {
        for _ in 0..tokens.number()? {
            self.lists.push(&mut self.argument.witness, tokens.number()?)?;
        }
        Ok(())
    }

    fn argument(&mut self, tokens: &mut Tokens) -> Checked {
        let opening = tokens.keyword()?;
        if opening != Keyword::Replies {
            return self.chain(tokens, opening);
        }
        self.argument.replies = true;
        self.answers = tokens.number()?;
        for _ in 0..self.answers {
            tokens.lay_out("\n   ");
            let opening = tokens.keyword()?;
            self.chain(tokens, opening)?;
        }
        Ok(())
    }

    fn two_chains(&mut self, tokens: &mut Tokens) -> Checked {
        for _ in 0..2 {
            let opening = tokens.keyword()?;
            self.chain(tokens, opening)?;
        }
        Ok(())
    }

    /// Reads links, and then an end.
    #[inline]
    fn chain(&mut self, tokens: &mut Tokens, mut keyword: Keyword) -> Checked {
        use Keyword::{Cut, Leave, Relabel, Shrink, Swap};
        let mut has_struck = false;
        while let Some(link) = self.link(tokens, keyword)? {
            if has_struck {
                let names_a_term = matches!(keyword, Keyword::Move | Shrink | Leave | Swap | Cut | Relabel);
                ensure!(!names_a_term, "`{}` cannot follow `strike`", keyword.text());
            }
            has_struck |= keyword == Keyword::Strike;
            self.lists.push(&mut self.argument.reasons, link)?;
            keyword = tokens.keyword()?;
        }
        let end = self.end(tokens, keyword)?;
        self.lists.push(&mut self.argument.reasons, end)
    }

    #[inline(always)]
    fn link(&mut self, tokens: &mut Tokens, keyword: Keyword) -> Checked<Option<Reason<Appeal>>> {
        Ok(Some(match keyword {
            Keyword::Move => {
                let [term, index] = tokens.move_operands()?;
                Reason::Move(Move::Numbered { term, index })
            }
            Keyword::Shrink => {
                Reason::Move(Move::Shrink { term: tokens.number()?, form: tokens.reference()? })
            }
            Keyword::Leave => {
                Reason::Move(Move::Leave { term: tokens.number()?, state: self.state(tokens)? })
            }
            Keyword::Wins => Reason::Verdict { wins: true },
            Keyword::Loses => Reason::Verdict { wins: false },
            Keyword::Cut => {
                let from = self.argument.witness.len();
                tokens.colours(&mut self.argument.witness, &mut self.lists)?;
                Reason::Lemma(Appeal::Cut { from, to: self.argument.witness.len() })
            }
            Keyword::Remote => Reason::Lemma(Appeal::Remote { form: tokens.reference()? }),
            Keyword::Swap => {
                Reason::Lemma(Appeal::Swap { term: tokens.number()?, form: tokens.reference()? })
            }
            Keyword::Relabel => {
                let term = tokens.number()?;
                let from = self.argument.witness.len();
                self.witness(tokens)?;
                Reason::Lemma(Appeal::Relabel { term, from, to: self.argument.witness.len() })
            }
            Keyword::Strike => Reason::Lemma(Appeal::Strike),
            _ => return Ok(None),
        }))
    }

    #[inline(always)]
    fn end(&mut self, tokens: &mut Tokens, keyword: Keyword) -> Checked<Reason<Appeal>> {
        let appeal = match keyword {
            Keyword::By => return Ok(Reason::By(Cite { step: tokens.reference()?, forget: false })),
            Keyword::Last => return Ok(Reason::By(Cite { step: tokens.reference()?, forget: true })),
            Keyword::Stuck => return Ok(Reason::Stuck),
            Keyword::Part => return Ok(Reason::Part),
            Keyword::Invariant | Keyword::Pairs | Keyword::FollowUp => {
                let from = self.argument.witness.len();
                self.witness(tokens)?;
                let to = self.argument.witness.len();
                match keyword {
                    Keyword::Pairs => Appeal::Pairs { from, to },
                    Keyword::FollowUp => Appeal::FollowUp { from, to },
                    _ => Appeal::Invariant { from, to },
                }
            }
            Keyword::Quotient => Appeal::Quotient { step: tokens.reference()? },
            Keyword::Canonical => Appeal::Canonical { step: tokens.reference()? },
            Keyword::Potential => Appeal::Potential,
            Keyword::Copycat => Appeal::Copycat,
            Keyword::Mean => Appeal::Mean,
            Keyword::Mirror => Appeal::Mirror,
            Keyword::Nim => Appeal::Nim,
            Keyword::Packing => Appeal::Packing,
            Keyword::Period => Appeal::Period,
            Keyword::TwoAhead => Appeal::TwoAhead,
            Keyword::Values => Appeal::Values,
            _ => reject!("`{}` is no reason; is an answer missing?", keyword.text()),
        };
        Ok(Reason::Lemma(appeal))
    }
}
