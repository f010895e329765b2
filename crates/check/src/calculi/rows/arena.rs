//! An arena: its positions, their moves and their colours.
//!
//! In an *owned* arena each position has one mover, and turns need not alternate. An edge with colours there leads to
//! an *arrival*: a position that has those colours, and whose one move leads on to the edge's target. Nobody has a
//! choice at an arrival and no play stays among them, so plays, strategies and the colours that they meet are the same
//! with arrivals as with coloured edges. No claim can name an arrival.

use std::borrow::Cow;

use foldhash::HashMap;

use super::turns::{Turns, mover};
use super::words::{Words, is_name};
use crate::budget::Meter;
use crate::calculi::graph::NONE;
use crate::error::Checked;
use crate::meaning::description::{Description, Digest, ranked};
use crate::meaning::player::Player;
use crate::text::excerpt;

/// What an arrival or a colour takes beside its name.
const BYTES_A_NAME: usize = 256;

#[derive(Default)]
pub struct Arena<'a> {
    /// Of the positions that are listed, and then of the arrivals.
    names: Vec<Cow<'a, str>>,
    numbers: HashMap<&'a str, u32>,
    /// The turns after each turn.
    moves: Vec<Vec<u32>>,
    /// Empty unless the arena is owned.
    owners: Vec<Player>,
    /// The colours of each position of an owned arena.
    colours: Vec<Vec<u32>>,
    colour_names: Vec<&'a str>,
    colour_numbers: HashMap<&'a str, u32>,
    /// Who wins at each position where the condition ends play.
    ends: HashMap<u32, Player>,
}

