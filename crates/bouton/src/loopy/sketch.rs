//! Putting a loopy form together from others.

use bouton_core::base::Player::{Left, Right};
use bouton_core::base::{Limit, Limited, Player};
use bouton_core::game::Term;
use bouton_core::state::small;
use bouton_core::value::{Atom, Form};
use bouton_games::graphs::loopy_graph::{LoopyGraph, Target};
use foldhash::HashMap;

use super::graph::Graph;

const MOST_POSITIONS: usize = 100_000;

/// Positions whose options may be set in any order. Past its limit it fails with [`Limit::Length`].
#[derive(Default)]
pub struct Sketch {
    positions: Vec<[Vec<Target>; 2]>,
    forms: HashMap<Form, Target>,
}

impl Sketch {
    pub const MOST_POSITIONS: usize = MOST_POSITIONS;

    pub fn add(&mut self, sides: [Vec<Target>; 2]) -> Limited<usize> {
        if self.positions.len() == MOST_POSITIONS {
            return Err(Limit::Length);
        }
        self.positions.push(sides);
        Ok(self.positions.len() - 1)
    }

    pub fn braces(&mut self, sides: [Vec<Target>; 2]) -> Limited<Target> {
        self.add(sides).map(Target::Listed)
    }

    pub fn set(&mut self, position: usize, sides: [Vec<Target>; 2]) {
        self.positions[position] = sides;
    }

    pub fn options(&self, game: &Target, player: Player) -> Limited<Vec<Target>> {
        Ok(match game {
            Target::Listed(position) => self.positions[*position][player as usize].clone(),
            Target::Atom(atom) => atom.options(player)?.into_iter().map(Target::Atom).collect(),
        })
    }

    /// The term as it is, if it is written out: a heap, a form or a loopy graph.
    pub fn written(&mut self, term: &Term) -> Limited<Option<Target>> {
        match term {
            Term::Heap(size) => Ok(Some(Target::Atom(Atom::nimber(size.clone())))),
            Term::Form(form) => self.form(form).map(Some),
            _ => match term.downcast::<LoopyGraph>() {
                Some((list, is_negated, state)) => self.list(list, small(&state[0]), is_negated).map(Some),
                None => Ok(None),
            },
        }
    }

    fn form(&mut self, form: &Form) -> Limited<Target> {
        let sides = match (form, self.forms.get(form)) {
            (Form::Atom(atom), _) => return Ok(Target::Atom(atom.clone())),
            (_, Some(known)) => return Ok(known.clone()),
            (Form::Braces(sides), _) => sides,
        };
        let [left, right] =
            sides.each_ref().map(|side| side.iter().map(|option| self.form(option)).collect::<Limited<_>>());
        let game = self.braces([left?, right?])?;
        self.forms.insert(form.clone(), game.clone());
        Ok(game)
    }

    /// A position of a list, or its negative.
    pub fn list(&mut self, list: &LoopyGraph, start: usize, is_negated: bool) -> Limited<Target> {
        let first = self.positions.len();
        let target = |position: usize| match list.atom(position) {
            Some(atom) => Target::Atom(if is_negated { atom.negative() } else { atom.clone() }),
            None => Target::Listed(first + position),
        };
        let listed =
            list.positions().iter().enumerate().take_while(|(position, _)| list.atom(*position).is_none());
        for (_, sides) in listed {
            let side = |player: Player| sides[player.swapped_if(is_negated) as usize].iter();
            self.add(
                Player::BOTH.map(|player| side(player).map(|&option| target(option as usize)).collect()),
            )?;
        }
        Ok(target(start))
    }

    /// A game in which each position has some more options. With those of G, that is the ordinal sum on the base G.
    pub fn graph(&mut self, graph: &Graph, more: &[Vec<Target>; 2]) -> Limited<Target> {
        let first = self.positions.len();
        for own in &graph.0 {
            let mut sides = more.clone();
            for (side, own) in sides.iter_mut().zip(own) {
                side.extend(own.iter().map(|&option| Target::Listed(first + option as usize)));
            }
            self.add(sides)?;
        }
        Ok(Target::Listed(first))
    }

    /// A game with the onside of S and the offside of T, where S is at least T.
    ///
    /// Left has T's options, and also S's, but from those Right can move back here. He gains nothing by that where
    /// endless play is hers, and takes the move back where it is his. Right's options are the same the other way round.
    pub fn with_sides(&mut self, onside: &Target, offside: &Target) -> Limited<Target> {
        let game = self.add(Default::default())?;
        let mut sides = [self.options(offside, Left)?, self.options(onside, Right)?];
        for (player, best) in [(Left, onside), (Right, offside)] {
            for option in self.options(best, player)? {
                let mut returning = [self.options(&option, Left)?, self.options(&option, Right)?];
                returning[player.opponent() as usize].push(Target::Listed(game));
                sides[player as usize].push(self.braces(returning)?);
            }
        }
        self.set(game, sides);
        Ok(Target::Listed(game))
    }

    /// The list of all that play reaches from a game. Its positions are named `a`, `b` and so on, as they are met.
    pub fn finish(&self, game: &Target) -> Limited<LoopyGraph> {
        let start = match game {
            Target::Listed(position) => *position,
            Target::Atom(atom) => return LoopyGraph::of_atom(atom.clone()),
        };
        let mut numbers = vec![None; self.positions.len()];
        numbers[start] = Some(0);
        let mut met = vec![start];
        let mut listed = Vec::new();
        while let Some(&position) = met.get(listed.len()) {
            let mut sides = self.positions[position].clone();
            for option in sides.iter_mut().flatten() {
                if let Target::Listed(position) = option {
                    *position = *numbers[*position].get_or_insert_with(|| {
                        met.push(*position);
                        met.len() - 1
                    });
                }
            }
            let name = match u8::try_from(listed.len()) {
                Ok(number @ ..26) => char::from(b'a' + number).into(),
                _ => format!("p{}", listed.len() + 1),
            };
            listed.push((name, sides));
        }
        LoopyGraph::new(listed)
    }

    pub fn term(&self, game: &Target) -> Limited<Term> {
        Ok(match game {
            Target::Atom(atom) => Term::Form(Form::Atom(atom.clone())),
            Target::Listed(_) => self.finish(game)?.into_term(0),
        })
    }
}
