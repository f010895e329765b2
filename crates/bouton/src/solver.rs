//! Who wins a sum of terms, and by which move: the one door to the engines.
//!
//! The player to move is always called Left; `Position::seen_by` turns a position round.

use num_bigint::BigUint;

use crate::Certificate;
use crate::Player::Left;
use crate::domineering::Domineering;
use crate::error::Limited;
use crate::general::Decision;
use crate::limits::{Budget, Meter};
use crate::mirror::Mirrored;
use crate::nim::NimSum;
use crate::point::{PointPosition, Points};
use crate::position::Term;
use crate::proof::{Draft, Head, Leaf, Log, Reason};
use crate::search::{Finding, Search};
use crate::together::Job;
use crate::value::{Algebra, Atom, Form, Value};

pub struct Solver {
    misere: bool,
    pub(crate) search: Search,
    points: Points,
    pub(crate) domineering: Domineering,
    /// The solvers of the other threads.
    pub(crate) mates: Vec<Solver>,
    /// The last term that a lemma decided, since its verdict and its move are asked for one after the other.
    decided: Option<(Term, Decision)>,
    meter: Meter,
}

/// Whether Left wins moving first, with a chain of reasons for that, or else for her winning the negative
/// moving second.
pub struct Proved {
    pub wins: bool,
    pub chain: Draft,
}

/// One of Left's moves: the term, its number there, and what it leaves.
#[derive(Clone)]
pub struct Choice {
    pub term: usize,
    pub index: usize,
    pub option: Term,
}

impl Choice {
    /// The sum that the opponent then sees.
    pub fn reply_to(&self, sum: &[Term]) -> Vec<Term> {
        let term =
            |(index, term): (usize, &Term)| if index == self.term { &self.option } else { term }.negative();
        sum.iter().enumerate().map(term).collect()
    }
}

/// Left's moves in the terms that `include` accepts, in the order of the proof format.
pub fn choices(sum: &[Term], include: impl Fn(&Term) -> bool) -> Limited<Vec<Choice>> {
    let mut choices = Vec::new();
    for (term, game) in sum.iter().enumerate().filter(|(_, game)| include(game)) {
        choices.extend(game.options(Left)?.into_iter().enumerate().map(|(index, option)| Choice {
            term,
            index,
            option,
        }));
    }
    Ok(choices)
}

impl Solver {
    pub fn new(head: &Head, always_ends: bool, proving: bool, budget: &Budget) -> Limited<Solver> {
        let search = Search::new(head, always_ends, proving, budget)?;
        Ok(Solver {
            misere: head.misere,
            search,
            domineering: Domineering::new(budget),
            points: Points::new(budget),
            mates: Vec::new(),
            decided: None,
            meter: budget.meter(),
        })
    }

    /// A solver for another thread, over the same tables and log.
    pub(crate) fn mate(&self) -> Solver {
        Solver {
            misere: self.misere,
            search: self.search.mate(),
            domineering: Domineering::new(self.budget()),
            points: Points::new(self.budget()),
            mates: Vec::new(),
            decided: None,
            meter: self.budget().meter(),
        }
    }

    pub fn budget(&self) -> &Budget {
        self.meter.budget()
    }

    pub fn log(&mut self) -> &mut Log {
        &mut self.search.log
    }

    /// Frees the tables.
    pub fn into_log(self) -> Log {
        self.search.log
    }

    pub fn algebra(&mut self) -> &mut Algebra {
        &mut self.search.parts.algebra
    }

    /// The value of a sum under normal play where play ends, with the argument for it.
    pub fn value(&mut self, sum: &[Term]) -> Limited<(Value, Draft)> {
        let parts = self.search.cancelled(sum)?;
        parts.iter().try_for_each(|&part| self.value_if_cold(part))?;
        self.search.value(&parts)
    }

    pub fn solve(&mut self, sum: &[Term]) -> Limited<Proved> {
        self.decide(sum, true).map(|proved| proved.expect("a full search ends in a verdict or a limit"))
    }

