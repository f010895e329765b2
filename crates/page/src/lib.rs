//! The page of `bouton serve` and of the static site: its files, and the replies to its requests. Whoever serves it adds the transport.
//!
//! ```
//! let reply = bouton_page::reply("winning", br#"{"position": "*2"}"#, &bouton::Settings::new());
//! assert_eq!(reply.json, r#"{"result":["2->0"],"bytes":0}"#);
//! assert!(bouton_page::file("/").is_some());
//! ```
//!
//! The requests and the replies are no public interface: they change together with the files in `web/`, where
//! `types.js` describes them.
//!
//! The page knows no game. It gets each summand as a panel of spots with marks on them, and each move with the spots
//! that one clicks to make it.

#![warn(missing_docs)]

mod arena;
mod family;
mod figure;
mod files;
mod misere;
mod position;
mod replies;
mod request;

use bouton::catalogue::GAMES;
use bouton::{BadInput, CheckError, CheckLimit, Error, Limit, PackedSolver, Settings};

pub use files::file;
pub use replies::Reply;
use replies::{Failure, Replied, Shown};
use request::Request;

/// Answers one request. It reads no file, whatever the request names.
pub fn reply(route: &str, body: &[u8], settings: &Settings) -> Reply {
    reply_with_solver(route, body, settings, &|| Ok(None))
}

/// The same, where a figure may carry the solver that `solver` finds.
pub fn reply_with_solver(
    route: &str,
    body: &[u8],
    settings: &Settings,
    solver: &dyn Fn() -> Result<Option<PackedSolver>, Error>,
) -> Reply {
    let replied = match route {
        "figure" => figure::answer(body, settings, solver),
        _ => answer(route, body, settings),
    };
    replied.unwrap_or_else(|failure| failure.reply())
}

fn answer(route: &str, body: &[u8], settings: &Settings) -> Replied {
    match route {
        "check" => check(body),
        "show" => show(body),
        "family" => family::answer(&request::read(body)?, settings),
        "showcases" => Ok(Reply::of(&showcases())),
        "gallery" => gallery(&request::read::<Vec<Request>>(body)?, settings),
        _ => {
            let request: Request = request::read(body)?;
            match &request.arena {
                Some(text) => arena::Solved::new(text, &request, settings)?.answer(route),
                None => position::answer(route, &request, settings),
            }
        }
    }
}

/// The positions that the games of the catalogue offer for the gallery.
fn showcases() -> Vec<String> {
    GAMES.iter().filter_map(|game| Some(format!("{} {}", game.name, game.showcase?))).collect()
}

fn gallery(games: &[Request], settings: &Settings) -> Replied {
    let look = |request: &Request| match &request.arena {
        Some(text) => arena::Solved::new(text, request, settings)?.look(),
        None => position::look(request),
    };
    Ok(Reply::of(&games.iter().map(look).collect::<Result<Vec<Shown>, Failure>>()?))
}

fn check(proof: &[u8]) -> Replied {
    let json = match bouton::check(proof) {
        Ok(report) => report.to_json(),
        Err(CheckError::Unknown(CheckLimit::Memory)) => return Err(Limit::Memory.into()),
        Err(CheckError::Unknown(_)) => return Err(Limit::Time.into()),
        // The checker reads numbers as `usize`, so in a browser this says nothing of the proof.
        Err(CheckError::Rejected(why)) if usize::BITS < 64 && why.ends_with("a number is too large") => {
            let message = "no verdict, since the checker reads no number of over 32 bits in a browser";
            return Err(BadInput::new(message).help("run `bouton check` on this proof").into());
        }
        Err(error) => error.to_json(),
    };
    Ok(Reply::of(&json.parse::<serde_json::Value>().expect("the checker writes JSON")))
}

fn show(proof: &[u8]) -> Replied {
    let mut text = Vec::new();
    bouton::show(proof, &mut text).map_err(|error| BadInput::new(error.to_string()))?;
    Ok(Reply::with_file(&(), text))
}
