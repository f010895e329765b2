//! A step, or part of one, in the binary form, with its references still to be numbered.

use super::StepId;
use crate::board::Board;
use crate::general::State;
use crate::value::Atom;

/// The bytes of the keywords.
pub(crate) mod word {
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
    pub const SWAP: u8 = 43;
    pub const NIMBER: u8 = 44;
    pub const SEQUENCE: u8 = 45;
    pub const PERIOD: u8 = 46;
    pub const NEXT: u8 = 120;
    pub const SHORT_MOVE: u8 = 0x80;
}

/// The lemmas, each with the bit that marks its use.
pub(super) const LEMMAS: &[&str] = &[
    "cut",
    "mean",
    "misere-nim",
    "nim-sum",
    "packing",
    "remote-heap",
    "values",
    "mirror",
    "two-ahead",
    "copycat",
    "beatty",
    "fusion",
    "periodicity",
    "sparse-space",
    "wythoff-table",
    "two-trees",
    "matching",
    "crossing",
    "dead-cells",
    "pairing",
    "mex",
];
const CUT: u32 = 1;
const MEAN: u32 = 1 << 1;
const MISERE_NIM: u32 = 1 << 2;
const NIM_SUM: u32 = 1 << 3;
const PACKING: u32 = 1 << 4;
const REMOTE_HEAP: u32 = 1 << 5;
const VALUES: u32 = 1 << 6;
const MIRROR: u32 = 1 << 7;
const TWO_AHEAD: u32 = 1 << 8;
const COPYCAT: u32 = 1 << 9;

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
    pub(super) lemmas: u32,
}

