//! The states and edges of an automaton.

use foldhash::HashMap;
use itertools::Itertools;
use ruddy::shared::Bdd;

use super::header::{self, DETERMINISE, Header};
use super::labels::Labels;
use super::tokens::{END, Tokens};
use crate::questions::arena::graph::Graph;
use crate::questions::synthesis::automaton::{Automaton, Edge, State};
use bouton_core::base::{Budget, Error, Limited, Meter, abridged, hashed};

const BYTES_A_STATE: usize = 2 * size_of::<(State, Option<&str>)>() + hashed::<(u32, u32)>();

struct Body<'a> {
    header: Header<'a>,
    labels: Labels<'a>,
    numbers: HashMap<u32, u32>,
    /// Until the end, a state's `split` is a place among `splits`.
    states: Vec<State>,
    /// Where each state was first named, until it is listed.
    unlisted: Vec<Option<&'a str>>,
    edges: Vec<Edge>,
    splits: Vec<Bdd>,
    /// The split of each list of labels that a state has had.
    known_splits: HashMap<Vec<u32>, u32>,
    colours: Graph,
    known_colours: HashMap<Vec<u32>, u32>,
    meter: Meter,
}

/// Reads up to `--END--`.
pub fn read<'a>(tokens: &mut Tokens<'a>, header: Header<'a>, budget: &Budget) -> Result<Automaton, Error> {
    let labels = Labels::new(&header, budget.meter())?;
    let mut body = Body {
        header,
        numbers: HashMap::default(),
        states: Vec::new(),
        unlisted: Vec::new(),
        edges: Vec::new(),
        splits: vec![labels.algebra.constant(false)],
        known_splits: HashMap::default(),
        colours: Graph::default(),
        known_colours: HashMap::from_iter([(Vec::new(), 0)]),
        labels,
        meter: budget.meter(),
    };
    body.colours.push([]);
    if let Some(start) = body.header.start {
        body.state(start)?;
    } else {
        // With no start it accepts no word, like a start with no edges.
        body.states.push(State::default());
        body.unlisted.push(None);
    }
    while tokens.eat("State:") {
        body.read_state(tokens)?;
    }
    if tokens.next != END {
        return Err(tokens.expected("an edge, `State:` or `--END--`").into());
    }
    if let Some(named) = body.unlisted.iter().flatten().next() {
        return Err(tokens.source.mistake(named, format!("the body has no `State: {named}`")).into());
    }
    let Body { header, labels, mut states, edges, splits, colours, .. } = body;
    let (splits, roots) = labels.algebra.export(splits)?;
    for state in &mut states {
        state.split = roots[state.split as usize];
    }
    let formula = header.acceptance.formula;
    Ok(Automaton { propositions: header.propositions, states, edges, splits, colours, formula })
}

