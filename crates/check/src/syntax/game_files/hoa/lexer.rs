//! The tokens of the format HOA.

use crate::error::Checked;
use crate::text::excerpt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    /// A word with a colon after it, which is left out.
    Header(&'a [u8]),
    Word(&'a [u8]),
    Alias(&'a [u8]),
    Number(u32),
    /// What lies between two quotation marks, with its escapes.
    Text(&'a [u8]),
    Body,
    End,
    Abort,
    /// Any other byte.
    Mark(u8),
    /// A number of more than 32 bits, or one with a zero in front, which the format would read as two.
    OddNumber,
    /// The end of the file, which may come within a comment or a text.
    Nothing,
}

/// It is always at a token, which is looked at before it is taken.
#[derive(Clone)]
pub struct Lexer<'a> {
    bytes: &'a [u8],
    pub token: Token<'a>,
    start: usize,
    end: usize,
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-' || byte == b'.'
}

impl<'a> Lexer<'a> {
    pub fn new(bytes: &'a [u8]) -> Lexer<'a> {
        let mut lexer = Lexer { bytes, token: Token::Nothing, start: 0, end: 0 };
        lexer.advance();
        lexer
    }

    /// Moves past spaces and comments, which nest.
    fn skip_blanks(&mut self) {
        let mut depth = 0usize;
        loop {
            match self.bytes[self.end..] {
                [b'/', b'*', ..] => {
                    depth += 1;
                    self.end += 2;
                }
                [b'*', b'/', ..] if depth > 0 => {
                    depth -= 1;
                    self.end += 2;
                }
                [byte, ..] if depth > 0 || byte.is_ascii_whitespace() => self.end += 1,
                _ => return,
            }
        }
    }

    pub fn advance(&mut self) {
        self.skip_blanks();
        self.start = self.end;
        let rest = &self.bytes[self.start..];
        let word_length = || 1 + rest[1..].iter().take_while(|&&byte| is_in_word(byte)).count();
        let (token, length) = match rest.first() {
            None => (Token::Nothing, 0),
            Some(b'0'..=b'9') => number(rest),
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'_') => match rest.split_at(word_length()) {
                (word, [b':', ..]) => (Token::Header(word), word.len() + 1),
                (word, _) => (Token::Word(word), word.len()),
            },
            Some(b'@') => (Token::Alias(&rest[..word_length()]), word_length()),
            Some(b'"') => text(rest),
            Some(b'-') if rest.starts_with(b"--BODY--") => (Token::Body, 8),
            Some(b'-') if rest.starts_with(b"--END--") => (Token::End, 7),
            Some(b'-') if rest.starts_with(b"--ABORT--") => (Token::Abort, 9),
            Some(&byte) => (Token::Mark(byte), 1),
        };
        self.token = token;
        self.end += length;
    }

    pub fn eat(&mut self, mark: u8) -> bool {
        let is_next = matches!(self.token, Token::Mark(byte) if byte == mark);
        if is_next {
            self.advance();
        }
        is_next
    }

    pub fn expected<T>(&self, what: &str) -> Checked<T> {
        reject!("expected {what}, found {}", shown(&self.bytes[self.start..self.end]))
    }

    pub fn expect(&mut self, mark: u8) -> Checked {
        if self.eat(mark) { Ok(()) } else { self.expected(&shown(&[mark])) }
    }

    /// Takes a number, if one is next.
    pub fn number(&mut self) -> Option<u32> {
        let Token::Number(number) = self.token else { return None };
        self.advance();
        Some(number)
    }

    /// Takes a text, if one is next, and gives it without its escapes.
    pub fn text(&mut self) -> Option<Vec<u8>> {
        let Token::Text(escaped) = self.token else { return None };
        let mut bytes = escaped.iter().copied();
        let mut text = Vec::new();
        while let Some(byte) = bytes.next() {
            text.extend(if byte == b'\\' { bytes.next() } else { Some(byte) });
        }
        self.advance();
        Some(text)
    }

    /// The bytes after this token up to the next `]` and with it, if no comment or text starts among them.
    pub fn plain_label(&self) -> Option<&'a [u8]> {
        let rest = &self.bytes[self.end..];
        let last = rest.iter().position(|byte| matches!(byte, b']' | b'/' | b'"'))?;
        (rest[last] == b']').then(|| &rest[..=last])
    }

    /// Takes this token and so many bytes after it.
    pub fn skip(&mut self, count: usize) {
        self.end += count;
        self.advance();
    }

    pub fn offset(&self) -> usize {
        self.start
    }

    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.bytes[..offset].iter().filter(|&&byte| byte == b'\n').count()
    }
}

pub fn shown(bytes: &[u8]) -> String {
    excerpt(&String::from_utf8_lossy(&bytes[..bytes.len().min(200)]))
}

fn number(rest: &[u8]) -> (Token<'_>, usize) {
    let length = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let add_digit = |value: u32, &digit: &u8| value.checked_mul(10)?.checked_add(u32::from(digit - b'0'));
    let value = rest[..length].iter().try_fold(0, add_digit).filter(|_| length == 1 || rest[0] != b'0');
    (value.map_or(Token::OddNumber, Token::Number), length)
}

fn text(rest: &[u8]) -> (Token<'_>, usize) {
    let mut place = 1;
    loop {
        match rest.get(place) {
            None => return (Token::Nothing, rest.len()),
            Some(b'"') => return (Token::Text(&rest[1..place]), place + 1),
            Some(b'\\') => place += 2,
            Some(_) => place += 1,
        }
    }
}
