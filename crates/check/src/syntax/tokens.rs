//! The tokens of a proof, read alike from the text form and the binary form.

use std::fmt::{Display, Write};
use std::io::Read;

use super::source::Source;
use crate::budget::{Budget, Meter};
use crate::error::{Checked, Error, Fault};
use crate::meaning::board::Board;
use crate::meaning::rules::Ruleset;
use crate::meaning::symbols::Symbols;
use crate::scope::keywords::{Keyword, Keywords};
use crate::text::{decimal, excerpt, is_misleading};

/// In the binary form, the byte `SHORT_MOVE + k` stands for `move 0 k`.
const SHORT_MOVE: u8 = 0x80;

pub struct Tokens<'a> {
    pub source: Source<'a>,
    is_binary: bool,
    /// Whether all steps are read, so that a fault has no place in the text.
    is_finished: bool,
    /// The line of the last token, and the line that reading has reached.
    token_line: u64,
    line: u64,
    /// The byte of the last keyword, in the binary form.
    code: u8,
    /// The number of the step being read; 0 in the head.
    pub step: u64,
    /// The keywords that it has had so far.
    pub keywords: Keywords,
    /// How many proofs of the file came before this one, and whether the last to end said `next`.
    parts: u64,
    pub has_next: bool,
    /// If present, receives the text form of all that is read.
    pub echo: Option<String>,
}

impl<'a> Tokens<'a> {
    pub fn new(input: &'a mut dyn Read, budget: &Budget) -> Self {
        Tokens {
            source: Source::new(input, budget),
            is_binary: false,
            is_finished: false,
            token_line: 1,
            line: 1,
            code: 0,
            step: 0,
            keywords: Keywords::default(),
            parts: 0,
            has_next: false,
            echo: None,
        }
    }

    /// The error to report, with the place of a rejection.
    pub fn placed(&self, fault: Fault) -> Error {
        let place = match (self.step, self.is_binary) {
            _ if self.is_finished => String::new(),
            (0, _) => format!("line {}: ", self.token_line),
            (step, true) => format!("step {step}: "),
            (step, false) => format!("line {}, step {step}: ", self.token_line),
        };
        let proof =
            if self.parts > 0 { format!("proof {} of the file, ", self.parts + 1) } else { String::new() };
        fault.reworded(|reason| format!("{proof}{place}{reason}")).into()
    }

    /// Marks that the steps are all read, and are now checked as a whole.
    pub fn finish(&mut self) {
        self.is_finished = true;
    }

    fn skip_spaces(&mut self) -> Checked<Option<u8>> {
        while let Some(byte) = self.source.peek()?.filter(u8::is_ascii_whitespace) {
            self.line += u64::from(byte == b'\n');
            self.source.skip(1);
        }
        self.source.peek()
    }

    /// The next word of the text form, past any `//` comments; empty at the end of the input.
    fn word(&mut self) -> Checked<String> {
        loop {
            self.skip_spaces()?;
            self.token_line = self.line;
            let word = self.source.until(|byte| byte.is_ascii_whitespace())?;
            if !word.starts_with("//") {
                return Ok(word);
            }
            self.source.until(|byte| byte == b'\n' || byte == b'\r')?;
        }
    }

    fn needed_word(&mut self) -> Checked<String> {
        let word = self.word()?;
        ensure!(!word.is_empty(), "the proof is cut off before its `end`");
        Ok(word)
    }

    /// Adds a token to the echo, and gives it back.
    #[inline(always)]
    fn echoed<T: Display>(&mut self, token: T) -> T {
        if self.echo.is_some() { self.write_echo(token) } else { token }
    }

    #[cold]
    #[inline(never)]
    fn write_echo<T: Display>(&mut self, token: T) -> T {
        self.lay_out(format_args!(" {token}"));
        token
    }

    /// Adds layout to the echo.
    #[inline]
    pub fn lay_out(&mut self, layout: impl Display) {
        if let Some(echo) = &mut self.echo {
            let _ = write!(echo, "{layout}");
        }
    }

    /// Opens a proof: reads the zero byte of the binary form, if it is there.
    pub fn start(&mut self) -> Checked {
        if self.has_next && !self.is_binary {
            self.skip_spaces()?;
        }
        self.parts += u64::from(std::mem::take(&mut self.has_next));
        self.step = 0;
        self.is_finished = false;
        self.is_binary = self.source.peek()? == Some(0);
        self.source.skip(usize::from(self.is_binary));
        Ok(())
    }

