//! The words of a condition, or of a line of an arena: names, and each mark alone.

use crate::budget::Meter;
use crate::error::Checked;
use crate::text::excerpt;

const MARKS: [char; 8] = [',', '(', ')', '{', '}', '&', '|', '!'];

/// Whether a word can name a position or a colour.
pub fn is_name(word: &str) -> bool {
    !word.is_empty() && !word.contains(MARKS) && !word.contains("->")
}

pub struct Words<'a> {
    all: Vec<&'a str>,
    taken: usize,
    /// What messages call the text.
    subject: &'static str,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str, subject: &'static str, meter: &mut Meter) -> Checked<Words<'a>> {
        let ends_word = |c: char| c == ' ' || MARKS.contains(&c);
        let mut all = Vec::new();
        for piece in text.split_inclusive(ends_word) {
            let (name, mark) = piece.split_at(piece.find(ends_word).unwrap_or(piece.len()));
            for word in [name, mark].into_iter().filter(|word| !matches!(*word, "" | " ")) {
                meter.push(&mut all, word)?;
            }
        }
        Ok(Words { all, taken: 0, subject })
    }

    pub fn rest(&self) -> &[&'a str] {
        &self.all[self.taken..]
    }

    pub fn eat(&mut self, word: &str) -> bool {
        let is_next = self.rest().first() == Some(&word);
        self.taken += usize::from(is_next);
        is_next
    }

    pub fn expect(&mut self, word: &str) -> Checked {
        let subject = self.subject;
        ensure!(self.eat(word), "expected `{word}` in {subject}, found {}", excerpt(&self.rest().join(" ")));
        Ok(())
    }

    pub fn name(&mut self) -> Checked<&'a str> {
        let Some(&name) = self.rest().first() else { reject!("{} is cut off", self.subject) };
        ensure!(is_name(name), "{} cannot name a position or a colour", excerpt(name));
        self.taken += 1;
        Ok(name)
    }

    /// The names up to a closing bracket, with commas between them. They are sorted, and each is given once.
    pub fn set(&mut self, closing: &str) -> Checked<Vec<&'a str>> {
        let mut names = Vec::new();
        if !self.eat(closing) {
            names.push(self.name()?);
            while self.eat(",") {
                names.push(self.name()?);
            }
            self.expect(closing)?;
        }
        names.sort_unstable();
        names.dedup();
        Ok(names)
    }

    pub fn finish(&self) -> Checked {
        match self.rest().first() {
            Some(word) => reject!("{} follows {}", excerpt(word), self.subject),
            None => Ok(()),
        }
    }
}
