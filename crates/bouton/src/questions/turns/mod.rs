//! The census of turns: where a game is really decided.

mod chart;
mod sweep;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::files::{Format, json};
use crate::picture::{Labels, escape};
use crate::position::Position;
use crate::questions::solve::{Answer, Grounds, Solve};
use crate::reach::Score;
use bouton_core::base::{Error, Outcome, Player, Settings};

/// Asks for the census of every turn that alternating play reaches, from either starter.
///
/// ```
/// use bouton::{CountTurns, Settings};
///
/// let census = CountTurns::new(&"toads TT..FF".parse()?).run(&Settings::new())?;
/// assert_eq!((census.total().turns(), census.total().forced(), census.deciding_depth()), (34, 26, 1));
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct CountTurns<'a> {
    position: &'a Position,
    misere: bool,
}

/// How many turns are of each kind.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Tally {
    counts: [u64; Kind::ALL.len()],
    /// Whether the rules have draws. Only then are the kinds that need them shown.
    can_draw: bool,
}

/// The kinds of turn, in the order of a `Tally`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    None,
    Forced,
    AllWinning,
    AllDrawing,
    AllLosing,
    DrawAtStake,
    WinAtStake,
}

impl Kind {
    const ALL: [Kind; 7] = [
        Kind::None,
        Kind::Forced,
        Kind::AllWinning,
        Kind::AllDrawing,
        Kind::AllLosing,
        Kind::DrawAtStake,
        Kind::WinAtStake,
    ];
}

/// The answer to [`CountTurns`]. Its outcome is proved and checked; its counts are computed only.
#[derive(Clone, Debug)]
pub struct Turns {
    answer: Answer,
    counts: Counts,
}

/// One census, or several side by side. It is what `bouton turns` answers.
#[derive(Clone, Debug)]
pub struct ComparedTurns(pub Vec<Turns>);

#[derive(Clone, Debug, Default)]
struct Counts {
    by_move: Vec<Tally>,
    longest_line: u32,
    deciding_depth: u32,
    runs_to_choice: BTreeMap<u32, u64>,
    runs_to_end: BTreeMap<u32, u64>,
    /// How many moves have each score.
    moves: [u64; 3],
    /// Who wins when Left starts, and when Right does.
    winners: [Option<Player>; 2],
}

impl<'a> CountTurns<'a> {
    /// The question about this position, under normal play.
    pub fn new(position: &'a Position) -> Self {
        CountTurns { position, misere: position.is_misere() }
    }

    /// Under misère play, the player who has no move wins.
    pub fn misere(self, misere: bool) -> Self {
        CountTurns { misere: misere || self.position.is_misere(), ..self }
    }

    /// Takes the census, and holds its verdicts on the opening to those of [`Solve`].
    pub fn run(&self, settings: &Settings) -> Result<Turns, Error> {
        self.position.allow_counting(&Player::BOTH, self.misere)?;
        settings.run(|budget| {
            let counts = sweep::count(self.position, self.misere, budget)?;
            let answer = Solve::new(self.position).misere(self.misere).within(settings, budget)?;
            for starter in Player::BOTH {
                answer.confirm(starter, counts.winners[starter as usize])?;
            }
            Ok(Turns { answer, counts })
        })
    }
}

