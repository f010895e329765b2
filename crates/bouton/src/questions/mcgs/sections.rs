//! The games of MCGS that Bouton can play. Black is Left, with the stones `X`.

use std::sync::Arc;

use bouton_core::base::{BadInput, Player, Source, quoted};
use bouton_core::game::Term;
use bouton_core::state::{Board, Grid, MOST_CELLS, column_name};
use bouton_core::value::{Atom, Dyadic, Form};
use bouton_games::boards::language::Lines;
use bouton_games::boards::rewrite::Rewrite;
use bouton_games::boards::{amazons, clobber, cram, domineering, nogo};
use bouton_games::kit::natural;
use itertools::Itertools;

use crate::position::Move;

// These have no name of their own here, so a proof spells them out as it does a user's.
const ELEPHANTS: &str = "name elephants\nleft X. -> .X\nright .O -> O.";
const KAYLES: &str = "name kayles\nboth . -> #\nboth .. -> ##";
const IMPARTIAL_ELEPHANTS: &str = "name impartial-elephants\nboth X. -> .X\nboth .O -> O.";
const IMPARTIAL_CLOBBER: &str =
    "name impartial-clobber\nboth xo -> .x any-direction\nboth ox -> .o any-direction";

pub struct Section {
    title: String,
    impartial: bool,
    kind: Kind,
}

enum Kind {
    Rewrite(Arc<Rewrite>),
    /// A number of pins, played as a row of cells.
    Kayles(Arc<Rewrite>),
    Amazons,
    NoGo,
    Nimber,
    Number,
    Switch,
    UpStar,
    Unknown,
}

/// One game of a sum.
#[derive(Clone, Debug)]
pub struct Summand {
    pub term: Term,
    pub section: String,
    pub impartial: bool,
}

fn rules(text: &str) -> Arc<Rewrite> {
    let mut lines = Lines::read(Source { file: None, text }).expect("the rules above are well formed");
    lines.name.insert(0, '@');
    Arc::new(Rewrite::of(&lines).expect("they are plain"))
}

impl Section {
    pub fn named(title: &str) -> Section {
        let title = title.split_whitespace().join(" ").to_lowercase();
        let (both, game) = title.strip_prefix("impartial ").map_or((false, &title[..]), |game| (true, game));
        let kind = match (game, both) {
            ("clobber" | "clobber_1xn", false) => Kind::Rewrite(clobber::RULES.clone()),
            ("clobber" | "clobber_1xn", true) => Kind::Rewrite(rules(IMPARTIAL_CLOBBER)),
            ("domineering", false) => Kind::Rewrite(domineering::RULES.clone()),
            ("domineering", true) => Kind::Rewrite(cram::RULES.clone()),
            ("elephants", false) => Kind::Rewrite(rules(ELEPHANTS)),
            ("elephants", true) => Kind::Rewrite(rules(IMPARTIAL_ELEPHANTS)),
            ("kayles", _) => Kind::Kayles(rules(KAYLES)),
            ("nimber", _) => Kind::Nimber,
            ("amazons", false) => Kind::Amazons,
            ("nogo" | "nogo_1xn", false) => Kind::NoGo,
            ("integer_game" | "dyadic_rational", false) => Kind::Number,
            ("switch_game", false) => Kind::Switch,
            ("up_star", false) => Kind::UpStar,
            _ => Kind::Unknown,
        };
        Section { impartial: both || matches!(kind, Kind::Kayles(_) | Kind::Nimber), title, kind }
    }

    /// A game of this section, or what keeps Bouton from playing it.
    pub fn game(&self, source: Source, text: &str) -> Result<Result<Summand, String>, BadInput> {
        let too_large = || Ok(Err(format!("boards of more than {MOST_CELLS} cells")));
        let is_board = matches!(self.kind, Kind::Rewrite(_) | Kind::Amazons | Kind::NoGo);
        let term = match &self.kind {
            Kind::Unknown => return Ok(Err(format!("the game [{}]", self.title.escape_debug()))),
            _ if is_board && text.is_empty() => Term::Heap(0u8.into()),
            _ if is_board && text.chars().filter(|&c| c != '|').count() > MOST_CELLS => return too_large(),
            Kind::Rewrite(rules) => Term::shared(rules.clone(), rules.read_board(source, text)?),
            Kind::Amazons => amazons::read_term(source, text)?,
            Kind::NoGo => nogo::read_term(source, text)?,
            Kind::Kayles(rules) => {
                let pins = usize::try_from(natural(source, text)?).unwrap_or(usize::MAX);
                let Some(row) = Grid::new(1, pins.max(1)) else { return too_large() };
                Term::shared(rules.clone(), Board::from_codes(row, std::iter::repeat_n(1, pins)))
            }
            Kind::Nimber => Term::Heap(natural(source, text)?),
            Kind::Number | Kind::Switch | Kind::UpStar => Term::Form(self.form(text).ok_or_else(|| {
                let example = match self.kind {
                    Kind::Number => "`-3` or `5/8`",
                    Kind::Switch => "`(2, -1/2)`",
                    _ => "`(-2 *)`",
                };
                source.mistake(
                    text,
                    format!("{} is no game of [{}], as {example} is", quoted(text), self.title),
                )
            })?),
        };
        Ok(Ok(Summand { term, section: self.title.clone(), impartial: self.impartial }))
    }

    fn form(&self, text: &str) -> Option<Form> {
        let tight = text.split('/').map(str::trim).join("/");
        let items = tight
            .split(|c: char| c == ',' || c.is_whitespace())
            .filter(|item| !item.is_empty())
            .collect_vec();
        let number = |item: &str| {
            let (above, below) = item.split_once('/').unwrap_or((item, "1"));
            let below = below.parse::<u128>().ok().filter(|below| below.is_power_of_two())?;
            Some(Form::Atom(Atom {
                number: Dyadic::new(above.parse().ok()?, below.ilog2()).ok()?,
                ..Atom::default()
            }))
        };
        let ups = |count: &str, star: u8| {
            Some(Form::Atom(Atom {
                ups: count.parse::<i32>().ok()?.into(),
                star: star.into(),
                ..Atom::default()
            }))
        };
        match (&self.kind, &items[..]) {
            (Kind::Number, [only]) => number(only),
            (Kind::Switch, [left, right]) => Form::braces([vec![number(left)?], vec![number(right)?]]).ok(),
            (Kind::UpStar, ["*"]) => ups("0", 1),
            (Kind::UpStar, [count]) => ups(count, 0),
            (Kind::UpStar, [count, "*"] | ["*", count]) => ups(count, 1),
            _ => None,
        }
    }
}

impl Summand {
    /// Whether `move_name` gives the names that MCGS does.
    pub fn names_moves(&self) -> bool {
        self.term.is_board() && !self.section.ends_with("kayles")
    }

    /// MCGS numbers the cells of a strip, and adds the colour of a stone in NoGo.
    pub fn move_name(&self, player: Player, played: &Move) -> String {
        let name = played.name().rsplit(':').next().unwrap_or_default();
        let number = |cell: &str| {
            (0..MOST_CELLS as u32).find(|&col| column_name(col) + "1" == cell).map_or(0, |col| col + 1)
        };
        let strip = self.section.ends_with("_1xn") || self.section.ends_with("elephants");
        let name = if strip { name.split('-').map(number).join("-") } else { name.into() };
        if self.section.starts_with("nogo") {
            format!("{name}_{}", ["X", "O"][player as usize])
        } else {
            name
        }
    }
}
