//! **Components**: impartial games, in order, each of whose options is a sum of earlier ones. So play ends in them.
//!
//! A listed term is one if each player's moves leave the same sums of earlier components. By induction it is then the
//! very same game as its negative, which therefore has its number too. A summand in which nobody can move is the very
//! same game as 0, and is left out.

use foldhash::HashMap;

use crate::budget::{Budget, Meter, OVERHEAD, of_list};
use crate::error::Checked;
use crate::meaning::player::Player;
use crate::meaning::sums::{Games, Term};
use crate::rules::states::heaps::Heaps;

/// The numbers of some components, rising.
pub type Sum = Vec<usize>;

pub trait Components {
    /// Visits what each move in a component leaves.
    fn options(&self, component: usize, visit: impl FnMut(&[usize]));
}

/// Each heap is the component with its size for a number.
impl Components for Heaps {
    fn options(&self, heap: usize, mut visit: impl FnMut(&[usize])) {
        for &(taken, digit) in self.takes.iter().take_while(|take| take.0 <= heap) {
            let rest = heap - taken;
            if rest == 0 && digit & 1 != 0 {
                visit(&[]);
            }
            if rest > 0 && digit & 2 != 0 {
                visit(&[rest]);
            }
            if digit & 4 != 0 {
                for part in 1..=rest.saturating_sub(self.unequal.into()) / 2 {
                    visit(&[part, rest - part]);
                }
            }
        }
    }
}

pub struct Listed {
    /// Under the normal form of each term, and under its negative.
    numbers: HashMap<Term, usize>,
    options: Vec<Vec<Sum>>,
    meter: Meter,
}

impl Components for Listed {
    fn options(&self, component: usize, mut visit: impl FnMut(&[usize])) {
        for option in &self.options[component] {
            visit(option);
        }
    }
}

impl Listed {
    pub fn new(games: &mut Games, terms: &[Term], budget: &Budget) -> Checked<Listed> {
        let mut listed = Listed { numbers: HashMap::default(), options: Vec::new(), meter: budget.meter() };
        for (number, term) in terms.iter().enumerate() {
            let added = listed.add(games, term);
            added.map_err(|fault| fault.reworded(|why| format!("in component {}, {why}", number + 1)))?;
        }
        Ok(listed)
    }

    fn add(&mut self, games: &mut Games, term: &Term) -> Checked {
        let [summand] = summands(games, &[*term])?[..] else {
            reject!("there must be just one summand with a move");
        };
        let options = self.options_for(games, &summand, Player::Left)?;
        ensure!(options == self.options_for(games, &summand, Player::Right)?, "the players' options differ");
        self.meter.charge(6 * size_of::<(Term, usize)>() + OVERHEAD)?;
        for term in [summand, games.negative(&summand)] {
            self.numbers.entry(term).or_insert(self.options.len());
        }
        self.options.push(options);
        Ok(())
    }

    fn options_for(&mut self, games: &mut Games, term: &Term, player: Player) -> Checked<Vec<Sum>> {
        let mut options = Vec::new();
        for option in games.options(term, player)? {
            let sum = self.sum(games, &[option])?;
            self.meter.charge(size_of::<Sum>() + of_list(&sum))?;
            options.push(sum);
        }
        options.sort_unstable();
        options.dedup();
        Ok(options)
    }

    pub fn count(&self) -> usize {
        self.options.len()
    }

    /// The components whose sum is the very same game as that of the terms.
    pub fn sum(&self, games: &mut Games, terms: &[Term]) -> Checked<Sum> {
        let mut sum = Sum::new();
        for summand in games.normal(terms)? {
            match self.numbers.get(&summand) {
                Some(&number) => sum.push(number),
                None => ensure!(!has_move(games, &summand)?, "a summand has not been listed as a component"),
            }
        }
        sum.sort_unstable();
        Ok(sum)
    }

    /// The components that play from a sum can reach.
    pub fn followers(&self, sum: &[usize], meter: &mut Meter) -> Checked<Vec<usize>> {
        let mut is_reached = vec![false; self.count()];
        for &component in sum {
            is_reached[component] = true;
        }
        let mut followers = Vec::new();
        for component in (0..self.count()).rev() {
            meter.work(of_list(&self.options[component]))?;
            if is_reached[component] {
                followers.push(component);
                for &next in self.options[component].iter().flatten() {
                    is_reached[next] = true;
                }
            }
        }
        Ok(followers)
    }
}

fn has_move(games: &mut Games, term: &Term) -> Checked<bool> {
    let mut own = *term;
    let mut negative = games.negative(term);
    Ok(games.play(&mut own, 0)? || games.play(&mut negative, 0)?)
}

/// The summands in which somebody has a move.
fn summands(games: &mut Games, terms: &[Term]) -> Checked<Vec<Term>> {
    let mut live = Vec::new();
    for summand in games.normal(terms)? {
        if has_move(games, &summand)? {
            live.push(summand);
        }
    }
    Ok(live)
}
