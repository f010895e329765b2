//! The Hex Text Protocol, by which HexGui drives a program. It is the Go Text Protocol with Hex's cells, and Black is
//! Left. This file has the commands that keep the board, and `solving.rs` those that search.

mod solving;

use std::time::Duration;

use bouton_core::base::{Player, Settings, Source, quoted};
use bouton_games::connection::point::hex::HexBoard;
use bouton_games::connection::point::hex::sgf::{Record, Turn};
use bouton_games::kit::files;
use itertools::Itertools;

use crate::position::Position;

/// The side of the board until `boardsize` sets it.
const USUAL_SIDE: usize = 11;

/// How long `genmove` searches if nothing sets a limit.
const MOVE_TIME: Duration = Duration::from_secs(10);

/// What a command answers, or why it fails.
type Response = Result<String, String>;

/// A command as it is carried out.
struct Call<'a> {
    arguments: &'a [&'a str],
    settings: &'a Settings,
    note: Option<String>,
}

struct Command {
    name: &'static str,
    /// Its arguments, with those that may be left out in brackets.
    usage: &'static str,
    run: fn(&mut Htp, &mut Call) -> Response,
}

const fn command(
    name: &'static str,
    usage: &'static str,
    run: fn(&mut Htp, &mut Call) -> Response,
) -> Command {
    Command { name, usage, run }
}

const COMMANDS: &[Command] = &[
    command("all_legal_moves", "", |htp, _| Ok(htp.legal_moves())),
    command("boardsize", "COLUMNS [ROWS]", Htp::set_size),
    command("bouton-last-answer", "", |htp, _| {
        htp.last_note.clone().ok_or("nothing has been searched yet".into())
    }),
    command("bouton-moves", "[COLOUR]", Htp::label_moves),
    command("clear_board", "", |htp, _| htp.start(htp.turn().board.cleared())),
    command("dfpn-clear-tt", "", |_, _| Ok(String::new())),
    command("dfpn-solve-state", "[COLOUR]", Htp::solve_state),
    command("dfpn-solver-find-winning", "[COLOUR]", Htp::find_winning),
    command("final_score", "", |htp, _| htp.score()),
    command("genmove", "COLOUR", Htp::generate_move),
    command("gogui-interrupt", "", |_, _| Ok(String::new())),
    command("hexgui-analyze_commands", "", |_, _| Ok(ANALYSES.join("\n"))),
    command("known_command", "NAME", |_, call| Ok(named(call.arguments[0]).is_some().to_string())),
    command("list_commands", "", |_, _| Ok(COMMANDS.iter().map(|command| command.name).join("\n"))),
    command("loadsgf", "FILE [MOVES]", Htp::load),
    command("name", "", |_, _| Ok("Bouton".into())),
    command("param_dfpn", "[NAME] [VALUE]", Htp::set_parameter),
    command("play", "COLOUR MOVE", Htp::play),
    command("protocol_version", "", |_, _| Ok("2".into())),
    command("quit", "", |_, _| Ok(String::new())),
    command("reg_genmove", "COLOUR", Htp::suggest_move),
    command("showboard", "", |htp, _| Ok(format!("\n{}", htp.position().diagram().trim_end()))),
    command("time_left", "COLOUR SECONDS [STONES]", |_, _| Ok(String::new())),
    command("undo", "", Htp::undo),
    command("version", "", |_, _| Ok(env!("CARGO_PKG_VERSION").into())),
];

/// HexGui's menu: how it shows the response, the label, and the command, where `%m` is the player to move.
const ANALYSES: [&str; 6] = [
    "string/Who wins/dfpn-solve-state %m",
    "plist/Winning moves/dfpn-solver-find-winning %m",
    "pspairs/Each move: Wins, Loses or unknown/bouton-moves %m",
    "string/Was the last answer proved?/bouton-last-answer",
    "param/Time limit/param_dfpn",
    "string/Show board/showboard",
];

