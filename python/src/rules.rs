//! The hot loop of a game written in Python: calling it, adding two positions, and walking what play reaches.
//! `bouton/_games.py` subclasses both classes, and does whatever happens only once a position.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use bouton::Player;
use foldhash::HashSet;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyTuple};
use pyo3::{PyTraverseError, PyVisit, intern};

use crate::questions::player;
use crate::search::{Search, Stop, Turn};
use crate::table::{Cycle, Graph, NOTHING, Side, Table, is_marked};

/// Python is asked about the limits after so many positions, and after so many options of one.
const POSITIONS_A_LOOK: usize = 256;
const OPTIONS_A_LOOK: usize = 1 << 16;

const MOST_HEAPS: usize = 1 << 16;

#[pyclass(frozen, subclass, module = "bouton._native")]
pub struct Rules {
    /// The position, or None, for each small whole number as the only argument. It saves hashing.
    heaps: Py<PyList>,
    /// The position for any other tuple of arguments.
    known: Py<PyDict>,
    /// The last sum that was made, to be used again once nobody else holds it.
    spare: Py<PyList>,
    table: Mutex<Table>,
}

/// A position of one game, or the sum of two, by their numbers.
#[pyclass(frozen, subclass, module = "bouton._native")]
pub struct Handle {
    #[pyo3(get, name = "_rules")]
    rules: Py<Rules>,
    numbers: [AtomicU32; 2],
}

#[pymethods]
impl Handle {
    #[new]
    fn new(rules: Py<Rules>, first: u32, second: u32) -> Handle {
        Handle { rules, numbers: [first.into(), second.into()] }
    }

    #[getter(_numbers)]
    fn numbers(&self) -> [u32; 2] {
        self.numbers.each_ref().map(|number| number.load(Relaxed))
    }

    fn __add__<'py>(slf: &Bound<'py, Self>, other: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = slf.py();
        let rules = &slf.get().rules;
        let alike = other.cast::<Handle>().ok().map(Bound::get).filter(|other| other.rules.is(rules));
        let ([first, NOTHING], Some([second, NOTHING])) = (slf.get().numbers(), alike.map(Handle::numbers))
        else {
            return slf.call_method1(intern!(py, "_plus"), (other,));
        };
        // Most sums are yielded and dropped at once, so one object serves for them all, as `zip` does with its tuple.
        let spare = rules.get().spare.bind(py);
        let sum = spare.get_item(0)?;
        #[expect(deprecated, reason = "what replaces it is unsafe")]
        if let (2, Ok(unseen)) = (sum.get_refcnt(), sum.cast::<Handle>()) {
            unseen.get().numbers[0].store(first, Relaxed);
            unseen.get().numbers[1].store(second, Relaxed);
            return Ok(sum);
        }
        let sum = slf.get_type().call1((rules, first, second))?;
        spare.set_item(0, &sum).map(|()| sum)
    }

    fn __radd__<'py>(slf: &Bound<'py, Self>, other: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        slf.call_method1(intern!(slf.py(), "_added_to"), (other,))
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.rules)
    }
}

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (*_arguments, **_keywords))]
    fn new(py: Python, _arguments: &Bound<PyTuple>, _keywords: Option<&Bound<PyDict>>) -> PyResult<Rules> {
        let known = PyDict::new(py).unbind();
        let spare = PyList::new(py, [py.None()])?.unbind();
        Ok(Rules { heaps: PyList::empty(py).unbind(), known, spare, table: Mutex::default() })
    }

    #[pyo3(signature = (*args, **kwargs))]
    fn __call__<'py>(
        slf: &Bound<'py, Self>,
        args: &Bound<'py, PyTuple>,
        kwargs: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let find = || slf.call_method1(intern!(slf.py(), "_find"), (args, kwargs));
        if kwargs.is_some_and(|keywords| !keywords.is_empty()) {
            return find();
        }
        let py = slf.py();
        let rules = slf.get();
        let lone = (args.len() == 1).then(|| args.get_borrowed_item(0)).transpose()?;
        let heap = lone.and_then(|it| it.cast_exact::<PyInt>().ok()?.extract::<usize>().ok());
        if let Some(heap) = heap.filter(|&heap| heap < MOST_HEAPS) {
            let heaps = rules.heaps.bind(py);
            if let Some(position) = heaps.get_item(heap).ok().filter(|it| !it.is_none()) {
                return Ok(position);
            }
            let position = find()?;
            (heaps.len()..=heap).try_for_each(|_| heaps.append(py.None()))?;
            return heaps.set_item(heap, &position).map(|()| position);
        }
        let known = rules.known.bind(py);
        // If the arguments cannot be hashed, `_find` says so in better words.
        if let Ok(Some(position)) = known.get_item(args) {
            return Ok(position);
        }
        let position = find()?;
        known.set_item(args, &position).map(|()| position)
    }

    /// Lists the moves of all that play reaches from these positions, depth first and with no recursion, and says
    /// whether it did so within `most` options. It raises if it meets a goal. `watch` is given the positions and the bytes
    /// now and then, and may raise.
    #[pyo3(signature = (roots, watch, most=None))]
    fn _explore(
        slf: &Bound<Self>,
        roots: Vec<u32>,
        watch: &Bound<PyAny>,
        most: Option<usize>,
    ) -> PyResult<bool> {
        let table = || slf.get().table();
        let mut line = Vec::<(u32, usize)>::new();
        let mut on_line = HashSet::default();
        let mut options = 0;
        for root in roots {
            let mut next = Some(root).filter(|&root| table().grundy(root).is_none());
            loop {
                if let Some(number) = next {
                    if !on_line.insert(number) {
                        return Err(Rules::repeats(slf, Cycle::of(line.iter().map(|step| step.0), number)));
                    }
                    for player in Player::BOTH {
                        Rules::list(slf, (number, player), watch)?;
                    }
                    options += table().count_options(number);
                    if most.is_some_and(|most| options > most) {
                        return Ok(false);
                    }
                    line.push((number, 0));
                }
                let Some((number, cursor)) = line.last_mut() else { break };
                next = table().advance(*number, cursor);
                match next {
                    Some(end) if is_marked(end) => {
                        return Err(raised(slf.call_method1("_has_goal", (*number, end))));
                    }
                    Some(_) => {}
                    None => {
                        on_line.remove(number);
                        line.pop();
                    }
                }
            }
        }
        Ok(true)
    }

    /// The graph of as much of a game as is wanted, whether a goal was met, and how many options were looked at; or None
    /// if only `_explore` will do. `bouton/_position.py` says what each extent is.
    fn _search(
        slf: &Bound<Self>,
        root: u32,
        extent: &str,
        first: Option<&str>,
        repeats: bool,
        watch: &Bound<PyAny>,
    ) -> PyResult<Option<(Graph, bool, usize)>> {
        let first = first.map(player).transpose()?;
        let list = |turn @ (number, mover)| {
            Rules::list(slf, turn, watch).map_err(Stop::Raised)?;
            let table = slf.get().table();
            let options = table.side(number, mover).and_then(Side::lone_options).ok_or(Stop::NeedsWhole)?;
            Ok((options, table.is_partizan(number)))
        };
        let mut search = Search::new(&list);
        let mut starters =
            Player::BOTH.into_iter().filter(|&starter| first.is_none_or(|first| first == starter));
        let searched = starters.try_for_each(|starter| match extent {
            "result" => search.keep_result((root, starter)),
            "moves" => search
                .keep_options((root, starter))?
                .into_iter()
                .try_for_each(|next| search.keep_result(next)),
            _ => search.keep_everything((root, starter), extent == "turns"),
        });
        match searched.and_then(|()| search.kept().graph(&[root], repeats).map_err(Stop::Repeats)) {
            Ok(graph) => Ok(Some((graph, search.has_met_goal, search.count_options()))),
            Err(Stop::NeedsWhole) => Ok(None),
            Err(Stop::Repeats(cycle)) => Err(Rules::repeats(slf, cycle)),
            Err(Stop::Raised(error)) => Err(error),
        }
    }

    /// None until all that play reaches from the position has been listed.
    fn _grundy(&self, number: u32) -> Option<u32> {
        self.table().grundy(number)
    }

    /// The explored positions that play reaches from these, each after its options, and their options as text.
    fn _graph(slf: &Bound<Self>, roots: Vec<u32>, repeats: bool) -> PyResult<Graph> {
        let graph = slf.get().table().graph(&roots, repeats);
        graph.map_err(|cycle| Rules::repeats(slf, cycle))
    }

    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.heaps)?;
        visit.call(&self.known)?;
        visit.call(&self.spare)
    }
}

