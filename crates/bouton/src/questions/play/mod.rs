//! A game in progress, in which it is always known who wins.

pub mod htp;
mod stored;

use std::io::Read;
use std::sync::Arc;

use crate::position::typed;
use bouton_check::Book;
use num_bigint::BigUint;

use crate::picture::panel;
use crate::position::{Move, Position};
use crate::proof::Proof;
use crate::questions::solve::{Solve, Verdict};
use bouton_check::Report;
use bouton_core::base::{Error, Player, Settings};
use bouton_core::game::Term;

/// A game in progress. It solves a position only when what it knows does not settle it.
///
/// ```
/// use bouton::{Play, Player, Settings};
///
/// let (mut game, settings) = (Play::new("nim 1 2".parse()?, Player::Left, false), Settings::new());
/// assert_eq!(game.winner(&settings)?, Some(Player::Left));
/// game.play("2->0")?;
/// assert_eq!(game.advice(&settings)?.winning_move().unwrap().name(), "1:1->0");
/// # Ok::<(), bouton::Error>(())
/// ```
pub struct Play {
    /// The opening first, and the present turn last.
    turns: Vec<Turn>,
    misere: bool,
    book: Option<Book>,
}

struct Turn {
    position: Position,
    mover: Player,
    /// None in a draw, and until it is known.
    winner: Option<Player>,
    advice: Option<Advice>,
    guide: Option<Guide>,
}

/// A witness by which the winner has played ever since it was found, and which gives her every further move.
#[derive(Clone)]
struct Guide {
    witness: Arc<[usize]>,
    is_stored: bool,
}

/// How a game has ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ending {
    /// None for a draw.
    pub winner: Option<Player>,
    /// Why, as a clause that opens a sentence, such as `Left has no move`.
    pub reason: String,
}

/// Whether the player to move has a winning or a drawing move, and how that is known.
#[derive(Clone, Debug)]
pub struct Advice {
    winning_move: Option<Move>,
    /// Whether the move only keeps a draw.
    is_draw: bool,
    from_stored_proof: bool,
    proof: Option<Proof>,
}

impl Advice {
    /// A winning move, if there is one.
    pub fn winning_move(&self) -> Option<&Move> {
        self.winning_move.as_ref().filter(|_| !self.is_draw)
    }

    /// In a draw, a move that does not lose.
    pub fn drawing_move(&self) -> Option<&Move> {
        self.winning_move.as_ref().filter(|_| self.is_draw)
    }

    /// Whether the move was taken from the stored proof.
    pub fn is_from_stored_proof(&self) -> bool {
        self.from_stored_proof
    }

    /// The checked proof, if this very position was solved for the advice.
    pub fn proof(&self) -> Option<&Proof> {
        self.proof.as_ref()
    }
}

impl Play {
    /// A game from this position.
    pub fn new(position: Position, starter: Player, misere: bool) -> Play {
        Play {
            misere: misere || position.is_misere(),
            turns: vec![Turn { position, mover: starter, winner: None, advice: None, guide: None }],
            book: None,
        }
    }

    /// Checks a stored proof, and starts the game that it is about. The starter is that of its first claim,
    /// unless one is given.
    pub fn from_proof(proof: impl Read, starter: Option<Player>) -> Result<Play, Error> {
        let book = Book::read(proof).map_err(crate::proof::stored_failure)?;
        let claims = book.report().claims();
        let first =
            Player::BOTH.into_iter().find(|player| claims[0].starts_with(&format!("{player} starts")));
        let starter = starter.or(first).unwrap_or(Player::Left);
        let mut game = Play::new(stored::position(&book)?, starter, book.report().play() == "misere");
        let claimed = |winner: Option<Player>| {
            let claim = Verdict::new(winner, None).claim(starter).to_string();
            Some((winner, claims.iter().position(|known| *known == claim)?))
        };
        if let Some((winner, claim)) =
            [Some(Player::Left), Some(Player::Right), None].into_iter().find_map(claimed)
        {
            let opening = &mut game.turns[0];
            opening.winner = winner;
            opening.guide =
                book.witness(claim).map(|witness| Guide { witness: witness.into(), is_stored: true });
            // The book has the other winning moves, and no drawing ones.
            let is_needed = opening.guide.is_some() || winner.is_none();
            if let Some(name) = book.report().moves()[claim].as_ref().filter(|_| is_needed) {
                let winning_move = Some(typed::read(&opening.position, starter, name)?);
                let is_draw = winner.is_none();
                opening.advice = Some(Advice { winning_move, is_draw, from_stored_proof: true, proof: None });
            }
        }
        Ok(Play { book: Some(book), ..game })
    }

