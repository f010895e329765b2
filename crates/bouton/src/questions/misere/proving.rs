//! What these questions share: which positions they take, and a proof in which one step settles every claim.

use bouton_core::base::{BadInput, Budget, Error, Limited, Settings};
use bouton_core::game::Head;
use bouton_core::proof::Draft;
use bouton_core::search::Search;

use crate::position::Position;
use crate::proof::{Proof, Statement, confirm};

impl Position {
    /// Whether it has a value under misère play: it is impartial, play always ends, and the last move decides.
    pub fn has_misere_value(&self) -> bool {
        allow(self, "misère value").is_ok()
    }
}

/// Fails unless the position can have such a thing as `what`.
pub fn allow(position: &Position, what: &str) -> Result<(), BadInput> {
    position.refuse_goal(what)?;
    let why = if !position.is_impartial() {
        "the players have different moves here"
    } else if !position.always_ends() {
        "play may repeat under these rules"
    } else {
        return Ok(());
    };
    let mistake = BadInput::new(format!("{why}, and only an impartial game that ends has a {what}"));
    Err(mistake.help("`solve --misere` says who wins it"))
}

/// The checked proof of these claims, if the settings ask for one. `argue` logs a step, and gives the argument that
/// cites it.
pub fn prove(
    head: &Head,
    claims: Vec<String>,
    argue: impl FnOnce(&mut Search) -> Limited<Draft>,
    settings: &Settings,
    budget: &Budget,
) -> Result<Option<Proof>, Error> {
    let Some(format) = settings.proof else { return Ok(None) };
    let mut search = Search::new(head, true, budget)?;
    let argument = argue(&mut search)?;
    let mut text = head.to_string();
    for claim in &claims {
        search.log.prove(&argument)?;
        text.extend(["claim ", claim, "\n"]);
    }
    let binary = search.log.extract(&text)?;
    drop(search);
    let proof = Proof::check(binary, &head.games, format, budget)?;
    let statements: Vec<Statement> = claims.into_iter().map(Statement::new).collect();
    confirm(proof.report(), &head.position, "misere", &statements)?;
    Ok(Some(proof))
}
