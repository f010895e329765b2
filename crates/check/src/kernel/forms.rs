//! Games written out, held once each. Nothing here simplifies a form.

use foldhash::HashMap;

use super::{Player, atom::Atom};
use crate::Checked;
use crate::memory::{OVERHEAD, of_list, of_map};

/// How deeply braces may nest; it bounds every recursion over forms.
pub const DEEPEST: u32 = 1000;

pub type FormId = u32;

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Form {
    Atom(Atom),
    /// Left's options and Right's.
    Braces([Vec<FormId>; 2]),
}

struct Entry {
    form: Form,
    negative: FormId,
    depth: u32,
    longest_play: Option<u64>,
}

#[derive(Default)]
pub struct Forms {
    entries: Vec<Entry>,
    ids: HashMap<Form, FormId>,
}

impl Forms {
    /// Adds a form and its negative.
    pub fn add(&mut self, form: Form) -> Checked<FormId> {
        if let Some(&id) = self.ids.get(&form) {
            return Ok(id);
        }
        let (negative, depth, longest_play) = match &form {
            Form::Atom(atom) => (Form::Atom(atom.negative()), 0, atom.longest_play()),
            Form::Braces([left, right]) => {
                let options = || left.iter().chain(right).map(|&id| &self.entries[id as usize]);
                let negate = |side: &Vec<FormId>| side.iter().map(|&id| self.negative(id)).collect();
                let longest = options()
                    .try_fold(0, |most, option| Some(option.longest_play?.checked_add(1)?.max(most)));
                let depth = options().map(|option| option.depth + 1).max().unwrap_or(0);
                (Form::Braces([negate(right), negate(left)]), depth, longest)
            }
        };
        ensure!(depth <= DEEPEST, "braces nest deeper than {DEEPEST}");
        let id = FormId::try_from(self.entries.len() + 1).map_err(|_| "too many forms")? - 1;
        let other = id + FormId::from(negative != form);
        for (form, id, negative) in [(form, id, other), (negative, other, id)] {
            if self.ids.insert(form.clone(), id).is_none() {
                self.entries.push(Entry { form, negative, depth, longest_play });
            }
        }
        Ok(id)
    }

    pub fn bytes(&self) -> usize {
        of_list(&self.entries) + of_map(&self.ids) + self.entries.len() * 4 * 2 * OVERHEAD
    }

    pub fn get(&self, id: FormId) -> &Form {
        &self.entries[id as usize].form
    }

    pub fn atom(&self, id: FormId) -> Option<&Atom> {
        if let Form::Atom(atom) = self.get(id) { Some(atom) } else { None }
    }

    pub fn negative(&self, id: FormId) -> FormId {
        self.entries[id as usize].negative
    }

    pub fn longest_play(&self, id: FormId) -> Option<u64> {
        self.entries[id as usize].longest_play
    }

    /// One of Left's options. The others are not kept, since a nimber has very many.
    pub fn option(&mut self, id: FormId, index: usize) -> Checked<Option<FormId>> {
        match self.get(id) {
            Form::Braces([left, _]) => Ok(left.get(index).copied()),
            Form::Atom(atom) => {
                let option = atom.options(Player::Left)?.into_iter().nth(index);
                option.map(|atom| self.add(Form::Atom(atom))).transpose()
            }
        }
    }

    pub fn options(&mut self, id: FormId, player: Player) -> Checked<Vec<FormId>> {
        match self.get(id) {
            Form::Braces(sides) => Ok(sides[player as usize].clone()),
            Form::Atom(atom) => {
                atom.options(player)?.into_iter().map(|atom| self.add(Form::Atom(atom))).collect()
            }
        }
    }
}
