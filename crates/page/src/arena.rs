//! The same questions about an arena.

use bouton::panel::TurnKind;
use bouton::{Arena, ArenaAnswer, ArenaPlay, BadInput, Count, Outcome, Player, Settings, SolveArena, Tools};

use crate::replies::{Edited, Failure, Field, Judgement, Replied, Reply, Shown, Solution, Verdict};
use crate::request::Request;

const TOOLS: Tools = Tools { click: "Click a position to start there.", sizes: &[] };

pub struct Solved<'a> {
    request: &'a Request,
    answer: ArenaAnswer,
}

impl<'a> Solved<'a> {
    pub fn new(text: &str, request: &'a Request, settings: &Settings) -> Result<Self, Failure> {
        let arena =
            Arena::read(text.as_bytes(), "the arena", settings).map_err(|error| Field::Arena.blame(error))?;
        let mut question = SolveArena::new(arena);
        if !request.win.is_empty() {
            question = question.win(&request.win).map_err(|error| Field::Win.blame(error))?;
        }
        Ok(Solved { request, answer: question.run(settings)? })
    }

    pub fn answer(&self, route: &str) -> Replied {
        match route {
            "solve" => self.solve(),
            "look" => Ok(Reply::of(&self.look()?)),
            "judge" => Ok(Reply::of(&judge(&self.game()?))),
            "winning" => Ok(Reply::of(&keeping(&self.game()?))),
            "edit" => Ok(Reply::of(&Edited::From(self.clicked()?))),
            _ => Err(BadInput::new("there is no such question about an arena").into()),
        }
    }

    fn opening(&self, starter: Player) -> Result<ArenaPlay, Failure> {
        let from = Some(self.request.from.as_str()).filter(|from| !from.is_empty());
        ArenaPlay::new(&self.answer, from, starter).map_err(|error| Field::Arena.blame(error))
    }

    /// The game after the moves made so far.
    fn game(&self) -> Result<ArenaPlay, Failure> {
        let mut game = self.opening(self.request.first())?;
        for name in &self.request.line {
            game.play(name).map_err(|error| Field::Move.blame(error))?;
        }
        Ok(game)
    }

    /// The position on the spot of the request. It has a turn for each player, unless it has an owner.
    fn clicked(&self) -> Result<String, BadInput> {
        let turns_each = if self.answer.has_owners() { 1 } else { 2 };
        let turn = self.request.spot.and_then(|spot| self.answer.turns().step_by(turns_each).nth(spot));
        let turn = turn.ok_or_else(|| BadInput::new("play can only start on a position"))?;
        Ok(turn.position().into())
    }

    pub fn look(&self) -> Result<Shown, Failure> {
        let game = self.game()?;
        Ok(Shown {
            memory: memory(&game),
            circling: game.is_circling(),
            owned: self.answer.has_owners(),
            ..Shown::new(game.panels()?, vec![Some(TOOLS)])
        })
    }

    fn solve(&self) -> Replied {
        let left = self.opening(Player::Left)?;
        let right = self.opening(Player::Right)?;
        let winners = left.turn().winner().zip(right.turn().winner()).filter(|_| !self.answer.has_owners());
        let region = format!(
            "This is from {}. In all, Left wins {} of the {} {}.",
            left.turn().position(),
            self.answer.won_by(Player::Left),
            self.answer.turns().len(),
            if self.answer.has_owners() { "vertices" } else { "pairs of a position and a starter" },
        );
        let memory = |player: Player| match self.answer.memory(player) {
            1 => format!("{}'s strategy needs no memory.", player.name()),
            states => format!("{}'s strategy has {:#} states of memory.", player.name(), Count::from(states)),
        };
        let solution = Solution {
            outcome: winners.map(|(left, right)| Outcome::of(left, right)),
            left: verdict(&left),
            right: verdict(&right),
            facts: vec![region, Player::BOTH.map(memory).join(" ")],
            proof: self.answer.proof(),
            seconds: self.answer.time().as_secs_f64(),
        };
        Ok(solution.reply())
    }
}

/// A strategy strikes off a position that it owes only as the token leaves it.
fn memory(game: &ArenaPlay) -> Option<String> {
    let memory = game.memory()?;
    match memory.strip_prefix("owing ") {
        Some(owed) if owed == game.turn().position() => Some(format!("{owed} has just been visited")),
        _ => Some(memory),
    }
}

/// The moves after which the result is still the same.
fn keeping(game: &ArenaPlay) -> Vec<String> {
    let winner = game.turn().winner();
    let mut game = game.clone();
    let mut keeping = Vec::new();
    for name in game.moves() {
        game.play(&name).expect("it is one of the moves");
        if game.turn().winner() == winner {
            keeping.push(name);
        }
        game.undo();
    }
    keeping
}

fn verdict(game: &ArenaPlay) -> Verdict {
    Verdict { winner: Player::or_draw(game.turn().winner()), best: game.best_move(), board: None }
}

/// To stay in one's region for ever is not yet to win, so the hint is the strategy's move alone.
fn judge(game: &ArenaPlay) -> Judgement {
    Judgement {
        verdict: verdict(game),
        choice: game.best_move().or(game.stubborn_move()),
        kind: TurnKind::of(game.moves().len(), Some(keeping(game).len())),
        winning: None,
    }
}
