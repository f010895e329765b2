//! Who wins an endless play, and the Zielonka tree of that condition.

use std::fmt;

use itertools::Itertools;

use super::named::{MARKS, Named};
use bouton_core::base::{BadInput, Player, Source, quoted};

const MOST_NAMED: usize = 16;
const DEEPEST: usize = 100;
const MOST_WORDS: usize = 1 << 20;

#[derive(Clone, Debug)]
pub struct Condition {
    /// As the head of a proof states it.
    text: String,
    pub rule: Rule,
}

#[derive(Clone, Debug)]
pub enum Rule {
    Draw,
    /// Left wins if all these positions recur.
    All(Vec<u32>),
    /// Each position has a colour, which is a bit or 0. Left wins if `wins` holds of the colours that recur.
    Table {
        colours: Vec<u32>,
        wins: Vec<bool>,
    },
}

enum Formula {
    /// A position, and whether it is to recur.
    Atom(u32, bool),
    Not(Box<Formula>),
    And(Vec<Formula>),
    Or(Vec<Formula>),
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Condition {
    pub fn read(text: &str, arena: &Named) -> Result<Condition, BadInput> {
        let mut reader =
            Reader { source: Source { file: None, text }, rest: text, arena, named: Vec::new(), words: 0 };
        let word = text.trim().to_lowercase();
        let count = arena.names.len();
        if ["draw", "left", "right"].contains(&&*word) {
            let table = Rule::Table { colours: vec![0; count], wins: vec![word == "left"] };
            return Ok(Condition { rule: if word == "draw" { Rule::Draw } else { table }, text: word });
        }
        let name = |position: &u32| &arena.names[*position as usize];
        if reader.eat("muller") {
            let sets = reader.sets()?;
            // The positions that no set names share one more colour, which spoils any play in which it recurs.
            let (colours, other) = reader.colours(true)?;
            let mut wins = vec![false; 2 * other];
            sets.iter().for_each(|set| {
                wins[set.iter().fold(0, |all, &it| all | colours[it as usize]) as usize] = true
            });
            let sets = sets.iter().map(|set| format!(" {{{}}}", set.iter().map(name).format(","))).join("");
            return Ok(Condition { text: format!("muller{sets}"), rule: Rule::Table { colours, wins } });
        }
        let formula = reader.either(0)?;
        if !reader.peek().is_empty() {
            return Err(reader.expected("`&`, `|` or the end"));
        }
        if formula.is_all() {
            let targets = reader.named.into_iter().unique().collect_vec();
            let text = targets.iter().map(|target| format!("inf({})", name(target))).join(" & ");
            return Ok(Condition { text, rule: Rule::All(targets) });
        }
        let (colours, sets) = reader.colours(false)?;
        let wins = formula.table(&colours, sets);
        Ok(Condition { text: formula.spelt(arena, 0), rule: Rule::Table { colours, wins } })
    }
}

impl Formula {
    fn is_all(&self) -> bool {
        match self {
            Formula::Atom(_, recurs) => *recurs,
            Formula::And(parts) => parts.iter().all(Formula::is_all),
            _ => false,
        }
    }

    fn table(&self, colours: &[u32], sets: usize) -> Vec<bool> {
        let (parts, all) = match self {
            &Formula::Atom(position, recurs) => {
                let colour = colours[position as usize];
                return (0..sets as u32).map(|set| (set & colour != 0) == recurs).collect();
            }
            Formula::Not(inner) => {
                return inner.table(colours, sets).into_iter().map(|holds| !holds).collect();
            }
            Formula::And(parts) => (parts, true),
            Formula::Or(parts) => (parts, false),
        };
        parts.iter().fold(vec![all; sets], |mut table, part| {
            let both = table.iter_mut().zip(part.table(colours, sets));
            both.for_each(|(holds, other)| *holds = if all { *holds & other } else { *holds | other });
            table
        })
    }

    /// `binding` is 0 where nothing needs brackets, 1 where `|` does, and 2 where `&` does too.
    fn spelt(&self, arena: &Named, binding: u8) -> String {
        let (parts, joint, own) = match self {
            &Formula::Atom(position, recurs) => {
                return format!("{}({})", if recurs { "inf" } else { "fin" }, arena.names[position as usize]);
            }
            Formula::Not(inner) => return format!("!{}", inner.spelt(arena, 2)),
            Formula::And(parts) => (parts, " & ", 1),
            Formula::Or(parts) => (parts, " | ", 0),
        };
        let text = parts.iter().map(|part| part.spelt(arena, 1)).join(joint);
        if binding > own { format!("({text})") } else { text }
    }
}

struct Reader<'a> {
    source: Source<'a>,
    rest: &'a str,
    arena: &'a Named,
    /// Each position that has been read.
    named: Vec<u32>,
    words: usize,
}

impl<'a> Reader<'a> {
    /// The next mark or word; empty at the end.
    fn peek(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        let end =
            self.rest.find(|c: char| c.is_whitespace() || MARKS.contains(&c)).unwrap_or(self.rest.len());
        &self.rest[..if self.rest.starts_with(MARKS) { 1 } else { end }]
    }

