//! The head of a proof: position, convention, claims, rules and lemmas.

use super::{excerpt, tokens::Tokens};
use crate::Checked;
use crate::arena::Endless;
use crate::kernel::ruleset::{Kind, Ruleset};
use crate::kernel::{Player, rules::Rewrite};
use crate::lemmas::Lemma;

const MOST_RULESETS: usize = 1000;

#[derive(Clone, Debug)]
pub struct Head {
    pub position: String,
    pub misere: bool,
    pub claims: Vec<Claim>,
    pub rulesets: Vec<Ruleset>,
    pub lemmas: Vec<Lemma>,
    pub endless: Endless,
}

#[derive(Clone, Debug)]
pub enum Claim {
    Wins {
        starter: Player,
        winner: Player,
    },
    /// The starter's winning moves are exactly these, in the order of the moves.
    WinningMoves {
        starter: Player,
        names: Vec<String>,
    },
    /// A point game has this many routes that share no empty cell, and no more.
    Routes(usize),
    /// The nim values under the rule of the position have this least start and least period.
    Period([usize; 2]),
    /// The position, or the sum that `of` gives, equals this form.
    Value {
        form: String,
        of: Option<String>,
    },
}

impl Head {
    /// Whether threads gain by sharing out the steps. Those about endless play, connections and the lemmas of general
    /// terms would be followed by every thread.
    pub fn has_separate_steps(&self) -> bool {
        let is_plain = |rules: &Ruleset| matches!(rules.kind, Kind::Rewrite(_) | Kind::Game(_));
        self.endless.condition.is_none() && self.rulesets.iter().all(is_plain)
    }

    /// Whether a general term is won by reaching a goal. Its few words may stand for a graph of millions of edges.
    pub fn has_goal(&self) -> bool {
        self.rulesets.iter().any(|rules| rules.general().is_some_and(|game| game.has_goal()))
    }

    pub fn read(tokens: &mut Tokens) -> Checked<Head> {
        tokens.start()?;
        let version = field(tokens, "bouton-proof").map_err(|why| format!("not a Bouton proof: {why}"))?;
        ensure!(version == "1", "this checker reads format 1, not {}", excerpt(&version));
        let position = field(tokens, "position")?;
        let misere = match field(tokens, "play")?.to_lowercase().as_str() {
            "normal" => false,
            "misere" => true,
            other => return Err(format!("play is `normal` or `misere`, not {}", excerpt(other))),
        };
        let mut head = Head {
            position,
            misere,
            claims: Vec::new(),
            rulesets: Vec::new(),
            lemmas: Vec::new(),
            endless: Endless::default(),
        };
        loop {
            let (keyword, rest) = split(&tokens.line()?);
            match (keyword.as_str(), head.rulesets.last_mut().map(|rules| &mut rules.kind)) {
                _ if head.endless.take(&keyword, &rest) => {}
                ("claim", _) => head.claims.push(Claim::read(&rest)?),
                ("ruleset", _) => {
                    ensure!(head.rulesets.len() < MOST_RULESETS, "more than {MOST_RULESETS} rulesets");
                    let new = head.rulesets.iter().all(|rules| rules.name != rest);
                    ensure!(new, "the ruleset {} is defined twice", excerpt(&rest));
                    ensure!(!head.has_goal(), "a game with a goal has no sums, negative or misère play");
                    let number = head.rulesets.len() + 1;
                    let outside = rest.strip_prefix("outside ");
                    let game =
                        outside.map(|name| crate::general::outside::define(name, number, &tokens.outside));
                    let game = game.or_else(|| crate::general::define(&rest, number).transpose());
                    let game = game.or_else(|| crate::games::define(&rest, number).transpose());
                    let game = game.unwrap_or_else(|| rewrite_rules(rest, tokens))?;
                    let new = head.rulesets.iter().all(|rules| rules.label() != game.label());
                    ensure!(new, "the ruleset {} is defined twice", excerpt(game.label()));
                    head.rulesets.push(game);
                }
                ("map", Some(Kind::Rewrite(rules))) => rules.add_map(&rest)?,
                ("weights", Some(Kind::Rewrite(rules))) => rules.set_weights(&rest)?,
                ("lemmas", _) => {
                    head.lemmas = rest.split(' ').map(Lemma::named).collect::<Checked<_>>()?;
                    head.lemmas.sort();
                    head.lemmas.dedup();
                }
                ("steps", _) if rest.is_empty() => break,
                _ => return Err(format!("a line of the head cannot start with {} here", excerpt(&keyword))),
            }
        }
        head.endless.close(head.claims.len())?;
        Ok(head)
    }
}

fn rewrite_rules(name: String, tokens: &mut Tokens) -> Checked<Ruleset> {
    let text = field(tokens, "rules")?;
    Ok(Ruleset { kind: Kind::Rewrite(Rewrite::read(&name, &text)?.into()), name, text })
}

fn split(line: &str) -> (String, String) {
    let (keyword, rest) = line.split_once(' ').unwrap_or((line, ""));
    (keyword.to_lowercase(), rest.into())
}

fn field(tokens: &mut Tokens, name: &str) -> Checked<String> {
    let (keyword, rest) = split(&tokens.line()?);
    ensure!(keyword == name, "expected `{name}`, found {}", excerpt(&keyword));
    Ok(rest)
}

impl Claim {
    fn read(text: &str) -> Checked<Claim> {
        let lower = text.to_ascii_lowercase();
        match lower.split(' ').collect::<Vec<_>>()[..] {
            [starter, "starts,", winner, "wins"] => {
                Ok(Claim::Wins { starter: Player::named(starter)?, winner: Player::named(winner)? })
            }
            [starter, "starts,", "winning", "moves", _, ..] => {
                let none = lower.split(' ').skip(4).eq(["none"]);
                let names = text.split(' ').skip(4).filter(|_| !none).map(String::from).collect();
                Ok(Claim::WinningMoves { starter: Player::named(starter)?, names })
            }
            ["routes", count] if let Ok(count) = count.parse() => Ok(Claim::Routes(count)),
            ["period", length, "from", start] => {
                let number =
                    |text: &str| text.parse().map_err(|_| format!("{} is no number of heaps", excerpt(text)));
                Ok(Claim::Period([number(start)?, number(length)?]))
            }
            ["value", form] | ["value", form, "of", _, ..] => {
                let (form, rest) = text["value ".len()..].split_at(form.len());
                Ok(Claim::Value { form: form.into(), of: rest.get(" of ".len()..).map(String::from) })
            }
            _ => Err(format!("unknown claim {}", excerpt(text))),
        }
    }

    pub fn text(&self) -> String {
        match self {
            Claim::Wins { starter, winner } => format!("{} starts, {} wins", starter.name(), winner.name()),
            Claim::Routes(count) => format!("routes {count}"),
            Claim::Period([start, length]) => format!("period {length} from {start}"),
            Claim::Value { form, of: None } => format!("value {form}"),
            Claim::Value { form, of: Some(sum) } => format!("value {form} of {sum}"),
            Claim::WinningMoves { starter, names } => {
                let names = if names.is_empty() { "none".into() } else { names.join(" ") };
                format!("{} starts, winning moves {names}", starter.name())
            }
        }
    }
}
