//! A monoid in words: generators `a`, `b`, ..., and the relations that rewrite any word to the least for its element.

use itertools::Itertools;

use super::finder::{Element, Monoid};

#[derive(Debug)]
pub struct Presentation {
    pub generators: Vec<String>,
    /// The least word for each element, such as `ab^2`, or `1`.
    pub elements: Vec<String>,
    /// Each word that is not the least for its element, though all its factors are; and that element.
    pub relations: Vec<(String, Element)>,
}

/// After `z` come `a1`, `b1` and so on.
fn letter(generator: usize) -> String {
    let letter = char::from(b'a' + (generator % 26) as u8);
    if generator < 26 { letter.into() } else { format!("{letter}{}", generator / 26) }
}

/// The word lists its generators from the last.
fn spelt(word: &[usize]) -> String {
    let power = |(count, &generator): (usize, &usize)| match count {
        1 => letter(generator),
        _ => format!("{}^{count}", letter(generator)),
    };
    if word.is_empty() { "1".into() } else { word.iter().rev().dedup_with_count().map(power).collect() }
}

impl Presentation {
    pub fn of(monoid: &Monoid) -> Presentation {
        let words: Vec<Vec<usize>> =
            (0..monoid.order() as Element).map(|element| monoid.word(element)).collect();
        let times =
            |element: Element, &generator: &usize| monoid.generators[generator].map[usize::from(element)];
        let element = |word: &[usize]| word.iter().fold(0, times);
        let is_least = |word: &[usize]| words[usize::from(element(word))] == word;
        let mut relations = Vec::new();
        for generator in 0..monoid.generators.len() {
            for rest in words.iter().filter(|rest| rest.first().is_none_or(|&last| last <= generator)) {
                let word = [&[generator], &rest[..]].concat();
                let without = |place: usize| [&word[..place], &word[place + 1..]].concat();
                if !is_least(&word) && (1..word.len()).all(|place| is_least(&without(place))) {
                    relations.push((spelt(&word), element(&word)));
                }
            }
        }
        Presentation {
            generators: (0..monoid.generators.len()).map(letter).collect(),
            elements: words.iter().map(|word| spelt(word)).collect(),
            relations,
        }
    }
}
