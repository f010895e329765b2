//! A step, or part of one, in the binary form, with its references still to be numbered.

use super::lemma::{Lemma, Lemmas};
use crate::state::{Board, Numbers, State};
use crate::value::Atom;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct StepId(pub u32);

/// The bytes of the keywords.
pub mod word {
    pub const END: u8 = 1;
    pub const ATOM: u8 = 2;
    pub const BRACES: u8 = 3;
    pub const VALUE: u8 = 4;
    pub const FIRST: u8 = 5;
    pub const SECOND: u8 = 6;
    pub const PROVE: u8 = 7;
    pub const REPLIES: u8 = 8;
    pub const WINS: u8 = 9;
    pub const LOSES: u8 = 10;
    pub const MOVE: u8 = 11;
    pub const SHRINK: u8 = 12;
    pub const BY: u8 = 13;
    pub const LAST: u8 = 14;
    pub const STUCK: u8 = 15;
    pub const PART: u8 = 16;
    pub const CUT: u8 = 17;
    pub const VALUES: u8 = 18;
    pub const MEAN: u8 = 19;
    pub const NIM: u8 = 20;
    pub const REMOTE: u8 = 21;
    pub const PACKING: u8 = 22;
    pub const MIRROR: u8 = 23;
    pub const STRIKE: u8 = 24;
    pub const EQUALS: u8 = 30;
    pub const TWO_AHEAD: u8 = 31;
    pub const COPYCAT: u8 = 40;
    pub const LEAVE: u8 = 41;
    pub const INVARIANT: u8 = 42;
    pub const DRAWS: u8 = 90;
    pub const LEFT: u8 = 91;
    pub const RIGHT: u8 = 92;
    pub const SKIP: u8 = 93;
    pub const HOLDS_FIRST: u8 = 94;
    pub const HOLDS_SECOND: u8 = 95;
    pub const PAIRS: u8 = 96;
    pub const FOLLOW_UP: u8 = 97;
    pub const POTENTIAL: u8 = 98;
    pub const RELABEL: u8 = 99;
    pub const SWAP: u8 = 43;
    pub const NIMBER: u8 = 44;
    pub const SEQUENCE: u8 = 45;
    pub const PERIOD: u8 = 46;
    pub const NEXT: u8 = 120;
    pub const SHORT_MOVE: u8 = 0x80;
}

/// A goal that needs no further step.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Leaf {
    Stuck,
    Part,
    Values,
    Mean,
    NimSum,
    MisereNim,
    Packing,
    Mirror,
    TwoAhead,
    Copycat,
}

/// The end of a chain of reasons.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Reason {
    Leaf(Leaf),
    Step(StepId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    /// The step must come earlier, but is not named: the value of a region.
    Silent,
    Form,
    Fact,
}

#[derive(Clone, Copy)]
pub(super) struct Reference {
    pub step: StepId,
    /// How many bytes of the citing step come before it.
    pub offset: u32,
    pub usage: Use,
}

#[derive(Clone, Default)]
pub struct Draft {
    pub(super) bytes: Vec<u8>,
    pub(super) references: Vec<Reference>,
    pub(super) lemmas: Lemmas,
}

