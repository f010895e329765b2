//! The tokens of a proof, read alike from the text form and the binary form.

use std::fmt::{Display, Write};
use std::io::{self, Read};

use super::excerpt;
use crate::kernel::{board::Board, ruleset::Ruleset};
use crate::{Checked, Error};

const LONGEST_LINE: usize = 1 << 29;

/// In the binary form, the byte `SHORT_MOVE + k` stands for `move 0 k`.
const SHORT_MOVE: u8 = 0x80;

macro_rules! words {
    ($($word:ident $text:literal $code:literal,)*) => {
        /// A keyword of the steps, with its byte in the binary form.
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Word { $($word),* }

        impl Word {
            pub fn text(self) -> &'static str {
                match self { $(Word::$word => $text),* }
            }
            fn from_text(text: &str) -> Option<Word> {
                match text { $($text => Some(Word::$word),)* _ => None }
            }
            fn from_code(code: u8) -> Option<Word> {
                match code { $($code => Some(Word::$word),)* _ => None }
            }
        }
    };
}

words! {
    End "end" 1, Atom "atom" 2, Braces "braces" 3, Value "value" 4, First "first" 5, Second "second" 6,
    Prove "prove" 7, Replies "replies" 8, Wins "wins" 9, Loses "loses" 10, Move "move" 11,
    Shrink "shrink" 12, By "by" 13, Last "last" 14, Stuck "stuck" 15, Part "part" 16, Cut "cut" 17,
    Values "values" 18, Mean "mean" 19, Nim "nim" 20, Remote "remote" 21, Packing "packing" 22,
    Mirror "mirror" 23, Strike "strike" 24,
    Equals "equals" 30, TwoAhead "two-ahead" 31, Copycat "copycat" 40,
    Draws "draws" 90, Left "left" 91, Right "right" 92, Skip "skip" 93,
    Secures "secures" 75, Threatens "threatens" 76, Joins "joins" 77, Take "take" 78, Dead "dead" 79, Pair "pair" 80,
    Yield "yield" 81, Turn "turn" 82, Transpose "transpose" 83, Chain "chain" 84, Barrier "barrier" 85,
    Pairing "pairing" 86, Either "either" 87, Key "key" 88, Routes "routes" 89,
    Leave "leave" 41, Invariant "invariant" 42, Swap "swap" 43, Nimber "nimber" 44, Sequence "sequence" 45,
    Period "period" 46,
    Next "next" 120,
}

