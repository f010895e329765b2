//! Words that are nearly right.

use fastrand::Rng;
use itertools::Itertools;

/// Each may be mistaken for another of its group.
const GROUPS: &[&[&str]] = &[
    &["left", "right"],
    &["first", "second", "holds-first", "holds-second"],
    &["pairs", "follow-up"],
    &["any-direction", "diagonal", "eight-directions", "mirrored"],
    &["wins", "loses", "draws", "replies"],
    &["secures", "threatens"],
    &["by", "last"],
    &["dead", "take", "key"],
    &["pair", "yield"],
    &["turn", "transpose"],
    &["negates", "transpose", "flip-rows", "flip-columns"],
    &["&", "|"],
    &["onside", "offside"],
    &["<", "=", ">", "||"],
];

/// The same for pieces of a word.
const PIECES: &[[&str; 2]] = &[
    ["->", "-"],
    ["inf", "fin"],
    ["blue", "red"],
    ["claimed", "deleted"],
    ["-only", ""],
    ["!", ""],
    ["|", ","],
];

pub const FORMS: &[&str] =
    &["0", "*", "*2", "*3", "*4", "*9", "1", "-1", "2", "1/2", "-1/2", "^", "v", "^*", "^2", "1*", "{1|-1}"];

pub fn pick(choices: &[&'static str], random: &mut Rng) -> &'static str {
    random.choice(choices).unwrap()
}

fn near_number(number: u64, random: &mut Rng) -> u64 {
    let nearby = [number.saturating_add(1), number.saturating_sub(1), number ^ 2, random.u64(..6)];
    // A checker that cuts a number short would take these for the number itself.
    let wrapping = [1 << 8, 1 << 16, 1 << 32].map(|modulus| number.saturating_add(modulus));
    if random.usize(..12) == 0 { random.choice(wrapping) } else { random.choice(nearby) }.unwrap()
}

fn near_symbol(symbol: char, word: &[char], random: &mut Rng) -> char {
    let kinds = [".#xo", ".#xolr_", ".TF", "xo_+", "+-", "^v*", "0123", "0123456789", "abcdeAB"];
    let kind = kinds.into_iter().filter(|kind| kind.contains(symbol)).collect::<Vec<_>>();
    match random.choice(kind) {
        Some(kind) if random.usize(..4) > 0 => char::from(*random.choice(kind.as_bytes()).unwrap()),
        _ => *random.choice(word).unwrap(),
    }
}

/// Drops, doubles or moves an item of a list.
pub fn shuffle_one<T: Clone>(items: &mut Vec<T>, random: &mut Rng) {
    if items.is_empty() {
        return;
    }
    let item = items.remove(random.usize(..items.len()));
    for _ in 0..random.usize(..3) {
        items.insert(random.usize(..=items.len()), item.clone());
    }
}

pub fn near(word: &str, random: &mut Rng) -> String {
    if let Ok(number) = word.parse() {
        return near_number(number, random).to_string();
    }
    if let Some(group) = GROUPS.iter().find(|group| group.contains(&word)) {
        let others: Vec<&str> = group.iter().copied().filter(|other| *other != word).collect();
        return pick(&others, random).into();
    }
    if word.is_empty() || FORMS.contains(&word) {
        return pick(FORMS, random).into();
    }
    let mut piece = *random.choice(PIECES).unwrap();
    random.shuffle(&mut piece);
    if !piece[0].is_empty() && word.contains(piece[0]) {
        return word.replacen(piece[0], piece[1], 1);
    }
    let separator = pick(&[",", "/"], random);
    if word.contains(separator) && random.bool() {
        let mut items: Vec<&str> = word.split(separator).collect();
        shuffle_one(&mut items, random);
        return items.join(separator);
    }
    let mut symbols: Vec<char> = word.chars().collect();
    let place = random.usize(..symbols.len());
    match random.usize(..12) {
        0 => symbols.push('/'),
        1 => shuffle_one(&mut symbols, random),
        _ => symbols[place] = near_symbol(symbols[place], &symbols, random),
    }
    symbols.into_iter().collect()
}

/// Changes one of the words, but none of the first `spared`.
pub fn change_one(words: &mut [String], spared: usize, random: &mut Rng) {
    if words.len() > spared {
        let place = random.usize(spared..words.len());
        words[place] = near(&words[place], random);
    }
}

/// A count, and so many small numbers.
pub fn numbers(random: &mut Rng) -> String {
    let count = random.usize(..4);
    let numbers: String = (0..count).map(|_| format!(" {}", random.usize(..5))).collect();
    format!("{count}{numbers}")
}

fn digits(choices: &[u8], random: &mut Rng) -> String {
    (0..random.usize(1..7)).map(|_| char::from(*random.choice(choices).unwrap())).collect()
}

/// A keyword with numbers that may suit it. One that takes numbers and is not listed here is only ever rejected.
pub fn with_numbers(keyword: &str, random: &mut Rng) -> String {
    let term = random.choice([0, 0, 0, 1, 1, 2]).unwrap();
    let rest = match keyword {
        "move" => format!("{term} {}", random.usize(..5)),
        "shrink" | "swap" => format!("{term} 1"),
        "leave" | "relabel" => format!("{term} {}", numbers(random)),
        "cut" => digits(b"012", random),
        "remote" | "by" | "last" => "1".into(),
        "take" | "dead" => random.usize(..9).to_string(),
        "pair" | "yield" => format!("{} {}", random.usize(..9), random.usize(..9)),
        "chain" => "0".into(),
        "pairs" | "follow-up" => {
            let mut cells = random.choose_multiple(0..9, 6);
            random.shuffle(&mut cells);
            cells.truncate(2 * random.usize(..4));
            format!("{} {}", cells.len(), cells.iter().join(" "))
        }
        "invariant" if random.bool() => format!("1 {}", digits(b"123", random)),
        "invariant" => numbers(random),
        _ => return keyword.into(),
    };
    format!("{keyword} {rest}")
}

pub fn link(random: &mut Rng) -> String {
    let links = ["move", "move", "move", "shrink", "swap", "leave", "cut", "remote", "strike", "relabel"];
    with_numbers(pick(&links, random), random)
}
