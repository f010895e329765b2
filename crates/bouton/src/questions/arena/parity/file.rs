//! Reading a parity game in the format of PGSolver: `ID PRIORITY OWNER SUCCESSOR,... "LABEL";`.

use std::io::Read;

use foldhash::HashMap;

use super::scanner::Scanner;
use super::{Game, Ids, Parity};
use crate::questions::arena::graph::{MOST_EDGES, MOST_VERTICES};
use bouton_core::base::{BadInput, Budget, Error, Limit, hashed, quoted};

/// Ids and priorities from here on are kept in tables, where they have this plus their place.
const LARGE: u32 = 1 << 30;

/// A game in the order of its file. A usual file needs only `game`.
#[derive(Default)]
struct Draft {
    /// Its successors are still codes of ids.
    game: Game,
    /// The code of each vertex's id, once one of them is not its place.
    codes: Vec<u32>,
    large_ids: Vec<u64>,
    large_codes: HashMap<u64, u32>,
    /// Digits with no leading zero.
    large_priorities: Vec<String>,
    /// Each vertex that is not on the line after the last, with its line.
    lines: Vec<(u32, u64)>,
}

pub fn read<'a>(input: Box<dyn Read + 'a>, name: &'a str, budget: &'a Budget) -> Result<Parity, Error> {
    let mut text = Scanner::new(input, name, budget);
    let mut draft = Draft::default();
    let mut meter = budget.meter();
    let mut header = None;
    let mut start = None;
    let mut next_line = 0;
    let mut charged = 0;
    while !text.is_done()? {
        let line = text.line;
        if !text.peek().is_some_and(|byte| byte.is_ascii_alphabetic()) {
            if line != next_line {
                draft.lines.push((draft.game.len(), line));
            }
            next_line = line + 1;
            draft.vertex(&mut text)?;
            if draft.game.len() % 1024 == 0 {
                meter.charge(draft.bytes() - std::mem::replace(&mut charged, draft.bytes()))?;
            }
            continue;
        }
        let word = text.run(u8::is_ascii_alphabetic);
        let slot = match word.to_lowercase().as_str() {
            "parity" => &mut header,
            "start" => &mut start,
            "paritysol" => return Err(text.mistake(line, "this is a solution, not a game".into())),
            _ => {
                return Err(text.mistake(
                    line,
                    format!("expected a vertex, `parity` or `start`, found {}", quoted(&word)),
                ));
            }
        };
        if slot.replace((text.number("a number")?, line)).is_some() {
            return Err(text.mistake(line, format!("a second {}", quoted(&word))));
        }
        text.end(line, "`;`")?;
    }
    if draft.game.len() == 0 {
        return Err(BadInput::new(format!("{name} holds no vertex")).into());
    }
    draft.compress_priorities();
    meter.charge(if draft.codes.is_empty() { 0 } else { draft.game.bytes() + 32 * draft.codes.len() })?;
    let (game, ids) = draft.arrange(&mut text)?;
    let count = u64::from(game.len());
    let highest = ids.id(game.len() - 1);
    // PGSolver's header is only a bound on the ids, and other programs write the number of vertices.
    if let Some((said, line)) = header.filter(|&(said, _)| said < highest && said != count) {
        let mismatch = format!(
            "the header says {said}, but the file has {count} vertices and its highest id is {highest}"
        );
        return Err(text.mistake(line, mismatch + ". The header may be left out"));
    }
    let place =
        |(id, line)| ids.place(id).ok_or_else(|| text.mistake(line, format!("the start {id} is no vertex")));
    Ok(Parity { start: start.map(place).transpose()?, game, ids })
}

impl Draft {
    fn bytes(&self) -> usize {
        let large = self.large_ids.len() * (8 + hashed::<(u64, u32)>()) + 64 * self.large_priorities.len();
        self.game.bytes() + 4 * self.codes.len() + 16 * self.lines.len() + large
    }

    #[inline]
    fn code(&mut self, id: u64) -> u32 {
        if id < LARGE.into() {
            return id as u32;
        }
        *self.large_codes.entry(id).or_insert_with(|| {
            self.large_ids.push(id);
            LARGE.saturating_add(self.large_ids.len() as u32 - 1)
        })
    }

    fn id(&self, code: u32) -> u64 {
        code.checked_sub(LARGE).map_or(code.into(), |place| self.large_ids[place as usize])
    }

    fn line(&self, vertex: u32) -> u64 {
        let (first, line) = self.lines[self.lines.partition_point(|&(first, _)| first <= vertex) - 1];
        line + u64::from(vertex - first)
    }