    fn eat(&mut self, word: &str) -> bool {
        let found = self.peek().eq_ignore_ascii_case(word);
        self.rest = &self.rest[if found { word.len() } else { 0 }..];
        found
    }

    fn expected(&mut self, what: &str) -> BadInput {
        let word = self.peek();
        let found = if word.is_empty() { "its end".into() } else { quoted(word) };
        self.source.mistake(word, format!("expected {what} in the condition, found {found}"))
    }

    fn expect(&mut self, mark: &str) -> Result<(), BadInput> {
        if self.eat(mark) { Ok(()) } else { Err(self.expected(&quoted(mark))) }
    }

    fn position(&mut self) -> Result<u32, BadInput> {
        let name = self.peek();
        if name.is_empty() || name.starts_with(MARKS) {
            return Err(self.expected("a position"));
        }
        (self.rest, self.words) = (&self.rest[name.len()..], self.words + 1);
        if self.words > MOST_WORDS {
            return Err(BadInput::new(format!("the condition holds more than {MOST_WORDS} names")));
        }
        self.named.push(self.arena.number(self.source, name)?);
        Ok(self.named[self.named.len() - 1])
    }

    /// Each position's colour, and the number of sets of named positions.
    fn colours(&self, colour_others: bool) -> Result<(Vec<u32>, usize), BadInput> {
        let named = self.named.iter().unique().collect_vec();
        if named.len() > MOST_NAMED {
            let size =
                format!("the condition names {} positions, and the limit is {MOST_NAMED}", named.len());
            return Err(BadInput::new(size).help("only a plain `inf(a) & inf(b) & ...` may name more"));
        }
        let mut colours = vec![u32::from(colour_others) << named.len(); self.arena.names.len()];
        named.iter().enumerate().for_each(|(bit, &&position)| colours[position as usize] = 1 << bit);
        Ok((colours, 1 << named.len()))
    }

    /// The sets of a list. An empty one is left out, since something always recurs.
    fn sets(&mut self) -> Result<Vec<Vec<u32>>, BadInput> {
        let mut sets = Vec::new();
        while !self.peek().is_empty() {
            self.expect("{")?;
            let mut set = Vec::new();
            while !self.eat("}") {
                set.push(self.position()?);
                self.eat(",");
            }
            sets.extend(Some(set).filter(|set| !set.is_empty()));
            self.eat(",");
        }
        Ok(sets)
    }

    /// One or more parts joined by a mark, which may be doubled as in C.
    fn joined(
        &mut self,
        mark: &str,
        join: fn(Vec<Formula>) -> Formula,
        part: impl Fn(&mut Self) -> Result<Formula, BadInput>,
    ) -> Result<Formula, BadInput> {
        let mut parts = vec![part(self)?];
        while self.eat(mark) {
            self.eat(mark);
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn either(&mut self, depth: usize) -> Result<Formula, BadInput> {
        self.joined("|", Formula::Or, |reader| {
            reader.joined("&", Formula::And, |reader| reader.factor(depth))
        })
    }

    fn factor(&mut self, depth: usize) -> Result<Formula, BadInput> {
        if depth > DEEPEST {
            let place = self.peek();
            return Err(self.source.mistake(place, format!("the condition nests deeper than {DEEPEST}")));
        }
        if self.eat("!") {
            return Ok(Formula::Not(self.factor(depth + 1)?.into()));
        }
        let formula = if self.eat("(") {
            self.either(depth + 1)?
        } else {
            let recurs = self.eat("inf");
            if !recurs && !self.eat("fin") {
                let help = "a condition is draw, left, right, a formula such as `inf(a) & !fin(b)`, or `muller {a} {a,b}`";
                return Err(self.expected("`inf`, `fin`, `!` or `(`").help(help));
            }
            self.expect("(")?;
            Formula::Atom(self.position()?, recurs)
        };
        self.expect(")").map(|()| formula)
    }
}

/// The children of a set of colours in the Zielonka tree: its largest subsets that the other player wins.
pub fn children(wins: &[bool], set: u32) -> Vec<u32> {
    let bits = |set: u32| (0..32).map(|bit| 1 << bit).filter(move |bit| set & bit != 0);
    // `level` holds the subsets of one size that have the same winner as `set`, and so has all between.
    let mut level = vec![set];
    let mut children = Vec::new();
    while !level.is_empty() {
        let smaller =
            level.iter().flat_map(|&subset| bits(subset).map(move |bit| subset ^ bit)).sorted_unstable();
        let below_all =
            smaller.dedup_with_count().filter(|&(count, subset)| count as u32 == (set ^ subset).count_ones());
        let (same, other): (Vec<u32>, Vec<u32>) = below_all
            .map(|(_, subset)| subset)
            .partition(|&subset| wins[subset as usize] == wins[set as usize]);
        children.extend(other.into_iter().rev());
        level = same;
    }
    children
}

/// Who wins a play in which exactly these colours recur.
pub fn winner(wins: &[bool], set: u32) -> Player {
    Player::Right.swapped_if(wins[set as usize])
}
