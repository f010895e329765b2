//! The same questions about an arena. Its positions are the vertices of one panel, with a token on one of them.

use itertools::Itertools;
use serde_json::{Value, json};

use super::request::{Failure, Request, beside};
use super::{Replied, proved};
use crate::picture::panel::{self, Panel, graphs};
use crate::questions::arena::{Arena, ArenaAnswer, ArenaPlay, SolveArena};
use bouton_core::base::{BadInput, Outcome, Player, Settings, abridged, counted};

struct Solved<'a> {
    request: Request<'a>,
    answer: ArenaAnswer,
    is_parity: bool,
}

pub fn answer(route: &str, request: Request, settings: &Settings) -> Replied {
    let arena =
        Arena::read(request.text("arena").as_bytes(), "the arena", settings).map_err(beside("arena"))?;
    let (is_parity, mut question) = (arena.is_parity(), SolveArena::new(arena));
    if !request.text("win").is_empty() {
        question = question.win(request.text("win")).map_err(beside("win"))?;
    }
    let solved = Solved { request, answer: question.run(settings)?, is_parity };
    let mut game = solved.opening(request.first())?;
    request.line().try_for_each(|name| game.play(name).map(drop)).map_err(beside("move"))?;
    let result = match route {
        "solve" => return Ok(proved(solved.verdicts()?, solved.answer.proof(), solved.answer.time())),
        "look" => solved.look(&game)?,
        "judge" => judge(&game),
        "winning" => keeping(&game).into(),
        "edit" => {
            json!({ "from": request.number("spot").and_then(|spot| solved.names().into_iter().nth(spot)) })
        }
        _ => return Err(BadInput::new("there is no such question about an arena").into()),
    };
    Ok((result, Vec::new()))
}

/// The moves after which the result is still the same.
fn keeping(game: &ArenaPlay) -> Vec<String> {
    let (winner, mut game) = (game.turn().winner(), game.clone());
    let mut moves = game.moves();
    moves.retain(|name| game.play(name).is_ok() && (game.turn().winner() == winner, game.undo()).0);
    moves
}

/// To stay in one's region for ever is not yet to win, so the hint is the strategy's move alone.
fn judge(game: &ArenaPlay) -> Value {
    json!({
        "winner": Player::or_draw(game.turn().winner()),
        "best": game.best_move(),
        "choice": game.best_move().or(game.stubborn_move()),
        "kind": panel::kind(game.moves().len(), Some(keeping(game).len())),
        "winning": null,
    })
}

