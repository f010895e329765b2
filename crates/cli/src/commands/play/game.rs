//! What `play` needs of a game in progress, and the two kinds that there are: a position, and an arena.

use std::path::Path;

use bouton::{ArenaPlay, Error, Play, Player, Settings};

use crate::commands::arena;
use crate::output::with_unchecked;
use crate::output::{Failure, heading, name};
use crate::work::Work;

const CHECKED: &str = "The independent checker has verified the proof.";
const UNCHECKED: &str = "Not checked: no proof was written (--no-proof).";

/// The move that Bouton would make, where it comes from, and a remark on that.
pub struct Suggestion {
    pub name: String,
    pub source: &'static str,
    pub remark: &'static str,
}

pub trait Game {
    /// The present position in one line.
    fn written(&self) -> String;
    fn heading(&self) -> String;
    fn diagram(&self) -> String;
    fn mover(&self) -> Player;
    fn moves(&self) -> Result<Vec<String>, Error>;
    /// If the game is over: who has won, unless it is a draw, and why.
    fn ending(&self) -> Option<(Option<Player>, String)>;
    fn winner(&mut self, settings: &Settings) -> Result<Option<Player>, Error>;
    /// A sentence on how the winner is known.
    fn grounds(&mut self, settings: &Settings) -> Result<String, Error>;
    /// The game must not be over.
    fn suggest(&mut self, settings: &Settings) -> Result<Suggestion, Error>;
    /// Makes a move, and gives its proper name.
    fn play(&mut self, name: &str) -> Result<String, Error>;
    fn undo(&mut self) -> bool;

    fn is_misere(&self) -> bool {
        false
    }

    /// Whether the mover has come back here with no move of the opponent's between.
    fn is_circling(&self) -> bool {
        false
    }
}

impl Game for Play {
    fn written(&self) -> String {
        self.position().to_string()
    }

    fn heading(&self) -> String {
        heading(self.position(), self.is_misere())
    }

    fn diagram(&self) -> String {
        Some(self.position().diagram())
            .filter(|diagram| !diagram.is_empty())
            .unwrap_or_else(|| self.written())
    }

    fn mover(&self) -> Player {
        self.mover()
    }

    fn moves(&self) -> Result<Vec<String>, Error> {
        self.moves()
    }

    fn ending(&self) -> Option<(Option<Player>, String)> {
        self.ending().map(|ending| (ending.winner, ending.reason))
    }

    fn winner(&mut self, settings: &Settings) -> Result<Option<Player>, Error> {
        self.winner(settings)
    }

    fn grounds(&mut self, settings: &Settings) -> Result<String, Error> {
        let verdict = self.winner(settings)?.map_or("draw".into(), |winner| format!("{winner} wins"));
        let claim = format!("{} starts, {verdict}", self.mover());
        let grounds = match self.stored_proof().is_some_and(|report| report.claims().contains(&claim)) {
            true => "The stored proof says so, and the independent checker has verified it.",
            false if self.advice(settings)?.proof().is_some() => CHECKED,
            false => UNCHECKED,
        };
        Ok(with_unchecked(grounds.into(), self.position().unchecked_operations()))
    }

    fn suggest(&mut self, settings: &Settings) -> Result<Suggestion, Error> {
        let advice = self.advice(settings)?;
        let (played, source, remark) = match advice.winning_move().or(advice.drawing_move()).cloned() {
            best @ Some(_) if advice.is_from_stored_proof() => (best, "proof", " (from the proof)"),
            best @ Some(_) if self.stored_proof().is_some() => (best, "solved", " (solved from here)"),
            best @ Some(_) => (best, "solved", ""),
            None => (self.stubborn_move()?, "losing", ""),
        };
        Ok(Suggestion { name: played.expect("the game is not over").name().into(), source, remark })
    }

    fn play(&mut self, name: &str) -> Result<String, Error> {
        self.play(name).map(|played| played.name().into())
    }

    fn undo(&mut self) -> bool {
        self.undo()
    }

