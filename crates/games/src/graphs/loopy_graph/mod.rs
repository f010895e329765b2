//! Games given by a list of positions whose moves may form cycles. Every loopy form, such as `over` or `a{0|a}`,
//! reaches the solver and the proof as one of these. A state is the number of a position.

mod read;

use std::ops::ControlFlow;

use bouton_core::base::{Limit, Limited, Player, abridged};
use bouton_core::game::{About, Checkable, Game, Term};
use bouton_core::state::{Numbers, small};
use bouton_core::value::{Atom, Dyadic};
use foldhash::HashMap;
use itertools::Itertools;

use crate::kit::{Entry, tagged};

pub const ENTRY: Entry = Entry {
    name: "loopy-graph",
    read: read::read,
    examples: &["a:0|a", "a:b,c;b:a,d;c:c,d,0;d:0", "a:1|b;b:a|0v b"],
    showcase: None,
};

/// A longer list is written once in a proof, and named by a tag elsewhere.
const LONGEST_LABEL: usize = 2000;

/// The most options that the atoms of one list may have in all. It is the checker's limit.
const MOST_ATOM_OPTIONS: usize = 1 << 20;

/// The latest birthday and the largest nimber of an atom that is written beside a cycle.
const LATEST_BIRTHDAY: u32 = 1000;
const LARGEST_NIMBER: u32 = 255;

/// A list of more positions than this is not shown.
const MOST_SHOWN: usize = 30;

/// An option, as a list gives it.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Target {
    Listed(usize),
    Atom(Atom),
}

#[derive(Debug, Default)]
pub struct LoopyGraph {
    label: String,
    text: String,
    names: Vec<String>,
    options: Vec<[Vec<u32>; 2]>,
    /// How many positions are listed. The atoms that play reaches follow them, in the order in which they are met.
    listed: usize,
    atoms: Vec<Atom>,
}

/// Why an atom is too large to be played out move by move, as it must be where play can repeat.
pub fn refusal(atom: &Atom) -> Option<String> {
    (atom.star > LARGEST_NIMBER.into() || atom.birthday() > LATEST_BIRTHDAY.into()).then(|| {
        format!(
            "past the limit: beside a loopy game, a number or a multiple of up is born by day {LATEST_BIRTHDAY}, \
             and a nimber is at most *{LARGEST_NIMBER}"
        )
    })
}

/// An atom as a list writes it. Only a name starts with a letter, so downs alone follow a `0`.
fn spell(atom: &Atom) -> String {
    if atom.number == Dyadic::ZERO && atom.ups < 0 { format!("0{atom}") } else { atom.to_string() }
}

impl LoopyGraph {
    /// The graph of these positions, each a name and the players' options.
    pub fn new(listed: Vec<(String, [Vec<Target>; 2])>) -> Limited<LoopyGraph> {
        let (names, sides): (Vec<_>, Vec<_>) = listed.into_iter().unzip();
        let mut graph = LoopyGraph { listed: names.len(), names, ..LoopyGraph::default() };
        let mut numbers = HashMap::default();
        for sides in sides {
            let sides = sides.map(|side| graph.number_all(side, &mut numbers));
            graph.options.push(sides);
        }
        graph.text = (0..graph.listed).map(|position| graph.item(position)).join(";");
        graph.finish(numbers)
    }

    /// The list that is one atom alone.
    pub fn of_atom(atom: Atom) -> Limited<LoopyGraph> {
        let mut graph = LoopyGraph { text: spell(&atom), ..LoopyGraph::default() };
        let mut numbers = HashMap::default();
        graph.number_all(vec![Target::Atom(atom)], &mut numbers);
        graph.finish(numbers)
    }