pub struct Tokens<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    at: usize,
    filled: usize,
    failure: Option<io::Error>,
    binary: bool,
    /// Whether all is read, so that a fault has no place in the text.
    finished: bool,
    /// The line of the last token, and the line that reading has reached.
    lines: (u64, u64),
    /// The number of the move, if the last word was a short one.
    short_move: Option<u8>,
    pub bytes: u64,
    /// The number of the step being read; 0 in the head.
    pub step: u64,
    /// How many proofs of the file came before this one, and whether the last to end said `next`.
    pub parts: u64,
    pub more: bool,
    /// If present, receives the text form of all that is read.
    pub echo: Option<String>,
    /// The caller's games.
    pub outside: Vec<std::sync::Arc<dyn crate::OutsideGame>>,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        let (buffer, short_move) = (vec![0; 1 << 15], None);
        let (failure, echo, lines) = (None, None, (1, 1));
        Tokens {
            source,
            buffer,
            at: 0,
            filled: 0,
            failure,
            binary: false,
            finished: false,
            lines,
            short_move,
            bytes: 0,
            step: 0,
            parts: 0,
            more: false,
            echo,
            outside: Vec::new(),
        }
    }

    /// The error to report for `reason`, with its place.
    pub fn fail(&mut self, reason: String) -> Error {
        let place = match (self.step, self.binary) {
            _ if self.finished => String::new(),
            (0, _) => format!("line {}: ", self.lines.0),
            (step, true) => format!("step {step}: "),
            (step, false) => format!("line {}, step {step}: ", self.lines.0),
        };
        let proof =
            if self.parts > 0 { format!("proof {} of the file, ", self.parts + 1) } else { String::new() };
        self.failure.take().map_or_else(|| Error::Rejected(format!("{proof}{place}{reason}")), Error::Io)
    }

    /// Marks that the steps are all read, and are now checked as a whole.
    pub fn finish(&mut self) {
        self.finished = true;
    }

    /// Reads nothing, which lets a source that has a time limit stop a long check.
    pub fn pause(&mut self) -> Checked {
        match self.source.read(&mut []) {
            Err(error) if error.kind() != io::ErrorKind::Interrupted => self.give_up(error),
            _ => Ok(()),
        }
    }

    /// Ends the check for a cause that says nothing of the proof.
    pub fn give_up<T>(&mut self, error: io::Error) -> Checked<T> {
        Err(self.failure.insert(error).to_string())
    }

    /// How many bytes have been taken in.
    pub fn offset(&self) -> u64 {
        self.bytes - (self.filled - self.at) as u64
    }

    fn peek(&mut self) -> Checked<Option<u8>> {
        while self.at == self.filled {
            match self.source.read(&mut self.buffer) {
                Ok(0) => return Ok(None),
                Ok(count) => (self.at, self.filled, self.bytes) = (0, count, self.bytes + count as u64),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return self.give_up(error),
            }
        }
        Ok(Some(self.buffer[self.at]))
    }

    #[inline]
    fn byte(&mut self) -> Checked<u8> {
        ensure!(self.at < self.filled || self.peek()?.is_some(), "the proof is cut off before its `end`");
        self.at += 1;
        Ok(self.buffer[self.at - 1])
    }

    /// Reads up to the first byte that satisfies `stop`, or to the end of the input.
    fn until(&mut self, stop: impl Fn(u8) -> bool) -> Checked<String> {
        let mut bytes = Vec::new();
        while let Some(byte) = self.peek()?.filter(|&byte| !stop(byte)) {
            ensure!(byte != 0, "a zero byte in the text: this is not a Bouton proof");
            ensure!(bytes.len() < LONGEST_LINE, "a line is longer than {LONGEST_LINE} bytes");
            bytes.push(byte);
            self.at += 1;
        }
        String::from_utf8(bytes).map_err(|_| "the text is not UTF-8".into())
    }

    fn skip_spaces(&mut self) -> Checked<Option<u8>> {
        while let Some(byte) = self.peek()?.filter(u8::is_ascii_whitespace) {
            self.lines.1 += u64::from(byte == b'\n');
            self.at += 1;
        }
        self.peek()
    }

    /// The next word of the text form, past any `//` comments; empty at the end of the input.
    fn spaced(&mut self) -> Checked<String> {
        loop {
            self.skip_spaces()?;
            self.lines.0 = self.lines.1;
            let word = self.until(|byte| byte.is_ascii_whitespace())?;
            if !word.starts_with("//") {
                return Ok(word);
            }
            self.until(|byte| byte == b'\n')?;
        }
    }

    fn needed(&mut self) -> Checked<String> {
        Some(self.spaced()?)
            .filter(|word| !word.is_empty())
            .ok_or("the proof is cut off before its `end`".into())
    }

    #[inline]
    fn say<T: Display>(&mut self, token: T) -> T {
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

    /// Reads the zero byte that opens a binary proof, if it is there.
    pub fn start(&mut self) -> Checked {
        if self.more && !self.binary {
            self.skip_spaces()?;
        }
        self.parts += u64::from(std::mem::take(&mut self.more));
        (self.binary, self.step, self.finished) = (self.peek()? == Some(0), 0, false);
        self.at += usize::from(self.binary);
        Ok(())
    }

    /// The next line of the head that is not blank, with single spaces and no comment.
    pub fn line(&mut self) -> Checked<String> {
        loop {
            ensure!(self.skip_spaces()?.is_some(), "the proof is cut off in its head");
            self.lines.0 = self.lines.1;
            let line = self.until(|byte| byte == b'\n' || byte == b'\r')?;
            let words = line.trim_start_matches('\u{feff}').split_ascii_whitespace();
            let line = words.take_while(|word| !word.starts_with("//")).collect::<Vec<_>>().join(" ");
            if self.binary {
                self.byte()?;
                self.lines.1 += 1;
            }
            if !line.is_empty() {
                ensure!(!line.contains(char::is_control), "a control character in {}", excerpt(&line));
                self.lay_out(format_args!(
                    "{}{line}",
                    if line.starts_with("bouton-proof") { "" } else { "\n" }
                ));
                return Ok(line);
            }
        }
    }

    /// Opens the next step and returns its keyword, or `End` when this proof of the file is over.
    pub fn open_step(&mut self) -> Checked<Word> {
        self.step += 1;
        let step = self.step;
        let closes = |word: &Word| matches!(word, Word::End | Word::Next);
        let end = if self.binary {
            self.peek()?.and_then(Word::from_code).filter(|word| closes(word) && self.byte().is_ok())
        } else {
            let label = self.needed()?;
            let end = Word::from_text(&label.to_ascii_lowercase()).filter(closes);
            ensure!(
                end.is_some() || label == step.to_string(),
                "expected step {step} or `end`, found {}",
                excerpt(&label)
            );
            end
        };
        if let Some(end) = end {
            self.more = end == Word::Next;
            let ends_well =
                self.more || if self.binary { self.peek()?.is_none() } else { self.spaced()?.is_empty() };
            ensure!(ends_well, "something follows the `end`");
            self.lay_out(if self.more { "\nnext\n\n" } else { "\nend" });
            return Ok(Word::End);
        }
        self.lay_out(format_args!("\n{step}"));
        Some(self.word()?).filter(|&word| word != Word::End).ok_or("`end` takes no number".into())
    }

    #[inline(always)]
    pub fn word(&mut self) -> Checked<Word> {
        let word = if self.binary {
            let code = self.byte()?;
            self.short_move = code.checked_sub(SHORT_MOVE);
            let word = self.short_move.map(|_| Word::Move).or(Word::from_code(code));
            word.ok_or_else(|| format!("byte {code} is no keyword"))?
        } else {
            self.spelt_word()?
        };
        if self.echo.is_some() {
            self.say(word.text());
        }
        Ok(word)
    }

    fn spelt_word(&mut self) -> Checked<Word> {
        let text = self.needed()?;
        Word::from_text(&text.to_ascii_lowercase())
            .ok_or_else(|| format!("expected a keyword, found {}; is an answer missing?", excerpt(&text)))
    }

    /// The term and the number that follow the word `move`.
    #[inline]
    pub fn move_operands(&mut self) -> Checked<[usize; 2]> {
        match self.short_move {
            Some(index) if self.echo.is_none() => Ok([0, index.into()]),
            Some(index) => Ok([self.say(0), self.say(index.into())]),
            None => Ok([self.number()?, self.number()?]),
        }
    }

    fn silent_number(&mut self) -> Checked<u64> {
        if !self.binary {
            let text = self.needed()?;
            return text.parse().map_err(|_| format!("expected a number, found {}", excerpt(&text)));
        }
        let mut number = 0;
        for shift in (0..63).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err("a number is longer than nine bytes".into())
    }

    #[inline]
    pub fn number(&mut self) -> Checked<usize> {
        // A large graph is nearly all short numbers, which are read straight from the buffer.
        let is_plain = self.binary && self.echo.is_none();
        if let Some(bytes) = self.buffer[self.at..self.filled].first_chunk::<4>().filter(|_| is_plain) {
            let mut number = 0;
            for (index, &byte) in bytes.iter().enumerate() {
                number |= usize::from(byte & 0x7f) << (7 * index);
                if byte < 0x80 {
                    self.at += index + 1;
                    return Ok(number);
                }
            }
        }
        self.any_number()
    }

    fn any_number(&mut self) -> Checked<usize> {
        let number = self.silent_number()?;
        usize::try_from(self.say(number)).map_err(|_| "a number is too large".into())
    }

    /// An earlier step, counted from 0. The binary form counts backwards from the current one.
    pub fn reference(&mut self) -> Checked<usize> {
        let number = self.silent_number()?;
        let step = if self.binary { self.step.saturating_sub(number) } else { number };
        ensure!(
            (1..self.step).contains(&step),
            "step {step} is not an earlier step, so citing it is circular"
        );
        Ok(self.say(step) as usize - 1)
    }

    /// A word that is no keyword.
    pub fn text(&mut self) -> Checked<String> {
        let text = if self.binary {
            let text = self.until(|byte| !byte.is_ascii_graphic())?;
            ensure!(self.byte()? == b' ' && !text.is_empty(), "a malformed word");
            text
        } else {
            self.needed()?
        };
        Ok(self.say(text))
    }

    /// A string of digits below 4.
    pub fn colours(&mut self, colours: &mut Vec<u8>) -> Checked {
        let start = colours.len();
        if self.binary {
            let count = usize::from(self.byte()?);
            for _ in 0..count.div_ceil(4) {
                let byte = self.byte()?;
                colours.extend_from_slice(&[0, 2, 4, 6].map(|shift| byte >> shift & 3));
            }
            colours.truncate(start + count);
        } else {
            colours.extend(self.needed()?.bytes().map(|digit| digit.wrapping_sub(b'0')));
        }
        ensure!(
            colours.len() > start && (self.binary || colours[start..].iter().all(|&c| c < 4)),
            "colours are digits 0 to 3"
        );
        if self.echo.is_some() {
            self.say(colours[start..].iter().map(|&colour| char::from(b'0' + colour)).collect::<String>());
        }
        Ok(())
    }

    /// What opens a term: whether it is negated, and its ruleset (none for a form).
    pub fn kind(&mut self, rulesets: &[Ruleset]) -> Checked<(bool, Option<usize>)> {
        let name = |kind: usize| kind.checked_sub(1).map_or("form", |index| &rulesets[index].name);
        let (negated, kind) = if self.binary {
            let code = self.silent_number()?;
            (code % 2 == 1, usize::try_from(code / 2).ok().filter(|&kind| kind <= rulesets.len()))
        } else {
            let text = self.needed()?;
            let named = |&kind: &usize| text.strip_prefix(['+', '-']) == Some(name(kind));
            (text.starts_with('-'), (0..=rulesets.len()).find(named))
        };
        let kind = kind.ok_or("expected a term: a sign, then `form` or a ruleset of the head")?;
        self.say(format_args!("{}{}", if negated { '-' } else { '+' }, name(kind)));
        Ok((negated, kind.checked_sub(1)))
    }

    pub fn board(&mut self, rules: &Ruleset) -> Checked<Board> {
        let symbols = rules.symbols();
        let board = if self.binary {
            let mut board = Board::walls(self.byte()?.into(), self.byte()?.into())?;
            for plane in 0..symbols.planes() {
                for shift in (0..board.cells()).step_by(8) {
                    board.planes[plane] |= u128::from(self.byte()?) << shift;
                }
            }
            let known = (1..=symbols.live.len() as u8).fold(0, |cells, code| cells | board.holding(code));
            ensure!(board.live() == known & board.all(), "a board holds an unknown symbol");
            board
        } else {
            symbols.board(&self.needed()?)?
        };
        if self.echo.is_some() {
            self.say(symbols.spell(&board));
        }
        Ok(board)
    }
}
