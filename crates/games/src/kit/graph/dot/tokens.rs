//! The words and signs of DOT.

use std::borrow::Cow;

use bouton_core::base::{BadInput, Source, quoted};

#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// Without its quotes; empty at the end of the text.
    pub text: &'a str,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Word,
    Quoted,
    Symbol,
}

impl Token<'_> {
    pub fn is(self, word: &str) -> bool {
        self.kind != Kind::Quoted && self.text.eq_ignore_ascii_case(word)
    }
}

pub struct Tokens<'a, 's> {
    pub source: Source<'s>,
    rest: &'a str,
    pub next: Token<'a>,
}

impl<'a, 's> Tokens<'a, 's> {
    pub fn new(source: Source<'s>, text: &'a str) -> Result<Self, BadInput> {
        let mut tokens = Tokens { source, rest: text, next: Token { text: "", kind: Kind::Symbol } };
        tokens.take().map(|_| tokens)
    }

    pub fn take(&mut self) -> Result<Token<'a>, BadInput> {
        let source = self.source;
        let open = |at: &str, what: &str| source.mistake(&at[..1], format!("this {what} is never closed"));
        let mut rest = self.rest.trim_start();
        while rest.starts_with('#') || rest.starts_with("//") || rest.starts_with("/*") {
            rest = match rest.strip_prefix("/*") {
                Some(comment) => comment.split_once("*/").ok_or_else(|| open(rest, "comment"))?.1,
                None => &rest[rest.find('\n').unwrap_or(rest.len())..],
            }
            .trim_start();
        }
        let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte) || !byte.is_ascii();
        let (kind, length) = match rest.as_bytes() {
            [] => (Kind::Symbol, 0),
            [b'-', b'-' | b'>', ..] => (Kind::Symbol, 2),
            [b'"', inner @ ..] => {
                let mut escaped = false;
                let closes = |&byte: &u8| {
                    let closes = byte == b'"' && !escaped;
                    escaped = byte == b'\\' && !escaped;
                    closes
                };
                (Kind::Quoted, 2 + inner.iter().position(closes).ok_or_else(|| open(rest, "quotation"))?)
            }
            all @ [b'<', ..] => {
                let mut depth = 0;
                let closes = |&byte: &u8| {
                    depth += i32::from(byte == b'<') - i32::from(byte == b'>');
                    depth == 0
                };
                (Kind::Quoted, 1 + all.iter().position(closes).ok_or_else(|| open(rest, "bracket"))?)
            }
            [first, others @ ..] if in_word(first) || *first == b'-' => {
                (Kind::Word, 1 + others.iter().take_while(|byte| in_word(byte)).count())
            }
            _ => (Kind::Symbol, 1),
        };
        let text = if kind == Kind::Quoted { &rest[1..length - 1] } else { &rest[..length] };
        self.rest = &rest[length..];
        Ok(std::mem::replace(&mut self.next, Token { text, kind }))
    }

    pub fn eat(&mut self, word: &str) -> Result<bool, BadInput> {
        if self.next.is(word) { self.take().map(|_| true) } else { Ok(false) }
    }

    pub fn expected(&self, what: &str) -> BadInput {
        let found = if self.next.is("") { "the end".into() } else { quoted(self.next.text) };
        self.source.mistake(self.next.text, format!("expected {what}, but found {found}"))
    }

    pub fn expect(&mut self, symbol: &str) -> Result<(), BadInput> {
        if self.eat(symbol)? { Ok(()) } else { Err(self.expected(&quoted(symbol))) }
    }

    /// A name or a value: where it is written, and what it says once its quotations are joined and unescaped.
    pub fn name(&mut self) -> Result<(&'a str, Cow<'a, str>), BadInput> {
        if self.next.kind == Kind::Symbol {
            return Err(self.expected("a name"));
        }
        let first = self.take()?;
        let is_numeral = first.text.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '.');
        let is_whole = match first.kind {
            Kind::Word if is_numeral => {
                !first.text.contains(char::is_alphabetic) && first.text.parse::<f64>().is_ok()
            }
            Kind::Word => !first.text.contains('.'),
            _ => true,
        };
        if !is_whole {
            let message = format!("Graphviz does not read {} as one name", quoted(first.text));
            return Err(self.source.mistake(first.text, message).help("put it in double quotes"));
        }
        let mut value = unescaped(first.text);
        while first.kind == Kind::Quoted && self.eat("+")? {
            if self.next.kind != Kind::Quoted {
                return Err(self.expected("a quotation"));
            }
            value.to_mut().push_str(&unescaped(self.take()?.text));
        }
        Ok((first.text, value))
    }

    /// Reads up to the opening brace, and says whether the graph is strict and whether it is directed.
    pub fn opening(&mut self) -> Result<Option<(bool, bool)>, BadInput> {
        let strict = self.eat("strict")?;
        let directed = self.eat("digraph")?;
        if !directed && !self.eat("graph")? {
            return Ok(None);
        }
        if self.next.kind != Kind::Symbol {
            self.take()?;
        }
        Ok(self.eat("{")?.then_some((strict, directed)))
    }
}

fn unescaped(text: &str) -> Cow<'_, str> {
    if text.contains('\\') { text.replace("\\\n", "").replace("\\\"", "\"").into() } else { text.into() }
}
