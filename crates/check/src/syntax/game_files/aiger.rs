//! A circuit in the text form of AIGER, whose inputs and outputs all have names.

use crate::budget::Meter;
use crate::calculi::synthesis::circuit::{Circuit, Literal, Signal};
use crate::error::Checked;
use crate::text::{decimal, excerpt};

/// What a signal takes while the circuit is read and walked.
const BYTES_A_SIGNAL: usize = 64;

pub fn opens(bytes: &[u8]) -> bool {
    bytes.starts_with(b"aag ") || bytes.starts_with(b"aig ")
}

struct Reader<'a> {
    lines: std::slice::Split<'a, u8, fn(&u8) -> bool>,
    line: usize,
    signals: Vec<Option<Signal>>,
    meter: &'a mut Meter,
}

pub fn read(bytes: &[u8], meter: &mut Meter) -> Checked<Circuit> {
    ensure!(
        bytes.starts_with(b"aag "),
        "a circuit is read in the text form of AIGER, which opens with `aag`"
    );
    let is_line_end: fn(&u8) -> bool = |&byte| byte == b'\n';
    let mut reader = Reader { lines: bytes[4..].split(is_line_end), line: 0, signals: Vec::new(), meter };
    let circuit = reader.circuit();
    let circuit = circuit.map_err(|fault| fault.reworded(|why| format!("line {}: {why}", reader.line)))?;
    check_signals(&circuit, &reader.signals)?;
    Ok(circuit)
}

impl<'a> Reader<'a> {
    fn next_line(&mut self) -> Option<&'a [u8]> {
        self.line += 1;
        self.lines.next().map(|line| line.strip_suffix(b"\r").unwrap_or(line))
    }

    fn numbers(&mut self) -> Checked<Vec<u32>> {
        let line = String::from_utf8_lossy(self.next_line().ok_or("the circuit is cut off")?);
        self.meter.work(line.len())?;
        let numbers: Option<Vec<u32>> = line.split_ascii_whitespace().take(10).map(decimal).collect();
        Ok(numbers.ok_or_else(|| format!("expected numbers, found {}", excerpt(&line)))?)
    }

    fn define(&mut self, literal: Literal, signal: Signal) -> Checked {
        match self.signals.get_mut(literal as usize / 2) {
            Some(place @ None) if literal.is_multiple_of(2) => *place = Some(signal),
            _ => reject!("{literal} is odd, too large, or defined twice"),
        }
        Ok(())
    }

    fn circuit(&mut self) -> Checked<Circuit> {
        let [largest, inputs, latches, outputs, gates, ref more @ ..] = self.numbers()?[..] else {
            reject!("expected five numbers after `aag`")
        };
        ensure!(more.len() <= 4 && more.iter().all(|&count| count == 0), "a controller has no properties");
        self.meter.charge(BYTES_A_SIGNAL.saturating_mul(largest as usize))?;
        self.signals.push(Some(Signal::False));
        self.signals.extend((0..largest).map(|_| None));
        let mut circuit = Circuit {
            signals: Vec::new(),
            latches: Vec::new(),
            outputs: Vec::new(),
            names: Default::default(),
        };
        for number in 0..inputs as usize {
            let [literal] = self.numbers()?[..] else { reject!("expected an input") };
            self.define(literal, Signal::Input(number))?;
        }
        for number in 0..latches as usize {
            let (literal, next, first) = match self.numbers()?[..] {
                [literal, next] | [literal, next, 0] => (literal, next, false),
                [literal, next, 1] => (literal, next, true),
                _ => reject!("expected a latch that starts as 0 or 1"),
            };
            self.define(literal, Signal::Latch(number))?;
            circuit.latches.push((first, next));
        }
        for _ in 0..outputs {
            let [literal] = self.numbers()?[..] else { reject!("expected an output") };
            self.meter.charge(BYTES_A_SIGNAL)?;
            circuit.outputs.push(literal);
        }
        for _ in 0..gates {
            let [literal, a, b] = self.numbers()?[..] else { reject!("expected a gate") };
            self.define(literal, Signal::And(a, b))?;
        }
        circuit.names = self.names([inputs, outputs])?;
        circuit.signals = self.signals.iter().map(|signal| signal.unwrap_or(Signal::False)).collect();
        Ok(circuit)
    }

    /// The table of symbols, which ends with the file or at the comments.
    fn names(&mut self, counts: [u32; 2]) -> Checked<[Vec<Vec<u8>>; 2]> {
        let mut names = counts.map(|count| vec![None; count as usize]);
        while let Some(line) = self.next_line().filter(|&line| line != b"c") {
            let list = match line.first() {
                Some(b'i') => &mut names[0],
                Some(b'o') => &mut names[1],
                Some(b'l') | None => continue,
                Some(_) => reject!("expected a name, found {}", excerpt(&String::from_utf8_lossy(line))),
            };
            let space = line.iter().position(|&byte| byte == b' ').ok_or("a name is missing")?;
            let number: Option<usize> = decimal(&String::from_utf8_lossy(&line[1..space]));
            let Some(place @ None) = number.and_then(|number| list.get_mut(number)) else {
                reject!("this input or output does not exist, or is named twice")
            };
            self.meter.charge(2 * line.len())?;
            *place = Some(line[space + 1..].to_vec());
        }
        match names.map(|list| list.into_iter().collect::<Option<Vec<_>>>()) {
            [Some(inputs), Some(outputs)] => Ok([inputs, outputs]),
            _ => reject!("each input and output needs the name of its proposition"),
        }
    }
}

/// Checks that each signal that is used is defined, and that no gate depends on itself.
fn check_signals(circuit: &Circuit, signals: &[Option<Signal>]) -> Checked {
    let operands = |signal: usize| match signals[signal] {
        Some(Signal::And(a, b)) => vec![a, b],
        _ => Vec::new(),
    };
    let ends = circuit.latches.iter().map(|&(_, next)| next).chain(circuit.outputs.iter().copied());
    for literal in (0..signals.len()).flat_map(operands).chain(ends) {
        ensure!(matches!(signals.get(literal as usize / 2), Some(Some(_))), "{literal} is not defined");
    }
    // Gates that no other uses are taken away one by one. Those of a cycle would stay.
    let mut users = vec![0usize; signals.len()];
    for literal in (0..signals.len()).flat_map(operands) {
        users[literal as usize / 2] += 1;
    }
    let mut unused: Vec<usize> = (0..signals.len()).filter(|&signal| users[signal] == 0).collect();
    while let Some(signal) = unused.pop() {
        for operand in operands(signal).into_iter().map(|literal| literal as usize / 2) {
            users[operand] -= 1;
            if users[operand] == 0 {
                unused.push(operand);
            }
        }
    }
    ensure!(users.iter().all(|&count| count == 0), "the gates form a cycle");
    Ok(())
}
