//! Which steps and lemmas a proof may use. `table.rs` says it all, and this file looks it up for one head.

pub mod keywords;
pub mod lemmas;
mod table;

use crate::error::Checked;
use crate::meaning::player::Ending;
use crate::meaning::rules::{End, Ruleset};
use crate::meaning::sums::Term;
use keywords::{Keyword, Keywords};
use lemmas::Lemma;
use table::{Reach, TABLE};

/// A set of lemmas, a bit each.
type Lemmas = u64;

pub struct Scope {
    ending: Ending,
    keywords: Keywords,
    /// The lemmas that the head names, those that hold under its ending, and those that it may use.
    named: Lemmas,
    holding: Lemmas,
    allowed: Lemmas,
    /// The lemmas that it may use on a term of each ruleset, and on a form.
    on_ruleset: Vec<Lemmas>,
    on_forms: Lemmas,
}

fn bit(lemma: Lemma) -> Lemmas {
    1 << lemma as u32
}

fn set(lemmas: &[Lemma]) -> Lemmas {
    lemmas.iter().fold(0, |set, &lemma| set | bit(lemma))
}

impl Scope {
    pub fn new(rulesets: &[Ruleset], ending: Ending, named: &[Lemma]) -> Scope {
        let mut scope = Scope {
            ending,
            keywords: Keywords::default(),
            named: set(named),
            holding: 0,
            allowed: 0,
            on_ruleset: vec![0; rulesets.len()],
            on_forms: 0,
        };
        let play_ends = rulesets.iter().all(|ruleset| ruleset.rules().promises().end != End::Unknown);
        for row in TABLE.iter().filter(|row| row.endings.contains(&ending)) {
            if rulesets.iter().all(|ruleset| row.games.has(ruleset.game)) {
                for &keyword in row.steps {
                    scope.keywords.add(keyword);
                }
            }
            scope.holding |= set(row.lemmas);
            if row.needs_end && !play_ends {
                continue;
            }
            let lemmas = set(row.lemmas) & scope.named;
            scope.allowed |= lemmas;
            if matches!(row.games, Reach::All) {
                scope.on_forms |= lemmas;
            }
            for (allowed, ruleset) in scope.on_ruleset.iter_mut().zip(rulesets) {
                if row.games.has(ruleset.game) {
                    *allowed |= lemmas;
                }
            }
        }
        scope
    }

    /// Rejects a step that has a keyword which this head does not allow.
    #[inline]
    pub fn allow_keywords(&self, used: Keywords) -> Checked {
        match used.first_outside(self.keywords) {
            Some(keyword) => self.refuse_keyword(keyword),
            None => Ok(()),
        }
    }

    #[cold]
    fn refuse_keyword(&self, keyword: Keyword) -> Checked {
        let text = keyword.text();
        match TABLE.iter().find(|row| row.steps.contains(&keyword)).map(|row| &row.games) {
            Some(Reach::Only(_, otherwise)) => reject!("`{text}` is about other games: {otherwise}"),
            _ => reject!("`{text}` cannot be used {}", self.setting()),
        }
    }

    fn setting(&self) -> &str {
        match self.ending {
            Ending::Normal => "under normal play",
            Ending::Misere => "under misère play",
            Ending::Goal => "in this game with a goal",
        }
    }

    /// Rejects a lemma that may not be used on every term of this proof.
    #[inline]
    pub fn allow(&self, lemma: Lemma) -> Checked {
        if self.on_forms & bit(lemma) != 0 { Ok(()) } else { self.refuse(lemma) }
    }

    /// Rejects a lemma that may not be used on this term.
    #[inline]
    pub fn allow_on(&self, lemma: Lemma, term: &Term) -> Checked {
        match term.rules() {
            Some(rules) => self.allow_under(lemma, rules),
            None => self.allow(lemma),
        }
    }

    /// Rejects a lemma that may not be used on this sum, even if that is empty.
    pub fn allow_on_each(&self, lemma: Lemma, sum: &[Term]) -> Checked {
        if self.allowed & bit(lemma) == 0 {
            return self.refuse(lemma);
        }
        sum.iter().try_for_each(|term| self.allow_on(lemma, term))
    }

    /// Rejects a lemma that may not be used under the ruleset with this place in the head.
    #[inline]
    pub fn allow_under(&self, lemma: Lemma, rules: usize) -> Checked {
        if self.has_under(lemma, rules) { Ok(()) } else { self.refuse(lemma) }
    }

    #[inline]
    pub fn has_under(&self, lemma: Lemma, rules: usize) -> bool {
        self.on_ruleset[rules] & bit(lemma) != 0
    }

    #[cold]
    fn refuse(&self, lemma: Lemma) -> Checked {
        let name = lemma.name();
        let holds = self.holding & bit(lemma) != 0;
        ensure!(
            holds,
            "the lemma `{name}` fails under this convention: it cannot be used {}",
            self.setting()
        );
        ensure!(self.named & bit(lemma) != 0, "the head does not name the lemma `{name}`");
        ensure!(self.allowed & bit(lemma) != 0, "the lemma `{name}` needs weights that show that play ends");
        match TABLE.iter().find(|row| row.lemmas.contains(&lemma)).map(|row| &row.games) {
            Some(Reach::Only(_, otherwise)) => {
                reject!("the lemma `{name}` is about other games: {otherwise}")
            }
            _ => reject!("the lemma `{name}` is about other games"),
        }
    }
}
