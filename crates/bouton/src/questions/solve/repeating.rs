//! Positions under rules that let play repeat. The turns that play reaches are an arena, in which endless play is a
//! draw.
//!
//! The turns are met breadth first and labelled each time that their number has doubled, so a quick win is found
//! without the rest of the arena. A draw needs all of it.

use crate::position::{Move, Position};
use crate::proof::Proof;
use crate::questions::arena::backward::{self, Labels};
use crate::questions::arena::rows::Rows;
use crate::questions::arena::{parity::Game, zielonka::Solution};
use crate::questions::solve::Verdict;
use crate::reach::Reach;
use bouton_core::base::{Budget, Error, Limited, Player, Settings};
use bouton_core::game::Term;
use bouton_core::value::{Atom, Form};

/// The verdict for each of the starters, and the proof. A winning move is one that wins soonest.
pub fn solve(
    position: &Position,
    (starters, misere, all_moves): (&[Player], bool, bool),
    settings: &Settings,
    budget: &Budget,
) -> Result<([Option<Verdict>; 2], Option<Proof>), Error> {
    let (game, roots, labels) = explore(position, starters, misere, all_moves, budget)?;
    let solution = Solution::of_labels(labels);
    let mut meter = budget.meter();
    let mut verdicts = [None, None];
    let mut claims = String::new();
    let mut claimed = Vec::new();
    for (&starter, root) in starters.iter().zip(roots) {
        let mut moves: Vec<Move> = Vec::new();
        for term in 0..position.terms.len() {
            moves.extend(position.moves_in(starter, term)?);
        }
        let winner = solution.winners[root as usize];
        let moves = moves.iter().zip(game.graph.from(root));
        let winners = &solution.winners;
        let keeping = |kept| moves.clone().filter(move |(_, to)| winners[**to as usize] == kept);
        let best =
            keeping(winner).find(|&(_, &to)| winner.is_none() || to == solution.finite.moves[root as usize]);
        let mut verdict = Verdict::new(winner, best.map(|(best, _)| best.clone()));
        claims += &format!("claim {}\n", verdict.claim(starter));
        claimed.push((root, false));
        if all_moves {
            let holding = moves.clone().filter(|(_, to)| winners[**to as usize] != Some(starter.opponent()));
            verdict.holding_moves = Some(holding.map(|(played, _)| played.clone()).collect());
            verdict.winning_moves = Some(keeping(Some(starter)).map(|(played, _)| played.clone()).collect());
        }
        for claim in verdict.claims_on_moves(starter) {
            claims += &format!("claim {claim}\n");
            claimed.push((root, true));
        }
        verdicts[starter as usize] = Some(verdict);
    }
    let Some(format) = settings.proof else { return Ok((verdicts, None)) };
    let head = position.head(misere).to_string();
    let (opening, rules) = head.split_at(head.split_inclusive('\n').take(3).map(str::len).sum());
    let proof = Rows::new(&game, &solution, &claimed, &mut meter)?;
    let proof = proof.proof(&game, &format!("{opening}{claims}endless draw\n{rules}"));
    drop((game, solution, meter));
    Ok((verdicts, Some(Proof::check(proof, &position.head(misere).games, format, budget)?)))
}

/// Enough of the arena to settle the question, the starters' turns in it, and its labels.
fn explore(
    position: &Position,
    starters: &[Player],
    misere: bool,
    all_moves: bool,
    budget: &Budget,
) -> Limited<(Game, Vec<u32>, Labels)> {
    // Keys hold heaps in order of size, but a proof keeps terms in their places. As nimbers they stay there.
    let placed = |term: &Term| match term {
        Term::Heap(size) => Term::Form(Form::Atom(Atom::nimber(size.clone()))),
        other => other.clone(),
    };
    let mut reach =
        Reach::new(&Position::of_terms(position.terms.iter().map(placed).collect()), false, budget)?;
    let roots = starters.iter().map(|&starter| reach.opening(starter)).collect::<Limited<Vec<_>>>()?;
    let mut game = Game::default();
    let mut ends = Vec::new();
    let mut depth = 0;
    let mut labelled = 512;
    loop {
        for _ in game.len()..reach.len() {
            ends.extend(backward::add_next_turn(&mut game, &mut reach, misere)?);
        }
        depth += 1;
        let is_whole = game.len() == reach.len();
        if is_whole || reach.len() > 2 * labelled {
            let mut known = game.clone();
            for turn in game.len()..reach.len() {
                known.graph.push([]);
                known.labels.push(reach.mover(turn) as u32);
            }
            let labels = backward::label(&known, &known.graph.reversed(), &ends, &mut reach.meter)?;
            // A win that lasts no longer than the search is deep cannot be bettered by what is still unseen.
            let quick = (0..labels.rounds.len().min(depth)).flat_map(|round| labels.rounds.from(round));
            let mut after = roots.iter().flat_map(|&root| known.graph.from(root));
            let settled = quick.filter(|turn| roots.contains(turn)).count() == roots.len()
                && (!all_moves || after.all(|&turn| labels.winners[turn as usize].is_some()));
            if is_whole || settled {
                return Ok((known, roots, labels));
            }
            labelled = reach.len();
        }
    }
}
