//! A parity game and its solution in the formats of PGSolver: `ID PRIORITY OWNER SUCCESSOR,... "LABEL";` and
//! `ID WINNER MOVE;`.

use std::fmt::Write;

use num_bigint::BigUint;

use crate::budget::Meter;
use crate::calculi::parity::{Vertex, describe_vertex};
use crate::error::Checked;
use crate::meaning::description::{Description, Digest};
use crate::meaning::player::Player;
use crate::meaning::states::natural;
use crate::text::{decimal, excerpt};

/// With a priority from here on, Bouton's proofs have small ones in the same order.
const LARGE: u32 = 1 << 30;

pub struct ParityFile {
    /// Rising.
    ids: Vec<u64>,
    vertices: Vec<Vertex>,
    /// The priorities as written, if `vertices` has smaller ones and these fit in a proof.
    written: Option<Vec<u32>>,
}

struct Listed {
    id: u64,
    priority: BigUint,
    owner: Player,
    successors: Vec<u64>,
}

/// Has `take` read the words of each statement, without its label and with its commas as words.
fn each_statement(text: &str, meter: &mut Meter, mut take: impl FnMut(&[&str]) -> Checked) -> Checked {
    let mut words = Vec::new();
    for (number, mut line) in (1..).zip(text.lines()) {
        loop {
            line = line.trim_start();
            let end = line.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(line.len());
            let length = match line.chars().next() {
                None | Some('#') => break,
                Some('/') if line.starts_with("//") => break,
                Some('"') => {
                    line[1..].find('"').ok_or_else(|| format!("line {number}: a label has no end"))? + 2
                }
                Some(';') => {
                    take(&words).map_err(|fault| fault.reworded(|why| format!("line {number}: {why}")))?;
                    words.clear();
                    1
                }
                Some(first) => {
                    let length = end.max(first.len_utf8());
                    meter.push(&mut words, &line[..length])?;
                    length
                }
            };
            meter.work(length)?;
            line = &line[length..];
        }
    }
    ensure!(words.is_empty(), "the last statement has no `;`");
    Ok(())
}

fn id(word: &str) -> Checked<u64> {
    Ok(decimal(word).ok_or_else(|| format!("expected the id of a vertex, found {}", excerpt(word)))?)
}

fn player(word: &str) -> Checked<Player> {
    match decimal(word) {
        Some(0u8) => Ok(Player::Left),
        Some(1) => Ok(Player::Right),
        _ => reject!("a player is 0 or 1, not {}", excerpt(word)),
    }
}

fn listed(words: &[&str]) -> Checked<Listed> {
    let [number, priority, owner, list @ ..] = words else {
        reject!("expected an id, a priority and an owner")
    };
    let has_commas = list.iter().skip(1).step_by(2).all(|&word| word == ",") && list.last() != Some(&",");
    ensure!(has_commas, "expected successors with commas between them");
    let successors = list.iter().step_by(2).map(|word| id(word)).collect::<Checked<_>>()?;
    Ok(Listed { id: id(number)?, priority: natural(priority)?, owner: player(owner)?, successors })
}

/// The least priorities with the same order and parities, where those of one parity that follow each other merge.
fn compressed(all: &[Listed]) -> Vec<u32> {
    let mut order: Vec<usize> = (0..all.len()).collect();
    order.sort_by_key(|&place| &all[place].priority);
    let mut priorities = vec![0; all.len()];
    let mut priority = 0;
    for place in order {
        priority += u32::from((priority % 2 == 1) != all[place].priority.bit(0));
        priorities[place] = priority;
    }
    priorities
}

