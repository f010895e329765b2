//! Drafting the steps about connections in a point game.

use super::draft::lemma_bit;
use super::{Draft, Reason, StepId};

/// The bytes of the keywords.
mod word {
    pub const SECURES: u8 = 75;
    pub const THREATENS: u8 = 76;
    pub const JOINS: u8 = 77;
    pub const TAKE: u8 = 78;
    pub const DEAD: u8 = 79;
    pub const PAIR: u8 = 80;
    pub const YIELD: u8 = 81;
    pub const TURN: u8 = 82;
    pub const TRANSPOSE: u8 = 83;
    pub const CHAIN: u8 = 84;
    pub const BARRIER: u8 = 85;
    pub const PAIRING: u8 = 86;
    pub const EITHER: u8 = 87;
    pub const KEY: u8 = 88;
    pub const ROUTES: u8 = 89;
}

impl Draft {
    /// Opens a connection between the sides. Its board and its reasons follow.
    pub fn across(&mut self, first: bool) -> &mut Draft {
        self.word(if first { word::THREATENS } else { word::SECURES }, 0)
    }

    /// Opens a connection between two places. Its board, the places and its reasons follow.
    pub fn joins(&mut self) -> &mut Draft {
        self.word(word::JOINS, 0)
    }

    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = usize>) -> &mut Draft {
        numbers.into_iter().fold(self, Draft::number)
    }

    pub fn take(&mut self, cell: usize) -> &mut Draft {
        self.word(word::TAKE, 0).number(cell)
    }

    pub fn dead(&mut self, cell: usize) -> &mut Draft {
        self.word(word::DEAD, lemma_bit("dead-cells")).number(cell)
    }

    /// Two cells follow, which the winner has captured, or else the opponent.
    pub fn captured(&mut self, by_winner: bool) -> &mut Draft {
        self.word(if by_winner { word::PAIR } else { word::YIELD }, lemma_bit("dead-cells"))
    }

    pub fn turn(&mut self) -> &mut Draft {
        self.word(word::TURN, 0)
    }

    pub fn transpose(&mut self) -> &mut Draft {
        self.word(word::TRANSPOSE, lemma_bit("crossing"))
    }

    pub fn barrier(&mut self) -> &mut Draft {
        self.word(word::BARRIER, 0)
    }

    pub fn pairing(&mut self) -> &mut Draft {
        self.word(word::PAIRING, lemma_bit("pairing"))
    }

    /// Connections in series: the end of a step, or with a key a branch of `either`.
    pub fn chain(&mut self, of_right: bool, key: Option<usize>, spans: &[StepId]) -> &mut Draft {
        self.word(
            if key.is_some() { word::KEY } else { word::CHAIN },
            if of_right { lemma_bit("crossing") } else { 0 },
        );
        spans
            .iter()
            .fold(self.numbers(key).number(spans.len()), |draft, &span| draft.reason(Reason::Step(span)))
    }

    /// So many branches follow, and then the reversals.
    pub fn either(&mut self, branches: usize) -> &mut Draft {
        self.word(word::EITHER, 0).number(branches)
    }

    /// So many reversals follow.
    pub fn reversals(&mut self, count: usize) -> &mut Draft {
        self.lemmas |= if count > 0 { lemma_bit("dead-cells") } else { 0 };
        self.number(count)
    }

    /// Opens the proof of a count of routes. So many boards follow, and one for the cut.
    pub fn routes(&mut self, count: usize) -> &mut Draft {
        self.word(word::ROUTES, 0).number(count)
    }
}
