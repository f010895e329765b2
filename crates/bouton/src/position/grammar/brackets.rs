//! Reading an impartial game by its options, as a misère value is written: `*[1,2,[2,3]]`.

use bouton_core::base::BadInput;
use bouton_core::value::{Atom, Form};
use bouton_games::kit::natural;

use super::Parser;

impl Parser<'_> {
    /// The game whose options follow, from its opening bracket. `closed` holds the brackets that `#N` can name.
    pub(super) fn brackets(&mut self, closed: &mut Vec<Form>) -> Result<Form, BadInput> {
        let start = self.skip_spaces();
        self.close("[")?;
        let options = self.nested("", |parser| {
            let mut options = Vec::new();
            while !parser.eat("]") {
                if !options.is_empty() && !parser.eat(",") {
                    return Err(parser.here("expected `,` or `]`"));
                }
                options.push(parser.option(closed)?);
            }
            Ok(options)
        })?;
        let form =
            Form::braces([options.clone(), options]).map_err(|limit| self.since(start, limit.to_string()))?;
        closed.push(form.clone());
        Ok(form)
    }

    fn option(&mut self, closed: &mut Vec<Form>) -> Result<Form, BadInput> {
        let start = self.skip_spaces();
        if start.starts_with('[') {
            return self.brackets(closed);
        }
        let is_cited = self.glued("#");
        let digits = self.take_while(|c| c.is_ascii_digit());
        if digits.is_empty() {
            return Err(self.here("expected the size of a Nim heap, or `[`").help("try `*[1,2,[2,3]]`"));
        }
        if !is_cited {
            return Ok(Form::Atom(Atom::nimber(natural(self.source, digits)?)));
        }
        let cited = digits.parse::<usize>().ok().and_then(|number| closed.get(number.checked_sub(1)?));
        cited.cloned().ok_or_else(|| self.since(start, "so many brackets have not been closed"))
    }
}
