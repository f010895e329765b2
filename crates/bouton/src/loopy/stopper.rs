//! A stopper in canonical form.

use std::sync::Arc;

use bouton_core::base::{Limited, Meter, Player};
use bouton_core::game::Term;
use bouton_core::state::Numbers;
use bouton_core::value::{Algebra, Atom, Dyadic, Form, Options, Value, Writer};
use bouton_games::graphs::loopy_graph::{LoopyGraph, Target};
use foldhash::HashMap;
use itertools::Itertools;

use super::graph::{Graph, Node};
use super::named::Named;
use super::order::Side;
use super::sides;
use super::sketch::Sketch;

/// Equal stoppers have the same list, word for word.
#[derive(Clone, Debug)]
pub struct Stopper {
    pub list: Arc<LoopyGraph>,
    /// Its canonical form in plain braces, if it has no cycle.
    pub form: Option<Form>,
}

/// Where play stops: at a number, just over or under one, or at `on` or `off`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stop {
    Off,
    /// A number, and -1 for `under` or 1 for `over`.
    Near(Dyadic, i8),
    On,
}

impl PartialEq for Stopper {
    fn eq(&self, other: &Stopper) -> bool {
        self.list.text() == other.list.text()
    }
}

/// The value of each node from which no cycle can be reached.
pub fn short_values(graph: &Graph, algebra: &mut Algebra) -> Limited<Vec<Option<Value>>> {
    let mut values = vec![None; graph.len()];
    for component in graph.components() {
        let node = component[0] as usize;
        let of_side = |side: &Vec<Node>| {
            side.iter().map(|&option| values[option as usize]).collect::<Option<Options>>()
        };
        if let [Some(left), Some(right)] = graph.0[node].each_ref().map(of_side) {
            values[node] = Some(algebra.game([left, right])?);
        }
    }
    Ok(values)
}

impl Stopper {
    /// The stopper that a side of a game equals.
    pub fn of(side: Side, game: &Graph, algebra: &mut Algebra, meter: &mut Meter) -> Limited<Stopper> {
        let graph = sides::canonical(side, game, meter)?;
        let values = short_values(&graph, algebra)?;
        let mut writer = Writer::new(algebra);
        let places: HashMap<Value, usize> =
            writer.sorted(values.iter().flatten().copied().collect())?.into_iter().zip(0..).collect();
        let form = values[0].map(|value| writer.form(value)).transpose()?;
        // Short options come first, in their usual order.
        let seeds = values.iter().map(|value| value.map_or(usize::MAX, |value| places[&value])).collect_vec();
        let ranks = graph.ranks(&seeds, meter)?;
        let target = |node: Node| match values[node as usize].and_then(|value| algebra.as_atom(value)) {
            Some(atom) => Target::Atom(atom.clone()),
            None => Target::Listed(node as usize),
        };
        let mut sketch = Sketch::default();
        for sides in &graph.0 {
            let in_order =
                |side: &Vec<Node>| side.iter().copied().sorted_by_key(|&node| ranks[node as usize]);
            sketch.add(sides.each_ref().map(|side| in_order(side).map(target).collect()))?;
        }
        Ok(Stopper { list: Arc::new(sketch.finish(&target(0))?), form })
    }

    pub fn of_atom(atom: Atom) -> Limited<Stopper> {
        Ok(Stopper { list: Arc::new(LoopyGraph::of_atom(atom.clone())?), form: Some(Form::Atom(atom)) })
    }

    pub fn graph(&self) -> Graph {
        Graph(self.list.positions().to_vec())
    }

    pub fn term(&self) -> Term {
        match &self.form {
            Some(form) => Term::Form(form.clone()),
            None => Term::shared(self.list.clone(), Numbers::from_iter([0u8])),
        }
    }

    /// A game with these two sides.
    pub fn with_sides([onside, offside]: &[Stopper; 2]) -> Limited<Term> {
        if onside == offside {
            return Ok(onside.term());
        }
        let mut sketch = Sketch::default();
        let onside = sketch.list(&onside.list, 0, false)?;
        let offside = sketch.list(&offside.list, 0, false)?;
        let game = sketch.with_sides(&onside, &offside)?;
        sketch.term(&game)
    }

    /// Where best play stops when this player starts.
    pub fn stop(&self, starter: Player, algebra: &mut Algebra, meter: &mut Meter) -> Limited<Stopper> {
        let named = match self.stop_from(0, starter, &mut HashMap::default(), meter)? {
            Stop::Near(number, 0) => return Stopper::of_atom(number.into()),
            Stop::Near(number, sign) => Named::Over { ahead: Player::Left.swapped_if(sign < 0), number },
            Stop::On => Named::On { ahead: Player::Left },
            Stop::Off => Named::On { ahead: Player::Right },
        };
        let mut sketch = Sketch::default();
        let game = named.sketch(&mut sketch)?;
        Stopper::of(Side::On, &Graph(sketch.finish(&game)?.positions().to_vec()), algebra, meter)
    }

    fn stop_from(
        &self,
        node: Node,
        mover: Player,
        known: &mut HashMap<(Node, Player), Stop>,
        meter: &mut Meter,
    ) -> Limited<Stop> {
        let best_for = |player| if player == Player::Left { Stop::On } else { Stop::Off };
        match (self.list.atom(node as usize), Named::of(&self.list, node), known.get(&(node, mover))) {
            (Some(atom), ..) => return Ok(Stop::Near(atom.number, 0)),
            (_, Some(Named::On { ahead }), _) => return Ok(best_for(ahead)),
            (_, Some(Named::Over { ahead, number }), _) => {
                return Ok(Stop::Near(number, 1 - 2 * ahead as i8));
            }
            (.., Some(&stop)) => return Ok(stop),
            _ => meter.tick()?,
        }
        let mut best = best_for(mover.opponent());
        for &option in &self.list.positions()[node as usize][mover as usize] {
            let stop = self.stop_from(option, mover.opponent(), known, meter)?;
            best = if mover == Player::Left { best.max(stop) } else { best.min(stop) };
        }
        known.insert((node, mover), best);
        Ok(best)
    }
}
