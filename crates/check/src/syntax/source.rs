//! The bytes of a proof, read in pieces and within the limits.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::budget::{Budget, Meter};
use crate::error::Checked;

const LONGEST_LINE: usize = 1 << 29;
const BUFFER: usize = 1 << 15;

/// Text with a byte-order mark as UTF-8, and any other bytes as they are.
pub fn decoded(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

pub struct Source<'a> {
    input: &'a mut dyn Read,
    buffer: Box<[u8; BUFFER]>,
    at: usize,
    filled: usize,
    /// How many bytes have come from the input.
    pub bytes: u64,
    pub meter: Meter,
}

impl<'a> Source<'a> {
    pub fn new(input: &'a mut dyn Read, budget: &Budget) -> Source<'a> {
        Source { input, buffer: Box::new([0; BUFFER]), at: 0, filled: 0, bytes: 0, meter: budget.meter() }
    }

    /// How many bytes have been taken.
    pub fn offset(&self) -> u64 {
        self.bytes - (self.filled - self.at) as u64
    }

    /// The bytes that are at hand. There may be more.
    #[inline]
    pub fn ahead(&self) -> &[u8] {
        &self.buffer[self.at..self.filled]
    }

    /// Takes so many of the bytes that are at hand.
    #[inline]
    pub fn skip(&mut self, count: usize) {
        self.at += count;
    }

    /// False at the end of the input.
    #[cold]
    fn refill(&mut self) -> Checked<bool> {
        loop {
            self.meter.hold(self.meter.bytes())?;
            match self.input.read(&mut self.buffer[..]) {
                Ok(count) => {
                    self.at = 0;
                    self.filled = count;
                    self.bytes += count as u64;
                    return Ok(count > 0);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
    }

    #[inline]
    pub fn peek(&mut self) -> Checked<Option<u8>> {
        let has_more = self.at < self.filled || self.refill()?;
        Ok(has_more.then(|| self.buffer[self.at % BUFFER]))
    }

    #[inline]
    pub fn byte(&mut self) -> Checked<u8> {
        let Some(byte) = self.peek()? else { reject!("the proof is cut off before its `end`") };
        self.at += 1;
        Ok(byte)
    }

    /// Reads up to the first byte that satisfies `stop`, or to the end of the input.
    pub fn until(&mut self, stop: impl Fn(u8) -> bool) -> Checked<String> {
        let mut bytes = Vec::new();
        while self.peek()?.is_some() {
            let ahead = self.ahead();
            let end = ahead.iter().position(|&byte| stop(byte));
            let piece = &ahead[..end.unwrap_or(ahead.len())];
            ensure!(!piece.contains(&0), "a zero byte in the text: this is not a Bouton proof");
            ensure!(bytes.len() + piece.len() <= LONGEST_LINE, "a line is longer than {LONGEST_LINE} bytes");
            bytes.extend_from_slice(piece);
            let count = piece.len();
            self.skip(count);
            self.meter.charge(count)?;
            if end.is_some() {
                break;
            }
        }
        self.meter.release(bytes.len());
        Ok(String::from_utf8(bytes).map_err(|_| "the text is not UTF-8")?)
    }
}