impl Tally {
    /// All the turns.
    pub fn turns(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Turns with no move.
    pub fn none(&self) -> u64 {
        self.counts[Kind::None as usize]
    }

    /// Turns with one move.
    pub fn forced(&self) -> u64 {
        self.counts[Kind::Forced as usize]
    }

    /// Turns with several moves and one verdict.
    pub fn settled(&self) -> u64 {
        self.all_winning() + self.all_drawing() + self.all_losing()
    }

    /// Settled turns at which every move wins.
    pub fn all_winning(&self) -> u64 {
        self.counts[Kind::AllWinning as usize]
    }

    /// Settled turns at which every move draws.
    pub fn all_drawing(&self) -> u64 {
        self.counts[Kind::AllDrawing as usize]
    }

    /// Settled turns at which every move loses.
    pub fn all_losing(&self) -> u64 {
        self.counts[Kind::AllLosing as usize]
    }

    /// Turns whose moves do not all have one verdict.
    pub fn deciding(&self) -> u64 {
        self.win_at_stake() + self.draw_at_stake()
    }

    /// Deciding turns at which some move wins.
    pub fn win_at_stake(&self) -> u64 {
        self.counts[Kind::WinAtStake as usize]
    }

    /// Deciding turns at which some moves draw and the rest lose.
    pub fn draw_at_stake(&self) -> u64 {
        self.counts[Kind::DrawAtStake as usize]
    }

    fn fields(&self) -> Vec<(&'static str, u64)> {
        let mut fields = vec![
            ("turns", self.turns()),
            ("none", self.none()),
            ("forced", self.forced()),
            ("settled", self.settled()),
            ("deciding", self.deciding()),
            ("all_winning", self.all_winning()),
            ("all_losing", self.all_losing()),
        ];
        if self.can_draw {
            fields.extend([
                ("all_drawing", self.all_drawing()),
                ("win_at_stake", self.win_at_stake()),
                ("draw_at_stake", self.draw_at_stake()),
            ]);
        }
        fields
    }
}

impl Turns {
    /// The kinds of file that [`Turns::render`] writes.
    pub const FORMATS: &[Format] = &[Format::Svg, Format::Tikz, Format::Tex, Format::Csv, Format::Json];

    /// Who wins, with the proof.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// The whole census.
    pub fn total(&self) -> Tally {
        let counts = std::array::from_fn(|kind| self.by_move().iter().map(|tally| tally.counts[kind]).sum());
        Tally { counts, can_draw: self.can_draw() }
    }

    /// Whether the rules let play end in a draw.
    pub fn can_draw(&self) -> bool {
        self.answer.subject.can_end_in_draw()
    }

    /// Of the moves at all the turns, how many win, how many draw and how many lose.
    pub fn moves(&self) -> [u64; 3] {
        [Score::Win, Score::Draw, Score::Loss].map(|score| self.counts.moves[score as usize])
    }

    /// The census by move number, from the first. A turn counts at the earliest move at which it can arise.
    pub fn by_move(&self) -> &[Tally] {
        &self.counts.by_move
    }

    /// The most moves on one line of play.
    pub fn longest_line(&self) -> u32 {
        self.counts.longest_line
    }

    /// The most deciding turns on one line of play.
    pub fn deciding_depth(&self) -> u32 {
        self.counts.deciding_depth
    }

    /// For each length, how many runs of forced turns end in a turn with several moves.
    pub fn runs_to_choice(&self) -> &BTreeMap<u32, u64> {
        &self.counts.runs_to_choice
    }

    /// For each length, how many runs of forced turns end the game.
    pub fn runs_to_end(&self) -> &BTreeMap<u32, u64> {
        &self.counts.runs_to_end
    }

    /// How long the census, the proof and its check took together.
    pub fn time(&self) -> Duration {
        self.answer.time()
    }

    /// One census by move number, or several side by side: as a chart, a table or one JSON object.
    pub fn render(censuses: &[Turns], format: Format) -> Result<String, Error> {
        Turns::render_with(censuses, format, Labels::new())
    }

