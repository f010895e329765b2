//! Writing values: in CGSuite's short notation, in TeX, and in plain braces.

use std::cmp::Ordering;
use std::rc::Rc;

use foldhash::HashMap;

use super::{Algebra, Atom, DEEPEST, Dyadic, Form, LONGEST_TEXT, Options, Value};
use crate::base::Player::{Left, Right};
use crate::base::{Limit, Limited};

/// With more bars than this in a row, braces are easier to read.
const MOST_BARS: usize = 4;

/// Written out, a number plus `*n` takes 3^n characters, so above this it stays short.
const LARGEST_SPELT_STAR: u32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Text,
    Tex,
}

/// How the short notation writes a value.
enum Shape {
    Atom(Atom),
    /// `^[n]` (a sum of powers) or `^<n>` (a power), with the number, the direction and the star of `atom`.
    Uptimal {
        atom: Atom,
        count: u32,
        sum: bool,
    },
    Tiny {
        number: Dyadic,
        miny: bool,
        of: Value,
    },
    /// Its own negative: only Left's options are written.
    Switch,
    /// The bars between the sides.
    Braces(usize),
}

struct Entry {
    /// The options, in an order that depends only on the games.
    sides: [Vec<Value>; 2],
    shape: Shape,
    form: Form,
}

pub struct Writer<'a> {
    pub algebra: &'a mut Algebra,
    entries: HashMap<Value, Rc<Entry>>,
}

impl<'a> Writer<'a> {
    pub fn new(algebra: &'a mut Algebra) -> Self {
        Writer { algebra, entries: HashMap::default() }
    }

    /// The canonical form, which is what a proof claims.
    pub fn form(&mut self, value: Value) -> Limited<Form> {
        Ok(self.entry(value)?.form.clone())
    }

    pub fn short(&mut self, value: Value, style: Style) -> Limited<String> {
        let mut text = String::new();
        self.write(&mut text, value, style).map(|()| text)
    }

    /// Braces with one bar each, where only numbers and nimbers are abbreviated, and atoms too large to spell.
    pub fn explicit(&mut self, value: Value) -> Limited<String> {
        let form = self.form(value)?;
        let mut text = String::new();
        Ok(if spell(&mut text, &form, DEEPEST).is_ok() { text } else { form.to_string() })
    }

    pub fn sorted(&mut self, values: Options) -> Limited<Vec<Value>> {
        values.iter().try_for_each(|&value| self.entry(value).map(drop))?;
        let mut values = values.into_vec();
        values.sort_by(|&g, &h| self.order(g, h));
        Ok(values)
    }

    /// Numbers come first, then other atoms, then the powers of up, and then the rest in the order of their options.
    fn order(&self, g: Value, h: Value) -> Ordering {
        let key = |atom: &Atom| (!atom.is_number(), atom.ups != 0, atom.number, atom.ups);
        match [g, h].map(|value| self.algebra.as_atom(value)) {
            _ if g == h => Ordering::Equal,
            [Some(g), Some(h)] => (key(g), &g.star).cmp(&(key(h), &h.star)),
            [None, None] => {
                let is_plain = |value| !matches!(self.entries[value].shape, Shape::Uptimal { .. });
                if is_plain(&g) != is_plain(&h) {
                    return is_plain(&g).cmp(&is_plain(&h));
                }
                let side = |(ours, theirs): (&Vec<Value>, &Vec<Value>)| {
                    let first = ours.iter().zip(theirs).find(|(g, h)| g != h);
                    first.map_or(ours.len().cmp(&theirs.len()), |(&g, &h)| self.order(g, h))
                };
                let sides = self.entries[&g].sides.iter().zip(&self.entries[&h].sides);
                sides.map(side).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
            }
            [g, h] => h.is_some().cmp(&g.is_some()),
        }
    }

    fn entry(&mut self, value: Value) -> Limited<Rc<Entry>> {
        if let Some(entry) = self.entries.get(&value) {
            return Ok(entry.clone());
        }
        self.algebra.meter.tick()?;
        let entry = if let Some(atom) = self.algebra.as_atom(value) {
            Entry {
                sides: Default::default(),
                shape: Shape::Atom(atom.clone()),
                form: Form::Atom(atom.clone()),
            }
        } else {
            let left = self.algebra.options(value, Left)?;
            let right = self.algebra.options(value, Right)?;
            let sides = [self.sorted(left)?, self.sorted(right)?];
            let forms =
                |side: &Vec<Value>| side.iter().map(|option| self.entries[option].form.clone()).collect();
            let form = Form::braces(sides.each_ref().map(forms))?;
            Entry { shape: self.shape(value, &sides)?, sides, form }
        };
        Ok(self.entries.entry(value).or_insert(Rc::new(entry)).clone())
    }

