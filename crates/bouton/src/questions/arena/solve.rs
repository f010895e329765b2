//! The question "who wins this arena?", from an arena to a checked answer.

use std::fmt::Write;
use std::sync::Arc;

use itertools::Itertools;

use super::answer::{ArenaAnswer, Found, MOST_KEPT, Memoryless, Round};
use super::condition::Condition;
use super::formula::Rule;
use super::graph::NONE;
use super::parity::Game;
use super::rows::{self, Rows};
use super::zielonka::{self, Attempt, Solution};
use super::{Arena, Kind, memoryless, named::Named, parity, parity::Parity};
use crate::proof::Proof;
use bouton_core::base::{BadInput, Budget, Error, Limited, Meter, Player, Settings, on_deep_stack};

/// Asks who wins from each position of an arena, and with how much memory.
///
/// ```
/// use bouton::{Player, Settings, SolveArena};
///
/// let hub = "left hub -> a, b \n right a -> hub \n right b -> hub".parse()?;
/// let answer = SolveArena::new(hub).win("inf(a) & inf(b)")?.run(&Settings::new())?;
/// assert_eq!(answer.winner("hub", Player::Left)?, Some(Player::Left));
/// assert_eq!(answer.memory(Player::Left), 2);
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SolveArena {
    arena: Arena,
    condition: Option<Condition>,
    memoryless: bool,
    explain: bool,
}

impl SolveArena {
    /// The question about this arena. Endless play is a draw, or in a parity game is judged by the priorities.
    pub fn new(arena: Arena) -> Self {
        SolveArena { arena, condition: None, memoryless: false, explain: false }
    }

    /// Says who wins an endless play: `draw`, `left`, `right`, the formula that Left wants, or a `muller` list. With
    /// `reach(a)` Left wins as soon as play meets `a`, and with `avoid(a)` Right does.
    pub fn win(self, condition: &str) -> Result<Self, Error> {
        let Kind::Named(named) = &self.arena.0 else {
            return Err(
                BadInput::new("a parity game takes no condition: its priorities judge endless play").into()
            );
        };
        Ok(SolveArena { condition: Some(Condition::read(condition, named)?), ..self })
    }

    /// Also finds what Left wins with no memory. Parity games never need any.
    pub fn memoryless(self, memoryless: bool) -> Self {
        SolveArena { memoryless, ..self }
    }

    /// Keeps the rounds of the fixed point.
    pub fn explain(self, explain: bool) -> Self {
        SolveArena { explain, ..self }
    }

    /// Solves the arena and, unless the settings say otherwise, has the proof checked. If nothing else holds a large
    /// parity game, its memory is freed before the check.
    pub fn run(self, settings: &Settings) -> Result<ArenaAnswer, Error> {
        let budget = settings.budget(Arc::default());
        let mut answer = match self.arena.0 {
            Kind::Parity(parity) => solve_parity(parity, self.explain, settings, &budget)?,
            Kind::Named(named) => {
                let condition = self.condition.map_or_else(|| Condition::read("draw", &named), Ok)?;
                on_deep_stack(condition.names.len() > zielonka::SHALLOW, || {
                    solve_named(named, condition, (self.memoryless, self.explain), settings, &budget)
                })?
            }
        };
        answer.time = budget.elapsed();
        Ok(answer)
    }
}

fn solve_parity(
    parity: Arc<Parity>,
    explain: bool,
    settings: &Settings,
    budget: &Budget,
) -> Result<ArenaAnswer, Error> {
    let mut meter = budget.meter();
    meter.charge(parity.game.bytes())?;
    let solved = parity::solve(&parity.game, &mut meter)?;
    let bytes = settings.proof.map(|_| parity::proof::write(&parity, &solved.choices, budget)).transpose()?;
    let credits = parity::SOLVERS.iter().zip(solved.credits).filter(|&(_, count)| explain && count > 0);
    let rounds = credits
        .map(|(solver, count)| Round { title: format!("{count} solved by {solver}"), turns: Vec::new() });
    let rounds = rounds.collect();
    let solution = parity::Solution::new(&parity, solved.choices);
    let game = Some(parity).filter(|parity| parity.game.len() <= MOST_KEPT);
    drop(meter);
    let proof = bytes
        .zip(settings.proof)
        .map(|(bytes, format)| Proof::check(bytes, &[], format, budget))
        .transpose()?;
    let found = Found::Parity { solution, game };
    Ok(ArenaAnswer { found: found.into(), rounds, memoryless: None, proof, time: Default::default() })
}