    /// What the stored proof established, if there is one.
    pub fn stored_proof(&self) -> Option<&Report> {
        self.book.as_ref().map(Book::report)
    }

    /// Whether the game began at this position, under its rules.
    pub fn began_at(&self, position: &Position) -> bool {
        stored::is_same(&self.turns[0].position, position)
    }

    fn now(&self) -> &Turn {
        &self.turns[self.turns.len() - 1]
    }

    fn now_mut(&mut self) -> &mut Turn {
        self.turns.last_mut().expect("the opening is never undone")
    }

    /// The present position.
    pub fn position(&self) -> &Position {
        &self.now().position
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Player {
        self.now().mover
    }

    /// Whether the player who has no move wins.
    pub fn is_misere(&self) -> bool {
        self.misere
    }

    /// The names of the mover's moves; none once the game is over. A heap's are one range, such as `7->0..6`,
    /// and `...` stands for the rest of a game's if they are very many.
    pub fn moves(&self) -> Result<Vec<String>, Error> {
        self.position().refuse_long_board()?;
        Ok(typed::names(self.position(), self.mover())?)
    }

    /// The present turn as [panels](crate::panel), with the clicks that make each move.
    pub fn panels(&self) -> Result<panel::Turn, Error> {
        self.position().allow_play(self.misere)?;
        Ok(panel::Turn::of(self.position(), self.mover())?)
    }

    /// How the game has ended, if the mover has no move.
    pub fn ending(&self) -> Option<Ending> {
        let Turn { position, mover, .. } = self.now();
        let is_unlisted = position.terms.iter().any(|term| term.refuse_unlisted().is_err());
        if is_unlisted || position.count_moves(*mover) > 0 {
            return None;
        }
        let reason = match position.goal().zip(self.reached_goal()) {
            Some(((goal, _), winner)) => goal.how_won(winner, *mover),
            None => format!("{} has no move", mover.name()),
        };
        Some(Ending { winner: position.result(*mover, self.misere), reason })
    }

    /// Who has won by a goal, in a game that is won that way and not by the last move.
    pub fn reached_goal(&self) -> Option<Player> {
        self.position().reached_goal(self.mover())
    }

    /// The winner's move by her guide.
    fn guided(&self) -> Option<Advice> {
        let Turn { position, mover, guide, .. } = self.now();
        let ([term @ Term::Game { rules, negated, state }], Some(guide)) = (&position.terms[..], guide)
        else {
            return None;
        };
        let option =
            rules.invariant()?.follow(state.numbers(), mover.swapped_if(*negated), &guide.witness)?;
        let winning_move = Some(position.make_move(*mover, 0, 0, term.in_state(option)));
        Some(Advice { winning_move, is_draw: false, from_stored_proof: guide.is_stored, proof: None })
    }

    /// A winning move from the stored proof. One that goes back to an earlier turn will not do, since play could then
    /// go round for ever.
    fn stored_move(&mut self, settings: &Settings) -> Result<Option<Move>, Error> {
        let position = self.position().clone();
        let mover = self.mover();
        let look_up = |book: &mut Book| book.winning_move(&position.to_string(), &mover.to_string());
        let Some(name) = settings.run(|_| Ok(self.book.as_mut().and_then(look_up)))? else { return Ok(None) };
        let played = typed::read(&position, mover, &name)?;
        let after = position.after(&played).to_string();
        let is_repeated = |turn: &Turn| turn.mover != mover && turn.position.to_string() == after;
        Ok(Some(played).filter(|_| position.always_ends() || !self.turns.iter().any(is_repeated)))
    }

    /// Who wins from here with best play; none for a draw.
    pub fn winner(&mut self, settings: &Settings) -> Result<Option<Player>, Error> {
        if self.now().winner.is_none() {
            self.advice(settings)?;
        }
        Ok(self.now().winner)
    }

    /// The mover's winning or drawing move: from her trees or matching, or from the stored proof where it has one, and
    /// otherwise by solving from here.
    pub fn advice(&mut self, settings: &Settings) -> Result<Advice, Error> {
        let position = self.position().clone();
        let mover = self.mover();
        if let Some(advice) = &self.now().advice {
            return Ok(advice.clone());
        }
        let mut advice = Advice { winning_move: None, is_draw: false, from_stored_proof: false, proof: None };
        if self.now().winner == Some(mover.opponent()) {
            return Ok(advice);
        }
        if let Some(advice) = self.guided() {
            return Ok(self.now_mut().advice.insert(advice).clone());
        }
        let winner = if let Some(played) = self.stored_move(settings)? {
            advice.winning_move = Some(played);
            advice.from_stored_proof = true;
            self.now_mut().guide = None;
            Some(mover)
        } else {
            let question = Solve::new(&position).first(mover).misere(self.misere);
            // Where play can repeat, moves that each keep the win may still go round for ever. The quickest do not.
            let answer = match position.always_ends() {
                true => question.run(settings)?,
                false => settings.run(|budget| question.by_arena(settings, budget))?,
            };
            let verdict = answer.verdict(mover).expect("the mover was solved");
            if let Some(known) = self.now().winner {
                answer.confirm(mover, Some(known))?;
            }
            let witness = verdict.certificate().map(|held| held.decision.witness[..].into());
            self.now_mut().guide = witness.map(|witness| Guide { witness, is_stored: false });
            (advice.winning_move, advice.proof) = (verdict.winning_move.clone(), answer.proof().cloned());
            advice.is_draw = verdict.winner().is_none();
            verdict.winner()
        };
        self.now_mut().winner = winner;
        Ok(self.now_mut().advice.insert(advice).clone())
    }

    /// A move for a player who is lost: one that leaves the opponent much to choose from, and so room to err.
    pub fn stubborn_move(&self) -> Result<Option<Move>, Error> {
        let position = self.position();
        let mover = self.mover();
        if let Some(index) = position.likely_moves(mover).and_then(|moves| moves.first().copied()) {
            return Ok(Some(position.nth_move(mover, (0, index))?));
        }
        let mut moves = typed::listed(position, mover)?;
        let largest =
            position.terms.iter().enumerate().filter_map(|(term, game)| Some((game.heap()?, term))).max();
        let nibble = largest.filter(|(size, _)| **size > BigUint::ZERO);
        moves.extend(nibble.and_then(|(size, term)| typed::shrink(position, mover, term, size - 1u8)));
        let lost = |played: &Move| {
            let [before, after] =
                [&position.terms[played.term], &played.option].map(|term| term.mobility(mover.opponent()));
            i64::from(before) - i64::from(after)
        };
        Ok(moves.into_iter().min_by_key(lost))
    }

    /// Makes the move with this name. After a mistake in the name, nothing has changed.
    pub fn play(&mut self, name: &str) -> Result<Move, Error> {
        let Turn { position, mover, winner, advice, guide } = self.now();
        let played = typed::read(position, *mover, name)?;
        // The winner stays the same after any move of the loser's, and after the advised one.
        let advised =
            advice.as_ref().and_then(Advice::winning_move).is_some_and(|best| best.name() == played.name());
        let winner = winner.filter(|winner| winner != mover || advised);
        self.turns.push(Turn {
            position: position.after(&played),
            mover: mover.opponent(),
            winner,
            advice: None,
            guide: guide.clone().filter(|_| winner.is_some()),
        });
        Ok(played)
    }

    /// Takes back the last move, unless there is none.
    pub fn undo(&mut self) -> bool {
        self.turns.len() > 1 && self.turns.pop().is_some()
    }
}
