//! `bouton play`.

mod game;
pub mod htp;

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;

use bouton::{Error, Play, Player, Settings};
use serde_json::json;

use crate::output::{Failure, ends, name, print, print_to, written};
use crate::work::Work;
use crate::{arguments, progress};
use game::{ArenaFlags, Game, Suggestion};

#[derive(clap::Args)]
#[command(
    after_help = arguments::POSITION_HELP,
    mut_arg("proof", |flag| flag.help("Check this stored proof, and take the moves from it")),
    mut_arg("proof_format", |flag| flag.hide(true)),
    mut_arg("timeout", |flag| flag.help("Give up if one move takes this long")),
)]
pub struct Arguments {
    /// The position, or the file of an arena; with --proof it may be left out
    #[arg(required_unless_present = "proof")]
    position: Vec<String>,
    /// Who starts [default: left, or the starter of the proof's first claim]
    #[arg(long, value_name = "PLAYER", value_parser = arguments::player)]
    first: Option<Player>,
    /// The side that you play [default: the side that loses, or in a draw the starter]
    #[arg(long = "as", value_name = "PLAYER", value_parser = arguments::player)]
    side: Option<Player>,
    /// The player who has no move wins
    #[arg(long)]
    misere: bool,
    #[command(flatten)]
    arena: ArenaFlags,
    #[command(flatten)]
    work: Work,
}

const HELP: &str = "Type a move as it is listed, or hint, undo, moves, board or quit.";

/// A prompt lists this many moves; `moves` lists them all.
const MOST_LISTED: usize = 24;
const LONGEST_LINE: u64 = 1 << 20;

impl Arguments {
    pub fn run(self, json: bool) -> Result<(), Failure> {
        if let Some(game) = self.arena.game(&self.position, self.first, self.misere, &self.work)? {
            return self.sit_down(game, json);
        }
        let game = match self.work.proof_file() {
            Some(path) => self.stored(path)?,
            None => Play::new(
                arguments::position(&self.position)?,
                self.first.unwrap_or(Player::Left),
                self.misere,
            ),
        };
        self.sit_down(game, json)
    }

    fn sit_down(&self, game: impl Game, json: bool) -> Result<(), Failure> {
        let opening = game.written();
        let starter = game.mover();
        let mut table = Table { game, work: &self.work, json, person: starter, record: Vec::new() };
        table.say(&table.game.heading())?;
        let predicted = table.announce(self.side)?;
        let winner = table.run()?;
        let object = json!({
            "position": opening,
            "play": if table.game.is_misere() { "misere" } else { "normal" },
            "starter": starter.to_string(),
            "you": table.person.to_string(),
            "predicted": Player::or_draw(predicted),
            "moves": table.record,
            "winner": winner.map(Player::or_draw),
        });
        if json { print(&object.to_string()) } else { Ok(()) }
    }

    fn stored(&self, path: &Path) -> Result<Play, Failure> {
        if path == Path::new("-") {
            return Err(Failure::Input(
                "the proof must be a file, since moves come from standard input".into(),
            ));
        }
        let game = Play::from_proof(super::open(path)?, self.first).map_err(|error| match error {
            Error::Rejected(why) => Failure::Rejected(why),
            other => Failure::Input(format!("{}: {other}", path.display())),
        })?;
        let about = |what: String| Err(Failure::Input(format!("{} is about {what}", path.display())));
        if !self.position.is_empty() && !game.began_at(&arguments::position(&self.position)?) {
            return about(format!("another position or other rules: {}", game.position()));
        }
        if self.misere && !game.is_misere() {
            about("normal play, not misère play".into())
        } else {
            Ok(game)
        }
    }
}

/// A person and Bouton at one game.
struct Table<'a, G> {
    game: G,
    work: &'a Work,
    /// With `--json`, the dialogue goes to standard error.
    json: bool,
    person: Player,
    record: Vec<serde_json::Value>,
}

