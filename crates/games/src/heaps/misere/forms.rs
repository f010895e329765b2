//! Canonical forms of impartial games under misère play, each with its genus.

use std::rc::Rc;

use bouton_core::base::{Budget, Limit, Limited, Meter, hashed};
use bouton_core::value::DEEPEST;
use foldhash::HashMap;
use itertools::Itertools;

use super::followers::Followers;

/// A form comes after its options, and 0 is the game with none.
pub type Form = u32;

pub(super) struct Node {
    /// Rising.
    pub options: Rc<[Form]>,
    /// The Nim heap that it is, if any.
    pub heap: Option<u32>,
    birthday: u32,
    /// Its nim value under normal play.
    normal: u32,
    /// Its misère nim value beside 0, 1, 2, ... heaps of two. The last two repeat.
    exponents: Vec<u32>,
}

pub struct Forms {
    pub(super) nodes: Vec<Node>,
    numbers: HashMap<Rc<[Form]>, Form>,
    sums: HashMap<(Form, Form), Form>,
    pub(super) meter: Meter,
}

fn mex(values: impl Iterator<Item = u32>) -> u32 {
    values.sorted_unstable().dedup().zip(0..).take_while(|(value, place)| value == place).count() as u32
}

impl Node {
    fn exponent(&self, twos: usize) -> u32 {
        let repeated = self.exponents.len() - 2;
        self.exponents[if twos < repeated { twos } else { repeated + (twos - repeated) % 2 }]
    }
}

impl Forms {
    pub fn new(budget: &Budget) -> Forms {
        let options: Rc<[Form]> = Rc::new([]);
        let numbers = HashMap::from_iter([(options.clone(), 0)]);
        let zero = Node { options, heap: Some(0), birthday: 0, normal: 0, exponents: vec![1, 2, 0] };
        Forms { nodes: vec![zero], numbers, sums: HashMap::default(), meter: budget.meter() }
    }

    pub(super) fn node(&self, form: Form) -> &Node {
        &self.nodes[form as usize]
    }

    /// The form of each follower.
    pub fn of_each(&mut self, followers: &Followers) -> Limited<Vec<Form>> {
        let mut forms = Vec::new();
        for options in &followers.options {
            let options = options.iter().map(|option| self.of_sum(option, &forms)).try_collect()?;
            forms.push(self.simplest(options)?);
        }
        Ok(forms)
    }

    /// The form of a sum of followers, which have these forms.
    pub fn of_sum(&mut self, sum: &[u32], forms: &[Form]) -> Limited<Form> {
        sum.iter().try_fold(0, |total, &follower| self.add(total, forms[follower as usize]))
    }

    fn add(&mut self, one: Form, other: Form) -> Limited<Form> {
        if one > other {
            return self.add(other, one);
        }
        if one == 0 {
            return Ok(other);
        }
        if let Some(&sum) = self.sums.get(&(one, other)) {
            return Ok(sum);
        }
        let mut options = Vec::new();
        for &option in self.node(one).options.clone().iter() {
            options.push(self.add(option, other)?);
        }
        for &option in self.node(other).options.clone().iter() {
            options.push(self.add(one, option)?);
        }
        let sum = self.simplest(options)?;
        self.meter.charge(hashed::<((Form, Form), Form)>())?;
        self.sums.insert((one, other), sum);
        Ok(sum)
    }

    fn simplest(&mut self, mut options: Vec<Form>) -> Limited<Form> {
        self.meter.node()?;
        options.sort_unstable();
        options.dedup();
        if let Some(&form) = self.numbers.get(&options[..]) {
            return Ok(form);
        }
        // The options that reverse through a simpler form come after it, and its own before.
        let last = self.node(options[options.len() - 1]);
        for &simpler in last.options.iter() {
            let Some(reversed) = options.strip_prefix(&self.node(simpler).options[..]) else { continue };
            let reverses = |&option: &Form| self.node(option).options.binary_search(&simpler).is_ok();
            let is_lost = |&option: &Form| self.node(option).exponents[0] == 0;
            if reversed.iter().all(reverses) && (simpler != 0 || options.iter().any(is_lost)) {
                return Ok(simpler);
            }
        }
        self.enter(options.into())
    }

    fn enter(&mut self, options: Rc<[Form]>) -> Limited<Form> {
        let nodes = || options.iter().map(|&option| self.node(option));
        let birthday = nodes().map(|node| node.birthday + 1).max().unwrap_or(0);
        if birthday > DEEPEST {
            return Err(Limit::Depth);
        }
        let is_heap = nodes().zip(0..).all(|(node, size)| node.heap == Some(size));
        let node = Node {
            heap: is_heap.then_some(options.len() as u32),
            birthday,
            normal: mex(nodes().map(|node| node.normal)),
            exponents: self.exponents(&options),
            options: options.clone(),
        };
        let lists = size_of_val(&*options) + size_of_val(&node.exponents[..]) + 64;
        self.meter.charge(2 * size_of::<Node>() + hashed::<(Rc<[Form]>, Form)>() + lists)?;
        let form = Form::try_from(self.nodes.len()).map_err(|_| Limit::Memory)?;
        self.numbers.insert(options, form);
        self.nodes.push(node);
        Ok(form)
    }

    /// Those of a form with these options, and at least one.
    fn exponents(&self, options: &[Form]) -> Vec<u32> {
        let column = |twos| options.iter().map(move |&option| self.node(option).exponent(twos));
        let longest = options.iter().map(|&option| self.node(option).exponents.len()).max().unwrap_or(0);
        let repeats = |exponents: &[u32]| matches!(*exponents, [.., earlier, _, last] if earlier == last);
        let mut exponents = vec![mex(column(0))];
        while exponents.len() <= longest || !repeats(&exponents) {
            let last = exponents[exponents.len() - 1];
            exponents.push(mex(column(exponents.len()).chain([last, last ^ 1])));
        }
        while repeats(&exponents) {
            exponents.pop();
        }
        exponents
    }

    /// The size of the Nim heap beside which the starter loses.
    pub fn nim_value(&self, form: Form) -> u32 {
        self.node(form).exponents[0]
    }

    /// Such as `4^146`. An exponent above 9 is in brackets.
    pub fn genus(&self, form: Form) -> String {
        let Node { normal, exponents, .. } = self.node(form);
        let digit =
            |&exponent: &u32| if exponent > 9 { format!("({exponent})") } else { exponent.to_string() };
        format!("{normal}^{}", exponents.iter().map(digit).format(""))
    }

    pub fn birthday(&self, form: Form) -> u32 {
        self.node(form).birthday
    }
}