    /// The next line of the head that is not blank, with single spaces and no comment.
    pub fn line(&mut self) -> Checked<String> {
        loop {
            ensure!(self.skip_spaces()?.is_some(), "the proof is cut off in its head");
            self.token_line = self.line;
            let written = self.source.until(|byte| byte == b'\n' || byte == b'\r')?;
            self.source.meter.charge(2 * written.len())?;
            let line = tidy(&written);
            self.source.meter.release(2 * written.len());
            if self.is_binary {
                self.source.byte()?;
                self.line += 1;
            }
            if line.is_empty() {
                continue;
            }
            check_characters(&line)?;
            let line_break = if line.starts_with("bouton-proof") { "" } else { "\n" };
            self.lay_out(format_args!("{line_break}{line}"));
            return Ok(line);
        }
    }

    /// Opens the next step and returns its keyword, or `End` when this proof of the file is over.
    #[inline]
    pub fn open_step(&mut self) -> Checked<Keyword> {
        self.step += 1;
        self.keywords = Keywords::default();
        let step = self.step;
        if self.is_binary {
            if let Some(end @ (Keyword::End | Keyword::Next)) =
                self.source.peek()?.and_then(Keyword::from_code)
            {
                self.source.skip(1);
                return self.close(end);
            }
        } else {
            let label = self.needed_word()?;
            if let Some(end @ (Keyword::End | Keyword::Next)) =
                Keyword::from_text(&label.to_ascii_lowercase())
            {
                return self.close(end);
            }
            ensure!(label == step.to_string(), "expected step {step} or `end`, found {}", excerpt(&label));
        }
        self.lay_out(format_args!("\n{step}"));
        let keyword = self.keyword()?;
        ensure!(keyword != Keyword::End, "`end` takes no number");
        Ok(keyword)
    }

    #[cold]
    fn close(&mut self, end: Keyword) -> Checked<Keyword> {
        self.has_next = end == Keyword::Next;
        if !self.has_next {
            let is_last =
                if self.is_binary { self.source.peek()?.is_none() } else { self.word()?.is_empty() };
            ensure!(is_last, "something follows the `end`");
        }
        self.lay_out(if self.has_next { "\nnext\n\n" } else { "\nend" });
        Ok(Keyword::End)
    }

    #[inline(always)]
    pub fn keyword(&mut self) -> Checked<Keyword> {
        let keyword = if self.is_binary {
            let code = self.source.byte()?;
            self.code = code;
            match Keyword::from_code(code) {
                Some(keyword) => keyword,
                None if code >= SHORT_MOVE => Keyword::Move,
                None => reject!("byte {code} is no keyword"),
            }
        } else {
            self.spelt_keyword()?
        };
        self.keywords.add(keyword);
        if self.echo.is_some() {
            self.echoed(keyword.text());
        }
        Ok(keyword)
    }

    fn spelt_keyword(&mut self) -> Checked<Keyword> {
        let word = self.needed_word()?;
        self.code = 0;
        match Keyword::from_text(&word.to_ascii_lowercase()) {
            Some(keyword) => Ok(keyword),
            None => reject!("expected a keyword, found {}; is an answer missing?", excerpt(&word)),
        }
    }

    /// The term and the number that follow the keyword `move`.
    #[inline]
    pub fn move_operands(&mut self) -> Checked<[usize; 2]> {
        match self.code.checked_sub(SHORT_MOVE) {
            Some(index) if self.echo.is_none() => Ok([0, index.into()]),
            Some(index) => Ok([self.echoed(0), self.echoed(index.into())]),
            None => Ok([self.number()?, self.number()?]),
        }
    }

    /// A short number of the binary form, straight from the buffer. Nearly all are such.
    #[inline(always)]
    fn short_number(&mut self) -> Option<usize> {
        let bytes = self.source.ahead().first_chunk::<4>().filter(|_| self.is_binary)?;
        let mut number = 0;
        for (index, &byte) in bytes.iter().enumerate() {
            number |= usize::from(byte & 0x7f) << (7 * index);
            if byte < 0x80 {
                self.source.skip(index + 1);
                return Some(number);
            }
        }
        None
    }

    /// A number, which is not echoed.
    #[inline(always)]
    fn raw_number(&mut self) -> Checked<usize> {
        match self.short_number() {
            Some(number) => Ok(number),
            None => Ok(usize::try_from(self.any_number()?).map_err(|_| "a number is too large")?),
        }
    }