    /// How late the engine that would search `sum` tries the move that leaves `after`.
    pub fn cost(&mut self, sum: &[Term], after: &[Term]) -> Limited<i64> {
        let parts = self.search.parts.of_terms(sum)?;
        if let Some(cost) = self.domineering.cost(&self.search, [sum, after], &parts)? {
            return Ok(cost);
        }
        let reply = self.search.parts.of_terms(&after.iter().map(Term::negative).collect::<Vec<_>>())?;
        let reply = self.search.combine(Default::default(), reply)?;
        match self.search.known(&reply)? {
            Some(finding) => Ok(if finding.wins { i64::MAX } else { i64::MIN }),
            None => self.search.cost(&reply),
        }
    }

    /// Without `search`, gives only what a lemma or a table says.
    fn decide(&mut self, sum: &[Term], search: bool) -> Limited<Option<Proved>> {
        if let Some(position) = PointPosition::of(sum) {
            let (found, mut chain) = (
                self.points.decide(&mut self.search.log, &mut self.search.seat, position)?,
                Draft::default(),
            );
            chain.reason(found.reason);
            return Ok(Some(Proved { wins: found.wins, chain }));
        }
        if let Some((proved, _)) = self.by_invariant(sum)? {
            return Ok(Some(proved));
        }
        let mirrored = self.mirrored(sum);
        if let Some(proved) = self.by_mirror(sum, &mirrored, search)? {
            return Ok(Some(proved));
        }
        if let Some(proved) = (!self.misere).then(|| crate::copycat::verdict(sum)).flatten() {
            return Ok(Some(proved));
        }
        if let Some((heaps, mut chain)) = self.as_heaps(sum)? {
            return Ok(self.decide(&heaps, search)?.map(|proved| {
                chain.append(&proved.chain);
                Proved { chain, ..proved }
            }));
        }
        let mut chain = Draft::default();
        let sum = if mirrored.maps.is_empty() {
            sum
        } else {
            chain.strike();
            &mirrored.rest
        };
        let finding = if let Some(nim) = NimSum::of(sum.iter().map(Term::heap)) {
            Some(Finding { wins: nim.mover_wins(self.misere), reason: self.nim_lemma() })
        } else {
            let sum = self.shorten_remote_heap(sum, &mut chain)?;
            let parts = self.search.parts.of_terms(&sum)?;
            if search && self.search.is_algebraic() {
                self.value_summands(&parts)?;
            }
            if let Some(board) = self.domineering.suits(&self.search, &sum, &parts) {
                match search {
                    true => self.search_together(Job::Domineering(&board))?,
                    false => self.domineering.decide(&mut self.search, &board, false)?,
                }
            } else {
                let normal = self.search.combine(Default::default(), parts.clone())?;
                let finding = if search {
                    self.search_together(Job::Sum(&sum))?
                } else {
                    self.search.known(&normal)?
                };
                // A search that starts again on several threads may use values that it found itself.
                self.search.need_values(&mut chain, &parts)?;
                finding
            }
        };
        Ok(finding.map(|Finding { wins, reason }| {
            chain.reason(reason);
            Proved { wins, chain }
        }))
    }

    /// The verdict and the winning move, if the sum is one general term that a lemma decides.
    fn by_invariant(&mut self, sum: &[Term]) -> Limited<Option<(Proved, Option<Choice>)>> {
        let ([term @ Term::General { rules, negated, state }], false) = (sum, self.misere) else {
            return Ok(None);
        };
        let same = |(old, _): &(Term, Decision)| matches!(old, Term::General { rules: r, negated: n, state: s } if r.label() == rules.label() && s == state && (n == negated || r.is_impartial()));
        if !self.decided.as_ref().is_some_and(same) {
            let decision = rules.decide(state, Left.swapped_if(*negated), self.meter.budget())?;
            self.decided = decision.map(|decision| (term.clone(), decision));
        }
        Ok(self.decided.as_ref().map(|(_, Decision { wins, option, lemma, witness })| {
            let mut chain = Draft::default();
            option.iter().fold(&mut chain, |chain, state| chain.leave(0, state)).invariant(lemma, witness);
            let choice =
                option.clone().map(|state| Choice { term: 0, index: 0, option: term.in_state(state) });
            (Proved { wins: *wins, chain }, choice)
        }))
    }

