//! Reading loopy games: their short names, `pass`, named cycles, `S & T`, and the operations on sides.

use bouton_core::base::Player::{Left, Right};
use bouton_core::base::{Limited, Player};
use bouton_core::value::{Atom, Dyadic};
use bouton_games::graphs::loopy_graph::{Target, refusal};

use super::{Kind, Node, Parsed, Parser};
use crate::loopy::{Named, Side, Sketch};

#[derive(Clone, Debug)]
pub enum Loopy {
    /// The child is braces, which have this name.
    Cycle(String),
    /// The open braces with this name, or with none the nearest: `pass`.
    Back(Option<String>),
    /// A game with the onside of the first child and the offside of the second.
    Sides,
    /// A side of the sum of the children.
    Side(Side),
    Degree,
    Variety,
}

/// The operations, each with its name and its number of arguments.
pub const OPERATIONS: [(Loopy, &str, usize); 6] = [
    (Loopy::Degree, "Degree", 1),
    (Loopy::Side(Side::Off), "Downsum", 2),
    (Loopy::Side(Side::Off), "Offside", 1),
    (Loopy::Side(Side::On), "Onside", 1),
    (Loopy::Side(Side::On), "Upsum", 2),
    (Loopy::Variety, "Variety", 1),
];

/// The names of loopy games and of those operations. A variable may take any of them.
pub fn words<'a>() -> impl Iterator<Item = &'a str> {
    let games = ["downon", "downonth", "dud", "off", "on", "over", "pass", "under", "upon", "uponth"];
    games.into_iter().chain(OPERATIONS.map(|known| known.1))
}

/// The spellings of the sum of all powers of up or down, and of the last power. Only the signs follow a number.
const POWERS: [(&str, &str, Player, bool); 4] = [
    ("^[on]", "upon", Left, true),
    ("v[on]", "downon", Right, true),
    ("^<on>", "uponth", Left, false),
    ("v<on>", "downonth", Right, false),
];

impl<'a> Parser<'a> {
    /// What a word means if it names braces, or an open cycle. The word has been read.
    pub(super) fn cycle(&mut self, start: &str, word: &'a str) -> Parsed<Option<Node>> {
        if word.starts_with(|c: char| c.is_ascii_alphabetic()) && self.glued("{") {
            self.cycles.push(word);
            let braces = self.braces(start, false)?;
            self.cycles.pop();
            return self.node(start, Kind::Loopy(Loopy::Cycle(word.into())), braces).map(Some);
        }
        if self.cycles.contains(&word) && !self.rest.starts_with(['[', '<', '*']) {
            return self.node(start, Kind::Loopy(Loopy::Back(Some(word.into()))), Vec::new()).map(Some);
        }
        Ok(None)
    }

    /// The game that a word stands for, if it is a loopy one. The word has been read.
    pub(super) fn loopy_word(&mut self, start: &str, word: &str) -> Parsed<Option<Node>> {
        let number = Dyadic::ZERO;
        let named = match (word, POWERS.iter().find(|power| power.1 == word)) {
            ("pass", _) => return self.node(start, Kind::Loopy(Loopy::Back(None)), Vec::new()).map(Some),
            ("dud", _) => return self.sketched(start, dud).map(Some),
            ("on", _) => Named::On { ahead: Left },
            ("off", _) => Named::On { ahead: Right },
            ("over", _) => Named::Over { ahead: Left, number },
            ("under", _) => Named::Over { ahead: Right, number },
            (_, Some(&(_, _, ahead, is_sum))) => self.power(start, number, ahead, is_sum)?,
            _ => return Ok(None),
        };
        self.sketched(start, |sketch| named.sketch(sketch)).map(Some)
    }

    /// What is written against a number, if it is loopy: `1over`, `-1/2v[on]*`.
    pub(super) fn loopy_name(&mut self, start: &str, number: Dyadic) -> Parsed<Option<Node>> {
        let rest = self.rest;
        let named = if let Some(&(_, _, ahead, is_sum)) = POWERS.iter().find(|power| self.glued(power.0)) {
            self.power(start, number, ahead, is_sum)?
        } else {
            let ahead = match self.word() {
                "over" => Left,
                "under" => Right,
                _ => {
                    self.rest = rest;
                    return Ok(None);
                }
            };
            self.refuse_large(start, number, 0)?;
            Named::Over { ahead, number }
        };
        self.sketched(start, |sketch| named.sketch(sketch)).map(Some)
    }

    /// A power with the star that follows it.
    fn power(&mut self, start: &str, number: Dyadic, ahead: Player, is_sum: bool) -> Parsed<Named> {
        let mut star = 0;
        if self.glued("*") {
            star = match self.take_while(|c| c.is_ascii_digit()) {
                "" => 1,
                digits => digits.parse().unwrap_or(u32::MAX),
            };
        }
        self.refuse_large(start, number, star)?;
        Ok(if is_sum { Named::Upon { ahead, number, star } } else { Named::Uponth { ahead, number, star } })
    }

    fn refuse_large(&self, start: &str, number: Dyadic, star: u32) -> Parsed<()> {
        match refusal(&Atom { number, ups: 0, star: star.into() }) {
            Some(why) => Err(self.since(start, why)),
            None => Ok(()),
        }
    }

    fn sketched(&self, start: &str, draw: impl FnOnce(&mut Sketch) -> Limited<Target>) -> Parsed {
        let mut sketch = Sketch::default();
        let term = draw(&mut sketch).and_then(|game| sketch.term(&game));
        let term = term.map_err(|limit| self.since(start, limit.to_string()))?;
        self.node(start, Kind::Terms(vec![term]), Vec::new())
    }

    /// A sum, and perhaps `&` and another.
    pub(super) fn sided(&mut self) -> Parsed {
        let start = self.skip_spaces();
        let onside = self.sum()?;
        if !self.eat("&") {
            return Ok(onside);
        }
        let sides = vec![onside, self.sum()?];
        self.node(start, Kind::Loopy(Loopy::Sides), sides)
    }
}

fn dud(sketch: &mut Sketch) -> Limited<Target> {
    let position = sketch.add(Default::default())?;
    let pass = Target::Listed(position);
    sketch.set(position, [vec![pass.clone()], vec![pass.clone()]]);
    Ok(pass)
}
