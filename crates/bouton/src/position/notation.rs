//! Reading a position. `RULESETS` is the table of the games that have names.

use std::sync::Arc;

use foldhash::HashSet;
use num_bigint::BigUint;

use super::Term;
use crate::board::Board;
use crate::error::{BadInput, Source, quoted};
use crate::rewrite::Rewrite;
use crate::ruleset::Ruleset;
use crate::{files, games, geography, green, heaps, link, point};

const MOST_DIGITS: usize = 100_000;
const MOST_RULES_FILES: usize = 100;
const MOST_GRAPHS: usize = 500;

type ReadGame = fn(Source, &str) -> Result<(Arc<dyn Ruleset>, Board), BadInput>;

#[derive(Clone, Copy)]
enum Family {
    /// Rewrite rules, then a board.
    Rules(&'static str),
    /// A game of its own, which reads its board or graph.
    Game(ReadGame),
    /// The same, where a clause may follow the name of a file.
    Graph(ReadGame),
    /// A general term, read from its name and what follows.
    General(fn(Source, &str, &str) -> Result<Term, BadInput>),
    /// A board, or a general term if it is large and green.
    Hackenbush,
    Nim,
}

const RULESETS: &[(&str, Family)] = &[
    ("amazons", Family::Game(games::read::<games::Amazons>)),
    ("bridgit", Family::General(link::read_bridgit)),
    ("clobber", Family::Rules(include_str!("../../rules/clobber.rules"))),
    ("col", Family::Game(games::read::<games::Col>)),
    ("cram", Family::Rules(include_str!("../../rules/cram.rules"))),
    ("dawsons-chess", Family::General(heaps::read)),
    ("dawsons-kayles", Family::General(heaps::read)),
    ("domineering", Family::Rules(include_str!("../../rules/domineering.rules"))),
    ("game-graph", Family::General(crate::game_graph::read)),
    ("geography", Family::General(geography::read)),
    ("green-hackenbush", Family::General(green::read)),
    ("grundy", Family::General(heaps::read)),
    ("hackenbush", Family::Hackenbush),
    ("kayles", Family::General(heaps::read)),
    ("hex", Family::Game(point::read_hex)),
    ("konane", Family::Game(games::read::<games::Konane>)),
    ("link", Family::General(link::read)),
    ("nim", Family::Nim),
    ("node-kayles", Family::Game(games::read::<games::NodeKayles>)),
    ("nogo", Family::Game(games::read::<games::NoGo>)),
    ("octal", Family::General(heaps::read)),
    ("point", Family::Graph(point::read_graph)),
    ("snort", Family::Game(games::read::<games::Snort>)),
    ("subtraction", Family::General(heaps::read)),
    ("toads", Family::Rules(include_str!("../../rules/toads.rules"))),
    ("toads-and-frogs", Family::Rules(include_str!("../../rules/toads.rules"))),
    ("wythoff", Family::General(heaps::read_wythoff)),
];

pub(super) struct Reader<'a> {
    source: Source<'a>,
    /// Each ruleset read so far, under its built-in text or the path of its file.
    loaded: Vec<(&'a str, Arc<Rewrite>)>,
    /// The keys of the other rulesets.
    games: HashSet<String>,
}

impl<'a> Reader<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Reader { source, loaded: Vec::new(), games: HashSet::default() }
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        RULESETS.iter().map(|(name, _)| *name)
    }

    /// Reads the name of a ruleset and what follows it.
    pub fn summand(&mut self, text: &'a str) -> Result<Vec<Term>, BadInput> {
        // The path of a rules file may hold spaces, if it ends in `.rules`.
        let path_end =
            text.strip_prefix('@').and_then(|_| text.to_ascii_lowercase().find(".rules ")).map(|at| at + 6);
        let (name, rest) = text.split_at(path_end.or(text.find(char::is_whitespace)).unwrap_or(text.len()));
        let rest = rest.trim_start();
        if let Some(path) = name.strip_prefix('@') {
            let rules = self.rules(path, |reader| reader.own_rules(path))?;
            return self.board(rules, rest);
        }
        match RULESETS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, family)| family) {
            Some(Family::Rules(text)) => {
                let rules = self.rules(text, |_| Rewrite::read(Source { file: None, text }).map(Arc::new))?;
                self.board(rules, rest)
            }
            Some(Family::Game(read)) => self.game(rest, read),
            Some(Family::Graph(read)) => read(self.source, rest)
                .map(|(rules, board)| vec![Term::Board { rules, negated: false, board }]),
            Some(Family::General(read)) => {
                let term = read(self.source, name, rest)?;
                if let Term::General { rules, .. } = &term {
                    self.count_game(rules.label(), text)?;
                }
                Ok(vec![term])
            }
            Some(Family::Hackenbush) => {
                let term = self.written(rest, rest.strip_prefix('@'), green::read_any)?;
                match &term {
                    Term::Board { rules, .. } => self.count_game(rules.key(), rest)?,
                    _ => self.count_game(rest, rest)?,
                }
                Ok(vec![term])
            }
            Some(Family::Nim) if rest.is_empty() => {
                Err(self.source.mistake(rest, "the heaps are missing").help("try `nim 3 4 5`"))
            }
            Some(Family::Nim) => {
                rest.split_whitespace().map(|heap| natural(self.source, heap).map(Term::Heap)).collect()
            }
            None => {
                let mistake = self.source.mistake(name, format!("unknown ruleset {}", quoted(name)));
                Err(match name.rsplit_once('.').map(|(_, ending)| ending.to_lowercase()).as_deref() {
                    Some("rules") => mistake.help("a rules file is named with `@` before it"),
                    Some("arena" | "pg" | "gm") => {
                        mistake.help("an arena or a parity game is solved by `bouton arena FILE`")
                    }
                    _ => mistake.suggest(name, RULESETS.iter().map(|(known, _)| *known)),
                })
            }
        }
    }

    fn rules(
        &mut self,
        key: &'a str,
        load: impl FnOnce(&Self) -> Result<Arc<Rewrite>, BadInput>,
    ) -> Result<Arc<Rewrite>, BadInput> {
        if let Some((_, rules)) = self.loaded.iter().find(|(known, _)| *known == key) {
            return Ok(rules.clone());
        }
        let rules = load(self)?;
        self.loaded.push((key, rules.clone()));
        Ok(rules)
    }

    fn file(&self, path: &str) -> Result<String, BadInput> {
        files::read_text(path)
            .map_err(|error| self.source.mistake(path, format!("cannot read {}: {error}", quoted(path))))
    }

    /// A user's rules, named with `@` so that they are never taken for a built-in game, and unlike any other.
    fn own_rules(&self, path: &str) -> Result<Arc<Rewrite>, BadInput> {
        if self.loaded.len() >= MOST_RULES_FILES {
            return Err(self
                .source
                .mistake(path, format!("the sum passes the limit of {MOST_RULES_FILES} rulesets")));
        }
        let mut rules = Rewrite::read(Source { file: Some(path), text: &self.file(path)? })?;
        let mut name = format!("@{}", rules.name());
        for number in 2.. {
            match self.loaded.iter().find(|(_, other)| other.name() == name) {
                Some((_, same)) if same.listing() == rules.listing() => return Ok(same.clone()),
                Some(_) => name = format!("@{}-{number}", rules.name()),
                None => break,
            }
        }
        rules.rename(name);
        Ok(Arc::new(rules))
    }

    fn board(&self, rules: Arc<Rewrite>, text: &str) -> Result<Vec<Term>, BadInput> {
        let is_file = |path: &&str| !rules.has_symbol(b'@') || files::exists(path);
        let path = text.strip_prefix('@').filter(is_file);
        let board = self.written(text, path, |source, text| rules.read_board(source, text))?;
        rules.refuse_wildcard(self.source, text, &board)?;
        Ok(vec![Term::Board { rules, negated: false, board }])
    }

    fn game(&mut self, text: &str, read: ReadGame) -> Result<Vec<Term>, BadInput> {
        let (rules, board) = self.written(text, text.strip_prefix('@'), read)?;
        self.count_game(rules.key(), text)?;
        Ok(vec![Term::Board { rules, negated: false, board }])
    }

    fn count_game(&mut self, key: &str, text: &str) -> Result<(), BadInput> {
        if self.games.insert(key.into()) && self.games.len() > MOST_GRAPHS {
            let message = format!("the sum passes the limit of {MOST_GRAPHS} graphs and heap rules");
            return Err(self.source.mistake(text, message));
        }
        Ok(())
    }

    /// Reads a board or a graph from `text`, or from the file that it names.
    fn written<T>(
        &self,
        text: &str,
        path: Option<&str>,
        read: impl FnOnce(Source, &str) -> Result<T, BadInput>,
    ) -> Result<T, BadInput> {
        match path {
            Some(path) => crate::graph::in_file(self.source, path, read),
            None if text.is_empty() => Err(self.source.mistake(text, "the board is missing").help(
                "give a size such as `4x5`, rows joined by `/`, or for a graph game edges such as `0-1,1-2`",
            )),
            None => read(self.source, text),
        }
    }
}

impl super::Position {
    /// Whether a line is a graph in one of nauty's codes, which a position writes as `graph6:LINE`.
    pub fn is_graph6(line: &str) -> bool {
        crate::graph::is_graph6(line)
    }
}

pub(crate) fn natural(source: Source, text: &str) -> Result<BigUint, BadInput> {
    if text.len() > MOST_DIGITS {
        return Err(source.mistake(text, format!("this number passes the limit of {MOST_DIGITS} digits")));
    }
    let parsed = text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()));
    parsed.ok_or_else(|| {
        let mistake =
            source.mistake(text, format!("expected a whole number, 0 or more, but found {}", quoted(text)));
        match text.contains(['+', ',']) {
            true => mistake.help("part heaps by spaces, and put spaces around `+` and `-`"),
            false => mistake,
        }
    })
}