fn named(name: &str) -> Option<&'static Command> {
    COMMANDS.iter().find(|command| command.name == name)
}

/// A session of the Hex Text Protocol.
///
/// ```
/// use bouton::{Htp, Settings};
///
/// let mut htp = Htp::new();
/// let mut ask = |line| htp.respond(line, &Settings::new()).unwrap().to_string();
/// assert_eq!(ask("boardsize 3"), "= \n\n");
/// assert_eq!(ask("7 dfpn-solver-find-winning black"), "=7 c1 a2 b2 c2 a3\n\n");
/// ```
#[derive(Clone, Debug)]
pub struct Htp {
    /// The present turn is the last, and `undo` goes back through the others.
    turns: Vec<Turn>,
    /// The limit that `param_dfpn` has set on each search, in place of that of the settings.
    time_limit: Option<Duration>,
    last_note: Option<String>,
}

/// The reply to a command. It prints as the protocol sends it, with the empty line that ends it.
#[derive(Clone, Debug, serde::Serialize)]
pub struct HtpReply {
    /// The number that the command opened with, if any.
    pub id: Option<u64>,
    /// Whether the command succeeded.
    pub success: bool,
    /// The response, or why there is none.
    pub response: String,
    /// After a search, whether its answer is proved. The protocol has no place for this.
    pub note: Option<String>,
    /// Whether the session is over.
    #[serde(skip)]
    pub quits: bool,
}

impl std::fmt::Display for HtpReply {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let sign = if self.success { '=' } else { '?' };
        write!(f, "{sign}{} {}\n\n", self.id.iter().format(""), self.response)
    }
}

impl Default for Htp {
    fn default() -> Htp {
        Htp::new()
    }
}

impl Htp {
    /// A session on an empty board of 11x11.
    pub fn new() -> Htp {
        let board = HexBoard::new(USUAL_SIDE, USUAL_SIDE).expect("the usual board fits");
        Htp { turns: vec![Turn { board, mover: Player::Left }], time_limit: None, last_note: None }
    }

    /// Carries out one line, under limits that hold for it alone. An empty line or a comment has no reply.
    pub fn respond(&mut self, line: &str, settings: &Settings) -> Option<HtpReply> {
        let words = words(line);
        let id = words.first()?.parse().ok();
        let words = &words[usize::from(id.is_some())..];
        let (name, arguments) = words.split_first().unwrap_or((&"", &[]));
        let mut call = Call { arguments, settings, note: None };
        let response = self.run(name, &mut call);
        let success = response.is_ok();
        if call.note.is_some() {
            self.last_note.clone_from(&call.note);
        }
        // An empty line would end the reply early.
        let response =
            response.unwrap_or_else(|why| why.lines().filter(|line| !line.trim().is_empty()).join("\n"));
        Some(HtpReply { id, success, response, note: call.note, quits: success && *name == "quit" })
    }

    /// The position on the board.
    pub fn position(&self) -> Position {
        Position::of_terms(vec![self.turn().board.term()])
    }

    fn run(&mut self, name: &str, call: &mut Call) -> Response {
        let Command { usage, run, .. } = named(name).ok_or("unknown command")?;
        let most = usage.split_whitespace().count();
        if !(most - usage.matches('[').count()..=most).contains(&call.arguments.len()) {
            return Err(format!("syntax error: the command is `{}`", format!("{name} {usage}").trim_end()));
        }
        run(self, call)
    }

    fn turn(&self) -> Turn {
        self.turns[self.turns.len() - 1]
    }

    fn start(&mut self, board: HexBoard) -> Response {
        self.turns = vec![Turn { board, mover: Player::Left }];
        Ok(String::new())
    }

    /// The player whom the first argument names, or else the one to move.
    fn player(&self, call: &Call) -> Result<Player, String> {
        let Some(word) = call.arguments.first() else { return Ok(self.turn().mover) };
        match word.to_ascii_lowercase().as_str() {
            "b" | "black" => Ok(Player::Left),
            "w" | "white" => Ok(Player::Right),
            _ => Err(format!("syntax error: a colour is `black` or `white`, not {}", quoted(word))),
        }
    }

