//! Strategies with memory, as a table of rows.
//!
//! Each row stands for a turn in some state of memory, and names the rows that its moves lead to. The first rows
//! are the turns that the claims are about. Every other gets its turn from the first row that leads to it, so a
//! proof cannot misstate a position.
//!
//! - Where the mover wins, her one move leads to a row where the opponent loses. Where he loses, each of his moves
//!   leads to a row where she wins. So she can keep play among her rows, where only he can be stuck, and she wins
//!   if the endless plays among them are hers (`cycles.rs`).
//! - Where the mover draws, some move leads to a drawn row, and every other to a row where the opponent draws
//!   or wins. So each player can keep play among the drawn rows until the other steps into a loss.
//!
//! A player who numbers her rows at each turn from 1 needs only remember that number. So her strategy needs no more
//! states of memory than she has rows at one turn.

use super::board::{Turns, mover};
use super::graph::Lists;
use super::row::{Kind, Row};
use super::{condition::Condition, cycles};
use crate::Checked;
use crate::kernel::Player;
use crate::syntax::{excerpt, tokens::Tokens};

/// A claim about a turn.
enum Claim<'a> {
    /// Who wins, or nobody.
    Winner(Option<Player>),
    WinningMoves(Vec<&'a str>),
}

pub struct Table {
    pub turns: Vec<u32>,
    kinds: Vec<Kind>,
    pub next: Lists,
}

impl Table {
    pub fn winner(&self, row: u32) -> Option<Player> {
        let mover = mover(self.turns[row as usize]);
        match self.kinds[row as usize] {
            Kind::Wins(_) | Kind::Stuck => Some(mover),
            Kind::Loses => Some(mover.opponent()),
            Kind::Draws | Kind::Replies => None,
        }
    }

    /// Reads the rows, and checks that they follow the moves of the game.
    fn read(tokens: &mut Tokens, game: &mut dyn Turns, misere: bool, turns: Vec<u32>) -> Checked<Table> {
        let (mut table, mut row) = (Table { turns, kinds: Vec::new(), next: Lists::new() }, Row::default());
        while row.read(tokens)? {
            let turn =
                *table.turns.get(table.kinds.len()).ok_or("no claim or earlier step leads to this one")?;
            let moves = game.moves(turn)?;
            let (name, count) = (|| game.name(turn), moves.len());
            let moves = match row.kind {
                Kind::Wins(index) => {
                    moves.get(index..).filter(|rest| !rest.is_empty()).map(|rest| &rest[..1])
                }
                _ => Some(&moves[..]),
            };
            let moves = moves.ok_or_else(|| format!("the move is illegal: {} has {count} moves", name()))?;
            ensure!(moves.len() == row.next.len(), "{} has {count} moves, not {}", name(), row.next.len());
            match row.kind {
                Kind::Stuck => ensure!(misere, "{} is stuck, and so lost under normal play", name()),
                Kind::Loses => {
                    ensure!(!misere || count > 0, "{} is stuck, and so won under misère play", name())
                }
                _ => {}
            }
            for (&after, &next) in moves.iter().zip(&row.next) {
                if next as usize == table.turns.len() {
                    table.turns.push(after);
                }
                let known = table.turns.get(next as usize);
                let known = *known.ok_or_else(|| format!("step {} is cited out of order", next + 1))?;
                ensure!(
                    known == after,
                    "step {} is about {}, not {}",
                    next + 1,
                    game.name(known),
                    game.name(after)
                );
            }
            table.kinds.push(row.kind);
            table.next.push(row.next.iter().copied())?;
        }
        ensure!(table.kinds.len() == table.turns.len(), "step {} is missing", table.kinds.len() + 1);
        Ok(table)
    }

    /// Checks that the verdicts of each row and of those that follow it fit together.
    fn check_traps(&self, game: &dyn Turns) -> Checked {
        for (row, next) in self.next.iter().enumerate() {
            let (kind, name) = (self.kinds[row], |row: usize| game.name(self.turns[row]));
            for &after in next {
                let fault = match (kind, self.kinds[after as usize]) {
                    (_, Kind::Replies) => "leads to a step with no verdict",
                    (Kind::Replies, _) | (Kind::Wins(_), Kind::Loses) => continue,
                    (Kind::Loses | Kind::Draws, Kind::Wins(_) | Kind::Stuck) | (Kind::Draws, Kind::Draws) => {
                        continue;
                    }
                    (Kind::Wins(_), _) => "is the winner's, and leaves her region",
                    (Kind::Draws, _) => "wins, so the first is no draw",
                    _ => "lets the loser out: the region is no trap",
                };
                return Err(format!("the move from {} to {} {fault}", name(row), name(after as usize)));
            }
            let holds =
                kind != Kind::Draws || next.iter().any(|&after| self.kinds[after as usize] == Kind::Draws);
            ensure!(holds, "no move from {} keeps the draw", name(row));
        }
        Ok(())
    }

