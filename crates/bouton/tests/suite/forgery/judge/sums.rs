//! Claims about a sum, or about a game that is won by a goal.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use bouton::{Move, Player, Position, Settings, Solve};
use itertools::Itertools;
use tempfile::TempDir;

use crate::brute::loopy::Loopy;
use crate::brute::minimax::{Minimax, Term, Truth};
use crate::forgery::draft::Draft;
use crate::support::{own, table};

/// A summand with more moves than this in all is left to the solver.
const MOST_MOVES: usize = 8_000;

const MOST_LOOPY_POSITIONS: usize = 200;

struct Summand {
    position: Position,
    explored: Option<Term>,
}

/// Each summand with whether it is negated.
type Sum = Vec<(bool, Rc<Summand>)>;

pub struct Sums {
    minimax: Minimax,
    /// By their text and rules.
    summands: HashMap<(String, String), Option<Rc<Summand>>>,
    solved: HashMap<String, Option<Truth>>,
    folder: TempDir,
}

fn player(name: &str) -> Option<Player> {
    Player::BOTH.into_iter().find(|player| player.to_string() == name)
}

/// In the plain rules of a proof `_` is a wall, and the marks of patterns are symbols that no rules file can have.
fn as_in_a_file(rules: &str) -> Option<String> {
    (!rules.contains(['~', '+', '{', '}', '(', ')'])).then(|| rules.replace('_', "~"))
}

/// What the head says of a summand's game, if it is named by `@NAME` or by a tag.
fn definition(draft: &Draft, summand: &str) -> Option<String> {
    match summand.split(' ').collect_vec()[..] {
        [name, _] if name.starts_with('@') => {
            let place = draft.head.iter().position(|line| line.split(' ').take(2).eq(["ruleset", name]))?;
            let rules = draft.head[place..].iter().find_map(|line| line.strip_prefix("rules "))?;
            let is_plain = draft.head[place].split(' ').count() == 2;
            if is_plain { as_in_a_file(rules) } else { Some(rules.into()) }
        }
        [name, tag, ..] if tag.starts_with('@') => draft
            .lines("ruleset")
            .find_map(|line| line.strip_prefix(&format!("{name} {tag} ")))
            .map(String::from),
        _ => None,
    }
}

impl Sums {
    pub fn new() -> Sums {
        let folder = tempfile::tempdir().unwrap();
        Sums { minimax: Minimax::default(), summands: HashMap::new(), solved: HashMap::new(), folder }
    }

    fn read_position(&self, text: &str, definition: &str) -> Option<Position> {
        let text = match text.split(' ').collect_vec()[..] {
            ["outside", name, state] => return own::read(name, state),
            [name, board] if name.starts_with('@') => {
                let path = self.folder.path().join(format!("game{}.rules", self.summands.len()));
                std::fs::write(&path, definition.replace(", ", "\n")).unwrap();
                return format!("@{} {board}", path.display()).parse().ok();
            }
            [name, tag, ref rest @ ..] if tag.starts_with('@') => {
                format!("{name} {definition} {}", rest.join(" "))
            }
            _ => text.into(),
        };
        // The library would take this for the name of a file.
        if text.contains('@') {
            return None;
        }
        // A proof may leave out the heaps of a heap game, and so mean none.
        text.parse().or_else(|_| format!("{text} 0").parse()).ok()
    }

    fn read_summand(&mut self, draft: &Draft, text: String) -> Option<Rc<Summand>> {
        let key = (text.clone(), definition(draft, &text).unwrap_or_default());
        if !self.summands.contains_key(&key) {
            let summand = self.read_position(&text, &key.1).map(|position| {
                let explored = self.minimax.explore(&position, MOST_MOVES);
                Rc::new(Summand { position, explored })
            });
            self.summands.insert(key.clone(), summand);
        }
        self.summands[&key].clone()
    }

    fn read_sum(&mut self, draft: &Draft, text: &str) -> Option<Sum> {
        let mut sum = Vec::new();
        for (negated, summand) in Draft::summands(text) {
            let terms = match summand.strip_prefix("nim ") {
                Some(heaps) => heaps.split(' ').map(|heap| format!("nim {heap}")).collect(),
                None => vec![summand],
            };
            for term in terms {
                sum.push((negated, self.read_summand(draft, term)?));
            }
        }
        Some(sum)
    }

    fn truth(&mut self, sum: &Sum, starter: Player, misere: bool) -> Option<Truth> {
        let mut terms = Vec::new();
        for (negated, summand) in sum {
            terms.extend(summand.explored.map(|term| if *negated { term.negative() } else { term }));
        }
        if terms.len() == sum.len()
            && let Some(truth) = self.minimax.truth(&terms, starter, misere)
        {
            return Some(truth);
        }
        let position = added(sum)?;
        let key = format!("{position} {starter} {misere}");
        self.solved.entry(key).or_insert_with(|| by_solver(&position, starter, misere)).clone()
    }

    /// A sum as one table, if that is small.
    fn whole(&self, sum: &Sum) -> Option<Loopy> {
        let mut whole = Loopy::heap(0);
        for (negated, summand) in sum {
            let game = Loopy::of(&self.minimax, summand.explored?);
            if whole.0.len() * game.0.len() > MOST_LOOPY_POSITIONS {
                return None;
            }
            whole = whole.plus(&if *negated { game.negative() } else { game });
        }
        Some(whole)
    }

