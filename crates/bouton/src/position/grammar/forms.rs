//! Reading the games that have short names: numbers, ups and nimbers, and the powers of up.

use super::Parser;
use bouton_core::base::{BadInput, Limit, Limited, quoted};
use bouton_core::value::{Atom, DEEPEST, Dyadic, Form};
use bouton_games::kit::{inputs, natural};

/// Whether a word is so many downs, rather than a name.
pub fn is_downs(word: &str) -> bool {
    let rest = word.trim_start_matches('v');
    rest.len() < word.len() && rest.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> Parser<'a> {
    fn digits(&mut self) -> Option<&'a str> {
        Some(self.take_while(|c| c.is_ascii_digit())).filter(|digits| !digits.is_empty())
    }

    fn too_large(&self, digits: &str) -> BadInput {
        self.source.mistake(digits, "past the limit: a number is below 2^64, and a denominator at most 2^60")
    }

    /// A number, if one is next. A minus sign belongs to the number alone: `-1^` is -1 + ↑.
    pub(super) fn number(&mut self) -> Result<Option<Dyadic>, BadInput> {
        let start = self.rest;
        let sign = if self.glued("-") { -1 } else { 1 };
        let Some(above) = self.digits() else {
            self.rest = start;
            return Ok(None);
        };
        if self.glued(".") && self.digits().is_some() {
            return Err(self.since(start, "a number is written as a fraction").help("try `1/2` or `3/4`"));
        }
        self.rest = &start[above.len() + usize::from(sign < 0)..];
        let below = if self.eat("/") {
            self.skip_spaces();
            self.digits().ok_or_else(|| self.here("expected a denominator"))?
        } else {
            "1"
        };
        let numerator: i128 = above.parse().map_err(|_| self.too_large(above))?;
        let denominator: i128 = below.parse().map_err(|_| self.too_large(below))?;
        if denominator == 0 {
            return Err(self.source.mistake(below, "a denominator cannot be 0"));
        }
        let twos = denominator.trailing_zeros();
        if numerator % (denominator >> twos) != 0 {
            let mistake = self.since(start, "the denominator must be a power of two");
            return Err(mistake.help("no other fraction is the value of a short game"));
        }
        let common = twos.min(numerator.trailing_zeros());
        let number = Dyadic::new(sign * ((numerator / (denominator >> twos)) >> common), twos - common);
        number.map(Some).map_err(|_| self.too_large(&start[..start.len() - self.rest.len()]))
    }

    /// Says how an atom was read, if it is the first to look like a power or a product of whole numbers.
    pub(super) fn note_lookalike(&mut self, start: &str) {
        let text = &start[..start.len() - self.rest.len()];
        let is_whole = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        for sign in ['^', '*'] {
            let Some((number, count)) = text.split_once(sign) else { continue };
            if !is_whole(number.trim_start_matches('-')) || !is_whole(count) || self.noted.contains(&sign) {
                continue;
            }
            self.noted.push(sign);
            let [text, sum, copies] =
                [text, &format!("{number} + {sign}{count}"), &format!("{number} * {count}")].map(quoted);
            inputs::add_reading(match sign {
                '^' => format!("Read {text} as {sum}, a number plus ups, and not as a power."),
                _ => format!("Read {text} as {sum}, a number plus a nimber; the product is {copies}."),
            });
        }
    }

    /// The ups and the nimber that follow a number, if any do.
    pub(super) fn atom(&mut self, number: Dyadic) -> Result<Form, BadInput> {
        let start = self.rest;
        let mut atom = Atom::from(number);
        if atom == Atom::ZERO && start.starts_with("*[") && self.glued("*") {
            return self.brackets(&mut Vec::new());
        }
        let mut power = None;
        let up = self.rest.starts_with(['^', '↑']);
        let arrows = self.take_while(|c| if up { "^↑" } else { "v↓" }.contains(c)).chars().count() as i64;
        atom.ups = arrows;
        if arrows == 1 {
            if let Some(digits) = self.digits() {
                let too_many = |_| self.source.mistake(digits, "past the limit of 2^63 ups");
                atom.ups = digits.parse().map_err(too_many)?;
            } else if let Some((_, close)) =
                [("[", "]"), ("<", ">")].iter().find(|(open, _)| self.glued(open))
            {
                let count = self.digits().and_then(|digits| digits.parse().ok());
                let count = count.filter(|count| (1..=DEEPEST).contains(count) && self.glued(close));
                let expected =
                    || self.since(start, format!("expected a power from 1 to {DEEPEST}, and `{close}`"));
                power = Some((count.ok_or_else(expected)?, *close == "]"));
            }
        }
        atom.ups *= if up { 1 } else { -1 };
        if self.glued("*") || self.glued("∗") {
            atom.star = self.digits().map_or(Ok(1u8.into()), |digits| natural(self.source, digits))?;
        }
        match power {
            None => Ok(Form::Atom(atom)),
            Some(_) if atom.star.bits() > 1 => Err(self.since(start, "only `*` may follow a power of up")),
            Some((count, sum)) => {
                let number = if up { number } else { -number };
                let star = atom.star.bits() == 1;
                let form = uptimal(number, count, sum, star)
                    .map_err(|limit: Limit| self.since(start, limit.to_string()))?;
                Ok(if up { form } else { form.negative() })
            }
        }
    }
}

/// The canonical form of a number, plus a star or not, plus the power `^<count>` or the sum of powers `^[count]`.
fn uptimal(number: Dyadic, count: u32, sum: bool, star: bool) -> Limited<Form> {
    let atom = |ups, star: bool| Form::Atom(Atom { number, ups, star: star.into() });
    if count == 1 {
        return Ok(atom(1, star));
    }
    let plain = atom(0, false);
    let starred = atom(0, true);
    if sum {
        let less = uptimal(number, count - 1, true, star)?;
        return Form::braces(if star {
            [vec![plain.clone(), less], vec![plain]]
        } else {
            [vec![less], vec![starred]]
        });
    }
    let downs = uptimal(-number, count - 1, true, !star)?.negative();
    Form::braces([if star { vec![plain, starred] } else { vec![plain] }, vec![downs]])
}
