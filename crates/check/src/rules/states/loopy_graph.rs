//! **Loopy graphs.** A list `NAME:LEFT|RIGHT;NAME:BOTH;...` gives positions with their options, and these may form
//! cycles. So nothing is promised of an end to play. An option that starts with a letter or `_` is a position of the
//! list, and any other is an atom. A list may also be one atom alone.
//!
//! The listed positions are numbered from 0. Each atom that play reaches is a position too, and takes the next
//! number when it is first met, going through the positions in order and through Left's options before Right's.
//! A state is one such number.

use foldhash::HashMap;
use num_bigint::BigUint;

use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::atom::{Atom, ONE, atom};
use crate::meaning::description::{Description, ranked};
use crate::meaning::player::Player;
use crate::meaning::rules::{End, Kind, Options, Promises, Rules, State, StateRules};
use crate::meaning::states::small;
use crate::rules::definition::Definition;
use crate::text::excerpt;

/// The most options that the atoms of one list may have in all.
const MOST_ATOM_OPTIONS: usize = 1 << 20;

/// What a position takes beside its name, and what an option takes.
const BYTES_A_POSITION: usize = 320;
const BYTES_AN_OPTION: usize = 16;

#[derive(Default)]
pub struct LoopyGraph {
    names: Vec<String>,
    numbers: HashMap<String, usize>,
    /// The numbers of Left's options and of Right's, for each position.
    pub options: Vec<[Vec<usize>; 2]>,
    /// The positions that follow the listed ones.
    atoms: Vec<Atom>,
}