impl<'a> Body<'a> {
    /// States are numbered afresh, as they are named.
    fn state(&mut self, (name, written): (u32, &'a str)) -> Limited<u32> {
        let unused = self.states.len() as u32;
        let state = *self.numbers.entry(name).or_insert(unused);
        if state == unused {
            self.meter.charge(BYTES_A_STATE)?;
            self.states.push(State::default());
            self.unlisted.push(Some(written));
        }
        Ok(state)
    }

    fn read_sets(&mut self, tokens: &mut Tokens, sets: &mut Vec<u32>) -> Result<(), Error> {
        if tokens.eat("{") {
            while !tokens.eat("}") {
                sets.push(tokens.number("an acceptance set", self.header.acceptance.sets)?);
            }
            sets.sort_unstable();
            sets.dedup();
        }
        Ok(())
    }

    /// The colours of an edge that is in these acceptance sets.
    fn colours_of(&mut self, sets: &[u32]) -> Limited<u32> {
        let acceptance = &self.header.acceptance;
        let within = sets.iter().filter_map(|set| acceptance.colours.get(set));
        let outside = acceptance.complements.iter().filter(|(set, _)| sets.binary_search(set).is_err());
        let mut colours = within.chain(outside.map(|(_, colour)| colour)).copied().collect_vec();
        colours.sort_unstable();
        if let Some(&number) = self.known_colours.get(&colours) {
            return Ok(number);
        }
        self.meter.charge(hashed::<(Vec<u32>, u32)>() + 12 * colours.len())?;
        self.colours.push(colours.iter().copied());
        self.known_colours.insert(colours, self.colours.len() - 1);
        Ok(self.colours.len() - 1)
    }

    fn read_state(&mut self, tokens: &mut Tokens<'a>) -> Result<(), Error> {
        let source = tokens.source;
        let state_label = self.labels.read(tokens)?;
        let written = tokens.next;
        let state = self.state((tokens.number("a state", self.header.states)?, written))?;
        if self.unlisted[state as usize].take().is_none() {
            return Err(source.mistake(written, "this state is listed twice").into());
        }
        if tokens.next.starts_with('"') {
            tokens.take();
        }
        let mut state_sets = Vec::new();
        self.read_sets(tokens, &mut state_sets)?;

        let mut listed = Vec::new();
        let mut sets = Vec::new();
        while tokens.next == "[" || tokens.is_at_number() {
            self.meter.charge(3 * size_of::<Edge>())?;
            self.meter.tick()?;
            if tokens.next == "[" && state_label.is_some() {
                return Err(source
                    .mistake(tokens.next, "the state has a label, so its edges have none")
                    .into());
            }
            let label = self.labels.read(tokens)?.or(state_label);
            let target = self.state(header::state(tokens, self.header.states)?)?;
            sets.clone_from(&state_sets);
            self.read_sets(tokens, &mut sets)?;
            listed.push((Edge { target, colours: self.colours_of(&sets)? }, label));
        }

        let unlabelled = listed.iter().filter(|(_, label)| label.is_none()).count();
        let propositions = self.header.propositions.names.len() as u32;
        if unlabelled > 0
            && (unlabelled < listed.len() || 1usize.checked_shl(propositions) != Some(unlabelled))
        {
            let why =
                format!("an edge has no label, so the state must have 2^{propositions} edges, all with none");
            return Err(source.mistake(written, why).into());
        }
        let mut labelled = Vec::new();
        for (number, (edge, label)) in listed.into_iter().enumerate() {
            labelled.push((edge, label.map_or_else(|| self.labels.implicit(number), Ok)?));
        }
        let Some(shared) = self.define(state, labelled)? else { return Ok(()) };
        let why = format!(
            "the automaton is nondeterministic: two edges of this state take {}",
            self.spelt(&shared)
        );
        Err(source.mistake(written, why).help(DETERMINISE).into())
    }

    /// Gives a state its edges, of which those that are alike become one. It fails with letters that take two.
    fn define(&mut self, state: u32, mut labelled: Vec<(Edge, u32)>) -> Limited<Option<Bdd>> {
        labelled.sort_unstable();
        let mut merged = Vec::new();
        for alike in labelled.chunk_by(|a, b| a.0 == b.0) {
            let (edge, first) = alike[0];
            merged
                .push((alike[1..].iter().try_fold(first, |any, &(_, it)| self.labels.union(any, it))?, edge));
        }
        merged.sort_unstable();
        let labels = merged.iter().map(|&(label, _)| label).collect_vec();
        if !self.known_splits.contains_key(&labels) {
            let sets = labels.iter().map(|&label| self.labels.sets[label as usize].clone()).collect_vec();
            match self.labels.algebra.split(&sets)? {
                Ok(split) => self.splits.push(split),
                Err(shared) => return Ok(Some(shared)),
            }
            self.meter.charge(hashed::<(Vec<u32>, u32)>() + 4 * labels.len())?;
            self.known_splits.insert(labels.clone(), self.splits.len() as u32 - 1);
        }
        let first = self.edges.len();
        self.edges.extend(merged.iter().map(|&(_, edge)| edge));
        self.states[state as usize] =
            State { split: self.known_splits[&labels], edges: first..self.edges.len() };
        Ok(None)
    }

    fn spelt(&self, letters: &Bdd) -> String {
        let literal = |(variable, value): (u32, bool)| {
            let name = self.header.propositions.name(variable).escape_debug();
            format!("{}{name}", if value { "" } else { "!" })
        };
        match self.labels.algebra.example(letters).into_iter().map(literal).join(" & ") {
            cube if cube.is_empty() => "every letter".into(),
            cube => format!("`{}`", abridged(&cube, 200)),
        }
    }
}
