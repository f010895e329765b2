//! Writing stoppers as CGSuite does: by their short names, with `pass` for a move that stays, and with a name before
//! the braces that a longer cycle comes back to.

use std::cmp::Ordering;

use bouton_core::base::{Limit, Limited, Meter, Player};
use bouton_core::value::{Algebra, DEEPEST, Dyadic, Style, Value, Writer};
use bouton_games::graphs::loopy_graph::LoopyGraph;

use super::graph::{Graph, Node};
use super::named::Named;
use super::order::Side;
use super::stopper::{Stopper, short_values};
use super::strategy::compare;

/// With more bars than this in a row, braces are easier to read.
const MOST_BARS: usize = 4;

/// About the most characters that are written.
const LONGEST: usize = 30_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Short,
    Tex,
    /// One bar a brace, and only numbers and nimbers abbreviated.
    Explicit,
}

pub fn write(
    stopper: &Stopper,
    notation: Notation,
    algebra: &mut Algebra,
    meter: &mut Meter,
) -> Limited<String> {
    let graph = stopper.graph();
    let values = short_values(&graph, algebra)?;
    let mut is_cyclic = vec![false; graph.len()];
    for component in graph.components().iter().filter(|component| graph.is_cyclic(component)) {
        component.iter().for_each(|&node| is_cyclic[node as usize] = true);
    }
    let is_switch = own_negatives(&graph, &values, meter)?;
    let list = &stopper.list;
    let open = Vec::new();
    let mut scribe = Scribe {
        list,
        graph,
        values,
        is_cyclic,
        is_switch,
        notation,
        open,
        names: 0,
        length: 0,
        algebra,
        meter,
    };
    let piece = scribe.game(0)?;
    Ok(scribe.closed(piece))
}

/// Whether each node of a canonical form is its own negative.
fn own_negatives(graph: &Graph, values: &[Option<Value>], meter: &mut Meter) -> Limited<Vec<bool>> {
    let mut both = graph.clone();
    let shift = |side: Vec<Node>| side.into_iter().map(|option| option + graph.len() as Node).collect();
    both.0.extend(graph.negative().0.into_iter().map(|sides| sides.map(shift)));
    let negatives = values.iter().map(|value| value.map(Value::negative));
    let seeds: Vec<Option<Value>> = values.iter().copied().chain(negatives).collect();
    let ranks = both.ranks(&seeds, meter)?;
    Ok((0..graph.len()).map(|node| ranks[node] == ranks[graph.len() + node]).collect())
}

/// A written game. If it has `bars`, it still lacks its braces, and that is its longest run.
struct Piece {
    text: String,
    bars: usize,
}

impl Piece {
    fn whole(text: String) -> Piece {
        Piece { text, bars: 0 }
    }
}

struct Scribe<'a> {
    list: &'a LoopyGraph,
    graph: Graph,
    values: Vec<Option<Value>>,
    is_cyclic: Vec<bool>,
    is_switch: Vec<bool>,
    notation: Notation,
    /// The nodes whose braces are open, each with its name if a cycle has come back to it.
    open: Vec<(Node, Option<String>)>,
    names: usize,
    length: usize,
    algebra: &'a mut Algebra,
    meter: &'a mut Meter,
}

