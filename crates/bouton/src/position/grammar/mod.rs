//! The grammar of positions and expressions.
//!
//! ```text
//! game    = sum [ "&" sum ]
//! sum     = ordinal { ("+" | "-" | "+-") ordinal }
//! ordinal = unary { ":" unary }
//! unary   = ("-" | "+-" | INTEGER "*") unary | primary { "." OPERATION [ "(" sum ")" ] }
//! primary = ATOM | [ NAME ] "{" list { BARS list } "}" | "(" game ")" | OPERATION "(" list ")" | VARIABLE | RULESET TEXT
//! ```

mod brackets;
mod calls;
mod forms;
mod loopy;

use std::ops::Range;

use super::notation::Reader;
use super::{Property, Variables};
use bouton_core::base::{BadInput, Source, quoted};
use bouton_core::game::Term;
use bouton_core::value::{DEEPEST, Dyadic, Operation};
pub use calls::callable;
pub use forms::is_downs;
pub use loopy::{Loopy, words as loopy_words};

#[derive(Debug)]
pub struct Node {
    pub kind: Kind,
    pub children: Vec<Node>,
    /// The bytes of the text that a mistake here points at.
    pub place: Range<usize>,
    /// Whether play may repeat in anything that it holds.
    pub repeats: bool,
    height: u32,
}

#[derive(Debug)]
pub enum Kind {
    Terms(Vec<Term>),
    Sum,
    Negative,
    Multiple(i128),
    /// So many of the children are Left's options, and the rest are Right's.
    Braces(usize),
    /// The children are Left's options, and their negatives Right's.
    Switch,
    Call(Operation),
    Loopy(Loopy),
    /// A property of the child, or the size of that list.
    Ask {
        property: Property,
        is_counted: bool,
    },
}

impl Node {
    pub fn of_terms(terms: Vec<Term>) -> Node {
        Node::new(Kind::Terms(terms), Vec::new(), 0..0)
    }

    fn new(kind: Kind, children: Vec<Node>, place: Range<usize>) -> Node {
        let height = children.iter().map(|child| child.height + 1).max().unwrap_or(0);
        let repeats = match &kind {
            Kind::Terms(terms) => !terms.iter().all(Term::always_ends),
            Kind::Loopy(_) => true,
            _ => children.iter().any(|child| child.repeats),
        };
        Node { kind, children, place, repeats, height }
    }
}

pub struct Parser<'a> {
    pub(super) source: Source<'a>,
    pub(super) rest: &'a str,
    rulesets: Reader<'a>,
    variables: &'a Variables,
    /// The characters that end a board, which depend on the brackets around it.
    stops: &'static str,
    depth: u32,
    /// The signs of arithmetic whose reading has been noted.
    noted: Vec<char>,
    /// The names of the braces that are open.
    cycles: Vec<&'a str>,
}

type Parsed<T = Node> = Result<T, BadInput>;

pub fn parse(text: &str, variables: &Variables) -> Parsed {
    let source = Source { file: None, text };
    let rest = text.trim_start_matches('\u{feff}');
    let mut parser = Parser {
        source,
        rest,
        rulesets: Reader::new(source),
        variables,
        stops: "",
        depth: 0,
        noted: Vec::new(),
        cycles: Vec::new(),
    };
    let node = parser.sided()?;
    match parser.skip_spaces().trim_end() {
        "" => Ok(node),
        rest if rest.starts_with('|') => Err(parser.here("a bar belongs inside braces").help("try `{1|0}`")),
        rest => Err(source.mistake(rest, format!("{} follows a complete game", quoted(rest)))),
    }
}

/// Whether the text after a `*` is a game to multiply. Digits against the star are the size of a nimber.
fn is_factor(after: &str) -> bool {
    let game = after.trim_start();
    let is_spaced = game.len() < after.len();
    game.starts_with(|c: char| c.is_alphabetic() || "{(^@".contains(c) || is_spaced && c.is_ascii_digit())
}

/// The length of the shortest path of a file that opens the text, or 0. A sign or a bracket in it ends nothing.
fn path_length(text: &str, stops: &str) -> usize {
    const LONGEST_PATH: usize = 1024;
    let breaks = text.char_indices().chain([(text.len(), ' ')]).take_while(|&(at, _)| at <= LONGEST_PATH);
    let mut ends = breaks.filter(|&(_, c)| c.is_whitespace() || stops.contains(c)).map(|(at, _)| at);
    ends.find(|&end| bouton_games::kit::files::exists(&text[..end])).unwrap_or(0)
}