    fn shape(&mut self, value: Value, sides: &[Vec<Value>; 2]) -> Limited<Shape> {
        if value.negative() == value {
            return Ok(Shape::Switch);
        }
        for ahead in [0, 1] {
            if let Some(shape) = self.uptimal(&sides[ahead], &sides[1 - ahead], 1 - 2 * ahead as i64) {
                return Ok(shape);
            }
            // A tiny is {x || x | x - G}, where G exceeds some positive number.
            if let ([x], [threat]) = (&sides[ahead][..], &sides[1 - ahead][..])
                && let Some(number) = self.algebra.as_number(*x)
                && let threat = &self.entries[threat].sides
                && let ([back], &[far]) = (&threat[ahead][..], &threat[1 - ahead][..])
                && back == x
                && [Left, Right].iter().all(|&player| self.algebra.stop(far, player) != number)
            {
                let of =
                    if ahead == 0 { self.algebra.subtract(*x, far) } else { self.algebra.subtract(far, *x) };
                return Ok(Shape::Tiny { number, miny: ahead == 1, of: of? });
            }
        }
        Ok(Shape::Braces(1 + sides.iter().map(|side| self.open_bars(side)).max().unwrap_or(0)))
    }

    /// How many bars a side has, if it is one option that is written without its braces; else 0.
    fn open_bars(&self, side: &[Value]) -> usize {
        match side.first().map(|option| &self.entries[option].shape) {
            Some(&Shape::Braces(bars @ ..MOST_BARS)) if side.len() == 1 => bars,
            _ => 0,
        }
    }

    /// Recognises the powers of up and their sums, or with `ups` -1 those of down, where `ours` are the options
    /// of the player who is ahead.
    fn uptimal(&self, ours: &[Value], theirs: &[Value], ups: i64) -> Option<Shape> {
        // Each option as an atom with at most one up and one star, and how many powers that up stands for.
        let read = |value: &Value| match &self.entries[value].shape {
            Shape::Atom(atom) if atom.ups.abs() <= 1 && atom.star.bits() <= 1 => Some((atom, 1)),
            Shape::Uptimal { atom, count, sum: true } => Some((atom, *count)),
            _ => None,
        };
        if ours.len() > 2 || theirs.len() > 1 {
            return None;
        }
        let options: Vec<(&Atom, u32)> = ours.iter().chain(theirs).map(read).collect::<Option<_>>()?;
        let number = options[0].0.number;
        let count = options.iter().map(|option| option.1).max()? + 1;
        let pattern = options
            .iter()
            .map(|(atom, _)| (atom.number == number).then(|| (atom.ups * ups, atom.star.bits())));
        let (sum, star) = match pattern.collect::<Option<Vec<_>>>()?[..] {
            [(1, 0), (0, 1)] => (true, 0u8),
            [(0, 0), (1, 1), (0, 0)] => (true, 1),
            [(0, 0), (-1, 1)] => (false, 0),
            [(0, 0), (0, 1), (-1, 0)] => (false, 1),
            _ => return None,
        };
        Some(Shape::Uptimal { atom: Atom { number, ups, star: star.into() }, count, sum })
    }

