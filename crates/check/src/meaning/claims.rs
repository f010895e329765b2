//! What a proof can claim. A report prints these, and never the words that they were read from.

use std::fmt;

use super::player::Player;

#[derive(Clone, PartialEq, Debug)]
pub enum Claim {
    /// The winner forces a win in finitely many moves.
    Wins { starter: Player, winner: Player },
    /// Neither player can force a win.
    Draw { starter: Player },
    /// The starter's winning moves are exactly these, in the order of the moves.
    WinningMoves { starter: Player, names: Vec<String> },
    /// The holder forces a win or a draw in finitely many moves.
    Holds { starter: Player, holder: Player },
    /// The starter's moves that do not lose are exactly these, in the order of the moves.
    HoldingMoves { starter: Player, names: Vec<String> },
    /// The position, or the sum that `of` gives, equals this form.
    Value { form: String, of: Option<String> },
    /// The nim values under the rule of the position have this least start and least period.
    Period(Period),
    /// What an impartial game is worth under misère play.
    Misere(MisereClaim),
    /// The outcome of each member of a family: each length of a strip, or each heap under a partizan rule.
    Outcomes(Outcomes),
    /// From the start on, a heap under the rule of the position gains this form in value with each period.
    Repeats { period: Period, saltus: String },
    /// A connection game has this many routes that share no empty cell, and no more.
    Routes(usize),
    /// The list is a stopper, and has this side of the position, or of the sum that `of` gives.
    Side { side: Side, list: String, of: Option<String> },
    /// This side of the position stands in this relation to the same side of a sum.
    Compared { side: Side, relation: Relation, with: String },
    /// The position is impartial, and has this value.
    Smith(Smith),
    /// Who wins from a position of an arena, or nobody.
    At { starter: Player, position: String, winner: Option<Player> },
    /// The player's strategy for the claims before this one needs no more states.
    Memory { player: Player, states: usize },
    /// Left wins so many of the vertices of a parity game.
    Vertices { won: usize, all: usize },
    /// The controller of a synthesis game has a winning strategy, or else the environment has. No proof's head can
    /// claim it.
    Realizable(bool),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Period {
    pub start: usize,
    pub length: usize,
}

#[derive(Clone, PartialEq, Debug)]
pub enum MisereClaim {
    /// The sums of these components fall into so many classes, of which the starter loses so many.
    Quotient {
        extent: Extent,
        order: usize,
        p_portion: usize,
    },
    /// The classes of the heaps, among all sums of heaps, have this least start and least period.
    Period(Period),
    /// This is the canonical form of the position.
    Form(String),
    Genus(String),
    /// Whether the position and the other sum have the same outcome beside every impartial game.
    Equality {
        is_equal: bool,
        other: String,
    },
}

/// The components of a quotient.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Extent {
    AllHeaps,
    HeapsTo(usize),
    /// All that play from the position reaches.
    Position,
}

impl fmt::Display for MisereClaim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            MisereClaim::Quotient { extent, order, p_portion } => {
                let extent = match extent {
                    Extent::AllHeaps => "all heaps".into(),
                    Extent::HeapsTo(last) => format!("heaps to {last}"),
                    Extent::Position => "the position".into(),
                };
                write!(f, "quotient of {extent} has order {order} and P-portion {p_portion}")
            }
            MisereClaim::Period(Period { start, length }) => {
                write!(f, "quotient has period {length} from {start}")
            }
            MisereClaim::Form(form) => write!(f, "canonical form {form}"),
            MisereClaim::Genus(genus) => write!(f, "genus {genus}"),
            MisereClaim::Equality { is_equal: true, other } => write!(f, "equal to {other}"),
            MisereClaim::Equality { is_equal: false, other } => write!(f, "not equal to {other}"),
        }
    }
}

/// Who wins when Left starts, and when Right does.
pub type Winners = [Player; 2];

/// Each outcome under its letter. `?` says nothing.
pub const LETTERS: [(char, Option<Winners>); 5] = [
    ('L', Some([Player::Left, Player::Left])),
    ('R', Some([Player::Right, Player::Right])),
    ('N', Some([Player::Left, Player::Right])),
    ('P', Some([Player::Right, Player::Left])),
    ('?', None),
];

/// The outcomes of the members `from`, `from` + 1, ...: first some that come once, and then a cycle, if there is one.
#[derive(Clone, PartialEq, Debug)]
pub struct Outcomes {
    pub from: usize,
    pub first: Vec<Option<Winners>>,
    pub cycle: Vec<Option<Winners>>,
}