    #[inline(never)]
    fn any_number(&mut self) -> Checked<u64> {
        if !self.is_binary {
            let word = self.needed_word()?;
            return Ok(decimal(&word).ok_or_else(|| format!("expected a number, found {}", excerpt(&word)))?);
        }
        let mut number = 0;
        for shift in (0..63).step_by(7) {
            let byte = self.source.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        reject!("a number is longer than nine bytes")
    }

    #[inline(always)]
    pub fn number(&mut self) -> Checked<usize> {
        let number = self.raw_number()?;
        Ok(self.echoed(number))
    }

    /// An earlier step, counted from 0. The binary form counts backwards from the current one.
    #[inline]
    pub fn reference(&mut self) -> Checked<usize> {
        let number = self.raw_number()? as u64;
        let step = if self.is_binary { self.step.saturating_sub(number) } else { number };
        ensure!(
            (1..self.step).contains(&step),
            "step {step} is not an earlier step, so citing it is circular"
        );
        Ok(usize::try_from(self.echoed(step) - 1).map_err(|_| "there are too many steps")?)
    }

    /// A word that is no keyword.
    pub fn text(&mut self) -> Checked<String> {
        let text = if self.is_binary {
            let text = self.source.until(|byte| !byte.is_ascii_graphic())?;
            ensure!(self.source.byte()? == b' ' && !text.is_empty(), "a malformed word");
            text
        } else {
            self.needed_word()?
        };
        Ok(self.echoed(text))
    }

    /// Adds a string of digits below 4.
    pub fn colours(&mut self, colours: &mut Vec<usize>, meter: &mut Meter) -> Checked {
        let start = colours.len();
        if self.is_binary {
            let mut byte = 0;
            for index in 0..self.source.byte()? {
                byte = if index % 4 == 0 { self.source.byte()? } else { byte >> 2 };
                meter.push(colours, usize::from(byte & 3))?;
            }
        } else {
            for digit in self.needed_word()?.bytes() {
                ensure!((b'0'..=b'3').contains(&digit), "colours are digits 0 to 3");
                meter.push(colours, usize::from(digit - b'0'))?;
            }
        }
        ensure!(colours.len() > start, "colours are digits 0 to 3");
        if self.echo.is_some() {
            self.echoed(colours[start..].iter().map(usize::to_string).collect::<String>());
        }
        Ok(())
    }

    /// What opens a term: whether it is negated, and its ruleset (none for a form).
    #[inline]
    pub fn sign_and_ruleset(&mut self, rulesets: &[Ruleset]) -> Checked<(bool, Option<usize>)> {
        let name = |kind: usize| kind.checked_sub(1).map_or("form", |index| &rulesets[index].name);
        let (is_negated, kind) = if self.is_binary {
            let code = self.raw_number()?;
            (code % 2 == 1, Some(code / 2).filter(|&kind| kind <= rulesets.len()))
        } else {
            let word = self.needed_word()?;
            let is_named = |&kind: &usize| word.strip_prefix(['+', '-']) == Some(name(kind));
            (word.starts_with('-'), (0..=rulesets.len()).find(is_named))
        };
        let kind = kind.ok_or("expected a term: a sign, then `form` or a ruleset of the head")?;
        if self.echo.is_some() {
            self.echoed(format_args!("{}{}", if is_negated { '-' } else { '+' }, name(kind)));
        }
        Ok((is_negated, kind.checked_sub(1)))
    }

    #[inline]
    pub fn board(&mut self, symbols: &Symbols) -> Checked<Board> {
        let board =
            if self.is_binary { self.binary_board(symbols)? } else { symbols.board(&self.needed_word()?)? };
        if self.echo.is_some() {
            self.echoed(symbols.spell(&board));
        }
        Ok(board)
    }

    #[inline]
    fn binary_board(&mut self, symbols: &Symbols) -> Checked<Board> {
        let mut board = Board::walls(self.source.byte()?.into(), self.source.byte()?.into())?;
        let length = board.cells().div_ceil(8) as usize;
        for plane in &mut board.planes[..symbols.planes()] {
            let mut bytes = [0; 16];
            for byte in &mut bytes[..length] {
                *byte = self.source.byte()?;
            }
            *plane = u128::from_le_bytes(bytes);
        }
        // The planes can hold these codes too, which stand for no symbol.
        let unused = symbols.live.len() as u8 + 1..1 << symbols.planes();
        let unknown = unused.fold(!board.all(), |cells, code| cells | board.holding(code));
        ensure!(board.live() & unknown == 0, "a board holds an unknown symbol");
        Ok(board)
    }
}

/// A line with single spaces and no comment.
pub fn tidy(written: &str) -> String {
    let mut line = String::with_capacity(written.len());
    let words = written.trim_start_matches('\u{feff}').split_ascii_whitespace();
    for word in words.take_while(|word| !word.starts_with("//")) {
        line.push_str(word);
        line.push(' ');
    }
    line.pop();
    line
}

/// The lines of a head reach the report, where all that they hold must show.
fn check_characters(line: &str) -> Checked {
    if line.bytes().fold(true, |all, byte| all & (b' '..=b'~').contains(&byte)) {
        return Ok(());
    }
    ensure!(!line.contains(char::is_control), "a control character in {}", excerpt(line));
    match line.chars().find(|&character| is_misleading(character)) {
        Some(odd) => {
            reject!("{} holds U+{:04X}, an odd space or a mark that does not show", excerpt(line), odd as u32)
        }
        None => Ok(()),
    }
}
