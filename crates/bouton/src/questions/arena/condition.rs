//! The condition that says who wins a play in an arena.

use std::fmt;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::formula::{Formula, Rule, Term};
use super::graph::Graph;
use super::named::{MARKS, Named};
use bouton_core::base::{BadInput, Player, Source, quoted};

const DEEPEST: usize = 100;
const MOST_WORDS: usize = 1 << 20;

/// The most sets times names in a `muller` list.
const LARGEST_LIST: usize = 1 << 24;

#[derive(Clone, Debug)]
pub struct Condition {
    /// As the head of a proof states it.
    text: String,
    pub rule: Rule,
    /// The names of the rule's colours, in order of first appearance.
    pub names: Vec<String>,
    /// Whether Left wins if all of them recur.
    pub is_conjunction: bool,
}

/// A formula as it was written.
enum Written {
    /// A colour, and whether it is to recur.
    Atom(u32, bool),
    Not(Box<Written>),
    And(Vec<Written>),
    Or(Vec<Written>),
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Condition {
    pub fn read(text: &str, arena: &Named) -> Result<Condition, BadInput> {
        let source = Source { file: None, text };
        let mut reader =
            Reader { source, rest: text, arena, colours: HashMap::default(), names: Vec::new(), words: 0 };
        let word = text.trim().to_lowercase();
        if ["draw", "left", "right"].contains(&&*word) {
            let formula = (word != "draw").then(|| Formula::constant(word == "left"));
            return Ok(reader.finish(word, formula, false));
        }
        for (word, seeker) in [("reach", Player::Left), ("avoid", Player::Right)] {
            if reader.eat(word) {
                return reader.goals(word, seeker);
            }
        }
        if reader.eat("muller") {
            return reader.list();
        }
        let written = reader.either(0)?;
        reader.expect_end("`&`, `|` or the end")?;
        let is_conjunction = written.is_conjunction();
        let text = match is_conjunction {
            true => reader.names.iter().map(|name| format!("inf({name})")).join(" & "),
            false => written.spelt(&reader.names, 0),
        };
        Ok(Condition { is_conjunction, ..reader.finish(text, Some(written.formula()), false) })
    }
}

impl Written {
    fn is_conjunction(&self) -> bool {
        match self {
            Written::Atom(_, recurs) => *recurs,
            Written::And(parts) => parts.iter().all(Written::is_conjunction),
            _ => false,
        }
    }

    fn formula(&self) -> Formula {
        let (parts, join) = match self {
            Written::Atom(colour, true) => return Formula(vec![Term::Inf(*colour)]),
            Written::Atom(colour, false) => return Formula(vec![Term::Fin(*colour)]),
            Written::Not(inner) => return inner.formula().negated(),
            Written::And(parts) => (parts, Term::All(parts.len() as u32)),
            Written::Or(parts) => (parts, Term::Any(parts.len() as u32)),
        };
        Formula(parts.iter().flat_map(|part| part.formula().0).chain([join]).collect())
    }

    /// `binding` is 0 where nothing needs brackets, 1 where `|` does, and 2 where `&` does too.
    fn spelt(&self, names: &[String], binding: u8) -> String {
        let (parts, joint, own) = match self {
            &Written::Atom(colour, recurs) => {
                return format!("{}({})", if recurs { "inf" } else { "fin" }, names[colour as usize]);
            }
            Written::Not(inner) => return format!("!{}", inner.spelt(names, 2)),
            Written::And(parts) => (parts, " & ", 1),
            Written::Or(parts) => (parts, " | ", 0),
        };
        let text = parts.iter().map(|part| part.spelt(names, 1)).join(joint);
        if binding > own { format!("({text})") } else { text }
    }
}

struct Reader<'a> {
    source: Source<'a>,
    rest: &'a str,
    arena: &'a Named,
    /// The rule's number for each colour of the arena that has been read.
    colours: HashMap<u32, u32>,
    names: Vec<String>,
    words: usize,
}

impl<'a> Reader<'a> {
    /// With `counts_others`, the colours that were not named share one more number.
    fn finish(self, text: String, formula: Option<Formula>, counts_others: bool) -> Condition {
        let other = counts_others.then_some(self.names.len() as u32);
        let mut colours = Graph::default();
        for turn in 0..self.arena.game.len() {
            let own = self.arena.colours(turn).into_iter();
            colours.push(own.filter_map(|colour| self.colours.get(&colour).copied().or(other)));
        }
        Condition {
            text,
            rule: Rule { colours, formula, seeker: None },
            names: self.names,
            is_conjunction: false,
        }
    }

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