    /// The witness by which a sum that was just solved is won, if there is one to show.
    pub fn certificate(&self, sum: &[Term]) -> Option<Certificate> {
        let ([Term::General { rules, negated, state }], false) = (sum, self.misere) else { return None };
        let (_, decision) = self.decided.as_ref()?;
        Certificate::new(rules, state, Left.swapped_if(*negated).swapped_if(!decision.wins), decision)
    }

    /// Nothing is mirrored where the lemma fails, or where the nim-sum says more.
    fn mirrored(&self, sum: &[Term]) -> Mirrored {
        let is_nim = sum.iter().all(|term| term.heap().is_some());
        Mirrored::of(if self.search.is_algebraic() && !is_nim { sum } else { &[] })
    }

    /// The verdict, if a mirror strategy wins at once or, with `search`, after one move.
    fn by_mirror(&mut self, sum: &[Term], mirrored: &Mirrored, search: bool) -> Limited<Option<Proved>> {
        let opening = if search { mirrored.opening(sum, || self.meter.tick())? } else { None };
        let mut chain = Draft::default();
        if let Some(choice) = &opening {
            chain.play(choice.term, choice.index);
        }
        chain.reason(Reason::Leaf(Leaf::Mirror));
        Ok((opening.is_some() || mirrored.is_whole()).then_some(Proved { wins: opening.is_some(), chain }))
    }

    fn nim_lemma(&self) -> Reason {
        Reason::Leaf(if self.misere { Leaf::MisereNim } else { Leaf::NimSum })
    }

    /// The terms that count as the heap for the lemma of the remote heap, its size, and the size from which a
    /// heap is remote beside the other terms.
    fn remoteness(&self, sum: &[Term]) -> (Vec<bool>, BigUint, Option<BigUint>) {
        let largest = (0..sum.len()).max_by_key(|&index| sum[index].heap());
        let counts = |index: usize| sum[index].heap().is_some() && (!self.misere || Some(index) == largest);
        let (heaps, rest): (Vec<usize>, Vec<usize>) = (0..sum.len()).partition(|&index| counts(index));
        let size = heaps
            .iter()
            .filter_map(|&index| sum[index].heap())
            .fold(BigUint::ZERO, |total, heap| total ^ heap);
        let bound = rest.iter().try_fold(2u64, |bound, &index| bound.checked_add(sum[index].longest_play()?));
        ((0..sum.len()).map(counts).collect(), size, bound.map(BigUint::from))
    }

    fn shorten_remote_heap(&mut self, sum: &[Term], chain: &mut Draft) -> Limited<Vec<Term>> {
        let (is_heap, size, bound) = self.remoteness(sum);
        let Some(bound) = bound.filter(|bound| size > *bound) else { return Ok(sum.to_vec()) };
        chain.remote(self.search.literal_step(&Form::Atom(Atom::nimber(bound.clone())))?);
        let rest = sum.iter().zip(is_heap).filter(|(_, is_heap)| !is_heap).map(|(term, _)| term.clone());
        Ok(rest.chain([Term::Heap(bound)]).collect())
    }