impl Solved<'_> {
    fn opening(&self, starter: Player) -> Result<ArenaPlay, Failure> {
        let from = Some(self.request.text("from")).filter(|from| !from.is_empty());
        ArenaPlay::new(&self.answer, from, starter).map_err(beside("arena"))
    }

    /// A position has a turn for each player, and a vertex of a parity game only its owner's.
    fn turns_each(&self) -> usize {
        if self.is_parity { 1 } else { 2 }
    }

    fn names(&self) -> Vec<String> {
        self.answer.turns().step_by(self.turns_each()).map(|turn| turn.position().into()).collect()
    }

    fn verdicts(&self) -> Result<Value, Failure> {
        let [left, right] = [self.opening(Player::Left)?, self.opening(Player::Right)?];
        let winners = left.turn().winner().zip(right.turn().winner()).filter(|_| !self.is_parity);
        let memory = |player: Player| match self.answer.memory(player) {
            1 => format!("{}'s strategy needs no memory.", player.name()),
            states => format!(
                "{}'s strategy has {}.",
                player.name(),
                counted(states as usize, "", "states of memory")
            ),
        };
        let [won, all] = [self.answer.won_by(Player::Left), self.answer.turns().len() as u64];
        let turns = if self.is_parity { "vertices" } else { "pairs of a position and a starter" };
        let region =
            format!("This is from {}. In all, Left wins {won} of the {all} {turns}.", left.turn().position());
        let facts = [region, Player::BOTH.map(memory).join(" ")];
        Ok(json!({
            "outcome": winners.map(|(left, right)| Outcome::of(left, right).to_string()),
            "left": judge(&left),
            "right": judge(&right),
            "facts": facts,
        }))
    }

    fn about(&self) -> Value {
        let endless = match self.answer.condition().as_str() {
            "parity" => "Each vertex shows its id and priority, and Left wins an endless play if the highest that recurs is even".into(),
            "draw" => "An endless play is a draw".into(),
            "left" => "Left wins every endless play".into(),
            "right" => "Right wins every endless play".into(),
            condition => format!("Left wins an endless play if {}", abridged(condition, 200)),
        };
        let rules = format!("Move the token along one of your arrows. Whoever has no move loses. {endless}.");
        json!({ "title": if self.is_parity { "A parity game" } else { "An arena" }, "rules": rules })
    }

    fn look(&self, game: &ArenaPlay) -> Result<Value, Failure> {
        let (names, now) = (self.names(), game.turn());
        let mut panel = self.panel(&names, game)?;
        panel.shape["game"] = self.about();
        let on = |name: &String| {
            let spot = names.iter().position(|known| known == name).filter(|_| !panel.marks.is_empty())?;
            Some(json!({ "panel": 0, "form": "place", "covers": [spot], "ways": [[spot]] }))
        };
        let described =
            |name: &String| on(name).map_or(json!({ "name": name }), |on| json!({ "name": name, "on": on }));
        Ok(json!({
            "board": [panel.json()],
            "mover": now.mover().to_string(),
            "moves": game.moves().iter().map(described).collect_vec(),
            "more": false,
            "memory": game.memory(),
            "circling": game.is_circling(),
            "owned": self.is_parity,
            "tools": [{ "click": "Click a position to start there.", "sizes": [] }],
        }))
    }

    fn panel(&self, names: &[String], game: &ArenaPlay) -> Result<Panel, Failure> {
        let (found, each, now) = (&self.answer.found, self.turns_each(), game.turn());
        let turns = found.game()?;
        let moves =
            (0..turns.len()).flat_map(|from| turns.graph.from(from).iter().map(move |&to| (from, to)));
        let moves = moves.unique().collect_vec();
        if names.len() > graphs::MOST_VERTICES || moves.len() > graphs::MOST_EDGES {
            return Ok(Panel::text(&format!("The token is on {}", now.position())));
        }
        let edges = moves.iter().map(|&(from, to)| [from as usize / each, to as usize / each]).collect_vec();
        let label = |(vertex, name): (usize, &String)| match self.is_parity {
            true => format!("{name}: {}", turns.priority(vertex as u32)),
            false => name.clone(),
        };
        let labels = names.iter().enumerate().map(label).collect_vec();
        let places =
            graphs::sprung(names.len(), &edges, [0; 2]).iter().map(|(x, y)| (1.6 * x, 1.6 * y)).collect_vec();
        let region = |(vertex, name): (usize, &String)| {
            let winner = found.winner((vertex * each + now.mover() as usize % each) as u32);
            format!("won-{}{}", Player::or_draw(winner), if name == now.position() { " dark" } else { "" })
        };
        let owners = moves.iter().map(|&(from, _)| format!("of-{}", found.mover(from)));
        let marks = names.iter().enumerate().map(region).chain(owners).collect_vec();
        let mover = if self.is_parity { String::new() } else { format!(", {} to move", now.mover().name()) };
        let regions = [("won-left", "Left wins"), ("won-right", "Right wins"), ("won-draw", "a draw")];
        let regions = regions.iter().filter(|(look, _)| marks.iter().any(|mark| mark.starts_with(look)));
        let regions = regions.map(|(look, text)| (*look, format!("{text}{mover}"))).collect_vec();
        let key = [
            ("dark", true, "the token"),
            ("of-left", false, "Left's moves"),
            ("of-right", false, "Right's moves"),
        ];
        let mut panel = Panel::new(graphs::shape(&labels, &places, &edges, |_| true), marks);
        panel.extras["key"] =
            graphs::key(key.into_iter().chain(regions.iter().map(|(look, text)| (*look, true, &**text))));
        Ok(panel)
    }
}