    fn expect_end(&mut self, what: &str) -> Result<(), BadInput> {
        if self.peek().is_empty() { Ok(()) } else { Err(self.expected(what)) }
    }

    fn colour(&mut self) -> Result<u32, BadInput> {
        let name = self.peek();
        if name.is_empty() || name.starts_with(MARKS) {
            return Err(self.expected(if self.arena.has_colours() { "a colour" } else { "a position" }));
        }
        self.rest = &self.rest[name.len()..];
        self.words += 1;
        if self.words > MOST_WORDS {
            return Err(BadInput::new(format!("the condition holds more than {MOST_WORDS} names")));
        }
        let unused = self.names.len() as u32;
        let colour = *self.colours.entry(self.arena.colour(self.source, name)?).or_insert(unused);
        if colour == unused {
            self.names.push(name.into());
        }
        Ok(colour)
    }

    /// The brackets after `reach` or `avoid`.
    fn goals(mut self, word: &str, seeker: Player) -> Result<Condition, BadInput> {
        self.expect("(")?;
        self.colour()?;
        while self.eat(",") {
            self.colour()?;
        }
        self.expect(")")?;
        self.expect_end("the end").map_err(|it| it.help(format!("`{word}` cannot be part of a formula")))?;
        let text = format!("{word}({})", self.names.join(","));
        let mut condition = self.finish(text, Some(Formula::constant(seeker == Player::Right)), false);
        condition.rule.seeker = Some(seeker);
        Ok(condition)
    }

    /// The sets after `muller`. An empty set of positions is left out, since some position always recurs.
    fn list(mut self) -> Result<Condition, BadInput> {
        let mut sets = Vec::new();
        while !self.peek().is_empty() {
            self.expect("{")?;
            let mut set = Vec::new();
            while !self.eat("}") {
                set.push(self.colour()?);
                self.eat(",");
            }
            sets.extend(Some(set).filter(|set| !set.is_empty() || self.arena.has_colours()));
            self.eat(",");
        }
        if sets.len().saturating_mul(self.names.len()) > LARGEST_LIST {
            return Err(BadInput::new(format!(
                "the list's sets times its names pass the limit of {LARGEST_LIST}"
            )));
        }
        let mut text = String::from("muller");
        let mut terms = Vec::new();
        let count = self.names.len() as u32 + 1;
        for set in &sets {
            text += &format!(" {{{}}}", set.iter().map(|&colour| &self.names[colour as usize]).format(","));
            let set: HashSet<u32> = set.iter().copied().collect();
            terms.extend((0..count).map(|it| if set.contains(&it) { Term::Inf(it) } else { Term::Fin(it) }));
            terms.push(Term::All(count));
        }
        terms.push(Term::Any(sets.len() as u32));
        Ok(self.finish(text, Some(Formula(terms)), true))
    }

    /// One or more parts joined by a mark, which may be doubled as in C.
    fn joined(
        &mut self,
        mark: &str,
        join: fn(Vec<Written>) -> Written,
        part: impl Fn(&mut Self) -> Result<Written, BadInput>,
    ) -> Result<Written, BadInput> {
        let mut parts = vec![part(self)?];
        while self.eat(mark) {
            self.eat(mark);
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn either(&mut self, depth: usize) -> Result<Written, BadInput> {
        self.joined("|", Written::Or, |reader| {
            reader.joined("&", Written::And, |reader| reader.factor(depth))
        })
    }

    fn factor(&mut self, depth: usize) -> Result<Written, BadInput> {
        if depth > DEEPEST {
            let place = self.peek();
            return Err(self.source.mistake(place, format!("the condition nests deeper than {DEEPEST}")));
        }
        if self.eat("!") {
            return Ok(Written::Not(self.factor(depth + 1)?.into()));
        }
        let written = if self.eat("(") {
            self.either(depth + 1)?
        } else {
            let recurs = self.eat("inf");
            if !recurs && !self.eat("fin") {
                let help = "a condition is draw, left, right, `reach(a)`, `avoid(a)`, a formula such as \
                            `inf(a) & !fin(b)`, or `muller {a} {a,b}`";
                return Err(self.expected("`inf`, `fin`, `!` or `(`").help(help));
            }
            self.expect("(")?;
            Written::Atom(self.colour()?, recurs)
        };
        self.expect(")").map(|()| written)
    }
}