    /// Moves in heaps, among which there is a winning one if any move in a heap is needed.
    fn heap_choices(&self, sum: &[Term]) -> Limited<Vec<Choice>> {
        let shrink = |term: usize, size| Choice { term, index: 0, option: Term::Heap(size) };
        let heaps = || sum.iter().enumerate().filter_map(|(term, game)| Some((term, game.heap()?)));
        if let Some(nim) = NimSum::of(sum.iter().map(Term::heap)) {
            return Ok(heaps()
                .filter_map(|(term, heap)| Some(shrink(term, nim.winning_size(heap, self.misere)?)))
                .collect());
        }
        let (is_heap, size, bound) = self.remoteness(sum);
        let mut found = Vec::new();
        for (term, game) in
            sum.iter().enumerate().filter(|&(term, game)| !is_heap[term] && game.heap().is_some())
        {
            found.extend(game.options(Left)?.into_iter().map(|option| Choice { term, index: 0, option }));
        }
        for smaller in
            Atom::nimber(bound.map_or(size.clone(), |bound| bound.min(size.clone()))).options(Left)?
        {
            let change = &size ^ smaller.star;
            found.extend(
                heaps()
                    .find(|&(term, heap)| is_heap[term] && heap ^ &change < *heap)
                    .map(|(term, heap)| shrink(term, heap ^ &change)),
            );
        }
        Ok(found)
    }

    /// A winning move in a sum that `solve` found won, with a chain of reasons that starts with it; none if
    /// Left wins by being stuck.
    pub fn winning_move(&mut self, sum: &[Term]) -> Limited<Option<(Choice, Draft)>> {
        if let Some(position) = PointPosition::of(sum) {
            let Some(index) = self.points.winning_move(&mut self.search.seat, position)? else {
                return Ok(None);
            };
            let (choice, mut chain) = (choices(sum, |_| true)?.swap_remove(index), Draft::default());
            chain.play(0, index).append(&self.solve(&choice.reply_to(sum))?.chain);
            return Ok(Some((choice, chain)));
        }
        if let Some((proved, choice)) = self.by_invariant(sum)? {
            return Ok(choice.map(|choice| (choice, proved.chain)));
        }
        let mut candidates = Vec::from_iter(self.mirrored(sum).opening(sum, || self.meter.tick())?);
        let mut in_heaps = Ok(Vec::new());
        if let Some((heaps, _)) = if candidates.is_empty() { self.as_heaps(sum)? } else { None } {
            let choice = self.winning_move(&heaps)?.map(|(choice, _)| self.real_move(sum, choice));
            candidates.extend(choice.transpose()?);
        } else if candidates.is_empty() {
            candidates = choices(sum, |term| term.heap().is_none())?;
            in_heaps = self.heap_choices(sum);
            candidates.extend(in_heaps.iter().flatten().cloned());
        }
        // The search that found the win has usually left its move in a table.
        for search in [false, true] {
            for choice in &candidates {
                self.meter.tick()?;
                let Some(Proved { wins: false, chain }) = self.decide(&choice.reply_to(sum), search)? else {
                    continue;
                };
                let mut reasons = Draft::default();
                match sum[choice.term].heap().and(choice.option.heap()) {
                    Some(size) => reasons.shrink(
                        choice.term,
                        self.search.literal_step(&Form::Atom(Atom::nimber(size.clone())))?,
                    ),
                    None => match &choice.option {
                        Term::General { state, .. } => reasons.leave(choice.term, state),
                        _ => reasons.play(choice.term, choice.index),
                    },
                };
                reasons.append(&chain);
                return Ok(Some((choice.clone(), reasons)));
            }
        }
        in_heaps.map(|_| None)
    }

    /// Every winning move, with the argument that there are no others.
    pub fn all_winning_moves(&mut self, sum: &[Term]) -> Limited<(Vec<Choice>, Draft)> {
        let mut argument = Draft::default();
        if sum.iter().all(|term| term.heap().is_some()) {
            argument.reason(self.nim_lemma());
            return Ok((self.heap_choices(sum)?, argument));
        }
        let (all, mut winning) = (choices(sum, |_| true)?, Vec::new());
        argument.replies(all.len());
        for choice in all {
            self.meter.tick()?;
            let reply = self.solve(&choice.reply_to(sum))?;
            argument.verdict(!reply.wins).append(&reply.chain);
            winning.extend((!reply.wins).then_some(choice));
        }
        Ok((winning, argument))
    }
}