impl<'a> Parser<'a> {
    pub(super) fn skip_spaces(&mut self) -> &'a str {
        self.rest = self.rest.trim_start();
        self.rest
    }

    /// Takes `symbol` if it is the very next thing.
    pub(super) fn glued(&mut self, symbol: &str) -> bool {
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    pub(super) fn eat(&mut self, symbol: &str) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    pub(super) fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.find(|c| !test(c)).unwrap_or(self.rest.len()));
        taken
    }

    pub(super) fn here(&self, message: impl Into<String>) -> BadInput {
        self.source.mistake(&self.rest.trim_start()[..0], message)
    }

    /// A mistake in what was read since the rest was `start`.
    pub(super) fn since(&self, start: &str, message: impl Into<String>) -> BadInput {
        self.source.mistake(&start[..start.len() - self.rest.len()], message)
    }

    fn too_deep(&self) -> BadInput {
        self.here(format!("nesting passes the limit of {DEEPEST} levels"))
    }

    fn node(&self, start: &str, kind: Kind, children: Vec<Node>) -> Parsed {
        // A level of brackets makes only a few levels of nodes, but bars and methods make them with no brackets.
        let place = self.source.text.len() - start.len()..self.source.text.len() - self.rest.len();
        let node = Node::new(kind, children, place);
        if node.height > 4 * DEEPEST { Err(self.too_deep()) } else { Ok(node) }
    }

    fn nested<T>(&mut self, stops: &'static str, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST {
            return Err(self.too_deep());
        }
        let outer = std::mem::replace(&mut self.stops, stops);
        self.depth += 1;
        let result = read(self);
        (self.stops, self.depth) = (outer, self.depth - 1);
        result
    }

    fn close(&mut self, bracket: &str) -> Parsed<()> {
        if self.eat(bracket) { Ok(()) } else { Err(self.here(format!("expected `{bracket}`"))) }
    }

    fn sum(&mut self) -> Parsed {
        let start = self.skip_spaces();
        let mut summands = vec![self.ordinal()?];
        loop {
            let sign = self.rest.trim_start();
            if sign.starts_with("+-") || sign.starts_with('±') || self.eat("+") {
                summands.push(self.ordinal()?);
            } else if self.eat("-") {
                let negated = vec![self.ordinal()?];
                summands.push(self.node(sign, Kind::Negative, negated)?);
            } else if summands.len() == 1 {
                return Ok(summands.remove(0));
            } else {
                return self.node(start, Kind::Sum, summands);
            }
        }
    }

    fn ordinal(&mut self) -> Parsed {
        let start = self.skip_spaces();
        let base = self.unary()?;
        if !self.eat(":") {
            return Ok(base);
        }
        let branch = self.nested(self.stops, Self::ordinal)?;
        self.node(start, Kind::Call(Operation::OrdinalSum), vec![base, branch])
    }

    /// What a sign applies to. A sign and the bracket after it are one level of nesting.
    fn operand(&mut self) -> Parsed {
        if self.skip_spaces().starts_with(['{', '(']) {
            self.unary()
        } else {
            self.nested(self.stops, Self::unary)
        }
    }

    fn unary(&mut self) -> Parsed {
        let start = self.skip_spaces();
        let mut node = if self.eat("+-") || self.eat("±") {
            if !self.eat("{") {
                let options = vec![self.operand()?];
                return self.node(start, Kind::Switch, options);
            }
            let options = self.braces(start, true)?;
            self.node(start, Kind::Switch, options)?
        } else if let Some(number) = self.number()? {
            let times = self.rest.trim_start().strip_prefix('*').filter(|after| is_factor(after));
            if let (Some(game), (count, 0)) = (times, number.parts()) {
                self.rest = game;
                let game = vec![self.operand()?];
                return self.node(start, Kind::Multiple(count), game);
            }
            self.short_name(start, number)?
        } else if self.eat("-") {
            let game = vec![self.operand()?];
            return self.node(start, Kind::Negative, game);
        } else {
            self.primary()?
        };
        while self.glued(".") {
            let name = self.word();
            node = self.call(start, name, vec![node])?;
        }
        Ok(node)
    }

    /// A number with what is written against it: `2^*`, `2Tiny(1)`.
    fn short_name(&mut self, start: &str, number: Dyadic) -> Parsed {
        if let Some(node) = self.loopy_name(start, number)? {
            return Ok(node);
        }
        let tiny = ["Tiny(", "Miny("].iter().any(|name| self.rest.starts_with(name));
        let form = self.atom(number)?;
        self.note_lookalike(start);
        let atom = self.node(start, Kind::Terms(vec![Term::Form(form)]), Vec::new())?;
        if tiny {
            self.primary().and_then(|tiny| self.node(start, Kind::Sum, vec![atom, tiny]))
        } else {
            Ok(atom)
        }
    }

    fn word(&mut self) -> &'a str {
        self.take_while(|c| c.is_ascii_alphanumeric() || c == '_')
    }

    fn primary(&mut self) -> Parsed {
        let start = self.skip_spaces();
        if self.eat("{") {
            return Ok(self.braces(start, false)?.remove(0));
        }
        // CGSuite quotes a form to keep it as it is written, which here all forms are.
        for (open, close) in [("(", ")"), ("'", "'")] {
            if self.eat(open) {
                let inner = self.nested(close, Self::sided)?;
                return self.close(close).map(|()| inner);
            }
        }
        let word = self.word();
        if let Some(node) = self.cycle(start, word)? {
            return Ok(node);
        }
        if !word.is_empty() && self.rest.starts_with('(') && !is_downs(word)
            || Operation::ALL.iter().any(|(_, name, _)| name.eq_ignore_ascii_case(word))
        {
            return self.call(start, word, Vec::new());
        }
        if let Some(value) = self.variables.value(word) {
            return self.node(start, Kind::Terms(value.to_vec()), Vec::new());
        }
        if let Some(node) = self.loopy_word(start, word)? {
            return Ok(node);
        }
        self.rest = start;
        if is_downs(word) || start.starts_with(['*', '^', '∗', '↑', '↓']) {
            return self.short_name(start, Dyadic::ZERO);
        }
        if start.trim_end().is_empty() {
            return Err(self
                .here("a game is missing")
                .help("try `domineering 4x4`, `nim 3 4 5` or `{1|-1}`"));
        }
        if !start.starts_with(|c: char| c.is_alphabetic() || c == '@') {
            return Err(self.here("expected a game"));
        }
        let text = self.named_game();
        if text == word
            && !self.variables.is_empty()
            && !Reader::names().any(|name| name.eq_ignore_ascii_case(word))
        {
            let mistake = self.source.mistake(word, format!("{} is no variable or ruleset", quoted(word)));
            return Err(mistake.suggest(word, self.variables.words()));
        }
        let terms = self.rulesets.summand(text)?;
        self.node(start, Kind::Terms(terms), Vec::new())
    }

    /// A ruleset and its board, which runs up to a sign with spaces around it, or to the end of its brackets.
    fn named_game(&mut self) -> &'a str {
        let text = self.rest;
        let is_sign = |at: usize| {
            text[..at].ends_with(char::is_whitespace)
                && (text[at..].starts_with("+-")
                    || text[at + 1..].chars().next().is_none_or(char::is_whitespace))
        };
        let mut path_end = 0;
        let mut end = text.len();
        // The brackets of a power, as in `(xo)^3`, are the board's own.
        let mut open = 0usize;
        for (at, c) in text.char_indices() {
            if at < path_end {
                continue;
            }
            if c == '@' && (at == 0 || text[..at].ends_with(char::is_whitespace)) {
                path_end = at + 1 + path_length(&text[at + 1..], self.stops);
            } else if c == '(' {
                open += 1;
            } else if c == ')' && open > 0 {
                open -= 1;
            } else if self.stops.contains(c) || "+-:&".contains(c) && is_sign(at) {
                end = at;
                break;
            }
        }
        let game = text[..end].trim_end();
        self.rest = &text[game.len()..];
        game
    }

    fn list(&mut self) -> Parsed<Vec<Node>> {
        let mut games = Vec::new();
        if !self.skip_spaces().starts_with(['|', '}', ')']) {
            games.push(self.sided()?);
            while self.eat(",") {
                games.push(self.sided()?);
            }
        }
        Ok(games)
    }

    /// What follows `{`: one game, or else a list with no bar if `listing` allows it.
    fn braces(&mut self, start: &str, listing: bool) -> Parsed<Vec<Node>> {
        self.nested(",|}", |parser| {
            let mut lists = vec![parser.list()?];
            let mut bars = Vec::new();
            while parser.skip_spaces().starts_with('|') {
                bars.push(parser.take_while(|c| c == '|'));
                lists.push(parser.list()?);
            }
            if bars.is_empty() && !listing && !lists[0].is_empty() {
                return Err(parser.here("expected `,` or `|`"));
            }
            if !parser.eat("}") {
                return Err(parser.here("expected `,`, `|` or `}`"));
            }
            if bars.is_empty() && !listing {
                return Ok(vec![parser.node(start, Kind::Braces(0), Vec::new())?]);
            }
            parser.split(start, &mut lists, &bars)
        })
    }

    /// The longest run of bars parts Left's options from Right's.
    fn split(&mut self, start: &str, lists: &mut [Vec<Node>], bars: &[&str]) -> Parsed<Vec<Node>> {
        let Some(longest) = bars.iter().map(|run| run.len()).max() else {
            return Ok(std::mem::take(&mut lists[0]));
        };
        let mut places = (0..bars.len()).filter(|&index| bars[index].len() == longest);
        let middle = places.next().unwrap_or(0);
        if let Some(rival) = places.next() {
            let mistake =
                self.source.mistake(bars[rival], "ambiguous: two bars of one length part the same game");
            return Err(mistake.help("the longer bar parts first, as in `{3||2|1}` and `{3|2||1}`"));
        }
        let (before, after) = lists.split_at_mut(middle + 1);
        let mut side = |lists, bars: &[&str]| match bars {
            [] => self.split(start, lists, bars),
            _ => self.nested(self.stops, |parser| parser.split(start, lists, bars)),
        };
        let mut options = side(before, &bars[..middle])?;
        let right = side(after, &bars[middle + 1..])?;
        let left = options.len();
        options.extend(right);
        Ok(vec![self.node(start, Kind::Braces(left), options)?])
    }
}
