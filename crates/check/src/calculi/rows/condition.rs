//! Who wins a play in an arena, by the colours that recur in it or by the first goal that it meets.

use std::collections::BTreeSet;

use super::arena::Arena;
use super::words::Words;
use crate::budget::Meter;
use crate::calculi::graph::Lists;
use crate::calculi::recurrence::formula::{self, Node, constant, negate};
use crate::error::Checked;
use crate::meaning::description::{Description, ranked};
use crate::meaning::player::Player;

const DEEPEST: usize = 200;

/// The digest holds the truth table of a formula that names no more colours.
const MOST_IN_TABLE: usize = 16;

pub enum Condition {
    /// Nobody wins an endless play.
    Draw,
    Decided(Rule),
}

pub struct Rule {
    form: Form,
    /// Left wins an endless play if this holds.
    formula: Vec<Node>,
    /// The colours that the condition names.
    named: BTreeSet<u32>,
    /// Those of each position that count.
    colours: Lists,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// A plain `inf(a) & inf(b) & ...`.
    Conjunction,
    Formula,
    /// A `muller` list. The colours that no set names count as `OTHER`, which spoils any play in which it recurs.
    List,
    /// This player wins as soon as play meets a colour that is named, and loses if it goes on for ever.
    Goal(Player),
}

/// No colour of an arena has this number.
const OTHER: u32 = u32::MAX;

impl Condition {
    pub fn read(text: &str, arena: &Arena, meter: &mut Meter) -> Checked<Condition> {
        if text == "draw" {
            return Ok(Condition::Draw);
        }
        let words = Words::new(text, "the condition", meter)?;
        let mut reader = Reader { words, arena, formula: Vec::new(), named: BTreeSet::new(), meter };
        let form = reader.condition()?;
        reader.words.finish()?;
        let Reader { formula, named, .. } = reader;
        let mut rule = Rule { form, formula, named, colours: Lists::new() };
        for position in 0..arena.len() {
            let counted: Vec<u32> =
                arena.colours(position).into_iter().filter_map(|colour| rule.counted(colour)).collect();
            rule.colours.push(counted)?;
        }
        Ok(Condition::Decided(rule))
    }

    /// Has play end at each goal.
    pub fn end_play(&self, arena: &mut Arena) {
        if let Condition::Decided(Rule { form: Form::Goal(winner), colours, .. }) = self {
            for position in (0..arena.len()).filter(|&position| !colours.get(position).is_empty()) {
                arena.end_at(position, *winner);
            }
        }
    }

    pub fn colours(&self, position: u32) -> &[u32] {
        match self {
            Condition::Draw => &[],
            Condition::Decided(rule) => rule.colours.get(position),
        }
    }

    /// The formula of the endless plays that a player does not win.
    pub fn not_won_by(&self, player: Player) -> Vec<Node> {
        let Condition::Decided(rule) = self else { return vec![constant(true)] };
        let mut formula = rule.formula.clone();
        if player == Player::Left {
            negate(&mut formula);
        }
        formula
    }

    pub fn describe(&self, arena: &Arena, description: &mut Description, meter: &mut Meter) -> Checked {
        let Condition::Decided(rule) = self else {
            description.text("draw");
            return Ok(());
        };
        let palette = arena.palette();
        let (order, ranks) = ranked(&palette);
        let kind = match rule.form {
            Form::Conjunction => "all",
            Form::Goal(Player::Left) => "reach",
            Form::Goal(Player::Right) => "avoid",
            _ if rule.named.len() <= MOST_IN_TABLE => return rule.describe_table(&order, description, meter),
            Form::Formula | Form::List => {
                description.text("formula");
                let rank = |colour: u32| ranks.get(colour as usize).map_or(ranks.len(), |&it| it as usize);
                formula::describe(&rule.formula, rank, description);
                return Ok(());
            }
        };
        description.text(kind);
        description.set(rule.named.iter().map(|&colour| palette[colour as usize]));
        Ok(())
    }
}

impl Rule {
    /// What a colour of the arena counts as.
    fn counted(&self, colour: u32) -> Option<u32> {
        if self.named.contains(&colour) { Some(colour) } else { (self.form == Form::List).then_some(OTHER) }
    }

