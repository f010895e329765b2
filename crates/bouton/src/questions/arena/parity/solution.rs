//! Solution files, as PGSolver and Oink read and write them: `ID WINNER MOVE;`, with a move where the owner wins.

use std::fmt::Write;
use std::io::Read;

use super::game::{Choice, LOST, UNSOLVED};
use super::{Ids, Parity, scanner::Scanner};
use bouton_core::base::{Budget, Error, Player, quoted};

/// All that an answer needs of a game whose edges it does not keep.
#[derive(Debug)]
pub struct Solution {
    pub ids: Ids,
    pub start: Option<u32>,
    pub owners: Vec<Player>,
    pub choices: Vec<Choice>,
}

impl Solution {
    pub fn new(parity: &Parity, choices: Vec<Choice>) -> Solution {
        let owners = (0..parity.game.len()).map(|vertex| parity.game.owner(vertex)).collect();
        Solution { ids: parity.ids.clone(), start: parity.start, owners, choices }
    }

    pub fn text(&self) -> String {
        let highest = self.ids.id(self.choices.len() as u32 - 1);
        let mut text = format!("paritysol {highest};\n");
        for ((&owner, &choice), vertex) in self.owners.iter().zip(&self.choices).zip(0..) {
            let _ = match choice {
                LOST => writeln!(text, "{} {};", self.ids.id(vertex), owner.opponent() as u8),
                to => writeln!(text, "{} {} {};", self.ids.id(vertex), owner as u8, self.ids.id(to)),
            };
        }
        text
    }
}

/// The choices that a file makes. One that is no solution of this game, whoever wins, is rejected here.
pub fn read_solution<'a>(
    parity: &Parity,
    input: Box<dyn Read + 'a>,
    name: &'a str,
    budget: &'a Budget,
) -> Result<Vec<Choice>, Error> {
    let Parity { game, ids, .. } = parity;
    let mut text = Scanner::new(input, name, budget);
    let mut choices = vec![UNSOLVED; game.labels.len()];
    while !text.is_done()? {
        let line = text.line;
        let word = text.run(u8::is_ascii_alphabetic);
        if word.eq_ignore_ascii_case("paritysol") {
            text.small_number();
            text.end(line, "`;`")?;
            continue;
        } else if !word.is_empty() {
            return Err(
                text.mistake(line, format!("expected `paritysol` or a vertex, found {}", quoted(&word)))
            );
        }
        let id = text.number("the id of a vertex")?;
        let winner = text.player("the winner")?;
        let to = text.small_number();
        text.end(line, "a move or `;`")?;
        let reject = |why: String| Error::Rejected(format!("{name}, line {line}: vertex {id} {why}"));
        let vertex = ids.place(id).ok_or_else(|| reject("is not in the game".into()))?;
        if choices[vertex as usize] != UNSOLVED {
            return Err(reject("is solved twice".into()));
        }
        choices[vertex as usize] = match to {
            _ if winner != game.owner(vertex) as u32 => LOST,
            None => return Err(reject("is won by its owner, but has no move".into())),
            Some(to) => (ids.place(to))
                .filter(|to| game.graph.from(vertex).contains(to))
                .ok_or_else(|| reject(format!("moves to {to}, which is not one of its successors")))?,
        };
    }
    match choices.iter().position(|&choice| choice == UNSOLVED) {
        Some(vertex) => {
            Err(Error::Rejected(format!("{name} does not solve vertex {}", ids.id(vertex as u32))))
        }
        None => Ok(choices),
    }
}