impl Outcomes {
    /// What is said of the member `from + place`.
    pub fn at(&self, place: usize) -> Option<Winners> {
        match place.checked_sub(self.first.len()) {
            None => self.first[place],
            Some(past) => self.cycle[past.checked_rem(self.cycle.len())?],
        }
    }
}

/// A loopy game in which endless play is won by Left, or by Right.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Side {
    On,
    Off,
}

impl Side {
    fn name(self) -> &'static str {
        if self == Side::On { "onside" } else { "offside" }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Relation {
    Less,
    Equal,
    Greater,
    Confused,
}

impl Relation {
    pub const ALL: [Relation; 4] = [Relation::Less, Relation::Equal, Relation::Greater, Relation::Confused];

    pub fn symbol(self) -> &'static str {
        ["<", "=", ">", "||"][self as usize]
    }
}

/// How an impartial game fares beside a Nim heap.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Smith {
    /// The starter loses beside this heap, and wins beside any other.
    Finite(usize),
    /// The starter wins beside these heaps, which rise, and beside any other the game is drawn.
    Infinite(Vec<usize>),
}

impl fmt::Display for Smith {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Smith::Finite(heap) => write!(f, "{heap}"),
            Smith::Infinite(heaps) => {
                write!(f, "inf({})", heaps.iter().map(usize::to_string).collect::<Vec<_>>().join(","))
            }
        }
    }
}

fn letters(outcomes: &[Option<Winners>]) -> String {
    let letter = |outcome| LETTERS.iter().find(|(_, known)| known == outcome).map(|&(letter, _)| letter);
    outcomes.iter().filter_map(letter).collect()
}

fn listed(names: &[String]) -> String {
    if names.is_empty() { "none".into() } else { names.join(" ") }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Claim::Wins { starter, winner } => write!(f, "{} starts, {} wins", starter.name(), winner.name()),
            Claim::Draw { starter } => write!(f, "{} starts, draw", starter.name()),
            Claim::WinningMoves { starter, names } => {
                write!(f, "{} starts, winning moves {}", starter.name(), listed(names))
            }
            Claim::Holds { starter, holder } => {
                write!(f, "{} starts, {} wins or draws", starter.name(), holder.name())
            }
            Claim::HoldingMoves { starter, names } => {
                write!(f, "{} starts, winning or drawing moves {}", starter.name(), listed(names))
            }
            Claim::Value { form, of: None } => write!(f, "value {form}"),
            Claim::Value { form, of: Some(sum) } => write!(f, "value {form} of {sum}"),
            Claim::Period(Period { start, length }) => write!(f, "period {length} from {start}"),
            Claim::Misere(claim) => claim.fmt(f),
            Claim::Outcomes(Outcomes { from, first, cycle }) if cycle.is_empty() => {
                write!(f, "outcomes {} from {from}", letters(first))
            }
            Claim::Outcomes(Outcomes { from, first, cycle }) => {
                write!(f, "outcomes {}({}) from {from}", letters(first), letters(cycle))
            }
            Claim::Repeats { period: Period { start, length }, saltus } => {
                write!(f, "values period {length} from {start} saltus {saltus}")
            }
            Claim::Routes(count) => write!(f, "routes {count}"),
            Claim::Side { side, list, of: None } => write!(f, "{} {list}", side.name()),
            Claim::Side { side, list, of: Some(sum) } => write!(f, "{} {list} of {sum}", side.name()),
            Claim::Compared { side, relation, with } => {
                write!(f, "{} {} {with}", side.name(), relation.symbol())
            }
            Claim::Smith(value) => write!(f, "smith {value}"),
            Claim::At { starter, position, winner: Some(winner) } => {
                write!(f, "{} starts at {position}, {} wins", starter.name(), winner.name())
            }
            Claim::At { starter, position, winner: None } => {
                write!(f, "{} starts at {position}, draw", starter.name())
            }
            Claim::Memory { player, states } => write!(f, "{} uses memory at most {states}", player.name()),
            Claim::Vertices { won, all } => write!(f, "left wins {won} of {all} vertices"),
            Claim::Realizable(true) => f.write_str("realizable: the controller wins"),
            Claim::Realizable(false) => f.write_str("unrealizable: the environment wins"),
        }
    }
}
