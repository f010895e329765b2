//! The game that a stored proof is about.

use bouton_check::Book;

use crate::position::Position;
use bouton_core::base::{Error, Source};
use bouton_games::boards::rulebook::Rulebook;

/// The position of an accepted proof. A user's rules come from the proof itself, never from a file.
pub fn position(book: &Book) -> Result<Position, Error> {
    let words: Vec<&str> = book.report().position().split(' ').collect();
    let mut terms = Vec::new();
    for summand in words.chunk_by(|_, next| !matches!(*next, "+" | "-")) {
        let negated = summand[0] == "-";
        let read = match summand[usize::from(negated || summand[0] == "+")..] {
            [name, text] if name.starts_with('@') => {
                let lines = book.rules(name).unwrap_or_default().replace(", ", "\n");
                let rules = Rulebook::read(Source { file: None, text: &lines }, |_, _| name.into())?;
                vec![rules.read_board(Source { file: None, text }, text)?]
            }
            [name, tag, ref rest @ ..] if tag.starts_with('@') => {
                let text = book.rules(&format!("{name} {tag}")).unwrap_or_default();
                format!("{name} {text} {}", rest.join(" ")).parse::<Position>()?.terms
            }
            ref built_in => built_in.join(" ").parse::<Position>()?.terms,
        };
        terms.extend(read.into_iter().map(|term| if negated { term.negative() } else { term }));
    }
    Ok(Position::of_terms(terms))
}

/// Whether two positions are written alike and played by the same rules.
pub fn is_same(one: &Position, other: &Position) -> bool {
    let games = |position: &Position| position.head(false).games;
    one.to_string() == other.to_string()
        && games(one).iter().zip(&games(other)).all(|(one, other)| one.is_same(other))
}
