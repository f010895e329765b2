//! The games that positions can name, and the engines that solve them.
//!
//! A built-in game is a folder in the crate `bouton-games` and a row of [`GAMES`], and the same on the checker's side.

use bouton_core::base::{Budget, Limited};
use bouton_core::game::Head;
use bouton_core::solver::{Engine, Solver, engines};
use bouton_games::{boards, connection, goals, graphs, heaps};

pub use bouton_games::kit::Entry;

/// Every name that opens a summand.
pub const GAMES: &[Entry] = &[
    boards::amazons::ENTRY,
    goals::animal::ENTRY,
    goals::breakthrough::ENTRY,
    connection::link::BRIDGIT,
    boards::chomp::ENTRY,
    boards::clobber::ENTRY,
    graphs::colouring::COL,
    goals::connect::ENTRY,
    boards::cram::ENTRY,
    heaps::octal::DAWSONS_CHESS,
    heaps::octal::DAWSONS_KAYLES,
    goals::dodgem::ENTRY,
    boards::domineering::ENTRY,
    graphs::game_graph::ENTRY,
    graphs::geography::ENTRY,
    graphs::hackenbush::GREEN_ENTRY,
    heaps::octal::GRUNDY,
    graphs::hackenbush::ENTRY,
    connection::point::HEX,
    goals::hexapawn::ENTRY,
    goals::in_a_row::ENTRY,
    heaps::octal::KAYLES,
    boards::konane::ENTRY,
    connection::link::ENTRY,
    graphs::loopy_graph::ENTRY,
    goals::maker_breaker::ENTRY,
    heaps::nim::ENTRY,
    graphs::node_kayles::ENTRY,
    boards::nogo::ENTRY,
    goals::notakto::ENTRY,
    heaps::octal::OCTAL,
    connection::point::ENTRY,
    graphs::colouring::SNORT,
    heaps::partizan::SUBTRACTION,
    goals::in_a_row::TIC_TAC_TOE,
    boards::toads::ENTRY,
    boards::toads::LONG_ENTRY,
    boards::toppling_dominoes::ENTRY,
    heaps::wythoff::ENTRY,
];

/// Openings whose parameter has its usual value, each with the shorter one that titles show.
pub(crate) const SHORT_OPENINGS: &[[&str; 2]] = &[goals::notakto::USUAL];

/// In the order in which each sum is put to them: those that decide at once, those that simplify, and the searches.
const ENGINES: &[&dyn Engine] = &[
    &connection::point::ByConnections,
    &engines::ByInvariant,
    &goals::placing::ByPlacing,
    &engines::ByGoal,
    &engines::ByMirror,
    &boards::rewrite::ByCutting,
    &graphs::colouring::ByCopying,
    &heaps::partizan::ByRecurrence,
    &engines::ByNimValues,
    &heaps::misere::ByQuotient,
    &engines::StrikeMirrored,
    &engines::ByNimSum,
    &engines::ShortenRemoteHeap,
    &engines::ValueSummands,
    &boards::domineering::ByPackings,
    &engines::BySearch,
];

/// A solver for the games of a head, with all the engines.
pub(crate) fn solver(head: &Head, proving: bool, budget: &Budget) -> Limited<Solver> {
    Solver::new(head, ENGINES, proving, budget)
}
