//! Names that are numbered in order of first appearance.

use foldhash::HashMap;

use bouton_core::base::{BadInput, Source, hashed, quoted};

/// The marks of formulas and lists, which no name may hold.
pub const MARKS: [char; 8] = [',', '(', ')', '{', '}', '&', '|', '!'];
const LONGEST_NAME: usize = 1000;

/// What a name takes, with its two copies.
pub const BYTES_A_NAME: usize = hashed::<(String, u32)>() + 100;

#[derive(Debug, Default)]
pub struct Names {
    pub all: Vec<String>,
    numbers: HashMap<String, u32>,
}

impl Names {
    /// The number of a name, which is a piece of the source. Messages say that it names a `noun`.
    pub fn add(&mut self, source: Source, written: &str, noun: &str) -> Result<u32, BadInput> {
        let name = written.trim();
        if let Some(&number) = self.numbers.get(name) {
            return Ok(number);
        }
        let odd = |c: &char| c.is_control() || MARKS.contains(c) || ['\u{feff}', '\u{fffd}', ';'].contains(c);
        let fault = match name.chars().find(odd) {
            _ if name.is_empty() => format!("the name of a {noun} is missing"),
            _ if name.contains("->") => "a line has one `->`".into(),
            _ if name.contains(char::is_whitespace) => "a name is one word; part several by commas".into(),
            _ if name.len() > LONGEST_NAME => format!("a name has at most {LONGEST_NAME} bytes"),
            Some('\u{fffd}') => "this name is not UTF-8".into(),
            Some(mark) => format!("a name cannot hold {}", quoted(&mark.to_string())),
            None => {
                self.numbers.insert(name.into(), self.all.len() as u32);
                self.all.push(name.into());
                return Ok(self.all.len() as u32 - 1);
            }
        };
        Err(source.mistake(name, fault))
    }

    /// The same for a name that must be known.
    pub fn number(&self, source: Source, name: &str, noun: &str) -> Result<u32, BadInput> {
        self.numbers.get(name).copied().ok_or_else(|| {
            let mistake = source.mistake(name, format!("the arena has no {noun} {}", quoted(name)));
            if self.all.len() > 40 { mistake } else { mistake.suggest(name, self.all.iter().map(|it| &**it)) }
        })
    }
}
