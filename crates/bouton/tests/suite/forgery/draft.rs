//! A proof in the text form, taken apart so that it can be changed.

use itertools::Itertools;

pub type Words = Vec<String>;

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Draft {
    /// The text of the parts that come before it in its file.
    pub parts: String,
    /// The lines between the version and `steps`.
    pub head: Vec<String>,
    /// Each step without its number.
    pub steps: Vec<Words>,
}

pub fn words(text: &str) -> Words {
    text.split_whitespace().map(String::from).collect()
}

/// A line with single spaces, no comment, and its first word in lower case.
fn tidy(line: &str) -> String {
    let mut words = words(line.trim_start_matches('\u{feff}'));
    words.truncate(words.iter().position(|word| word.starts_with("//")).unwrap_or(words.len()));
    if let Some(first) = words.first_mut() {
        first.make_ascii_lowercase();
    }
    words.join(" ")
}

impl Draft {
    /// From a well-formed proof in either form.
    pub fn read(proof: &[u8]) -> Draft {
        let mut text = Vec::new();
        bouton::show(proof, &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        let lines = text.lines().collect_vec();
        let start = lines.iter().rposition(|line| tidy(line) == "bouton-proof 1").unwrap();
        let close = lines.iter().rposition(|line| tidy(line) == "steps").unwrap();
        let mut steps: Vec<Words> = Vec::new();
        for line in &lines[close + 1..] {
            if line.starts_with(' ') {
                steps.last_mut().unwrap().extend(words(line));
            } else if line.starts_with(|first: char| first.is_ascii_digit()) {
                steps.push(words(line).split_off(1));
            }
        }
        Draft {
            parts: lines[..start].iter().map(|line| format!("{line}\n")).collect(),
            head: lines[start + 1..close].iter().map(|line| tidy(line)).filter(|it| !it.is_empty()).collect(),
            steps,
        }
    }

    /// The text, which closes with `end` or with `next`.
    pub fn text(&self, close: &str) -> String {
        let mut text = format!("{}bouton-proof 1\n{}\nsteps\n", self.parts, self.head.join("\n"));
        for (index, step) in self.steps.iter().enumerate() {
            text += &format!("{} {}\n", index + 1, step.join(" "));
        }
        text + close + "\n"
    }

    /// What follows a first word, in each line of the head that has it.
    pub fn lines(&self, first: &str) -> impl Iterator<Item = &str> {
        self.head.iter().filter_map(move |line| line.strip_prefix(first)?.strip_prefix(' '))
    }

    /// The first of those, or nothing.
    pub fn line(&self, first: &str) -> &str {
        self.lines(first).next().unwrap_or_default()
    }

    /// Puts new lines where those with this first word were, or else last.
    pub fn set(&mut self, first: &str, rests: impl IntoIterator<Item = impl AsRef<str>>) {
        let opens = |line: &String| line.split(' ').next() == Some(first);
        let place = self.head.iter().position(opens).unwrap_or(self.head.len());
        self.head.retain(|line| !opens(line));
        self.head.splice(place..place, rests.into_iter().map(|rest| format!("{first} {}", rest.as_ref())));
    }

    pub fn lemmas(&self) -> Words {
        self.lines("lemmas").flat_map(words).collect()
    }

    pub fn set_lemmas(&mut self, lemmas: Words) {
        let line = lemmas.iter().unique().join(" ");
        self.set("lemmas", Some(line).filter(|line| !line.is_empty()));
    }

    /// The summands of a sum, each with whether it is negated.
    pub fn summands(sum: &str) -> Vec<(bool, String)> {
        let mut summands = Vec::new();
        for summand in words(sum).chunk_by(|_, next| next != "+" && next != "-") {
            let is_signed = summand[0] == "+" || summand[0] == "-";
            summands.push((summand[0] == "-", summand[usize::from(is_signed)..].join(" ")));
        }
        summands
    }

    pub fn sum(summands: &[(bool, String)]) -> String {
        let mut signed =
            summands.iter().map(|(negated, text)| format!("{} {text}", ["+", "-"][*negated as usize]));
        signed.join(" ").trim_start_matches("+ ").into()
    }
}
