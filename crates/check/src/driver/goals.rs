//! Checking a proof about goals: each step is handed to the kernel, a lemma or the calculus of carriers.

use std::sync::Arc;

use super::report::Report;
use super::share::Share;
use super::subject;
use crate::budget::Budget;
use crate::calculi::carriers::Carriers;
use crate::error::{Checked, unless_rejected};
use crate::kernel::argument::{Argument, Cite, Lemmas, Move, Outcome, Reason};
use crate::kernel::{Kernel, Played};
use crate::lemmas::Values;
use crate::lemmas::appeal::{Appeal, Library};
use crate::lemmas::misere::Tables;
use crate::meaning::claims::{Claim, MisereClaim};
use crate::meaning::forms::{Form, FormId, Forms};
use crate::meaning::player::{Ending, Player};
use crate::meaning::rules::Ruleset;
use crate::meaning::states::States;
use crate::meaning::sums::{Games, Goal, Term};
use crate::rules::states::outside::Outside;
use crate::scope::Scope;
use crate::scope::keywords::Keyword;
use crate::syntax::head::Head;
use crate::syntax::position;
use crate::syntax::step::{Statement, Step, Written};
use crate::syntax::tokens::Tokens;
use crate::text::excerpt;

/// All that the kernel takes on trust.
struct Trusted<'a> {
    library: Library,
    carriers: Option<Carriers<'a>>,
}

impl Lemmas for Trusted<'_> {
    type Appeal = Appeal;

    #[inline]
    fn apply(
        &mut self,
        games: &mut Games,
        goal: &mut Goal,
        appeal: Appeal,
        witness: &[usize],
    ) -> Checked<Outcome> {
        self.library.apply(games, goal, appeal, witness)
    }

    fn at_least(&mut self, games: &mut Games, sum: &[Term], other: &[Term]) -> Checked {
        self.library.at_least(games, sum, other)
    }

    fn by_other_step(&mut self, goal: &Goal, cite: Cite) -> Checked<bool> {
        match &mut self.carriers {
            Some(carriers) => carriers.meet(goal, cite),
            None => Ok(false),
        }
    }

    fn forget(&mut self, step: usize) {
        if let Some(carriers) = &mut self.carriers {
            carriers.forget(step);
        }
    }
}

/// What a check has learnt, for playing by the proof.
pub struct Learnt {
    pub forms: Forms,
    pub states: States,
    pub library: Library,
    pub played: Vec<Played>,
    /// For each claim, its witness, if just an invariant proves it, perhaps after the winner's move.
    pub witnesses: Vec<Option<Vec<usize>>>,
}

pub struct Session<'a> {
    head: &'a Head,
    kernel: Kernel<'a, Trusted<'a>>,
    position: Vec<Term>,
    /// The accepted parts that the kernel has not yet been told of.
    parts: &'a [Report],
    /// For each claim proved so far, the winning move that its proof plays.
    pub moves: Vec<Option<String>>,
    witnesses: Vec<Option<Vec<usize>>>,
    /// Each answer to a reply counts as a step.
    pub steps: u64,
}