impl<G: Game> Table<'_, G> {
    fn say(&self, text: &str) -> Result<(), Failure> {
        print_to(self.out(), text)
    }

    fn out(&self) -> Box<dyn Write> {
        if self.json { Box::new(io::stderr()) } else { Box::new(io::stdout()) }
    }

    fn draw(&self) -> Result<(), Failure> {
        self.say(&self.game.diagram())
    }

    fn think<T>(&mut self, about: impl FnOnce(&mut G, &Settings) -> Result<T, Error>) -> Result<T, Failure> {
        Ok(progress::watch(|progress| about(&mut self.game, &self.work.settings().progress(progress)))?)
    }

    /// Names the winner, and takes sides.
    fn announce(&mut self, side: Option<Player>) -> Result<Option<Player>, Failure> {
        let starter = self.game.mover();
        let winner = self.think(G::winner)?;
        self.person = side.unwrap_or(winner.map_or(starter, Player::opponent));
        let grounds = self.think(G::grounds)?;
        let result = ends(winner);
        let dare = match winner {
            None => "the draw is yours to keep",
            Some(winner) if winner == self.person => "the win is yours to keep",
            Some(_) => "try to be the exception",
        };
        self.say(&format!(
            "{} starts, and {result} with best play. {grounds}\nYou are {}: {dare}.\n{HELP}\n",
            name(starter),
            name(self.person)
        ))?;
        Ok(winner)
    }

    /// Plays until the input ends. If the game is then over, it returns who has won, or none within for a draw.
    fn run(&mut self) -> Result<Option<Option<Player>>, Failure> {
        loop {
            let mover = self.game.mover();
            let moves = self.game.moves()?;
            let ending = self.game.ending();
            let result = ending.as_ref().map(|(winner, _)| *winner);
            if let Some((winner, why)) = ending {
                let yours = match winner {
                    None => "",
                    Some(winner) if winner == self.person => ": you have won",
                    Some(_) => ": you have lost",
                };
                self.say(&format!("{why}, so {}{yours}.", ends(winner)))?;
                if self.last_move().is_none() {
                    return Ok(result);
                }
            } else if mover != self.person && self.game.is_circling() {
                let winner = self.think(G::winner)?;
                let result = winner.map_or("nobody", name);
                self.say(&format!("{} goes round like this for ever, so {result} wins.", name(mover)))?;
                return Ok(Some(winner));
            } else if mover != self.person {
                self.reply()?;
                continue;
            }
            if !self.converse(&moves)? {
                if result.is_none() {
                    self.say("The game is left unfinished.")?;
                }
                return Ok(result);
            }
        }
    }

    /// Takes lines until one changes the position; false if the person leaves.
    fn converse(&mut self, moves: &[String]) -> Result<bool, Failure> {
        let more = if moves.len() > MOST_LISTED {
            format!(" and {} more", moves.len() - MOST_LISTED)
        } else {
            String::new()
        };
        let listed = format!("Your moves: {}{more}", moves[..moves.len().min(MOST_LISTED)].join("  "));
        let listed =
            if moves.is_empty() { "Type undo to try again, or press Enter to leave.".into() } else { listed };
        self.say(&listed)?;
        while let Some(line) = self.read_line()? {
            match line.to_lowercase().as_str() {
                // A vertex may be named like a command.
                _ if moves.contains(&line) && self.attempt(&line)? => return Ok(true),
                "undo" | "u" if self.undo()? => return Ok(true),
                "undo" | "u" => {}
                "quit" | "q" | "exit" => break,
                _ if moves.is_empty() => break,
                "" => {}
                "help" | "?" => self.say(HELP)?,
                "hint" | "h" => self.hint()?,
                "moves" => self.say(&moves.join("  "))?,
                "board" => self.draw()?,
                _ if self.attempt(&line)? => return Ok(true),
                _ => self.say(&listed)?,
            }
        }
        Ok(false)
    }

    fn read_line(&self) -> Result<Option<String>, Failure> {
        let prompt = format!("{}> ", name(self.person));
        let mut bytes = Vec::new();
        let mut out = self.out();
        written(write!(out, "{prompt}").and_then(|()| out.flush()))?;
        let read = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
        let read = read.map_err(|error| Failure::Input(format!("cannot read a move: {error}")))?;
        if read as u64 == LONGEST_LINE {
            return Err(Failure::Input("a line of input passes the limit of 1 MiB".into()));
        }
        let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_string();
        // A terminal has shown what was typed; a transcript of piped moves should show it too.
        if read == 0 || !io::stdin().is_terminal() {
            self.say(&line.chars().filter(|c| !c.is_control()).take(200).collect::<String>())?;
        }
        Ok(Some(line).filter(|_| read > 0))
    }

    fn make(&mut self, move_name: &str, source: &str) -> Result<String, Error> {
        let mover = self.game.mover();
        let played = self.game.play(move_name)?;
        self.record.push(json!({ "player": mover.to_string(), "move": played, "source": source }));
        Ok(played)
    }

    /// Makes the person's move, unless it is mistyped.
    fn attempt(&mut self, line: &str) -> Result<bool, Failure> {
        let before = self.think(G::winner)?;
        match self.make(line, "you") {
            Ok(played) => self.say(&format!("You play {played}."))?,
            Err(Error::Input(mistake)) => return self.say(&format!("Try again: {mistake}")).map(|()| false),
            Err(error) => return Err(error.into()),
        }
        if before != Some(self.person.opponent()) && self.think(G::winner)? != before {
            let (what, which) = if before.is_some() { ("win", "winning") } else { ("draw", "safe") };
            self.say(&format!(
                "That throws away the {what}! Type undo to take it back, and hint for a {which} move."
            ))?;
        }
        self.draw().map(|()| true)
    }

    fn reply(&mut self) -> Result<(), Failure> {
        let mover = self.game.mover();
        let Suggestion { name: played, source, remark } = self.think(G::suggest)?;
        let played = self.make(&played, source)?;
        self.say(&format!("{} plays {played}{remark}.", name(mover)))?;
        self.draw()
    }

    fn hint(&mut self) -> Result<(), Failure> {
        let best = self.think(G::suggest)?.name;
        let winner = self.think(G::winner)?;
        self.say(&match winner {
            None => format!("Hint: {best} keeps the draw."),
            Some(winner) if winner == self.person => format!("Hint: {best} wins."),
            Some(_) => format!("Hint: every move loses against best play; you might try {best}."),
        })
    }

    /// The place in the record of the person's last move.
    fn last_move(&self) -> Option<usize> {
        self.record.iter().rposition(|played| played["source"] == "you")
    }

    /// Goes back to the person's last turn, if there was one.
    fn undo(&mut self) -> Result<bool, Failure> {
        let Some(last) = self.last_move() else {
            return self.say("You have no move to take back.").map(|()| false);
        };
        while self.record.len() > last && self.game.undo() {
            self.record.pop();
        }
        self.say("Your last move is taken back.")?;
        self.draw().map(|()| true)
    }
}
