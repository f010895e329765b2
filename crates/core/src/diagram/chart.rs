//! A graph with some of its edges and vertices picked out.

use std::fmt;

use super::Network;

pub type Point = (f64, f64);

/// Red, green and blue, as `0xRRGGBB`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Colour(pub u32);

impl Colour {
    pub const INK: Colour = Colour(0x222222);
    pub const GREY: Colour = Colour(0x777777);
    pub const FAINT: Colour = Colour(0xcccccc);
    pub const PAPER: Colour = Colour(0xffffff);
    /// Left is blue and Right is red, in shades that colour-blind readers tell apart.
    pub const PLAYERS: [Colour; 2] = [Colour(0x0072b2), Colour(0xd55e00)];
}

/// As SVG and Graphviz write it.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// How an edge or a vertex is drawn.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub colour: Colour,
    pub bold: bool,
    pub dashed: bool,
    /// Whether the key shows it as a vertex.
    pub dot: bool,
    /// What the page's style calls it.
    pub name: &'static str,
}

impl Look {
    const PLAIN: Look =
        Look { colour: Colour(0x999999), bold: false, dashed: false, dot: false, name: "plain" };
    pub const GONE: Look = Look { colour: Colour::FAINT, dashed: true, name: "gone", ..Look::PLAIN };

    pub const fn bold(colour: Colour) -> Look {
        Look { colour, bold: true, name: "dark", ..Look::PLAIN }
    }

    pub const fn named(self, name: &'static str) -> Look {
        Look { name, ..self }
    }

    pub fn dashed(self) -> Look {
        Look { dashed: true, ..self }
    }

    pub fn dot(self) -> Look {
        Look { dot: true, ..self }
    }
}

/// Where the vertices lie, with neighbours about 1 apart. A vertex may be a bar that reaches some way to the right.
pub struct Plane {
    pub points: Vec<Point>,
    pub bars: Vec<(u32, f64)>,
}

pub struct Chart<'a> {
    pub network: &'a Network,
    /// The vertices to put on the left and on the right.
    pub ends: [u32; 2],
    pub vertices: Vec<Look>,
    pub edges: Vec<Look>,
    pub first_move: Option<usize>,
    /// An edge between the ends that the graph does not have.
    pub extra: Option<Look>,
    /// Without a plane, the graph is laid out by springs.
    pub plane: Option<Plane>,
    /// Further lines in that plane, with a dot at each of their ends.
    pub lines: Vec<(Vec<Point>, Look)>,
    pub keys: Vec<(Look, String)>,
}

impl<'a> Chart<'a> {
    pub fn new(network: &'a Network, ends: [u32; 2]) -> Chart<'a> {
        Chart {
            network,
            ends,
            vertices: vec![Look::PLAIN; network.vertices()],
            edges: vec![Look::PLAIN; network.edges.len()],
            first_move: None,
            extra: None,
            plane: None,
            lines: Vec::new(),
            keys: Vec::new(),
        }
    }

    /// Says in the key what a look means, and gives it back.
    pub fn key(&mut self, look: Look, meaning: &str) -> Look {
        if self.keys.iter().all(|(known, _)| *known != look) {
            self.keys.push((look, meaning.into()));
        }
        look
    }
}
