//! Reading one summand of a position: a game of the catalogue, or a user's rules.

use std::rc::Rc;

use bouton_core::base::{BadInput, Source, quoted};
use bouton_core::game::Term;
use bouton_games::boards::rulebook::Rulebook;
use bouton_games::kit::{Terms, files, graph};
use foldhash::HashSet;

use super::long;
use crate::catalogue::GAMES;

const MOST_RULES_FILES: usize = 100;
const MOST_GRAPHS: usize = 500;

pub(super) struct Reader<'a> {
    source: Source<'a>,
    /// Each file of rules read so far, under its path.
    loaded: Vec<(&'a str, Rc<Rulebook>)>,
    /// The labels of the other games.
    games: HashSet<String>,
}

impl<'a> Reader<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Reader { source, loaded: Vec::new(), games: HashSet::default() }
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        GAMES.iter().map(|entry| entry.name)
    }

    /// Reads the name of a game and what follows it.
    pub fn summand(&mut self, text: &'a str) -> Terms {
        // The path of a rules file may hold spaces, if it ends in `.rules`.
        let path_end =
            text.strip_prefix('@').and_then(|_| text.to_ascii_lowercase().find(".rules ")).map(|at| at + 6);
        let (name, rest) = text.split_at(path_end.or(text.find(char::is_whitespace)).unwrap_or(text.len()));
        let rest = rest.trim_start();
        if let Some(path) = name.strip_prefix('@') {
            let rules = self.own_rules(path)?;
            let read = |board: &str| Ok(vec![rules.read_term(self.source, board)?]);
            return long::read(rest, read).map_or_else(|| read(rest), |board| Ok(vec![board]));
        }
        let Some(entry) = GAMES.iter().find(|entry| entry.name.eq_ignore_ascii_case(name)) else {
            return Err(self.unknown(name));
        };
        let read = |board: &str| (entry.read)(self.source, name, board);
        let terms = long::read(rest, read).map_or_else(|| read(rest), |board| Ok(vec![board]))?;
        self.games.extend(terms.iter().filter_map(Term::rules).map(|rules| rules.label().into()));
        if self.games.len() > MOST_GRAPHS {
            let message = format!("the sum passes the limit of {MOST_GRAPHS} graphs and heap rules");
            return Err(self.source.mistake(text, message));
        }
        Ok(terms)
    }

    fn unknown(&self, name: &str) -> BadInput {
        let mistake = self.source.mistake(name, format!("unknown ruleset {}", quoted(name)));
        match name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).as_deref() {
            Some("rules") => mistake.help("a rules file is named with `@` before it"),
            Some("arena" | "pg" | "gm") => {
                mistake.help("an arena or a parity game is solved by `bouton arena FILE`")
            }
            _ => mistake.suggest(name, Reader::names()),
        }
    }

    fn own_rules(&mut self, path: &'a str) -> Result<Rc<Rulebook>, BadInput> {
        if let Some((_, rules)) = self.loaded.iter().find(|(known, _)| *known == path) {
            return Ok(rules.clone());
        }
        if self.loaded.len() >= MOST_RULES_FILES {
            let message = format!("the sum passes the limit of {MOST_RULES_FILES} rulesets");
            return Err(self.source.mistake(path, message));
        }
        let unreadable = |error| self.source.mistake(path, format!("cannot read {}: {error}", quoted(path)));
        let text = files::read_text(path).map_err(unreadable)?;
        let rules =
            Rulebook::read(Source { file: Some(path), text: &text }, |name, rules| self.name(name, rules))?;
        let rules = Rc::new(rules);
        self.loaded.push((path, rules.clone()));
        Ok(rules)
    }

    /// A user's rules are named with `@`, so that they are never taken for a built-in game, and unlike any other.
    fn name(&self, own: &str, listing: &str) -> String {
        let is_taken = |name: &String| {
            self.loaded.iter().any(|(_, other)| other.name() == name && other.listing() != listing)
        };
        let numbered = (2..).map(|number| format!("@{own}-{number}"));
        [format!("@{own}")].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
    }
}

impl super::Position {
    /// Whether a line is a graph in one of nauty's codes, which a position writes as `graph6:LINE`.
    pub fn is_graph6(line: &str) -> bool {
        graph::is_graph6(line)
    }
}