    fn finish(mut self, mut numbers: HashMap<Atom, u32>) -> Limited<LoopyGraph> {
        let mut count = 0;
        while let Some(atom) = self.atom(self.options.len()).cloned() {
            let mut sides = [Vec::new(), Vec::new()];
            for player in Player::BOTH {
                let options = atom.options(player)?.into_iter().map(Target::Atom).collect_vec();
                count += options.len();
                sides[player as usize] = self.number_all(options, &mut numbers);
            }
            if count > MOST_ATOM_OPTIONS {
                return Err(Limit::Length);
            }
            self.options.push(sides);
        }
        self.label = match self.text.len() {
            ..=LONGEST_LABEL => format!("{} {}", ENTRY.name, self.text),
            _ => tagged(ENTRY.name, "graph", self.text.bytes()),
        };
        Ok(self)
    }

    /// The numbers of some options, without repeats.
    fn number_all(&mut self, side: Vec<Target>, numbers: &mut HashMap<Atom, u32>) -> Vec<u32> {
        let number = |target| match target {
            Target::Listed(position) => position as u32,
            Target::Atom(atom) => *numbers.entry(atom).or_insert_with_key(|atom| {
                self.names.push(spell(atom));
                self.atoms.push(atom.clone());
                self.names.len() as u32 - 1
            }),
        };
        side.into_iter().map(number).unique().collect()
    }

    fn item(&self, position: usize) -> String {
        let [left, right] = &self.options[position];
        let names = |side: &[u32]| side.iter().map(|&option| &self.names[option as usize]).join(",");
        if left == right {
            format!("{}:{}", self.names[position], names(left))
        } else {
            format!("{}:{}|{}", self.names[position], names(left), names(right))
        }
    }

    /// The list as a proof writes it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Left's options and Right's, for each position.
    pub fn positions(&self) -> &[[Vec<u32>; 2]] {
        &self.options
    }

    pub fn name_of(&self, position: usize) -> &str {
        &self.names[position]
    }

    /// The atom that a position is, if it is not a listed one.
    pub fn atom(&self, position: usize) -> Option<&Atom> {
        self.atoms.get(position.checked_sub(self.listed)?)
    }

    /// The game that starts at a position.
    pub fn into_term(self, position: usize) -> Term {
        Term::new(self, Numbers::from_iter([position]))
    }
}

impl Game for LoopyGraph {
    type State = Numbers;
    /// The position that it leaves.
    type Move = u32;

    fn name(&self) -> &str {
        ENTRY.name
    }

    fn moves(
        &self,
        at: &Numbers,
        player: Player,
        mut visit: impl FnMut(u32, Numbers) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for &option in &self.options[small(&at[0])][player as usize] {
            visit(option, Numbers::from_iter([option]))?;
        }
        ControlFlow::Continue(())
    }

    fn move_name(&self, at: &Numbers, &option: &u32) -> String {
        format!("{}->{}", self.spell(at), self.names[option as usize])
    }

    fn summary(&self, at: &Numbers) -> Option<String> {
        let mut lines = format!("    at {}\n", abridged(&self.spell(at), 100));
        if self.listed > MOST_SHOWN {
            return Some(format!("{lines}    of {} positions\n", self.listed));
        }
        for (name, sides) in self.names.iter().zip(&self.options).take(self.listed) {
            let [left, right] = sides
                .each_ref()
                .map(|side| side.iter().map(|&option| &self.names[option as usize]).join(","));
            lines += &format!("    {}\n", abridged(&format!("{name} = {{{left}|{right}}}"), 100));
        }
        Some(lines)
    }

    fn about(&self) -> About {
        About::new("A loopy game", "Move to one of your options. Play that never ends is a draw.")
    }
}

impl Checkable for LoopyGraph {
    fn label(&self) -> &str {
        &self.label
    }

    fn definition(&self) -> String {
        match self.text.len() {
            ..=LONGEST_LABEL => format!("ruleset {}\n", self.label),
            _ => format!("ruleset {} {}\n", self.label, self.text),
        }
    }

    fn spell(&self, at: &Numbers) -> String {
        self.names[small(&at[0])].clone()
    }

    fn always_ends(&self) -> bool {
        false
    }

    fn longest_play(&self, _: &Numbers) -> Option<u64> {
        None
    }
}