    pub(crate) fn render_with(censuses: &[Turns], format: Format, labels: Labels) -> Result<String, Error> {
        let can_draw = censuses.iter().any(Turns::can_draw);
        let fields = |tally: &Tally| Tally { can_draw, ..*tally }.fields().into_iter();
        let counts = |tally: &Tally| fields(tally).map(|(_, count)| count.to_string());
        let headings = fields(&Tally::default()).map(|(name, _)| name);
        Ok(match (format, censuses) {
            (Format::Json, _) => json::text(&CensusesJson::of(censuses)),
            (Format::Csv, [one]) => {
                let row = |(tally, number): (_, u32)| {
                    escape::csv_line([number.to_string()].into_iter().chain(counts(tally)))
                };
                escape::csv_line(["move"].into_iter().chain(headings))
                    + &one.by_move().iter().zip(1..).map(row).collect::<String>()
            }
            (Format::Csv, _) => {
                let row = |census: &Turns| {
                    let depths =
                        [census.longest_line(), census.deciding_depth()].map(|depth| depth.to_string());
                    escape::csv_line(
                        [census.answer.position.clone()]
                            .into_iter()
                            .chain(counts(&census.total()))
                            .chain(depths),
                    )
                };
                let headings =
                    ["position"].into_iter().chain(headings).chain(["longest_line", "deciding_depth"]);
                escape::csv_line(headings) + &censuses.iter().map(row).collect::<String>()
            }
            _ => chart::draw(censuses).with(labels).render(format)?,
        })
    }
}

#[derive(Serialize)]
struct TurnsJson<'a> {
    position: &'a str,
    play: &'a str,
    outcome: Option<Outcome>,
    #[serde(flatten)]
    draws: Option<DrawsJson>,
    #[serde(flatten)]
    total: Tally,
    shares: json::Named<'a, f64>,
    longest_line: u32,
    deciding_depth: u32,
    forced_runs: RunsJson<'a>,
    by_move: Vec<MoveJson>,
    #[serde(flatten)]
    grounds: Grounds<'a>,
}

/// What only a game that can be drawn has.
#[derive(Serialize)]
struct DrawsJson {
    winners: json::Named<'static, &'static str>,
    moves: json::Named<'static, u64>,
}

impl DrawsJson {
    fn of(census: &Turns) -> DrawsJson {
        let winners =
            ["left_first", "right_first"].into_iter().zip(census.counts.winners.map(Player::or_draw));
        let moves = ["winning", "drawing", "losing"].into_iter().zip(census.moves());
        DrawsJson { winners: json::Named(winners.collect()), moves: json::Named(moves.collect()) }
    }
}

#[derive(Serialize)]
struct RunsJson<'a> {
    to_choice: &'a BTreeMap<u32, u64>,
    to_end: &'a BTreeMap<u32, u64>,
}

#[derive(Serialize)]
struct MoveJson {
    #[serde(rename = "move")]
    number: u32,
    #[serde(flatten)]
    tally: Tally,
}

#[derive(Serialize)]
#[serde(untagged)]
enum CensusesJson<'a> {
    One(&'a Turns),
    Several { comparison: &'a [Turns] },
}

impl CensusesJson<'_> {
    fn of(censuses: &[Turns]) -> CensusesJson<'_> {
        match censuses {
            [one] => CensusesJson::One(one),
            comparison => CensusesJson::Several { comparison },
        }
    }
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.fields())
    }
}

impl Serialize for Turns {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let total = self.total();
        let share = |&(name, count): &(_, u64)| (name, count as f64 / total.turns() as f64);
        let json = TurnsJson {
            position: &self.answer.position,
            play: self.answer.play(),
            outcome: self.answer.outcome(),
            draws: self.can_draw().then(|| DrawsJson::of(self)),
            total,
            shares: json::Named(total.fields()[1..].iter().map(share).collect()),
            longest_line: self.longest_line(),
            deciding_depth: self.deciding_depth(),
            forced_runs: RunsJson { to_choice: self.runs_to_choice(), to_end: self.runs_to_end() },
            by_move: self
                .by_move()
                .iter()
                .zip(1..)
                .map(|(&tally, number)| MoveJson { number, tally })
                .collect(),
            grounds: self.answer.grounds(),
        };
        json.serialize(serializer)
    }
}

impl Serialize for ComparedTurns {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        CensusesJson::of(&self.0).serialize(serializer)
    }
}
