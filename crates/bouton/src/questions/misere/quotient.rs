//! The question "who wins every sum of these games under misère play?", from a rule or a position to a checked quotient.

use std::sync::Arc;
use std::time::Duration;

use bouton_core::base::{BadInput, Budget, Error, Limit, Limited, Outcome, Settings};
use bouton_core::game::{Head, Written};
use bouton_core::state::Numbers;
use bouton_games::heaps::misere::{
    self, Element, Finder, Followers, Guess, HeapQuotient, Presentation, by_quotient, listed_quotient_step,
};
use bouton_games::heaps::octal::{self, HeapRule, Period};
use itertools::Itertools;

use super::proving::{allow, prove};
use crate::position::Position;
use crate::proof::Proof;

/// The most terms that the position of a proof may have.
const MOST_TERMS: usize = 10_000;

/// Asks for the misère quotient of the heaps under a rule, or of all that play reaches from a position.
///
/// ```
/// use bouton::{FindQuotient, Outcome, Settings};
///
/// let quotient = FindQuotient::of_rule("kayles".parse()?).run(&Settings::new())?;
/// assert_eq!((quotient.order(), quotient.p_portion().len()), (40, 9));
/// assert_eq!(quotient.period().unwrap().length(), 12);
/// assert_eq!(quotient.outcome(&[1000, 13, 4]), Some(Outcome::Next));
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FindQuotient {
    subject: Subject,
    most_order: usize,
}

#[derive(Clone, Debug)]
enum Subject {
    Heaps(HeapRule, u64),
    Position(Position),
}

/// The answer to [`FindQuotient`]. Its elements are numbered from 0, which is the identity.
///
/// If a limit was reached, this is the quotient of the components that came before.
#[derive(Clone, Debug)]
pub struct Quotient {
    pub(super) name: String,
    /// The names of the components, unless they are the heaps from 0.
    pub(super) components: Option<Vec<String>>,
    pub(super) images: Vec<Element>,
    pub(super) period: Option<Period>,
    pub(super) presentation: Arc<Presentation>,
    pub(super) losing: Vec<bool>,
    /// For each generator, its first component and its product with each element.
    pub(super) generators: Vec<(usize, Vec<Element>)>,
    /// The generators of each element.
    words: Vec<Vec<usize>>,
    pub(super) limit: Option<Limit>,
    pub(super) position: Option<Position>,
    pub(super) proof: Option<Proof>,
    time: Duration,
}

/// The limit at which a search stopped, if what it had found is still worth proving.
fn stopped(result: Limited<()>) -> Limited<Option<Limit>> {
    match result {
        Ok(()) => Ok(None),
        Err(limit @ (Limit::Order | Limit::Time | Limit::Memory)) => Ok(Some(limit)),
        Err(limit) => Err(limit),
    }
}

/// The search leaves a quarter of the time for checking what it has found.
fn for_search(settings: &Settings, budget: &Budget) -> Budget {
    let share =
        |timeout: Duration| settings.clone().timeout(timeout.saturating_sub(budget.elapsed()) / 4 * 3);
    settings.timeout.map_or(settings.clone(), share).memory(budget.spare_memory()).budget(Arc::default())
}

impl FindQuotient {
    /// The largest heap that is worked out in the hope of a period, unless another is asked for.
    pub const USUAL_LAST_HEAP: u64 = 10_000;

    /// The largest order of a monoid that the search tries, unless another is asked for.
    pub const USUAL_ORDER: usize = misere::USUAL_ORDER;

    /// The most that can be asked for.
    pub const MOST_ORDER: usize = misere::MOST_ORDER;

    /// The question about all heaps.
    pub fn of_rule(rule: HeapRule) -> Self {
        FindQuotient::of_heaps(rule, FindQuotient::USUAL_LAST_HEAP)
    }

    /// The question about the heaps up to `to`. If they prove a period, the answer covers all heaps.
    pub fn of_heaps(rule: HeapRule, to: u64) -> Self {
        FindQuotient { subject: Subject::Heaps(rule, to), most_order: FindQuotient::USUAL_ORDER }
    }

    /// The question about the summands that play can reach from an impartial position.
    pub fn of_position(position: Position) -> Self {
        FindQuotient { subject: Subject::Position(position), most_order: FindQuotient::USUAL_ORDER }
    }

