//! Formulas about the colours that recur, and their Zielonka trees.
//!
//! A formula is a list of terms in postfix order with no negation, so it may nest as deep as it likes.

use itertools::Itertools;

use super::graph::Graph;
use super::parity::Game;
use bouton_core::base::{Limit, Limited, Meter, Player};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Term {
    Inf(u32),
    Fin(u32),
    /// The conjunction of so many formulas before it. With none it is true.
    All(u32),
    Any(u32),
}

#[derive(Clone, Debug, Default)]
pub struct Formula(pub Vec<Term>);

/// Who wins a play, by the colours of its turns.
#[derive(Clone, Debug, Default)]
pub struct Rule {
    /// The colours of each turn.
    pub colours: Graph,
    /// Left wins an endless play if this holds. With none, it is a draw.
    pub formula: Option<Formula>,
    /// The player, if any, who wins as soon as play meets a colour.
    pub seeker: Option<Player>,
}

impl Rule {
    /// Who has won, if play ends at this turn by meeting a colour.
    pub fn goal(&self, turn: u32) -> Option<Player> {
        self.seeker.filter(|_| !self.colours.from(turn).is_empty())
    }

    /// The game with no move from a goal, if there are goals.
    pub fn cut(&self, game: &Game) -> Option<Game> {
        self.seeker?;
        let mut cut = Game { labels: game.labels.clone(), ..Game::default() };
        for turn in 0..game.len() {
            cut.graph.push(game.graph.from(turn).iter().copied().filter(|_| self.goal(turn).is_none()));
        }
        Some(cut)
    }
}

impl Term {
    fn negated(self) -> Term {
        match self {
            Term::Inf(colour) => Term::Fin(colour),
            Term::Fin(colour) => Term::Inf(colour),
            Term::All(count) => Term::Any(count),
            Term::Any(count) => Term::All(count),
        }
    }

    fn finite(&self) -> Option<u32> {
        if let Term::Fin(colour) = *self { Some(colour) } else { None }
    }

    pub fn operands(self) -> u32 {
        if let Term::All(count) | Term::Any(count) = self { count } else { 0 }
    }
}

impl Formula {
    pub fn constant(value: bool) -> Formula {
        Formula(vec![if value { Term::All(0) } else { Term::Any(0) }])
    }

    pub fn negated(&self) -> Formula {
        Formula(self.0.iter().map(|term| term.negated()).collect())
    }

    /// For each term, the length of the formula that it ends.
    pub fn lengths(&self) -> Vec<usize> {
        let mut lengths: Vec<usize> = Vec::with_capacity(self.0.len());
        for (place, term) in self.0.iter().enumerate() {
            lengths.push((0..term.operands()).fold(1, |length, _| length + lengths[place - length]));
        }
        lengths
    }

    /// The formulas that it joins with `All`, or else with `Any`, however they are bracketed.
    fn parts(&self, of_all: bool) -> Vec<&[Term]> {
        let lengths = self.lengths();
        let mut rest = &self.0[..];
        let mut parts = Vec::new();
        while let Some((last, before)) = rest.split_last() {
            if matches!((last, of_all), (Term::All(_), true) | (Term::Any(_), false)) {
                rest = before;
            } else {
                let part;
                (rest, part) = rest.split_at(rest.len() - lengths[before.len()]);
                parts.push(part);
            }
        }
        parts
    }

