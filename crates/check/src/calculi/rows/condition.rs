//! Who wins an endless play in an arena, by the positions that recur in it.

use super::turns::{Arena, Turns};
use crate::budget::Meter;
use crate::error::Checked;
use crate::meaning::description::Description;
use crate::text::excerpt;

const MOST_NAMED: usize = 16;
const DEEPEST: usize = 200;

pub enum Condition {
    /// Nobody wins.
    Draw,
    /// Left wins if all these positions recur, of which there may be any number. They are in order.
    All(Vec<u32>),
    /// Each position has a colour, which is a bit or 0. Left wins if `wins` holds of the colours that recur.
    Table { colours: Vec<usize>, wins: Vec<bool> },
}

/// The words of a condition: names, and each mark alone.
fn words<'a>(text: &'a str, meter: &mut Meter) -> Checked<Vec<&'a str>> {
    let is_mark = |c: char| " ,(){}&|!".contains(c);
    let halves = text.split_inclusive(is_mark).flat_map(|piece| {
        let (name, mark) = piece.split_at(piece.find(is_mark).unwrap_or(piece.len()));
        [name, mark]
    });
    let mut words = Vec::new();
    for word in halves.filter(|word| !matches!(*word, "" | " ")) {
        meter.push(&mut words, word)?;
    }
    Ok(words)
}

impl Condition {
    pub fn read(text: &str, arena: &Arena, meter: &mut Meter) -> Checked<Condition> {
        let words = words(text, meter)?;
        let mut colours = vec![0; arena.len()];
        let conjunct = |words: &[&str]| {
            if let ["inf", "(", name, ")"] = words { Some(arena.number(name)) } else { None }
        };
        if let Some(targets) =
            words.split(|&word| word == "&").map(conjunct).collect::<Option<Checked<Vec<_>>>>()
        {
            let mut targets = targets?;
            targets.sort_unstable();
            targets.dedup();
            return Ok(Condition::All(targets));
        }
        let mut sets = 1;
        for three in words.windows(3) {
            if let ["inf" | "fin", "(", name] | [_, "{" | ",", name] = three {
                let colour = &mut colours[arena.number(name)? as usize];
                if *colour == 0 {
                    ensure!(sets < 1 << MOST_NAMED, "the condition names more than {MOST_NAMED} positions");
                    *colour = sets;
                    sets *= 2;
                }
            }
        }
        let mut reader = Reader { rest: &words, arena, colours: &colours, sets, meter };
        let wins = match words[..] {
            ["draw"] => return Ok(Condition::Draw),
            [player @ ("left" | "right")] => vec![player == "left"],
            ["muller", ..] => {
                let wins = reader.list()?;
                // The positions that no set names share one more colour, which spoils any play in which it recurs.
                for colour in colours.iter_mut().filter(|colour| **colour == 0) {
                    *colour = sets;
                }
                [wins, vec![false; sets]].concat()
            }
            _ => {
                let wins = reader.either(0)?;
                ensure!(reader.rest.is_empty(), "{} follows the condition", excerpt(reader.rest[0]));
                wins
            }
        };
        Ok(Condition::Table { colours, wins })
    }

    /// Writes down the positions that are named, in the order of their names, and who wins with each set of them.
    pub fn describe(&self, arena: &Arena, description: &mut Description) {
        match self {
            Condition::Draw => description.text("draw"),
            Condition::All(targets) => {
                description.text("all");
                description.set(targets.iter().map(|&target| arena.position_name(target)));
            }
            Condition::Table { colours, wins } => {
                let mut named: Vec<(String, usize)> = (0..)
                    .map(|position| arena.position_name(position))
                    .take(colours.len())
                    .zip(colours.iter().copied())
                    .collect();
                named.sort_unstable();
                // The colours are numbered afresh, by the first name that has each.
                let mut order = Vec::new();
                description.text("table");
                for (_, colour) in named {
                    if colour != 0 && !order.contains(&colour) {
                        order.push(colour);
                    }
                    description
                        .number(order.iter().position(|&other| other == colour).map_or(0, |place| place + 1));
                }
                let colours_in = |set: usize| {
                    (0..order.len()).filter(|bit| set >> bit & 1 == 1).map(|bit| order[bit]).sum::<usize>()
                };
                description.bytes(
                    &(0..1 << order.len()).map(|set| u8::from(wins[colours_in(set)])).collect::<Vec<u8>>(),
                );
            }
        }
    }
}

/// Reads a condition as its truth table.
struct Reader<'a> {
    rest: &'a [&'a str],
    arena: &'a Arena<'a>,
    colours: &'a [usize],
    sets: usize,
    meter: &'a mut Meter,
}

impl Reader<'_> {
    fn eat(&mut self, word: &str) -> bool {
        let is_next = self.rest.first() == Some(&word);
        if is_next {
            self.rest = &self.rest[1..];
        }
        is_next
    }

    fn expect(&mut self, word: &str) -> Checked {
        ensure!(
            self.eat(word),
            "expected `{word}` in the condition, found {}",
            excerpt(&self.rest.join(" "))
        );
        Ok(())
    }

    fn colour(&mut self) -> Checked<usize> {
        let (name, rest) = self.rest.split_first().ok_or("the condition is cut off")?;
        self.rest = rest;
        Ok(self.colours[self.arena.number(name)? as usize])
    }

    fn list(&mut self) -> Checked<Vec<bool>> {
        let mut wins = vec![false; self.sets];
        self.expect("muller")?;
        while !self.rest.is_empty() {
            self.expect("{")?;
            let mut set = self.colour()?;
            while self.eat(",") {
                set |= self.colour()?;
            }
            self.expect("}")?;
            wins[set] = true;
        }
        Ok(wins)
    }

    fn either(&mut self, depth: usize) -> Checked<Vec<bool>> {
        let mut wins = self.both(depth)?;
        while self.eat("|") {
            for (wins, other) in wins.iter_mut().zip(self.both(depth)?) {
                *wins |= other;
            }
        }
        Ok(wins)
    }

    fn both(&mut self, depth: usize) -> Checked<Vec<bool>> {
        let mut wins = self.factor(depth)?;
        while self.eat("&") {
            for (wins, other) in wins.iter_mut().zip(self.factor(depth)?) {
                *wins &= other;
            }
        }
        Ok(wins)
    }

    fn factor(&mut self, depth: usize) -> Checked<Vec<bool>> {
        ensure!(depth <= DEEPEST, "the condition nests deeper than {DEEPEST}");
        self.meter.work(self.sets)?;
        if self.eat("!") {
            return Ok(self.factor(depth + 1)?.into_iter().map(|wins| !wins).collect());
        }
        let wins = if self.eat("(") {
            self.either(depth + 1)?
        } else {
            let finite = self.eat("fin");
            if !finite {
                self.expect("inf")?;
            }
            self.expect("(")?;
            let colour = self.colour()?;
            (0..self.sets).map(|set| (set & colour == 0) == finite).collect()
        };
        self.expect(")").map(|()| wins)
    }
}