    fn is_misere(&self) -> bool {
        self.is_misere()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "In an arena")]
pub struct ArenaFlags {
    /// Who wins an endless play, as for `bouton arena` [default: draw]
    #[arg(long, value_name = "CONDITION")]
    win: Option<String>,
    /// Where play starts [default: the first position, or a parity game's `start`]
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
}

pub struct InArena {
    game: ArenaPlay,
    heading: String,
    is_checked: bool,
}

impl ArenaFlags {
    /// The game, if the words name an arena: as `arena FILE`, or as a file alone that is no position.
    pub fn game(
        &self,
        words: &[String],
        first: Option<Player>,
        misere: bool,
        work: &Work,
    ) -> Result<Option<InArena>, Failure> {
        let text = crate::arguments::joined(words);
        let is_asked = self.win.is_some() || self.from.is_some();
        let named =
            text.split_once(' ').filter(|(word, _)| word.eq_ignore_ascii_case("arena")).map(|(_, file)| file);
        let file = named.unwrap_or(&text);
        let path = Path::new(file.strip_prefix('@').unwrap_or(file));
        if named.is_none()
            && !is_asked
            && (!path.is_file() || file.ends_with(".rules") || text.parse::<bouton::Position>().is_ok())
        {
            return Ok(None);
        }
        let refusal = match () {
            () if path == Path::new("-") => "the arena must be a file, since moves come from standard input",
            () if misere => "an arena has no misère play",
            () if work.proof_file().is_some() => "an arena is played from its file, not from a stored proof",
            () => "",
        };
        if !refusal.is_empty() {
            return Err(Failure::Input(refusal.into()));
        }
        let answer = arena::solve(path, self.win.as_deref(), work, |_, question| Ok(question))?;
        let game = ArenaPlay::new(&answer, self.from.as_deref(), first.unwrap_or(Player::Left))?;
        Ok(Some(InArena {
            game,
            heading: arena::heading(path, &answer),
            is_checked: answer.proof().is_some(),
        }))
    }
}

impl Game for InArena {
    fn written(&self) -> String {
        self.game.turn().position().into()
    }

    fn heading(&self) -> String {
        format!("{}\n\n{}", self.heading, self.diagram())
    }

    fn diagram(&self) -> String {
        let memory = self.game.memory().zip(self.game.turn().winner());
        let memory = memory.map(|(memory, winner)| format!(" ({}'s memory: {memory})", name(winner)));
        format!("At {}{}.", self.written(), memory.unwrap_or_default())
    }

    fn mover(&self) -> Player {
        self.game.turn().mover()
    }

    fn moves(&self) -> Result<Vec<String>, Error> {
        Ok(self.game.moves())
    }

    fn ending(&self) -> Option<(Option<Player>, String)> {
        if self.game.is_at_goal() {
            return Some((self.game.turn().winner(), format!("Play has reached {}", self.written())));
        }
        let stuck = || (Some(self.mover().opponent()), format!("{} has no move", name(self.mover())));
        self.game.moves().is_empty().then(stuck)
    }

    fn winner(&mut self, _: &Settings) -> Result<Option<Player>, Error> {
        Ok(self.game.turn().winner())
    }

    fn grounds(&mut self, _: &Settings) -> Result<String, Error> {
        Ok(if self.is_checked { CHECKED } else { UNCHECKED }.into())
    }

    fn suggest(&mut self, _: &Settings) -> Result<Suggestion, Error> {
        let best = self.game.best_move();
        let source = if best.is_some() { "solved" } else { "losing" };
        let name = best.or_else(|| self.game.stubborn_move()).expect("the game is not over");
        Ok(Suggestion { name, source, remark: "" })
    }

    fn play(&mut self, name: &str) -> Result<String, Error> {
        self.game.play(name)
    }

    fn undo(&mut self) -> bool {
        self.game.undo()
    }

    fn is_circling(&self) -> bool {
        self.game.is_circling()
    }
}