impl<'a> Arena<'a> {
    /// Each line is what follows an `at`.
    pub fn read(lines: &'a [String], is_owned: bool, meter: &mut Meter) -> Checked<Arena<'a>> {
        let mut arena = Arena::default();
        for line in lines {
            let name = line.split(' ').next().unwrap_or_default();
            ensure!(is_name(name), "{} cannot name a position", excerpt(name));
            let number = arena.add(name.into())?;
            ensure!(arena.numbers.insert(name, number).is_none(), "{} is defined twice", excerpt(name));
        }
        if is_owned {
            arena.read_owned(lines, meter)?;
        } else {
            arena.read_alternating(lines)?;
        }
        Ok(arena)
    }

    fn add(&mut self, name: Cow<'a, str>) -> Checked<u32> {
        ensure!(self.names.len() + 1 < NONE as usize / 2, "an arena has too many positions");
        self.names.push(name);
        self.moves.extend([Vec::new(), Vec::new()]);
        Ok(self.names.len() as u32 - 1)
    }

    /// Each line reads `P left -> Q,Q right -> Q,Q`, and leaves out a player who has no move.
    fn read_alternating(&mut self, lines: &[String]) -> Checked {
        for (position, line) in lines.iter().enumerate() {
            let lists = match line.split(' ').collect::<Vec<_>>()[1..] {
                [] => [None, None],
                ["left", "->", left] => [Some(left), None],
                ["right", "->", right] => [None, Some(right)],
                ["left", "->", left, "right", "->", right] => [Some(left), Some(right)],
                _ => reject!("cannot read the moves {}", excerpt(line)),
            };
            for (side, next_mover) in [(0, 1), (1, 0)] {
                let names = lists[side].into_iter().flat_map(|list| list.split(','));
                self.moves[2 * position + side] =
                    names.map(|name| Ok(2 * self.number(name)? + next_mover)).collect::<Checked<_>>()?;
            }
        }
        Ok(())
    }

    /// Each line reads `P OWNER {C,C} -> Q {C,C}, Q`, and leaves out colours and moves where there are none.
    fn read_owned(&mut self, lines: &'a [String], meter: &mut Meter) -> Checked {
        let mut unread = Vec::new();
        for line in lines {
            let mut words = Words::new(line, "the line of a vertex", meter)?;
            words.name()?;
            self.owners.push(Player::named(&words.name()?.to_ascii_lowercase())?);
            let colours = if words.eat("{") { words.set("}")? } else { Vec::new() };
            self.colour_next(&colours, meter)?;
            unread.push(words);
        }
        let mut arrivals = HashMap::default();
        for (from, mut words) in (0..).zip(unread) {
            let mut has_more = words.eat("->");
            while has_more {
                let mut to = self.number(words.name()?)?;
                let colours = if words.eat("{") { words.set("}")? } else { Vec::new() };
                if !colours.is_empty() {
                    let key = (to, colours);
                    to = match arrivals.get(&key) {
                        Some(&known) => known,
                        None => self.add_arrival(to, &key.1, meter)?,
                    };
                    arrivals.insert(key, to);
                }
                self.add_move(from, to);
                has_more = words.eat(",");
            }
            words.finish()?;
        }
        Ok(())
    }

    /// Gives these colours to the first position that has been given none.
    fn colour_next(&mut self, names: &[&'a str], meter: &mut Meter) -> Checked {
        let mut colours = Vec::new();
        for &name in names {
            if !self.colour_numbers.contains_key(name) {
                ensure!(self.colour_names.len() + 1 < NONE as usize, "an arena has too many colours");
                meter.charge(BYTES_A_NAME)?;
                self.colour_numbers.insert(name, self.colour_names.len() as u32);
                self.colour_names.push(name);
            }
            colours.push(self.colour_numbers[name]);
        }
        self.colours.push(colours);
        Ok(())
    }

    fn add_arrival(&mut self, target: u32, colours: &[&'a str], meter: &mut Meter) -> Checked<u32> {
        let name = format!("{} {{{}}}", self.names[target as usize], colours.join(","));
        meter.charge(BYTES_A_NAME + name.len() + size_of_val(colours))?;
        let arrival = self.add(name.into())?;
        self.owners.push(self.owners[target as usize]);
        self.colour_next(colours, meter)?;
        self.add_move(arrival, target);
        Ok(arrival)
    }

    fn add_move(&mut self, from: u32, to: u32) {
        let [from, to] = [from, to].map(|position| 2 * position + self.owners[position as usize] as u32);
        self.moves[from as usize].push(to);
    }

    /// How many positions there are, with the arrivals.
    pub fn len(&self) -> u32 {
        self.names.len() as u32
    }

    fn number(&self, name: &str) -> Checked<u32> {
        let Some(&number) = self.numbers.get(name) else {
            reject!("the arena has no position {}", excerpt(name))
        };
        Ok(number)
    }

    /// Whether its lines name any colour. If not, each position is a colour, which it alone has.
    pub fn has_colours(&self) -> bool {
        !self.colour_names.is_empty()
    }

    /// The name of each colour.
    pub fn palette(&self) -> Vec<&str> {
        if self.has_colours() {
            self.colour_names.clone()
        } else {
            self.names.iter().map(|it| &**it).collect()
        }
    }

    pub fn colour(&self, name: &str) -> Checked<u32> {
        match self.colour_numbers.get(name) {
            Some(&colour) => Ok(colour),
            None if self.has_colours() => reject!("the arena has no colour {}", excerpt(name)),
            None => self.number(name),
        }
    }

    pub fn colours(&self, position: u32) -> Vec<u32> {
        if self.has_colours() { self.colours[position as usize].clone() } else { vec![position] }
    }

    /// Has play end at a position, in a win for this player.
    pub fn end_at(&mut self, position: u32, winner: Player) {
        self.moves[2 * position as usize..][..2].fill(Vec::new());
        self.ends.insert(position, winner);
    }

    /// The digest of its positions, owners, colours and moves, in whatever order they are listed.
    pub fn digest(&self) -> Digest {
        let (order, ranks) = ranked(&self.names);
        let mut description = Description::of(if self.owners.is_empty() { "arena" } else { "owned arena" });
        description.number(order.len());
        for position in order {
            description.text(&self.names[position]);
            if let Some(&owner) = self.owners.get(position) {
                description.number(owner as usize);
                description.set(self.colours[position].iter().map(|&it| self.colour_names[it as usize]));
            }
            for moves in &self.moves[2 * position..][..2] {
                let mut targets: Vec<u32> = moves.iter().map(|&turn| ranks[turn as usize / 2]).collect();
                targets.sort_unstable();
                targets.dedup();
                description.list(&targets);
            }
        }
        description.digest()
    }
}

impl Turns for Arena<'_> {
    fn result(&self, turn: u32) -> Checked<Option<Player>> {
        Ok(Some(self.ends.get(&(turn / 2)).copied().unwrap_or(mover(turn).opponent())))
    }

    fn opening(&self, position: Option<&str>, starter: Player) -> Checked<u32> {
        let name = position.ok_or("a claim on an arena says where play starts")?;
        let position = self.number(name)?;
        let may_start = self.owners.get(position as usize).is_none_or(|&owner| owner == starter);
        ensure!(may_start, "{} does not own {}, and so cannot start there", starter.name(), excerpt(name));
        Ok(2 * position + starter as u32)
    }

    fn moves(&mut self, turn: u32) -> Checked<Vec<u32>> {
        Ok(self.moves[turn as usize].clone())
    }

    fn move_name(&mut self, turn: u32, index: usize) -> Checked<String> {
        Ok(self.position_name(self.moves[turn as usize][index] / 2))
    }

    fn position_name(&self, position: u32) -> String {
        self.names[position as usize].to_string()
    }
}
