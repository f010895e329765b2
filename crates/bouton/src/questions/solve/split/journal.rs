//! The steps of a search that is kept whole, saved as it goes.
//!
//! Some searches lose too much by a split: every part would prove the same values again, and the lines that meet. Their steps
//! are saved instead, in numbered files, and a later run takes up the facts among them.

use flate2::Crc;

use super::folder::{Folder, STEPS};
use bouton_core::base::{Error, Limited};
use bouton_core::game::Term;
use bouton_core::solver::Solver;

const VERSION: &[u8] = b"bouton-steps 1\n";

/// A search that is expected to take more positions than this is kept whole.
const LEAST_POSITIONS: f64 = 4e6;

pub fn suits(solver: &mut Solver, sum: &[Term]) -> Limited<bool> {
    Ok(solver.expected_positions(sum)?.is_some_and(|positions| positions > LEAST_POSITIONS))
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

/// Gives a solver the steps of the first files, up to one that is damaged, and says how many it took.
fn take_up(folder: &Folder, sum: &[Term], solver: &mut Solver, files: usize) -> Limited<usize> {
    for file in 0..files {
        let bytes = std::fs::read(folder.file(&file.to_string(), STEPS)).unwrap_or_default();
        let content = bytes.strip_prefix(VERSION).and_then(|rest| rest.split_last_chunk());
        let Some((steps, _)) = content.filter(|&(steps, sum)| checksum(steps) == *sum) else {
            return Ok(file);
        };
        let Some(facts) = solver.log().import(steps)? else { return Ok(file) };
        solver.learn(sum, &facts)?;
    }
    Ok(files)
}

/// What the files hold of one solver's log.
#[derive(Default)]
pub struct Journal {
    files: usize,
    /// The number of the first step that is in no file, once there is one.
    unsaved: Option<usize>,
    /// Whether some of the steps are from an earlier run.
    pub is_restored: bool,
}

impl Journal {
    /// Gives a new solver the steps that a checkpoint holds, up to the first damaged file, and removes the files from there on.
    /// It also says how many files it took, and how many it removed.
    pub fn restore(
        folder: &Folder,
        sum: &[Term],
        new_solver: impl Fn() -> Limited<Solver>,
    ) -> Result<(Solver, Journal, [u64; 2]), Error> {
        let found = folder.list(STEPS)?.len();
        let mut solver = new_solver()?;
        let files = take_up(folder, sum, &mut solver, found)?;
        if files < found {
            // The log may hold a piece of the damaged file.
            drop(solver);
            solver = new_solver()?;
            take_up(folder, sum, &mut solver, files)?;
        }
        let journal = Journal { files, unsaved: Some(solver.log().next_number()), is_restored: files > 0 };
        journal.remove_others(folder)?;
        Ok((solver, journal, [files as u64, (found - files) as u64]))
    }

    /// Writes the steps that are in no file yet, and says how many files there now are.
    pub fn save(&mut self, folder: &Folder, solver: &mut Solver) -> Result<usize, Error> {
        if self.unsaved.is_none() {
            self.remove_others(folder)?;
        }
        let mut bytes = VERSION.to_vec();
        solver.log().export(self.unsaved.unwrap_or(1), &mut bytes);
        bytes.extend(checksum(&bytes[VERSION.len()..]));
        folder.write(&self.files.to_string(), STEPS, &bytes)?;
        self.files += 1;
        self.unsaved = Some(solver.log().next_number());
        Ok(self.files)
    }

    /// Removes the files of steps that are not this journal's.
    pub fn remove_others(&self, folder: &Folder) -> Result<(), Error> {
        let is_ours = |name: &String| name.parse().is_ok_and(|file: usize| file < self.files);
        folder
            .list(STEPS)?
            .iter()
            .filter(|name| !is_ours(name))
            .try_for_each(|name| folder.remove(name, STEPS))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use bouton_core::base::{Player, Settings};
    use bouton_core::game::Claim;

    use super::*;
    use crate::{Position, catalogue};

    #[test]
    fn a_search_goes_on_from_its_saved_steps() {
        let position: Position = "domineering 7x7".parse().unwrap();
        let mut head = position.head(false);
        let sum = position.seen_by(Player::Left);
        let folder = Folder::temporary(&head.question()).unwrap();
        let budget = Settings::new().threads(1).budget(Default::default());
        let restore = || Journal::restore(&folder, &sum, || catalogue::solver(&head, true, &budget)).unwrap();

        let search = |solver: &mut Solver, positions| {
            solver.search.worker.pause_after(Some(positions));
            solver.for_at_most(Duration::MAX, |solver| solver.solve(&sum)).unwrap()
        };
        let mut runs = 0;
        let (mut solver, proved) = loop {
            let (mut solver, mut journal, found) = restore();
            assert_eq!(found, [runs, 0]);
            match search(&mut solver, 100 * (runs + 1)) {
                Some(proved) => break (solver, proved),
                None => runs = journal.save(&folder, &mut solver).unwrap() as u64,
            }
        };
        assert!(runs > 2 && proved.wins);
        // The last run would not have done it alone.
        assert!(search(&mut catalogue::solver(&head, true, &budget).unwrap(), 100 * (runs + 1)).is_none());

        let second = folder.file("1", STEPS);
        let mut bytes = std::fs::read(&second).unwrap();
        bytes[VERSION.len() + 2] ^= 1;
        std::fs::write(second, bytes).unwrap();
        assert_eq!(restore().2, [1, runs - 1]);
        assert_eq!(folder.list(STEPS).unwrap(), ["0"]);

        head.claims.push(Claim::Wins { starter: Player::Left, winner: Player::Left });
        solver.log().prove(&proved.chain).unwrap();
        bouton_check::check(&solver.log().extract(&head).unwrap()[..]).unwrap();
    }
}
