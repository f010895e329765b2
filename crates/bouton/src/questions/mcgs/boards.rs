//! The boards of MCGS that are played by built-in games, or by rules that a proof spells out as it does a user's.

use bouton_core::base::Source;
use bouton_core::game::Term;
use bouton_core::state::small;
use bouton_games::boards::rulebook::Rulebook;
use bouton_games::boards::{amazons, clobber, cram, domineering, nogo, toppling_dominoes};
use foldhash::HashMap;
use itertools::Itertools;

use super::impartial;
use super::names::{Cells, Change, Naming};
use super::summand::Summand;
use super::written::{Refusal, board, parameters};

const CLOBBER: &str = "left xo -> .x any-direction\nright ox -> .o any-direction";
const CANNIBAL_CLOBBER: &str = "left x{xo} -> .x any-direction\nright o{xo} -> .o any-direction";
const ELEPHANTS: &str = "left X. -> .X\nright .O -> O.";
const FISSION: &str = "left ./x/. -> x/./x\nright .x. -> x.x";

/// The rules that a file has needed so far, by name.
pub type Rulebooks = HashMap<String, Rulebook>;

/// Reads the boards of one section.
pub struct Boards<'a> {
    pub source: Source<'a>,
    pub is_impartial: bool,
    pub rulebooks: &'a mut Rulebooks,
}

fn summand(term: Term, naming: Naming) -> Summand {
    let start = term.clone();
    Summand::new(term, move |player, option| match (&start, option) {
        (Term::Game { rules, state, .. }, Term::Game { state: after, .. }) => {
            Change::between(rules, state, after).names(naming, player)
        }
        _ => unreachable!("a board is a state of a game"),
    })
}

/// A row in which either player may topple any domino is a Nim heap.
fn green_dominoes(count: usize) -> Summand {
    Summand::new(Term::Heap(count.into()), move |_, option| {
        let standing = small(option.heap().expect("a heap's options are heaps"));
        vec![format!("{}L", count - standing), format!("{}R", standing + 1)]
    })
}

fn stones(cells: Cells) -> &'static str {
    match cells {
        Cells::Grid => "XO.#|",
        Cells::Strip => "XO.#",
    }
}

impl Boards<'_> {
    pub fn amazons(&self, text: &str) -> Result<Summand, Refusal> {
        board(self.source, text, stones(Cells::Grid))?;
        Ok(self.built_in(amazons::read_term(self.source, text)?, Naming::Amazon))
    }

    pub fn nogo(&self, text: &str, cells: Cells) -> Result<Summand, Refusal> {
        board(self.source, text, stones(cells))?;
        Ok(self.built_in(nogo::read_term(self.source, text)?, Naming::Stone(cells)))
    }

    pub fn clobber(&mut self, text: &str, cells: Cells) -> Result<Summand, Refusal> {
        board(self.source, text, stones(cells))?;
        if self.is_impartial {
            return self.ruled("clobber", CLOBBER, text, Naming::Slide(cells));
        }
        Ok(summand(clobber::RULES.read_term(self.source, text)?, Naming::Slide(cells)))
    }

    pub fn cannibal_clobber(&mut self, text: &str) -> Result<Summand, Refusal> {
        board(self.source, text, stones(Cells::Grid))?;
        self.ruled("cannibal-clobber", CANNIBAL_CLOBBER, text, Naming::Slide(Cells::Grid))
    }

    pub fn domineering(&self, text: &str) -> Result<Summand, Refusal> {
        board(self.source, text, ".#|")?;
        let rules = if self.is_impartial { &cram::RULES } else { &domineering::RULES };
        Ok(summand(rules.read_term(self.source, text)?, Naming::Domino))
    }

    pub fn elephants(&mut self, text: &str) -> Result<Summand, Refusal> {
        board(self.source, text, stones(Cells::Strip))?;
        self.ruled("elephants", ELEPHANTS, text, Naming::Slide(Cells::Strip))
    }

    pub fn fission(&mut self, text: &str) -> Result<Summand, Refusal> {
        board(self.source, text, "X.#|")?;
        self.ruled("fission", FISSION, text, Naming::Fission)
    }

    /// A piece slides over empty cells, or jumps a run of pieces and lands just beyond it.
    pub fn toads(&mut self, text: &str) -> Result<Summand, Refusal> {
        let help = "they are the least slide, from 1; the longest slide; the longest jump; and 1 if a piece may \
                    jump its own kind, or else 0: `1,2,1,0:X..O`";
        let allowed = |[least, most, _, friendly]: [u32; 4]| (1..=most).contains(&least) && friendly <= 1;
        let ([least, most, jump, friendly], text) = parameters(self.source, text, allowed, help)?;
        if text.is_empty() {
            return Ok(Summand::nothing());
        }
        // A move that is longer than the strip needs no rule.
        let room = board(self.source, text, stones(Cells::Strip))?.0.cols();
        let most = most.min(room - 1);
        let jump = jump.min(room.saturating_sub(2));
        let mut lines = Vec::new();
        for length in least..=most {
            let gap = ".".repeat(length as usize);
            lines.push(format!("left X{gap} -> {gap}X\nright {gap}O -> O{gap}"));
        }
        for length in 1..=jump as usize {
            let jumped = |enemy| str::repeat(if friendly == 1 { "{XO}" } else { enemy }, length);
            let kept = "_".repeat(length);
            lines.push(format!("left X{}. -> .{kept}X\nright .{}O -> O{kept}.", jumped("O"), jumped("X")));
        }
        if lines.is_empty() {
            return Ok(Summand::nothing());
        }
        let name = format!("toads-{least}-{most}-{jump}-{friendly}");
        self.ruled(&name, &lines.join("\n"), text, Naming::Slide(Cells::Strip))
    }

    /// Either player may topple a green domino, which MCGS writes `#`.
    pub fn toppling_dominoes(&self, text: &str) -> Result<Summand, Refusal> {
        let (_, dominoes) = board(self.source, text, "XO#")?;
        if self.is_impartial {
            return Ok(green_dominoes(dominoes.len()));
        }
        let colour = |domino: u8| if domino == b'#' { 'g' } else { domino.into() };
        let row = dominoes.into_iter().map(colour).join("");
        let entry = toppling_dominoes::ENTRY;
        let mut terms = (entry.read)(Source { file: None, text: &row }, entry.name, &row)?;
        Ok(summand(terms.remove(0), Naming::Topple))
    }

    fn built_in(&self, term: Term, naming: Naming) -> Summand {
        if self.is_impartial { impartial::of_board(term, naming) } else { summand(term, naming) }
    }

    fn ruled(&mut self, name: &str, lines: &str, text: &str, naming: Naming) -> Result<Summand, Refusal> {
        let name = format!("@{}{name}", if self.is_impartial { "impartial-" } else { "" });
        if !self.rulebooks.contains_key(&name) {
            let shared = lines.replace("left", "both").replace("right", "both");
            let lines = Source { file: None, text: if self.is_impartial { &shared } else { lines } };
            self.rulebooks.insert(name.clone(), Rulebook::read(lines, |_, _| name.clone())?);
        }
        Ok(summand(self.rulebooks[&name].read_board(self.source, text)?, naming))
    }
}