impl Scribe<'_> {
    fn pick(&self, text: &'static str, tex: &'static str) -> &'static str {
        if self.notation == Notation::Tex { tex } else { text }
    }

    fn style(&self) -> Style {
        if self.notation == Notation::Tex { Style::Tex } else { Style::Text }
    }

    fn word(&self, word: &str) -> String {
        [self.pick("", "\\mathbf{"), word, self.pick("", "}")].concat()
    }

    fn in_braces(&self, text: &str) -> String {
        [self.pick("{", "\\{"), text, self.pick("}", "\\}")].concat()
    }

    fn closed(&self, piece: Piece) -> String {
        if piece.bars == 0 { piece.text } else { self.in_braces(&piece.text) }
    }

    fn game(&mut self, node: Node) -> Limited<Piece> {
        self.meter.tick()?;
        self.length += 4;
        if self.length > LONGEST {
            return Err(Limit::Length);
        }
        if let Some(level) = self.open.iter().position(|(open, _)| *open == node) {
            return Ok(Piece::whole(self.reference(level)));
        }
        let abbreviated = match self.values[node as usize] {
            Some(value) => self.short(value)?,
            None if self.notation == Notation::Explicit => None,
            None => self.abbreviated(node)?,
        };
        match abbreviated {
            Some(text) => {
                self.length += text.len();
                Ok(Piece::whole(text))
            }
            None => self.braces(node),
        }
    }

    fn reference(&mut self, level: usize) -> String {
        if level + 1 == self.open.len() && self.notation != Notation::Explicit {
            return self.word("pass");
        }
        if self.open[level].1.is_none() {
            // The letter v is down.
            let name = match u8::try_from(self.names) {
                Ok(number @ ..21) => char::from(b'a' + number).into(),
                _ => format!("n{}{}{}", self.pick("", "_{"), self.names + 1, self.pick("", "}")),
            };
            self.open[level].1 = Some(name);
            self.names += 1;
        }
        self.open[level].1.clone().unwrap_or_default()
    }

    /// A short value, unless it is plain braces, whose bars this writer must count.
    fn short(&mut self, value: Value) -> Limited<Option<String>> {
        let style = self.style();
        let mut writer = Writer::new(self.algebra);
        if self.notation == Notation::Explicit {
            return writer.explicit(value).map(Some);
        }
        if !self.open.is_empty() && writer.short(value, Style::Text)?.starts_with('{') {
            return Ok(None);
        }
        writer.short(value, style).map(Some)
    }

    fn abbreviated(&mut self, node: Node) -> Limited<Option<String>> {
        if let Some(named) = Named::of(self.list, node) {
            return Ok(Some(self.named(named)));
        }
        if self.is_cyclic[node as usize] {
            return Ok(None);
        }
        if self.is_switch[node as usize] {
            return self.switch(node).map(Some);
        }
        Ok(self.tiny(node, Player::Left)?.or(self.tiny(node, Player::Right)?))
    }

    fn number(&self, number: Dyadic) -> String {
        if number == Dyadic::ZERO { String::new() } else { self.style().number(number) }
    }

    fn named(&self, named: Named) -> String {
        let (ahead, number, mark, star) = match named {
            Named::On { ahead } => return self.word(["on", "off"][ahead as usize]),
            Named::Over { ahead, number } => {
                return self.number(number) + &self.word(["over", "under"][ahead as usize]);
            }
            Named::Upon { ahead, number, star } => {
                (ahead, number, self.pick("[on]", "^{[\\mathbf{on}]}"), star)
            }
            Named::Uponth { ahead, number, star } => {
                (ahead, number, self.pick("<on>", "^{\\mathbf{on}}"), star)
            }
        };
        let arrow = [self.pick("^", "{\\uparrow}"), self.pick("v", "{\\downarrow}")][ahead as usize];
        let star = match star {
            0 => String::new(),
            1 => self.pick("*", "{\\ast}").into(),
            _ => format!("{}{star}", self.pick("*", "{\\ast}")),
        };
        [&self.number(number), arrow, mark, &star].concat()
    }

    fn switch(&mut self, node: Node) -> Limited<String> {
        self.enter(node)?;
        let mut options = self.side(node, Player::Left)?;
        self.open.pop();
        let text = if options.len() > 1 {
            self.in_braces(&self.listed(options))
        } else if options[0].bars > 0 || options[0].text.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            self.closed(options.remove(0))
        } else {
            format!("({})", options[0].text)
        };
        Ok(format!("{}{text}", self.pick("+-", "{\\pm}")))
    }

    /// A tiny is {x || x | x - G}, where x is a number, and G is at least `over` and has no cycle but passes.
    fn tiny(&mut self, node: Node, ahead: Player) -> Limited<Option<String>> {
        let only =
            |node, player| if let [option] = *self.graph.options(node, player) { Some(option) } else { None };
        let shape = || {
            let base = only(node, ahead)?;
            let threat = only(node, ahead.opponent())?;
            let number = self.list.atom(base as usize).filter(|atom| atom.is_number())?.number;
            let far = only(threat, ahead.opponent())?;
            (only(threat, ahead)? == base && !self.is_cyclic[threat as usize]).then_some((number, base, far))
        };
        let Some((number, base, far)) = shape() else { return Ok(None) };
        let base = Graph::rooted(&self.graph.0, base, self.meter)?;
        let far = Graph::rooted(&self.graph.0, far, self.meter)?;
        if far.components().len() < far.len() {
            return Ok(None);
        }
        let gap = Graph::sum(&[base, far.negative()], self.meter)?;
        let gap = if ahead == Player::Left { gap } else { gap.negative() };
        let over = Graph(vec![[vec![1], vec![0]], Default::default()]);
        if !compare(Side::On, [&gap, &over], None, self.meter)?.is_some_and(Ordering::is_ge) {
            return Ok(None);
        }
        let gap = Stopper::of(Side::On, &gap, self.algebra, self.meter)?;
        let gap = write(&gap, self.notation, self.algebra, self.meter)?;
        let opening = [self.pick("Tiny(", "{\\boldsymbol{+}}_{"), self.pick("Miny(", "{\\boldsymbol{-}}_{")];
        Ok(Some([&self.number(number), opening[ahead as usize], &gap, self.pick(")", "}")].concat()))
    }

    fn enter(&mut self, node: Node) -> Limited<()> {
        self.open.push((node, None));
        if self.open.len() < DEEPEST as usize { Ok(()) } else { Err(Limit::Depth) }
    }

    fn side(&mut self, node: Node, player: Player) -> Limited<Vec<Piece>> {
        self.graph.options(node, player).to_vec().into_iter().map(|option| self.game(option)).collect()
    }

    fn listed(&self, options: Vec<Piece>) -> String {
        options.into_iter().map(|option| self.closed(option)).collect::<Vec<_>>().join(",")
    }

    fn braces(&mut self, node: Node) -> Limited<Piece> {
        self.enter(node)?;
        let sides = [self.side(node, Player::Left)?, self.side(node, Player::Right)?];
        let name = self.open.pop().and_then(|(_, name)| name);
        // An only option goes without its braces, and a longer run of bars parts it from the other side.
        let [left, right] = sides.map(|mut side| match side[..] {
            [Piece { bars: 1..MOST_BARS, .. }] if self.notation != Notation::Explicit => side.remove(0),
            _ => Piece::whole(self.listed(side)),
        });
        let bars = 1 + left.bars.max(right.bars);
        let text =
            [&left.text, self.pick("", "\\mathrel{"), &"|".repeat(bars), self.pick("", "}"), &right.text]
                .concat();
        Ok(match name {
            Some(name) => Piece::whole(name + &self.in_braces(&text)),
            None => Piece { text, bars },
        })
    }
}
