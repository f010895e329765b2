//! Shapes on a page, in pixels, with y running down.

use bouton_core::diagram::{Colour, Point};

use super::layout::geometry::{along, bounds, minus};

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

/// Which words a picture has. They are all there unless they are left out.
#[derive(Clone, Copy, Debug)]
pub struct Labels {
    caption: bool,
    key: bool,
    coordinates: bool,
}

impl Labels {
    /// All of them.
    pub fn new() -> Labels {
        Labels { caption: true, key: true, coordinates: true }
    }

    /// The lines above a picture, which say what it is of and who wins.
    pub fn caption(self, caption: bool) -> Labels {
        Labels { caption, ..self }
    }

    /// What the colours and the marks mean.
    pub fn key(self, key: bool) -> Labels {
        Labels { key, ..self }
    }

    /// The names of the rows and columns of a board, of the vertices of a graph, and of the games in a sum.
    pub fn coordinates(self, coordinates: bool) -> Labels {
        Labels { coordinates, ..self }
    }
}

impl Default for Labels {
    fn default() -> Labels {
        Labels::new()
    }
}

/// The shapes of a layer are shown or left out together.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Drawing,
    Caption,
    Key,
    Coordinates,
}

#[derive(Clone)]
pub(super) enum Shape {
    Rectangle { corner: Point, size: Point, radius: f64, style: Style },
    Circle { centre: Point, radius: f64, style: Style },
    Line { points: Vec<Point>, style: Style },
    Text { at: Point, anchor: Anchor, size: f64, colour: Colour, text: String },
}

impl Shape {
    fn bounds(&self) -> [Point; 2] {
        match *self {
            Shape::Rectangle { corner, size, .. } => [corner, along(corner, size, 1.0)],
            Shape::Circle { centre, radius, .. } => {
                [-radius, radius].map(|far| along(centre, (1.0, 1.0), far))
            }
            Shape::Line { ref points, .. } => bounds(points.iter().copied()),
            Shape::Text { at, anchor, size, ref text, .. } => {
                let width = Scene::text_width(text, size);
                let left = at.0 - width * [0.0, 0.5, 1.0][anchor as usize];
                [(left, at.1 - size / 2.0), (left + width, at.1 + size / 2.0)]
            }
        }
    }

    fn shift(&mut self, by: Point) {
        let points = match self {
            Shape::Rectangle { corner: at, .. }
            | Shape::Circle { centre: at, .. }
            | Shape::Text { at, .. } => std::slice::from_mut(at),
            Shape::Line { points, .. } => points,
        };
        for point in points {
            *point = along(*point, by, 1.0);
        }
    }
}

/// Later shapes cover earlier ones. The page is as large as they need, wherever they lie.
#[derive(Clone)]
pub struct Scene {
    pub(super) title: String,
    shapes: Vec<(Layer, Shape)>,
    layer: Layer,
}

impl Scene {
    pub const MARGIN: f64 = 12.0;

    /// The title is for those who cannot see the picture, and is not drawn.
    pub fn new(title: impl Into<String>) -> Scene {
        Scene { title: title.into(), shapes: Vec::new(), layer: Layer::Drawing }
    }

    /// All text is set in a typewriter font, so its width is known.
    pub fn text_width(text: &str, size: f64) -> f64 {
        0.61 * size * text.chars().count() as f64
    }

    /// The scene without the labels that are left out.
    pub fn with(mut self, Labels { caption, key, coordinates }: Labels) -> Scene {
        self.shapes.retain(|&(layer, _)| [true, caption, key, coordinates][layer as usize]);
        self
    }

    /// The top left and the bottom right corner of its shapes.
    pub fn bounds(&self) -> [Point; 2] {
        bounds(self.shapes.iter().flat_map(|(_, shape)| shape.bounds()))
    }

    pub fn size(&self) -> Point {
        let [least, most] = self.bounds();
        minus(most, least)
    }

    /// How far its drawing's middle lies below its top, labels included.
    pub fn middle(&self) -> f64 {
        let drawing = self.shapes.iter().filter(|(layer, _)| *layer == Layer::Drawing);
        let [least, most] = bounds(drawing.flat_map(|(_, shape)| shape.bounds()));
        (least.1 + most.1) / 2.0 - self.bounds()[0].1
    }

    /// The size of a page with this margin, and the shapes on it.
    pub(super) fn page(&self, margin: f64) -> (Point, Vec<Shape>) {
        let mut page = Scene::new("");
        page.paste(self, (margin, margin));
        let (width, height) = along(self.size(), (2.0, 2.0), margin);
        (
            (short(width).ceil(), short(height).ceil()),
            page.shapes.into_iter().map(|(_, shape)| shape).collect(),
        )
    }

    /// Adds the shapes of another scene, with their top left corner here.
    pub fn paste(&mut self, other: &Scene, corner: Point) {
        let by = minus(corner, other.bounds()[0]);
        for (layer, mut shape) in other.shapes.iter().cloned() {
            shape.shift(by);
            self.shapes.push((layer, shape));
        }
    }

    /// Puts what `draw` adds in a layer.
    pub fn within(&mut self, layer: Layer, draw: impl FnOnce(&mut Scene)) {
        let before = std::mem::replace(&mut self.layer, layer);
        draw(self);
        self.layer = before;
    }

    fn add(&mut self, shape: Shape) {
        self.shapes.push((self.layer, shape));
    }

    /// A rectangle whose corners are rounded by `radius`.
    pub fn rectangle(&mut self, corner: Point, size: Point, radius: f64, style: Style) {
        self.add(Shape::Rectangle { corner, size, radius, style });
    }

    pub fn circle(&mut self, centre: Point, radius: f64, style: Style) {
        self.add(Shape::Circle { centre, radius, style });
    }

    pub fn line(&mut self, points: &[Point], style: Style) {
        self.add(Shape::Line { points: points.into(), style });
    }

    pub fn text(&mut self, at: Point, anchor: Anchor, size: f64, colour: Colour, text: &str) {
        self.add(Shape::Text { at, anchor, size, colour, text: text.into() });
    }

    /// A line of the caption, at the left margin.
    pub fn caption(&mut self, y: f64, size: f64, colour: Colour, text: &str) {
        self.within(Layer::Caption, |scene| {
            scene.text((Scene::MARGIN, y), Anchor::Start, size, colour, text)
        });
    }

    /// The name of a row, a column or a vertex.
    pub fn coordinate(&mut self, at: Point, anchor: Anchor, size: f64, text: &str) {
        self.within(Layer::Coordinates, |scene| scene.text(at, anchor, size, Colour::GREY, text));
    }

    /// Half the width of a vertex with this name.
    pub fn vertex_reach(name: &str, radius: f64) -> f64 {
        (Scene::text_width(name, radius) / 2.0 + 0.3 * radius).max(radius)
    }

    /// A disc, which its name covers and may widen. It is a bar if it has a length.
    pub fn vertex(
        &mut self,
        (x, y): Point,
        [radius, length]: [f64; 2],
        (style, ink): (Style, Colour),
        name: &str,
    ) {
        let disc = |scene: &mut Scene, reach: f64| {
            scene.rectangle((x - reach, y - radius), (length + 2.0 * reach, 2.0 * radius), radius, style)
        };
        disc(self, radius);
        self.within(Layer::Coordinates, |scene| {
            let reach = Scene::vertex_reach(name, radius);
            if reach > radius {
                disc(scene, reach);
            }
            if !name.is_empty() {
                scene.text((x + length / 2.0, y), Anchor::Middle, radius, ink, name);
            }
        });
    }
}

/// A length with no needless digits.
pub(super) fn short(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}
