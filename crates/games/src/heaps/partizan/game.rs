//! The rule, and its heaps as one term. Each player has the moves of the impartial game with her set.

use std::fmt;
use std::ops::ControlFlow;

use bouton_core::base::{BadInput, Budget, Limited, Player, Source, abridged, quoted};
use bouton_core::diagram::{Diagram, Gesture};
use bouton_core::game::{
    About, Checkable, Decision, Editor, Explanation, Game, Invariant, Rules, Summand, Term,
};
use bouton_core::proof::Lemma;
use bouton_core::state::{Numbers, State};
use itertools::Itertools;
use num_bigint::BigUint;

use super::outcomes::OutcomeTable;
use crate::heaps::octal::{self, HeapRule};
use crate::kit::{Terms, natural};

/// Up to this size a heap is searched or valued, and no period is looked for.
pub(super) const LARGEST_SEARCHED: u32 = 500;

/// Up to this size a heap is always given its value.
const LARGEST_VALUED: u32 = 24;

#[derive(Clone, Debug)]
pub struct PartizanRule {
    label: String,
    /// What Left may take and what Right may, rising.
    pub sets: [Vec<usize>; 2],
    sides: [Rules; 2],
}

/// Reads the two sets and the heaps.
pub fn read(source: Source, text: &str) -> Terms {
    let (rule, heaps) = PartizanRule::read(source, text)?;
    if heaps.is_empty() {
        let help = format!("try `{rule} 20`, or `sequence` for all heaps at once");
        return Err(source.mistake(heaps, "the heaps are missing").help(help));
    }
    let state = heaps.split_whitespace().map(|heap| natural(source, heap)).try_collect()?;
    Ok(vec![Term::new(rule, state)])
}

impl PartizanRule {
    /// Reads `1,3|2,3`, and returns what follows it.
    pub fn read<'a>(source: Source, text: &'a str) -> Result<(PartizanRule, &'a str), BadInput> {
        let help = "write Left's set and then Right's, as in `subtraction 1,3|2,3`";
        let Some((before, after)) = text.split_once('|') else {
            return Err(source.mistake(text, "expected two sets").help(help));
        };
        let (left, extra) = HeapRule::read(source, "subtraction", before.trim())?;
        if !extra.is_empty() {
            return Err(source.mistake(extra, format!("{} follows Left's set", quoted(extra))).help(help));
        }
        let (right, rest) = HeapRule::read(source, "subtraction", after.trim_start())?;
        let sets = [&left, &right].map(|rule| rule.takes.iter().map(|take| take.0).collect_vec());
        let label = format!("subtraction {}|{}", sets[0].iter().format(","), sets[1].iter().format(","));
        let rules = |rule| octal::term(rule, Numbers::default()).rules().cloned().expect("it is a game");
        Ok((PartizanRule { label, sets, sides: [left, right].map(rules) }, rest))
    }

    /// The term with no heaps, which stands for the rule.
    pub fn term(&self) -> Term {
        Term::new(self.clone(), Numbers::default())
    }

    /// The most that a move takes.
    pub fn most(&self) -> usize {
        self.sets.iter().flatten().copied().max().unwrap_or(0)
    }
}

impl fmt::Display for PartizanRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.label)
    }
}

impl Game for PartizanRule {
    type State = Numbers;
    /// The heaps that it leaves.
    type Move = Numbers;

    fn name(&self) -> &str {
        "subtraction"
    }

    fn moves(
        &self,
        at: &Numbers,
        by: Player,
        mut visit: impl FnMut(Numbers, Numbers) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut flow = ControlFlow::Continue(());
        self.sides[by as usize].options(&at.clone().into(), by, &mut |option| {
            flow = visit(option.numbers().clone(), option.numbers().clone());
            flow
        });
        flow
    }

    fn move_name(&self, at: &Numbers, to: &Numbers) -> String {
        self.played(at, to).map(|played| played.name).unwrap_or_default()
    }