    /// The question about all heaps, if the position is heaps under one rule, and otherwise about the position.
    pub fn of_game(position: Position) -> Self {
        let shared = position.terms.iter().map(|term| Some(octal::heaps_of(term)?.0)).all_equal_value();
        match shared.ok().flatten().cloned() {
            Some(rule) => FindQuotient::of_rule(rule),
            None => FindQuotient::of_position(position),
        }
    }

    /// The question about a rule, such as `kayles`, `0.07` or `nim`, or else about the position that `position` reads.
    pub fn read(
        text: &str,
        to: Option<u64>,
        position: impl FnOnce(&str) -> Result<Position, Error>,
    ) -> Result<Self, Error> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("nim") {
            let infinite = BadInput::new("the quotient of all Nim heaps is infinite").help("try `--to 8`");
            return Ok(FindQuotient::of_position(format!("nim {}", to.ok_or(infinite)?).parse()?));
        }
        let mistake = match text.parse() {
            Ok(rule) => return Ok(FindQuotient::of_heaps(rule, to.unwrap_or(FindQuotient::USUAL_LAST_HEAP))),
            Err(mistake) => mistake,
        };
        let is_code = text.contains('.') && text.starts_with(|c: char| c == '.' || c.is_ascii_digit());
        let position = if is_code { return Err(mistake) } else { position(text)? };
        if to.is_some() {
            let mistake = BadInput::new("a largest heap goes with a rule, and this is a position");
            return Err(mistake.help("try `kayles --to 20`, or leave it out").into());
        }
        Ok(FindQuotient::of_position(position))
    }

    /// The largest order of a monoid that the search may try. That can be ten times the order of the quotient.
    pub fn max_order(self, most_order: usize) -> Self {
        FindQuotient { most_order, ..self }
    }

    /// Finds the quotient and, unless the settings say otherwise, has the proof checked. At a limit on the order, the
    /// time or the memory it gives the part that was proved, if there is one; see [`Quotient::limit`].
    pub fn run(&self, settings: &Settings) -> Result<Quotient, Error> {
        settings.run(|budget| {
            let quotient = match &self.subject {
                Subject::Heaps(rule, to) => self.for_heaps(rule, *to, settings, budget),
                Subject::Position(position) => self.for_position(position, settings, budget),
            };
            Ok(Quotient { time: budget.elapsed(), ..quotient? })
        })
    }

    fn for_heaps(
        &self,
        rule: &HeapRule,
        to: u64,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<Quotient, Error> {
        let mut found = HeapQuotient::new(rule, self.most_order, &for_search(settings, budget))?;
        let limit = stopped(found.grow(usize::try_from(to).unwrap_or(usize::MAX)))?;
        let mut quotient = Quotient::new(rule.to_string(), found.quotient(), limit)?;
        quotient.period = found.period;
        let claims = match found.period {
            Some(Period { start, length, .. }) => {
                vec![quotient.claim("all heaps"), format!("quotient has period {length} from {start}")]
            }
            None => vec![quotient.claim(&format!("heaps to {}", quotient.images.len() - 1))],
        };
        let term = octal::term(rule.clone(), Numbers::default());
        let head = Head { position: rule.to_string(), ..Head::new(&[term], true) };
        let argue = move |search: &mut _| found.step(0, search).map(by_quotient);
        quotient.proof = prove(&head, claims, argue, settings, budget)?;
        Ok(quotient)
    }

    fn for_position(
        &self,
        position: &Position,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<Quotient, Error> {
        allow(position, "misère quotient")?;
        let mut followers = Followers::new(budget);
        followers.add(&position.terms)?;
        let mut finder = Finder::new(self.most_order, &for_search(settings, budget))?;
        let limit = stopped(followers.terms.iter().try_for_each(|_| finder.add(&followers)))?;
        let mut quotient = Quotient::new(format!("{position:#}"), &finder.quotient, limit)?;
        let terms = &followers.terms[..quotient.images.len()];
        let name = |term| format!("{:#}", Written(std::slice::from_ref(term)));
        quotient.components = Some(terms.iter().map(name).collect());
        quotient.position = Some(position.clone());
        let head = match limit.map(|limit| (limit, followers.tops(terms.len()))) {
            Some((limit, tops)) if tops.len() > MOST_TERMS => return Err(limit.into()),
            Some((_, tops)) => Head::new(&tops, true),
            None => position.head(true),
        };
        let argue =
            move |search: &mut _| listed_quotient_step(terms, &finder.quotient, search).map(by_quotient);
        quotient.proof = prove(&head, vec![quotient.claim("the position")], argue, settings, budget)?;
        Ok(quotient)
    }
}

impl Quotient {
    fn new(name: String, found: &Guess, limit: Option<Limit>) -> Limited<Quotient> {
        if let Some(limit) = limit.filter(|_| found.images.is_empty()) {
            return Err(limit);
        }
        let monoid = &found.monoid;
        Ok(Quotient {
            name,
            components: None,
            images: found.images.clone(),
            period: None,
            presentation: Arc::new(Presentation::of(monoid)),
            losing: monoid.losing.clone(),
            generators: monoid.generators.iter().map(|it| (it.component as usize, it.map.clone())).collect(),
            words: (0..monoid.order() as Element).map(|element| monoid.word(element)).collect(),
            limit,
            position: None,
            proof: None,
            time: Duration::ZERO,
        })
    }

    fn claim(&self, extent: &str) -> String {
        format!("quotient of {extent} has order {} and P-portion {}", self.order(), self.p_portion().len())
    }

    /// The rule or the position that was asked about.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many classes the sums fall into.
    pub fn order(&self) -> usize {
        self.losing.len()
    }

    /// The elements whose sums the starter loses.
    pub fn p_portion(&self) -> Vec<usize> {
        (0..self.order()).filter(|&element| self.losing[element]).collect()
    }

    /// The word for each element, such as `1` or `ab^2`.
    pub fn elements(&self) -> &[String] {
        &self.presentation.elements
    }

    /// The name of each generator, and the first component whose image it is.
    pub fn generators(&self) -> impl Iterator<Item = (&str, usize)> {
        let components = self.generators.iter().map(|&(component, _)| component);
        self.presentation.generators.iter().map(String::as_str).zip(components)
    }

    /// The two sides of each relation. With the generators they present the quotient as a commutative monoid.
    pub fn relations(&self) -> impl Iterator<Item = (&str, &str)> {
        let relations = self.presentation.relations.iter();
        relations.map(|(word, element)| (word.as_str(), self.elements()[usize::from(*element)].as_str()))
    }

    /// The product of two elements.
    ///
    /// # Panics
    ///
    /// If one is not less than the order.
    pub fn product(&self, one: usize, other: usize) -> usize {
        assert!(other < self.order(), "there is no such element");
        self.words[one].iter().fold(other, |product, &generator| self.generators[generator].1[product].into())
    }

    /// For the quotient of a position, the summands that it covers. Components are numbered by their places here.
    pub fn components(&self) -> Option<&[String]> {
        self.components.as_deref()
    }

    /// For the quotient of a rule, the largest heap that was worked out. A period gives all others.
    pub fn to(&self) -> Option<u64> {
        self.components.is_none().then(|| self.images.len() as u64 - 1)
    }

    /// The least period of the heaps' images, if one is proved. The quotient is then that of all heaps.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The image of a heap, or of the component with this number, if the quotient covers it.
    pub fn image(&self, component: u64) -> Option<usize> {
        let component = match self.period {
            Some(period) if component > period.start() => {
                period.start() + (component - period.start()) % period.length()
            }
            _ => component,
        };
        Some((*self.images.get(usize::try_from(component).ok()?)?).into())
    }

    /// Who wins a sum of heaps or components under misère play, if the quotient covers them.
    pub fn outcome(&self, sum: &[u64]) -> Option<Outcome> {
        let image =
            sum.iter().try_fold(0, |product, &next| Some(self.product(self.image(next)?, product)))?;
        Some(if self.losing[image] { Outcome::Previous } else { Outcome::Next })
    }

    /// The limit that ended the search early. The quotient of all that was asked about is then unknown.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// What was worked out in reading the position, and enters the proof unchecked.
    pub fn unchecked_operations(&self) -> &[&str] {
        self.position.as_ref().map_or(&[], Position::unchecked_operations)
    }

    /// How long finding the quotient, writing the proof and checking it took together.
    pub fn time(&self) -> Duration {
        self.time
    }
}
