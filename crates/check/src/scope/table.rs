//! The one table of which step and which lemma may reach which game under which ending. All else is refused.
//!
//! A step is allowed if its row has the ending and every game of the head. A lemma is allowed on a term if its row has
//! the ending and that term's game. Games have their names in the table of games, where `@` and `@patterns` are a
//! proof's own rules; but own rules that are verified to be Domineering's are `domineering`. Proofs about endless play
//! have steps of their own, and use nothing here.

use super::keywords::Keyword::{self, *};
use super::lemmas::Lemma;
use crate::meaning::player::Ending::{self, Goal, Misere, Normal};

pub struct Row {
    pub endings: &'static [Ending],
    pub games: Reach,
    /// Whether its lemmas need play to end in every game of the head.
    pub needs_end: bool,
    pub steps: &'static [Keyword],
    pub lemmas: &'static [Lemma],
}

pub enum Reach {
    /// Every game, and forms.
    All,
    /// These games, and what to say of any other.
    Only(&'static [&'static str], &'static str),
}

impl Reach {
    pub fn has(&self, game: &str) -> bool {
        match self {
            Reach::All => true,
            Reach::Only(games, _) => games.contains(&game),
        }
    }
}

const fn steps(endings: &'static [Ending], games: Reach, steps: &'static [Keyword]) -> Row {
    Row { endings, games, needs_end: false, steps, lemmas: &[] }
}

const fn lemmas(endings: &'static [Ending], games: Reach, lemmas: &'static [Lemma]) -> Row {
    Row { endings, games, needs_end: false, steps: &[], lemmas }
}

const REWRITING: Reach =
    Reach::Only(&["@", "clobber", "cram", "domineering", "toads"], "this one is not given by rewrite rules");
const DOMINEERING: Reach = Reach::Only(&["domineering"], "a packing needs Domineering");
const COLOURING: Reach = Reach::Only(&["col", "snort"], "outside Snort and Col a move cannot be copied");
const ON_VERTICES: Reach =
    Reach::Only(&["col", "node-kayles", "snort"], "it needs Snort, Col or Node Kayles");
const HEAPS: Reach = Reach::Only(
    &["dawsons-chess", "dawsons-kayles", "grundy", "kayles", "octal", "subtraction"],
    "only heaps under a rule have a sequence",
);
const SUBTRACTION: Reach = Reach::Only(&["subtraction"], "it needs a partizan subtraction game");
const WYTHOFF: Reach = Reach::Only(&["wythoff"], "it needs Wythoff's game");
const GREEN: Reach = Reach::Only(&["green-hackenbush"], "it needs green Hackenbush");
const GAME_GRAPH: Reach = Reach::Only(&["game-graph"], "it needs a game graph");
const GEOGRAPHY: Reach = Reach::Only(&["geography"], "it needs geography");
const LINK: Reach = Reach::Only(&["bridgit", "link"], "it needs the link game");
const CONNECTION: Reach = Reach::Only(&["hex", "point"], "it needs a connection game");
const HEX: Reach = Reach::Only(&["hex"], "it needs a Hex board");
const PATTERNS: Reach = Reach::Only(
    &[
        "@patterns",
        "animal",
        "breakthrough",
        "connect",
        "hexapawn",
        "in-a-row",
        "maker-breaker",
        "tic-tac-toe",
    ],
    "it needs rules with a goal",
);
/// The games that say themselves who has won where there is no move.
const WITH_RESULTS: Reach = Reach::Only(
    &[
        "@patterns",
        "animal",
        "breakthrough",
        "connect",
        "game-graph",
        "hexapawn",
        "in-a-row",
        "maker-breaker",
        "outside",
        "tic-tac-toe",
    ],
    "it needs rules with a goal",
);

#[rustfmt::skip]
pub const TABLE: &[Row] = &[
    // The kernel's own steps.
    steps(&[Normal, Misere, Goal], Reach::All, &[First, Second, Prove, Replies, Wins, Loses, Move, Leave]),
    steps(&[Normal, Misere, Goal], Reach::All, &[By, Last, Part, Atom, Braces]),
    steps(&[Normal, Misere], Reach::All, &[Shrink]),
    steps(&[Misere], Reach::All, &[Stuck]),
    steps(&[Goal], WITH_RESULTS, &[Stuck, HoldsFirst, HoldsSecond, Draws]),

    // Steps that call on a lemma, which needs a row of its own below.
    steps(&[Normal, Misere], Reach::All, &[Value, Equals, Swap, Values, Mean, TwoAhead, Strike, Mirror, Relabel]),
    steps(&[Normal, Misere], Reach::All, &[Nim, Remote, Cut, Packing, Copycat, Nimber, Sequence, Period, Invariant]),
    steps(&[Misere], Reach::All, &[Quotient, Canonical]),
    steps(&[Normal], Reach::All, &[Repeats, Recurs]),
    steps(&[Goal], LINK, &[Invariant]),
    steps(&[Goal], PATTERNS, &[Pairs, FollowUp, Potential]),

    // The calculus of carriers.
    steps(&[Goal], CONNECTION, &[Secures, Threatens, Joins, Take, Chain, Either, Key, Barrier, Routes]),
    steps(&[Goal], CONNECTION, &[Dead, Pair, Yield]),
    steps(&[Goal], HEX, &[Turn, Transpose, Pairing]),

    // Lemmas.
    Row { needs_end: true, ..lemmas(&[Normal], Reach::All, &[Lemma::Values, Lemma::Mean, Lemma::TwoAhead]) },
    Row { needs_end: true, ..lemmas(&[Normal], Reach::All, &[Lemma::Mirror]) },
    lemmas(&[Normal], Reach::All, &[Lemma::NimSum]),
    lemmas(&[Misere], Reach::All, &[Lemma::MisereNim, Lemma::Quotient, Lemma::MisereForms]),
    lemmas(&[Normal, Misere], Reach::All, &[Lemma::RemoteHeap]),
    lemmas(&[Normal], REWRITING, &[Lemma::Cut]),
    lemmas(&[Normal], DOMINEERING, &[Lemma::Packing]),
    lemmas(&[Normal], COLOURING, &[Lemma::Copycat]),
    lemmas(&[Normal, Misere], ON_VERTICES, &[Lemma::Isomorphism]),
    lemmas(&[Normal], HEAPS, &[Lemma::SparseSpace, Lemma::Periodicity]),
    lemmas(&[Normal], SUBTRACTION, &[Lemma::Window, Lemma::Saltus]),
    lemmas(&[Normal], WYTHOFF, &[Lemma::Beatty, Lemma::WythoffTable]),
    lemmas(&[Normal], GREEN, &[Lemma::Fusion]),
    lemmas(&[Normal], GAME_GRAPH, &[Lemma::Mex]),
    lemmas(&[Normal], GEOGRAPHY, &[Lemma::Matching]),
    lemmas(&[Goal], LINK, &[Lemma::TwoTrees]),
    lemmas(&[Goal], CONNECTION, &[Lemma::DeadCells]),
    lemmas(&[Goal], HEX, &[Lemma::Crossing, Lemma::Pairing]),
    lemmas(&[Goal], PATTERNS, &[Lemma::Pairs, Lemma::FollowUp, Lemma::ErdosSelfridge, Lemma::LiveSets]),
];
