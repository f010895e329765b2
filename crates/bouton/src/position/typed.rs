//! Moves as a person types them.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::position::{Move, Position};
use bouton_core::base::{BadInput, Error, Limited, Player, quoted};
use bouton_core::game::Term;
use bouton_core::value::{Atom, Form};

/// The player's moves in a term, or the first few where its states can be large: fewer in a long game, where each may
/// take a while.
fn first_moves(position: &Position, player: Player, term: usize) -> Limited<Vec<Move>> {
    let most = match &position.terms[term] {
        game @ Term::Game { .. } if game.is_board() => usize::MAX,
        Term::Game { rules, .. } if rules.outside().is_some() => 400,
        game @ Term::Game { .. } if game.longest_play().is_some_and(|moves| moves <= 10_000) => 400,
        Term::Game { .. } => 8,
        _ => usize::MAX,
    };
    position.numbered_moves(player, term, 0..most)
}

/// The moves that the games of the terms take a name for.
fn named<'a>(position: &'a Position, player: Player, name: &'a str) -> impl Iterator<Item = Move> + 'a {
    position.terms.iter().enumerate().filter_map(move |(term, game)| {
        let Term::Game { rules, negated, state } = game else { return None };
        let name = name.strip_prefix(&format!("{}:", term + 1)).unwrap_or(name);
        Some(position.game_move(term, rules.read_move(state, player.swapped_if(*negated), name)?))
    })
}

/// The player's moves outside heaps, which may have too many to list.
pub fn listed(position: &Position, player: Player) -> Limited<Vec<Move>> {
    let terms = (0..position.terms.len()).filter(|&term| position.terms[term].heap().is_none());
    terms.map(|term| first_moves(position, player, term)).flatten_ok().collect()
}

/// The move that cuts a heap down to `size`, if that is smaller.
pub fn shrink(position: &Position, player: Player, term: usize, size: BigUint) -> Option<Move> {
    let option = match &position.terms[term] {
        game if size >= *game.heap()? => return None,
        Term::Heap(_) => Term::Heap(size),
        _ => Term::Form(Form::Atom(Atom::nimber(size))),
    };
    Some(position.make_move(player, term, 0, option))
}

/// The names of the moves, with those of a heap as one range, such as `7->0..6`, and `...` for
/// those of a game that are left out.
pub fn names(position: &Position, player: Player) -> Limited<Vec<String>> {
    let mut names = Vec::new();
    for (term, game) in position.terms.iter().enumerate() {
        match (game.heap(), shrink(position, player, term, BigUint::ZERO)) {
            (Some(size), Some(emptied)) if size.bits() > 1 => {
                names.push(format!("{}..{}", emptied.name(), size - 1u8))
            }
            (Some(_), emptied) => names.extend(emptied.map(|only| only.name().into())),
            (None, _) => {
                let listed = first_moves(position, player, term)?;
                names.extend(listed.iter().map(|listed| listed.name().into()));
                names.extend((game.mobility(player) as usize > listed.len()).then(|| "...".into()));
            }
        }
    }
    Ok(names)
}

/// Reads the name of a move. Spaces never matter, and letter case and the number of the term only where they
/// tell two moves apart.
pub fn read(position: &Position, player: Player, text: &str) -> Result<Move, Error> {
    let typed: String = text.split_whitespace().collect();
    let mut moves = listed(position, player)?;
    if let Some(size) = typed.rsplit_once("->").and_then(|(_, size)| size.parse::<BigUint>().ok()) {
        moves.extend(
            (0..position.terms.len()).filter_map(|term| shrink(position, player, term, size.clone())),
        );
    }
    let understood = named(position, player, &typed).collect_vec();
    moves.extend(understood.iter().cloned());
    let bare = |played: &Move| -> String {
        played
            .name()
            .split_once(':')
            .filter(|_| position.terms.len() > 1)
            .map_or(played.name(), |(_, rest)| rest)
            .into()
    };
    if let Some(exact) = moves.iter().find(|played| played.name() == typed) {
        return Ok(exact.clone());
    }
    let alike = |played: &&Move| {
        played.name().eq_ignore_ascii_case(&typed)
            || bare(played).eq_ignore_ascii_case(&typed)
            || understood.iter().any(|other| other.name() == played.name())
    };
    let help = match moves.iter().filter(alike).unique_by(|played| played.name()).collect_vec()[..] {
        [only] => return Ok(only.clone()),
        [] => {
            // The same cells in another order are the likeliest slip.
            let cells = |name: &str| {
                name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).sorted().collect_vec()
            };
            let turned = moves
                .iter()
                .find(|played| played.option.heap().is_none() && cells(&bare(played)) == cells(&typed));
            turned.map(|played| format!("did you mean `{}`?", played.name()))
        }
        ref several => {
            let names = several.iter().take(8).map(|played| played.name()).join(" or ");
            return Err(BadInput::new(format!("{} could be several moves", quoted(text.trim())))
                .help(format!("type {names}"))
                .into());
        }
    };
    let mistake = BadInput::new(format!("{} is not a move of {}'s here", quoted(text.trim()), player.name()));
    Err(help.into_iter().fold(mistake, BadInput::help).into())
}
