//! A scene as SVG.

use itertools::Itertools;

use super::escape::xml;
use super::scene::{Scene, Shape, Style, short};

fn paint(Style { fill, stroke, dashed }: Style) -> String {
    let fill = fill.map_or("none".into(), |colour| colour.to_string());
    let stroke = stroke.map(|(colour, width)| format!(r#" stroke="{colour}" stroke-width="{width}""#));
    let dashes = if dashed { r#" stroke-dasharray="4 3""# } else { "" };
    format!(r#"fill="{fill}"{}{dashes}"#, stroke.unwrap_or_default())
}

fn element(shape: &Shape) -> String {
    match *shape {
        Shape::Rectangle { corner, size, radius, style } => {
            let [x, y, width, height] = [corner.0, corner.1, size.0, size.1].map(short);
            format!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {}/>"#,
                paint(style)
            )
        }
        Shape::Circle { centre, radius, style } => {
            let [x, y, radius] = [centre.0, centre.1, radius].map(short);
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {}/>"#, paint(style))
        }
        Shape::Line { ref points, style } => {
            let points = points.iter().map(|&(x, y)| format!("{},{}", short(x), short(y))).join(" ");
            format!(r#"<polyline points="{points}" {}/>"#, paint(style))
        }
        Shape::Text { at, anchor, size, colour, ref text } => format!(
            r#"<text x="{}" y="{}" font-size="{size}" text-anchor="{}" {}>{}</text>"#,
            short(at.0),
            short(at.1 + 0.35 * size),
            ["start", "middle", "end"][anchor as usize],
            paint(Style::fill(colour)),
            xml(text)
        ),
    }
}

pub fn render(scene: &Scene) -> String {
    let ((width, height), shapes) = scene.page(Scene::MARGIN);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"monospace\" stroke-linejoin=\"round\" \
         xml:space=\"preserve\">\n<title>{}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n{}\n</svg>\n",
        xml(&scene.title),
        shapes.iter().map(element).format("\n")
    )
}
