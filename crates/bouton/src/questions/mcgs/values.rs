//! The games of MCGS that are written as numbers: heaps, rationals, switches and multiples of up.

use std::ops::ControlFlow;

use bouton_core::base::{BadInput, Player, Source, quoted};
use bouton_core::game::{Game, Term};
use bouton_core::value::{Atom, Dyadic, Form};
use bouton_games::heaps::octal::KAYLES;
use bouton_games::kit::natural;
use itertools::Itertools;
use num_bigint::BigUint;

use super::impartial::variant;
use super::summand::Summand;
use super::written::items;

/// A move is named by the nimber that it leaves.
pub fn nimber(source: Source, text: &str) -> Result<Summand, BadInput> {
    let names = |_, option: &Term| option.heap().map(|size| format!("*{size}")).into_iter().collect();
    Ok(Summand::new(Term::Heap(natural(source, text)?), names))
}

/// A move is named by the pins that it takes, and the shorter and the longer row that it leaves.
pub fn kayles(source: Source, text: &str) -> Result<Summand, BadInput> {
    let pins = natural(source, text)?;
    let term = (KAYLES.read)(source, KAYLES.name, text)?.remove(0);
    Ok(Summand::new(term, move |_, option| {
        let Term::Game { state, .. } = option else { unreachable!("a game's options are its states") };
        let standing: BigUint = state.numbers().iter().sum();
        let longer = state.numbers().iter().max().cloned().unwrap_or_default();
        vec![format!("{}-{}-{longer}", &pins - &standing, &standing - &longer)]
    }))
}

/// A kind of written game. As a `Game` it is what the impartial variant is made from.
#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    Integer,
    Rational,
    Switch,
    UpStar,
}

/// An atom's numerator, the exponent of its denominator, its ups and its star.
type Parts = [i64; 4];

fn parts(atom: &Atom) -> Parts {
    let (numerator, exponent) = atom.number.parts();
    let numerator = numerator.try_into().expect("no option's numerator is larger than the one that was read");
    [numerator, exponent.into(), atom.ups, atom.star.bit(0).into()]
}

fn atom([numerator, exponent, ups, star]: Parts) -> Option<Atom> {
    let number = Dyadic::new(numerator.into(), exponent.try_into().ok()?).ok()?;
    Some(Atom { number, ups, star: u8::try_from(star).ok()?.into() })
}

impl Value {
    pub fn read(self, source: Source, text: &str, is_impartial: bool) -> Result<Summand, BadInput> {
        let refusal = || {
            let example = match self {
                Value::Integer => "`-3`",
                Value::Rational => "`-3` or `5/8`",
                Value::Switch => "`(2, -1/2)`",
                Value::UpStar => "`(-2 *)`",
            };
            source.mistake(text, format!("{} is no game of this section, as {example} is", quoted(text)))
        };
        let atoms = self.atoms(text).ok_or_else(refusal)?;
        if is_impartial {
            return Ok(variant(self, atoms.iter().map(parts).collect(), true));
        }
        let form = match &atoms.into_iter().map(Form::Atom).collect_vec()[..] {
            [left, right] => {
                Form::braces([vec![left.clone()], vec![right.clone()]]).map_err(|_| refusal())?
            }
            only => only[0].clone(),
        };
        Ok(Summand::new(Term::Form(form), move |player, option| {
            let option = if let Term::Form(Form::Atom(atom)) = option { atom } else { &Atom::ZERO };
            vec![self.move_name(&Vec::new(), &(player, parts(option)))]
        }))
    }

    /// One atom, or the two options of a switch.
    fn atoms(self, text: &str) -> Option<Vec<Atom>> {
        let tight = text.split('/').map(str::trim).join("/");
        let number = |item: &str| {
            let (above, below) = item.split_once('/').unwrap_or((item, "1"));
            let below = below.parse::<u64>().ok().filter(|below| below.is_power_of_two())?;
            atom([above.parse().ok()?, below.ilog2().into(), 0, 0])
        };
        let ups = |count: &str, star| atom([0, 0, count.parse::<i32>().ok()?.into(), star]);
        Some(match (self, &items(&tight).collect_vec()[..]) {
            (Value::Integer | Value::Rational, [only]) => vec![number(only)?],
            (Value::Switch, [left, right]) => vec![number(left)?, number(right)?],
            (Value::UpStar, ["*"]) => vec![ups("0", 1)?],
            (Value::UpStar, [count]) => vec![ups(count, 0)?],
            (Value::UpStar, [count, "*"] | ["*", count]) => vec![ups(count, 1)?],
            _ => return None,
        })
    }
}

impl Game for Value {
    /// One atom, or the two options of a switch.
    type State = Vec<Parts>;
    /// Whose option it is, and the option.
    type Move = (Player, Parts);

    fn name(&self) -> &str {
        match self {
            Value::Integer => "integer",
            Value::Rational => "rational",
            Value::Switch => "switch",
            Value::UpStar => "up-star",
        }
    }

    fn moves(
        &self,
        at: &Vec<Parts>,
        player: Player,
        mut visit: impl FnMut(Self::Move, Vec<Parts>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let options = match at[..] {
            [only] => {
                let options = atom(only).and_then(|atom| atom.options(player).ok());
                options.expect("a state is an atom with few options").iter().map(parts).collect()
            }
            _ => vec![at[player as usize]],
        };
        options.into_iter().try_for_each(|option| visit((player, option), vec![option]))
    }

    fn move_name(&self, _: &Vec<Parts>, &(player, [_, _, ups, star]): &Self::Move) -> String {
        match self {
            Value::Integer => "INT".into(),
            Value::Rational => ["DEC", "INC"][player as usize].into(),
            Value::Switch => ["SWITCH_L", "SWITCH_R"][player as usize].into(),
            Value::UpStar => format!("{ups}{}", if star == 1 { "*" } else { "" }),
        }
    }
}