    /// It is simplified by the values of some of its `Inf` and `Fin`.
    fn given(&self, value: impl Fn(Term) -> Option<bool>) -> Formula {
        let mut terms = Vec::new();
        // Each operand is settled, or else has so many terms.
        let mut operands: Vec<Result<bool, usize>> = Vec::new();
        for &term in &self.0 {
            let (neutral, join): (bool, fn(u32) -> Term) = match term {
                Term::All(_) => (true, Term::All),
                Term::Any(_) => (false, Term::Any),
                _ => {
                    let settled = value(term);
                    terms.extend(settled.is_none().then_some(term));
                    operands.push(settled.ok_or(1));
                    continue;
                }
            };
            let first = operands.len() - term.operands() as usize;
            let open = || operands[first..].iter().filter_map(|operand| operand.err());
            let length: usize = open().sum();
            let joined = match open().count() {
                _ if operands[first..].contains(&Ok(!neutral)) => {
                    terms.truncate(terms.len() - length);
                    Ok(!neutral)
                }
                0 => Ok(neutral),
                1 => Err(length),
                count => {
                    terms.push(join(count as u32));
                    Err(length + 1)
                }
            };
            operands.truncate(first);
            operands.push(joined);
        }
        operands[0].map_or(Formula(terms), Formula::constant)
    }

    /// What is left if the colours that are `absent` do not recur.
    fn without(&self, absent: impl Fn(u32) -> bool) -> Formula {
        self.given(|term| match term {
            Term::Inf(colour) if absent(colour) => Some(false),
            Term::Fin(colour) if absent(colour) => Some(true),
            _ => None,
        })
    }

    /// Whether it holds if all its colours recur.
    fn holds(&self) -> bool {
        self.given(|term| Some(term.finite().is_none())).0 == [Term::All(0)]
    }

    /// Who wins if exactly these colours recur, which are in order, and the children of that set in the Zielonka
    /// tree. Those are its largest subsets that the other player wins, and each is given by the colours that it lacks.
    pub fn node(&self, colours: &[u32], meter: &mut Meter) -> Limited<(Player, Vec<Vec<u32>>)> {
        let here = self.without(|colour| colours.binary_search(&colour).is_err());
        let left_wins = here.holds();
        let wanted = if left_wins { here.negated() } else { here };
        let mut found = wanted.ways_to_hold(meter)?;
        found.sort_unstable_by(|a, b| a.len().cmp(&b.len()).then_with(|| a.iter().rev().cmp(b.iter().rev())));
        found.dedup();
        let mut least: Vec<Vec<u32>> = Vec::new();
        for lacking in found {
            meter.tick()?;
            let mut smaller = least.iter().take_while(|other| other.len() < lacking.len());
            if !smaller.any(|other| other.iter().all(|colour| lacking.binary_search(colour).is_ok())) {
                least.push(lacking);
            }
        }
        Ok((Player::Right.swapped_if(left_wins), least))
    }

    /// Sets of colours without which it holds, among them all the least such sets.
    fn ways_to_hold(self, meter: &mut Meter) -> Limited<Vec<Vec<u32>>> {
        let bytes =
            |lacking: &[u32], formula: &Formula| 64 + size_of_val(lacking) + size_of_val(&formula.0[..]);
        let mut held = bytes(&[], &self);
        let mut pending = vec![(Vec::new(), self)];
        let mut found = Vec::new();
        while let Some((mut lacking, formula)) = pending.pop() {
            meter.tick()?;
            if formula.holds() {
                lacking.sort_unstable();
                found.push(lacking);
                continue;
            }
            held -= bytes(&lacking, &formula);
            for part in formula.parts(false).into_iter().map(|part| Formula(part.into())) {
                let conjuncts = part.parts(true).into_iter().filter_map(|it| it[it.len() - 1].finite());
                let mut dropped = conjuncts.sorted_unstable().dedup().collect_vec();
                let first = pending.len();
                if dropped.is_empty() {
                    let Some(colour) = part.0.iter().find_map(Term::finite) else { continue };
                    let with_it = part.given(|term| (term == Term::Fin(colour)).then_some(false));
                    pending.push((lacking.clone(), with_it));
                    dropped.push(colour);
                }
                let rest = part.without(|colour| dropped.binary_search(&colour).is_ok());
                pending.push(([&lacking[..], &dropped].concat(), rest));
                held +=
                    pending[first..].iter().map(|(lacking, formula)| bytes(lacking, formula)).sum::<usize>();
            }
            if held as u64 > meter.budget().spare_memory() {
                return Err(Limit::Memory);
            }
        }
        Ok(found)
    }
}
