//! The moves of a game written in Python, as far as they have been listed, by the numbers of its positions.

use std::fmt::Write;

use foldhash::HashSet;

/// The number that stands for no position. It has no moves.
pub const NOTHING: u32 = 0;

/// About what Python keeps for each position.
const BYTES_A_POSITION: usize = 600;

const UNFINISHED: u32 = u32::MAX;
const UNPLACED: u32 = u32::MAX;

/// The options of one position: one side, or Left's and then Right's.
#[derive(Default)]
pub struct Moves {
    /// Each number doubled, plus one if it ends its option.
    words: Vec<u32>,
    sides: Vec<usize>,
}

impl Moves {
    #[inline]
    pub fn push(&mut self, parts: &[u32]) {
        let (last, others) = match *parts {
            [first, NOTHING] => (first, &[][..]),
            [ref others @ .., last] => (last, others),
            [] => (NOTHING, parts),
        };
        others.iter().for_each(|part| self.words.push(2 * part));
        self.words.push(2 * last + 1);
    }

    pub fn end_side(&mut self) {
        self.sides.push(self.words.len());
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }
}

pub struct Table {
    moves: Vec<Moves>,
    /// A position is finished once all that play reaches from it is listed. Then it has a Grundy value, which means
    /// nothing if it is partizan.
    grundy: Vec<u32>,
    listed: usize,
    bytes: usize,
}

impl Default for Table {
    fn default() -> Table {
        Table { moves: vec![Moves::default()], grundy: vec![0], listed: 0, bytes: 0 }
    }
}

impl Table {
    /// The positions that are listed, and the bytes that all take.
    pub fn size(&self) -> (usize, usize) {
        (self.listed, self.bytes + self.moves.len() * BYTES_A_POSITION)
    }

    pub fn grundy(&self, number: u32) -> Option<u32> {
        self.grundy.get(number as usize).copied().filter(|&value| value != UNFINISHED)
    }

    pub fn is_listed(&self, number: u32) -> bool {
        self.moves.get(number as usize).is_some_and(|moves| !moves.sides.is_empty())
    }

    /// Keeps the moves, unless another call has listed them meanwhile, and says how many positions are listed.
    pub fn list(&mut self, number: u32, mut moves: Moves) -> usize {
        if !self.is_listed(number) {
            let end = moves.words.iter().fold(number, |most, word| most.max(word / 2)) as usize + 1;
            self.moves.resize_with(end.max(self.moves.len()), Moves::default);
            self.grundy.resize(self.moves.len(), UNFINISHED);
            moves.words.shrink_to_fit();
            (self.listed, self.bytes) = (self.listed + 1, self.bytes + moves.bytes());
            self.moves[number as usize] = moves;
        }
        self.listed
    }

    /// The next unfinished position among the options of a listed one. If there is none, this one is finished.
    pub fn advance(&mut self, number: u32, cursor: &mut usize) -> Option<u32> {
        let words = &self.moves[number as usize].words;
        let value = |word: u32| self.grundy[word as usize / 2];
        if let Some(ahead) = words[*cursor..].iter().position(|&word| value(word) == UNFINISHED) {
            *cursor += ahead;
            return Some(words[*cursor] / 2);
        }
        let mut given = vec![false; words.len()];
        let mut sum = 0;
        for &word in words {
            sum ^= value(word);
            if word % 2 == 1 {
                given.get_mut(std::mem::take(&mut sum) as usize).into_iter().for_each(|given| *given = true);
            }
        }
        self.grundy[number as usize] = given.iter().take_while(|&&given| given).count() as u32;
        None
    }

    /// The positions that play reaches from finished ones, each after its options, and those in the notation of a
    /// game graph.
    pub fn graph(&self, roots: &[u32], repeats: bool) -> (Vec<u32>, Vec<String>) {
        let mut order = Vec::new();
        let mut places = vec![UNPLACED; self.moves.len()];
        places[NOTHING as usize] = 0;
        let mut texts = Vec::new();
        for &root in roots {
            let mut line = Vec::from_iter((places[root as usize] == UNPLACED).then_some((root, 0)));
            while let Some((number, cursor)) = line.last_mut() {
                let moves = &self.moves[*number as usize];
                if let Some(ahead) =
                    moves.words[*cursor..].iter().position(|it| places[*it as usize / 2] == UNPLACED)
                {
                    *cursor += ahead;
                    let next = moves.words[*cursor] / 2;
                    line.push((next, 0));
                } else {
                    texts.push(spell(moves, &places, repeats));
                    order.push(*number);
                    places[*number as usize] = order.len() as u32;
                    line.pop();
                }
            }
        }
        (order, texts)
    }
}

/// Without `repeats` each sum is written once, where it was first yielded.
fn spell(moves: &Moves, places: &[u32], repeats: bool) -> String {
    let mut parts: Vec<u32> = moves.words.iter().map(|word| places[*word as usize / 2]).collect();
    let mut text = String::new();
    let mut rest = &mut parts[..];
    let mut start = 0;
    for (side, &end) in moves.sides.iter().enumerate() {
        let mut seen = HashSet::with_capacity_and_hasher((end - start) / 2, Default::default());
        text += ["", "|"][side];
        let opening = text.len();
        for words in moves.words[start..end].split_inclusive(|word| word % 2 == 1) {
            let option;
            (option, rest) = rest.split_at_mut(words.len());
            option.sort_unstable();
            if repeats || seen.insert(&*option) {
                for (index, part) in option.iter().enumerate() {
                    text += if index > 0 { "+" } else { ["", ","][usize::from(text.len() > opening)] };
                    let _ = write!(text, "{part}");
                }
            }
        }
        start = end;
    }
    text
}
