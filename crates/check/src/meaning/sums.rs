//! The terms of a sum: their moves and their negatives. A move in a sum is a move in one of its terms.

use std::sync::Arc;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::atom::Atom;
use super::board::Board;
use super::forms::{FormId, Forms};
use super::player::{Ending, Player};
use super::regions::RegionCache;
use super::rules::{BoardRules, Ruleset};
use super::states::{StateId, States, words};
use crate::budget::{Budget, Meter};
use crate::error::Checked;

pub const MOST_TERMS: usize = 10_000;

const CHEAP: usize = 256;

/// The most options of one state that are listed or counted off.
const MOST_OPTIONS: usize = 1 << 16;

/// The most 64-bit words that so many copies of the state may hold together.
const MOST_WORDS: usize = 1 << 22;

/// `rules` is the place of a ruleset in the head. With `sign` -1 the players exchange their moves, and sign 0 marks
/// a term of a normal form that is its own negative.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Term {
    Board { rules: usize, sign: i8, board: Board },
    Form(FormId),
    State { rules: usize, sign: i8, state: StateId },
}

impl Term {
    pub fn rules(&self) -> Option<usize> {
        match *self {
            Term::Board { rules, .. } | Term::State { rules, .. } => Some(rules),
            Term::Form(_) => None,
        }
    }
}

/// The sign of what a move leaves, which need not be its own negative even if the term was.
#[inline]
fn after_move(sign: i8) -> i8 {
    if sign < 0 { -1 } else { 1 }
}

/// Left wins `sum` in finitely many moves, moving first or moving second. This is all that the kernel ever shows.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Goal {
    pub sum: Vec<Term>,
    pub first: bool,
    /// Whether a draw will do. Only a game with a goal can end in one.
    pub or_draws: bool,
}

impl Goal {
    /// Whether Left has her aim in a game that ends with this winner, or with none.
    #[inline]
    pub fn is_met_by(&self, winner: Option<Player>) -> bool {
        winner.map_or(self.or_draws, |winner| winner == Player::Left)
    }
}

/// All that gives terms their meaning.
pub struct Games<'a> {
    pub rulesets: &'a [Ruleset],
    pub ending: Ending,
    pub forms: Forms,
    pub states: States,
    pub meter: Meter,
    pub(super) regions: RegionCache,
    /// The longest play from each state that was followed to its ends, under its ruleset.
    pub(super) followed: HashMap<(usize, StateId), u64>,
    /// The most terms that a normal form has had. So many are paid for.
    pub(super) longest_normal: usize,
    boards: Vec<Board>,
}

impl<'a> Games<'a> {
    pub fn new(rulesets: &'a [Ruleset], ending: Ending, budget: &Budget) -> Games<'a> {
        Games {
            rulesets,
            ending,
            forms: Forms::new(budget),
            states: States::new(budget),
            meter: budget.meter(),
            regions: RegionCache::within(budget.memory()),
            followed: HashMap::default(),
            longest_normal: 0,
            boards: Vec::new(),
        }
    }

    /// A term from numbers that the proof gives.
    pub fn state_term(&mut self, rules: usize, sign: i8, state: &[BigUint]) -> Checked<Term> {
        self.rulesets[rules].states()?.admit(state)?;
        Ok(Term::State { rules, sign, state: self.states.add(state)? })
    }

    /// Rejects a sum that has no meaning under this ending.
    #[inline]
    pub fn admit(&self, sum: &[Term]) -> Checked {
        let is_alone = || matches!(sum, [Term::Board { .. } | Term::State { .. }]);
        ensure!(
            self.ending != Ending::Goal || is_alone(),
            "a game with a goal has no sums, negative or misère play"
        );
        Ok(())
    }

    pub fn negative(&self, term: &Term) -> Term {
        match *term {
            Term::Board { rules, sign, board } => Term::Board { rules, sign: -sign, board },
            Term::Form(id) => Term::Form(self.forms.negative(id)),
            Term::State { rules, sign, state } => Term::State { rules, sign: -sign, state },
        }
    }

    /// The sum as the given player sees it: that player is its Left.
    pub fn seen_by(&self, player: Player, sum: &[Term]) -> Vec<Term> {
        match player {
            Player::Left => sum.to_vec(),
            Player::Right => sum.iter().map(|term| self.negative(term)).collect(),
        }
    }

    /// What "this player starts, and that one wins" says of a sum.
    pub fn goal(&self, sum: &[Term], starter: Player, winner: Player) -> Goal {
        Goal { sum: self.seen_by(winner, sum), first: starter == winner, or_draws: false }
    }

    /// What "this player starts, and that one wins or draws" says of a sum.
    pub fn goal_to_hold(&self, sum: &[Term], starter: Player, holder: Player) -> Goal {
        Goal { or_draws: true, ..self.goal(sum, starter, holder) }
    }

    /// Who wins a sum in which the mover has no move; none for a draw.
    #[inline]
    pub fn result(&self, sum: &[Term], mover: Player) -> Checked<Option<Player>> {
        let (winner, sign) = match (self.ending, sum) {
            (Ending::Normal, _) => return Ok(Some(mover.opponent())),
            (Ending::Misere, _) => return Ok(Some(mover)),
            (Ending::Goal, &[Term::Board { rules, sign, ref board }]) => {
                (self.rulesets[rules].boards()?.result(board, mover.under(sign))?, sign)
            }
            (Ending::Goal, &[Term::State { rules, sign, state }]) => {
                (self.rulesets[rules].states()?.result(&self.states.get(state), mover.under(sign))?, sign)
            }
            (Ending::Goal, _) => reject!("a game with a goal has no sums, negative or misère play"),
        };
        Ok(winner.map(|winner| winner.under(sign)))
    }

    /// The rules of a game on boards, for one look at the moves of a board. A cheap look is counted with its step.
    #[inline]
    pub(super) fn look_at(&mut self, rules: usize) -> Checked<&'a dyn BoardRules> {
        let ruleset = &self.rulesets[rules];
        if ruleset.cost > CHEAP {
            self.meter.work(ruleset.cost)?;
        }
        ruleset.boards()
    }