impl ParityFile {
    pub fn read(text: &str, meter: &mut Meter) -> Checked<ParityFile> {
        let mut all = Vec::new();
        each_statement(text, meter, |words| {
            match words {
                [word, _] if ["parity", "start"].contains(&&*word.to_ascii_lowercase()) => {}
                _ => all.push(listed(words)?),
            }
            Ok(())
        })?;
        all.sort_by_key(|vertex| vertex.id);
        let ids: Vec<u64> = all.iter().map(|vertex| vertex.id).collect();
        if let Some(pair) = ids.windows(2).find(|pair| pair[0] == pair[1]) {
            reject!("the id {} is repeated", pair[0]);
        }
        let mut written: Option<Vec<u32>> =
            all.iter().map(|vertex| u32::try_from(&vertex.priority).ok()).collect();
        let small = written.take_if(|written| written.iter().all(|&priority| priority < LARGE));
        let priorities = small.unwrap_or_else(|| compressed(&all));
        let mut file = ParityFile { ids, vertices: Vec::new(), written };
        let mut next_id = 0;
        for (vertex, priority) in all.into_iter().zip(priorities) {
            let successors = vertex.successors.iter().map(|&id| file.place(id)).collect::<Checked<_>>()?;
            let gap = usize::try_from(vertex.id - next_id).map_err(|_| "an id is too large")?;
            next_id = vertex.id.saturating_add(1);
            file.vertices.push(Vertex { gap, owner: vertex.owner, priority, successors, choice: None });
        }
        Ok(file)
    }

    fn place(&self, id: u64) -> Checked<u32> {
        let Ok(place) = self.ids.binary_search(&id) else { reject!("the game has no vertex {id}") };
        Ok(u32::try_from(place).map_err(|_| "the game has too many vertices")?)
    }

    /// Each digest that a proof about this game may have.
    pub fn digests(&self) -> Vec<Digest> {
        let usual = self.vertices.iter().map(|vertex| vertex.priority).collect();
        let digest = |priorities: &Vec<u32>| {
            let mut description = Description::of("parity");
            for (vertex, &priority) in self.vertices.iter().zip(priorities) {
                describe_vertex(&mut Vertex { priority, ..vertex.clone() }, &mut description);
            }
            description.digest()
        };
        [&usual].into_iter().chain(&self.written).map(digest).collect()
    }

    /// A solution of this game, as a proof in the text form.
    pub fn proof(&self, solution: &str, meter: &mut Meter) -> Checked<String> {
        let mut verdicts = vec![None; self.vertices.len()];
        each_statement(solution, meter, |words| {
            let (vertex, winner, target) = match *words {
                [word, _] if word.eq_ignore_ascii_case("paritysol") => return Ok(()),
                [vertex, winner] => (vertex, winner, None),
                [vertex, winner, target] => (vertex, winner, Some(self.place(id(target)?)?)),
                _ => reject!("expected a vertex, its winner and perhaps a move"),
            };
            let old = verdicts[self.place(id(vertex)?)? as usize].replace((player(winner)?, target));
            ensure!(old.is_none(), "vertex {vertex} is solved twice");
            Ok(())
        })?;
        let count = self.vertices.len();
        let won = verdicts.iter().flatten().filter(|(winner, _)| *winner == Player::Left).count();
        let mut proof = format!(
            "bouton-proof 1\nposition parity {count}\nplay normal\nclaim left wins {won} of {count} vertices\n\
             endless parity\nsteps\n"
        );
        for (place, vertex) in self.vertices.iter().enumerate() {
            let id = self.ids[place];
            let Some((winner, target)) = verdicts[place] else {
                reject!("the solution leaves out vertex {id}")
            };
            let Vertex { gap, owner, priority, successors, .. } = vertex;
            let _ =
                write!(proof, "{} skip {gap} {} {priority} {}", place + 1, owner.name(), successors.len());
            for successor in successors {
                let _ = write!(proof, " {successor}");
            }
            let _ = match successors.iter().position(|&successor| Some(successor) == target) {
                _ if winner != *owner => writeln!(proof, " loses"),
                Some(index) => writeln!(proof, " wins {index}"),
                None => {
                    reject!("the winner of vertex {id} owns it, and the solution gives her no legal move")
                }
            };
        }
        Ok(proof + "end\n")
    }
}
