//! What the members of a family have in turn, and how that repeats.

use std::fmt;

use bouton_core::base::{Outcome, Player};
use bouton_games::heaps::octal::Period;

/// A conjecture needs so many whole periods, and so many members.
const LEAST_PERIODS: usize = 3;
const LEAST_MEMBERS: usize = 4;

/// Who wins when Left starts, and when Right does; none for a draw.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Winners(pub [Option<Player>; 2]);

impl Winners {
    pub fn outcome(self) -> Option<Outcome> {
        Some(Outcome::of(self.0[0]?, self.0[1]?))
    }
}

impl From<Outcome> for Winners {
    fn from(outcome: Outcome) -> Winners {
        let left_first = Player::Right.swapped_if(matches!(outcome, Outcome::Left | Outcome::Next));
        let right_first = Player::Left.swapped_if(matches!(outcome, Outcome::Right | Outcome::Next));
        Winners([Some(left_first), Some(right_first)])
    }
}

/// The letter of the outcome; `D` if both plays are drawn, and such as `L/D` if one is.
impl fmt::Display for Winners {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [left, right] = self.0.map(|winner| winner.map_or("D", |player| &player.name()[..1]));
        match self.outcome() {
            Some(outcome) => outcome.fmt(f),
            None if left == right => f.pad(left),
            None => f.pad(&format!("{left}/{right}")),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Run<T> {
    pub from: u64,
    /// If a period is proved, they end with its first round.
    pub items: Vec<T>,
    pub period: Option<Period>,
}

impl<T: PartialEq> Run<T> {
    /// Items whose last `length` are known to come again for ever, with the least period and its least start.
    pub fn repeating(from: u64, mut items: Vec<T>, length: usize) -> Run<T> {
        let cycle = &items[items.len() - length..];
        let divides =
            |&least: &usize| length.is_multiple_of(least) && cycle[least..] == cycle[..length - least];
        let length = (1..length).find(divides).unwrap_or(length);
        let start = least_start(&items, length);
        items.truncate(start + length);
        Run { from, items, period: Some(Period { start: from as usize + start, length, proved: true }) }
    }

    /// Items of which no more is known, with the period that the last half of them suggests.
    pub fn observed(from: u64, items: Vec<T>) -> Run<T> {
        let mut periods =
            (1..=items.len() / LEAST_PERIODS).map(|length| (least_start(&items, length), length));
        let is_evident = |&(start, length): &(usize, usize)| {
            items.len() - start >= (LEAST_PERIODS * length).max(LEAST_MEMBERS).max(start)
        };
        let period = periods.find(is_evident).and_then(|(start, length)| {
            Some(Period { start: usize::try_from(from).ok()?.checked_add(start)?, length, proved: false })
        });
        Run { from, items, period }
    }

    /// What a member has, if it is listed or follows from a proved period.
    pub fn at(&self, member: u64) -> Option<&T> {
        let member = match self.period {
            Some(period) if period.proved && member >= period.start() => {
                period.start() + (member - period.start()) % period.length()
            }
            _ => member,
        };
        self.items.get(usize::try_from(member.checked_sub(self.from)?).ok()?)
    }
}

fn least_start<T: PartialEq>(items: &[T], length: usize) -> usize {
    (0..items.len() - length)
        .rfind(|&place| items[place] != items[place + length])
        .map_or(0, |place| place + 1)
}

impl Run<Option<Winners>> {
    /// The letters, with those of a proved period in brackets and `?` for what is not known.
    pub fn word(&self) -> String {
        let letter = |winners: &Option<Winners>| winners.map_or("?".into(), |winners| winners.to_string());
        let letters = |items: &[Option<Winners>]| items.iter().map(letter).collect::<String>();
        match self.period.filter(|period| period.proved) {
            Some(period) => {
                let (first, cycle) = self.items.split_at(self.items.len() - period.length);
                format!("{}({})", letters(first), letters(cycle))
            }
            None => letters(&self.items),
        }
    }

    /// As the head of a proof claims it.
    pub fn claim(&self) -> String {
        format!("outcomes {} from {}", self.word(), self.from)
    }
}