    #[inline]
    fn vertex(&mut self, text: &mut Scanner) -> Result<(), Error> {
        let line = text.line;
        let code = self.code(text.number("the id of a vertex")?);
        let place = self.game.len();
        if code != place || !self.codes.is_empty() {
            self.codes.extend((self.codes.len() as u32..place).chain([code]));
        }
        let priority = match text.small_number() {
            Some(priority) if priority < LARGE.into() => priority as u32,
            large => {
                let digits =
                    large.map_or_else(|| text.run(u8::is_ascii_digit), |priority| priority.to_string());
                if digits.is_empty() {
                    return Err(text.expected("a priority, 0 or more"));
                }
                self.large_priorities.push(digits.trim_start_matches('0').into());
                LARGE + self.large_priorities.len() as u32 - 1
            }
        };
        self.game.labels.push(2 * priority + text.player("the owner")?);
        let mut more = !matches!(text.peek(), Some(b';' | b'"'));
        while more {
            let code = self.code(text.number("a successor")?);
            self.game.graph.targets.push(code);
            more = text.eat(b',');
        }
        if self.game.labels.len() >= MOST_VERTICES || self.game.graph.targets.len() > MOST_EDGES {
            return Err(Limit::Memory.into());
        }
        self.game.graph.push([]);
        text.end(line, "`,`, a label or `;`")
    }

    /// If any priority is large, replaces all by small ones with the same order and parities.
    fn compress_priorities(&mut self) {
        if self.large_priorities.is_empty() {
            return;
        }
        let digits = |vertex: u32| match self.game.priority(vertex).checked_sub(LARGE) {
            Some(place) => self.large_priorities[place as usize].clone(),
            None => self.game.priority(vertex).to_string(),
        };
        let mut order: Vec<(String, u32)> =
            (0..self.game.len()).map(|vertex| (digits(vertex), vertex)).collect();
        order.sort_unstable_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
        let mut priority = 0;
        let mut labels = vec![0; order.len()];
        for (digits, vertex) in order {
            priority += (priority + digits.bytes().last().map_or(0, u32::from)) % 2;
            labels[vertex as usize] = 2 * priority + self.game.owner(vertex) as u32;
        }
        self.game.labels = Default::default();
        labels.into_iter().for_each(|label| self.game.labels.push(label));
    }

    /// Puts the vertices in the order of their ids, and gives successors by their places.
    fn arrange(mut self, text: &mut Scanner) -> Result<(Game, Ids), Error> {
        let count = self.game.len();
        let id_of = |draft: &Draft, vertex: u32| {
            draft.codes.get(vertex as usize).map_or(vertex.into(), |&code| draft.id(code))
        };
        let mut order: Vec<(u64, u32)> =
            (0..self.codes.len() as u32).map(|vertex| (id_of(&self, vertex), vertex)).collect();
        order.sort_unstable();
        if let Some(pair) =
            order.windows(2).filter(|pair| pair[0].0 == pair[1].0).min_by_key(|pair| pair[1].1)
        {
            let message = format!(
                "the id {} is repeated; it was first used on line {}",
                pair[0].0,
                self.line(pair[0].1)
            );
            return Err(text.mistake(self.line(pair[1].1), message));
        }
        let is_dense = order.last().is_none_or(|&(id, _)| id + 1 == u64::from(count));
        let ids =
            if is_dense { Ids::Below(count) } else { Ids::Listed(order.iter().map(|&(id, _)| id).collect()) };
        let places: HashMap<u32, u32> = match is_dense {
            true => HashMap::default(),
            false => order.iter().map(|&(_, vertex)| self.codes[vertex as usize]).zip(0..).collect(),
        };
        let is_undefined = |code: &u32| if is_dense { *code >= count } else { !places.contains_key(code) };
        if self.game.graph.targets.iter().any(is_undefined) {
            let undefined = |vertex| {
                Some((vertex, *self.game.graph.from(vertex).iter().find(|code| is_undefined(code))?))
            };
            let (vertex, code) = (0..count).find_map(undefined).expect("some successor is undefined");
            let message =
                format!("the successor {} of vertex {} is not defined", self.id(code), id_of(&self, vertex));
            return Err(text.mistake(self.line(vertex), message));
        }
        if !is_dense {
            self.game.graph.targets.iter_mut().for_each(|code| *code = places[code]);
        }
        if order.is_sorted_by_key(|&(_, vertex)| vertex) {
            return Ok((self.game, ids));
        }
        let mut game = Game::default();
        for (_, vertex) in order {
            game.labels.push(self.game.labels.get(vertex));
            game.graph.push(self.game.graph.from(vertex).iter().copied());
        }
        Ok((game, ids))
    }
}
