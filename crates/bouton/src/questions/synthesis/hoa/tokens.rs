//! The tokens of the format HOA, and its expressions.

use bouton_core::base::{BadInput, Error, Source, quoted};

pub const BODY: &str = "--BODY--";
pub const END: &str = "--END--";
pub const ABORT: &str = "--ABORT--";

#[derive(Clone)]
pub struct Tokens<'a> {
    pub source: Source<'a>,
    /// The token that is next. An item of the header has its colon, and a text its quotation marks. It is empty at the
    /// end of the file, which may come within a comment or a text.
    pub next: &'a str,
    /// What follows it.
    rest: &'a str,
}

/// The meaning of an expression. Its methods are called in postfix order.
pub trait Meaning<'a> {
    type Value;

    fn atom(&mut self, tokens: &mut Tokens<'a>) -> Result<Self::Value, Error>;

    fn negation(&mut self, value: Self::Value, tokens: &Tokens) -> Result<Self::Value, Error>;

    /// The conjunction of two or more values, which it takes out of the list from `first` on.
    fn all(&mut self, values: &mut Vec<Self::Value>, first: usize) -> Result<Self::Value, Error>;

    fn any(&mut self, values: &mut Vec<Self::Value>, first: usize) -> Result<Self::Value, Error>;
}

/// How deep brackets may nest. A parity condition nests once for each colour.
const DEEPEST: usize = 1 << 22;

impl<'a> Tokens<'a> {
    pub fn new(source: Source<'a>) -> Tokens<'a> {
        let mut tokens = Tokens { source, next: "", rest: source.text };
        tokens.take();
        tokens
    }

    pub fn take(&mut self) -> &'a str {
        let mut rest = self.rest.trim_ascii_start();
        while rest.starts_with("/*") {
            rest = after_comment(rest).trim_ascii_start();
        }
        let bytes = rest.as_bytes();
        let length = match bytes.first() {
            None => 0,
            Some(b'0') => 1,
            Some(b'1'..=b'9') => bytes.iter().take_while(|byte| byte.is_ascii_digit()).count(),
            Some(b'@' | b'_' | b'a'..=b'z' | b'A'..=b'Z') => {
                let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-.".contains(byte);
                let length = 1 + bytes[1..].iter().take_while(is_in_word).count();
                length + usize::from(bytes.get(length) == Some(&b':'))
            }
            Some(b'"') => text_length(bytes).unwrap_or_else(|| {
                rest = &rest[rest.len()..];
                0
            }),
            Some(b'-') => [BODY, END, ABORT].into_iter().find(|it| rest.starts_with(it)).map_or(1, str::len),
            Some(_) => rest.ceil_char_boundary(1),
        };
        let next;
        (next, self.rest) = rest.split_at(length);
        std::mem::replace(&mut self.next, next)
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let is_next = self.next == token;
        if is_next {
            self.take();
        }
        is_next
    }

    pub fn expected(&self, what: &str) -> BadInput {
        self.source.mistake(self.next, format!("expected {what}, found {}", quoted(self.next)))
    }

    pub fn expect(&mut self, token: &str) -> Result<(), BadInput> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&quoted(token))) }
    }

    pub fn is_at_number(&self) -> bool {
        self.next.starts_with(|first: char| first.is_ascii_digit())
    }

    pub fn is_at_item(&self) -> bool {
        self.next.len() > 1 && self.next.ends_with(':')
    }

    /// Takes a number below a bound. Messages say that it numbers a `noun`.
    pub fn number(&mut self, noun: &str, bound: u32) -> Result<u32, BadInput> {
        if !self.is_at_number() {
            return Err(self.expected(&format!("the number of {noun}")));
        }
        let written = self.take();
        if written == "0" && self.is_at_number() && self.next.as_ptr() == written[1..].as_ptr() {
            return Err(self.source.mistake(written, "a number cannot start with 0"));
        }
        written.parse().ok().filter(|&number| number < bound).ok_or_else(|| {
            self.source.mistake(written, format!("the number of {noun} must be below {bound}"))
        })
    }

    /// Takes a text, if one is next, and gives it without its escapes.
    pub fn text(&mut self) -> Option<String> {
        let mut characters = self.next.strip_prefix('"')?.strip_suffix('"')?.chars();
        let mut text = String::new();
        while let Some(character) = characters.next() {
            text.extend(if character == '\\' { characters.next() } else { Some(character) });
        }
        self.take();
        Some(text)
    }

    /// What follows the next token up to a `]`, unless a comment or a text starts first.
    pub fn plain_label(&self) -> Option<&'a str> {
        let (label, rest) = self.rest.split_at(self.rest.bytes().position(|byte| b"]/\"".contains(&byte))?);
        rest.starts_with(']').then_some(label)
    }

    /// Takes the `[` that is next, that label, and its `]`.
    pub fn skip_label(&mut self, label: &str) {
        self.rest = &self.rest[label.len() + 1..];
        self.take();
    }

    /// Reads an expression of `!`, `&`, `|` and brackets, without recursion.
    pub fn expression<M: Meaning<'a>>(&mut self, meaning: &mut M) -> Result<M::Value, Error> {
        let mut values = Vec::new();
        let mut brackets = vec![Bracket::default()];
        loop {
            let mut is_negated = false;
            while self.eat("!") {
                is_negated = !is_negated;
            }
            if self.eat("(") {
                if brackets.len() > DEEPEST {
                    return Err(self
                        .source
                        .mistake(self.next, format!("brackets nest deeper than {DEEPEST}"))
                        .into());
                }
                brackets.push(Bracket { is_negated, first: values.len(), first_factor: values.len() });
                continue;
            }
            let mut factor = meaning.atom(self)?;
            while let Some(bracket) = brackets.last_mut() {
                values.push(if is_negated { meaning.negation(factor, self)? } else { factor });
                if self.eat("&") {
                    break;
                }
                if values.len() - bracket.first_factor > 1 {
                    let term = meaning.all(&mut values, bracket.first_factor)?;
                    values.push(term);
                }
                bracket.first_factor = values.len();
                if self.eat("|") {
                    break;
                }
                factor = match values.len() - bracket.first {
                    1 => values.remove(bracket.first),
                    _ => meaning.any(&mut values, bracket.first)?,
                };
                is_negated = bracket.is_negated;
                brackets.pop();
                if brackets.is_empty() {
                    return Ok(factor);
                }
                self.expect(")")?;
            }
        }
    }
}

/// An open bracket: where its values start, and the factors of its last term.
#[derive(Default)]
struct Bracket {
    is_negated: bool,
    first: usize,
    first_factor: usize,
}

/// What follows the comment that a text starts with. Comments nest.
fn after_comment(text: &str) -> &str {
    let mut depth = 0;
    let mut place = 0;
    while let Some(pair) = text.as_bytes().get(place..place + 2) {
        match pair {
            b"/*" => depth += 1,
            b"*/" if depth == 1 => return &text[place + 2..],
            b"*/" => depth -= 1,
            _ => {
                place += 1;
                continue;
            }
        }
        place += 2;
    }
    &text[text.len()..]
}

fn text_length(bytes: &[u8]) -> Option<usize> {
    let mut place = 1;
    while *bytes.get(place)? != b'"' {
        place += if bytes[place] == b'\\' { 2 } else { 1 };
    }
    Some(place + 1)
}