#[inline]
pub fn write_number(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

impl Draft {
    /// An empty draft with room for a usual step.
    pub fn roomy() -> Draft {
        Draft { bytes: Vec::with_capacity(96), references: Vec::with_capacity(32), lemmas: Lemmas::default() }
    }

    pub fn clear(&mut self) -> &mut Draft {
        self.bytes.clear();
        self.references.clear();
        self.lemmas = Lemmas::default();
        self
    }

    #[inline]
    pub fn word(&mut self, word: u8) -> &mut Draft {
        self.bytes.push(word);
        self
    }

    /// Notes that the step rests on a lemma.
    #[inline]
    pub fn uses(&mut self, lemma: Lemma) -> &mut Draft {
        self.lemmas.add(lemma);
        self
    }

    #[inline]
    pub fn number(&mut self, number: usize) -> &mut Draft {
        write_number(&mut self.bytes, number);
        self
    }

    fn cite(&mut self, step: StepId, usage: Use) -> &mut Draft {
        self.references.push(Reference { step, offset: self.bytes.len() as u32, usage });
        self
    }

    pub fn append(&mut self, other: &Draft) -> &mut Draft {
        let shift = self.bytes.len() as u32;
        self.references
            .extend(other.references.iter().map(|&old| Reference { offset: old.offset + shift, ..old }));
        self.bytes.extend(&other.bytes);
        self.lemmas.add_all(other.lemmas);
        self
    }

    pub fn atom(&mut self, atom: &Atom) -> &mut Draft {
        self.word(word::ATOM).bytes.extend(format!("{atom} ").bytes());
        self
    }

    pub fn braces(&mut self, sides: [&[StepId]; 2]) -> &mut Draft {
        self.word(word::BRACES);
        for side in sides {
            side.iter().fold(self.number(side.len()), |draft, &option| draft.form(option));
        }
        self
    }

    /// Opens a step that gives a value. The region and its form follow.
    pub fn value(&mut self) -> &mut Draft {
        self.word(word::VALUE).uses(Lemma::Values)
    }

    /// Opens a step that gives a value by two wins. The region, its form and two chains follow.
    pub fn equals(&mut self) -> &mut Draft {
        self.word(word::EQUALS).uses(Lemma::Values)
    }

    /// Opens the statement that Left wins a sum. Its terms and the argument follow.
    pub fn wins(&mut self, first: bool, terms: usize) -> &mut Draft {
        self.word(if first { word::FIRST } else { word::SECOND }).number(terms)
    }

    /// The same, or with `or_draws` the statement that she wins or draws.
    pub fn gets(&mut self, first: bool, or_draws: bool, terms: usize) -> &mut Draft {
        if !or_draws {
            return self.wins(first, terms);
        }
        self.word(if first { word::HOLDS_FIRST } else { word::HOLDS_SECOND }).number(terms)
    }

    /// Opens the proof of the next claim.
    pub fn prove(&mut self) -> &mut Draft {
        self.word(word::PROVE)
    }

    /// A term of the game at a place in the head, which uses so many planes of a board.
    #[inline]
    pub fn game_term(&mut self, negated: bool, ruleset: usize, state: &State, planes: usize) -> &mut Draft {
        match state {
            State::Board(board) => self.board_term(negated, ruleset, board, planes),
            State::Numbers(numbers) => self.numbers_term(negated, ruleset, numbers),
        }
    }

    pub fn board_term(&mut self, negated: bool, ruleset: usize, board: &Board, planes: usize) -> &mut Draft {
        self.number(2 * (ruleset + 1) + usize::from(negated));
        self.bytes.extend([board.grid.rows() as u8, board.grid.cols() as u8]);
        for plane in &board.planes[..planes] {
            self.bytes.extend(&plane.to_le_bytes()[..board.grid.area().div_ceil(8) as usize]);
        }
        self
    }

    pub fn numbers_term(&mut self, negated: bool, ruleset: usize, state: &Numbers) -> &mut Draft {
        self.number(2 * (ruleset + 1) + usize::from(negated)).state(state)
    }

    fn state(&mut self, state: &Numbers) -> &mut Draft {
        self.number(state.len());
        state.iter().for_each(|number| self.bytes.extend(format!("{number} ").bytes()));
        self
    }

    fn witness(&mut self, witness: &[usize]) -> &mut Draft {
        witness.iter().fold(self.number(witness.len()), |draft, &number| draft.number(number))
    }

    /// Opens a step that gives a nim value by a lemma. The term, its form and `by_lemma` follow.
    pub fn nimber(&mut self) -> &mut Draft {
        self.word(word::NIMBER).uses(Lemma::Values)
    }

    pub fn by_lemma(&mut self, lemma: Lemma, witness: &[usize]) -> &mut Draft {
        self.uses(lemma).witness(witness)
    }

    /// The step that gives the next nim values of a heap game.
    pub fn sequence(&mut self, ruleset: usize, mask: usize, values: &[u16]) -> &mut Draft {
        self.word(word::SEQUENCE).uses(Lemma::SparseSpace).numbers_term(false, ruleset, &Numbers::default());
        values.iter().fold(self.number(mask).number(values.len()), |draft, &value| draft.number(value.into()))
    }

    /// The step that says how they repeat.
    pub fn period(&mut self, ruleset: usize, start: usize, length: usize) -> &mut Draft {
        self.by_period().numbers_term(false, ruleset, &Numbers::default()).number(start).number(length)
    }

    /// The argument for a claim about a period.
    pub fn by_period(&mut self) -> &mut Draft {
        self.word(word::PERIOD).uses(Lemma::Periodicity)
    }

    /// Replaces a term of the goal by a form of the same value.
    pub fn swap(&mut self, term: usize, form: StepId) -> &mut Draft {
        self.word(word::SWAP).uses(Lemma::Values).number(term).form(form)
    }

    /// The move that leaves this state of a term.
    pub fn leave(&mut self, term: usize, state: &Numbers) -> &mut Draft {
        self.word(word::LEAVE).number(term).state(state)
    }

    /// Meets a goal of one term by the lemma of its game.
    pub fn invariant(&mut self, lemma: Lemma, witness: &[usize]) -> &mut Draft {
        self.word(word::INVARIANT).uses(lemma).witness(witness)
    }

    pub fn form_term(&mut self, negated: bool, form: StepId) -> &mut Draft {
        self.number(negated.into()).form(form)
    }

    pub fn form(&mut self, form: StepId) -> &mut Draft {
        self.cite(form, Use::Form)
    }

    pub fn replies(&mut self, count: usize) -> &mut Draft {
        self.word(word::REPLIES).number(count)
    }

    /// Opens the chain for one move in a claim about all moves.
    pub fn verdict(&mut self, wins: bool) -> &mut Draft {
        self.word(if wins { word::WINS } else { word::LOSES })
    }

    pub fn play(&mut self, term: usize, index: usize) -> &mut Draft {
        match (term, u8::try_from(index)) {
            (0, Ok(index @ ..word::SHORT_MOVE)) => self.word(word::SHORT_MOVE + index),
            _ => self.word(word::MOVE).number(term).number(index),
        }
    }

    /// Cuts a Nim heap down to the nimber `to`.
    pub fn shrink(&mut self, term: usize, to: StepId) -> &mut Draft {
        self.word(word::SHRINK).number(term).form(to)
    }

    pub fn cut(&mut self, colours: &[u8]) -> &mut Draft {
        self.word(word::CUT).uses(Lemma::Cut).bytes.push(colours.len() as u8);
        self.bytes.extend(
            colours.chunks(4).map(|four| four.iter().rev().fold(0, |byte, colour| byte << 2 | colour)),
        );
        self
    }

    pub fn remote(&mut self, heap: StepId) -> &mut Draft {
        self.word(word::REMOTE).uses(Lemma::RemoteHeap).form(heap)
    }

    /// Strikes out of the goal all that the mirror strategy answers.
    pub fn strike(&mut self) -> &mut Draft {
        self.word(word::STRIKE).uses(Lemma::Mirror)
    }

    /// Moves the regions of a term to other cells: `images` has one for each live cell, region after region.
    pub fn relabel(&mut self, term: usize, images: &[usize]) -> &mut Draft {
        self.word(word::RELABEL).uses(Lemma::Isomorphism).number(term).witness(images)
    }

    /// Notes that the next reason may cancel or add up values.
    pub fn with_values(&mut self) -> &mut Draft {
        self.uses(Lemma::Values)
    }

    /// Keeps a step in the proof, and before this one, without naming it.
    pub fn needs(&mut self, step: StepId) -> &mut Draft {
        self.cite(step, Use::Silent)
    }

    pub fn reason(&mut self, reason: Reason) -> &mut Draft {
        match reason {
            Reason::Step(step) => self.cite(step, Use::Fact),
            Reason::Leaf(Leaf::Stuck) => self.word(word::STUCK),
            Reason::Leaf(Leaf::Part) => self.word(word::PART),
            Reason::Leaf(Leaf::Values) => self.word(word::VALUES).uses(Lemma::Values),
            Reason::Leaf(Leaf::Mean) => self.word(word::MEAN).uses(Lemma::Mean).uses(Lemma::Values),
            Reason::Leaf(Leaf::Copycat) => self.word(word::COPYCAT).uses(Lemma::Copycat),
            Reason::Leaf(Leaf::TwoAhead) => {
                self.word(word::TWO_AHEAD).uses(Lemma::TwoAhead).uses(Lemma::Values)
            }
            Reason::Leaf(Leaf::NimSum) => self.word(word::NIM).uses(Lemma::NimSum),
            Reason::Leaf(Leaf::MisereNim) => self.word(word::NIM).uses(Lemma::MisereNim),
            Reason::Leaf(Leaf::Mirror) => self.word(word::MIRROR).uses(Lemma::Mirror),
            Reason::Leaf(Leaf::Packing) => self.word(word::PACKING).uses(Lemma::Packing),
        }
    }
}