pub fn define(line: &mut Definition) -> Checked<Kind> {
    Ok(Kind::States(Box::new(LoopyGraph::read(line.text(), line.meter)?)))
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

/// The one spelling of an atom. It never starts with a letter, so downs alone follow a `0`.
fn spell(atom: &Atom) -> String {
    let mut text = String::new();
    if atom.number.0 != 0 || atom.ups < 0 || atom.is_number() {
        let twos = (atom.number.0 | ONE).trailing_zeros();
        text += &(atom.number.0 >> twos).to_string();
        if ONE >> twos > 1 {
            text += &format!("/{}", ONE >> twos);
        }
    }
    let arrow = if atom.ups > 0 { '^' } else { 'v' };
    for (symbol, count) in [(arrow, &BigUint::from(atom.ups.unsigned_abs())), ('*', &atom.star)] {
        match count.bits() {
            0 => {}
            1 => text.push(symbol),
            _ => text += &format!("{symbol}{count}"),
        }
    }
    text
}

impl LoopyGraph {
    pub fn read(text: &str, meter: &mut Meter) -> Checked<LoopyGraph> {
        let mut graph = LoopyGraph::default();
        if text.contains(':') {
            graph.read_listed(text, meter)?;
        } else {
            ensure!(!is_name(text), "{} is no list of positions, and no atom", excerpt(text));
            graph.number_atom(atom(text)?, meter)?;
        }
        graph.follow_atoms(meter)?;
        Ok(graph)
    }

    fn read_listed(&mut self, text: &str, meter: &mut Meter) -> Checked {
        let mut lists = Vec::new();
        for item in text.split(';') {
            let is_plain = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            let Some((name, options)) =
                item.split_once(':').filter(|(name, _)| is_name(name) && is_plain(name))
            else {
                reject!("{} is no NAME:OPTIONS", excerpt(item));
            };
            ensure!(!self.numbers.contains_key(name), "the position {} is listed twice", excerpt(name));
            self.add_name(name.into(), meter)?;
            lists.push(options.split_once('|').unwrap_or((options, options)));
        }
        for (left, right) in lists {
            let sides = [self.read_side(left, meter)?, self.read_side(right, meter)?];
            self.options.push(sides);
        }
        Ok(())
    }

    fn read_side(&mut self, text: &str, meter: &mut Meter) -> Checked<Vec<usize>> {
        let mut side = Vec::new();
        for word in text.split(',').filter(|_| !text.is_empty()) {
            meter.charge(BYTES_AN_OPTION)?;
            let number =
                if is_name(word) { self.number(word)? } else { self.number_atom(atom(word)?, meter)? };
            side.push(number);
        }
        Ok(side)
    }

    /// Lists the options of every atom, and so of the atoms that those are.
    fn follow_atoms(&mut self, meter: &mut Meter) -> Checked {
        let listed = self.options.len();
        let mut count = 0;
        while let Some(next) = self.atoms.get(self.options.len() - listed).cloned() {
            let mut sides = [Vec::new(), Vec::new()];
            for player in Player::BOTH {
                for option in next.options(player)? {
                    count += 1;
                    ensure!(count <= MOST_ATOM_OPTIONS, "the atoms of a list have more than 2^20 options");
                    meter.charge(BYTES_AN_OPTION)?;
                    sides[player as usize].push(self.number_atom(option, meter)?);
                }
            }
            self.options.push(sides);
        }
        Ok(())
    }

    fn add_name(&mut self, name: String, meter: &mut Meter) -> Checked<usize> {
        meter.charge(BYTES_A_POSITION + 3 * name.len())?;
        self.numbers.insert(name.clone(), self.names.len());
        self.names.push(name);
        Ok(self.names.len() - 1)
    }

    fn number_atom(&mut self, atom: Atom, meter: &mut Meter) -> Checked<usize> {
        let name = spell(&atom);
        meter.work(name.len())?;
        if let Some(&number) = self.numbers.get(&name) {
            return Ok(number);
        }
        self.atoms.push(atom);
        self.add_name(name, meter)
    }

    fn number(&self, name: &str) -> Checked<usize> {
        let Some(&number) = self.numbers.get(name) else {
            reject!("the list has no position {}", excerpt(name));
        };
        Ok(number)
    }

    pub fn name(&self, number: usize) -> &str {
        &self.names[number]
    }
}

impl Rules for LoopyGraph {
    fn promises(&self) -> Promises {
        Promises { has_goal: false, end: End::Unknown, impartial: false }
    }

    fn describe(&self) -> Description {
        let (order, ranks) = ranked(&self.names);
        let mut description = Description::of("loopy-graph");
        description.number(order.len());
        for number in order {
            description.text(&self.names[number]);
            for side in &self.options[number] {
                let mut options: Vec<u32> = side.iter().map(|&option| ranks[option]).collect();
                options.sort_unstable();
                options.dedup();
                description.list(&options);
            }
        }
        description
    }
}

impl StateRules for LoopyGraph {
    fn opening(&self, words: &[&str]) -> Checked<State> {
        let [name] = *words else { reject!("expected one position of the list") };
        Ok(vec![self.number(name)?.into()])
    }

    fn admit(&self, state: &[BigUint]) -> Checked {
        ensure!(
            matches!(state, [number] if small(number) < self.names.len()),
            "the list has no such position"
        );
        Ok(())
    }

    /// As they are listed.
    fn options<'a>(&'a self, state: &'a [BigUint], player: Player) -> Options<'a> {
        Box::new(self.options[small(&state[0])][player as usize].iter().map(|&option| vec![option.into()]))
    }

    fn is_option(
        &self,
        from: &[BigUint],
        player: Player,
        to: &[BigUint],
        meter: &mut Meter,
    ) -> Checked<bool> {
        let options = &self.options[small(&from[0])][player as usize];
        meter.work(size_of_val(&options[..]))?;
        Ok(options.contains(&small(&to[0])))
    }

    fn move_name(&self, from: &[BigUint], _: Player, to: &[BigUint]) -> String {
        format!("{}->{}", self.name(small(&from[0])), self.name(small(&to[0])))
    }

    fn summands(&self, state: &[BigUint]) -> Vec<State> {
        vec![state.into()]
    }

    fn longest_play(&self, _: &[BigUint]) -> Option<u64> {
        None
    }

    fn describe_state(&self, state: &[BigUint], description: &mut Description) {
        description.text(self.name(small(&state[0])));
    }
}
