//! The states and edges of an automaton.

use foldhash::HashMap;

use super::header::{Header, number, one_state};
use super::labels::Labels;
use super::lexer::{Lexer, Token};
use crate::budget::Meter;
use crate::calculi::graph::Lists;
use crate::calculi::synthesis::automaton::{Automaton, Edge};
use crate::calculi::synthesis::diagrams::{Diagram, Diagrams, FALSE};
use crate::error::Checked;

const BYTES_A_SET: usize = 96;

struct Reader<'a, 'd> {
    header: &'d Header<'a>,
    labels: Labels<'a, 'd>,
    automaton: Automaton,
    /// The states by their numbers in the file, and whether each has been listed.
    states: HashMap<u32, u32>,
    is_listed: Vec<bool>,
    /// Each acceptance set whose complement has a colour, with that colour.
    complements: Vec<(u32, u32)>,
    colours: Lists,
    colour_numbers: HashMap<Vec<u32>, u32>,
    meter: &'d mut Meter,
}

/// Reads up to `--END--`. It gives the automaton, and the sets of colours that its edges have.
pub fn read<'a>(
    lexer: &mut Lexer<'a>,
    header: &Header<'a>,
    variables: &[u32],
    diagrams: &mut Diagrams,
    meter: &mut Meter,
) -> Checked<(Automaton, Lists)> {
    let complements = header.acceptance.colours.iter().filter(|&(&(_, is_complement), _)| is_complement);
    let mut reader = Reader {
        header,
        labels: Labels::new(header, variables, diagrams, meter)?,
        automaton: Automaton::default(),
        states: HashMap::default(),
        is_listed: Vec::new(),
        complements: complements.map(|(&(set, _), &colour)| (set, colour)).collect(),
        colours: Lists::new(),
        colour_numbers: HashMap::from_iter([(Vec::new(), 0)]),
        meter,
    };
    reader.colours.push([])?;
    if let Some(start) = header.start {
        reader.state(start)?;
    } else {
        // With no start it accepts no word, like a start with no edges.
        reader.automaton.add_state(0, reader.labels.diagrams)?;
        reader.is_listed.push(true);
    }
    while lexer.token == Token::Header(b"State") {
        lexer.advance();
        reader.read_state(lexer)?;
    }
    if lexer.token != Token::End {
        return lexer.expected("an edge, `State:` or `--END--`");
    }
    if let Some(state) = reader.is_listed.iter().position(|&is_listed| !is_listed) {
        reject!("state {} is used, and is not listed", reader.automaton.states[state].name);
    }
    Ok((reader.automaton, reader.colours))
}

impl<'a> Reader<'a, '_> {
    /// The state with this number in the file.
    fn state(&mut self, name: u32) -> Checked<u32> {
        if let Some(&state) = self.states.get(&name) {
            return Ok(state);
        }
        ensure!(self.header.states.is_none_or(|count| name < count), "state {name} is past those declared");
        let state = self.automaton.add_state(name.into(), self.labels.diagrams)?;
        self.states.insert(name, state);
        self.is_listed.push(false);
        Ok(state)
    }

    /// Adds the acceptance sets in braces, if any are next.
    fn read_sets(&mut self, lexer: &mut Lexer, sets: &mut Vec<u32>) -> Checked {
        if lexer.eat(b'{') {
            while !lexer.eat(b'}') {
                self.meter.work(0)?;
                sets.push(self.header.acceptance.set(lexer)?);
            }
            sets.sort_unstable();
            sets.dedup();
        }
        Ok(())
    }

    /// The number of the colours of an edge that is in these sets, which are in order.
    fn colours_of(&mut self, sets: &[u32]) -> Checked<u32> {
        self.meter.work(size_of_val(sets) + size_of_val(&self.complements[..]))?;
        let within = sets.iter().filter_map(|&set| self.header.acceptance.colours.get(&(set, false)));
        let outside = self.complements.iter().filter(|(set, _)| sets.binary_search(set).is_err());
        let mut colours: Vec<u32> = within.chain(outside.map(|(_, colour)| colour)).copied().collect();
        colours.sort_unstable();
        if let Some(&number) = self.colour_numbers.get(&colours) {
            return Ok(number);
        }
        self.meter.charge(BYTES_A_SET + 3 * size_of_val(&colours[..]))?;
        let number = self.colours.len();
        self.colours.push(colours.iter().copied())?;
        self.colour_numbers.insert(colours, number);
        Ok(number)
    }

    /// A label or a colour of a state goes to each of its edges.
    fn read_state(&mut self, lexer: &mut Lexer<'a>) -> Checked {
        let state_label = self.labels.read(lexer, self.meter)?;
        let name = number(lexer)?;
        let state = self.state(name)?;
        ensure!(
            !std::mem::replace(&mut self.is_listed[state as usize], true),
            "state {name} is listed twice"
        );
        if matches!(lexer.token, Token::Text(_)) {
            lexer.advance();
        }
        let mut state_sets = Vec::new();
        self.read_sets(lexer, &mut state_sets)?;

        let mut edges: Vec<(Edge, Diagram)> = Vec::new();
        let mut sets = Vec::new();
        let mut unlabelled = 0;
        while matches!(lexer.token, Token::Number(_) | Token::Mark(b'[')) {
            let own_label = self.labels.read(lexer, self.meter)?;
            ensure!(own_label.and(state_label).is_none(), "state {name} has a label, and so has its edge");
            let label = own_label.or(state_label);
            unlabelled += usize::from(label.is_none());
            let target = self.state(one_state(lexer)?)?;
            sets.clone_from(&state_sets);
            self.read_sets(lexer, &mut sets)?;
            let colours = self.colours_of(&sets)?;
            self.meter.push(&mut edges, (Edge { target, colours }, label.unwrap_or(FALSE)))?;
        }
        if unlabelled > 0 {
            let letters = 1usize.checked_shl(self.header.names.len() as u32);
            ensure!(
                unlabelled == edges.len() && letters == Some(unlabelled),
                "state {name} has an edge with no label, and so must have one such edge for each letter"
            );
            for (number, (_, label)) in edges.iter_mut().enumerate() {
                *label = self.labels.implicit(number)?;
            }
        }
        let defined = self.automaton.define(state, &mut edges, self.labels.diagrams);
        self.meter.release(edges.capacity() * size_of::<(Edge, Diagram)>());
        defined.map_err(|fault| fault.reworded(|why| format!("in state {name}, {why}")))
    }
}