    fn write(&mut self, out: &mut String, value: Value, style: Style) -> Limited<()> {
        let entry = self.entry(value)?;
        match &entry.shape {
            Shape::Atom(atom) if atom.is_number() => *out += &style.number(atom.number),
            Shape::Atom(atom) => *out += &style.atom(atom, ""),
            Shape::Uptimal { atom, count, sum } => {
                let mark = match (style, sum) {
                    (Style::Text, true) => format!("[{count}]"),
                    (Style::Text, false) => format!("<{count}>"),
                    (Style::Tex, true) => format!("^{{[{count}]}}"),
                    (Style::Tex, false) => format!("^{{{count}}}"),
                };
                *out += &style.atom(atom, &mark);
            }
            &Shape::Tiny { number, miny, of } => {
                out.extend((number != Dyadic::ZERO).then(|| style.number(number)));
                *out += if miny {
                    style.pick("Miny(", "{\\boldsymbol{-}}_{")
                } else {
                    style.pick("Tiny(", "{\\boldsymbol{+}}_{")
                };
                self.write(out, of, style)?;
                *out += style.pick(")", "}");
            }
            Shape::Switch => {
                let options = &entry.sides[0];
                let (open, close) = match &self.entries[&options[0]].shape {
                    _ if options.len() > 1 => style.braces(),
                    Shape::Atom(atom) if atom.is_number() => ("", ""),
                    Shape::Braces(_) => ("", ""),
                    _ => ("(", ")"),
                };
                out.extend([style.pick("+-", "{\\pm}"), open]);
                self.list(out, options, style)?;
                *out += close;
            }
            Shape::Braces(_) => {
                *out += style.braces().0;
                self.sides(out, value, style)?;
                *out += style.braces().1;
            }
        }
        Ok(())
    }

    fn list(&mut self, out: &mut String, values: &[Value], style: Style) -> Limited<()> {
        values.iter().enumerate().try_for_each(|(index, &value)| {
            out.extend((index > 0).then_some(','));
            self.write(out, value, style)
        })
    }

    fn sides(&mut self, out: &mut String, value: Value, style: Style) -> Limited<()> {
        let entry = self.entry(value)?;
        for (index, side) in entry.sides.iter().enumerate() {
            if let (1, &Shape::Braces(bars)) = (index, &entry.shape) {
                out.extend([style.pick("", "\\mathrel{"), &"|".repeat(bars), style.pick("", "}")]);
            }
            if self.open_bars(side) > 0 {
                self.sides(out, side[0], style)
            } else {
                self.list(out, side, style)
            }?;
        }
        Ok(())
    }
}

impl Style {
    fn pick(self, text: &'static str, tex: &'static str) -> &'static str {
        if self == Style::Text { text } else { tex }
    }

    fn braces(self) -> (&'static str, &'static str) {
        (self.pick("{", "\\{"), self.pick("}", "\\}"))
    }

    pub fn number(self, number: Dyadic) -> String {
        match (self, number.parts()) {
            (Style::Tex, (above, exponent @ 1..)) => {
                format!(
                    "{}\\frac{{{}}}{{{}}}",
                    if above < 0 { "-" } else { "" },
                    above.abs(),
                    1u64 << exponent
                )
            }
            _ => number.to_string(),
        }
    }

    /// An atom that is no number, with `mark` after its ups.
    fn atom(self, atom: &Atom, mark: &str) -> String {
        let number = if atom.number == Dyadic::ZERO { String::new() } else { self.number(atom.number) };
        let (single, double) = match atom.ups > 0 {
            true => (self.pick("^", "{\\uparrow}"), self.pick("^^", "{\\Uparrow}")),
            false => (self.pick("v", "{\\downarrow}"), self.pick("vv", "{\\Downarrow}")),
        };
        let ups = match atom.ups.unsigned_abs() {
            0 => String::new(),
            1 => single.into(),
            2 => double.into(),
            count => format!("{single}{count}"),
        };
        let star = match atom.star.bits() {
            0 => String::new(),
            1 => self.pick("*", "{\\ast}").into(),
            _ => format!("{}{}", self.pick("*", "{\\ast}"), atom.star),
        };
        [&number, &ups, mark, &star].concat()
    }
}

/// Writes a form with its atoms spelt out, within `depth` levels of braces.
fn spell(out: &mut String, form: &Form, depth: u32) -> Limited<()> {
    if let Form::Atom(atom) = form
        && (atom.is_number()
            || atom.as_nimber().is_some()
            || atom.number != Dyadic::ZERO && atom.star > LARGEST_SPELT_STAR.into())
    {
        *out += &atom.to_string();
        return Ok(());
    }
    if depth == 0 || out.len() as u64 > LONGEST_TEXT {
        return Err(Limit::Length);
    }
    for (player, open) in [(Left, '{'), (Right, '|')] {
        out.push(open);
        for (index, option) in form.options(player)?.iter().enumerate() {
            out.extend((index > 0).then_some(','));
            spell(out, option, depth - 1)?;
        }
    }
    out.push('}');
    Ok(())
}
