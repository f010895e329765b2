//! The statements of a file of PGSolver's, read in pieces so that the file is never in memory as a whole.

use std::io::Read;

use crate::questions::arena::input::unreadable;
use bouton_core::base::{BadInput, Budget, Error, quoted};

const PIECE: usize = 1 << 16;

/// The longest word or priority.
const LONGEST: usize = 1 << 20;

/// The most digits of an id, which is so below 2^63.
pub const MOST_DIGITS: usize = 18;

pub struct Scanner<'a> {
    input: Box<dyn Read + 'a>,
    pub name: &'a str,
    budget: &'a Budget,
    buffer: Vec<u8>,
    at: usize,
    pub line: u64,
    /// Why reading stopped early. The input then seems to end.
    failure: Option<Error>,
}

impl<'a> Scanner<'a> {
    pub fn new(input: Box<dyn Read + 'a>, name: &'a str, budget: &'a Budget) -> Self {
        Scanner { input, name, budget, buffer: Vec::with_capacity(PIECE + 32), at: 0, line: 1, failure: None }
    }

    #[cold]
    fn refill(&mut self) {
        self.buffer.drain(..self.at);
        self.at = 0;
        if self.failure.is_none() {
            let read = self.input.by_ref().take(PIECE as u64).read_to_end(&mut self.buffer);
            let read = read.map_err(|error| unreadable(self.name, &error).into());
            self.failure = read.and_then(|_| Ok(self.budget.in_time()?)).err();
        }
    }

    #[inline]
    fn byte(&mut self) -> Option<u8> {
        if self.at == self.buffer.len() {
            self.refill();
        }
        self.buffer.get(self.at).copied()
    }

    /// The next byte that is neither a space nor in a comment.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match self.byte()? {
                byte @ b'0'.. => return Some(byte),
                b'\n' => self.line += 1,
                b' ' | b'\t' | b'\r' => {}
                b'#' | b'/' if self.skip_comment() => continue,
                byte => return Some(byte),
            }
            self.at += 1;
        }
    }

    #[cold]
    fn skip_comment(&mut self) -> bool {
        if self.at + 1 == self.buffer.len() {
            self.refill();
        }
        let is_comment = matches!(self.buffer[self.at..], [b'#', ..] | [b'/', b'/', ..]);
        while is_comment && self.byte().is_some_and(|byte| byte != b'\n' && byte != b'\r') {
            self.at += 1;
        }
        is_comment
    }

    #[inline]
    pub fn eat(&mut self, mark: u8) -> bool {
        let found = self.peek() == Some(mark);
        self.at += usize::from(found);
        found
    }

    /// The bytes from here on that are `wanted`.
    pub fn run(&mut self, wanted: fn(&u8) -> bool) -> String {
        let mut run = String::new();
        while let Some(byte) = self.byte().filter(|byte| wanted(byte) && run.len() < LONGEST) {
            run.push(byte.into());
            self.at += 1;
        }
        run
    }

    /// A number of at most `MOST_DIGITS` digits. If anything else comes next, it is not taken.
    #[inline]
    pub fn small_number(&mut self) -> Option<u64> {
        self.peek()?;
        if self.buffer.len() - self.at <= MOST_DIGITS {
            self.refill();
        }
        let rest = &self.buffer[self.at..];
        if let Some(&bytes) = rest.first_chunk() {
            // Up to seven digits are read at once: a byte is a digit if it is below 10 once `0` is taken off.
            let word = u64::from_le_bytes(bytes) ^ 0x3030_3030_3030_3030;
            let length = ((word.wrapping_add(0x7676_7676_7676_7676) | word) & 0x8080_8080_8080_8080)
                .trailing_zeros()
                / 8;
            if (1..8).contains(&length) {
                self.at += length as usize;
                let digits = word << (64 - 8 * length);
                let pairs = (digits.wrapping_mul(2561) >> 8) & 0x00ff_00ff_00ff_00ff;
                let fours = (pairs.wrapping_mul(6_553_601) >> 16) & 0x0000_ffff_0000_ffff;
                return Some(fours.wrapping_mul(42_949_672_960_001) >> 32);
            }
        }
        let length = rest.iter().take(MOST_DIGITS + 1).take_while(|byte| byte.is_ascii_digit()).count();
        (1..=MOST_DIGITS).contains(&length).then(|| {
            self.at += length;
            rest[..length].iter().fold(0, |number, digit| 10 * number + u64::from(digit - b'0'))
        })
    }

    #[inline]
    pub fn number(&mut self, what: &str) -> Result<u64, Error> {
        self.small_number().ok_or_else(|| match self.peek() {
            Some(b'0'..=b'9') => {
                self.mistake(self.line, format!("{what} has more than {MOST_DIGITS} digits"))
            }
            _ => self.expected(what),
        })
    }

    /// 0 for Left, who is Even, or 1 for Right.
    #[inline]
    pub fn player(&mut self, what: &str) -> Result<u32, Error> {
        match self.number(what)? {
            player @ (0 | 1) => Ok(player as u32),
            other => Err(self.mistake(self.line, format!("{what} is 0 or 1, not {other}"))),
        }
    }

    /// Passes a label, if one comes, and the `;` that ends the statement begun on `line`. A label may hold any text on one line, and
    /// ends at the first `"` before a `;` that no backslash escapes.
    #[inline]
    pub fn end(&mut self, line: u64, otherwise: &str) -> Result<(), Error> {
        if self.eat(b';') {
            return Ok(());
        }
        if !self.eat(b'"') {
            let is_later = self.line > line || self.peek().is_none();
            return Err(if is_later {
                self.mistake(line, "the line does not end in `;`".into())
            } else {
                self.expected(otherwise)
            });
        }
        let mut closed = false;
        let mut escaped = false;
        let mut last = b' ';
        while let Some(byte) = self.byte().filter(|&byte| byte != b'\n') {
            self.at += 1;
            match byte {
                // A backslash may also be the last character of a label, if the line ends there.
                b';' if closed && (!escaped || matches!(self.byte(), None | Some(b'\r' | b'\n'))) => {
                    return Ok(());
                }
                b'"' => (closed, escaped) = (true, last == b'\\'),
                _ => closed &= byte.is_ascii_whitespace(),
            }
            last = byte;
        }
        if closed && self.eat(b';') {
            Ok(())
        } else {
            Err(self.mistake(line, "the label does not end in `\";`".into()))
        }
    }

    #[cold]
    pub fn expected(&mut self, what: &str) -> Error {
        let found = match self.peek() {
            Some(_) => {
                let rest = &self.buffer[self.at..self.buffer.len().min(self.at + 100)];
                quoted(String::from_utf8_lossy(rest).split_whitespace().next().unwrap_or_default())
            }
            None => "the end of the file".into(),
        };
        self.mistake(self.line, format!("expected {what}, found {found}"))
    }

    /// A mistake on a line, unless it comes of a failure to read.
    #[cold]
    pub fn mistake(&mut self, line: u64, message: String) -> Error {
        self.failure
            .take()
            .unwrap_or_else(|| BadInput::new(format!("{}, line {line}: {message}", self.name)).into())
    }

    /// Whether the input has ended, and not by a failure.
    #[inline]
    pub fn is_done(&mut self) -> Result<bool, Error> {
        if self.peek().is_some() { Ok(false) } else { self.failure.take().map_or(Ok(true), Err) }
    }
}