    /// Writes down which colours count, in the `order` of their names, and who wins with each set of them.
    fn describe_table(&self, order: &[usize], description: &mut Description, meter: &mut Meter) -> Checked {
        // The colours are numbered afresh, by the first name that has each.
        let mut bits = Vec::new();
        description.text("table");
        for &colour in order {
            let counted = self.counted(colour as u32);
            if let Some(new) = counted.filter(|counted| !bits.contains(counted)) {
                bits.push(new);
            }
            description
                .number(bits.iter().position(|&bit| Some(bit) == counted).map_or(0, |place| place + 1));
        }
        let mut table = Vec::new();
        for first in (0..1u64 << bits.len()).step_by(64) {
            meter.work(size_of_val(&self.formula[..]))?;
            let sets_with = |bit: usize| (0..64).map(|case| ((first + case) >> bit & 1) << case).sum();
            let cases: Vec<u64> = (0..bits.len()).map(sets_with).collect();
            let recurs = |colour: u32| bits.iter().position(|&bit| bit == colour).map_or(0, |bit| cases[bit]);
            let wins = formula::evaluate(&self.formula, recurs);
            table.extend((0..64).map(|case| (wins >> case & 1) as u8));
        }
        description.bytes(&table[..1 << bits.len()]);
        Ok(())
    }
}

struct Reader<'a> {
    words: Words<'a>,
    arena: &'a Arena<'a>,
    formula: Vec<Node>,
    named: BTreeSet<u32>,
    meter: &'a mut Meter,
}

impl Reader<'_> {
    fn condition(&mut self) -> Checked<Form> {
        for (word, player) in [("left", Player::Left), ("right", Player::Right)] {
            if self.words.eat(word) {
                self.add(constant(player == Player::Left))?;
                return Ok(Form::Formula);
            }
        }
        for (word, player) in [("reach", Player::Left), ("avoid", Player::Right)] {
            if self.words.eat(word) {
                self.words.expect("(")?;
                ensure!(!self.set(")")?.is_empty(), "`{word}` names nothing");
                self.add(constant(player != Player::Left))?;
                return Ok(Form::Goal(player));
            }
        }
        if self.words.eat("muller") {
            self.list()?;
            return Ok(Form::List);
        }
        let is_plain = |words: &[&str]| matches!(words, ["inf", "(", _, ")"]);
        let is_conjunction = self.words.rest().split(|&word| word == "&").all(is_plain);
        self.either(0)?;
        Ok(if is_conjunction { Form::Conjunction } else { Form::Formula })
    }

    fn add(&mut self, node: Node) -> Checked {
        self.meter.push(&mut self.formula, node)
    }

    fn colour(&mut self, name: &str) -> Checked<u32> {
        let colour = self.arena.colour(name)?;
        self.named.insert(colour);
        Ok(colour)
    }

    fn set(&mut self, closing: &str) -> Checked<BTreeSet<u32>> {
        self.words.set(closing)?.into_iter().map(|name| self.colour(name)).collect()
    }

    fn list(&mut self) -> Checked {
        let mut sets = Vec::new();
        while self.words.eat("{") {
            let set = self.set("}")?;
            ensure!(
                !set.is_empty() || self.arena.has_colours(),
                "a set of positions that recur is not empty"
            );
            self.meter.charge(size_of::<[u32; 32]>() + 8 * set.len())?;
            sets.push(set);
        }
        let colours: Vec<u32> = self.named.iter().copied().chain([OTHER]).collect();
        for set in &sets {
            for &colour in &colours {
                self.add(Node::Atom { colour, recurs: set.contains(&colour) })?;
            }
            self.add(Node::Join { is_all: true, count: colours.len() })?;
        }
        self.add(Node::Join { is_all: false, count: sets.len() })
    }

    fn either(&mut self, depth: usize) -> Checked {
        self.joined(false, |reader| reader.joined(true, |reader| reader.factor(depth)))
    }

    fn joined(&mut self, is_all: bool, operand: impl Fn(&mut Self) -> Checked) -> Checked {
        let mut count = 1;
        operand(self)?;
        while self.words.eat(if is_all { "&" } else { "|" }) {
            operand(self)?;
            count += 1;
        }
        if count > 1 { self.add(Node::Join { is_all, count }) } else { Ok(()) }
    }

    fn factor(&mut self, depth: usize) -> Checked {
        ensure!(depth <= DEEPEST, "the condition nests deeper than {DEEPEST}");
        if self.words.eat("!") {
            let start = self.formula.len();
            self.factor(depth + 1)?;
            negate(&mut self.formula[start..]);
            return self.meter.work(size_of_val(&self.formula[start..]));
        }
        if self.words.eat("(") {
            self.either(depth + 1)?;
        } else {
            let recurs = !self.words.eat("fin");
            if recurs {
                self.words.expect("inf")?;
            }
            self.words.expect("(")?;
            let name = self.words.name()?;
            let colour = self.colour(name)?;
            self.add(Node::Atom { colour, recurs })?;
        }
        self.words.expect(")")
    }
}