    pub fn decide(&mut self, draft: &Draft, claim: &str, first_move: Option<&str>) -> Option<bool> {
        let misere = draft.line("play") == "misere";
        let words = claim.split(' ').collect_vec();
        let mut sum = match words[..] {
            ["value" | "onside" | "offside", _, "of", ref other @ ..] => {
                self.read_sum(draft, &other.join(" "))?
            }
            _ => self.read_sum(draft, draft.line("position"))?,
        };
        let has_goal = sum.iter().any(|(_, summand)| !table::has_sums(&summand.position));
        if has_goal && (misere || sum.len() > 1 || sum[0].0 || words[0] == "value") {
            return Some(false);
        }
        if !misere && sum.iter().any(|(_, summand)| summand.position.is_misere()) {
            return Some(false);
        }
        match words[..] {
            ["value", form, ..] => {
                sum.push((true, self.read_summand(draft, form.into())?));
                let left_first = self.truth(&sum, Player::Left, false)?.winner;
                let right_first = self.truth(&sum, Player::Right, false)?.winner;
                Some(!misere && left_first == Some(Player::Right) && right_first == Some(Player::Left))
            }
            ["quotient" | "canonical" | "genus" | "equal" | "not", ..] if !misere => Some(false),
            ["quotient" | "canonical" | "genus" | "equal" | "not", ..] => {
                let other = claim.split_once("equal to ").and_then(|(_, other)| self.read_sum(draft, other));
                let other = other.as_ref().and_then(added);
                super::misere::decide(&words, draft.line("position"), &added(&sum)?, other)
            }
            ["onside" | "offside" | "smith", ..] if misere || has_goal => Some(false),
            ["smith", value] => {
                let game = self.whole(&sum)?;
                Some(game.is_impartial() && game.smith() == value)
            }
            [side @ ("onside" | "offside"), relation @ ("<" | "=" | ">" | "||"), ref other @ ..] => {
                let other = self.read_sum(draft, &other.join(" "))?;
                Some(self.whole(&sum)?.relation(&self.whole(&other)?, side == "onside") == relation)
            }
            [side @ ("onside" | "offside"), list, ..] => {
                let text = if list.contains(':') { format!("loopy-graph {list}") } else { list.into() };
                let stopper = vec![(false, self.read_summand(draft, text)?)];
                let stopper = self.whole(&stopper)?;
                Some(stopper.is_stopper() && self.whole(&sum)?.relation(&stopper, side == "onside") == "=")
            }
            ["routes", count] => {
                // By Menger's theorem there are as many routes as the least cut has cells.
                Some(has_goal && self.minimax.shortest_cut(sum[0].1.explored?) == count.parse().ok())
            }
            [starter, "starts,", ref verdict @ ..] => {
                let truth = self.truth(&sum, player(starter)?, misere)?;
                Some(holds(&truth, player(starter)?, verdict, first_move))
            }
            _ => panic!("the judge does not know the claim `{claim}`"),
        }
    }
}

fn added(sum: &Sum) -> Option<Position> {
    let mut signed = sum.iter().map(|(negated, summand)| match negated {
        true => summand.position.negative().ok(),
        false => Some(summand.position.clone()),
    });
    let mut position = signed.next()??;
    for summand in signed {
        position = position.plus(&summand?).ok()?;
    }
    Some(position)
}

fn holds(truth: &Truth, starter: Player, verdict: &[&str], first_move: Option<&str>) -> bool {
    let is_among = |moves: &[String]| first_move.is_none_or(|name| moves.contains(&name.into()));
    let holding = [&truth.winning_moves[..], &truth.drawing_moves].concat();
    match verdict {
        ["winning", "or", "drawing", "moves", "none"] => holding.is_empty(),
        ["winning", "or", "drawing", "moves", names @ ..] => {
            names.iter().sorted().eq(holding.iter().sorted())
        }
        [holder, "wins", "or", "draws"] => {
            let holder = player(holder);
            truth.winner != holder.map(Player::opponent) && (holder != Some(starter) || is_among(&holding))
        }
        ["winning", "moves", "none"] => truth.winning_moves.is_empty(),
        ["winning", "moves", names @ ..] => names.iter().sorted().eq(&truth.winning_moves),
        [winner, "wins"] => truth.winner == player(winner) && is_among(&truth.winning_moves),
        ["draw"] => truth.winner.is_none() && is_among(&truth.drawing_moves),
        _ => panic!("the judge does not know the verdict {verdict:?}"),
    }
}

/// Some lemmas come in only where brute force cannot follow. The solver shares no code with the checker, so it is at
/// least a second opinion.
fn by_solver(position: &Position, starter: Player, misere: bool) -> Option<Truth> {
    let settings = Settings::new().proof(None).memory(64 << 20).timeout(Duration::from_secs(1));
    let answer = Solve::new(position).first(starter).misere(misere).all_moves(true).run(&settings).ok()?;
    let verdict = answer.verdict(starter)?;
    let names = |moves: Vec<&Move>| moves.iter().map(|best| best.name().into()).sorted().collect();
    Some(Truth {
        winner: verdict.winner(),
        winning_moves: names(verdict.winning_moves()?.iter().collect()),
        drawing_moves: names(verdict.drawing_moves().unwrap_or_default()),
    })
}
