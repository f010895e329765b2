//! The keywords `invariant` and `nimber`, whose lemma is that of the term's game.

use foldhash::HashMap;

use super::graphs::{fusion, matching, mex, single_cuts, two_trees};
use super::heaps::{beatty, wythoff_table};
use super::partizan::window;
use crate::error::Checked;
use crate::meaning::player::Player;
use crate::meaning::rules::Rules;
use crate::meaning::states::{bytes, small};
use crate::meaning::sums::{Games, Goal, Term};
use crate::rules::states::game_graph::GameGraph;
use crate::rules::states::geography::Geography;
use crate::rules::states::green::{Bush, cuts};
use crate::rules::states::link::Link;
use crate::rules::states::partizan::Partizan;
use crate::rules::states::wythoff::Wythoff;
use crate::scope::Scope;
use crate::scope::lemmas::Lemma;

/// The values of all positions of each game graph that has been asked for one, under its place in the head. For a
/// green graph they are the values after each single cut.
pub type MexTables = HashMap<Option<usize>, Vec<usize>>;

/// Meets a goal of one state.
pub fn invariant(scope: &Scope, games: &mut Games, goal: &Goal, witness: &[usize]) -> Checked {
    let [term] = &goal.sum[..] else { reject!("an invariant is about one general term") };
    let (ruleset, sign, state) = games.state_of(term).ok_or("an invariant is about one general term")?;
    games.meter.work(ruleset.bytes)?;
    if let Some(link) = ruleset.of_type::<Link>() {
        scope.allow_on(Lemma::TwoTrees, term)?;
        return two_trees::wins(
            &link.network,
            link.ends,
            &link.owners(&state),
            Player::Left.under(sign),
            witness,
        );
    }
    if let Some(geography) = ruleset.of_type::<Geography>() {
        scope.allow_on(Lemma::Matching, term)?;
        ensure!(!geography.has_directed_edge(), "a matching decides no graph with a directed edge");
        ensure!(!goal.first, "a matching shows a win moving second, not first");
        return matching::second_player_wins(
            &geography.next,
            &geography.left(&state),
            small(&state[0]),
            witness,
        );
    }
    if ruleset.of_type::<Partizan>().is_some() {
        scope.allow_on(Lemma::Window, term)?;
        return window::meet(games, goal, witness);
    }
    ensure!(ruleset.of_type::<Wythoff>().is_some(), "this game has no invariant");
    scope.allow_on(Lemma::Beatty, term)?;
    ensure!(witness.is_empty(), "the Beatty sequences need no witness");
    games.meter.work(state.iter().map(bytes).sum())?;
    let wins = beatty::starter_loses(&state[0], &state[1]) != goal.first;
    ensure!(wins, "the Beatty sequences give the game to the opponent");
    Ok(())
}

/// The nim value of a state.
pub fn nimber(
    scope: &Scope,
    games: &Games,
    tables: &mut MexTables,
    term: &Term,
    witness: &[usize],
) -> Checked<usize> {
    let (ruleset, _, state) = games.state_of(term).ok_or("a lemma gives nim values to general terms only")?;
    if let Some(bush) = ruleset.of_type::<Bush>() {
        scope.allow_on(Lemma::Fusion, term)?;
        ensure!(witness.is_empty(), "fusion needs no witness");
        if let [cut] = &state[..] {
            // One winning move is cheaper without the table, so it is filled when a second is asked for.
            if let Some(table) = tables.get_mut(&term.rules()) {
                if table.is_empty() {
                    *table = single_cuts::nimbers(bush.edges.len(), bush.walk());
                }
                return Ok(table[small(cut) - 1]);
            }
            tables.insert(term.rules(), Vec::new());
        }
        return Ok(fusion::nimber(&bush.edges, &bush.tree(cuts(&state))));
    }
    if let Some(graph) = ruleset.of_type::<GameGraph>() {
        scope.allow_on(Lemma::Mex, term)?;
        ensure!(graph.promises().impartial, "a partizan game graph has no nim values");
        ensure!(witness.is_empty(), "the mex rule needs no witness");
        let nimbers = tables.entry(term.rules()).or_insert_with(|| mex::nimbers(graph));
        return Ok(state.iter().fold(0, |sum, number| sum ^ nimbers[small(number)]));
    }
    ensure!(ruleset.of_type::<Wythoff>().is_some(), "no lemma gives this term a nim value");
    if witness.is_empty() && beatty::starter_loses(&state[0], &state[1]) {
        scope.allow_on(Lemma::Beatty, term)?;
        return Ok(0);
    }
    scope.allow_on(Lemma::WythoffTable, term)?;
    wythoff_table::last(&state, witness)
}