fn solve_named(
    named: Arc<Named>,
    condition: Condition,
    (memoryless, explain): (bool, bool),
    settings: &Settings,
    budget: &Budget,
) -> Result<ArenaAnswer, Error> {
    let cut = condition.rule.cut(&named.game);
    let game = cut.as_ref().unwrap_or(&named.game);
    let mut meter = budget.meter();
    let mut attempts = Vec::new();
    meter.charge(2 * game.bytes() + 200 * game.labels.len())?;
    let mut solution = zielonka::solve(game, &condition.rule, explain.then_some(&mut attempts), &mut meter)?;
    let rounds = if explain { rounds(&named, &condition.rule, &solution, &attempts) } else { Vec::new() };
    let prove = |rows: &Rows, claimed: usize, players: &[Player]| {
        let Some(format) = settings.proof else { return Ok(None) };
        let mut head = format!("bouton-proof 1\nposition {}\nplay normal\n", named.kind());
        for row in &rows.rows[..claimed] {
            let mover = game.owner(row.turn);
            let name = named.name(row.turn);
            let _ = writeln!(head, "claim {mover} starts at {name}, {}", rows::verdict(row.winner));
        }
        for &player in players {
            let _ = writeln!(head, "claim {player} uses memory at most {}", rows.states(player).len());
        }
        let _ = write!(head, "endless {condition}\n{}", named.definition());
        Proof::check(rows.proof(game, &head), &[], format, budget).map(Some)
    };
    let roots = (0..named.turns()).map(|turn| (turn, false)).collect_vec();
    let rows = unfold(game, &mut solution, &roots, &mut meter)?;
    let proof = prove(&rows, roots.len(), &Player::BOTH)?;
    let without_memory = || -> Result<Memoryless, Error> {
        let search = memoryless::Search::run(game, &condition.rule, &solution, budget)?;
        let games = search.games;
        let strategy = search.strategy();
        let won = roots
            .iter()
            .copied()
            .filter(|&(turn, _)| strategy.winners[turn as usize].is_some())
            .collect_vec();
        let rows = Rows::new(game, &strategy, &won, &mut meter)?;
        let proof = if won.is_empty() { None } else { prove(&rows, won.len(), &[Player::Left])? };
        let turn = |turn: u32| (named.name(turn).to_string(), game.owner(turn));
        let is_lost = |&turn: &u32| {
            solution.winners[turn as usize] == Some(Player::Left) && strategy.winners[turn as usize].is_none()
        };
        let chosen = |row: &rows::Row| {
            row.choice.map(|index| named.name(game.graph.from(row.turn)[index as usize]).into())
        };
        let claimed = &rows.rows[..won.len()];
        Ok(Memoryless {
            won: claimed.iter().map(|row| turn(row.turn)).collect(),
            moves: claimed.iter().map(chosen).collect(),
            changed: (0..named.turns()).filter(is_lost).map(turn).collect(),
            games,
            proof,
        })
    };
    let memoryless = memoryless.then(without_memory).transpose()?;
    let states = Player::BOTH.map(|player| rows.states(player));
    let found = Found::Named { named, condition, winners: solution.winners, rows, states };
    if let Some(proof) = &proof {
        for (turn, reported) in (0..found.turns()).zip(proof.report().moves()) {
            let shown = found.best(turn).map(|to| found.position(to));
            crate::proof::agree(shown.as_deref(), reported.as_deref())?;
        }
    }
    Ok(ArenaAnswer { found: found.into(), rounds, memoryless, proof, time: Default::default() })
}

/// The rows of both strategies. One whose moves never depend on its state is given no memory.
fn unfold(game: &Game, solution: &mut Solution, roots: &[(u32, bool)], meter: &mut Meter) -> Limited<Rows> {
    let rows = Rows::new(game, solution, roots, meter)?;
    let torn = rows.torn(game);
    let mut changed = false;
    for player in Player::BOTH.into_iter().filter(|&player| rows.states(player).len() > 1) {
        let own = rows.rows.iter().filter(|row| row.winner == Some(player));
        if !own.clone().any(|row| torn[row.turn as usize]) {
            for row in own {
                solution.fix(
                    row.turn,
                    row.choice.map_or(NONE, |index| game.graph.from(row.turn)[index as usize]),
                );
            }
            changed = true;
        }
    }
    if changed { Rows::new(game, solution, roots, meter) } else { Ok(rows) }
}

fn rounds(named: &Named, rule: &Rule, solution: &Solution, attempts: &[Attempt]) -> Vec<Round> {
    let mut rounds = Vec::new();
    let mut add = |title: String, turns: &mut dyn Iterator<Item = u32>| {
        let turns =
            turns.sorted().map(|turn| (named.name(turn).into(), named.game.owner(turn))).collect_vec();
        rounds.extend((!turns.is_empty()).then_some(Round { title, turns }));
    };
    // The arrival of an edge with colours takes a step of its own.
    let unit = if named.turns() == named.game.len() { "move" } else { "step" };
    let moves = |count: u32| format!("{count} {unit}{}", if count == 1 { "" } else { "s" });
    let is_won_by = |turn: u32, winner| solution.winners[turn as usize] == winner;
    for (length, player) in (0..solution.finite.rounds.len()).cartesian_product(Player::BOTH) {
        let how = if length == 0 {
            let or_goal = if rule.seeker == Some(player) { "a goal is met or " } else { "" };
            format!(", as {or_goal}{} is stuck", player.opponent().name())
        } else {
            format!(" in {}", moves(length))
        };
        let turns = solution.finite.rounds.from(length).iter().copied();
        add(
            format!("Backward labelling: {} wins{how}", player.name()),
            &mut turns.filter(|&it| is_won_by(it, Some(player))),
        );
    }
    for (Attempt { owner, waves, lost }, round) in attempts.iter().zip(1..) {
        for length in 0..waves.len() {
            let what =
                if length == 0 { "aims at".into() } else { format!("forces that in {}", moves(length)) };
            add(format!("Round {round}: {} {what}", owner.name()), &mut waves.from(length).iter().copied());
        }
        add(
            format!("Round {round}: {} avoids it and wins", owner.opponent().name()),
            &mut lost.iter().copied(),
        );
    }
    let endless =
        |winner| (0..named.game.len()).filter(move |&it| solution.is_endless(it) && is_won_by(it, winner));
    if rule.formula.is_none() {
        add("Never labelled, and so drawn".into(), &mut endless(None));
    }
    for player in
        Player::BOTH.into_iter().filter(|&player| attempts.first().is_none_or(|it| it.owner == player))
    {
        add(format!("Nothing more changes: {} wins the rest", player.name()), &mut endless(Some(player)));
    }
    rounds
}
