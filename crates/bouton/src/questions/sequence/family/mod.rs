//! The question "who wins, for each N?", from a position with an `N` in it to a table and perhaps a theorem.

mod export;
mod members;
mod plot;
mod run;
mod strip;
mod subtraction;
mod template;

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use bouton_core::base::{BadInput, Error, Outcome, Player, Settings};
use bouton_games::heaps::octal::Period;

use crate::proof::Proof;
use crate::questions::solve::strips::TIME_FOR_EACH;
use run::{Run, Winners};
use template::{Reader, Template};

/// The most members that a table lists.
const MOST_LISTED: u64 = 1_000_000;

/// The table of a theorem goes so far, unless the question says.
const USUAL_END: u64 = 100;

/// Asks who wins each member of a family: a position with `N` for a number, or a partizan subtraction game.
///
/// Empty Domineering boards of one breadth and partizan subtraction games get a theorem for every N. In any other
/// family the members are solved one by one, and a period is only a conjecture.
///
/// ```
/// use bouton::{FindFamily, Outcome, Settings};
///
/// let family = FindFamily::new("domineering 3xN").run(&Settings::new())?;
/// let period = family.period().unwrap();
/// assert_eq!((period.start(), period.length(), period.is_proved()), (4, 1, true));
/// assert_eq!(family.outcome(1_000_001), Some(Outcome::Right));
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone)]
pub struct FindFamily<'a> {
    text: &'a str,
    read: Reader<'a>,
    from: Option<u64>,
    to: Option<u64>,
    values: bool,
    misere: bool,
    each: Duration,
}

/// The answer to [`FindFamily`].
#[derive(Clone, Debug)]
pub struct Family {
    name: String,
    /// What the table calls the number: `N`, or `heap`.
    index: &'static str,
    misere: bool,
    /// The members that the table lists.
    from: u64,
    to: u64,
    outcomes: Run<Option<Winners>>,
    values: Option<Values>,
    /// Why the table ends before the member that was asked for.
    stopped: Option<String>,
    proof: Option<Proof>,
    time: Duration,
}

/// The values of the first members of a table.
#[derive(Clone, Debug)]
struct Values {
    listed: Vec<Worth>,
    period: Option<Period>,
    saltus: String,
}

/// A value in the short notation, and what a plot shows of it.
#[derive(Clone, PartialEq, Debug)]
struct Worth {
    text: String,
    mean: Option<f64>,
}

impl<'a> FindFamily<'a> {
    /// Whether a text is meant as a family, and not as the rule of an impartial heap game.
    pub fn takes(text: &str) -> bool {
        Template::new(text).is_some() || subtraction::sets(text).is_some()
    }

    /// The question about a family such as `clobber (xo)^N`, `@my.rules 2xN` or `subtraction 1,3|2,3`.
    pub fn new(text: &'a str) -> Self {
        FindFamily {
            text,
            read: &str::parse,
            from: None,
            to: None,
            values: false,
            misere: false,
            each: TIME_FOR_EACH,
        }
    }

    /// Reads each member with this, which may know rules that are in no file.
    #[doc(hidden)]
    pub fn reader(self, read: Reader<'a>) -> Self {
        FindFamily { read, ..self }
    }

    /// The first member of the table: otherwise heap 0, or the least N from 1 that gives a position.
    pub fn from(self, first: impl Into<Option<u64>>) -> Self {
        FindFamily { from: first.into(), ..self }
    }

    /// The last member of the table: otherwise 100 for a theorem, and the twelfth of any other family.
    pub fn to(self, last: impl Into<Option<u64>>) -> Self {
        FindFamily { to: last.into(), ..self }
    }

    /// Finds the value of each member too. A subtraction game has them unasked.
    pub fn values(self, values: bool) -> Self {
        FindFamily { values, ..self }
    }

    /// Under misère play, the player who has no move wins.
    pub fn misere(self, misere: bool) -> Self {
        FindFamily { misere, ..self }
    }

    /// How long one member is searched before it counts as out of reach: 30 seconds, unless this says otherwise.
    pub fn each(self, time: Duration) -> Self {
        FindFamily { each: time, ..self }
    }

