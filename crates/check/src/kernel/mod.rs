//! The kernel: what games are, and which steps follow from which.
//!
//! There is one judgment, "Left wins this sum moving first" or "moving second", where a win is reached in
//! finitely many moves. Right's claims are Left's claims on the negative. Start at `judge.rs`.

pub mod atom;
pub mod board;
mod claims;
pub mod forms;
pub mod general;
mod goal_games;
mod judge;
pub mod names;
mod normal;
pub mod rules;
pub mod ruleset;
pub mod symbols;
pub mod symmetry;
pub mod terms;
mod weights;

use std::borrow::Cow;

use crate::memory::Scales;
use crate::syntax::{excerpt, head::Head, step::Step, tokens::Tokens};
use crate::threads::Share;
use crate::{Checked, Report};
pub use judge::{Goal, Judge};

/// One of the two players.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Player {
    /// The player whom positive games favour.
    Left,
    /// Her opponent.
    Right,
}

impl Player {
    pub(crate) fn named(name: &str) -> Checked<Player> {
        let named = [Player::Left, Player::Right].into_iter().find(|player| player.name() == name);
        named.ok_or_else(|| format!("{} is no player", excerpt(name)))
    }

    pub(crate) fn name(self) -> &'static str {
        ["left", "right"][self as usize]
    }

    pub(crate) fn opponent(self) -> Player {
        [Player::Right, Player::Left][self as usize]
    }
}

type Keep<'a, 'b> = Option<&'a mut (dyn FnMut(&mut Judge) + 'b)>;

/// Checks each proof of a file with those before it as its parts, and reports on the last. With `keep`, each
/// judge also notes the winner's moves, and is handed over at its end.
pub fn run(tokens: &mut Tokens, parts: &[Report], mut share: Share, mut keep: Keep) -> Checked<Report> {
    let (mut accepted, given) = (Cow::Borrowed(parts), parts.len());
    loop {
        let report = run_one(tokens, &accepted, &mut share, keep.as_deref_mut())?;
        if !tokens.more {
            let (given, within) = accepted.split_at(given);
            return Ok(report.resting_on(within, given));
        }
        ensure!(!report.head.has_goal(), "a game with a goal cannot be a part");
        accepted.to_mut().push(report);
    }
}

fn run_one(tokens: &mut Tokens, parts: &[Report], share: &mut Share, keep: Keep) -> Checked<Report> {
    let head = Head::read(tokens)?;
    if head.endless.condition.is_some() {
        return crate::arena::run(tokens, head);
    }
    let mut judge = Judge::new(&head, parts)?;
    judge.played = keep.is_some().then(Vec::new);
    let (mut step, mut steps, mut scales) = (Step::default(), 0, Scales::new(share.memory));
    while step.read(tokens, &head)? {
        judge.step(&step, share)?;
        scales.weigh(&mut judge, tokens)?;
        judge.witnesses.extend(keep.is_some().then(|| crate::book::witness(&step)).flatten());
        steps +=
            1 + if step.replies { step.reasons.iter().filter(|reason| reason.closes()).count() } else { 0 };
    }
    keep.into_iter().for_each(|keep| keep(&mut judge));
    let moves = judge.proved;
    if let Some(claim) = head.claims.get(moves.len()) {
        return Err(format!("no step proves the claim `{}`", claim.text()));
    }
    let claims = head.claims.iter().map(|claim| claim.text()).collect();
    Ok(Report::new(head, claims, moves, steps as u64, tokens.bytes))
}
