//! A game as it was written, with no option dropped: misère play depends on every one.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::Atom;
use crate::Player;
use crate::error::Limited;

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Form {
    Atom(Atom),
    /// Left's options and Right's.
    Braces(Arc<[Vec<Form>; 2]>),
}

impl Form {
    pub fn negative(&self) -> Form {
        match self {
            Form::Atom(atom) => Form::Atom(atom.negative()),
            Form::Braces(sides) => {
                Form::Braces([1, 0].map(|side| sides[side].iter().map(Form::negative).collect()).into())
            }
        }
    }

    pub fn options(&self, player: Player) -> Limited<Vec<Form>> {
        match self {
            Form::Atom(atom) => Ok(atom.options(player)?.into_iter().map(Form::Atom).collect()),
            Form::Braces(sides) => Ok(sides[player as usize].clone()),
        }
    }

    pub fn longest_play(&self) -> Option<u64> {
        match self {
            Form::Atom(atom) => atom.longest_play(),
            Form::Braces(sides) => sides
                .iter()
                .flatten()
                .try_fold(0, |most: u64, option| Some(most.max(option.longest_play()?.checked_add(1)?))),
        }
    }
}

/// Plain braces, as the checker reads them.
impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Form::Atom(atom) => atom.fmt(f),
            Form::Braces(sides) => {
                write!(f, "{{{}|{}}}", sides[0].iter().format(","), sides[1].iter().format(","))
            }
        }
    }
}