    /// The files that the family names, such as one of rules.
    pub fn files(&self) -> Vec<PathBuf> {
        let first = Template::new(self.text).and_then(|template| template.first(self.read));
        first.map_or(Vec::new(), |(_, expression)| expression.files().into())
    }

    /// Finds the outcomes and, unless the settings say otherwise, has the proof checked.
    pub fn run(&self, settings: &Settings) -> Result<Family, Error> {
        if self.misere && self.values {
            return Err(BadInput::new("the values of a family are those of normal play").into());
        }
        settings.run(|budget| {
            let family = match (Template::new(self.text), subtraction::sets(self.text)) {
                (Some(template), _) => {
                    match template.strip(self.read).filter(|_| !self.misere && !self.values) {
                        Some(strip) => self.of_strip(&strip, settings, budget)?,
                        None => self.of_members(&template, settings, budget)?,
                    }
                }
                (None, Some(sets)) => self.of_subtraction(sets, settings, budget)?,
                (None, None) => {
                    let mistake = BadInput::new("a family is a position with `N` for a number");
                    return Err(mistake.help("try `domineering 3xN` or `clobber (xo)^N`").into());
                }
            };
            Ok(Family { time: budget.elapsed(), ..family })
        })
    }

    /// The first and the last member to list, in a family whose members start at `least`.
    fn range(&self, least: u64, usual_end: u64, most: u64) -> Result<(u64, u64), BadInput> {
        let from = self.from.unwrap_or(least);
        let to = self.to.unwrap_or(usual_end.saturating_add(from.saturating_sub(least)));
        if from < least {
            return Err(BadInput::new(format!("this family starts at {least}")));
        }
        if to < from {
            return Err(BadInput::new(format!("the table would end at {to}, before it starts at {from}")));
        }
        if to - from > most {
            return Err(BadInput::new(format!("a table of this family lists at most {most} members")));
        }
        Ok((from, to))
    }
}

impl fmt::Debug for FindFamily<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("FindFamily").field("text", &self.text).finish_non_exhaustive()
    }
}

impl Family {
    /// The family, as it is written.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The first member of the table.
    pub fn from(&self) -> u64 {
        self.from
    }

    /// The last member of the table.
    pub fn to(&self) -> u64 {
        self.to
    }

    fn winners(&self, member: u64) -> Option<Winners> {
        *self.outcomes.at(member)?
    }

    /// Who wins a member when this player starts, if that was found or follows from a proved period. The inner none is
    /// a draw.
    pub fn winner(&self, member: u64, starter: Player) -> Option<Option<Player>> {
        Some(self.winners(member)?.0[starter as usize])
    }

    /// The outcome of such a member, if neither play is drawn.
    pub fn outcome(&self, member: u64) -> Option<Outcome> {
        self.winners(member)?.outcome()
    }

    /// The period of the outcomes: proved, or else a conjecture.
    pub fn period(&self) -> Option<Period> {
        self.outcomes.period
    }

    /// The members that were out of reach, up to the end of the first period. One within it comes again in each.
    pub fn exceptions(&self) -> Vec<u64> {
        let members = (self.outcomes.from..).zip(&self.outcomes.items);
        members.filter(|(_, winners)| winners.is_none()).map(|(member, _)| member).collect()
    }

    /// The value of a member of the table in the short notation, if it was found.
    pub fn value(&self, member: u64) -> Option<&str> {
        let place = usize::try_from(member.checked_sub(self.from)?).ok()?;
        Some(&self.values.as_ref()?.listed.get(place)?.text)
    }

    /// The period of the values, and its saltus: the game that a value gains with each period.
    pub fn value_period(&self) -> Option<(Period, &str)> {
        let values = self.values.as_ref()?;
        Some((values.period?, &values.saltus))
    }

    /// Why the table ends early, if it does.
    pub fn stopped(&self) -> Option<&str> {
        self.stopped.as_deref()
    }

    /// The checked proof. Where there is no theorem, it holds one proof for each member, in order.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }

    /// How long solving, writing the proof and checking it took together.
    pub fn time(&self) -> Duration {
        self.time
    }
}