impl<'a> Session<'a> {
    pub fn new(
        head: &'a Head,
        parts: &'a [Report],
        keeps_moves: bool,
        budget: &Budget,
    ) -> Checked<Session<'a>> {
        let is_endless = |claim: &Claim| match claim {
            Claim::Draw { .. } | Claim::Holds { .. } | Claim::HoldingMoves { .. } => {
                head.ending() != Ending::Goal
            }
            Claim::At { .. } | Claim::Memory { .. } | Claim::Vertices { .. } => true,
            Claim::Side { .. } | Claim::Compared { .. } | Claim::Smith(_) => true,
            _ => false,
        };
        ensure!(!head.claims.iter().any(is_endless), "such a claim needs a line `endless`");
        let mut games = Games::new(&head.rulesets, head.ending(), budget);
        let position = subject::position(&mut games, head)?;
        let library = Library::new(Scope::new(&head.rulesets, games.ending, &head.lemmas), budget);
        let carriers = Carriers::of(&games, &position, budget)?;
        let mut kernel = Kernel::new(games, Trusted { library, carriers }, budget);
        kernel.played = keeps_moves.then(Vec::new);
        Ok(Session { head, kernel, position, parts, moves: Vec::new(), witnesses: Vec::new(), steps: 0 })
    }

    /// Checks every step, and that every claim has been proved.
    pub fn run(&mut self, tokens: &mut Tokens, share: &mut Share, budget: &Budget) -> Checked {
        let mut step = Step::new(budget);
        let mut number = 0;
        while step.read(tokens, &self.head.rulesets)? {
            self.kernel.lemmas.library.scope.allow_keywords(tokens.keywords)?;
            if tokens.keywords.has(Keyword::Part) {
                for part in std::mem::take(&mut self.parts) {
                    self.cite_part(&part.head)?;
                }
            }
            self.step(number, &step, share)?;
            if let Some(carriers) = &mut self.kernel.lemmas.carriers {
                carriers.confirm(&self.kernel.games)?;
            }
            self.steps += 1 + step.answers as u64;
            number += 1;
        }
        match self.head.claims.get(self.moves.len()) {
            Some(claim) => reject!("no step proves the claim {}", excerpt(&claim.to_string())),
            None => Ok(()),
        }
    }

    pub fn into_learnt(self) -> Option<Learnt> {
        let Kernel { games, lemmas, played, .. } = self.kernel;
        let witnesses = self.witnesses;
        Some(Learnt {
            forms: games.forms,
            states: games.states,
            library: lemmas.library,
            played: played?,
            witnesses,
        })
    }

    #[inline]
    fn step(&mut self, number: usize, step: &Step, share: &mut Share) -> Checked {
        let is_ours = share.has_next();
        // The state of a connection is not kept among those of the goals, which are never forgotten.
        if let (Statement::Connection(argued), &[Written::State { sign, state, .. }]) =
            (&step.statement, &step.terms[..])
        {
            let Trusted { library, carriers } = &mut self.kernel.lemmas;
            let carriers = carriers.as_mut().ok_or("only a point game has connections")?;
            return carriers.establish_large(
                &library.scope,
                number,
                (sign, &step.argument.states[state]),
                argued,
            );
        }
        let sum = self.terms(step)?;
        let argument = &step.argument;
        let Kernel { games, lemmas: Trusted { library, carriers }, .. } = &mut self.kernel;
        match step.statement {
            Statement::Wins { first, or_draws } => {
                if let Some(carriers) = carriers {
                    carriers.admit_goal(&sum)?;
                }
                if is_ours {
                    return self.kernel.establish(number, Goal { sum, first, or_draws }, argument);
                }
                self.kernel.pass_over(argument);
                self.kernel.assume(number, Goal { sum, first, or_draws })
            }
            Statement::Atom(ref atom) => games.forms.write(number, Form::Atom(atom.clone())),
            Statement::Braces([ref left, ref right]) => {
                let side = |steps: &[usize]| {
                    steps.iter().map(|&step| games.forms.written_by(step)).collect::<Checked<_>>()
                };
                let form = Form::Braces([side(left)?, side(right)?]);
                games.forms.write(number, form)
            }
            Statement::Value(form) => {
                let form = games.forms.written_by(form)?;
                let values = library.values()?;
                if is_ours {
                    values.check_options(games, &sum[0], form)?;
                }
                values.remember(games, &sum[0], form)
            }
            Statement::Equals(form) => {
                let form = games.forms.written_by(form)?;
                self.equals(&sum[0], form, argument, is_ours)
            }
            Statement::Nimber(form) => {
                library.set_nimber(games, &sum[0], games.forms.written_by(form)?, &argument.witness)
            }
            Statement::Sequence { mask } => library.extend_sequence(games, &sum[0], mask, &argument.witness),
            Statement::Period(period) => library.set_period(games, &sum[0], period),
            Statement::Quotient { maps, images, period } => {
                let (rest, images) = argument.witness.split_at(images);
                let (losing, maps) = rest.split_at(maps);
                let tables = Tables { losing, maps, images, period };
                library.misere.add_quotient(&library.scope, games, number, &sum, &tables)
            }
            Statement::Canonical => library.misere.add_forms(&library.scope, games, number, &sum),
            Statement::Repeats { period, times, saltus } => {
                library.set_repeats(games, &sum[0], period, times, games.forms.written_by(saltus)?)
            }
            Statement::Recurs(form) => library.set_recurring(games, &sum[0], games.forms.written_by(form)?),
            Statement::Connection(ref argued) => {
                let carriers = carriers.as_mut().ok_or("only a point game has connections")?;
                carriers.establish(&library.scope, number, &sum[0], argued)
            }
            Statement::Routes => {
                let Some(&Claim::Routes(count)) = self.head.claims.get(self.moves.len()) else {
                    reject!("the next claim is no count of routes");
                };
                carriers.as_ref().ok_or("only a point game has routes")?.count_routes(count, &sum)?;
                self.moves.push(None);
                self.witnesses.push(None);
                Ok(())
            }
            Statement::Prove if share.is_first => self.prove_next_claim(argument),
            Statement::Draws if share.is_first => self.prove_draw(argument),
            Statement::Prove | Statement::Draws => {
                self.kernel.pass_over(argument);
                self.moves.push(None);
                Ok(())
            }
        }
    }

    #[inline]
    fn terms(&mut self, step: &Step) -> Checked<Vec<Term>> {
        let games = &mut self.kernel.games;
        let mut sum = Vec::with_capacity(step.terms.len());
        for term in &step.terms {
            sum.push(match *term {
                Written::Board { sign, rules, board } => Term::Board { rules, sign, board },
                Written::State { sign, rules, state } => {
                    games.state_term(rules, sign, &step.argument.states[state])?
                }
                Written::Form { sign, form } => {
                    let form = games.forms.written_by(form)?;
                    Term::Form(if sign < 0 { games.forms.negative(form) } else { form })
                }
            });
        }
        Ok(sum)
    }

    fn equals(&mut self, term: &Term, form: FormId, argument: &Argument<Appeal>, is_ours: bool) -> Checked {
        self.kernel.lemmas.library.values()?;
        if is_ours {
            let goals = Values::goals_of_equality(&mut self.kernel.games, term, form)?;
            self.kernel.meet_in_turn(&goals, argument)?;
        } else {
            self.kernel.pass_over(argument);
        }
        self.kernel.lemmas.library.values()?.remember(&mut self.kernel.games, term, form)
    }

    fn prove_next_claim(&mut self, argument: &Argument<Appeal>) -> Checked {
        let claim = self.head.claims.get(self.moves.len()).ok_or("no claim is left to prove")?;
        let reword = |why| format!("for the claim {}: {why}", excerpt(&claim.to_string()));
        let played = self.prove(claim, argument).map_err(|fault| fault.reworded(reword))?;
        self.moves.push(played);
        let is_invariant = matches!(
            argument.reasons[..],
            [Reason::Lemma(Appeal::Invariant { .. })]
                | [
                    Reason::Move(Move::Numbered { .. } | Move::Leave { .. }),
                    Reason::Lemma(Appeal::Invariant { .. })
                ]
        );
        let is_kept = is_invariant && !argument.replies && self.kernel.played.is_some();
        self.witnesses.push(is_kept.then(|| argument.witness.clone()));
        Ok(())
    }

    fn prove_draw(&mut self, argument: &Argument<Appeal>) -> Checked {
        let Some(&Claim::Draw { starter }) = self.head.claims.get(self.moves.len()) else {
            reject!("the next claim is no draw");
        };
        let games = &self.kernel.games;
        let goals =
            [starter, starter.opponent()].map(|holder| games.goal_to_hold(&self.position, starter, holder));
        self.kernel.meet_in_turn(&goals, argument)?;
        self.moves.push(self.kernel.first_move(&goals[0], argument)?);
        self.witnesses.push(None);
        Ok(())
    }

    /// Returns the winning move that the argument plays.
    fn prove(&mut self, claim: &Claim, argument: &Argument<Appeal>) -> Checked<Option<String>> {
        let is_just = |appeal| {
            !argument.replies && matches!(argument.reasons[..], [Reason::Lemma(only)] if only == appeal)
        };
        match *claim {
            Claim::Wins { starter, winner } => {
                let goal = self.kernel.games.goal(&self.position, starter, winner);
                self.kernel.meet(&goal, argument)?;
                return self.kernel.first_move(&goal, argument);
            }
            Claim::Holds { starter, holder } => {
                let goal = self.kernel.games.goal_to_hold(&self.position, starter, holder);
                self.kernel.meet(&goal, argument)?;
                return self.kernel.first_move(&goal, argument);
            }
            Claim::HoldingMoves { starter, ref names } => {
                ensure!(argument.replies, "expected `replies`");
                let goal = self.kernel.games.goal_to_hold(&self.position, starter, starter);
                let holding = self.kernel.winning_moves(&goal, argument)?;
                ensure!(
                    holding == *names,
                    "the winning or drawing moves are {}",
                    excerpt(&holding.join(" "))
                );
            }
            Claim::WinningMoves { starter, ref names } => {
                ensure!(argument.replies || is_just(Appeal::Nim), "expected `replies` or `nim`");
                let winning = self.winning_moves(starter, argument)?;
                ensure!(winning == *names, "the winning moves are {}", excerpt(&winning.join(" ")));
            }
            Claim::Value { ref form, ref of } => {
                ensure!(is_just(Appeal::Values), "expected `values`");
                let games = &mut self.kernel.games;
                let sum = position::read(games, of.as_ref().unwrap_or(&self.head.position))?;
                let [Term::Form(value)] = position::read(games, form)?[..] else {
                    reject!("{} is no written game", excerpt(form));
                };
                self.kernel.lemmas.library.values()?.check_equal(games, &sum, value)?;
            }
            Claim::Period(period) => {
                ensure!(is_just(Appeal::Period), "expected `period`");
                let [term] = &self.position[..] else { reject!("a period is that of one rule") };
                let proved = self.kernel.lemmas.library.period(term);
                ensure!(proved == Some(period), "no step proves this period from this start");
            }
            Claim::Misere(ref claim) => self.prove_misere(claim, argument)?,
            Claim::Outcomes(ref outcomes) => {
                ensure!(is_just(Appeal::Period), "expected `period`");
                let [term] = &self.position[..] else { reject!("outcomes are those of one rule") };
                self.kernel.lemmas.library.check_outcomes(&mut self.kernel.games, term, outcomes)?;
            }
            Claim::Repeats { period, ref saltus } => {
                ensure!(is_just(Appeal::Period), "expected `period`");
                let [term] = &self.position[..] else { reject!("a period is that of one rule") };
                let games = &mut self.kernel.games;
                let [Term::Form(form)] = position::read(games, saltus)?[..] else {
                    reject!("{} is no written game", excerpt(saltus));
                };
                self.kernel.lemmas.library.check_repeats(games, term, period, form)?;
            }
            Claim::Routes(_) => reject!("expected a `routes` step"),
            Claim::Draw { .. } => reject!("expected a `draws` step"),
            _ => reject!("such a claim needs a line `endless`"),
        }
        Ok(None)
    }

    fn prove_misere(&mut self, claim: &MisereClaim, argument: &Argument<Appeal>) -> Checked {
        let is_on_quotient = matches!(claim, MisereClaim::Quotient { .. } | MisereClaim::Period(_));
        let step = match (argument.replies, is_on_quotient, &argument.reasons[..]) {
            (false, true, &[Reason::Lemma(Appeal::Quotient { step })]) => step,
            (false, false, &[Reason::Lemma(Appeal::Canonical { step })]) => step,
            _ => reject!("expected `{}`", if is_on_quotient { "quotient" } else { "canonical" }),
        };
        let games = &mut self.kernel.games;
        let other = match claim {
            MisereClaim::Equality { other, .. } => position::read(games, other)?,
            _ => Vec::new(),
        };
        self.kernel.lemmas.library.misere.prove(games, claim, step, &self.position, &other)
    }

    fn winning_moves(&mut self, starter: Player, argument: &Argument<Appeal>) -> Checked<Vec<String>> {
        let goal = self.kernel.games.goal(&self.position, starter, starter);
        if argument.replies {
            return self.kernel.winning_moves(&goal, argument);
        }
        let sum = goal.sum;
        let games = &mut self.kernel.games;
        let moves = self.kernel.lemmas.library.winning_moves_at_nim(games, &sum)?;
        moves.iter().map(|(place, option)| games.move_name(&sum, *place, 0, option)).collect()
    }

    /// Takes over the claims of an accepted part, which must be about the same rules and ending.
    fn cite_part(&mut self, part: &Head) -> Checked {
        let agrees = |theirs: &Ruleset| {
            self.head.rulesets.iter().all(|ours| !ours.is_namesake(theirs) || are_the_same(ours, theirs))
        };
        let is_alike =
            part.ending() == self.head.ending() && part.endless.is_none() && part.rulesets.iter().all(agrees);
        ensure!(is_alike, "the part on {} has other rules or another convention", excerpt(&part.position));
        // A part on a ruleset that this proof does not define may serve another part, but not this proof.
        let Some(position) = unless_rejected(position::read(&mut self.kernel.games, &part.position))? else {
            return Ok(());
        };
        for claim in &part.claims {
            let games = &self.kernel.games;
            let goals = match *claim {
                Claim::Wins { starter, winner } => vec![games.goal(&position, starter, winner)],
                Claim::Holds { starter, holder } => vec![games.goal_to_hold(&position, starter, holder)],
                Claim::Draw { starter } => {
                    Player::BOTH.map(|holder| games.goal_to_hold(&position, starter, holder)).into()
                }
                _ => Vec::new(),
            };
            for goal in &goals {
                self.kernel.cite_part(goal)?;
            }
        }
        Ok(())
    }
}

/// For two rulesets with one name. The name of a game of the caller's says nothing of its rules.
fn are_the_same(one: &Ruleset, other: &Ruleset) -> bool {
    match (one.of_type::<Outside>(), other.of_type::<Outside>()) {
        (Some(one), Some(other)) => Arc::ptr_eq(&one.game, &other.game),
        _ => one.has_text_of(other),
    }
}
