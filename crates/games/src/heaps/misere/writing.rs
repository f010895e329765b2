//! A canonical form as text: `0`, `*`, `*3` or `*[1,2,[2,3]]`. Equal games have the same text.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use bouton_core::base::{Limit, Limited, hashed};
use foldhash::HashMap;

use super::forms::{Form, Forms};

/// In a longer form, a bracket that comes again is written `#N`, where it was the Nth to be closed.
const LONGEST_IN_FULL: u64 = 1000;

/// About the most characters that a form may have.
const LONGEST_TEXT: u64 = 30_000_000;

struct Layout {
    /// Nim heaps first, and then from the shortest.
    options: Vec<Form>,
    /// In full.
    length: u64,
}

struct Writer<'a> {
    forms: &'a Forms,
    layouts: HashMap<Form, Layout>,
    /// The numbers of the closed brackets, if they are to be cited.
    closed: Option<HashMap<Form, usize>>,
    text: String,
}

impl Forms {
    pub fn written(&mut self, form: Form) -> Limited<String> {
        match self.node(form).heap {
            Some(0) => return Ok("0".into()),
            Some(1) => return Ok("*".into()),
            _ => {}
        }
        let followers = self.followers(form)?;
        let mut writer = Writer { forms: self, layouts: HashMap::default(), closed: None, text: "*".into() };
        for follower in followers {
            self.meter.budget().in_time()?;
            writer.lay_out(follower);
        }
        writer.closed = (writer.layouts[&form].length > LONGEST_IN_FULL).then(HashMap::default);
        writer.write(form);
        Ok(writer.text)
    }

    /// The form and all that it reaches, rising.
    fn followers(&mut self, form: Form) -> Limited<Vec<Form>> {
        let mut open = BTreeSet::from([form]);
        let mut followers = Vec::new();
        let mut length = 0;
        while let Some(follower) = open.pop_last() {
            let options = self.node(follower).options.clone();
            // An option takes a comma and a number.
            let bytes = options.len() * (3 + followers.len().max(1).ilog10() as usize);
            length += bytes as u64;
            if length > LONGEST_TEXT {
                return Err(Limit::Length);
            }
            self.meter.charge(hashed::<(Form, Layout)>() + size_of_val(&*options) + 4 * bytes)?;
            open.extend(options.iter());
            followers.push(follower);
        }
        followers.reverse();
        Ok(followers)
    }
}

impl Writer<'_> {
    fn lay_out(&mut self, form: Form) {
        let node = self.forms.node(form);
        let mut options = node.options.to_vec();
        options.sort_by(|&one, &other| self.compare(one, other));
        let lengths = options.iter().map(|option| self.layouts[option].length.saturating_add(1));
        let length = match node.heap {
            Some(size) => size.to_string().len() as u64,
            None => lengths.fold(1, u64::saturating_add),
        };
        self.layouts.insert(form, Layout { options, length });
    }

    fn compare(&self, one: Form, other: Form) -> Ordering {
        let rank = |form| (self.forms.node(form).heap.unwrap_or(u32::MAX), self.layouts[&form].length);
        rank(one).cmp(&rank(other)).then_with(|| {
            let [ones, others] = [one, other].map(|form| &self.layouts[&form].options);
            match ones.iter().zip(others).find(|(one, other)| one != other) {
                Some((&one, &other)) => self.compare(one, other),
                None => ones.len().cmp(&others.len()),
            }
        })
    }

    fn write(&mut self, form: Form) {
        if let Some(size) = self.forms.node(form).heap {
            return self.text.push_str(&size.to_string());
        }
        if let Some(number) = self.closed.as_ref().and_then(|closed| closed.get(&form)) {
            return self.text.push_str(&format!("#{number}"));
        }
        for (place, option) in self.layouts[&form].options.clone().into_iter().enumerate() {
            self.text.push(if place == 0 { '[' } else { ',' });
            self.write(option);
        }
        self.text.push(']');
        if let Some(closed) = &mut self.closed {
            closed.insert(form, closed.len() + 1);
        }
    }
}
