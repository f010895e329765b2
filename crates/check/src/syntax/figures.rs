//! The grammar of a figure.

use super::position;
use crate::error::Checked;
use crate::lemmas::values::figures::Figure;
use crate::meaning::forms::FormId;
use crate::meaning::player::Player::{Left, Right};
use crate::meaning::states::natural;
use crate::meaning::sums::{Games, Term};
use crate::text::excerpt;

/// Reads what follows `figure`.
pub fn read(games: &mut Games, text: &str) -> Checked<Figure> {
    let words: Vec<&str> = text.splitn(6, ' ').collect();
    let mut form = |word| form(games, word);
    Ok(match words[..] {
        ["canonical"] => Figure::Canonical,
        ["outcome", "L"] => Figure::Outcome { at_least_zero: true, at_most_zero: false },
        ["outcome", "R"] => Figure::Outcome { at_least_zero: false, at_most_zero: true },
        ["outcome", "P"] => Figure::Outcome { at_least_zero: true, at_most_zero: true },
        ["outcome", "N"] => Figure::Outcome { at_least_zero: false, at_most_zero: false },
        ["left-stop", stop] => Figure::Stop(Left, number(stop)?),
        ["right-stop", stop] => Figure::Stop(Right, number(stop)?),
        ["mean", mean] => Figure::Mean(number(mean)?),
        ["temperature", temperature] => Figure::Temperature(number(temperature)?),
        ["left-wall", corners] => Figure::Wall(Left, wall(corners)?),
        ["right-wall", corners] => Figure::Wall(Right, wall(corners)?),
        ["birthday", day] => Figure::Birthday(natural(day)?),
        ["atomic-weight", "none"] => Figure::NoAtomicWeight,
        ["atomic-weight", weight] => Figure::AtomicWeight(form(weight)?),
        ["cool", tax, "gives", result] => Figure::Cool { tax: number(tax)?, result: form(result)? },
        ["freeze", "gives", result] => Figure::Freeze { result: form(result)? },
        ["heat", bonus, "gives", result] => Figure::Heat { bonus: form(bonus)?, result: form(result)? },
        ["overheat", unit, bonus, "gives", result] => {
            Figure::Overheat { unit: form(unit)?, bonus: form(bonus)?, result: form(result)? }
        }
        ["norton-product", unit, "gives", result] => {
            Figure::NortonProduct { unit: form(unit)?, result: form(result)? }
        }
        ["ordinal-sum-on", base, "gives", result] => {
            Figure::OrdinalSum { base: form(base)?, result: form(result)? }
        }
        _ => reject!("there is no such figure"),
    })
}

pub fn form(games: &mut Games, word: &str) -> Checked<FormId> {
    let [Term::Form(form)] = position::read(games, word)?[..] else {
        reject!("{} is no written game", excerpt(word));
    };
    Ok(form)
}

fn number(word: &str) -> Checked<i128> {
    let atom = position::atom(word)?;
    ensure!(atom.is_number(), "{} is no number", excerpt(word));
    Ok(atom.number.0)
}

fn wall(word: &str) -> Checked<Vec<(i128, i128)>> {
    let mut corners = Vec::new();
    for corner in word.split(',') {
        let (tax, score) = corner.split_once(':').ok_or("a corner is written `TAX:SCORE`")?;
        corners.push((number(tax)?, number(score)?));
    }
    Ok(corners)
}