impl Rules {
    /// No Python code runs while this is held, so a generator may itself ask about other positions.
    fn table(&self) -> MutexGuard<'_, Table> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn repeats(slf: &Bound<Self>, Cycle(cycle): Cycle) -> PyErr {
        raised(slf.call_method1("_repeats", (cycle,)))
    }

    /// Runs the function for one turn, unless it has been run.
    fn list(slf: &Bound<Self>, (number, mover): Turn, watch: &Bound<PyAny>) -> PyResult<()> {
        let py = slf.py();
        let table = || slf.get().table();
        if table().side(number, mover).is_some() {
            return Ok(());
        }
        let look = |more: usize| {
            let (positions, bytes) = table().size();
            py.check_signals().and_then(|()| watch.call1((positions, bytes + more)).map(drop))
        };
        let blame = |error: PyErr| raised(slf.call_method1("_blame", (number, error)));
        let found = slf.call_method1(intern!(py, "_side"), (number, mover as usize))?;
        let (options, is_partizan): (Bound<PyAny>, bool) = found.extract()?;
        let mut side = Side::default();
        for (count, option) in options.try_iter().map_err(blame)?.enumerate() {
            let option = option.map_err(blame)?;
            match option.cast::<Handle>().ok().map(Bound::get).filter(|it| it.rules.is(slf)) {
                Some(handle) => side.push(&handle.numbers()),
                None => {
                    let parts = slf.call_method1(intern!(py, "_parts"), (number, &option))?;
                    side.push(&parts.extract::<Vec<u32>>()?);
                }
            }
            if (count + 1).is_multiple_of(OPTIONS_A_LOOK) {
                look(side.bytes())?;
            }
        }
        let is_slow = side.bytes() >= OPTIONS_A_LOOK / 16;
        let listed = table().list(number, mover, is_partizan, side);
        if is_slow || listed.is_multiple_of(POSITIONS_A_LOOK) { look(0) } else { Ok(()) }
    }
}

/// The exception that a method of the subclass has made.
fn raised(made: PyResult<Bound<PyAny>>) -> PyErr {
    made.map_or_else(|other| other, PyErr::from_value)
}