    /// Puts in `into` what each of the player's moves leaves of a term, in order.
    pub fn list_options(&mut self, term: &Term, player: Player, into: &mut Vec<Term>) -> Checked {
        into.clear();
        match *term {
            Term::Board { rules, sign, ref board } => {
                self.boards.clear();
                self.look_at(rules)?.options(board, player.under(sign), &mut self.boards);
                let sign = after_move(sign);
                into.extend(self.boards.iter().map(|&board| Term::Board { rules, sign, board }));
            }
            Term::Form(id) => into.extend(self.forms.options(id, player)?.into_iter().map(Term::Form)),
            Term::State { rules, sign, state } => {
                let state = self.states.get(state);
                let mut room = Room::for_options(&self.rulesets[rules], &state);
                for option in self.rulesets[rules].states()?.options(&state, player.under(sign)) {
                    room.take(&mut self.meter)?;
                    into.push(Term::State {
                        rules,
                        sign: after_move(sign),
                        state: self.states.add(&option)?,
                    });
                }
            }
        }
        Ok(())
    }

    pub fn options(&mut self, term: &Term, player: Player) -> Checked<Vec<Term>> {
        let mut options = Vec::new();
        self.list_options(term, player, &mut options)?;
        Ok(options)
    }

    /// Makes Left's move with this number. False means that she has not so many, and never that a limit was reached.
    #[inline]
    pub fn play(&mut self, term: &mut Term, index: usize) -> Checked<bool> {
        let option = match *term {
            Term::Board { rules, ref mut sign, ref mut board } => {
                *sign = after_move(*sign);
                return Ok(self.look_at(rules)?.play(board, Player::Left.under(*sign), index));
            }
            Term::Form(id) => self.forms.option(id, index)?.map(Term::Form),
            Term::State { rules, sign, state } => self.state_option(rules, after_move(sign), state, index)?,
        };
        let Some(option) = option else { return Ok(false) };
        *term = option;
        Ok(true)
    }

    fn state_option(
        &mut self,
        rules: usize,
        sign: i8,
        state: StateId,
        index: usize,
    ) -> Checked<Option<Term>> {
        let state = self.states.get(state);
        let mut room = Room::for_options(&self.rulesets[rules], &state);
        let options = self.rulesets[rules].states()?.options(&state, Player::Left.under(sign));
        for (number, option) in options.enumerate() {
            room.take(&mut self.meter)?;
            if number == index {
                return Ok(Some(Term::State { rules, sign, state: self.states.add(&option)? }));
            }
        }
        Ok(None)
    }

    /// Makes the move of Left's that leaves this state, if there is one.
    pub fn leave(&mut self, term: &mut Term, to: &[BigUint]) -> Checked<bool> {
        let Term::State { rules, sign, state } = *term else { return Ok(false) };
        let from = self.states.get(state);
        *term = self.state_term(rules, after_move(sign), to)?;
        self.meter.work(self.rulesets[rules].bytes + size_of_val(&*from))?;
        self.rulesets[rules].states()?.is_option(&from, Player::Left.under(sign), to, &mut self.meter)
    }

    /// The ruleset, the sign and the numbers of a term that is a state.
    pub fn state_of(&self, term: &Term) -> Option<(&'a Ruleset, i8, Arc<[BigUint]>)> {
        let Term::State { rules, sign, state } = *term else { return None };
        Some((&self.rulesets[rules], sign, self.states.get(state)))
    }

    /// The size of the Nim heap that a term is, if it is one.
    pub fn heap(&self, term: &Term) -> Option<&BigUint> {
        if let Term::Form(id) = *term { self.forms.atom(id).and_then(Atom::heap) } else { None }
    }

    /// The name of Left's move number `index` in term number `place`, which leads to `option`.
    pub fn move_name(&mut self, sum: &[Term], place: usize, index: usize, option: &Term) -> Checked<String> {
        let name = match (sum[place], *option) {
            (Term::Board { rules, sign, board }, _) => {
                self.look_at(rules)?.move_name(&board, Player::Left.under(sign), index)
            }
            (Term::State { rules, sign, state: from }, Term::State { state: to, .. }) => {
                let rules = self.rulesets[rules].states()?;
                rules.move_name(&self.states.get(from), Player::Left.under(sign), &self.states.get(to))
            }
            _ => match (self.heap(&sum[place]), self.heap(option)) {
                (Some(from), Some(to)) => format!("{from}->{to}"),
                _ => format!("option-{}", index + 1),
            },
        };
        Ok(if sum.len() > 1 { format!("{}:{name}", place + 1) } else { name })
    }
}

/// How many more options of a state may be made, and about what each costs.
struct Room {
    options: usize,
    cost: usize,
}

impl Room {
    fn for_options(ruleset: &Ruleset, state: &[BigUint]) -> Room {
        let words = state.iter().map(words).fold(0, usize::saturating_add).max(1);
        Room {
            options: MOST_OPTIONS.min(MOST_WORDS / words),
            cost: ruleset.bytes + 32 * words.min(MOST_WORDS),
        }
    }

    fn take(&mut self, meter: &mut Meter) -> Checked {
        ensure!(self.options > 0, "a term has too many options to list");
        self.options -= 1;
        meter.work(self.cost)
    }
}