    fn set_size(&mut self, call: &mut Call) -> Response {
        let cols = number(call.arguments[0])?;
        let rows = call.arguments.get(1).map_or(Ok(cols), |word| number(word))?;
        self.start(HexBoard::new(rows, cols).map_err(|why| format!("unacceptable size: {why}"))?)
    }

    /// A swap leaves the board as it is, under any name: a HexGui that mirrors the stone sets the board up anew.
    fn play(&mut self, call: &mut Call) -> Response {
        let player = self.player(call)?;
        let board = self.turn().board;
        let word = call.arguments[1];
        let turn = match word.to_ascii_lowercase().as_str() {
            "swap" | "swap-sides" | "swap-pieces" | "resign" | "forfeit" => Turn { board, mover: player },
            "pass" => Turn { board, mover: player.opponent() },
            _ => {
                let outside = || format!("illegal move: {} is no cell of this board", quoted(word));
                let cell = board.cell_named(word).ok_or_else(outside)?;
                if board.owner(cell).is_some() {
                    return Err(format!("illegal move: {} is occupied", quoted(word)));
                }
                Turn { board: board.with(cell, Some(player)), mover: player.opponent() }
            }
        };
        self.turns.push(turn);
        Ok(String::new())
    }

    fn undo(&mut self, _: &mut Call) -> Response {
        if self.turns.len() == 1 {
            return Err("cannot undo".into());
        }
        self.turns.pop();
        Ok(String::new())
    }

    /// As in Benzene, a number says how many moves to play.
    fn load(&mut self, call: &mut Call) -> Response {
        let path = call.arguments[0];
        let moves = call.arguments.get(1).map_or(Ok(usize::MAX), |word| number(word))?;
        let text =
            files::read_large_text(path.as_ref()).map_err(|error| format!("cannot load file: {error}"))?;
        let record = Record::read(Source { file: Some(path), text: &text }, &text);
        self.turns = record.map_err(|mistake| format!("cannot load file: {mistake}"))?.turns;
        self.turns.truncate(moves.saturating_add(1));
        Ok(String::new())
    }

    fn legal_moves(&self) -> String {
        let board = self.turn().board;
        let empty = board.cells().filter(|&cell| board.owner(cell).is_none());
        empty.map(|cell| board.cell_name(cell)).join(" ")
    }

    fn score(&self) -> Response {
        let winner = self.turn().board.winner().ok_or("cannot score: the game is not over")?;
        Ok(["B+", "W+"][winner as usize].into())
    }

    fn set_parameter(&mut self, call: &mut Call) -> Response {
        match *call.arguments {
            [] => {
                return Ok(format!(
                    "\n[string] timelimit {}",
                    self.time_limit.unwrap_or_default().as_secs_f64()
                ));
            }
            ["timelimit", word] => {
                let time = word.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
                let time =
                    time.ok_or_else(|| format!("syntax error: {} is no number of seconds", quoted(word)))?;
                self.time_limit = Some(time).filter(|time| !time.is_zero());
            }
            // HexGui asks for pictures of the search before each solve. There are none to send.
            ["use_guifx", _] => {}
            _ => return Err("unknown parameter: there is only `timelimit SECONDS`".into()),
        }
        Ok(String::new())
    }
}

fn number(word: &str) -> Result<usize, String> {
    word.parse().map_err(|_| format!("syntax error: {} is no whole number", quoted(word)))
}

/// The words of a line up to a comment. One in double quotes may hold spaces.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, piece) in line.trim_start_matches('\u{feff}').split('"').enumerate() {
        if index % 2 == 1 {
            words.push(piece);
            continue;
        }
        words.extend(piece.split('#').next().unwrap_or_default().split_whitespace());
        if piece.contains('#') {
            break;
        }
    }
    words
}