    /// The most rows that the player wins at one turn.
    fn memory(&self, player: Player) -> usize {
        let own = (0..self.next.len()).filter(|&row| self.winner(row) == Some(player));
        let mut turns: Vec<u32> = own.map(|row| self.turns[row as usize]).collect();
        turns.sort_unstable();
        turns.chunk_by(|a, b| a == b).map(<[u32]>::len).max().unwrap_or(0)
    }

    /// Checks a claim against its row, and gives the name of the winning move, or of the first that keeps a draw.
    fn meets(&self, claim: &Claim, row: u32, game: &mut dyn Turns) -> Checked<Option<String>> {
        let (turn, kind) = (self.turns[row as usize], self.kinds[row as usize]);
        match claim {
            Claim::Winner(winner) => {
                ensure!(
                    kind != Kind::Replies && self.winner(row) == *winner,
                    "step {} has another verdict",
                    row + 1
                );
            }
            Claim::WinningMoves(claimed) => {
                ensure!(kind == Kind::Replies, "step {} must be `replies`", row + 1);
                let moves = self.next.get(row).iter().enumerate();
                let winning = moves.filter(|(_, after)| self.kinds[**after as usize] == Kind::Loses);
                let names =
                    winning.map(|(index, _)| game.move_name(turn, index)).collect::<Checked<Vec<_>>>()?;
                ensure!(names == *claimed, "the winning moves are {}", excerpt(&names.join(" ")));
            }
        }
        let played = match kind {
            Kind::Wins(index) => Some(index),
            Kind::Draws => {
                self.next.get(row).iter().position(|&after| self.kinds[after as usize] == Kind::Draws)
            }
            _ => None,
        };
        played.map(|index| game.move_name(turn, index)).transpose()
    }
}

fn read_claim<'a>(words: &[&'a str], game: &dyn Turns) -> Option<Checked<(u32, Claim<'a>)>> {
    let (starter, position, rest) = match words {
        [starter, "starts,", rest @ ..] => (starter, None, rest),
        [starter, "starts", "at", position, rest @ ..] => (starter, Some(position.strip_suffix(',')?), rest),
        _ => return None,
    };
    let claim = match rest {
        ["draw"] => Claim::Winner(None),
        [winner, "wins"] => Claim::Winner(Some(Player::named(winner).ok()?)),
        ["winning", "moves", "none"] if position.is_none() => Claim::WinningMoves(Vec::new()),
        ["winning", "moves", names @ ..] if position.is_none() && !names.is_empty() => {
            Claim::WinningMoves(names.into())
        }
        _ => return None,
    };
    Some(game.opening(position, Player::named(starter).ok()?).map(|turn| (turn, claim)))
}

/// Checks the rows and the claims, and gives each claim's winning move.
pub fn check(
    tokens: &mut Tokens,
    game: &mut dyn Turns,
    condition: &Condition,
    misere: bool,
    texts: &[String],
) -> Checked<Vec<Option<String>>> {
    let (mut claims, mut turns, mut memory) = (Vec::new(), Vec::new(), [None; 2]);
    for text in texts {
        let (words, unknown) =
            (text.split(' ').collect::<Vec<_>>(), || format!("unknown claim {}", excerpt(text)));
        if let [player, "uses", "memory", "at", "most", states] = words[..] {
            let bound = &mut memory[Player::named(player)? as usize];
            ensure!(bound.is_none(), "a player's memory is claimed twice");
            *bound = Some(states.parse::<usize>().map_err(|_| unknown())?);
        } else {
            ensure!(memory == [None; 2], "the claims on memory come last");
            let (turn, claim) = read_claim(&words, game).ok_or_else(unknown)??;
            turns.push(turn);
            claims.push(claim);
        }
    }
    ensure!(!claims.is_empty(), "the proof claims no verdict");
    let table = Table::read(tokens, game, misere, turns)?;
    tokens.finish();
    table.check_traps(game)?;
    if let Some(row) = table.kinds.iter().position(|&kind| kind == Kind::Draws) {
        let name = game.name(table.turns[row]);
        ensure!(
            matches!(condition, Condition::Draw),
            "{name} cannot be drawn, since endless play has a winner"
        );
    }
    for (player, bound) in [Player::Left, Player::Right].into_iter().zip(memory) {
        cycles::check(&table, player, condition, game, tokens)?;
        let states = bound.map_or(0, |_| table.memory(player));
        ensure!(states <= bound.unwrap_or(0), "{}'s strategy has {states} states of memory", player.name());
    }
    let meet = |((claim, text), row): ((&Claim, &String), u32)| {
        table.meets(claim, row, game).map_err(|why| format!("for the claim {}: {why}", excerpt(text)))
    };
    claims.iter().zip(texts).zip(0..).map(meet).collect()
}