pub(crate) fn write_number(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

pub(super) fn lemma_bit(name: &str) -> u32 {
    1 << LEMMAS.iter().position(|&known| known == name).expect("`LEMMAS` lists every lemma")
}

impl Draft {
    /// An empty draft with room for a usual step.
    pub fn roomy() -> Draft {
        Draft { bytes: Vec::with_capacity(96), references: Vec::with_capacity(32), lemmas: 0 }
    }

    pub fn clear(&mut self) -> &mut Draft {
        self.bytes.clear();
        self.references.clear();
        self.lemmas = 0;
        self
    }

    pub(super) fn word(&mut self, word: u8, lemmas: u32) -> &mut Draft {
        self.bytes.push(word);
        self.lemmas |= lemmas;
        self
    }

    pub(super) fn number(&mut self, number: usize) -> &mut Draft {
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
        self.lemmas |= other.lemmas;
        self
    }

    pub fn atom(&mut self, atom: &Atom) -> &mut Draft {
        self.word(word::ATOM, 0).bytes.extend(format!("{atom} ").bytes());
        self
    }

    pub fn braces(&mut self, sides: [&[StepId]; 2]) -> &mut Draft {
        self.word(word::BRACES, 0);
        for side in sides {
            side.iter().fold(self.number(side.len()), |draft, &option| draft.form(option));
        }
        self
    }

    /// Opens a step that gives a value. The region and its form follow.
    pub fn value(&mut self) -> &mut Draft {
        self.word(word::VALUE, VALUES)
    }

    /// Opens a step that gives a value by two wins. The region, its form and two chains follow.
    pub fn equals(&mut self) -> &mut Draft {
        self.word(word::EQUALS, VALUES)
    }

    /// Opens the statement that Left wins a sum. Its terms and the argument follow.
    pub fn wins(&mut self, first: bool, terms: usize) -> &mut Draft {
        self.word(if first { word::FIRST } else { word::SECOND }, 0).number(terms)
    }

    /// Opens the proof of the next claim.
    pub fn prove(&mut self) -> &mut Draft {
        self.word(word::PROVE, 0)
    }

    pub fn board_term(&mut self, negated: bool, ruleset: usize, board: &Board, planes: usize) -> &mut Draft {
        self.number(2 * (ruleset + 1) + usize::from(negated));
        self.bytes.extend([board.grid.rows() as u8, board.grid.cols() as u8]);
        for plane in &board.planes[..planes] {
            self.bytes.extend(&plane.to_le_bytes()[..board.grid.area().div_ceil(8) as usize]);
        }
        self
    }

    pub fn general_term(&mut self, negated: bool, ruleset: usize, state: &State) -> &mut Draft {
        self.number(2 * (ruleset + 1) + usize::from(negated)).state(state)
    }

    fn state(&mut self, state: &State) -> &mut Draft {
        self.number(state.len());
        state.iter().for_each(|number| self.bytes.extend(format!("{number} ").bytes()));
        self
    }

    fn witness(&mut self, witness: &[usize]) -> &mut Draft {
        witness.iter().fold(self.number(witness.len()), |draft, &number| draft.number(number))
    }

    /// Opens a step that gives a nim value by a lemma. The term, its form and `by_lemma` follow.
    pub fn nimber(&mut self) -> &mut Draft {
        self.word(word::NIMBER, VALUES)
    }

    pub fn by_lemma(&mut self, lemma: &str, witness: &[usize]) -> &mut Draft {
        self.lemmas |= lemma_bit(lemma);
        self.witness(witness)
    }

    /// The step that gives the next nim values of a heap game.
    pub fn sequence(&mut self, ruleset: usize, mask: usize, values: &[u16]) -> &mut Draft {
        self.word(word::SEQUENCE, lemma_bit("sparse-space")).general_term(false, ruleset, &State::default());
        values.iter().fold(self.number(mask).number(values.len()), |draft, &value| draft.number(value.into()))
    }

    /// The step that says how they repeat.
    pub fn period(&mut self, ruleset: usize, start: usize, length: usize) -> &mut Draft {
        self.by_period().general_term(false, ruleset, &State::default()).number(start).number(length)
    }

    /// The argument for a claim about a period.
    pub fn by_period(&mut self) -> &mut Draft {
        self.word(word::PERIOD, lemma_bit("periodicity"))
    }

    /// Replaces a term of the goal by a form of the same value.
    pub fn swap(&mut self, term: usize, form: StepId) -> &mut Draft {
        self.word(word::SWAP, VALUES).number(term).form(form)
    }

    /// The move that leaves this state of a general term.
    pub fn leave(&mut self, term: usize, state: &State) -> &mut Draft {
        self.word(word::LEAVE, 0).number(term).state(state)
    }

    /// Meets a goal of one general term by the lemma of its game.
    pub fn invariant(&mut self, lemma: &str, witness: &[usize]) -> &mut Draft {
        self.word(word::INVARIANT, lemma_bit(lemma)).witness(witness)
    }

    pub fn form_term(&mut self, negated: bool, form: StepId) -> &mut Draft {
        self.number(negated.into()).form(form)
    }

    pub fn form(&mut self, form: StepId) -> &mut Draft {
        self.cite(form, Use::Form)
    }

    pub fn replies(&mut self, count: usize) -> &mut Draft {
        self.word(word::REPLIES, 0).number(count)
    }

    /// Opens the chain for one move in a claim about all moves.
    pub fn verdict(&mut self, wins: bool) -> &mut Draft {
        self.word(if wins { word::WINS } else { word::LOSES }, 0)
    }

    pub fn play(&mut self, term: usize, index: usize) -> &mut Draft {
        match (term, u8::try_from(index)) {
            (0, Ok(index @ ..word::SHORT_MOVE)) => self.word(word::SHORT_MOVE + index, 0),
            _ => self.word(word::MOVE, 0).number(term).number(index),
        }
    }

    /// Cuts a Nim heap down to the nimber `to`.
    pub fn shrink(&mut self, term: usize, to: StepId) -> &mut Draft {
        self.word(word::SHRINK, 0).number(term).form(to)
    }

    pub fn cut(&mut self, colours: &[u8]) -> &mut Draft {
        self.word(word::CUT, CUT).bytes.push(colours.len() as u8);
        self.bytes.extend(
            colours.chunks(4).map(|four| four.iter().rev().fold(0, |byte, colour| byte << 2 | colour)),
        );
        self
    }

    pub fn remote(&mut self, heap: StepId) -> &mut Draft {
        self.word(word::REMOTE, REMOTE_HEAP).form(heap)
    }

    /// Strikes out of the goal all that the mirror strategy answers.
    pub fn strike(&mut self) -> &mut Draft {
        self.word(word::STRIKE, MIRROR)
    }

    /// Notes that the next reason may cancel or add up values.
    pub fn with_values(&mut self) -> &mut Draft {
        self.lemmas |= VALUES;
        self
    }

    /// Keeps a step in the proof, and before this one, without naming it.
    pub fn needs(&mut self, step: StepId) -> &mut Draft {
        self.cite(step, Use::Silent)
    }

    pub fn reason(&mut self, reason: Reason) -> &mut Draft {
        match reason {
            Reason::Step(step) => self.cite(step, Use::Fact),
            Reason::Leaf(Leaf::Stuck) => self.word(word::STUCK, 0),
            Reason::Leaf(Leaf::Part) => self.word(word::PART, 0),
            Reason::Leaf(Leaf::Values) => self.word(word::VALUES, VALUES),
            Reason::Leaf(Leaf::Mean) => self.word(word::MEAN, MEAN | VALUES),
            Reason::Leaf(Leaf::Copycat) => self.word(word::COPYCAT, COPYCAT),
            Reason::Leaf(Leaf::TwoAhead) => self.word(word::TWO_AHEAD, TWO_AHEAD | VALUES),
            Reason::Leaf(Leaf::NimSum) => self.word(word::NIM, NIM_SUM),
            Reason::Leaf(Leaf::MisereNim) => self.word(word::NIM, MISERE_NIM),
            Reason::Leaf(Leaf::Mirror) => self.word(word::MIRROR, MIRROR),
            Reason::Leaf(Leaf::Packing) => self.word(word::PACKING, PACKING),
        }
    }
}
