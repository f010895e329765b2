//! Shapes on a page, in pixels, with y running down.

use bouton_core::diagram::{Colour, Point};

#[derive(Clone, Copy, Default)]
pub struct Style {
    pub(super) fill: Option<Colour>,
    pub(super) stroke: Option<(Colour, f64)>,
    pub(super) dashed: bool,
}

impl Style {
    pub fn fill(colour: Colour) -> Style {
        Style::default().filled(colour)
    }

    pub fn stroke(colour: Colour, width: f64) -> Style {
        Style { stroke: Some((colour, width)), ..Style::default() }
    }

    pub fn filled(self, colour: Colour) -> Style {
        Style { fill: Some(colour), ..self }
    }

    pub fn dashed(self) -> Style {
        Style { dashed: true, ..self }
    }
}

/// The part of a text that lies at its point. Vertically it is always the middle.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

pub(super) enum Shape {
    Rectangle { corner: Point, size: Point, radius: f64, style: Style },
    Circle { centre: Point, radius: f64, style: Style },
    Line { points: Vec<Point>, style: Style },
    Text { at: Point, anchor: Anchor, size: f64, colour: Colour, text: String },
}

/// Later shapes cover earlier ones. The page runs from the origin to a margin past the furthest shape.
pub struct Scene {
    pub(super) title: String,
    pub(super) shapes: Vec<Shape>,
    reach: Point,
}

impl Scene {
    pub const MARGIN: f64 = 12.0;

    /// The title is for those who cannot see the picture, and is not drawn.
    pub fn new(title: impl Into<String>) -> Scene {
        Scene { title: title.into(), shapes: Vec::new(), reach: (0.0, 0.0) }
    }

    /// All text is set in a typewriter font, so its width is known.
    pub fn text_width(text: &str, size: f64) -> f64 {
        0.61 * size * text.chars().count() as f64
    }

    pub(super) fn size(&self) -> Point {
        ((self.reach.0 + Scene::MARGIN).ceil(), (self.reach.1 + Scene::MARGIN).ceil())
    }

    fn add(&mut self, shape: Shape, (x, y): Point) {
        self.reach = (self.reach.0.max(x), self.reach.1.max(y));
        self.shapes.push(shape);
    }

    /// A rectangle whose corners are rounded by `radius`.
    pub fn rectangle(&mut self, corner: Point, size: Point, radius: f64, style: Style) {
        self.add(Shape::Rectangle { corner, size, radius, style }, (corner.0 + size.0, corner.1 + size.1));
    }

    pub fn circle(&mut self, centre: Point, radius: f64, style: Style) {
        self.add(Shape::Circle { centre, radius, style }, (centre.0 + radius, centre.1 + radius));
    }

    pub fn line(&mut self, points: &[Point], style: Style) {
        let reach = points.iter().fold((0.0, 0.0), |(x, y), point| (point.0.max(x), point.1.max(y)));
        self.add(Shape::Line { points: points.into(), style }, reach);
    }

    pub fn text(&mut self, at: Point, anchor: Anchor, size: f64, colour: Colour, text: &str) {
        let right = Scene::text_width(text, size) * [1.0, 0.5, 0.0][anchor as usize];
        self.add(
            Shape::Text { at, anchor, size, colour, text: text.into() },
            (at.0 + right, at.1 + size / 2.0),
        );
    }
}

/// A length with no needless digits.
pub(super) fn short(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}
