//! The moves of a game written in Python, as far as they have been listed, by the numbers of its positions.

use std::fmt::Write;

use bouton::Player;
use foldhash::HashSet;

/// The number that stands for no position. It has no moves.
pub const NOTHING: u32 = 0;

/// The options that end the game with a result for the player who makes the move.
pub const WIN: u32 = 1;
pub const DRAW: u32 = 2;
pub const LOSS: u32 = 3;

/// The option that stands, in a graph, for those that are left out.
pub const OTHERS: u32 = 4;

/// What a game graph writes for each of those four.
const MARKS: [&str; 4] = ["win", "draw", "loss", "?"];

/// About what Python keeps for each position.
const BYTES_A_POSITION: usize = 600;

const UNFINISHED: u32 = u32::MAX;
const UNPLACED: u32 = u32::MAX;
const ON_LINE: u32 = u32::MAX - 1;

pub fn is_marked(number: u32) -> bool {
    (WIN..=OTHERS).contains(&number)
}

/// One player's options in one position: each number doubled, plus one if it ends its option.
#[derive(Default)]
pub struct Side(Vec<u32>);

impl Side {
    pub fn of(options: &[u32]) -> Side {
        Side(options.iter().map(|option| 2 * option + 1).collect())
    }

    #[inline]
    pub fn push(&mut self, parts: &[u32]) {
        let (last, others) = match *parts {
            [first, NOTHING] => (first, &[][..]),
            [ref others @ .., last] => (last, others),
            [] => (NOTHING, parts),
        };
        others.iter().for_each(|part| self.0.push(2 * part));
        self.0.push(2 * last + 1);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// The options, unless one is a sum.
    pub fn lone_options(&self) -> Option<Vec<u32>> {
        self.0.iter().map(|word| (word % 2 == 1).then_some(word / 2)).collect()
    }
}

/// The options of one position. An impartial one has only Left's.
#[derive(Default)]
struct Moves {
    sides: [Option<Side>; 2],
    is_partizan: bool,
}

impl Moves {
    fn place(&self, player: Player) -> usize {
        if self.is_partizan { player as usize } else { 0 }
    }

    fn words(&self) -> [&[u32]; 2] {
        self.sides.each_ref().map(|side| side.as_ref().map_or(&[][..], |side| &side.0))
    }

    /// The first number from the cursor on that is wanted, counting through both sides. The cursor moves there.
    fn find(&self, cursor: &mut usize, is_wanted: impl Fn(usize) -> bool) -> Option<u32> {
        let mut start = 0;
        for words in self.words() {
            let rest = words.get(*cursor - start..).unwrap_or_default();
            if let Some(ahead) = rest.iter().position(|&word| is_wanted(word as usize / 2)) {
                *cursor += ahead;
                return Some(rest[ahead] / 2);
            }
            *cursor += rest.len();
            start += words.len();
        }
        None
    }
}

/// Positions, each after its options, and those in the notation of a game graph.
pub type Graph = (Vec<u32>, Vec<String>);

/// Positions of which each is an option of the one before, and the first of the last.
pub struct Cycle(pub Vec<u32>);

impl Cycle {
    /// The cycle that closes when a line of play comes to `number` again.
    pub fn of(line: impl Iterator<Item = u32>, number: u32) -> Cycle {
        Cycle(line.skip_while(|&step| step != number).collect())
    }
}

pub struct Table {
    moves: Vec<Moves>,
    /// A position is finished once all that play reaches from it is listed, and none of that has a goal. Then it has a
    /// Grundy value, which means nothing if it is partizan.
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

    /// A player's options, if they are listed.
    pub fn side(&self, number: u32, player: Player) -> Option<&Side> {
        let moves = self.moves.get(number as usize)?;
        moves.sides[moves.place(player)].as_ref()
    }

    /// For a position with a side that is listed.
    pub fn is_partizan(&self, number: u32) -> bool {
        self.moves[number as usize].is_partizan
    }

    /// For a listed position, how many options it has, counting each part of a sum.
    pub fn count_options(&self, number: u32) -> usize {
        self.moves[number as usize].words().iter().map(|words| words.len()).sum()
    }

    /// Keeps a player's options, unless another call has listed them meanwhile, and says how many positions are listed.
    pub fn list(&mut self, number: u32, player: Player, is_partizan: bool, mut side: Side) -> usize {
        if self.side(number, player).is_none() {
            let end = side.0.iter().fold(number, |most, word| most.max(word / 2)) as usize + 1;
            self.moves.resize_with(end.max(self.moves.len()), Moves::default);
            self.grundy.resize(self.moves.len(), UNFINISHED);
            side.0.shrink_to_fit();
            self.bytes += side.bytes();
            let moves = &mut self.moves[number as usize];
            self.listed += usize::from(moves.sides.iter().all(Option::is_none));
            moves.is_partizan = is_partizan;
            moves.sides[moves.place(player)] = Some(side);
        }
        self.listed
    }

    /// The next unfinished position among the options of a listed one. If there is none, this one is finished.
    pub fn advance(&mut self, number: u32, cursor: &mut usize) -> Option<u32> {
        let moves = &self.moves[number as usize];
        if let Some(next) = moves.find(cursor, |option| self.grundy[option] == UNFINISHED) {
            return Some(next);
        }
        let [words, _] = moves.words();
        let mut given = vec![false; words.len()];
        let mut sum = 0;
        for &word in words {
            sum ^= self.grundy[word as usize / 2];
            if word % 2 == 1 {
                given.get_mut(std::mem::take(&mut sum) as usize).into_iter().for_each(|given| *given = true);
            }
        }
        self.grundy[number as usize] = given.iter().take_while(|&&given| given).count() as u32;
        None
    }

    /// The graph of all that play reaches from these positions, which must be listed.
    pub fn graph(&self, roots: &[u32], repeats: bool) -> Result<Graph, Cycle> {
        let mut order = Vec::new();
        let mut places = vec![UNPLACED; self.moves.len()];
        places[NOTHING as usize] = 0;
        let mut texts = Vec::new();
        for &root in roots {
            let mut line = Vec::from_iter((places[root as usize] == UNPLACED).then_some((root, 0)));
            while let Some((number, cursor)) = line.last_mut() {
                let number = *number;
                let moves = &self.moves[number as usize];
                places[number as usize] = ON_LINE;
                match moves.find(cursor, |option| places[option] >= ON_LINE) {
                    Some(next) if places[next as usize] == ON_LINE => {
                        return Err(Cycle::of(line.iter().map(|step| step.0), next));
                    }
                    Some(next) => line.push((next, 0)),
                    None => {
                        let mark = is_marked(number).then(|| MARKS[(number - WIN) as usize].into());
                        texts.push(mark.unwrap_or_else(|| spell(moves, &places, repeats)));
                        order.push(number);
                        places[number as usize] = order.len() as u32;
                        line.pop();
                    }
                }
            }
        }
        Ok((order, texts))
    }
}

/// Without `repeats` each sum is written once, where it was first yielded.
fn spell(moves: &Moves, places: &[u32], repeats: bool) -> String {
    let mut text = String::new();
    for (side, Side(words)) in moves.sides.iter().flatten().enumerate() {
        let mut parts: Vec<u32> = words.iter().map(|word| places[*word as usize / 2]).collect();
        let mut rest = &mut parts[..];
        let mut seen = HashSet::with_capacity_and_hasher(words.len() / 2, Default::default());
        text += ["", "|"][side];
        let opening = text.len();
        for words in words.split_inclusive(|word| word % 2 == 1) {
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
    }
    text
}