    fn mobility(&self, at: &Numbers, by: Player) -> u64 {
        self.sides[by as usize].mobility(&at.clone().into(), by)
    }

    fn read_move(&self, at: &Numbers, by: Player, name: &str) -> Option<(Numbers, Numbers)> {
        let played = self.sides[by as usize].read_move(&at.clone().into(), by, name)?;
        Some((played.to.numbers().clone(), played.to.numbers().clone()))
    }

    fn diagram(&self, at: &Numbers) -> Diagram<'_> {
        Diagram::Heaps(at.to_vec())
    }

    fn gesture(&self, at: &Numbers, to: &Numbers) -> Option<Gesture> {
        self.played(at, to)?.gesture
    }

    fn about(&self) -> About {
        let [left, right] = self.sets.each_ref().map(|set| abridged(&set.iter().join(", "), 40).to_string());
        About::new(
            "A partizan subtraction game",
            format!("Take counters from one heap: Left takes {left}, and Right takes {right}."),
        )
    }
}

impl PartizanRule {
    /// The name and the gesture of a move, which do not depend on whose it is.
    fn played(&self, at: &Numbers, to: &Numbers) -> Option<bouton_core::game::Played> {
        self.sides[0].move_to(&at.clone().into(), Player::Left, &to.clone().into())
    }
}

impl Checkable for PartizanRule {
    fn label(&self) -> &str {
        &self.label
    }

    fn spell(&self, at: &Numbers) -> String {
        self.sides[0].spell(&State::from(at.clone()))
    }

    fn summands(&self, at: &Numbers, visit: impl FnMut(Summand<Numbers>)) {
        self.visit_live(at.iter().map(|heap| Numbers::from_iter([heap.clone()])), visit);
    }

    /// A heap has few followers, but their values may grow fast.
    fn entropy(&self, at: &Numbers) -> u32 {
        if at.iter().all(|heap| *heap <= LARGEST_VALUED.into()) { 5 } else { 20 }
    }

    fn longest_play(&self, at: &Numbers) -> Option<u64> {
        self.sides[0].longest_play(&at.clone().into())
    }

    fn move_to(&self, _: &Numbers, _: Player, to: &Numbers) -> Option<Numbers> {
        Some(to.clone())
    }

    fn invariant(&self) -> Option<&dyn Invariant> {
        Some(self)
    }

    fn editor(&self) -> Option<&dyn Editor> {
        self.sides[0].editor()
    }
}

/// One large heap is decided by the period of the outcomes.
impl Invariant for PartizanRule {
    fn decide(&self, at: &Numbers, mover: Player, budget: &Budget) -> Limited<Option<Decision>> {
        let [heap] = &at[..] else { return Ok(None) };
        if *heap <= BigUint::from(self.most()) + LARGEST_SEARCHED {
            return Ok(None);
        }
        let table = OutcomeTable::find(&self.sets, heap.try_into().unwrap_or(usize::MAX), budget)?;
        let Some(start) = table.start else { return Ok(None) };
        let mut options = self.sets[mover as usize].iter().map(|&taken| heap - taken);
        let option = options.find(|option| !table.wins(mover.opponent(), option));
        Ok(Some(Decision {
            wins: option.is_some(),
            option: option.map(|option| Numbers::from_iter([option])),
            lemma: Lemma::Window,
            witness: [start].into_iter().chain(table.entries.iter().map(|&entry| entry.into())).collect(),
        }))
    }

    fn explain(&self, _: &Numbers, winner: Player, decision: &Decision, _: bool) -> Explanation<'_> {
        let start = decision.witness[0];
        let length = decision.witness.len() - 1 - start;
        let line = format!(
            "The outcomes have period {length} from heap {start}. {} always leaves a heap that the starter loses.",
            winner.name()
        );
        Explanation { kind: None, lines: vec![line], data: Vec::new() }
    }
}
