//! A canonical form as a claim writes it: `0`, `*`, `*3` or `*[1,2,[2,3]]`.
//!
//! Brackets list options. Within them a number is a Nim heap, and `#3` is the third bracket to have been closed.

use super::forms::{Form, Forms, ZERO};
use crate::error::Checked;
use crate::meaning::forms::DEEPEST;
use crate::text::{decimal, excerpt};

struct Reader<'a> {
    forms: &'a mut Forms,
    rest: &'a str,
    heaps: Vec<Form>,
    closed: Vec<Form>,
}

/// Rejects a form that is not canonical as it stands.
pub fn read(forms: &mut Forms, text: &str) -> Checked<Form> {
    let rest = match text {
        "0" => "0",
        "*" => "1",
        _ => text.strip_prefix('*').ok_or_else(|| format!("{} is no misère form", excerpt(text)))?,
    };
    let mut reader = Reader { forms, rest, heaps: vec![ZERO], closed: Vec::new() };
    let form = reader.form(0)?;
    ensure!(reader.rest.is_empty(), "{} follows a form", excerpt(reader.rest));
    Ok(form)
}

impl Reader<'_> {
    fn eat(&mut self, symbol: char) -> bool {
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn number(&mut self) -> Checked<usize> {
        let (digits, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_digit).count());
        let number = decimal(digits).ok_or_else(|| format!("expected a form at {}", excerpt(self.rest)))?;
        self.rest = rest;
        Ok(number)
    }

    fn form(&mut self, depth: u32) -> Checked<Form> {
        ensure!(depth <= DEEPEST, "a form nests deeper than {DEEPEST}");
        if self.eat('#') {
            let place = self.number()?.checked_sub(1);
            return Ok(*place
                .and_then(|place| self.closed.get(place))
                .ok_or("no such bracket has been closed")?);
        }
        if !self.eat('[') {
            let size = self.number()?;
            while self.heaps.len() <= size {
                self.heaps.push(self.forms.with_options(self.heaps.clone())?);
            }
            return Ok(self.heaps[size]);
        }
        let mut options = Vec::new();
        while !self.eat(']') {
            ensure!(options.is_empty() || self.eat(','), "expected `,` or `]` at {}", excerpt(self.rest));
            options.push(self.form(depth + 1)?);
        }
        let count = options.len();
        let form = self.forms.with_options(options)?;
        ensure!(self.forms.options(form).len() == count, "the form is not canonical");
        self.forms.meter.push(&mut self.closed, form)?;
        Ok(form)
    }
}
