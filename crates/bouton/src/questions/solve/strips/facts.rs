//! What is known of the boards of a strip: the boards that were solved, and all that follows from them by cuts.

use std::collections::BTreeSet;

use bouton_core::base::{Budget, Error, Outcome, Player, ProofFormat};
use bouton_core::proof::{word, write_number};
use bouton_games::boards::strip::Strip;

use crate::position::Move;
use crate::proof::{Proof, joined};

/// A short board, or a sum of them, that was solved for one starter.
pub struct Part {
    pub length: u64,
    pub starter: Player,
    pub winner: Player,
    pub played: Option<Move>,
    /// Not yet checked, and empty if no proof is written.
    pub proof: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Reason {
    Part(usize),
    /// The runner wins the board that is so much shorter, and she wins this length moving second.
    Cut(u64),
}

pub struct Facts {
    pub strip: Strip,
    parts: Vec<Part>,
    /// For each starter and length, as far as they have been followed.
    known: [Vec<Option<Reason>>; 2],
}

/// The steps of a proof, and the parts that they need.
#[derive(Default)]
pub struct Steps {
    bytes: Vec<u8>,
    parts: BTreeSet<usize>,
    written: BTreeSet<(usize, u64)>,
}

impl Facts {
    pub fn new(strip: &Strip) -> Facts {
        Facts { strip: strip.clone(), parts: Vec::new(), known: Default::default() }
    }

    pub fn add(&mut self, part: Part) {
        self.parts.push(part);
        // Past this length the facts repeat with the stride, as no board needs so many other blocks.
        let longest = self.parts.iter().map(|part| part.length).max().unwrap_or(0);
        let horizon = (self.stride().unwrap_or(0) + 2) * longest;
        self.known = Default::default();
        for length in 0..=horizon {
            for starter in Player::BOTH {
                let reason = self.reason(starter, length);
                self.known[starter as usize].push(reason);
            }
        }
    }

    /// The lengths that the runner was shown to win moving second.
    fn blocks(&self) -> impl Iterator<Item = u64> {
        let runner = self.strip.runner();
        self.parts
            .iter()
            .filter(move |part| part.winner == runner && part.starter != runner)
            .map(|part| part.length)
    }

    /// The least of those. Each win of hers comes again so much later.
    pub fn stride(&self) -> Option<u64> {
        self.blocks().min()
    }

    /// The last length that has been followed.
    pub fn horizon(&self) -> u64 {
        self.known[0].len().saturating_sub(1) as u64
    }

    fn reason(&self, starter: Player, length: u64) -> Option<Reason> {
        let solved = self.parts.iter().position(|part| part.starter == starter && part.length == length);
        let follows = |&block: &u64| {
            block < length && self.winner(starter, length - block) == Some(self.strip.runner())
        };
        solved.map(Reason::Part).or_else(|| self.blocks().find(follows).map(Reason::Cut))
    }

    /// A length within the horizon that differs from this one by strides.
    fn base(&self, length: u64) -> u64 {
        match self.stride() {
            Some(stride) if length > self.horizon() => {
                length - (length - self.horizon()).next_multiple_of(stride)
            }
            _ => length,
        }
    }

    /// The part from which a fact comes. Its board lies at the top left.
    pub fn source(&self, starter: Player, length: u64) -> Option<&Part> {
        let mut length = self.base(length);
        loop {
            match (*self.known[starter as usize].get(usize::try_from(length).ok()?)?)? {
                Reason::Part(place) => return Some(&self.parts[place]),
                Reason::Cut(block) => length -= block,
            }
        }
    }

    pub fn winner(&self, starter: Player, length: u64) -> Option<Player> {
        let place = usize::try_from(self.base(length)).ok()?;
        Some(match (*self.known[starter as usize].get(place)?)? {
            Reason::Part(place) => self.parts[place].winner,
            Reason::Cut(_) => self.strip.runner(),
        })
    }

    pub fn outcome(&self, length: u64) -> Option<Outcome> {
        Some(Outcome::of(self.winner(Player::Left, length)?, self.winner(Player::Right, length)?))
    }

    /// Writes the steps for a fact that is known. A long board is reached by doubling the stride.
    pub fn derive(&self, steps: &mut Steps, starter: Player, length: u64) {
        if let Some(stride) = self.stride().filter(|_| length > self.horizon()) {
            let second = self.strip.runner().opponent();
            let mut reached = self.base(length);
            while reached > stride && self.winner(starter, reached - stride) == Some(self.strip.runner()) {
                reached -= stride;
            }
            self.derive(steps, starter, reached);
            self.derive(steps, second, stride);
            let mut block = stride;
            while reached < length {
                if (length - reached) / block % 2 == 1 {
                    steps.cut(starter, reached, block);
                    reached += block;
                } else {
                    steps.cut(second, block, block);
                    block *= 2;
                }
            }
            return;
        }
        if steps.written.contains(&(starter as usize, length)) {
            return;
        }
        match self.known[starter as usize][length as usize].expect("the fact is known") {
            Reason::Part(place) => drop(steps.parts.insert(place)),
            Reason::Cut(block) => {
                self.derive(steps, starter, length - block);
                self.derive(steps, self.strip.runner().opponent(), block);
                steps.cut(starter, length - block, block);
            }
        }
    }

    /// Has the proof of some claims checked, with its parts. `length` is a number, or `N`.
    pub fn check(
        &self,
        length: &str,
        claims: &[String],
        steps: Steps,
        format: ProofFormat,
        budget: &Budget,
    ) -> Result<Proof, Error> {
        let rules = self.strip.rules();
        let mut head = format!(
            "\0bouton-proof 1\nposition {} {}\nplay normal\n",
            rules.label(),
            self.strip.size(length)
        );
        head.extend(claims.iter().map(|claim| format!("claim {claim}\n")));
        head.extend(rules.definition().lines().take(2).map(|line| format!("{line}\n")));
        let top = [head.as_bytes(), b"family strips\nsteps\n", &steps.bytes, &[word::END]].concat();
        let parts = steps.parts.iter().map(|&place| &self.parts[place].proof[..]);
        Proof::check(joined(parts.chain([&top[..]])), &[], format, budget)
    }
}

impl Steps {
    fn cut(&mut self, starter: Player, first: u64, second: u64) {
        if self.written.insert((starter as usize, first + second)) {
            self.bytes.extend([word::CUT, if starter == Player::Left { word::LEFT } else { word::RIGHT }]);
            write_number(&mut self.bytes, first as usize);
            write_number(&mut self.bytes, second as usize);
        }
    }

    /// Proves the next claim. The stride is 0 unless the claim repeats.
    pub fn prove(&mut self, stride: u64) {
        self.bytes.push(word::PROVE);
        write_number(&mut self.bytes, stride as usize);
    }
}
